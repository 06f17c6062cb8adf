//! The WGSL projection.

use wgsl_const::runtime::{self, Compiled};
use wgsl_const::{Options, Projection, Shader, Source, shader};

fn compile(text: &str, options: &Options, projections: &[Projection]) -> Compiled {
    runtime::compile_for(&[Source::new("test.wgsl", text)], options, projections)
        .unwrap_or_else(|error| panic!("{text}\n{error}"))
}

/// The projection of `text`, having checked that it is valid and its own projection.
fn project_with(text: &str, options: &Options) -> String {
    let project = |text: &str, options: &Options| {
        compile(text, options, &[Projection::Wgsl])
            .wgsl()
            .unwrap()
            .to_owned()
    };
    let projection = project(text, options);
    assert_eq!(project(&projection, &Options::new()), projection);
    assert_eq!(project(&projection, options), projection);
    projection
}

fn project(text: &str) -> String {
    project_with(text, &Options::new())
}

/// Checks what each expression becomes after `declarations`, which must be their own projection.
#[track_caller]
fn expressions(declarations: &str, cases: &[(&str, &str)]) {
    for (authored, expected) in cases {
        let module =
            |expression| format!("enable f16;{declarations}fn f(x:f32,i:i32){{_={expression};}}");
        assert_eq!(project(&module(authored)), module(expected));
    }
}

#[test]
fn comments_and_blankspace_go() {
    let text = "\u{feff}// first\r\n@compute @workgroup_size( 1 , 2 )\u{2028}fn /* a /* b */ */ größe ( ) {
        var a_name_of_more_than_thirty_two_bytes : array < vec2 < u32 > , 2 > = array ( vec2 ( 0x1Fu ) , vec2 ( ) ) ;
        if true { return ; } else if false { } // last
    }";
    let expected = "@compute@workgroup_size(1,2)fn größe(){\
        var a_name_of_more_than_thirty_two_bytes:array<vec2<u32>,2>=array(vec2(0x1Fu),vec2(0));\
        if true{return;}else if false{}}";
    assert_eq!(project(text), expected);
    assert_eq!(project("// nothing"), "");
}

#[test]
fn tokens_that_would_join_stay_apart() {
    let text = "fn f(p: ptr<function, vec2<i32> >, a: i32) -> i32 {
        var b: vec2<i32> = *p / *p;
        b.x -= - - a - - a;
        b.y --;
        _ = b & * & b;
        return/**/a;
    }";
    let expected = "fn f(p:ptr<function,vec2<i32>>,a:i32)->i32{\
        var b:vec2<i32>=*p/ *p;b.x-=- -a- -a;b.y--;_=b&*&b;return a;}";
    assert_eq!(project(text), expected);
}

#[test]
fn sources_join_into_one_text() {
    let sources = [
        Source::new("a", "const a = 1; // no line break"),
        Source::new("b", "const b = a;"),
    ];
    let compiled = runtime::compile_for(&sources, &Options::new(), &[Projection::Wgsl]).unwrap();
    assert_eq!(compiled.wgsl(), Some("const a=1;const b=a;"));
}

#[test]
fn floats_become_exact_and_keep_their_type() {
    expressions(
        "",
        &[
            ("0.1", "0x1.999999999999ap-4"),
            ("0.1f", "0x1.99999ap-4f"),
            ("0.1h", "0.0999755859375h"),
            ("3f", "0x1.8p+1f"),
            ("0.", "0x0p+0"),
            ("-0.0", "-0x0p+0"),
            ("0f * -1f", "-0x0p+0f"),
            ("1e-45f", "0x1p-149f"),
            ("6e-8h", "0.000000059604644775390625h"),
            ("-65504h", "-65504h"),
            ("0h * -1h", "-0h"),
            ("-3.4028234e38f", "-0x1.fffffep+127f"),
            ("f32(3)", "0x1.8p+1f"),
            ("16777216f + 1f - 16777216f", "0x0p+0f"),
            ("sqrt(2f)", "0x1.6a09e6p+0f"),
            ("1 + 2", "1+2"),
            ("i32(2.5 * 2)", "i32(0x1.4p+2)"),
        ],
    );
    assert_eq!(project("const a = 5e-324;"), "const a=0x1p-1074;");
    assert_eq!(
        project("const a = -1.7976931348623157e308;"),
        "const a=-0x1.fffffffffffffp+1023;"
    );
}

#[test]
fn only_the_outermost_constant_is_replaced() {
    expressions(
        "const c=vec2(0x1p+0,-0x1p+1);override o=0x1p+0f;",
        &[
            ("x * (1.0 + 2.0)", "x*(0x1.8p+1)"),
            ("(1.0 + 2.0) * 2 * x", "0x1.8p+2*x"),
            ("x + 1.0 + 2.0", "x+0x1p+0+0x1p+1"),
            ("x - c.y", "x- -0x1p+1"),
            ("x * c.y", "x*-0x1p+1"),
            ("x - -c.y", "x-0x1p+1"),
            ("c * x", "c*x"),
            ("c.yx[i]", "vec2(-0x1p+1,0x1p+0)[i]"),
            ("o * 2.0 + 1.0", "o*0x1p+1+0x1p+0"),
            ("c.x < x", "0x1p+0<x"),
            ("array(0.5, 1)[i]", "array(0x1p-1,1)[i]"),
        ],
    );
    let returns = [
        ("(1.0) + 1", " 0x1p+1"),
        ("-.5", "-0x1p-1"),
        ("- -.5", " 0x1p-1"),
    ];
    for (authored, expected) in returns {
        assert_eq!(
            project(&format!("fn f() -> f32 {{ return {authored}; }}")),
            format!("fn f()->f32{{return{expected};}}")
        );
    }
}

#[test]
fn vectors_and_matrices_are_constructed() {
    expressions(
        "",
        &[
            ("vec3f()", "vec3(0x0p+0f)"),
            ("vec2(0.0, -0.0)", "vec2(0x0p+0,-0x0p+0)"),
            ("vec4<f16>(vec2(1), 2, 1)", "vec4(1h,1h,2h,1h)"),
            ("mat2x2f()", "mat2x2(0x0p+0f,0x0p+0f,0x0p+0f,0x0p+0f)"),
            (
                "transpose(mat2x3(1, 2, 4, 8, 16, 32))",
                "mat3x2(0x1p+0,0x1p+3,0x1p+1,0x1p+4,0x1p+2,0x1p+5)",
            ),
            ("vec2(1, 2)", "vec2(1,2)"),
        ],
    );
}

#[test]
fn a_hidden_constructor_is_never_named() {
    expressions(
        "alias f32=f16;",
        &[("1f + 1", "0x1p+1f"), ("vec2f(1)", "vec2(0x1p+0f)")],
    );
    expressions("struct S{vec2:i32}", &[("vec2f(1)", "vec2(0x1p+0f)")]);
    let column = "mat2x2(0x1p+0,0x1p+1,0x1p+0,0x1p+1)[0]";
    for hider in [
        "fn vec2(){}",
        "var<private>vec2:i32;",
        "fn g(a:i32,vec2:i32){}",
        "fn g(){let vec2=1;}",
    ] {
        expressions(
            hider,
            &[("vec2h(1)", "vec2h(1h)"), ("vec3(1.0, 2, 3).xy", column)],
        );
    }
    expressions(
        "alias vec2=i32;alias vec2f=i32;alias mat2x2=i32;",
        &[
            ("vec3f(1).xy", "mat2x2f(0x1p+0f,0x1p+0f,0x1p+0f,0x1p+0f)[0]"),
            ("-vec3(x * 0.5).xy", "-vec3(x*0x1p-1).xy"),
            ("-vec3(0.5).xy * (1.0 + 1)", "-vec3(0x1p-1).xy*(0x1p+1)"),
        ],
    );
}

#[test]
fn an_operand_that_is_never_evaluated_keeps_its_uses() {
    let text = "override o: bool; @group(0) @binding(0) var<uniform> u: f32;
        fn f() { _ = select(1.0, 2.0, false && u > 0); _ = select(1.0, 2.0, true || o); }";
    let projection = project(text);
    assert!(
        projection.contains("false&&u>0") && projection.contains("true||o"),
        "{projection}"
    );
}

#[test]
fn supplied_overrides_become_initialisers_of_the_same_type() {
    let text =
        "enable f16; override a: f32; override b = 1.0; override c = 2u; @id(7) override d = 3 * e;
        override e = 4; override f: bool; override g = 1h; override untouched = 0.5 * b;";
    let options = Options::new()
        .set_f32("a", -0.0)
        .set_number("b", 3.0)
        .set_u32("c", u32::MAX)
        .set_i32("7", i32::MIN)
        .set_i32("e", -5)
        .set_bool("f", true)
        .set_f32("g", 0.5);
    let expected = "enable f16;override a:f32=-0x0p+0f;override b=0x1.8p+1f;override c=4294967295u;\
        @id(7)override d=-2147483647i-1i;override e=-5i;override f:bool=true;override g=0.5h;\
        override untouched=0x1p-1*b;";
    assert_eq!(project_with(text, &options), expected);
}

#[test]
fn directives_that_naga_refuses_come_first() {
    let text = "diagnostic(off, a.b); enable f16, subgroups, clip_distances,;
        requires linear_indexing, subgroup_id; enable subgroup_size_control; const subgroups = 1;";
    let browsers = "enable subgroups;requires linear_indexing,subgroup_id;\
        enable subgroup_size_control;";
    let naga = "diagnostic(off,a.b);enable f16,clip_distances;const subgroups=1;";
    assert_eq!(project(text), format!("{browsers}{naga}"));
    let compiled = compile(text, &Options::new(), &[Projection::Wgsl]);
    assert_eq!(compiled.wgsl_for_naga(), Some(naga));
    assert_eq!(compiled.wgsl_for_wgpu(), Some(naga));
    assert_eq!(compile(text, &Options::new(), &[]).wgsl_for_wgpu(), None);

    static FROZEN: Shader = shader!("enable subgroups;", wgsl);
    const _: () = assert!(FROZEN.wgsl_for_wgpu().unwrap().is_empty());
    assert_eq!(FROZEN.wgsl(), Some("enable subgroups;"));
}

#[test]
fn filters_on_statements_become_a_directive() {
    let text = "diagnostic(warning, derivative_uniformity);
        @diagnostic(error, derivative_uniformity) @fragment fn a(@location(0) x: f32) {
            if x > 0 {} else @diagnostic(off, derivative_uniformity) { _ = dpdx(x); }
            @diagnostic(error, subgroup_uniformity) loop { break; }
        }
        @diagnostic(info, derivative_uniformity) @fragment fn b() {}";
    assert_eq!(
        project(text),
        "diagnostic(off,derivative_uniformity);\
         @fragment fn a(@location(0)x:f32){if x>0{}else{_=dpdx(x);}loop{break;}}@fragment fn b(){}"
    );
    assert_eq!(
        project_with(text, &Options::new().entry_point("b")),
        "diagnostic(warning,derivative_uniformity);\
         @diagnostic(info,derivative_uniformity)@fragment fn b(){}"
    );
}

#[test]
fn a_member_that_holds_an_aligned_structure_says_so() {
    let inner = "struct I{@align(16)a:u32}struct V{@align(16)a:vec4f}alias A=array<I,2>;";
    let authored =
        "struct O{a:I,v:V,@size(max(64,1))b:A,@align(16)@size(32)c:I}struct P{o:array<O>}";
    let expected = "struct O{@align(16)a:I,v:V,@size(max(64,1))@align(16)b:A,\
        @align(16)@size(32)c:I}struct P{o:array<O>}";
    assert_eq!(
        project(&format!("{inner}{authored}")),
        format!("{inner}{expected}")
    );
}

const TWO_ENTRIES: &str = "
    @group(0) @binding(0) var<storage, read_write> kept: array<f32>;
    @group(0) @binding(1) var<storage, read_write> dropped: array<f32>;
    struct Unused { a: f32 }
    var<private> unreached = 0.1;
    override scale = 2.0;
    @must_use fn unused(vec2: f32) -> f32 { return vec2 * scale; }
    @compute @workgroup_size(1) fn second() { dropped[0] = unused(helper()); }
    @compute @workgroup_size(1) fn first() { kept[0] = helper() * scale; return; unreached = 1; }
    fn helper() -> f32 { return length(vec2(0.5) * kept[1]); }
    var<workgroup> last: f32;";

#[test]
fn selecting_an_entry_point_drops_what_it_does_not_use() {
    let expected = "@group(0)@binding(0)var<storage,read_write>kept:array<f32>;struct Unused{a:f32}\
        var<private>unreached=0x1.999999999999ap-4;override scale=0x1p+1;\
        @compute@workgroup_size(1)fn first(){kept[0]=helper()*scale;return;unreached=1;}\
        fn helper()->f32{return length(vec2(0x1p-1)*kept[1]);}";
    assert_eq!(
        project_with(TWO_ENTRIES, &Options::new().entry_point("first")),
        expected
    );
    let whole = project(TWO_ENTRIES);
    assert!(
        ["dropped", "fn unused", "fn second", "last"]
            .iter()
            .all(|name| whole.contains(name))
    );
}

#[test]
fn a_projection_compiles_to_the_same_bytes() {
    let cases = wgsl_const_tests::cases::all();
    let mut jobs: Vec<(&str, Options)> = cases
        .iter()
        .filter(|case| case.expect.is_some())
        .map(|case| (case.source, Options::new()))
        .collect();
    jobs.push((
        TWO_ENTRIES,
        Options::new().entry_point("first").set_f32("scale", 0.3),
    ));
    for (text, options) in jobs {
        let native = [Projection::Spirv, Projection::Msl];
        let authored = compile(text, &options, &native);
        let projected = compile(&project_with(text, &options), &Options::new(), &native);
        assert_eq!(authored.msl().unwrap(), projected.msl().unwrap());
        assert!(
            authored.spirv().unwrap() == projected.spirv().unwrap(),
            "{text}"
        );
    }
}
