//! The front end after the lexer: parse, order, check.

use crate::base::choices::{Choices, Dialect};
use crate::base::source::Source;
use crate::base::support::copy_to;
use crate::ir::diagnostic::Diagnostic;
use crate::ir::{self, Filter, Lexed, Summary, Warnings};
use crate::parser::Syntax;
use crate::{check, parser};

/// The working memory of the front end.
pub struct Scratch<'a> {
    /// The parser's.
    pub parser: parser::Arenas<'a>,
    /// The checker's.
    pub check: check::Arenas<'a>,
}

/// Sources that are lexed and parsed. Of all options, only the dialect has a part in that.
pub struct Front<'a> {
    pub(crate) sources: &'a [Source<'a>],
    pub(crate) dialect: Dialect,
    pub(crate) lexed: Lexed<'a>,
    pub(crate) syntax: Syntax<'a>,
    pub(crate) filters: &'a [Filter],
    pub(crate) warnings: &'a Warnings,
}

/// The summary of a module before it is checked.
macro_rules! unchecked {
    ($options:ident, $warnings:expr) => {
        Summary {
            types: 0,
            globals: 0,
            overrides: 0,
            consts: 0,
            functions: 0,
            filters: 0,
            dialect: $options.dialect,
            extensions: ir::Extensions::NONE,
            capabilities: ir::Capabilities::NONE,
            unguarded: $options.unguarded,
            hides_generator: false,
            pipeline_error: None,
            warnings: $warnings,
        }
    };
}

/// Checks what is parsed, and takes out the guards that the options do without.
macro_rules! check_and_unguard {
    ($lexed:expr, $syntax:expr, $options:ident, $arenas:ident, $scratch:expr, $summary:ident) => {{
        let result = check::check(
            $lexed,
            $syntax,
            $options,
            $arenas.lend(),
            $scratch,
            &mut $summary,
        );
        if let (1.., Ok(())) = ($options.unguarded.0, &result) {
            ir::unguard($arenas, $summary.functions, $options.unguarded);
        }
        result
    }};
}

/// Builds the module in `arenas`. After an error the summary is still good for wording it.
#[inline]
pub const fn analyse(
    lexed: Lexed,
    options: &Choices,
    mut arenas: ir::Arenas,
    scratch: Scratch,
) -> (Summary, Result<(), Diagnostic>) {
    let mut summary = unchecked!(options, Warnings::NONE);
    let parsed = parser::parse(
        lexed,
        options.dialect,
        scratch.parser,
        arenas.filters,
        &mut summary.warnings,
    );
    let result = match parsed {
        Ok(syntax) => check_and_unguard!(lexed, syntax, options, arenas, scratch.check, summary),
        Err(error) => Err(error),
    };
    (summary, result)
}

/// As [`analyse`], for sources that are parsed already.
#[inline]
pub const fn resume(
    front: &Front,
    options: &Choices,
    mut arenas: ir::Arenas,
    scratch: check::Arenas,
) -> (Summary, Result<(), Diagnostic>) {
    let mut summary = unchecked!(options, *front.warnings);
    copy_to(arenas.filters, 0, front.filters);
    let result = check_and_unguard!(front.lexed, front.syntax, options, arenas, scratch, summary);
    (summary, result)
}
