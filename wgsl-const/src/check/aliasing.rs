//! Which memory each function reads and writes, and the rule against aliased pointer arguments.

use super::operand::Form;
use super::{Checked, Checker};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{Function, FunctionId, GlobalId, GlobalUse, List, Op, Value};

/// For one use of a variable, the links of [`Checker::find_use`]. Each is one more than the index of
/// a use, or 0 until it is set.
#[derive(Clone, Copy)]
pub struct UseLink {
    /// The first use in the bucket at this index.
    first: u32,
    /// The next use in this one's bucket.
    next: u32,
}

impl UseLink {
    pub const UNSET: Self = Self { first: 0, next: 0 };
    const END: u32 = u32::MAX;
}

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
        match self.find_use(callee, global) {
            Some(used) if used.written || written && used.read => {
                let text =
                    "`{1}` reaches `{0}` both through this pointer and by name, and writes to it";
                let error = self.aliased(argument, root, text, callee);
                self.allow_alias(error.note(used.token, "`{0}` is named here"), argument)
            }
            _ => DONE,
        }
    }

    /// How a finished function uses `global`. The first search makes its uses a hash table, with as
    /// many buckets as uses.
    #[inline]
    const fn find_use(&mut self, function: FunctionId, global: GlobalId) -> Option<GlobalUse> {
        let List { start, end } = self.functions[function.0 as usize].globals;
        if start == end {
            return None;
        }
        let (count, mut at) = (end - start, start);
        while at < end && self.use_links[at as usize].next == 0 {
            let bucket = start + self.global_uses[at as usize].global.0 % count;
            let bucket = &mut self.use_links[bucket as usize];
            let next = if bucket.first == 0 {
                UseLink::END
            } else {
                bucket.first
            };
            bucket.first = at + 1;
            self.use_links[at as usize].next = next;
            at += 1;
        }
        let mut link = self.use_links[(start + global.0 % count) as usize].first;
        while link != 0 && link != UseLink::END {
            let used = self.global_uses[link as usize - 1];
            if used.global.0 == global.0 {
                return Some(used);
            }
            link = self.use_links[link as usize - 1].next;
        }
        None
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
