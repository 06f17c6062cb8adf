//! Tokens to nodes. The parser checks the grammar, where attributes stand, and scopes: each
//! identifier leaves it resolved to a local or to the module's level. Nothing recurses; what the
//! shader nests is kept on two stacks, of open operators and of open blocks.

mod attribute;
mod block;
mod declaration;
mod directive;
mod expression;
mod header;
mod node;
mod scope;
mod statement;

pub use node::*;

use crate::base::choices::Dialect;
use crate::base::limits::{MAX_BLOCK_DEPTH, MAX_EXPRESSION_DEPTH, TOKENS_PER_UNIT};
use crate::base::support::{DONE, Stop, arenas, attempt, slice};
use crate::ir::diagnostic::{Arg, Diagnostic, Place, problem};
use crate::ir::{Extensions, Filter, Lexed, NameId, Token, TokenId, TokenKind, Warnings};
use block::Block;
use expression::Pending;

arenas! {
    /// No statement or declaration makes more than three nodes for two tokens.
    nodes: Node = Node {
        kind: NodeKind::Symbol, symbol: Symbol(0), token: TokenId(0), last: TokenId(0), keep: false,
    }; TOKENS_PER_UNIT * 3 / 2,
    decls: Decl = Decl::UNUSED; TOKENS_PER_UNIT / 3 + 1,
    mentions: Mention = Mention { name: NameId(0), token: TokenId(0) }; TOKENS_PER_UNIT / 2 + 1,
    locals: Local = Local {
        name: NameId(0), token: TokenId(0), end: TokenId(0), duplicates: 0, hidden: 0, position: 0,
    }; TOKENS_PER_UNIT / 3 + 1,
    /// The locals in scope, innermost last.
    in_scope: u32 = 0; TOKENS_PER_UNIT / 3 + 1,
    names: NameUse = NameUse {
        decl: 0, local: 0, mentioned_in: 0, declared_in: 0, declarations: 0,
    }; TOKENS_PER_UNIT,
}

/// The parser's result.
#[derive(Clone, Copy)]
pub struct Syntax<'a> {
    /// The nodes of all declarations.
    pub nodes: &'a [Node],
    /// The declarations, in the order written.
    pub decls: &'a [Decl],
    /// The mentions of all declarations.
    pub mentions: &'a [Mention],
    /// The parameters and local declarations, in the order of their symbols.
    pub locals: &'a [Local],
    /// What is known of each name.
    pub names: &'a [NameUse],
    /// The enabled extensions.
    pub extensions: Extensions,
    /// Whether any declaration other than a member has the name of a type generator.
    pub hides_generator: bool,
    /// How many diagnostic filters were written.
    pub filters: u32,
    /// Whether each declaration mentions only those before it.
    pub is_in_order: bool,
}

/// A step that may have recorded an error.
type Parsed<T = ()> = Result<T, Stop>;

struct Parser<'a, 'm> {
    lexed: Lexed<'a>,
    dialect: Dialect,
    tokens: &'a [Token],
    /// The next token. It never passes the end, which nothing accepts.
    at: usize,
    nodes: &'a mut [Node],
    node_count: usize,
    decls: &'a mut [Decl],
    /// Declarations begun, and so the number of the current one.
    decl_count: u32,
    mentions: &'a mut [Mention],
    mention_count: usize,
    names: &'a mut [NameUse],
    locals: &'a mut [Local],
    local_count: usize,
    /// The symbol of the first local.
    first_local: u32,
    in_scope: &'a mut [u32],
    in_scope_count: u32,
    /// Where the innermost scope starts in `in_scope`.
    scope: u32,
    pending: [Pending; MAX_EXPRESSION_DEPTH + 1],
    blocks: [Block; MAX_BLOCK_DEPTH],
    depth: usize,
    attributes: attribute::Written,
    controls: directive::Controls,
    extensions: Extensions,
    hides_generator: bool,
    is_in_order: bool,
    filters: &'m mut [Filter],
    filter_count: u32,
    warnings: &'m mut Warnings,
    error: Option<Diagnostic>,
}

/// Parses a module. It fills in the module's `filters` as it goes.
#[inline]
pub const fn parse<'a>(
    lexed: Lexed<'a>,
    dialect: Dialect,
    arenas: Arenas<'a>,
    filters: &mut [Filter],
    warnings: &mut Warnings,
) -> Result<Syntax<'a>, Diagnostic> {
    if lexed.tokens.len() >= arenas.names.len() {
        return Err(Diagnostic::out_of_room(Place::Nowhere, "tokens"));
    }
    let mut parser = Parser {
        lexed,
        dialect,
        tokens: lexed.tokens,
        at: 0,
        nodes: arenas.nodes,
        node_count: 0,
        decls: arenas.decls,
        decl_count: 0,
        mentions: arenas.mentions,
        mention_count: 0,
        names: arenas.names,
        locals: arenas.locals,
        local_count: 0,
        first_local: lexed.names.len() as u32,
        in_scope: arenas.in_scope,
        in_scope_count: 0,
        scope: 0,
        pending: [Pending::BOTTOM; MAX_EXPRESSION_DEPTH + 1],
        blocks: [Block::UNUSED; MAX_BLOCK_DEPTH],
        depth: 0,
        attributes: attribute::Written::NONE,
        controls: directive::Controls::NONE,
        extensions: Extensions::NONE,
        hides_generator: false,
        is_in_order: true,
        filters,
        filter_count: 0,
        warnings,
        error: None,
    };
    let _ = parser.module();
    if let Some(error) = parser.error {
        return Err(error);
    }
    Ok(Syntax {
        nodes: parser.nodes,
        decls: slice(parser.decls, 0, parser.decl_count),
        mentions: parser.mentions,
        locals: slice(parser.locals, 0, parser.local_count as u32),
        names: parser.names,
        extensions: parser.extensions,
        hides_generator: parser.hides_generator,
        filters: parser.filter_count,
        is_in_order: parser.is_in_order,
    })
}

/// The kind of the next token.
macro_rules! next {
    ($parser:ident) => {{
        // Indexing a local is cheaper than indexing a field.
        let tokens = $parser.tokens;
        tokens[$parser.at].kind
    }};
}
use next;

/// Takes the next token if it is of this kind.
macro_rules! accept {
    ($parser:ident, $kind:ident) => {{
        let tokens = $parser.tokens;
        let at = $parser.at;
        match tokens[at].kind {
            $crate::ir::TokenKind::$kind => {
                $parser.at = at + 1;
                true
            }
            _ => false,
        }
    }};
}
use accept;

/// Takes the next token, which must be of this kind; `$what` words the error.
macro_rules! demand {
    ($parser:ident, $kind:ident, $what:expr) => {
        let tokens = $parser.tokens;
        let at = $parser.at;
        let $crate::ir::TokenKind::$kind = tokens[at].kind else {
            return $parser.expected($what);
        };
        $parser.at = at + 1;
    };
}
use demand;

/// Appends a node for the token at `$token`.
macro_rules! push {
    ($parser:ident, $kind:expr, $token:expr) => {{
        let count = $parser.node_count;
        let node = &mut $parser.nodes[count];
        node.kind = $kind;
        node.token.0 = $token as u32;
        $parser.node_count = count + 1;
    }};
}
use push;

impl Parser<'_, '_> {
    #[inline]
    const fn module(&mut self) -> Parsed {
        if let TokenKind::Enable | TokenKind::Requires | TokenKind::Diagnostic = next!(self) {
            attempt!(self.directives());
        }
        loop {
            match next!(self) {
                TokenKind::End => return DONE,
                TokenKind::Semicolon => self.at += 1,
                first => attempt!(self.declaration(first)),
            }
        }
    }

    #[inline]
    const fn here(&self) -> TokenId {
        TokenId(self.at as u32)
    }

    #[inline]
    const fn fail<T>(&mut self, error: Diagnostic) -> Parsed<T> {
        self.error = Some(error);
        Err(Stop)
    }

    /// Checks that the module is in wgpu's dialect, which the word at `token` belongs to.
    #[inline]
    const fn require_wgpu(&mut self, token: TokenId) -> Parsed {
        match self.dialect {
            Dialect::Wgpu => DONE,
            Dialect::Standard => self.fail(Diagnostic::of_wgpu(token)),
        }
    }

    #[inline]
    const fn over_limit<T>(&mut self, limit: usize, what: &'static str) -> Parsed<T> {
        self.fail(Diagnostic::over_limit(
            Place::Tokens(self.here(), self.here()),
            limit,
            what,
        ))
    }

    /// Reports that the next token is not `what`.
    #[inline]
    const fn expected<T>(&mut self, what: &'static str) -> Parsed<T> {
        let (here, what) = (self.here(), Arg::Text(what));
        let found = Arg::Token(here);
        let error = match next!(self) {
            TokenKind::End => {
                let last = TokenId(here.0 - 1);
                return self.fail(problem!(
                    Syntax,
                    last,
                    "expected {0}, but the source ends after this",
                    what
                ));
            }
            TokenKind::Reserved => problem!(
                InvalidIdentifier,
                here,
                "`{0}` is a reserved word in WGSL",
                found
            )
            .help("choose another name"),
            TokenKind::OpenTemplate => {
                problem!(Syntax, here, "expected {0}, found a template list", what)
            }
            _ => problem!(Syntax, here, "expected {0}, found `{1}`", what, found),
        };
        if self.starts_line() && matches!(what, Arg::Text(text) if text.as_bytes()[1] == b';') {
            return self.fail(error.note(TokenId(here.0 - 1), "it probably belongs after this"));
        }
        self.fail(error)
    }

    /// Whether a line feed stands between the previous token and the next.
    #[inline]
    const fn starts_line(&self) -> bool {
        if self.at == 0 {
            return false;
        }
        let mut offset = self.tokens[self.at - 1].start as usize;
        while offset < self.tokens[self.at].start as usize {
            if self.lexed.text[offset] == b'\n' {
                return true;
            }
            offset += 1;
        }
        false
    }
}
