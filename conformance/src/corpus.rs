//! Scores our verdicts on a corpus against Tint's, by tag and by rule, beside naga's.

use crate::verdict::{self, Verdict};
use crate::{Arguments, read_lines};
use std::collections::BTreeMap;
use std::path::Path;

/// The fewest errors that must be on the line that Tint names. Raise it as the score rises.
const SAME_LINE_FLOOR: usize = 4530;

/// A line of either file. Only an invalid module has a rule.
#[derive(serde::Deserialize)]
struct Case {
    id: String,
    source: String,
    #[serde(default)]
    needs: Vec<String>,
    rule: Option<String>,
    line: Option<u32>,
}

impl Case {
    fn agrees(&self, verdict: &Verdict) -> bool {
        matches!(
            (&self.rule, verdict),
            (None, Verdict::Accepted) | (Some(_), Verdict::Rejected(..))
        )
    }

    fn same_line(&self, verdict: &Verdict) -> bool {
        self.rule.is_some() && matches!(verdict, Verdict::Rejected(line, _) if *line == self.line)
    }
}

/// How many cases there are, and how many of them we and naga get right.
#[derive(Default, Clone, Copy)]
struct Score {
    cases: usize,
    right: [usize; 2],
}

impl Score {
    fn add(&mut self, right: [bool; 2]) {
        self.cases += 1;
        self.right = [0, 1].map(|compiler| self.right[compiler] + usize::from(right[compiler]));
    }

    fn print(&self, label: &str, with_naga: bool) {
        let column = |right: usize| {
            format!(
                "{right:>6} {:>7.2}%",
                100.0 * right as f64 / self.cases as f64
            )
        };
        let naga = if with_naga {
            column(self.right[1])
        } else {
            format!("{:>15}", "-")
        };
        println!(
            "{:>6} {} {naga}  {label}",
            self.cases,
            column(self.right[0])
        );
    }
}

/// Prints a disagreement, or a listed one that is none. Returns whether it is as listed.
fn audit(case: &Case, ours: &Verdict, listed: Option<&&str>) -> bool {
    match (case.agrees(ours), listed, ours) {
        (true, None, _) => {}
        (true, Some(_), _) => println!("AGREES  {}: remove it from disagreements.tsv", case.id),
        (false, Some(reason), _) => println!("listed  {}: {reason}", case.id),
        (false, None, Verdict::Accepted) => {
            println!(
                "ACCEPTED  {}: line {}: {}",
                case.id,
                case.line.unwrap_or(0),
                case.rule.as_deref().unwrap_or("")
            );
        }
        (false, None, Verdict::Rejected(_, report) | Verdict::Failed(report)) => {
            println!("REFUSED  {}: {report}", case.id)
        }
    }
    case.agrees(ours) == listed.is_none()
}

fn score(arguments: &Arguments, cases: &[Case]) -> bool {
    let listed: BTreeMap<&str, &str> = include_str!("../disagreements.tsv")
        .lines()
        .filter_map(|line| line.split_once('\t'))
        .collect();
    let (mut valid, mut invalid, mut lines) = <(Score, Score, Score)>::default();
    let (mut tags, mut rules) = <(BTreeMap<&str, Score>, BTreeMap<&str, Score>)>::default();
    let mut as_listed = true;
    for case in cases {
        let naga = if arguments.no_naga {
            Verdict::Failed(String::new())
        } else {
            verdict::naga(&case.source)
        };
        let verdicts = [verdict::ours(&case.id, &case.source), naga];
        let right = verdicts.each_ref().map(|verdict| case.agrees(verdict));
        as_listed &= audit(case, &verdicts[0], listed.get(case.id.as_str()));
        let Some(rule) = &case.rule else {
            valid.add(right);
            case.needs
                .iter()
                .for_each(|tag| tags.entry(tag).or_default().add(right));
            continue;
        };
        invalid.add(right);
        rules.entry(rule).or_default().add(right);
        lines.add(verdicts.each_ref().map(|verdict| case.same_line(verdict)));
        if let (true, false, Verdict::Rejected(line, report)) =
            (arguments.lines, case.same_line(&verdicts[0]), &verdicts[0])
        {
            let headline = report.lines().next().unwrap_or("");
            println!(
                "LINE  {}: Tint {:?} {rule}; we {line:?} {headline}",
                case.id, case.line
            );
        }
    }

    let with_naga = !arguments.no_naga;
    let heading = |title: &str| {
        println!(
            "\n{:>6} {:>15} {:>15}  {title}",
            "cases", "wgsl-const", "naga"
        )
    };
    heading("invalid modules rejected, by rule");
    for (rule, score) in rules {
        if arguments.all_rules
            || score.right[0] < score.cases
            || with_naga && score.right[1] < score.cases
        {
            score.print(rule, with_naga);
        }
    }
    heading("valid modules accepted, by tag");
    tags.iter()
        .for_each(|(tag, score)| score.print(tag, with_naga));
    heading("in all");
    valid.print("valid modules accepted", with_naga);
    invalid.print("invalid modules rejected", with_naga);
    lines.print("errors on the line that Tint names", with_naga);
    if lines.right[0] < SAME_LINE_FLOOR {
        println!("FAILED  fewer than {SAME_LINE_FLOOR} errors are on Tint's line");
    }
    as_listed && lines.right[0] >= SAME_LINE_FLOOR
}

/// Scores the corpus in `folder`, and returns whether the result is as listed.
pub fn run(arguments: &Arguments, folder: &Path) -> Result<bool, String> {
    let mut cases = read_lines(&folder.join("valid.jsonl"))?;
    cases.extend(read_lines(&folder.join("invalid.jsonl"))?);
    Ok(score(arguments, &cases))
}
