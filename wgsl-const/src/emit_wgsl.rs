//! The WGSL projection: the author's tokens, packed tight, with float constants made exact and
//! with what naga would refuse or misread put another way.
//!
//! Projecting the output again gives the same text. Every choice made here therefore depends only
//! on what reaches the output.

mod atomics;
mod constant;
mod directives;
mod edits;
mod layout;
#[cfg(feature = "debug-info")]
mod lines;
pub mod naga;

pub use directives::{IN_BROWSER, for_naga};

use crate::base::choices::Dialect;
use crate::base::limits::TOKENS_PER_UNIT;
use crate::base::support::arenas;
use crate::base::wide::{Piece, Room, Text, Windows, piece, put_in};
use crate::ir::diagnostic::Diagnostic;
use crate::ir::{
    CONSTANTS_PER_UNIT, Folded, Module, Scalar, TYPES_PER_UNIT, TokenId, TokenKind, Value,
};
use edits::{Edit, Replacement};

arenas! {
    /// For each token, the change that starts there.
    edits: Edit = Edit::NONE; TOKENS_PER_UNIT,
    /// For each scalar constant, its literal, once written, if that fits a piece.
    spelled: Piece = Piece::EMPTY; CONSTANTS_PER_UNIT,
    /// For each type, how much of its alignment naga loses.
    lost: u32 = 0; TYPES_PER_UNIT,
}

/// The text of each kind of token that is always the same one byte, and else 0.
static BYTES: [u8; TokenKind::COUNT] = {
    let (mut bytes, mut kind) = ([0; TokenKind::COUNT], 0);
    while kind < bytes.len() {
        if let [byte] = TokenKind::NAMES[kind].as_bytes() {
            bytes[kind] = *byte;
        }
        kind += 1;
    }
    bytes
};

/// The text of each kind of token that has only one.
static SPELLINGS: [Piece; TokenKind::COUNT] = Piece::each(TokenKind::NAMES);

struct Writer<'a> {
    module: &'a Module<'a>,
    edits: &'a [Edit],
    spelled: &'a mut [Piece],
    source: Windows<'a>,
    text: Text<'a>,
    /// The kind of the last token written; any word may stand for another.
    previous: TokenKind,
    /// The constructors whose names the output declares, once a constant has needed to know.
    hidden: Option<constant::Hidden>,
    /// The authored line that the text has got to.
    #[cfg(feature = "debug-info")]
    line: crate::ir::lines::Line,
}

/// Writes the projection and returns its length. If `prune` is set, it leaves out the functions and
/// module-scope variables that are not live.
#[inline]
pub const fn emit(
    module: &Module,
    prune: bool,
    scratch: Arenas,
    out: &mut [u8],
) -> Result<usize, Diagnostic> {
    let plan = edits::plan(module, prune, scratch.edits);
    let edits = plan.count + layout::plan(module, scratch.edits, scratch.lost);
    let mut writer = Writer {
        module,
        edits: scratch.edits,
        spelled: scratch.spelled,
        source: Windows::new(module.lexed.text),
        text: Text::new(out),
        previous: TokenKind::End,
        hidden: None,
        #[cfg(feature = "debug-info")]
        line: crate::ir::lines::Line {
            source: 0,
            number: 1,
        },
    };
    let mut from = 0;
    if let Dialect::Wgpu = module.dialect {
        writer.implied_subgroups();
    }
    if plan.hoists_filters || directives::starts(module.lexed.tokens[0].kind) {
        from = writer.directives(plan.hoists_filters);
    }
    if edits > 0 {
        from = writer.edited(from, edits);
    }
    writer.unedited(from, module.lexed.tokens.len() - 1);
    if writer.text.fits() {
        Ok(writer.text.len)
    } else {
        Err(Diagnostic::output_full("WGSL text"))
    }
}

impl Writer<'_> {
    /// Writes the tokens `from` one up to the end of the `count`-th edit, and returns the next.
    #[inline]
    const fn edited(&mut self, mut from: usize, mut count: usize) -> usize {
        while count > 0 {
            let mut at = from;
            while self.edits[at].resume == 0 {
                at += 1;
            }
            self.unedited(from, at);
            match self.edits[at].replacement {
                Replacement::Nothing => {}
                Replacement::Initialiser(value) => self.initialiser(value),
                Replacement::Loaded { opens, closes } => self.loaded(at, opens, closes),
                Replacement::Aligned(align) => {
                    self.text.put_pair(piece!("@align("), Piece::decimal(align));
                    self.text.put(piece!(")"));
                    self.previous = TokenKind::CloseParen;
                    self.tokens(at, at + 1);
                }
            }
            from = self.edits[at].resume as usize;
            count -= 1;
        }
        from
    }

    /// Writes the tokens from `index` up to `end`, on their lines if those are kept.
    #[inline]
    const fn unedited(&mut self, index: usize, end: usize) {
        #[cfg(feature = "debug-info")]
        if let Some(lines) = self.module.lines {
            return self.spaced_tokens(lines, index, end);
        }
        self.tokens(index, end);
    }

    #[inline]
    const fn loaded(&mut self, at: usize, opens: bool, closes: bool) {
        if opens {
            self.separate(TokenKind::Ident);
            self.text.put(piece!("atomicLoad(&"));
            self.previous = TokenKind::Ampersand;
        }
        self.tokens(at, at + 1);
        if closes {
            self.text.put(piece!(")"));
            self.previous = TokenKind::CloseParen;
        }
    }

    /// Writes the tokens from `index` up to `end`, or to the end of a constant that starts among them.
    /// Returns the next.
    ///
    /// In a valid module only these neighbours would run together: two words or numbers, `- -`
    /// and `/ *`. A `>` that closes a template list is found before any longer token is.
    #[inline]
    const fn tokens(&mut self, mut index: usize, end: usize) -> usize {
        use TokenKind as T;
        let tokens = self.module.lexed.tokens;
        let names = self.module.lexed.names;
        let folded = self.module.folded;
        let bytes = &BYTES;
        let mut previous = self.previous;
        let mut after_word = previous.has_name();
        let Room { starts, capacity } = self.text.room();
        let mut at = self.text.len;
        macro_rules! put {
            ($($what:tt)+) => { put_in!(starts, capacity, at, $($what)+) };
        }
        while index < end {
            macro_rules! unless_folded {
                () => {
                    match folded[index].value.0 {
                        0 => {}
                        _ => {
                            self.text.len = at;
                            self.previous = if after_word { T::Ident } else { previous };
                            index = self.folded(index);
                            previous = self.previous;
                            after_word = previous.has_name();
                            at = self.text.len;
                            continue;
                        }
                    }
                };
            }
            let token = &tokens[index];
            let name = token.name.0;
            match name {
                // Punctuation has no name.
                0 => {
                    let kind = token.kind;
                    // The commonest are spared the table.
                    let byte = match kind {
                        T::OpenParen => {
                            unless_folded!();
                            b'('
                        }
                        T::CloseParen => b')',
                        T::Comma => b',',
                        T::Semicolon => b';',
                        T::Period => b'.',
                        T::Colon => b':',
                        T::Equal => b'=',
                        T::Minus | T::Star => {
                            unless_folded!();
                            let joins = match previous {
                                T::Minus => matches!(kind, T::Minus),
                                T::Slash => matches!(kind, T::Star),
                                _ => false,
                            };
                            if joins && !after_word {
                                put!(byte b' ');
                            }
                            bytes[kind.0 as usize]
                        }
                        _ => bytes[kind.0 as usize],
                    };
                    previous = kind;
                    after_word = false;
                    match byte {
                        0 => put!(SPELLINGS[kind.0 as usize]),
                        _ => put!(byte byte),
                    }
                }
                _ => {
                    match folded[index].value.0 {
                        0 => {}
                        // Most constants are one literal.
                        value
                            if let T::Number = token.kind
                                && folded[index].last.0 as usize == index =>
                        {
                            if after_word {
                                put!(byte b' ');
                            }
                            (after_word, index) = (true, index + 1);
                            match self.spelled[value as usize] {
                                Piece(0) => {
                                    self.text.len = at;
                                    self.new_literal(Value(value));
                                    at = self.text.len;
                                }
                                known => put!(known),
                            }
                            continue;
                        }
                        _ => unless_folded!(),
                    }
                    if after_word {
                        put!(byte b' ');
                    }
                    after_word = true;
                    let name = &names[name as usize];
                    let text = name.piece.0;
                    match text {
                        // Too long for a piece.
                        0 => {
                            self.text.len = at;
                            self.text
                                .copy(self.source, name.start as usize, name.len as usize);
                            at = self.text.len;
                        }
                        _ => put!(text, name.len as usize),
                    }
                }
            }
            index += 1;
        }
        self.text.len = at;
        self.previous = if after_word { T::Ident } else { previous };
        index
    }

    /// Copies one token from the source.
    #[inline]
    const fn token(&mut self, index: usize) {
        let lexed = &self.module.lexed;
        let (start, end) = (
            lexed.tokens[index].start,
            lexed.token_end(TokenId(index as u32)),
        );
        self.text
            .copy(self.source, start as usize, (end - start) as usize);
    }

    /// Writes the constant that starts at token `index`, or just that token if the constant has no
    /// spelling. Returns the next token to write.
    #[inline]
    const fn folded(&mut self, index: usize) -> usize {
        let run = &self.module.folded[index];
        if run.last.0 == Folded::ZERO_PART.0 {
            self.twice_negated(run.value);
        } else if let TokenKind::CloseParen = self.module.lexed.tokens[index + 1].kind
            && let TokenKind::OpenParen = self.module.lexed.tokens[index].kind
        {
            self.zero_argument(run.value);
            return index + 2;
        } else if self.constant(run.value) {
            return run.last.0 as usize + 1;
        }
        let kind = self.module.lexed.tokens[index].kind;
        self.separate(kind);
        self.token(index);
        self.previous = kind;
        index + 1
    }

    /// Writes the parentheses of `vec2u()` and its like with a zero in them. Without one, naga counts
    /// the vector as one component of a longer constant, and takes the wrong ones after it.
    #[inline]
    const fn zero_argument(&mut self, vector: Value) {
        let ty = self.module.values[vector.0 as usize].ty;
        self.text.put(match ty.scalar() {
            Scalar::Bool => piece!("(false)"),
            _ => piece!("(0)"),
        });
        self.previous = TokenKind::CloseParen;
    }

    /// Writes two operators that undo each other, after which naga has each component of the vector.
    #[inline]
    const fn twice_negated(&mut self, zero: Value) {
        self.text.put(match self.module.values[zero.0 as usize].ty {
            ty if ty.is_float() => piece!("- -"),
            ty if ty.is_integer() => piece!("~~"),
            _ => piece!("!!"),
        });
    }

    /// Writes a space if a constant that starts with a token of this kind needs one.
    #[inline]
    const fn separate(&mut self, next: TokenKind) {
        let joins = match next {
            TokenKind::Minus => matches!(self.previous, TokenKind::Minus),
            TokenKind::OpenParen => false,
            _ => self.previous.has_name(),
        };
        if joins {
            self.text.put(piece!(" "));
        }
    }
}
