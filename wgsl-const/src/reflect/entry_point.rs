//! Entry points: what each uses, takes and returns.

use super::list::{List, look_up};
use super::table::{NONE, Record, debug_view, entry, varying};
use super::{
    Builtin, EarlyDepthTest, Immediate, Interpolation, Resource, ResourceKind, Sampling, Stage,
    Type,
};
use crate::emit_msl::{SlotKind, Slots};

/// A function marked `@vertex`, `@fragment` or `@compute`.
#[derive(Clone, Copy)]
pub struct EntryPoint<'a>(pub(crate) Record<'a>);

impl<'a> EntryPoint<'a> {
    /// The authored name, which it keeps in WGSL and SPIR-V.
    #[inline]
    #[must_use]
    pub const fn name(self) -> &'a str {
        self.0.name()
    }

    /// The name of its function in MSL, where names such as `main` are reserved.
    #[inline]
    #[must_use]
    pub const fn msl_name(self) -> &'a str {
        self.0.text(entry::MSL_NAME)
    }

    /// The stage.
    #[inline]
    #[must_use]
    pub const fn stage(self) -> Stage {
        Stage::ALL[self.0.word(entry::STAGE) as usize]
    }

    /// The numbers in `@workgroup_size`. There are none outside the compute stage, or if they
    /// depend on an override that has no value.
    #[inline]
    #[must_use]
    pub const fn workgroup_size(self) -> Option<[u32; 3]> {
        match [
            self.0.word(entry::SIZE_X),
            self.0.word(entry::SIZE_Y),
            self.0.word(entry::SIZE_Z),
        ] {
            [0, _, _] | [_, 0, _] | [_, _, 0] => None,
            size => Some(size),
        }
    }

    /// Bytes of `var<workgroup>` that it uses, each variable rounded up to 16 as WebGPU counts them.
    ///
    /// An array whose length is [not known](Self::workgroup_memory_is_known) counts as one element.
    #[inline]
    #[must_use]
    pub const fn workgroup_memory(self) -> u32 {
        self.0.word(entry::MEMORY)
    }

    /// Whether [`workgroup_memory`](Self::workgroup_memory) is exact. It is only a lower bound if
    /// the size of a variable depends on an override that has no value.
    #[inline]
    #[must_use]
    pub const fn workgroup_memory_is_known(self) -> bool {
        self.0.word(entry::MEMORY_UNKNOWN) == 0
    }

    /// The number in `@subgroup_size`.
    #[inline]
    #[must_use]
    pub const fn subgroup_size(self) -> Option<u32> {
        self.0.optional(entry::SUBGROUP_SIZE)
    }

    /// The argument of `@early_depth_test`.
    #[inline]
    #[must_use]
    pub const fn early_depth_test(self) -> Option<EarlyDepthTest> {
        match self.0.word(entry::EARLY_DEPTH_TEST) {
            0 => None,
            test => Some(EarlyDepthTest::ALL[test as usize - 1]),
        }
    }

    /// The resources that it uses, directly or through other functions, by group and binding.
    #[inline]
    #[must_use]
    pub const fn resources(self) -> List<'a, Resource<'a>> {
        List::at(self.0.follow(entry::RESOURCES))
    }

    /// The `var<immediate>` that it uses.
    #[inline]
    #[must_use]
    pub const fn immediate(self) -> Option<Immediate<'a>> {
        match self.0.word(entry::IMMEDIATE) {
            NONE => None,
            _ => Some(Immediate(self.0.follow(entry::IMMEDIATE))),
        }
    }

    /// Each texture that it samples, with the sampler.
    #[inline]
    #[must_use]
    pub const fn sampled_pairs(self) -> List<'a, SampledPair<'a>> {
        List::at(self.0.follow(entry::PAIRS))
    }

    /// Its parameters, with structs replaced by their members.
    #[inline]
    #[must_use]
    pub const fn inputs(self) -> List<'a, Varying<'a>> {
        List::at(self.0.follow(entry::INPUTS))
    }

    /// Its result, or the members of its result.
    #[inline]
    #[must_use]
    pub const fn outputs(self) -> List<'a, Varying<'a>> {
        List::at(self.0.follow(entry::OUTPUTS))
    }

    /// Where its MSL function takes the resource named `name`, if it uses one.
    ///
    /// Buffers, textures and samplers are counted apart, from 0. The immediate variable is buffer 0.
    /// Resources follow by group and binding, and a group with a runtime-sized buffer ends in one
    /// more buffer, its table of sizes.
    #[inline]
    #[must_use]
    pub const fn metal_slots(self, name: &str) -> Option<MetalSlots> {
        let Some(wanted) = self.find_resource(name) else {
            return None;
        };
        let (mut slots, mut slot, mut group) = (Slots::new(self.immediate().is_some()), 0, 0);
        let mut resources = self.resources();
        while let Some(resource) = resources.pop_first()
            && resource.group() <= wanted.group()
        {
            if resource.group() != group {
                slots.end_group();
                group = resource.group();
            }
            let kind = match resource.kind() {
                ResourceKind::UniformBuffer | ResourceKind::StorageBuffer => SlotKind::Buffer,
                ResourceKind::Sampler => SlotKind::Sampler,
                _ => SlotKind::Texture,
            };
            let taken = slots.take(kind, resource.is_runtime_sized());
            if resource.0.at == wanted.0.at {
                slot = taken;
            }
        }
        let sizes = if wanted.is_runtime_sized() {
            slots.end_group()
        } else {
            None
        };
        Some(MetalSlots { slot, sizes })
    }
}

look_up!(EntryPoint, resources: Resource, resource, find_resource, "resource");
look_up!(EntryPoint, inputs: Varying, input, find_input, "input");
look_up!(EntryPoint, outputs: Varying, output, find_output, "output");
debug_view!(EntryPoint: name stage workgroup_size workgroup_memory resources immediate inputs outputs);

/// Where an MSL entry function takes one resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MetalSlots {
    /// The number in its `[[buffer]]`, `[[texture]]` or `[[sampler]]` attribute.
    pub slot: u32,
    /// For a runtime-sized buffer, the buffer slot of its group's table of sizes: an array of `u32`
    /// that has the bound size in bytes at the index of the resource's `@binding`.
    pub sizes: Option<u32>,
}

/// A texture and a sampler that meet in a call of a texture function.
#[derive(Clone, Copy)]
pub struct SampledPair<'a>(pub(crate) Record<'a>);

impl<'a> SampledPair<'a> {
    /// The texture.
    #[inline]
    #[must_use]
    pub const fn texture(self) -> Resource<'a> {
        Resource(self.0.follow(0))
    }

    /// The sampler.
    #[inline]
    #[must_use]
    pub const fn sampler(self) -> Resource<'a> {
        Resource(self.0.follow(1))
    }
}

debug_view!(SampledPair: texture sampler);

/// One input or output of an entry point. It has a built-in or a location.
#[derive(Clone, Copy)]
pub struct Varying<'a>(pub(crate) Record<'a>);

impl<'a> Varying<'a> {
    /// The name of the parameter or member. It is empty for a result that is not a struct.
    #[inline]
    #[must_use]
    pub const fn name(self) -> &'a str {
        self.0.name()
    }

    /// The type.
    #[inline]
    #[must_use]
    pub const fn ty(self) -> Type<'a> {
        Type(self.0.follow(varying::TYPE))
    }

    /// The name in `@builtin`.
    #[inline]
    #[must_use]
    pub const fn builtin(self) -> Option<Builtin> {
        match self.0.word(varying::BUILTIN) {
            NONE => None,
            builtin => Some(Builtin::ALL[builtin as usize]),
        }
    }

    /// The number in `@location`.
    #[inline]
    #[must_use]
    pub const fn location(self) -> Option<u32> {
        self.0.optional(varying::LOCATION)
    }

    /// The number in `@blend_src`.
    #[inline]
    #[must_use]
    pub const fn blend_source(self) -> Option<u32> {
        self.0.optional(varying::BLEND_SOURCE)
    }

    /// How a vertex output or fragment input with a location is interpolated, defaults filled in.
    #[inline]
    #[must_use]
    pub const fn interpolation(self) -> Option<(Interpolation, Sampling)> {
        match self.0.word(varying::INTERPOLATION) {
            NONE => None,
            kind => Some((
                Interpolation::ALL[kind as usize],
                Sampling::ALL[self.0.word(varying::SAMPLING) as usize],
            )),
        }
    }

    /// Whether it has `@invariant`.
    #[inline]
    #[must_use]
    pub const fn is_invariant(self) -> bool {
        self.0.word(varying::INVARIANT) != 0
    }
}

debug_view!(Varying: name ty builtin location interpolation);
