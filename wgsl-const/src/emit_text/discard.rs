//! Writes after `discard`. An invocation that has discarded goes on as a helper, and must change no
//! buffer or texture. Not every driver sees to that, so where a fragment shader does both, `discard`
//! also sets `_discarded`, and each write is *masked* by that flag. Its operands are still computed,
//! since they may take derivatives.

use super::{Implicit, Plan, Syntax, Writer, plan};
use crate::ir::{
    Access, Builtin, FAMILIES, Family, Function, Inst, List, Op, Space, TextureClass, TypeId,
    TypeKind,
};

impl Writer<'_> {
    /// Gives [`Implicit::DISCARDED`] to each function that needs it.
    #[inline]
    pub(super) const fn find_masked_functions(&mut self) {
        let (mut functions, mut index, mut found) = (self.module.functions, 0, false);
        while let [function, rest @ ..] = functions {
            if function.flags & Function::DISCARDS != 0
                && function.live
                && function.stage.is_some()
                && self.writes_resources(function.globals)
            {
                (self.implicit[index], found) = (Implicit::DISCARDED, true);
            }
            functions = rest;
            index += 1;
        }
        if found {
            self.mask_callees();
            self.spread_to_callers();
        }
    }

    #[inline]
    const fn writes_resources(&self, List { mut start, end }: List) -> bool {
        while start < end {
            let used = &self.module.global_uses[start as usize];
            let global = &self.module.globals[used.global.0 as usize];
            match self.types[global.ty.0 as usize].kind {
                TypeKind::Texture {
                    class: TextureClass::Storage(_, Access::Write | Access::ReadWrite),
                    ..
                } => return true,
                _ if used.written && matches!(global.space, Space::StorageReadWrite) => {
                    return true;
                }
                _ => start += 1,
            }
        }
        false
    }

    /// Passes the mask down to each callee that writes anything or discards.
    #[inline]
    const fn mask_callees(&mut self) {
        let (functions, writes) = (
            self.module.functions,
            Function::SIDE_EFFECTS | Function::WRITES_POINTER,
        );
        let mut index = functions.len();
        while index > 0 {
            index -= 1;
            let List { mut start, end } = functions[index].callees;
            while self.implicit[index].has(Implicit::DISCARDED) && start < end {
                let callee = self.module.callees[start as usize].0 as usize;
                if functions[callee].flags & writes != 0 {
                    self.implicit[callee] = Implicit::DISCARDED;
                }
                start += 1;
            }
        }
    }

    /// Whether `inst` writes to a buffer or texture, and so is masked in a function that masks.
    #[inline]
    pub(super) const fn is_masked(&self, inst: &Inst) -> bool {
        let place = match inst.op {
            Op::Store { place, .. } => place,
            Op::Texture(builtin, _) => return matches!(builtin, Builtin::TextureStore),
            Op::Builtin(builtin, arguments)
                if matches!(FAMILIES[builtin as usize], Family::Atomic)
                    && !matches!(builtin, Builtin::AtomicLoad) =>
            {
                self.operands[arguments.start as usize]
            }
            _ => return false,
        };
        matches!(self.values[place.0 as usize].space, Space::StorageReadWrite)
    }

    /// The plan of the masked write `at`, whose operands have been kept.
    #[inline]
    pub(super) const fn plan_masked(at: u32, inst: &Inst) -> Plan {
        let syntax = match (inst.op, inst.ty) {
            (Op::Texture(..), _) => Syntax::MaskedTextureStatement,
            (_, TypeId::VOID) => Syntax::MaskedStatement,
            (Op::Builtin(Builtin::AtomicCompareExchangeWeak, _), _) => Syntax::MaskedExchange,
            _ => Syntax::MaskedAtomic,
        };
        plan!(syntax, at, at)
    }
}
