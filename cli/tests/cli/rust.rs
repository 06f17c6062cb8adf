//! `emit --target rust`. What it writes is kept in `rust/`, and compiled here.

use crate::sandbox::Sandbox;
use wgsl_const::{Shader, include_shader};

static SCENE: Shader = include_shader!("rust/scene.wgsl", wgsl);

mod alone {
    include!("rust/alone.rs");
}

mod against {
    include!("rust/against.rs");
}

fn emit(flags: &str, status: i32) -> Vec<u8> {
    let sandbox = Sandbox::with(&[("scene.wgsl", include_str!("rust/scene.wgsl"))]);
    sandbox
        .run(&format!("emit scene.wgsl {flags}"), status)
        .bytes
}

#[test]
fn the_structs_are_those_that_compile_here() {
    assert_eq!(emit("-t rust", 0), include_bytes!("rust/alone.rs"));
    let against = emit("-t rust --against super::SCENE", 0);
    assert_eq!(against, include_bytes!("rust/against.rs"));
}

#[test]
fn they_are_plain_bytes_of_the_shaders_size() {
    let scene = SCENE.reflection().struct_named("Scene");
    let lamps = scene.members().last().unwrap().offset() as usize;
    let zeros: (alone::Scene, against::Scene) = bytemuck::Zeroable::zeroed();
    assert_eq!(bytemuck::bytes_of(&zeros.0).len(), lamps);
    assert_eq!(bytemuck::bytes_of(&zeros.1).len(), lamps);
    assert_eq!(
        (size_of::<alone::Halves>(), size_of::<against::Halves>()),
        (20, 20)
    );
}

#[test]
fn against_takes_a_path_and_only_for_rust() {
    assert!(emit("-t rust --against a);b", 2).is_empty());
    assert!(emit("-t msl --against SCENE", 2).is_empty());
}
