//! Wording a diagnostic and laying it out as rustc would.

use super::signatures::write_signatures;
use super::snippet::{Position, digits, write_plain, write_snippet};
use crate::base::choices::{Choices, OverrideKey};
use crate::base::float;
use crate::base::message::Message;
use crate::base::origins::{Importers, Origins};
use crate::base::source::{Source, locate};
use crate::ir::diagnostic::{Arg, Code, Diagnostic, Place};
use crate::ir::{
    Function, Lexed, Module, NameId, Override, Scalar, Severity, TokenId, TokenKind, Type, fold,
};
use crate::reflect::type_name::write_type;

/// What a diagnostic's places and arguments refer to.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    sources: &'a [Source<'a>],
    options: &'a Choices<'a>,
    lexed: Lexed<'a>,
    types: &'a [Type],
    overrides: &'a [Override],
    functions: &'a [Function],
    #[cfg(feature = "interpreter")]
    given: [&'a str; 2],
}

impl<'a> Context<'a> {
    /// For the diagnostics of the linker and the lexer.
    #[inline]
    pub const fn of_sources(
        sources: &'a [Source<'a>],
        options: &'a Choices<'a>,
        origins: Option<&'a Origins<'a>>,
    ) -> Self {
        Self {
            sources: match origins {
                Some(origins) => origins.sources,
                None => sources,
            },
            options,
            lexed: Lexed {
                origins,
                ..Lexed::EMPTY
            },
            types: &[],
            overrides: &[],
            functions: &[],
            #[cfg(feature = "interpreter")]
            given: [""; 2],
        }
    }

    /// For the diagnostics of any later phase. The module may be one whose checking failed.
    #[inline]
    pub const fn with_module(self, module: &Module<'a>) -> Self {
        Self {
            lexed: module.lexed,
            types: module.types,
            overrides: module.overrides,
            functions: module.functions,
            ..self
        }
    }

    /// For the interpreter's, with what each [`Arg::Given`] stands for.
    #[cfg(feature = "interpreter")]
    #[inline]
    pub const fn with_given(self, given: [&'a str; 2]) -> Self {
        Self { given, ..self }
    }

    /// The source, and the bytes in it, that `place` covers.
    #[inline]
    const fn span(&self, place: Place) -> Option<Span> {
        let (start, end) = match place {
            Place::Bytes(start, end) => (start, end),
            Place::Tokens(first, last) => (
                self.lexed.tokens[first.0 as usize].start,
                self.lexed.token_end(last),
            ),
            Place::Expression(first) => (
                self.lexed.tokens[first.0 as usize].start,
                self.lexed.token_end(expression_end(&self.lexed, first)),
            ),
            Place::Nowhere => return None,
        };
        if self.sources.is_empty() {
            return None;
        }
        let (start, end) = match self.lexed.origins {
            Some(origins) => origins.authored(start, end),
            None => (start, end),
        };
        let (source, offset) = locate(self.sources, start);
        let text = self.sources[source].text.as_bytes();
        let end = offset + end.saturating_sub(start) as usize;
        let end = if end < text.len() { end } else { text.len() };
        Some(Span {
            source,
            start: offset,
            end,
            position: Position::of(text, offset),
        })
    }
}

/// The last token of the whole expression that starts at `first`.
#[inline]
const fn expression_end(lexed: &Lexed, first: TokenId) -> TokenId {
    use TokenKind as T;
    let (mut last, mut depth) = (first.0 as usize, 0_u32);
    loop {
        match lexed.tokens[last].kind {
            T::OpenParen | T::OpenBracket | T::OpenTemplate => depth += 1,
            T::CloseParen | T::CloseBracket | T::CloseTemplate => depth = depth.saturating_sub(1),
            _ => {}
        }
        match (lexed.tokens[last + 1].kind, depth) {
            (
                T::CloseParen
                | T::CloseBracket
                | T::CloseTemplate
                | T::Comma
                | T::Colon
                | T::Semicolon
                | T::OpenBrace
                | T::At,
                0,
            ) => break,
            (next, _) if next.is_update() || matches!(next, T::End) => break,
            _ => last += 1,
        }
    }
    TokenId(last as u32)
}

/// A place in one source.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// The index of the source.
    pub source: usize,
    /// The offset of the first byte in that source.
    pub start: usize,
    /// The offset past the last.
    pub end: usize,
    /// The line and column of the first.
    pub position: Position,
}

/// A diagnostic in words.
#[derive(Clone, Copy)]
#[cfg_attr(
    not(feature = "runtime"),
    allow(dead_code, reason = "a constant shows only the text")
)]
pub struct Rendered {
    /// Its kind.
    pub code: Code,
    /// How much it matters.
    pub severity: Severity,
    /// What it points at.
    pub span: Option<Span>,
    /// The whole report, without a final line break.
    pub text: Message,
    /// The bytes of `text` that say what is wrong.
    pub headline: (usize, usize),
    /// Those of the suggestion, the advice and the word on dialects, each empty if there is none.
    pub help: [(usize, usize); 3],
}

/// Puts `diagnostic` into words.
#[inline]
pub const fn render(diagnostic: &Diagnostic, context: &Context) -> Rendered {
    let mut out = Message::new();
    out.text(diagnostic.severity.name())
        .text("[")
        .text(diagnostic.code.id())
        .text("]: ");
    let start = out.len();
    write_text(&mut out, diagnostic.text, diagnostic, context);
    let headline = (start, out.len());
    out.text("\n");

    let span = context.span(diagnostic.place);
    let mut spans = [span, None, None, None];
    let (mut index, mut gutter) = (0, 1);
    while index < spans.len() {
        if index > 0
            && let Some(note) = diagnostic.notes[index - 1]
        {
            spans[index] = context.span(note.place);
        }
        if let Some(span) = spans[index]
            && digits(span.position.line) > gutter
        {
            gutter = digits(span.position.line);
        }
        index += 1;
    }
    index = 0;
    while index < spans.len() {
        if index > 0
            && let Some(note) = diagnostic.notes[index - 1]
        {
            write_text(out.text("note: "), note.text, diagnostic, context);
            out.text("\n");
        }
        if let Some(Span {
            source,
            start,
            end,
            position,
        }) = spans[index]
        {
            let source = &context.sources[source];
            write_plain(out.repeat(" ", gutter).text("--> "), source.name.as_bytes());
            out.text(":").number(position.line as i64);
            out.text(":").number(position.column as i64).text("\n");
            write_snippet(
                &mut out,
                source.text.as_bytes(),
                position,
                (start, end),
                gutter,
            );
        }
        index += 1;
    }
    let mut help = [(0, 0); 3];
    if !matches!(diagnostic.suggestion, Arg::None) {
        let start = out.repeat(" ", gutter).text(" = help: ").len();
        write_arg(out.text("did you mean `"), diagnostic.suggestion, context);
        help[0] = (start, out.text("`?").len());
        out.text("\n");
    }
    if !diagnostic.help.is_empty() {
        let start = out.repeat(" ", gutter).text(" = help: ").len();
        write_text(&mut out, diagnostic.help, diagnostic, context);
        help[1] = (start, out.len());
        out.text("\n");
    }
    if diagnostic.is_lifted_by_wgpu {
        let start = out.repeat(" ", gutter).text(" = help: ").len();
        out.text("wgpu's dialect allows this, though browsers do not: ");
        out.text("use `Options::dialect(Dialect::Wgpu)` or `--dialect wgpu`");
        help[2] = (start, out.len());
    }
    out.trim_end();
    if let (Some(origins), Some(span)) = (context.lexed.origins, span) {
        write_importers(&mut out, origins, span.source, gutter);
    }
    Rendered {
        code: diagnostic.code,
        severity: diagnostic.severity,
        span,
        text: out,
        headline,
        help,
    }
}

/// Appends the chain of imports that led from the root to a source.
#[inline]
const fn write_importers(out: &mut Message, origins: &Origins, source: usize, gutter: usize) {
    let mut importers = Importers::of(origins, source);
    while let Some((Source { name, text, .. }, offset)) = importers.pop_first() {
        let position = Position::of(text.as_bytes(), offset);
        out.text("\n").repeat(" ", gutter);
        write_plain(out.text(" = note: imported from "), name.as_bytes());
        out.text(":").number(position.line as i64);
        out.text(":").number(position.column as i64);
    }
}

#[inline]
const fn write_text(out: &mut Message, text: &str, diagnostic: &Diagnostic, context: &Context) {
    let mut text = text.as_bytes();
    loop {
        text = match text {
            [b'{', index @ b'0'..=b'3', b'}', rest @ ..] => {
                write_arg(out, diagnostic.args[(*index - b'0') as usize], context);
                rest
            }
            [byte, rest @ ..] => {
                out.bytes(&[*byte]);
                rest
            }
            [] => return,
        };
    }
}

#[inline]
const fn write_arg(out: &mut Message, arg: Arg, context: &Context) {
    let lexed = &context.lexed;
    match arg {
        Arg::None => {}
        Arg::Text(text) => _ = out.text(text),
        Arg::Name(name) => _ = out.name(lexed.shown(name)),
        Arg::Wording(wording) => {
            if let Some(origins) = lexed.origins {
                write_plain(out, origins.wording(wording));
            }
        }
        Arg::Token(token) if lexed.tokens[token.0 as usize].kind.has_name() => {
            out.name(lexed.shown(lexed.name_of(token)));
        }
        Arg::Token(token) => _ = out.name(lexed.token_text(token)),
        Arg::Type(ty) => write_type(out, lexed, context.types, ty),
        Arg::Number(number) => _ = out.number(number),
        #[cfg(feature = "lints")]
        Arg::Flag(index) => {
            if let crate::base::choices::Setting::Flag { name, .. } =
                context.options.settings[index as usize]
            {
                write_plain(out, name.as_bytes());
            }
        }
        Arg::CodePoint(code) => {
            let mut shift = if code > 0xfffff {
                24
            } else if code > 0xffff {
                20
            } else {
                16
            };
            while shift > 0 {
                shift -= 4;
                out.bytes(&[b"0123456789ABCDEF"[(code >> shift & 15) as usize]]);
            }
        }
        Arg::Scalar(ty, bits) => write_scalar(out, ty.scalar(), bits),
        Arg::Types(types, count) => {
            let mut index = 0;
            while index < count as usize && index < types.len() {
                out.text(if index > 0 { ", " } else { "" });
                write_type(out, lexed, context.types, types[index]);
                index += 1;
            }
            out.text(if count as usize > index { ", …" } else { "" });
        }
        Arg::Choices(mut choices) => {
            while let [choice, rest @ ..] = choices {
                let separator = match rest {
                    [] => "",
                    [_] => " or ",
                    _ => ", ",
                };
                out.text("`").text(choice).text("`").text(separator);
                choices = rest;
            }
        }
        Arg::Overloads(builtin) => write_signatures(out, builtin, context.options.dialect),
        Arg::Overrides => {
            let (mut overrides, mut listed) = (context.overrides, 0);
            while let [declared, rest @ ..] = overrides {
                list_name(out, lexed, declared.name, &mut listed);
                overrides = rest;
            }
            out.text(if listed == 0 { "none" } else { "" });
        }
        Arg::EntryPoints => {
            let (mut functions, mut listed) = (context.functions, 0);
            while let [function, rest @ ..] = functions {
                if function.stage.is_some() {
                    list_name(out, lexed, function.name, &mut listed);
                }
                functions = rest;
            }
            out.text(if listed == 0 { "none" } else { "" });
        }
        Arg::OverrideKey(index) => match context.options.overrides[index as usize].0 {
            OverrideKey::Name(name) => write_plain(out, name.as_bytes()),
            OverrideKey::Id(id) => _ = out.text("@id(").number(id as i64).text(")"),
        },
        #[cfg(feature = "interpreter")]
        Arg::Given(index) => write_plain(out, context.given[index].as_bytes()),
        Arg::SelectedEntryPoint => {
            if let Some(name) = context.options.entry_point {
                write_plain(out, name.as_bytes());
            }
        }
    }
}

#[inline]
const fn list_name(out: &mut Message, lexed: &Lexed, name: NameId, listed: &mut usize) {
    out.text(if *listed > 0 { ", `" } else { "`" })
        .name(lexed.shown(name))
        .text("`");
    *listed += 1;
}

#[inline]
const fn write_scalar(out: &mut Message, scalar: Scalar, bits: u64) {
    match (scalar, fold::format_of(scalar), fold::rank(scalar, bits)) {
        (Scalar::Bool, ..) => out.text(if bits == 0 { "false" } else { "true" }),
        (_, Some(format), _) => {
            let digits = float::decimal(format, bits);
            out.bytes(digits.bytes.split_at(digits.len).0)
        }
        (.., number) => out.wide_number(number),
    };
}
