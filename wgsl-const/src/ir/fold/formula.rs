//! What the specification defines by a formula: geometry, blends and matrix algebra.

use super::operator::{binary_scalar, unary};
use super::{Fault, Lanes, format_of, one, rank};
use crate::base::float;
use crate::base::support::attempt;
use crate::ir::{BinaryOp, Builtin, Scalar, TypeId, UnaryOp};
use core::cell::Cell;

/// Arithmetic in one type that remembers its first fault, so that a formula reads as one expression.
/// A step that fails gives zero.
struct Steps {
    scalar: Scalar,
    fault: Cell<Option<Fault>>,
}

impl Steps {
    #[inline]
    const fn new(scalar: Scalar) -> Self {
        Self {
            scalar,
            fault: Cell::new(None),
        }
    }

    #[inline]
    const fn finish(&self, result: Lanes) -> Result<Lanes, Fault> {
        match self.fault.get() {
            Some(fault) => Err(fault),
            None => Ok(result),
        }
    }

    #[inline]
    const fn fail(&self, fault: Fault) -> u64 {
        if self.fault.get().is_none() {
            self.fault.replace(Some(fault));
        }
        0
    }

    #[inline]
    const fn apply(&self, op: BinaryOp, left: u64, right: u64) -> u64 {
        match binary_scalar(op, self.scalar, left, right) {
            Ok(bits) => bits,
            Err(Fault::Overflow(operation)) => self.fail(Fault::StepOverflow(operation)),
            Err(fault) => self.fail(fault),
        }
    }

    #[inline]
    const fn add(&self, left: u64, right: u64) -> u64 {
        self.apply(BinaryOp::Add, left, right)
    }

    #[inline]
    const fn sub(&self, left: u64, right: u64) -> u64 {
        self.apply(BinaryOp::Subtract, left, right)
    }

    #[inline]
    const fn mul(&self, left: u64, right: u64) -> u64 {
        self.apply(BinaryOp::Multiply, left, right)
    }

    #[inline]
    const fn div(&self, left: u64, right: u64) -> u64 {
        self.apply(BinaryOp::Divide, left, right)
    }

    /// The root of a float that is not negative.
    #[inline]
    const fn sqrt(&self, bits: u64) -> u64 {
        match format_of(self.scalar) {
            Some(format) if let Ok(root) = float::sqrt(format, bits) => root,
            _ => panic!("formulas take roots only of floats that are not negative"),
        }
    }

    #[inline]
    const fn is_negative(&self, bits: u64) -> bool {
        rank(self.scalar, bits) < 0
    }

    /// `left op right` for each component of the vector or scalar `left`.
    #[inline]
    const fn each(&self, op: BinaryOp, left: &Lanes, right: &Lanes) -> Lanes {
        let (mut result, count) = (*left, left.count());
        let mut lane = 0;
        while lane < count {
            result.bits[lane] = self.apply(op, left.bits[lane], right.get(lane));
            lane += 1;
        }
        result
    }

    #[inline]
    const fn scale(&self, vector: &Lanes, factor: u64) -> Lanes {
        self.each(BinaryOp::Multiply, vector, &self.single(factor))
    }

    #[inline]
    const fn single(&self, bits: u64) -> Lanes {
        Lanes::new(TypeId::vector(self.scalar, 1), bits)
    }

    #[inline]
    const fn dot(&self, left: &Lanes, right: &Lanes) -> u64 {
        let (mut sum, count) = (self.mul(left.bits[0], right.bits[0]), left.count());
        let mut lane = 1;
        while lane < count {
            sum = self.add(sum, self.mul(left.bits[lane], right.bits[lane]));
            lane += 1;
        }
        sum
    }

    #[inline]
    const fn length(&self, value: &Lanes) -> u64 {
        match format_of(self.scalar) {
            Some(format) if value.count() == 1 => float::abs(format, value.bits[0]),
            _ => self.sqrt(self.dot(value, value)),
        }
    }

    #[inline]
    const fn normalize(&self, vector: &Lanes) -> Lanes {
        let length = self.length(vector);
        if length == 0 {
            self.fail(Fault::ZeroLength(self.scalar));
        }
        self.each(BinaryOp::Divide, vector, &self.single(length))
    }

    #[inline]
    const fn cross(&self, left: &Lanes, right: &Lanes) -> Lanes {
        let (mut result, a, b) = (*left, &left.bits, &right.bits);
        let mut lane = 0;
        while lane < 3 {
            let (i, j) = ((lane + 1) % 3, (lane + 2) % 3);
            result.bits[lane] = self.sub(self.mul(a[i], b[j]), self.mul(a[j], b[i]));
            lane += 1;
        }
        result
    }

    #[inline]
    const fn reflect(&self, incident: &Lanes, normal: &Lanes) -> Lanes {
        let along = self.dot(normal, incident);
        self.each(
            BinaryOp::Subtract,
            incident,
            &self.scale(normal, self.add(along, along)),
        )
    }

    #[inline]
    const fn refract(&self, incident: &Lanes, normal: &Lanes, ratio: u64) -> Lanes {
        let (unit, along) = (one(self.scalar), self.dot(normal, incident));
        let k = self.sub(
            unit,
            self.mul(
                self.mul(ratio, ratio),
                self.sub(unit, self.mul(along, along)),
            ),
        );
        if self.is_negative(k) {
            return Lanes::new(incident.ty, 0);
        }
        let bend = self.add(self.mul(ratio, along), self.sqrt(k));
        self.each(
            BinaryOp::Subtract,
            &self.scale(incident, ratio),
            &self.scale(normal, bend),
        )
    }

    #[inline]
    const fn mix(&self, from: u64, to: u64, blend: u64) -> u64 {
        self.add(
            self.mul(from, self.sub(one(self.scalar), blend)),
            self.mul(to, blend),
        )
    }

    #[inline]
    const fn smoothstep(&self, low: u64, high: u64, x: u64) -> u64 {
        let unit = one(self.scalar);
        let t = self.div(self.sub(x, low), self.sub(high, low));
        if self.is_negative(t) {
            return 0;
        }
        if rank(self.scalar, t) >= unit as i128 {
            return unit;
        }
        let three = self.add(self.add(unit, unit), unit);
        self.mul(self.mul(t, t), self.sub(three, self.add(t, t)))
    }

    /// The determinant of the rows from `row` down, in the columns whose bits are set in `columns`.
    /// It expands along the top row, so it calls itself at most three deep.
    #[inline]
    const fn minor(&self, matrix: &Lanes, row: usize, columns: u32) -> u64 {
        let size = matrix.ty.rows() as usize;
        let (mut sum, mut left, mut term) = (0, columns, 0);
        while left != 0 {
            let column = left.trailing_zeros();
            let element = matrix.bits[column as usize * size + row];
            if row + 1 == size {
                return element;
            }
            let product = self.mul(
                element,
                self.minor(matrix, row + 1, columns & !(1 << column)),
            );
            sum = match term {
                0 => product,
                2 => self.add(sum, product),
                _ => self.sub(sum, product),
            };
            left &= left - 1;
            term += 1;
        }
        sum
    }
}

/// A builtin whose result mixes the components of its arguments.
#[inline]
pub(super) const fn geometry(function: Builtin, args: &[Lanes]) -> Result<Lanes, Fault> {
    let first = &args[0];
    let steps = Steps::new(first.ty.scalar());
    let result = match function {
        Builtin::Cross => steps.cross(first, &args[1]),
        Builtin::Determinant => steps.single(steps.minor(first, 0, (1 << first.ty.columns()) - 1)),
        Builtin::Distance => {
            steps.single(steps.length(&steps.each(BinaryOp::Subtract, first, &args[1])))
        }
        Builtin::Dot => steps.single(steps.dot(first, &args[1])),
        Builtin::FaceForward if steps.is_negative(steps.dot(&args[1], &args[2])) => *first,
        Builtin::FaceForward => attempt!(unary(UnaryOp::Negate, first)),
        Builtin::Length => steps.single(steps.length(first)),
        Builtin::Normalize => steps.normalize(first),
        Builtin::Reflect => steps.reflect(first, &args[1]),
        Builtin::Refract => steps.refract(first, &args[1], args[2].bits[0]),
        _ => panic!("not a geometric builtin"),
    };
    steps.finish(result)
}

/// `fma`, `mix` or `smoothstep`.
#[inline]
pub(super) const fn blend(function: Builtin, args: &[Lanes]) -> Result<Lanes, Fault> {
    let mut result = args[0];
    let (steps, count) = (Steps::new(result.ty.scalar()), result.count());
    let mut lane = 0;
    while lane < count {
        let (a, b, c) = (args[0].bits[lane], args[1].bits[lane], args[2].get(lane));
        result.bits[lane] = match function {
            Builtin::Fma => steps.add(steps.mul(a, b), c),
            Builtin::Mix => steps.mix(a, b, c),
            _ => steps.smoothstep(a, b, c),
        };
        lane += 1;
    }
    steps.finish(result)
}

/// The product of two matrices, or of a matrix and a vector. A vector on the left is one row.
#[inline]
pub(super) const fn matrix_product(
    left: &Lanes,
    right: &Lanes,
    ty: TypeId,
) -> Result<Lanes, Fault> {
    let (steps, mut result) = (Steps::new(ty.scalar()), Lanes::new(ty, 0));
    let rows = if left.ty.columns() == 1 {
        1
    } else {
        left.ty.rows() as usize
    };
    let (terms, count) = (right.ty.rows() as usize, result.count());
    let mut lane = 0;
    while lane < count {
        let (row, column) = (lane % rows, lane / rows);
        let mut term = 0;
        while term < terms {
            let product = steps.mul(
                left.bits[term * rows + row],
                right.bits[column * terms + term],
            );
            result.bits[lane] = if term == 0 {
                product
            } else {
                steps.add(result.bits[lane], product)
            };
            term += 1;
        }
        lane += 1;
    }
    steps.finish(result)
}

/// The matrix of type `ty` whose columns are the rows of `matrix`.
#[inline]
pub(super) const fn transpose(matrix: &Lanes, ty: TypeId) -> Lanes {
    let mut result = Lanes::new(ty, 0);
    let (rows, columns) = (matrix.ty.rows() as usize, matrix.ty.columns() as usize);
    let mut lane = 0;
    while lane < rows * columns {
        result.bits[lane % rows * columns + lane / rows] = matrix.bits[lane];
        lane += 1;
    }
    result
}
