//! Text to tokens. Equal spellings get equal ids, and template brackets are settled, so no later
//! phase compares text or wonders what a `<` is.
//!
//! The end of a word or a comment is found in a window of sixteen bytes, by arithmetic on all the
//! bytes at once.

mod blank;
mod names;
mod number;
mod seeds;
mod sources;
mod template;
mod words;

pub use names::modulus;
pub use words::PREDECLARED;

use crate::base::choices::Dialect;
use crate::base::limits::{BYTES_PER_UNIT, MAX_EXPRESSION_DEPTH, MAX_SOURCE_BYTES};
use crate::base::origins::Origins;
use crate::base::source::{Source, joined_len};
use crate::base::support::{arenas, attempt, copy_to, slice};
use crate::base::wide::{WINDOW, Windows, piece_of, window};
use crate::ir::diagnostic::{Diagnostic, Place};
use crate::ir::{Kind, Lexed, Name, NameId, Token, TokenId, TokenKind};
use names::{count_bytes, is_plain_word, word_mask};
use number::{is_plain_number, number_mask};
use template::Templates;

arenas! {
    text: u8 = 0; BYTES_PER_UNIT,
    tokens: Token = Token { kind: TokenKind::End, name: NameId(0), start: 0 }; BYTES_PER_UNIT,
    names: Name = names::UNUSED; BYTES_PER_UNIT / 4,
    /// For each hash, the latest name that has it.
    buckets: u32 = 0; BYTES_PER_UNIT / 4,
}

/// How much of its arenas the lexer filled.
#[derive(Clone, Copy)]
pub struct Counts {
    /// Tokens, the end included.
    pub tokens: usize,
    /// Distinct spellings, the empty one included.
    pub names: usize,
}

impl Counts {
    /// Views what the lexer left in `arenas`.
    #[inline]
    pub const fn view<'a>(self, arenas: &'a Arenas, origins: Option<&'a Origins<'a>>) -> Lexed<'a> {
        Lexed {
            text: arenas.text,
            tokens: slice(arenas.tokens, 0, self.tokens as u32),
            names: slice(arenas.names, 0, self.names as u32),
            origins,
        }
    }
}

struct Lexer<'a> {
    text: &'a [u8],
    windows: Windows<'a>,
    /// The offset of the zero byte after the source being read.
    end: usize,
    names: &'a mut [Name],
    name_count: usize,
    name_capacity: usize,
    buckets: &'a mut [u32],
    /// The number of buckets in use. It has no small factor, so it spreads keys well.
    modulus: u128,
    /// The first error. Whatever sets it also returns the end of the source as its position.
    error: Option<Diagnostic>,
}

/// `byte` in each of a window's sixteen places.
#[inline]
const fn each(byte: u8) -> u128 {
    u128::MAX / 0xff * byte as u128
}

/// Splits `sources` into tokens. The arenas need [`units_for_bytes`](crate::base::limits::units_for_bytes).
#[inline]
pub const fn lex(
    sources: &[Source],
    dialect: Dialect,
    arenas: Arenas,
) -> Result<Counts, Diagnostic> {
    let Arenas {
        text,
        tokens,
        names,
        buckets,
    } = arenas;
    let seeds = attempt!(join(sources, dialect, text));
    let mut lexer = Lexer {
        text,
        windows: Windows::new(text),
        end: 0,
        name_count: 1,
        name_capacity: names.len(),
        names,
        modulus: names::modulus(buckets.len()),
        buckets,
        error: None,
    };
    lexer.seed(seeds, dialect);
    let (mut rest, mut start, mut count) = (sources, 0, 0);
    let mut templates = Templates::new();
    while let [source, later @ ..] = rest {
        lexer.end = start + source.text.len();
        if let [0xef, 0xbb, 0xbf, ..] = source.text.as_bytes() {
            start += 3;
        }
        let first = count;
        count = lexer.scan(start, tokens, count, &mut templates);
        if let Some(error) = lexer.error {
            return Err(error);
        }
        if first > 0 && templates.too_deep.is_none() {
            let earlier = sources.split_at(sources.len() - rest.len()).0;
            count = sources::merge(earlier, source, tokens, first, count);
        }
        start = lexer.end + 1;
        rest = later;
    }
    if let Some(token) = templates.too_deep {
        let at = tokens[token.0 as usize].start;
        let what = "open brackets and operators in an expression";
        return Err(Diagnostic::over_limit(
            Place::Bytes(at, at + 1),
            MAX_EXPRESSION_DEPTH,
            what,
        ));
    }
    tokens[count].start = lexer.end as u32;
    Ok(Counts {
        tokens: count + 1,
        names: lexer.name_count,
    })
}

/// Copies the sources into `text`, leaving a zero byte after each, and then the seed names.
/// Returns where those start.
#[inline]
const fn join(
    mut sources: &[Source],
    dialect: Dialect,
    text: &mut [u8],
) -> Result<usize, Diagnostic> {
    let len = joined_len(sources);
    if len > MAX_SOURCE_BYTES {
        return Err(Diagnostic::over_limit(
            Place::Nowhere,
            MAX_SOURCE_BYTES,
            "bytes of source",
        ));
    }
    if len + const { NameId::SEEDS.len() + NameId::WGPU_SEEDS.len() + 2 * WINDOW } > text.len() {
        return Err(Diagnostic::out_of_room(Place::Nowhere, "source text"));
    }
    let mut at = 0;
    while let [source, rest @ ..] = sources {
        at = copy_to(text, at, source.text.as_bytes()) + 1;
        sources = rest;
    }
    at = copy_to(text, at, NameId::SEEDS);
    if let Dialect::Wgpu = dialect {
        copy_to(text, at, NameId::WGPU_SEEDS);
    }
    Ok(len)
}

impl Lexer<'_> {
    /// Records an error, and returns the position at which scanning stops.
    #[inline]
    const fn fail(&mut self, error: Diagnostic) -> usize {
        if self.error.is_none() {
            self.error = Some(error);
        }
        self.end
    }

    /// Reads one source from `at` on, after `count` earlier tokens. Returns the new count.
    #[inline]
    const fn scan(
        &mut self,
        mut at: usize,
        tokens: &mut [Token],
        mut count: usize,
        templates: &mut Templates,
    ) -> usize {
        use TokenKind as T;
        let (text, windows, modulus) = (self.text, self.windows, self.modulus);
        let mut names = &mut *self.names;
        let mut buckets = &mut *self.buckets;
        let known_words = &words::TABLE;
        // Whether a `<` is waiting to learn if it opens a template list.
        let mut pending = false;
        'token: loop {
            // Skips a blank, with the spaces or tabs that indent what follows.
            macro_rules! skip_blank {
                () => {{
                    at += match window!(windows, at) as u64 >> 8_u32 {
                        0x20_2020_2020_2020 => 8,
                        next if next as u32 == 0x2020_2020 => 5,
                        next if matches!(next as u16, 0x2020 | 0x0909) => 3,
                        _ => 1,
                    };
                    continue 'token;
                }};
            }
            let mut first = text[at];
            match first {
                b' ' => {
                    at += 1;
                    first = text[at];
                }
                b'\n' => skip_blank!(),
                _ => {}
            }
            let token = &mut tokens[count];
            token.start = at as u32;
            macro_rules! take {
                ($kind:ident, $len:literal) => {{
                    token.kind.0 = Kind::$kind as u8;
                    at += $len;
                }};
            }
            // An operator of one character, or of two with any of these second characters.
            macro_rules! operator {
                ($alone:ident $(, $second:literal => $pair:ident)+) => {
                    match text[at + 1] {
                        $($second => take!($pair, 2),)+
                        _ => take!($alone, 1),
                    }
                };
            }
            // Goes on at a position that a method finds. Since that may add a name, the tables are
            // borrowed anew.
            macro_rules! resume_at {
                ($position:expr) => {{
                    at = $position;
                    names = self.names;
                    buckets = self.buckets;
                    continue 'token;
                }};
            }
            // Takes the word or number that a method finds.
            macro_rules! take_name {
                ($name:expr) => {{
                    let name = $name;
                    if let 0 = name {
                        resume_at!(self.skip_unusual(at));
                    }
                    let entry = &self.names[name as usize];
                    token.kind = entry.kind;
                    token.name.0 = name;
                    count += 1;
                    resume_at!(at + entry.len as usize)
                }};
            }
            // Takes the name that has this key, if there is one.
            macro_rules! take_if_seen {
                ($key:ident, $bucket:ident) => {
                    let mut name = buckets[$bucket];
                    loop {
                        if let 0 = name {
                            break;
                        }
                        let entry = &names[name as usize];
                        if entry.key == $key {
                            token.kind = entry.kind;
                            token.name.0 = name;
                            at += entry.len as usize;
                            count += 1;
                            continue 'token;
                        }
                        name = entry.next.0;
                    }
                };
            }
            // Adds the name that has this key, if there is room, and takes it. `$define` says what
            // `$entry` and the token are.
            macro_rules! take_new {
                ($key:ident, $mask:ident, $bucket:ident, |$entry:ident| $define:block) => {
                    let index = self.name_count;
                    if index < self.name_capacity {
                        self.name_count = index + 1;
                        let len = count_bytes!($mask);
                        let $entry = &mut names[index];
                        $entry.piece = piece_of!($key, len);
                        $entry.key = $key;
                        $entry.start = at as u32;
                        $entry.len = len as u32;
                        $define
                        let name = index as u32;
                        let head = &mut buckets[$bucket];
                        $entry.next.0 = *head;
                        *head = name;
                        token.name.0 = name;
                        at += len as usize;
                        count += 1;
                        continue 'token;
                    }
                };
            }

            // The arms are tried in order, so the most frequent come first.
            'punctuation: {
                match first {
                    b'a'..=b'z' => break 'punctuation,
                    b'(' => take!(OpenParen, 1),
                    b')' => take!(CloseParen, 1),
                    b',' => take!(Comma, 1),
                    b';' => take!(Semicolon, 1),
                    b'.' if text[at + 1] ^ b'0' > 9 => take!(Period, 1),
                    b':' => take!(Colon, 1),
                    b'=' => operator!(Equal, b'=' => EqualEqual),
                    b'{' => take!(OpenBrace, 1),
                    b'}' => take!(CloseBrace, 1),
                    b'*' => operator!(Star, b'=' => StarEqual),
                    b'/' => match text[at + 1] {
                        b'/' => resume_at!(self.skip_line_comment(at)),
                        b'*' => resume_at!(self.skip_block_comment(at)),
                        b'=' => take!(SlashEqual, 2),
                        _ => take!(Slash, 1),
                    },
                    b'<' => match text[at + 1] {
                        b'=' => take!(LessEqual, 2),
                        b'<' if text[at + 2] == b'=' => take!(ShiftLeftEqual, 3),
                        b'<' => take!(ShiftLeft, 2),
                        _ => {
                            take!(Less, 1);
                            pending = templates.consider(tokens, count) || pending;
                            count += 1;
                            continue 'token;
                        }
                    },
                    b'>' => match text[at + 1] {
                        _ if pending && templates.closes() => take!(CloseTemplate, 1),
                        b'=' => take!(GreaterEqual, 2),
                        b'>' if text[at + 2] == b'=' => take!(ShiftRightEqual, 3),
                        b'>' => take!(ShiftRight, 2),
                        _ => take!(Greater, 1),
                    },
                    b'-' => match text[at + 1] {
                        b'>' => take!(Arrow, 2),
                        b'=' => take!(MinusEqual, 2),
                        b'-' => {
                            let ends = self.ends_statement(at + 2);
                            names = self.names;
                            buckets = self.buckets;
                            if ends {
                                take!(MinusMinus, 2)
                            } else {
                                take!(Minus, 1)
                            }
                        }
                        _ => take!(Minus, 1),
                    },
                    b'+' => operator!(Plus, b'=' => PlusEqual, b'+' => PlusPlus),
                    b'@' => take!(At, 1),
                    b'[' => take!(OpenBracket, 1),
                    b']' => take!(CloseBracket, 1),
                    b' ' | b'\n' | b'\t' | b'\r' | 0x0b | 0x0c => skip_blank!(),
                    b'%' => operator!(Percent, b'=' => PercentEqual),
                    b'&' => operator!(Ampersand, b'=' => AmpersandEqual, b'&' => AndAnd),
                    b'|' => operator!(Bar, b'=' => BarEqual, b'|' => BarBar),
                    b'^' => operator!(Caret, b'=' => CaretEqual),
                    b'!' => operator!(Bang, b'=' => BangEqual),
                    b'~' => take!(Tilde, 1),
                    0 if at == self.end => {
                        token.kind = T::End;
                        return count;
                    }
                    ..b'A' => {
                        let bytes = window!(windows, at);
                        number_mask!(bytes => mask, letters, periods);
                        let key = bytes & mask;
                        let bucket = (key % modulus) as usize;
                        take_if_seen!(key, bucket);
                        if is_plain_number!(first, mask, letters, periods) {
                            take_new!(key, mask, bucket, |entry| {
                                entry.kind.0 = Kind::Number as u8;
                                token.kind.0 = Kind::Number as u8;
                            });
                        }
                        take_name!(self.unusual_number(at))
                    }
                    _ => break 'punctuation,
                }
                if pending {
                    pending = templates.track(tokens, count);
                }
                count += 1;
                continue 'token;
            }

            let bytes = window!(windows, at);
            let mask = word_mask!(bytes);
            let key = bytes & mask;
            let bucket = (key % modulus) as usize;
            take_if_seen!(key, bucket);
            if is_plain_word!(key) {
                take_new!(key, mask, bucket, |entry| {
                    let known = words::find!(known_words, key);
                    let kind = known.kind.0;
                    entry.kind.0 = kind;
                    token.kind.0 = kind;
                    entry.word = known.word;
                });
            }
            take_name!(self.unusual_word(at, key));
        }
    }
}
