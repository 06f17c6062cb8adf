//! A function that neither has nor passes a pointer that cannot be passed keeps its instructions
//! where they are. Only its calls change: their callees are copies, which take no handles.

use super::{Full, Pass, reserve};
use crate::base::support::attempt;
use crate::ir::{Function, List, Op, Value};

impl Pass<'_> {
    /// Whether `function`, which has no parameter to remove, can stay where it is.
    #[inline]
    pub(super) const fn can_keep(&self, function: &Function) -> bool {
        let List { mut start, end } = function.callees;
        while start < end {
            let callee = &self.module.functions[self.module.callees[start as usize].0 as usize];
            if callee.flags & Function::TAKES_POINTER != 0 {
                return false;
            }
            start += 1;
        }
        // Without wgpu's binding arrays, each handle here is a whole variable.
        self.module.capabilities.set == 0
    }

    /// Finds the signature of each call, and gives the last call. In its place among the moved values,
    /// each has the one before it.
    #[inline]
    pub(super) const fn find_calls(&mut self, function: &Function) -> Result<Value, Full> {
        let (values, mut last) = (self.module.values, Value::NONE);
        let (mut at, end) = (function.body.start as usize, function.body.end as usize);
        while at < end && function.callees.start != function.callees.end {
            if let Op::Call(callee, arguments) = values[at].op {
                self.tables.paths[at] = attempt!(self.signature(callee, arguments));
                (self.tables.moved[at], last) = (last, Value(at as u32));
            }
            at += 1;
        }
        Ok(last)
    }

    /// Points the calls from `call` back at their callees' copies.
    #[inline]
    pub(super) const fn keep(
        &mut self,
        function: &Function,
        mut call: Value,
    ) -> Result<Function, Full> {
        let mut kept = *function;
        kept.callees.start = self.used.callees;
        while let at @ 1.. = call.0 as usize {
            let Op::Call(_, mut arguments) = self.module.values[at].op else {
                unreachable!()
            };
            let signature = &self.tables.nodes[self.tables.paths[at] as usize];
            let callee = signature.copy;
            if signature.parent != 0 {
                arguments = self.without_handles(arguments);
            }
            self.tables.values[at].op = Op::Call(callee, arguments);
            let slot = attempt!(reserve(
                &mut self.used.callees,
                1,
                self.tables.callees.len()
            ));
            self.tables.callees[slot as usize] = callee;
            call = self.tables.moved[at];
        }
        kept.callees.end = self.used.callees;
        Ok(kept)
    }

    /// Closes up a list of arguments.
    #[inline]
    const fn without_handles(&mut self, List { start, end }: List) -> List {
        let (mut kept, mut at) = (List { start, end: start }, start);
        while at < end {
            let argument = self.module.operands[at as usize];
            if !self.is_shared(&self.module.values[argument.0 as usize]) {
                self.tables.operands[kept.end as usize] = argument;
                kept.end += 1;
            }
            at += 1;
        }
        kept
    }
}
