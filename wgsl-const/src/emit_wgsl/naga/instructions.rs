//! The operands that naga does not take.
//!
//! naga sees through `let` and vector constructors, and refuses a constant there that WGSL refuses
//! only in a constant expression. It also makes some abstract integers `i32` whatever the builtin takes.

use super::{Survey, Verdict, lack};
use crate::base::support::{attempt, slice};
use crate::ir::diagnostic::Diagnostic;
use crate::ir::{
    BinaryOp, Builtin, FAMILIES, Family, Function, Inst, List, Op, TokenId, TokenKind, TypeId,
    TypeKind, Value, scalars,
};

#[inline]
pub const fn half_frexp(callee: TokenId) -> Diagnostic {
    lack(
        callee,
        "naga lacks `{0}` of `f16`",
        "convert the argument to `f32`",
    )
}

impl Survey<'_> {
    #[inline]
    pub(super) const fn instructions(&mut self, function: &Function) -> Verdict {
        if let Some(target) = function.swizzle_assignment {
            return Err(lack(
                target,
                "naga lacks assignment to a swizzle of several components",
                "assign the whole vector, or one component at a time",
            ));
        }
        // An override without a value stands in the instructions as zero.
        let knows_constants = self.has_every_override();
        let mut at = function.body.start as usize;
        while at < function.body.end as usize {
            let inst = &self.module.values[at];
            match inst.op {
                Op::Let { value, .. } => self.bound[at] = self.behind_lets(value),
                Op::Builtin(builtin, arguments) => {
                    attempt!(self.builtin(builtin, arguments, inst.token));
                }
                Op::Binary(op, _, right) if knows_constants && inst.ty.is_integer() => {
                    attempt!(self.right_operand(op, right, inst));
                }
                Op::Index { base, index, .. } if knows_constants => {
                    attempt!(self.index(base, index, inst.token));
                }
                _ => {}
            }
            at += 1;
        }
        Ok(())
    }

    #[inline]
    const fn has_every_override(&self) -> bool {
        let mut overrides = self.module.overrides;
        while let [declared, rest @ ..] = overrides
            && declared.value.0 != Value::NONE.0
        {
            overrides = rest;
        }
        overrides.is_empty()
    }

    #[inline]
    const fn behind_lets(&self, value: Value) -> Value {
        match self.module.values[value.0 as usize].op {
            Op::Let { .. } => self.bound[value.0 as usize],
            _ => value,
        }
    }

    #[inline]
    const fn seen(&self, value: Value) -> &Inst {
        &self.module.values[self.behind_lets(value).0 as usize]
    }

    #[inline]
    const fn builtin(&self, builtin: Builtin, arguments: List, callee: TokenId) -> Verdict {
        use Builtin::*;
        let first_token = callee.0 as usize + 2;
        let values = self.module.values;
        match (
            builtin,
            slice(self.module.operands, arguments.start, arguments.len()),
        ) {
            (AtomicLoad, _) if self.tokens[callee.0 as usize].kind.is_update() => Err(lack(
                callee,
                "naga lacks `{0}` on an atomic",
                "call `atomicAdd` or its like, or `atomicLoad` and `atomicStore`",
            )),
            (AtomicStore, &[_, value])
                if matches!(self.tokens[callee.0 as usize].kind, TokenKind::Equal)
                    && self.may_have_been_abstract(value, callee.0 as usize + 1) =>
            {
                Err(lack(
                    callee,
                    "naga does not convert an abstract number that is assigned to an atomic",
                    "write the suffix, as in `1u`, or call `atomicStore`",
                ))
            }
            (Frexp, &[value]) if values[value.0 as usize].ty.is_of(scalars::F16) => {
                Err(half_frexp(callee))
            }
            (
                QuadBroadcast | SubgroupBroadcast | SubgroupShuffle | SubgroupShuffleDown
                | SubgroupShuffleUp | SubgroupShuffleXor,
                &[_, lane],
            ) => {
                let start = self.expression_end(first_token) + 1;
                if values[lane.0 as usize].ty.0 == TypeId::U32.0 && !self.was_abstract(lane, start)
                {
                    return Ok(());
                }
                Err(lack(
                    callee,
                    "naga needs a `u32` as the second argument of `{0}`",
                    "write the suffix, as in `1u`, or convert with `u32()`",
                ))
            }
            (_, &[value])
                if matches!(FAMILIES[builtin as usize], Family::Derivative)
                    && self.was_abstract(value, first_token) =>
            {
                Err(lack(
                    callee,
                    "naga lacks `{0}` of an abstract integer",
                    "write a float, such as `1.0`",
                ))
            }
            _ => Ok(()),
        }
    }

    /// Whether `argument`, whose tokens begin at `start`, was converted from abstract integers.
    #[inline]
    const fn was_abstract(&self, argument: Value, start: usize) -> bool {
        argument.0 < self.module.first_instruction && self.is_abstract_integer(start)
    }

    /// Likewise, or from what may be an abstract float.
    #[inline]
    const fn may_have_been_abstract(&self, argument: Value, start: usize) -> bool {
        match self.module.values[argument.0 as usize].ty {
            TypeId::F32 if argument.0 < self.module.first_instruction => {
                !matches!(self.folded_type(start), TypeId::F32)
            }
            _ => self.was_abstract(argument, start),
        }
    }

    #[inline]
    const fn right_operand(&self, op: BinaryOp, right: Value, inst: &Inst) -> Verdict {
        let (text, least, most) = match op {
            BinaryOp::Divide | BinaryOp::Remainder => {
                ("naga does not take `{0}` by a zero that it can see", 0, 0)
            }
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => (
                "naga does not take `{0}` by a count past the width that it can see",
                inst.ty.scalar().bits() as u64,
                u64::MAX,
            ),
            _ => return Ok(()),
        };
        let mut parts: &[Value] = match &self.seen(right).op {
            Op::Composite(list) | Op::Construct(list) => {
                slice(self.module.operands, list.start, list.len())
            }
            Op::Splat(scalar) => core::slice::from_ref(scalar),
            _ => &[right],
        };
        while let [part, rest @ ..] = parts {
            if let Op::Scalar(bits) = self.seen(*part).op
                && least <= bits
                && bits <= most
            {
                let help = "change the operand, or keep it in a `var`";
                return Err(lack(inst.token, text, help));
            }
            parts = rest;
        }
        Ok(())
    }

    #[inline]
    const fn index(&self, base: Value, index: Value, bracket: TokenId) -> Verdict {
        let index = self.seen(index);
        let Op::Scalar(bits) = index.op else {
            return Ok(());
        };
        let base = self.module.values[base.0 as usize].ty;
        let is_past_end = match self.module.types[base.0 as usize].kind {
            TypeKind::Vector { size: count, .. } | TypeKind::Matrix { columns: count, .. } => {
                bits >= count as u64
            }
            TypeKind::Array { count, .. } => bits >= count as u64,
            _ => false,
        };
        if is_past_end || index.ty.0 == TypeId::I32.0 && (bits as i32) < 0 {
            return Err(lack(
                bracket,
                "naga does not take an index that it can see to be out of range",
                "change the index, or keep it in a `var`",
            ));
        }
        Ok(())
    }
}
