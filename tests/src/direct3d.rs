//! Runs HLSL without Direct3D: FXC compiles it, Wine's vkd3d turns its code into SPIR-V, and
//! Vulkan runs that. The modules have the interface of the cases.

mod compilers;

pub use compilers::{Compiler, Compilers, Entry};

use crate::vulkan::{self, Code};
use std::collections::HashSet;
use wgsl_const::runtime::{self, Compiled};
use wgsl_const::{Dialect, Options, Projection, Source};

/// The HLSL of `source`, with its reflection.
pub fn compile(source: &str) -> Result<Compiled, String> {
    compile_in(Dialect::Standard, source)
}

/// Likewise, for a source in `dialect`.
pub fn compile_in(dialect: Dialect, source: &str) -> Result<Compiled, String> {
    let sources = [Source::new("case.wgsl", source)];
    runtime::compile_for(
        &sources,
        &Options::new().dialect(dialect),
        &[Projection::Hlsl],
    )
    .map_err(|error| error.to_string())
}

/// Runs one workgroup of `main`, like [`vulkan::run`].
pub fn run(
    compilers: &mut Compilers,
    compiled: &Compiled,
    input: &[u32],
    output_words: usize,
) -> Result<Vec<u32>, String> {
    let hlsl = compiled.hlsl().ok_or("no HLSL came back")?;
    let words_in = |buffer: &str| match hlsl.contains(&format!(" {buffer} : register(u1,")) {
        true => output_words,
        false => input.len(),
    };
    let hlsl: Vec<String> = hlsl
        .lines()
        .map(|line| for_vulkan(line, words_in))
        .collect();
    let entry = compiled.reflection().entry_point("main");
    let code = compilers.compile(Compiler::Fxc, &hlsl.join("\n"), entry.into())?;
    let words = bind_as_authored(&compilers.to_spirv(&code)?);
    vulkan::run(Code::Spirv(&words), input, output_words)
}

/// Changes the declarations that the layout of the cases cannot serve. vkd3d makes a storage buffer
/// only of a buffer that can be written and measures it wrongly, and there is no binding for the
/// special constants.
fn for_vulkan(line: &str, words_in: impl Fn(&str) -> usize) -> String {
    if line.starts_with("ByteAddressBuffer ") {
        format!("RW{}", line.replace("register(t", "register(u"))
    } else if line.starts_with("cbuffer _special_constants ") {
        "static const uint3 _special = 1u;".to_owned()
    } else if let Some((buffer, rest)) = line.trim().split_once(".GetDimensions(") {
        format!(
            "({} = {}u;",
            rest.trim_end_matches(';'),
            4 * words_in(buffer)
        )
    } else {
        line.to_owned()
    }
}

/// vkd3d numbers the bindings in use from 0: the uniform, the input and then the output. It also
/// marks each storage buffer as never read, and repeats decorations; those are dropped here.
fn bind_as_authored(words: &[u32]) -> Vec<u32> {
    const HEADER: usize = 5;
    const DECORATE: u32 = 71;
    const BLOCK: u32 = 2;
    const NON_READABLE: u32 = 25;
    const BINDING: u32 = 33;

    let (mut instructions, mut rest) = (Vec::new(), &words[HEADER..]);
    while let Some(first) = rest.first() {
        let instruction;
        (instruction, rest) = rest.split_at((first >> 16) as usize);
        instructions.push(instruction.to_vec());
    }
    let decorates = |words: &[u32], with| words[0] & 0xffff == DECORATE && words[2] == with;
    let mut seen = HashSet::new();
    instructions.retain(|words| {
        words[0] & 0xffff != DECORATE || words[2] != NON_READABLE && seen.insert(words.clone())
    });
    let has_uniform = instructions.iter().any(|words| decorates(words, BLOCK));
    let mut bound: Vec<_> = (instructions.iter_mut())
        .filter(|words| decorates(words, BINDING))
        .collect();
    let (uniform, buffers) = bound.split_at_mut(usize::from(has_uniform));
    let wanted = uniform.iter_mut().zip([2]);
    for (words, binding) in wanted.chain(buffers.iter_mut().rev().zip([1, 0])) {
        words[3] = binding;
    }
    [&words[..HEADER], &instructions.concat()].concat()
}
