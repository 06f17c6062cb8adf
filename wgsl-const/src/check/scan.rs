//! The one loop over the nodes of all declarations. It does the commonest of them itself, and hands
//! each other to the file that knows it.

use super::operand::Form;
use super::{Checked, Checker};
use crate::base::support::attempt;
use crate::ir::{Op, SAME_TYPE_RESULTS, TypeId, Word, has_shape};
use crate::parser::{DeclKind, NodeKind};

impl Checker<'_> {
    /// Checks the declarations with the indices in `order`, and then the module as a whole.
    #[inline]
    pub(super) const fn module(&mut self, mut order: &[u32]) -> Checked {
        use NodeKind::*;
        let nodes = self.syntax.nodes;
        let names = self.lexed.names;
        while let [index, later @ ..] = order {
            order = later;
            self.decl = self.syntax.decls[*index as usize];
            attempt!(match self.decl.kind {
                DeclKind::Function => self.gather_uses(),
                _ => self.refuse_runtime_mentions(),
            });
            if self.any_blocked {
                self.inherit_blocker();
            }
            let mut at = self.decl.nodes.start as usize;
            let end = self.decl.nodes.end as usize;
            while at < end {
                let node = &nodes[at];
                at += 1;
                let symbol = node.symbol.0 as usize;
                if symbol != 0 {
                    let height = self.height;
                    self.height = height + 1;
                    let operand = &mut self.stack[height];
                    *operand = self.symbols[symbol];
                    operand.token.0 = node.token.0;
                    let step = match operand.form {
                        Form::Reference if !node.keep => self.load(node.token),
                        Form::Unresolved | Form::Override => {
                            self.uncommon_symbol(symbol, node.token)
                        }
                        _ => continue,
                    };
                    match step {
                        Ok(()) => continue,
                        Err(_) => return step,
                    }
                }
                let step = match node.kind {
                    Call(count) => {
                        let slot = self.height - count as usize - 1;
                        let callee = &self.stack[slot];
                        match callee.form {
                            Form::Word => match names[callee.value.0 as usize].word {
                                Word::Builtin(builtin) => {
                                    self.call_builtin(slot, builtin, node.token)
                                }
                                word => self.call_word(slot, word, node.token),
                            },
                            Form::Type => self.construct(slot, callee.ty, node.token),
                            Form::Function => self.call_function(slot, node.token),
                            _ => self.wrong_kind(slot, "a function or a type"),
                        }
                    }
                    Binary(op) => {
                        // Most operators have two run-time operands of one type.
                        let last = self.height - 1;
                        let right = &self.stack[last];
                        let right_form = right.form;
                        let ty = right.ty;
                        let right_value = right.value;
                        let left = &mut self.stack[last - 1];
                        if let Form::Runtime = right_form
                            && let Form::Runtime = left.form
                            && left.ty.0 == ty.0
                            && has_shape!(ty)
                            && let result = SAME_TYPE_RESULTS[op as usize][ty.0 as usize]
                            && !matches!(result, TypeId::VOID)
                        {
                            let next = self.next;
                            let inst = &mut self.values[next as usize];
                            inst.op = Op::Binary(op, left.value, right_value);
                            inst.ty = result;
                            inst.token = node.token;
                            left.value.0 = next;
                            left.ty = result;
                            self.next = next + 1;
                            self.height = last;
                            continue;
                        }
                        self.binary(op, node)
                    }
                    Number(name) => {
                        let mut known = &self.symbols[name.0 as usize];
                        if let Form::Unresolved = known.form {
                            attempt!(self.read_number(name.0 as usize, node.token));
                            known = &self.symbols[name.0 as usize];
                        }
                        let height = self.height;
                        self.height = height + 1;
                        let operand = &mut self.stack[height];
                        *operand = *known;
                        operand.token = node.token;
                        if let TypeId::ABSTRACT_FLOAT | TypeId::F32 | TypeId::F16 = known.ty {
                            let folded = &mut self.folded[node.token.0 as usize];
                            folded.value = known.value;
                            folded.last = node.token;
                        }
                        continue;
                    }
                    Member(name) => self.member(name, node),
                    Symbol => continue,
                    Bool(value) => self.boolean(value, node.token),
                    Paren => self.parentheses(node),
                    Template(count) => self.template(count as usize, at - 1),
                    Index => self.index(node),
                    Unary(op) => self.unary(op, node),
                    AddressOf => self.address_of(node),
                    Indirection => self.indirection(node),
                    ShortCircuit(op) => self.short_circuit(op, node.token),
                    Logical(op) => self.logical(op, node.token),

                    Attribute(attribute, count) => {
                        self.attribute(attribute, count as usize, node.token)
                    }
                    BuiltinAttribute(value, depth) => {
                        self.builtin_attribute(value, depth, node.token)
                    }
                    InterpolateAttribute(kind, sampling) => {
                        self.interpolate_attribute(kind, sampling, node.token)
                    }

                    Let(symbol, parts) => self.let_declaration(symbol, parts.typed, node.token),
                    Var(symbol, parts) => self.local_variable(symbol, parts, node.token),
                    Const(symbol, parts) => self.const_declaration(symbol, parts.typed, node),
                    GlobalVar(parts) => self.global_variable(parts, node.token),
                    Override(parts) => self.override_declaration(parts, node),
                    Alias => self.alias(),
                    StructMember => self.struct_member(node.token),
                    Struct(count) => self.structure(count),
                    Function => self.begin_function(),
                    Param(symbol) => self.parameter(symbol, node.token),
                    Result => self.result(),
                    Body => self.begin_body(),
                    EndFunction => self.end_function(node.token),

                    Assert => self.assertion(),
                    Assign => self.assign(node.token),
                    Reread => self.reread(node.token),
                    Store => self.store(node.token),
                    Step(op) => self.step(op, node.token),
                    Phony => self.phony(node.token),
                    CallStatement => self.call_statement(node.token),
                    If => self.begin_if(node.token),
                    Else => self.begin_else(node.token),
                    EndIf => self.end_if(node.token),
                    Switch => self.begin_switch(node.token),
                    Case { selectors, default } => self.case(selectors as u32, default, node.token),
                    EndSwitch => self.end_switch(node.token),
                    Loop => self.begin_loop(node.token),
                    BreakUnless => self.loop_exit(false, node.token),
                    Continuing => self.begin_continuing(node.token),
                    BreakIf => self.loop_exit(true, node.token),
                    EndLoop => self.end_loop(node.token),
                    Break => self.break_statement(node.token),
                    Continue => self.continue_statement(node.token),
                    Return(has_value) => self.return_statement(has_value, node.token),
                    Discard => self.discard(node.token),

                    Jump(target) => {
                        at = target as usize;
                        continue;
                    }
                };
                let Ok(()) = step else { return step };
            }
            if self.any_blocked {
                self.blockers[self.decl.name.0 as usize] = self.blocker;
                #[cfg(feature = "interpreter")]
                self.block_function();
            }
        }
        if let [_, ..] = self.options.overrides {
            attempt!(self.refuse_unknown_names());
        }
        self.select_entry_points()
    }

    /// If the current declaration is a function, tells the interpreter where its blocker is.
    #[cfg(feature = "interpreter")]
    #[inline]
    const fn block_function(&mut self) {
        use super::overrides::Blocker;
        use crate::ir::diagnostic::Place;
        if let crate::parser::DeclKind::Function = self.decl.kind {
            self.functions[self.function].blocker = match self.blocker {
                Blocker::None => None,
                Blocker::Missing(token) => Some(token),
                Blocker::Failed(index) => match self.deferred[index as usize].unwrap().place {
                    Place::Tokens(token, _) | Place::Expression(token) => Some(token),
                    _ => Some(self.decl.token),
                },
            };
        }
    }
}
