//! Fills templates through `emit_text`, and writes what that asks for.

use super::Emitter;
use super::builtins::versions;
use super::made::Purpose;
use super::syntax::{Form, Own};
use crate::base::wide::{Piece, piece};
use crate::emit_text::{Ask, Plan, Syntax, plan};
use crate::ir::{Builtin, Op, Scalar, Value, same_shape};

impl Emitter<'_> {
    /// Writes a template on a new line.
    #[inline]
    pub(super) const fn line(&mut self, plan: Plan) {
        let asked = self.out.fill(self.out.newline, plan);
        self.finish(asked);
    }

    /// Writes a template.
    #[inline]
    pub(super) const fn write(&mut self, plan: Plan) {
        let asked = self.out.fill(Piece::EMPTY, plan);
        self.finish(asked);
    }

    /// Answers the writer until it has finished the template that it began.
    #[inline]
    pub(super) const fn finish(&mut self, mut asked: Option<Ask>) {
        while let Some(ask) = asked {
            let mut plan = plan!(Syntax::Nothing);
            match ask {
                Ask::Hole {
                    own,
                    subject,
                    first,
                    second,
                } => plan = self.fill_own(Own::ALL[own as usize], subject, first, second),
                Ask::Type(ty) => self.put_type(ty),
                Ask::Argument { place, .. } => plan = plan!(Syntax::Operand, place.0, place.0),
                Ask::View { at, arguments } => self.declare_view(at, arguments),
                _ => panic!("GLSL has neither references nor explicit padding"),
            }
            asked = self.out.fill(Piece(0), plan);
        }
    }

    #[inline]
    const fn fill_own(&mut self, hole: Own, subject: u32, first: u32, second: u32) -> Plan {
        let ty = self.values[subject as usize].ty;
        match hole {
            Own::Zero => self.put_zero(ty),
            Own::NoResult => self.put_zero(self.module.functions[self.state.function].result),
            Own::Bound => self.put_bound(Value(first)),
            Own::Size => self.put_length(self.module.operands[first as usize]),
            Own::WideLeft => return self.plan_wide(subject, first),
            Own::WideRight => return self.plan_wide(subject, second),
            Own::Store => return self.plan_shared_store(Value(first), Value(second)),
            Own::Bitcast => return self.plan_bitcast(subject, first),
            Own::Versioned => {
                let (es300, es310) = versions(self.builtin(subject));
                return plan!(if self.is_es300 { es300 } else { es310 }, subject, first);
            }
            Own::Discard if self.state.demotes => self.out.text.put_str("_discarded = true"),
            Own::Discard => self.out.text.put(piece!("discard")),
            Own::Coherent => self.state.is_coherent = true,
            Own::Loader | Own::Storer => {
                let place = &self.values[first as usize];
                let purpose = match hole {
                    Own::Loader => Purpose::Load,
                    _ => Purpose::Store,
                };
                self.put_made(purpose, place.ty, place.root);
            }
            Own::Offset => return self.plan_offset(Value(first)),
            Own::Terms => return self.plan_terms(Value(first)),
            Own::Stride => self.put_stride(Value(first)),
            Own::Atomic => return self.plan_atomic(self.module.operands[first as usize]),
            Own::UniformLoad => {
                let place = self.module.operands[first as usize];
                let is_raw = self.out.is_packed(place);
                let syntax = if is_raw {
                    Syntax::Unpack
                } else {
                    Syntax::Operand
                };
                return plan!(syntax, subject, place.0);
            }
            _ => return self.texture_hole(hole, subject),
        }
        plan!(Syntax::Nothing)
    }

    /// The builtin that `at` calls.
    #[inline]
    const fn builtin(&self, at: u32) -> Builtin {
        match self.values[at as usize].op {
            Op::Builtin(builtin, _) => builtin,
            _ => panic!("this hole is for a builtin"),
        }
    }

    /// The plan of `operand`, made as wide as `at`.
    #[inline]
    const fn plan_wide(&self, at: u32, operand: u32) -> Plan {
        if same_shape!(
            self.values[at as usize].ty,
            self.values[operand as usize].ty
        ) {
            plan!(Syntax::Operand, at, operand)
        } else {
            plan!(Syntax::Splat, at, operand)
        }
    }

    /// A conversion between integers keeps the bits.
    #[inline]
    const fn plan_bitcast(&self, at: u32, operand: u32) -> Plan {
        let from = self.values[operand as usize].ty.scalar();
        let form = match (from, self.values[at as usize].ty.scalar()) {
            (Scalar::F32, Scalar::I32) => Form::FloatToInt,
            (Scalar::F32, Scalar::U32) => Form::FloatToUint,
            (Scalar::I32, Scalar::F32) => Form::IntToFloat,
            (Scalar::U32, Scalar::F32) => Form::UintToFloat,
            _ => return plan!(Syntax::Convert, at, operand),
        };
        plan!(form, at, operand)
    }
}
