//! Hot reload: each kind of edit, and what runs after it.

use super::gpu::{Compute, Hot};
use super::program::Gpu;
use crate::{Result, SCALE};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How long the system may take to report a change.
const PATIENCE: Duration = Duration::from_secs(60);

/// A file with one replacement in it, until this is dropped.
struct Edit {
    path: PathBuf,
    original: String,
}

impl Edit {
    /// Saves as many editors do, by putting a new file in the old one's place.
    fn new(file: &str, old: &str, new: &str) -> Result<Self> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("shaders")
            .join(file);
        let (original, draft) = (fs::read_to_string(&path)?, path.with_extension("draft"));
        assert!(original.contains(old), "{file} has no `{old}`");
        fs::write(&draft, original.replace(old, new))?;
        fs::rename(draft, &path)?;
        Ok(Self { path, original })
    }
}

impl Drop for Edit {
    fn drop(&mut self) {
        fs::write(&self.path, &self.original).unwrap();
    }
}

/// Waits for an edit to be taken up, and gives its error if it has one.
fn outcome<T>(hot: &mut Hot<T>) -> Option<String> {
    let start = Instant::now();
    loop {
        match hot.reload() {
            Ok(false) => assert!(start.elapsed() < PATIENCE, "the edit went unnoticed"),
            done => return done.err().map(|error| error.to_string()),
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
fn assert_refused<T>(hot: &mut Hot<T>, reason: &str) {
    let error = outcome(hot).expect("the edit should be refused");
    assert!(error.contains(reason), "{error}");
}

pub fn run(gpu: &Gpu) -> Result<()> {
    compute(gpu)?;
    render(gpu)?;
    anything(gpu)
}

fn compute(gpu: &Gpu) -> Result<()> {
    let mut scale = Compute::builder(&SCALE, "main").build_hot(&gpu.device)?;
    let inputs = gpu.inputs();
    let group = scale.bind(&inputs)?;
    let first = |scale: &Compute| gpu.dispatch(scale, &group, &inputs).map(|values| values[0]);
    assert_eq!(first(&scale)?, 5);

    // In an imported module, and so that a binding is no longer used.
    for (file, old, new, result) in [
        ("params.wesl", "+ params.bias", "+ 2 * params.bias", 10),
        ("scale.wesl", "apply(params, lane)", "77", 77),
    ] {
        let _edit = Edit::new(file, old, new)?;
        assert_eq!((outcome(&mut scale), first(&scale)?), (None, result));
    }
    assert_eq!((outcome(&mut scale), first(&scale)?), (None, 5));

    for (file, old, new, reason) in [
        (
            "params.wesl",
            "params.gain",
            "params.gian",
            "params.wesl:7:23",
        ),
        (
            "params.wesl",
            "    gain",
            "    pad: u32, gain",
            "now has `pad` at 0, `gain` at 4",
        ),
        (
            "params.wesl",
            "bias: u32",
            "@size(8) bias: u32",
            "in 12 bytes",
        ),
        (
            "scale.wesl",
            "array<u32>",
            "array<u32, 4>",
            "now is a `array<u32, 4>`",
        ),
        (
            "scale.wesl",
            "@binding(3)",
            "@binding(2)",
            "another group or binding",
        ),
        (
            "scale.wesl",
            "params, lane)",
            "params, spare)",
            "the layout has no such binding",
        ),
        ("scale.wesl", "fn main", "fn other", "no entry point `main`"),
    ] {
        let _edit = Edit::new(file, old, new)?;
        assert_refused(&mut scale, reason);
        assert_eq!(first(scale.get())?, 5);
    }
    Ok(())
}

fn render(gpu: &Gpu) -> Result<()> {
    let mut paint = Gpu::painter().build_hot(&gpu.device)?;
    // The host still sets the immediates that it no longer reads.
    let edit = Edit::new("paint.wgsl", "rgb, alpha", "bgr, 1")?;
    assert_eq!(
        (outcome(&mut paint), gpu.draw(&paint)?),
        (None, [30, 20, 10, 255])
    );
    drop(edit);
    let inputs = "(0) at: vec2f, @location(1) tint";
    let _edit = Edit::new("paint.wgsl", inputs, "(1) at: vec2f, @location(0) tint")?;
    assert_refused(&mut paint, "the vertex input `at`");
    Ok(())
}

/// What is made with its bind groups may have other layouts after an edit.
fn anything(gpu: &Gpu) -> Result<()> {
    let device = gpu.device.clone();
    let mut scale = Hot::new(&gpu.device, &SCALE, move |shader| {
        Compute::builder(shader, "main").build(&device)
    })?;
    assert!(scale.group_layout(1).is_none());
    let _edit = Edit::new("scale.wesl", "params, lane)", "params, spare)")?;
    assert_eq!(outcome(&mut scale), None);
    assert!(scale.group_layout(1).is_some());
    Ok(())
}
