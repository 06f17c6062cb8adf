//! Scores our verdicts on the validation cases of WebGPU's conformance suite.

use crate::read_lines;
use crate::verdict::{Verdict, judge};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::Path;
use wgsl_const::{Options, Projection, Source, runtime};

/// What every case's id starts with. The list of disagreements leaves it out.
const SUITE: &str = "webgpu:shader,validation,";

/// How far a module gets.
#[derive(serde::Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
enum Outcome {
    Ok,
    /// It is valid, and draws a warning.
    Warning,
    /// It is valid, but its pipeline cannot be made.
    PipelineError,
    Error,
    /// The compiler panicked or ran out of room, which is never expected.
    Failure,
}

#[derive(serde::Deserialize)]
struct Case {
    id: String,
    source: String,
    expect: Outcome,
    /// The entry point, if a pipeline is made.
    entry: Option<String>,
    /// The overrides' values, by name or id.
    #[serde(default)]
    constants: BTreeMap<String, f64>,
    #[serde(default)]
    warning: bool,
}

impl Case {
    fn name(&self) -> &str {
        self.id.strip_prefix(SUITE).unwrap_or(&self.id)
    }

    fn expected(&self) -> Outcome {
        if self.warning {
            Outcome::Warning
        } else {
            self.expect
        }
    }

    /// Our outcome, with the report of an error. A warning counts only where the suite wants one.
    fn outcome(&self) -> (Outcome, String) {
        let (sources, mut warns) = ([Source::new("case", &self.source)], false);
        let module = judge(|| {
            warns = runtime::check(&sources, &Options::new())?.warning_count() > 0;
            Ok(())
        });
        let (verdict, rejected) = match (module, &self.entry) {
            (Verdict::Accepted, Some(entry)) => {
                (self.pipeline(&sources, entry), Outcome::PipelineError)
            }
            (module, _) => (module, Outcome::Error),
        };
        match verdict {
            Verdict::Accepted if warns && self.warning => (Outcome::Warning, String::new()),
            Verdict::Accepted => (Outcome::Ok, String::new()),
            Verdict::Rejected(_, report) => (rejected, report),
            Verdict::Failed(report) => (Outcome::Failure, report),
        }
    }

    /// SPIR-V fixes every override, so making it is making a pipeline.
    fn pipeline(&self, sources: &[Source<'_>], entry: &str) -> Verdict {
        judge(|| {
            let mut options = Options::new().entry_point(entry);
            for (key, &value) in &self.constants {
                options = options.set_number(key, value);
            }
            runtime::compile_for(sources, &options, &[Projection::Spirv]).map(drop)
        })
    }
}

/// Cases on which we differ from the suite for one reason.
struct Class<'a> {
    name: &'a str,
    /// What we answer to each.
    ours: Outcome,
    cases: Vec<&'a str>,
}

/// Reads the list of disagreements, whose first lines describe it.
fn classes(list: &str) -> Result<Vec<Class<'_>>, String> {
    let mut classes = Vec::<Class>::new();
    for line in list
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let malformed = || format!("cts-disagreements.txt: cannot read `{line}`");
        match line.strip_prefix("  ") {
            Some(case) => classes.last_mut().ok_or_else(malformed)?.cases.push(case),
            None => {
                let (ours, name) = line.split_once(": ").ok_or_else(malformed)?;
                let ours = serde_json::from_value(ours.into()).map_err(|_| malformed())?;
                classes.push(Class {
                    name,
                    ours,
                    cases: Vec::new(),
                });
            }
        }
    }
    Ok(classes)
}

/// Describes each disagreement that is not listed with our outcome, and each listed one that is none.
fn surprises(cases: &[Case], outcomes: &[(Outcome, String)], classes: &[Class]) -> Vec<String> {
    let mut listed: BTreeMap<&str, Outcome> = classes
        .iter()
        .flat_map(|class| class.cases.iter().map(|&case| (case, class.ours)))
        .collect();
    let mut surprises = Vec::new();
    for (case, (ours, report)) in cases.iter().zip(outcomes) {
        let (name, expected) = (case.name(), case.expected());
        match listed.remove(name) {
            Some(_) if *ours == expected => surprises.push(format!("AGREES  {name}")),
            known if known.unwrap_or(expected) == *ours => {}
            _ => {
                let headline = report.lines().next().unwrap_or("");
                surprises.push(format!(
                    "DIFFERS  {name}\texpected {expected:?}, got {ours:?}\t{headline}"
                ));
            }
        }
    }
    surprises.extend(listed.keys().map(|name| format!("NO SUCH CASE  {name}")));
    surprises
}

/// Scores the cases in `folder`, and returns whether the disagreements are exactly those listed.
pub fn run(folder: &Path) -> Result<bool, String> {
    let classes = classes(include_str!("../cts-disagreements.txt"))?;
    let cases: Vec<Case> = read_lines(&folder.join("validation.jsonl.gz"))?;
    let outcomes: Vec<_> = cases.par_iter().map(Case::outcome).collect();

    let mut scores = BTreeMap::<(bool, Outcome), (usize, usize)>::new();
    for (case, (ours, _)) in cases.iter().zip(&outcomes) {
        let (all, right) = scores
            .entry((case.entry.is_some(), case.expected()))
            .or_default();
        *all += 1;
        *right += usize::from(*ours == case.expected());
    }
    println!("\n{:>7} {:>7}  what the suite expects", "cases", "agree");
    for ((has_pipeline, expected), (all, right)) in scores {
        let subject = if has_pipeline { "pipeline" } else { "module" };
        println!("{all:>7} {right:>7}  {subject}: {expected:?}");
    }
    println!("\n{:>7}  listed disagreements", "cases");
    for class in &classes {
        println!("{:>7}  {}", class.cases.len(), class.name);
    }
    let surprises = surprises(&cases, &outcomes, &classes);
    surprises.iter().for_each(|line| println!("{line}"));
    if !surprises.is_empty() {
        println!(
            "FAILED  {} results are not as in cts-disagreements.txt",
            surprises.len()
        );
    }
    Ok(surprises.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn only_the_listed_disagreements_pass() {
        let divides = "@id(7) override n = 1; @compute @workgroup_size(1) fn main() { _ = 1 / n; }";
        let cases: Vec<Case> = serde_json::from_value(json!([
            { "id": "pipeline", "source": divides, "expect": "pipeline-error", "entry": "main", "constants": { "7": 0 } },
            { "id": "listed", "source": "", "expect": "error" },
            { "id": "new", "source": "", "expect": "ok", "warning": true },
            { "id": "mended", "source": "?", "expect": "error" },
            { "id": "changed", "source": "?", "expect": "pipeline-error" },
        ]))
        .unwrap();
        let classes = classes("ok: a class\n# why\n  listed\n  mended\n  changed\n  gone").unwrap();
        let outcomes: Vec<_> = cases.iter().map(Case::outcome).collect();
        let surprises = surprises(&cases, &outcomes, &classes);
        let found: Vec<_> = surprises
            .iter()
            .map(|line| line.split('\t').next().unwrap())
            .collect();
        assert_eq!(
            found,
            [
                "DIFFERS  new",
                "AGREES  mended",
                "DIFFERS  changed",
                "NO SUCH CASE  gone"
            ]
        );
    }
}
