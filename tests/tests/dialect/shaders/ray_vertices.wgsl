// The corners of a triangle, from the second of an array of scenes. `ray_queries.rs` describes both.
enable wgpu_ray_query, wgpu_ray_query_vertex_return, wgpu_binding_array;

@group(0) @binding(1) var<storage, read_write> out: array<f32>;
@group(0) @binding(4) var scenes: binding_array<acceleration_structure<vertex_return>, 2>;

@compute @workgroup_size(1)
fn main() {
    var query: ray_query<vertex_return>;
    out[0] = getCommittedHitVertexPositions(&query)[1].x; // expect: 0
    rayQueryInitialize(&query, scenes[1], RayDesc(0, 2, 0, 10, vec3(1, 2, 0), vec3(0, 0, 1)));
    rayQueryProceed(&query);
    out[1] = getCandidateHitVertexPositions(&query)[1].x; // expect: 4.0
    rayQueryConfirmIntersection(&query);
    while rayQueryProceed(&query) {}
    let corners = getCommittedHitVertexPositions(&query);
    out[2] = corners[2].y; // expect: 4.0
    out[3] = corners[2].x; // expect: 0
}
