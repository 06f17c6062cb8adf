//! What the lexer produces: tokens, and the table of distinct spellings that they refer to.

use super::Word;
use crate::base::origins::Origins;
use crate::base::support::{coded, slice};
use crate::base::wide::Piece;

/// An index into [`Lexed::tokens`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TokenId(pub u32);

/// An index into [`Lexed::names`]. Equal spellings have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NameId(pub u32);

#[allow(missing_docs, reason = "each is the name that it spells")]
impl NameId {
    /// The spellings of the first names, which every module has: those of the builtins' results.
    pub(crate) const SEEDS: &'static [u8] =
        b" frexp modf atomicCompareExchangeWeak fract exp whole old_value exchanged";
    pub const FREXP: Self = Self(1);
    pub const MODF: Self = Self(2);
    pub const COMPARE_EXCHANGE: Self = Self(3);
    pub const FRACT: Self = Self(4);
    pub const EXP: Self = Self(5);
    pub const WHOLE: Self = Self(6);
    pub const OLD_VALUE: Self = Self(7);
    pub const EXCHANGED: Self = Self(8);

    /// The spellings that follow in wgpu's dialect: its two structures, each before its members.
    pub(crate) const WGPU_SEEDS: &'static [u8] = b" RayDesc flags cull_mask tmin tmax origin dir \
        RayIntersection kind t instance_custom_data instance_index sbt_record_offset geometry_index \
        primitive_index barycentrics front_face object_to_world world_to_object";
    pub const RAY_DESC: Self = Self(9);
    pub const RAY_INTERSECTION: Self = Self(16);
}

coded! {
    /// The kind of a token. The words and numbers come first, up to `While`.
    pub struct TokenKind, enum Kind {
        Ident = "identifier", Number = "number", Reserved = "reserved word", Underscore = "_",
        Alias = "alias", Break = "break", Case = "case", Const = "const",
        ConstAssert = "const_assert", Continue = "continue", Continuing = "continuing",
        Default = "default", Diagnostic = "diagnostic", Discard = "discard", Else = "else",
        Enable = "enable", False = "false", Fn = "fn", For = "for", If = "if", Let = "let",
        Loop = "loop", Override = "override", Requires = "requires", Return = "return",
        Struct = "struct", Switch = "switch", True = "true", Var = "var", While = "while",

        OpenParen = "(", CloseParen = ")", OpenBracket = "[", CloseBracket = "]",
        OpenBrace = "{", CloseBrace = "}", OpenTemplate = "<", CloseTemplate = ">",
        Comma = ",", Period = ".", Colon = ":", Semicolon = ";", At = "@", Arrow = "->",
        Plus = "+", Minus = "-", Star = "*", Slash = "/", Percent = "%",
        Ampersand = "&", Bar = "|", Caret = "^", ShiftLeft = "<<", ShiftRight = ">>",
        EqualEqual = "==", BangEqual = "!=", Less = "<", LessEqual = "<=",
        Greater = ">", GreaterEqual = ">=", AndAnd = "&&", BarBar = "||",
        Bang = "!", Tilde = "~", PlusPlus = "++", MinusMinus = "--", Equal = "=",
        PlusEqual = "+=", MinusEqual = "-=", StarEqual = "*=", SlashEqual = "/=",
        PercentEqual = "%=", AmpersandEqual = "&=", BarEqual = "|=", CaretEqual = "^=",
        ShiftLeftEqual = "<<=", ShiftRightEqual = ">>=",
        End = "",
    }
}

impl TokenKind {
    /// Whether tokens of this kind have a [`Name`].
    #[inline]
    pub const fn has_name(self) -> bool {
        self.0 <= Self::While.0
    }

    /// Whether it is a keyword or `_`.
    #[inline]
    pub const fn is_keyword(self) -> bool {
        self.has_name() && !matches!(self, Self::Ident | Self::Number | Self::Reserved)
    }

    /// Whether it is `++`, `--` or an assignment's operator.
    #[inline]
    #[rustfmt::skip]
    pub const fn is_update(self) -> bool {
        matches!(
            self,
            Self::PlusPlus | Self::MinusMinus | Self::Equal | Self::PlusEqual | Self::MinusEqual
                | Self::StarEqual | Self::SlashEqual | Self::PercentEqual | Self::AmpersandEqual
                | Self::BarEqual | Self::CaretEqual | Self::ShiftLeftEqual | Self::ShiftRightEqual
        )
    }

    /// How WGSL spells it.
    #[inline]
    pub const fn name(self) -> &'static str {
        Self::NAMES[self.0 as usize]
    }
}

/// One token. Template brackets are already told apart from comparisons.
#[derive(Clone, Copy)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Its spelling, if [`TokenKind::has_name`].
    pub name: NameId,
    /// Where it starts in [`Lexed::text`].
    pub start: u32,
}

/// One distinct spelling of an identifier, keyword or number.
#[derive(Clone, Copy)]
pub struct Name {
    /// The text, or [`Piece::EMPTY`] if it is too long for a piece.
    pub piece: Piece,
    /// Where the text stands in [`Lexed::text`].
    pub start: u32,
    /// Its length in bytes.
    pub len: u32,
    /// The kind of the tokens so spelled.
    pub kind: TokenKind,
    /// What it means unless a declaration hides that.
    pub word: Word,
    /// Its first sixteen bytes.
    pub(crate) key: u128,
    /// The next name with the same hash; name 0 ends the chain.
    pub(crate) next: NameId,
}

/// The lexer's result.
#[derive(Clone, Copy)]
pub struct Lexed<'a> {
    /// The sources, each followed by a zero byte, then padding enough for a window at any token.
    pub text: &'a [u8],
    /// The tokens, of which only the last is [`TokenKind::End`].
    pub tokens: &'a [Token],
    /// The spellings. Name 0 is empty and stands for no name.
    pub names: &'a [Name],
    /// If the text was linked from modules, the way back to them.
    pub origins: Option<&'a Origins<'a>>,
}

impl<'a> Lexed<'a> {
    /// No text, for wording what has no names in it.
    pub const EMPTY: Self = Self {
        text: &[],
        tokens: &[],
        names: &[],
        origins: None,
    };

    /// The bytes of a name.
    #[inline]
    pub const fn spelling(&self, name: NameId) -> &'a [u8] {
        let name = &self.names[name.0 as usize];
        slice(self.text, name.start, name.len)
    }

    /// What messages, reflection and options call a name: as it is spelled, unless the linker had to
    /// spell it otherwise than its author.
    #[inline]
    pub const fn shown(&self, name: NameId) -> &'a [u8] {
        let spelling = self.spelling(name);
        match self.origins {
            Some(origins) if let Some(shown) = origins.shown(spelling) => shown,
            _ => spelling,
        }
    }

    /// The name of a token that has one.
    #[inline]
    pub const fn name_of(&self, token: TokenId) -> NameId {
        self.tokens[token.0 as usize].name
    }

    /// The bytes of a token.
    #[inline]
    pub const fn token_text(&self, token: TokenId) -> &'a [u8] {
        let token = &self.tokens[token.0 as usize];
        if token.kind.has_name() {
            self.spelling(token.name)
        } else {
            token.kind.name().as_bytes()
        }
    }

    /// The offset in the text just past a token.
    #[inline]
    pub const fn token_end(&self, token: TokenId) -> u32 {
        self.tokens[token.0 as usize].start + self.token_text(token).len() as u32
    }
}
