//! How a target lists its templates, and the tables that they are compiled into.

use super::template::{Pool, Template};
use super::{Rank, Syntax};
use crate::ir::scalars::Scalars;
use crate::ir::{BinaryOp, Builtin, Scalar, TypeId, UnaryOp};

/// The types to which a row applies.
#[derive(Clone, Copy)]
pub enum For {
    Every,
    /// These scalars, and their vectors and matrices.
    Of(Scalars),
    /// These scalars by themselves.
    Lone(Scalars),
}

/// The right operands to which a row of a binary operator applies.
#[derive(Clone, Copy)]
pub enum Right {
    Any,
    /// Those for which C might leave the result undefined. The checker has rejected a constant that
    /// is a zero divisor or too long a shift, so they are what is not constant, and a signed divisor
    /// that may hold -1.
    Unchecked,
    /// A constant scalar that has one bit set.
    PowerOfTwo,
    /// For `*`: a matrix after a vector or matrix, or a vector after a matrix.
    Matrix,
}

/// A target's templates. Of two rows that apply, the later holds.
pub struct Grammar {
    /// Those of [`Syntax`] that it supplies or replaces.
    pub syntax: &'static [(Syntax, Rank, &'static str)],
    /// The `ROWS` of an enum of its own, which `syntax!` declares from `Syntax::ROWS.len()` on.
    pub own: &'static [(Rank, Option<&'static str>)],
    /// The operators that do not mean in it what they mean in WGSL, by the type of the result.
    pub unary: &'static [(UnaryOp, For, Rank, &'static str)],
    /// Likewise.
    pub binary: &'static [(BinaryOp, For, Right, Rank, &'static str)],
    /// The conversions that do not, from the first scalar type to the second.
    pub conversions: &'static [(Scalar, Scalar, &'static str)],
    /// Each builtin other than those of textures and views, by the type of its first argument.
    pub builtins: &'static [(Builtin, For, &'static str)],
    /// Whether it may leave out builtins, which it then refuses: see [`Templates::has_builtin`].
    pub lacks_builtins: bool,
    /// The names of its own holes.
    pub holes: &'static [&'static str],
    /// What stands before the name of a helper; empty if they are all mentioned by `@`.
    pub helper_prefix: &'static str,
    /// The names of its helpers.
    pub helpers: &'static [&'static str],
}

/// The kind of a first argument that has no shape, or of none.
pub const SHAPELESS: usize = 2 * Scalar::COUNT;

/// For each type with a shape, its *kind*: which scalar it has, and whether it is that alone.
pub static KINDS: [usize; TypeId::SHAPED] = {
    let (mut kinds, mut index) = ([0; TypeId::SHAPED], 0);
    while index < TypeId::SHAPED {
        let ty = TypeId::at(index);
        kinds[index] = 2 * ty.scalar() as usize + ty.is_scalar() as usize;
        index += 1;
    }
    kinds
};

/// The id of a template for each kind.
type ByKind = [u16; SHAPELESS + 1];

/// In place of an id: the template depends on the right operand.
pub const GUARDED: u16 = u16::MAX;

/// Room for the templates of one target.
const MAX_TEMPLATES: usize = 340;

/// A compiled [`Grammar`].
pub struct Templates {
    pub(super) pool: Pool,
    /// By id: those of [`Syntax`], then the target's own, then the rest.
    pub(super) all: [Template; MAX_TEMPLATES],
    count: usize,
    pub(super) unary: [ByKind; UnaryOp::COUNT],
    /// For any right operand, or [`GUARDED`] where it makes a difference.
    pub(super) binary: [ByKind; BinaryOp::COUNT],
    /// For a right operand that is [`Right::Unchecked`], [`Right::PowerOfTwo`], and any other.
    pub(super) unchecked: [ByKind; BinaryOp::COUNT],
    pub(super) power_of_two: [ByKind; BinaryOp::COUNT],
    pub(super) checked: [ByKind; BinaryOp::COUNT],
    /// For [`Right::Matrix`], or 0.
    pub(super) matrix_product: u16,
    pub(super) conversions: [[u16; Scalar::COUNT]; Scalar::COUNT],
    pub(super) builtins: [ByKind; Builtin::COUNT],
}

/// Gives the kinds that `types` covers the template `id`.
#[inline]
const fn assign(row: &mut ByKind, types: For, id: u16) {
    let (mut scalars, has_vectors) = match types {
        For::Every => return *row = [id; SHAPELESS + 1],
        For::Of(scalars) => (scalars, true),
        For::Lone(scalars) => (scalars, false),
    };
    let mut kind = 0;
    while scalars != 0 {
        if scalars & 1 != 0 {
            row[kind + 1] = id;
            if has_vectors {
                row[kind] = id;
            }
        }
        scalars >>= 1;
        kind += 2;
    }
}

/// Rows that have one template for all kinds.
#[inline]
const fn for_all_kinds<const N: usize>(templates: [Syntax; N]) -> [ByKind; N] {
    let (mut rows, mut index) = ([[0; SHAPELESS + 1]; N], 0);
    while index < N {
        rows[index] = [templates[index] as u16; SHAPELESS + 1];
        index += 1;
    }
    rows
}

/// C's own operator for each [`BinaryOp`].
#[rustfmt::skip]
const BINARY: [ByKind; BinaryOp::COUNT] = {
    use Syntax::*;
    for_all_kinds([
        Add, Subtract, Multiply, Divide, Remainder, BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight,
        Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual,
    ])
};

/// The rows of [`Syntax`], with those that `grammar` supplies or replaces.
#[inline]
const fn syntax_of(grammar: &Grammar) -> [(Rank, Option<&'static str>); Syntax::ROWS.len()] {
    let mut rows = *Syntax::ROWS.first_chunk().unwrap();
    let mut replacements = grammar.syntax;
    while let &[(syntax, rank, text), ref later @ ..] = replacements {
        rows[syntax as usize] = (rank, Some(text));
        replacements = later;
    }
    rows
}

impl Templates {
    /// Compiles `grammar`. It is for the initialiser of a `static`.
    #[inline]
    pub const fn new(grammar: &Grammar) -> Self {
        let mut this = Self {
            pool: Pool::EMPTY,
            all: [Template {
                start: 0,
                rank: 0,
                helpers: 0,
                declares: false,
            }; MAX_TEMPLATES],
            count: 0,
            unary: for_all_kinds([Syntax::Negate, Syntax::Not, Syntax::Complement]),
            binary: BINARY,
            unchecked: BINARY,
            power_of_two: BINARY,
            checked: BINARY,
            matrix_product: 0,
            conversions: [[Syntax::Convert as u16; Scalar::COUNT]; Scalar::COUNT],
            builtins: [[Syntax::Nothing as u16; SHAPELESS + 1]; Builtin::COUNT],
        };
        this.add_numbered(&syntax_of(grammar), grammar);
        this.add_numbered(grammar.own, grammar);
        this.add_operators(grammar);
        this.add_builtins(grammar);
        this
    }

    /// Whether `builtin` has a row.
    #[inline]
    pub const fn has_builtin(&self, builtin: Builtin) -> bool {
        self.builtins[builtin as usize][SHAPELESS] != Syntax::Nothing as u16
    }

    #[inline]
    const fn add(&mut self, rank: Rank, text: &str, grammar: &Grammar) -> u16 {
        assert!(self.count < MAX_TEMPLATES, "raise `MAX_TEMPLATES`");
        self.all[self.count] = self.pool.add(rank, text, grammar);
        self.count += 1;
        self.count as u16 - 1
    }

    /// Adds templates whose ids are the discriminants of an enum.
    #[inline]
    const fn add_numbered(&mut self, mut rows: &[(Rank, Option<&str>)], grammar: &Grammar) {
        while let &[(rank, text), ref rest @ ..] = rows {
            self.add(rank, text.expect("the target lacks a `Syntax`"), grammar);
            rows = rest;
        }
    }

    #[inline]
    const fn add_operators(&mut self, grammar: &Grammar) {
        let mut rows = grammar.unary;
        while let &[(op, types, rank, text), ref rest @ ..] = rows {
            let id = self.add(rank, text, grammar);
            assign(&mut self.unary[op as usize], types, id);
            rows = rest;
        }
        let mut rows = grammar.binary;
        while let &[(op, types, right, rank, text), ref rest @ ..] = rows {
            let id = self.add(rank, text, grammar);
            let op = op as usize;
            assign(&mut self.binary[op], types, GUARDED);
            match right {
                Right::Unchecked => assign(&mut self.unchecked[op], types, id),
                Right::PowerOfTwo => assign(&mut self.power_of_two[op], types, id),
                Right::Matrix => self.matrix_product = id,
                Right::Any => {
                    assign(&mut self.binary[op], types, id);
                    assign(&mut self.unchecked[op], types, id);
                    assign(&mut self.power_of_two[op], types, id);
                    assign(&mut self.checked[op], types, id);
                }
            }
            rows = rest;
        }
        let mut rows = grammar.conversions;
        while let &[(from, to, text), ref rest @ ..] = rows {
            self.conversions[from as usize][to as usize] = self.add(Rank::Postfix, text, grammar);
            rows = rest;
        }
    }

    #[inline]
    const fn add_builtins(&mut self, grammar: &Grammar) {
        use crate::ir::{FAMILIES, Family};

        let mut rows = grammar.builtins;
        while let &[(builtin, types, text), ref rest @ ..] = rows {
            let id = self.add(Rank::Postfix, text, grammar);
            assign(&mut self.builtins[builtin as usize], types, id);
            rows = rest;
        }
        let mut builtins = Builtin::ALL;
        while let &[builtin, ref rest @ ..] = builtins
            && !grammar.lacks_builtins
        {
            let has_no_row = matches!(FAMILIES[builtin as usize], Family::Texture | Family::Ray)
                || matches!(
                    builtin,
                    Builtin::Bitcast | Builtin::BufferView | Builtin::BufferArrayView
                );
            assert!(
                has_no_row || self.has_builtin(builtin),
                "a builtin lacks a row for every type in the target's `builtins`"
            );
            builtins = rest;
        }
    }
}
