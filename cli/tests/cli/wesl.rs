//! Packages, flags, constants and joined sources.

use crate::sandbox::{Sandbox, column};
use serde_json::json;
use wgsl_const::{Options, Package, Source, runtime};

pub const MESH: &str = "import lights::pbr::brdf::shade;
import super::super::data::out;
@compute @workgroup_size(constants::LANES) fn main() {
    out[0] = shade();
    @if(FOG) out[1] = package::fog::density();
}
";
const DATA: &str = "@group(0) @binding(0) var<storage, read_write> out: array<f32>;\n";
const BRDF: &str = "import package::PI;\n\nfn shade() -> f32 { return PI; }\n";
pub const GAME: [(&str, &str); 5] = [
    ("game/draw/mesh.wesl", MESH),
    ("game/data.wgsl", DATA),
    ("game/fog.wesl", "fn density() -> f32 { return 0.25; }\n"),
    ("lights/pbr/brdf.wesl", BRDF),
    ("lights/package.wesl", "const PI = 3.0;\n"),
];
const PACKAGES: &str = "--package game=game --package lights=lights --const LANES=8u";

#[test]
fn emit_gives_what_the_library_does() {
    let sandbox = Sandbox::with(&GAME);
    let modules = |folder: &str| {
        let inside = GAME
            .iter()
            .filter_map(|(path, text)| Some((path.strip_prefix(folder)?, Source::new(path, text))));
        Vec::from_iter(inside)
    };
    let (game, lights) = (modules("game/"), modules("lights/"));
    let packages = [
        &Package::new("game", &game),
        &Package::new("lights", &lights),
    ];
    let options = Options::new().packages(&packages).root("game::draw::mesh");
    let line = format!("emit ./game/draw/../draw/mesh.wesl {PACKAGES} -t msl -o -");
    let outputs = [
        ("", false),
        (" --flag FOG", true),
        (" --flag FOG,FOG=false", false),
    ];
    for (flag, is_on) in outputs {
        let options = options.constant_u32("LANES", 8).flag("FOG", is_on);
        let expected = runtime::compile_with(&[], &options).unwrap();
        let out = sandbox.run(&format!("{line}{flag}"), 0).out;
        assert_eq!(Some(&*out), expected.msl());
        assert_eq!(out.contains("density"), is_on);
    }
    let line = format!("emit game/draw/mesh.wesl {PACKAGES} -t wgsl -o game/data.wgsl");
    sandbox.run(&line, 2).complains("is a part of the shader");
}

#[test]
fn reflect_places_each_function_in_its_file() {
    let sandbox = Sandbox::with(&GAME);
    let line = format!("reflect game/draw/mesh.wesl {PACKAGES}");
    let json = sandbox.run(&format!("{line} --format json"), 0).json();
    assert_eq!(json["entry_points"][0]["workgroup_size"], json!([8, 1, 1]));
    assert_eq!(column(&json["functions"], "name"), ["main", "shade"]);
    let shade = &json["functions"][1];
    assert_eq!(shade["path"], "lights/pbr/brdf.wesl");
    assert_eq!(
        shade["name_span"]["start"],
        json!({ "offset": 24, "line": 3, "column": 4 })
    );
    sandbox
        .run(&line, 0)
        .prints("lights/pbr/brdf.wesl     3  fn shade()");
}

#[test]
fn every_format_has_the_place_and_the_imports() {
    let sandbox = Sandbox::with(&GAME);
    sandbox.write("lights/package.wesl", "// é\r\nconst PI = nope;\r\n");
    let line = format!("check game/draw/mesh.wesl {PACKAGES} --format");
    sandbox
        .run(&format!("{line} text"), 1)
        .prints(" --> lights/package.wesl:2:12\n")
        .prints("imported from lights/pbr/brdf.wesl:1:17\n")
        .prints("imported from game/draw/mesh.wesl:1:27\n");
    assert_eq!(
        sandbox.run(&format!("{line} short"), 1).out,
        "lights/package.wesl:2:12: error[WC0301]: `nope` is not declared here; \
         imported from lights/pbr/brdf.wesl:1:17; imported from game/draw/mesh.wesl:1:27\n"
    );
    let json = sandbox.run(&format!("{line} json"), 1).json();
    let error = &json["files"][0]["diagnostics"][0];
    assert_eq!(error["path"], "lights/package.wesl");
    assert_eq!(
        error["span"]["start"],
        json!({ "offset": 18, "line": 2, "column": 12 })
    );
    let importers = ["lights/pbr/brdf.wesl", "game/draw/mesh.wesl"];
    assert_eq!(column(&error["imported_from"], "path"), importers);
    let sarif = sandbox.run(&format!("{line} sarif"), 1).json();
    let result = &sarif["runs"][0]["results"][0];
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "lights/package.wesl");
    assert_eq!(place["region"]["startLine"], 2);
    let root = &result["relatedLocations"][1]["physicalLocation"];
    assert_eq!(root["artifactLocation"]["uri"], importers[1]);
}

#[test]
fn a_module_that_is_not_text_fails_only_what_reaches_it() {
    let sandbox = Sandbox::with(&GAME);
    sandbox.write("game/fog.wesl", b"\n// caf\xe9\n");
    let wide = format!("\u{feff}{}", BRDF.replace('\n', "\r\n"));
    let wide = Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes));
    sandbox.write("lights/pbr/brdf.wesl", wide);
    sandbox.write("game/draw/mesh.wesl", format!("\u{feff}{MESH}"));
    let line = format!("check game/draw/mesh.wesl {PACKAGES}");
    sandbox.run(&line, 0);
    sandbox
        .run(&format!("{line} --flag FOG"), 1)
        .prints("error[WC0101]: the byte 0xE9")
        .prints(" --> game/fog.wesl:2:7\n")
        .prints("imported from game/draw/mesh.wesl:5:23");
}

#[test]
fn a_file_belongs_to_its_package_whatever_its_name() {
    let sandbox = Sandbox::with(&GAME);
    let text = "const A = super::super::data::missing;";
    for name in [
        "draw/a.b.wesl",
        "v1.2/x y.wesl",
        "draw/mesh.wgsl",
        "draw/x.txt",
    ] {
        sandbox.write(format!("game/{name}"), text);
        let mut command = sandbox.command(&format!("check {PACKAGES}"));
        let output = command.arg(format!("game/{name}")).output().unwrap();
        crate::sandbox::Ran::of(output, 1).prints("`game::data` has no item `missing`");
    }
    let line = format!("check - --stdin-name game/draw/mesh.wesl {PACKAGES}");
    sandbox.pipe(text, &line, 1).prints("has no item `missing`");
    sandbox
        .pipe(text, "check - --flag A", 1)
        .prints("is in no package");
    sandbox.pipe("const A = lights::PI;", &format!("check - {PACKAGES}"), 0);
}

#[test]
fn wrong_arguments_are_named() {
    let sandbox = Sandbox::with(&GAME);
    for (arguments, complaint) in [
        ("--package game", "expected NAME=FOLDER"),
        ("--package my-game=game", "`my-game` is not a name"),
        ("--package game=absent", "cannot read absent"),
        ("--package game=game/fog.wesl", "is not a folder"),
        ("--package a=game --package a=lights", "given two folders"),
        ("--flag N=4", "a number is a constant"),
        ("--const N", "expected NAME=VALUE"),
        ("--prepend game/fog.wesl", "cannot be put before itself"),
    ] {
        sandbox
            .run(&format!("check game/fog.wesl {arguments}"), 2)
            .complains(complaint);
    }
    let line = format!("check game/draw/mesh.wesl {PACKAGES} --const LANES=1;");
    sandbox.run(&line, 1).prints("not one literal");
}

#[test]
fn plain_sources_are_joined() {
    let main = "@compute @workgroup_size(1) fn main() { out[0] = half(); }";
    let files = [
        ("data.wgsl", DATA),
        ("half.wgsl", "fn half() -> f32 { return 0.5; }"),
        ("main.wgsl", main),
    ];
    let sandbox = Sandbox::with(&files);
    let joined = "--prepend data.wgsl --prepend half.wgsl --prepend ./data.wgsl";
    let sources = files.map(|(name, text)| Source::new(name, text));
    let expected = runtime::compile_with(&sources, &Options::new()).unwrap();
    let ran = sandbox.run(&format!("emit main.wgsl {joined} -t msl -o -"), 0);
    assert_eq!(Some(&*ran.out), expected.msl());
    sandbox
        .run(&format!("check . {joined}"), 0)
        .prints("checked 1 file");
    let build = format!("build . {joined} -t spirv -o out");
    sandbox.run(&build, 0).prints("1 source: 1 built");
    sandbox.write("half.wgsl", "fn half() -> f32 { return 0.25; }");
    sandbox.run(&build, 0).prints("1 built");
    sandbox.write("half.wgsl", "\nfn half() -> f32 { return nope; }");
    sandbox
        .run(&format!("check main.wgsl {joined}"), 1)
        .prints("--> half.wgsl:2:27");
}

#[test]
fn a_manifest_gives_the_root_the_files_and_the_dependencies() {
    let manifest = "\u{feff}edition = '2026_pre'\r\nroot = './src'\r\nexclude = ['**/drafts']\r\n\
                    [dependencies]\r\nlamps = { path = '../lamps' }\r\nnoise = { package = 'perlin' }\r\n";
    let sandbox = Sandbox::with(&[
        ("app/wesl.toml", manifest),
        ("app/src/a/main.wesl", "const A = package::b::B + lamps::L;"),
        ("app/src/b.wgsl", "import lamps::L; const B = L;"),
        ("app/src/grain.wesl", "const G = noise::N;"),
        ("app/src/drafts/bad.wesl", "?"),
        ("app/src/inner/wesl.toml", "root = '.'"),
        ("app/src/inner/c.wesl", "const C = package::d::D;"),
        ("app/src/inner/d.wesl", "const D = 1;"),
        ("lamps/wesl.toml", "edition = '2026_pre'"),
        ("lamps/shaders/package.wesl", "const L = 1;"),
        ("perlin/package.wesl", "const M = 1;"),
    ]);
    sandbox
        .run("check .", 0)
        .prints("7 passed")
        .prints("1 declaration not checked");
    sandbox.run("check app lamps", 0).prints("6 passed");
    sandbox.run("check app --package lamps=lamps", 0);
    sandbox
        .run("check app", 1)
        .prints("puts it in app/../lamps, which is not inside");
    sandbox
        .run("check app lamps --package perlin=perlin", 1)
        .prints("has no item `N`");
    sandbox.run(
        "reflect app/src/a/main.wesl --package app=app --package lamps=lamps",
        0,
    );
    for (text, complaint) in [
        (
            "root = '../lamps/shaders'",
            "outside the folders that were given",
        ),
        ("root = '/'", "must be a relative path"),
        ("root = 'absent'", "cannot read app/absent"),
        (
            "edition = '2099'",
            "app/wesl.toml: the edition `2099` is unknown",
        ),
        ("root = ", "app/wesl.toml: TOML parse error"),
    ] {
        sandbox.write("app/wesl.toml", text);
        sandbox.run("check app", 2).complains(complaint);
    }
}

#[test]
fn with_no_manifest_the_folder_or_its_shaders_are_the_package() {
    let sandbox = Sandbox::with(&[
        ("Cargo.toml", ""),
        ("shaders/a.wesl", "const A = package::b::B;"),
        ("shaders/b.wgsl", "const B = 1;"),
    ]);
    sandbox.run("check shaders", 0);
    sandbox.run("check .", 0);
    sandbox
        .run("check shaders/a.wesl", 1)
        .prints("is in no package");
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_the_given_folders() {
    use std::os::unix::fs::symlink;
    let sandbox = Sandbox::with(&[
        ("private/key.wesl", "const KEY = hidden;"),
        ("private/wesl.toml", "hidden"),
        ("game/file.wesl", "const A = package::key::KEY;"),
        ("game/folder.wesl", "const A = package::door::key::KEY;"),
        ("game/up.wesl", "const A = super::super::private::key::KEY;"),
    ]);
    symlink("../private/key.wesl", sandbox.path("game/key.wesl")).unwrap();
    let refused = |line: &str, status| {
        let ran = sandbox.run(line, status);
        assert!(!(ran.out.clone() + &ran.err).contains("hidden"), "{line}");
        ran
    };
    let outside = "game/key.wesl: it leads outside the folders that were given";
    refused("check game/file.wesl --package game=game", 2).complains(outside);
    refused("check game", 2).complains(outside);
    refused("build game -t wgsl -o out", 2).complains(outside);
    refused("check game/up.wesl --package game=game", 1).prints("leaves the package");
    symlink("../private", sandbox.path("game/door")).unwrap();
    refused("check game/folder.wesl --package game=game", 1).prints("no module `door::key`");
    refused("check game", 2).complains("outside");
    sandbox.write("private/wesl.toml", "");
    let both = "check game/file.wesl --package game=game --package other=private";
    sandbox.run(both, 1).prints("`hidden` is not declared");
}
