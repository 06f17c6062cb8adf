//! Whole cargo builds of the families as SPIR-V: through `shader!`, and through naga in a build script.

use crate::inputs::Input;
use crate::rustc::{measure, median, root};
use crate::{Target, heading, row};
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

const COLD_BUILDS: usize = 3;
const REBUILDS: usize = 15;

const BUILD_SCRIPT: &str = r#"
fn main() {
    println!("cargo::rerun-if-changed=shaders");
    let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    for entry in std::fs::read_dir("shaders").unwrap() {
        let path = entry.unwrap().path();
        let module = naga::front::wgsl::parse_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::all());
        let info = validator.validate(&module).unwrap();
        let words = naga::back::spv::write_vec(&module, &info, &Default::default(), None).unwrap();
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        std::fs::write(out.join(path.file_stem().unwrap()), bytes).unwrap();
    }
}
"#;

/// A library crate that holds the families, in a folder of its own.
struct Project(TempDir);

impl Project {
    fn new(families: &[Input], dependencies: &str, item: fn(&str) -> String) -> Result<Self> {
        let project = Self(tempfile::tempdir()?);
        project.write(
            "Cargo.toml",
            &format!("{}[workspace]\n{dependencies}", package("shaders")),
        )?;
        fs::copy(
            root().join("Cargo.lock"),
            project.0.path().join("Cargo.lock"),
        )?;
        for family in families {
            project.write(&format!("shaders/{}.wgsl", family.name), &family.source)?;
        }
        let items: String = families.iter().map(|family| item(&family.name)).collect();
        project.write(
            "src/lib.rs",
            &format!("#![allow(non_upper_case_globals)]\n{items}"),
        )?;
        Ok(project)
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        Ok(fs::write(path, text)?)
    }

    fn append(&self, name: &str, text: &str) -> Result<()> {
        self.write(
            name,
            &(fs::read_to_string(self.0.path().join(name))? + text),
        )
    }

    fn cargo(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command
            .current_dir(self.0.path())
            .env_remove("CARGO_TARGET_DIR")
            .args(["build", "--offline", "--quiet"])
            .args(arguments);
        command
    }

    /// The CPU seconds of a build from nothing.
    fn cold(&self, arguments: &[&str]) -> Result<f64> {
        if self.0.path().join("target").exists() {
            fs::remove_dir_all(self.0.path().join("target"))?;
        }
        Ok(measure(&mut self.cargo(arguments))?.seconds)
    }

    /// The CPU seconds of a build after the `edit`-th edit to the blur.
    fn rebuild(&self, edit: usize) -> Result<f64> {
        self.append(
            "shaders/blur.wgsl",
            &format!("const EDIT_{edit} = {edit};\n"),
        )?;
        Ok(measure(&mut self.cargo(&[]))?.seconds)
    }

    /// How many shaders a build evaluates, by the interpreter's log of its calls.
    fn evaluations(&self, arguments: &[&str]) -> Result<f64> {
        let usage = measure(
            self.cargo(arguments)
                .env("RUSTC_LOG", "rustc_const_eval::interpret::stack=info"),
        )?;
        let count = usage
            .messages
            .lines()
            .filter(|line| line.ends_with("lexer::lex"))
            .count();
        // Cargo replays the messages of a crate that is up to date.
        for entry in fs::read_dir(self.0.path().join("target/debug/.fingerprint"))? {
            let _ = fs::remove_file(entry?.path().join("output-lib-shaders"));
        }
        Ok(count as f64)
    }
}

fn package(name: &str) -> String {
    format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n")
}

/// The median of each side over so many rounds. They take turns, since a machine's speed drifts.
fn medians(rounds: usize, pair: impl Fn(usize) -> Result<[f64; 2]>) -> Result<[f64; 2]> {
    let pairs: Vec<[f64; 2]> = (0..rounds).map(pair).collect::<Result<_>>()?;
    Ok([0, 1].map(|side| median(pairs.iter().map(|pair| pair[side]))))
}

pub fn run(families: &[Input]) -> Result<()> {
    let library = format!(
        "wgsl-const = {{ path = {:?} }}\n",
        root().join("wgsl-const")
    );
    let ours = Project::new(families, &format!("[dependencies]\n{library}"), |name| {
        format!(
            "pub static {name}: wgsl_const::Shader = wgsl_const::include_shader!(\"../shaders/{name}.wgsl\", spirv);\n"
        )
    })?;
    let naga = "[build-dependencies]\nnaga = { version = \"31\", features = [\"wgsl-in\", \"spv-out\"] }\n";
    let peer = Project::new(families, naga, |name| {
        format!(
            "pub static {name}: &[u8] = include_bytes!(concat!(env!(\"OUT_DIR\"), \"/{name}\"));\n"
        )
    })?;
    peer.write("build.rs", BUILD_SCRIPT)?;

    heading("Builds of all 26 families, against naga in a build script");
    for (profile, arguments) in [("release", &["--release"][..]), ("dev", &[])] {
        let pair = |_| Ok([ours.cold(arguments)?, peer.cold(arguments)?]);
        let [ours, peer] = medians(COLD_BUILDS, pair)?;
        row(
            &format!("Cold build, {profile}: {ours:.1} s against {peer:.1} s"),
            ours / peer,
            Target::AtMost(0.19),
        );
    }
    let pair = |edit| Ok([ours.rebuild(edit)?, peer.rebuild(edit)?]);
    let [edited, peer] = medians(REBUILDS, pair)?;
    row(
        &format!("Rebuild after editing the blur: {edited:.2} s against {peer:.2} s"),
        edited / peer,
        Target::AtMost(1.0),
    );

    let items = fs::read_to_string(ours.0.path().join("src/lib.rs"))?;
    ours.write(
        "src/lib.rs",
        &items.replacen('\n', "\n#[derive(Clone, Copy)]\npub struct Unrelated;\n", 1),
    )?;
    row(
        "Shaders evaluated after an unrelated edit above them",
        ours.evaluations(&[])?,
        Target::AtMost(0.0),
    );
    ours.write(
        "user/Cargo.toml",
        &format!(
            "{}[dependencies]\nshaders = {{ path = \"..\" }}\n",
            package("user")
        ),
    )?;
    ours.write(
        "user/src/lib.rs",
        "pub const WORDS: usize = shaders::blur.spirv().unwrap().len();",
    )?;
    let manifest = fs::read_to_string(ours.0.path().join("Cargo.toml"))?;
    ours.write(
        "Cargo.toml",
        &manifest.replace("[workspace]", "[workspace]\nmembers = [\"user\"]"),
    )?;
    row(
        "Shaders evaluated by a downstream crate",
        ours.evaluations(&["-p", "user"])?,
        Target::AtMost(0.0),
    );
    // Last, since what is evaluated with the log on depends on every item's name from then on.
    ours.append("shaders/blur.wgsl", "const EDIT = 0;\n")?;
    let control = ours.evaluations(&[])?;
    anyhow::ensure!(
        control > 0.0,
        "the log did not show the edited shader being evaluated"
    );
    row(
        "Shaders evaluated after editing one",
        control,
        Target::AtMost(1.0),
    );
    Ok(())
}
