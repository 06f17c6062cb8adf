override lanes = 64u;
@id(7) override gain = 2.0;
@group(0) @binding(0) var<storage, read_write> values: array<f32>;

@compute @workgroup_size(lanes)
fn scale(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&values) { values[id.x] *= gain; }
}
