//! Writes one PNG for each shader family, and a contact sheet of them all.

mod drawing;
mod filters;
#[path = "../shapes/mod.rs"]
mod shapes;
mod sheet;
mod sketch;
#[path = "../../../gpu/examples/support/mod.rs"]
mod support;

use std::path::Path;
use std::process::ExitCode;

use support::{Gpu, Result};

/// The size of every picture.
const SIZE: [u32; 2] = [180, 120];

fn main() -> ExitCode {
    match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [folder] if !folder.as_encoded_bytes().starts_with(b"-") => {
            support::report(run(Path::new(folder)))
        }
        _ => {
            eprintln!(
                "usage: gallery DIR\n\nWrites one PNG for each family into DIR, and gallery.png with all of them."
            );
            ExitCode::from(2)
        }
    }
}

fn run(folder: &Path) -> Result<()> {
    let gpu = Gpu::open()?;
    let pictures = sketch::pictures(&gpu, &[filters::SCENES, drawing::SCENES].concat())?;

    std::fs::create_dir_all(folder)
        .map_err(|error| format!("cannot create {}: {error}", folder.display()))?;
    for (name, picture) in &pictures {
        picture.write(&folder.join(format!("{name}.png")))?;
    }
    sheet::contact_sheet(&pictures).write(&folder.join("gallery.png"))?;
    println!(
        "Wrote {} pictures and gallery.png to {}",
        pictures.len(),
        folder.display()
    );
    Ok(())
}
