//! Expressions and types, by operator precedence over a stack of what is still open.

use super::{NodeKind, Parsed, Parser};
use crate::base::choices::Dialect;
use crate::base::limits::MAX_EXPRESSION_DEPTH;
use crate::base::support::{DONE, coded};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{BinaryOp, LogicalOp, TokenId, TokenKind, UnaryOp};

coded! {
    /// How much the caller wants. Within brackets, anything goes.
    pub struct Extent {
        /// A whole expression.
        Whole,
        /// No infix operators: the start of a statement.
        Operand,
        /// A name with its template list.
        Type,
    }
}

coded! {
    /// What is open: a group of operators that bind alike, or a bracket.
    struct Class {
        Multiplicative, Additive, Shift, Relational, BitAnd, BitOr, BitXor, And, Or, Prefix,
        /// `&`, whose operand stays a reference.
        AddressOf,
        Paren, Call, Index, Template, Bottom,
    }
}

/// An operator that lacks its last operand, or an open bracket.
#[derive(Clone, Copy)]
pub struct Pending {
    class: Class,
    /// An operator's node.
    node: NodeKind,
    token: u32,
    /// The arguments so far of a call or template list.
    count: u32,
}

impl Pending {
    pub const BOTTOM: Self = Self {
        class: Class::Bottom,
        node: NodeKind::Paren,
        token: 0,
        count: 0,
    };
}

coded! {
    /// What to do with what is open when an infix operator comes.
    struct Action {
        /// Close it: it binds at least as tightly.
        Close,
        /// Leave it open.
        Nest,
        /// The grammar has no such mixture.
        Refuse,
    }
}

/// The action for each open class (rows) and each coming one (columns).
#[rustfmt::skip]
static ACTIONS: [[Action; 9]; 16] = {
    const C: Action = Action::Close;
    const N: Action = Action::Nest;
    const X: Action = Action::Refuse;
    [   //*  +  << <  &  |  ^  && ||
        [C, C, X, C, X, X, X, C, C], // *
        [N, C, X, C, X, X, X, C, C], // +
        [X, X, X, C, X, X, X, C, C], // <<
        [N, N, N, X, X, X, X, C, C], // <
        [X, X, X, X, C, X, X, X, X], // &
        [X, X, X, X, X, C, X, X, X], // |
        [X, X, X, X, X, X, C, X, X], // ^
        [N, N, N, N, X, X, X, C, X], // &&
        [N, N, N, N, X, X, X, X, C], // ||
        [C; 9], [C; 9],                         // prefixes
        [N; 9], [N; 9], [N; 9], [N; 9], [N; 9], // brackets
    ]
};

/// The class and node of each infix operator, by its token's kind.
static INFIX: [(Class, NodeKind); TokenKind::COUNT] = {
    use {BinaryOp as Op, NodeKind::*, TokenKind as T};
    let mut table = [(Class::Bottom, Paren); TokenKind::COUNT];
    table[T::Star.0 as usize] = (Class::Multiplicative, Binary(Op::Multiply));
    table[T::Slash.0 as usize] = (Class::Multiplicative, Binary(Op::Divide));
    table[T::Percent.0 as usize] = (Class::Multiplicative, Binary(Op::Remainder));
    table[T::Plus.0 as usize] = (Class::Additive, Binary(Op::Add));
    table[T::Minus.0 as usize] = (Class::Additive, Binary(Op::Subtract));
    table[T::ShiftLeft.0 as usize] = (Class::Shift, Binary(Op::ShiftLeft));
    table[T::ShiftRight.0 as usize] = (Class::Shift, Binary(Op::ShiftRight));
    table[T::EqualEqual.0 as usize] = (Class::Relational, Binary(Op::Equal));
    table[T::BangEqual.0 as usize] = (Class::Relational, Binary(Op::NotEqual));
    table[T::Less.0 as usize] = (Class::Relational, Binary(Op::Less));
    table[T::LessEqual.0 as usize] = (Class::Relational, Binary(Op::LessEqual));
    table[T::Greater.0 as usize] = (Class::Relational, Binary(Op::Greater));
    table[T::GreaterEqual.0 as usize] = (Class::Relational, Binary(Op::GreaterEqual));
    table[T::Ampersand.0 as usize] = (Class::BitAnd, Binary(Op::And));
    table[T::Bar.0 as usize] = (Class::BitOr, Binary(Op::Or));
    table[T::Caret.0 as usize] = (Class::BitXor, Binary(Op::Xor));
    table[T::AndAnd.0 as usize] = (Class::And, Logical(LogicalOp::And));
    table[T::BarBar.0 as usize] = (Class::Or, Logical(LogicalOp::Or));
    table
};

/// What to do with an `open` operator that WGSL does not mix with the `coming` one.
#[inline]
const fn mixture(dialect: Dialect, open: TokenKind, coming: TokenKind) -> Action {
    match dialect {
        Dialect::Standard => Action::Refuse,
        Dialect::Wgpu if precedence(coming) > precedence(open) => Action::Nest,
        Dialect::Wgpu => Action::Close,
    }
}

/// How tightly an infix operator binds in wgpu's dialect, which has C's order.
#[inline]
const fn precedence(operator: TokenKind) -> u8 {
    use TokenKind as T;
    match operator {
        T::BarBar => 0,
        T::AndAnd => 1,
        T::Bar => 2,
        T::Caret => 3,
        T::Ampersand => 4,
        T::EqualEqual | T::BangEqual => 5,
        T::Less | T::LessEqual | T::Greater | T::GreaterEqual => 6,
        T::ShiftLeft | T::ShiftRight => 7,
        T::Plus | T::Minus => 8,
        _ => 9,
    }
}

/// Why an expression ended early.
#[derive(Clone, Copy)]
enum Fault {
    NoOperand,
    NoMember,
    Mixed,
    Unclosed,
    TooDeep,
    Increment,
}

/// The class and node of each prefix operator and of `(`, by its token's kind.
static PREFIX: [(Class, NodeKind); TokenKind::COUNT] = {
    use {NodeKind::*, TokenKind as T};
    let mut table = [(Class::Bottom, Paren); TokenKind::COUNT];
    table[T::OpenParen.0 as usize] = (Class::Paren, Paren);
    table[T::Minus.0 as usize] = (Class::Prefix, Unary(UnaryOp::Negate));
    table[T::Bang.0 as usize] = (Class::Prefix, Unary(UnaryOp::Not));
    table[T::Tilde.0 as usize] = (Class::Prefix, Unary(UnaryOp::Complement));
    table[T::Star.0 as usize] = (Class::Prefix, Indirection);
    table[T::Ampersand.0 as usize] = (Class::AddressOf, AddressOf);
    table
};

// The brackets that follow an operand. Their nodes are made when they close.
static CALL: (Class, NodeKind) = (Class::Call, NodeKind::Paren);
static TEMPLATE: (Class, NodeKind) = (Class::Template, NodeKind::Paren);
static INDEX: (Class, NodeKind) = (Class::Index, NodeKind::Paren);

/// Makes `$node` the identifier `$token`, at index `$at`: a local, or else a name that the current
/// declaration mentions.
macro_rules! resolve {
    ($parser:ident, $node:expr, $token:ident, $at:ident) => {{
        let name = $token.name.0;
        let known = &mut $parser.names[name as usize];
        let mut symbol = known.local;
        if let 0 = symbol {
            symbol = name;
            if known.mentioned_in != $parser.decl_count {
                known.mentioned_in = $parser.decl_count;
                let count = $parser.mention_count;
                let mention = &mut $parser.mentions[count];
                mention.name.0 = name;
                mention.token.0 = $at as u32;
                $parser.mention_count = count + 1;
            }
        }
        let node = &mut $node;
        node.symbol.0 = symbol;
        node.token.0 = $at as u32;
    }};
}

impl Parser<'_, '_> {
    /// Parses a type.
    #[inline]
    pub(super) const fn type_specifier(&mut self) -> Parsed {
        let tokens = self.tokens;
        let at = self.at;
        let token = &tokens[at];
        let TokenKind::Ident = token.kind else {
            return self.expected("a type");
        };
        let next = at + 1;
        if let TokenKind::OpenTemplate = tokens[next].kind {
            return self.expression(Extent::Type);
        }
        let count = self.node_count;
        resolve!(self, self.nodes[count], token, at);
        self.node_count = count + 1;
        self.at = next;
        DONE
    }

    /// Parses an expression, up to the first token that cannot continue it.
    #[inline]
    pub(super) const fn expression(&mut self, extent: Extent) -> Parsed {
        use TokenKind as T;
        let tokens = self.tokens;
        let nodes = &mut *self.nodes;
        let mut at = self.at;
        let mut count = self.node_count;
        // The stack's top and its class.
        let mut top = 0;
        let mut open = Class::Bottom;
        let mut token = &tokens[at];

        let fault = 'operand: loop {
            macro_rules! advance {
                () => {{
                    at += 1;
                    token = &tokens[at];
                }};
            }
            macro_rules! node {
                ($kind:expr) => {{
                    let node = &mut nodes[count];
                    node.kind = $kind;
                    node.token.0 = at as u32;
                    count += 1;
                }};
            }
            macro_rules! pop {
                () => {{
                    top -= 1;
                    open = self.pending[top].class;
                }};
            }

            // Reads an operand and what follows, up to an operator or bracket that is to be opened.
            let opened: &(Class, NodeKind) = 'opened: {
                // Whether the operand is a name, with or without its template list.
                let mut callable = false;
                match token.kind {
                    T::Ident => {
                        resolve!(self, nodes[count], token, at);
                        count += 1;
                        callable = true;
                    }
                    T::Number => node!(NodeKind::Number(token.name)),
                    T::True | T::False => node!(NodeKind::Bool(matches!(token.kind, T::True))),
                    T::OpenParen | T::Minus | T::Bang | T::Tilde | T::Star | T::Ampersand => {
                        break 'opened &PREFIX[token.kind.0 as usize];
                    }
                    T::PlusPlus => break 'operand Fault::Increment,
                    _ => break 'operand Fault::NoOperand,
                }
                // The operand's last token is taken. What follows extends it, combines it or closes
                // something.
                loop {
                    advance!();
                    let is_infix = match token.kind {
                        T::Comma | T::CloseParen | T::Semicolon => false,
                        T::OpenParen if callable => {
                            let T::CloseParen = tokens[at + 1].kind else {
                                break 'opened &CALL;
                            };
                            at += 1;
                            node!(NodeKind::Call(0));
                            callable = false;
                            continue;
                        }
                        T::Period => {
                            advance!();
                            let T::Ident = token.kind else {
                                break 'operand Fault::NoMember;
                            };
                            nodes[count - 1].keep = true;
                            node!(NodeKind::Member(token.name));
                            callable = false;
                            continue;
                        }
                        T::OpenTemplate if callable && matches!(tokens[at - 1].kind, T::Ident) => {
                            break 'opened &TEMPLATE;
                        }
                        T::OpenBracket => {
                            nodes[count - 1].keep = true;
                            break 'opened &INDEX;
                        }
                        T(kind) => !matches!(INFIX[kind as usize].0, Class::Bottom),
                    };
                    callable = false;
                    loop {
                        if is_infix {
                            let infix = &INFIX[token.kind.0 as usize];
                            match ACTIONS[open.0 as usize][infix.0.0 as usize] {
                                Action::Nest if top > 0 || matches!(extent, Extent::Whole) => {
                                    if let Class::And | Class::Or = infix.0
                                        && let NodeKind::Logical(op) = infix.1
                                    {
                                        node!(NodeKind::ShortCircuit(op));
                                    }
                                    break 'opened infix;
                                }
                                Action::Refuse => match mixture(
                                    self.dialect,
                                    self.tokens[self.pending[top].token as usize].kind,
                                    token.kind,
                                ) {
                                    Action::Refuse => break 'operand Fault::Mixed,
                                    Action::Nest => {
                                        if let NodeKind::Logical(op) = infix.1 {
                                            node!(NodeKind::ShortCircuit(op));
                                        }
                                        break 'opened infix;
                                    }
                                    _ => {}
                                },
                                _ => {}
                            }
                        }
                        match open {
                            Class::Call | Class::Template => {
                                let arguments = &mut self.pending[top].count;
                                *arguments += 1;
                                if let T::Comma = token.kind {
                                    advance!();
                                    let (T::CloseParen | T::CloseTemplate) = token.kind else {
                                        continue 'operand;
                                    };
                                }
                                match token.kind {
                                    T::CloseParen if matches!(open, Class::Call) => {
                                        node!(NodeKind::Call(*arguments));
                                    }
                                    T::CloseTemplate if matches!(open, Class::Template) => {
                                        node!(NodeKind::Template(*arguments));
                                        callable = true;
                                        if top == 1 && matches!(extent, Extent::Type) {
                                            self.at = at + 1;
                                            self.node_count = count;
                                            return DONE;
                                        }
                                    }
                                    _ => break 'operand Fault::Unclosed,
                                }
                            }
                            Class::Bottom => {
                                self.at = at;
                                self.node_count = count;
                                return DONE;
                            }
                            Class::Paren => {
                                let T::CloseParen = token.kind else {
                                    break 'operand Fault::Unclosed;
                                };
                                nodes[count - 1].keep = true;
                                let node = &mut nodes[count];
                                node.kind = NodeKind::Paren;
                                node.token.0 = self.pending[top].token;
                                count += 1;
                            }
                            Class::Index => {
                                let T::CloseBracket = token.kind else {
                                    break 'operand Fault::Unclosed;
                                };
                                node!(NodeKind::Index);
                            }
                            _ => {
                                if let Class::AddressOf = open {
                                    nodes[count - 1].keep = true;
                                }
                                let pending = &self.pending[top];
                                let node = &mut nodes[count];
                                node.kind = pending.node;
                                node.token.0 = pending.token;
                                node.last.0 = at as u32 - 1;
                                count += 1;
                                pop!();
                                continue;
                            }
                        }
                        pop!();
                        break;
                    }
                }
            };
            if let MAX_EXPRESSION_DEPTH = top {
                break Fault::TooDeep;
            }
            top += 1;
            open = opened.0;
            let pending = &mut self.pending[top];
            pending.class = open;
            pending.token = at as u32;
            match open {
                Class::Call | Class::Template => pending.count = 0,
                _ => pending.node = opened.1,
            }
            advance!();
        };
        self.at = at;
        self.report(fault, top)
    }

    #[inline]
    const fn report(&mut self, fault: Fault, top: usize) -> Parsed {
        let (here, open) = (self.here(), TokenId(self.pending[top].token));
        match fault {
            Fault::NoOperand => self.expected("an expression"),
            Fault::NoMember => self.expected("the name of a member after `.`"),
            Fault::TooDeep => self.over_limit(
                MAX_EXPRESSION_DEPTH,
                "open brackets and operators in an expression",
            ),
            Fault::Increment => self.fail(
                problem!(Syntax, here, "WGSL has no prefix `++`")
                    .help("write `i++;` as a statement"),
            ),
            Fault::Mixed => {
                let text = "`{0}` and `{1}` cannot be mixed without parentheses";
                let error = problem!(
                    MixedOperators,
                    open,
                    text,
                    Arg::Token(open),
                    Arg::Token(here)
                );
                self.fail(
                    error
                        .through(here)
                        .help("add parentheses to say which comes first")
                        .lifted_by_wgpu(),
                )
            }
            Fault::Unclosed => {
                let _: Parsed = self.expected(match self.pending[top].class {
                    Class::Paren => "`)`",
                    Class::Index => "`]`",
                    Class::Template => "`,` or `>` in a template list",
                    _ => "`,` or `)` in a call",
                });
                match self.error {
                    Some(error) => self.fail(error.note(open, "the bracket was opened here")),
                    None => unreachable!(),
                }
            }
        }
    }
}
