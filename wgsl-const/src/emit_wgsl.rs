//! The WGSL projection: the author's tokens, packed tight, with float constants made exact.
//!
//! Projecting the output again gives the same text. Every choice made here therefore depends only
//! on what reaches the output.

mod constant;
mod edits;

use crate::diagnostic::{Diagnostic, Place};
use crate::ir::{CONSTANTS_PER_UNIT, Module, Value};
use crate::lexer::{TokenId, TokenKind};
use crate::limits::TOKENS_PER_UNIT;
use crate::support::arenas;
use crate::wide::{Piece, Text, Windows, pen, piece};
use edits::Edit;

arenas! {
    /// For each token, the change that starts there.
    edits: Edit = Edit::NONE; TOKENS_PER_UNIT,
    /// For each float constant, its literal, once written, if that fits a piece.
    spelled: Piece = Piece::EMPTY; CONSTANTS_PER_UNIT,
}

/// The text of each kind of token that has only one, and its length.
static SPELLINGS: [(u128, usize); TokenKind::COUNT] = {
    let mut spellings = [(0, 0); TokenKind::COUNT];
    let mut kind = 0;
    while kind < spellings.len() {
        let text = TokenKind::NAMES[kind];
        spellings[kind] = (Piece::new(text).0, text.len());
        kind += 1;
    }
    spellings
};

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
    let edits = match module.overrides {
        [] if !prune => 0,
        _ => edits::plan(module, prune, scratch.edits),
    };
    let mut writer = Writer {
        module,
        edits: scratch.edits,
        spelled: scratch.spelled,
        source: Windows::new(module.lexed.text),
        text: Text::new(out),
        previous: TokenKind::End,
        hidden: None,
    };
    let from = if edits == 0 { 0 } else { writer.edited(edits) };
    writer.tokens(from, module.lexed.tokens.len() - 1);
    if writer.text.fits() {
        Ok(writer.text.len)
    } else {
        Err(Diagnostic::out_of_room(Place::Nowhere, "WGSL text"))
    }
}

impl Writer<'_> {
    /// Writes up to the end of the `count`-th edit, and returns the next token to write.
    #[inline]
    const fn edited(&mut self, mut count: usize) -> usize {
        let mut from = 0;
        while count > 0 {
            let mut at = from;
            while self.edits[at].resume == 0 {
                at += 1;
            }
            self.tokens(from, at);
            let Edit {
                resume,
                initialiser,
            } = self.edits[at];
            if initialiser.0 != Value::NONE.0 {
                self.initialiser(initialiser);
            }
            from = resume as usize;
            count -= 1;
        }
        from
    }

    /// Writes the tokens from `index` up to `end`.
    ///
    /// In a valid module only these neighbours would run together: two words or numbers, `- -`
    /// and `/ *`. A `>` that closes a template list is found before any longer token is.
    #[inline]
    const fn tokens(&mut self, mut index: usize, end: usize) {
        use TokenKind as T;
        let (tokens, names) = (self.module.lexed.tokens, self.module.lexed.names);
        let (folded, spellings) = (self.module.folded, &SPELLINGS);
        let mut previous = self.previous;
        let mut after_word = previous.has_name();
        pen!(self.text, put, lift, lower);
        while index < end {
            macro_rules! unless_folded {
                () => {
                    let 0 = folded[index].value.0 else {
                        lift!();
                        self.previous = if after_word { T::Ident } else { previous };
                        index = self.folded(index);
                        previous = self.previous;
                        after_word = previous.has_name();
                        lower!();
                        continue;
                    };
                };
            }
            let token = &tokens[index];
            let 0 = token.name.0 else {
                unless_folded!();
                if after_word {
                    put!(b' ' as u128, 1);
                }
                after_word = true;
                index += 1;
                let name = &names[token.name.0 as usize];
                let 0 = name.piece.0 else {
                    put!(name.piece.0, name.len as usize);
                    continue;
                };
                lift!();
                self.text
                    .copy(self.source, name.start as usize, name.len as usize);
                lower!();
                continue;
            };
            match token.kind {
                T::OpenParen => {
                    unless_folded!();
                }
                T::Minus | T::Star => {
                    unless_folded!();
                    if !after_word
                        && let (T::Minus, T::Minus) | (T::Slash, T::Star) = (previous, token.kind)
                    {
                        put!(b' ' as u128, 1);
                    }
                }
                _ => {}
            }
            previous = token.kind;
            after_word = false;
            index += 1;
            let spelling = &spellings[previous.0 as usize];
            put!(spelling.0, spelling.1);
        }
        lift!();
        self.previous = if after_word { T::Ident } else { previous };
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
        if self.constant(run.value) {
            return run.last.0 as usize + 1;
        }
        let kind = self.module.lexed.tokens[index].kind;
        self.separate(kind);
        self.token(index);
        self.previous = kind;
        index + 1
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
