//! naga's HLSL under the same compilers, for comparison. It gets the shader model that ours needs, and
//! under DXC the edition that wgpu asks for.

use crate::{Module, hlsl, in_parallel, naga_module};
use naga::back::hlsl::{Options, PipelineOptions, ShaderModel, Writer};
use wgsl_const::Projection;
use wgsl_const::reflect::EntryPoint;
use wgsl_const_tests::direct3d::{Compiler, Entry};

/// Prints how many of the modules that count for `compiler` pass.
pub fn count(modules: &[Module], compiler: Compiler) {
    let compiler = match compiler {
        Compiler::Dxc(_) => Compiler::Dxc(2018),
        fxc => fxc,
    };
    let outcomes = in_parallel(modules, |module| {
        let ours = module.compile(Projection::Hlsl)?;
        let mut texts = Vec::new();
        for entry in ours.reflection().entry_points() {
            if compiler == Compiler::Fxc && Entry::from(entry).model > (5, 1) {
                return Ok(Outcome::LeftOut);
            }
            texts.push((entry, write(module, entry, compiler)));
        }
        if texts.iter().any(|(_, written)| written.is_err()) {
            return Ok(Outcome::Unwritten);
        }
        for (entry, written) in texts {
            let (name, text) = written?;
            let entry = Entry {
                name: &name,
                ..entry.into()
            };
            if hlsl::compile(compiler, &text, entry).is_err() {
                return Ok(Outcome::Refused);
            }
        }
        Ok(Outcome::Passed)
    });
    let count = |wanted| {
        outcomes
            .iter()
            .flatten()
            .filter(|found| **found == wanted)
            .count()
    };
    let (passed, counted) = (
        count(Outcome::Passed),
        modules.len() - count(Outcome::LeftOut),
    );
    println!(
        "naga: {passed} of {counted} modules pass ({:.2}%); it writes HLSL for {}",
        100.0 * passed as f64 / counted as f64,
        passed + count(Outcome::Refused)
    );
}

#[derive(PartialEq)]
enum Outcome {
    LeftOut,
    Unwritten,
    Refused,
    Passed,
}

/// The name of `entry` in naga's HLSL for it, and that text.
fn write(
    module: &Module,
    entry: EntryPoint,
    compiler: Compiler,
) -> Result<(String, String), String> {
    let checked = module.check().map_err(|error| error.to_string())?;
    let naga = naga_module::Loaded::new(&module.source, checked.reflection())?;
    let (stage, module, info) = naga.for_entry_point(entry.name(), entry.stage())?;
    let options = Options {
        shader_model: match (compiler, Entry::from(entry).model) {
            (Compiler::Fxc, _) => ShaderModel::V5_1,
            (_, (6, 6)) => ShaderModel::V6_6,
            (_, (6, 2)) => ShaderModel::V6_2,
            _ => ShaderModel::V6_0,
        },
        special_constants_binding: Some(own_register(0)),
        immediates_target: Some(own_register(1)),
        ..Options::default()
    };
    let pipeline = PipelineOptions {
        entry_point: Some((stage, entry.name().to_owned())),
        ..Default::default()
    };
    let mut text = String::new();
    let written = Writer::new(&mut text, &options, &pipeline)
        .write(&module, &info, None)
        .map_err(|error| error.to_string())?;
    let name = written.entry_point_names.into_iter().flatten().next();
    Ok((name.ok_or("it refuses the entry point")?, text))
}

fn own_register(register: u32) -> naga::back::hlsl::BindTarget {
    naga::back::hlsl::BindTarget {
        space: 200,
        register,
        ..Default::default()
    }
}
