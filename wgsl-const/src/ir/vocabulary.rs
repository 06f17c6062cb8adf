//! WGSL's enumerations that both the IR and reflection speak of.

use super::Scalar;
use crate::base::support::spelled;

spelled! {
    /// The stage of an entry point.
    #[non_exhaustive]
    pub enum Stage { Vertex = "vertex", Fragment = "fragment", Compute = "compute", }
}

spelled! {
    /// What a shader may do with a buffer or storage texture.
    #[non_exhaustive]
    pub enum Access { Read = "read", Write = "write", ReadWrite = "read_write", Atomic = "atomic", }
}

spelled! {
    /// The shape of a texture, named as in its type.
    #[non_exhaustive]
    pub enum Dimension {
        D1 = "1d", D2 = "2d", D2Array = "2d_array", D3 = "3d", Cube = "cube",
        CubeArray = "cube_array",
    }
}

impl Dimension {
    /// Whether the texture has layers.
    #[inline]
    pub(crate) const fn is_arrayed(self) -> bool {
        matches!(self, Self::D2Array | Self::CubeArray)
    }

    /// Whether the texture is made of cube faces.
    #[inline]
    pub(crate) const fn is_cube(self) -> bool {
        matches!(self, Self::Cube | Self::CubeArray)
    }

    /// Components of a coordinate, without the layer.
    #[inline]
    pub(crate) const fn coordinates(self) -> u32 {
        match self {
            Self::D1 => 1,
            Self::D2 | Self::D2Array => 2,
            Self::D3 | Self::Cube | Self::CubeArray => 3,
        }
    }
}

spelled! {
    /// The format of a storage texture.
    #[non_exhaustive]
    pub enum TexelFormat {
        Rgba8Unorm = "rgba8unorm", Rgba8Snorm = "rgba8snorm", Rgba8Uint = "rgba8uint",
        Rgba8Sint = "rgba8sint", Rgba16Uint = "rgba16uint", Rgba16Sint = "rgba16sint",
        Rgba16Float = "rgba16float", R32Uint = "r32uint", R32Sint = "r32sint",
        R32Float = "r32float", Rg32Uint = "rg32uint", Rg32Sint = "rg32sint",
        Rg32Float = "rg32float", Rgba32Uint = "rgba32uint", Rgba32Sint = "rgba32sint",
        Rgba32Float = "rgba32float", Bgra8Unorm = "bgra8unorm",
        Rgba16Unorm = "rgba16unorm", Rgba16Snorm = "rgba16snorm", Rg8Unorm = "rg8unorm",
        Rg8Snorm = "rg8snorm", Rg8Uint = "rg8uint", Rg8Sint = "rg8sint",
        Rg16Unorm = "rg16unorm", Rg16Snorm = "rg16snorm", Rg16Uint = "rg16uint",
        Rg16Sint = "rg16sint", Rg16Float = "rg16float", R8Unorm = "r8unorm", R8Snorm = "r8snorm",
        R8Uint = "r8uint", R8Sint = "r8sint", R16Unorm = "r16unorm", R16Snorm = "r16snorm",
        R16Uint = "r16uint", R16Sint = "r16sint", R16Float = "r16float",
        Rgb10a2Unorm = "rgb10a2unorm", Rgb10a2Uint = "rgb10a2uint",
        Rg11b10Ufloat = "rg11b10ufloat",
        R64Uint = "r64uint",
    }
}

impl TexelFormat {
    /// The type in which a shader sees each channel.
    #[inline]
    pub(crate) const fn channel(self) -> Scalar {
        match self.name().as_bytes() {
            b"r64uint" => Scalar::U64,
            [.., b'u', b'i', b'n', b't'] => Scalar::U32,
            [.., b's', b'i', b'n', b't'] => Scalar::I32,
            _ => Scalar::F32,
        }
    }
}

spelled! {
    /// A value named by `@builtin`.
    #[non_exhaustive]
    pub enum BuiltinValue {
        Position = "position", GlobalInvocationId = "global_invocation_id",
        VertexIndex = "vertex_index", InstanceIndex = "instance_index",
        LocalInvocationId = "local_invocation_id", LocalInvocationIndex = "local_invocation_index",
        WorkgroupId = "workgroup_id", NumWorkgroups = "num_workgroups",
        GlobalInvocationIndex = "global_invocation_index", WorkgroupIndex = "workgroup_index",
        FrontFacing = "front_facing", FragDepth = "frag_depth", SampleIndex = "sample_index",
        SampleMask = "sample_mask", PrimitiveIndex = "primitive_index",
        ClipDistances = "clip_distances", SubgroupInvocationId = "subgroup_invocation_id",
        SubgroupSize = "subgroup_size", SubgroupId = "subgroup_id", NumSubgroups = "num_subgroups",
        DrawIndex = "draw_index", ViewIndex = "view_index", Barycentric = "barycentric",
        BarycentricNoPerspective = "barycentric_no_perspective",
    }
}

impl BuiltinValue {
    /// How many are standard. Those that follow belong to wgpu's dialect.
    pub(crate) const STANDARD: usize = Self::DrawIndex as usize;
}

spelled! {
    /// The argument of `@early_depth_test`, in wgpu's dialect. `force` tests depth before the
    /// fragment shader runs. The others promise how the depth that it writes compares with its own.
    #[non_exhaustive]
    pub enum EarlyDepthTest {
        Force = "force", GreaterEqual = "greater_equal", LessEqual = "less_equal",
        Unchanged = "unchanged",
    }
}

spelled! {
    /// How a value is interpolated between the vertex and fragment stages.
    #[non_exhaustive]
    pub enum Interpolation { Perspective = "perspective", Linear = "linear", Flat = "flat", }
}

spelled! {
    /// Where an interpolated value is taken.
    #[non_exhaustive]
    pub enum Sampling {
        Center = "center", Centroid = "centroid", Sample = "sample", First = "first",
        Either = "either",
    }
}

spelled! {
    /// A fragment shader's promise about the depth that it writes.
    #[non_exhaustive]
    pub enum DepthMode { Less = "less", Greater = "greater", }
}

spelled! {
    /// An extension that a shader turns on with `enable`.
    #[non_exhaustive]
    pub enum Extension {
        F16 = "f16", ClipDistances = "clip_distances", DualSourceBlending = "dual_source_blending",
        Subgroups = "subgroups", PrimitiveIndex = "primitive_index",
        SubgroupSizeControl = "subgroup_size_control",
        F64 = "wgpu_f64", Int16 = "wgpu_int16", BindingArray = "wgpu_binding_array",
        RayQuery = "wgpu_ray_query", RayQueryVertexReturn = "wgpu_ray_query_vertex_return",
        DrawIndex = "draw_index",
    }
}

impl Extension {
    /// How many are standard. Those that follow belong to wgpu's dialect.
    pub(crate) const STANDARD: usize = Self::SubgroupSizeControl as usize + 1;
}

/// A set of [`Extension`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extensions(u32);

const _: () = assert!(Extension::COUNT <= u32::BITS as usize);

impl Extensions {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Whether `extension` is in the set.
    #[inline]
    pub const fn has(self, extension: Extension) -> bool {
        self.0 >> extension as u32 & 1 != 0
    }

    /// Puts `extension` in the set.
    #[inline]
    pub const fn add(&mut self, extension: Extension) {
        self.0 |= 1 << extension as u32;
    }

    /// The set as reflection stores it.
    #[inline]
    pub const fn word(self) -> u32 {
        self.0
    }

    /// The set whose [`word`](Self::word) this is.
    #[inline]
    pub const fn from_word(word: u32) -> Self {
        Self(word)
    }
}
