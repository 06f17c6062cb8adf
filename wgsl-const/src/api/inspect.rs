//! The IR, for this project's own tests. None of it is part of the API.

use crate::base::message::Message;
use crate::driver::projection::Wanted;
use crate::driver::{Job, heap};
use crate::ir::{Module, dump, validate};
use crate::reflect::type_name::write_type;
use crate::{Options, Source};
use alloc::format;
use alloc::string::String;

/// Validates the IR of a shader. Gives whether there is one, which takes passing the checker.
///
/// # Errors
/// The promise of the IR that the checker broke, and where in `dump`'s numbering.
pub fn validate(sources: &[Source<'_>], options: &Options<'_>) -> Result<bool, String> {
    match with_module(sources, options, validate::validate) {
        Some(Err(fault)) => Err(format!("invalid IR: {fault}")),
        checked => Ok(checked.is_some()),
    }
}

/// The IR of a shader as text, if it passes the checker.
#[must_use]
pub fn dump(sources: &[Source<'_>], options: &Options<'_>) -> Option<String> {
    with_module(sources, options, |module| {
        dump::dump(module, &|ty| {
            let mut name = Message::new();
            write_type(&mut name, &module.lexed, module.types, ty);
            name.as_str().into()
        })
    })
}

pub(crate) fn with_module<T>(
    sources: &[Source<'_>],
    options: &Options<'_>,
    mut read: impl FnMut(&Module<'_>) -> T,
) -> Option<T> {
    let mut result = None;
    let job = Job::new(sources, options.choices(), Wanted::NONE);
    // A module that a later phase refuses has an IR too.
    _ = heap::compile(&job, &mut |module| result = Some(read(module)));
    result
}
