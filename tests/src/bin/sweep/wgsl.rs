//! The WGSL projection. Tint must accept it, projecting it must change nothing, and it must compile
//! to the same SPIR-V and MSL as its source. That is asked of the whole module, and again with each
//! entry point selected if there are several. Each text also goes to naga.

use crate::wgsl_naga::Tally;
use crate::{Module, Target, Verdicts, in_parallel};
use std::collections::HashMap;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;
use wgsl_const::{Options, Projection, Source, runtime};

pub const TARGET: Target = Target {
    name: "wgsl",
    needs_entry_point: false,
    exceptions: include_str!("wgsl-exceptions.tsv"),
    judge,
};

fn judge(modules: &[Module], oracle: Option<&Path>) -> Result<Verdicts, String> {
    let oracle =
        oracle.ok_or("`wgsl` needs `--oracle PATH`, the path of an installed `tint.mjs`")?;
    let naga = Tally::default();
    let projected = in_parallel(modules, |module| projections(module, &naga));
    naga.print();
    let texts: Vec<&String> = projected.iter().flatten().flatten().collect();
    let refusals: HashMap<&String, String> = texts
        .iter()
        .zip(ask_tint(oracle, &texts)?)
        .filter_map(|(text, verdict)| Some((*text, verdict.err()?)))
        .collect();
    let verdict = |texts: &Result<Vec<String>, String>| {
        let refusal = texts
            .as_ref()
            .map_err(String::clone)?
            .iter()
            .find_map(|text| refusals.get(text));
        refusal.map_or(Ok(()), |refusal| Err(refusal.clone()))
    };
    Ok(projected.iter().map(verdict).collect())
}

/// The projections of a module, each of which has passed the checks that need no oracle.
fn projections(module: &Module, naga: &Tally) -> Result<Vec<String>, String> {
    let checked = module.check().map_err(|error| error.to_string())?;
    let reflection = checked.reflection();
    let mut choices = vec![Options::new()];
    let with_values = crate::with_override_values(reflection);
    if reflection
        .overrides()
        .any(|constant| !constant.has_default())
    {
        choices.push(with_values);
    }
    if reflection.entry_points().len() > 1 {
        choices.extend(
            reflection
                .entry_points()
                .map(|entry| with_values.entry_point(entry.name())),
        );
    }
    choices
        .iter()
        .map(|options| project(module, options, naga))
        .collect()
}

fn project(module: &Module, options: &Options, naga: &Tally) -> Result<String, String> {
    let source = module.source.as_str();
    let compile = |text, options, projection| {
        runtime::compile_for(&[Source::new("module", text)], options, &[projection])
    };
    let first = compile(source, options, Projection::Wgsl).map_err(|error| error.to_string())?;
    let text = first.wgsl().ok_or("no WGSL came back")?;
    let plain = Options::new();
    let second = compile(text, &plain, Projection::Wgsl)
        .map_err(|error| format!("we reject the projection: {error}"))?;
    if second.wgsl() != Some(text) {
        return Err("projecting the projection changes it".to_owned());
    }
    for native in [Projection::Spirv, Projection::Msl] {
        let same = match (
            compile(source, options, native),
            compile(text, &plain, native),
        ) {
            (Ok(a), Ok(b)) => a.spirv() == b.spirv() && a.msl() == b.msl(),
            (Err(a), Err(b)) => a.code() == b.code(),
            _ => false,
        };
        if !same {
            return Err(format!("the projection compiles to different {native:?}"));
        }
    }
    naga.judge(module, options, &first)?;
    Ok(text.to_owned())
}

/// Tint's verdict on each text.
fn ask_tint(oracle: &Path, texts: &[&String]) -> Result<Verdicts, String> {
    let run = || {
        let mut input = tempfile::tempfile()?;
        for text in texts {
            input.write_all(
                format!("{}\n", serde_json::json!({ "id": "-", "source": text })).as_bytes(),
            )?;
        }
        input.rewind()?;
        Command::new("node")
            .arg(oracle)
            .arg("--jsonl")
            .stdin(input)
            .output()
    };
    let output =
        run().map_err(|error| format!("cannot run `node {}`: {error}", oracle.display()))?;
    let lines = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() || lines.lines().count() != texts.len() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(format!(
            "{} did not judge every module: {complaint}",
            oracle.display()
        ));
    }
    let verdict = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
        [_, "ok", ..] => Ok(()),
        [_, _, _, column, message] => Err(format!(
            "Tint rejects the projection at column {column}: {message}"
        )),
        _ => Err(format!("the oracle answered `{line}`")),
    };
    Ok(lines.lines().map(verdict).collect())
}
