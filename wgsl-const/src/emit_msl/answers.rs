//! Fills templates through `emit_text`, and writes what that asks for.

use super::Emitter;
use super::syntax::{Form, Own};
use crate::base::wide::{Piece, piece};
use crate::emit_text::{Ask, Plan, Syntax, plan};
use crate::ir::{Op, Value};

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
            let plan = self.answer(ask);
            asked = self.out.fill(Piece(0), plan);
        }
    }

    #[inline]
    const fn answer(&mut self, ask: Ask) -> Plan {
        match ask {
            Ask::Hole {
                own,
                subject,
                first,
                second,
            } => match Own::ALL[own as usize] {
                Own::Store => return self.plan_shared_store(Value(first), Value(second)),
                Own::Component => match self.values[subject as usize].op {
                    Op::Index { base, index, .. } => {
                        return plan!(Form::Component, subject, base.0, index.0);
                    }
                    _ => panic!("this hole is for a component"),
                },
                Own::Space => self.put_space(self.values[subject as usize].space),
                Own::Finish => {
                    self.put_derived_name(&self.module.functions[self.function], piece!("_finish"));
                }
                hole => return self.texture_hole(hole, subject),
            },
            Ask::Type(ty) => self.put_type(ty),
            Ask::Argument {
                callee,
                position,
                place,
            } => return self.plan_pointer_argument(callee, position, place),
            Ask::AfterPadding(item) => return plan!(Form::AfterPadding, item.0, item.0),
            Ask::Pointer { at, place } => self.declare_pointer(at, place),
            Ask::View { at, arguments } => self.declare_view(at, arguments),
        }
        plan!(Syntax::Nothing)
    }
}
