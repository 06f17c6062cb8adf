//! Calls of the shader's own functions.
//!
//! naga's SPIR-V writer panics on a pointer argument that has a run-time index. Such a part of a local
//! is copied into a variable for the call, and back. Standard WGSL forbids the aliasing that would show this.

use super::Writer;
use crate::base::choices::Dialect;
use crate::ir::{FunctionId, List, Op, Space, TypeId, Value};

impl Writer<'_> {
    #[inline]
    pub(super) const fn call(
        &mut self,
        at: Value,
        callee: FunctionId,
        arguments: List,
    ) -> &mut Self {
        let List { start, end } = arguments;
        let mut slot = start;
        while slot < end {
            if let Some(part) = self.copied(slot) {
                self.line("var v")
                    .copy(at, slot - start)
                    .put(" = ")
                    .value(part)
                    .put(";");
            }
            slot += 1;
        }
        match self.module.values[at.0 as usize].ty {
            TypeId::VOID => self.line(""),
            _ => self.line("let ").local(at).put(" = "),
        };
        self.function_name(callee.0).put("(");
        slot = start;
        while slot < end {
            match self.copied(slot) {
                Some(_) => self.put("&v").copy(at, slot - start),
                None => self.operand(self.module.operands[slot as usize]),
            }
            .put(", ");
            slot += 1;
        }
        self.put(");");
        slot = start;
        while slot < end {
            // What the callee leaves alone, it may write by another name.
            let param = self.module.functions[callee.0 as usize].params.start + slot - start;
            if self.module.params[param as usize].written
                && let Some(part) = self.copied(slot)
            {
                self.line("")
                    .value(part)
                    .put(" = v")
                    .copy(at, slot - start)
                    .put(";");
            }
            slot += 1;
        }
        self
    }

    /// Ends the name of the copy of an argument.
    #[inline]
    const fn copy(&mut self, call: Value, position: u32) -> &mut Self {
        let number = call.0 - self.module.first_instruction;
        self.number(position).unique(b'c', number)
    }

    /// The argument in a slot of the operands, if it goes through a copy.
    #[inline]
    const fn copied(&self, slot: u32) -> Option<Value> {
        let (values, argument) = (self.module.values, self.module.operands[slot as usize]);
        let (Dialect::Standard, Space::Function) =
            (self.module.dialect, values[argument.0 as usize].space)
        else {
            return None;
        };
        let mut path = self.path(argument);
        while path.len > 0 {
            path.len -= 1;
            if let Op::Index { index, .. } = values[path.steps[path.len].0 as usize].op
                && index.0 >= self.module.first_instruction
            {
                return Some(argument);
            }
        }
        None
    }
}
