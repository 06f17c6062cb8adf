//! A table of shaders that differ in their flags.

use crate::Shader;
use crate::base::support::position;

/// Compiles one WESL shader for each set of flags in a list, giving [`Variants`].
///
/// ```text
/// static MESH: Variants = variants!(
///     root = "game::mesh",
///     packages = &[&GAME],
///     flags = [[], ["SKINNED"], ["SKINNED", "MORPHED"]],
///     native
/// );
/// ```
///
/// `options =` may come before `flags`, for what all variants share. The rest is as for
/// [`shader!`](crate::shader).
#[macro_export]
macro_rules! variants {
    (root = $root:expr, packages = $packages:expr, options = $options:expr,
        flags = [$($set:tt),+ $(,)?] $(, $($projections:tt)*)?) => {
        $crate::variants!(@each $root, $packages, $options, [$($($projections)*)?], $($set)+)
    };
    (root = $root:expr, packages = $packages:expr, flags = $($rest:tt)+) => {
        $crate::variants!(root = $root, packages = $packages, options = $crate::Options::new(), flags = $($rest)+)
    };
    (@each $root:expr, $packages:expr, $options:expr, $projections:tt, $($set:tt)+) => {{
        const __WGSL_VARIANTS: &[(&[&::core::primitive::str], &$crate::Shader)] =
            &[$($crate::variants!(@one $root, $packages, $options, $projections, $set)),+];
        $crate::__private::variants(__WGSL_VARIANTS)
    }};
    (@one $root:expr, $packages:expr, $options:expr, [$($projections:tt)*], [$($flag:expr),* $(,)?]) => {{
        static __WGSL_VARIANT: $crate::Shader = $crate::shader!(
            root = $root,
            packages = $packages,
            options = ($options)$(.flag($flag, true))*,
            $($projections)*
        );
        (&[$($flag),*], &__WGSL_VARIANT)
    }};
}

/// Sets of flags, each with its shader.
type Table = &'static [(&'static [&'static str], &'static Shader)];

/// The shaders that [`variants!`](crate::variants) made, each under its flags.
#[derive(Clone, Copy, Debug)]
pub struct Variants(Table);

/// The work of `variants!`.
///
/// # Panics
/// If two variants have the same flags.
#[must_use]
#[track_caller]
#[inline]
pub const fn variants(table: Table) -> Variants {
    let mut rest = table;
    while let [(flags, _), later @ ..] = rest {
        assert!(
            Variants(later).get(flags).is_none(),
            "two variants have the same flags"
        );
        rest = later;
    }
    Variants(table)
}

impl Variants {
    /// The variant that was listed with exactly these flags, in any order.
    #[must_use]
    #[inline]
    pub const fn get(&self, flags: &[&str]) -> Option<&'static Shader> {
        let mut rest = self.0;
        while let [(own, shader), later @ ..] = rest {
            if has_all(own, flags) && has_all(flags, own) {
                return Some(shader);
            }
            rest = later;
        }
        None
    }

    /// Each variant with its flags, in the order of the list.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&'static [&'static str], &'static Shader)> + use<> {
        self.0.iter().copied()
    }
}

#[inline]
const fn has_all(set: &[&str], mut flags: &[&str]) -> bool {
    while let [flag, rest @ ..] = flags {
        if position(set, flag.as_bytes()).is_none() {
            return false;
        }
        flags = rest;
    }
    true
}
