//! What entry points reach: the restrictions of their stages, and which declarations are live.

use super::table::key;
use super::{Checked, Checker};
use crate::base::support::{DONE, attempt, equal};
use crate::ir::diagnostic::{Arg, Code, Diagnostic, Place, problem};
use crate::ir::{
    Access, Capability, FAMILIES, Family, Function, Lexed, Space, Stage, TextureClass, TokenId,
    Type, TypeId, TypeKind, Word, bound_kind,
};
use crate::parser::Decl;

/// The index of the declaration called `name`, if any.
#[inline]
pub const fn chosen_declaration(lexed: &Lexed, decls: &[Decl], name: &str) -> Option<usize> {
    let mut index = 0;
    while index < decls.len() {
        if equal(lexed.spelling(decls[index].name), name.as_bytes()) {
            return Some(index);
        }
        index += 1;
    }
    None
}

#[inline]
const fn is_writable_texture(types: &[Type], ty: TypeId) -> bool {
    matches!(
        bound_kind(types, ty),
        TypeKind::Texture {
            class: TextureClass::Storage(_, Access::Write | Access::ReadWrite | Access::Atomic),
            ..
        }
    )
}

impl Checker<'_> {
    /// Checks all that the current entry point reaches against its stage.
    #[inline]
    pub(super) const fn check_stage(&mut self, stage: Stage) -> Checked {
        let barred = self.barred[self.function][stage as usize];
        if barred != 0 {
            let token = TokenId(barred);
            return self.out_of_stage(stage, token, Arg::Token(token), "");
        }
        // Only a subgroup operation gets this far, and only in wgpu's dialect.
        if let Stage::Vertex = stage
            && self.flags & Function::COLLECTIVE != 0
        {
            attempt!(self.need(Capability::VertexSubgroups, self.decl.token));
        }
        let uses = self.functions[self.function].globals;
        let mut index = uses.start;
        let mut immediate = None;
        while index < uses.end {
            let global = self.globals[self.global_uses[index as usize].global.0 as usize];
            let forbidden = match (stage, global.space) {
                (Stage::Vertex | Stage::Fragment, Space::Workgroup) => Some("workgroup memory"),
                (Stage::Vertex, Space::StorageReadWrite) => Some("writable storage"),
                (Stage::Vertex, _) if is_writable_texture(self.types, global.ty) => {
                    Some("a writable texture")
                }
                _ => None,
            };
            if let Some(what) = forbidden {
                attempt!(self.forbidden_global(stage, index, what));
            }
            if let Space::Immediate = global.space {
                if let Some(first) = immediate {
                    return self.two_immediates(first, global.token);
                }
                immediate = Some(global.token);
            } else if global.is_resource() {
                let holder = self
                    .table
                    .entry(key!(Binding, global.group, global.binding));
                let earlier = *holder;
                if earlier > uses.start {
                    return self.shared_binding(earlier - 1, index);
                }
                *holder = index + 1;
            }
            index += 1;
        }
        DONE
    }

    /// Reports the use at `index`, of a variable that is `what`, unless the dialect allows it.
    #[inline]
    const fn forbidden_global(&mut self, stage: Stage, index: u32, what: &'static str) -> Checked {
        let used = self.global_uses[index as usize];
        let global = self.globals[used.global.0 as usize];
        let failure = self.out_of_stage(stage, used.token, Arg::Name(global.name), what);
        if let Space::Workgroup = global.space {
            return failure;
        }
        attempt!(self.forgive());
        self.need(Capability::VertexWritableStorage, used.token)
    }

    /// Reports that the current entry point reaches `used`, which is `what` if that is not empty.
    #[inline]
    const fn out_of_stage(
        &mut self,
        stage: Stage,
        token: TokenId,
        used: Arg,
        what: &'static str,
    ) -> Checked {
        let text = if what.is_empty() {
            "a {0} shader cannot use `{1}`"
        } else {
            "a {0} shader cannot use `{1}`, which is {2}"
        };
        let mut error = problem!(
            StageRestriction,
            token,
            text,
            Arg::Text(stage.name()),
            used,
            Arg::Text(what)
        );
        if let Word::Builtin(builtin) = self.lexed.names[self.lexed.name_of(token).0 as usize].word
            && let Family::Atomic | Family::Subgroup = FAMILIES[builtin as usize]
        {
            error = error.lifted_by_wgpu();
        }
        self.fail(error.note(
            self.decl.token,
            "the entry point that reaches it is declared here",
        ))
    }

    #[inline]
    const fn two_immediates(&mut self, first: TokenId, second: TokenId) -> Checked {
        let entry = self.decl.token;
        let error = problem!(
            BindingCollision,
            entry,
            "`{0}` uses two immediate variables",
            Arg::Token(entry)
        );
        self.fail(
            error
                .note(first, "one is declared here")
                .note(second, "and one here"),
        )
    }

    /// Reports the variables of two uses.
    #[inline]
    const fn shared_binding(&mut self, first: u32, second: u32) -> Checked {
        let first = self.globals[self.global_uses[first as usize].global.0 as usize].token;
        let second = &self.globals[self.global_uses[second as usize].global.0 as usize];
        let (group, binding) = (
            Arg::Number(second.group as i64),
            Arg::Number(second.binding as i64),
        );
        let text = "`{0}` uses two variables at `@group({1}) @binding({2})`";
        let error = problem!(
            BindingCollision,
            second.token,
            text,
            Arg::Token(self.decl.token),
            group,
            binding
        );
        self.fail(error.note(first, "the other is declared here"))
    }

    /// Marks the chosen entry points, and all that they reach, as live.
    #[inline]
    pub(super) const fn select_entry_points(&mut self) -> Checked {
        let mut index = self.summary.functions as usize;
        let mut any = false;
        while index > 0 {
            index -= 1;
            let function = &mut self.functions[index];
            let name = function.name;
            let mut callees = function.callees;
            let mut uses = function.globals;
            let is_chosen = function.stage.is_some()
                && match self.options.entry_point {
                    Some(chosen) => equal(chosen.as_bytes(), self.lexed.spelling(name)),
                    None => true,
                };
            function.live |= is_chosen;
            let is_live = function.live;
            while is_live && callees.start < callees.end {
                self.functions[self.callees[callees.start as usize].0 as usize].live = true;
                callees.start += 1;
            }
            if is_chosen {
                any = true;
                if self.any_blocked {
                    self.block_pipeline(name);
                }
                while uses.start < uses.end {
                    self.globals[self.global_uses[uses.start as usize].global.0 as usize].live =
                        true;
                    uses.start += 1;
                }
            }
        }
        if any { DONE } else { self.no_entry_point() }
    }

    #[inline]
    const fn no_entry_point(&mut self) -> Checked {
        if self.options.entry_point.is_some() {
            let error = Diagnostic::placed(
                Code::InvalidOption,
                Place::Nowhere,
                "the shader has no entry point `{0}`",
            );
            return self.fail(
                error
                    .with(Arg::SelectedEntryPoint)
                    .with(Arg::EntryPoints)
                    .help("its entry points: {1}"),
            );
        }
        let error = Diagnostic::placed(
            Code::NoEntryPoint,
            Place::Nowhere,
            "the shader has no entry point, so it can be made only into plain WGSL",
        );
        self.summary.pipeline_error =
            Some(error.help("mark a function `@vertex`, `@fragment` or `@compute`"));
        DONE
    }
}
