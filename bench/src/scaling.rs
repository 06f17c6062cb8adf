//! The largest shaders that compile silently, and how cost grows with size.

use crate::inputs::{self, FIVE_LINES, Input};
use crate::rustc::{NOTHING, Rustc, compile_item, shader_item};
use crate::{Target, heading, row};
use anyhow::Result;

/// A kind of large shader: its name, how many parts make about 1,600 tokens, and its text.
type Shape = (&'static str, usize, fn(usize) -> String);

const SHAPES: [Shape; 4] = [
    ("many functions", 60, |count| {
        let function = |i| format!("fn step_{i}(a: f32, b: f32) -> f32 {{ return a * b + a; }}\n");
        entry(
            &repeat(count, function),
            &repeat(count, |i| format!("x = step_{i}(x, x);\n")),
        )
    }),
    ("one long function", 90, |count| {
        entry(
            "",
            &repeat(count, |_| {
                "if x > data[1] { x = x * data[2] + x; }\n".to_owned()
            }),
        )
    }),
    ("many names", 150, |count| {
        entry(
            "",
            &repeat(count, |i| {
                format!("let value_{i} = x * x; x += value_{i};\n")
            }),
        )
    }),
    ("many constants", 130, |count| {
        entry(
            &repeat(count, |i| format!("const C{i} = {i}.25 * 3.0;\n")),
            &repeat(count, |i| format!("x += C{i};\n")),
        )
    }),
];

fn repeat(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

fn entry(declarations: &str, statements: &str) -> String {
    format!(
        "@group(0) @binding(0) var<storage, read_write> data: array<f32>;\n{declarations}\
         @compute @workgroup_size(1) fn main() {{ var x = data[0];\n{statements}data[0] = x; }}"
    )
}

/// Reports the size of `input`, or nothing for it if rustc does not take `item` without a word.
fn largest(rustc: &Rustc, form: &str, input: &Input, item: &str, targets: (Option<f64>, f64)) {
    let silent = match rustc.check(item) {
        Ok(usage) => usage.messages.is_empty(),
        Err(error) => {
            eprintln!("{error}");
            false
        }
    };
    let scale = f64::from(u8::from(silent));
    if let Some(tokens) = targets.0 {
        row(
            &format!("{form} takes silently, tokens"),
            scale * input.tokens as f64,
            Target::AtLeast(tokens),
        );
    }
    row(
        &format!("{form} takes silently, KiB"),
        scale * (input.source.len() / 1024) as f64,
        Target::AtLeast(targets.1),
    );
}

pub fn run(rustc: &Rustc, families: &[Input]) -> Result<()> {
    heading("Size");
    let input = inputs::realistic(families, 16_384, 96 << 10);
    largest(
        rustc,
        "Bare `compile`",
        &input,
        &compile_item(&input.source),
        (Some(16_384.0), 96.0),
    );
    let input = inputs::realistic(families, 0, 256 << 10);
    largest(
        rustc,
        "`shader!`",
        &input,
        &shader_item(&input.source, "spirv, msl, wgsl"),
        (None, 256.0),
    );

    for (shape, count, text) in SHAPES {
        let sizes = [
            Input::new(shape, &text(count)),
            Input::new(shape, &text(10 * count)),
        ];
        let items = sizes
            .each_ref()
            .map(|input| shader_item(&input.source, "spirv, msl, wgsl"));
        let added = rustc.added(&shader_item(FIVE_LINES, "spirv, msl, wgsl"), &items)?;
        let growth = sizes[1].tokens as f64 / sizes[0].tokens as f64;
        row(
            &format!("Time a token at ten times the size, {shape}"),
            added[1].turns / added[0].turns / growth,
            Target::AtMost(1.3),
        );
        let nothing = rustc.check(NOTHING)?.memory;
        let bytes = |item| Ok::<_, anyhow::Error>(rustc.check(item)?.memory - nothing);
        row(
            &format!("Memory a token at ten times the size, {shape}"),
            bytes(&items[1])? / bytes(&items[0])? / growth,
            Target::AtMost(1.3),
        );
    }
    Ok(())
}
