//! Geometry and matrix algebra, by the specification's formulas, with each step rounded.

use super::Machine;
use crate::interpreter::number::Number;
use crate::interpreter::plan::Slot;
use crate::ir::{BinaryOp, Builtin, Value};

/// A vector of floats. The components that it lacks are zero.
pub(super) type Vector = [f64; 4];

/// Arithmetic on vectors of one type and length.
#[derive(Clone, Copy)]
struct Geometry<'a> {
    number: &'a Number,
    len: usize,
}

impl Geometry<'_> {
    #[inline]
    const fn times(self, a: f64, b: f64) -> f64 {
        self.number.rounded(a * b)
    }

    #[inline]
    const fn minus(self, a: f64, b: f64) -> f64 {
        self.number.rounded(a - b)
    }

    #[inline]
    const fn dot(self, a: &Vector, b: &Vector) -> f64 {
        let (mut sum, mut index) = (self.times(a[0], b[0]), 1);
        while index < self.len {
            sum = self.number.rounded(sum + self.times(a[index], b[index]));
            index += 1;
        }
        sum
    }

    #[inline]
    const fn length(self, a: &Vector) -> f64 {
        match self.len {
            1 => a[0].abs(),
            _ => self.number.root(self.dot(a, a)),
        }
    }

    /// `a * p - b * q`.
    #[inline]
    const fn difference(self, a: &Vector, p: f64, b: &Vector, q: f64) -> Vector {
        let (mut result, mut index) = ([0.0; 4], 0);
        while index < self.len {
            result[index] = self.minus(self.times(a[index], p), self.times(b[index], q));
            index += 1;
        }
        result
    }

    #[inline]
    const fn refract(self, incident: &Vector, normal: &Vector, ratio: f64) -> Vector {
        let along = self.dot(normal, incident);
        let across = self.minus(1.0, self.times(along, along));
        let k = self.minus(1.0, self.times(self.times(ratio, ratio), across));
        if k < 0.0 {
            return [0.0; 4];
        }
        let bend = self
            .number
            .rounded(self.times(ratio, along) + self.number.root(k));
        self.difference(incident, ratio, normal, bend)
    }

    #[inline]
    const fn apply(self, builtin: Builtin, a: &Vector, b: &Vector, c: &Vector) -> Vector {
        match builtin {
            Builtin::Length => [self.length(a); 4],
            Builtin::Distance => [self.length(&self.difference(a, 1.0, b, 1.0)); 4],
            Builtin::Normalize => {
                let length = self.length(a);
                // An overflow in the length must not pass for a vector of zeros.
                let length = if length.is_finite() { length } else { f64::NAN };
                [a[0] / length, a[1] / length, a[2] / length, a[3] / length]
            }
            Builtin::Cross => [
                self.times(a[1], b[2]) - self.times(a[2], b[1]),
                self.times(a[2], b[0]) - self.times(a[0], b[2]),
                self.times(a[0], b[1]) - self.times(a[1], b[0]),
                0.0,
            ],
            Builtin::FaceForward if self.dot(b, c) < 0.0 => *a,
            Builtin::FaceForward => [-a[0], -a[1], -a[2], -a[3]],
            Builtin::Reflect => self.difference(a, 1.0, b, self.times(2.0, self.dot(b, a))),
            _ => self.refract(a, b, c[0]),
        }
    }
}

impl Machine<'_, '_> {
    /// A lane's float scalar or vector.
    #[inline]
    pub(super) const fn vector(&self, frame: usize, slot: &Slot, number: &Number) -> Vector {
        let (mut vector, mut index) = ([0.0; 4], 0);
        while index < slot.len {
            vector[index] = number.real(self.cells[frame + slot.at + index]);
            index += 1;
        }
        vector
    }

    #[inline]
    pub(super) const fn put_vector(
        &mut self,
        frame: usize,
        slot: &Slot,
        number: &Number,
        vector: &Vector,
    ) {
        let mut index = 0;
        while index < slot.len {
            self.put(
                frame,
                slot.at + index,
                number,
                number.nearest(vector[index]),
            );
            index += 1;
        }
    }

    /// A builtin whose result mixes the components of its arguments.
    #[inline]
    pub(super) const fn formula(
        &mut self,
        builtin: Builtin,
        first: Value,
        [a, b, c]: [Slot; 3],
        slot: &Slot,
    ) {
        let number = self.number(first);
        let rows = self.module.values[first.0 as usize].ty.rows() as usize;
        let geometry = Geometry { number, len: rows };
        match builtin {
            Builtin::Dot => self.matrix_product(number, &a, &b, rows, slot),
            Builtin::Transpose => {
                let (columns, mut index) = (a.len / rows, 0);
                while index < a.len {
                    self.copy(
                        slot.at + index % rows * columns + index / rows,
                        a.at + index,
                        1,
                    );
                    index += 1;
                }
            }
            Builtin::Determinant => each_lane!(self, |frame| {
                let determinant = self.minor(geometry, frame + a.at, 0, (1 << rows) - 1);
                self.put(frame, slot.at, number, number.nearest(determinant));
            }),
            _ => each_lane!(self, |frame| {
                let (a, b) = (
                    self.vector(frame, &a, number),
                    self.vector(frame, &b, number),
                );
                let result = geometry.apply(builtin, &a, &b, &self.vector(frame, &c, number));
                self.put_vector(frame, slot, number, &result);
            }),
        }
    }

    /// The product of two matrices, where a vector is a row on the left and a column on the right.
    #[inline]
    pub(super) const fn matrix_product(
        &mut self,
        number: &Number,
        left: &Slot,
        right: &Slot,
        terms: usize,
        slot: &Slot,
    ) {
        let (rows, mut index) = (left.len / terms, 0);
        while index < slot.len {
            let (row, column) = (left.at + index % rows, right.at + index / rows * terms);
            each_lane!(self, |frame| {
                let (mut sum, mut term) = (0, 0);
                while term < terms {
                    let (a, b) = (
                        self.cells[frame + row + term * rows],
                        self.cells[frame + column + term],
                    );
                    let product = number.binary(BinaryOp::Multiply, a, b);
                    sum = if term == 0 {
                        product
                    } else {
                        number.binary(BinaryOp::Add, sum, product)
                    };
                    term += 1;
                }
                self.put(frame, slot.at + index, number, sum);
            });
            index += 1;
        }
    }

    /// The determinant of the rows from `row` down, in the set of `columns`. It recurses three deep.
    #[inline]
    const fn minor(&self, geometry: Geometry, matrix: usize, row: usize, columns: u32) -> f64 {
        let (mut sum, mut sign, mut column) = (0.0, 1.0, 0);
        while column < geometry.len {
            if columns >> column & 1 != 0 {
                let element = geometry
                    .number
                    .real(self.cells[matrix + column * geometry.len + row]);
                if row + 1 == geometry.len {
                    return element;
                }
                let rest = self.minor(geometry, matrix, row + 1, columns ^ 1 << column);
                sum = geometry
                    .number
                    .rounded(sum + sign * geometry.times(element, rest));
                sign = -sign;
            }
            column += 1;
        }
        sum
    }
}
