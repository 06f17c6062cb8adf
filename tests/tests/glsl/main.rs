//! The GLSL projection: its texts, what it refuses, and the words that it gives on OpenGL ES.
//! `../webgl` runs it in a browser.

mod execution;
mod refusals;
mod texts;

use wgsl_const::runtime::{self, Compiled, Diagnostic};
use wgsl_const::{GlslVersion, Options, Projection, Source};

const ES300: Options = Options::new();
const ES310: Options = Options::new().glsl_version(GlslVersion::Es310);
const KERNEL: Options = Options::new().compute_as_fragment();

fn compile(source: &str, options: &Options) -> Result<Compiled, Diagnostic> {
    runtime::compile_for(
        &[Source::new("test.wgsl", source)],
        options,
        &[Projection::Glsl],
    )
}
