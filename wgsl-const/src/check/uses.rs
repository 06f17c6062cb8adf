//! The variables and functions that a declaration uses, itself or through its callees.

use super::operand::Form;
use super::{Checked, Checker, fail};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{Function, FunctionId, GlobalUse, List, Op, TokenId};
use crate::parser::DeclKind;

impl Checker<'_> {
    /// Starts the record of a function with the variables and functions that it mentions.
    #[inline]
    pub(super) const fn gather_uses(&mut self) -> Checked {
        self.function = self.summary.functions as usize;
        self.flags = 0;
        let uses = self.global_use_count;
        let callees = self.callee_count;
        let mentions = self.syntax.mentions;
        let List { mut start, end } = self.decl.mentions;
        while start < end {
            let mention = &mentions[start as usize];
            let meaning = &self.symbols[mention.name.0 as usize];
            match meaning.form {
                Form::Reference | Form::Runtime => {
                    if let Op::Global(global) = self.values[meaning.value.0 as usize].op {
                        attempt!(self.add_use(
                            uses,
                            &GlobalUse {
                                global,
                                token: mention.token,
                                read: false,
                                written: false
                            }
                        ));
                    }
                }
                Form::Function => attempt!(self.add_callee(uses, meaning.value.0 as usize)),
                _ => {}
            }
            start += 1;
        }
        let function = &mut self.functions[self.function];
        function.globals = List {
            start: uses,
            end: self.global_use_count,
        };
        function.callees = List {
            start: callees,
            end: self.callee_count,
        };
        DONE
    }

    /// Merges `used` into the current function's uses, which start at `first`.
    #[inline]
    const fn add_use(&mut self, first: u32, used: &GlobalUse) -> Checked {
        let latest = &mut self.latest_use[used.global.0 as usize];
        if *latest > first {
            let known = &mut self.global_uses[*latest as usize - 1];
            known.read |= used.read;
            known.written |= used.written;
            return DONE;
        }
        if self.global_use_count == self.global_use_capacity {
            return self.out_of_room("the variables that functions use");
        }
        self.global_uses[self.global_use_count as usize] = *used;
        self.global_use_count += 1;
        *latest = self.global_use_count;
        DONE
    }

    #[inline]
    const fn add_callee(&mut self, first_use: u32, callee: usize) -> Checked {
        self.callees[self.callee_count as usize] = FunctionId(callee as u32);
        self.callee_count += 1;
        let function = &self.functions[callee];
        self.flags |= function.flags & Function::INHERITED;
        let List { mut start, end } = function.globals;
        while start < end {
            let used = self.global_uses[start as usize];
            attempt!(self.add_use(first_use, &used));
            start += 1;
        }
        let inherited = self.barred[callee];
        if !matches!(inherited, [0, 0, 0]) {
            self.inherit_bars(inherited);
        }
        DONE
    }

    #[inline]
    const fn inherit_bars(&mut self, inherited: [u32; 3]) {
        let (barred, mut stage) = (&mut self.barred[self.function], 0);
        while stage < 3 {
            if barred[stage] == 0 {
                barred[stage] = inherited[stage];
            }
            stage += 1;
        }
    }

    /// Rejects, in a declaration that is no function, the mention of a variable or function.
    #[inline]
    pub(super) const fn refuse_runtime_mentions(&mut self) -> Checked {
        let List { mut start, end } = self.decl.mentions;
        while start < end {
            let mention = &self.syntax.mentions[start as usize];
            let meaning = &self.symbols[mention.name.0 as usize];
            if let Form::Reference | Form::Runtime | Form::Function = meaning.form {
                let text = "`{0}` exists only at run time, so only a function can use it";
                let error = problem!(NotConstant, mention.token, text, Arg::Name(mention.name));
                return self.fail(error.note(meaning.token, "it is declared here"));
            }
            start += 1;
        }
        DONE
    }

    /// Checks that the builtin at `token`, which is never constant, is called in a function.
    #[inline]
    pub(super) const fn expect_function_scope(&mut self, token: TokenId) -> Checked {
        match self.decl.kind {
            DeclKind::Function => DONE,
            _ => fail!(
                self,
                NotConstant,
                token,
                "`{0}` can only be called in a function",
                Arg::Token(token)
            ),
        }
    }
}
