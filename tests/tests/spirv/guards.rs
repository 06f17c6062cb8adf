//! A guard is left out only where it is provably needless. Each test shows both sides of a proof.

use crate::operands_of;

const EXT_INST: u32 = 12;
const IMAGE_QUERY_LEVELS: u32 = 106;
const SELECT: u32 = 169;
const BITWISE_AND: u32 = 199;
const PHI: u32 = 245;

const F_DIV: u32 = 136;
const GLSL_U_MIN: u32 = 38;
const GLSL_S_MAX: u32 = 42;

fn count(body: &str, opcode: u32, extended: Option<u32>) -> usize {
    let source = format!(
        "@group(0) @binding(0) var<storage, read_write> list: array<u32>;
        @group(0) @binding(1) var image: texture_2d<u32>;
        var<private> four: array<u32, 4>;
        var<private> u: u32; var<private> i: i32; var<private> f: f32;
        @compute @workgroup_size(1) fn main() {{ {body} }}"
    );
    let matches =
        |operands: &&Vec<u32>| extended.is_none_or(|instruction| operands[3] == instruction);
    operands_of(&source, opcode).iter().filter(matches).count()
}

#[track_caller]
fn assert_guard(opcode: u32, extended: Option<u32>, needless: &[&str], needed: &[&str]) {
    for body in needless {
        assert_eq!(
            count(body, opcode, extended),
            0,
            "`{body}` has a needless guard"
        );
    }
    for body in needed {
        assert_ne!(count(body, opcode, extended), 0, "`{body}` lacks its guard");
    }
}

#[test]
fn indices() {
    assert_guard(
        EXT_INST,
        Some(GLSL_U_MIN),
        &[
            "u = four[3];",
            "u = list[0];",
            "u = four[u & 3];",
            "u = four[u % 4];",
            "for (var k = 0; k < 4; k++) { u += four[k]; }",
        ],
        &[
            "u = four[u];",
            "u = list[1];",
            "u = four[u & 4];",
            "u = four[u % 5];",
            "u = four[i % 4];",
            "let k = 4; u = four[k];",
            "u = vec3(u)[u & 3];",
            "u = array(1u, 2u)[u];",
            "for (var k = 0; k <= 4; k++) { u += four[k]; }",
            "for (var k = -1; k < 4; k++) { u += four[k]; }",
            "for (var k = 0; k < 4; k++) { k = i; u += four[k]; }",
            "for (var k = 0; k < 4; k++) { u += four[k]; k = i; }",
            "for (var k = 0; k < 4; k++) { let p = &k; *p = i; u += four[k]; }",
        ],
    );
}

#[test]
fn divisors() {
    assert_guard(
        SELECT,
        None,
        &[
            "u /= 3;",
            "i %= -2;",
            "let by = 7u; u %= by;",
            "u = (vec2(u) / vec2(2, 3)).x;",
            "u = (vec3(u) / 2).x;",
        ],
        &[
            "u = 3 / u;",
            "i /= -1;",
            "let by = 0u; u %= by;",
            "i = (vec3(i) % vec3(2, 3, -1)).x;",
            "u = (vec2(u) / vec2(1, u)).x;",
        ],
    );
}

#[test]
fn shift_counts() {
    assert_guard(
        BITWISE_AND,
        None,
        &["u <<= 31;", "u = (vec2(u) >> vec2(0, 31)).x;"],
        &[
            "u <<= u;",
            "let by = 32u; u >>= by;",
            "let by = vec4(0u, 1, 2, 32); u = (vec4(u) << by).x;",
        ],
    );
}

#[test]
fn loop_caps() {
    assert_guard(
        PHI,
        None,
        &[
            "for (var k = 0; k < i; k++) { u++; }",
            "for (var k = 0u; k <= 9; k += 1) { u++; }",
        ],
        &[
            "while u != 1 { u *= 3; }",
            "for (var k = 0; k <= i; k++) { u++; }",
            "for (var k = 0u; k < u; k += 2) { i++; }",
            "for (var k = 0; k < 9; k++) { k = i; }",
            "for (var k = 0u; k >= 0; k--) { u++; }",
            "for (var k = 0f; k < f; k += 1) { u++; }",
        ],
    );
}

#[test]
fn bounds_in_order() {
    assert_guard(
        EXT_INST,
        Some(GLSL_S_MAX),
        &["i = clamp(i, -1, 1);"],
        &["i = clamp(i, 0, i);", "let low = 1; i = clamp(i, low, -1);"],
    );
    assert_guard(
        F_DIV,
        None,
        &["f = smoothstep(-2, -1, f);"],
        &[
            "f = smoothstep(-1, -2, f);",
            "f = smoothstep(0, f, f);",
            "f = smoothstep(vec2(0, 1), vec2(1, 0), vec2(f)).x;",
        ],
    );
}

#[test]
fn bit_fields() {
    assert_guard(
        EXT_INST,
        Some(GLSL_U_MIN),
        &["u = extractBits(u, 24, 8);", "u = insertBits(u, u, 0, 32);"],
        &[
            "u = extractBits(u, u, 8);",
            "let count = 9u; u = insertBits(u, u, 24, count);",
        ],
    );
}

#[test]
fn mip_levels() {
    assert_guard(
        IMAGE_QUERY_LEVELS,
        None,
        &["u = textureLoad(image, vec2(u), 0).x;"],
        &[
            "u = textureLoad(image, vec2(u), 1).x;",
            "u = textureLoad(image, vec2(u), i).x;",
        ],
    );
}
