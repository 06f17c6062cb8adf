// rule: Numbers of 16 and 64 bits are aligned to their size, in storage and uniform buffers.
// input: 0x00020001 0 3 4 0xfffa0005 7 0 0 8 9 10 11 12 13 14 15
enable wgpu_int16;
struct Mixed {
    a: u16,
    b: i16,
    wide: u64,
    triple: vec3<i16>,
    far: vec3<i64>,
    last: u64,
}
@group(0) @binding(0) var<storage> input: Mixed;
@group(0) @binding(1) var<storage, read_write> output: array<Mixed>;
@group(0) @binding(2) var<uniform> same: Mixed;
var<workgroup> copy: Mixed;

@compute @workgroup_size(1)
fn main() {
    copy = input;
    output[0] = copy; // expect: 0x00020001 0 3 4 0xfffa0005 7 0 0 8 9 10 11 12 13 14 15
    output[1].b = same.triple.y; // expect: 0xfffa0000 0
    output[1].wide = same.last + u64(same.far[same.a]); // expect: 24 26
}
