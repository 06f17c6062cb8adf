//! Marks, for the WGSL projection, the vectors that may be parts of a zero array or structure.
//!
//! naga counts such a vector as one component of a longer constant, and takes the wrong ones after
//! it. It sees through a `let`, so this is not only about constants.

use super::operand::{Form, Operand};
use super::{Checked, Checker};
use crate::base::support::{DONE, attempt};
use crate::ir::{Folded, Op, TokenKind, Value};

/// A value that is further from its origin is taken to be such a part.
const MOST_STEPS: u32 = 32;

impl Checker<'_> {
    /// Looks at the arguments of the vector constructor in `slot`.
    #[inline]
    pub(super) const fn mark_zero_parts(&mut self, slot: usize) -> Checked {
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
                Form::Runtime => self.may_be_zero_part(value),
                _ => value.0 == zero.0,
            };
            if is_part {
                self.folded[token.0 as usize] = Folded {
                    value: zero,
                    last: Folded::ZERO_PART,
                };
            }
        }
        DONE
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
