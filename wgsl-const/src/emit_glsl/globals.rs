//! Declares what stands outside functions: the rows of the interface, and private and workgroup
//! variables.

use super::Emitter;
use super::interface::{GlslRole, Row};
use super::syntax::Form;
use crate::base::wide::{Piece, piece};
use crate::emit_text::plan;
use crate::ir::{Global, List, Space, Value};

impl Emitter<'_> {
    #[inline]
    pub(super) const fn declare_globals(&mut self) {
        let start = self.out.text.len;
        self.declare_interface();
        let List { start: mut at, end } = self.entry().globals;
        while at < end {
            self.declare_variable(self.used_global(at));
            at += 1;
        }
        if self.state.has_flag {
            self.out.text.put_str("\nbool _discarded = false;");
        }
        let mut index = 0;
        // Blocks that each list the members of one structure can be far more than there is room for.
        while index < self.state.row_count && self.out.text.fits() {
            let row = self.rows[index];
            self.declare_row(&row);
            index += 1;
        }
        if self.out.text.len != start {
            self.out.text.put(piece!("\n"));
        }
    }

    /// Declares a variable of the shader's own, or adds the row of a buffer.
    #[inline]
    const fn declare_variable(&mut self, global: &Global) {
        let role = match global.space {
            Space::Uniform => GlslRole::UniformBlock,
            Space::Immediate => GlslRole::ImmediateBlock,
            Space::StorageRead | Space::StorageReadWrite if !self.state.is_kernel => {
                GlslRole::StorageBlock
            }
            Space::Private => return self.declare_private(global),
            Space::Workgroup => {
                self.out.text.put(piece!("\nshared "));
                self.put_memory(global);
                return self.out.text.put(piece!(";"));
            }
            _ => return,
        };
        self.row(role, global.value, Value::NONE);
    }

    /// Whether `main` has to set a private variable, since its zero is no constant.
    #[inline]
    pub(super) const fn is_set_by_main(&self, global: &Global) -> bool {
        global.init.0 == Value::NONE.0 && !self.has_constant_zero(global.ty)
    }

    #[inline]
    const fn declare_private(&mut self, global: &Global) {
        self.out.text.put(piece!("\n"));
        self.put_declarator(global.value.0);
        if global.init.0 != Value::NONE.0 {
            return self.write(plan!(Form::Initialiser, 0, global.init.0));
        }
        if !self.is_set_by_main(global) {
            self.out.text.put(piece!(" = "));
            self.put_zero(global.ty);
        }
        self.out.text.put(piece!(";"));
    }

    /// Writes the type and name of a variable, which may be an array of words.
    #[inline]
    const fn put_memory(&mut self, global: &Global) {
        if !self.out.is_packed(global.value) {
            return self.put_declarator(global.value.0);
        }
        let size = self.types[global.ty.0 as usize].size;
        let (element, count) = match global.space {
            Space::Uniform | Space::Immediate => {
                (piece!("uvec4 "), Piece::decimal(size.div_ceil(16)))
            }
            Space::Workgroup => (piece!("uint "), Piece::decimal(size.div_ceil(4))),
            _ => (piece!("uint "), Piece::EMPTY),
        };
        self.out.put_value_after(element, global.value.0);
        self.out.text.put_pair(piece!("["), count.join(piece!("]")));
    }

    #[inline]
    const fn declare_row(&mut self, row: &Row) {
        use GlslRole::*;
        self.out.text.put(piece!("\n"));
        match row.role {
            UniformBlock | ImmediateBlock => {
                self.out.text.put_str("layout(std140) uniform ");
                self.spell_row(row);
                return self.put_block_of_one(self.global(row.variable));
            }
            StorageBlock => return self.declare_storage(row),
            Sampler | Image => self.put_texture_type(row),
            BufferTexture => self.out.text.put_str("uniform highp usampler2D "),
            Levels | Samples | BufferSize => self.out.text.put(piece!("uniform uint ")),
            OutputSize => self.out.text.put(piece!("uniform uvec2 ")),
            Workgroups => self.out.text.put(piece!("uniform uvec3 ")),
            Output => return self.declare_output(),
        }
        self.spell_row(row);
        self.out.text.put(piece!(";"));
    }

    #[inline]
    const fn put_block_of_one(&mut self, global: &Global) {
        self.out.text.put(piece!(" { "));
        self.put_memory(global);
        self.out.text.put(piece!("; };"));
    }

    #[inline]
    const fn declare_storage(&mut self, row: &Row) {
        let global = self.global(row.variable);
        let slot = self.slot(global);
        self.out.text.put_str("layout(std430, binding = ");
        self.out.text.put_number(slot);
        self.out.text.put(match global.space {
            Space::StorageRead => piece!(") readonly "),
            _ if self.state.is_coherent => piece!(") coherent "),
            _ => piece!(") "),
        });
        self.out.text.put(piece!("buffer "));
        self.spell_row(row);
        let members = self.out.members_of(global.ty);
        if row.partner.0 != Value::NONE.0 {
            self.put_derived_name(piece!(" { int _ints"), global);
            self.out.text.put(piece!("[]; };"));
        } else if members.end != 0
            && self.out.carries_length(global.ty)
            && !self.out.is_packed(global.value)
        {
            // Only a block can end in a runtime-sized array.
            self.put_members(members);
            self.out.put_value_after(piece!(" "), global.value.0);
            self.out.text.put(piece!(";"));
        } else {
            self.put_block_of_one(global);
        }
    }
}
