//! `let`, `const`, `var` and `alias`.

use super::operand::{Form, Operand};
use super::{Checked, Checker, fail};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{
    Const, Global, GlobalId, Inst, Op, Space, TokenId, Type, TypeId, TypeKind, Value, has_shape,
};
use crate::parser::{Attribute, Node, Parts, Symbol};

impl Checker<'_> {
    /// Pops a declaration's type and initialiser, and returns its effective type. The initialiser
    /// has that type, and stays readable in the slot that was the top.
    #[inline]
    pub(super) const fn effective_type(&mut self, parts: Parts, name: TokenId) -> Checked<TypeId> {
        let top = self.height;
        self.height -= parts.typed as usize + parts.initialised as usize;
        match (parts.typed, parts.initialised) {
            (true, initialised) => {
                let ty = attempt!(self.expect_type(self.height));
                if initialised {
                    attempt!(self.coerce(top - 1, ty, "the initialiser"));
                }
                Ok(ty)
            }
            (false, true) => {
                attempt!(self.concretize(top - 1));
                Ok(self.type_of(top - 1))
            }
            (false, false) => fail!(
                self,
                IncompleteDeclaration,
                name,
                "`{0}` needs a type or an initialiser",
                Arg::Token(name)
            ),
        }
    }

    /// How many earlier declarations the local `symbol` shares its name with.
    #[inline]
    pub(super) const fn duplicates(&self, symbol: Symbol) -> u32 {
        self.syntax.locals[symbol.0 as usize - self.first_local].duplicates
    }

    #[inline]
    pub(super) const fn let_declaration(
        &mut self,
        symbol: Symbol,
        typed: bool,
        token: TokenId,
    ) -> Checked {
        let slot = self.height - 1;
        if !typed && let Form::Runtime = self.stack[slot].form {
            self.height = slot;
        } else {
            attempt!(self.effective_type(
                Parts {
                    templates: 0,
                    typed,
                    initialised: true
                },
                token
            ));
        }
        let operand = &self.stack[slot];
        let form = operand.form;
        let ty = operand.ty;
        let mut value = operand.value;
        if has_shape!(ty) || !self.has(ty, Type::HANDLE) {
            let named = value;
            value = self.emit(
                Op::Let {
                    value,
                    duplicates: self.duplicates(symbol),
                },
                ty,
                token,
            );
            if let Form::Pointer = form {
                let Inst { root, space, .. } = self.values[named.0 as usize];
                let inst = &mut self.values[value.0 as usize];
                inst.root = root;
                inst.space = space;
                self.shorten_chain(value, named);
            }
        } else if let Inst {
            op: Op::Index { .. },
            root,
            ..
        } = self.values[value.0 as usize]
        {
            let duplicates = self.duplicates(symbol);
            value = self.emit_element(Op::Let { value, duplicates }, ty, token, root);
        }
        let meaning = &mut self.symbols[symbol.0 as usize];
        meaning.form = if let Form::Pointer = form {
            form
        } else {
            Form::Runtime
        };
        meaning.ty = ty;
        meaning.value = value;
        DONE
    }

    /// Has the pointer `let` at `value`, of the `let` of a `let`, name that first one. Each use of a
    /// pointer walks back to its variable, so a long chain would take quadratic time.
    #[inline]
    const fn shorten_chain(&mut self, value: Value, named: Value) {
        if let Inst {
            op: Op::Let { value: earlier, .. },
            ty,
            ..
        } = self.values[named.0 as usize]
            && let Inst {
                op: Op::Let { .. } | Op::Param { .. },
                ty: earlier_ty,
                ..
            } = self.values[earlier.0 as usize]
            && ty.0 == earlier_ty.0
            && let Op::Let { value: target, .. } = &mut self.values[value.0 as usize].op
        {
            *target = earlier;
        }
    }

    #[inline]
    pub(super) const fn const_declaration(
        &mut self,
        symbol: Symbol,
        typed: bool,
        node: &Node,
    ) -> Checked {
        let slot = self.pop();
        attempt!(self.expect_early(slot, Form::Const, "the initialiser of a `const`"));
        if typed {
            let ty = attempt!(self.expect_type(slot - 1));
            attempt!(self.coerce(slot, ty, "the initialiser"));
            self.height -= 1;
        }
        self.symbols[symbol.0 as usize] = self.stack[slot];
        if (symbol.0 as usize) < self.first_local {
            self.consts[self.summary.consts as usize] = Const {
                name: self.decl.name,
                value: self.stack[slot].value,
                supplied: false,
                equals: node.last,
                end: self.decl.last,
            };
            self.summary.consts += 1;
            if let [_, ..] = self.options.overrides {
                return self.supply_const(node.token);
            }
        }
        DONE
    }

    #[inline]
    pub(super) const fn alias(&mut self) -> Checked {
        let slot = self.pop();
        let ty = attempt!(self.expect_type(slot));
        self.define(Form::Type, ty, Value::NONE)
    }

    /// Pops the template arguments of a `var`, and returns its address space if one is written.
    #[inline]
    const fn written_space(&mut self, templates: u8) -> Checked<Space> {
        self.height -= templates as usize;
        match templates {
            0 => Ok(Space::None),
            1 => self.address_space(self.height, None),
            _ => self.address_space(self.height, Some(self.height + 1)),
        }
    }

    #[inline]
    pub(super) const fn local_variable(
        &mut self,
        symbol: Symbol,
        parts: Parts,
        token: TokenId,
    ) -> Checked {
        let top = self.height;
        let ty = attempt!(self.effective_type(parts, token));
        if parts.templates > 0 {
            attempt!(self.check_local_space(parts.templates));
        }
        if !has_shape!(ty) {
            attempt!(self.check_store_type(Space::Function, ty, token));
        }
        let init = if parts.initialised {
            self.stack[top - 1].value
        } else {
            Value::NONE
        };
        let value = self.emit(
            Op::Var {
                init,
                duplicates: self.duplicates(symbol),
            },
            ty,
            token,
        );
        let inst = &mut self.values[value.0 as usize];
        inst.root = value;
        inst.space = Space::Function;
        self.symbols[symbol.0 as usize] = Operand {
            form: Form::Reference,
            ty,
            value,
            token,
            components: 0,
        };
        DONE
    }

    #[inline]
    const fn check_local_space(&mut self, templates: u8) -> Checked {
        if let Space::Function = attempt!(self.written_space(templates)) {
            return DONE;
        }
        let text = "a `var` in a function is in the `function` address space";
        let error = problem!(AddressSpace, self.stack[self.height].token, text);
        self.fail(error.help("declare it at module scope"))
    }

    #[inline]
    pub(super) const fn global_variable(&mut self, parts: Parts, token: TokenId) -> Checked {
        let top = self.height;
        let ty = attempt!(self.effective_type(parts, token));
        let space = attempt!(self.written_space(parts.templates));
        let space = attempt!(self.global_space(space, ty, token));
        let mut global = Global {
            name: self.decl.name,
            token,
            ty,
            space,
            ..Global::UNUSED
        };
        if parts.initialised {
            global.init = attempt!(self.global_initialiser(top - 1, space));
        }
        match (
            global.is_resource(),
            self.attributes.take(Attribute::Group),
            self.attributes.take(Attribute::Binding),
        ) {
            (true, Some(group), Some(binding)) => {
                (global.group, global.binding) = (group.value, binding.value)
            }
            (false, None, None) => {}
            _ => return self.wrong_binding(&global),
        }
        if self.attributes.set != 0 {
            attempt!(self.memory_decorations(&mut global));
        }
        let id = self.summary.globals;
        global.value = attempt!(self.add_constant(Op::Global(GlobalId(id)), ty));
        let inst = &mut self.values[global.value.0 as usize];
        (inst.token, inst.root, inst.space) = (token, global.value, space);
        self.globals[id as usize] = global;
        self.summary.globals += 1;
        self.define(
            if let Space::Handle = space {
                Form::Runtime
            } else {
                Form::Reference
            },
            ty,
            global.value,
        )
    }

    /// Reports a resource without a group and a binding, or another variable with either.
    #[inline]
    const fn wrong_binding(&mut self, global: &Global) -> Checked {
        if global.is_resource() {
            let text = "the resource `{0}` needs both `@group` and `@binding`";
            fail!(
                self,
                MissingAttribute,
                global.token,
                text,
                Arg::Token(global.token)
            );
        }
        let text = "a variable in the `{0}` address space is not a resource, so it has no group or binding";
        fail!(
            self,
            MisplacedAttribute,
            global.token,
            text,
            Arg::Text(global.space.name())
        )
    }

    #[inline]
    const fn global_initialiser(&mut self, slot: usize, space: Space) -> Checked<Value> {
        let Space::Private = space else {
            let text = "a variable in the `{0}` address space cannot have an initialiser";
            fail!(
                self,
                IncompleteDeclaration,
                self.stack[slot].token,
                text,
                Arg::Text(space.name())
            );
        };
        attempt!(self.expect_early(
            slot,
            Form::Override,
            "the initialiser of a module-scope `var`"
        ));
        Ok(self.stack[slot].value)
    }

    /// The address space of a module-scope variable, given the one written.
    #[inline]
    pub(super) const fn global_space(
        &mut self,
        written: Space,
        ty: TypeId,
        token: TokenId,
    ) -> Checked<Space> {
        if let TypeKind::BindingArray { element, .. } = self.types[ty.0 as usize].kind {
            return self.binding_array_space(written, ty, element, token);
        }
        match written {
            Space::None if self.has(ty, Type::HANDLE) => return Ok(Space::Handle),
            Space::None | Space::Function => {}
            Space::Workgroup | Space::Uniform if self.has(ty, Type::RUNTIME_SIZED) => {}
            _ => {
                attempt!(self.check_store_type(written, ty, token));
                return Ok(written);
            }
        }
        self.wrong_global_space(written, ty, token)
    }

    #[inline]
    const fn wrong_global_space(
        &mut self,
        written: Space,
        ty: TypeId,
        token: TokenId,
    ) -> Checked<Space> {
        let (Space::None | Space::Function) = written else {
            return self.cannot_hold(
                written,
                ty,
                token,
                "only `storage` can hold what has no fixed size",
            );
        };
        let text = "the module-scope variable `{0}` needs an address space other than `function`";
        let help = "write `var<private>`, `var<workgroup>`, `var<uniform>` or `var<storage>`";
        self.fail(problem!(AddressSpace, token, text, Arg::Token(token)).help(help))
    }
}
