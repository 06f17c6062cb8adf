//! Calls and parameters.
//!
//! SPIR-V passes a pointer only to a whole variable, and to no buffer. So a function with pointer
//! parameters is written once for each *signature*: for every pointer, the variable that it lies in
//! and the path to it. Array indices on that path become parameters. A variable in function memory
//! is passed too, so only its type is part of the signature.
//!
//! A value that holds a matrix is passed in a variable, since some Qualcomm drivers get it wrong
//! otherwise.
//!
//! In a module with binding arrays, the signature also says of each texture or sampler whether it is
//! non-uniform.
//!
//! The queue holds a record for each function to write: its index, its id, then for each pointer
//! the words named below. Writing the function fills in the ids of its parameters, and the note of
//! each pointer `Param` is the position of its words.

use super::constants::{Key, id_of};
use super::place::{ID_BITS, INDEX, MAX_STEPS, SIGNED};
use super::spec::op;
use super::{Emitter, Id};
use crate::ir::{Function, FunctionId, List, Op, Param, Space, Type, TypeId, TypeKind, Value};

/// The value of the global that the pointer lies in, or 0 for function memory.
pub const GLOBAL: usize = 0;
/// For function memory, the type of the variable.
const ROOT_TYPE: usize = 1;
/// The number of steps.
pub const STEP_COUNT: usize = 2;
/// The steps, as in `place`. A pointer into a raw variable has two: its offset and its limit.
pub const STEPS: usize = 3;

impl Emitter<'_> {
    /// The id of a function that takes no memory.
    #[inline]
    pub(super) const fn queue_function(&mut self, function: FunctionId) -> Id {
        let id = self.fresh(1);
        self.function_ids[function.0 as usize] = id;
        self.queue.word(function.0);
        self.queue.word(id);
        id
    }

    #[inline]
    pub(super) const fn call(&mut self, callee: FunctionId, arguments: List, ty: TypeId) -> Id {
        let mut function = self.function_ids[callee.0 as usize];
        if function == 0 {
            if self.takes_memory(&self.module.functions[callee.0 as usize]) {
                return self.call_specialised(callee, arguments, ty);
            }
            function = self.queue_function(callee);
        }
        self.op_on_list(op::FUNCTION_CALL, ty, function, arguments)
    }

    /// Whether some parameter is a pointer, holds a matrix, or may be an element of a binding array.
    #[inline]
    const fn takes_memory(&self, function: &Function) -> bool {
        let List { mut start, end } = function.params;
        let special = if self.has_binding_arrays {
            Type::HAS_MATRIX | Type::HANDLE
        } else {
            Type::HAS_MATRIX
        };
        while start < end {
            let ty = self.module.params[start as usize].ty;
            if self.types[ty.0 as usize].flags & special != 0 {
                return true;
            }
            start += 1;
        }
        function.flags & Function::TAKES_POINTER != 0
    }

    #[inline]
    const fn call_specialised(
        &mut self,
        callee: FunctionId,
        mut arguments: List,
        ty: TypeId,
    ) -> Id {
        let (record, mark) = (self.queue.len, self.stack.len);
        self.queue.words(&[callee.0, 0]);
        self.stack.word(0);
        while arguments.start < arguments.end {
            let argument = self.operands[arguments.start as usize];
            let inst = &self.values[argument.0 as usize];
            if self.has_binding_arrays && self.types[inst.ty.0 as usize].flags & Type::HANDLE != 0 {
                let handle = self.handle(argument);
                self.queue.word(handle.is_non_uniform as u32);
                self.stack.word(handle.pointer);
            } else if let Space::None | Space::Handle = inst.space {
                let mut id = id_of!(self, argument);
                if self.types[inst.ty.0 as usize].flags & Type::HAS_MATRIX != 0 {
                    id = self.spill(inst.ty, id);
                }
                self.stack.word(id);
            } else {
                self.pass_pointer(argument);
            }
            arguments.start += 1;
        }
        self.call_signature(record, mark, ty)
    }

    /// Calls the function of the signature that ends the queue, which stays there only if it is new.
    /// The stack has a word for the function at `mark`, and then the arguments.
    #[inline]
    pub(super) const fn call_signature(&mut self, record: usize, mark: usize, ty: TypeId) -> Id {
        let (mut function, mut at) = (0, record);
        while at < self.queue.len {
            function = self.intern(Key::Signature, function, self.queue.get(at));
            at += 1;
        }
        if self.interner.is_new && !self.queue.overflowed {
            self.queue.set(record + 1, function);
        } else {
            self.queue.len = record;
        }
        self.stack.set(mark, function);
        self.op_from_stack(op::FUNCTION_CALL, ty, mark)
    }

    /// Adds a pointer to the signature in the queue, and its run-time parts to the stack.
    #[inline]
    pub(super) const fn pass_pointer(&mut self, place: Value) {
        let root = self.values[place.0 as usize].root;
        let global = self.global_of(root);
        if self.is_raw(place) {
            let address = self.raw_address(place);
            let (offset, limit) = (self.raw_offset(address.spot), self.raw_limit(address));
            self.queue.words(&[global.0, 0, 2, INDEX, INDEX]);
            return self.stack.words(&[offset, limit]);
        }
        let mut at = self.trace(place);
        let mut root_type = 0;
        if global.0 == 0 {
            let variable = &self.values[root.0 as usize];
            root_type = match variable.op {
                Op::Param { .. } => self
                    .queue
                    .get(self.notes[root.0 as usize] as usize + ROOT_TYPE),
                _ => variable.ty.index(),
            };
            self.stack.word(self.steps[at]);
        }
        at += 1;
        self.queue
            .words(&[global.0, root_type, (MAX_STEPS - at) as u32]);
        while at < MAX_STEPS {
            let step = self.steps[at];
            if step & INDEX == 0 {
                self.queue.word(step);
            } else {
                let from = if step & SIGNED == 0 {
                    TypeId::U32
                } else {
                    TypeId::I32
                };
                let index = self.bitcast(step & ID_BITS, from, TypeId::U32);
                self.queue.word(INDEX);
                self.stack.word(index);
            }
            at += 1;
        }
    }

    /// The global that a root is or points into, or `NONE` for function memory.
    #[inline]
    pub(super) const fn global_of(&self, root: Value) -> Value {
        match self.values[root.0 as usize].op {
            Op::Global(_) => root,
            Op::Param { .. } => Value(
                self.queue
                    .get(self.notes[root.0 as usize] as usize + GLOBAL),
            ),
            _ => Value::NONE,
        }
    }

    /// Writes a function's parameters and pushes their types. `record` is where the words of its
    /// pointers start; the result is where they end.
    #[inline]
    pub(super) const fn declare_parameters(
        &mut self,
        function: &Function,
        mut record: usize,
    ) -> usize {
        let mut at = function.params.start;
        while at < function.params.end {
            let param = &self.module.params[at as usize];
            let ty = &self.types[param.ty.0 as usize];
            if let TypeKind::Pointer { .. } = ty.kind {
                record = self.declare_pointer(param.value, record);
            } else {
                let type_id = match ty.flags & const { Type::HANDLE | Type::HAS_MATRIX } {
                    0 => self.plain_type(param.ty),
                    Type::HANDLE => {
                        if self.has_binding_arrays {
                            self.notes[param.value.0 as usize] = self.queue.get(record);
                            record += 1;
                        }
                        self.pointer_type(param.ty, Space::Handle)
                    }
                    _ => {
                        self.loads_parameters = true;
                        self.pointer_type(param.ty, Space::Function)
                    }
                };
                self.ids[param.value.0 as usize] = self.parameter(type_id);
            }
            at += 1;
        }
        record
    }

    /// Loads the parameters that came in variables.
    #[inline]
    pub(super) const fn load_parameters(&mut self, function: &Function) {
        self.loads_parameters = false;
        let List { mut start, end } = function.params;
        while start < end {
            let Param { ty, value, .. } = self.module.params[start as usize];
            if self.types[ty.0 as usize].flags & Type::HAS_MATRIX != 0 {
                self.ids[value.0 as usize] = self.op1(op::LOAD, ty, self.ids[value.0 as usize]);
            }
            start += 1;
        }
    }

    #[inline]
    const fn declare_pointer(&mut self, param: Value, record: usize) -> usize {
        self.notes[param.0 as usize] = record as u32;
        self.ids[param.0 as usize] = match self.queue.get(record + GLOBAL) {
            0 => {
                let pointer = self.pointer_type(
                    TypeId::at(self.queue.get(record + ROOT_TYPE) as usize),
                    Space::Function,
                );
                self.parameter(pointer)
            }
            global => self.ids[global as usize],
        };
        self.declare_steps(record)
    }

    /// Writes a parameter for each index of the pointer whose words are at `record`. Gives their end.
    #[inline]
    pub(super) const fn declare_steps(&mut self, record: usize) -> usize {
        let mut at = record + STEPS;
        let end = at + self.queue.get(record + STEP_COUNT) as usize;
        while at < end {
            if self.queue.get(at) == INDEX {
                let word = self.plain_type(TypeId::U32);
                let index = self.parameter(word);
                self.queue.set(at, index | INDEX);
            }
            at += 1;
        }
        end
    }

    #[inline]
    pub(super) const fn parameter(&mut self, type_id: Id) -> Id {
        let id = self.next_id;
        self.next_id = id + 1;
        self.code.put2(op::FUNCTION_PARAMETER, type_id, id);
        self.stack.word(type_id);
        id
    }
}
