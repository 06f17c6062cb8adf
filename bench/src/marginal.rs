//! Instruction counts of one more of something: a token of a table, and a variant of a shader.

use crate::inputs::{self, FIVE_LINES, Input};
use crate::instructions::{Form, added_millions};
use crate::rustc::shader_item;
use crate::version::{Version, Versions};
use crate::{Target, heading, row};
use anyhow::Result;

const LITERALS: u32 = 2000;
const VARIANTS: u32 = 4;

/// The element type of a table, and its literal for a number below ten million.
type Kind = (&'static str, &'static str, fn(u32) -> String);

const KINDS: [Kind; 4] = [
    ("floats", "f32", |n| format!("0.{n:07}")),
    ("signed floats", "f32", |n| format!("{}0.{n:07}", sign(n))),
    ("integers", "i32", |n| format!("{}", n / 100)),
    ("signed integers", "i32", |n| {
        format!("{}{}", sign(n), n / 100)
    }),
];

fn sign(number: u32) -> &'static str {
    ["", "-"][number.count_ones() as usize % 2]
}

fn table(&(name, element, literal): &Kind) -> Input {
    let scattered = (1..=LITERALS).map(|n| literal(n.wrapping_mul(0x9e37_79b9) % 10_000_000));
    let literals = Vec::from_iter(scattered).join(", ");
    let source = format!(
        "@group(0) @binding(0) var<storage, read_write> data: array<{element}>;
        const TABLE = array({literals});
        @compute @workgroup_size(64)
        fn main(@builtin(global_invocation_id) id: vec3u) {{ data[id.x] = TABLE[id.x]; }}"
    );
    Input::new(name, &source)
}

/// Millions of instructions a token, beyond those for as many five-line shaders.
fn a_token(version: &Version, form: Form, inputs: &[Input]) -> Result<f64> {
    let least = vec![Input::new("five lines", FIVE_LINES); inputs.len()];
    let measure = |inputs: &[Input]| -> Result<(f64, usize)> {
        let items: String = inputs.iter().map(|input| form.item(input)).collect();
        let tokens = inputs.iter().map(|input| input.tokens).sum();
        Ok((added_millions(version, form, &items)?, tokens))
    };
    let ((all, tokens), (fixed, few)) = (measure(inputs)?, measure(&least)?);
    Ok((all - fixed) / (tokens - few) as f64)
}

pub fn tables(versions: &Versions) -> Result<()> {
    let version = versions.measured()?;
    heading("A token of a table of 2,000 literals, beside one of the families");
    for form in [Form::Spirv, Form::Compile] {
        let ordinary = a_token(&version, form, &inputs::families())?;
        for table in KINDS.iter().map(table) {
            let what = format!("`{}`, {}", form.label(), table.name);
            let ratio = a_token(&version, form, &[table])? / ordinary;
            row(&what, ratio, Target::AtMost(2.0));
        }
    }
    Ok(())
}

pub fn variants(versions: &Versions) -> Result<()> {
    let (version, families) = (versions.measured()?, inputs::families());
    heading("Each further variant, beside a crate's first");
    for family in [inputs::blur(&families), inputs::largest(&families)] {
        let source = format!("{}\noverride VARIANT: u32;", family.source);
        let options = |n| format!("wgsl_const::Options::new().set_u32(\"VARIANT\", {n})");
        let options = Vec::from_iter((0..=VARIANTS).map(options));
        let alone = |options| shader_item(&source, &format!("options = {options}, spirv"));
        let list = format!(
            "const _: [wgsl_const::Shader; {}] = wgsl_const::shader!({source:?}, options = [{}], spirv);",
            options.len(),
            options.join(", ")
        );
        let count = |items: &str| added_millions(&version, Form::Spirv, items);
        // All that sharing costs falls to the further ones.
        let first = count(&alone(&options[0]))?;
        let further =
            |items: &str| count(items).map(|all| (all - first) / f64::from(VARIANTS) / first);
        let apart = further(&options.iter().map(alone).collect::<String>())?;
        let what = format!(
            "{}, in a list; {apart:.2} in a macro of its own",
            family.name
        );
        row(&what, further(&list)?, Target::AtMost(0.65));
    }
    Ok(())
}
