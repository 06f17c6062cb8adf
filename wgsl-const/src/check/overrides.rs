//! Overrides, and the errors that only stop a pipeline from being made.
//!
//! A shader is valid whatever values its overrides take. So a failure that depends on one becomes the
//! *blocker* of the declaration that it is in, and of every declaration that mentions that one. It is
//! reported only when SPIR-V or MSL is wanted for an entry point that has a blocker.

use super::operand::Form;
use super::table::key;
use super::{Checked, Checker, fail};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{List, NameId, Override, TokenId, TypeId, Value};
use crate::parser::{Attribute, Node, Parts};

/// Why a declaration cannot be part of a pipeline.
#[derive(Clone, Copy)]
pub enum Blocker {
    /// It can.
    None,
    /// The override declared at this token has no value.
    Missing(TokenId),
    /// The deferred error with this index.
    Failed(u32),
}

impl Checker<'_> {
    /// Reports a failure in an expression of `form`, unless that is not evaluated.
    #[inline]
    pub(super) const fn fail_early(&mut self, form: Form, error: Diagnostic) -> Checked {
        if !self.unevaluated.is_known_by(form) {
            return self.fail_needed(form, error);
        }
        if let Form::Const = form {
            self.swallowed = Some(error);
        }
        DONE
    }

    /// Reports a failure in an expression of `form` that is always evaluated.
    #[inline]
    pub(super) const fn fail_needed(&mut self, form: Form, error: Diagnostic) -> Checked {
        match form {
            Form::Const => self.fail(error),
            _ => self.defer(error),
        }
    }

    /// Makes `error` the blocker of the current declaration, unless that has one.
    #[inline]
    pub(super) const fn defer(&mut self, error: Diagnostic) -> Checked {
        if let Blocker::None = self.blocker {
            if self.deferred_count as usize == self.deferred.len() {
                return self.out_of_room("failed override-expressions");
            }
            self.deferred[self.deferred_count as usize] = Some(error);
            self.blocker = Blocker::Failed(self.deferred_count);
            self.deferred_count += 1;
            self.any_blocked = true;
        }
        DONE
    }

    #[inline]
    pub(super) const fn inherit_blocker(&mut self) {
        let List { mut start, end } = self.decl.mentions;
        self.unknown_at = 0;
        self.blocker = Blocker::None;
        while start < end && matches!(self.blocker, Blocker::None) {
            self.blocker = self.blockers[self.syntax.mentions[start as usize].name.0 as usize];
            start += 1;
        }
    }

    /// Makes the blocker of the entry point `name`, if it has one, the module's.
    #[inline]
    pub(super) const fn block_pipeline(&mut self, name: NameId) {
        self.summary.pipeline_error = match self.blockers[name.0 as usize] {
            Blocker::None => return,
            Blocker::Failed(index) => self.deferred[index as usize],
            Blocker::Missing(token) => {
                let text = "the override `{0}` has no value, and `{1}` needs it";
                let error = problem!(
                    MissingOverride,
                    token,
                    text,
                    Arg::Token(token),
                    Arg::Name(name),
                    Arg::Overrides
                );
                Some(error.help("only plain WGSL leaves an override open: give it a value or a default (the shader's overrides: {2})"))
            }
        };
    }

    #[inline]
    pub(super) const fn override_declaration(&mut self, parts: Parts, node: &Node) -> Checked {
        let (token, top) = (node.token, self.height);
        let ty = attempt!(self.effective_type(parts, token));
        if !ty.is_scalar() {
            fail!(
                self,
                InvalidType,
                token,
                "an override must be a scalar, not `{0}`",
                Arg::Type(ty)
            );
        }
        if let TypeId::I64 | TypeId::U64 = ty {
            let text = "an override cannot be `{0}`, since a pipeline's constants are `f64`";
            fail!(self, InvalidType, token, text, Arg::Type(ty));
        }
        let mut declared = Override {
            name: self.decl.name,
            ty,
            equals: node.last,
            end: self.decl.last,
            ..Override::UNUSED
        };
        if parts.initialised {
            attempt!(self.expect_early(top - 1, Form::Override, "the initialiser of an override"));
            declared.value = self.stack[top - 1].value;
        }
        if let Some(id) = self.attributes.take(Attribute::Id) {
            let holder = self.table.entry(key!(OverrideId, id.value));
            if let earlier @ TokenId(1..) = TokenId(*holder) {
                let error = problem!(
                    AttributeValue,
                    id.token,
                    "two overrides have the id {0}",
                    Arg::Number(id.value as i64)
                );
                return self.fail(error.note(earlier, "the other is here"));
            }
            *holder = token.0;
            declared.id = Some(id.value as u16);
        }
        if let Some(option) = self.option_for(declared.name, declared.id) {
            declared.value = attempt!(self.supplied_value(option, ty, token, "override"));
            declared.supplied = true;
            self.blocker = Blocker::None;
        }
        let stand_in = match declared.value {
            Value::NONE => {
                (self.blocker, self.any_blocked) = (Blocker::Missing(token), true);
                attempt!(self.zero(ty))
            }
            value => value,
        };
        if !matches!(self.blocker, Blocker::None) {
            declared.value = Value::NONE;
        }
        self.overrides[self.summary.overrides as usize] = declared;
        self.summary.overrides += 1;
        self.define(Form::Override, ty, stand_in)
    }
}
