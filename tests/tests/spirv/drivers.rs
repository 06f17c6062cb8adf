//! The forms that some drivers get wrong are not written, and what stands for them is right.

use crate::textures::{PUT, check};
use crate::{instructions, scene};
use std::collections::HashMap;
use wgsl_const_tests::cases::Case;
use wgsl_const_tests::{device, vulkan};

const EXT_INST: u32 = 12;
const TYPE_INT: u32 = 21;
const TYPE_FLOAT: u32 = 22;
const TYPE_POINTER: u32 = 32;
const CONSTANT: u32 = 43;
const FUNCTION_PARAMETER: u32 = 55;
const VARIABLE: u32 = 59;
const ACCESS_CHAIN: u32 = 65;
const QUANTIZE_TO_F16: u32 = 116;
const SELECT: u32 = 169;

const S_MIN: u32 = 39;

const UNIFORM: u32 = 2;
const PRIVATE: u32 = 6;
const FUNCTION: u32 = 7;
const PUSH_CONSTANT: u32 = 9;

/// A valid module, for looking at its form.
struct Module {
    instructions: Vec<(u32, Vec<u32>)>,
    /// The storage class and the pointee of each pointer type.
    pointers: HashMap<u32, (u32, u32)>,
}

impl Module {
    fn new(source: &str) -> Self {
        let mut module = Self {
            instructions: instructions(source),
            pointers: HashMap::new(),
        };
        module.pointers = module
            .all(TYPE_POINTER)
            .map(|it| (it[0], (it[1], it[2])))
            .collect();
        module
    }

    fn all(&self, opcode: u32) -> impl Iterator<Item = &[u32]> {
        let found = self.instructions.iter().filter(move |it| it.0 == opcode);
        found.map(|it| &it.1[..])
    }

    fn is_scalar(&self, ty: u32) -> bool {
        (self.all(TYPE_INT).chain(self.all(TYPE_FLOAT))).any(|it| it[0] == ty)
    }

    /// What each access chain into a storage class reaches, and its indices.
    fn chains(&self, class: u32) -> Vec<(u32, &[u32])> {
        let chains = self
            .all(ACCESS_CHAIN)
            .map(|it| (self.pointers[&it[0]], &it[3..]));
        let wanted = chains.filter(|((found, _), _)| *found == class);
        wanted
            .map(|((_, pointee), indices)| (pointee, indices))
            .collect()
    }
}

/// Runs a module in the format of the self-checking cases.
fn run_case(source: &str) {
    let words = crate::spirv(source);
    let case = Case::parse("case", source);
    device::with_silent_layer(|_| vulkan::check(&case, vulkan::Code::Spirv(&words)).unwrap());
}

#[test]
fn invocations_may_index_an_immediate_differently() {
    let halves = [0x4000_3c00, 0x4400_4200];
    let floats = [1f32, 2.0, 3.0, 4.0].map(f32::to_bits);
    let after_a_word = |words: &[u32], at: usize| [&vec![9; at][..], words].concat();
    for (declarations, element, words) in [
        ("var<immediate> v: vec4f;", "v[i]", floats.to_vec()),
        ("var<immediate> v: vec4h;", "v[i]", halves.to_vec()),
        (
            "var<immediate> m: mat2x2f;",
            "m[i / 2][i % 2]",
            floats.to_vec(),
        ),
        (
            "var<immediate> m: mat2x2h;",
            "m[i / 2][i % 2]",
            halves.to_vec(),
        ),
        (
            "struct S { a: u32, v: vec4f } var<immediate> s: S;",
            "s.v[i] + f32(s.a) - 9",
            after_a_word(&floats, 4),
        ),
        (
            "struct S { a: u32, m: mat2x2h } var<immediate> s: S;
            fn sum(p: ptr<immediate, vec2h>, i: u32) -> f16 { return select(p.x, p.y, i == 1); }",
            "sum(&s.m[i / 2], i % 2)",
            after_a_word(&halves, 1),
        ),
        (
            "var<immediate> m: mat2x2f;
            fn column(p: ptr<immediate, vec2f>) -> vec2f { return *p; }",
            "vec4(column(&m[0]), column(&m[1]))[i]",
            floats.to_vec(),
        ),
    ] {
        let source = &format!(
            "enable f16; {declarations}
            @group(0) @binding(0) var<storage, read_write> output: array<f32, 4>;
            @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {{
                output[i] = f32({element}); // expect: 1.0 2.0 3.0 4.0
            }}"
        );
        let module = Module::new(source);
        let is_constant = |id: &u32| module.all(CONSTANT).any(|it| it[1] == *id);
        let chains = module.chains(PUSH_CONSTANT);
        assert!(!chains.is_empty(), "{source}");
        assert!(
            chains.iter().flat_map(|it| it.1).all(is_constant),
            "{source}"
        );
        scene::with_ours(source, |code| {
            check(source, &scene::compute(code, &[], &words, [1; 3]))
        });
    }
}

#[test]
fn an_immediate_is_copied_only_if_it_is_indexed_at_run_time() {
    for (index, copies) in [("1", 0), ("u32(m[0].x)", 1)] {
        let module = Module::new(&format!(
            "var<immediate> m: mat2x2f;
            fn uncalled(i: u32) -> vec2f {{ return m[i]; }}
            @fragment fn main() -> @location(0) vec2f {{ return m[{index}]; }}"
        ));
        let private = module.all(VARIABLE).filter(|it| it[2] == PRIVATE);
        assert_eq!(private.count(), copies, "{index}");
    }
}

#[test]
fn a_uniform_vector_is_loaded_whole() {
    // The second is too tight for Vulkan, and so is declared as rows of words.
    for (members, last) in [
        ("v: vec4u, m: mat2x4f", "u.m[1][i]"),
        ("v: vec4u, m: mat4x2f", "u.m[i + 1].x"),
    ] {
        let source = &format!(
            "// input: 1 5 6 7  0.0 1.0 2.0 3.0  5.0 5.0 6.0 7.0
            struct U {{ {members} }}
            @group(0) @binding(2) var<uniform> u: U;
            @group(0) @binding(1) var<storage, read_write> output: array<u32>;
            fn third(p: ptr<uniform, vec4u>) -> u32 {{ return p.z; }}
            @compute @workgroup_size(1) fn main() {{
                let i = u.v.x;
                output[0] = u.v[i]; output[1] = u.v[i + 9]; output[2] = third(&u.v); // expect: 5 7 6
                output[3] = u32(u.m[0].y); output[4] = u32({last}); // expect: 1 5
            }}"
        );
        let module = Module::new(source);
        let chains = module.chains(UNIFORM);
        assert!(
            !chains.is_empty() && chains.iter().all(|it| !module.is_scalar(it.0)),
            "{source}"
        );
        run_case(source);
    }
}

#[test]
fn a_value_that_holds_a_matrix_is_passed_in_a_variable() {
    let source = &format!(
        "{PUT}
        struct Holder {{ a: f32, list: array<mat2x2f, 2> }}
        var<private> original = mat2x2f(1, 2, 3, 4);
        fn column(m: mat2x2f, i: u32) -> vec2f {{ original[1].x += 10; return m[i]; }}
        fn held(p: ptr<function, mat2x2f>, h: Holder) -> f32 {{ return p[1].x + column(h.list[1], 0).y; }}
        @compute @workgroup_size(1) fn main() {{
            for (var i = 0; i < 2; i++) {{ put(column(original, 1).x); }} // expect: 3.0 13.0
            var copy = original;
            put(held(&copy, Holder(0, array(mat2x2f(), mat2x2f(5, 6, 7, 8))))); // expect: 29.0
        }}"
    );
    let module = Module::new(source);
    let types = || module.all(FUNCTION_PARAMETER).map(|it| it[0]);
    let is_variable = |ty: &u32| module.pointers.get(ty).is_some_and(|it| it.0 == FUNCTION);
    // `m`, `h`, and `p`, which is a pointer as authored.
    assert_eq!(types().filter(is_variable).count(), 3);
    assert!(types().all(|ty| is_variable(&ty) || module.is_scalar(ty)));
    scene::with_ours(source, |code| {
        check(source, &scene::compute(code, &[], &[], [1; 3]))
    });
}

#[test]
fn a_vector_is_quantized_component_by_component() {
    let source = "
        // input: 1.0001 2.0001 -3.0001 2048.25
        @group(0) @binding(0) var<storage> input: vec4f;
        @group(0) @binding(1) var<storage, read_write> output: vec4f;
        @compute @workgroup_size(1) fn main() {
            output = vec4(quantizeToF16(input.xyz), quantizeToF16(input.w)); // expect: 1.0 2.0 -3.0 2048.0
        }";
    let module = Module::new(source);
    let scalars = module
        .all(QUANTIZE_TO_F16)
        .map(|it| module.is_scalar(it[0]));
    assert_eq!(scalars.collect::<Vec<_>>(), [true; 4]);
    run_case(source);
}

#[test]
fn a_component_of_an_invocations_own_vector_is_reached_through_the_whole() {
    let source = "
        // input: 1 7
        @group(0) @binding(0) var<storage> input: vec2u;
        @group(0) @binding(1) var<storage, read_write> output: array<vec4u, 2>;
        var<private> m: mat2x2f;
        var<private> flags: vec3<bool>;
        fn changed(p: ptr<private, vec2f>) -> f32 { p.x = 3; return 4; }
        @compute @workgroup_size(1) fn main() {
            let i = input.x;
            var list = array(vec2u(1, 2), vec2u(3, 4));
            list[i][i] += 5;
            list[0][input.y]++;
            m[i].y = changed(&m[i]);
            m[0][i] += 6;
            flags[i] = true;
            var local: mat2x2f;
            local[i].y = 2;
            m[0] += local[1];
            output[0] = vec4(list[0], list[1]); // expect: 1 3 3 9
            output[1] = vec4u(vec4(m[1], m[0][i], f32(flags[i]))); // expect: 3 4 8 1
        }";
    let module = Module::new(source);
    let chains = [module.chains(PRIVATE), module.chains(FUNCTION)].concat();
    assert!(!chains.is_empty() && chains.iter().all(|it| !module.is_scalar(it.0)));
    run_case(source);
}

#[test]
fn a_cell_of_a_private_matrix_may_be_read_and_written_at_once() {
    run_case(
        "// input: 1
        @group(0) @binding(0) var<storage> input: u32;
        @group(0) @binding(1) var<storage, read_write> output: vec4f;
        var<private> m = mat2x4f(vec4(), vec4(1, 2, 3, 4));
        @compute @workgroup_size(1) fn main() {
            m[input].y += 10;
            m[input].wx *= vec2(2, 3);
            output = m[1]; // expect: 3.0 12.0 3.0 8.0
        }",
    );
}

#[test]
fn the_least_of_signed_integers_is_selected() {
    let source = "
        // input: 5 0 0 0
        @group(0) @binding(2) var<uniform> input: vec4i;
        @group(0) @binding(1) var<storage, read_write> output: vec4i;
        @compute @workgroup_size(1) fn main() {
            let a = input.x;
            let pair = min(vec2(a, -a), vec2(3));
            output = vec4(min(0, clamp(a, 0, -a)), min(a, 6), pair); // expect: -5 5 3 -5
        }";
    let module = Module::new(source);
    assert!(module.all(EXT_INST).all(|it| it[3] != S_MIN));
    assert_eq!(module.all(SELECT).count(), 4);
    run_case(source);
}
