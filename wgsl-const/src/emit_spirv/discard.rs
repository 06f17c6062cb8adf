//! `discard` ends the invocation unless an entry point that reaches it also takes derivatives. Then
//! it only sets a flag, which masks every later write to a buffer or texture and ends the invocation
//! when the entry point returns.

use super::flow::Branch;
use super::spec::{class, op};
use super::{Emitter, Id};
use crate::ir::{Space, TypeId};

impl Emitter<'_> {
    /// `OpKill` ends its block, which a continuing block may not do, so it sits in a function.
    #[inline]
    pub(super) const fn discard(&mut self) {
        if self.demotes {
            let (flag, set) = (self.discard_flag(), self.scalar(TypeId::BOOL, 1));
            return self.code.put2(op::STORE, flag, set);
        }
        if self.discard_id == 0 {
            self.discard_id = self.fresh(1);
        }
        self.op1(op::FUNCTION_CALL, TypeId::VOID, self.discard_id);
    }

    /// Writes the function `discard_id`, which a `discard` that does not demote has called.
    #[inline]
    pub(super) const fn write_discard_function(&mut self) {
        let (void, mark) = (self.plain_type(TypeId::VOID), self.stack.len);
        self.stack.word(void);
        let (function_type, label) = (self.function_type(mark), self.fresh(1));
        self.code
            .put4(op::FUNCTION, void, self.discard_id, 0, function_type);
        self.code.put1(op::LABEL, label);
        self.code.put0(op::KILL);
        self.code.put0(op::FUNCTION_END);
    }

    #[inline]
    const fn discard_flag(&mut self) -> Id {
        if self.discard_id == 0 {
            let pointer = self.pointer_type(TypeId::BOOL, Space::Private);
            let clear = self.scalar(TypeId::BOOL, 0);
            self.discard_id = self.fresh(1);
            self.declarations.put4(
                op::VARIABLE,
                pointer,
                self.discard_id,
                class::PRIVATE,
                clear,
            );
        }
        self.discard_id
    }

    /// Opens a block that runs only if the invocation's having discarded is `wanted`.
    #[inline]
    pub(super) const fn begin_if_discarded(&mut self, wanted: bool) -> Branch {
        let flag = self.discard_flag();
        let discarded = self.op1(op::LOAD, TypeId::BOOL, flag);
        self.begin_branch(discarded, wanted)
    }

    /// Opens the mask around a write to `space`, if it needs one.
    #[inline]
    pub(super) const fn begin_write(&mut self, space: Space) -> Option<Branch> {
        if self.demotes && matches!(space, Space::StorageReadWrite | Space::Handle) {
            Some(self.begin_if_discarded(false))
        } else {
            None
        }
    }

    #[inline]
    pub(super) const fn end_write(&mut self, mask: Option<Branch>) {
        if let Some(branch) = mask {
            self.end_branch(branch);
        }
    }
}
