//! What the parser produces: declarations, each a run of nodes in postorder.
//!
//! A node follows the nodes of its operands, so the checker needs only a stack. Markers stand where
//! a construct opens or changes arm.

use crate::base::support::spelled;
use crate::ir::{
    BinaryOp, BuiltinValue, DepthMode, Interpolation, List, LogicalOp, NameId, Sampling, TokenId,
    UnaryOp,
};

/// What an identifier resolves to. The first symbols are the names, each standing for its
/// module-scope or predeclared meaning. The parameters and local declarations follow.
#[derive(Clone, Copy, Debug)]
pub struct Symbol(pub u32);

spelled! {
    /// The name of an attribute.
    pub enum Attribute {
        Location = "location", Builtin = "builtin", Group = "group", Binding = "binding",
        Compute = "compute", WorkgroupSize = "workgroup_size", Vertex = "vertex",
        Fragment = "fragment", Interpolate = "interpolate", Align = "align", Size = "size",
        Id = "id", Invariant = "invariant", MustUse = "must_use", BlendSource = "blend_src",
        SubgroupSize = "subgroup_size", Diagnostic = "diagnostic",
        Coherent = "coherent", Volatile = "volatile",
        EarlyDepthTest = "early_depth_test",
    }
}

/// Which optional parts a declaration has. They are its operands, in this order.
#[derive(Clone, Copy, Debug)]
pub struct Parts {
    /// The template arguments of a `var`.
    pub templates: u8,
    /// The type.
    pub typed: bool,
    /// The initialiser.
    pub initialised: bool,
}

/// What a node is. Unless it says otherwise, its token is its operator, keyword or declared name.
#[derive(Clone, Copy, Debug)]
pub enum NodeKind {
    // Expressions. The interpreter finds earlier variants faster.
    /// After a callee and this many arguments. Its token is the `)`.
    Call(u32),
    Binary(BinaryOp),
    Number(NameId),
    Member(NameId),
    /// Its token is the `(`.
    Paren,
    /// After a name and this many template arguments. Its token is the `>`.
    Template(u32),
    /// Its token is the `]`.
    Index,
    /// An identifier, with its [`Node::symbol`]. Unused nodes have this kind.
    Symbol,
    Bool(bool),
    Unary(UnaryOp),
    AddressOf,
    Indirection,
    /// Between the operands of a `Logical`.
    ShortCircuit(LogicalOp),
    Logical(LogicalOp),

    // Attributes, which apply to the next declaration, member, parameter or result.
    /// After this many arguments.
    Attribute(Attribute, u8),
    BuiltinAttribute(BuiltinValue, Option<DepthMode>),
    InterpolateAttribute(Interpolation, Option<Sampling>),

    // Declarations.
    Let(Symbol, Parts),
    Var(Symbol, Parts),
    /// At either scope.
    Const(Symbol, Parts),
    GlobalVar(Parts),
    /// Its `last` is the `=` before the initialiser, or else the `;`.
    Override(Parts),
    Alias,
    StructMember,
    /// After this many members.
    Struct(u32),
    /// Opens a function, after its attributes.
    Function,
    Param(Symbol),
    /// After the return type.
    Result,
    /// Ends the function's header.
    Body,
    /// Its token is the `}`.
    EndFunction,

    // Statements.
    Assert,
    Assign,
    /// After the target of a compound assignment. Its right side, a `Binary` and a `Store` follow.
    Reread,
    Store,
    /// `++` or `--`.
    Step(BinaryOp),
    Phony,
    CallStatement,
    /// After the condition.
    If,
    Else,
    EndIf,
    /// After the selector.
    Switch,
    /// After this many selector expressions; its token is `default` if the clause has one.
    Case {
        selectors: u16,
        default: bool,
    },
    EndSwitch,
    Loop,
    /// After the condition of a `for` or `while`.
    BreakUnless,
    Continuing,
    BreakIf,
    EndLoop,
    /// Checking goes on at this node. It puts the update of a `for` after the body.
    Jump(u32),
    Break,
    Continue,
    /// With a value or not.
    Return(bool),
    Discard,
}

/// One node.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// What it is.
    pub kind: NodeKind,
    /// What an identifier resolves to, and symbol 0 in any other node. A third of all nodes are
    /// identifiers, and this is quicker to write and to test than the kind.
    pub symbol: Symbol,
    /// The token that stands for it.
    pub token: TokenId,
    /// The last token of an operator's expression.
    pub last: TokenId,
    /// Whether a reference is wanted as it is, rather than the value in it.
    pub keep: bool,
}

/// The kind of a module-scope declaration.
#[derive(Clone, Copy, Debug)]
pub enum DeclKind {
    /// `fn`
    Function,
    /// Any other, or an assertion.
    Other,
}

/// A module-scope declaration or assertion.
#[derive(Clone, Copy, Debug)]
pub struct Decl {
    /// What it is.
    pub kind: DeclKind,
    /// Its name; name 0 for an assertion.
    pub name: NameId,
    /// The token of that name.
    pub token: TokenId,
    /// Its first token, attributes included.
    pub first: TokenId,
    /// Its last token.
    pub last: TokenId,
    /// Its nodes.
    pub nodes: List,
    /// Its mentions.
    pub mentions: List,
}

impl Decl {
    pub const UNUSED: Self = Self {
        kind: DeclKind::Other,
        name: NameId(0),
        token: TokenId(0),
        first: TokenId(0),
        last: TokenId(0),
        nodes: List::EMPTY,
        mentions: List::EMPTY,
    };
}

/// The first use in a declaration of a name that is not local there.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    /// The name.
    pub name: NameId,
    /// The use.
    pub token: TokenId,
}

/// A parameter or local declaration.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    /// Its name.
    pub name: NameId,
    /// The token of that name.
    pub token: TokenId,
    /// The token at which it goes out of scope.
    pub end: TokenId,
    /// Earlier declarations of the name in the function.
    pub duplicates: u32,
    /// What [`NameUse::local`] was before it.
    pub(super) hidden: u32,
    /// Its position among the locals in scope.
    pub(super) position: u32,
}

/// What the parser knows of a name. Declarations count from 1 here, so that 0 is none.
#[derive(Clone, Copy, Debug)]
pub struct NameUse {
    /// The module-scope declaration that has the name.
    pub decl: u32,
    /// The symbol of the innermost local that has it, or 0.
    pub(super) local: u32,
    /// The latest declaration that mentions it.
    pub(super) mentioned_in: u32,
    /// The latest function that declares it, and how many times it does.
    pub(super) declared_in: u32,
    pub(super) declarations: u32,
}
