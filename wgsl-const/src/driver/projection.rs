//! The forms in which a compiled shader can be kept.

use crate::reflect::{Capability, EntryPoint, Reflection, ResourceKind, Stage};

/// One form of a compiled shader. `Display` gives its word in [`freeze!`](crate::freeze).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Projection {
    /// WGSL without comments or needless blankspace, for browsers and any wgpu backend.
    Wgsl,
    /// Metal Shading Language.
    Msl,
    /// SPIR-V for Vulkan 1.1.
    Spirv,
    /// HLSL for Direct3D 12. It needs the cargo feature `hlsl`, and is made only when it is named.
    Hlsl,
    /// GLSL ES, a text for each entry point. It needs the cargo feature `glsl`, and is made only
    /// when it is named.
    Glsl,
    /// WGSL for naga, without what that lacks. It needs the cargo feature `lowered-wgsl`.
    LoweredWgsl,
}

/// How a projection is stored.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Words,
    /// One text for all entry points.
    Text,
    /// For each entry point, in the order of reflection, its text and then a table of what that
    /// declares. Each is ended by a zero byte.
    EntryTexts,
}

/// What the driver knows of one projection. Its emitter is named in `conclude!` or `project_named!`.
pub(crate) struct Row {
    pub(crate) projection: Projection,
    word: &'static str,
    pub(crate) form: Form,
    /// Whether it needs an entry point, and a value for each override in use.
    pub(crate) needs_pipeline: bool,
}

pub(crate) const PROJECTION_COUNT: usize = 6;

/// Every projection, by its discriminant.
#[rustfmt::skip]
pub(crate) static PROJECTIONS: [Row; PROJECTION_COUNT] = [
    Row { projection: Projection::Wgsl, word: "wgsl", form: Form::Text, needs_pipeline: false },
    Row { projection: Projection::Msl, word: "msl", form: Form::Text, needs_pipeline: true },
    Row { projection: Projection::Spirv, word: "spirv", form: Form::Words, needs_pipeline: true },
    Row { projection: Projection::Hlsl, word: "hlsl", form: Form::Text, needs_pipeline: true },
    Row { projection: Projection::Glsl, word: "glsl", form: Form::EntryTexts, needs_pipeline: true },
    Row { projection: Projection::LoweredWgsl, word: "lowered_wgsl", form: Form::Text, needs_pipeline: true },
];

impl core::fmt::Display for Projection {
    #[inline]
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.pad(PROJECTIONS[*self as usize].word)
    }
}

/// The content of one projection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Code<'a> {
    /// SPIR-V.
    Words(&'a [u32]),
    /// Source text.
    Text(&'a str),
}

/// A set of projections, as the macros name them.
#[derive(Clone, Copy)]
pub struct Wanted(u16);

impl Wanted {
    /// No projection.
    pub(crate) const NONE: Self = Self(0);
    /// `wgsl`
    pub const WGSL: Self = Self::only(Projection::Wgsl);
    /// `msl`
    pub const MSL: Self = Self::only(Projection::Msl);
    /// `spirv`
    pub const SPIRV: Self = Self::only(Projection::Spirv);
    /// `hlsl`
    pub const HLSL: Self = Self::only(Projection::Hlsl);
    /// `glsl`
    pub const GLSL: Self = Self::only(Projection::Glsl);
    /// `lowered_wgsl`
    pub const LOWERED_WGSL: Self = Self::only(Projection::LoweredWgsl);
    /// `native`. On Windows, wgpu may take Vulkan or Direct3D, and the latter needs WGSL.
    pub const NATIVE: Self = Self::WGSL_IF_NEEDED.and(if cfg!(target_family = "wasm") {
        Self::WGSL
    } else if cfg!(target_vendor = "apple") {
        Self::MSL
    } else if cfg!(windows) {
        Self::SPIRV.and(Self::WGSL)
    } else {
        Self::SPIRV
    });
    /// What `compile` makes.
    pub(crate) const DEFAULT: Self = Self(Self::WGSL.0 | Self::MSL.0 | Self::SPIRV.0);
    /// WGSL as well, for a shader that wgpu cannot safely run precompiled on the build target.
    const WGSL_IF_NEEDED: Self = Self(1 << PROJECTION_COUNT);
    /// WGSL that nobody named, for a device that turns out to take nothing else.
    const FALLBACK: Self = Self(Self::WGSL.0 | 2 << PROJECTION_COUNT);

    #[inline]
    pub(crate) const fn only(projection: Projection) -> Self {
        Self(1 << projection as u8)
    }

    /// Both sets.
    #[inline]
    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) const fn union(mut sets: &[Self]) -> Self {
        let mut all = 0;
        while let [set, rest @ ..] = sets {
            all |= set.0;
            sets = rest;
        }
        Self(all)
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) const fn has(self, projection: Projection) -> bool {
        self.0 >> projection as u8 & 1 != 0
    }

    /// Whether it has a projection that is made only when it is named.
    #[inline]
    pub(crate) const fn has_named(self) -> bool {
        self.0 & const { Self::HLSL.0 | Self::GLSL.0 | Self::LOWERED_WGSL.0 } != 0
    }

    /// A bit for each of its projections, by discriminant. A loop over these stops at the last that
    /// is set, so a projection costs nothing to those who do not name it.
    #[inline]
    pub(crate) const fn bits(self) -> u16 {
        self.0 & (Self::WGSL_IF_NEEDED.0 - 1)
    }

    /// Whether it has `native`, whose meaning depends on the shader.
    #[inline]
    pub(crate) const fn is_open(self) -> bool {
        self.0 & Self::WGSL_IF_NEEDED.0 != 0
    }

    /// Whether its WGSL is only the fallback.
    #[cfg(feature = "wgsl-fallback")]
    #[inline]
    pub(crate) const fn has_fallback(self) -> bool {
        self.0 & Self::FALLBACK.0 == Self::FALLBACK.0
    }

    /// Whether it has WGSL that `native`, among what was `asked` for, may have to give to naga.
    #[cfg(feature = "lowered-wgsl")]
    #[inline]
    pub(crate) const fn may_lower(self, asked: Self) -> bool {
        asked.is_open() && self.has(Projection::Wgsl) && !crate::emit_wgsl::IN_BROWSER
    }

    /// Settles what `native` means for this shader.
    #[inline]
    pub(crate) const fn settle(self, reflection: Reflection<'_>) -> Self {
        if !self.is_open() || self.has(Projection::Wgsl) {
            self
        } else if Self::needs_wgsl(reflection, cfg!(target_vendor = "apple"))
            || self.has(Projection::LoweredWgsl)
        {
            self.and(Self::WGSL)
        } else if cfg!(feature = "wgsl-fallback") {
            self.and(Self::FALLBACK)
        } else {
            self
        }
    }

    /// Whether `wgsl-const-gpu` may find the shader unfit to run precompiled.
    #[inline]
    #[must_use]
    pub const fn needs_wgsl(reflection: Reflection<'_>, on_metal: bool) -> bool {
        // wgpu does not enable the device feature that SPIR-V needs for such subgroup operations.
        let mut needed =
            reflection.uses(Capability::Subgroups64) || on_metal && reflection.lacks_msl();
        let mut resources = reflection.resources();
        while let Some(resource) = resources.pop_first() {
            needed |= matches!(resource.kind(), ResourceKind::ExternalTexture);
        }
        let mut entry_points = reflection.entry_points();
        while on_metal && let Some(entry) = entry_points.pop_first() {
            needed |= msl_is_unchecked(entry) || lacks_room_for_sizes(entry);
        }
        needed
    }
}

/// Whether it has something that wgpu sees to on Metal only for WGSL: immediates, vertex
/// attributes or `@invariant`.
#[inline]
const fn msl_is_unchecked(entry: EntryPoint<'_>) -> bool {
    let mut found = entry.immediate().is_some();
    let (mut inputs, mut outputs) = (entry.inputs(), entry.outputs());
    while let (Stage::Vertex, Some(input)) = (entry.stage(), inputs.pop_first()) {
        found |= input.location().is_some();
    }
    while let Some(output) = outputs.pop_first() {
        found |= output.is_invariant();
    }
    found
}

/// Whether MSL's tables of sizes, one uniform buffer for each group with a runtime-sized buffer,
/// would pass wgpu's default limits.
#[inline]
const fn lacks_room_for_sizes(entry: EntryPoint<'_>) -> bool {
    const MOST_UNIFORMS: u32 = 12;
    const MOST_BUFFERS: u32 = 28;
    let (mut uniforms, mut storages, mut tables, mut last_sized_group) = (0, 0, 0, u32::MAX);
    let mut resources = entry.resources();
    while let Some(resource) = resources.pop_first() {
        match resource.kind() {
            ResourceKind::UniformBuffer => uniforms += 1,
            ResourceKind::StorageBuffer => storages += 1,
            _ => {}
        }
        if resource.is_runtime_sized() && resource.group() != last_sized_group {
            last_sized_group = resource.group();
            tables += 1;
        }
    }
    tables != 0
        && (uniforms + tables > MOST_UNIFORMS || uniforms + tables + storages > MOST_BUFFERS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_metal_native_is_wgsl_for_what_msl_lacks() {
        for (ty, needed) in [("u64", false), ("f64", true)] {
            let text = alloc::format!("enable wgpu_f64; var<private> x: {ty};");
            let options = crate::Options::new().dialect(crate::Dialect::Wgpu);
            let shader = crate::runtime::check(&[crate::Source::new("", &text)], &options).unwrap();
            assert_eq!(Wanted::needs_wgsl(shader.reflection(), true), needed);
        }
    }

    #[test]
    fn each_row_stands_at_its_discriminant() {
        for (index, row) in PROJECTIONS.iter().enumerate() {
            assert_eq!(row.projection as usize, index);
        }
    }
}
