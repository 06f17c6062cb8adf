//! The flags of `check` that turn lints on, and what becomes of the findings.

use crate::diagnostic::{Diagnostic, Severity};
use crate::project::Unit;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use wgsl_const::runtime::Compiled;
use wgsl_const::{Lint, LintLevel, Options};

const UNREAD_FLAG: &str = "WC1508";

#[derive(Args, Default)]
pub struct Lints {
    /// Warn of likely mistakes: the usual lints, which leave out multiple_exits
    #[arg(long)]
    lint: bool,
    /// Fail on a lint's findings; `all` stands for those of --lint
    #[arg(long, value_name = "LINT", value_delimiter = ',', value_parser = named())]
    deny: Vec<Option<Lint>>,
    /// Warn of a lint's findings
    #[arg(long, value_name = "LINT", value_delimiter = ',', value_parser = named(), hide_possible_values = true)]
    warn: Vec<Option<Lint>>,
    /// Do not look for a lint
    #[arg(long, value_name = "LINT", value_delimiter = ',', value_parser = named(), hide_possible_values = true)]
    allow: Vec<Option<Lint>>,
}

/// Reads a lint's name. `all` gives `None`.
fn named() -> impl TypedValueParser<Value = Option<Lint>> {
    PossibleValuesParser::new(Lint::all().map(Lint::name).chain(["all"]))
        .map(|name| Lint::all().find(|lint| lint.name() == name))
}

impl Lints {
    /// A lint's own name wins over `all`, and then the stricter level.
    fn level(&self, lint: Lint) -> LintLevel {
        let lists = [
            (&self.deny, LintLevel::Deny),
            (&self.warn, LintLevel::Warn),
            (&self.allow, LintLevel::Allow),
        ];
        let given = |name| Some(lists.iter().find(|(list, _)| list.contains(&name))?.1);
        let of_all = given(None).or(self.lint.then_some(LintLevel::Warn));
        given(Some(lint))
            .or(of_all.filter(|_| lint.is_usual()))
            .unwrap_or_default()
    }

    /// Asks for warnings only, so that every finding is listed.
    pub fn apply<'a>(&self, options: Options<'a>) -> Options<'a> {
        let sought = Lint::all().filter(|&lint| self.level(lint) != LintLevel::Allow);
        sought.fold(options, |options, lint| options.lint(lint, LintLevel::Warn))
    }

    /// Adds the findings in the shader's own file. Those in an import are that file's.
    pub fn report(&self, unit: &Unit<'_>, shader: &Compiled, diagnostics: &mut Vec<Diagnostic>) {
        for found in shader.lints() {
            let Some(lint) = found
                .lint()
                .filter(|_| found.imported_from().next().is_none())
            else {
                continue;
            };
            let mut finding = unit.describe(found);
            if self.level(lint) == LintLevel::Deny {
                finding.refuse(&format!("the lint `{}` is denied", lint.name()));
            } else {
                finding.rendered += &format!("\n  = note: this is the lint `{}`", lint.name());
            }
            // The compiler itself warns of some unreachable code.
            match diagnostics.iter_mut().find(|old| old.is_like(&finding)) {
                Some(old) if finding.severity == Severity::Error => *old = finding,
                Some(_) => {}
                None => diagnostics.push(finding),
            }
        }
        if let unlisted @ 1.. = shader.lint_count() - shader.lints().len() {
            // Any of them may be of a denied lint.
            let message = format!("{unlisted} more findings of lints are not listed");
            let mut remark = Diagnostic::remark(Severity::Warning, message, &unit.source.name);
            if !self.deny.is_empty() {
                remark.code = shader.lints().last().map(|last| last.code().into());
                remark.refuse("some lints are denied");
            }
            diagnostics.push(remark);
        }
    }
}

/// A flag is for all the files. So it is reported once, and only if none of those that are WESL reads it.
pub fn settle_flags<'a>(files: impl Iterator<Item = &'a mut Vec<Diagnostic>>) {
    let is_of_flag = |found: &Diagnostic| found.code.as_deref() == Some(UNREAD_FLAG);
    let mut files = Vec::from_iter(files);
    let Some((first, others)) = files.split_first_mut() else {
        return;
    };
    let is_in_all = |found: &Diagnostic| {
        others
            .iter()
            .all(|file| file.iter().any(|own| own.is_like(found)))
    };
    first.retain(|found| !is_of_flag(found) || is_in_all(found));
    for file in others {
        file.retain(|found| !is_of_flag(found));
    }
}
