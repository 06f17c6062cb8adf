//! `Filter`: a chain as a user writes it, and what it refuses.

use std::error::Error;

use wgsl_const_families::{EdgeMode, blur, flood, merge, offset};
use wgsl_const_gpu::{self as gpu, Filter};
use wgsl_const_tests::device::with_silent_layer;

use super::against_resvg::{SOURCE, agrees};
use super::job::{download, upload};

fn glow(
    device: &wgpu::Device,
    encoder: &mut wgpu::CommandEncoder,
    picture: &wgpu::TextureView,
    size: [u32; 2],
) -> Result<wgpu::TextureView, Box<dyn Error>> {
    let blur = Filter::new(device, &blur::SHADER)?;
    let offset = Filter::new(device, &offset::SHADER)?;
    let merge = Filter::new(device, &merge::SHADER)?;

    let mut glow = picture.clone();
    for pass in blur::passes(size, [3.0, 3.0], EdgeMode::None)? {
        glow = blur
            .data("params", &pass.params)
            .image("source", &glow)
            .grid(pass.grid)
            .record(encoder, pass.size)?;
    }
    let glow = offset
        .data("params", &offset::Params::new([6.0, 6.0])?)
        .image("source", &glow)
        .record(encoder, size)?;
    Ok(merge
        .data("params", &merge::Params::new())
        .image("source", picture)
        .image("backdrop", &glow)
        .record(encoder, size)?)
}

#[test]
fn blur_offset_and_merge_in_one_submission() {
    let ours = with_silent_layer(|gpu| {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let result = glow(
            &gpu.device,
            &mut encoder,
            &upload(gpu, &SOURCE, true),
            SOURCE.size,
        )
        .unwrap();
        download(gpu, encoder, &result)
    });
    let svg = r#"<feGaussianBlur stdDeviation="3"/><feOffset dx="6" dy="6"/><feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge>"#;
    agrees(&ours, svg, 2);
}

#[test]
fn other_shaders_are_not_filters() {
    let image = |name, group| {
        format!("@group({group}) @binding(0) var {name}: texture_storage_2d<rgba8unorm, write>;")
    };
    let entry = |name, body| format!("@compute @workgroup_size(1) fn {name}() {{ {body} }}");
    let cases = [
        ("@fragment fn a() {}".to_owned(), "one compute entry point"),
        (entry("a", "") + &entry("b", ""), "one compute entry point"),
        (entry("a", ""), "one write-only 2D storage texture"),
        (
            image("x", 0) + &image("y", 1) + &entry("a", "_ = x; _ = y;"),
            "one write-only 2D storage texture",
        ),
        (image("x", 1) + &entry("a", "_ = x;"), "group 0"),
    ];
    with_silent_layer(|gpu| {
        for (source, reason) in cases {
            let error = Filter::new(&gpu.device, &crate::mutant::compile(&source)).unwrap_err();
            assert!(
                matches!(error, gpu::Error::NotAFilter { .. })
                    && error.to_string().contains(reason),
                "{source}: {error}"
            );
        }
    });
}

#[test]
fn a_bad_dispatch_is_an_error_and_records_nothing() {
    with_silent_layer(|gpu| {
        let flood = Filter::new(&gpu.device, &flood::SHADER).unwrap();
        let color = flood::Params::new([1.0; 4]).unwrap();
        let valid = flood.data("params", &color);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut error = |pass: &gpu::FilterPass, size| pass.record(&mut encoder, size).unwrap_err();
        assert!(matches!(
            error(&flood.pass(), [1, 1]),
            gpu::Error::MissingResource { .. }
        ));
        assert!(matches!(
            error(&valid.clone().data("other", &color), [1, 1]),
            gpu::Error::UnknownResource { .. }
        ));
        assert!(matches!(
            error(&flood.data("params", &0_u32), [1, 1]),
            gpu::Error::BufferTooSmall { .. }
        ));
        assert!(matches!(
            error(&flood.pass().slice("params", &[0_u32; 0]), [1, 1]),
            gpu::Error::BufferTooSmall { .. }
        ));
        assert!(matches!(error(&valid, [0, 1]), gpu::Error::Wgpu(_)));
        assert!(matches!(
            error(&valid, [1, u32::MAX]),
            gpu::Error::LimitExceeded { .. }
        ));
        assert!(matches!(
            error(&valid.clone().grid([u32::MAX; 2]), [1, 1]),
            gpu::Error::LimitExceeded { .. }
        ));

        let image = valid.record(&mut encoder, [1, 1]).unwrap();
        assert_eq!(download(gpu, encoder, &image).pixels, [glam::DVec4::ONE]);
    });
}
