//! The template of each builtin function other than those of textures and views.

use super::Emitter;
use super::expression::{Plan, plan};
use super::syntax::Syntax;
use super::template::{Pool, Rank, Template};
use crate::ir::{Builtin, List, TypeId};

/// The first arguments to which a row applies.
#[derive(Clone, Copy)]
enum For {
    Every,
    /// `i32` and its vectors.
    Signed,
    /// `u32` and its vectors.
    Unsigned,
    /// A lone `bool` or float.
    Scalar,
}

/// A row for [`For::Every`] comes before the other rows of its builtin.
#[rustfmt::skip]
const ROWS: &[(Builtin, For, &str)] = {
    use {Builtin::*, For::*};
    &[
        (Abs, Every, "metal::abs($0)"),
        (Abs, Signed, "wgsl::abs($0)"),
        (Acos, Every, "metal::acos($0)"),
        (Acosh, Every, "metal::acosh($0)"),
        (All, Every, "metal::all($0)"),
        (All, Scalar, "$0:postfix"),
        (Any, Every, "metal::any($0)"),
        (Any, Scalar, "$0:postfix"),
        (Asin, Every, "metal::asin($0)"),
        (Asinh, Every, "metal::asinh($0)"),
        (Atan, Every, "metal::atan($0)"),
        (Atan2, Every, "metal::atan2($0, $1)"),
        (Atanh, Every, "metal::atanh($0)"),
        (Ceil, Every, "metal::ceil($0)"),
        // Metal's `clamp` is undefined for bounds that are out of order.
        (Clamp, Every, "metal::min(metal::max($0, $1), $2)"),
        (Cos, Every, "metal::cos($0)"),
        (Cosh, Every, "metal::cosh($0)"),
        (CountLeadingZeros, Every, "metal::clz($0)"),
        (CountOneBits, Every, "metal::popcount($0)"),
        (CountTrailingZeros, Every, "metal::ctz($0)"),
        (Cross, Every, "metal::cross($0, $1)"),
        (Degrees, Every, "($0:product * $T(57.2957795))"),
        (Determinant, Every, "metal::determinant($0)"),
        (Distance, Every, "metal::distance($0, $1)"),
        (Distance, Scalar, "metal::abs($0:sum - $1:product)"),
        (Dot, Every, "metal::dot($0, $1)"),
        (Dot, Signed, "as_type<int>(wgsl::sum(wgsl::bits($0) * wgsl::bits($1)))"),
        (Dot, Unsigned, "wgsl::sum($0:product * $1:prefix)"),
        (Dot4I8Packed, Every, "as_type<int>(wgsl::sum(uint4(as_type<char4>($0)) * uint4(as_type<char4>($1))))"),
        (Dot4U8Packed, Every, "wgsl::sum(uint4(as_type<uchar4>($0)) * uint4(as_type<uchar4>($1)))"),
        (Exp, Every, "metal::exp($0)"),
        (Exp2, Every, "metal::exp2($0)"),
        (ExtractBits, Every, "wgsl::extract_bits($0, $1, $2)"),
        (FaceForward, Every, "metal::faceforward($0, $1, $2)"),
        (FirstLeadingBit, Every, "(31u - metal::clz($0))"),
        (FirstLeadingBit, Signed, "wgsl::first_leading_bit($0)"),
        (FirstTrailingBit, Every, "wgsl::first_trailing_bit($0)"),
        (Floor, Every, "metal::floor($0)"),
        (Fma, Every, "metal::fma($0, $1, $2)"),
        (Fract, Every, "metal::fract($0)"),
        (Frexp, Every, "wgsl::frexp<$T>($0)"),
        (InsertBits, Every, "wgsl::insert_bits($0, $1, $2, $3)"),
        (InverseSqrt, Every, "metal::rsqrt($0)"),
        (Ldexp, Every, "metal::ldexp($0, $1)"),
        (Length, Every, "metal::length($0)"),
        (Length, Scalar, "metal::abs($0)"),
        (Log, Every, "metal::log($0)"),
        (Log2, Every, "metal::log2($0)"),
        (Max, Every, "metal::max($0, $1)"),
        (Min, Every, "metal::min($0, $1)"),
        // Metal's is undefined for a factor outside 0 to 1.
        (Mix, Every, "wgsl::mix<$T>($0, $1, $2)"),
        (Modf, Every, "wgsl::modf<$T>($0)"),
        (Normalize, Every, "metal::normalize($0)"),
        (Pow, Every, "metal::pow($0, $1)"),
        (QuantizeToF16, Every, "$T($H($0))"),
        (Radians, Every, "($0:product * $T(0.0174532925))"),
        (Reflect, Every, "metal::reflect($0, $1)"),
        (Refract, Every, "metal::refract($0, $1, $2)"),
        (ReverseBits, Every, "metal::reverse_bits($0)"),
        (Round, Every, "metal::rint($0)"),
        (Saturate, Every, "metal::saturate($0)"),
        (Select, Every, "metal::select($0, $1, $2)"),
        (Sign, Every, "metal::sign($0)"),
        (Sign, Signed, "metal::clamp($0, $T(-1), $T(1))"),
        (Sin, Every, "metal::sin($0)"),
        (Sinh, Every, "metal::sinh($0)"),
        // Metal's is undefined for edges that are out of order.
        (Smoothstep, Every, "wgsl::smoothstep($0, $1, $2)"),
        (Sqrt, Every, "metal::sqrt($0)"),
        (Step, Every, "metal::step($0, $1)"),
        (Tan, Every, "metal::tan($0)"),
        // Under fast math, Metal's is NaN where `exp(2x)` overflows. It rounds to 1 long before.
        (Tanh, Every, "metal::tanh(metal::clamp($0, $T(-10), $T(10)))"),
        (Transpose, Every, "metal::transpose($0)"),
        (Trunc, Every, "metal::trunc($0)"),

        (Pack2x16Float, Every, "as_type<uint>(half2($0))"),
        (Pack2x16Snorm, Every, "metal::pack_float_to_snorm2x16($0)"),
        (Pack2x16Unorm, Every, "metal::pack_float_to_unorm2x16($0)"),
        (Pack4x8Snorm, Every, "metal::pack_float_to_snorm4x8($0)"),
        (Pack4x8Unorm, Every, "metal::pack_float_to_unorm4x8($0)"),
        (Pack4xI8, Every, "as_type<uint>(uchar4($0))"),
        (Pack4xI8Clamp, Every, "as_type<uint>(char4(metal::clamp($0, int4(-128), int4(127))))"),
        (Pack4xU8, Every, "as_type<uint>(uchar4($0))"),
        (Pack4xU8Clamp, Every, "as_type<uint>(uchar4(metal::min($0, uint4(255u))))"),
        (Unpack2x16Float, Every, "float2(as_type<half2>($0))"),
        (Unpack2x16Snorm, Every, "metal::unpack_snorm2x16_to_float($0)"),
        (Unpack2x16Unorm, Every, "metal::unpack_unorm2x16_to_float($0)"),
        (Unpack4x8Snorm, Every, "metal::unpack_snorm4x8_to_float($0)"),
        (Unpack4x8Unorm, Every, "metal::unpack_unorm4x8_to_float($0)"),
        (Unpack4xI8, Every, "int4(as_type<char4>($0))"),
        (Unpack4xU8, Every, "uint4(as_type<uchar4>($0))"),

        (ArrayLength, Every, "$length"),
        (BufferLength, Every, "$length"),

        (Dpdx, Every, "metal::dfdx($0)"),
        (DpdxCoarse, Every, "metal::dfdx($0)"),
        (DpdxFine, Every, "metal::dfdx($0)"),
        (Dpdy, Every, "metal::dfdy($0)"),
        (DpdyCoarse, Every, "metal::dfdy($0)"),
        (DpdyFine, Every, "metal::dfdy($0)"),
        (Fwidth, Every, "metal::fwidth($0)"),
        (FwidthCoarse, Every, "metal::fwidth($0)"),
        (FwidthFine, Every, "metal::fwidth($0)"),

        (AtomicAdd, Every, "metal::atomic_fetch_add_explicit(&$0, $1, metal::memory_order_relaxed)"),
        (AtomicAnd, Every, "metal::atomic_fetch_and_explicit(&$0, $1, metal::memory_order_relaxed)"),
        (AtomicCompareExchangeWeak, Every, "wgsl::exchange<$T>(&$0, $1, $2)"),
        (AtomicExchange, Every, "metal::atomic_exchange_explicit(&$0, $1, metal::memory_order_relaxed)"),
        (AtomicLoad, Every, "metal::atomic_load_explicit(&$0, metal::memory_order_relaxed)"),
        (AtomicMax, Every, "metal::atomic_fetch_max_explicit(&$0, $1, metal::memory_order_relaxed)"),
        (AtomicMin, Every, "metal::atomic_fetch_min_explicit(&$0, $1, metal::memory_order_relaxed)"),
        (AtomicOr, Every, "metal::atomic_fetch_or_explicit(&$0, $1, metal::memory_order_relaxed)"),
        (AtomicStore, Every, "metal::atomic_store_explicit(&$0, $1, metal::memory_order_relaxed)"),
        (AtomicSub, Every, "metal::atomic_fetch_sub_explicit(&$0, $1, metal::memory_order_relaxed)"),
        (AtomicXor, Every, "metal::atomic_fetch_xor_explicit(&$0, $1, metal::memory_order_relaxed)"),

        (StorageBarrier, Every, "metal::threadgroup_barrier(metal::mem_flags::mem_device)"),
        (TextureBarrier, Every, "metal::threadgroup_barrier(metal::mem_flags::mem_texture)"),
        (WorkgroupBarrier, Every, "metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup)"),
        (WorkgroupUniformLoad, Every, "wgsl::uniform_load<$T>($0)"),

        (QuadBroadcast, Every, "metal::quad_broadcast($0, ushort($1))"),
        (QuadSwapDiagonal, Every, "metal::quad_shuffle_xor($0, ushort(3))"),
        (QuadSwapX, Every, "metal::quad_shuffle_xor($0, ushort(1))"),
        (QuadSwapY, Every, "metal::quad_shuffle_xor($0, ushort(2))"),
        (SubgroupAdd, Every, "metal::simd_sum($0)"),
        (SubgroupAdd, Signed, "$T(metal::simd_sum($U($0)))"),
        (SubgroupAll, Every, "metal::simd_all($0)"),
        (SubgroupAnd, Every, "metal::simd_and($0)"),
        (SubgroupAny, Every, "metal::simd_any($0)"),
        (SubgroupBallot, Every, "uint4(as_type<uint2>(metal::simd_vote::vote_t(metal::simd_ballot($0))), 0u, 0u)"),
        (SubgroupBroadcast, Every, "metal::simd_broadcast($0, ushort($1))"),
        (SubgroupBroadcastFirst, Every, "metal::simd_broadcast_first($0)"),
        (SubgroupElect, Every, "metal::simd_is_first()"),
        (SubgroupExclusiveAdd, Every, "metal::simd_prefix_exclusive_sum($0)"),
        (SubgroupExclusiveAdd, Signed, "$T(metal::simd_prefix_exclusive_sum($U($0)))"),
        (SubgroupExclusiveMul, Every, "metal::simd_prefix_exclusive_product($0)"),
        (SubgroupExclusiveMul, Signed, "$T(metal::simd_prefix_exclusive_product($U($0)))"),
        (SubgroupInclusiveAdd, Every, "metal::simd_prefix_inclusive_sum($0)"),
        (SubgroupInclusiveAdd, Signed, "$T(metal::simd_prefix_inclusive_sum($U($0)))"),
        (SubgroupInclusiveMul, Every, "metal::simd_prefix_inclusive_product($0)"),
        (SubgroupInclusiveMul, Signed, "$T(metal::simd_prefix_inclusive_product($U($0)))"),
        (SubgroupMax, Every, "metal::simd_max($0)"),
        (SubgroupMin, Every, "metal::simd_min($0)"),
        (SubgroupMul, Every, "metal::simd_product($0)"),
        (SubgroupMul, Signed, "$T(metal::simd_product($U($0)))"),
        (SubgroupOr, Every, "metal::simd_or($0)"),
        (SubgroupShuffle, Every, "metal::simd_shuffle($0, ushort($1))"),
        (SubgroupShuffleDown, Every, "metal::simd_shuffle_down($0, ushort($1))"),
        (SubgroupShuffleUp, Every, "metal::simd_shuffle_up($0, ushort($1))"),
        (SubgroupShuffleXor, Every, "metal::simd_shuffle_xor($0, ushort($1))"),
        (SubgroupXor, Every, "metal::simd_xor($0)"),
    ]
};

static POOL: Pool<640, { ROWS.len() }> = {
    let (mut pool, mut rows) = (Pool::EMPTY, ROWS);
    while let [(_, _, text), rest @ ..] = rows {
        pool.add(text);
        rows = rest;
    }
    pool
};

/// The template of each builtin, for each [`For`].
static TEMPLATES: [[Template; 4]; Builtin::COUNT] = {
    let mut templates = [[Template::UNUSED; 4]; Builtin::COUNT];
    let mut index = 0;
    while index < ROWS.len() {
        let template = POOL.template(index, Rank::Postfix);
        match ROWS[index] {
            (builtin, For::Every, _) => templates[builtin as usize] = [template; 4],
            (builtin, first, _) => templates[builtin as usize][first as usize] = template,
        }
        index += 1;
    }
    templates
};

impl Emitter<'_> {
    #[inline]
    pub(super) const fn plan_builtin(&self, value: u32, builtin: Builtin, args: List) -> Plan {
        let List { start, end } = args;
        let mut first = For::Every;
        if start != end {
            let ty = self.values[self.operands[start as usize].0 as usize].ty;
            first = match (TypeId(ty.0 & !15), ty) {
                (TypeId::I32, _) => For::Signed,
                (TypeId::U32, _) => For::Unsigned,
                (_, TypeId::BOOL | TypeId::F32 | TypeId::F16) => For::Scalar,
                _ => For::Every,
            };
        }
        match builtin {
            Builtin::Clamp if self.has_constant_bounds(start as usize) => {
                return plan!(Syntax::OrderedClamp, value, start, end);
            }
            Builtin::Select if self.selects_whole_vector(value, start as usize) => {
                return plan!(Syntax::SelectWhole, value, start, end);
            }
            _ => {}
        }
        let template = &TEMPLATES[builtin as usize][first as usize];
        Plan {
            template,
            value,
            a: start,
            b: end,
        }
    }

    /// The checker has rejected constant bounds that are out of order.
    #[inline]
    const fn has_constant_bounds(&self, args: usize) -> bool {
        let constants = self.module.first_instruction;
        self.operands[args + 1].0 < constants && self.operands[args + 2].0 < constants
    }

    #[inline]
    const fn selects_whole_vector(&self, value: u32, args: usize) -> bool {
        let condition = self.values[self.operands[args + 2].0 as usize].ty;
        condition.0 != self.values[value as usize].ty.0 & 15
    }
}
