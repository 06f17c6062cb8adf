//! How a run ends.

use crate::terminal::shown;
use std::io;
use std::path::Path;

/// The exit status. Where several apply, the greatest is the run's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Fine = 0,
    /// A shader is wrong, or a folder does not match its report.
    Refused = 1,
    /// The command is wrong, or a file cannot be read or written.
    Trouble = 2,
}

/// What stops a command with [`Status::Trouble`].
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("cannot {action} {path}: {cause}")]
    Io {
        action: &'static str,
        path: String,
        cause: io::Error,
    },
}

impl Failure {
    /// A fault of what the file at `path` says.
    pub fn in_file(path: &Path, cause: impl ToString) -> Self {
        Self::Usage(format!("{}: {}", shown(path), cause.to_string().trim_end()))
    }

    /// For `map_err`. `action` is a verb, such as "read".
    pub fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io {
            action,
            path: shown(path),
            cause,
        }
    }
}

/// Returns a [`Failure::Usage`] with this formatted text.
macro_rules! refuse {
    ($($text:tt)+) => {
        return Err($crate::status::Failure::Usage(format!($($text)+)))
    };
}
pub(crate) use refuse;
