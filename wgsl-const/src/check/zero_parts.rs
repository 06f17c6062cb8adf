//! Marks, for the WGSL projection, the vectors that may be parts of a zero array or structure.
//!
//! naga counts such a vector as one component of a longer constant, and takes the wrong ones after
//! it. It sees through a `let`, so this is not only about constants. The projection negates it twice.
//! That makes no instruction, so the projection compiles to the same code as its source.

use super::operand::{Form, Operand};
use super::{Checked, Checker};
use crate::base::support::{DONE, attempt};
use crate::ir::scalars::{BITS_64, FLOATS};
use crate::ir::{Folded, Op, TokenId, TokenKind, UnaryOp, Value};

/// A value that is further from its origin is taken to be such a part.
const MOST_STEPS: u32 = 32;

impl Checker<'_> {
    /// Looks at the arguments of the vector constructor in `slot`, which ends at `last`.
    #[inline]
    pub(super) const fn mark_zero_parts(
        &mut self,
        slot: usize,
        since: Value,
        last: TokenId,
    ) -> Checked {
        let mut argument = slot + 1;
        while argument < self.height {
            let Operand {
                form,
                ty,
                value,
                token,
                ..
            } = self.stack[argument];
            argument += 1;
            // An operator gives naga the components, and so does a run that is spelled out.
            let kind = self.lexed.tokens[token.0 as usize].kind;
            let is_plain = kind.has_name() || matches!(kind, TokenKind::OpenParen);
            if !ty.is_vector() || !is_plain || self.folded[token.0 as usize].value.0 != 0 {
                continue;
            }
            let zero = attempt!(self.zero(ty));
            let is_part = match form {
                Form::Runtime => value.0 >= since.0 && self.may_be_zero_part(value),
                _ => value.0 == zero.0,
            };
            if is_part {
                // The projection would spell out a negated float constant, so it does so at once.
                let last = match form {
                    Form::Const if ty.is_of(FLOATS | BITS_64) => {
                        self.end_of_argument(argument, last)
                    }
                    _ => Folded::ZERO_PART,
                };
                self.folded[token.0 as usize] = Folded { value: zero, last };
            }
        }
        DONE
    }

    /// The last token of the argument before the operand in `next`, in a call that ends at `last`.
    #[inline]
    const fn end_of_argument(&self, next: usize, last: TokenId) -> TokenId {
        let after = if next < self.height {
            self.stack[next].token
        } else {
            last
        };
        match self.lexed.tokens[after.0 as usize - 1].kind {
            TokenKind::Comma => TokenId(after.0 - 2),
            _ => TokenId(after.0 - 1),
        }
    }

    /// If the run-time `value` is the latest instruction and `op` undoes it, drops it and gives its operand.
    #[inline]
    pub(super) const fn undo(&mut self, op: UnaryOp, value: Value) -> Option<Value> {
        match self.values[value.0 as usize].op {
            Op::Unary(earlier, operand)
                if earlier as u8 == op as u8 && value.0 + 1 == self.next =>
            {
                self.next = value.0;
                Some(operand)
            }
            _ => None,
        }
    }

    #[inline]
    const fn may_be_zero_part(&self, mut value: Value) -> bool {
        let mut steps = 0;
        while steps < MOST_STEPS {
            let inst = &self.values[value.0 as usize];
            value = match inst.op {
                Op::Let { value: base, .. }
                | Op::Member { base, .. }
                | Op::Index { base, .. }
                | Op::Swizzle { vector: base, .. } => base,
                Op::Zero | Op::Composite(_) | Op::Construct(_) => {
                    return !inst.ty.has_shape() || self.is_zero_vector(value);
                }
                _ => return false,
            };
            steps += 1;
        }
        true
    }

    #[inline]
    const fn is_zero_vector(&self, value: Value) -> bool {
        self.zeros[self.values[value.0 as usize].ty.0 as usize].0 == value.0
    }
}
