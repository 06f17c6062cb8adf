//! What it costs to call WGSL in a constant.

use crate::rustc::{NOTHING, Rustc};
use crate::{Target, heading, row};
use anyhow::Result;

const TABLE: &str = r#"
#![deny(warnings)]
pub static SRGB: [f32; 256] = wgsl_const::interpreter::Functions::new("
    fn decode(index: u32) -> f32 {
        let c = f32(index) / 255;
        return select(pow((c + 0.055) / 1.055, 2.4), c / 12.92, c <= 0.04045);
    }").table("decode");
"#;

pub fn run() -> Result<()> {
    heading("The interpreter");
    let added = Rustc::new("interpreter")?.added(NOTHING, &[TABLE.to_owned()])?;
    row(
        "Turns for an sRGB table of 256 entries",
        added[0].turns,
        Target::AtMost(1e6),
    );
    Ok(())
}
