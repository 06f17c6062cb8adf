// input: 7 8 1 0 9
// rule: several components of a vector in memory are assigned at once, and the others keep their values
// naga differs: it has no swizzle assignment
requires swizzle_assignment;
@group(0) @binding(0) var<storage, read> input: array<u32>;
struct Output { words: array<u32, 64>, packed: vec3u, after: u32 }
@group(0) @binding(1) var<storage, read_write> output: Output;
var<private> written = 0u;
var<private> mine: vec4u;
var<workgroup> ours: array<vec3u, 2>;
struct Body { turn: mat2x3f, flags: vec3<bool> }

fn put(v: vec4u) {
    for (var i = 0; i < 4; i++) { output.words[written] = v[i]; written++; }
}
fn through(p: ptr<function, vec4u>) {
    p.wx = vec2(40u, 10u);
    (*p).gb *= 2u;
}

@compute @workgroup_size(1)
fn main() {
    var v = vec4u(1, 2, 3, 4);
    v.zx = vec2(input[0], input[1]); put(v); // expect: 8 2 7 4
    v.yw += vec2u(0, 10); put(v); // expect: 8 2 7 14
    v.xy = v.yx; put(v); // expect: 2 8 7 14
    v.yzwx = v; put(v); // expect: 14 2 8 7
    v.wzyx -= vec4(1, 2, 0, 4); put(v); // expect: 10 2 6 6
    v.zwy = vec3(1, 2, 3); put(v); // expect: 10 3 1 2
    through(&v); put(v); // expect: 10 6 2 40
    // A swizzle of a swizzle picks from the same vector.
    (v.wzy).zx = vec2(5, 9); v.zzx.yz <<= vec2(1, 2); put(v); // expect: 40 5 4 9
    v.wy.x = 1; v.wy[1] += 2; v.zx.y++; put(v); // expect: 41 7 4 1
    v.wzx[input[2]] = 50; v.yx[input[3]] *= 3; put(v); // expect: 41 21 50 1
    // An index beyond a swizzle stays inside the vector.
    v.xy[input[4]] += 0; put(vec4(v.wy[input[2]], v.zw.x, (v.wx).yx)); // expect: 21 50 41 1

    mine.ba = v.xy; put(mine); // expect: 0 0 41 21
    ours[input[2]].zx = vec2(3, 4); put(vec4(ours[1], ours[0].x)); // expect: 4 0 3 0
    var body = Body(mat2x3f(1, 2, 3, 4, 5, 6), vec3(true, false, true));
    body.turn[input[2]].zy *= mat2x2f(0, 1, 2, 0); put(vec4u(vec3u(body.turn[1]), 0)); // expect: 4 12 5 0
    body.flags.yz = vec2(true, false); put(vec4u(vec3u(body.flags), 0)); // expect: 1 1 0 0
    var n = vec3i(-7, 9, 0);
    for (n.zy = vec2(0, 1); n.z < 3; n.yz += vec2(n.y, 1)) { n.xy /= vec2(n.z, 1); }
    put(vec4u(vec4(n, 0))); // expect: -3 8 3 0

    output.after = 99;
    output.packed.zx = vec2(input[0], 5);
    output.packed.yz += vec2(1u); // expect: 5 1 8 99
}
