//! Functions. Metal has no mutable variable at program scope, so each function takes the
//! module-scope variables that it uses as further parameters, under their own names.

use super::Emitter;
use super::syntax::Syntax;
use super::types::is_vec3;
use crate::ir::{Function, FunctionId, List, Op, Space, TypeId, TypeKind, Value};
use crate::wide::{Piece, piece};

impl Emitter<'_> {
    #[inline]
    pub(super) const fn name_globals(&mut self) {
        let mut globals = self.module.globals;
        while let [global, rest @ ..] = globals {
            globals = rest;
            if !global.live {
                continue;
            }
            self.texts[global.value.0 as usize] = self.name_text(global.name, 0);
            self.taken[global.name.0 as usize] = 1;
            if let TypeKind::Buffer | TypeKind::RuntimeBuffer =
                self.types[global.ty.0 as usize].kind
            {
                (self.has_views, self.packs_vectors) = (true, true);
            }
            if let Space::Private | Space::Workgroup | Space::Handle = global.space {
                continue;
            }
            // The buffer may end with the third component.
            if is_vec3!(global.ty) {
                self.packed[global.value.0 as usize] = true;
                self.packs_vectors = true;
            }
        }
    }

    #[inline]
    pub(super) const fn functions(&mut self) {
        let mut functions = self.module.functions;
        while let [function, rest @ ..] = functions {
            if function.live {
                self.temporaries = 0;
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

    /// Names the parameter `at`.
    #[inline]
    pub(super) const fn name_parameter(&mut self, at: u32) {
        if let Op::Param { duplicates, .. } = self.values[at as usize].op {
            self.name_local(at, duplicates);
        }
    }

    #[inline]
    const fn open_function(&mut self, function: &Function) {
        self.text.put(piece!("\n"));
        self.put_type(function.result);
        self.text.put(piece!(" "));
        self.put_name(function.name, 0);
        self.text.put(piece!("("));
        let opened = self.text.len;
        let (mut at, end) = (
            function.body.start,
            function.body.start + function.params.len(),
        );
        while at < end {
            let inst = &self.values[at as usize];
            self.name_parameter(at);
            if let Space::None = inst.space {
                if self.text.len != opened {
                    self.text.put(piece!(", "));
                }
                self.put_type(inst.ty);
                self.put_value_after(piece!(" "), at);
            } else {
                self.packed[at as usize] = is_vec3!(inst.ty) && self.packs_vectors;
                self.put_parameter(Value(at), opened);
            }
            at += 1;
        }
        let List { mut start, end } = function.globals;
        while start < end {
            self.put_parameter(self.used_global(start), opened);
            start += 1;
        }
        self.text.put(piece!(") {"));
        self.indent();
    }

    /// The value of the variable at an index of [`Module::global_uses`](crate::ir::Module).
    #[inline]
    const fn used_global(&self, index: u32) -> Value {
        self.module.globals[self.module.global_uses[index as usize].global.0 as usize].value
    }

    /// Declares `value` in the parameter list that began at `opened` in the text.
    #[inline]
    const fn put_parameter(&mut self, value: Value, opened: usize) {
        if self.text.len != opened {
            self.text.put(piece!(", "));
        }
        if self.carries_length(self.values[value.0 as usize].ty) {
            self.text.put(piece!("uint "));
            self.put_length(value);
            self.text.put(piece!(", "));
        }
        self.put_declarator(value);
    }

    /// Writes the type and name of a parameter or module-scope variable.
    #[inline]
    pub(super) const fn put_declarator(&mut self, value: Value) {
        let inst = &self.values[value.0 as usize];
        if let Space::None | Space::Handle = inst.space {
            self.put_type(inst.ty);
            self.put_value_after(piece!(" "), value.0);
        } else {
            self.put_place_declarator(value.0);
        }
    }

    /// Writes the arguments that a call has beyond those authored.
    #[inline]
    pub(super) const fn pass_globals(&mut self, callee: FunctionId, mut separate: bool) {
        let module = self.module;
        let List { mut start, end } = module.functions[callee.0 as usize].globals;
        // Calls times variables can be far more than the text has room for.
        while start < end && self.text.fits() {
            let global = &module.globals[module.global_uses[start as usize].global.0 as usize];
            let mut before = if separate { piece!(", ") } else { Piece::EMPTY };
            if !matches!(global.space, Space::Handle) && self.carries_length(global.ty) {
                self.text.put(before);
                self.put_length(global.value);
                before = piece!(", ");
            }
            self.put_value_after(before, global.value.0);
            start += 1;
            separate = true;
        }
    }

    #[inline]
    const fn body(&mut self, function: &Function) {
        let List { start, end } = function.body;
        self.statements(start + function.params.len(), end);
        // C++ cannot see that a loop with a counter is never left.
        if function.result.0 != TypeId::VOID.0
            && !matches!(self.values[end as usize - 1].op, Op::Return(_))
        {
            self.put_short_line(piece!("return {};"));
        }
        self.close();
        self.text.put(piece!("\n"));
    }

    #[inline]
    pub(super) const fn write_return(&mut self, value: Value) {
        let function = &self.module.functions[self.function];
        if function.stage.is_none() {
            return self.line(Syntax::Return, 0, value.0, 0);
        }
        self.put_short_line(piece!("return "));
        self.put_derived_name(function, piece!("_finish("));
        self.write(Syntax::Operand, 0, value.0, 0);
        self.text.put(piece!(");"));
    }
}
