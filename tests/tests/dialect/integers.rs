//! Every operation on integers of 16 and 64 bits, against a reference in `i128`: folded, through
//! SPIR-V, and through MSL.

use crate::scalars::{WGPU, project};
use std::fmt::Write;
use wgsl_const::{Projection, Source, runtime};
use wgsl_const_tests::metal::{Job, run_all};
use wgsl_const_tests::vulkan::{self, Code};

/// An integer type: its name, its width, and whether it has a sign.
#[derive(Clone, Copy)]
struct Type(&'static str, u32, bool);

const TYPES: [Type; 4] = [
    Type("i16", 16, true),
    Type("u16", 16, false),
    Type("i64", 64, true),
    Type("u64", 64, false),
];

impl Type {
    fn bits(self, value: i128) -> u128 {
        value as u128 & ((1 << self.1) - 1)
    }

    fn wrap(self, value: i128) -> i128 {
        let bits = self.bits(value) as i128;
        bits - (i128::from(self.2 && bits >> (self.1 - 1) == 1) << self.1)
    }

    /// The operands `a` and `b`, and the counts `m` and `n`.
    fn operands(self) -> Vec<[i128; 4]> {
        let (top, mixed) = (1 << (self.1 - 1), 0x1234_5678_9abc_def0 >> (64 - self.1));
        let values = [0, 1, -1, 7, top, top - 1, mixed, -mixed].map(|value| self.wrap(value));
        let counts = [0, 3, 5, 15, 16, 31, 33, 63, 64, 70, u32::MAX.into()];
        let row = |at: usize| {
            [
                values[at / 8],
                values[at % 8],
                counts[at % 11],
                counts[at * 7 / 5 % 11],
            ]
        };
        Vec::from_iter((0..64).map(row))
    }

    /// Each expression with its value. Where WGSL's run-time rule for `i32` and `u32` decides, it is
    /// applied at this width.
    #[rustfmt::skip]
    fn results(self, [a, b, m, n]: [i128; 4]) -> Vec<(&'static str, i128)> {
        let (width, bits) = (i128::from(self.1), self.bits(a));
        let divisor = if b == 0 || self.wrap(a / b) != a / b { 1 } else { b };
        let (offset, count) = (m.min(width), n.min(width - m.min(width)));
        let mask = ((1 << count) - 1) << offset;
        let field = if count == 0 { 0 } else { self.wrap(a << (width - offset - count)) >> (width - count) };
        let highest = |bits: u128| 127 - i128::from(bits.leading_zeros());
        let lowest = i128::from(bits.trailing_zeros());
        let mut results = vec![
            ("a + b", a + b), ("a - b", a - b), ("a * b", a.wrapping_mul(b)),
            ("a / b", a / divisor), ("a % b", a % divisor),
            ("a & b", a & b), ("a | b", a | b), ("a ^ b", a ^ b), ("~a", !a),
            ("a << m", a << (m % width)), ("a >> m", a >> (m % width)),
            ("T(a < b)", (a < b).into()), ("T(a >= b)", (a >= b).into()),
            ("abs(a)", a.abs()), ("min(a, b)", a.min(b)), ("max(a, b)", a.max(b)),
            ("clamp(a, b, T(9))", a.max(b).min(9)),
            ("T(dot(vec2(T(b).x, 1), vec2(T(a).x, 3)))", a.wrapping_mul(b).wrapping_add(3)),
            ("countOneBits(a)", bits.count_ones().into()),
            ("countLeadingZeros(a)", width - 1 - highest(bits)),
            ("countTrailingZeros(a)", lowest.min(width)),
            ("firstLeadingBit(a)", highest(a.max(!a) as u128)),
            ("firstTrailingBit(a)", if a == 0 { -1 } else { lowest }),
            ("reverseBits(a)", (bits.reverse_bits() >> (128 - width)) as i128),
            ("extractBits(a, offset, count)", field),
            ("insertBits(a, b, offset, count)", a & !mask | b << offset & mask),
        ];
        if self.2 {
            let negated = self.wrap(-a);
            results.extend([
                ("-a", negated), ("-a / 3", negated / 3), ("-a >> m", negated >> (m % width)),
                ("min(-a, b)", negated.min(b)), ("sign(a)", a.signum()),
            ]);
        }
        Vec::from_iter(results.into_iter().map(|(text, value)| (text, self.wrap(value))))
    }

    /// Computes each expression on scalars and in a vector, for each row of the input.
    fn shader(self) -> String {
        let (name, mut body) = (self.0, String::new());
        for (ty, counts, lane) in [
            (name.into(), "u32", ""),
            (format!("vec3<{name}>"), "vec3u", ".z"),
        ] {
            _ = writeln!(
                body,
                "{{ let a = {ty}({name}(row[0])); let b = {ty}({name}(row[1])); let m = {counts}(offset);"
            );
            for (text, _) in self.results([0; 4]) {
                let text = spell(text, &ty, !lane.is_empty());
                _ = writeln!(body, "output[at] = i64(({text}){lane}); at++;");
            }
            body += "}\n";
        }
        format!(
            "enable wgpu_int16;
            @group(0) @binding(0) var<storage> input: array<array<i64, 4>>;
            @group(0) @binding(1) var<storage, read_write> output: array<i64>;
            @compute @workgroup_size(1) fn main() {{
                var at = 0u;
                for (var index = 0u; index < arrayLength(&input); index++) {{
                    let row = input[index]; let offset = u32(row[2]); let count = u32(row[3]);
                    {body}
                }}
            }}"
        )
    }

    fn input(self) -> Vec<u32> {
        Vec::from_iter(self.operands().into_iter().flatten().flat_map(words))
    }

    /// What the shader computes, in order, with the words of each result.
    fn expected(self) -> Vec<(String, [u32; 2])> {
        let twice = |row| {
            [self.results(row), self.results(row)]
                .concat()
                .into_iter()
                .map(move |one| (row, one))
        };
        let described =
            |(row, (text, value))| (format!("{} {text} of {row:?}", self.0), words(value));
        Vec::from_iter(self.operands().into_iter().flat_map(twice).map(described))
    }

    #[track_caller]
    fn assert_output(self, output: &[u32]) {
        let expected = self.expected();
        assert_eq!(output.len(), 2 * expected.len());
        for ((what, wanted), found) in expected.iter().zip(output.as_chunks().0) {
            assert_eq!(found, wanted, "{what}");
        }
    }
}

fn words(value: i128) -> [u32; 2] {
    [value as u32, (value >> 32) as u32]
}

/// An expression for operands of the type `ty`.
fn spell(text: &str, ty: &str, is_vector: bool) -> String {
    let text = text.replace("T(", &format!("{ty}("));
    if is_vector {
        text
    } else {
        text.replace(".x", "")
    }
}

#[test]
fn constants_fold_to_the_same_values() {
    for ty in TYPES {
        let (name, mut refused, mut all) = (ty.0, 0, 0);
        let literal = |value: i128| format!("{name}({}lu)", value as u64);
        for row @ [a, b, m, n] in ty.operands().into_iter().step_by(3) {
            let (a, b) = (literal(a), literal(b));
            for (text, value) in ty.results(row) {
                let (text, value) = (spell(text, name, false), literal(value));
                let source = format!(
                    "enable wgpu_int16; const a = {a}; const b = {b}; const m = {m}u; const offset = m;
                    const count = {n}u; const_assert ({text}) == {value};"
                );
                all += 1;
                // In a constant, what only a run-time rule defines is an error.
                if let Err(error) = runtime::check(&[Source::new("fold.wgsl", &source)], &WGPU) {
                    assert!(
                        ["WC0509", "WC0602", "WC0603", "WC0604"].contains(&error.code()),
                        "{error}"
                    );
                    refused += 1;
                }
            }
        }
        assert!(refused < all / 5, "{refused} of {all} do not fold");
    }
}

#[test]
fn msl_computes_them() {
    let job = |ty: Type| {
        let compiled = project(&ty.shader(), Projection::Msl).unwrap();
        Job::new(&compiled, &ty.input(), 2 * ty.expected().len())
    };
    for (ty, output) in TYPES.into_iter().zip(run_all(&TYPES.map(job))) {
        ty.assert_output(&output.unwrap_or_else(|why| panic!("{why}")));
    }
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn spirv_computes_them() {
    for ty in TYPES {
        let compiled = project(&ty.shader(), Projection::Spirv).unwrap();
        let code = Code::Spirv(compiled.spirv().unwrap());
        ty.assert_output(&vulkan::run(code, &ty.input(), 2 * ty.expected().len()).unwrap());
    }
}
