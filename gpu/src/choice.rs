//! Which projection a pipeline runs. All of its stages take the same one, since wgpu cannot join
//! a precompiled stage to a WGSL one.

use crate::Error;
use crate::program::Program;
use wgsl_const::Projection;

pub(crate) enum Choice {
    Native(Projection),
    /// With the reason, unless it was asked for.
    Wgsl(Option<String>),
}

/// `native` is the precompiled projection that would be safe and right, or why none would be.
pub(crate) fn choose(
    asked: Option<Projection>,
    native: Result<Projection, String>,
    programs: &[Program<'_>],
) -> Result<Choice, Error> {
    let choice = match (asked, native) {
        (Some(Projection::Wgsl), _) => {
            require(Projection::Wgsl, "`wgsl` was asked for", programs)?;
            Choice::Wgsl(None)
        }
        (_, Err(reason)) => Choice::Wgsl(Some(fall_back(asked, reason, programs)?)),
        (Some(projection), Ok(native)) if projection != native => {
            let reason = format!("the device takes `{native}`");
            return Err(Error::UnusableProjection { projection, reason });
        }
        (Some(_), Ok(native)) => {
            require(native, &format!("`{native}` was asked for"), programs)?;
            Choice::Native(native)
        }
        (None, Ok(native)) => match lacking(native, programs) {
            Some(shader) if lacking(Projection::Wgsl, programs).is_none() => {
                Choice::Wgsl(Some(format!("`{shader}` was frozen without `{native}`")))
            }
            _ => {
                let reason = format!("it takes `{native}` or `wgsl`, the same for every stage");
                require(native, &reason, programs)?;
                Choice::Native(native)
            }
        },
    };
    Ok(choice)
}

/// Checks that WGSL may run in place of precompiled code, and gives back the reason for that.
pub(crate) fn fall_back(
    asked: Option<Projection>,
    reason: String,
    programs: &[Program<'_>],
) -> Result<String, Error> {
    match asked {
        Some(projection) => Err(Error::UnusableProjection { projection, reason }),
        None => require(Projection::Wgsl, &reason, programs).map(|()| reason),
    }
}

/// The name of a shader that lacks `projection`.
fn lacking<'a>(projection: Projection, programs: &[Program<'a>]) -> Option<&'a str> {
    let program = programs.iter().find(|program| !program.has(projection))?;
    Some(program.shader.reflection().name())
}

fn require(projection: Projection, reason: &str, programs: &[Program<'_>]) -> Result<(), Error> {
    match lacking(projection, programs) {
        Some(shader) => Err(Error::MissingProjection {
            shader: shader.to_owned(),
            freeze: projection,
            reason: reason.to_owned(),
        }),
        None => Ok(()),
    }
}
