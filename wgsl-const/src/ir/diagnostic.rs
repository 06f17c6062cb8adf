//! Diagnostics. One is small data; its words, line and column are worked out only when it is shown.

mod code;

pub use code::Code;

use crate::base::origins::Wording;
use crate::ir::{Builtin, NameId, Severity, TokenId, TypeId};

/// The text that a diagnostic points at.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    /// None: the fault is in the options or in the module as a whole.
    Nowhere,
    /// Bytes of the joined text, for faults found before there are tokens.
    Bytes(u32, u32),
    /// A first and a last token.
    Tokens(TokenId, TokenId),
    /// The whole expression that starts at a token. Its end is found only when it is shown.
    Expression(TokenId),
}

impl Place {
    #[inline]
    const fn shifted(self, offset: u32) -> Self {
        match self {
            Self::Bytes(start, end) => Self::Bytes(start + offset, end + offset),
            other => other,
        }
    }
}

/// What a placeholder in a diagnostic's text stands for.
#[derive(Clone, Copy, Debug)]
pub enum Arg {
    /// Nothing.
    None,
    /// Fixed words.
    Text(&'static str),
    /// Words that the linker wrote.
    Wording(Wording),
    /// The spelling of a name.
    Name(NameId),
    /// The text of a token.
    Token(TokenId),
    /// A type, as WGSL spells it.
    Type(TypeId),
    /// A number.
    Number(i64),
    /// A Unicode code point, in hexadecimal.
    CodePoint(u32),
    /// A scalar constant of this type, by its bits.
    Scalar(TypeId, u64),
    /// The first types of an argument list, and how many arguments there are.
    Types([TypeId; 7], u16),
    /// Words to choose from, each in backticks.
    Choices(&'static [&'static str]),
    /// The signatures of a builtin, a line each.
    Overloads(Builtin),
    /// The names of the module's overrides, each in backticks.
    Overrides,
    /// The names of the module's entry points, each in backticks.
    EntryPoints,
    /// The key of the override value at this index in the options.
    OverrideKey(u32),
    /// The entry point that the options name.
    SelectedEntryPoint,
    /// The name of the flag at this index in the options.
    #[cfg(feature = "lints")]
    Flag(u32),
    /// One of the texts that the interpreter gives when the diagnostic is worded.
    #[cfg(feature = "interpreter")]
    Given(usize),
}

/// A second place that explains a diagnostic.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// The place.
    pub place: Place,
    /// What to say of it.
    pub text: &'static str,
}

/// An error or warning. Its texts refer to its arguments as `{0}` to `{3}`.
#[derive(Clone, Copy, Debug)]
pub struct Diagnostic {
    /// Its kind.
    pub code: Code,
    /// How much it matters.
    pub severity: Severity,
    /// What it points at.
    pub place: Place,
    /// What is wrong.
    pub text: &'static str,
    /// What its placeholders stand for.
    pub args: [Arg; 4],
    /// Other places that explain it, from the start.
    pub notes: [Option<Note>; 3],
    /// What to do about it, or nothing.
    pub help: &'static str,
    /// What the author may have meant.
    pub suggestion: Arg,
    /// Whether wgpu's dialect has no such error.
    pub is_lifted_by_wgpu: bool,
    /// Whether it is from [`Self::output_full`].
    pub is_output_full: bool,
}

/// An error: `problem!(Code, token, "text with {0}", Arg::..)`.
macro_rules! problem {
    ($code:ident, $token:expr, $text:expr $(, $arg:expr)* $(,)?) => {
        $crate::ir::diagnostic::Diagnostic::new($crate::ir::diagnostic::Code::$code, $token, $text)
            $(.with($arg))*
    };
}
pub(crate) use problem;

impl Diagnostic {
    /// An error at a token.
    #[inline]
    pub const fn new(code: Code, token: TokenId, text: &'static str) -> Self {
        Self::placed(code, Place::Tokens(token, token), text)
    }

    /// An error at any place.
    #[inline]
    pub const fn placed(code: Code, place: Place, text: &'static str) -> Self {
        Self {
            code,
            severity: Severity::Error,
            place,
            text,
            args: [Arg::None; 4],
            notes: [None; 3],
            help: "",
            suggestion: Arg::None,
            is_lifted_by_wgpu: false,
            is_output_full: false,
        }
    }

    /// The error for an arena that is full. `what` is a plural, such as "constants".
    #[inline]
    pub const fn out_of_room(place: Place, what: &'static str) -> Self {
        Self::placed(
            Code::OutOfRoom,
            place,
            "the compiler's storage for {0} is full",
        )
        .with(Arg::Text(what))
        .help("split the shader, or compile it at run time, where storage grows as needed")
    }

    /// The error for a projection that is larger than the room for it. More units for the phases
    /// would not cure it.
    #[inline]
    pub const fn output_full(what: &'static str) -> Self {
        Self {
            is_output_full: true,
            ..Self::out_of_room(Place::Nowhere, what)
        }
    }

    /// The error for going past a limit. `what` is a plural, such as "members in a structure".
    #[inline]
    pub const fn over_limit(place: Place, limit: usize, what: &'static str) -> Self {
        Self::placed(Code::Limit, place, "this goes past the limit of {0} {1}")
            .with(Arg::Number(limit as i64))
            .with(Arg::Text(what))
            .help("the limit is fixed; to get more room, split this into smaller parts")
    }

    /// The error for a word of wgpu's dialect in standard WGSL.
    #[inline]
    pub const fn of_wgpu(token: TokenId) -> Self {
        let text = "`{0}` is an extension of wgpu, not part of WGSL";
        Self::new(Code::ForeignSyntax, token, text)
            .with(Arg::Token(token))
            .lifted_by_wgpu()
    }

    /// Says that wgpu's dialect has no such error.
    #[inline]
    pub const fn lifted_by_wgpu(mut self) -> Self {
        self.is_lifted_by_wgpu = true;
        self
    }

    /// Adds the next argument.
    #[inline]
    pub const fn with(mut self, arg: Arg) -> Self {
        let mut index = 0;
        while !matches!(self.args[index], Arg::None) {
            index += 1;
        }
        self.args[index] = arg;
        self
    }

    /// Adds a note. Past the third, it replaces the last.
    #[inline]
    pub const fn note(self, token: TokenId, text: &'static str) -> Self {
        self.note_place(Place::Tokens(token, token), text)
    }

    /// Adds a note on any place.
    #[inline]
    pub const fn note_place(mut self, place: Place, text: &'static str) -> Self {
        let mut index = 0;
        while index < 2 && self.notes[index].is_some() {
            index += 1;
        }
        self.notes[index] = Some(Note { place, text });
        self
    }

    /// Says what to do.
    #[inline]
    pub const fn help(mut self, text: &'static str) -> Self {
        self.help = text;
        self
    }

    /// Names what the author may have meant; `Arg::None` names nothing.
    #[inline]
    pub const fn suggest(mut self, suggestion: Arg) -> Self {
        self.suggestion = suggestion;
        self
    }

    /// Stretches the place to `last`.
    #[inline]
    pub const fn through(mut self, last: TokenId) -> Self {
        if let Place::Tokens(first, _) = self.place {
            self.place = Place::Tokens(first, last);
        }
        self
    }

    /// Stretches the place over the whole expression that it starts.
    #[inline]
    pub const fn over_expression(mut self) -> Self {
        if let Place::Tokens(first, _) = self.place {
            self.place = Place::Expression(first);
        }
        self
    }

    /// Moves each place that is in bytes on by `offset`.
    #[inline]
    pub const fn shifted(mut self, offset: u32) -> Self {
        self.place = self.place.shifted(offset);
        let mut notes = self.notes.as_mut_slice();
        while let [Some(note), rest @ ..] = notes {
            (note.place, notes) = (note.place.shifted(offset), rest);
        }
        self
    }

    /// Changes the severity.
    #[inline]
    pub const fn graded(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self
    }
}
