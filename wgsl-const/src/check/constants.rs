//! Interning constants, and moving them to and from the folder's flat form.

use super::operand::{Form, Operand};
use super::table::key;
use super::{Checked, Checker};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, Code, Diagnostic};
use crate::ir::fold::{Fault, Lanes};
use crate::ir::scalars::{BITS_64, FLOATS};
use crate::ir::{List, Op, Shape, TokenId, TypeId, Value, component, index, rows, shape};

impl Checker<'_> {
    /// Adds a module-scope value.
    #[inline]
    pub(super) const fn add_constant(&mut self, op: Op, ty: TypeId) -> Checked<Value> {
        let value = Value(self.constant_count);
        if value.0 == self.first_instruction {
            return self.out_of_room("constants");
        }
        self.constant_count += 1;
        let inst = &mut self.values[value.0 as usize];
        inst.op = op;
        inst.ty = ty;
        Ok(value)
    }

    #[inline]
    pub(super) const fn scalar(&mut self, ty: TypeId, bits: u64) -> Checked<Value> {
        let entry = self.table.entry(key!(Scalar, index!(ty), bits));
        if *entry == 0 {
            let next = self.constant_count;
            if next == self.first_instruction {
                return self.out_of_room("constants");
            }
            *entry = next;
            self.constant_count = next + 1;
            let inst = &mut self.values[next as usize];
            inst.op = Op::Scalar(bits);
            inst.ty = ty;
        }
        Ok(Value(*entry))
    }

    /// Where the `count` parts of a constant are to be written for [`Self::composite`].
    #[inline]
    pub(super) const fn reserve(&mut self, count: u32) -> Checked<List> {
        if count > self.constant_room {
            return self.out_of_room("constants");
        }
        Ok(List {
            start: self.operand_count,
            end: self.operand_count + count,
        })
    }

    /// The constant made of the parts that were just written where [`Self::reserve`] said.
    #[inline]
    pub(super) const fn composite(&mut self, ty: TypeId, parts: List) -> Checked<Value> {
        let mut hash = 0;
        let (mut index, last) = (parts.start as usize, parts.end as usize);
        while index < last {
            hash = (hash * 0x9e37_79b9 + self.operands[index].0 as u128) & 0xff_ffff_ffff_ffff_ffff;
            index += 1;
        }
        loop {
            let entry = self.table.entry(key!(Composite, index!(ty), hash));
            if *entry == 0 {
                *entry = self.constant_count;
                self.operand_count = parts.end;
                self.constant_room -= parts.end - parts.start;
                return self.add_constant(Op::Composite(parts), ty);
            }
            let known = Value(*entry);
            if let Op::Composite(List { mut start, end }) = self.values[known.0 as usize].op {
                index = parts.start as usize;
                while start < end && self.operands[start as usize].0 == self.operands[index].0 {
                    start += 1;
                    index += 1;
                }
                if start == end {
                    return Ok(known);
                }
            }
            hash += 1;
        }
    }

    /// The constant made of the operands from `slot` up.
    #[inline]
    pub(super) const fn composite_from(&mut self, ty: TypeId, slot: usize) -> Checked<Value> {
        attempt!(self.reserve((self.height - slot) as u32));
        let parts = self.list_from(slot);
        self.operand_count = parts.start;
        self.composite(ty, parts)
    }

    /// The zero value of a constructible type.
    #[inline]
    pub(super) const fn zero(&mut self, ty: TypeId) -> Checked<Value> {
        if ty.has_shape() {
            if self.zeros[ty.0 as usize].0 == 0 {
                self.zeros[ty.0 as usize] = attempt!(self.constant(&Lanes { ty, bits: [0; 16] }));
            }
            return Ok(self.zeros[ty.0 as usize]);
        }
        self.aggregate_zero(ty)
    }

    #[inline]
    const fn aggregate_zero(&mut self, ty: TypeId) -> Checked<Value> {
        let entry = self.table.entry(key!(Zero, index!(ty)));
        if *entry != 0 {
            return Ok(Value(*entry));
        }
        *entry = self.constant_count;
        if self.zero_since.is_none() {
            self.zero_since = Some(Value(self.next));
        }
        self.add_constant(Op::Zero, ty)
    }

    /// A part of a composite constant, by an index that is in range.
    #[inline]
    pub(super) const fn part(&mut self, whole: Value, index: u32) -> Checked<Value> {
        let inst = &self.values[whole.0 as usize];
        match inst.op {
            Op::Composite(parts) => Ok(self.operands[(parts.start + index) as usize]),
            _ => self.zero(self.part_type(inst.ty, index)),
        }
    }

    /// The bits of a scalar constant.
    #[inline]
    pub(super) const fn bits(&self, value: Value) -> u64 {
        match self.values[value.0 as usize].op {
            Op::Scalar(bits) => bits,
            _ => panic!("only a scalar constant has bits"),
        }
    }

    /// The value of an integer constant.
    #[inline]
    pub(super) const fn integer(&self, value: Value) -> i64 {
        let inst = &self.values[value.0 as usize];
        match inst.op {
            Op::Scalar(bits) if matches!(inst.ty, TypeId::I32) => bits as i32 as i64,
            Op::Scalar(bits) => bits as i64,
            _ => panic!("only a scalar constant is an integer"),
        }
    }

    /// The components of a scalar, vector or matrix constant.
    #[inline]
    pub(super) const fn lanes(&self, value: Value) -> Lanes {
        let inst = &self.values[value.0 as usize];
        let mut lanes = Lanes {
            ty: inst.ty,
            bits: [0; 16],
        };
        let Op::Composite(List { mut start, end }) = inst.op else {
            lanes.bits[0] = self.bits(value);
            return lanes;
        };
        let mut lane = 0;
        while start < end {
            match self.values[self.operands[start as usize].0 as usize].op {
                Op::Scalar(bits) => {
                    lanes.bits[lane] = bits;
                    lane += 1;
                }
                Op::Composite(mut column) => {
                    while column.start < column.end {
                        lanes.bits[lane] = self.bits(self.operands[column.start as usize]);
                        lane += 1;
                        column.start += 1;
                    }
                }
                _ => panic!("a vector or matrix constant has explicit parts"),
            }
            start += 1;
        }
        lanes
    }

    /// The constant with these components.
    #[inline]
    pub(super) const fn constant(&mut self, lanes: &Lanes) -> Checked<Value> {
        let ty = lanes.ty;
        match shape!(ty) {
            Shape::SCALAR => self.scalar(ty, lanes.bits[0]),
            Shape::VEC2 | Shape::VEC3 | Shape::VEC4 => self.column(lanes, 0),
            _ => {
                let (mut columns, mut index) = ([Value::NONE; 4], 0);
                while index < ty.columns() {
                    columns[index as usize] = attempt!(self.column(lanes, index * rows!(ty)));
                    index += 1;
                }
                self.small_composite(lanes.ty, &columns, index)
            }
        }
    }

    #[inline]
    const fn column(&mut self, lanes: &Lanes, first: u32) -> Checked<Value> {
        let element = component!(lanes.ty);
        let ty = lanes.ty.column();
        let mut parts = [Value::NONE; 4];
        let mut index = 0;
        while index < rows!(ty) {
            let lane = (first + index) as usize;
            parts[index as usize] = if index > 0 && lanes.bits[lane] == lanes.bits[lane - 1] {
                parts[index as usize - 1]
            } else {
                attempt!(self.scalar(element, lanes.bits[lane]))
            };
            index += 1;
        }
        self.small_composite(ty, &parts, index)
    }

    /// The constant made of the first `count` of `parts`.
    #[inline]
    pub(super) const fn small_composite(
        &mut self,
        ty: TypeId,
        parts: &[Value; 4],
        mut count: u32,
    ) -> Checked<Value> {
        let list = attempt!(self.reserve(count));
        while count > 0 {
            count -= 1;
            self.operands[(list.start + count) as usize] = parts[count as usize];
        }
        self.composite(ty, list)
    }

    /// The constant that the folder gave, or zero if it failed in a way that does not stop checking.
    #[inline]
    pub(super) const fn folded_value(
        &mut self,
        result: &Result<Lanes, Fault>,
        form: Form,
        ty: TypeId,
        token: TokenId,
    ) -> Checked<Value> {
        match result {
            Ok(lanes) => self.constant(lanes),
            Err(fault) => {
                attempt!(self.fail_early(form, fault.at(token)));
                self.zero(ty)
            }
        }
    }

    /// Makes the constant `value` the operand in `slot`, whose expression ends at `last`.
    #[inline]
    pub(super) const fn replace_folded(
        &mut self,
        slot: usize,
        form: Form,
        value: Value,
        last: TokenId,
    ) -> Checked {
        let operand = &mut self.stack[slot];
        operand.form = form;
        operand.ty = self.values[value.0 as usize].ty;
        operand.value = value;
        self.height = slot + 1;
        if let Form::Const = form
            && operand.ty.is_of(const { FLOATS | BITS_64 })
        {
            let folded = &mut self.folded[operand.token.0 as usize];
            folded.value = value;
            folded.last = last;
        }
        DONE
    }

    /// The `i32` or `u32` constant in `slot`. `what` is the thing it is for.
    #[inline]
    pub(super) const fn integer_operand(
        &mut self,
        slot: usize,
        code: Code,
        what: &'static str,
    ) -> Checked<i64> {
        attempt!(self.concretize(slot));
        let operand = self.stack[slot];
        let (TypeId::I32 | TypeId::U32) = operand.ty else {
            return self.no_integer(&operand, code, what);
        };
        Ok(self.integer(operand.value))
    }

    #[inline]
    const fn no_integer(
        &mut self,
        operand: &Operand,
        code: Code,
        what: &'static str,
    ) -> Checked<i64> {
        let error = Diagnostic::new(
            code,
            operand.token,
            "{0} must be an `i32` or `u32`, not `{1}`",
        );
        self.fail(
            error
                .over_expression()
                .with(Arg::Text(what))
                .with(Arg::Type(operand.ty)),
        )
    }

    /// Likewise, for a size. It is 0 if an override leaves it unknown or invalid.
    #[inline]
    pub(super) const fn positive_integer(
        &mut self,
        slot: usize,
        code: Code,
        what: &'static str,
    ) -> Checked<u32> {
        let number = attempt!(self.integer_operand(slot, code, what));
        match self.stack[slot].form {
            Form::Const if number > 0 => Ok(number as u32),
            _ => self.doubtful_size(slot, number, code, what),
        }
    }

    #[inline]
    const fn doubtful_size(
        &mut self,
        slot: usize,
        number: i64,
        code: Code,
        what: &'static str,
    ) -> Checked<u32> {
        let operand = self.stack[slot];
        if matches!(operand.form, Form::Override) && self.unknown_at >= operand.token.0 {
            return Ok(0);
        }
        if number < 1 {
            let error = Diagnostic::new(code, operand.token, "{0} must be at least 1, but is {1}");
            attempt!(
                self.fail_needed(
                    operand.form,
                    error
                        .over_expression()
                        .with(Arg::Text(what))
                        .with(Arg::Number(number))
                )
            );
            return Ok(0);
        }
        Ok(number as u32)
    }
}
