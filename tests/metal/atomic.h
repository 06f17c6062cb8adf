// Atomics in `device` and `threadgroup` memory. The harness runs one thread at a time, so plain
// loads and stores are atomic. Signed arithmetic wraps, as the specification says.
#pragma once

namespace metal {
enum memory_order { memory_order_relaxed };

template <class T> struct atomic {
  T __value;
  atomic() = default;
  atomic(const atomic &) = delete;
  void operator=(const atomic &) = delete;

private:
  // Keeps the type from being an aggregate, so that its value cannot be initialised.
  explicit atomic(T);
};
typedef atomic<int> atomic_int;
typedef atomic<uint> atomic_uint;
typedef atomic<float> atomic_float;
// It has only the two functions at the end of this file.
struct atomic_ulong { ulong __value; };

#define STANDIN_OPERAND typename __standin::exactly<T>::type
#define STANDIN_UPDATE(space, name, result)                                                        \
  template <class T> T name(volatile space atomic<T> *object, STANDIN_OPERAND operand, memory_order) { \
    T old = object->__value;                                                                       \
    object->__value = T(result);                                                                   \
    return old;                                                                                    \
  }
#define STANDIN_ATOMICS(space)                                                                     \
  template <class T> T atomic_load_explicit(const volatile space atomic<T> *object, memory_order) { \
    return object->__value;                                                                        \
  }                                                                                                \
  template <class T> void atomic_store_explicit(volatile space atomic<T> *object, STANDIN_OPERAND value, memory_order) { \
    object->__value = value;                                                                       \
  }                                                                                                \
  template <class T>                                                                               \
  bool atomic_compare_exchange_weak_explicit(volatile space atomic<T> *object, thread STANDIN_OPERAND *expected, \
                                             STANDIN_OPERAND desired, memory_order, memory_order) { \
    T old = object->__value;                                                                       \
    if (old != *expected) return *expected = old, false;                                           \
    return object->__value = desired, true;                                                        \
  }                                                                                                \
  STANDIN_UPDATE(space, atomic_exchange_explicit, operand)                                         \
  STANDIN_UPDATE(space, atomic_fetch_add_explicit, uint(old) + uint(operand))                      \
  STANDIN_UPDATE(space, atomic_fetch_sub_explicit, uint(old) - uint(operand))                      \
  STANDIN_UPDATE(space, atomic_fetch_and_explicit, old & operand)                                  \
  STANDIN_UPDATE(space, atomic_fetch_or_explicit, old | operand)                                   \
  STANDIN_UPDATE(space, atomic_fetch_xor_explicit, old ^ operand)                                  \
  STANDIN_UPDATE(space, atomic_fetch_min_explicit, operand < old ? operand : old)                  \
  STANDIN_UPDATE(space, atomic_fetch_max_explicit, operand > old ? operand : old)
STANDIN_SHARED_SPACES(STANDIN_ATOMICS)

#define STANDIN_DEVICE_UPDATE(R, A, T, name, result)                                               \
  inline R name(volatile device A *object, T operand, memory_order) {                              \
    T old = object->__value;                                                                       \
    object->__value = result;                                                                      \
    return R(old);                                                                                 \
  }
STANDIN_DEVICE_UPDATE(float, atomic_float, float, atomic_fetch_add_explicit, old + operand)
STANDIN_DEVICE_UPDATE(float, atomic_float, float, atomic_fetch_sub_explicit, old - operand)
STANDIN_DEVICE_UPDATE(void, atomic_ulong, ulong, atomic_min_explicit, operand < old ? operand : old)
STANDIN_DEVICE_UPDATE(void, atomic_ulong, ulong, atomic_max_explicit, operand > old ? operand : old)
} // namespace metal
