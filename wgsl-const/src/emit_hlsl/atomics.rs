//! Atomic operations. HLSL's are statements that write the old value to a variable: methods of a
//! storage buffer, which take an offset, or intrinsics that take a place in workgroup memory.

use super::Emitter;
use super::syntax::{Form, Own};
use crate::base::wide::{Piece, piece};
use crate::emit_text::{Plan, Syntax, plan};
use crate::ir::{Builtin, Op};

/// What follows `Interlocked`, and the template, for an atomic builtin on 32 or 64 bits.
#[inline]
const fn operation(builtin: Builtin, is_wide: bool) -> (&'static str, Form) {
    use Builtin::*;
    match builtin {
        AtomicAdd => ("Add", Form::AtomicUpdate),
        AtomicSub if is_wide => ("Add", Form::WideSubtract),
        AtomicSub => ("Add", Form::AtomicSubtract),
        AtomicAnd => ("And", Form::AtomicUpdate),
        AtomicOr => ("Or", Form::AtomicUpdate),
        AtomicXor => ("Xor", Form::AtomicUpdate),
        AtomicMax => ("Max", Form::AtomicExtreme),
        AtomicMin => ("Min", Form::AtomicExtreme),
        // A plain load or store might stay in a cache, or be moved out of a loop.
        AtomicLoad => ("Or", Form::AtomicLoad),
        AtomicExchange | AtomicStore => ("Exchange", Form::AtomicUpdate),
        _ => ("CompareExchange", Form::AtomicExchange),
    }
}

impl Emitter<'_> {
    /// The template for one of the holes of `value`, an atomic operation or `workgroupUniformLoad`.
    #[inline]
    pub(super) const fn atomic_hole(&mut self, hole: Own, value: u32) -> Plan {
        let inst = &self.values[value as usize];
        let Op::Builtin(builtin, arguments) = inst.op else {
            panic!("this hole is for a builtin");
        };
        let place = self.module.operands[arguments.start as usize];
        let variable = self.values[place.0 as usize].root;
        let is_raw = self.out.packed[variable.0 as usize];
        let is_wide = self.types[self.values[place.0 as usize].ty.0 as usize].size == 8;
        match hole {
            Own::Pointee if is_raw => return self.plan_load(place),
            Own::Target if is_raw => return self.plan_address(place),
            Own::Pointee | Own::Target => return plan!(Syntax::Operand, value, place.0),
            Own::Interlocked => {
                if is_raw {
                    self.out.put_value(variable.0);
                    self.out.text.put(piece!("."));
                }
                self.out.text.put(piece!("Interlocked"));
                self.out.text.put_str(operation(builtin, is_wide).0);
                self.out.text.put(if is_raw && is_wide {
                    piece!("64(")
                } else {
                    piece!("(")
                });
            }
            Own::Done if self.in_mask => {
                self.in_mask = false;
                self.out.close();
            }
            Own::Done => {}
            _ => {
                self.put_type(inst.ty);
                let name = self.out.temporary();
                self.out.text.put_pair(piece!(" "), name);
                self.declare_result(matches!(hole, Own::MaskedAtomic), inst.ty.has_shape());
                return plan!(operation(builtin, is_wide).1, value, arguments.start);
            }
        }
        plan!(Syntax::Nothing)
    }

    /// Ends the declaration of a result. A masked operation gives zero, and an exchange succeeds.
    #[inline]
    const fn declare_result(&mut self, is_masked: bool, is_number: bool) {
        self.out.text.put(match (is_masked, is_number) {
            (false, _) => piece!(";"),
            (true, true) => piece!(" = 0;"),
            (true, false) => piece!(" = {0, true};"),
        });
        if is_masked {
            self.out.put_line("if (!_discarded) {");
            self.out.indent();
            self.in_mask = true;
        }
        self.out.put_short_line(Piece::EMPTY);
    }
}
