//! Atomic operations on texels.

use crate::rig::{self, check_compute, on_each_path};
use wgpu::BindingResource::TextureView;
use wgpu::{TextureFormat, TextureUsages};
use wgsl_const_gpu::Compute;

fn zeros(format: TextureFormat, layers: u32) -> wgpu::TextureView {
    rig::texture(
        format,
        [4, layers],
        TextureUsages::STORAGE_BINDING | TextureUsages::STORAGE_ATOMIC,
    )
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn each_operation_combines_the_texels_of_each_format() {
    let source = include_str!("shaders/texture_atomics.wgsl");
    on_each_path(source, |shader, projection| {
        let unsigned = zeros(TextureFormat::R32Uint, 1);
        check_compute(
            source,
            Compute::builder(shader, "main").projection(projection),
            &[
                ("unsigned", TextureView(&unsigned)),
                ("signed", TextureView(&zeros(TextureFormat::R32Sint, 2))),
                ("wide", TextureView(&zeros(TextureFormat::R64Uint, 1))),
            ],
        );
    });
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn an_operation_outside_the_texture_does_nothing() {
    let source = include_str!("shaders/texture_atomic_guards.wgsl");
    on_each_path(source, |shader, projection| {
        let unsigned = zeros(TextureFormat::R32Uint, 1);
        check_compute(
            source,
            Compute::builder(shader, "main").projection(projection),
            &[("unsigned", TextureView(&unsigned))],
        );
    });
}
