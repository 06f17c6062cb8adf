//! The front end after the lexer: parse, order, check.

use crate::base::choices::Choices;
use crate::ir::diagnostic::Diagnostic;
use crate::ir::{self, Lexed, Summary, Warnings};
use crate::{check, parser};

/// The working memory of the front end.
pub struct Scratch<'a> {
    /// The parser's.
    pub parser: parser::Arenas<'a>,
    /// The checker's.
    pub check: check::Arenas<'a>,
}

/// Builds the module in `arenas`. After an error the summary is still good for wording it.
#[inline]
pub const fn analyse(
    lexed: Lexed,
    options: &Choices,
    mut arenas: ir::Arenas,
    scratch: Scratch,
) -> (Summary, Result<(), Diagnostic>) {
    let mut summary = Summary {
        types: 0,
        globals: 0,
        overrides: 0,
        consts: 0,
        functions: 0,
        filters: 0,
        dialect: options.dialect,
        extensions: ir::Extensions::NONE,
        capabilities: ir::Capabilities::NONE,
        unguarded: options.unguarded,
        hides_generator: false,
        pipeline_error: None,
        warnings: Warnings::NONE,
    };
    let parsed = parser::parse(
        lexed,
        options.dialect,
        scratch.parser,
        arenas.filters,
        &mut summary.warnings,
    );
    let result = match parsed {
        Ok(syntax) => check::check(
            lexed,
            syntax,
            options,
            arenas.lend(),
            scratch.check,
            &mut summary,
        ),
        Err(error) => Err(error),
    };
    if let (1.., Ok(())) = (options.unguarded.0, &result) {
        ir::unguard(arenas, summary.functions, options.unguarded);
    }
    (summary, result)
}
