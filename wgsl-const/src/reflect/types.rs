//! Types and their memory layout.

use super::list::{List, look_up};
use super::table::{NONE, Record, debug_view, member, ty, type_tag};
use super::type_name::{self, Held};
use super::{Access, AddressSpace, SampleType, Scalar, TexelFormat, TextureDimension};
use crate::base::message::Message;
use core::fmt;

/// A WGSL type. `Display` spells it as WGSL does.
#[derive(Clone, Copy)]
pub struct Type<'a>(pub(crate) Record<'a>);

/// What a [`Type`] is made of.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum TypeKind<'a> {
    /// A scalar.
    Scalar(Scalar),
    /// `atomic<T>`.
    Atomic(Scalar),
    /// `vecN<T>`.
    #[non_exhaustive]
    Vector {
        /// The type of each component.
        scalar: Scalar,
        /// The number of components.
        len: u32,
    },
    /// `matCxR<T>`, stored column by column.
    #[non_exhaustive]
    Matrix {
        /// The type of each component.
        scalar: Scalar,
        /// The number of columns.
        columns: u32,
        /// The number of rows.
        rows: u32,
        /// Bytes from one column to the next.
        stride: u32,
    },
    /// `array<T, N>` or `array<T>`.
    #[non_exhaustive]
    Array {
        /// The type of each element.
        element: Type<'a>,
        /// The number of elements.
        len: ArrayLength,
        /// Bytes from one element to the next.
        stride: u32,
    },
    /// A struct: see [`Type::name`] and [`Type::members`].
    Struct,
    /// `sampler` or `sampler_comparison`.
    #[non_exhaustive]
    Sampler {
        /// Whether it is `sampler_comparison`.
        comparison: bool,
    },
    /// A sampled, multisampled or depth texture.
    Texture(Texture),
    /// `texture_storage_*`.
    #[non_exhaustive]
    StorageTexture {
        /// Its shape.
        dimension: TextureDimension,
        /// Its texel format.
        format: TexelFormat,
        /// What the shader may do with it.
        access: Access,
    },
    /// `texture_external`.
    ExternalTexture,
    /// `ptr<space, T, access>`.
    #[non_exhaustive]
    Pointer {
        /// The address space pointed into.
        space: AddressSpace,
        /// The type pointed at.
        pointee: Type<'a>,
        /// What may be done through it.
        access: Access,
    },
    /// `buffer<N>` or `buffer`: untyped bytes.
    #[non_exhaustive]
    Buffer {
        /// The size in bytes, unless the bound buffer decides it.
        size: Option<u32>,
    },
    /// `binding_array<T, N>` or `binding_array<T>`, in wgpu's dialect.
    #[non_exhaustive]
    BindingArray {
        /// The type of each resource in it.
        element: Type<'a>,
        /// The number of resources.
        len: ArrayLength,
    },
    /// `acceleration_structure`, in wgpu's dialect.
    #[non_exhaustive]
    AccelerationStructure {
        /// Whether a ray query can ask it for the corners of a triangle.
        vertex_return: bool,
    },
}

/// A sampled, multisampled or depth texture type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Texture {
    /// Its shape.
    pub dimension: TextureDimension,
    /// What reading it gives.
    pub sample_type: SampleType,
    /// Whether it has several samples for each texel.
    pub multisampled: bool,
}

/// The number of elements in an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArrayLength {
    /// A constant, or an override expression with its value.
    Fixed(u32),
    /// As many as fit in the bound buffer, or as the layout gives a binding array.
    Runtime,
    /// An override expression that has no value.
    Unresolved,
}

impl ArrayLength {
    #[inline]
    const fn from_word(word: u32) -> Self {
        match word {
            0 => Self::Runtime,
            NONE => Self::Unresolved,
            len => Self::Fixed(len),
        }
    }
}

impl<'a> Type<'a> {
    /// What the type is made of.
    #[inline]
    #[must_use]
    pub const fn kind(self) -> TypeKind<'a> {
        let (a, b, c) = (
            self.0.word(ty::A) as usize,
            self.0.word(ty::B),
            self.0.word(ty::C),
        );
        match self.0.word(ty::TAG) {
            type_tag::SCALAR => TypeKind::Scalar(Scalar::ALL[a]),
            type_tag::ATOMIC => TypeKind::Atomic(Scalar::ALL[a]),
            type_tag::VECTOR => TypeKind::Vector {
                scalar: Scalar::ALL[a],
                len: b,
            },
            type_tag::MATRIX => TypeKind::Matrix {
                scalar: Scalar::ALL[a],
                columns: c,
                rows: b,
                stride: self.size() / c,
            },
            type_tag::ARRAY => TypeKind::Array {
                element: Type(self.0.follow(ty::A)),
                len: ArrayLength::from_word(c),
                stride: b,
            },
            type_tag::STRUCT => TypeKind::Struct,
            type_tag::SAMPLER => TypeKind::Sampler { comparison: a != 0 },
            type_tag::TEXTURE => TypeKind::Texture(Texture {
                dimension: TextureDimension::ALL[a],
                sample_type: SampleType::ALL[b as usize],
                multisampled: c != 0,
            }),
            type_tag::STORAGE_TEXTURE => TypeKind::StorageTexture {
                dimension: TextureDimension::ALL[a],
                format: TexelFormat::ALL[b as usize],
                access: Access::ALL[c as usize],
            },
            type_tag::EXTERNAL_TEXTURE => TypeKind::ExternalTexture,
            type_tag::POINTER => TypeKind::Pointer {
                space: AddressSpace::ALL[b as usize],
                pointee: Type(self.0.follow(ty::A)),
                access: Access::ALL[c as usize],
            },
            type_tag::BINDING_ARRAY => TypeKind::BindingArray {
                element: Type(self.0.follow(ty::A)),
                len: ArrayLength::from_word(c),
            },
            type_tag::ACCELERATION_STRUCTURE => TypeKind::AccelerationStructure {
                vertex_return: a != 0,
            },
            _ => TypeKind::Buffer {
                size: self.0.optional(ty::A),
            },
        }
    }

    /// The authored name of a struct.
    #[inline]
    #[must_use]
    pub const fn name(self) -> Option<&'a str> {
        if self.0.word(ty::TAG) == type_tag::STRUCT {
            Some(self.0.name())
        } else {
            None
        }
    }

    /// The size in bytes, counting a runtime-sized array as one element. It is 0 for a type with
    /// no layout, such as a texture.
    #[inline]
    #[must_use]
    pub const fn size(self) -> u32 {
        self.0.word(ty::SIZE)
    }

    /// The alignment in bytes.
    #[inline]
    #[must_use]
    pub const fn align(self) -> u32 {
        self.0.word(ty::ALIGN)
    }

    /// The numeric type of a scalar, atomic, vector or matrix.
    #[inline]
    #[must_use]
    pub const fn scalar(self) -> Option<Scalar> {
        match self.0.word(ty::TAG) {
            type_tag::SCALAR..=type_tag::MATRIX => Some(Scalar::ALL[self.0.word(ty::A) as usize]),
            _ => None,
        }
    }

    /// The members of a struct, in order. Other types have none.
    #[inline]
    #[must_use]
    pub const fn members(self) -> List<'a, Member<'a>> {
        if self.0.word(ty::TAG) == type_tag::STRUCT {
            List::at(self.0.follow(ty::A))
        } else {
            List::empty(self.0)
        }
    }

    /// The offset and stride of the runtime-sized array that this type is or ends in.
    #[inline]
    pub(crate) const fn runtime_tail(self) -> Option<(u32, u32)> {
        let members = self.members();
        let (offset, last) = match members.get(members.len().wrapping_sub(1)) {
            Some(member) => (member.offset(), member.ty()),
            None => (0, self),
        };
        match last.kind() {
            TypeKind::Array {
                len: ArrayLength::Runtime,
                stride,
                ..
            } => Some((offset, stride)),
            _ => None,
        }
    }

    /// Appends the type as WGSL spells it.
    #[inline]
    pub(crate) const fn write(self, out: &mut Message) {
        type_name::write(out, Held::Reflected(self));
    }
}

look_up!(Type, members: Member, member, find_member, "member");

impl fmt::Display for Type<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Message::new();
        self.write(&mut text);
        f.pad(text.as_str())
    }
}

impl fmt::Debug for Type<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A member of a struct.
#[derive(Clone, Copy)]
pub struct Member<'a>(pub(crate) Record<'a>);

impl<'a> Member<'a> {
    /// The authored name.
    #[inline]
    #[must_use]
    pub const fn name(self) -> &'a str {
        self.0.name()
    }

    /// The type.
    #[inline]
    #[must_use]
    pub const fn ty(self) -> Type<'a> {
        Type(self.0.follow(member::TYPE))
    }

    /// Bytes from the start of the struct.
    #[inline]
    #[must_use]
    pub const fn offset(self) -> u32 {
        self.0.word(member::OFFSET)
    }

    /// The size in bytes: that of `@size`, or else of the type.
    #[inline]
    #[must_use]
    pub const fn size(self) -> u32 {
        self.0.word(member::SIZE)
    }

    /// The alignment in bytes: that of `@align`, or else of the type.
    #[inline]
    #[must_use]
    pub const fn align(self) -> u32 {
        self.0.word(member::ALIGN)
    }
}

debug_view!(Member: name ty offset size align);
