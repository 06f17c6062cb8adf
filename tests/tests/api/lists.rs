//! `shader!` with a list of options, whose shaders share the lexer's and the parser's work.

use crate::library::{LOG_CALLS, calls, rustc, succeed};
use crate::macros::assert_same;
use wgsl_const::{Dialect, Options, Package, Shader, Source};
use wgsl_const::{include_shader, include_source, package, shader};

const NEW: Options = Options::new();
const VARIANTS: Source = include_source!("shaders/variants.wgsl");
const NARROW: Options = NEW.set_u32("lanes", 2).set_bool("negate", true);
const WIDE: Options = NEW.set_u32("3", 64).entry_point("main");

#[test]
fn each_shader_is_what_its_options_give_alone() {
    const OF_WGPU: Options = WIDE.dialect(Dialect::Wgpu);
    const AS_WESL: Options = WIDE.flag("UNREAD", true);
    static SHADERS: [Shader; 4] = include_shader!(
        "shaders/variants.wgsl",
        options = [NARROW, WIDE, OF_WGPU, AS_WESL,],
        wgsl,
        msl,
        spirv
    );
    for (shader, options) in SHADERS.iter().zip([NARROW, WIDE, OF_WGPU, AS_WESL]) {
        assert_same(shader, &[VARIANTS], &options);
    }
    const ONLY: &[Shader; 1] = &shader!(sources = &[VARIANTS], options = [WIDE], spirv);
    assert_eq!(ONLY[0].spirv(), SHADERS[1].spirv());
    let indexed: Shader = shader!(sources = &[VARIANTS], options = [NARROW, WIDE][1], spirv);
    assert_eq!(indexed.spirv(), SHADERS[1].spirv());
}

#[test]
fn directives_filters_and_the_parsers_warnings_reach_each_shader() {
    const SOURCES: &[Source] = &[
        Source::new("size", "const SIZE = 1; alias vec2 = f16;"),
        Source::new(
            "main",
            "enable f16; diagnostic(off, derivative_uniformity); diagnostic(off, no_such_rule);
            @fragment fn main(@location(0) a: f32) -> @location(0) f32 {
                var cells: array<vec2, SIZE>;
                if a > 0 { return dpdx(a); }
                return f32(cells[u32(a)]);
            }",
        ),
    ];
    const LONG: Options = NEW.set_i32("SIZE", 9);
    static SHADERS: [Shader; 2] =
        shader!(sources = SOURCES, options = [NEW, LONG], wgsl, msl, spirv);
    assert_same(&SHADERS[0], SOURCES, &NEW);
    assert_same(&SHADERS[1], SOURCES, &LONG);
    assert_ne!(SHADERS[0].spirv(), SHADERS[1].spirv());
}

#[test]
fn a_long_source_and_a_dense_one_are_taken() {
    // SAFETY: spaces are UTF-8.
    const BLANK: &str = unsafe { str::from_utf8_unchecked(&[b' '; 30 << 10]) };
    // SAFETY: so are semicolons.
    const DENSE: &str = unsafe { str::from_utf8_unchecked(&[b';'; 3 << 10]) };
    const LONG: &[Source] = &[Source::new("blank", BLANK), VARIANTS];
    const CROWDED: &[Source] = &[Source::new("dense", DENSE), VARIANTS];
    let long = shader!(sources = LONG, options = [NARROW, WIDE], wgsl, msl, spirv);
    let crowded = shader!(
        sources = CROWDED,
        options = [NARROW, WIDE],
        wgsl,
        msl,
        spirv
    );
    assert_same(&long[1], LONG, &WIDE);
    assert_same(&crowded[1], CROWDED, &WIDE);
}

#[test]
fn wesl_takes_a_list_too() {
    static LIGHTS: Package = package!("lights", "wesl/lights", ["package.wesl", "pbr/brdf.wesl"]);
    static GAME: Package = package!("game", "wesl/game", ["mesh.wesl"]);
    const PACKAGES: &[&Package] = &[&GAME, &LIGHTS];
    const FEW: Options = NEW.constant_int("MAX_LIGHTS", 2);
    const MANY: Options = NEW.constant_int("MAX_LIGHTS", 8).flag("SKINNED", true);
    let rooted = shader!(
        root = "game::mesh",
        packages = PACKAGES,
        options = [FEW, MANY],
        wgsl,
        msl,
        spirv
    );
    let from_file = include_shader!(
        "wesl/game/mesh.wesl",
        packages = PACKAGES,
        options = [FEW, MANY],
        spirv
    );
    for (index, options) in [FEW, MANY].into_iter().enumerate() {
        assert_same(
            &rooted[index],
            &[],
            &options.packages(PACKAGES).root("game::mesh"),
        );
        assert_eq!(from_file[index].spirv(), rooted[index].spirv());
    }
}

#[test]
fn the_sources_are_read_once_and_an_edit_compiles_only_its_shader() {
    let (folder, blank) = (tempfile::tempdir().unwrap(), " ".repeat(20_000));
    let build = |above: &str, last: u32, log: &str| {
        let items = format!(
            "{above}
            use wgsl_const::{{Options, Shader, shader}};
            const fn of(n: u32) -> Options<'static> {{ Options::new().set_u32(\"n\", n) }}
            pub static SHORT: [Shader; 3] = shader!(\"override n: u32;\", options = [of(1), of(2), of({last})], wgsl);
            pub static LONG: [Shader; 2] = shader!(\"override n: u32;{blank}\", options = [of(1), of(2)], wgsl);"
        );
        let mut rustc = rustc(folder.path(), &items);
        let log = succeed(rustc.arg("-Cincremental=cache").env("RUSTC_LOG", log));
        ["lexer::lex", "parser::parse", "check::check"].map(|phase| calls(&log, phase))
    };
    assert_eq!(build("", 3, LOG_CALLS), [2, 2, 5]);
    // As in `build_cost`, the log is on for one build only.
    let calls_after = |above: &str, last: u32| {
        std::fs::remove_dir_all(folder.path().join("cache")).unwrap();
        build("", 3, "");
        build("", 3, "");
        build(above, last, LOG_CALLS)
    };
    assert_eq!(calls_after("pub fn f() {}\n", 3), [0; 3]);
    assert_eq!(calls_after("", 4), [1; 3]);
}
