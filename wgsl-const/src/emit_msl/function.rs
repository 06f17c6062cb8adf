//! Functions. Metal has no mutable variable at program scope, so each function takes the
//! module-scope variables that it uses as further parameters, under their own names.

use super::Emitter;
use crate::base::wide::piece;
use crate::emit_text::{Implicit, MOST_LISTED};
use crate::ir::{Builtin, Function, List, Op, Space, Value};

impl Emitter<'_> {
    /// Passes the subgroup's size down to each `subgroupBallot`.
    #[inline]
    pub(super) const fn find_ballots(&mut self) {
        let (mut functions, mut index) = (self.module.functions, 0);
        while let [function, rest @ ..] = functions {
            let List { mut start, end } = function.body;
            while function.live && function.flags & Function::COLLECTIVE != 0 && start < end {
                if let Op::Builtin(Builtin::SubgroupBallot, _) = self.values[start as usize].op {
                    self.out.implicit[index].add(Implicit::SUBGROUP_SIZE);
                }
                start += 1;
            }
            functions = rest;
            index += 1;
        }
        self.out.spread_to_callers();
    }

    #[inline]
    pub(super) const fn functions(&mut self) {
        let mut functions = self.module.functions;
        while let [function, rest @ ..] = functions {
            if function.live {
                self.out.begin_function(self.function);
                match function.stage {
                    Some(stage) => self.open_entry_point(function, stage),
                    None => self.open_function(function),
                }
                self.body(function);
            }
            self.function += 1;
            functions = rest;
        }
    }

    #[inline]
    const fn open_function(&mut self, function: &Function) {
        if function.globals.end - function.globals.start > MOST_LISTED {
            self.out.define_uses(self.function as u32);
        }
        self.out.text.put(piece!("\n"));
        self.put_type(function.result);
        self.out.text.put(piece!(" "));
        self.out.put_name(function.name, 0);
        self.out.text.put(piece!("("));
        let opened = self.out.text.len;
        let mut at = function.body.start;
        let end = function.body.start + function.params.len();
        while at < end {
            let inst = &self.values[at as usize];
            self.out.name_parameter(at);
            if let Space::None = inst.space {
                if self.out.text.len != opened {
                    self.out.text.put(piece!(", "));
                }
                self.put_type(inst.ty);
                self.out.put_value_after(piece!(" "), at);
            } else {
                self.out.packed[at as usize] = self.packs_parameter(inst.ty);
                self.put_parameter(Value(at), opened);
            }
            at += 1;
        }
        let List { mut start, end } = function.globals;
        while start < end {
            self.put_parameter(self.used_global(start), opened);
            start += 1;
        }
        if !self.out.implicit[self.function].is_empty() {
            self.put_implicit(Implicit::DISCARDED, "thread bool& _discarded", opened);
            self.put_implicit(Implicit::SUBGROUP_SIZE, "uint _subgroup_size", opened);
        }
        self.out.text.put(piece!(") {"));
        self.out.indent();
    }

    /// Declares an implicit parameter, if the function has it, in the list that began at `opened`.
    #[inline]
    const fn put_implicit(&mut self, which: Implicit, declaration: &str, opened: usize) {
        if self.out.implicit[self.function].has(which) {
            if self.out.text.len != opened {
                self.out.text.put(piece!(", "));
            }
            self.out.text.put_str(declaration);
        }
    }

    /// The value of the variable at an index of [`Module::global_uses`](crate::ir::Module).
    #[inline]
    const fn used_global(&self, index: u32) -> Value {
        self.module.globals[self.module.global_uses[index as usize].global.0 as usize].value
    }

    /// Declares `value` in the parameter list that began at `opened` in the text.
    #[inline]
    const fn put_parameter(&mut self, value: Value, opened: usize) {
        if self.out.text.len != opened {
            self.out.text.put(piece!(", "));
        }
        if self.out.carries_length(self.values[value.0 as usize].ty) {
            self.out.text.put(piece!("uint "));
            self.out.put_length(value);
            self.out.text.put(piece!(", "));
        }
        self.put_declarator(value);
    }

    /// Writes the type and name of a parameter or module-scope variable.
    #[inline]
    pub(super) const fn put_declarator(&mut self, value: Value) {
        let inst = &self.values[value.0 as usize];
        if let Space::None | Space::Handle = inst.space {
            self.put_type(inst.ty);
            self.out.put_value_after(piece!(" "), value.0);
        } else {
            self.put_place_declarator(value.0);
        }
    }

    #[inline]
    const fn body(&mut self, function: &Function) {
        while let asked @ Some(_) = self.out.statements() {
            self.finish(asked);
        }
        let asked = self.out.end_function(function);
        self.finish(asked);
        self.out.close();
        self.out.text.put(piece!("\n"));
    }
}
