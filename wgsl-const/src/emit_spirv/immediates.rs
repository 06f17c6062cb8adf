//! Vulkan wants an index into push constants to be the same in all invocations, and WGSL promises no
//! such thing. So in a module that could index an immediate at run time, each immediate is a private
//! variable, which an entry point fills from its push constants before anything else.

use super::Emitter;
use super::spec::op;
use crate::ir::{Function, Global, Op, Space};

impl Emitter<'_> {
    /// Whether a live function has a run-time index into an immediate, or a pointer parameter to
    /// one, whose indices are parameters too.
    #[inline]
    pub(super) const fn indexes_immediates(&self) -> bool {
        let mut functions = self.module.functions;
        while let [function, rest @ ..] = functions {
            let mut at = function.body.start as usize;
            while function.live && at < function.body.end as usize {
                let inst = &self.values[at];
                match (inst.space, inst.op) {
                    (Space::Immediate, Op::Param { .. }) => return true,
                    (Space::Immediate, Op::Index { index, .. })
                        if !matches!(self.values[index.0 as usize].op, Op::Scalar(_)) =>
                    {
                        return true;
                    }
                    _ => at += 1,
                }
            }
            functions = rest;
        }
        false
    }

    /// The memory that a variable of `space` is declared in.
    #[inline]
    pub(super) const fn memory_of(&self, space: Space) -> Space {
        match (space, self.copies_immediates) {
            (Space::Immediate, Some(true)) => Space::Private,
            _ => space,
        }
    }

    /// Fills the copy of the immediate that an entry point uses, if it uses one.
    #[inline]
    pub(super) const fn copy_used_immediate(&mut self, function: &Function) {
        let mut at = function.globals.start as usize;
        while at < function.globals.end as usize {
            let global = &self.module.globals[self.module.global_uses[at].global.0 as usize];
            if let Space::Immediate = global.space {
                self.copy_immediate(global);
            }
            at += 1;
        }
    }

    /// Declares push constants for `global`, and stores them in its copy.
    #[inline]
    const fn copy_immediate(&mut self, global: &Global) {
        let at = global.value.0 as usize;
        let copy = (self.ids[at], self.notes[at]);
        self.copies_immediates = Some(false);
        self.ids[at] = self.declare_global(global);
        let value = self.load(global.value);
        self.copies_immediates = Some(true);
        (self.ids[at], self.notes[at]) = copy;
        self.code.put2(op::STORE, self.ids[at], value);
    }
}
