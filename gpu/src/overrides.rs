//! Values that are given to overrides when a pipeline is made.

use crate::Error;
use crate::program::Program;
use std::collections::BTreeMap;
use wgsl_const::reflect::{Scalar, Value};
use wgsl_const::runtime::{self, Compiled, Diagnostic};
use wgsl_const::{Dialect, Options, Projection, Source};

/// Checks the run-time override values, and gives one that differs from what was compiled in.
pub(crate) fn changed<'a>(
    constants: &[(&'a str, f64)],
    programs: &[Program<'_>],
) -> Result<Option<(&'a str, f64)>, Error> {
    let mut changed = None;
    for &(name, value) in constants {
        let mut found = programs
            .iter()
            .filter_map(|program| program.find_override(name))
            .peekable();
        if found.peek().is_none() {
            let all = programs
                .iter()
                .flat_map(|program| program.shader.reflection().overrides());
            let mut known: Vec<_> = all.map(|known| known.name().to_owned()).collect();
            known.sort();
            known.dedup();
            return Err(Error::UnknownOverride {
                name: name.to_owned(),
                known,
            });
        }
        for known in found {
            let invalid = |reason| {
                Err(Error::InvalidOverride {
                    name: name.to_owned(),
                    value,
                    reason,
                })
            };
            let Some(held) = held_as(known.scalar(), value) else {
                return invalid(format!("it is a `{}`", known.scalar()));
            };
            if known.value().map(Value::to_f64).map(f64::to_bits) == Some(held.to_bits()) {
                continue;
            }
            changed = Some((name, value));
        }
    }
    Ok(changed)
}

/// The values that `program` takes, under WebGPU's keys: it knows an override that has an id only
/// by that id. Of two values for one override, the later counts.
pub(crate) fn keyed(constants: &[(&str, f64)], program: Program<'_>) -> BTreeMap<String, f64> {
    let keyed = |&(key, value): &(&str, f64)| {
        let known = program.find_override(key)?;
        let key = known
            .id()
            .map_or_else(|| known.wgsl_name().to_owned(), |id| id.to_string());
        Some((key, value))
    };
    constants.iter().filter_map(keyed).collect()
}

/// The type of [`specialise`].
pub(crate) type Specialise = fn(&[(&str, f64)], Program<'_>) -> Result<Compiled, Diagnostic>;

/// Compiles the WGSL of `program` with these values, for the sizes that follow from them, and
/// for the lowered WGSL if it has that.
///
/// Only a builder's `constant` names this, so only its callers' crates hold the compiler's code.
#[inline]
pub(crate) fn specialise(
    constants: &[(&str, f64)],
    program: Program<'_>,
) -> Result<Compiled, Diagnostic> {
    let Program { shader, entry } = program;
    let values = keyed(constants, program);
    // The shader was valid in its own dialect, and this one takes them all.
    let options = Options::new()
        .dialect(Dialect::Wgpu)
        .entry_point(entry.name());
    let options = (values.iter()).fold(options, |options, (key, &value)| {
        options.set_number(key, value)
    });
    let source = Source::new(
        shader.reflection().name(),
        shader.wgsl().unwrap_or_default(),
    );
    // Asking for code has an error reported if the values make no pipeline.
    let projection = match shader.code(Projection::LoweredWgsl) {
        Some(_) => Projection::LoweredWgsl,
        None => Projection::Spirv,
    };
    runtime::compile_for(&[source], &options, &[projection])
}

/// `value` as an override of this type would hold it, unless that loses more than rounding does.
fn held_as(scalar: Scalar, value: f64) -> Option<f64> {
    const F16_MAX: f64 = 65504.0;
    let (held, fits) = match scalar {
        Scalar::Bool => (value.abs(), value == 0.0 || value == 1.0),
        Scalar::I32 => (f64::from(value as i32), f64::from(value as i32) == value),
        Scalar::U32 => (f64::from(value as u32), f64::from(value as u32) == value),
        Scalar::I16 => (f64::from(value as i16), f64::from(value as i16) == value),
        Scalar::U16 => (f64::from(value as u16), f64::from(value as u16) == value),
        Scalar::F64 => (value, value.is_finite()),
        Scalar::F16 => (value, value.abs() <= F16_MAX),
        _ => (f64::from(value as f32), (value as f32).is_finite()),
    };
    fits.then_some(held)
}
