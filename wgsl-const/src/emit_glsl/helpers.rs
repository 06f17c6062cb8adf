//! The GLSL functions and types that close the gaps between its meaning and WGSL's. A text gets those
//! that it mentions.

use crate::emit_text::helpers;

/// `textureLoad` of a level that is not 0, for each kind of texel.
macro_rules! fetch {
    ($($sampler:literal $at:literal)+) => {
        concat!($(fetch!(@one "" $sampler $at), fetch!(@one "i" $sampler $at), fetch!(@one "u" $sampler $at),)+)
    };
    (@one $kind:literal $sampler:literal $at:literal) => {
        concat!(
            $kind, "vec4 _fetch(highp ", $kind, $sampler, " t, ", $at, " at, uint level) {
	return texelFetch(t, _inside(at, textureSize(t, int(level))), int(level));
}
"
        )
    };
}

helpers! {
    Index = "index": "\
uint _index(uint i, uint count) { return min(i, count - 1u); }
uint _index(int i, uint count) { return min(uint(i), count - 1u); }
",
    CountTurn = "count_turn": "\
// Ends a loop after 2^64 turns, so that no compiler reasons from its being endless.
bool _count_turn(inout uvec2 turns) {
	turns += uvec2(1u, uint(turns.x == ~0u));
	return turns != uvec2(~0u);
}
",
    Barrier = "barrier": "\
void _barrier() {
	memoryBarrierShared();
	barrier();
}
",
    Linear = "linear": "\
uint _linear(uvec3 at, uvec3 size) { return at.x + size.x * (at.y + size.y * at.z); }
",
    ViewOffset = "view_offset": "\
uint _view_offset(uint offset, uint bytes, uint least, uint align) {
	return (min(offset, max(bytes, least) - least) & ~(align - 1u)) / 4u;
}
",
    ViewLength = "view_length": "\
uint _view_length(uint room, uint size, uint offset, uint stride) {
	return (max(min(room, size), offset + stride) - offset) / stride;
}
",
    Word = "word": "\
uint _word(highp usampler2D t, uint at, uint texel_words) {
	uint i = at / texel_words, width = uint(textureSize(t, 0).x);
	return texelFetch(t, ivec2(i % width, i / width), 0)[at % texel_words];
}
",

    Bytes = "bytes": "\
uvec4 _bytes(uint a) { return uvec4(a) >> uvec4(0u, 8u, 16u, 24u) & 255u; }
",
    SignedBytes = "signed_bytes": "\
ivec4 _signed_bytes(uint a) { return ivec4(uvec4(a) << uvec4(24u, 16u, 8u, 0u)) >> 24; }
",
    PackBytes = "pack_bytes": "\
uint _pack_bytes(uvec4 a) { return a.x & 255u | (a.y & 255u) << 8 | (a.z & 255u) << 16 | a.w << 24; }
",
    DotBytes = "dot_bytes" uses Bytes: "\
uint _dot_bytes(uint a, uint b) {
	uvec4 p = _bytes(a) * _bytes(b);
	return p.x + p.y + p.z + p.w;
}
",
    DotSignedBytes = "dot_signed_bytes" uses SignedBytes: "\
int _dot_signed_bytes(uint a, uint b) {
	ivec4 p = _signed_bytes(a) * _signed_bytes(b);
	return p.x + p.y + p.z + p.w;
}
",

    Inside = "inside": "\
ivec2 _inside(ivec2 at, ivec2 size) { return ivec2(min(uvec2(at), uvec2(size - 1))); }
ivec3 _inside(ivec3 at, ivec3 size) { return ivec3(min(uvec3(at), uvec3(size - 1))); }
",
    Fetch = "fetch" uses Inside: fetch!("sampler2D" "ivec2" "sampler2DArray" "ivec3" "sampler3D" "ivec3"),
    SampleInside = "sample_inside": "\
vec4 _sample_inside(highp sampler2D t, vec2 at) {
	vec2 margin = 0.5 / vec2(textureSize(t, 0));
	return textureLod(t, clamp(at, margin, 1.0 - margin), 0.0);
}
",

    Select<T> = "select": "$T _select_$T($T f, $T t, $B c) { return $T($(c$. ? t$. : f$.$)); }\n",
    Div<T> = "div": "\
$T _div_$T($T a, $T b) {
	return a / $T($(b$. == 0 || a$. == int(0x80000000) && b$. == -1 ? 1 : b$.$));
}
",
    Rem<T> = "rem": "\
$T _rem_$T($T a, $T b) {
	$U rest = $U(abs(a)) % max($U(abs(b)), 1u);
	return $T(rest) * sign(a);
}
",
    Frem<T> = "frem": "$T _frem_$T($T a, $T b) { return a - b * trunc(a / b); }\n",
    Dot<T> = "dot": "\
$S _dot_$T($T a, $T b) {
	$S sum = $S(0);
	for (int i = 0; i < $N; i++) sum += a[i] * b[i];
	return sum;
}
",
    Smoothstep<T> = "smoothstep": "\
$T _smoothstep_$T($T from, $T to, $T x) {
	$T t = clamp((x - from) / (to - from), 0.0, 1.0);
	return t * t * (3.0 - 2.0 * t);
}
",
    Quantize<T> = "quantize": "\
$T _quantize_$T($T x) { return $T($(unpackHalf2x16(packHalf2x16(vec2(x$.))).x$)); }
",
    Ldexp<T> = "ldexp": "\
$T _ldexp_$T($T x, $I e) {
	e = clamp(e, -252, 254);
	$I low = e >> 1;
	return x * intBitsToFloat(low + 127 << 23) * intBitsToFloat(e - low + 127 << 23);
}
",
    FrexpResult<T> = "frexp_result": "struct _frexp_result_$T { $T fract; $I exp; };\n",
    Frexp<T> = "frexp" uses FrexpResult: "\
_frexp_result_$T _frexp_$T($T x) {
	$U bits = floatBitsToUint(x), biased = bits >> 23 & 255u, normal = min(biased, 1u);
	return _frexp_result_$T(
		uintBitsToFloat(bits & 0x80000000u | (bits & 0x7fffffu | 0x3f000000u) * normal),
		$I((biased - 126u) * normal));
}
",
    ModfResult<T> = "modf_result": "struct _modf_result_$T { $T fract; $T whole; };\n",
    Modf<T> = "modf" uses ModfResult: "\
_modf_result_$T _modf_$T($T x) { return _modf_result_$T(x - trunc(x), trunc(x)); }
",
    ExchangeResult<T> = "exchange_result": "struct _exchange_result_$T { $T old_value; bool exchanged; };\n",
    Expected<T> = "expected": "$T _expected_$T;\n",
    Exchanged<T> = "exchanged" uses ExchangeResult Expected: "\
_exchange_result_$T _exchanged_$T($T old) { return _exchange_result_$T(old, old == _expected_$T); }
",

    BitCount<T> = "bit_count": "\
$U _bit_count_$T($T a) {
	$U n = $U(a) - ($U(a) >> 1 & 0x55555555u);
	n = (n & 0x33333333u) + (n >> 2 & 0x33333333u);
	return (n + (n >> 4) & 0x0f0f0f0fu) * 0x01010101u >> 24;
}
",
    LeadingZeros<T> = "leading_zeros" uses BitCount: "\
$T _leading_zeros_$T($T a) {
	$U n = $U(a);
	for (int shift = 1; shift < 32; shift *= 2) n |= n >> shift;
	return $T(_bit_count_$T($T(~n)));
}
",
    FindMsb<T> = "find_msb" uses LeadingZeros: "\
$T _find_msb_$T($T a) { return $T(31) - _leading_zeros_$T($T($(a$. < $S(0) ? ~a$. : a$.$))); }
",
    FindLsb<T> = "find_lsb" uses BitCount: "\
$U _find_lsb_$T($T a) {
	$U n = _bit_count_$T(~a & a - $T(1));
	return n | 0u - (n >> 5);
}
",
    ReverseBits<T> = "reverse_bits": "\
$T _reverse_bits_$T($T a) {
	$U n = $U(a) >> 16 | $U(a) << 16;
	n = n >> 8 & 0x00ff00ffu | (n & 0x00ff00ffu) << 8;
	n = n >> 4 & 0x0f0f0f0fu | (n & 0x0f0f0f0fu) << 4;
	n = n >> 2 & 0x33333333u | (n & 0x33333333u) << 2;
	return $T(n >> 1 & 0x55555555u | (n & 0x55555555u) << 1);
}
",
    ExtractBits<T> = "extract_bits": "\
$T _extract_bits_$T($T a, uint offset, uint count) {
	count = min(count, 32u - min(offset, 32u));
	return count == 0u ? $T(0) : a << 32u - offset - count >> 32u - count;
}
",
    InsertBits<T> = "insert_bits": "\
$T _insert_bits_$T($T a, $T bits, uint offset, uint count) {
	count = min(count, 32u - min(offset, 32u));
	if (count == 0u) return a;
	$T mask = $T(~0u >> 32u - count << offset);
	return a & ~mask | bits << offset & mask;
}
",
}
