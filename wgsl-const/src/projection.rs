//! The forms in which a compiled shader can be kept.

use crate::reflect::{Reflection, ResourceKind, Stage};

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
}

impl core::fmt::Display for Projection {
    #[inline]
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.pad(match self {
            Self::Wgsl => "wgsl",
            Self::Msl => "msl",
            Self::Spirv => "spirv",
        })
    }
}

/// A set of projections, as the macros name them.
#[derive(Clone, Copy)]
pub struct Wanted(u8);

impl Wanted {
    /// No projection.
    pub(crate) const NONE: Self = Self(0);
    /// `wgsl`
    pub const WGSL: Self = Self::only(Projection::Wgsl);
    /// `msl`
    pub const MSL: Self = Self::only(Projection::Msl);
    /// `spirv`
    pub const SPIRV: Self = Self::only(Projection::Spirv);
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
    pub(crate) const ALL: Self = Self::WGSL.and(Self::MSL).and(Self::SPIRV);
    /// WGSL as well, for a shader that wgpu cannot safely run precompiled on the build target.
    const WGSL_IF_NEEDED: Self = Self(1 << 7);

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

    /// Whether it has `native`, whose meaning depends on the shader.
    #[inline]
    pub(crate) const fn is_open(self) -> bool {
        self.0 & Self::WGSL_IF_NEEDED.0 != 0
    }

    /// Settles what `native` means for this shader.
    #[inline]
    pub(crate) const fn settle(self, reflection: Reflection<'_>) -> Self {
        if self.is_open() && needs_wgsl(reflection, cfg!(target_vendor = "apple")) {
            self.and(Self::WGSL)
        } else {
            self
        }
    }
}

/// Whether the shader has an external texture or, on Metal, vertex attributes or `@invariant`.
#[inline]
const fn needs_wgsl(reflection: Reflection<'_>, on_metal: bool) -> bool {
    let mut needed = false;
    let mut resources = reflection.resources();
    while let Some(resource) = resources.pop_first() {
        needed |= matches!(resource.kind(), ResourceKind::ExternalTexture);
    }
    let mut entry_points = reflection.entry_points();
    while on_metal && let Some(entry) = entry_points.pop_first() {
        let (mut inputs, mut outputs) = (entry.inputs(), entry.outputs());
        while let (Stage::Vertex, Some(input)) = (entry.stage(), inputs.pop_first()) {
            needed |= input.location().is_some();
        }
        while let Some(output) = outputs.pop_first() {
            needed |= output.is_invariant();
        }
    }
    needed
}
