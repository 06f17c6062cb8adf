//! Why a program cannot be compiled or run.

use std::fmt;
use std::sync::Arc;

use crate::Path;

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Lengths or sizes disagree.
    Length,
    /// A value has another type or format than its place needs.
    Format,
    /// A vector's chunks are out of range, overlap, or are cut where an operation cannot take a cut.
    Chunking,
    /// An external value has no memory, or a shader's variable has no value.
    Unbound,
    /// A transient may be read before it is written.
    ReadBeforeWrite,
    /// An operation of your own has no lowering.
    MissingLowering,
    /// A lowering of your own failed.
    Lowering,
    /// A name, a number or a value of another program was given where it makes no sense.
    Argument,
    /// A buffer or texture was made without a usage that an operation needs.
    Usage,
    /// Something is larger than the device or this crate allows.
    Limit,
    /// wgpu or the interpreter refused, or the interpreter found a fault.
    Backend,
}

/// A fault, and the operation that has it.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    /// None until it leaves the operation.
    path: Option<Path>,
    message: String,
    cause: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self {
            kind,
            path: None,
            message,
            cause: None,
        }
    }

    /// Takes the words of `cause`.
    pub(crate) fn caused(
        kind: ErrorKind,
        cause: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Self {
        let cause = cause.into();
        let message = cause.to_string();
        Self {
            cause: Some(cause.into()),
            ..Self::new(kind, message)
        }
    }

    pub(crate) fn advise(self, advice: &str) -> Self {
        Self {
            message: format!("{}; {advice}", self.message),
            ..self
        }
    }

    /// Places it, unless an operation further in has done so.
    pub(crate) fn at(mut self, path: &Path) -> Self {
        self.path.get_or_insert_with(|| path.clone());
        self
    }

    /// What sort of fault it is.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The operation that has the fault.
    #[must_use]
    pub fn path(&self) -> Path {
        self.path.clone().unwrap_or_default()
    }

    /// The error of another crate that this one repeats, such as the interpreter's diagnostic.
    #[must_use]
    pub fn get_ref(&self) -> Option<&(dyn std::error::Error + Send + Sync + 'static)> {
        self.cause.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) if path.names().len() > 0 => {
                write!(formatter, "in `{path}`: {}", self.message)
            }
            _ => formatter.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.cause.as_ref()?.source()
    }
}

#[cfg(any(feature = "filters", feature = "canvas"))]
impl From<wgsl_const_families::ParamError> for Error {
    fn from(error: wgsl_const_families::ParamError) -> Self {
        Self::caused(ErrorKind::Argument, error)
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// An [`Error`] of a kind, with a formatted message.
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::Error::new($crate::ErrorKind::$kind, format!($($message)+))
    };
}

/// Returns that error unless a condition holds.
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        match $condition {
            true => {}
            false => return Err($crate::error::error!($($error)+)),
        }
    };
}

pub(crate) use {ensure, error};
