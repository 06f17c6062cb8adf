// Vectors and packed vectors.
//
// They are classes rather than clang's vector types, so that UBSan sees each component's
// arithmetic. Components are properties: as in Metal, they have no address.
#pragma once

namespace metal {
template <class T, int N> struct vec;
template <class T, int N> struct packed_vec;

#define STANDIN_COMPONENT(name, i)                                                                 \
  constexpr T __get_##name() const { return __lanes[i]; }                                          \
  void __put_##name(T value) { __lanes[i] = value; }                                               \
  __declspec(property(get = __get_##name, put = __put_##name)) T name;
#define STANDIN_SWIZZLE(name, n, ...)                                                              \
  vec<T, n> __get_##name() const { return vec<T, n>(__VA_ARGS__); }                                \
  __declspec(property(get = __get_##name)) vec<T, n> name;

// A macro cannot expand inside itself, so each position of a swizzle has its own list of letters.
#define STANDIN_A2(f, ...) f(x, __VA_ARGS__) f(y, __VA_ARGS__)
#define STANDIN_A3(f, ...) STANDIN_A2(f, __VA_ARGS__) f(z, __VA_ARGS__)
#define STANDIN_A4(f, ...) STANDIN_A3(f, __VA_ARGS__) f(w, __VA_ARGS__)
#define STANDIN_B2(f, ...) f(x, __VA_ARGS__) f(y, __VA_ARGS__)
#define STANDIN_B3(f, ...) STANDIN_B2(f, __VA_ARGS__) f(z, __VA_ARGS__)
#define STANDIN_B4(f, ...) STANDIN_B3(f, __VA_ARGS__) f(w, __VA_ARGS__)
#define STANDIN_C2(f, ...) f(x, __VA_ARGS__) f(y, __VA_ARGS__)
#define STANDIN_C3(f, ...) STANDIN_C2(f, __VA_ARGS__) f(z, __VA_ARGS__)
#define STANDIN_C4(f, ...) STANDIN_C3(f, __VA_ARGS__) f(w, __VA_ARGS__)
#define STANDIN_D2(f, ...) f(x, __VA_ARGS__) f(y, __VA_ARGS__)
#define STANDIN_D3(f, ...) STANDIN_D2(f, __VA_ARGS__) f(z, __VA_ARGS__)
#define STANDIN_D4(f, ...) STANDIN_D3(f, __VA_ARGS__) f(w, __VA_ARGS__)
#define STANDIN_FOURTH(d, a, b, c) STANDIN_SWIZZLE(a##b##c##d, 4, a, b, c, d)
#define STANDIN_THIRD(c, a, b, n)                                                                  \
  STANDIN_SWIZZLE(a##b##c, 3, a, b, c) STANDIN_D##n(STANDIN_FOURTH, a, b, c)
#define STANDIN_SECOND(b, a, n) STANDIN_SWIZZLE(a##b, 2, a, b) STANDIN_C##n(STANDIN_THIRD, a, b, n)
#define STANDIN_FIRST(a, n) STANDIN_B##n(STANDIN_SECOND, a, n)

#define STANDIN_INDEXING(N)                                                                        \
  T &operator[](uint i) { return __lanes[__checked(i)]; }                                          \
  T operator[](uint i) const { return __lanes[__checked(i)]; }                                     \
  static uint __checked(uint i) {                                                                  \
    if (i >= N) STANDIN_FAIL("vector index out of range");                                         \
    return i;                                                                                      \
  }

// The body of a function that computes each lane `i` of a vector.
#define STANDIN_LANES(T, N, lane)                                                                  \
  {                                                                                                \
    vec<T, N> result;                                                                              \
    for (int i = 0; i < N; i++) result.__lanes[i] = lane;                                          \
    return result;                                                                                 \
  }
#define STANDIN_OPERATOR(N, op, allowed)                                                           \
  friend vec operator op(vec a, vec b) {                                                           \
    static_assert(allowed, "no operator " #op " for this vector");                                 \
    STANDIN_LANES(T, N, a.__lanes[i] op b.__lanes[i])                                              \
  }                                                                                                \
  void operator op##=(vec b) { *this = *this op b; }
#define STANDIN_TEST(N, op)                                                                        \
  friend vec<bool, N> operator op(vec a, vec b) STANDIN_LANES(bool, N, a.__lanes[i] op b.__lanes[i])
#define STANDIN_SHIFT(N, op)                                                                       \
  template <class U> vec operator op(vec<U, N> b) const STANDIN_LANES(T, N, __lanes[i] op b.__lanes[i]) \
  vec operator op(uint b) const STANDIN_LANES(T, N, __lanes[i] op b)

#define STANDIN_VECTOR(N)                                                                          \
  T __lanes[N];                                                                                    \
  vec() = default;                                                                                 \
  template <class U, typename __standin::when<__standin::widens<U, T>>::type = 0>                  \
  constexpr vec(U all) : __lanes{} {                                                               \
    for (int i = 0; i < N; i++) __lanes[i] = T(all);                                               \
  }                                                                                                \
  template <class U> constexpr explicit vec(vec<U, N> other) : __lanes{} {                         \
    for (int i = 0; i < N; i++) __lanes[i] = T(other.__lanes[i]);                                  \
  }                                                                                                \
  template <class U, typename __standin::when<!__standin::is_same<T, U>>::type = 0>                \
  explicit vec(packed_vec<U, N> other) : vec(other.operator vec<U, N>()) {}                        \
  STANDIN_INDEXING(N)                                                                              \
  STANDIN_A##N(STANDIN_FIRST, N)                                                                   \
  STANDIN_OPERATOR(N, +, true) STANDIN_OPERATOR(N, -, true)                                        \
  STANDIN_OPERATOR(N, *, true) STANDIN_OPERATOR(N, /, true)                                        \
  STANDIN_OPERATOR(N, %, __standin::is_integer<T>)                                                 \
  STANDIN_OPERATOR(N, &, __is_integral(T)) STANDIN_OPERATOR(N, |, __is_integral(T))                \
  STANDIN_OPERATOR(N, ^, __is_integral(T))                                                         \
  STANDIN_SHIFT(N, <<) STANDIN_SHIFT(N, >>)                                                        \
  STANDIN_TEST(N, ==) STANDIN_TEST(N, !=) STANDIN_TEST(N, <) STANDIN_TEST(N, <=)                   \
  STANDIN_TEST(N, >) STANDIN_TEST(N, >=) STANDIN_TEST(N, &&) STANDIN_TEST(N, ||)                   \
  vec operator-() const STANDIN_LANES(T, N, -__lanes[i])                                           \
  vec operator~() const STANDIN_LANES(T, N, ~__lanes[i])                                           \
  vec<bool, N> operator!() const STANDIN_LANES(bool, N, !__lanes[i])

template <class T> struct alignas(2 * sizeof(T)) vec<T, 2> {
  STANDIN_COMPONENT(x, 0) STANDIN_COMPONENT(y, 1)
  STANDIN_VECTOR(2)
  constexpr vec(T a, T b) : __lanes{a, b} {}
};

template <class T> struct alignas(4 * sizeof(T)) vec<T, 3> {
  STANDIN_COMPONENT(x, 0) STANDIN_COMPONENT(y, 1) STANDIN_COMPONENT(z, 2)
  STANDIN_VECTOR(3)
  constexpr vec(T a, T b, T c) : __lanes{a, b, c} {}
  template <class U> constexpr vec(vec<U, 2> a, T b) : __lanes{a.x, a.y, b} { __same<U>(); }
  template <class U> constexpr vec(T a, vec<U, 2> b) : __lanes{a, b.x, b.y} { __same<U>(); }
  template <class U> static constexpr void __same() { static_assert(__is_same(T, U), "implicit vector conversion"); }
};

template <class T> struct alignas(4 * sizeof(T)) vec<T, 4> {
  STANDIN_COMPONENT(x, 0) STANDIN_COMPONENT(y, 1) STANDIN_COMPONENT(z, 2) STANDIN_COMPONENT(w, 3)
  STANDIN_VECTOR(4)
  // Deducing the width keeps a scalar from standing in for a piece.
  template <int N, int Wanted> using __piece = typename __standin::when<N == Wanted>::type;
  constexpr vec(T a, T b, T c, T d) : __lanes{a, b, c, d} {}
  template <int N, __piece<N, 2> = 0> constexpr vec(vec<T, N> a, T b, T c) : __lanes{a.x, a.y, b, c} {}
  template <int N, __piece<N, 2> = 0> constexpr vec(T a, vec<T, N> b, T c) : __lanes{a, b.x, b.y, c} {}
  template <int N, __piece<N, 2> = 0> constexpr vec(T a, T b, vec<T, N> c) : __lanes{a, b, c.x, c.y} {}
  template <int N, __piece<N, 2> = 0> constexpr vec(vec<T, N> a, vec<T, N> b) : __lanes{a.x, a.y, b.x, b.y} {}
  template <int N, __piece<N, 3> = 0> constexpr vec(vec<T, N> a, T b) : __lanes{a.x, a.y, a.z, b} {}
  template <int N, __piece<N, 3> = 0> constexpr vec(T a, vec<T, N> b) : __lanes{a, b.x, b.y, b.z} {}
  constexpr vec(packed_vec<T, 3> a, T b) : __lanes{a.__lanes[0], a.__lanes[1], a.__lanes[2], b} {}
};

// Aligned as its scalar and without padding. It converts to and from the plain vector.
template <class T, int N> struct packed_vec {
  T __lanes[N];
  packed_vec() = default;
  constexpr packed_vec(vec<T, N> plain) : __lanes{} {
    for (int i = 0; i < N; i++) __lanes[i] = plain.__lanes[i];
  }
  template <class U> constexpr explicit packed_vec(vec<U, N> other) : packed_vec(vec<T, N>(other)) {}
  template <class... Rest> constexpr packed_vec(T a, T b, Rest... rest) : packed_vec(vec<T, N>(a, b, rest...)) {}
  operator vec<T, N>() const STANDIN_LANES(T, N, __lanes[i])
  STANDIN_INDEXING(N)
};
} // namespace metal

#define STANDIN_NAME_VECTORS(T)                                                                    \
  typedef metal::vec<T, 2> T##2;                                                                   \
  typedef metal::vec<T, 3> T##3;                                                                   \
  typedef metal::vec<T, 4> T##4;
#define STANDIN_NAME_NUMBERS(T)                                                                    \
  STANDIN_NAME_VECTORS(T)                                                                          \
  typedef metal::packed_vec<T, 2> packed_##T##2;                                                   \
  typedef metal::packed_vec<T, 3> packed_##T##3;                                                   \
  typedef metal::packed_vec<T, 4> packed_##T##4;
#define STANDIN_VECTOR_NAMES                                                                       \
  STANDIN_NAME_VECTORS(bool) STANDIN_NAME_NUMBERS(char) STANDIN_NAME_NUMBERS(uchar)                \
  STANDIN_NAME_NUMBERS(short) STANDIN_NAME_NUMBERS(ushort) STANDIN_NAME_NUMBERS(int)               \
  STANDIN_NAME_NUMBERS(uint) STANDIN_NAME_NUMBERS(long) STANDIN_NAME_NUMBERS(ulong)                \
  STANDIN_NAME_NUMBERS(half) STANDIN_NAME_NUMBERS(float)
STANDIN_VECTOR_NAMES
namespace metal {
STANDIN_VECTOR_NAMES
}

// Each of these gives a scalar function its overloads for the three widths.
#define STANDIN_WIDTHS(declare, ...) declare(2, __VA_ARGS__) declare(3, __VA_ARGS__) declare(4, __VA_ARGS__)
#define STANDIN_MAP1(N, T, f) inline vec<T, N> f(vec<T, N> a) STANDIN_LANES(T, N, f(a.__lanes[i]))
#define STANDIN_MAP2(N, T, f)                                                                      \
  inline vec<T, N> f(vec<T, N> a, vec<T, N> b) STANDIN_LANES(T, N, f(a.__lanes[i], b.__lanes[i]))
#define STANDIN_MAP3(N, T, f)                                                                      \
  inline vec<T, N> f(vec<T, N> a, vec<T, N> b, vec<T, N> c)                                        \
      STANDIN_LANES(T, N, f(a.__lanes[i], b.__lanes[i], c.__lanes[i]))
#define STANDIN_UNARY(T, f, value) inline T f(T x) { return value; } STANDIN_WIDTHS(STANDIN_MAP1, T, f)
#define STANDIN_BINARY(T, f, value) inline T f(T x, T y) { return value; } STANDIN_WIDTHS(STANDIN_MAP2, T, f)
#define STANDIN_TERNARY(T, f, value)                                                               \
  inline T f(T x, T y, T z) { return value; } STANDIN_WIDTHS(STANDIN_MAP3, T, f)

namespace metal {
#define STANDIN_SELECT(N, T)                                                                       \
  inline vec<T, N> select(vec<T, N> a, vec<T, N> b, vec<bool, N> c)                                \
      STANDIN_LANES(T, N, c.__lanes[i] ? b.__lanes[i] : a.__lanes[i])
#define STANDIN_SELECTS(T)                                                                         \
  inline T select(T a, T b, bool c) { return c ? b : a; } STANDIN_WIDTHS(STANDIN_SELECT, T)
STANDIN_SELECTS(bool) STANDIN_SELECTS(int) STANDIN_SELECTS(uint) STANDIN_SELECTS(half) STANDIN_SELECTS(float)
STANDIN_SELECTS(short) STANDIN_SELECTS(ushort) STANDIN_SELECTS(long) STANDIN_SELECTS(ulong)

inline bool any(bool b) { return b; }
inline bool all(bool b) { return b; }
template <int N> bool any(vec<bool, N> b) {
  for (bool lane : b.__lanes)
    if (lane) return true;
  return false;
}
template <int N> bool all(vec<bool, N> b) { return !any(!b); }
} // namespace metal
