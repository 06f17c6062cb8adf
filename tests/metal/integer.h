// Integer functions. Where Metal leaves a result undefined, the run fails.
#pragma once

namespace metal {
inline void __check_field(uint offset, uint bits, uint width) {
  if (ulong(offset) + bits > width) STANDIN_FAIL("bit field passes the end of the word");
}

#define STANDIN_FIELDS(N, T)                                                                       \
  inline vec<T, N> extract_bits(vec<T, N> x, uint offset, uint bits)                               \
      STANDIN_LANES(T, N, extract_bits(x.__lanes[i], offset, bits))                                \
  inline vec<T, N> insert_bits(vec<T, N> base, vec<T, N> insert, uint offset, uint bits)           \
      STANDIN_LANES(T, N, insert_bits(base.__lanes[i], insert.__lanes[i], offset, bits))

// `U` is the unsigned type of `W` bits.
#define STANDIN_INTEGER(T, U, W)                                                                   \
  STANDIN_UNARY(T, abs, x < 0 ? -x : x)                                                            \
  STANDIN_BINARY(T, min, y < x ? y : x)                                                            \
  STANDIN_BINARY(T, max, x < y ? y : x)                                                            \
  STANDIN_TERNARY(T, clamp, y > z ? (STANDIN_FAIL("clamp bounds out of order"), x) : min(max(x, y), z)) \
  STANDIN_UNARY(T, clz, x ? __builtin_clzl(U(x)) - (64 - W) : W)                                   \
  STANDIN_UNARY(T, ctz, x ? __builtin_ctzl(U(x)) : W)                                              \
  STANDIN_UNARY(T, popcount, __builtin_popcountl(U(x)))                                            \
  STANDIN_UNARY(T, reverse_bits, __builtin_bitreverse64(U(x)) >> (64 - W))                         \
  inline T extract_bits(T x, uint offset, uint bits) {                                             \
    __check_field(offset, bits, W);                                                                \
    return bits ? T(ulong(x) << (W - offset - bits)) >> (W - bits) : 0;                            \
  }                                                                                                \
  inline T insert_bits(T base, T insert, uint offset, uint bits) {                                 \
    __check_field(offset, bits, W);                                                                \
    if (!bits) return base;                                                                        \
    ulong mask = ~0ul >> (64 - bits) << offset;                                                    \
    return T((ulong(base) & ~mask) | ((ulong(insert) << offset) & mask));                          \
  }                                                                                                \
  STANDIN_WIDTHS(STANDIN_FIELDS, T)
STANDIN_INTEGER(int, uint, 32)
STANDIN_INTEGER(uint, uint, 32)
STANDIN_INTEGER(short, ushort, 16)
STANDIN_INTEGER(ushort, ushort, 16)
STANDIN_INTEGER(long, ulong, 64)
STANDIN_INTEGER(ulong, ulong, 64)
} // namespace metal
