//! What the instructions of functions show: variables that never vary, code that never runs, and exits.

use super::{Linted, Linter};
use crate::base::lint::Lint;
use crate::base::support::attempt;
use crate::ir::diagnostic::{Arg, Code, problem};
use crate::ir::{Function, Inst, List, Op, Space, TokenId, TokenKind, TypeId, Warnings};
use crate::parser::{NodeKind, Syntax};

impl Linter<'_> {
    #[inline]
    pub(super) const fn bodies(
        &mut self,
        syntax: &Syntax,
        named: &[bool],
        varies: &mut [bool],
    ) -> Linted {
        let mut functions = self.module.functions;
        while let [function, rest @ ..] = functions {
            functions = rest;
            if self.is_conditional(function.first_token, function.last_token) {
                continue;
            }
            let decl = &syntax.decls[syntax.names[function.name.0 as usize].decl as usize - 1];
            attempt!(self.unwritten_locals(function, syntax, decl.nodes, named, varies));
            attempt!(self.literal_conditions(function));
            attempt!(self.exits(function));
        }
        Ok(())
    }

    /// Marks each variable that `inst` stores to, or passes or keeps a pointer into.
    #[inline]
    const fn mark_varying(&self, inst: &Inst, varies: &mut [bool]) {
        let values = self.module.values;
        match inst.op {
            Op::Store { place, .. } | Op::Let { value: place, .. } | Op::Ignore(place) => {
                varies[values[place.0 as usize].root.0 as usize] = true;
            }
            Op::Call(_, mut arguments) | Op::Builtin(_, mut arguments) => {
                while arguments.start < arguments.end {
                    let argument = self.module.operands[arguments.start as usize];
                    varies[values[argument.0 as usize].root.0 as usize] = true;
                    arguments.start += 1;
                }
            }
            _ => {}
        }
    }

    #[inline]
    const fn unwritten_locals(
        &mut self,
        function: &Function,
        syntax: &Syntax,
        mut nodes: List,
        named: &[bool],
        varies: &mut [bool],
    ) -> Linted {
        let mut at = function.body.end;
        while at > function.body.start {
            at -= 1;
            self.mark_varying(&self.module.values[at as usize], varies);
        }
        // The nodes have each `var` that the instructions have, in the same order.
        while at < function.body.end {
            let inst = &self.module.values[at as usize];
            at += 1;
            if !matches!(inst.op, Op::Var { .. }) || varies[at as usize - 1] {
                continue;
            }
            while nodes.start < nodes.end {
                let node = &syntax.nodes[nodes.start as usize];
                nodes.start += 1;
                if let NodeKind::Var(symbol, _) = node.kind
                    && node.token.0 == inst.token.0
                {
                    if named[symbol.0 as usize] {
                        attempt!(self.unwritten(inst.token, "declare it with `let`"));
                    }
                    break;
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) const fn unwritten_globals(&mut self, used: &[bool], varies: &mut [bool]) -> Linted {
        let (module, mut functions) = (self.module, self.module.functions);
        while let [function, rest @ ..] = functions {
            let mut at = function.body.start;
            while at < function.body.end {
                self.mark_varying(&module.values[at as usize], varies);
                at += 1;
            }
            functions = rest;
        }
        let mut index = 0;
        while index < module.globals.len() {
            let global = &module.globals[index];
            if let Space::Private | Space::Workgroup = global.space
                && used[index]
                && !varies[global.value.0 as usize]
            {
                attempt!(self.unwritten(
                    global.token,
                    "write it, or make it a `const` or an `override`"
                ));
            }
            index += 1;
        }
        Ok(())
    }

    #[inline]
    const fn unwritten(&mut self, token: TokenId, help: &'static str) -> Linted {
        let finding = problem!(
            UnwrittenVar,
            token,
            "the variable `{0}` is never written",
            Arg::Token(token)
        );
        self.find(Lint::UnwrittenVar, finding.help(help))
    }

    /// Finds the blocks that a bare `true` or `false` rules out. A named constant is a setting.
    #[inline]
    const fn literal_conditions(&mut self, function: &Function) -> Linted {
        use TokenKind as T;
        let (tokens, values) = (self.module.lexed.tokens, self.module.values);
        let mut at = function.body.start as usize;
        while at < function.body.end as usize {
            let inst = &values[at];
            at += 1;
            let (Op::If { .. } | Op::Loop { .. }) = inst.op else {
                continue;
            };
            let (mut literal, mut depth) = (inst.token.0 as usize + 1, 0);
            while let T::OpenParen = tokens[literal].kind {
                (literal, depth) = (literal + 1, depth + 1);
            }
            let text = match (tokens[literal].kind, inst.op) {
                (T::False, _) => "the block after this `false` never runs",
                (T::True, Op::If { next, .. })
                    if matches!(values[next.0 as usize].op, Op::Else { .. }) =>
                {
                    "the `else` of this `true` never runs"
                }
                _ => continue,
            };
            let mut after = literal + 1;
            while let T::CloseParen = tokens[after].kind {
                after += 1;
            }
            if after == literal + 1 + depth && matches!(tokens[after].kind, T::OpenBrace | T::At) {
                let finding = problem!(NeverRuns, TokenId(literal as u32), text);
                attempt!(self.find(
                    Lint::UnreachableCode,
                    finding.help("remove it, or name the condition with a `const`")
                ));
            }
        }
        Ok(())
    }

    /// Finds what follows a `return` and its like, which the checker has warned of and dropped.
    #[inline]
    pub(super) const fn dropped_code(&mut self, warnings: &Warnings) -> Linted {
        let mut kept = warnings.kept.as_slice();
        while let [Some(warning), rest @ ..] = kept {
            if matches!(warning.code, Code::Unreachable) {
                attempt!(self.find(Lint::UnreachableCode, *warning));
            }
            kept = rest;
        }
        Ok(())
    }

    #[inline]
    const fn exits(&mut self, function: &Function) -> Linted {
        let (mut at, mut first, mut count) = (function.body.end, TokenId(0), 0);
        let mut falls_out = matches!(function.result, TypeId::VOID);
        while at > function.body.start {
            at -= 1;
            let inst = &self.module.values[at as usize];
            if let Op::Return(_) = inst.op {
                (first, count) = (inst.token, count + 1);
            }
            if let Op::Return(_)
            | Op::End {
                falls_through: false,
                ..
            } = inst.op
            {
                falls_out &= at + 1 < function.body.end;
            }
        }
        count += falls_out as i64;
        if count < 2 {
            return Ok(());
        }
        let text = "`{0}` has {1} exits";
        let finding = problem!(
            MultipleExits,
            function.token,
            text,
            Arg::Name(function.name),
            Arg::Number(count)
        );
        let help = "keep the result in a variable, and return it at the end";
        self.find(
            Lint::MultipleExits,
            finding.note(first, "the first is here").help(help),
        )
    }
}
