//! What the host has to bind or set for an entry point, and the table that tells it.
//!
//! The table follows the entry point's text, and `api::glsl` reads it. It has a line for each row: the
//! role, the resource's group and binding, the sampler's, and one number, each followed by a space
//! and empty where there is none; and then the name.

use super::Emitter;
use crate::base::support::spelled;
use crate::base::wide::{Piece, piece};
use crate::emit_text::hash_of_pair;
use crate::ir::{Global, TextureClass, TypeKind, Value};

spelled! {
    /// What a name in a GLSL text stands for. The variant's word is its word in JSON.
    ///
    /// | Role | It is | The host |
    /// |---|---|---|
    /// | `UniformBlock`, `ImmediateBlock` | a `var<uniform>` or `var<immediate>` | gives it a binding point |
    /// | `StorageBlock` | a `var<storage>` | binds the buffer to its slot |
    /// | `Sampler` | a texture, with the sampler that samples it if any does | gives it a texture unit |
    /// | `Image` | a storage texture | binds the texture to its slot |
    /// | `Levels`, `Samples` | a `uniform uint` | sets it to the texture's count of those |
    /// | `BufferTexture` | a buffer that a kernel reads, as a texture | gives it a texture unit |
    /// | `BufferSize` | a `uniform uint` | sets it to that buffer's bytes |
    /// | `Output` | the buffer or texture that a kernel writes | draws to it |
    /// | `OutputSize` | a `uniform uvec2` | sets it to the width and height of that target |
    /// | `Workgroups` | a `uniform uvec3` | sets it to the counts of the dispatch |
    #[non_exhaustive]
    pub enum GlslRole {
        UniformBlock = "uniform_block", ImmediateBlock = "immediate_block",
        StorageBlock = "storage_block", Sampler = "sampler", Image = "image", Levels = "levels",
        Samples = "samples", BufferTexture = "buffer_texture", BufferSize = "buffer_size",
        Output = "output", OutputSize = "output_size", Workgroups = "workgroups",
    }
}

/// One block or uniform.
#[derive(Clone, Copy)]
pub struct Row {
    pub role: GlslRole,
    /// Its variable, or `NONE`.
    pub variable: Value,
    /// A combined sampler's sampler, or `NONE`. The block that has a buffer's words as signed
    /// integers has its variable here too.
    pub partner: Value,
    /// The hash of those two, and 1 more than the row before it that has the same, or 0.
    hash: usize,
    earlier: u32,
}

impl Row {
    pub const UNUSED: Self = Self {
        role: GlslRole::Sampler,
        variable: Value::NONE,
        partner: Value::NONE,
        hash: 0,
        earlier: 0,
    };
}

impl Emitter<'_> {
    /// Empties the tables that find the entry point's rows.
    #[inline]
    pub(super) const fn forget_rows(&mut self) {
        while self.state.row_count > 0 {
            self.state.row_count -= 1;
            let row = &self.rows[self.state.row_count];
            self.latest_rows[row.hash] = 0;
            self.first_samplers[row.variable.0 as usize] = Value::NONE;
        }
    }

    /// Adds a row, unless the entry point has it.
    #[inline]
    pub(super) const fn row(&mut self, role: GlslRole, variable: Value, partner: Value) {
        let hash = hash_of_pair(variable.0, partner.0 as u64, self.latest_rows.len());
        let (earlier, index) = (self.latest_rows[hash], self.state.row_count);
        let mut next = earlier;
        while next != 0 {
            let row = &self.rows[next as usize - 1];
            if row.variable.0 == variable.0
                && row.partner.0 == partner.0
                && row.role as u8 == role as u8
            {
                return;
            }
            next = row.earlier;
        }
        if index == self.rows.len() {
            self.is_full = true;
            return;
        }
        self.rows[index] = Row {
            role,
            variable,
            partner,
            hash,
            earlier,
        };
        self.latest_rows[hash] = index as u32 + 1;
        self.state.row_count += 1;
        if let (GlslRole::Sampler, Value::NONE) = (role, self.first_samplers[variable.0 as usize])
            && !self.compares(partner)
        {
            self.first_samplers[variable.0 as usize] = partner;
        }
    }

    /// Writes the name of a row, which the entry point then has.
    #[inline]
    pub(super) const fn put_row_name(&mut self, role: GlslRole, variable: Value, partner: Value) {
        self.row(role, variable, partner);
        self.spell_row(&Row {
            role,
            variable,
            partner,
            ..Row::UNUSED
        });
    }

    #[inline]
    pub(super) const fn spell_row(&mut self, row: &Row) {
        use GlslRole::*;
        let prefix = match (row.role, row.partner) {
            (UniformBlock | ImmediateBlock, _) | (StorageBlock, Value::NONE) => piece!("_block"),
            (Sampler | Image | BufferTexture, Value::NONE) => {
                return self.out.put_value(row.variable.0);
            }
            (Sampler | Image | BufferTexture, sampler) => {
                return self.put_pair_name(self.global(row.variable), self.global(sampler));
            }
            (StorageBlock, _) => piece!("_alias"),
            (Levels, _) => piece!("_levels"),
            (Samples, _) => piece!("_samples"),
            (BufferSize, _) => piece!("_size"),
            (Output, _) => return self.out.text.put(piece!("_output")),
            (OutputSize, _) => return self.out.text.put(piece!("_output_size")),
            (Workgroups, _) => return self.out.text.put(piece!("_workgroups")),
        };
        self.put_derived_name(prefix, self.global(row.variable));
    }

    #[inline]
    pub(super) const fn is_storage_texture(&self, global: &Global) -> bool {
        matches!(
            self.types[global.ty.0 as usize].kind,
            TypeKind::Texture {
                class: TextureClass::Storage(..),
                ..
            }
        )
    }

    /// Writes the table.
    #[inline]
    pub(super) const fn put_table(&mut self) {
        let mut index = 0;
        while index < self.state.row_count {
            let row = self.rows[index];
            self.put_field(row.role as u32);
            self.put_binding(row.variable);
            self.put_binding(match row.role {
                GlslRole::Sampler => row.partner,
                _ => Value::NONE,
            });
            match row.role {
                GlslRole::StorageBlock | GlslRole::Image => {
                    let slot = self.slot(self.global(row.variable));
                    self.put_field(slot);
                }
                GlslRole::BufferTexture | GlslRole::Output
                    if !self.is_storage_texture(self.global(row.variable)) =>
                {
                    self.put_field(self.texel_words(self.global(row.variable)));
                }
                _ => self.out.text.put(piece!(" ")),
            }
            self.spell_row(&row);
            self.out.text.put(piece!("\n"));
            index += 1;
        }
    }

    #[inline]
    const fn put_field(&mut self, number: u32) {
        self.out.text.put_pair(Piece::decimal(number), piece!(" "));
    }

    #[inline]
    const fn put_binding(&mut self, variable: Value) {
        if variable.0 == Value::NONE.0 || !self.global(variable).is_resource() {
            return self.out.text.put(piece!("  "));
        }
        self.put_field(self.global(variable).group);
        self.put_field(self.global(variable).binding);
    }
}
