//! Spelling a type as WGSL does, whether the IR or reflection holds it.

use super::{Access, AddressSpace, ArrayLength, SampleType, TexelFormat, TextureDimension};
use crate::base::limits::MAX_TYPE_DEPTH;
use crate::base::message::Message;
use crate::ir::{self, Lexed, Space, TextureClass, TypeId};

/// Appends the name of a type of the IR.
#[inline]
pub(crate) const fn write_type(out: &mut Message, lexed: &Lexed, types: &[ir::Type], id: TypeId) {
    write(out, Held::Ir(lexed, types, id));
}

/// A type, where it is kept.
#[derive(Clone, Copy)]
pub(super) enum Held<'a> {
    Ir(&'a Lexed<'a>, &'a [ir::Type], TypeId),
    Reflected(super::Type<'a>),
}

/// What the outermost part of a name is made of. Scalars and address spaces are spelled already.
enum Outline<'a> {
    Word(&'a str),
    /// A struct, whose name is cut short if it is very long.
    Struct(&'a [u8]),
    /// The struct that this builtin returns.
    BuiltinResult(&'a [u8]),
    Atomic(&'a str),
    Vector(u32, &'a str),
    /// Columns and rows.
    Matrix(u32, u32, &'a str),
    /// The generator, the element and the length.
    Array(&'a str, Held<'a>, Argument),
    Pointer(&'a str, Held<'a>, Argument),
    Buffer(Argument),
    /// Whether it compares.
    Sampler(bool),
    /// Whether it is multisampled, and its scalar unless it holds depth.
    Texture(TextureDimension, bool, Option<&'a str>),
    StorageTexture(TextureDimension, TexelFormat, Access),
    ExternalTexture,
    /// A ray query or an acceleration structure, and whether it has `vertex_return`.
    Tracing(&'a str, bool),
}

/// The last template argument, which may be left out.
#[derive(Clone, Copy)]
enum Argument {
    Absent,
    Number(u32),
    Word(&'static str),
}

impl Argument {
    /// Appends it between `before` and `after`, or nothing.
    #[inline]
    const fn write<'m>(self, out: &'m mut Message, before: &str, after: &str) -> &'m mut Message {
        match self {
            Self::Absent => out,
            Self::Number(number) => out.text(before).number(number as i64).text(after),
            Self::Word(word) => out.text(before).text(word).text(after),
        }
    }
}

/// Appends the name of `ty`.
#[inline]
pub(super) const fn write(out: &mut Message, mut ty: Held<'_>) {
    // Only arrays and pointers enclose another type's name, and each encloses one.
    let mut open = [Argument::Absent; MAX_TYPE_DEPTH + 2];
    let mut depth = 0;
    loop {
        let outline = match ty {
            Held::Ir(lexed, types, id) => ir_outline(lexed, types, id),
            Held::Reflected(ty) => reflected_outline(ty),
        };
        write_start(out, &outline);
        let (Outline::Array(_, inner, last) | Outline::Pointer(_, inner, last)) = outline else {
            break;
        };
        (ty, open[depth]) = (inner, last);
        depth += 1;
    }
    while depth > 0 {
        depth -= 1;
        open[depth].write(out, ", ", "").text(">");
    }
}

/// Appends a name, up to the type that it encloses if there is one.
#[inline]
const fn write_start(out: &mut Message, outline: &Outline<'_>) {
    match *outline {
        Outline::Word(word) | Outline::Tracing(word, false) => out.text(word),
        Outline::Tracing(word, true) => out.text(word).text("<vertex_return>"),
        Outline::Struct(name) => out.name(name),
        Outline::BuiltinResult(builtin) => out.text("__").bytes(builtin).text("_result"),
        Outline::Atomic(scalar) => write_scalar(out.text("atomic"), scalar),
        Outline::Vector(len, scalar) => write_scalar(out.text("vec").number(len as i64), scalar),
        Outline::Matrix(columns, rows, scalar) => {
            out.text("mat").number(columns as i64).text("x");
            write_scalar(out.number(rows as i64), scalar)
        }
        Outline::Array(generator, ..) => out.text(generator).text("<"),
        Outline::Pointer(space, ..) => out.text("ptr<").text(space).text(", "),
        Outline::Buffer(size) => size.write(out.text("buffer"), "<", ">"),
        Outline::Sampler(false) => out.text("sampler"),
        Outline::Sampler(true) => out.text("sampler_comparison"),
        Outline::Texture(dimension, multisampled, scalar) => {
            let depth = if scalar.is_none() { "depth_" } else { "" };
            let samples = if multisampled { "multisampled_" } else { "" };
            out.text("texture_").text(depth).text(samples);
            match scalar {
                Some(scalar) => write_scalar(out.text(dimension.name()), scalar),
                None => out.text(dimension.name()),
            }
        }
        Outline::StorageTexture(dimension, format, access) => {
            out.text("texture_storage_").text(dimension.name());
            out.text("<").text(format.name()).text(", ");
            out.text(access.name()).text(">")
        }
        Outline::ExternalTexture => out.text("texture_external"),
    };
}

#[inline]
const fn write_scalar<'m>(out: &'m mut Message, scalar: &str) -> &'m mut Message {
    out.text("<").text(scalar).text(">")
}

#[inline]
const fn ir_outline<'a>(lexed: &'a Lexed, types: &'a [ir::Type], id: TypeId) -> Outline<'a> {
    use ir::TypeKind as Kind;
    let ty = &types[id.0 as usize];
    match ty.kind {
        Kind::Void => Outline::Word("no value"),
        Kind::Scalar(scalar) => Outline::Word(scalar.name()),
        Kind::Atomic(scalar) => Outline::Atomic(scalar.name()),
        Kind::Vector { scalar, size } => Outline::Vector(size as u32, scalar.name()),
        Kind::Matrix {
            scalar,
            columns,
            rows,
        } => Outline::Matrix(columns as u32, rows as u32, scalar.name()),
        Kind::Array { element, count, .. } => {
            Outline::Array("array", Held::Ir(lexed, types, element), ir_size(ty, count))
        }
        Kind::RuntimeArray { element, .. } => {
            Outline::Array("array", Held::Ir(lexed, types, element), Argument::Absent)
        }
        Kind::BindingArray { element, count } => {
            let len = if ty.flags & ir::Type::RUNTIME_SIZED == 0 {
                ir_size(ty, count)
            } else {
                Argument::Absent
            };
            Outline::Array("binding_array", Held::Ir(lexed, types, element), len)
        }
        Kind::AccelerationStructure { vertex_return } => {
            Outline::Tracing("acceleration_structure", vertex_return)
        }
        Kind::RayQuery { vertex_return } => Outline::Tracing("ray_query", vertex_return),
        Kind::Struct { name, .. } if ty.flags & ir::Type::BUILTIN_RESULT != 0 => {
            Outline::BuiltinResult(lexed.spelling(name))
        }
        Kind::Struct { name, .. } => Outline::Struct(lexed.shown(name)),
        Kind::Pointer { space, store } => {
            let access = match space {
                Space::StorageReadWrite => Argument::Word(Access::ReadWrite.name()),
                _ => Argument::Absent,
            };
            Outline::Pointer(space.name(), Held::Ir(lexed, types, store), access)
        }
        Kind::Buffer => Outline::Buffer(ir_size(ty, ty.size)),
        Kind::RuntimeBuffer => Outline::Buffer(Argument::Absent),
        Kind::Sampler { comparison } => Outline::Sampler(comparison),
        Kind::Texture { dimension, class } => match class {
            TextureClass::Sampled(of) => Outline::Texture(dimension, false, Some(of.name())),
            TextureClass::Multisampled(of) => Outline::Texture(dimension, true, Some(of.name())),
            TextureClass::Depth => Outline::Texture(dimension, false, None),
            TextureClass::DepthMultisampled => Outline::Texture(dimension, true, None),
            TextureClass::Storage(format, access) => {
                Outline::StorageTexture(dimension, format, access)
            }
            TextureClass::External => Outline::ExternalTexture,
        },
    }
}

#[inline]
const fn ir_size(ty: &ir::Type, size: u32) -> Argument {
    if ty.flags & ir::Type::OVERRIDE_SIZED != 0 {
        Argument::Word("(override)")
    } else {
        Argument::Number(size)
    }
}

#[inline]
const fn reflected_size(len: ArrayLength) -> Argument {
    match len {
        ArrayLength::Fixed(len) => Argument::Number(len),
        ArrayLength::Runtime => Argument::Absent,
        ArrayLength::Unresolved => Argument::Word("_"),
    }
}

#[inline]
const fn reflected_outline(ty: super::Type<'_>) -> Outline<'_> {
    use super::TypeKind as Kind;
    match ty.kind() {
        Kind::Scalar(scalar) => Outline::Word(scalar.name()),
        Kind::Atomic(scalar) => Outline::Atomic(scalar.name()),
        Kind::Vector { scalar, len } => Outline::Vector(len, scalar.name()),
        Kind::Matrix {
            scalar,
            columns,
            rows,
            ..
        } => Outline::Matrix(columns, rows, scalar.name()),
        Kind::Array { element, len, .. } => {
            Outline::Array("array", Held::Reflected(element), reflected_size(len))
        }
        Kind::BindingArray { element, len } => Outline::Array(
            "binding_array",
            Held::Reflected(element),
            reflected_size(len),
        ),
        Kind::AccelerationStructure { vertex_return } => {
            Outline::Tracing("acceleration_structure", vertex_return)
        }
        Kind::Struct => Outline::Word(ty.0.name()),
        Kind::Pointer {
            space,
            pointee,
            access,
        } => {
            let access = match space {
                AddressSpace::Storage => Argument::Word(access.name()),
                _ => Argument::Absent,
            };
            Outline::Pointer(space.name(), Held::Reflected(pointee), access)
        }
        Kind::Buffer { size: Some(size) } => Outline::Buffer(Argument::Number(size)),
        Kind::Buffer { size: None } => Outline::Buffer(Argument::Absent),
        Kind::Sampler { comparison } => Outline::Sampler(comparison),
        Kind::Texture(texture) => {
            let scalar = match texture.sample_type {
                SampleType::Depth => None,
                scalar => Some(scalar.name()),
            };
            Outline::Texture(texture.dimension, texture.multisampled, scalar)
        }
        Kind::StorageTexture {
            dimension,
            format,
            access,
        } => Outline::StorageTexture(dimension, format, access),
        Kind::ExternalTexture => Outline::ExternalTexture,
    }
}
