// Entry points for `stage_builtins.rs`, which draws them on a row of four pixels.
enable draw_index;

@group(0) @binding(1) var<storage, read_write> out: array<atomic<u32>>;

struct Varyings { @builtin(position) position: vec4f, @location(0) @interpolate(flat) word: u32 }

fn corner(index: u32) -> vec4f { return vec4f(f32(index & 1) * 4 - 1, f32(index >> 1) * 4 - 1, 0.75, 1); }

// Each draw starts one pixel further right than the one before.
@vertex
fn by_draw(@builtin(vertex_index) index: u32, @builtin(draw_index) draw: u32) -> Varyings {
    return Varyings(corner(index) + vec4f(f32(draw) / 2, 0, 0, 0), draw + 1);
}

@vertex
fn by_view(@builtin(vertex_index) index: u32, @builtin(view_index) view: u32) -> Varyings {
    return Varyings(corner(index), 10 * (view + 1));
}

@vertex
fn plain(@builtin(vertex_index) index: u32) -> Varyings { return Varyings(corner(index), 1); }

@fragment
fn word(in: Varyings) -> @location(0) u32 { return in.word; }

@fragment
fn word_and_view(in: Varyings, @builtin(view_index) view: u32) -> @location(0) u32 { return in.word + view; }

@fragment
fn counted_late(in: Varyings) -> @location(0) u32 { return atomicAdd(&out[0], in.word); }

@fragment @early_depth_test(force)
fn counted_early(in: Varyings) -> @location(0) u32 { return atomicAdd(&out[0], in.word); }

struct Nearer { @location(0) word: u32, @builtin(frag_depth) depth: f32 }

@fragment @early_depth_test(less_equal)
fn nearer(in: Varyings) -> Nearer { return Nearer(5, in.position.z - in.position.x / 8); }
