#include <metal_stdlib>
using metal::uint;

struct _place_output {
	float4 position [[position]];
};

_place_output _place_finish(float4 _result) {
	_place_output _out;
	_out.position = _result;
	return _out;
}

vertex _place_output place() {
	return _place_finish(float4(0.0));
}
