// `ray_queries.rs` describes the scene. The ray goes along z from (1, 2, 0).
enable wgpu_ray_query;

@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(4) var scene: acceleration_structure;

var<private> next = 0;
fn put(word: u32) { out[next] = word; next++; }
fn put_float(number: f32) { put(bitcast<u32>(number)); }

fn ray(flags: u32, mask: u32) -> RayDesc { return RayDesc(flags, mask, 0.5, 10, vec3(1, 2, 0), vec3(0, 0, 1)); }

fn nearest(within: acceleration_structure, described: RayDesc) -> RayIntersection {
    var query: ray_query;
    rayQueryInitialize(&query, within, described);
    while rayQueryProceed(&query) {}
    return rayQueryGetCommittedIntersection(&query);
}

fn candidates() {
    var query: ray_query;
    rayQueryInitialize(&query, scene, ray(RAY_FLAG_NONE, 2));
    put(u32(rayQueryProceed(&query))); // expect: 1
    let glass = rayQueryGetCandidateIntersection(&query);
    put(glass.kind); put_float(glass.t); put(glass.instance_custom_data); // expect: 1 ~1.0 9
    rayQueryConfirmIntersection(&query);
    put(u32(rayQueryProceed(&query))); // expect: 0
    put_float(rayQueryGetCommittedIntersection(&query).t); // expect: ~1.0

    rayQueryInitialize(&query, scene, ray(RAY_FLAG_NONE, 4));
    let pointer = &query;
    rayQueryProceed(pointer);
    let box = rayQueryGetCandidateIntersection(pointer);
    put(u32(box.kind == RAY_QUERY_INTERSECTION_AABB)); put_float(box.t); put(box.instance_index); // expect: 1 0 2
    rayQueryGenerateIntersection(&query, 3.5);
    while rayQueryProceed(&query) {}
    let made = rayQueryGetCommittedIntersection(&query);
    put(u32(made.kind == RAY_QUERY_INTERSECTION_GENERATED)); put_float(made.t); // expect: 1 3.5

    rayQueryInitialize(&query, scene, ray(RAY_FLAG_FORCE_NO_OPAQUE, 3));
    rayQueryProceed(&query);
    rayQueryTerminate(&query);
    put(u32(rayQueryProceed(&query))); // expect: 0
}

@compute @workgroup_size(1)
fn main() {
    candidates();
    let hit = nearest(scene, ray(RAY_FLAG_NONE, 0xff));
    put(u32(hit.kind == RAY_QUERY_INTERSECTION_TRIANGLE)); put_float(hit.t); // expect: 1 ~2.0
    put(hit.instance_custom_data); put(hit.instance_index); put(hit.sbt_record_offset); // expect: 7 1 0
    put(hit.geometry_index); put(hit.primitive_index); // expect: 0 1
    put_float(hit.barycentrics.x); put_float(hit.barycentrics.y); // expect: ~0.25 ~0.5
    put_float(hit.object_to_world[3].z); put_float(hit.world_to_object[3].z); // expect: ~2.0 ~-2.0
    let from_behind = nearest(scene, RayDesc(0, 1, 0, 10, vec3(1, 2, 4), vec3(0, 0, -1)));
    put(u32(hit.front_face != from_behind.front_face)); // expect: 1
    put_float(nearest(scene, ray(RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_SKIP_AABBS, 0xff)).t); // expect: ~1.0
    put(nearest(scene, ray(RAY_FLAG_CULL_OPAQUE, 1)).kind); // expect: 0
    var short = ray(RAY_FLAG_NONE, 1);
    short.tmax = 1.5;
    put(u32(nearest(scene, short).kind == RAY_QUERY_INTERSECTION_NONE)); // expect: 1
}
