//! Which memory each function reads and writes, and the rule against aliased pointer arguments.

use super::operand::Form;
use super::{Checked, Checker};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{Function, FunctionId, List, Op, Value};

impl Checker<'_> {
    /// Notes an access by the current function to `place`.
    #[inline]
    pub(super) const fn note_access(&mut self, place: Value, read: bool, written: bool) {
        let root = self.values[place.0 as usize].root.0 as usize;
        match self.values[root].op {
            Op::Global(global) => {
                let used = &mut self.global_uses[self.latest_use[global.0 as usize] as usize - 1];
                used.read |= read;
                if written {
                    used.written = true;
                    self.flags |= Function::SIDE_EFFECTS;
                }
            }
            Op::Param { index, .. } => {
                let parameter =
                    &mut self.params[(self.functions[self.function].params.start + index) as usize];
                parameter.read |= read;
                if written {
                    parameter.written = true;
                    self.flags |= Function::WRITES_POINTER;
                }
            }
            _ if written => {
                let writes = &mut self.written[root];
                *writes = (self.next, writes.0);
            }
            _ => {}
        }
    }

    /// Checks the pointer arguments of the call in `slot`, and takes over the callee's accesses.
    #[inline]
    pub(super) const fn pass_pointers(&mut self, slot: usize, callee: FunctionId) -> Checked {
        let first = self.functions[callee.0 as usize].params.start as usize;
        let mut argument = slot + 1;
        while argument < self.height {
            if let Form::Pointer = self.stack[argument].form {
                let place = self.stack[argument].value;
                let root = self.values[place.0 as usize].root;
                let parameter = self.params[first + argument - slot - 1];
                if parameter.read || parameter.written {
                    // The mark is the token of the latest argument that reached this root.
                    let earlier = self.marks[root.0 as usize];
                    if let Some(other) = self.earlier_argument(slot, argument, earlier)
                        && (parameter.written || self.params[first + other - slot - 1].written)
                    {
                        let error = self.aliased(argument, root, "this pointer and an earlier argument both reach `{0}`, and `{1}` writes through one", callee);
                        let error =
                            error.note(self.stack[other].token, "the other pointer is here");
                        attempt!(self.allow_alias(error, argument));
                    }
                    self.marks[root.0 as usize] = self.stack[argument].token.0;
                    attempt!(self.check_global_alias(argument, root, parameter.written, callee));
                    self.note_access(place, parameter.read, parameter.written);
                }
                if parameter.viewed > 0 {
                    attempt!(self.pass_buffer(argument, parameter.viewed));
                }
            }
            argument += 1;
        }
        DONE
    }

    /// The argument before `argument`, of the call in `slot`, that starts at `token`.
    #[inline]
    const fn earlier_argument(
        &self,
        slot: usize,
        mut argument: usize,
        token: u32,
    ) -> Option<usize> {
        while argument > slot + 1 && token > self.stack[slot].token.0 {
            argument -= 1;
            if self.stack[argument].token.0 == token {
                return Some(argument);
            }
        }
        None
    }

    #[inline]
    const fn check_global_alias(
        &mut self,
        argument: usize,
        root: Value,
        written: bool,
        callee: FunctionId,
    ) -> Checked {
        let Op::Global(global) = self.values[root.0 as usize].op else {
            return DONE;
        };
        let List { mut start, end } = self.functions[callee.0 as usize].globals;
        while start < end {
            let used = &self.global_uses[start as usize];
            if used.global.0 == global.0 && (used.written || written && used.read) {
                let text =
                    "`{1}` reaches `{0}` both through this pointer and by name, and writes to it";
                let error = self.aliased(argument, root, text, callee);
                return self.allow_alias(error.note(used.token, "`{0}` is named here"), argument);
            }
            start += 1;
        }
        DONE
    }

    #[inline]
    const fn aliased(
        &self,
        argument: usize,
        root: Value,
        text: &'static str,
        callee: FunctionId,
    ) -> Diagnostic {
        let (root, callee) = (
            Arg::Token(self.values[root.0 as usize].token),
            Arg::Name(self.functions[callee.0 as usize].name),
        );
        problem!(Aliasing, self.stack[argument].token, text, root, callee)
            .over_expression()
            .help("pass a pointer to a copy, even if the parts that are reached do not overlap")
    }
}
