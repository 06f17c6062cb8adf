override lanes: u32;
@id(7) override gain = 2.0;
override fast = false;
@group(0) @binding(0) var<storage, read_write> value: f32;

@compute @workgroup_size(lanes)
fn scale() { value *= select(gain, 1.0, fast); }
