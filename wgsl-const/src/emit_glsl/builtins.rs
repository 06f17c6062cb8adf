//! The template of each builtin function other than those of textures and views. One that has no
//! row is refused.

use super::syntax::Form;
use crate::emit_text::For;
use crate::ir::Builtin;
use crate::ir::scalars::{BOOL, F32, I32, U32};

/// A row for [`For::Every`] comes before the other rows of its builtin.
#[rustfmt::skip]
pub const ROWS: &[(Builtin, For, &str)] = {
    use {Builtin::*, For::*};
    &[
        (Abs, Every, "abs($0)"),
        (Abs, Of(U32), "$0:postfix"),
        (Acos, Every, "acos($0)"),
        (Acosh, Every, "acosh($0)"),
        (All, Every, "all($0)"),
        (All, Lone(BOOL), "$0:postfix"),
        (Any, Every, "any($0)"),
        (Any, Lone(BOOL), "$0:postfix"),
        (Asin, Every, "asin($0)"),
        (Asinh, Every, "asinh($0)"),
        (Atan, Every, "atan($0)"),
        (Atan2, Every, "atan($0, $1)"),
        (Atanh, Every, "atanh($0)"),
        (Ceil, Every, "ceil($0)"),
        // GLSL's `clamp` is undefined for bounds that are out of order.
        (Clamp, Every, "min(max($0, $1), $2)"),
        (Cos, Every, "cos($0)"),
        (Cosh, Every, "cosh($0)"),
        (CountLeadingZeros, Every, "$versioned"),
        (CountOneBits, Every, "$versioned"),
        (CountTrailingZeros, Every, "$versioned"),
        (Cross, Every, "cross($0, $1)"),
        (Degrees, Every, "degrees($0)"),
        (Determinant, Every, "determinant($0)"),
        (Distance, Every, "distance($0, $1)"),
        (Distance, Lone(F32), "abs($0:sum - $1:product)"),
        (Dot, Every, "dot($0, $1)"),
        (Dot, Of(I32 | U32), "@dot<0>($0, $1)"),
        (Dot4I8Packed, Every, "@dot_signed_bytes($0, $1)"),
        (Dot4U8Packed, Every, "@dot_bytes($0, $1)"),
        (Exp, Every, "exp($0)"),
        (Exp2, Every, "exp2($0)"),
        (ExtractBits, Every, "@extract_bits<T>($0, $1, $2)"),
        (FaceForward, Every, "faceforward($0, $1, $2)"),
        (FirstLeadingBit, Every, "$versioned"),
        (FirstTrailingBit, Every, "$versioned"),
        (Floor, Every, "floor($0)"),
        (Fma, Every, "($0:product * $1:prefix + $2:product)"),
        (Fract, Every, "fract($0)"),
        (Frexp, Every, "@frexp<0>($0)"),
        (InsertBits, Every, "@insert_bits<T>($0, $1, $2, $3)"),
        (InverseSqrt, Every, "inversesqrt($0)"),
        (Ldexp, Every, "$versioned"),
        (Length, Every, "length($0)"),
        (Length, Lone(F32), "abs($0)"),
        (Log, Every, "log($0)"),
        (Log2, Every, "log2($0)"),
        (Max, Every, "max($0, $1)"),
        (Min, Every, "min($0, $1)"),
        (Mix, Every, "mix($0, $1, $2)"),
        (Modf, Every, "@modf<0>($0)"),
        (Normalize, Every, "normalize($0)"),
        (Pow, Every, "pow($0, $1)"),
        (QuantizeToF16, Every, "@quantize<T>($0)"),
        (Radians, Every, "radians($0)"),
        (Reflect, Every, "reflect($0, $1)"),
        (Refract, Every, "refract($0, $1, $2)"),
        (ReverseBits, Every, "$versioned"),
        (Round, Every, "roundEven($0)"),
        (Saturate, Every, "clamp($0, 0.0, 1.0)"),
        // `?:` would take a derivative in its operands only for some invocations.
        (Select, Every, "@select<T>($0, $1, $2)"),
        (Sign, Every, "sign($0)"),
        (Sin, Every, "sin($0)"),
        (Sinh, Every, "sinh($0)"),
        // GLSL's is undefined for edges that are out of order.
        (Smoothstep, Every, "@smoothstep<T>($0, $1, $2)"),
        (Sqrt, Every, "sqrt($0)"),
        (Step, Every, "step($0, $1)"),
        (Tan, Every, "tan($0)"),
        // A driver's may be NaN where `exp(2x)` overflows. It rounds to 1 long before.
        (Tanh, Every, "tanh(clamp($0, -10.0, 10.0))"),
        (Transpose, Every, "transpose($0)"),
        (Trunc, Every, "trunc($0)"),

        (Pack2x16Float, Every, "packHalf2x16($0)"),
        (Pack2x16Snorm, Every, "packSnorm2x16($0)"),
        (Pack2x16Unorm, Every, "packUnorm2x16($0)"),
        (Pack4x8Snorm, Every, "$versioned"),
        (Pack4x8Unorm, Every, "$versioned"),
        (Pack4xI8, Every, "@pack_bytes(uvec4($0))"),
        (Pack4xI8Clamp, Every, "@pack_bytes(uvec4(clamp($0, -128, 127)))"),
        (Pack4xU8, Every, "@pack_bytes($0)"),
        (Pack4xU8Clamp, Every, "@pack_bytes(min($0, 255u))"),
        (Unpack2x16Float, Every, "unpackHalf2x16($0)"),
        (Unpack2x16Snorm, Every, "unpackSnorm2x16($0)"),
        (Unpack2x16Unorm, Every, "unpackUnorm2x16($0)"),
        (Unpack4x8Snorm, Every, "$versioned"),
        (Unpack4x8Unorm, Every, "$versioned"),
        (Unpack4xI8, Every, "@signed_bytes($0)"),
        (Unpack4xU8, Every, "@bytes($0)"),

        (ArrayLength, Every, "$size"),
        (BufferLength, Every, "$size"),

        (Dpdx, Every, "dFdx($0)"),
        (DpdxCoarse, Every, "dFdx($0)"),
        (DpdxFine, Every, "dFdx($0)"),
        (Dpdy, Every, "dFdy($0)"),
        (DpdyCoarse, Every, "dFdy($0)"),
        (DpdyFine, Every, "dFdy($0)"),
        (Fwidth, Every, "fwidth($0)"),
        (FwidthCoarse, Every, "fwidth($0)"),
        (FwidthFine, Every, "fwidth($0)"),

        (AtomicAdd, Every, "atomicAdd($atomic, $1)"),
        (AtomicAnd, Every, "atomicAnd($atomic, $1)"),
        (AtomicCompareExchangeWeak, Every, "@exchanged<1>(atomicCompSwap($atomic, @expected<1> = $1, $2))"),
        (AtomicExchange, Every, "atomicExchange($atomic, $1)"),
        (AtomicLoad, Every, "atomicOr($atomic, $zero)"),
        (AtomicMax, Every, "atomicMax($atomic, $1)"),
        (AtomicMin, Every, "atomicMin($atomic, $1)"),
        (AtomicOr, Every, "atomicOr($atomic, $1)"),
        (AtomicStore, Every, "atomicExchange($atomic, $1)"),
        (AtomicSub, Every, "atomicAdd($atomic, -($1))"),
        (AtomicXor, Every, "atomicXor($atomic, $1)"),

        (StorageBarrier, Every, "memoryBarrierBuffer();\nbarrier()$coherent"),
        (TextureBarrier, Every, "memoryBarrierImage();\nbarrier()$coherent"),
        (WorkgroupBarrier, Every, "@barrier()"),
        (WorkgroupUniformLoad, Every, "@barrier();\n$T $temporary = $uniformload;$named\n@barrier();"),
    ]
};

/// The templates of a builtin whose row is `$versioned`, for ES 3.00 and ES 3.10.
#[inline]
pub const fn versions(builtin: Builtin) -> (Form, Form) {
    use Form::*;
    match builtin {
        Builtin::CountLeadingZeros => (OwnLeadingZeros, LeadingZeros),
        Builtin::CountOneBits => (OwnBitCount, BitCount),
        Builtin::CountTrailingZeros => (OwnTrailingZeros, TrailingZeros),
        Builtin::FirstLeadingBit => (OwnFindMsb, FindMsb),
        Builtin::FirstTrailingBit => (OwnFindLsb, FindLsb),
        Builtin::Ldexp => (OwnLdexp, Ldexp),
        Builtin::ReverseBits => (OwnReverse, Reverse),
        Builtin::Pack4x8Snorm => (OwnPackSnorm, PackSnorm),
        Builtin::Pack4x8Unorm => (OwnPackUnorm, PackUnorm),
        Builtin::Unpack4x8Snorm => (OwnUnpackSnorm, UnpackSnorm),
        Builtin::Unpack4x8Unorm => (OwnUnpackUnorm, UnpackUnorm),
        _ => panic!("this builtin has one template"),
    }
}
