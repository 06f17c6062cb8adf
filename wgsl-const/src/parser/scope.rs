//! Scopes. Each name points at the innermost local that has it, so a look-up is one read.

use super::{Parsed, Parser, Symbol};
use crate::base::support::DONE;
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{TokenId, Word};

impl Parser<'_, '_> {
    /// The symbol that the next local will get.
    #[inline]
    pub(super) const fn next_symbol(&self) -> Symbol {
        Symbol(self.first_local + self.local_count as u32)
    }

    /// Gives the name at `token` a symbol, without bringing it into scope.
    #[inline]
    pub(super) const fn add_local(&mut self, token: usize) -> Symbol {
        let count = self.local_count;
        self.local_count = count + 1;
        let tokens = self.tokens;
        let local = &mut self.locals[count];
        local.name = tokens[token].name;
        local.token.0 = token as u32;
        Symbol(self.first_local + count as u32)
    }

    /// Brings a local into the innermost scope.
    #[inline]
    pub(super) const fn bind(&mut self, index: usize) -> Parsed {
        let local = &mut self.locals[index];
        let name = local.name.0 as usize;
        let known = &mut self.names[name];
        let hidden = known.local;
        let position = self.in_scope_count;
        local.hidden = hidden;
        local.position = position;
        known.local = self.first_local + index as u32;
        let function = self.decl_count;
        if known.declared_in == function {
            known.declarations += 1;
            local.duplicates = known.declarations;
        } else {
            known.declared_in = function;
            known.declarations = 0;
            let spellings = self.lexed.names;
            if let Word::Generator(_) = spellings[name].word {
                self.hides_generator = true;
            }
        }
        self.in_scope[position as usize] = index as u32;
        self.in_scope_count = position + 1;
        match hidden {
            0 => DONE,
            _ => self.hide(hidden, index),
        }
    }

    /// Checks that the local with the symbol `hidden`, which that at `index` hides, is of an outer scope.
    #[inline]
    const fn hide(&mut self, hidden: u32, index: usize) -> Parsed {
        let earlier = &self.locals[(hidden - self.first_local) as usize];
        if earlier.position >= self.scope {
            return self.redeclared(self.locals[index].token, earlier.token);
        }
        DONE
    }

    #[inline]
    pub(super) const fn redeclared(&mut self, token: TokenId, earlier: TokenId) -> Parsed {
        let error = problem!(
            Redeclaration,
            token,
            "`{0}` is declared twice",
            Arg::Token(token)
        );
        self.fail(error.note(earlier, "it was first declared here"))
    }

    /// Opens a scope, and returns the one around it.
    #[inline]
    pub(super) const fn open_scope(&mut self) -> u32 {
        let outer = self.scope;
        self.scope = self.in_scope_count;
        outer
    }

    /// Closes the innermost scope, going back to `outer`.
    #[inline]
    pub(super) const fn close_scope(&mut self, outer: u32) {
        let mut count = self.in_scope_count;
        while count > self.scope {
            count -= 1;
            let local = &mut self.locals[self.in_scope[count as usize] as usize];
            local.end.0 = self.at as u32;
            self.names[local.name.0 as usize].local = local.hidden;
        }
        self.in_scope_count = count;
        self.scope = outer;
    }

    /// Rejects a use, from the node `from` on, of a symbol in `skipped`, which the `continue` at
    /// `jump` passes over.
    #[inline]
    pub(super) const fn check_skipped(
        &mut self,
        mut from: usize,
        skipped: (Symbol, Symbol),
        jump: TokenId,
    ) -> Parsed {
        while skipped.0.0 < skipped.1.0 && from < self.node_count {
            let node = self.nodes[from];
            let Symbol(symbol) = node.symbol;
            if symbol >= skipped.0.0 && symbol < skipped.1.0 {
                let declared = self.locals[(symbol - self.first_local) as usize].token;
                let text = "this `continue` skips the declaration of `{0}`, which the continuing block uses";
                return self.fail(
                    problem!(SkippedDeclaration, jump, text, Arg::Token(declared))
                        .note(declared, "`{0}` is declared here")
                        .note(node.token, "and used here")
                        .help("declare `{0}` before the first `continue`"),
                );
            }
            from += 1;
        }
        DONE
    }
}
