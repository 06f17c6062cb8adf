//! Times Bevy's variants to SPIR-V beside the `wesl` crate and naga: in a cold build, and natively.

use crate::constant;
use crate::engines::{Engines, Variant};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};
use tempfile::TempDir;
use wait4::Wait4;

const BUILT_VARIANTS: usize = 50;

const PEER_DEPENDENCIES: &str = r#"naga = { version = "31", features = ["wgsl-in", "spv-out"] }
serde_json = "1"
wesl = { version = "=0.4.2", features = ["naga-ext"] }
"#;

const BUILD_SCRIPT: &str = r#"
fn main() {
    let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    for (number, words) in peer(&serde_json::from_str(JOBS).unwrap()).iter().enumerate() {
        let bytes = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
        std::fs::write(out.join(number.to_string()), bytes).unwrap();
    }
}
"#;

/// Prints the least seconds of each side. `ours` is written before it.
const RACE: &str = r#"
fn main() {
    let jobs = serde_json::from_str(JOBS).unwrap();
    let sides: [&dyn Fn() -> Vec<Vec<u32>>; 2] = [&ours, &|| peer(&jobs)];
    for side in sides {
        let times = (0..3).map(|_| {
            let start = std::time::Instant::now();
            std::hint::black_box(side());
            start.elapsed()
        });
        println!("{}", times.min().unwrap().as_secs_f64());
    }
}
"#;

fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// Source that defines `JOBS`, and `peer` to compile them.
fn peer(engines: &Engines, variants: &[&Variant]) -> String {
    let link = repository().join("tests/wesl-oracle/src/link.rs");
    let naga = repository().join("tests/kit/src/naga_spirv.rs");
    let jobs = engines.jobs(variants).to_string();
    format!(
        "#[path = {link:?}] mod link;
        #[path = {naga:?}] mod naga_spirv;
        const JOBS: &str = {jobs:?};
        fn peer(jobs: &serde_json::Value) -> Vec<Vec<u32>> {{
            link::texts(jobs).unwrap().iter().filter_map(|text| naga_spirv::compile(text).ok()).collect()
        }}"
    )
}

/// Source that defines `ours`, which reads every package's files and compiles the variants.
fn ours(engines: &Engines, variants: &[&Variant]) -> String {
    let folders = engines.packages.iter();
    let folders =
        Vec::from_iter(folders.map(|(name, it)| (name, &it.path, Vec::from_iter(it.files.keys()))));
    let folders: String = folders
        .iter()
        .map(|(name, path, files)| format!("({name:?}, {path:?}, &{files:?}[..]),"))
        .collect();
    let options = |variant: &&Variant| {
        format!(
            "{}.root({:?}),",
            constant::options(engines, variant),
            variant.root
        )
    };
    let options: String = variants.iter().map(options).collect();
    format!(
        "use wgsl_const::*;
        fn ours() -> Vec<Vec<u32>> {{
            let folders = [{folders}];
            let read = |folder, file| std::fs::read_to_string(format!(\"{{folder}}/{{file}}\")).unwrap();
            let texts = folders.map(|(_, folder, files)| Vec::from_iter(files.iter().map(|file| (*file, read(folder, file)))));
            let lists = texts.each_ref().map(|texts| Vec::from_iter(texts.iter().map(|(file, text)| (*file, Source::new(file, text)))));
            let packages = Vec::from_iter(folders.iter().zip(&lists).map(|(folder, list)| Package::new(folder.0, list)));
            let packages = Vec::from_iter(&packages);
            static OPTIONS: &[Options] = &[{options}];
            let compile = |options: &Options| runtime::compile_for(&[], &options.packages(&packages), &[Projection::Spirv]);
            OPTIONS.iter().map(|options| compile(options).unwrap().spirv().unwrap().to_vec()).collect()
        }}"
    )
}

fn project(dependencies: &str, files: &[(&str, &str)]) -> io::Result<TempDir> {
    let folder = tempfile::tempdir()?;
    let manifest =
        format!("[package]\nname = \"bevy\"\nedition = \"2024\"\n[workspace]\n{dependencies}");
    fs::create_dir(folder.path().join("src"))?;
    fs::copy(
        repository().join("tests/wesl-oracle/Cargo.lock"),
        folder.path().join("Cargo.lock"),
    )?;
    for (name, text) in [("Cargo.toml", &*manifest)].iter().chain(files) {
        fs::write(folder.path().join(name), text)?;
    }
    Ok(folder)
}

/// Runs cargo, and gives its CPU seconds and what it printed.
fn cargo(project: &TempDir, arguments: &[&str]) -> io::Result<(f64, String)> {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(project).env_remove("CARGO_TARGET_DIR");
    // `wesl` asks for a later Rust than ours.
    cargo
        .args(arguments)
        .args(["--quiet", "--ignore-rust-version"]);
    let mut child = cargo.stdout(Stdio::piped()).spawn()?;
    let printed = io::read_to_string(child.stdout.take().expect("it is piped"))?;
    let used = child.wait4()?;
    if !used.status.success() {
        return Err(io::Error::other(format!("{cargo:?} failed")));
    }
    Ok((
        (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        printed,
    ))
}

fn library(features: &str) -> String {
    let path = repository().join("wgsl-const");
    format!("[dependencies]\nwgsl-const = {{ path = {path:?}, features = [{features}] }}\n")
}

pub fn run(engines: &Engines) -> io::Result<()> {
    let all = Vec::from_iter(
        engines
            .variants
            .iter()
            .filter(|it| it.root.starts_with("bevy")),
    );
    let spread = Vec::from_iter((0..BUILT_VARIANTS).map(|n| all[n * all.len() / BUILT_VARIANTS]));

    let shader = |(n, variant): (usize, &&Variant)| {
        constant::shader(engines, variant, &format!("V{n}"), "spirv")
    };
    let shaders: String = spread.iter().enumerate().map(shader).collect();
    let source = format!(
        "use wgsl_const::*;\n{}{shaders}",
        constant::packages(engines)
    );
    let (frozen, _) = cargo(
        &project(&library(""), &[("src/lib.rs", &source)])?,
        &["build"],
    )?;
    let script = peer(engines, &spread) + BUILD_SCRIPT;
    let scripted = project(
        &format!("[build-dependencies]\n{PEER_DEPENDENCIES}"),
        &[("src/lib.rs", ""), ("build.rs", &script)],
    )?;
    let (scripted, _) = cargo(&scripted, &["build"])?;
    println!(
        "Cold dev build of {BUILT_VARIANTS} variants: {frozen:.1} s against {scripted:.1} s; ratio {:.2}",
        frozen / scripted
    );

    let source = peer(engines, &all) + &ours(engines, &all) + RACE;
    let race = project(
        &(library("\"runtime\"") + PEER_DEPENDENCIES),
        &[("src/main.rs", &source)],
    )?;
    let (_, printed) = cargo(&race, &["run", "--release"])?;
    let seconds: Vec<f64> = printed
        .lines()
        .map(str::parse)
        .collect::<Result<_, _>>()
        .map_err(io::Error::other)?;
    println!(
        "{} variants natively: {:.2} s against {:.2} s; {:.1} times as fast",
        all.len(),
        seconds[0],
        seconds[1],
        seconds[1] / seconds[0]
    );
    Ok(())
}
