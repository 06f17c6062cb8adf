//! What the host has to bind or set for an entry point, and the table that tells it.
//!
//! The table follows the entry point's text, and `api::glsl` reads it. It has a line for each row: the
//! role, the resource's group and binding, the sampler's, and one number, each followed by a space
//! and empty where there is none; and then the name.

use super::Emitter;
use crate::base::support::spelled;
use crate::base::wide::{Piece, piece};
use crate::ir::{Global, List, Space, Stage, TextureClass, TypeKind, Value};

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
}

impl Row {
    pub const UNUSED: Self = Self {
        role: GlslRole::Sampler,
        variable: Value::NONE,
        partner: Value::NONE,
    };
}

impl Emitter<'_> {
    /// Adds a row, unless the entry point has it.
    #[inline]
    pub(super) const fn row(&mut self, role: GlslRole, variable: Value, partner: Value) {
        let mut index = 0;
        while index < self.state.row_count {
            let row = &self.rows[index];
            if row.variable.0 == variable.0
                && row.partner.0 == partner.0
                && row.role as u8 == role as u8
            {
                return;
            }
            index += 1;
        }
        if index == self.rows.len() {
            self.is_full = true;
            return;
        }
        self.rows[index] = Row {
            role,
            variable,
            partner,
        };
        self.state.row_count += 1;
    }

    /// Writes the name of a row, which the entry point then has.
    #[inline]
    pub(super) const fn put_row_name(&mut self, role: GlslRole, variable: Value, partner: Value) {
        self.row(role, variable, partner);
        self.spell_row(&Row {
            role,
            variable,
            partner,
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

    /// The `binding` of a storage block or image: how many of its kind have a lower group and binding.
    /// The stages of a render pipeline have to agree, so for them the whole module counts.
    #[inline]
    pub(super) const fn slot(&self, global: &Global) -> u32 {
        let is_compute = matches!(self.entry().stage, Some(Stage::Compute));
        let List { mut start, end } = match is_compute {
            true => self.entry().globals,
            false => List {
                start: 0,
                end: self.module.globals.len() as u32,
            },
        };
        let mut slot = 0;
        while start < end {
            let other = match is_compute {
                true => self.used_global(start),
                false => &self.module.globals[start as usize],
            };
            let is_alike = match global.space {
                Space::Handle => self.is_storage_texture(other),
                _ => matches!(other.space, Space::StorageRead | Space::StorageReadWrite),
            };
            let is_lower = other.group < global.group
                || other.group == global.group && other.binding < global.binding;
            slot += (is_alike && is_lower) as u32;
            start += 1;
        }
        slot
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
                    self.put_field(self.slot(self.global(row.variable)));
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
