//! The texts and their reflection.

use crate::{ES300, ES310, compile};
use wgsl_const::reflect::Stage;
use wgsl_const::runtime::Compiled;
use wgsl_const::{GlslRole, GlslVersion, Options, Shader, shader};
use wgsl_const_tests::glslang;

/// Compiles a shader, each of whose texts glslang must accept.
#[track_caller]
pub fn accepted(source: &str, options: &Options) -> Compiled {
    let compiled = compile(source, options).unwrap_or_else(|error| panic!("{error}"));
    let texts: Vec<_> = (compiled.reflection().entry_points())
        .map(|entry| compiled.glsl_interface(entry.name()).unwrap())
        .map(|glsl| (glsl.stage(), glsl.text()))
        .collect();
    for (verdict, (_, text)) in glslang::check_all(&texts).into_iter().zip(texts) {
        assert_eq!(verdict, Ok(()), "{text}");
    }
    compiled
}

const SPRITE: &str = "
    struct Params { scale: vec2f, tint: vec4f }
    struct Vertex { @builtin(position) position: vec4f, @location(0) uv: vec2f }
    const CORNERS = array(vec2f(0, 0), vec2f(1, 0), vec2f(0, 1));
    @group(0) @binding(0) var<uniform> params: Params;
    @group(0) @binding(1) var image: texture_2d<f32>;
    @group(0) @binding(2) var linear: sampler;

    @fragment fn paint(v: Vertex) -> @location(0) vec4f {
        return params.tint * textureSample(image, linear, v.uv + corner(1));
    }
    fn corner(index: u32) -> vec2f { return CORNERS[index] * params.scale; }
    @vertex fn place(@builtin(vertex_index) index: u32) -> Vertex {
        return Vertex(vec4(corner(index), 0, 1), corner(index));
    }";
static FROZEN: Shader = shader!(SPRITE, glsl, wgsl);

#[test]
fn a_constant_has_the_texts_of_the_run_time_compiler_and_only_when_named() {
    let compiled = accepted(SPRITE, &ES300);
    for entry in ["paint", "place"] {
        assert!(FROZEN.glsl(entry).unwrap().starts_with("#version 300 es\n"));
        assert_eq!(FROZEN.glsl(entry), compiled.glsl(entry));
        let alone = compile(SPRITE, &ES300.entry_point(entry)).unwrap();
        assert_eq!(FROZEN.glsl(entry), alone.glsl(entry));
    }
    assert!(
        FROZEN
            .glsl("place")
            .unwrap()
            .contains("Vertex place(uint index) {")
    );
    assert!(!FROZEN.glsl("place").unwrap().contains("image"));
    assert_eq!((FROZEN.glsl("corner"), FROZEN.msl()), (None, None));
    assert_eq!(
        wgsl_const::runtime::compile(SPRITE).unwrap().glsl("paint"),
        None
    );

    const BLOCK: &str = FROZEN
        .glsl_interface("place")
        .unwrap()
        .bindings()
        .pop_first()
        .unwrap()
        .name;
    assert_eq!(BLOCK, "_block_params");
}

#[test]
fn reflection_names_all_that_the_host_binds() {
    let compiled = accepted(
        "@group(0) @binding(3) var<storage, read_write> sums: array<f32>;
        @group(0) @binding(1) var<storage> scale: f32;
        @group(1) @binding(0) var depth: texture_depth_2d;
        @group(1) @binding(1) var less: sampler_comparison;
        @group(1) @binding(2) var many: texture_multisampled_2d<f32>;
        @group(1) @binding(3) var canvas: texture_storage_2d<r32float, write>;
        var<immediate> level: u32;
        @fragment fn main(@location(0) @interpolate(flat) at: u32) {
            sums[at] = scale * textureSampleCompare(depth, less, vec2f(), 0) * textureLoad(depth, vec2u(), level);
            textureStore(canvas, vec2u(), textureLoad(many, vec2u(), at));
        }",
        &ES310,
    );
    let main = compiled.glsl_interface("main").unwrap();
    assert_eq!(
        (main.version(), main.stage()),
        (GlslVersion::Es310, Stage::Fragment)
    );
    assert_eq!((main.needs_first_vertex(), main.flips_y()), (true, false));
    let mut rows: Vec<_> = (main.bindings())
        .map(|row| {
            let [resource, sampler] =
                [row.resource, row.sampler].map(|of| of.map_or("", |of| of.name()));
            (row.name, row.role, resource, sampler, row.slot)
        })
        .collect();
    rows.sort_by_key(|row| row.0);
    use GlslRole::*;
    assert_eq!(
        rows,
        [
            ("_block_level", ImmediateBlock, "", "", None),
            ("_block_scale", StorageBlock, "scale", "", Some(0)),
            ("_block_sums", StorageBlock, "sums", "", Some(1)),
            ("_levels_depth", Levels, "depth", "", None),
            ("_sample_depth_with_less", Sampler, "depth", "less", None),
            ("_samples_many", Samples, "many", "", None),
            ("canvas", Image, "canvas", "", Some(0)),
            ("depth", Sampler, "depth", "", None),
            ("many", Sampler, "many", "", None),
        ]
    );
    assert!(
        main.text()
            .contains("binding = 1) buffer _block_sums { float sums[]; };")
    );
}

#[test]
fn no_name_meets_one_of_glsls_or_the_emitters() {
    let names = "gl_Position webgl_x a__b _1 _block_u trailing_ café texture min out vec3 sampler2D \
        GL_ES mat2x3 packed greaterThanEqual a_name_that_is_long__indeed";
    for name in names.split(' ') {
        let source = format!(
            "struct S {{ {name}: f32 }}
            @group(0) @binding(0) var<uniform> u: S;
            @group(0) @binding(1) var {name}: texture_2d<f32>;
            @group(0) @binding(2) var s: sampler;
            fn f({name}: u32) -> u32 {{ {{ let {name} = {name} / {name}; return {name}; }} }}
            @fragment fn main() -> @location(0) vec4f {{
                return textureSample({name}, s, vec2(u.{name})) + textureLoad({name}, vec2u(), f(1));
            }}"
        );
        let compiled = accepted(&source, &ES300);
        // Only WebGL refuses these.
        let text = compiled.glsl("main").unwrap();
        assert!(!text.contains("__") && !text.contains("webgl_x"), "{text}");
    }
}

#[test]
fn a_buffer_keeps_its_type_unless_glsl_would_lay_it_out_otherwise() {
    for (space, members, declared) in [
        ("uniform", "a: vec3f, b: f32, m: mat3x3f", "{ S v; }"),
        ("uniform", "m: mat3x2f", "{ uvec4 v[2]; }"),
        ("uniform", "a: array<f32, 5>", "{ uvec4 v[2]; }"),
        ("storage", "a: array<f32, 5>, m: mat3x2f", "{ S v; }"),
        ("storage", "a: f32, @align(16) b: f32", "{ uint v[]; }"),
    ] {
        let source = format!(
            "struct S {{ {members} }} @group(0) @binding(0) var<{space}> v: S;
            @fragment fn main() {{ let whole = v; }}"
        );
        assert!(
            accepted(&source, &ES310)
                .glsl("main")
                .unwrap()
                .contains(declared),
            "{source}"
        );
    }
}

#[test]
fn glslang_notices_a_wrong_text() {
    let texts = [
        "void main() {}",
        "void main() { int x = 1.0; }",
        "void main() {}",
    ]
    .map(|body| (Stage::Vertex, format!("#version 300 es\n{body}")));
    let verdicts = glslang::check_all(&texts);
    assert_eq!(
        Vec::from_iter(verdicts.iter().map(Result::is_ok)),
        [true, false, true]
    );
}

/// What one entry point leaves in the emitter's tables must not reach the next.
#[test]
fn each_of_many_entry_points_has_the_text_that_it_has_alone() {
    const COUNT: usize = 6;
    let mut source = String::from(
        "@group(0) @binding(0) var t: texture_2d<f32>;
        fn f0() -> f32 { return 1; }",
    );
    for n in 1..=COUNT {
        let (before, half, other) = (n - 1, n / 2, COUNT + 1 - n);
        source += &format!(
            "@group(1) @binding({n}) var s{n}: sampler;
            @group(2) @binding({n}) var<uniform> u{n}: mat2x2f;
            fn f{n}() -> f32 {{ let m = u{n}; return f{half}() + f{before}() + m[0].x; }}
            @compute @workgroup_size(1) fn c{n}() {{
                let a = textureLoad(t, vec2i(), 0) * f{other}();
            }}
            @fragment fn r{n}() {{
                let a = textureLoad(t, vec2i(), 0) * f{n}();
                let b = textureSample(t, s{n}, vec2f()) + textureSample(t, s{other}, vec2f());
            }}"
        );
    }
    let all = accepted(&source, &ES310);
    for entry in all.reflection().entry_points().map(|entry| entry.name()) {
        let alone = compile(&source, &ES310.entry_point(entry)).unwrap();
        assert_eq!(all.glsl(entry), alone.glsl(entry));
    }
}

#[test]
fn compute_and_render_entry_points_in_turn_keep_their_own_slots() {
    const COUNT: u32 = 5;
    let source = String::from_iter((0..COUNT).map(|n| {
        format!(
            "@group(0) @binding({n}) var<storage> g{n}: i32;
            @compute @workgroup_size(1) fn c{n}() {{ let a = g{n}; }}
            @fragment fn r{n}() {{ let a = g{n}; }}"
        )
    }));
    let compiled = compile(&source, &ES310).unwrap();
    let slot = |entry: String| {
        let glsl = compiled.glsl_interface(&entry).unwrap();
        glsl.bindings().next().unwrap().slot
    };
    for n in 0..COUNT {
        assert_eq!(slot(format!("c{n}")), Some(0));
        assert_eq!(slot(format!("r{n}")), Some(n));
    }
}

#[test]
fn a_texture_has_one_uniform_for_each_of_many_samplers_and_is_loaded_through_the_first() {
    const COUNT: u32 = 200;
    let samplers = (0..COUNT).map(|n| {
        let (group, binding) = (1 + n % 3, COUNT - n);
        format!("@group({group}) @binding({binding}) var s{n}: sampler;")
    });
    let calls = String::from_iter((0..COUNT).map(|n| format!("sample(t, s{n});")));
    let source = format!(
        "@group(0) @binding(0) var t: texture_depth_2d;
        @group(0) @binding(1) var c: sampler_comparison;
        {}
        fn compare() {{ let a = textureSampleCompare(t, c, vec2f(), 0); }}
        fn sample(t: texture_depth_2d, s: sampler) {{ let a = textureSample(t, s, vec2f()); }}
        @fragment fn main() {{ compare(); {calls} {calls} let a = textureLoad(t, vec2i(), 0); }}",
        String::from_iter(samplers)
    );
    let compiled = compile(&source, &ES300).unwrap();
    let glsl = compiled.glsl_interface("main").unwrap();
    let mut names = Vec::new();
    for binding in glsl.bindings() {
        let sampler = binding.sampler.unwrap().name();
        assert_eq!(binding.name, format!("_sample_t_with_{sampler}"));
        names.push(binding.name);
    }
    assert_eq!(names.len(), COUNT as usize + 1);
    let first = names.iter().find(|name| !name.ends_with("_c")).unwrap();
    assert!(glsl.text().contains(&format!("texelFetch({first},")));
}

#[test]
fn each_of_many_variables_has_its_loads_made_once() {
    const COUNT: usize = 100;
    /// A matrix, a column and a scalar.
    const LOADS_EACH: usize = 3;
    let variables =
        (0..COUNT).map(|n| format!("@group(0) @binding({n}) var<uniform> u{n}: mat2x2f;"));
    let loads = String::from_iter((0..COUNT).map(|n| format!("{{ let m = u{n}; }}")));
    let variables = String::from_iter(variables);
    let source = format!("{variables} @fragment fn main() {{ {loads} {loads} }}");
    let compiled = compile(&source, &ES300).unwrap();
    let text = compiled.glsl("main").unwrap();
    assert_eq!(text.matches("(uint _at) {").count(), LOADS_EACH * COUNT);
}
