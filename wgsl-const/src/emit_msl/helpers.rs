//! The MSL functions and types that close the gaps between Metal's meaning and WGSL's. A module
//! gets those that it mentions, in `namespace wgsl`: WGSL reserves that word, so no name meets it.

use super::Emitter;
use crate::base::wide::piece;
use crate::emit_text::helpers;

/// Metal has no pointer that fits every address space, so these come once for each.
macro_rules! exchange {
    ($space:literal) => {
        concat!(
            "template <class R, class A, class T> R exchange(",
            $space,
            " A* atomic, T expected, T desired) {
	const bool exchanged = metal::atomic_compare_exchange_weak_explicit(
			atomic, &expected, desired, metal::memory_order_relaxed, metal::memory_order_relaxed);
	return R{expected, exchanged};
}
"
        )
    };
}

/// A store to one component of a vector of `bool`, as a store of the whole vector.
macro_rules! set_component {
    ($space:literal) => {
        concat!(
            "template <int N> void set_component(",
            $space,
            " metal::vec<bool, N>& v, uint i, bool x) {
	metal::vec<uint, N> indices;
	for (int k = 0; k < N; k++) indices[k] = uint(k);
	v = metal::select(v, metal::vec<bool, N>(x), indices == metal::min(i, uint(N - 1)));
}
"
        )
    };
}

/// These stand outside the namespace, where a call finds the overloads for the module's structures.
macro_rules! stores {
    ($space:literal) => {
        concat!(
            "
// Assigns without writing to padding.
template <class T> void _store(",
            $space,
            " metal::vec<T, 3>& to, metal::vec<T, 3> from) {
	to.x = from.x;
	to.y = from.y;
	to.z = from.z;
}
template <class T, int N> void _store(",
            $space,
            " metal::matrix<T, N, 3>& to, metal::matrix<T, N, 3> from) {
	for (int i = 0; i < N; i++) _store(to[i], from[i]);
}
template <class T, uint N> void _store(",
            $space,
            " wgsl::array<T, N>& to, wgsl::array<T, N> from) {
	for (uint i = 0u; i < N; i++) _store(to.at[i], from.at[i]);
}
"
        )
    };
}

/// The body of `workgroupUniformLoad`.
macro_rules! between_barriers {
    ($load:literal) => {
        concat!(
            " {
	metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
	const T value = ",
            $load,
            ";
	metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
	return value;
}
"
        )
    };
}

helpers! {
    Array = "array": "array { T at[N]; };\n",
    Aliases = "aliases": "\
typedef int __attribute__((may_alias)) any_int;
typedef uint __attribute__((may_alias)) any_uint;
typedef float __attribute__((may_alias)) any_float;
typedef half __attribute__((may_alias)) any_half;
",
    Index = "index": "uint index(uint i, uint count) { return metal::min(i, count - 1u); }\n",
    CountTurn = "count_turn": "\
// Ends a loop after 2^64 turns, so that no compiler reasons from its being endless.
bool count_turn(thread uint2& turns) {
	turns += uint2(1u, uint(turns.x == ~0u));
	return metal::any(turns != uint2(~0u));
}
",

    Bits = "bits": "\
uint bits(int a) { return as_type<uint>(a); }
uint2 bits(int2 a) { return as_type<uint2>(a); }
uint3 bits(int3 a) { return as_type<uint3>(a); }
uint4 bits(int4 a) { return as_type<uint4>(a); }
",
    Add = "add" uses Bits: "template <class T> T add(T a, T b) { return as_type<T>(bits(a) + bits(b)); }\n",
    Sub = "sub" uses Bits: "template <class T> T sub(T a, T b) { return as_type<T>(bits(a) - bits(b)); }\n",
    Mul = "mul" uses Bits: "template <class T> T mul(T a, T b) { return as_type<T>(bits(a) * bits(b)); }\n",
    Shl = "shl" uses Bits: "template <class T, class U> T shl(T a, U b) { return as_type<T>(bits(a) << (b & 31u)); }\n",
    Abs = "abs" uses Sub: "template <class T> T abs(T a) { return metal::select(a, sub(T(0), a), a < T(0)); }\n",
    Divisor = "divisor": "\
template <class T> T divisor(T a, T b) {
	return metal::select(b, T(1), (b == T(0)) | ((a == T(-2147483647 - 1)) & (b == T(-1))));
}
",
    Div = "div" uses Divisor: "template <class T> T div(T a, T b) { return a / divisor(a, b); }\n",
    Rem = "rem" uses Divisor: "\
template <class T> T rem(T a, T b) {
	const T safe = divisor(a, b);
	return a - a / safe * safe;
}
",
    Opaque = "opaque": "\
// Hides a dividend from an optimisation that Apple silicon gets wrong.
volatile constexpr constant uint zero = 0u;
template <class T> T opaque(T a) { return a + T(zero); }
",
    Udiv = "udiv" uses Opaque: "template <class T> T udiv(T a, T b) { return opaque(a) / metal::max(b, T(1u)); }\n",
    Urem = "urem" uses Opaque: "template <class T> T urem(T a, T b) { return opaque(a) % metal::max(b, T(1u)); }\n",
    Sum = "sum": "\
uint sum(uint2 v) { return v.x + v.y; }
uint sum(uint3 v) { return v.x + v.y + v.z; }
uint sum(uint4 v) { return v.x + v.y + v.z + v.w; }
",
    FirstLeadingBit = "first_leading_bit": "\
template <class T> T first_leading_bit(T a) { return T(31) - metal::clz(metal::select(a, ~a, a < T(0))); }
",
    FirstTrailingBit = "first_trailing_bit": "\
template <class T> T first_trailing_bit(T a) { return metal::select(metal::ctz(a), ~T(0), a == T(0)); }
",
    ExtractBits = "extract_bits": "\
template <class T> T extract_bits(T a, uint offset, uint count) {
	offset = metal::min(offset, 32u);
	return metal::extract_bits(a, offset, metal::min(count, 32u - offset));
}
",
    InsertBits = "insert_bits": "\
template <class T> T insert_bits(T a, T bits, uint offset, uint count) {
	offset = metal::min(offset, 32u);
	return metal::insert_bits(a, bits, offset, metal::min(count, 32u - offset));
}
",

    // For integers of 16 and 64 bits.
    OtherAliases = "other_aliases": "\
typedef short __attribute__((may_alias)) any_short;
typedef ushort __attribute__((may_alias)) any_ushort;
typedef long __attribute__((may_alias)) any_long;
typedef ulong __attribute__((may_alias)) any_ulong;
",
    Wide = "wide": "\
template <class T> ulong wide(T a) { return ulong(a); }
template <class T, int N> metal::vec<ulong, N> wide(metal::vec<T, N> a) { return metal::vec<ulong, N>(a); }
",
    Magnitude = "magnitude" uses Wide: "\
template <class T> T magnitude(T a) { return metal::select(a, T(0ul - wide(a)), a < T(0)); }
",
    SafeDivisor = "safe_divisor": "\
template <class T> T safe_divisor(T a, T b, T least) {
	return metal::select(b, T(1), (b == T(0)) | ((a == least) & (b == T(-1))));
}
",
    Quotient = "quotient" uses SafeDivisor: "\
template <class T> T quotient(T a, T b, T least) { return T(a / safe_divisor(a, b, least)); }
",
    Residue = "residue" uses SafeDivisor: "\
template <class T> T residue(T a, T b, T least) {
	const T safe = safe_divisor(a, b, least);
	return T(a - a / safe * safe);
}
",
    Total = "total": "\
ulong total(ulong2 v) { return v.x + v.y; }
ulong total(ulong3 v) { return v.x + v.y + v.z; }
ulong total(ulong4 v) { return v.x + v.y + v.z + v.w; }
",
    LeadingBit = "leading_bit": "\
template <class T> T leading_bit(T a, T top) { return T(top - metal::clz(metal::select(a, T(~a), a < T(0)))); }
",
    TrailingBit = "trailing_bit": "\
template <class T> T trailing_bit(T a) { return metal::select(metal::ctz(a), T(-1), a == T(0)); }
",
    ExtractField = "extract_field": "\
template <class T> T extract_field(T a, uint offset, uint count, uint width) {
	offset = metal::min(offset, width);
	return metal::extract_bits(a, offset, metal::min(count, width - offset));
}
",
    InsertField = "insert_field": "\
template <class T> T insert_field(T a, T bits, uint offset, uint count, uint width) {
	offset = metal::min(offset, width);
	return metal::insert_bits(a, bits, offset, metal::min(count, width - offset));
}
",

    Frem = "frem": "template <class T> T frem(T a, T b) { return a - b * metal::trunc(a / b); }\n",
    Mix = "mix": "template <class T> T mix(T a, T b, T t) { return a * (T(1) - t) + b * t; }\n",
    Smoothstep = "smoothstep": "\
template <class T> T smoothstep(T from, T to, T x) {
	const T t = metal::saturate((x - from) / (to - from));
	return t * t * (T(3) - T(2) * t);
}
",
    FrexpResult = "frexp_result": "template <class T, class E> struct frexp_result { T fract; E exp; };\n",
    Frexp = "frexp": "\
template <class R, class T> R frexp(T x) {
	R result;
	result.fract = metal::frexp(x, result.exp);
	return result;
}
",
    ModfResult = "modf_result": "template <class T, class W> struct modf_result { T fract; W whole; };\n",
    Modf = "modf": "\
template <class R, class T> R modf(T x) {
	R result;
	result.fract = metal::modf(x, result.whole);
	return result;
}
",

    ExchangeResult = "exchange_result": "template <class T, class B> struct exchange_result { T old_value; B exchanged; };\n",
    Exchange = "exchange": concat!(exchange!("device"), exchange!("threadgroup")),
    Ballot = "ballot": "\
// Metal leaves the bits beyond the subgroup's size undefined.
uint4 ballot(metal::simd_vote votes, uint size) {
	const uint2 bits = as_type<uint2>(metal::simd_vote::vote_t(votes));
	const uint low = metal::min(size, 32u);
	return uint4(metal::extract_bits(bits.x, 0u, low), metal::extract_bits(bits.y, 0u, size - low), 0u, 0u);
}
",
    SetComponent = "set_component": concat!(set_component!("thread"), set_component!("threadgroup")),
    UniformLoad = "uniform_load": concat!(
        "template <class T, class S> T uniform_load(threadgroup S& from)",
        between_barriers!("from"),
        "template <class T> T uniform_load(threadgroup metal::atomic_int& from)",
        between_barriers!("metal::atomic_load_explicit(&from, metal::memory_order_relaxed)"),
        "template <class T> T uniform_load(threadgroup metal::atomic_uint& from)",
        between_barriers!("metal::atomic_load_explicit(&from, metal::memory_order_relaxed)"),
    ),
    Memory = "memory": "template <class T> struct memory { uint4 words[(sizeof(T) + 15) / 16]; };\n",
    Clear = "clear": "\
template <class T> void clear(threadgroup T& memory, uint first, uint step) {
	if (alignof(T) >= 4) {
		for (uint i = first; i < sizeof(T) / 4; i += step) reinterpret_cast<threadgroup uint*>(&memory)[i] = 0u;
	} else {
		for (uint i = first; i < sizeof(T); i += step) reinterpret_cast<threadgroup uchar*>(&memory)[i] = 0u;
	}
}
",
    ViewOffset = "view_offset": "\
uint view_offset(uint offset, uint bytes, uint least, uint align) {
	return metal::min(offset, metal::max(bytes, least) - least) & ~(align - 1u);
}
",
    ViewLength = "view_length" uses Opaque: "\
uint view_length(uint room, uint size, uint offset, uint stride) {
	return opaque(metal::max(metal::min(room, size), offset + stride) - offset) / stride;
}
",

    Layer = "layer": "\
template <class X> uint layer(X t, uint i) { return metal::min(i, t.get_array_size() - 1u); }
template <class X> uint layer(X t, int i) { return layer(t, uint(metal::max(i, 0))); }
",
    Level = "level": "template <class X> uint level(X t, uint i) { return metal::min(i, t.get_num_mip_levels() - 1u); }\n",
    Size2d = "size_2d" uses Level: "\
template <class X> uint2 size_2d(X t) { return uint2(t.get_width(), t.get_height()); }
template <class X> uint2 size_2d(X t, uint i) { return uint2(t.get_width(level(t, i)), t.get_height(level(t, i))); }
",
    Size3d = "size_3d" uses Size2d: "\
template <class X> uint3 size_3d(X t) { return uint3(size_2d(t), t.get_depth()); }
template <class X> uint3 size_3d(X t, uint i) { return uint3(size_2d(t, i), t.get_depth(level(t, i))); }
",
    Load1d = "load_1d": "\
template <class T, class X> T load_1d(X t, uint at) { return t.read(metal::min(at, t.get_width() - 1u)); }
",
    Load2d = "load_2d" uses Size2d: "\
template <class T, class X> T load_2d(X t, uint2 at) { return t.read(metal::min(at, size_2d(t) - 1u)); }
template <class T, class X> T load_2d(X t, uint2 at, uint i) {
	return t.read(metal::min(at, size_2d(t, i) - 1u), level(t, i));
}
",
    Load2dArray = "load_2d_array" uses Size2d: "\
template <class T, class X> T load_2d_array(X t, uint2 at, uint layer) {
	return t.read(metal::min(at, size_2d(t) - 1u), metal::min(layer, t.get_array_size() - 1u));
}
template <class T, class X> T load_2d_array(X t, uint2 at, uint layer, uint i) {
	return t.read(metal::min(at, size_2d(t, i) - 1u), metal::min(layer, t.get_array_size() - 1u), level(t, i));
}
",
    Load3d = "load_3d" uses Size3d: "\
template <class T, class X> T load_3d(X t, uint3 at) { return t.read(metal::min(at, size_3d(t) - 1u)); }
template <class T, class X> T load_3d(X t, uint3 at, uint i) {
	return t.read(metal::min(at, size_3d(t, i) - 1u), level(t, i));
}
",
    LoadSample = "load_sample" uses Size2d: "\
template <class T, class X> T load_sample(X t, uint2 at, uint i) {
	return t.read(metal::min(at, size_2d(t) - 1u), metal::min(i, t.get_num_samples() - 1u));
}
",
    Store1d = "store_1d": "\
template <class X, class T> void store_1d(X t, uint at, T texel) {
	if (at < t.get_width()) t.write(texel, at);
}
",
    Store2d = "store_2d" uses Size2d: "\
template <class X, class T> void store_2d(X t, uint2 at, T texel) {
	if (metal::all(at < size_2d(t))) t.write(texel, at);
}
",
    Store2dArray = "store_2d_array" uses Size2d: "\
template <class X, class T> void store_2d_array(X t, uint2 at, uint layer, T texel) {
	if (metal::all(at < size_2d(t)) && layer < t.get_array_size()) t.write(texel, at, layer);
}
",
    Store3d = "store_3d" uses Size3d: "\
template <class X, class T> void store_3d(X t, uint3 at, T texel) {
	if (metal::all(at < size_3d(t))) t.write(texel, at);
}
",
    SampleInside = "sample_inside" uses Size2d: "\
float4 sample_inside(metal::texture2d<float> t, metal::sampler s, float2 at) {
	const float2 margin = 0.5 / float2(size_2d(t));
	return t.sample(s, metal::clamp(at, margin, 1.0 - margin), metal::level(0));
}
",

    DeviceStore = "_store in device memory" uses Array: stores!("device"),
    ThreadgroupStore = "_store in threadgroup memory" uses Array: stores!("threadgroup"),
}

impl Emitter<'_> {
    /// Writes the head of the module: the include and the helpers.
    #[inline]
    pub(super) const fn define_helpers(&mut self) {
        self.out.close_helpers();
        self.out
            .text
            .put_str("#include <metal_stdlib>\nusing metal::uint;\n");
        let outside =
            self.out.helpers & (Helper::DeviceStore.bit() | Helper::ThreadgroupStore.bit());
        if self.out.helpers != 0 {
            self.out.text.put_str("\nnamespace wgsl {\n");
            if self.out.helpers & Helper::Array.bit() != 0 {
                self.out.text.put_str("template <class T, uint N> struct ");
                self.put_may_alias();
            }
            self.out.put_helpers(self.out.helpers ^ outside);
            self.out.text.put(piece!("}\n"));
            self.out.put_helpers(outside);
        }
    }
}
