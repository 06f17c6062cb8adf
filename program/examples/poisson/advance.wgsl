// One step along `p`: moves the solution and the residual, and preconditions that. It is what two
// multiply-adds and a scaling would do, in one dispatch.

@group(0) @binding(0) var<uniform> alpha: f32;
@group(0) @binding(1) var<storage> p: array<f32>;
@group(0) @binding(2) var<storage> ap: array<f32>;
@group(0) @binding(3) var<storage> inverse_diagonal: array<f32>;
@group(0) @binding(4) var<storage, read_write> x: array<f32>;
@group(0) @binding(5) var<storage, read_write> r: array<f32>;
@group(0) @binding(6) var<storage, read_write> z: array<f32>;

@compute @workgroup_size(256)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    let at = id.x;
    if at >= arrayLength(&x) {
        return;
    }
    // All loads come before the stores, so that they are under way together.
    let solution = x[at] + alpha * p[at];
    let residual = r[at] - alpha * ap[at];
    let preconditioned = inverse_diagonal[at] * residual;
    x[at] = solution;
    r[at] = residual;
    z[at] = preconditioned;
}
