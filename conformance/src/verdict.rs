//! What each compiler says of one module.

use std::panic::{AssertUnwindSafe, catch_unwind};
use wgsl_const::{Options, Source, runtime};

/// Codes that tell of our own limits, and so are never a correct rejection.
const CAPACITY_CODES: [&str; 2] = ["WC1101", "WC1102"];

/// A compiler's verdict.
pub enum Verdict {
    /// The module is valid.
    Accepted,
    /// It is not: the line of the error, and the report.
    Rejected(Option<u32>, String),
    /// The compiler panicked or ran out of room.
    Failed(String),
}

/// Our verdict.
pub fn ours(id: &str, source: &str) -> Verdict {
    judge(|| runtime::check(&[Source::new(id, source)], &Options::new()).map(drop))
}

/// Our verdict, from one run of the compiler.
pub fn judge(compile: impl FnOnce() -> Result<(), runtime::Diagnostic>) -> Verdict {
    match catch_unwind(AssertUnwindSafe(compile)) {
        Ok(Ok(())) => Verdict::Accepted,
        Ok(Err(error)) if CAPACITY_CODES.contains(&error.code()) => {
            Verdict::Failed(error.to_string())
        }
        Ok(Err(error)) => Verdict::Rejected(error.line(), error.to_string()),
        Err(_) => Verdict::Failed("the compiler panicked".to_owned()),
    }
}

/// The verdict of naga's front end and validator, with every capability on.
pub fn naga(source: &str) -> Verdict {
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    let judge = || {
        let module =
            naga::front::wgsl::parse_str(source).map_err(|error| error.location(source))?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
        validator
            .validate(&module)
            .map(drop)
            .map_err(|error| error.location(source))
    };
    match catch_unwind(judge) {
        Ok(Ok(())) => Verdict::Accepted,
        Ok(Err(location)) => Verdict::Rejected(location.map(|at| at.line_number), String::new()),
        Err(_) => Verdict::Failed("naga panicked".to_owned()),
    }
}
