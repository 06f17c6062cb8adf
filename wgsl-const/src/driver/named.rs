//! The projections that are made only when they are named. Each has a cargo feature, and a shader
//! that names none of them never reaches this code.

#[cfg(not(all(feature = "hlsl", feature = "glsl", feature = "lowered-wgsl")))]
use crate::ir::diagnostic::{Arg, Code, Diagnostic, Place};

/// The body of a function that runs their emitters, and returns the first error.
macro_rules! project_named {
    ($owner:ident $units:ident, $job:ident, $module:ident, $summary:ident, $out:ident) => {{
        use $crate::base::support::attempt;
        use $crate::driver::project;

        project!(Hlsl, $job, $module, $summary, $out, {
            let _ = $units;
            $crate::driver::named::hlsl!($owner $units, $module, $out)
        });
        project!(Glsl, $job, $module, $summary, $out, {
            $crate::driver::named::glsl!($owner $units, $job, $module, $out)
        });
        project!(LoweredWgsl, $job, $module, $summary, $out, {
            $crate::driver::named::lowered_wgsl!($owner $units, $module, $out)
        });
        Ok(())
    }};
}
pub(super) use project_named;

/// Evaluates `$emit` with `$module` rid of the parameters that a target cannot have, if it has any.
#[cfg(any(feature = "hlsl", feature = "glsl", feature = "lowered-wgsl"))]
macro_rules! specialised {
    ($owner:ident $units:ident, $module:ident without $remove:ident, $emit:expr) => {{
        use $crate::driver::phase::specialise::{Remove::$remove, is_needed, run};

        if is_needed($module, $remove) {
            match run($module, $remove, $crate::driver::scratch!($owner $units, specialise)) {
                Ok(ref $module) => $emit,
                Err(error) => Err(error),
            }
        } else {
            $emit
        }
    }};
}
#[cfg(any(feature = "hlsl", feature = "glsl", feature = "lowered-wgsl"))]
pub(super) use specialised;

/// Runs the HLSL emitter.
#[cfg(feature = "hlsl")]
macro_rules! hlsl {
    ($owner:ident $units:ident, $module:ident, $out:ident) => {{
        use $crate::driver::{named::specialised, phase::emit_hlsl::emit, scratch};

        specialised!($owner $units, $module without Pointers,
            emit($module, scratch!($owner $units, emit_text), scratch!($owner $units, emit_hlsl), $out.free_bytes()))
    }};
}
#[cfg(not(feature = "hlsl"))]
macro_rules! hlsl {
    ($($unused:tt)*) => {
        Err($crate::driver::named::lacks_feature("hlsl"))
    };
}
pub(super) use hlsl;

/// Runs the GLSL emitter.
#[cfg(feature = "glsl")]
macro_rules! glsl {
    ($owner:ident $units:ident, $job:ident, $module:ident, $out:ident) => {{
        use $crate::driver::{named::specialised, phase::emit_glsl::emit, scratch};

        specialised!($owner $units, $module without PointersAndHandles,
            emit($module, $job.choices.glsl, scratch!($owner $units, emit_text),
                scratch!($owner $units, emit_glsl), $out.free_bytes()))
    }};
}
#[cfg(not(feature = "glsl"))]
macro_rules! glsl {
    ($($unused:tt)*) => {
        Err($crate::driver::named::lacks_feature("glsl"))
    };
}
pub(super) use glsl;

/// Runs the emitter of lowered WGSL.
#[cfg(feature = "lowered-wgsl")]
macro_rules! lowered_wgsl {
    ($owner:ident $units:ident, $module:ident, $out:ident) => {{
        use $crate::driver::{named::specialised, phase::emit_lowered::emit, scratch};

        specialised!($owner $units, $module without Pointers,
            emit($module, scratch!($owner $units, emit_lowered), $out.free_bytes()))
    }};
}
#[cfg(not(feature = "lowered-wgsl"))]
macro_rules! lowered_wgsl {
    ($($unused:tt)*) => {
        Err($crate::driver::named::lacks_feature("lowered-wgsl"))
    };
}
pub(super) use lowered_wgsl;

/// The error for naming a projection whose cargo feature is off.
#[cfg(not(all(feature = "hlsl", feature = "glsl", feature = "lowered-wgsl")))]
#[inline]
pub(super) const fn lacks_feature(word: &'static str) -> Diagnostic {
    Diagnostic::placed(
        Code::InvalidOption,
        Place::Nowhere,
        "the projection `{0}` needs the cargo feature of that name",
    )
    .with(Arg::Text(word))
    .help("in Cargo.toml, add `features = [\"{0}\"]` to the dependency on wgsl-const")
}
