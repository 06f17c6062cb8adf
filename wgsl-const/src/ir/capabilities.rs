//! What a module in wgpu's dialect needs of a device.

use super::TokenId;
use crate::base::support::spelled;

spelled! {
    /// Something of wgpu's dialect that a shader uses, and that a device or a projection may lack.
    #[non_exhaustive]
    pub enum Capability {
        Float64 = "float64", Int16 = "int16", Int64 = "int64",
        Int64AtomicMinMax = "int64_atomic_min_max",
        Int64Atomics = "int64_atomics", Float32Atomics = "float32_atomics",
        Subgroups64 = "subgroups_64", SubgroupBarrier = "subgroup_barrier",
        VertexSubgroups = "vertex_subgroups", VertexWritableStorage = "vertex_writable_storage",
        Coherent = "coherent", Volatile = "volatile", AliasedPointers = "aliased_pointers",
        BindingArrays = "binding_arrays", RayQueries = "ray_queries",
        TextureAtomics = "texture_atomics", Int64Textures = "int64_textures",
        DrawIndex = "draw_index", Multiview = "multiview", Barycentrics = "barycentrics",
        EarlyDepthTest = "early_depth_test",
    }
}

const _: () = assert!(Capability::COUNT <= u32::BITS as usize);

/// A set of [`Capability`]s, each with a token that needs it.
#[derive(Clone, Copy)]
pub struct Capabilities {
    /// A bit for each by its discriminant.
    pub set: u32,
    uses: [TokenId; Capability::COUNT],
}

impl Capabilities {
    /// The empty set.
    pub const NONE: Self = Self {
        set: 0,
        uses: [TokenId(0); Capability::COUNT],
    };

    /// Notes that the word at `token` needs `capability`.
    #[inline]
    pub const fn add(&mut self, capability: Capability, token: TokenId) {
        if self.first_use(capability).is_none() {
            self.set |= 1 << capability as u32;
            self.uses[capability as usize] = token;
        }
    }

    /// A capability that is not among `supported`, and a word that needs it.
    #[inline]
    pub const fn beyond(&self, mut supported: &[Capability]) -> Option<(Capability, TokenId)> {
        let mut left = self.set;
        while let [capability, rest @ ..] = supported {
            (left, supported) = (left & !(1 << *capability as u32), rest);
        }
        match left.trailing_zeros() as usize {
            index @ ..Capability::COUNT => Some((Capability::ALL[index], self.uses[index])),
            _ => None,
        }
    }

    /// The first word to be checked that needs `capability`, if any does.
    #[inline]
    pub const fn first_use(&self, capability: Capability) -> Option<TokenId> {
        match self.set >> capability as u32 & 1 {
            0 => None,
            _ => Some(self.uses[capability as usize]),
        }
    }
}
