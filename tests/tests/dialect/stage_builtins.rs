//! `draw_index`, `view_index`, barycentrics and early depth tests.

use crate::rig::{self, Frame, on_each_path};
use wgpu::{BufferUsages, Features, TextureFormat};
use wgsl_const::Projection;
use wgsl_const::reflect::EarlyDepthTest;
use wgsl_const::runtime::Compiled;
use wgsl_const_gpu::{Render, RenderBuilder, Requirements};
use wgsl_const_tests::{device, metal};

const SOURCE: &str = include_str!("shaders/stage_builtins.wgsl");
const BARYCENTRICS: &str = include_str!("shaders/barycentrics.wgsl");

fn stages<'a>(
    shader: &'a Compiled,
    [vertex, fragment]: [&'a str; 2],
    projection: Projection,
) -> RenderBuilder<'a> {
    Render::builder(shader, vertex)
        .fragment(shader, fragment)
        .target(TextureFormat::R32Uint)
        .projection(projection)
}

fn build(builder: RenderBuilder) -> Render {
    builder.build(&device::shared().device).unwrap()
}

fn triangle(pass: &mut wgpu::RenderPass) {
    pass.draw(0..3, 0..1);
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn each_of_several_draws_has_its_index() {
    let draws = rig::buffer(&[3, 1, 0, 0].repeat(3), BufferUsages::INDIRECT);
    on_each_path(SOURCE, |shader, projection| {
        let render = build(stages(shader, ["by_draw", "word"], projection));
        let pixels = Frame::PLAIN.pixels(&render, |pass| pass.multi_draw_indirect(&draws, 0, 3));
        assert_eq!(pixels, [1, 2, 3, 3]);
    });
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn each_view_has_its_index_in_both_stages() {
    on_each_path(SOURCE, |shader, projection| {
        let render =
            build(stages(shader, ["by_view", "word_and_view"], projection).multiview(0b11));
        let pixels = Frame {
            views: 2,
            depth: None,
        }
        .pixels(&render, triangle);
        assert_eq!(pixels, [10, 10, 10, 10, 21, 21, 21, 21]);
    });
}

/// The triangle is at a depth of 0.75, behind what is there.
#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn a_forced_depth_test_keeps_hidden_fragments_from_running() {
    let gpu = device::shared();
    let frame = Frame {
        views: 1,
        depth: Some(0.5),
    };
    let less = wgpu::DepthStencilState {
        format: TextureFormat::Depth32Float,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::Less),
        stencil: Default::default(),
        bias: Default::default(),
    };
    on_each_path(SOURCE, |shader, projection| {
        let render = |fragment| {
            build(stages(shader, ["plain", fragment], projection).depth_stencil(less.clone()))
        };
        let runs = ["counted_late", "counted_early"].map(|fragment| {
            let (render, out) = (render(fragment), rig::output());
            let group = render
                .bind_group(0, &[("out", out.as_entire_binding())])
                .unwrap();
            frame.pixels(&render, |pass| {
                pass.set_bind_group(0, &group, &[]);
                triangle(pass);
            });
            gpu.finish_and_read(gpu.device.create_command_encoder(&Default::default()), &out)[0]
        });
        assert_eq!(runs, [4, 0]);
        assert_eq!(frame.pixels(&render("nearer"), triangle), [0, 0, 5, 5]);
    });
}

#[test]
#[ignore = "needs a GPU: no software driver has barycentrics"]
fn on_a_gpu_barycentrics_weigh_the_corners() {
    on_each_path(BARYCENTRICS, |shader, projection| {
        let pixels = |fragment| {
            Frame::PLAIN.pixels(
                &build(stages(shader, ["vertex", fragment], projection)),
                triangle,
            )
        };
        assert_eq!(pixels("linear"), [1, 3, 5, 7]);
        assert_eq!(pixels("perspective"), [1, 2, 3, 4]);
    });
}

#[test]
fn reflection_tells_the_features() {
    let shader = rig::compile(SOURCE);
    let test = |name| shader.reflection().entry_point(name).early_depth_test();
    assert_eq!(
        ["counted_late", "counted_early", "nearer"].map(test),
        [
            None,
            Some(EarlyDepthTest::Force),
            Some(EarlyDepthTest::LessEqual)
        ]
    );
    assert_eq!(
        Requirements::of(&shader).features(),
        Features::SHADER_DRAW_INDEX | Features::MULTIVIEW | Features::SHADER_EARLY_DEPTH_TEST
    );
    assert_eq!(
        Requirements::of(&rig::compile(BARYCENTRICS)).features(),
        Features::SHADER_BARYCENTRICS
    );
}

#[test]
fn msl_has_all_but_the_draw_index() {
    let without = SOURCE.replace(
        ", @builtin(draw_index) draw",
        ", @builtin(instance_index) draw",
    );
    for (source, attributes) in [
        (
            &*without,
            ["[[amplification_id]]", "[[early_fragment_tests]]\nfragment"],
        ),
        (
            BARYCENTRICS,
            [
                "[[barycentric_coord]]",
                "[[barycentric_coord, center_no_perspective]]",
            ],
        ),
    ] {
        let shader = rig::compile_for(source, &[Projection::Msl]).unwrap();
        let msl = shader.msl().unwrap();
        assert!(
            attributes.iter().all(|attribute| msl.contains(attribute)),
            "{msl}"
        );
        assert_eq!(metal::check(msl), Ok(()));
    }
}
