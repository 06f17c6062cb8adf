//! The functions and types with which a target closes the gaps between its meaning and WGSL's. A
//! module gets those that it mentions.

use super::Writer;

/// A set of a target's helpers, a bit for each.
pub type Helpers = u128;

/// A helper.
pub struct Definition {
    pub text: &'static str,
    /// The earlier helpers that it uses.
    pub uses: Helpers,
    /// Whether it is written for each type: see `generics`.
    pub is_generic: bool,
}

/// Declares a target's `Helper` and `DEFINITIONS`, from rows of `Variant = "name" uses Other: text`.
/// That of a generic helper begins `Variant<T>`.
macro_rules! helpers {
    (@generic) => { false };
    (@generic T) => { true };
    ($($helper:ident $(<$generic:ident>)? = $name:literal $(uses $($used:ident)+)? : $text:expr,)+) => {
        $crate::base::support::spelled! {
            /// A helper, or a few that go together.
            pub enum Helper { $($helper = $name,)+ }
        }

        impl Helper {
            /// The set of this one alone.
            #[inline]
            pub const fn bit(self) -> $crate::emit_text::Helpers {
                1 << self as u32
            }
        }

        /// The definition of each [`Helper`].
        pub static DEFINITIONS: &[$crate::emit_text::Definition] =
            &[$($crate::emit_text::Definition {
                text: $text,
                uses: 0 $($(| Helper::$used.bit())+)?,
                is_generic: helpers!(@generic $($generic)?),
            },)+];
    };
}
pub(crate) use helpers;

impl Writer<'_> {
    /// Adds to the helpers in use those that they use.
    #[inline]
    pub const fn close_helpers(&mut self) {
        let mut unvisited = self.helpers;
        while unvisited != 0 {
            let last = Helpers::BITS - 1 - unvisited.leading_zeros();
            let used = self.target.helpers[last as usize].uses;
            self.helpers |= used;
            unvisited = unvisited ^ 1 << last | used;
        }
    }

    /// Writes the definitions of `helpers`, each after those that it uses.
    #[inline]
    pub const fn put_helpers(&mut self, mut helpers: Helpers) {
        while helpers != 0 {
            self.text
                .put_str(self.target.helpers[helpers.trailing_zeros() as usize].text);
            helpers &= helpers - 1;
        }
    }
}
