// Each entry point does in one dispatch what two built-in operations would, and reads less.
// All loads come before the stores, so that they are under way together.

@group(0) @binding(0) var<uniform> alpha: f32;
@group(0) @binding(1) var<uniform> beta: f32;
@group(0) @binding(2) var<storage> ap: array<f32>;
@group(0) @binding(3) var<storage> inverse_diagonal: array<f32>;
@group(0) @binding(4) var<storage, read_write> x: array<f32>;
@group(0) @binding(5) var<storage, read_write> r: array<f32>;
@group(0) @binding(6) var<storage, read_write> z: array<f32>;
@group(0) @binding(7) var<storage, read_write> p: array<f32>;

// Moves the solution along the last direction, and finds the next.
@compute @workgroup_size(256)
fn turn(@builtin(global_invocation_id) id: vec3u) {
    let at = id.x;
    if at < arrayLength(&x) {
        let solution = x[at] + alpha * p[at];
        p[at] = z[at] + beta * p[at];
        x[at] = solution;
    }
}

// Moves the residual, and preconditions it.
@compute @workgroup_size(256)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    let at = id.x;
    if at < arrayLength(&r) {
        let residual = r[at] - alpha * ap[at];
        z[at] = inverse_diagonal[at] * residual;
        r[at] = residual;
    }
}
