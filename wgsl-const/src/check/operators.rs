//! Prefix and infix operators.

use super::operand::{Form, Operand};
use super::overloads::{
    ABSTRACT, ANY, BOOL, CONVERTS_TO, FLOATS, INTEGERS, NUMBERS, SIGNED, Scalars,
};
use super::{Checked, Checker};
use crate::diagnostic::{Arg, problem};
use crate::fold;
use crate::ir::{BinaryOp, LogicalOp, Op, Scalar, TypeId, UnaryOp, Value};
use crate::lexer::TokenId;
use crate::parser::Node;
use crate::support::{DONE, attempt};

/// The scalar types that each binary operator takes, by its discriminant.
#[rustfmt::skip]
static BINARY: [Scalars; BinaryOp::COUNT] = [
    NUMBERS, NUMBERS, NUMBERS, NUMBERS, NUMBERS, // + - * / %
    INTEGERS | BOOL, INTEGERS | BOOL, INTEGERS, // & | ^
    INTEGERS, INTEGERS,                         // << >>
    ANY, ANY,                                   // == !=
    NUMBERS, NUMBERS, NUMBERS, NUMBERS,         // < <= > >=
];

/// The scalar types that each unary operator takes.
static UNARY: [Scalars; UnaryOp::COUNT] = [SIGNED, BOOL, INTEGERS];

/// For each set of scalar types, the id of the best; `VOID` for the empty set.
pub static BEST: [u32; 128] = {
    let (mut best, mut set) = ([TypeId::VOID.0; 128], 1);
    while set < best.len() {
        best[set] = set.trailing_zeros() * 16;
        set += 1;
    }
    best
};

/// A pattern for the ids of the scalars and vectors of `f32`, `u32`, `i32` and `f16`. The interpreter
/// tries single values much faster than ranges.
macro_rules! number_types {
    () => {
        80 | 81 | 82 | 83 | 64 | 65 | 66 | 67 | 48 | 49 | 50 | 51 | 96 | 97 | 98 | 99
    };
}
pub(super) use number_types;

/// The shape of a result, from the shapes of the operands.
#[inline]
const fn result_shape(op: BinaryOp, left: u32, right: u32) -> Option<u32> {
    use BinaryOp::*;
    let (left_columns, right_rows) = (left >> 2, right & 3);
    match (op, left, right) {
        (Multiply, 0, 4..) => Some(right),
        (Multiply, 4.., 0) => Some(left),
        (Multiply, 1..4, 4..) if left == right_rows => Some(right >> 2),
        (Multiply, 4.., 1..) if left_columns == right_rows => Some(right & 12 | left & 3),
        (Multiply, 4.., _) => None,
        (Add | Subtract, ..) | (_, 0..4, _) if left == right => Some(left),
        (Add | Subtract | Multiply | Divide | Remainder, 0, 1..4) => Some(right),
        (Add | Subtract | Multiply | Divide | Remainder, 1..4, 0) => Some(left),
        _ => None,
    }
}

impl Checker<'_> {
    /// An operator whose operand in `slot` is no run-time value. It takes a short way if that is a
    /// constant scalar and the other a run-time number.
    #[inline]
    pub(super) const fn binary_with_constant(
        &mut self,
        op: BinaryOp,
        slot: usize,
        node: &Node,
    ) -> Checked {
        let first = self.height - 2;
        let constant = &self.stack[slot];
        let other = &self.stack[if slot == first { slot + 1 } else { first }];
        let ty = other.ty.0;
        let (Form::Const, Form::Runtime, number_types!()) = (constant.form, other.form, ty) else {
            return self.binary(op, node);
        };
        let (code, scalar) = (op as u8, ty & !3);
        // An integer's divisor needs a check.
        let result =
            if code <= BinaryOp::Multiply as u8 || code <= BinaryOp::Remainder as u8 && ty >= 80 {
                ty
            } else if code >= BinaryOp::Equal as u8 && ty == scalar {
                0
            } else {
                return self.binary(op, node);
            };
        match constant.ty {
            TypeId::ABSTRACT_INT => attempt!(self.convert_operand(slot, TypeId(scalar))),
            TypeId::ABSTRACT_FLOAT if ty >= 80 => {
                attempt!(self.convert_operand(slot, TypeId(scalar)))
            }
            TypeId(same) if same == scalar => {}
            _ => return self.binary(op, node),
        }
        self.emit_binary(op, TypeId(result), node)
    }

    /// Any infix operator that evaluates both sides.
    #[inline]
    pub(super) const fn binary(&mut self, op: BinaryOp, node: &Node) -> Checked {
        let slot = self.height - 2;
        let left = &self.stack[slot];
        let right = &self.stack[slot + 1];
        let right_form = right.form;
        let form = if left.form.0 > right_form.0 {
            left.form
        } else {
            right_form
        };
        let mut left_ty = left.ty.0;
        let mut right_ty = right.ty.0;
        let code = op as usize;
        if form.0 > Form::Runtime.0 || left_ty >= 112 || right_ty >= 112 {
            return self.no_operator(slot, node.token);
        }
        let mut shape = left_ty & 15;
        if shape > 3 || shape != right_ty & 15 {
            shape = match result_shape(op, shape, right_ty & 15) {
                Some(shape) => shape,
                None => return self.no_operator(slot, node.token),
            };
        }
        let mut scalars = BINARY[code] & CONVERTS_TO[(left_ty >> 4_u32) as usize];
        if !matches!(form, Form::Const) {
            scalars &= const { !ABSTRACT };
        }
        if (left_ty | right_ty) & 12 != 0 {
            scalars &= FLOATS;
        }
        let is_shift =
            code == BinaryOp::ShiftLeft as usize || code == BinaryOp::ShiftRight as usize;
        if !is_shift {
            scalars &= CONVERTS_TO[(right_ty >> 4_u32) as usize];
        } else if !matches!(right_ty >> 4_u32, 1 | 4) {
            scalars = 0;
        }
        if scalars == 0 {
            return self.no_operator(slot, node.token);
        }
        let scalar = BEST[scalars as usize];
        if left_ty & !15 != scalar {
            left_ty = scalar | left_ty & 15;
            attempt!(self.convert_operand(slot, TypeId(left_ty)));
        }
        let right_scalar = if is_shift { 64 } else { scalar };
        if right_ty & !15 != right_scalar {
            right_ty = right_scalar | right_ty & 15;
            attempt!(self.convert_operand(slot + 1, TypeId(right_ty)));
        }
        let ty = TypeId(if code >= BinaryOp::Equal as usize {
            shape
        } else {
            scalar | shape
        });
        let Form::Runtime = form else {
            return self.fold_binary(op, form, ty, node);
        };
        if matches!(scalar, 48 | 64)
            && !matches!(right_form, Form::Runtime)
            && (is_shift || matches!(op, BinaryOp::Divide | BinaryOp::Remainder))
        {
            attempt!(self.check_right_operand(op, node.token));
        }
        self.emit_binary(op, ty, node)
    }

    #[inline]
    const fn emit_binary(&mut self, op: BinaryOp, ty: TypeId, node: &Node) -> Checked {
        let last = self.height - 1;
        let right = self.stack[last].value;
        let left = &mut self.stack[last - 1];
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
        // A constant divisor or shift count is judged now, even beside an override.
        if let (Form::Override, Form::Const) = (form, self.stack[slot + 1].form)
            && matches!(ty.scalar(), Scalar::I32 | Scalar::U32)
            && matches!(
                op,
                BinaryOp::Divide | BinaryOp::Remainder | BinaryOp::ShiftLeft | BinaryOp::ShiftRight
            )
        {
            attempt!(self.check_right_operand(op, node.token));
        }
        let (left, right) = (
            self.lanes(self.stack[slot].value),
            self.lanes(self.stack[slot + 1].value),
        );
        let value =
            attempt!(self.folded_value(&fold::binary(op, &left, &right, ty), form, ty, node.token));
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
        if form.0 > Form::Runtime.0
            || ty.0 >= 112
            || ty.0 & 12 != 0
            || UNARY[op as usize] >> (ty.0 >> 4) & 1 == 0
        {
            return self.no_operator(slot, node.token);
        }
        operand.token = node.token;
        if let Form::Runtime = form {
            self.stack[slot].value = self.emit(Op::Unary(op, value), ty, node.token);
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
        };
        self.height += 1;
        if let (Form::Const | Form::Override, TypeId::BOOL) = (left.form, left.ty)
            && (self.bits(left.value) != 0) == matches!(op, LogicalOp::Or)
            && left.form.0 < self.unevaluated.0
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
        let form = if left.form.0 > right.form.0 {
            left.form
        } else {
            right.form
        };
        if form.0 > Form::Runtime.0 || left.ty.0 | right.ty.0 != 0 {
            self.stack[slot + 1] = right;
            self.height = slot + 2;
            return self.no_operator(slot, token);
        }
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
