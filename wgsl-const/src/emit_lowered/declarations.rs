//! Variables, functions and types. Each array has an alias, so no type's name nests.

use super::Writer;
use crate::base::message::Message;
use crate::ir::{Function, Global, List, NameId, Space, TokenId, Type, TypeId, TypeKind, Value};
use crate::reflect::type_name::write_type;

impl Writer<'_> {
    #[inline]
    pub(super) const fn globals(&mut self) {
        let mut index = 0;
        while index < self.module.globals.len() {
            let global = &self.module.globals[index];
            if global.live {
                self.global(global, index as u32);
            }
            index += 1;
        }
    }

    #[inline]
    const fn global(&mut self, global: &Global, index: u32) {
        self.line("");
        if global.is_resource() {
            self.put("@group(")
                .number(global.group)
                .put(") @binding(")
                .number(global.binding)
                .put(") ");
        }
        self.put(if global.coherent { "@coherent " } else { "" });
        self.put(if global.volatile { "@volatile " } else { "" });
        match global.space {
            Space::Handle => self.put("var "),
            Space::StorageReadWrite => self.put("var<storage, read_write> "),
            space => self.put("var<").put(space.name()).put("> "),
        };
        self.value(global.value).put(": ");
        if self.is_words(global.value) {
            return self.declare_words(global, index);
        }
        self.ty(global.ty);
        if global.init.0 != 0 {
            self.put(" = ").value(global.init);
        }
        self.put(";");
    }

    #[inline]
    pub(super) const fn function_name(&mut self, index: u32) -> &mut Self {
        self.name(self.module.functions[index as usize].name)
            .unique(b'f', index)
    }

    #[inline]
    pub(super) const fn function(&mut self, index: usize) {
        let function = &self.module.functions[index];
        let is_entry = self.stage(function);
        self.line("fn ");
        if is_entry {
            self.name(function.name);
        } else {
            self.function_name(index as u32);
        }
        self.signature(function, is_entry);
        self.body(function);
        if function.stage.is_some() && !is_entry {
            self.kernel(function, index as u32);
        }
    }

    #[inline]
    const fn signature(&mut self, function: &Function, is_entry: bool) {
        let mut at = function.params.start;
        self.put("(");
        while at < function.params.end {
            let param = &self.module.params[at as usize];
            let inst = &self.module.values[param.value.0 as usize];
            if is_entry {
                self.io(&param.io);
            }
            self.local(param.value).put(": ");
            match inst.space {
                Space::None | Space::Handle => self.ty(inst.ty).put(", "),
                space => self
                    .put("ptr<")
                    .put(space.name())
                    .put(", ")
                    .ty(inst.ty)
                    .put(">, "),
            };
            at += 1;
        }
        self.put(")");
        if !matches!(function.result, TypeId::VOID) {
            self.put(" -> ");
            if is_entry {
                self.io(&function.result_io);
            }
            self.ty(function.result);
        }
    }

    /// Writes the name of a type.
    #[inline]
    pub(super) const fn ty(&mut self, ty: TypeId) -> &mut Self {
        match self.module.types[ty.0 as usize].kind {
            TypeKind::Struct {
                name: name @ (NameId::RAY_DESC | NameId::RAY_INTERSECTION),
                members,
            } if let TokenId(0) = self.module.members[members.start as usize].token => {
                self.name(name)
            }
            TypeKind::Struct { name, .. } => self.mention(ty).name(name).unique(b't', ty.index()),
            TypeKind::Array { .. }
            | TypeKind::RuntimeArray { .. }
            | TypeKind::BindingArray { .. } => {
                self.mention(ty).put("array").unique(b't', ty.index())
            }
            _ => {
                let mut name = Message::new();
                write_type(&mut name, &self.module.lexed, self.module.types, ty);
                self.put(name.as_str())
            }
        }
    }

    #[inline]
    const fn mention(&mut self, ty: TypeId) -> &mut Self {
        self.tables.mentioned[ty.0 as usize] = true;
        self
    }

    /// Declares the types that were named. Each follows its parts, so the last is done first.
    #[inline]
    pub(super) const fn types(&mut self) {
        let mut index = self.module.types.len();
        while index > TypeId::FIXED {
            index -= 1;
            let (id, ty) = (TypeId::at(index), &self.module.types[index]);
            let (generator, element, count) = match ty.kind {
                _ if !self.tables.mentioned[index] => continue,
                TypeKind::Array { element, count, .. } => (" = array<", element, count),
                TypeKind::RuntimeArray { element, .. } => (" = array<", element, 0),
                TypeKind::BindingArray { element, count } => (" = binding_array<", element, count),
                TypeKind::Struct { members, .. } => {
                    self.line("struct ").ty(id).open();
                    self.members(ty, members);
                    continue;
                }
                _ => continue,
            };
            self.line("alias ").ty(id).put(generator).ty(element);
            if count != 0 {
                self.put(", ").number(count);
            }
            self.put(">;");
        }
        self.put("\n");
    }

    /// naga forgets the alignment of a structure within another, so each member says its own.
    #[inline]
    const fn members(&mut self, owner: &Type, List { mut start, end }: List) {
        while start < end {
            let member = &self.module.members[start as usize];
            let ty = &self.module.types[member.ty.0 as usize];
            self.line("");
            if member.align != ty.align
                || !member.ty.is_fixed() && owner.flags & Type::HOST_SHAREABLE != 0
            {
                self.put("@align(").number(member.align).put(") ");
            }
            if member.size != ty.size {
                self.put("@size(").number(member.size).put(") ");
            }
            self.io(&member.io);
            self.name(member.name).put(": ").ty(member.ty).put(",");
            start += 1;
        }
        self.close();
    }

    /// Writes the name of a parameter or of an instruction's result.
    #[inline]
    pub(super) const fn local(&mut self, value: Value) -> &mut Self {
        use crate::ir::Op::{Let, Param, Var};
        let inst = &self.module.values[value.0 as usize];
        let number = value.0 - self.module.first_instruction;
        match (inst.op, self.module.lexed.name_of(inst.token)) {
            (Param { .. } | Var { .. } | Let { .. }, name @ NameId(1..)) => self.name(name),
            _ => self.put("v"),
        }
        .unique(b'v', number)
    }
}
