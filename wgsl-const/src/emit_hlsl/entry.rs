//! Entry points: their attributes, and what they do before the first authored statement.

use super::Emitter;
use crate::base::wide::{Piece, piece};
use crate::emit_text::{Clearing, Implicit};
use crate::ir::{EarlyDepthTest, Function, Global, List, Space, Stage, TypeId};

impl<'a> Emitter<'a> {
    /// Writes a name made from that of the entry point.
    #[inline]
    pub(super) const fn put_derived_name(&mut self, suffix: Piece) {
        self.out.text.put(piece!("_"));
        self.out.put_function_name(self.function);
        self.out.text.put(suffix);
    }

    #[inline]
    const fn used_global(&self, index: u32) -> &'a Global {
        &self.module.globals[self.module.global_uses[index as usize].global.0 as usize]
    }

    /// Writes all that precedes the first statement of an entry point.
    #[inline]
    pub(super) const fn open_entry_point(&mut self, function: &Function, stage: Stage) {
        self.has_masks |= self.out.implicit[self.function].has(Implicit::DISCARDED);
        let List { mut start, end } = function.globals;
        while start < end && !matches!(self.used_global(start).space, Space::Workgroup) {
            start += 1;
        }
        let has_workgroup_memory = start < end;

        if let Stage::Compute = stage {
            self.put_attributes(function);
        }
        let has_result = function.result.0 != TypeId::VOID.0;
        if has_result {
            self.define_outputs(function, stage);
        }
        if let Some(EarlyDepthTest::Force) = function.early_depth_test {
            self.out.put_line("[earlydepthstencil]");
        }
        if !has_result {
            self.out.text.put(piece!("\nvoid "));
        } else {
            self.out.text.put(piece!("\n"));
            self.put_derived_name(piece!("_output "));
        }
        self.out.put_function_name(self.function);
        self.open_inputs(function, stage, has_workgroup_memory);

        start = function.globals.start;
        while start < end {
            let global = self.used_global(start);
            match global.space {
                Space::Workgroup => self.clear(global, function.workgroup_size),
                _ if self.out.carries_length(global.ty) => self.measure_buffer(global),
                _ => {}
            }
            start += 1;
        }
        if has_workgroup_memory {
            self.out.put_line("GroupMemoryBarrierWithGroupSync();");
        }
    }

    #[inline]
    const fn put_attributes(&mut self, function: &Function) {
        let ([x, y, z], text) = (function.workgroup_size, &mut self.out.text);
        if function.subgroup_size != 0 {
            text.put_pair(
                piece!("\n[WaveSize("),
                Piece::decimal(function.subgroup_size),
            );
            text.put(piece!(")]"));
        }
        text.put_pair(piece!("\n[numthreads("), Piece::decimal(x));
        text.put_pair(piece!(", "), Piece::decimal(y));
        text.put_pair(piece!(", "), Piece::decimal(z));
        text.put(piece!(")]"));
    }

    /// Sets the length of a buffer. It is at least 1, since a clamp to 0 would let every index pass.
    #[inline]
    const fn measure_buffer(&mut self, global: &Global) {
        let (offset, stride) = self.out.tail_of(global.ty);
        self.out.put_value_after(self.out.newline, global.value.0);
        self.out.text.put(piece!(".GetDimensions("));
        self.out.put_length(global.value);
        self.out.text.put_pair(piece!(");"), self.out.newline);
        self.out.put_length(global.value);
        self.out.text.put(if offset == 0 {
            piece!(" = max(")
        } else {
            piece!(" = (max(")
        });
        self.out.put_length(global.value);
        let text = &mut self.out.text;
        text.put_pair(piece!(", "), Piece::decimal(offset + stride));
        if offset != 0 {
            text.put_pair(piece!("u) - "), Piece::decimal(offset));
        }
        text.put_pair(piece!("u) / "), Piece::decimal(stride));
        text.put(piece!("u;"));
    }

    /// Has the invocations of a workgroup of this size clear a variable together.
    #[inline]
    const fn clear(&mut self, global: &Global, [x, y, z]: [u32; 3]) {
        let invocations = x.saturating_mul(y).saturating_mul(z);
        if self.out.packed[global.value.0 as usize] {
            let words = self.types[global.ty.0 as usize].size.div_ceil(4);
            self.out.put_shared_loop(words, invocations);
            self.out.put_value(global.value.0);
            return self.out.text.put(piece!("[_i] = 0u;"));
        }
        let mut clearing = Clearing::new(global, invocations);
        while let Some(part) = self.out.clear_next(&mut clearing, false) {
            self.out.text.put(piece!("("));
            self.put_type(part);
            self.out.text.put(piece!(")0;"));
        }
    }
}
