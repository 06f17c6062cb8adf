//! `compile` with `freeze!`, and the one-step macros: each gives the run-time compiler's bytes.

use crate::support::run;
use wgsl_const::reflect::Value;
use wgsl_const::{
    Artifact, Options, Projection, Shader, ShaderRef, Source, compile, compile_with, freeze,
    include_shader, include_source, runtime, shader,
};
use wgsl_const_gpu::Compute;
use wgsl_const_tests::device::with_silent_layer;

const SRC: &str = "
    @group(0) @binding(0) var<storage, read_write> out: array<u32>;
    @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) { out[i] = i + 7; }";
const PLAIN: Artifact = compile(SRC);

#[track_caller]
pub fn assert_same<'a>(frozen: impl Into<ShaderRef<'a>>, sources: &[Source], options: &Options) {
    let (frozen, expected) = (
        frozen.into(),
        runtime::compile_with(sources, options).unwrap(),
    );
    assert!(
        frozen.spirv().is_some() && frozen.spirv() == expected.spirv(),
        "the SPIR-V differs"
    );
    assert_eq!(frozen.msl(), expected.msl());
    assert_eq!(frozen.wgsl(), expected.wgsl());
    assert_eq!(
        format!("{:?}", frozen.reflection()),
        format!("{:?}", expected.reflection())
    );
}

fn held(shader: &Shader) -> [bool; 3] {
    [
        shader.wgsl().is_some(),
        shader.msl().is_some(),
        shader.spirv().is_some(),
    ]
}

#[test]
fn constants_and_run_time_give_the_same_bytes() {
    let sources = [Source::new("<shader>", SRC)];
    assert_same(&PLAIN, &sources, &Options::new());
    assert_same(&freeze!(PLAIN, wgsl, msl, spirv), &sources, &Options::new());
    assert_same(&shader!(SRC, spirv, wgsl, msl,), &sources, &Options::new());
}

#[test]
fn only_the_named_projections_are_kept() {
    assert_eq!(held(&freeze!(PLAIN, wgsl)), [true, false, false]);
    assert_eq!(held(&freeze!(PLAIN, msl)), [false, true, false]);
    assert_eq!(held(&freeze!(PLAIN, spirv, spirv)), [false, false, true]);
    assert_eq!(
        held(&freeze!(
            PLAIN,
            #[cfg(false)]
            msl,
            #[cfg(true)]
            wgsl
        )),
        [true, false, false]
    );
    assert_eq!(held(&shader!(SRC, msl, spirv)), [false, true, true]);
    let apple = cfg!(target_vendor = "apple");
    assert_eq!(
        held(&freeze!(PLAIN, native)),
        [cfg!(windows), apple, !apple]
    );
    assert_eq!(held(&shader!(SRC, native)), [cfg!(windows), apple, !apple]);
}

#[test]
fn native_adds_wgsl_for_an_external_texture() {
    const VIDEO: &str = "
        @group(0) @binding(0) var video: texture_external;
        @fragment fn main() -> @location(0) vec4f { return textureLoad(video, vec2(0)); }";
    assert!(shader!(VIDEO, native).wgsl().is_some());
    assert!(freeze!(compile(VIDEO), native).wgsl().is_some());
}

#[test]
fn a_source_is_any_constant_expression() {
    const fn pick(first: bool) -> &'static str {
        if first {
            "const a = 1;"
        } else {
            "const b = 2;"
        }
    }
    const AS_CONST: Shader = shader!(pick(false), wgsl);
    assert_eq!(AS_CONST.wgsl(), Some("const b=2;"));
    assert_eq!(
        shader!(concat!("const n = ", 3, ";"), wgsl).wgsl(),
        Some("const n=3;")
    );
    assert_eq!(shader!("", wgsl).wgsl(), Some(""));
}

const VARIANTS: Source = include_source!("shaders/variants.wgsl");
const LANES: u32 = 3;
const CHOSEN: Options = Options::new()
    .set_u32("3", LANES)
    .set_f32("gain", 1.0)
    .set_f32("gain", 10.0)
    .set_i32("shift", -4)
    .set_bool("negate", true)
    .entry_point("main");
static ONE_STEP: Shader =
    include_shader!("shaders/variants.wgsl", options = CHOSEN, wgsl, msl, spirv);
static TWO_STEP: Shader = freeze!(compile_with(&[VARIANTS], &CHOSEN), wgsl, msl, spirv);

#[test]
fn rust_constants_set_overrides_in_every_projection() {
    assert_same(&ONE_STEP, &[VARIANTS], &CHOSEN);
    assert_same(&TWO_STEP, &[VARIANTS], &CHOSEN);
    let reflection = ONE_STEP.reflection();
    assert_eq!(reflection.name(), "shaders/variants.wgsl");
    assert_eq!(
        reflection.entry_point("main").workgroup_size(),
        Some([LANES, 1, 1])
    );
    assert_eq!(reflection.entry_point("main").workgroup_memory(), 32);
    assert_eq!(
        reflection.override_named("gain").value(),
        Some(Value::F32(10.0))
    );
    assert!(reflection.override_named("lanes").is_set());
    with_silent_layer(|gpu| {
        for projection in [Projection::Spirv, Projection::Wgsl] {
            let compute = Compute::builder(&ONE_STEP, "main")
                .projection(projection)
                .build(&gpu.device)
                .unwrap();
            assert_eq!(
                run(gpu, &compute, 4),
                [4, -6, -16, 0].map(i32::cast_unsigned),
                "{projection}"
            );
        }
    });
}

#[test]
fn a_single_entry_point_keeps_only_what_it_reaches() {
    let reflection = ONE_STEP.reflection();
    assert_eq!(
        reflection
            .entry_points()
            .map(|it| it.name())
            .collect::<Vec<_>>(),
        ["main"]
    );
    assert_eq!(
        reflection
            .resources()
            .map(|it| it.name())
            .collect::<Vec<_>>(),
        ["out"]
    );
    let spirv = String::from_utf8_lossy(bytemuck::cast_slice(ONE_STEP.spirv().unwrap()));
    for payload in [&spirv, ONE_STEP.msl().unwrap(), ONE_STEP.wgsl().unwrap()] {
        assert!(
            payload.contains("main") && !payload.contains("other"),
            "{payload}"
        );
    }
}

#[test]
fn an_override_without_a_value_still_has_wgsl() {
    const OPEN: Artifact = compile(VARIANTS.text());
    const { assert!(OPEN.spirv().is_none() && OPEN.msl().is_none()) };
    let open = freeze!(OPEN, wgsl);
    assert_eq!(open.wgsl(), shader!(VARIANTS.text(), wgsl).wgsl());
    assert_eq!(open.reflection().entry_point("main").workgroup_size(), None);
    assert_eq!(open.reflection().override_named("lanes").value(), None);
}

#[test]
fn sources_compose_in_any_order() {
    const USER: Source = Source::new(
        "user.wgsl",
        "@compute @workgroup_size(SIZE) fn main() {} // no line break",
    );
    const LIBRARY: Source = Source::new("library.wgsl", "const SIZE = 5;");
    static COMPOSED: Shader = shader!(sources = &[USER, LIBRARY], wgsl, msl, spirv);
    assert_same(&COMPOSED, &[USER, LIBRARY], &Options::new());
    assert_eq!(
        COMPOSED.reflection().entry_point("main").workgroup_size(),
        Some([5, 1, 1])
    );
}

#[test]
fn a_large_source_gives_the_same_bytes() {
    // SAFETY: spaces are UTF-8.
    const BLANK: Source = Source::new("blank", unsafe {
        str::from_utf8_unchecked(&[b' '; 30 << 10])
    });
    const LARGE: &[Source] = &[BLANK, VARIANTS];
    assert_same(
        &shader!(sources = LARGE, options = CHOSEN, wgsl, msl, spirv),
        LARGE,
        &CHOSEN,
    );
    assert_eq!(
        held(&shader!(sources = LARGE, options = CHOSEN, msl)),
        [false, true, false]
    );
}

#[test]
fn a_short_source_may_have_long_results() {
    const REPEATS: &[[u8; 6]] = &[*b"m=m+m;"; 250];
    // SAFETY: it is ASCII.
    const SUMS: &str = unsafe { str::from_utf8_unchecked(REPEATS.as_flattened()) };
    const SOURCES: &[Source] = &[
        Source::new(
            "head",
            "@group(0) @binding(0) var<storage, read_write> m: mat4x4f; @compute @workgroup_size(1) fn main() {",
        ),
        Source::new("sums", SUMS),
        Source::new("foot", "}"),
    ];
    static WIDE: Shader = shader!(sources = SOURCES, wgsl, msl, spirv);
    // More than the results that `shader!` tries first can hold.
    assert!(WIDE.spirv().unwrap().len() > 16 << 10);
    assert_same(&WIDE, SOURCES, &Options::new());
}

#[test]
fn warnings_are_counted() {
    const WARNED: Artifact = compile("fn f() { return; let unreachable = 1; }");
    assert_eq!(
        const { [PLAIN.warning_count(), WARNED.warning_count()] },
        [0, 1]
    );
}
