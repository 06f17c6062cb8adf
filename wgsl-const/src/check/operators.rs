//! Prefix and infix operators.

#[cfg(test)]
mod tests;

use super::operand::{Form, Operand, value};
use super::{Checked, Checker};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::scalars::{BITS_64, CONCRETE_INTEGERS, CONVERTS_TO};
use crate::ir::{BinaryOp, Folded, LogicalOp, Op, TokenId, TypeId, UnaryOp, Value, fold, is_of};
use crate::parser::Node;

/// The form of an operator's result, or `Void` if either operand is no value.
macro_rules! joint_form {
    ($left:expr, $right:expr) => {
        match $right {
            Form::Runtime if matches!($left, value!()) => Form::Runtime,
            Form::Const if matches!($left, value!()) => $left,
            Form::Override if matches!($left, Form::Const | Form::Override) => Form::Override,
            Form::Override if matches!($left, Form::Runtime) => Form::Runtime,
            _ => Form::Void,
        }
    };
}

impl Checker<'_> {
    /// Any infix operator that evaluates both sides.
    #[inline]
    pub(super) const fn binary(&mut self, op: BinaryOp, node: &Node) -> Checked {
        use BinaryOp::{Divide, Remainder, ShiftLeft, ShiftRight};
        let last = self.height - 1;
        let slot = last - 1;
        let left = &self.stack[slot];
        let right = &self.stack[last];
        let left_ty = left.ty;
        let right_ty = right.ty;
        let right_form = right.form;
        let form = joint_form!(left.form, right_form);
        if let Form::Void = form {
            return self.no_operator(slot, node.token);
        }
        let Some(signature) = op.signature(left_ty, right_ty, matches!(form, Form::Const)) else {
            return self.no_operator(slot, node.token);
        };
        if left_ty.0 != signature.left.0 {
            attempt!(self.convert_operand(slot, signature.left));
        }
        if right_ty.0 != signature.right.0 {
            attempt!(self.convert_operand(last, signature.right));
        }
        let ty = signature.result;
        // A divisor or shift count is judged as soon as it is known, whatever the other side is.
        if right_form.0 != form.0
            && let Divide | Remainder | ShiftLeft | ShiftRight = op
            && is_of!(ty, CONCRETE_INTEGERS)
        {
            attempt!(self.check_right_operand(op, node.token));
        }
        let Form::Runtime = form else {
            return self.fold_binary(op, form, ty, node);
        };
        let right = self.stack[last].value;
        let left = &mut self.stack[slot];
        let next = self.next;
        let inst = &mut self.values[next as usize];
        inst.op = Op::Binary(op, left.value, right);
        inst.ty = ty;
        inst.token = node.token;
        left.form = Form::Runtime;
        left.ty = ty;
        left.value.0 = next;
        self.next = next + 1;
        self.height = last;
        DONE
    }

    #[inline]
    const fn fold_binary(&mut self, op: BinaryOp, form: Form, ty: TypeId, node: &Node) -> Checked {
        let slot = self.height - 2;
        let (left, right) = (
            self.lanes(self.stack[slot].value),
            self.lanes(self.stack[slot + 1].value),
        );
        let value = attempt!(match &fold::binary(op, &left, &right, ty) {
            Ok(lanes) => self.constant(lanes),
            Err(fault) => {
                let rounded = fold::rounded::binary(op, &left, &right, ty);
                self.rounded_value((*fault, rounded), form, ty, node.token)
            }
        });
        // naga folds no operator on 64 bits, so the WGSL projection has to spell even a comparison.
        if is_of!(left.ty, BITS_64) && matches!(form, Form::Const) {
            self.folded[self.stack[slot].token.0 as usize] = Folded {
                value,
                last: node.last,
            };
        }
        self.replace_folded(slot, form, value, node.last)
    }

    #[inline]
    const fn check_right_operand(&mut self, op: BinaryOp, token: TokenId) -> Checked {
        let right = self.stack[self.height - 1];
        match fold::check_right(op, self.stack[self.height - 2].ty, &self.lanes(right.value)) {
            Ok(()) => DONE,
            Err(fault) => self.fail_early(right.form, fault.at(token)),
        }
    }

    /// Reports that the operator at `token` does not take the operands from `slot` up.
    #[inline]
    const fn no_operator(&mut self, slot: usize, token: TokenId) -> Checked {
        attempt!(self.latest_form(slot));
        let (operator, left) = (Arg::Token(token), self.type_of(slot));
        if slot + 1 == self.height {
            return self.fail(problem!(
                NoOperator,
                token,
                "`{0}` cannot be applied to `{1}`",
                operator,
                Arg::Type(left)
            ));
        }
        let right = self.type_of(slot + 1);
        let error = problem!(
            NoOperator,
            token,
            "`{0}` cannot be applied to `{1}` and `{2}`",
            operator,
            Arg::Type(left),
            Arg::Type(right)
        );
        self.fail(error.help(match self.lexed.token_text(token) {
            _ if !left.has_shape() || !right.has_shape() => "",
            [b'<', b'<', ..] | [b'>', b'>', ..] => {
                "it shifts an integer by a `u32`, or a vector of integers by a vector of `u32`"
            }
            b"&&" | b"||" => "it takes two `bool`s; for vectors, use `&` or `|`",
            _ if CONVERTS_TO[left.scalar() as usize] & CONVERTS_TO[right.scalar() as usize]
                == 0 =>
            {
                "WGSL never converts between concrete types by itself; convert one side explicitly"
            }
            _ => "",
        }))
    }

    #[inline]
    pub(super) const fn unary(&mut self, op: UnaryOp, node: &Node) -> Checked {
        let slot = self.height - 1;
        let operand = &mut self.stack[slot];
        let (form, ty, value) = (operand.form, operand.ty, operand.value);
        if !(matches!(form, value!()) && op.takes(ty)) {
            return self.no_operator(slot, node.token);
        }
        operand.token = node.token;
        if let Form::Runtime = form {
            self.stack[slot].value = if self.zero_since.is_some()
                && let Some(operand) = self.undo(op, value)
            {
                operand
            } else {
                self.emit(Op::Unary(op, value), ty, node.token)
            };
            return DONE;
        }
        self.fold_unary(op, slot, node)
    }

    #[inline]
    const fn fold_unary(&mut self, op: UnaryOp, slot: usize, node: &Node) -> Checked {
        let operand = &self.stack[slot];
        let (form, ty, value) = (operand.form, operand.ty, operand.value);
        let result = if let Op::Scalar(bits) = self.values[value.0 as usize].op
            && let Ok(bits) = fold::unary_scalar(op, ty.scalar(), bits)
        {
            self.scalar(ty, bits)
        } else {
            self.folded_value(&fold::unary(op, &self.lanes(value)), form, ty, node.token)
        };
        let result = attempt!(result);
        self.replace_folded(slot, form, result, node.last)
    }

    /// Opens the right side of `&&` or `||`. Above the left operand goes one that holds the marker,
    /// and as its form what was unevaluated outside.
    #[inline]
    pub(super) const fn short_circuit(&mut self, op: LogicalOp, token: TokenId) -> Checked {
        let left = self.stack[self.height - 1];
        let marker = self.emit(
            Op::ShortCircuit {
                op,
                left: left.value,
            },
            TypeId::VOID,
            token,
        );
        self.stack[self.height] = Operand {
            form: self.unevaluated,
            ty: TypeId::VOID,
            value: marker,
            token,
            components: 0,
        };
        self.height += 1;
        if let (Form::Const | Form::Override, TypeId::BOOL) = (left.form, left.ty)
            && (self.bits(left.value) != 0) == matches!(op, LogicalOp::Or)
            && !self.unevaluated.is_known_by(left.form)
        {
            self.unevaluated = left.form;
        }
        DONE
    }

    #[inline]
    pub(super) const fn logical(&mut self, op: LogicalOp, token: TokenId) -> Checked {
        let slot = self.height - 3;
        let (left, marker, right) = (self.stack[slot], self.stack[slot + 1], self.stack[slot + 2]);
        self.unevaluated = marker.form;
        let form = joint_form!(left.form, right.form);
        let (value!(), TypeId::BOOL, TypeId::BOOL) = (form, left.ty, right.ty) else {
            self.stack[slot + 1] = right;
            self.height = slot + 2;
            return self.no_operator(slot, token);
        };
        let start = marker.value;
        let value: Value = if let Form::Runtime = form {
            let value = self.emit(
                Op::Logical {
                    start,
                    right: right.value,
                },
                TypeId::BOOL,
                token,
            );
            self.values[value.0 as usize].pinned = self.values[start.0 as usize].pinned;
            value
        } else {
            self.next = start.0;
            let settled = (self.bits(left.value) != 0) == matches!(op, LogicalOp::Or);
            if settled { left.value } else { right.value }
        };
        self.replace(slot, form, TypeId::BOOL, value);
        DONE
    }
}
