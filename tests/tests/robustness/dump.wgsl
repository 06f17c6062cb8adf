enable f16;
struct Cell { weight: f16, at: vec2f }
override scale = 2.0;
const STEPS = array(1u, 4u);
var<private> calls = 1;
@group(0) @binding(1) var<storage, read_write> cells: array<Cell>;

fn next(p: ptr<function, u32>) -> u32 { calls++; return *p; }

@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) lane: u32) {
    for (var i = 0u; i < 2; i++) {
        let lane = lane + STEPS[i];
        if lane > 2 && i + next(&i) > 0 { continue; } else { cells[lane].weight = -1.5; }
        switch lane { case 1, 2 { cells[0].at = abs(cells[1].at.yx) * scale; } default { return; } }
    }
}
