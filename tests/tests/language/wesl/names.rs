//! Joining modules changes the meaning of no name, and hosts see the authors' names.

use super::{fails, linked, passes};
use wgsl_const::{Options, Source, runtime};
use wgsl_const_kit::wesl::compile_modules;

#[test]
fn no_name_is_captured() {
    for (root, library) in [
        (
            "const n = 1; const_assert n + package::lib::m == 3;",
            "const n = 2; const m = n;",
        ),
        (
            "fn f() { const n = 1; const_assert package::lib::n == 2; }",
            "const n = 2;",
        ),
        (
            "fn f(n: i32) { const_assert package::lib::n == 2; }",
            "const n = 2;",
        ),
        (
            "import package::lib::n as m; fn f() { const n = 1; const_assert m == 2; }",
            "const n = 2;",
        ),
        (
            "@if(true) import package::lib::n as m; @else import package::lib::o as m;
             fn f() { const n = 1; const_assert m == 2; }",
            "const n = 2;",
        ),
        (
            "fn f() { const n = 1; const_assert package::lib::m == 2; }",
            "public import package::far::n as m;",
        ),
        (
            "const_assert max(1, 2) == package::lib::n;",
            "const max = 2; const n = max;",
        ),
        (
            "const max = 2; const_assert max == package::lib::n;",
            "const n = max(1, 2);",
        ),
        (
            "var<private> v: f32 = package::lib::n;",
            "alias f32 = i32; const n = 0.5 * 1 + 0 * 1; const_assert f32(1.5) == 1;",
        ),
        (
            "const n = 1; fn f() { const n_1 = 5; const n_2 = 6; const_assert package::lib::n == 2; }",
            "const n = 2;",
        ),
        (
            "const_assert package::lib::filter == 2;",
            "const filter = 2;",
        ),
        (
            "const flat = 1; const position = 1; const_assert package::lib::S().flat == 0;",
            "struct S { @builtin(position) position: vec4f, @location(0) @interpolate(flat) flat: u32 }",
        ),
    ] {
        let shader = passes(
            &format!("// main.wesl\n{root}\n// lib.wesl\n{library}\n// far.wesl\nconst n = 2;"),
            &[],
        );
        runtime::compile(shader.wgsl().unwrap()).unwrap();
    }
}

#[test]
fn a_name_that_is_not_imported_is_an_error_though_another_module_has_it() {
    let text = "
        // main.wesl
        const X = package::a::f + package::b::g;
        // a.wesl
        const f = 1;
        // b.wesl
        const g = f;
    ";
    let error = fails(text, &[]);
    assert_eq!(
        (error.code(), error.source_name()),
        ("WC0301", Some("b.wesl"))
    );
    assert!(
        error.to_string().contains("add `import game::a::f;`"),
        "{error}"
    );
    let conditional = text.replace(
        "const g = f;",
        "const g = 1; const_assert h() == 1; fn h() { @if(A) let f = 1; _ = f; }",
    );
    assert_eq!(
        fails(&conditional, &[]).message(),
        "nothing in this module is called `f`"
    );
}

const NAMESAKES: &str = "
    // main.wesl
    import package::{fog, sky};
    struct Light { power: f32 }
    fn color() -> f32 { return 1; }
    @compute @workgroup_size(1) fn main() {
        let view = 1.0;
        _ = Light(color() + fog::params.density + sky::params.height + fog::color + sky::view + sky::Light().tint);
        _ = fog::gain + sky::gain + fog::alone;
    }
    // fog.wesl
    struct Params { density: f32 }
    @group(0) @binding(0) var<uniform> params: Params;
    @group(0) @binding(1) var<uniform> color: f32;
    override gain = 1.0; override alone = 1.0;
    // sky.wesl
    struct Params { height: f32 } struct Light { tint: f32 }
    @group(0) @binding(2) var<uniform> params: Params;
    @group(0) @binding(3) var<uniform> view: f32;
    override gain = 2.0;
";

#[test]
fn reflection_qualifies_only_namesakes_of_one_kind() {
    let shader = passes(NAMESAKES, &[]);
    let reflection = shader.reflection();
    let resources = Vec::from_iter(reflection.resources().map(|resource| resource.name()));
    assert_eq!(
        resources,
        ["game::fog::params", "color", "game::sky::params", "view"]
    );
    let mut structs = Vec::from_iter(reflection.structs().map(|ty| ty.to_string()));
    structs.sort();
    assert_eq!(
        structs,
        [
            "Light",
            "game::fog::Params",
            "game::sky::Light",
            "game::sky::Params"
        ]
    );
    let again = runtime::compile(shader.wgsl().unwrap()).unwrap();
    assert_eq!(again.spirv(), shader.spirv());
}

#[test]
fn overrides_are_set_by_the_names_that_reflection_gives() {
    let options = Options::new()
        .set_f32("game::sky::gain", 5.0)
        .set_f32("alone", 6.0);
    let shader = compile_modules(NAMESAKES, options).unwrap();
    let mut set = Vec::from_iter(
        shader
            .reflection()
            .overrides()
            .filter(|one| one.is_set())
            .map(|one| one.name()),
    );
    set.sort_unstable();
    assert_eq!(set, ["alone", "game::sky::gain"]);
    let error = compile_modules(NAMESAKES, Options::new().set_f32("gain", 5.0)).unwrap_err();
    assert!(error.to_string().contains("`game::fog::gain`"), "{error}");
}

#[test]
fn one_name_never_sets_both_an_override_and_a_const() {
    let set = || Options::new().set_i32("n", 5);
    let text = "
        // main.wesl
        override n = 1; const_assert package::lib::n == 2;
        // lib.wesl
        const n = 2;
    ";
    compile_modules(text, set()).unwrap();
    let text = "
        // main.wesl
        const n = 1; const_assert n == 5; fn f() { _ = package::lib::n; }
        // lib.wesl
        override n = 2;
    ";
    let shader = compile_modules(text, set()).unwrap();
    let theirs = shader.reflection().overrides().next().unwrap();
    assert_eq!((theirs.name(), theirs.is_set()), ("game::lib::n", false));
}

#[test]
fn a_constant_from_rust_does_not_hide_a_builtin() {
    let main = Source::new("main.wesl", "const_assert max(1, constants::max) == 4;");
    runtime::compile_with(&[main], &Options::new().constant_int("max", 4)).unwrap();
}

#[test]
fn an_override_of_the_root_can_be_set_though_this_variant_does_not_use_it() {
    let text =
        "// main.wesl\noverride n = 1; @compute @workgroup_size(1) fn main() { @if(A) _ = n; }";
    compile_modules(text, Options::new().set_i32("n", 2)).unwrap();
    assert!(!linked(text, &[]).contains("override"));
}

#[test]
fn functions_have_their_authors_places() {
    let library = "const x = 1;\n@if(true) @must_use public fn f() -> i32 { return x; }\n";
    let shader = passes(
        &format!("// main.wesl\nfn f() {{ _ = package::lib::f(); }}\n// lib.wesl\n{library}"),
        &[],
    );
    let function = shader.functions().get(1).unwrap();
    let (whole, name) = (function.span(), function.name_span());
    assert_eq!(
        (function.name(), function.source_name()),
        ("game::lib::f", Some("lib.wesl"))
    );
    assert_eq!(shader.source_names().nth(whole.source), Some("lib.wesl"));
    assert_eq!(
        &library[whole.start..whole.end],
        "@must_use public fn f() -> i32 { return x; }"
    );
    assert_eq!(&library[name.start..name.end], "f");
}

#[test]
fn an_override_says_what_the_wgsl_calls_it() {
    let text = "
        // main.wesl
        fn f() { let gain = 2.0; _ = gain * package::lib::gain * package::lib::mix * package::lib::step; }
        fn g() { _ = step(1.0, 2.0); }
        // lib.wesl
        override gain = 1.0; override mix = 2.0; override step = 3.0;
    ";
    let shader = passes(text, &[]);
    let again = runtime::compile(shader.wgsl().unwrap()).unwrap();
    for (name, keeps_it) in [("gain", false), ("mix", true), ("step", false)] {
        let own = shader.reflection().override_named(name);
        let projected = again.reflection().override_named(own.wgsl_name());
        assert_eq!(projected.value(), own.value());
        assert_eq!(own.wgsl_name() == name, keeps_it, "{name}");
    }
}
