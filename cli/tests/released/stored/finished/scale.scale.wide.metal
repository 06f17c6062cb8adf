#include <metal_stdlib>
using metal::uint;

[[max_total_threads_per_threadgroup(64)]]
kernel void scale(
		device float& value [[buffer(0)]]) {
	value *= 1.0;
}
