//! What a run finds or refuses, and its words.

use super::settings::Settings;
use crate::base::near_miss::NearMiss;
use crate::base::support::equal;
use crate::ir::diagnostic::{Arg, Code, Diagnostic, Place, problem};
use crate::ir::{Module, NameId, TokenId};

/// A fault of the shader, or why it cannot go on.
#[derive(Clone, Copy)]
pub struct Finding {
    pub what: What,
    /// The instruction.
    pub at: u32,
    /// The number of the invocation in the whole run.
    pub invocation: u32,
}

#[derive(Clone, Copy)]
pub enum What {
    Index {
        index: i64,
        count: u64,
    },
    /// A coordinate, layer, level or sample, by that name.
    Texel {
        name: &'static str,
        index: i64,
        count: u32,
    },
    /// A view ends past the `len` bytes of its buffer.
    View {
        end: u64,
        len: u64,
    },
    /// The `rival` invocation made the earlier access.
    Race {
        variable: NameId,
        writes: bool,
        rival: u32,
        rival_at: u32,
        rival_writes: bool,
    },
    NonFinite {
        is_nan: bool,
    },
    /// The limit of steps is reached.
    Steps(u64),
    Unsupported,
}

/// The first and the second text that a diagnostic is worded with: what the caller named, or
/// the invocation and its rival.
pub const GIVEN: Arg = Arg::Given(0);
pub const SECOND_GIVEN: Arg = Arg::Given(1);

#[inline]
pub const fn count(number: u64) -> Arg {
    Arg::Number(if number > i64::MAX as u64 {
        i64::MAX
    } else {
        number as i64
    })
}

impl Finding {
    #[inline]
    pub const fn diagnostic(&self, module: &Module) -> Diagnostic {
        let token = module.values[self.at as usize].token;
        match self.what {
            What::Index { index, count: len } => {
                let text = "the index {1} is out of range for {2} elements, in {0}";
                problem!(
                    OutOfRange,
                    token,
                    text,
                    GIVEN,
                    Arg::Number(index),
                    count(len)
                )
            }
            What::Texel {
                name,
                index,
                count: len,
            } => {
                let text = "{1} = {2} is out of range for a texture that has {3}, in {0}";
                problem!(
                    OutOfRange,
                    token,
                    text,
                    GIVEN,
                    Arg::Text(name),
                    Arg::Number(index)
                )
                .with(count(len as u64))
            }
            What::View { end, len } => {
                let text = "this view ends at byte {1}, out of range for a buffer of {2}, in {0}";
                problem!(OutOfRange, token, text, GIVEN, count(end), count(len))
            }
            What::Race {
                variable,
                writes,
                rival_at,
                rival_writes,
                ..
            } => {
                let text = if writes {
                    "data race on `{2}`: {0} writes it here"
                } else {
                    "data race on `{2}`: {0} reads it here"
                };
                let note = if rival_writes {
                    "{1} writes the same place"
                } else {
                    "{1} reads the same place"
                };
                problem!(DataRace, token, text, GIVEN, SECOND_GIVEN, Arg::Name(variable))
                    .note(module.values[rival_at as usize].token, note)
                    .help("use atomics, or within one workgroup put a barrier for that memory between the two")
            }
            What::NonFinite { is_nan } => {
                let value = Arg::Text(if is_nan { "a NaN" } else { "an infinity" });
                problem!(NonFinite, token, "this gives {1}, in {0}", GIVEN, value)
            }
            What::Steps(limit) => problem!(
                RunLimit,
                token,
                "the step limit of {1} is reached here, in {0}",
                GIVEN,
                count(limit)
            )
            .help("if no loop is endless, raise the step limit"),
            What::Unsupported => unsupported(token),
        }
    }
}

#[inline]
pub const fn unsupported(token: TokenId) -> Diagnostic {
    problem!(
        CannotRun,
        token,
        "the interpreter cannot run `{0}`",
        Arg::Token(token)
    )
    .help("it has no ray queries")
}

/// The error for what the caller gave, if it has no place in the shader.
#[inline]
pub const fn misfit(text: &'static str) -> Diagnostic {
    Diagnostic::placed(Code::Misfit, Place::Nowhere, text).with(GIVEN)
}

#[inline]
pub const fn over_memory_limit(needed: u64, limit: u64) -> Diagnostic {
    let text = "this run needs {0} bytes, which is over the memory limit of {1}";
    Diagnostic::placed(Code::RunLimit, Place::Nowhere, text)
        .with(count(needed))
        .with(count(limit))
}

/// The index of the function called `name`, if it can run. Errors are worded with that name.
#[inline]
pub const fn admit(module: &Module, name: &str, settings: &Settings) -> Result<usize, Diagnostic> {
    if !matches!(settings.subgroup_size, 4 | 8 | 16 | 32 | 64 | 128) {
        let error = misfit("the subgroup size {1} is not a power of two from 4 to 128");
        return Err(error.with(count(settings.subgroup_size as u64)));
    }
    let mut index = 0;
    while index < module.functions.len() {
        let function = &module.functions[index];
        if equal(module.lexed.shown(function.name), name.as_bytes()) {
            return match function.blocker {
                None => Ok(index),
                Some(token) => Err(blocked(module, token)),
            };
        }
        index += 1;
    }
    Err(unknown_function(module, name))
}

#[inline]
const fn blocked(module: &Module, token: TokenId) -> Diagnostic {
    let mut overrides = module.overrides;
    while let [declared, rest @ ..] = overrides {
        if declared.name.0 == module.lexed.name_of(token).0 && declared.equals.0 == declared.end.0 {
            let text = "the override `{1}` has no value, and `{0}` needs it";
            return problem!(MissingOverride, token, text, GIVEN, Arg::Token(token))
                .help("give it a value in the options, or a default");
        }
        overrides = rest;
    }
    let text = "`{0}` needs this expression, which fails with the values that the overrides have";
    problem!(InvalidOption, token, text, GIVEN)
}

#[inline]
const fn unknown_function(module: &Module, name: &str) -> Diagnostic {
    let error = misfit("the shader has no function `{0}`").with(Arg::EntryPoints);
    let mut error = error.help("its entry points: {1}");
    let (mut near_miss, mut functions) = (NearMiss::new(name.as_bytes()), module.functions);
    while let [function, rest @ ..] = functions {
        if near_miss.improves(module.lexed.shown(function.name)) {
            error = error.suggest(Arg::Name(function.name));
        }
        functions = rest;
    }
    error
}
