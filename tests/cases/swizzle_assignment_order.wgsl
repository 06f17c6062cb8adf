// input: 0
// rule: a swizzle's vector is found once and first, a compound assignment reads its components before the right side, and the other components are read after it
// naga differs: it has no swizzle assignment
@group(0) @binding(0) var<storage, read> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
var<private> written = 0u;
var<private> calls = 0u;
var<private> rows: array<vec4u, 3>;
var<workgroup> counter: atomic<u32>;

fn put(v: vec4u) {
    for (var i = 0; i < 4; i++) { output[written] = v[i]; written++; }
}
fn next() -> u32 { calls++; return calls; }
fn clobber(p: ptr<function, vec4u>) -> vec2u { *p = vec4(100, 200, 300, 400); return vec2(1, 2); }
fn advance(p: ptr<function, u32>) -> vec2u { *p += 1; return vec2(5, 6); }

@compute @workgroup_size(1)
fn main() {
    var v = vec4u(10, 20, 30, 40);
    v.xz = clobber(&v); put(v); // expect: 1 200 2 400
    v = vec4u(10, 20, 30, 40);
    v.xz += clobber(&v); put(v); // expect: 11 200 32 400
    v = vec4u(10, 20, 30, 40);
    v.wzyx += clobber(&v).xyxy; put(v); // expect: 12 21 32 41
    // Indexing a swizzle gives a reference, which is read after the index is computed.
    output[written] = v.wy[clobber(&v).x]; written++; // expect: 200

    rows[next()].yx = vec2(next(), next()); put(rows[1]); // expect: 3 2 0 0
    calls = 0;
    rows[next()].xw += vec2(next()); put(rows[1]); put(vec4(calls)); // expect: 5 2 0 2 2 2 2 2
    calls = 0;
    rows[next()].wzy[next()] += next(); put(rows[1]); // expect: 5 5 0 2
    var row = input[0];
    rows[row].zw = advance(&row); put(rows[0]); put(rows[1]); // expect: 0 0 5 6 5 5 0 2
    rows[atomicAdd(&counter, 1)].xy += vec2(1u); put(rows[0]); // expect: 1 1 5 6
    output[written] = atomicLoad(&counter); // expect: 1
}
