//! Proofs that let every target drop a guard: that an index is in range, and that a loop ends.
//!
//! Each proof looks a fixed number of instructions deep, and gives up on anything else.

use super::Checker;
use crate::ir::{BinaryOp, Builtin, Op, TypeId, Value};

/// How many instructions deep a proof looks.
const REACH: u32 = 5;

/// The least and the greatest value that an `i32` or `u32` can have.
#[derive(Clone, Copy)]
struct Range {
    least: i64,
    most: i64,
}

impl Range {
    /// Whether it holds one value, which is a power of two.
    #[inline]
    const fn is_power_of_two(self) -> bool {
        self.least == self.most && (self.most as u64).is_power_of_two()
    }
}

/// A loop's counter, and its range from the instruction `from` to the loop's continuing block.
#[derive(Clone, Copy)]
struct Counter {
    variable: Value,
    from: u32,
    to: u32,
    range: Range,
}

const NO_COUNTER: Counter = Counter {
    variable: Value::NONE,
    from: 0,
    to: 0,
    range: Range { least: 0, most: 0 },
};

#[inline]
const fn whole_range(ty: TypeId) -> Range {
    match ty {
        TypeId::I32 => Range {
            least: i32::MIN as i64,
            most: i32::MAX as i64,
        },
        _ => Range {
            least: 0,
            most: u32::MAX as i64,
        },
    }
}

#[inline]
const fn min(a: i64, b: i64) -> i64 {
    if a < b { a } else { b }
}

#[inline]
const fn max(a: i64, b: i64) -> i64 {
    if a > b { a } else { b }
}

impl Checker<'_> {
    /// Whether `index` is less than `count`. If not, the `Index` that is emitted next is tried again
    /// when each loop around it ends.
    #[inline]
    pub(super) const fn prove_index(&mut self, index: Value, count: u32) -> bool {
        let range = self.range(index, &NO_COUNTER, REACH);
        let proven = range.least >= 0 && range.most < count as i64;
        if !proven && self.depth > 0 {
            self.unproven[self.unproven_count] = self.next;
            self.unproven_count += 1;
        }
        proven
    }

    /// The range of an integer scalar. The recursion is `reach` deep, whatever the shader.
    #[inline]
    const fn range(&self, value: Value, counter: &Counter, reach: u32) -> Range {
        let inst = &self.values[value.0 as usize];
        let whole = whole_range(inst.ty);
        let range = match inst.op {
            Op::Scalar(_) => {
                let number = self.integer(value);
                return Range {
                    least: number,
                    most: number,
                };
            }
            Op::Load(place)
                if place.0 == counter.variable.0
                    && value.0 > counter.from
                    && value.0 < counter.to =>
            {
                counter.range
            }
            _ if reach == 0 => whole,
            Op::Let { value, .. } => self.range(value, counter, reach - 1),
            Op::Convert(from)
                if matches!(self.values[from.0 as usize].ty, TypeId::I32 | TypeId::U32) =>
            {
                self.range(from, counter, reach - 1)
            }
            Op::Binary(op, left, right) => {
                let (a, b) = (
                    self.range(left, counter, reach - 1),
                    self.range(right, counter, reach - 1),
                );
                Self::binary_range(op, a, b, whole)
            }
            Op::Builtin(builtin @ (Builtin::Min | Builtin::Max | Builtin::Clamp), arguments) => {
                self.limited_range(builtin, arguments.start as usize, counter, reach)
            }
            _ => whole,
        };
        // What may have wrapped can be anything.
        if range.least < whole.least || range.most > whole.most {
            whole
        } else {
            range
        }
    }

    #[inline]
    const fn binary_range(op: BinaryOp, a: Range, b: Range, whole: Range) -> Range {
        match op {
            BinaryOp::Add => Range {
                least: a.least + b.least,
                most: a.most + b.most,
            },
            BinaryOp::Subtract => Range {
                least: a.least - b.most,
                most: a.most - b.least,
            },
            BinaryOp::And if b.least >= 0 => Range {
                least: 0,
                most: b.most,
            },
            _ if a.least < 0 || b.least < 0 => whole,
            BinaryOp::Multiply if a.most | b.most < 1 << 31 => Range {
                least: a.least * b.least,
                most: a.most * b.most,
            },
            // Some drivers for Metal get `/` and `%` wrong, unless they can use a shift or a mask.
            BinaryOp::Divide | BinaryOp::Remainder if !b.is_power_of_two() => whole,
            BinaryOp::Divide => Range {
                least: 0,
                most: a.most / b.least,
            },
            BinaryOp::Remainder => Range {
                least: 0,
                most: b.most - 1,
            },
            BinaryOp::ShiftRight if b.most < 32 => Range {
                least: 0,
                most: a.most >> b.least,
            },
            _ => whole,
        }
    }

    /// The range of a `min`, `max` or `clamp` whose arguments start at `first`.
    #[inline]
    const fn limited_range(
        &self,
        builtin: Builtin,
        first: usize,
        counter: &Counter,
        reach: u32,
    ) -> Range {
        let (mut a, mut b) = (
            self.range(self.operands[first], counter, reach - 1),
            self.range(self.operands[first + 1], counter, reach - 1),
        );
        if let Builtin::Max | Builtin::Clamp = builtin {
            a = Range {
                least: max(a.least, b.least),
                most: max(a.most, b.most),
            };
            b = if let Builtin::Clamp = builtin {
                self.range(self.operands[first + 2], counter, reach - 1)
            } else {
                a
            };
        }
        Range {
            least: min(a.least, b.least),
            most: min(a.most, b.most),
        }
    }

    /// The variable that `value` loads, if that is a whole `i32` or `u32` of the current function.
    #[inline]
    const fn loaded_variable(&self, value: Value) -> Option<Value> {
        let inst = &self.values[value.0 as usize];
        match (inst.op, inst.ty) {
            (Op::Load(place), TypeId::I32 | TypeId::U32)
                if matches!(self.values[place.0 as usize].op, Op::Var { .. }) =>
            {
                Some(place)
            }
            _ => None,
        }
    }

    /// Whether the loop at `start`, whose continuing block has just been emitted, provably ends.
    ///
    /// It does if its condition compares a variable with a limit, its continuing block does nothing
    /// but step that variable towards the limit by a constant, nothing else in it writes the
    /// variable, and the step cannot wrap. The indices from `unproven` on are then tried again.
    #[inline]
    pub(super) const fn prove_loop(
        &mut self,
        start: Value,
        continuing: Value,
        unproven: usize,
    ) -> bool {
        let Op::Store {
            place: variable,
            value: stepped,
        } = self.values[self.next as usize - 1].op
        else {
            return false;
        };
        let Op::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), old, step) =
            self.values[stepped.0 as usize].op
        else {
            return false;
        };
        let is_whole_block = self.next == continuing.0 + 4
            && matches!(self.values[step.0 as usize].op, Op::Scalar(_));
        if !is_whole_block
            || !matches!(self.loaded_variable(old), Some(loaded) if loaded.0 == variable.0)
            || variable.0 > start.0
        {
            return false;
        }
        if self.written_before_step(variable, continuing) > start.0 {
            return false;
        }
        let step = if let BinaryOp::Add = op {
            self.integer(step)
        } else {
            -self.integer(step)
        };

        let mut exit = start.0 + 1;
        while !matches!(self.values[exit as usize].ty, TypeId::VOID) {
            exit += 1;
        }
        let Op::BreakUnless(condition) = self.values[exit as usize].op else {
            return false;
        };
        let Op::Binary(comparison, tested, limit) = self.values[condition.0 as usize].op else {
            return false;
        };
        if !matches!(self.loaded_variable(tested), Some(loaded) if loaded.0 == variable.0)
            || tested.0 < start.0
        {
            return false;
        }
        let (whole, limit) = (
            whole_range(self.values[variable.0 as usize].ty),
            self.range(limit, &NO_COUNTER, REACH),
        );
        // The first value is known only if nothing can run between the declaration and the loop.
        let first = match self.values[variable.0 as usize].op {
            _ if variable.0 + 1 != start.0 => whole,
            Op::Var {
                init: Value::NONE, ..
            } => Range { least: 0, most: 0 },
            Op::Var { init, .. } => self.range(init, &NO_COUNTER, REACH),
            _ => whole,
        };
        let range = match (comparison, step) {
            (BinaryOp::Less, 1..) => Range {
                least: first.least,
                most: limit.most - 1,
            },
            (BinaryOp::LessEqual, 1..) => Range {
                least: first.least,
                most: limit.most,
            },
            (BinaryOp::Greater, ..0) => Range {
                least: limit.least + 1,
                most: first.most,
            },
            (BinaryOp::GreaterEqual, ..0) => Range {
                least: limit.least,
                most: first.most,
            },
            _ => return false,
        };
        if step > 0 && range.most + step > whole.most
            || step < 0 && range.least + step < whole.least
        {
            return false;
        }
        // The body never runs, and `range` computes only with ranges that hold something.
        if range.least > range.most {
            return true;
        }
        self.retry_indices(
            unproven,
            &Counter {
                variable,
                from: exit,
                to: continuing.0,
                range,
            },
        );
        true
    }

    /// The latest write to `variable` before the continuing block at `continuing`, or 0.
    #[inline]
    const fn written_before_step(&self, variable: Value, continuing: Value) -> u32 {
        let (latest, earlier) = self.written[variable.0 as usize];
        if latest > continuing.0 {
            earlier
        } else {
            latest
        }
    }

    #[inline]
    const fn retry_indices(&mut self, mut position: usize, counter: &Counter) {
        while position < self.unproven_count {
            let at = self.unproven[position] as usize;
            if let Op::Index {
                base,
                index,
                in_range: false,
            } = self.values[at].op
            {
                let range = self.range(index, counter, REACH);
                let in_range = range.least >= 0
                    && range.most < self.part_count(self.values[base.0 as usize].ty) as i64;
                self.values[at].op = Op::Index {
                    base,
                    index,
                    in_range,
                };
            }
            position += 1;
        }
    }
}

#[cfg(test)]
mod tests;
