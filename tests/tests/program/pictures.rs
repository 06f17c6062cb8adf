//! The filters and the canvas. The families' own tests hold their pixels to references.

use wgpu::TextureFormat::{Rgba8Unorm, Rgba16Float};
use wgsl_const::Projection;
use wgsl_const_gpu::Filter;
use wgsl_const_program::cpu::Cpu;
use wgsl_const_program::families::slug::kurbo::{Affine, Cap, Circle, Line, Rect, Shape, Stroke};
use wgsl_const_program::families::slug::{FillRule, Gradient};
use wgsl_const_program::families::*;
use wgsl_const_program::{Bindings, Brush, Canvas, Gpu, Graph, Image, NodeKind, Program};
use wgsl_const_tests::device::shared;

use crate::rig::{Pixel, Rig, encoder, gpu, on_every_back_end};

on_every_back_end!(
    a_canvas_fills_strokes_and_clips,
    a_canvas_paints_gradients_patterns_and_images
);

const SIZE: [u32; 2] = [12, 7];
const RED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];
const GREEN: [f32; 4] = [0.0, 1.0, 0.0, 1.0];
const BLUE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];

fn noise() -> impl Iterator<Item = Pixel> {
    (0..SIZE[0] * SIZE[1]).map(|index| {
        [index * 7 % 9, index * 5 % 8, index % 7, 8 + index * 3 % 8]
            .map(|part| f64::from(part) / 16.0)
    })
}

/// The result of `build` on the noise.
fn render<R: Rig>(
    rig: &mut R,
    build: impl FnOnce(&mut Program, Image) -> Image,
) -> (Vec<Pixel>, Graph) {
    let mut program = Program::new();
    let [source, target] =
        ["source", "target"].map(|name| program.external_image(name, SIZE, Rgba16Float));
    let result = build(&mut program, source);
    program.copy_image(target, result);
    let textures = [(); 2].map(|()| R::texture(SIZE, Rgba16Float, noise()));
    let graph = rig.run(
        &program,
        Bindings::new()
            .image(source, &textures[0])
            .image(target, &textures[1]),
    );
    (R::pixels(&textures[1]), graph)
}

#[test]
fn a_blur_is_the_passes_that_a_filter_runs() {
    let filter = Filter::new(&shared().device, &blur::NATIVE).unwrap();
    for sigma in [[1.5, 20.0], [0.0, 2.0], [0.0, 0.0]] {
        let (mut image, mut encoder) = (
            Gpu::texture(SIZE, Rgba16Float, noise()).create_view(&Default::default()),
            encoder(),
        );
        for pass in blur::passes(SIZE, sigma, EdgeMode::Wrap).unwrap() {
            image = filter
                .data("params", &pass.params)
                .image("source", &image)
                .record(&mut encoder, pass.size)
                .unwrap();
        }
        shared().queue.submit([encoder.finish()]);
        let (found, _) = render(&mut gpu(Projection::Spirv), |program, source| {
            program.blur(source, sigma, EdgeMode::Wrap)
        });
        assert_eq!(found, Gpu::pixels(image.texture()));
    }
}

#[test]
fn every_filter_agrees_on_both_back_ends() {
    fn lit() -> lighting::Params {
        lighting::Params::new(
            lighting::Light::Point {
                position: [3.0, 2.0, 9.0],
            },
            [1.0; 3],
            2.0,
            1.0,
        )
        .unwrap()
    }
    fn other(program: &mut Program) -> Image {
        program.flood(SIZE, &flood::Params::new([0.9, 0.2, 0.4, 0.5]).unwrap())
    }
    type Build = fn(&mut Program, Image) -> Image;
    let filters: [Build; 21] = [
        |program, source| program.blur(source, [1.0, 2.0], EdgeMode::None),
        |program, source| program.box_blur(source, [1, 2], EdgeMode::Duplicate),
        |program, source| program.morphology(source, morphology::Operator::Erode, [1, 1]),
        |program, source| {
            program.drop_shadow(
                source,
                [1.0; 2],
                &drop_shadow::Params::new([1.0; 2], BLUE).unwrap(),
            )
        },
        |program, source| {
            program.component_transfer(
                source,
                [component_transfer::Function::Table(&[1.0, 0.0, 0.5]); 4],
            )
        },
        |program, source| program.diffuse_lighting(source, &lit()),
        |program, source| program.specular_lighting(source, &lit()),
        |program, source| {
            let backdrop = other(program);
            program.blend(source, backdrop, &blend::Params::new(BlendMode::Screen))
        },
        |program, source| {
            let backdrop = other(program);
            program.composite(
                source,
                backdrop,
                &composite::Params::new(composite::Operator::Xor),
            )
        },
        |program, source| {
            let backdrop = other(program);
            program.merge(source, backdrop, &merge::Params::new())
        },
        |program, source| {
            let (map, channels) = (
                other(program),
                [displacement_map::Channel::R, displacement_map::Channel::G],
            );
            program.displacement_map(
                source,
                map,
                &displacement_map::Params::new([5.0; 2], channels).unwrap(),
            )
        },
        |program, source| {
            program.color_matrix(source, &color_matrix::Params::hue_rotate(70.0).unwrap())
        },
        |program, source| program.color_space(source, &color_space::Params::TO_LINEAR),
        |program, source| {
            program.convolve_matrix(
                source,
                &convolve_matrix::Params::new([3, 1], &[1.0, 2.0, 5.0]).unwrap(),
            )
        },
        |program, source| program.offset(source, &offset::Params::new([2.0, -1.0]).unwrap()),
        |program, source| {
            program.subregion_clip(
                source,
                &subregion_clip::Params::new([1.0; 2], [5.0; 2], [1.0, 0.0, 0.0, 1.0, 0.0, 0.0])
                    .unwrap(),
            )
        },
        |program, source| {
            program.filter_image(
                source,
                SIZE,
                &filter_image::Params::new(
                    [1.5, 0.0, 0.0, 1.5, 0.0, 0.0],
                    filter_image::Cubic::Mitchell,
                )
                .unwrap(),
            )
        },
        |program, source| program.tile(source, SIZE, &tile::Params::new([1, 1], [3, 2]).unwrap()),
        |program, _| {
            program.turbulence(
                SIZE,
                &turbulence::Params::new(turbulence::Kind::FractalNoise, [0.2; 2], 2, 1).unwrap(),
            )
        },
        |program, source| program.filter_resolve(source, &filter_resolve::Params::linear_to_srgb()),
        |program, source| program.snapshot_unpremultiply(source, &Default::default()),
    ];
    let (mut cpu, mut gpu) = (Cpu::new(), gpu(Projection::Spirv));
    let mut seen = vec![Vec::from_iter(noise())];
    for (index, filter) in filters.into_iter().enumerate() {
        let (on_cpu, on_gpu) = (render(&mut cpu, filter).0, render(&mut gpu, filter).0);
        let difference = on_cpu
            .as_flattened()
            .iter()
            .zip(on_gpu.as_flattened())
            .map(|(a, b)| (a - b).abs())
            .fold(0.0, f64::max);
        assert!(
            difference < 1.5 / 255.0,
            "filter {index} differs by {difference}"
        );
        assert!(
            !seen.contains(&on_gpu),
            "filter {index} does nothing of its own"
        );
        seen.push(on_gpu);
    }
}

#[test]
fn a_chain_of_filters_takes_two_images() {
    let chain = |count| {
        let blurs = |program: &mut Program, source| {
            (0..count).fold(source, |image, _| {
                program.blur(image, [1.0; 2], EdgeMode::None)
            })
        };
        render(&mut gpu(Projection::Spirv), blurs).1.memory()
    };
    let image = u64::from(SIZE[0] * SIZE[1]) * 8;
    assert_eq!([chain(1) / image, chain(9) / image], [2, 2]);
}

/// Draws on a transparent page. Gives a letter for each pixel, and the number of draws.
fn sketch<R: Rig>(rig: &mut R, draw: impl FnOnce(&mut Canvas<'_>)) -> (Vec<String>, usize) {
    let (pixels, graph) = render(rig, |program, _| {
        let page = program.image("page", SIZE, Rgba8Unorm);
        program.clear(page, [0.0; 4]);
        program.canvas(page, draw);
        page
    });
    let letters = [
        ('.', [0, 0, 0, 0]),
        ('R', [2, 0, 0, 2]),
        ('G', [0, 2, 0, 2]),
        ('B', [0, 0, 2, 2]),
        ('r', [1, 0, 0, 1]),
        ('b', [0, 0, 1, 1]),
        ('Y', [2, 2, 0, 2]),
        ('m', [1, 0, 1, 2]),
    ];
    let letter = |pixel: &Pixel| {
        let is_near = |halves: [u8; 4]| {
            pixel
                .iter()
                .zip(halves)
                .all(|(found, halves)| (found - f64::from(halves) / 2.0).abs() < 0.01)
        };
        letters
            .iter()
            .find(|letter| is_near(letter.1))
            .map_or('?', |letter| letter.0)
    };
    let is_paths = |node: &&wgsl_const_program::Node| {
        node.kind() == NodeKind::Render && node.paths()[0].to_string().starts_with("canvas/paths")
    };
    (
        pixels
            .chunks(SIZE[0] as usize)
            .map(|row| row.iter().map(letter).collect())
            .collect(),
        graph.nodes().iter().filter(is_paths).count(),
    )
}

fn a_canvas_fills_strokes_and_clips<R: Rig>(mut rig: R) {
    let (rows, draws) = sketch(&mut rig, |canvas| {
        let frame = [Rect::new(0.0, 0.0, 3.0, 3.0), Rect::new(1.0, 1.0, 2.0, 2.0)]
            .map(|rect| rect.to_path(0.1));
        let frame = kurbo::BezPath::from_iter(frame.iter().flatten());
        canvas.fill(&frame, RED);
        canvas.scope(|canvas| {
            canvas.transform(Affine::translate((4.0, 0.0)));
            canvas.set_fill_rule(FillRule::EvenOdd);
            canvas.fill(&frame, GREEN);
        });
        canvas.fill(&Rect::new(8.0, 0.0, 9.5, 3.0), RED);
        let dashed = Stroke::new(1.0)
            .with_caps(Cap::Butt)
            .with_dashes(0.0, [2.0, 1.0]);
        canvas.stroke(&Line::new((0.0, 4.5), (12.0, 4.5)), &dashed, BLUE);
        canvas.scope(|canvas| {
            canvas.clip(&Rect::new(2.0, 5.0, 9.0, 7.0));
            canvas.clip(&Rect::new(4.0, 6.0, 12.0, 9.0));
            canvas.fill(&Circle::new((0.0, 0.0), 100.0), GREEN);
        });
        canvas.set_opacity(0.5);
        canvas.fill(&Rect::new(11.0, 5.0, 12.0, 7.0), BLUE);
    });
    let expected = [
        "RRR.GGG.Rr..", //
        "RRR.G.G.Rr..",
        "RRR.GGG.Rr..",
        "............",
        "BB.BB.BB.BB.",
        "...........b",
        "....GGGGG..b",
    ];
    assert_eq!((rows, draws), (expected.map(String::from).to_vec(), 3));
}

fn a_canvas_paints_gradients_patterns_and_images<R: Rig>(mut rig: R) {
    let (rows, _) = sketch(&mut rig, |canvas| {
        let mut stripes = |colors: [[f32; 4]; 2]| {
            let image = canvas.program().image("stripes", [2, 1], Rgba8Unorm);
            canvas.program().clear(image, colors[0]);
            canvas.program().canvas(image, |canvas| {
                canvas.fill(&Rect::new(1.0, 0.0, 2.0, 1.0), colors[1])
            });
            image
        };
        let [warm, cool] = [[RED, GREEN], [GREEN, BLUE]].map(&mut stripes);
        let row = |y| Rect::new(0.0, y, 12.0, y + 1.0);
        canvas.fill(
            &row(0.0),
            Gradient::linear([4.5, 0.0], [6.5, 0.0], &[(0.0, RED), (1.0, BLUE)]).unwrap(),
        );
        canvas.fill(
            &row(1.0),
            Gradient::linear([2.5, 0.0], [4.5, 0.0], &[(0.0, BLUE), (1.0, RED)]).unwrap(),
        );
        canvas.fill(&row(2.0), Brush::pattern(warm, Affine::IDENTITY));
        canvas.fill(
            &row(3.0),
            Brush::pattern(cool, Affine::translate((1.0, 0.0))),
        );
        canvas.fill(&row(4.0), RED);
        canvas.scope(|canvas| {
            canvas.transform(Affine::translate((0.0, 4.0)) * Affine::scale_non_uniform(3.0, 1.0));
            canvas.set_sampling(image_blit::Sampling::Nearest);
            canvas.clip(&Rect::new(0.0, 0.0, 1.0, 1.0));
            canvas.image(cool, BlendMode::Screen);
        });
        let mask = canvas.program().image("mask", SIZE, Rgba8Unorm);
        canvas.program().clear(mask, [0.0; 4]);
        canvas.program().canvas(mask, |canvas| {
            canvas.fill(&Rect::new(3.0, 5.0, 9.0, 7.0), [0.0, 0.0, 0.0, 0.5])
        });
        canvas.scope(|canvas| {
            canvas.mask(mask, image_blit::Mask::Alpha);
            canvas.fill(&row(5.0), RED);
        });
        canvas.clip(&Rect::new(0.0, 6.0, 5.0, 7.0));
        canvas.mask(mask, image_blit::Mask::Alpha);
        canvas.fill(&row(6.0), BLUE);
    });
    let expected = [
        "RRRRRmBBBBBB", //
        "BBBmRRRRRRRR",
        "RGRGRGRGRGRG",
        "BGBGBGBGBGBG",
        "YYYRRRRRRRRR",
        "...rrrrrr...",
        "...bb.......",
    ];
    assert_eq!(rows, expected);
}
