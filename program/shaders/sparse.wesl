// A block of a CSR matrix times a vector: some of its rows, entries and columns.
//
// The work is shared out as in Duane Merrill and Michael Garland, "Merge-based Parallel Sparse
// Matrix-Vector Multiplication", SC 2016. Write the entries in a line, with a mark after each row,
// and cut that line into tiles of one length. A workgroup then has the same work whatever the rows'
// lengths. `divide` finds the cuts, `multiply` does a tile, and `carry` adds what earlier tiles found
// of a row to the tile that ends it.
//
// Offsets in any order and columns of any value stay in range, give each row to one tile, and cost a
// row no more than a tile's entries.

import package::lanes::{LANES, add_all_lanes, add_lanes};

const TILE = 2048u;
// So many lanes share a row that each has this many entries of a row of middling length, or up to
// twice as many.
const PER_LANE = 4u;
// The most entries or carries that one lane adds up. The whole workgroup does a longer run.
const SHORT_RUN = 32u;

struct Params {
    rows: u32,
    tiles: u32,
    // Which of the matrix's entries and columns the block has.
    entry: u32,
    entries: u32,
    column: u32,
    columns: u32,
    // Where the block starts in each binding.
    first_start: u32,
    first_end: u32,
    first_column: u32,
    first_value: u32,
    first_source: u32,
    first_output: u32,
    // Whether another block has written these rows.
    @size(16) adds: u32,
}

// How many marks and entries lie before a tile.
struct Cut {
    row: u32,
    entry: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
// The offset of the first row, and the offset that ends each row.
@group(0) @binding(1) var<storage> start: array<u32>;
@group(0) @binding(2) var<storage> ends: array<u32>;
@group(0) @binding(3) var<storage> columns: array<u32>;
@group(0) @binding(4) var<storage> values: array<f32>;
@group(0) @binding(5) var<storage> source: array<f32>;
@group(0) @binding(6) var<storage, read_write> output: array<f32>;
@group(0) @binding(7) var<storage, read_write> new_cuts: array<Cut>;
@group(0) @binding(8) var<storage> cuts: array<Cut>;
// Each tile's sum after its last mark.
@group(0) @binding(9) var<storage, read_write> carries: array<f32>;

// An offset, counted from the block's first entry.
fn in_block(offset: u32) -> u32 {
    return min(max(offset, params.entry) - params.entry, params.entries);
}

// The entries of `row` and of the rows before it, from entry `first` on.
fn entries_through(row: u32, first: u32) -> u32 {
    return max(in_block(ends[params.first_end + row]), first) - first;
}

@compute @workgroup_size(LANES)
fn divide(@builtin(global_invocation_id) id: vec3u) {
    if id.x > params.tiles {
        return;
    }
    let first = in_block(start[params.first_start]);
    let length = params.rows + entries_through(params.rows - 1, first);
    let distance = min(id.x * TILE, length);
    // Every search starts from the same bounds, so a later cut never has an earlier row.
    var low = select(0, params.rows, distance == length);
    var high = params.rows;
    while low < high {
        let middle = (low + high) / 2;
        if middle + entries_through(middle, first) < distance {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    new_cuts[id.x] = Cut(low, min(first + distance - low, params.entries));
}

// The entries, or the tiles' carries, from `first` up to `end`, which go into `row`.
struct Run {
    row: u32,
    first: u32,
    end: u32,
}

var<workgroup> long_runs: array<Run, LANES>;
var<workgroup> long_run_count: atomic<u32>;

// Leaves a run to the whole workgroup, if there is room. Only offsets out of order leave none.
fn put_off(run: Run) -> bool {
    let index = atomicAdd(&long_run_count, 1);
    if index < LANES {
        long_runs[index] = run;
    }
    return index < LANES;
}

// An entry times its element of `source`. One in another block's column gives 0.
fn product(entry: u32) -> f32 {
    let column = columns[params.first_column + entry] - params.column;
    let value = values[params.first_value + entry];
    let is_here = column < params.columns;
    let element = source[params.first_source + select(0, column, is_here)];
    return select(0, value, is_here) * select(0, element, is_here);
}

// The share of a run's products for one of `width` lanes. It takes two at a time, so that their
// loads are under way together.
fn products(run: Run, place: u32, width: u32) -> f32 {
    var sum = 0f;
    for (var entry = run.first + place; entry < run.end; entry += 2 * width) {
        let other = entry + width;
        sum += product(entry) + select(0, product(min(other, run.end - 1)), other < run.end);
    }
    return sum;
}

// Writes the sum of a row's entries in `tile`. The next tile starts in row `open`.
fn write(tile: u32, open: u32, row: u32, sum: f32) {
    if row == open {
        carries[tile] = sum;
    } else if params.adds != 0 {
        output[params.first_output + row] += sum;
    } else {
        output[params.first_output + row] = sum;
    }
}

@compute @workgroup_size(LANES)
fn multiply(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let cut = cuts[group.x];
    let next = cuts[group.x + 1];
    let count = min(max(next.entry, cut.entry) - cut.entry, TILE);
    let rows = next.row - cut.row + 1;
    let shift = firstLeadingBit(clamp(count / (rows * PER_LANE), 1, LANES));
    let width = 1u << shift;
    let place = lane & (width - 1);
    for (var first = cut.row; first <= next.row; first += LANES >> shift) {
        let row = first + (lane >> shift);
        var run = Run(row, cut.entry, cut.entry + select(0, count, row == next.row));
        if row > cut.row && row <= next.row {
            run.first += entries_through(row - 1, cut.entry);
        }
        if row < next.row {
            run.end += min(entries_through(row, cut.entry), count);
        }
        let is_long = run.end > run.first + SHORT_RUN * width;
        var share = 0f;
        if !is_long {
            share = products(run, place, width);
        }
        let sum = add_lanes(lane, share, width);
        if place == 0 && row <= next.row {
            if !is_long || !put_off(run) {
                write(group.x, next.row, row, sum);
            }
        }
    }
    let put_off_count = min(workgroupUniformLoad(&long_run_count), LANES);
    for (var index = 0u; index < put_off_count; index++) {
        let run = long_runs[index];
        let sum = add_all_lanes(lane, products(run, lane, LANES));
        if lane == 0 {
            write(group.x, next.row, run.row, sum);
        }
    }
}

// The run for the first row that `tile` ends.
fn run_before(tile: u32) -> Run {
    let row = cuts[tile].row;
    var low = select(0, tile - 1, cuts[tile - 1].row < row);
    var high = tile - 1;
    while low < high {
        let middle = (low + high) / 2;
        if cuts[middle + 1].row < row {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return Run(row, low, tile);
}

fn carried(run: Run, place: u32, width: u32) -> f32 {
    var sum = 0f;
    for (var tile = run.first + place; tile < run.end; tile += width) {
        sum += carries[tile];
    }
    return sum;
}

@compute @workgroup_size(LANES)
fn carry(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let tile = id.x;
    if tile > 0 && tile < params.tiles && cuts[tile].row < cuts[tile + 1].row {
        let run = run_before(tile);
        if run.end - run.first <= SHORT_RUN || !put_off(run) {
            output[params.first_output + run.row] += carried(run, 0, 1);
        }
    }
    let count = workgroupUniformLoad(&long_run_count);
    for (var index = 0u; index < count; index++) {
        let run = long_runs[index];
        let sum = add_all_lanes(lane, carried(run, lane, LANES));
        if lane == 0 {
            output[params.first_output + run.row] += sum;
        }
    }
}
