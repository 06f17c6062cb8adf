//! Runs compute modules with the interface of the cases on the interpreter, as `vulkan` does on a GPU.

use crate::cases;
use wgsl_const::interpreter::{Interpreter, Response, Settings};
use wgsl_const::{Options, Source};

/// Runs one workgroup of `main` and returns `output_words` words of binding 1, which starts zeroed.
/// Like a GPU, it carries on from every fault.
pub fn run(source: &str, input: &[u32], output_words: usize) -> Result<Vec<u32>, String> {
    let settings = Settings::new().on_every_fault(Response::Allow);
    run_with(source, &Options::new(), settings, input, output_words)
}

/// Like [`run`], with options and settings.
pub fn run_with(
    source: &str,
    options: &Options,
    settings: Settings,
    input: &[u32],
    output_words: usize,
) -> Result<Vec<u32>, String> {
    let shader = Interpreter::with(&[Source::new("case.wgsl", source)], options)
        .map_err(|error| error.to_string())?;
    let name = |binding| {
        let mut resources = shader.reflection().resources();
        resources
            .find(|resource| resource.binding() == binding)
            .map(|resource| resource.name())
    };
    let (uniform, mut output) = (cases::padded_uniform(input), vec![0; output_words]);
    let mut run = shader.run("main").settings(settings);
    for (binding, words) in [(0, input), (2, &uniform)] {
        if let Some(name) = name(binding) {
            run = run.buffer(name, words);
        }
    }
    let name = name(1).ok_or("the module has no binding 1")?;
    run.buffer_mut(name, &mut output)
        .dispatch([1; 3])
        .map_err(|error| error.to_string())?;
    Ok(output)
}
