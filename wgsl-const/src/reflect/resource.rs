//! What the host supplies: bound resources, immediate data and override values.

use super::table::{
    Record, debug_view, immediate, overridable, override_flag, resource, ty, type_tag,
};
use super::{Access, AddressSpace, ArrayLength, Scalar, Stage, Type, TypeKind, Value};

/// A variable with `@group` and `@binding`. Two are equal if they are the same declaration.
#[derive(Clone, Copy)]
pub struct Resource<'a>(pub(crate) Record<'a>);

/// The sort of object that a [`Resource`] is bound to. [`Resource::ty`] has the details.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ResourceKind {
    /// `var<uniform>`.
    UniformBuffer,
    /// `var<storage>`.
    StorageBuffer,
    /// A sampled, multisampled or depth texture.
    Texture,
    /// `texture_storage_*`.
    StorageTexture,
    /// `texture_external`.
    ExternalTexture,
    /// `sampler` or `sampler_comparison`.
    Sampler,
    /// `acceleration_structure`, in wgpu's dialect.
    AccelerationStructure,
}

impl<'a> Resource<'a> {
    /// The authored name.
    #[inline]
    #[must_use]
    pub const fn name(self) -> &'a str {
        self.0.name()
    }

    /// The number in `@group`.
    #[inline]
    #[must_use]
    pub const fn group(self) -> u32 {
        self.0.word(resource::GROUP)
    }

    /// The number in `@binding`.
    #[inline]
    #[must_use]
    pub const fn binding(self) -> u32 {
        self.0.word(resource::BINDING)
    }

    /// The declared type, with a buffer's layout or a texture's dimension, format and sample type.
    #[inline]
    #[must_use]
    pub const fn ty(self) -> Type<'a> {
        Type(self.0.follow(resource::TYPE))
    }

    /// The type of each object that is bound: [`ty`](Self::ty), or its element if that is a
    /// `binding_array`. The kind, the access and the sizes are of this type.
    #[inline]
    #[must_use]
    pub const fn element(self) -> Type<'a> {
        let declared = self.ty();
        match declared.0.word(ty::TAG) {
            type_tag::BINDING_ARRAY => Type(declared.0.follow(ty::A)),
            _ => declared,
        }
    }

    /// The length of a `binding_array`. [`ArrayLength::Runtime`] leaves it to the pipeline's layout.
    #[inline]
    #[must_use]
    pub const fn array_length(self) -> Option<ArrayLength> {
        match self.ty().kind() {
            TypeKind::BindingArray { len, .. } => Some(len),
            _ => None,
        }
    }

    /// Whether it is a `binding_array` with an index that may differ between invocations, which needs
    /// a feature of the device.
    #[inline]
    #[must_use]
    pub const fn is_indexed_non_uniformly(self) -> bool {
        self.0.word(resource::NON_UNIFORM) != 0
    }

    /// The sort of object to bind.
    #[inline]
    #[must_use]
    pub const fn kind(self) -> ResourceKind {
        match (
            AddressSpace::ALL[self.0.word(resource::SPACE) as usize],
            self.element().kind(),
        ) {
            (AddressSpace::Uniform, _) => ResourceKind::UniformBuffer,
            (AddressSpace::Storage, _) => ResourceKind::StorageBuffer,
            (_, TypeKind::Sampler { .. }) => ResourceKind::Sampler,
            (_, TypeKind::StorageTexture { .. }) => ResourceKind::StorageTexture,
            (_, TypeKind::ExternalTexture) => ResourceKind::ExternalTexture,
            (_, TypeKind::AccelerationStructure { .. }) => ResourceKind::AccelerationStructure,
            _ => ResourceKind::Texture,
        }
    }

    /// What the shader may do with it.
    #[inline]
    #[must_use]
    pub const fn access(self) -> Access {
        match self.element().kind() {
            TypeKind::StorageTexture { access, .. } => access,
            _ => Access::ALL[self.0.word(resource::ACCESS) as usize],
        }
    }

    /// The fewest bytes that a bound buffer may have. A runtime-sized array needs one element.
    #[inline]
    #[must_use]
    pub const fn min_size(self) -> Option<u32> {
        self.0.optional(resource::MIN_SIZE)
    }

    /// Bytes from one element to the next of the runtime-sized array that the buffer ends in.
    #[inline]
    #[must_use]
    pub const fn runtime_stride(self) -> Option<u32> {
        match self.element().runtime_tail() {
            Some((_, stride)) => Some(stride),
            None => None,
        }
    }

    /// Whether the size of the bound buffer decides how much of it the shader sees.
    #[inline]
    #[must_use]
    pub const fn is_runtime_sized(self) -> bool {
        self.runtime_stride().is_some()
            || matches!(self.element().kind(), TypeKind::Buffer { size: None })
    }

    /// Whether some entry point of this stage uses it, directly or through other functions.
    #[inline]
    #[must_use]
    pub const fn is_used_in(self, stage: Stage) -> bool {
        self.0.word(resource::STAGES) >> stage as u32 & 1 != 0
    }
}

impl PartialEq for Resource<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.at == other.0.at && core::ptr::eq(self.0.words, other.0.words)
    }
}

impl Eq for Resource<'_> {}

debug_view!(Resource: name group binding kind access ty min_size);

/// A `var<immediate>`: a little data that is set on the pass instead of being bound.
#[derive(Clone, Copy)]
pub struct Immediate<'a>(pub(crate) Record<'a>);

impl<'a> Immediate<'a> {
    /// The authored name.
    #[inline]
    #[must_use]
    pub const fn name(self) -> &'a str {
        self.0.name()
    }

    /// The declared type.
    #[inline]
    #[must_use]
    pub const fn ty(self) -> Type<'a> {
        Type(self.0.follow(immediate::TYPE))
    }
}

debug_view!(Immediate: name ty);

/// An `override` declaration.
#[derive(Clone, Copy)]
pub struct Override<'a>(pub(crate) Record<'a>);

impl<'a> Override<'a> {
    /// The authored name.
    #[inline]
    #[must_use]
    pub const fn name(self) -> &'a str {
        self.0.name()
    }

    /// Its name in the WGSL projection, by which a pipeline sets it unless it has an `@id`. It is
    /// the authored name, with a number after it if linking found that it would clash.
    #[inline]
    #[must_use]
    pub const fn wgsl_name(self) -> &'a str {
        self.0.text(overridable::WGSL_NAME)
    }

    /// The number in `@id`.
    #[inline]
    #[must_use]
    pub const fn id(self) -> Option<u16> {
        match self.0.optional(overridable::ID) {
            Some(id) => Some(id as u16),
            None => None,
        }
    }

    /// The type.
    #[inline]
    #[must_use]
    pub const fn scalar(self) -> Scalar {
        Scalar::ALL[self.0.word(overridable::SCALAR) as usize]
    }

    /// The value that was compiled in: the one set from Rust, or else the initialiser's.
    #[inline]
    #[must_use]
    pub const fn value(self) -> Option<Value> {
        if self.0.word(overridable::FLAGS) & override_flag::HAS_VALUE == 0 {
            return None;
        }
        Some(Value::of(
            self.scalar(),
            (self.0.word(overridable::HIGH_BITS) as u64) << 32
                | self.0.word(overridable::BITS) as u64,
        ))
    }

    /// Whether the declaration has an initialiser.
    #[inline]
    #[must_use]
    pub const fn has_default(self) -> bool {
        self.0.word(overridable::FLAGS) & override_flag::HAS_DEFAULT != 0
    }

    /// Whether its value was set from Rust when the shader was compiled.
    #[inline]
    #[must_use]
    pub const fn is_set(self) -> bool {
        self.0.word(overridable::FLAGS) & override_flag::SET != 0
    }

    /// Whether some `@workgroup_size` depends on it.
    #[inline]
    #[must_use]
    pub const fn sizes_workgroup(self) -> bool {
        self.0.word(overridable::FLAGS) & override_flag::SIZES_WORKGROUP != 0
    }
}

debug_view!(Override: name id scalar value has_default is_set);
