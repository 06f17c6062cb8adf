//! Values and instructions.
//!
//! # Expressions are trees
//! Instructions stand in the order in which WGSL evaluates them. The result of one is used once, by
//! a later instruction of the same statement. Only these may be used any number of times:
//! module-scope values, `Param`, `Var` and `Let`. The target of a `Store` may also be used by `Load`s
//! of its statement: one for a compound assignment, and one for the components that an assignment to
//! a swizzle leaves as they are. In wgpu's dialect, a compound assignment to an atomic likewise gives
//! one place to an `atomicLoad` and an `atomicStore`.
//!
//! A text emitter may therefore write an instruction where it is used instead of where it stands,
//! unless it is [`Inst::pinned`].
//!
//! # Places
//! An instruction whose [`Inst::space`] is not `None` is a *place*: memory whose store type is
//! [`Inst::ty`]. References and pointers are both places, and `&` and `*` leave no trace. Textures
//! and samplers are never loaded: their `Global` or `Param` is the argument itself. An element of a binding
//! array of them is an `Index` in `Space::Handle`, which a `Let` may name.
//!
//! # Control flow
//! ```text
//! If .. [Else ..] End        Switch (Case ..)+ End        Loop .. Continuing .. End
//! ```
//! Plain `{ }` blocks leave no trace. Unreachable code is dropped: `Break`, `Continue`, `Return` and
//! an `End` that does not fall through are followed at once by the next marker of the enclosing
//! construct, or by the end of the function. An unreachable continuing block is empty.

use super::{Builtin, FunctionId, GlobalId, List, Space, TypeId};
use crate::base::support::spelled;
use crate::ir::TokenId;

/// An index into [`Module::values`](super::Module::values).
///
/// Module-scope values (constants and globals) come first, each after its parts. Instructions start
/// at [`Module::first_instruction`](super::Module::first_instruction). Folding leaves unused
/// constants behind, so the numbers themselves must never show in any output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(pub u32);

impl Value {
    /// No value.
    pub const NONE: Self = Self(0);
}

spelled! {
    /// A prefix operator that computes.
    pub enum UnaryOp { Negate = "-", Not = "!", Complement = "~", }
}

spelled! {
    /// An infix operator that evaluates both sides.
    pub enum BinaryOp {
        Add = "+", Subtract = "-", Multiply = "*", Divide = "/", Remainder = "%",
        And = "&", Or = "|", Xor = "^", ShiftLeft = "<<", ShiftRight = ">>",
        Equal = "==", NotEqual = "!=", Less = "<", LessEqual = "<=", Greater = ">",
        GreaterEqual = ">=",
    }
}

spelled! {
    /// An infix operator that may skip its right side.
    pub enum LogicalOp { And = "&&", Or = "||", }
}

/// What a value is, or what an instruction does. A `List` of values indexes
/// [`Module::operands`](super::Module::operands). The interpreter finds earlier variants faster.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the fields are described with their variants")]
pub enum Op {
    // Expressions. No operand is abstract.
    /// The value in a place.
    Load(Value),
    /// Arithmetic may mix a scalar with a vector, and `*` takes matrices, as in WGSL.
    Binary(BinaryOp, Value, Value),
    /// A member of a structure; a place if `base` is.
    Member {
        base: Value,
        index: u32,
    },
    /// An element, column or vector component, by an `i32` or `u32`; a place if `base` is. `.x` is
    /// an index too. Unless it is `in_range`, the index must be clamped.
    Index {
        base: Value,
        index: Value,
        in_range: bool,
    },
    /// A call. A pointer argument is a place. A pointer to `buffer<N>` may be passed for a smaller or
    /// runtime-sized one.
    Call(FunctionId, List),
    /// A call of a builtin other than `bitcast` and those of textures, with the arguments as
    /// written. `bufferView` and `bufferArrayView` give a place.
    Builtin(Builtin, List),
    /// Two to four components of a vector value, two bits each, the first lowest.
    Swizzle {
        vector: Value,
        components: u8,
    },
    /// A vector with every component the scalar operand.
    Splat(Value),
    /// A vector from scalars and smaller vectors; a matrix from all its columns or all its scalars;
    /// an array or structure from all its parts.
    Construct(List),
    /// A scalar, vector or matrix converted to the same shape with another scalar type.
    Convert(Value),
    /// The bits of a scalar or vector as another type of the same size.
    Bitcast(Value),
    Unary(UnaryOp, Value),
    /// Opens the right side of `&&` or `||`: the instructions up to the matching `Logical` run only
    /// if `left` does not settle the result. It has no value.
    ShortCircuit {
        op: LogicalOp,
        left: Value,
    },
    /// The result of the operator that `start`, a `ShortCircuit`, opened.
    Logical {
        start: Value,
        right: Value,
    },
    /// A call of a texture builtin, by its index in
    /// [`Module::texture_calls`](super::Module::texture_calls).
    Texture(Builtin, u32),

    // Module-scope values. Constants are interned, and overrides have become constants.
    /// A scalar constant: `bool` as 0 or 1, an abstract integer as an `i64`, and any other type as
    /// its bits, zero-extended. A float is finite.
    Scalar(u64),
    /// A constant with one constant for each component, column, element or member.
    Composite(List),
    /// The zero value of an array or structure.
    Zero,
    /// A module-scope variable: a place, or a texture or sampler.
    Global(GlobalId),

    // Declarations. `Inst::token` is the name. `duplicates` counts the earlier declarations of that
    // name in the function.
    /// A parameter; a place if it is a pointer. The parameters are a function's first instructions.
    Param {
        index: u32,
        duplicates: u32,
    },
    /// A place in function memory, set each time it is reached: to `init`, or to zero if that is
    /// `NONE`.
    Var {
        init: Value,
        duplicates: u32,
    },
    /// Another name for `value`; a place if `value` is. A `let` of a texture or sampler leaves no
    /// trace, unless its value is an `Index`.
    Let {
        value: Value,
        duplicates: u32,
    },

    // Statements. Their type is `VOID`. A call that returns nothing is a statement too.
    Store {
        place: Value,
        value: Value,
    },
    /// A result that is not wanted: `_ = e`, or a call as a statement. It may be any value or place.
    Ignore(Value),
    /// `next` is the `Else`, or the `End` if there is none. `else if` is an `If` within an `Else`.
    If {
        condition: Value,
        next: Value,
    },
    Else {
        end: Value,
    },
    /// The first `Case` follows at once.
    Switch {
        selector: Value,
        end: Value,
    },
    /// `selectors` are constants. `next` is the next `Case` or the `End`. No case falls into another.
    Case {
        selectors: List,
        default: bool,
        next: Value,
    },
    /// `bounded` is set if the loop provably ends.
    Loop {
        continuing: Value,
        end: Value,
        bounded: bool,
    },
    /// The condition of a `for` or `while`: only ever the first statement of a loop.
    BreakUnless(Value),
    /// Every loop has one. What follows may use what the body declared outside any inner construct.
    /// `continued` is set if a `Continue` leads here.
    Continuing {
        continued: bool,
    },
    /// Only ever the last statement of a continuing block.
    BreakIf(Value),
    /// Closes `start`. `falls_through` is clear if control cannot come out of the construct.
    End {
        start: Value,
        falls_through: bool,
    },
    /// Leaves the innermost loop or switch.
    Break,
    Continue,
    /// The operand is `NONE` in a function without a result, where the last `Return` is optional.
    Return(Value),
    Discard,

    /// An unused slot.
    None,
}

/// A module-scope value or an instruction.
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    /// What it is.
    pub op: Op,
    /// The type of the value, or the store type of the place.
    pub ty: TypeId,
    /// For an instruction, the token that stands for it: a name, operator, callee or keyword.
    pub token: TokenId,
    /// For a place, the `Global`, `Param` or `Var` that it lies in.
    pub root: Value,
    /// For a place, its memory.
    pub space: Space,
    /// Whether the value must be computed here and kept, since its statement has side effects.
    ///
    /// Set on a call with side effects, and on all that its statement evaluates before that call's
    /// arguments and that reads memory, calls or short-circuits. A `Logical` is pinned if its
    /// `ShortCircuit` is, and only then can anything between them be. A place is never pinned.
    pub pinned: bool,
}

impl Inst {
    pub(crate) const UNUSED: Self = Self {
        op: Op::None,
        ty: TypeId::VOID,
        token: TokenId(0),
        root: Value::NONE,
        space: Space::None,
        pinned: false,
    };
}

/// The arguments of a texture builtin by role; `NONE` where the call has none.
#[derive(Clone, Copy, Debug)]
pub struct TextureCall {
    /// All the arguments, as written.
    pub arguments: List,
    /// A `Global` or `Param`, or an element of a binding array.
    pub texture: Value,
    /// A `Global` or `Param`, or an element of a binding array.
    pub sampler: Value,
    /// Floats when sampling; `i32` or `u32` when loading or storing.
    pub coordinates: Value,
    /// The array index, `i32` or `u32`.
    pub layer: Value,
    /// The mip level: `f32` when sampling a texture that is not depth, else `i32` or `u32`.
    pub level: Value,
    /// The sample index, `i32` or `u32`.
    pub sample: Value,
    /// The bias of the mip level.
    pub bias: Value,
    /// The depth to compare with.
    pub reference: Value,
    /// The gradient along x.
    pub ddx: Value,
    /// The gradient along y.
    pub ddy: Value,
    /// A constant vector of `i32`.
    pub offset: Value,
    /// The constant channel to gather, `i32` or `u32`.
    pub component: Value,
    /// The texel to store, or the scalar operand of an atomic operation.
    pub texel: Value,
}

impl TextureCall {
    pub(crate) const EMPTY: Self = Self {
        arguments: List::EMPTY,
        texture: Value::NONE,
        sampler: Value::NONE,
        coordinates: Value::NONE,
        layer: Value::NONE,
        level: Value::NONE,
        sample: Value::NONE,
        bias: Value::NONE,
        reference: Value::NONE,
        ddx: Value::NONE,
        ddy: Value::NONE,
        offset: Value::NONE,
        component: Value::NONE,
        texel: Value::NONE,
    };
}
