//! The declarations of module-scope variables, and of what the HLSL keeps beside them.

use super::layout::REGISTER;
use super::syntax::Form;
use super::texture::is_writable;
use super::{Emitter, HlslRegister, RegisterClass};
use crate::base::wide::{Piece, piece};
use crate::emit_text::plan;
use crate::ir::{Global, Space, TypeKind};

impl Emitter<'_> {
    /// The register of a resource or immediate variable.
    #[inline]
    pub(super) const fn register(&self, global: &Global) -> HlslRegister {
        let class = match (global.space, self.types[global.ty.0 as usize].kind) {
            (Space::Immediate, _) => return HlslRegister::IMMEDIATE,
            (Space::Uniform, _) => RegisterClass::ConstantBuffer,
            (Space::StorageReadWrite, _) => RegisterClass::UnorderedAccess,
            (_, TypeKind::Sampler { .. }) => RegisterClass::Sampler,
            (_, TypeKind::Texture { class, .. }) if is_writable(class) => {
                RegisterClass::UnorderedAccess
            }
            _ => RegisterClass::ShaderResource,
        };
        HlslRegister::of(class, global.group, global.binding)
    }

    #[inline]
    const fn put_register(&mut self, register: HlslRegister, after: Piece) {
        let text = &mut self.out.text;
        text.put_pair(
            piece!(" : register("),
            Piece::of_byte(register.class.letter() as u8),
        );
        text.put_pair(Piece::decimal(register.index), piece!(", space"));
        text.put_pair(Piece::decimal(register.space), after);
    }

    #[inline]
    pub(super) const fn declare_globals(&mut self) {
        let (mut globals, start) = (self.module.globals, self.out.text.len);
        if self.needs_constants {
            self.out.text.put_str("\ncbuffer _special_constants");
            self.put_register(HlslRegister::SPECIAL_CONSTANTS, piece!(") { uint3 "));
            self.out.text.put(piece!("_special; };"));
        }
        while let [global, rest @ ..] = globals {
            if global.live {
                self.out.text.put(piece!("\n"));
                self.declare_global(global);
            }
            globals = rest;
        }
        if self.has_masks {
            self.out.text.put_str("\nstatic bool _discarded = false;");
        }
        if self.out.text.len != start {
            self.out.text.put(piece!("\n"));
        }
    }

    #[inline]
    const fn declare_global(&mut self, global: &Global) {
        let value = global.value.0;
        match global.space {
            Space::Uniform | Space::Immediate => {
                self.out.put_value_after(piece!("cbuffer _"), value);
                self.out.text.put(piece!("_buffer"));
                self.put_register(self.register(global), piece!(") { "));
                self.put_typed_or_raw(global, piece!("uint4 "), REGISTER);
                self.out.text.put(piece!("; };"));
            }
            Space::Handle => {
                self.put_declarator(value);
                self.put_register(self.register(global), piece!(");"));
            }
            Space::Workgroup => {
                self.out.text.put(piece!("groupshared "));
                self.put_typed_or_raw(global, piece!("uint "), 4);
                self.out.text.put(piece!(";"));
            }
            // A static variable without an initialiser starts as zero.
            Space::Private => {
                self.out.text.put(piece!("static "));
                self.put_declarator(value);
                match global.init.0 {
                    0 => self.out.text.put(piece!(";")),
                    init => self.write(Piece::EMPTY, plan!(Form::Initialiser, value, init)),
                }
            }
            space => {
                if let Space::StorageReadWrite = space {
                    self.out.text.put(piece!("RW"));
                }
                self.out.text.put_str("ByteAddressBuffer ");
                self.out.put_value(value);
                self.put_register(self.register(global), piece!(");"));
                if self.out.carries_length(global.ty) {
                    self.out.text.put(piece!("\nstatic uint "));
                    self.out.put_length(global.value);
                    self.out.text.put(piece!(";"));
                }
            }
        }
    }

    /// Declares `global` with its own type, or if it is raw as an array of `unit`, of so many `bytes`.
    #[inline]
    const fn put_typed_or_raw(&mut self, global: &Global, unit: Piece, bytes: u32) {
        if !self.out.packed[global.value.0 as usize] {
            return self.put_declarator(global.value.0);
        }
        let count = self.types[global.ty.0 as usize].size.div_ceil(bytes);
        self.out.put_value_after(unit, global.value.0);
        self.out.text.put_pair(piece!("["), Piece::decimal(count));
        self.out.text.put(piece!("]"));
    }
}
