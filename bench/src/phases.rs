//! What each phase costs on the blur: the difference between runs that stop before it and after it.

use crate::inputs::{self, FIVE_LINES, Input};
use crate::rustc::{Rustc, compile_item};
use crate::{Target, heading, row};
use anyhow::Result;

const STEP_BUDGET: f64 = 2_000_000.0;
/// Times that a phase is repeated in one crate, to lift it above the noise.
const REPEATS: usize = 10;

/// What is run for a phase, and which earlier phase's run does all but that phase.
struct Phase {
    name: &'static str,
    /// Sources before and after the shader. An error in one ends the run.
    around: (&'static str, &'static str),
    wanted: &'static str,
    beyond: Option<usize>,
}

const fn phase(
    name: &'static str,
    around: (&'static str, &'static str),
    wanted: &'static str,
    beyond: Option<usize>,
) -> Phase {
    Phase {
        name,
        around,
        wanted,
        beyond,
    }
}

const PHASES: [Phase; 7] = [
    phase("lex", (")", ""), "", None),
    phase("parse", ("", ")"), "", Some(0)),
    phase(
        "order, check and fold",
        ("", "const_assert false;"),
        "",
        Some(1),
    ),
    phase("uniformity and reflection", ("", ""), "", Some(2)),
    phase("emit WGSL", ("", ""), "Wanted::WGSL", Some(3)),
    phase("emit MSL", ("", ""), "Wanted::MSL", Some(3)),
    phase("emit SPIR-V", ("", ""), "Wanted::SPIRV", Some(3)),
];

impl Phase {
    /// A crate that runs up to this phase several times. It calls what `shader!` calls, which does not panic.
    fn items(&self, source: &str, times: usize) -> String {
        let Self {
            around: (before, after),
            wanted,
            ..
        } = self;
        let sources = [before, source, after]
            .map(|text| format!("Source::new(\"\", {text:?})"))
            .join(", ");
        let item = format!(
            "const _: () = {{ let _ = Request::new(&[{sources}], &Options::new(), &[{wanted}]).first::<1>(); }};\n"
        );
        "use wgsl_const::{__private::*, Options, Source};\n".to_owned() + &item.repeat(times)
    }
}

/// The turns and the steps that each phase takes for `source` beyond the five-line shader.
fn costs(rustc: &Rustc, source: &str) -> Result<Vec<(f64, f64)>> {
    let crates = PHASES
        .iter()
        .flat_map(|phase| [source, FIVE_LINES].map(|text| phase.items(text, REPEATS)));
    let added = rustc.added("", &crates.collect::<Vec<_>>())?;
    let mut runs = Vec::new();
    for (phase, pair) in PHASES.iter().zip(added.chunks(2)) {
        let steps = |text| rustc.steps(&phase.items(text, 1)).map(|steps| steps as f64);
        runs.push((
            (pair[0].turns - pair[1].turns) / REPEATS as f64,
            steps(source)? - steps(FIVE_LINES)?,
        ));
    }
    let own = |(phase, (turns, steps)): (&Phase, &(f64, f64))| {
        let (earlier_turns, earlier_steps) =
            phase.beyond.map_or((0.0, 0.0), |earlier| runs[earlier]);
        (turns - earlier_turns, steps - earlier_steps)
    };
    Ok(PHASES.iter().zip(&runs).map(own).collect())
}

pub fn run(rustc: &Rustc, families: &[Input]) -> Result<()> {
    let (blur, small) = (inputs::blur(families), Input::new("five lines", FIVE_LINES));
    let tokens = (blur.tokens - small.tokens) as f64;
    println!(
        "\n| Phase, on the blur's {} tokens | Turns a token | Steps | Of the budget |\n|---|--:|--:|--:|",
        blur.tokens
    );
    for (phase, (turns, steps)) in PHASES.iter().zip(costs(rustc, &blur.source)?) {
        println!(
            "| {} | {:.0} | {steps} | {:.2}% |",
            phase.name,
            turns / tokens,
            100.0 * steps / STEP_BUDGET
        );
    }

    heading("The blur as a whole");
    let added = rustc.added(
        &compile_item(FIVE_LINES).repeat(REPEATS),
        &[compile_item(&blur.source).repeat(REPEATS)],
    )?;
    row(
        "`compile`, turns a token beyond the five-line shader",
        added[0].turns / REPEATS as f64 / tokens,
        Target::AtMost(200.0),
    );
    row(
        "`compile`, per cent of the step budget",
        100.0 * rustc.steps(&compile_item(&blur.source))? as f64 / STEP_BUDGET,
        Target::AtMost(100.0),
    );
    Ok(())
}
