//! Functions: the loop over their instructions, which hands each to the file that knows it.

use super::constants::id_of;
use super::copies::LOADS;
use super::operators::SAME_TYPE_OPCODES;
use super::spec::op;
use super::{Emitter, Id};
use crate::ir::{Function, Op, Space, TypeId, Value};

impl Emitter<'_> {
    /// Writes `function` up to its first instruction. Its record is at `record` in the queue; returns
    /// where the next starts, unless there is no more room.
    #[inline]
    const fn begin_function(&mut self, function: &Function, record: usize) -> Option<usize> {
        self.spills = function.flags & Function::INDEXES_VALUE != 0;
        let is_entry = function.stage.is_some();
        let result = if is_entry {
            TypeId::VOID
        } else {
            function.result
        };
        let head = self.open_function(self.queue.get(record + 1), result);
        let next = if is_entry {
            record + 2
        } else {
            self.declare_parameters(function, record + 2)
        };
        if !self.open_body(head) {
            return None;
        }

        self.interface.function = if is_entry {
            Some(self.queue.get(record))
        } else {
            None
        };
        self.flow.result = function.result;
        if is_entry {
            self.begin_entry_point(function);
        } else if self.loads_parameters {
            self.load_parameters(function);
        }
        Some(next)
    }

    /// Begins a function, whose parameters follow. Gives where it starts in the code and on the stack.
    #[inline]
    pub(super) const fn open_function(&mut self, id: Id, result: TypeId) -> (usize, usize) {
        let result = self.plain_type(result);
        let head = (self.code.len, self.stack.len);
        self.function_id = id;
        self.code.put4(op::FUNCTION, result, id, 0, 0);
        self.stack.word(result);
        head
    }

    /// Begins its first block, unless there is no more room.
    #[inline]
    pub(super) const fn open_body(&mut self, (start, mark): (usize, usize)) -> bool {
        let function_type = self.function_type(mark);
        if self.is_full() {
            return false;
        }
        self.code.set(start + 4, function_type);
        let first_block = self.fresh(1);
        self.begin_block(first_block);
        self.locals_at = self.code.len;
        true
    }

    #[inline]
    pub(super) const fn end_function(&mut self) {
        if self.flow.block != 0 {
            self.leave_without_value();
        }
        self.code.put0(op::FUNCTION_END);
        if self.locals.len != 0 {
            self.code.insert(self.locals_at, &[&self.locals]);
            self.locals.len = 0;
        }
    }

    /// Writes the queued functions, and those that they queue. This is the hot loop: the commonest
    /// forms of the commonest instructions are written here.
    #[inline]
    pub(super) const fn write_functions(&mut self) {
        let values = self.values;
        let mut record = 0;
        while record < self.queue.len && !self.is_full() {
            let index @ ..LOADS = self.queue.get(record) else {
                record = self.write_copy(record);
                continue;
            };
            let function = &self.module.functions[index as usize];
            let Some(next) = self.begin_function(function, record) else {
                return;
            };
            record = next;
            let mut at = function.body.start as usize;
            let end = function.body.end as usize;
            while at < end {
                let inst = &values[at];
                #[cfg(feature = "debug-info")]
                if let Some(lines) = self.module.lines {
                    self.write_line(lines, inst);
                }
                let id: Id = match inst.op {
                    Op::Binary(operator, left, right) => {
                        let ty = values[left.0 as usize].ty;
                        let opcode = SAME_TYPE_OPCODES[operator as usize][ty.0 as usize];
                        if opcode != 0 && ty.0 == values[right.0 as usize].ty.0 {
                            let left = id_of!(self, left);
                            let right = id_of!(self, right);
                            self.op2(opcode as u32, inst.ty, left, right)
                        } else {
                            self.binary(operator, left, right, inst.ty)
                        }
                    }
                    Op::Load(place) => match values[place.0 as usize].op {
                        Op::Var { .. } => self.op1(op::LOAD, inst.ty, self.ids[place.0 as usize]),
                        _ => self.load(place),
                    },
                    Op::Store { place, value } => {
                        let value = id_of!(self, value);
                        match values[place.0 as usize].op {
                            Op::Var { .. } => {
                                self.code.put2(op::STORE, self.ids[place.0 as usize], value)
                            }
                            _ => self.store(place, value),
                        }
                        0
                    }
                    Op::Let { value, .. } => match inst.space {
                        Space::None => {
                            let id = id_of!(self, value);
                            if self.spills {
                                self.spill_named(at, id);
                            }
                            id
                        }
                        _ => 0,
                    },
                    Op::Param { .. } => {
                        let id = self.ids[at];
                        if self.spills && matches!(inst.space, Space::None) {
                            self.spill_named(at, id);
                        }
                        id
                    }
                    Op::Member { base, index } => match inst.space {
                        Space::None => {
                            let base = id_of!(self, base);
                            self.op2(op::COMPOSITE_EXTRACT, inst.ty, base, index)
                        }
                        _ => self.uint(index),
                    },
                    Op::Index {
                        base,
                        index,
                        in_range,
                    } => match inst.space {
                        Space::None
                            if in_range
                                && let Op::Scalar(constant) = values[index.0 as usize].op =>
                        {
                            let base = id_of!(self, base);
                            self.op2(op::COMPOSITE_EXTRACT, inst.ty, base, constant as u32)
                        }
                        Space::None => self.index_value(base, index, in_range, inst.ty),
                        // `load` takes such an index as a literal.
                        Space::Uniform
                            if in_range
                                && matches!(values[index.0 as usize].op, Op::Scalar(_))
                                && values[base.0 as usize].ty.is_vector() =>
                        {
                            0
                        }
                        _ => self.index_step(base, index, in_range),
                    },
                    Op::Var { init, .. } => self.variable(inst.ty, init),
                    Op::Swizzle { vector, components } => {
                        self.swizzle(vector, components as u32, inst.ty)
                    }
                    Op::Splat(scalar) => self.splat(scalar, inst.ty),
                    Op::Construct(parts) => self.construct(parts, inst.ty),
                    Op::Convert(operand) => self.convert(operand, inst.ty),
                    Op::Bitcast(operand) => {
                        let id = id_of!(self, operand);
                        self.bitcast(id, values[operand.0 as usize].ty, inst.ty)
                    }
                    Op::Unary(operator, operand) => self.unary(operator, operand, inst.ty),
                    Op::ShortCircuit { op, left } => self.begin_short_circuit(at, op, left),
                    Op::Logical { start, right } => self.end_short_circuit(start, right),
                    Op::Call(callee, arguments) => self.call(callee, arguments, inst.ty),
                    Op::Builtin(builtin, arguments) => {
                        self.builtin(builtin, arguments, inst.ty, Value(at as u32))
                    }
                    Op::Texture(builtin, call) => self.texture_builtin(
                        builtin,
                        &self.module.texture_calls[call as usize],
                        inst.ty,
                    ),
                    Op::Ignore(_)
                    | Op::None
                    | Op::Scalar(_)
                    | Op::Composite(_)
                    | Op::Zero
                    | Op::Global(_) => 0,
                    _ => {
                        self.control(at);
                        0
                    }
                };
                self.ids[at] = id;
                at += 1;
            }
            self.end_function();
            #[cfg(feature = "debug-info")]
            if self.module.lines.is_some() {
                self.name_function(function);
            }
        }
    }
}
