// Runs a list of instructions on the registers that hold a program's scalars. One dispatch ends the
// dot products, does the arithmetic and sets a gate, which saves a barrier for each of them.

import package::lanes::{BATCH, LANES, SPREAD, add_all_lanes, within};

// On any type.
const COPY = 0u;
const SELECT = 1u;
// On numbers. A predicate is a `u32`, of which any but 0 is true.
const ADD = 2u;
const SUBTRACT = 3u;
const MULTIPLY = 4u;
const DIVIDE = 5u;
const MIN = 6u;
const MAX = 7u;
const NEGATE = 8u;
const LESS = 9u;
const LESS_OR_EQUAL = 10u;
const EQUAL = 11u;
const TO_F32 = 12u;
const TO_I32 = 13u;
const TO_U32 = 14u;
const SQUARE_ROOT = 15u;
// On predicates.
const AND = 16u;
const OR = 17u;
const NOT = 18u;
// The sum of `b` registers from register `a`.
const SUM = 19u;
// Opens or closes every launch, as register `a` says.
const GATE = 20u;

const F32 = 0u;
const I32 = 1u;
const U32 = 2u;

struct Instruction {
    code: u32,
    // The operands' type.
    number: u32,
    // The register of a predicate, without which nothing is written.
    guard: u32,
    result: u32,
    a: u32,
    b: u32,
    c: u32,
}

// The arguments of an indirect dispatch or draw.
struct Launch {
    // Workgroups along x, or vertices.
    count: u32,
    others: array<u32, 3>,
    count_if_open: u32,
}

@group(0) @binding(0) var<storage> instructions: array<Instruction>;
@group(0) @binding(1) var<storage, read_write> registers: array<u32>;
@group(0) @binding(2) var<storage, read_write> launches: array<Launch>;

var<workgroup> gate: u32;

fn on_floats(code: u32, a: f32, b: f32) -> u32 {
    switch code {
        case ADD { return bitcast<u32>(a + b); }
        case SUBTRACT { return bitcast<u32>(a - b); }
        case MULTIPLY { return bitcast<u32>(a * b); }
        case DIVIDE { return bitcast<u32>(a / b); }
        case MIN { return bitcast<u32>(min(a, b)); }
        case MAX { return bitcast<u32>(max(a, b)); }
        case NEGATE { return bitcast<u32>(-a); }
        case LESS { return u32(a < b); }
        case LESS_OR_EQUAL { return u32(a <= b); }
        case EQUAL { return u32(a == b); }
        case TO_I32 { return bitcast<u32>(i32(a)); }
        case TO_U32 { return u32(a); }
        case SQUARE_ROOT { return bitcast<u32>(sqrt(a)); }
        default { return bitcast<u32>(a); }
    }
}

fn on_integers(code: u32, a: u32, b: u32, is_signed: bool) -> u32 {
    let is_less = select(a < b, i32(a) < i32(b), is_signed);
    switch code {
        case ADD { return a + b; }
        case SUBTRACT { return a - b; }
        case MULTIPLY { return a * b; }
        case DIVIDE { return select(a / b, u32(i32(a) / i32(b)), is_signed); }
        case MIN { return select(b, a, is_less); }
        case MAX { return select(a, b, is_less); }
        case NEGATE { return 0 - a; }
        case LESS { return u32(is_less); }
        case LESS_OR_EQUAL { return u32(is_less || a == b); }
        case EQUAL { return u32(a == b); }
        case TO_F32 { return bitcast<u32>(select(f32(a), f32(i32(a)), is_signed)); }
        case AND { return u32(a != 0 && b != 0); }
        case OR { return u32(a != 0 || b != 0); }
        case NOT { return u32(a == 0); }
        default { return a; }
    }
}

fn compute(instruction: Instruction) -> u32 {
    let a = registers[instruction.a];
    let b = registers[instruction.b];
    if instruction.code == COPY {
        return a;
    }
    if instruction.code == SELECT {
        return select(b, a, registers[instruction.c] != 0);
    }
    if instruction.number == F32 {
        return on_floats(instruction.code, bitcast<f32>(a), bitcast<f32>(b));
    }
    return on_integers(instruction.code, a, b, instruction.number == I32);
}

// A batch of the `count` registers from register `first`, with zeros past their end.
fn terms(first: u32, count: u32, index: u32) -> vec4f {
    let at = first + min(index + SPREAD, vec4(count - 1));
    let words = vec4(registers[at.x], registers[at.y], registers[at.z], registers[at.w]);
    return within(bitcast<vec4f>(words), index, count);
}

// A lane's share of their sum. One round takes the sums of a whole dispatch of a dot product.
fn share_of(first: u32, count: u32, lane: u32) -> f32 {
    var sums = vec4f();
    for (var index = lane; index < count; index += 2 * BATCH) {
        sums += terms(first, count, index) + terms(first, count, index + BATCH);
    }
    return (sums.x + sums.y) + (sums.z + sums.w);
}

// Only lane 0 touches a scalar's register, so the instructions need no barrier between them.
@compute @workgroup_size(LANES)
fn main(@builtin(local_invocation_index) lane: u32) {
    for (var next = 0u; next < arrayLength(&instructions); next++) {
        let instruction = instructions[next];
        if instruction.code == GATE {
            if lane == 0 {
                gate = registers[instruction.a];
            }
            let is_open = workgroupUniformLoad(&gate) != 0;
            for (var index = lane; index < arrayLength(&launches); index += LANES) {
                launches[index].count = select(0, launches[index].count_if_open, is_open);
            }
        } else if instruction.code == SUM {
            let sum = add_all_lanes(lane, share_of(instruction.a, instruction.b, lane));
            if lane == 0 && registers[instruction.guard] != 0 {
                registers[instruction.result] = bitcast<u32>(sum);
            }
        } else if lane == 0 && registers[instruction.guard] != 0 {
            registers[instruction.result] = compute(instruction);
        }
    }
}
