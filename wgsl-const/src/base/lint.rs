//! The lints, and which of them a compilation looks for.

use super::support::spelled;

spelled! {
    /// Something that is valid WGSL, and is probably a mistake or a waste.
    ///
    /// `@diagnostic(off, wgsl_const.NAME)` silences one for a function, and the directive for a module.
    #[non_exhaustive]
    pub enum Lint {
        UnusedLocal = "unused_local", UnusedFunction = "unused_function",
        UnusedBinding = "unused_binding", UnusedOverride = "unused_override",
        UnwrittenVar = "unwritten_var", UnreachableCode = "unreachable_code",
        LooseStruct = "loose_struct", UnreadFlag = "unread_flag",
        NagaLacks = "naga_lacks", BrowsersLack = "browsers_lack", MultipleExits = "multiple_exits",
    }
}

impl Lint {
    /// Every lint.
    #[inline]
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }

    /// Whether [`Options::lints`](crate::Options::lints) includes it. The set is fixed: a lint that
    /// a later version adds runs only where it is named, so it fails no build that passes today.
    #[inline]
    #[must_use]
    pub const fn is_usual(self) -> bool {
        (self as u8) < Self::MultipleExits as u8
    }
}

impl core::fmt::Display for Lint {
    #[inline]
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.pad(self.name())
    }
}

/// What a compilation does about a [`Lint`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LintLevel {
    /// It does not look.
    #[default]
    Allow,
    /// The run-time API lists each finding. A constant cannot show one, and does not look.
    Warn,
    /// The first finding is an error.
    Deny,
}

/// A set of lints.
#[derive(Clone, Copy, Debug)]
pub struct Lints(pub u16);

const _: () = assert!(Lint::COUNT <= u16::BITS as usize);

impl Lints {
    pub const NONE: Self = Self(0);

    #[inline]
    pub const fn has(self, lint: Lint) -> bool {
        self.0 >> lint as u32 & 1 != 0
    }

    #[inline]
    pub const fn with(self, lint: Lint, is_in: bool) -> Self {
        Self(self.0 & !(1 << lint as u32) | (is_in as u16) << lint as u32)
    }
}

/// The level of each lint.
#[derive(Clone, Copy, Debug)]
pub struct LintLevels {
    /// Those that are not allowed.
    pub sought: Lints,
    pub denied: Lints,
}

impl LintLevels {
    pub const ALLOWED: Self = Self {
        sought: Lints::NONE,
        denied: Lints::NONE,
    };

    #[inline]
    pub const fn with(self, lint: Lint, level: LintLevel) -> Self {
        Self {
            sought: self.sought.with(lint, !matches!(level, LintLevel::Allow)),
            denied: self.denied.with(lint, matches!(level, LintLevel::Deny)),
        }
    }
}
