//! Entry points: their resources and slots, and the module-scope variables that they own.

use super::helpers::Helper;
use super::{Emitter, SlotKind, Slots};
use crate::base::guard::Guard;
use crate::base::support::sort;
use crate::base::wide::{Piece, piece};
use crate::emit_text::Implicit;
use crate::ir::{
    BuiltinValue, EarlyDepthTest, Function, Global, GlobalId, List, Space, Stage, Type, TypeId,
    TypeKind,
};

impl<'a> Emitter<'a> {
    /// Writes a name made from that of an entry point.
    #[inline]
    pub(super) const fn put_derived_name(&mut self, function: &Function, suffix: Piece) {
        self.out.text.put(piece!("_"));
        self.out.put_name(function.name, 0);
        self.out.text.put(suffix);
    }

    /// Writes all that precedes the first statement of an entry point.
    #[inline]
    pub(super) const fn open_entry_point(&mut self, function: &Function, stage: Stage) {
        let mut inputs = self.define_inputs(function, stage);
        let has_result = function.result.0 != TypeId::VOID.0;
        if has_result {
            self.define_outputs(function, stage);
        }
        let [x, y, z] = function.workgroup_size;
        let threads = x.saturating_mul(y).saturating_mul(z);
        match stage {
            Stage::Vertex => self.out.put_short_line(piece!("vertex ")),
            Stage::Fragment => match function.early_depth_test {
                // The other kinds only allow the driver something.
                Some(EarlyDepthTest::Force) => {
                    self.out.put_line("[[early_fragment_tests]]\nfragment ")
                }
                _ => self.out.put_short_line(piece!("fragment ")),
            },
            Stage::Compute => {
                self.out.put_line("[[max_total_threads_per_threadgroup(");
                self.out.text.put_number(threads);
                self.out.text.put(piece!(")]]\nkernel "));
            }
        }
        if has_result {
            self.put_derived_name(function, piece!("_output "));
        } else {
            self.out.text.put(piece!("void "));
        }
        self.out.put_name(function.name, 0);
        self.out.text.put(piece!("("));

        let opened = self.out.text.len;
        let (resources, has_workgroup_memory) = self.sort_resources(function.globals);
        let clears = has_workgroup_memory && self.module.unguarded.keeps(Guard::WorkgroupZeroing);
        if clears {
            inputs.add_builtin(BuiltinValue::LocalInvocationIndex);
        }
        let implicit = self.out.implicit[self.function];
        if implicit.has(Implicit::SUBGROUP_SIZE) {
            inputs.add_builtin(BuiltinValue::SubgroupSize);
        }
        self.put_input_parameters(function, inputs);
        self.put_resources(resources);
        if self.out.text.len != opened {
            // Takes back the last comma.
            self.out.text.len -= 1;
        }
        self.out.text.put(piece!(") {"));
        self.out.indent();
        if implicit.has(Implicit::DISCARDED) {
            self.out.put_line("bool _discarded = false;");
        }

        let List { mut start, end } = function.globals;
        while start < end {
            self.declare_global(
                self.global(self.module.global_uses[start as usize].global),
                threads,
            );
            start += 1;
        }
        if clears {
            self.out
                .put_line("metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);");
        }
        self.read_inputs(function);
    }

    #[inline]
    const fn global(&self, id: GlobalId) -> &'a Global {
        &self.module.globals[id.0 as usize]
    }

    /// The resource at `index` of [`Emitter::resources`].
    #[inline]
    const fn resource(&self, index: usize) -> &'a Global {
        self.global(GlobalId(self.resources[index] as u32))
    }

    /// Fills [`Emitter::resources`]. Gives their number, and whether `uses` has workgroup memory.
    #[inline]
    const fn sort_resources(&mut self, uses: List) -> (usize, bool) {
        let (mut index, mut count, mut has_workgroup_memory) = (uses.start, 0, false);
        while index < uses.end {
            let id = self.module.global_uses[index as usize].global;
            index += 1;
            let global = self.global(id);
            let rank = match global.space {
                Space::Private => continue,
                Space::Workgroup => {
                    has_workgroup_memory = true;
                    continue;
                }
                Space::Immediate => 0,
                _ => 1 << 64 | (global.group as u128) << 32 | global.binding as u128,
            };
            self.resources[count] = rank << 32 | id.0 as u128;
            count += 1;
        }
        sort(self.resources, count);
        (count, has_workgroup_memory)
    }

    #[inline]
    const fn put_resources(&mut self, count: usize) {
        let has_immediate = count > 0 && matches!(self.resource(0).space, Space::Immediate);
        let mut slots = Slots::new(has_immediate);
        let mut index = 0;
        while index < count {
            let global = self.resource(index);
            index += 1;
            self.out.text.put(piece!("\n\t\t"));
            self.put_declarator(global.value);
            let (kind, attribute) = match self.types[global.ty.0 as usize].kind {
                TypeKind::Texture { .. } => (SlotKind::Texture, piece!(" [[texture(")),
                TypeKind::Sampler { .. } => (SlotKind::Sampler, piece!(" [[sampler(")),
                _ => (SlotKind::Buffer, piece!(" [[buffer(")),
            };
            let slot = match global.space {
                Space::Immediate => Slots::IMMEDIATE,
                _ => slots.take(kind, self.out.carries_length(global.ty)),
            };
            self.put_slot(attribute, slot);
            if (index == count || self.resource(index).group != global.group)
                && let Some(slot) = slots.end_group()
            {
                self.out.text.put_str("\n\t\tconstant uint* _sizes");
                self.out.text.put_number(global.group);
                self.put_slot(piece!(" [[buffer("), slot);
            }
        }
    }

    #[inline]
    const fn put_slot(&mut self, attribute: Piece, slot: u32) {
        self.out.text.put_pair(attribute, Piece::decimal(slot));
        self.out.text.put(piece!(")]],"));
    }

    /// Declares what the entry point holds for a variable: the variable itself, or its length.
    #[inline]
    const fn declare_global(&mut self, global: &Global, threads: u32) {
        match global.space {
            Space::Private => {
                let asked = self.out.declare_variable(global.value.0, global.init);
                self.finish(asked);
            }
            Space::Workgroup => self.declare_workgroup_memory(global, threads),
            _ if self.out.carries_length(global.ty) => self.declare_length(global),
            _ => {}
        }
    }

    /// Declares the length of a buffer. It is at least 1 whatever the table says, since a clamp to a
    /// length of 0 would let every index pass.
    #[inline]
    const fn declare_length(&mut self, global: &Global) {
        let (offset, stride) = self.out.tail_of(global.ty);
        self.begin_length(global.value);
        let (open, close) = if stride & (stride - 1) != 0 {
            self.out.helpers |= Helper::Opaque.bit();
            (piece!("wgsl::opaque("), piece!("u)) / "))
        } else if offset != 0 {
            (piece!("("), piece!("u)) / "))
        } else {
            (Piece::EMPTY, piece!("u) / "))
        };
        let text = &mut self.out.text;
        text.put_pair(open, piece!("metal::max("));
        text.put_pair(piece!("_sizes"), Piece::decimal(global.group));
        text.put_pair(piece!("["), Piece::decimal(global.binding));
        text.put_pair(piece!("], "), Piece::decimal(offset + stride));
        if offset == 0 {
            text.put(close);
        } else {
            text.put_pair(piece!("u) - "), Piece::decimal(offset));
            text.put(piece!("u) / "));
        }
        text.put_pair(Piece::decimal(stride), piece!("u;"));
    }

    /// Declares a workgroup variable, which all threads together then clear.
    #[inline]
    const fn declare_workgroup_memory(&mut self, global: &Global, threads: u32) {
        let mut backing = None;
        self.out.put_short_line(piece!("threadgroup "));
        if let Type {
            kind: TypeKind::Buffer,
            size,
            ..
        } = self.types[global.ty.0 as usize]
        {
            // No view needs more alignment than a `uint4` has.
            let memory = self.out.temporary();
            self.out.helpers |= Helper::Array.bit();
            self.out.text.put_str("wgsl::array<uint4, ");
            self.out.text.put_number(size.div_ceil(16));
            self.out.text.put_pair(piece!("> "), memory);
            self.out.text.put_pair(piece!(";"), self.out.newline);
            self.put_place_declarator(global.value.0);
            self.out
                .text
                .put_str(" = reinterpret_cast<threadgroup uchar*>(&");
            self.out.text.put_pair(memory, piece!(");"));
            backing = Some(memory);
        } else if self.types[global.ty.0 as usize].flags & Type::HAS_MATRIX != 0 {
            // Metal's matrices have no constructor in this address space.
            let memory = self.out.temporary();
            self.out.helpers |= Helper::Memory.bit();
            self.out.text.put(piece!("wgsl::memory<"));
            self.put_type(global.ty);
            self.out.text.put_pair(piece!("> "), memory);
            self.out.text.put_pair(piece!(";"), self.out.newline);
            self.put_place_declarator(global.value.0);
            self.out.text.put_str(" = reinterpret_cast<threadgroup ");
            self.put_type(global.ty);
            self.out.text.put_pair(piece!("&>("), memory);
            self.out.text.put(piece!(");"));
        } else {
            let is_packed = self.out.packed[global.value.0 as usize];
            self.put_type(if is_packed { TypeId::U32 } else { global.ty });
            self.out.put_value_after(piece!(" "), global.value.0);
            self.out.text.put(piece!(";"));
        }
        if !self.module.unguarded.keeps(Guard::WorkgroupZeroing) {
            return;
        }
        self.out.helpers |= Helper::Clear.bit();
        self.out.put_short_line(piece!("wgsl::clear("));
        match backing {
            Some(memory) => self.out.text.put(memory),
            None => self.out.put_value(global.value.0),
        }
        self.out.text.put_str(", _local_invocation_index, ");
        self.out.text.put_number(threads);
        self.out.text.put(piece!("u);"));
    }
}
