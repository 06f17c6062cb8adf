//! The mutation control: a family with everything changed that host code must not know.

use wgsl_const::runtime::{Compiled, compile_for};
use wgsl_const::{Options, Projection, Source};

/// `source` as SPIR-V and WGSL, with its bindings renumbered sparsely and in reverse order, its entry points
/// renamed, and its workgroups 4x2.
pub fn mutant(source: &str) -> Compiled {
    let original = compile(source);
    let mut text = rewrite_arguments(source, "@binding(", |number| {
        (90 - 7 * number.parse::<u32>().unwrap()).to_string()
    });
    text = rewrite_arguments(&text, "@workgroup_size(", |_| "4, 2".to_owned());
    for entry in original.reflection().entry_points() {
        text = text.replace(
            &format!("fn {}(", entry.name()),
            &format!("fn renamed_{}(", entry.name()),
        );
    }
    let mutant = compile(&text);

    let (before, after) = (original.reflection(), mutant.reflection());
    for resource in before.resources() {
        assert_ne!(
            resource.binding(),
            after.resource(resource.name()).binding()
        );
    }
    for entry in before.entry_points() {
        let renamed = after.entry_point(&format!("renamed_{}", entry.name()));
        if let Some(size) = entry.workgroup_size() {
            assert_ne!(size, [4, 2, 1]);
            assert_eq!(renamed.workgroup_size(), Some([4, 2, 1]));
        }
    }
    mutant
}

/// Replaces the text between each `opening` and the next `)`.
fn rewrite_arguments(text: &str, opening: &str, rewrite: impl Fn(&str) -> String) -> String {
    let mut pieces = text.split(opening);
    let mut result = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (arguments, rest) = piece.split_once(')').unwrap();
        result += &format!("{opening}{}){rest}", rewrite(arguments));
    }
    result
}

pub fn compile(text: &str) -> Compiled {
    let sources = [Source::new("mutant.wgsl", text)];
    compile_for(
        &sources,
        &Options::new(),
        &[Projection::Spirv, Projection::Wgsl],
    )
    .unwrap()
}
