//! The options that turn lints on.

use super::Options;
use crate::base::lint::{Lint, LintLevel};

impl Options<'_> {
    /// Gives a level to every lint that [is usual](Lint::is_usual). All are allowed at first.
    /// [`deny_warnings`](Self::deny_warnings) has no bearing on them.
    ///
    /// ```compile_fail
    /// use wgsl_const::{LintLevel, Options, Shader, shader};
    ///
    /// static IDLE: Shader = shader!(
    ///     "fn f() { let unused = 1; }", options = Options::new().lints(LintLevel::Deny), wgsl
    /// );
    /// ```
    #[inline]
    pub const fn lints(mut self, level: LintLevel) -> Self {
        let mut lints = Lint::ALL;
        while let [lint, rest @ ..] = lints {
            if lint.is_usual() {
                self.lints = self.lints.with(*lint, level);
            }
            lints = rest;
        }
        self
    }

    /// Gives one lint a level.
    #[inline]
    pub const fn lint(mut self, lint: Lint, level: LintLevel) -> Self {
        self.lints = self.lints.with(lint, level);
        self
    }
}
