//! Links WESL with the `wesl` crate.
//!
//! `wesl-oracle JOBS` reads JSON with `packages`, a folder for each name, `constants`, the file of
//! that package, and `variants`, each with a `root` and `flags`. It prints a JSON list of the texts.

mod link;

use serde_json::Value;
use std::error::Error;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("usage: wesl-oracle JOBS")?;
    let jobs: Value = serde_json::from_slice(&fs::read(path)?)?;
    println!("{}", Value::from(link::texts(&jobs)?));
    Ok(())
}
