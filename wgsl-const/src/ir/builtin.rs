//! The builtin functions. Their signatures are in `ir::overloads`.

use crate::base::support::spelled;

spelled! {
    /// A builtin function. The variants are grouped in the order of [`Family`].
    pub enum Builtin {
        Abs = "abs", Acos = "acos", Acosh = "acosh", All = "all", Any = "any", Asin = "asin",
        Asinh = "asinh", Atan = "atan", Atan2 = "atan2", Atanh = "atanh", Bitcast = "bitcast",
        Ceil = "ceil", Clamp = "clamp", Cos = "cos", Cosh = "cosh",
        CountLeadingZeros = "countLeadingZeros", CountOneBits = "countOneBits",
        CountTrailingZeros = "countTrailingZeros", Cross = "cross", Degrees = "degrees",
        Determinant = "determinant", Distance = "distance", Dot = "dot",
        Dot4I8Packed = "dot4I8Packed", Dot4U8Packed = "dot4U8Packed", Exp = "exp", Exp2 = "exp2",
        ExtractBits = "extractBits", FaceForward = "faceForward",
        FirstLeadingBit = "firstLeadingBit", FirstTrailingBit = "firstTrailingBit",
        Floor = "floor", Fma = "fma", Fract = "fract", Frexp = "frexp", InsertBits = "insertBits",
        InverseSqrt = "inverseSqrt", Ldexp = "ldexp", Length = "length", Log = "log",
        Log2 = "log2", Max = "max", Min = "min", Mix = "mix", Modf = "modf",
        Normalize = "normalize", Pow = "pow", QuantizeToF16 = "quantizeToF16",
        Radians = "radians", Reflect = "reflect", Refract = "refract",
        ReverseBits = "reverseBits", Round = "round", Saturate = "saturate", Select = "select",
        Sign = "sign", Sin = "sin", Sinh = "sinh", Smoothstep = "smoothstep", Sqrt = "sqrt",
        Step = "step", Tan = "tan", Tanh = "tanh", Transpose = "transpose", Trunc = "trunc",
        Pack2x16Float = "pack2x16float", Pack2x16Snorm = "pack2x16snorm",
        Pack2x16Unorm = "pack2x16unorm", Pack4x8Snorm = "pack4x8snorm",
        Pack4x8Unorm = "pack4x8unorm", Pack4xI8 = "pack4xI8", Pack4xI8Clamp = "pack4xI8Clamp",
        Pack4xU8 = "pack4xU8", Pack4xU8Clamp = "pack4xU8Clamp",
        Unpack2x16Float = "unpack2x16float", Unpack2x16Snorm = "unpack2x16snorm",
        Unpack2x16Unorm = "unpack2x16unorm", Unpack4x8Snorm = "unpack4x8snorm",
        Unpack4x8Unorm = "unpack4x8unorm", Unpack4xI8 = "unpack4xI8", Unpack4xU8 = "unpack4xU8",

        ArrayLength = "arrayLength", BufferArrayView = "bufferArrayView",
        BufferLength = "bufferLength", BufferView = "bufferView",

        Dpdx = "dpdx", DpdxCoarse = "dpdxCoarse", DpdxFine = "dpdxFine", Dpdy = "dpdy",
        DpdyCoarse = "dpdyCoarse", DpdyFine = "dpdyFine", Fwidth = "fwidth",
        FwidthCoarse = "fwidthCoarse", FwidthFine = "fwidthFine",

        TextureDimensions = "textureDimensions", TextureGather = "textureGather",
        TextureGatherCompare = "textureGatherCompare", TextureLoad = "textureLoad",
        TextureNumLayers = "textureNumLayers", TextureNumLevels = "textureNumLevels",
        TextureNumSamples = "textureNumSamples", TextureSample = "textureSample",
        TextureSampleBaseClampToEdge = "textureSampleBaseClampToEdge",
        TextureSampleBias = "textureSampleBias", TextureSampleCompare = "textureSampleCompare",
        TextureSampleCompareLevel = "textureSampleCompareLevel",
        TextureSampleGrad = "textureSampleGrad", TextureSampleLevel = "textureSampleLevel",
        TextureStore = "textureStore",
        TextureAtomicAdd = "textureAtomicAdd", TextureAtomicAnd = "textureAtomicAnd",
        TextureAtomicMax = "textureAtomicMax", TextureAtomicMin = "textureAtomicMin",
        TextureAtomicOr = "textureAtomicOr", TextureAtomicXor = "textureAtomicXor",

        AtomicAdd = "atomicAdd", AtomicAnd = "atomicAnd",
        AtomicCompareExchangeWeak = "atomicCompareExchangeWeak", AtomicExchange = "atomicExchange",
        AtomicLoad = "atomicLoad", AtomicMax = "atomicMax", AtomicMin = "atomicMin",
        AtomicOr = "atomicOr", AtomicStore = "atomicStore", AtomicSub = "atomicSub",
        AtomicXor = "atomicXor",

        StorageBarrier = "storageBarrier", TextureBarrier = "textureBarrier",
        WorkgroupBarrier = "workgroupBarrier", WorkgroupUniformLoad = "workgroupUniformLoad",
        SubgroupBarrier = "subgroupBarrier",

        QuadBroadcast = "quadBroadcast", QuadSwapDiagonal = "quadSwapDiagonal",
        QuadSwapX = "quadSwapX", QuadSwapY = "quadSwapY", SubgroupAdd = "subgroupAdd",
        SubgroupAll = "subgroupAll", SubgroupAnd = "subgroupAnd", SubgroupAny = "subgroupAny",
        SubgroupBallot = "subgroupBallot", SubgroupBroadcast = "subgroupBroadcast",
        SubgroupBroadcastFirst = "subgroupBroadcastFirst", SubgroupElect = "subgroupElect",
        SubgroupExclusiveAdd = "subgroupExclusiveAdd",
        SubgroupExclusiveMul = "subgroupExclusiveMul",
        SubgroupInclusiveAdd = "subgroupInclusiveAdd",
        SubgroupInclusiveMul = "subgroupInclusiveMul", SubgroupMax = "subgroupMax",
        SubgroupMin = "subgroupMin", SubgroupMul = "subgroupMul", SubgroupOr = "subgroupOr",
        SubgroupShuffle = "subgroupShuffle", SubgroupShuffleDown = "subgroupShuffleDown",
        SubgroupShuffleUp = "subgroupShuffleUp", SubgroupShuffleXor = "subgroupShuffleXor",
        SubgroupXor = "subgroupXor",

        RayQueryInitialize = "rayQueryInitialize", RayQueryProceed = "rayQueryProceed",
        RayQueryConfirmIntersection = "rayQueryConfirmIntersection",
        RayQueryGenerateIntersection = "rayQueryGenerateIntersection",
        RayQueryTerminate = "rayQueryTerminate",
        RayQueryGetCandidateIntersection = "rayQueryGetCandidateIntersection",
        RayQueryGetCommittedIntersection = "rayQueryGetCommittedIntersection",
        GetCandidateHitVertexPositions = "getCandidateHitVertexPositions",
        GetCommittedHitVertexPositions = "getCommittedHitVertexPositions",
    }
}

/// A group of builtins that share their rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The `@const` functions, which compute from their arguments alone.
    Pure,
    /// Lengths and views of memory.
    Memory,
    /// Derivatives of a value.
    Derivative,
    /// Functions of a texture.
    Texture,
    /// Functions of an atomic.
    Atomic,
    /// Barriers, and `workgroupUniformLoad`.
    Barrier,
    /// Subgroup and quad operations.
    Subgroup,
    /// Functions of a ray query, in wgpu's dialect. Each counts as having side effects.
    Ray,
}

/// The family of each builtin, by its discriminant.
pub static FAMILIES: [Family; Builtin::COUNT] = {
    let mut families = [Family::Pure; Builtin::COUNT];
    let mut index = 1;
    while index < families.len() {
        families[index] = match Builtin::ALL[index] {
            Builtin::ArrayLength => Family::Memory,
            Builtin::Dpdx => Family::Derivative,
            Builtin::TextureDimensions => Family::Texture,
            Builtin::AtomicAdd => Family::Atomic,
            Builtin::StorageBarrier => Family::Barrier,
            Builtin::QuadBroadcast => Family::Subgroup,
            Builtin::RayQueryInitialize => Family::Ray,
            _ => families[index - 1],
        };
        index += 1;
    }
    families
};

impl Builtin {
    /// Whether it is one of the `textureAtomic` functions of wgpu's dialect.
    #[inline]
    pub const fn is_texture_atomic(self) -> bool {
        Self::TextureAtomicAdd as u8 <= self as u8 && self as u8 <= Self::TextureAtomicXor as u8
    }
}
