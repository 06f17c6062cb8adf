// Each misuse does nothing and gives zeros. `ray_queries.rs` describes the scene.
enable wgpu_ray_query;

@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(4) var scene: acceleration_structure;

var<private> next = 0;
fn put(word: u32) { out[next] = word; next++; }

const RAY = RayDesc(0, 1, 0.5, 10, vec3(1, 2, 0), vec3(0, 0, 1));

fn kind(ray: RayDesc) -> u32 {
    var query: ray_query;
    rayQueryInitialize(&query, scene, ray);
    while rayQueryProceed(&query) {}
    return rayQueryGetCommittedIntersection(&query).kind;
}

fn bad_rays() {
    put(kind(RAY)); // expect: 1
    let infinity = bitcast<f32>(0x7f800000 | out[255]);
    var ray = RAY; ray.tmin = -1; put(kind(ray)); // expect: 0
    ray = RAY; ray.tmin = 11; put(kind(ray)); // expect: 0
    ray = RAY; ray.tmax = bitcast<f32>(0x7fc00000 | out[255]); put(kind(ray)); // expect: 0
    ray = RAY; ray.origin.z = -infinity; put(kind(ray)); // expect: 0
    ray = RAY; ray.dir.z = infinity; put(kind(ray)); // expect: 0
    ray = RAY; ray.flags = RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_CULL_NO_OPAQUE; put(kind(ray)); // expect: 0
    ray = RAY; ray.flags = RAY_FLAG_CULL_BACK_FACING | RAY_FLAG_CULL_FRONT_FACING; put(kind(ray)); // expect: 0
    ray = RAY; ray.flags = RAY_FLAG_SKIP_TRIANGLES | RAY_FLAG_SKIP_AABBS; put(kind(ray)); // expect: 0
}

@compute @workgroup_size(1)
fn main() {
    bad_rays();
    // A query starts without a ray, also the second time round.
    for (var round = 0; round < 2; round++) {
        var query: ray_query;
        rayQueryConfirmIntersection(&query);
        rayQueryGenerateIntersection(&query, 1.0);
        rayQueryTerminate(&query);
        put(u32(rayQueryProceed(&query)) + rayQueryGetCommittedIntersection(&query).kind); // expect: 0 1 0 1
        rayQueryInitialize(&query, scene, RAY);
        while rayQueryProceed(&query) {}
        put(rayQueryGetCommittedIntersection(&query).kind + rayQueryGetCandidateIntersection(&query).kind);
    }
    // A box cannot be confirmed, nor hit outside the ray, and nothing is committed before the end.
    var query: ray_query;
    var ray = RAY;
    ray.cull_mask = 4;
    rayQueryInitialize(&query, scene, ray);
    put(rayQueryGetCandidateIntersection(&query).kind); // expect: 0
    rayQueryProceed(&query);
    rayQueryConfirmIntersection(&query);
    rayQueryGenerateIntersection(&query, 0.25);
    rayQueryGenerateIntersection(&query, 11.0);
    while rayQueryProceed(&query) {}
    put(rayQueryGetCommittedIntersection(&query).kind); // expect: 0
    rayQueryInitialize(&query, scene, ray);
    rayQueryProceed(&query);
    rayQueryGenerateIntersection(&query, 4.0);
    rayQueryGenerateIntersection(&query, 4.5);
    put(rayQueryGetCommittedIntersection(&query).kind); // expect: 0
    while rayQueryProceed(&query) {}
    put(u32(rayQueryProceed(&query))); // expect: 0
    put(bitcast<u32>(rayQueryGetCommittedIntersection(&query).t)); // expect: 4.0
}
