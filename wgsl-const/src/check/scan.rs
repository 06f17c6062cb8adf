//! The one loop over the nodes of all declarations. It does the commonest of them itself, and hands
//! each other to the file that knows it.

use super::operand::Form;
use super::operators::number_types;
use super::{Checked, Checker};
use crate::ir::{BinaryOp, Op, TypeId};
use crate::parser::{DeclKind, NodeKind};
use crate::support::{Stop, attempt};

impl Checker<'_> {
    /// Checks the declarations with the indices in `order`, and then the module as a whole.
    #[inline]
    pub(super) const fn module(&mut self, mut order: &[u32]) -> Checked {
        use NodeKind::*;
        let nodes = self.syntax.nodes;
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
            self.end = self.decl.nodes.end as usize;
            // An error ends this loop by itself, so no result needs looking at.
            'nodes: while at < self.end {
                let node = &nodes[at];
                at += 1;
                let 0 = node.symbol.0 else {
                    let symbol = node.symbol.0 as usize;
                    let height = self.height;
                    self.height = height + 1;
                    let operand = &mut self.stack[height];
                    *operand = self.symbols[symbol];
                    operand.token.0 = node.token.0;
                    let _ = match operand.form {
                        Form::Reference if !node.keep => self.load(node.token),
                        Form::Unresolved | Form::Override => {
                            self.uncommon_symbol(symbol, node.token)
                        }
                        _ => continue,
                    };
                    continue;
                };
                let _ = match node.kind {
                    Binary(op) => 'binary: {
                        // Most operators are arithmetic or comparisons on run-time numbers of one
                        // type, or arithmetic on a vector and its scalar.
                        let last = self.height - 1;
                        let right = &self.stack[last];
                        let Form::Runtime = right.form else {
                            break 'binary self.binary_with_constant(op, last, node);
                        };
                        let right_ty = right.ty.0;
                        let right_value = right.value;
                        let left = &mut self.stack[last - 1];
                        let Form::Runtime = left.form else {
                            break 'binary self.binary_with_constant(op, last - 1, node);
                        };
                        let ty = left.ty.0;
                        let number_types!() = ty else {
                            break 'binary self.binary(op, node);
                        };
                        let code = op as u8;
                        let result = if code > BinaryOp::Remainder as u8 {
                            if code < BinaryOp::Equal as u8 || right_ty != ty {
                                break 'binary self.binary(op, node);
                            }
                            ty & 3
                        } else if right_ty == ty || right_ty == ty & !3 {
                            ty
                        } else if ty == right_ty & !3 {
                            right_ty
                        } else {
                            break 'binary self.binary(op, node);
                        };
                        let next = self.next;
                        let inst = &mut self.values[next as usize];
                        inst.op = Op::Binary(op, left.value, right_value);
                        inst.ty.0 = result;
                        inst.token = node.token;
                        left.value.0 = next;
                        left.ty.0 = result;
                        self.next = next + 1;
                        self.height = last;
                        continue 'nodes;
                    }
                    Number(name) => {
                        let known = &self.symbols[name.0 as usize];
                        if let Form::Unresolved = known.form {
                            // Reads it, and comes back to this node.
                            at -= 1;
                            let _ = self.read_number(name.0 as usize, node.token);
                            continue;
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
                    Call(count) => self.call(count as usize, node),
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
                    Const(symbol, parts) => self.const_declaration(symbol, parts.typed),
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
            }
            if let 0 = self.end {
                return Err(Stop);
            }
            if self.any_blocked {
                self.blockers[self.decl.name.0 as usize] = self.blocker;
            }
        }
        if let [_, ..] = self.options.overrides {
            attempt!(self.refuse_unknown_overrides());
        }
        self.select_entry_points()
    }
}
