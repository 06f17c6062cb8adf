//! The signatures of the builtin functions, as rows that read like the specification.
//!
//! Within a row, every pattern with a `T` shares one scalar type, and every pattern with an `N` one
//! size. A texture's row stands for all the dimensions that it lists.

use crate::ir::scalars::{
    ANY, BITS_16, BOOL, CONCRETE_INTEGERS, CONCRETE_NUMBERS, F32, F64, FLOATS, NUMBERS, SIGNED,
    Scalars,
};
use crate::ir::{Builtin, Dimension, Scalar, TexelFormat, TypeId};

/// A parameter or a result.
#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    /// `T` or `vecN<T>`.
    Either,
    /// `T`
    Element,
    /// `vecN<T>`
    Vector,
    /// `vec3<T>`
    Vector3,
    /// `vecN<bool>`
    Mask,
    /// `i32` in the shape of `Either`; abstract if `T` is.
    Exponent,
    /// `matCxR<T>`
    Matrix,
    /// `matCxC<T>`
    Square,
    /// `matRxC<T>`, as a result.
    Transposed,
    /// Exactly this type.
    Exact(TypeId),
    /// `i32` or `u32`, whatever the other arguments are.
    Integer,
    /// A pointer to an `atomic<T>`.
    Atomic,
    /// A pointer to a runtime-sized array.
    RuntimeArray,
    /// A pointer to a buffer.
    Buffer,
    /// A pointer to workgroup memory that holds a constructible type or an atomic.
    Workgroup,
    /// As a result, what the `Workgroup` pointer holds.
    Loaded,
    /// As a result, the structure that is the builtin's own.
    Structure,
    /// As a result, the type in the template list, or a pointer to it.
    Template,
}

/// What an argument of a texture builtin is for.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// The texture.
    Texture,
    /// A `sampler`.
    Sampler,
    /// A `sampler_comparison`.
    Comparison,
    /// Coordinates in `f32`.
    Position,
    /// Coordinates in `i32` or `u32`.
    Address,
    /// The array index; absent unless the texture is arrayed.
    Layer,
    /// A whole mip level.
    Level,
    /// A mip level in `f32`.
    FloatLevel,
    /// A sample index.
    Sample,
    /// A mip bias.
    Bias,
    /// A depth to compare with.
    Reference,
    /// The gradient along x.
    GradientX,
    /// The gradient along y.
    GradientY,
    /// A constant offset; optional, and only for 2D and 3D textures.
    Offset,
    /// The constant channel to gather.
    Component,
    /// The value to store.
    Texel,
    /// The scalar that an atomic operation combines with a texel.
    Operand,
}

/// What a texture builtin returns.
#[derive(Clone, Copy, Debug)]
pub enum Yield {
    /// Nothing.
    Nothing,
    /// `f32` for a depth texture, else four channels.
    Texel,
    /// Four channels.
    Gathered,
    /// The size, in `u32`.
    Size,
    /// A `u32`.
    Count,
}

/// A parameter or the result of a ray query's builtin.
#[derive(Clone, Copy, Debug)]
pub enum RayPart {
    /// A pointer to a ray query.
    Query,
    /// A pointer to a `ray_query<vertex_return>`.
    VertexQuery,
    /// An acceleration structure, with `vertex_return` if the query has that.
    Scene,
    /// A `RayDesc`.
    Ray,
    /// A `RayIntersection`.
    Intersection,
    /// An `array<vec3f, 3>`.
    Triangle,
    /// Exactly this type.
    Just(TypeId),
}

/// A set of texture classes.
pub type Classes = u16;

pub const FLOAT_SAMPLED: Classes = 1;
pub const INTEGER_SAMPLED: Classes = 1 << 1;
pub const MULTISAMPLED: Classes = 1 << 2;
pub const DEPTH: Classes = 1 << 3;
pub const DEPTH_MULTISAMPLED: Classes = 1 << 4;
pub const EXTERNAL: Classes = 1 << 5;
pub const READ_STORAGE: Classes = 1 << 6;
pub const WRITE_STORAGE: Classes = 1 << 7;
pub const ATOMIC_32: Classes = 1 << 8;
pub const ATOMIC_64: Classes = 1 << 9;
/// An atomic texture is readable and writable too.
const ANY_CLASS: Classes = ATOMIC_32 - 1;
const SAMPLED: Classes = FLOAT_SAMPLED | INTEGER_SAMPLED;
const STORAGE: Classes = READ_STORAGE | WRITE_STORAGE;

/// The classes of a storage texture with the access mode `atomic`.
#[inline]
pub const fn atomic_classes(format: TexelFormat) -> Classes {
    match format {
        TexelFormat::R32Uint | TexelFormat::R32Sint => STORAGE | ATOMIC_32,
        TexelFormat::R64Uint => STORAGE | ATOMIC_64,
        _ => STORAGE,
    }
}

/// A set of dimensions, a bit for each by its discriminant.
pub type Dimensions = u8;

pub const ALL: Dimensions = (1 << Dimension::COUNT) - 1;
const D2: Dimensions = 1 << Dimension::D2 as u8;
const ARRAYED: Dimensions = 1 << Dimension::D2Array as u8 | 1 << Dimension::CubeArray as u8;
const NOT_1D: Dimensions = ALL & !(1 << Dimension::D1 as u8);
const FACES: Dimensions = NOT_1D & !(1 << Dimension::D3 as u8);
const NOT_CUBE: Dimensions = ALL & !(1 << Dimension::Cube as u8 | 1 << Dimension::CubeArray as u8);

/// One family of overloads.
#[derive(Clone, Copy, Debug)]
pub enum Overload {
    /// What `T` may be, the parameters, and the result.
    Of(Scalars, &'static [Pattern], Pattern),
    /// The textures that it takes, the parameters, and the result.
    Over(Classes, Dimensions, &'static [Role], Yield),
    /// The parameters and the result of a ray query's builtin.
    Tracing(&'static [RayPart], RayPart),
}

/// The overloads of each builtin, by its discriminant.
pub static OVERLOADS: [&[Overload]; Builtin::COUNT] = {
    let mut table: [&[Overload]; Builtin::COUNT] = [&[]; Builtin::COUNT];
    let mut index = 0;
    while index < table.len() {
        table[index] = rows(Builtin::ALL[index]);
        index += 1;
    }
    table
};

#[rustfmt::skip]
#[inline]
const fn rows(builtin: Builtin) -> &'static [Overload] {
    use {Builtin::*, Overload::*, Pattern::*, RayPart::*, Role::*};
    const ATOMIC_INTEGERS: Scalars = CONCRETE_INTEGERS & !BITS_16;
    const VOID: Pattern = Exact(TypeId::VOID);
    const BOOLEAN: Pattern = Exact(TypeId::BOOL);
    const UINT: Pattern = Exact(TypeId::U32);
    const VEC2F: Pattern = Exact(TypeId::vector(Scalar::F32, 2));
    const VEC4F: Pattern = Exact(TypeId::vector(Scalar::F32, 4));
    const VEC4I: Pattern = Exact(TypeId::vector(Scalar::I32, 4));
    const VEC4U: Pattern = Exact(TypeId::vector(Scalar::U32, 4));
    match builtin {
        Acos | Acosh | Asin | Asinh | Atan | Atanh | Cos | Cosh | Degrees | Exp | Exp2 | Log | Log2
        | Radians | Sin | Sinh | Tan | Tanh => &[Of(FLOATS & !F64, &[Either], Either)],
        Atan2 | Pow => &[Of(FLOATS & !F64, &[Either, Either], Either)],
        Ceil | Floor | Fract | InverseSqrt | Round | Saturate | Sqrt | Trunc => &[Of(FLOATS, &[Either], Either)],
        Step => &[Of(FLOATS, &[Either, Either], Either)],
        Fma | Smoothstep => &[Of(FLOATS, &[Either, Either, Either], Either)],
        Mix => &[
            Of(FLOATS, &[Either, Either, Either], Either),
            Of(FLOATS, &[Vector, Vector, Element], Vector),
        ],
        Abs => &[Of(NUMBERS, &[Either], Either)],
        Sign => &[Of(SIGNED, &[Either], Either)],
        Max | Min => &[Of(NUMBERS, &[Either, Either], Either)],
        Clamp => &[Of(NUMBERS, &[Either, Either, Either], Either)],
        All | Any => &[Of(BOOL, &[Either], Element)],
        Select => &[
            Of(ANY, &[Either, Either, BOOLEAN], Either),
            Of(ANY, &[Vector, Vector, Mask], Vector),
        ],
        Bitcast => &[Of(CONCRETE_NUMBERS, &[Either], Template)],
        CountLeadingZeros | CountOneBits | CountTrailingZeros | FirstLeadingBit | FirstTrailingBit
        | ReverseBits => &[Of(CONCRETE_INTEGERS, &[Either], Either)],
        ExtractBits => &[Of(CONCRETE_INTEGERS, &[Either, UINT, UINT], Either)],
        InsertBits => &[Of(CONCRETE_INTEGERS, &[Either, Either, UINT, UINT], Either)],
        Cross => &[Of(FLOATS, &[Vector3, Vector3], Vector3)],
        Dot => &[Of(NUMBERS, &[Vector, Vector], Element)],
        Length => &[Of(FLOATS, &[Either], Element)],
        Distance => &[Of(FLOATS, &[Either, Either], Element)],
        Normalize => &[Of(FLOATS, &[Vector], Vector)],
        Reflect => &[Of(FLOATS, &[Vector, Vector], Vector)],
        Refract => &[Of(FLOATS, &[Vector, Vector, Element], Vector)],
        FaceForward => &[Of(FLOATS, &[Vector, Vector, Vector], Vector)],
        Determinant => &[Of(FLOATS, &[Square], Element)],
        Transpose => &[Of(FLOATS, &[Matrix], Transposed)],
        Frexp | Modf => &[Of(FLOATS, &[Either], Structure)],
        Ldexp => &[Of(FLOATS, &[Either, Exponent], Either)],
        QuantizeToF16 | Dpdx | DpdxCoarse | DpdxFine | Dpdy | DpdyCoarse | DpdyFine | Fwidth
        | FwidthCoarse | FwidthFine => &[Of(F32, &[Either], Either)],

        Dot4I8Packed => &[Of(ANY, &[UINT, UINT], Exact(TypeId::I32))],
        Dot4U8Packed => &[Of(ANY, &[UINT, UINT], UINT)],
        Pack2x16Float | Pack2x16Snorm | Pack2x16Unorm => &[Of(ANY, &[VEC2F], UINT)],
        Pack4x8Snorm | Pack4x8Unorm => &[Of(ANY, &[VEC4F], UINT)],
        Pack4xI8 | Pack4xI8Clamp => &[Of(ANY, &[VEC4I], UINT)],
        Pack4xU8 | Pack4xU8Clamp => &[Of(ANY, &[VEC4U], UINT)],
        Unpack2x16Float | Unpack2x16Snorm | Unpack2x16Unorm => &[Of(ANY, &[UINT], VEC2F)],
        Unpack4x8Snorm | Unpack4x8Unorm => &[Of(ANY, &[UINT], VEC4F)],
        Unpack4xI8 => &[Of(ANY, &[UINT], VEC4I)],
        Unpack4xU8 => &[Of(ANY, &[UINT], VEC4U)],

        ArrayLength => &[Of(ANY, &[RuntimeArray], UINT)],
        BufferLength => &[Of(ANY, &[Buffer], UINT)],
        BufferView => &[Of(ANY, &[Buffer, Integer], Template)],
        BufferArrayView => &[Of(ANY, &[Buffer, Integer, Integer], Template)],

        TextureDimensions => &[
            Over(ANY_CLASS, ALL, &[Texture], Yield::Size),
            Over(SAMPLED | DEPTH, ALL, &[Texture, Level], Yield::Size),
        ],
        TextureNumLayers => &[Over(SAMPLED | DEPTH | STORAGE, ARRAYED, &[Texture], Yield::Count)],
        TextureNumLevels => &[Over(SAMPLED | DEPTH, ALL, &[Texture], Yield::Count)],
        TextureNumSamples => &[Over(MULTISAMPLED | DEPTH_MULTISAMPLED, D2, &[Texture], Yield::Count)],
        TextureLoad => &[
            Over(SAMPLED | DEPTH, NOT_CUBE, &[Texture, Address, Layer, Level], Yield::Texel),
            Over(MULTISAMPLED | DEPTH_MULTISAMPLED, D2, &[Texture, Address, Sample], Yield::Texel),
            Over(EXTERNAL | READ_STORAGE, NOT_CUBE, &[Texture, Address, Layer], Yield::Texel),
        ],
        TextureStore => &[Over(WRITE_STORAGE, NOT_CUBE, &[Texture, Address, Layer, Texel], Yield::Nothing)],
        TextureAtomicAdd | TextureAtomicAnd | TextureAtomicOr | TextureAtomicXor => {
            &[Over(ATOMIC_32, NOT_CUBE, &[Texture, Address, Layer, Operand], Yield::Nothing)]
        }
        TextureAtomicMax | TextureAtomicMin => {
            &[Over(ATOMIC_32 | ATOMIC_64, NOT_CUBE, &[Texture, Address, Layer, Operand], Yield::Nothing)]
        }
        TextureGather => &[
            Over(SAMPLED, FACES, &[Component, Texture, Sampler, Position, Layer, Offset], Yield::Gathered),
            Over(DEPTH, FACES, &[Texture, Sampler, Position, Layer, Offset], Yield::Gathered),
        ],
        TextureGatherCompare => &[
            Over(DEPTH, FACES, &[Texture, Comparison, Position, Layer, Reference, Offset], Yield::Gathered),
        ],
        TextureSample => &[
            Over(FLOAT_SAMPLED | DEPTH, ALL, &[Texture, Sampler, Position, Layer, Offset], Yield::Texel),
        ],
        TextureSampleBaseClampToEdge => &[
            Over(FLOAT_SAMPLED | EXTERNAL, D2, &[Texture, Sampler, Position], Yield::Texel),
        ],
        TextureSampleBias => &[
            Over(FLOAT_SAMPLED, NOT_1D, &[Texture, Sampler, Position, Layer, Bias, Offset], Yield::Texel),
        ],
        TextureSampleCompare | TextureSampleCompareLevel => &[
            Over(DEPTH, FACES, &[Texture, Comparison, Position, Layer, Reference, Offset], Yield::Texel),
        ],
        TextureSampleGrad => &[
            Over(FLOAT_SAMPLED, NOT_1D, &[Texture, Sampler, Position, Layer, GradientX, GradientY, Offset], Yield::Texel),
        ],
        TextureSampleLevel => &[
            Over(FLOAT_SAMPLED, ALL, &[Texture, Sampler, Position, Layer, FloatLevel, Offset], Yield::Texel),
            Over(DEPTH, FACES, &[Texture, Sampler, Position, Layer, Level, Offset], Yield::Texel),
        ],

        AtomicLoad => &[Of(ATOMIC_INTEGERS | F32, &[Atomic], Element)],
        AtomicStore => &[Of(ATOMIC_INTEGERS | F32, &[Atomic, Element], VOID)],
        AtomicAdd | AtomicExchange | AtomicSub => &[Of(ATOMIC_INTEGERS | F32, &[Atomic, Element], Element)],
        AtomicAnd | AtomicMax | AtomicMin | AtomicOr | AtomicXor => &[Of(ATOMIC_INTEGERS, &[Atomic, Element], Element)],
        AtomicCompareExchangeWeak => &[Of(ATOMIC_INTEGERS, &[Atomic, Element, Element], Structure)],

        StorageBarrier | SubgroupBarrier | TextureBarrier | WorkgroupBarrier => &[Of(ANY, &[], VOID)],
        WorkgroupUniformLoad => &[Of(ANY, &[Workgroup], Loaded)],

        QuadSwapDiagonal | QuadSwapX | QuadSwapY | SubgroupAdd | SubgroupBroadcastFirst
        | SubgroupExclusiveAdd | SubgroupExclusiveMul | SubgroupInclusiveAdd | SubgroupInclusiveMul
        | SubgroupMax | SubgroupMin | SubgroupMul => &[Of(CONCRETE_NUMBERS, &[Either], Either)],
        SubgroupAnd | SubgroupOr | SubgroupXor => &[Of(CONCRETE_INTEGERS, &[Either], Either)],
        QuadBroadcast | SubgroupBroadcast | SubgroupShuffle => &[Of(CONCRETE_NUMBERS, &[Either, Integer], Either)],
        SubgroupShuffleDown | SubgroupShuffleUp | SubgroupShuffleXor => &[Of(CONCRETE_NUMBERS, &[Either, UINT], Either)],
        SubgroupAll | SubgroupAny => &[Of(ANY, &[BOOLEAN], BOOLEAN)],
        SubgroupBallot => &[Of(ANY, &[BOOLEAN], VEC4U)],
        SubgroupElect => &[Of(ANY, &[], BOOLEAN)],

        RayQueryInitialize => &[Tracing(&[Query, Scene, Ray], Just(TypeId::VOID))],
        RayQueryProceed => &[Tracing(&[Query], Just(TypeId::BOOL))],
        RayQueryConfirmIntersection | RayQueryTerminate => &[Tracing(&[Query], Just(TypeId::VOID))],
        RayQueryGenerateIntersection => &[Tracing(&[Query, Just(TypeId::F32)], Just(TypeId::VOID))],
        RayQueryGetCandidateIntersection | RayQueryGetCommittedIntersection => {
            &[Tracing(&[Query], Intersection)]
        }
        GetCandidateHitVertexPositions | GetCommittedHitVertexPositions => {
            &[Tracing(&[VertexQuery], Triangle)]
        }
    }
}
