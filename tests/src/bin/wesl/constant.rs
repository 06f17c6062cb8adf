//! Bevy's largest shader, compiled by rustc from whole packages.

use crate::engines::{Engines, Folder, Variant};
use std::path::{self, Path};
use std::process::Command;
use std::{fs, io};
use wgsl_const::runtime;
use wgsl_const_kit::cachegrind;

const ROOT: &str = "bevy_pbr::render::pbr";
const PROJECTIONS: &str = "spirv, msl, wgsl";

/// The variant with the most flags.
fn largest(engines: &Engines) -> Option<&Variant> {
    let variants = engines.variants.iter();
    variants
        .filter(|variant| variant.root == ROOT && variant.is_standard())
        .max_by_key(|variant| variant.flags.len())
}

/// Builds it, which rustc must do silently and to the run-time API's words.
pub fn build(engines: &Engines, rlib: &Path) -> Vec<(String, Result<(), String>)> {
    Vec::from_iter(largest(engines).map(|variant| (ROOT.into(), build_one(engines, variant, rlib))))
}

/// Prints the instructions that it costs, from packages in another crate, beside its linked text's.
pub fn count(engines: &Engines, rlib: &Path) -> io::Result<()> {
    let variant = largest(engines).expect("Bevy has that shader");
    let folder = tempfile::tempdir()?;
    let (source, library) = (
        folder.path().join("bevy.rs"),
        folder.path().join("libbevy.rlib"),
    );
    fs::write(&source, packages(engines))?;
    let rlib = path::absolute(rlib)?;
    let externs = [
        format!("--extern=wgsl_const={}", rlib.display()),
        format!("-Ldependency={}", rlib.with_file_name("").display()),
        format!("--extern=bevy={}", library.display()),
    ];
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=lib", &externs[0]]);
    assert!(rustc.arg(source).arg("-o").arg(library).status()?.success());

    let millions = |item: &str| {
        let items = format!("pub use {{bevy::*, wgsl_const::*}}; {item}");
        cachegrind::count(&items, &externs).map(|count| count as f64 / 1e6)
    };
    let linked = engines.with_options(variant, |options| runtime::link(&[], options));
    let linked = linked.expect("it links");
    let nothing = millions("")?;
    let from_packages = millions(&shader(engines, variant, "PBR", PROJECTIONS))? - nothing;
    let alone = millions(&format!(
        "pub static PBR: Shader = shader!({linked:?}, {PROJECTIONS});"
    ))? - nothing;
    let ratio = from_packages / alone;
    println!(
        "{ROOT}: {from_packages:.0} million instructions, its linked text {alone:.0}; ratio {ratio:.2}"
    );
    Ok(())
}

/// A `static` for each package.
pub fn packages(engines: &Engines) -> String {
    let item = |(name, folder): (&String, &Folder)| {
        let (path, files) = (&folder.path, Vec::from_iter(folder.files.keys()));
        let package = format!("wgsl_const::package!({name:?}, {path:?}, {files:?})");
        format!(
            "pub static {}: wgsl_const::Package = {package};\n",
            name.to_uppercase()
        )
    };
    engines.packages.iter().map(item).collect()
}

/// The `static` of a variant.
pub fn shader(engines: &Engines, variant: &Variant, name: &str, projections: &str) -> String {
    let names = engines.packages.keys();
    let packages: String = names
        .map(|name| format!("&{}, ", name.to_uppercase()))
        .collect();
    let (root, options) = (&variant.root, options(engines, variant));
    format!(
        "pub static {name}: Shader = shader!(root = {root:?}, packages = &[{packages}], options = {options}, {projections});\n"
    )
}

/// An expression for a variant's dialect, flags and constants.
pub fn options(engines: &Engines, variant: &Variant) -> String {
    let mut options = String::from("Options::new()");
    if !variant.is_standard() {
        options += ".dialect(Dialect::Wgpu)";
    }
    options.extend(
        variant
            .flags
            .iter()
            .map(|flag| format!(".flag({flag:?}, true)")),
    );
    let constants = engines.constants.iter();
    options.extend(constants.map(|(name, value)| format!(".constant_int({name:?}, {value})")));
    options
}

fn build_one(engines: &Engines, variant: &Variant, rlib: &Path) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    let (source, executable) = (folder.path().join("pbr.rs"), folder.path().join("pbr"));
    let main = r#"fn main() { print!("{:?}", (PBR.spirv(), PBR.msl(), PBR.wgsl())); }"#;
    let items = packages(engines) + &shader(engines, variant, "PBR", PROJECTIONS);
    fs::write(&source, format!("use wgsl_const::*;\n{items}\n{main}")).unwrap();
    let mut rustc = Command::new("rustc");
    rustc
        .arg("--edition=2024")
        .arg(format!("--extern=wgsl_const={}", rlib.display()));
    let built = rustc
        .arg(source)
        .arg("-o")
        .arg(&executable)
        .output()
        .unwrap();
    if !built.status.success() || !built.stderr.is_empty() {
        return Err(String::from_utf8_lossy(&built.stderr).into());
    }
    let expected = engines.compile(variant)?;
    let expected = format!("{:?}", (expected.spirv(), expected.msl(), expected.wgsl()));
    if Command::new(executable).output().unwrap().stdout != expected.as_bytes() {
        return Err("the constant differs from what the run-time API gives".into());
    }
    Ok(())
}
