//! WESL through the macros.

use crate::library::{Library, succeed};
use std::fs;
use wgsl_const::{
    Artifact, Options, Package, Shader, Source, Variants, assert_layout, compile_with,
    include_shader, link, package, runtime, shader, variants,
};

static LIGHTS: Package = package!(
    "lights",
    "wesl/lights",
    ["package.wesl", "pbr/brdf.wesl", "broken.wgsl"]
);
static GAME: Package = package!("game", "wesl/game", ["mesh.wesl",]);
static EMPTY: Package = package!("empty", ".", []);
const PACKAGES: &[&Package] = &[&GAME, &LIGHTS, &EMPTY];

const N: usize = 3;
const COMMON: Options = Options::new().constant_int("MAX_LIGHTS", N as i64);

static MESH: Shader = shader!(
    root = "game::mesh",
    packages = &[&GAME, &LIGHTS],
    options = Options::new()
        .flag("SKINNED", true)
        .constant_int("MAX_LIGHTS", N as i64),
    spirv,
    msl,
    wgsl
);

#[repr(C)]
struct Lights {
    directions: [[f32; 4]; N],
}
assert_layout!(MESH, "lights", Lights { directions });

#[test]
fn every_way_to_compile_gives_the_same_shader() {
    const SKINNED: Options = COMMON.flag("SKINNED", true);
    const ARTIFACT: Artifact = compile_with(&[], &SKINNED.packages(PACKAGES).root("game::mesh"));
    const LINKED: &str = link!(root = "game::mesh", packages = PACKAGES, options = SKINNED);
    static FROM_FILE: Shader = include_shader!(
        "wesl/game/mesh.wesl",
        packages = &[&LIGHTS],
        options = SKINNED,
        spirv
    );

    let texts = Vec::from_iter(LIGHTS.modules());
    let unindexed = [&GAME, &Package::new(LIGHTS.name(), &texts)];
    let at_run_time =
        runtime::compile_with(&[], &SKINNED.packages(&unindexed).root("game::mesh")).unwrap();
    assert_eq!(
        (MESH.msl(), MESH.wgsl()),
        (at_run_time.msl(), at_run_time.wgsl())
    );
    let from_text = runtime::compile(LINKED).unwrap();
    for spirv in [
        at_run_time.spirv(),
        ARTIFACT.spirv(),
        from_text.spirv(),
        FROM_FILE.spirv(),
    ] {
        assert_eq!(spirv, MESH.spirv());
    }
    assert_eq!(MESH.reflection().name(), "wesl/game/mesh.wesl");
}

#[test]
fn variants_are_found_by_their_flags() {
    static TABLE: Variants = variants!(
        root = "game::mesh",
        packages = PACKAGES,
        options = COMMON,
        flags = [[], ["SKINNED"], ["SKINNED", "DARK"],],
        spirv
    );
    const DARK: &Shader = TABLE.get(&["DARK", "SKINNED"]).unwrap();
    let resources =
        |shader: &Shader| Vec::from_iter(shader.reflection().resources().map(|one| one.name()));
    assert_eq!(resources(TABLE.get(&[]).unwrap()), ["lights"]);
    assert_eq!(resources(DARK), ["joint"]);
    assert_eq!(TABLE.get(&["SKINNED"]).unwrap().spirv(), MESH.spirv());
    assert!(TABLE.get(&["DARK"]).is_none());
    assert_eq!(
        Vec::from_iter(TABLE.iter().map(|(flags, _)| flags.len())),
        [0, 1, 2]
    );
}

#[test]
fn a_broken_file_is_an_error_only_when_it_is_reached() {
    let root = [Source::new("root", "const X = lights::broken::x;")];
    let error = runtime::check(&root, &Options::new().packages(PACKAGES)).unwrap_err();
    assert_eq!(
        (error.code(), error.source_name()),
        ("WC0105", Some("wesl/lights/broken.wgsl"))
    );
}

#[test]
fn an_edit_evaluates_only_the_shaders_that_reach_the_module() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write(
        "probe.rs",
        r#"use wgsl_const::{Package, Shader, package, shader};
        static P: Package = package!("p", ".", ["a.wesl", "b.wesl", "only_a.wesl", "both.wesl", "idle.wesl"]);
        pub static A: Shader = shader!(root = "p::a", packages = &[&P], wgsl);
        pub static B: Shader = shader!(root = "p::b", packages = &[&P], wgsl);"#,
    );
    let build = |log: &str| {
        let mut rustc = Library::dev().command("rustc", "wgsl_const", folder.path());
        rustc.current_dir(folder.path()).env("RUSTC_LOG", log);
        succeed(rustc.args([
            "--edition=2024",
            "--crate-type=lib",
            "probe.rs",
            "-Cincremental=cache",
        ]))
    };
    for (edited, shaders) in [("idle.wesl", 0), ("only_a.wesl", 1), ("both.wesl", 2)] {
        write("a.wesl", "const A = package::only_a::X + package::both::X;");
        write("b.wesl", "const B = package::both::X;");
        for name in ["only_a.wesl", "both.wesl", "idle.wesl"] {
            write(name, "const X = 1;");
        }
        _ = fs::remove_dir_all(folder.path().join("cache"));
        // A build that evaluates nothing drops the values of constants from the cache.
        build("");
        build("");
        write(edited, "const X = Y; const Y = 22;");
        let log = build("rustc_const_eval::interpret::stack=info");
        let calls = |function: &str| log.lines().filter(|line| line.ends_with(function)).count();
        assert_eq!(
            (calls("link::scan::scan"), calls("parser::parse")),
            (1, shaders),
            "{edited}"
        );
    }
}

/// It has more modules and more text than the linker's first storage takes.
#[test]
fn a_large_shader_from_many_modules_builds_silently() {
    let folder = tempfile::tempdir().unwrap();
    let (count, comment) = (70, "/* padding */".repeat(300));
    let files = Vec::from_iter((0..count).map(|number| format!("m{number}.wesl")));
    for (number, file) in files.iter().enumerate() {
        let next = match number + 1 {
            next if next < count => format!("package::m{next}::f()"),
            _ => "1".into(),
        };
        fs::write(
            folder.path().join(file),
            format!("fn f() -> i32 {{ {comment} return {next}; }}"),
        )
        .unwrap();
    }
    let program = format!(
        r#"static P: wgsl_const::Package = wgsl_const::package!("p", ".", {files:?});
        static S: wgsl_const::Shader = wgsl_const::shader!(root = "p::m0", packages = &[&P], wgsl);
        const _: () = assert!(S.wgsl().unwrap().len() > {count} * 20);"#
    );
    fs::write(folder.path().join("probe.rs"), program).unwrap();
    let mut rustc = Library::dev().command("rustc", "wgsl_const", folder.path());
    rustc.args([
        "--edition=2024",
        "--crate-type=lib",
        "--emit=metadata",
        "-Adead_code",
    ]);
    assert_eq!(succeed(rustc.arg(folder.path().join("probe.rs"))), "");
}

/// The text that `root` links to, with these modules as the package `p` and the flag `T` on.
fn linked(root: &str, modules: &[(String, String)]) -> String {
    let modules = modules.iter();
    let modules = Vec::from_iter(modules.map(|(path, text)| (&**path, Source::new(path, text))));
    let packages = [&Package::new("p", &modules)];
    let options = Options::new().packages(&packages).flag("T", true);
    runtime::link(&[Source::new("root", root)], &options).unwrap()
}

#[test]
fn a_new_name_is_none_that_a_module_has_however_many_there_are() {
    for count in [10, 300] {
        // Each local would hide the next module's function, were that given the next number.
        let module = |n| {
            format!(
                "fn f() {{ let f_{} = 0; super::m{}::f(); }}",
                2 * n + 1,
                n + 1
            )
        };
        let mut modules = Vec::from_iter((0..count).map(|n| (format!("m{n}.wesl"), module(n))));
        modules.push((format!("m{count}.wesl"), "fn f() {}".into()));
        let text = linked("fn main() { p::m0::f(); }", &modules);
        for n in 0..count {
            assert!(!text.contains(&format!("fn f_{}(", 2 * n + 1)), "{text}");
            assert!(text.contains(&format!("fn f_{}(", 2 * n + 2)), "{text}");
        }
    }
}

#[test]
fn the_first_branch_that_holds_is_chosen_when_the_last_is_asked_first() {
    let module =
        "@if(F) const A = 1; @elif(T) const A = 2; @elif(T) const A = 3; @else const A = 4;";
    let text = linked("const B = p::m::A;", &[("m.wesl".into(), module.into())]);
    assert_eq!(Vec::from_iter(text.matches(char::is_numeric)), ["2"]);
}
