//! Checking a module without knowing the flags and constants that its users give it.
//!
//! If its first error could come from one that is missing, each of its declarations is checked on its
//! own. Those with such an error are counted as unchecked, and any other error is the module's.

mod doubts;

use crate::compile::Request;
use crate::diagnostic::{Diagnostic, Severity};
use crate::project::Unit;
use crate::terminal::counted;
use crate::wesl::Settings;
use doubts::{Doubts, words};
use wgsl_const::runtime::Diagnostic as Error;
use wgsl_const::runtime::outline::{self, Item, Role};

/// The start of the codes of errors in the value of a constant expression.
const OF_VALUES: &str = "WC06";
/// Where the numbers that stand in for constants start, and their suffix: an error that both give,
/// word for word, depends neither on a constant's value nor on its type.
const STAND_INS: [(usize, &str); 2] = [(1, ""), (200, "u")];
/// Each check of a declaration reads its module and those that it reaches. All checks together may read this much.
const MOST_READ_BYTES: usize = 1 << 30;

/// What is wrong with `unit` whatever its users set, given that it fails with `first`.
pub fn review(request: &Request<'_>, unit: &Unit<'_>, first: &Error) -> Diagnostic {
    let doubts = Doubts::new(unit, request.settings);
    let may_be_cured = doubts.excuse(first)
        || missing_constant(first).is_some()
        || !doubts.flags_to_try(first).is_empty();
    let Some(outline) = outline::of(&unit.source.text).filter(|_| may_be_cured) else {
        return unit.describe(first);
    };
    if outline.items.len().saturating_mul(unit.source.text.len()) > MOST_READ_BYTES {
        return too_large(unit, first);
    }
    let (mut unchecked, mut read) = (0, 0);
    for item in outline.items.iter().filter(|it| it.role != Role::Import) {
        let mut check = |settings: &Settings| {
            if read > MOST_READ_BYTES {
                return Err(first.clone());
            }
            let options = Request {
                settings,
                ..*request
            }
            .options(unit);
            unit.lend(options, |sources, options| {
                outline::check_item(sources, options, item, &mut read)
            })
        };
        if check(request.settings).is_ok() {
            continue;
        }
        match lasting(check, request.settings, &doubts) {
            _ if read > MOST_READ_BYTES => return too_large(unit, first),
            Some(error) => return unit.describe(&error),
            None => unchecked += 1,
        }
    }
    // An error between two declarations, which neither has on its own.
    if unchecked == 0 && !doubts.excuse(first) && missing_constant(first).is_none() {
        return unit.describe(first);
    }
    let cause = unit.describe(first);
    let count = counted(unchecked.max(1), "declaration");
    let message = format!("{count} not checked, for want of a flag, a constant or a package");
    let severity = if is_shader(unit) {
        Severity::Warning
    } else {
        Severity::Info
    };
    let mut remark = Diagnostic::remark(severity, message, &unit.source.name);
    let place = cause.place(&unit.source.name);
    remark.advise(&format!("as it stands, at {place}, {}", cause.message));
    // A warning can be denied, and is then the error that it stands for.
    remark.code = cause.code.filter(|_| severity == Severity::Warning);
    remark
}

/// The first error of a module that cannot be reviewed in bounded time.
fn too_large(unit: &Unit<'_>, first: &Error) -> Diagnostic {
    let mut error = unit.describe(first);
    error.advise(
        "the module is too large to check each declaration on its own: \
         give its flags and constants, or split it",
    );
    error
}

/// The error of a declaration that none of the missing flags and constants would cure.
fn lasting(
    mut check: impl FnMut(&Settings) -> Result<(), Error>,
    given: &Settings,
    doubts: &Doubts<'_>,
) -> Option<Error> {
    let [(error, settings), (other, _)] = STAND_INS.map(|(first, suffix)| {
        let mut settings = given.clone();
        loop {
            let error = check(&settings).err();
            let literal = format!(
                "{}{suffix}",
                first + settings.constants.len() - given.constants.len()
            );
            match error.as_ref().and_then(missing_constant) {
                Some(name) if settings.constants.insert(name.into(), literal).is_none() => {}
                _ => break (error, settings),
            }
        }
    });
    let error = error.filter(|error| Some(error) == other.as_ref())?;
    let is_cured_by = |flag: &str| {
        let mut settings = settings.clone();
        settings.flags.insert(flag.into(), true);
        check(&settings).is_ok()
    };
    let is_doubtful = settings != *given && error.code().starts_with(OF_VALUES)
        || doubts.excuse(&error)
        || doubts.flags_to_try(&error).into_iter().any(is_cured_by);
    (!is_doubtful).then_some(error)
}

/// The constant that an error says has no value.
fn missing_constant(error: &Error) -> Option<&str> {
    let name = error.message().strip_prefix("the constant `")?;
    name.strip_suffix("` has no value")
}

/// Whether a module declares or re-exports an entry point, under any flags.
pub fn is_shader(unit: &Unit<'_>) -> bool {
    let has = |text: &str, wanted: &dyn Fn(&Item<'_>) -> bool| {
        outline::of(text).is_some_and(|outline| outline.items.iter().any(wanted))
    };
    let own = &unit.source.text;
    let is_named_here =
        |item: &Item<'_>| item.role == Role::EntryPoint && words(own).any(|word| word == item.name);
    has(own, &|item| item.role == Role::EntryPoint)
        || has(own, &|item| item.role == Role::Reexport)
            && (unit.modules()).any(|(_, module)| has(&module.source.text, &is_named_here))
}
