#include <metal_stdlib>
using metal::uint;

struct _shade_output {
	float4 location0 [[color(0)]];
};

_shade_output _shade_finish(float4 _result) {
	_shade_output _out;
	_out.location0 = _result;
	return _out;
}

fragment _shade_output shade() {
	return _shade_finish(float4(1.0));
}
