//! The shaders that are measured.

use anyhow::{Context, Result};
use std::path::Path;
use wgsl_const::{Options, Projection, Source, runtime};

/// The shader whose cost counts as fixed.
pub const FIVE_LINES: &str = "\
@group(0) @binding(0) var<storage, read_write> data: array<f32>;
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    data[id.x] *= 2.0;
}
";

/// Cases under `tint/benchmark/` that stress one part of Tint and come from no application.
const SYNTHETIC: [&str; 2] = ["atan2-const-eval", "uniformity-analysis-pointer-parameters"];

/// A shader as it was authored.
#[derive(Clone)]
pub struct Input {
    pub name: String,
    pub source: String,
    pub tokens: usize,
}

impl Input {
    pub fn new(name: &str, source: &str) -> Self {
        let tokens = runtime::count_tokens(source);
        Self {
            name: name.to_owned(),
            source: source.to_owned(),
            tokens,
        }
    }

    /// Its SPIR-V, compiled at run time.
    pub fn spirv(&self) -> Result<runtime::Compiled, runtime::Diagnostic> {
        runtime::compile_for(
            &[Source::new(&self.name, &self.source)],
            &Options::new(),
            &[Projection::Spirv],
        )
    }
}

/// The 26 families.
pub fn families() -> Vec<Input> {
    macro_rules! inputs {
        ($($name:ident)*) => { vec![$(Input::new(stringify!($name), wgsl_const_families::$name::SOURCE)),*] };
    }
    inputs! {
        blend blur checkerboard color_matrix color_space component_transfer composite
        convolve_matrix diffuse_lighting displacement_map drop_shadow filter_image filter_resolve
        flood image_blit merge morphology offset slug_fill slug_gradient slug_mask
        snapshot_unpremultiply specular_lighting subregion_clip tile turbulence
    }
}

/// The family with the most tokens.
pub fn largest(families: &[Input]) -> &Input {
    families
        .iter()
        .max_by_key(|family| family.tokens)
        .expect("there are families")
}

/// The family of a typical size that the single-shader rows use.
pub fn blur(families: &[Input]) -> &Input {
    families
        .iter()
        .find(|family| family.name == "blur")
        .expect("the blur is a family")
}

/// The shaders that a name on the command line stands for.
pub fn named(name: &str) -> Result<Vec<Input>> {
    let families = families();
    let source = match families.iter().find(|family| family.name == name) {
        Some(family) => family.source.clone(),
        None if name == "families" => return Ok(families),
        None if name == "five-lines" => FIVE_LINES.to_owned(),
        None => std::fs::read_to_string(name)
            .with_context(|| format!("`{name}` is neither a family nor a readable file"))?,
    };
    Ok(vec![Input::new(name, &source)])
}

/// The id and source of each case in one file of the corpus.
pub fn cases(path: &Path) -> Result<Vec<(String, String)>> {
    let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let case = |line| {
        let case: serde_json::Value = serde_json::from_str(line)?;
        let field = |key| case[key].as_str().context("a case lacks its id or source");
        Ok((field("id")?.to_owned(), field("source")?.to_owned()))
    };
    text.lines().map(case).collect()
}

/// The application shaders among the corpus's benchmark cases.
pub fn applications(corpus: &Path) -> Result<Vec<Input>> {
    let cases = cases(&corpus.join("valid.jsonl"))?;
    let application = |(id, source): &(String, String)| {
        let name = id.strip_prefix("tint/benchmark/")?.strip_suffix(".wgsl")?;
        (!SYNTHETIC.contains(&name)).then(|| Input::new(name, source))
    };
    Ok(cases.iter().filter_map(application).collect())
}

/// A module made of copies of the families, until it has at least `tokens` tokens and `bytes` bytes.
pub fn realistic(families: &[Input], tokens: usize, bytes: usize) -> Input {
    let (mut source, mut count) = (String::new(), 0);
    for (copy, family) in families.iter().cycle().enumerate() {
        if count >= tokens && source.len() >= bytes {
            break;
        }
        source += &with_suffix(&family.source, copy);
        count += family.tokens;
    }
    Input::new("realistic", &source)
}

/// `source` with `suffix` after every name that it declares at module scope.
fn with_suffix(source: &str, suffix: usize) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    // At module scope, a declaration is not indented, but for what linking cut.
    let declared: Vec<&str> = source
        .lines()
        .filter(|line| !line.starts_with("    ") && !line.starts_with('/'))
        .filter_map(|line| {
            let after = [
                "fn ",
                "struct ",
                "const ",
                "alias ",
                "override ",
                "var ",
                "> ",
            ];
            let rest = after.iter().find_map(|keyword| {
                Some(
                    line.split_once(keyword)
                        .filter(|_| *keyword != "> " || line.contains("var<"))?
                        .1,
                )
            })?;
            rest.split(|c| !is_word(c)).next()
        })
        .collect();
    let mut renamed = String::new();
    for piece in source.split_inclusive(|c| !is_word(c)) {
        let word = piece.trim_end_matches(|c| !is_word(c));
        let is_context = renamed.ends_with('@') || renamed.ends_with("@builtin(");
        renamed += word;
        if declared.contains(&word) && !is_context {
            renamed += &format!("_{suffix}");
        }
        renamed += &piece[word.len()..];
    }
    renamed
}
