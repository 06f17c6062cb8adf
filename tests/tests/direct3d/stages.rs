//! What cannot be run here has to compile at least: the render stages, textures and the families.

use wgsl_const::Dialect;
use wgsl_const_tests::direct3d::{self, Compiler, Compilers, Entry};

/// The errors of DXC and, where the shader model allows, of FXC for every entry point of `source`.
fn errors(compilers: &mut Compilers, name: &str, source: &str) -> Vec<String> {
    let compiled = direct3d::compile_in(Dialect::Wgpu, source).unwrap();
    let mut errors = Vec::new();
    for entry in compiled.reflection().entry_points().map(Entry::from) {
        let fxc = (entry.model == (5, 1)).then_some(Compiler::Fxc);
        for compiler in fxc.into_iter().chain([Compiler::Dxc(2021)]) {
            let error = compilers
                .compile(compiler, compiled.hlsl().unwrap(), entry)
                .err();
            errors.extend(error.map(|why| format!("{name}, {}, {compiler:?}: {why}", entry.name)));
        }
    }
    errors
}

#[test]
fn every_kind_of_input_output_and_resource_compiles() {
    let source = include_str!("../api/shaders/hlsl.wgsl");
    assert_eq!(
        errors(&mut Compilers::default(), "hlsl.wgsl", source),
        [""; 0]
    );
}

#[test]
fn what_is_carried_of_the_dialect_compiles() {
    let source = include_str!("../api/shaders/hlsl_dialect.wgsl");
    assert_eq!(
        errors(&mut Compilers::default(), "hlsl_dialect.wgsl", source),
        [""; 0]
    );
}

#[test]
fn both_compilers_refuse_wrong_hlsl() {
    let compiled = direct3d::compile("@compute @workgroup_size(1) fn main() {}").unwrap();
    let wrong = compiled.hlsl().unwrap().replace('}', "missing(); }");
    let (mut compilers, entry) = (
        Compilers::default(),
        compiled.reflection().entry_point("main"),
    );
    for compiler in [Compiler::Fxc, Compiler::Dxc(2021)] {
        let error = compilers
            .compile(compiler, &wrong, entry.into())
            .unwrap_err();
        assert!(error.contains("'missing'"), "{error}");
    }
}

#[cfg(feature = "families")]
#[test]
fn the_families_compile() {
    let mut compilers = Compilers::default();
    let errors: Vec<String> = (wgsl_const_tests::families::ALL.iter())
        .flat_map(|family| errors(&mut compilers, family.name, family.source))
        .collect();
    assert_eq!(errors, [""; 0]);
}
