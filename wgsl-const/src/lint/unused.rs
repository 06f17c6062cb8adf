//! Declarations and flags that nothing uses.

use super::{Linted, Linter};
use crate::base::lint::Lint;
use crate::base::support::attempt;
use crate::ir::Space;
use crate::ir::diagnostic::{Arg, Code, Diagnostic, Place, problem};
use crate::parser::{NodeKind, Syntax};

const REMOVE: &str = "remove it, or start its name with `_`";

impl Linter<'_> {
    /// Also fills in `named`.
    #[inline]
    pub(super) const fn unused_locals(&mut self, syntax: &Syntax, named: &mut [bool]) -> Linted {
        let mut decls = syntax.decls;
        while let [decl, rest @ ..] = decls {
            decls = rest;
            let (first_local, mut at) = (self.module.lexed.names.len() as u32, decl.nodes.end);
            let is_sure = !self.is_conditional(decl.first, decl.last);
            while at > decl.nodes.start {
                at -= 1;
                named[syntax.nodes[at as usize].symbol.0 as usize] = true;
            }
            while is_sure && at < decl.nodes.end {
                let node = &syntax.nodes[at as usize];
                at += 1;
                if let NodeKind::Let(symbol, _)
                | NodeKind::Var(symbol, _)
                | NodeKind::Const(symbol, _) = node.kind
                    && symbol.0 >= first_local
                    && !named[symbol.0 as usize]
                    && !self.is_excused(self.module.lexed.name_of(node.token))
                {
                    let finding = problem!(
                        UnusedLocal,
                        node.token,
                        "`{0}` is never used",
                        Arg::Token(node.token)
                    );
                    attempt!(self.find(Lint::UnusedLocal, finding.help(REMOVE)));
                }
            }
        }
        Ok(())
    }

    /// Marks the functions and variables that any entry point reaches. Returns whether there is one.
    #[inline]
    pub(super) const fn find_reached(&self, reached: &mut [bool], used: &mut [bool]) -> bool {
        let (mut functions, mut has_entry_point) = (self.module.functions, false);
        while let [earlier @ .., function] = functions {
            functions = earlier;
            if function.stage.is_some() {
                (reached[earlier.len()], has_entry_point) = (true, true);
                let mut at = function.globals.start;
                while at < function.globals.end {
                    used[self.module.global_uses[at as usize].global.0 as usize] = true;
                    at += 1;
                }
            }
            let mut at = function.callees.start;
            while reached[earlier.len()] && at < function.callees.end {
                reached[self.module.callees[at as usize].0 as usize] = true;
                at += 1;
            }
        }
        has_entry_point
    }

    #[inline]
    pub(super) const fn unused_functions(&mut self, reached: &[bool]) -> Linted {
        let mut index = 0;
        while index < self.module.functions.len() {
            let function = &self.module.functions[index];
            if !reached[index] && !self.is_excused(function.name) {
                let text = "no entry point calls `{0}`";
                let finding = problem!(
                    UnusedFunction,
                    function.token,
                    text,
                    Arg::Name(function.name)
                );
                attempt!(self.find(Lint::UnusedFunction, finding.help(REMOVE)));
            }
            index += 1;
        }
        Ok(())
    }

    #[inline]
    pub(super) const fn unused_bindings(&mut self, used: &[bool]) -> Linted {
        let mut index = 0;
        while index < self.module.globals.len() {
            let global = &self.module.globals[index];
            let is_bound = global.is_resource() || matches!(global.space, Space::Immediate);
            if is_bound && !used[index] && !self.is_excused(global.name) {
                let text = "no entry point uses `{0}`";
                let finding = problem!(UnusedBinding, global.token, text, Arg::Name(global.name));
                let help = "remove it; to keep it in a pipeline's layout, write `_ = {0};` or `_ = &{0};` in the entry point";
                attempt!(self.find(Lint::UnusedBinding, finding.help(help)));
            }
            index += 1;
        }
        Ok(())
    }

    #[inline]
    pub(super) const fn unused_overrides(&mut self, syntax: &Syntax, named: &[bool]) -> Linted {
        let mut overrides = self.module.overrides;
        while let [declared, rest @ ..] = overrides {
            overrides = rest;
            let name = declared.name;
            if !named[name.0 as usize] && !self.is_excused(name) {
                let token = syntax.decls[syntax.names[name.0 as usize].decl as usize - 1].token;
                let finding = problem!(
                    UnusedOverride,
                    token,
                    "nothing reads the override `{0}`",
                    Arg::Name(name)
                );
                attempt!(self.find(Lint::UnusedOverride, finding.help(REMOVE)));
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) const fn unread_flags(&mut self) -> Linted {
        let Some(origins) = self.module.lexed.origins else {
            return Ok(());
        };
        let mut unread = origins.unread_flags;
        while unread != 0 {
            let text = "no condition reads the flag `{0}`";
            let finding = Diagnostic::placed(Code::UnreadFlag, Place::Nowhere, text)
                .with(Arg::Flag(unread.trailing_zeros()))
                .help("check its spelling, or stop setting it");
            attempt!(self.find(Lint::UnreadFlag, finding));
            unread &= unread - 1;
        }
        Ok(())
    }
}
