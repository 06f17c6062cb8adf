//! Operators, conversions, and the builtins that compute from their arguments alone.

use super::Machine;
use crate::interpreter::finding::What;
use crate::interpreter::number::{Channel, F16, F32, Number};
use crate::interpreter::plan::Slot;
use crate::interpreter::settings::Fault;
use crate::ir::{BinaryOp, Builtin, List, TypeId, UnaryOp, Value, is_matrix, is_scalar};

/// Runs `$body` for each component of `$slot` in each lane. Each `$name` is that component of its slot.
macro_rules! each_component {
    ($machine:ident, $slot:ident, |$frame:ident, $to:ident $(, $name:ident = $from:ident)*| $body:expr) => {{
        let mut index = 0;
        while index < $slot.len {
            let $to = $slot.at + index;
            $(let $name = $from.component(index);)*
            each_lane!($machine, |$frame| {
                $(let $name = $machine.cells[$frame + $name];)*
                $body
            });
            index += 1;
        }
    }};
}

impl Machine<'_, '_> {
    /// Writes a result of type `number`, or the `bool` that comparing two gives.
    #[inline]
    pub(super) const fn put(&mut self, frame: usize, cell: usize, number: &Number, bits: u64) {
        self.cells[frame + cell] = bits;
        if number.is_float && bits & number.exponent == number.exponent {
            self.non_finite(frame, number.real(bits));
        }
    }

    #[cold]
    #[inline]
    const fn non_finite(&mut self, frame: usize, real: f64) {
        self.fault(
            frame,
            Fault::NonFinite,
            What::NonFinite {
                is_nan: real.is_nan(),
            },
        );
    }

    #[inline]
    pub(super) const fn binary(&mut self, op: BinaryOp, left: Value, right: Value, slot: &Slot) {
        let (a, b) = (left.0 as usize, right.0 as usize);
        let (left_type, right_type) = (self.module.values[a].ty, self.module.values[b].ty);
        let (left, right, number) = (&self.slots[a], &self.slots[b], Number::of(left_type));
        if !number.is_float {
            each_component!(self, slot, |frame, to, a = left, b = right| {
                self.cells[frame + to] = number.integer_binary(op, a, b);
            });
        } else if matches!(op, BinaryOp::Multiply)
            && (is_matrix!(left_type) && !is_scalar!(right_type)
                || is_matrix!(right_type) && !is_scalar!(left_type))
        {
            self.matrix_product(number, left, right, right_type.rows() as usize, slot);
        } else {
            each_component!(self, slot, |frame, to, a = left, b = right| {
                self.put(frame, to, number, number.float_binary(op, a, b));
            });
        }
    }

    #[inline]
    pub(super) const fn unary(&mut self, op: UnaryOp, value: Value, slot: &Slot) {
        let (from, number) = (&self.slots[value.0 as usize], self.number(value));
        each_component!(self, slot, |frame, to, a = from| {
            self.cells[frame + to] = number.unary(op, a);
        });
    }

    #[inline]
    pub(super) const fn convert(&mut self, value: Value, ty: TypeId, slot: &Slot) {
        let (from, old, new) = (
            &self.slots[value.0 as usize],
            self.number(value),
            Number::of(ty),
        );
        each_component!(self, slot, |frame, to, a = from| {
            self.put(frame, to, new, old.convert(new, a));
        });
    }

    /// A `bitcast` between components of different widths.
    #[inline]
    pub(super) const fn repack(&mut self, value: Value, ty: TypeId, slot: &Slot) {
        let (from, old, new) = (
            self.cell(value),
            self.number(value).width as usize,
            Number::of(ty),
        );
        self.fill(slot.at, slot.len, 0);
        let (width, mut bit) = (new.width as usize, 0);
        while bit < slot.len * width {
            each_lane!(self, |frame| {
                let piece = self.cells[frame + from + bit / old] >> (bit % old);
                self.cells[frame + slot.at + bit / width] |= piece << (bit % width) & new.mask;
            });
            bit += if old < width { old } else { width };
        }
    }

    /// A builtin of [`Family::Pure`](crate::ir::Family::Pure), whose first argument is `first`.
    #[inline]
    pub(super) const fn pure(
        &mut self,
        builtin: Builtin,
        first: Value,
        arguments: List,
        slot: &Slot,
    ) {
        use Builtin::*;
        let (number, a) = (self.number(first), &self.slots[first.0 as usize]);
        let (b, c) = (
            self.plan.argument(arguments, 1),
            self.plan.argument(arguments, 2),
        );
        match builtin {
            Select => each_component!(self, slot, |frame, to, a = a, b = b, c = c| {
                self.cells[frame + to] = if c == 0 { a } else { b };
            }),
            All | Any => each_lane!(self, |frame| {
                let (mut index, mut count) = (0, 0);
                while index < a.len {
                    count += self.cells[frame + a.at + index] as usize;
                    index += 1;
                }
                let needed = if let All = builtin { a.len } else { 1 };
                self.cells[frame + slot.at] = (count >= needed) as u64;
            }),
            Frexp | Modf => each_component!(self, a, |frame, cell, bits = a| {
                let (to, (fraction, other)) = (slot.at + cell - a.at, number.split(builtin, bits));
                self.put(frame, to, number, fraction);
                self.cells[frame + to + a.len] = other;
            }),
            Cross | Determinant | Distance | Dot | FaceForward | Length | Normalize | Reflect
            | Refract | Transpose => self.formula(builtin, first, [*a, b, c], slot),
            Dot4I8Packed => self.packed_dot(Channel::Sint, a.at, b.at, slot.at),
            Dot4U8Packed => self.packed_dot(Channel::Uint, a.at, b.at, slot.at),
            Pack2x16Float => self.pack(Some(Channel::Float), a, slot.at),
            Pack2x16Snorm | Pack4x8Snorm => self.pack(Some(Channel::Snorm), a, slot.at),
            Pack2x16Unorm | Pack4x8Unorm => self.pack(Some(Channel::Unorm), a, slot.at),
            Pack4xI8Clamp => self.pack(Some(Channel::Sint), a, slot.at),
            Pack4xU8Clamp => self.pack(Some(Channel::Uint), a, slot.at),
            Pack4xI8 | Pack4xU8 => self.pack(None, a, slot.at),
            Unpack2x16Float => self.unpack(Channel::Float, a, slot),
            Unpack2x16Snorm | Unpack4x8Snorm => self.unpack(Channel::Snorm, a, slot),
            Unpack2x16Unorm | Unpack4x8Unorm => self.unpack(Channel::Unorm, a, slot),
            Unpack4xI8 => self.unpack(Channel::Sint, a, slot),
            Unpack4xU8 => self.unpack(Channel::Uint, a, slot),
            _ => {
                let d = self.plan.argument(arguments, 3);
                each_component!(self, slot, |frame, to, a = a, b = b, c = c, d = d| {
                    self.put(frame, to, number, number.builtin(builtin, [a, b, c, d]));
                });
            }
        }
    }

    /// Without a channel, each field is the low bits of its component.
    #[inline]
    const fn pack(&mut self, channel: Option<Channel>, vector: &Slot, to: usize) {
        let width = 32 / vector.len as u32;
        self.fill(to, 1, 0);
        each_component!(self, vector, |frame, cell, bits = vector| {
            let field = match channel {
                Some(channel) => channel.encode(bits, width),
                None => bits & 0xff,
            };
            if matches!(channel, Some(Channel::Float)) && !F16.real(field).is_finite() {
                self.non_finite(frame, F16.real(field));
            }
            self.cells[frame + to] |= field << ((cell - vector.at) as u32 * width);
        });
    }

    #[inline]
    const fn unpack(&mut self, channel: Channel, word: &Slot, slot: &Slot) {
        let width = 32 / slot.len as u32;
        each_component!(self, slot, |frame, to, word = word| {
            let field = word >> ((to - slot.at) as u32 * width) & ((1 << width) - 1);
            match channel {
                Channel::Float => self.put(frame, to, &F32, channel.decode(field, width)),
                _ => self.cells[frame + to] = channel.decode(field, width),
            }
        });
    }

    #[inline]
    const fn packed_dot(&mut self, channel: Channel, left: usize, right: usize, to: usize) {
        each_lane!(self, |frame| {
            let (a, b) = (self.cells[frame + left], self.cells[frame + right]);
            let (mut sum, mut shift) = (0, 0);
            while shift < 32 {
                sum += channel.decode(a >> shift & 0xff, 8) as i32
                    * channel.decode(b >> shift & 0xff, 8) as i32;
                shift += 8;
            }
            self.cells[frame + to] = sum as u32 as u64;
        });
    }
}
