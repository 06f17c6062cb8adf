// Barriers, SIMD-group functions and quad-group functions.
//
// All but the barriers rest on one primitive: the threads of a SIMD-group that have reached the
// same source line hand in a value each, and every one of them sees them all.
#pragma once

namespace __standin {
constexpr unsigned simd_width = 32;
struct Exchange {
  unsigned own_lane, active_mask;
  alignas(16) unsigned char values[simd_width][16];
};
// Provided by harness.cpp.
void barrier();
const Exchange *exchange(const void *value, unsigned size, unsigned line);

template <class T> struct Lanes {
  const Exchange *all;
  Lanes(T value, unsigned line) : all(exchange(&value, sizeof(T), line)) {}
  bool active(unsigned lane) const { return lane < simd_width && (all->active_mask >> lane & 1); }
  // Metal leaves the value of an inactive or missing lane undefined; here it is stale.
  T at(unsigned lane) const {
    return *reinterpret_cast<const T *>(all->values[lane % simd_width]);
  }
  T own_unless_valid(unsigned lane) const { return at(lane < simd_width ? lane : all->own_lane); }
  unsigned first() const { return __builtin_ctz(all->active_mask); }
};

template <class T> struct scalar_of { typedef T type; };
template <class T, int N> struct scalar_of<metal::vec<T, N>> { typedef T type; };
// These functions take no `bool`.
template <class T> using number = typename when<!is_same<typename scalar_of<T>::type, bool>, T>::type;
} // namespace __standin

namespace metal {
enum class mem_flags { mem_none = 0, mem_device = 1, mem_threadgroup = 2, mem_texture = 4 };
constexpr mem_flags operator|(mem_flags a, mem_flags b) { return mem_flags(int(a) | int(b)); }
inline void threadgroup_barrier(mem_flags) { __standin::barrier(); }

#define STANDIN_LINE uint line = __builtin_LINE()
inline void simdgroup_barrier(mem_flags, STANDIN_LINE) { __standin::Lanes<uint> met(0, line); }
#define STANDIN_FOLD(name, end, start, step)                                                       \
  template <class T> __standin::number<T> name(T value, STANDIN_LINE) {                            \
    __standin::Lanes<T> lanes(value, line);                                                        \
    T total = start;                                                                               \
    for (uint lane = 0; lane < end; lane++)                                                        \
      if (lanes.active(lane)) {                                                                    \
        T next = lanes.at(lane);                                                                   \
        total = step;                                                                              \
      }                                                                                            \
    return total;                                                                                  \
  }
STANDIN_FOLD(simd_sum, __standin::simd_width, T(0), total + next)
STANDIN_FOLD(simd_product, __standin::simd_width, T(1), total * next)
STANDIN_FOLD(simd_min, __standin::simd_width, value, min(total, next))
STANDIN_FOLD(simd_max, __standin::simd_width, value, max(total, next))
STANDIN_FOLD(simd_and, __standin::simd_width, value, total & next)
STANDIN_FOLD(simd_or, __standin::simd_width, value, total | next)
STANDIN_FOLD(simd_xor, __standin::simd_width, T(0), total ^ next)
STANDIN_FOLD(simd_prefix_exclusive_sum, lanes.all->own_lane, T(0), total + next)
STANDIN_FOLD(simd_prefix_inclusive_sum, lanes.all->own_lane + 1, T(0), total + next)
STANDIN_FOLD(simd_prefix_exclusive_product, lanes.all->own_lane, T(1), total * next)
STANDIN_FOLD(simd_prefix_inclusive_product, lanes.all->own_lane + 1, T(1), total * next)

#define STANDIN_PERMUTE(name, source)                                                              \
  template <class T> __standin::number<T> name(T value, ushort operand, STANDIN_LINE) {            \
    __standin::Lanes<T> lanes(value, line);                                                        \
    uint own = lanes.all->own_lane;                                                                \
    return lanes.source;                                                                           \
  }
STANDIN_PERMUTE(simd_broadcast, at(operand))
STANDIN_PERMUTE(simd_shuffle, at(operand))
STANDIN_PERMUTE(simd_shuffle_xor, at(own ^ operand))
STANDIN_PERMUTE(simd_shuffle_up, own_unless_valid(own - operand))
STANDIN_PERMUTE(simd_shuffle_down, own_unless_valid(own + operand))
STANDIN_PERMUTE(quad_broadcast, at((own & ~3u) + operand))
STANDIN_PERMUTE(quad_shuffle_xor, at(own ^ operand))

template <class T> __standin::number<T> simd_broadcast_first(T value, STANDIN_LINE) {
  __standin::Lanes<T> lanes(value, line);
  return lanes.at(lanes.first());
}
inline bool simd_is_first(STANDIN_LINE) {
  __standin::Lanes<uint> lanes(0, line);
  return lanes.first() == lanes.all->own_lane;
}
inline bool simd_any(bool vote, STANDIN_LINE) { return simd_or(uint(vote), line); }
inline bool simd_all(bool vote, STANDIN_LINE) { return simd_and(uint(vote), line); }

struct simd_vote {
  typedef ulong vote_t;
  vote_t __bits;
  explicit operator vote_t() const { return __bits; }
};
inline simd_vote simd_ballot(bool vote, STANDIN_LINE) {
  __standin::Lanes<uint> lanes(vote, line);
  // Metal leaves the bits beyond the SIMD-group's width undefined.
  simd_vote result = {~0ul << __standin::simd_width};
  for (uint lane = 0; lane < __standin::simd_width; lane++)
    if (lanes.active(lane)) result.__bits |= ulong(lanes.at(lane)) << lane;
  return result;
}
} // namespace metal
