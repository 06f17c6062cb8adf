//! Random structures: naga lays out their projection as reflection says, and `require_naga` knows
//! which of them it takes in a uniform buffer.

use super::{foreseen, project};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use wgsl_const::Options;
use wgsl_const_tests::naga_wgsl;

const LEAVES: &[&str] = &[
    "f16", "u32", "vec3h", "vec2f", "vec3f", "vec4f", "mat2x2h", "mat3x2f", "mat2x3f",
];

#[derive(Clone, Debug)]
struct Member {
    leaf: &'static str,
    /// An earlier structure, which then takes the leaf's place.
    inner: Option<Index>,
    /// The lengths of the arrays around it.
    lengths: Vec<u32>,
    /// How many times its alignment is doubled.
    doublings: Option<u32>,
    extra_bytes: Option<u32>,
}

fn members() -> impl Strategy<Value = Vec<Member>> {
    let member = (
        select(LEAVES),
        prop::option::of(any::<Index>()),
        prop_oneof![3 => Just(vec![]), 1 => vec(1..4_u32, 1..3)],
        prop::option::weighted(0.3, 0..4_u32),
        prop::option::weighted(0.2, 0..20_u32),
    );
    let member = member.prop_map(|(leaf, inner, lengths, doublings, extra_bytes)| Member {
        leaf,
        inner,
        lengths,
        doublings,
        extra_bytes,
    });
    vec(member, 1..4)
}

/// The size and alignment of `ty`.
fn layout(declarations: &str, ty: &str) -> (u32, u32) {
    let source = format!("{declarations} @group(0) @binding(0) var<storage> v: {ty};");
    let compiled = project(&source, &Options::new()).unwrap();
    let ty = compiled.reflection().resource("v").ty();
    (ty.size(), ty.align())
}

/// Declares `S0`, `S1` and so on, and `Top` for the last.
fn declare(structures: &[Vec<Member>]) -> String {
    let mut text = "enable f16;\n".to_owned();
    for (number, members) in structures.iter().enumerate() {
        let mut body = String::new();
        for (index, member) in members.iter().enumerate() {
            let base = match member.inner {
                Some(inner) if number > 0 => format!("S{}", inner.index(number)),
                _ => member.leaf.to_owned(),
            };
            let ty = (member.lengths.iter()).fold(base, |ty, len| format!("array<{ty}, {len}>"));
            let (size, align) = layout(&text, &ty);
            body.extend(
                member
                    .doublings
                    .map(|times| format!("@align({}) ", align << times)),
            );
            body.extend(
                member
                    .extra_bytes
                    .map(|extra| format!("@size({}) ", size + extra)),
            );
            body += &format!("m{index}: {ty}, ");
        }
        text += &format!("struct S{number} {{ {body}}}\n");
    }
    text + &format!("alias Top = S{};\n", structures.len() - 1)
}

fn compare(source: &str, text: impl Fn(&str) -> String) -> Result<(), String> {
    let compiled = project(source, &Options::new()).unwrap();
    let (module, _) = naga_wgsl::load(&text(compiled.wgsl_for_naga().unwrap()))?;
    naga_wgsl::compare_layouts(&module, compiled.reflection())
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..Default::default() })]

    #[test]
    fn naga_lays_out_random_structures_as_we_do(structures in vec(members(), 1..5)) {
        let declarations = declare(&structures);
        let storage = format!("{declarations}
            struct Open {{ head: f16, tail: array<Top> }}
            @group(0) @binding(0) var<storage> open: Open;
            @group(0) @binding(1) var<storage> list: array<Top>;");
        prop_assert_eq!(compare(&storage, str::to_owned), Ok(()), "{}", storage);
        foreseen(&format!("{declarations} @group(0) @binding(0) var<uniform> top: Top;"));
    }
}

#[test]
fn naga_misreads_a_nested_alignment_as_authored() {
    let source = "struct I { @align(16) a: u32 } struct O { a: u32, i: I }
        @group(0) @binding(0) var<storage> o: O;";
    assert_eq!(
        compare(source, |_| source.to_owned()),
        Err("naga gives `o` `i` at 4, not 16".to_owned())
    );
}
