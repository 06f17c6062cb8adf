//! What a name means before any declaration.

use super::{Access, Builtin, Dimension, Scalar, Shape, Space, TexelFormat, TypeId};

/// A predeclared name that makes a type from a template list.
#[derive(Clone, Copy, Debug)]
pub enum Generator {
    /// `vecN` or `matCxR`
    Shape(Shape),
    /// `array`
    Array,
    /// `atomic`
    Atomic,
    /// `ptr`
    Pointer,
    /// `buffer`, which is a type by itself too.
    Buffer,
    /// `texture_2d` and its like.
    SampledTexture(Dimension),
    /// `texture_multisampled_2d`
    MultisampledTexture,
    /// `texture_storage_2d` and its like.
    StorageTexture(Dimension),
    /// `binding_array`
    BindingArray,
    /// `acceleration_structure`, which is a type by itself too.
    AccelerationStructure,
    /// `ray_query`, likewise.
    RayQuery,
}

/// What a spelling means unless a declaration hides that.
#[derive(Clone, Copy, Debug)]
pub enum Word {
    /// Nothing.
    None,
    /// A builtin function.
    Builtin(Builtin),
    /// A scalar type, or an alias such as `vec3f`.
    Shaped(Scalar, Shape),
    /// `sampler`
    Sampler,
    /// `sampler_comparison`
    ComparisonSampler,
    /// `texture_depth_2d` and its like.
    DepthTexture(Dimension),
    /// `texture_depth_multisampled_2d`
    DepthMultisampledTexture,
    /// `texture_external`
    ExternalTexture,
    /// A type generator.
    Generator(Generator),
    /// An address space, with its default access mode.
    Space(Space),
    /// An access mode.
    Access(Access),
    /// A texel format.
    Format(TexelFormat),
    /// `RayDesc`
    RayDesc,
    /// `RayIntersection`
    RayIntersection,
    /// A `u32` such as `RAY_FLAG_SKIP_AABBS`.
    RayConstant(u16),
    /// `vertex_return`
    VertexReturn,
}

impl Word {
    /// The type that it names, if that has a fixed id.
    #[inline]
    pub const fn fixed_type(self) -> Option<TypeId> {
        match self {
            Self::Shaped(scalar, shape) => Some(shape.of(scalar)),
            Self::Sampler => Some(TypeId::SAMPLER),
            Self::ComparisonSampler => Some(TypeId::SAMPLER_COMPARISON),
            _ => None,
        }
    }

    /// The shape that it makes, if it is `vecN` or `matCxR`.
    #[inline]
    pub const fn generated_shape(self) -> Option<Shape> {
        match self {
            Self::Generator(Generator::Shape(shape)) => Some(shape),
            _ => None,
        }
    }
}
