//! Types. They are interned, so equal types have equal ids, and each follows the types it is made of.

use super::{Access, Dimension, Io, List, TexelFormat, TypeId};
use crate::base::support::spelled;
use crate::ir::{NameId, TokenId};

spelled! {
    /// A scalar type. Where a value could take several, it takes the first, so a new one goes last.
    pub enum Scalar {
        Bool = "bool", AbstractInt = "abstract-int", AbstractFloat = "abstract-float",
        I32 = "i32", U32 = "u32", F32 = "f32", F16 = "f16",
        I64 = "i64", U64 = "u64", F64 = "f64", I16 = "i16", U16 = "u16",
    }
}

impl Scalar {
    /// How many bits a constant of this type has.
    #[inline]
    pub const fn bits(self) -> u32 {
        match self {
            Self::I32 | Self::U32 | Self::F32 | Self::Bool => 32,
            Self::F16 | Self::I16 | Self::U16 => 16,
            Self::AbstractInt | Self::AbstractFloat | Self::I64 | Self::U64 | Self::F64 => 64,
        }
    }

    /// The least and the greatest value of an integer type.
    #[inline]
    pub const fn bounds(self) -> (i128, i128) {
        let count = 1 << self.bits();
        match self {
            Self::U32 | Self::U64 | Self::U16 => (0, count - 1),
            _ => (-count / 2, count / 2 - 1),
        }
    }

    /// The unsigned integer type of its width.
    #[inline]
    pub const fn unsigned(self) -> Self {
        match self.bits() {
            32 => Self::U32,
            16 => Self::U16,
            _ => Self::U64,
        }
    }
}

/// An address space together with its access mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// Not memory: a plain value.
    None,
    /// `function`
    Function,
    /// `private`
    Private,
    /// `workgroup`
    Workgroup,
    /// `storage, read_write`
    StorageReadWrite,
    /// `storage, read`
    StorageRead,
    /// `uniform`
    Uniform,
    /// `immediate`
    Immediate,
    /// A texture or sampler at module scope.
    Handle,
}

impl Space {
    /// The length of a table by discriminant.
    pub const COUNT: usize = Self::Handle as usize + 1;

    /// The address space as WGSL spells it, without the access mode.
    #[inline]
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Function => "function",
            Self::Private => "private",
            Self::Workgroup => "workgroup",
            Self::StorageReadWrite | Self::StorageRead => "storage",
            Self::Uniform => "uniform",
            Self::Immediate => "immediate",
            Self::Handle => "handle",
        }
    }
}

/// What a texture holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureClass {
    /// `texture_2d<T>` and its like.
    Sampled(Scalar),
    /// `texture_multisampled_2d<T>`
    Multisampled(Scalar),
    /// `texture_depth_2d` and its like.
    Depth,
    /// `texture_depth_multisampled_2d`
    DepthMultisampled,
    /// `texture_storage_2d<F, A>` and its like.
    Storage(TexelFormat, Access),
    /// `texture_external`
    External,
}

/// What a type is made of.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the fields are named as in the specification")]
pub enum TypeKind {
    /// [`TypeId::VOID`], and the unused ids among the shapes.
    Void,
    Scalar(Scalar),
    Vector {
        scalar: Scalar,
        size: u8,
    },
    Matrix {
        scalar: Scalar,
        columns: u8,
        rows: u8,
    },
    Atomic(Scalar),
    /// An override-sized array has the count that the override took, yet is a type of its own.
    Array {
        element: TypeId,
        count: u32,
        stride: u32,
    },
    RuntimeArray {
        element: TypeId,
        stride: u32,
    },
    /// `members` indexes [`Module::members`](super::Module::members). The result of `frexp`, `modf`
    /// or `atomicCompareExchangeWeak` is named after its function and has [`Type::BUILTIN_RESULT`].
    Struct {
        name: NameId,
        members: List,
    },
    /// `buffer<N>`, with `N` in [`Type::size`].
    Buffer,
    /// `buffer`
    RuntimeBuffer,
    /// Only ever the declared type of a parameter: instructions describe memory by a [`Space`].
    Pointer {
        space: Space,
        store: TypeId,
    },
    Sampler {
        comparison: bool,
    },
    Texture {
        dimension: Dimension,
        class: TextureClass,
    },
    /// Textures, samplers, acceleration structures or buffers that share a binding. It is only ever the
    /// type of a global. `count` is 0 if the pipeline's layout decides it.
    BindingArray {
        element: TypeId,
        count: u32,
    },
    AccelerationStructure {
        vertex_return: bool,
    },
    /// Only ever the type of a `Var`, which is never loaded or stored.
    RayQuery {
        vertex_return: bool,
    },
}

/// A type with its layout.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    /// What it is.
    pub kind: TypeKind,
    /// Bytes, counting a runtime-sized array as one element.
    pub size: u32,
    /// Alignment in bytes.
    pub align: u32,
    /// A set of the constants below.
    pub flags: u16,
    /// The nesting depth, at most [`MAX_TYPE_DEPTH`](crate::base::limits::MAX_TYPE_DEPTH).
    pub depth: u16,
}

impl Type {
    /// Values of it can be made, loaded and stored.
    pub const CONSTRUCTIBLE: u16 = 1;
    /// It can be in a uniform or storage buffer.
    pub const HOST_SHAREABLE: u16 = 1 << 1;
    /// It is a scalar, an atomic or a composite.
    pub const PLAIN: u16 = 1 << 2;
    /// It is or contains an abstract number. No instruction has such a type.
    pub const ABSTRACT: u16 = 1 << 3;
    /// It is or contains an atomic.
    pub const HAS_ATOMIC: u16 = 1 << 4;
    /// It is or contains an array.
    pub const HAS_ARRAY: u16 = 1 << 5;
    /// It is or contains an `f16`, or another number of 16 bits.
    pub const HAS_F16: u16 = 1 << 6;
    /// Some of its bytes belong to no scalar. A lone `vec3` has none.
    pub const HAS_PADDING: u16 = 1 << 7;
    /// It is `buffer`, or is or ends in a runtime-sized array.
    pub const RUNTIME_SIZED: u16 = 1 << 8;
    /// It is an array or buffer whose size is an override-expression.
    pub const OVERRIDE_SIZED: u16 = 1 << 9;
    /// It is the structure that a builtin returns.
    pub const BUILTIN_RESULT: u16 = 1 << 10;
    /// It is a texture, a sampler or an acceleration structure, or a binding array of such.
    pub const HANDLE: u16 = 1 << 11;
    /// It is or contains a matrix.
    pub const HAS_MATRIX: u16 = 1 << 12;

    /// A type with no layout.
    #[inline]
    pub(crate) const fn opaque(kind: TypeKind, flags: u16) -> Self {
        Self {
            kind,
            size: 0,
            align: 1,
            flags,
            depth: 0,
        }
    }

    #[inline]
    const fn shaped(id: TypeId) -> Self {
        let (scalar, columns, rows) = (id.scalar(), id.columns(), id.rows());
        let (width, mut flags) = match scalar {
            Scalar::Bool => (4, 0),
            Scalar::AbstractInt | Scalar::AbstractFloat => (4, Self::ABSTRACT),
            Scalar::I32 | Scalar::U32 | Scalar::F32 => (4, Self::HOST_SHAREABLE),
            Scalar::F16 | Scalar::I16 | Scalar::U16 => (2, Self::HOST_SHAREABLE | Self::HAS_F16),
            Scalar::I64 | Scalar::U64 | Scalar::F64 => (8, Self::HOST_SHAREABLE),
        };
        flags |= Self::CONSTRUCTIBLE | Self::PLAIN;
        let align = width * rows.next_power_of_two();
        let (kind, size, depth) = match (columns, rows) {
            (1, 1) => (TypeKind::Scalar(scalar), width, 0),
            (1, _) => (
                TypeKind::Vector {
                    scalar,
                    size: rows as u8,
                },
                width * rows,
                1,
            ),
            (_, 1) => return Self::opaque(TypeKind::Void, 0),
            _ => {
                flags |= Self::HAS_MATRIX;
                if rows == 3 {
                    flags |= Self::HAS_PADDING;
                }
                let kind = TypeKind::Matrix {
                    scalar,
                    columns: columns as u8,
                    rows: rows as u8,
                };
                (kind, align * columns, 2)
            }
        };
        Self {
            kind,
            size,
            align,
            flags,
            depth,
        }
    }

    #[inline]
    const fn atomic(scalar: Scalar) -> Self {
        let flags = Self::HOST_SHAREABLE | Self::PLAIN | Self::HAS_ATOMIC;
        Self {
            kind: TypeKind::Atomic(scalar),
            size: scalar.bits() / 8,
            align: scalar.bits() / 8,
            flags,
            depth: 0,
        }
    }
}

/// The types that every module starts with.
pub(crate) static FIXED_TYPES: [Type; TypeId::FIXED] = {
    let mut types = [Type::opaque(TypeKind::Void, 0); TypeId::FIXED];
    let mut index = 0;
    while index < TypeId::SHAPED {
        types[index] = Type::shaped(TypeId::at(index));
        index += 1;
    }
    types[TypeId::SAMPLER.0 as usize] =
        Type::opaque(TypeKind::Sampler { comparison: false }, Type::HANDLE);
    types[TypeId::SAMPLER_COMPARISON.0 as usize] =
        Type::opaque(TypeKind::Sampler { comparison: true }, Type::HANDLE);
    let mut scalars = Scalar::ALL;
    while let [scalar, rest @ ..] = scalars {
        if let Some(atomic) = TypeId::atomic(*scalar) {
            types[atomic.0 as usize] = Type::atomic(*scalar);
        }
        scalars = rest;
    }
    types
};

/// What a resource of type `ty` is, or each of them if it is a binding array.
#[inline]
pub const fn bound_kind(types: &[Type], ty: TypeId) -> TypeKind {
    match types[ty.0 as usize].kind {
        TypeKind::BindingArray { element, .. } => types[element.0 as usize].kind,
        kind => kind,
    }
}

/// A member of a structure.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// Its name.
    pub name: NameId,
    /// The token of that name; 0 in a builtin's result, `RayDesc` or `RayIntersection`.
    pub token: TokenId,
    /// Its type.
    pub ty: TypeId,
    /// Bytes from the start of the structure.
    pub offset: u32,
    /// Bytes reserved, after `@size`.
    pub size: u32,
    /// Alignment, after `@align`.
    pub align: u32,
    /// Its role where the structure is an entry point's input or output.
    pub io: Io,
}
