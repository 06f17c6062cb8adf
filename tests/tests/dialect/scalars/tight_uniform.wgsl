// rule: A uniform buffer that Vulkan's rules cannot describe still gives numbers of 16 and 64 bits.
// input: 1.0 2.0 3.0 4.0 5 6 7 8 0xfff6000a 0x000c000b
enable wgpu_int16;
struct Tight {
    columns: mat2x2f,
    wide: vec2<i64>,
    narrow: vec4<i16>,
}
@group(0) @binding(1) var<storage, read_write> output: array<i64>;
@group(0) @binding(2) var<uniform> tight: Tight;

@compute @workgroup_size(1)
fn main() {
    let second = u32(tight.columns[0].x);
    output[0] = tight.wide.x; // expect: 5 6
    output[1] = tight.wide[second]; // expect: 7 8
    output[2] = i64(tight.narrow[second]); // expect: -10 -1
    output[3] = i64(tight.narrow.w); // expect: 12 0
}
