//! Fills templates through `emit_text`, and writes what that asks for.

use super::Emitter;
use super::helpers::Helper;
use super::syntax::{Form, Own};
use super::types::SHAPES;
use crate::base::wide::{Piece, piece};
use crate::emit_text::{Ask, Plan, Syntax, plan};
use crate::ir::{Scalar, TypeId, Value};

impl Emitter<'_> {
    /// Writes `before` and then a template.
    #[inline]
    pub(super) const fn write(&mut self, before: Piece, plan: Plan) {
        let asked = self.out.fill(before, plan);
        self.finish(asked);
    }

    /// Answers the writer until it has finished the template that it began.
    #[inline]
    pub(super) const fn finish(&mut self, mut asked: Option<Ask>) {
        while let Some(ask) = asked {
            let plan = match ask {
                Ask::Hole {
                    own,
                    subject,
                    first,
                    second,
                } => match Own::ALL[own as usize] {
                    Own::Address => self.plan_address(Value(first)),
                    Own::Load => self.plan_load(Value(first)),
                    Own::Store => self.plan_store(Value(first), Value(second)),
                    Own::Loop => self.plan_loop(subject, first, second),
                    hole => self.fill_hole(hole, subject, first),
                },
                _ => self.answer(ask),
            };
            asked = self.out.fill(Piece(0), plan);
        }
    }

    #[inline]
    const fn answer(&mut self, ask: Ask) -> Plan {
        match ask {
            Ask::Type(ty) => self.put_type(ty),
            Ask::Argument {
                callee,
                position,
                place,
            } => {
                return match self.out.copied_parameter(callee, position, place) {
                    Some(copy) => plan!(Syntax::Operand, copy.0, copy.0),
                    None => plan!(Syntax::Operand, place.0, place.0),
                };
            }
            Ask::Pointer { at, .. } => self.write_with_copies(at),
            Ask::View { at, arguments } => self.declare_view(at, arguments),
            Ask::Hole { .. } | Ask::AfterPadding(_) => {
                panic!("no template of HLSL's asks this here")
            }
        }
        plan!(Syntax::Nothing)
    }

    #[inline]
    const fn fill_hole(&mut self, hole: Own, subject: u32, first: u32) -> Plan {
        use Own::*;
        match hole {
            Finish => self.plan_finish(first),
            Terms => self.plan_terms(Value(first), piece!(" + ")),
            Construct => self.plan_construct(subject, first),
            Zero => self.plan_zero(subject),
            Bitcast => self.plan_bitcast(subject, first),
            Part | Column => self.plan_part(hole, Value(first)),
            Array | Hide | Show => self.array_hole(hole, subject, first),
            Kept => plan!(Syntax::Temporary, first, first),
            Atomic | MaskedAtomic | Target | Done | Interlocked | Pointee => {
                self.atomic_hole(hole, subject)
            }
            _ => self.texture_hole(hole, subject),
        }
    }

    /// Writes the start of the `bitcast` of `operand` to the type of `subject`.
    #[inline]
    const fn plan_bitcast(&mut self, subject: u32, operand: u32) -> Plan {
        let from = self.values[operand as usize].ty;
        let to = self.values[subject as usize].ty;
        self.out.text.put(from_bits(to));
        if from.rows() == to.rows() {
            return plan!(Form::Closed, subject, operand);
        }
        let (helper, call) = match from.rows() < to.rows() {
            true => (Helper::Halves, "_halves(asuint("),
            false => (Helper::Words, "_words(asuint16("),
        };
        self.out.helpers |= helper.bit();
        self.out.text.put_str(call);
        plan!(Form::ClosedThrice, subject, operand)
    }
}

/// The start of a call that gives a `ty` with the bits of its argument, whose components are as wide.
#[inline]
pub const fn from_bits(ty: TypeId) -> Piece {
    match ty.scalar() {
        Scalar::F32 => piece!("asfloat("),
        Scalar::I32 => piece!("asint("),
        Scalar::F16 => piece!("asfloat16("),
        Scalar::I16 => piece!("asint16("),
        Scalar::U16 => piece!("asuint16("),
        Scalar::I64 | Scalar::U64 => SHAPES[ty.0 as usize].join(piece!("(")),
        _ => piece!("asuint("),
    }
}
