@vertex fn place() -> @builtin(position) vec4f { return vec4f(); }
@fragment fn shade() -> @location(0) vec4f { return vec4f(1); }
