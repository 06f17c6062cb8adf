//! What constant evaluation costs: a token, a shader, and in memory.

use crate::inputs::{self, FIVE_LINES, Input};
use crate::rustc::{NOTHING, Rustc, compile_item, shader_item};
use crate::{Target, heading, row};
use anyhow::Result;

type Item = fn(&str) -> String;

const FORMS: [(&str, Item, f64); 2] = [
    ("`compile`", compile_item, 200.0),
    (
        "`shader!(SRC, spirv)`",
        |source| shader_item(source, "spirv"),
        140.0,
    ),
];

pub fn run(rustc: &Rustc, families: &[Input], applications: &[Input]) -> Result<()> {
    heading("Constant evaluation");
    let small = Input::new("five lines", FIVE_LINES);
    for (form, item, target) in FORMS {
        for (set, inputs) in [
            ("families", families),
            ("application shaders", applications),
        ] {
            if inputs.is_empty() {
                continue;
            }
            let items = inputs.iter().map(|input| item(&input.source)).collect();
            let added = rustc.added(&item(FIVE_LINES).repeat(inputs.len()), &[items])?;
            let tokens: usize = inputs.iter().map(|input| input.tokens - small.tokens).sum();
            let measure = format!("{form}, turns a token, {} {set}", inputs.len());
            row(
                &measure,
                added[0].turns / tokens as f64,
                Target::AtMost(target),
            );
        }
    }
    for (form, item, _) in FORMS {
        let added = rustc.added(NOTHING, &[item(FIVE_LINES), item(FIVE_LINES).repeat(21)])?;
        let each = (added[1].turns - added[0].turns) / 20.0;
        row(
            &format!("{form}, turns for each five-line shader"),
            each,
            Target::AtMost(50_000.0),
        );
        let measure = format!("{form}, turns for a crate's first, which also loads the compiler");
        row(&measure, added[0].turns, Target::AtMost(50_000.0));
    }
    let largest = inputs::largest(families);
    let added = rustc.added(NOTHING, &[compile_item(&largest.source)])?;
    row(
        &format!("rustc's added peak memory for `{}`, MB", largest.name),
        added[0].bytes / 1e6,
        Target::AtMost(150.0),
    );
    Ok(())
}
