//! The HLSL functions and types that close the gaps between its meaning and WGSL's. A module gets
//! those that it mentions. Each has a name of its own for each type, so no call has to choose.

use super::Emitter;
use crate::emit_text::helpers;

helpers! {
    Index = "index": "uint _index(uint i, uint count) { return min(i, count - 1u); }\n",
    CountTurn = "count_turn": "\
// Ends a loop after 2^64 turns, so that no compiler reasons from its being endless.
bool _count_turn(inout uint2 turns) {
	turns += uint2(1u, turns.x == ~0u);
	return any(turns != ~0u);
}
",
    Select<T> = "select": "$T _select_$T($T f, $T t, $B c) { return $T($(c$. ? t$. : f$.$)); }\n",
    Set<T> = "set": "\
void _set_$T(inout $T whole, uint i, $C part) {
	i = min(i, $Nu - 1u);
	whole = $T($(i == $#u ? part : whole$.$));
}
",
    SetCell<T> = "set_cell" uses Set: "\
void _set_cell_$T(inout $T whole, uint i, uint j, $S cell) {
	$C column = whole[min(i, $Nu - 1u)];
	_set_$C(column, j, cell);
	_set_$T(whole, i, column);
}
",
    AssignIn = "assign_in": "\
#ifdef __HLSL_VERSION
#define _assign_in(A, array, part, T, value) array part = value
#else
// FXC cannot assign to an array in a structure by a run-time index, so it does that to a copy.
#define _assign_in(A, array, part, T, value) { T _part = value; A _copy = array; _copy part = _part; array = _copy; }
#endif
",

    Add<T> = "add": "$T _add_$T($T a, $T b) { return $T($U(a) + $U(b)); }\n",
    Sub<T> = "sub": "$T _sub_$T($T a, $T b) { return $T($U(a) - $U(b)); }\n",
    Mul<T> = "mul": "$T _mul_$T($T a, $T b) { return $T($U(a) * $U(b)); }\n",
    Abs<T> = "abs" uses Sub: "$T _abs_$T($T a) { return max(a, _sub_$T(0, a)); }\n",
    Divisor<T> = "divisor" uses Select Add: "\
// 1 in place of 0, and of -1 under the least number, which doubles to 0.
$T _divisor_$T($T a, $T b) { return _select_$T(b, 1, (b == 0) | ((b == -1) & (_add_$T(a, a) == 0))); }
",
    Div<T> = "div" uses Divisor: "$T _div_$T($T a, $T b) { return a / _divisor_$T(a, b); }\n",
    Rem<T> = "rem" uses Divisor: "\
$T _rem_$T($T a, $T b) {
	b = _divisor_$T(a, b);
	return a - a / b * b;
}
",
    FirstLeadingBit<T> = "first_leading_bit": "\
$T _first_leading_bit_$T($T a) { return $T(firstbithigh($U(a ^ (a >> 31u)))); }
",
    ExtractBits<T> = "extract_bits": "\
$T _extract_bits_$T($T a, uint offset, uint count) {
	offset = min(offset, 32u);
	count = min(count, 32u - offset);
	const $T top = $T($U(a) << ((32u - offset - count) & 31u));
	return count == 0u ? ($T)0 : top >> ((32u - count) & 31u);
}
",
    InsertBits<T> = "insert_bits": "\
$T _insert_bits_$T($T a, $T bits, uint offset, uint count) {
	offset = min(offset, 32u);
	count = min(count, 32u - offset);
	const uint mask = count == 0u ? 0u : ~0u >> ((32u - count) & 31u) << (offset & 31u);
	return $T(($U(a) & ~mask) | ($U(bits) << (offset & 31u) & mask));
}
",

    Frem<T> = "frem": "$T _frem_$T($T a, $T b) { return a - b * trunc(a / b); }\n",
    Acosh<T> = "acosh": "$T _acosh_$T($T x) { return log(x + sqrt(x * x - 1.0)); }\n",
    Asinh<T> = "asinh": "$T _asinh_$T($T x) { return $T(sign(x)) * log(abs(x) + sqrt(x * x + 1.0)); }\n",
    Atanh<T> = "atanh": "$T _atanh_$T($T x) { return 0.5 * log((1.0 + x) / (1.0 - x)); }\n",
    FaceForward<T> = "face_forward": "$T _face_forward_$T($T n, $T i, $T r) { return dot(i, r) < 0.0 ? n : -n; }\n",
    Ldexp<T> = "ldexp": "\
// In two steps, since the power may overflow where the result does not.
$T _ldexp_$T($T x, $I e) { return $T($F(x) * exp2($F(e >> 1u)) * exp2($F(e - (e >> 1u)))); }
",
    FrexpResult<T> = "frexp_result": "struct _frexp_result_$T { $T fract; $I exp; };\n",
    Frexp<T> = "frexp" uses FrexpResult: "\
_frexp_result_$T _frexp_$T($T x) {
	$F exponent;
	const $F fraction = frexp(abs($F(x)), exponent);
	const _frexp_result_$T result = {$T($F(sign(x)) * fraction), $I(exponent)};
	return result;
}
",
    ModfResult<T> = "modf_result": "struct _modf_result_$T { $T fract; $T whole; };\n",
    Modf<T> = "modf" uses ModfResult: "\
_modf_result_$T _modf_$T($T x) {
	const _modf_result_$T result = {x - trunc(x), trunc(x)};
	return result;
}
",
    FwidthCoarse<T> = "fwidth_coarse": "$T _fwidth_coarse_$T($T x) { return abs(ddx_coarse(x)) + abs(ddy_coarse(x)); }\n",
    FwidthFine<T> = "fwidth_fine": "$T _fwidth_fine_$T($T x) { return abs(ddx_fine(x)) + abs(ddy_fine(x)); }\n",

    Pack2x16 = "pack2x16": "uint _pack2x16(uint2 v) { return (v.x & 0xffffu) | v.y << 16u; }\n",
    Pack4x8 = "pack4x8": "\
uint _pack4x8(uint4 v) {
	v = (v & 0xffu) << uint4(0u, 8u, 16u, 24u);
	return v.x | v.y | v.z | v.w;
}
",
    Unpack2xU16 = "unpack2xu16": "uint2 _unpack2xu16(uint a) { return uint2(a & 0xffffu, a >> 16u); }\n",
    Unpack2xI16 = "unpack2xi16": "int2 _unpack2xi16(uint a) { return int2(a << 16u, a) >> 16u; }\n",
    Unpack4xU8 = "unpack4xu8": "uint4 _unpack4xu8(uint a) { return uint4(a, a >> 8u, a >> 16u, a >> 24u) & 0xffu; }\n",
    Unpack4xI8 = "unpack4xi8": "int4 _unpack4xi8(uint a) { return int4(a << 24u, a << 16u, a << 8u, a) >> 24u; }\n",
    Halves = "halves": "\
uint16_t2 _halves(uint a) { return uint16_t2(a & 0xffffu, a >> 16u); }
uint16_t4 _halves(uint2 a) { return uint16_t4(_halves(a.x), _halves(a.y)); }
",
    Words = "words": "\
uint _words(uint16_t2 a) { return uint(a.x) | uint(a.y) << 16u; }
uint2 _words(uint16_t4 a) { return uint2(_words(a.xy), _words(a.zw)); }
",

    Scratch<T> = "scratch": "static $T _scratch_$T;\n",
    ExchangeResult<T> = "exchange_result": "struct _exchange_result_$T { $T old_value; bool exchanged; };\n",
    InclusiveAdd<T> = "inclusive_add": "$T _inclusive_add_$T($T a) { return WavePrefixSum(a) + a; }\n",
    InclusiveMul<T> = "inclusive_mul": "$T _inclusive_mul_$T($T a) { return WavePrefixProduct(a) * a; }\n",
    SignedInclusiveAdd<T> = "signed_inclusive_add" uses Add: "\
$T _signed_inclusive_add_$T($T a) { return _add_$T(WavePrefixSum(a), a); }
",
    SignedInclusiveMul<T> = "signed_inclusive_mul" uses Mul: "\
$T _signed_inclusive_mul_$T($T a) { return _mul_$T(WavePrefixProduct(a), a); }
",
    CountSubgroups = "count_subgroups": "\
// Gives the number of this subgroup, and how many there are. Direct3D tells neither.
groupshared uint _subgroups_seen;
uint2 _count_subgroups(uint local_index) {
	if (local_index == 0u) _subgroups_seen = 0u;
	GroupMemoryBarrierWithGroupSync();
	uint id = 0u;
	if (WaveIsFirstLane()) InterlockedAdd(_subgroups_seen, 1u, id);
	GroupMemoryBarrierWithGroupSync();
	return uint2(WaveReadLaneFirst(id), _subgroups_seen);
}
",

    ViewOffset = "view_offset": "\
uint _view_offset(uint offset, uint bytes, uint least, uint align) {
	return min(offset, max(bytes, least) - least) & ~(align - 1u);
}
",
    ViewCount = "view_count": "\
uint _view_count(uint room, uint size, uint offset, uint stride) {
	return (max(min(room, size), offset + stride) - offset) / stride;
}
",
    SampleInside = "sample_inside": "\
float4 _sample_inside(Texture2D<float4> t, SamplerState s, float2 at) {
	uint2 size;
	t.GetDimensions(size.x, size.y);
	const float2 margin = 0.5f / float2(size);
	return t.SampleLevel(s, clamp(at, margin, 1.0f - margin), 0.0f);
}
",
}

impl Emitter<'_> {
    /// Writes the head of the module.
    #[inline]
    pub(super) const fn define_helpers(&mut self) {
        self.out.text.put_str("#pragma pack_matrix(row_major)\n");
        if self.out.helpers != 0 {
            self.out.text.put_str("\n");
            self.out.put_generic_helpers();
        }
    }
}
