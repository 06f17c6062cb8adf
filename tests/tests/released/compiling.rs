//! Every way to compile and freeze a shader in a constant.

use wgsl_const::reflect::{Stage, Value};
use wgsl_const::{Artifact, Options, Projection, Shader, ShaderRef, Source};
use wgsl_const::{compile, compile_with, freeze, include_shader, include_source, shader};

const EMPTY: &str = "@compute @workgroup_size(1) fn main() {}";
const SPIRV_MAGIC: u32 = 0x0723_0203;

const LIBRARY: Source = Source::new(
    "library.wgsl",
    "override on: bool; override signed: i32; override count: u32; override ratio: f32;
     @id(3) override any: u32;
     fn bump(counter: ptr<function, u32>, by: u32) -> u32 { *counter += by; return *counter; }",
);
const MAIN: Source<'static> = Source::new(
    "main.wgsl",
    "@compute @workgroup_size(count) fn first() { var n = any; _ = bump(&n, u32(on) + u32(signed) + u32(ratio)); }
     @compute @workgroup_size(1) fn second() {}",
);
const VALUES: Options = Options::new()
    .set_bool("on", true)
    .set_i32("signed", -2)
    .set_u32("count", 8)
    .set_f32("ratio", 0.5)
    .set_number("3", 9.0)
    .deny_warnings();

const PLAIN: Artifact = compile(EMPTY);
const JOINED: Artifact = compile_with(&[LIBRARY, MAIN], &VALUES);

/// Whether a shader has SPIR-V, MSL and WGSL.
const fn held(shader: &Shader) -> [bool; 3] {
    let spirv: Option<&'static [u32]> = shader.spirv();
    let texts: [Option<&'static str>; 2] = [shader.msl(), shader.wgsl()];
    [spirv.is_some(), texts[0].is_some(), texts[1].is_some()]
}

#[test]
fn a_shader_holds_the_projections_that_are_named() {
    static SPIRV: Shader = freeze!(PLAIN, spirv);
    static TEXTS: Shader = freeze!(self::PLAIN, msl, wgsl,);
    static CHOSEN: Shader = shader!(
        EMPTY,
        #[cfg(test)]
        wgsl,
        #[cfg(not(test))]
        msl
    );
    const NATIVE: Shader = shader!(EMPTY, native);
    constant! {
        held(&SPIRV) => [true, false, false];
        held(&TEXTS) => [false, true, true];
        held(&CHOSEN) => [false, false, true];
        SPIRV.spirv().unwrap()[0] => SPIRV_MAGIC;
    }
    assert!(held(&NATIVE).contains(&true));
    assert!(TEXTS.wgsl().unwrap().contains("fn main"));
    let msl_name = TEXTS.reflection().entry_point("main").msl_name();
    assert!(TEXTS.msl().unwrap().contains(msl_name));

    let view: ShaderRef<'static> = ShaderRef::from(&TEXTS);
    const fn parts(view: ShaderRef<'_>) -> (Option<&[u32]>, Option<&str>, Option<&str>, usize) {
        let entry_points = view.reflection().entry_points().len();
        (view.spirv(), view.msl(), view.wgsl(), entry_points)
    }
    assert_eq!(parts(view), (None, TEXTS.msl(), TEXTS.wgsl(), 1));
}

#[test]
fn sources_come_from_text_and_from_files() {
    const FILE: Source = include_source!("scale.wgsl");
    const NARROW: Options<'static> = Options::new().set_u32("lanes", 4);
    static WHOLE: Shader = include_shader!("scale.wgsl", wgsl);
    static FROM_FILE: Shader = include_shader!("scale.wgsl", options = NARROW, wgsl);
    static FROM_TEXT: Shader = shader!(FILE.text(), options = NARROW, wgsl);
    static FROM_LIST: Shader = shader!(sources = &[FILE], wgsl);
    const fn lanes(shader: &Shader) -> u32 {
        let entry = shader.reflection().entry_point("scale");
        entry.workgroup_size().unwrap()[0]
    }
    constant! {
        FILE.name() => "scale.wgsl";
        FILE.text() => include_str!("scale.wgsl");
        WHOLE.reflection().name() => "scale.wgsl";
        [lanes(&WHOLE), lanes(&FROM_FILE), lanes(&FROM_TEXT), lanes(&FROM_LIST)] => [64, 4, 4, 64];
    }
}

#[test]
fn options_set_overrides_and_keep_one_entry_point() {
    static FIRST: Shader = shader!(
        sources = &[LIBRARY, MAIN],
        options = VALUES.entry_point("first"),
        spirv,
        wgsl
    );
    let values: Vec<_> = ["on", "signed", "count", "ratio", "any"]
        .iter()
        .map(|name| FIRST.reflection().override_named(name).value().unwrap())
        .collect();
    use Value::{Bool, F32, I32, U32};
    assert_eq!(values, [Bool(true), I32(-2), U32(8), F32(0.5), U32(9)]);
    constant! {
        FIRST.reflection().entry_points().len() => 1;
        JOINED.reflection().entry_points().len() => 2;
        JOINED.reflection().name() => "main.wgsl";
    }
}

#[test]
fn an_artifact_has_every_projection_and_the_declarations() {
    const ARTIFACT: &Artifact = &JOINED;
    constant! {
        ARTIFACT.spirv().unwrap()[0] => SPIRV_MAGIC;
        ARTIFACT.msl().is_some() && ARTIFACT.wgsl().is_some() => true;
        ARTIFACT.warning_count() => 0;
        ARTIFACT.functions().len() => 3;
        ARTIFACT.find_function("absent").is_none() => true;
        ARTIFACT.function("first").stage() => Some(Stage::Compute);
        ARTIFACT.function("bump").stage() => None;
        ARTIFACT.functions().get(0).unwrap().name() => "bump";
        ARTIFACT.function("bump").result().unwrap().size() => 4;
        ARTIFACT.function("bump").parameters().get(0).unwrap().is_written() => true;
        ARTIFACT.function("bump").parameters().get(1).unwrap().name() => "by";
        ARTIFACT.function("bump").parameters().get(1).unwrap().ty().size() => 4;
    }
    let whole = const { ARTIFACT.function("second").span() };
    let name = const { ARTIFACT.function("second").name_span() };
    assert_eq!((whole.source, name.source), (1, 1));
    let declaration = &MAIN.text()[whole.start..whole.end];
    assert_eq!(declaration, "@compute @workgroup_size(1) fn second() {}");
    assert_eq!(&MAIN.text()[name.start..name.end], "second");
    assert_eq!(ShaderRef::from(ARTIFACT).wgsl(), ARTIFACT.wgsl());
}

#[test]
fn a_projection_shows_as_its_word_in_the_macros() {
    let all = [Projection::Wgsl, Projection::Msl, Projection::Spirv];
    assert_eq!(all.map(|it| it.to_string()), ["wgsl", "msl", "spirv"]);
}
