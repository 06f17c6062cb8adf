//! Function declarations, which an `Artifact` has and a frozen `Shader` does not.

use super::table::{NONE, Record, debug_view, function, parameter};
use super::{List, Stage, Type};

/// The declaration of a function or entry point.
#[derive(Clone, Copy)]
pub struct Function<'a>(pub(crate) Record<'a>);

/// A range of bytes in one of a shader's sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The position of the source among those that were compiled together. For WESL, those are the
    /// modules in the order in which they were read.
    pub source: usize,
    /// The offset of the first byte.
    pub start: usize,
    /// The offset after the last byte.
    pub end: usize,
}

impl<'a> Function<'a> {
    /// The authored name.
    #[inline]
    #[must_use]
    pub const fn name(self) -> &'a str {
        self.0.name()
    }

    /// The stage, if it is an entry point.
    #[inline]
    #[must_use]
    pub const fn stage(self) -> Option<Stage> {
        match self.0.word(function::STAGE) {
            NONE => None,
            stage => Some(Stage::ALL[stage as usize]),
        }
    }

    /// The parameters, in order.
    #[inline]
    #[must_use]
    pub const fn parameters(self) -> List<'a, Parameter<'a>> {
        List::at(self.0.follow(function::PARAMETERS))
    }

    /// The return type.
    #[inline]
    #[must_use]
    pub const fn result(self) -> Option<Type<'a>> {
        match self.0.word(function::RESULT) {
            NONE => None,
            _ => Some(Type(self.0.follow(function::RESULT))),
        }
    }

    /// The whole declaration, from its first attribute to its closing brace.
    #[inline]
    #[must_use]
    pub const fn span(self) -> Span {
        Span {
            source: self.0.word(function::SOURCE) as usize,
            start: self.0.word(function::START) as usize,
            end: self.0.word(function::END) as usize,
        }
    }

    /// The name in the declaration.
    #[inline]
    #[must_use]
    pub const fn name_span(self) -> Span {
        Span {
            start: self.0.word(function::NAME_START) as usize,
            end: self.0.word(function::NAME_END) as usize,
            ..self.span()
        }
    }

    /// In a WESL shader, the name of the source that the spans are in.
    #[inline]
    #[must_use]
    pub const fn source_name(self) -> Option<&'a str> {
        match self.0.word(function::FILE_LEN) {
            0 => None,
            _ => Some(self.0.text(function::FILE)),
        }
    }
}

debug_view!(Function: name stage parameters result span);

/// A parameter of a function.
#[derive(Clone, Copy)]
pub struct Parameter<'a>(pub(crate) Record<'a>);

impl<'a> Parameter<'a> {
    /// The authored name.
    #[inline]
    #[must_use]
    pub const fn name(self) -> &'a str {
        self.0.name()
    }

    /// The type.
    #[inline]
    #[must_use]
    pub const fn ty(self) -> Type<'a> {
        Type(self.0.follow(parameter::TYPE))
    }

    /// Whether it is a pointer that the function, or one that it calls, writes through.
    #[inline]
    #[must_use]
    pub const fn is_written(self) -> bool {
        self.0.word(parameter::WRITTEN) != 0
    }
}

debug_view!(Parameter: name ty is_written);
