//! One picture for each drawing family. The canvas has three of them, and two are drawn directly.

use kurbo::{Affine, Rect};
use wgsl_const_program::families::image_blit::Sampling;
use wgsl_const_program::families::slug::{Coverage, FillRule, Gradient, PathBuffer, Shape, Spread};
use wgsl_const_program::families::{BlendMode, QUAD_VERTICES, checkerboard, slug_gradient};
use wgsl_const_program::{Blend, Brush, Canvas, Image};

use crate::SIZE;
use crate::shapes::{CARD, DISC, HEART, STAR, SUNSET, matrix, outline, place};
use crate::sketch::{Scene, Sketch};
use crate::support::{Result, scenes};

const ENTRIES: [&str; 2] = ["vs_main", "fs_main"];

pub const SCENES: &[(&str, Scene)] = &[
    ("checkerboard", checkerboard),
    ("image-blit", image_blit),
    ("slug-fill", slug_fill),
    ("slug-mask", slug_mask),
    ("slug-gradient", slug_gradient),
];

fn under(canvas: &mut Canvas<'_>, transform: Affine, draw: impl FnOnce(&mut Canvas<'_>)) {
    canvas.scope(|canvas| {
        canvas.transform(transform);
        draw(canvas);
    });
}

fn checkerboard(sketch: &mut Sketch<'_>) -> Result<Image> {
    let params =
        checkerboard::Params::new([24, 24], [0.15, 0.25, 0.5, 1.0], [0.95, 0.8, 0.4, 1.0])?
            .with_origin([6, 12])?;
    let page = sketch.page();
    sketch
        .program
        .draw(&checkerboard::NATIVE, ENTRIES, page, QUAD_VERTICES)
        .data("params", &params);
    Ok(page)
}

/// One small image in each kind of sampling, and a larger one turned and clipped by a heart.
fn image_blit(sketch: &mut Sketch<'_>) -> Result<Image> {
    let [small, large] = [[12, 8], SIZE].map(|size| sketch.load(&scenes::landscape(size)));
    let page = sketch.page();
    sketch.program.canvas(page, |canvas| {
        for (sampling, top) in [
            (Sampling::Nearest, 4.0),
            (Sampling::Pixelated, 43.0),
            (Sampling::Linear, 82.0),
        ] {
            canvas.set_sampling(sampling);
            under(canvas, place([4.0, top], 0.0, 4.3), |canvas| {
                canvas.image(small, BlendMode::Normal)
            });
        }
        canvas.clip(&(place([120.0, 58.0], 0.0, 56.0) * outline(HEART)));
        canvas.transform(place([22.0, 18.0], -12.0, 1.0));
        canvas.image(large, BlendMode::Normal);
    });
    Ok(page)
}

/// Both fill rules and all three paints, in one instanced draw.
fn slug_fill(sketch: &mut Sketch<'_>) -> Result<Image> {
    let sunset = Gradient::linear([0.0, -1.0], [0.0, 1.0], SUNSET)?;
    let pattern = Brush::pattern(
        sketch.load(&scenes::landscape([24, 16])),
        Affine::scale(0.03),
    );
    let page = sketch.page();
    sketch.program.canvas(page, |canvas| {
        under(canvas, place([48.0, 44.0], -15.0, 42.0), |canvas| {
            canvas.fill(&outline(HEART), sunset)
        });
        under(canvas, place([132.0, 74.0], 20.0, 42.0), |canvas| {
            canvas.fill(&outline(DISC), pattern)
        });
        canvas.fill(
            &(place([104.0, 34.0], 10.0, 32.0) * outline(STAR)),
            [0.1, 0.6, 0.9, 0.8],
        );
        canvas.set_fill_rule(FillRule::EvenOdd);
        canvas.fill(
            &(place([66.0, 90.0], -8.0, 30.0) * outline(STAR)),
            [0.1, 0.55, 0.3, 1.0],
        );
    });
    Ok(page)
}

/// White through two clips, rays and a heart, and through a star in binary coverage.
fn slug_mask(sketch: &mut Sketch<'_>) -> Result<Image> {
    let ray = |index: u8| {
        let [(y0, x0), (y1, x1)] =
            [0.0, 13.0].map(|width| (f32::from(index) * 20.0 + width).to_radians().sin_cos());
        format!("M0 0 {x0} {y0} {x1} {y1}Z")
    };
    let (page, all) = (
        sketch.page(),
        Rect::new(0.0, 0.0, SIZE[0].into(), SIZE[1].into()),
    );
    sketch.program.canvas(page, |canvas| {
        canvas.fill(&all, [0.0, 0.0, 0.0, 1.0]);
        canvas.scope(|canvas| {
            canvas.clip(&(place([60.0, 58.0], 0.0, 54.0) * outline(HEART)));
            canvas.clip(
                &(place([60.0, 56.0], 0.0, 84.0) * outline(&String::from_iter((0..18).map(ray)))),
            );
            canvas.fill(&all, [1.0; 4]);
        });
        canvas.set_coverage(Coverage::Binary);
        canvas.clip(&(place([146.0, 80.0], 8.0, 30.0) * outline(STAR)));
        canvas.fill(&all, [1.0; 4]);
    });
    Ok(page)
}

/// Linear gradients above, and radial and focal ones below, in each spread.
fn slug_gradient(sketch: &mut Sketch<'_>) -> Result<Image> {
    let (page, no_clip, mut paths) = (sketch.page(), sketch.page(), PathBuffer::new());
    let card = paths.add(outline(CARD), 1e-3)?;
    for (spread, x) in [
        (Spread::Pad, 31.0),
        (Spread::Repeat, 90.0),
        (Spread::Reflect, 149.0),
    ] {
        let focus = if spread == Spread::Pad {
            [0.0; 2]
        } else {
            [-0.2, -0.15]
        };
        let linear = Gradient::linear([-0.4, -0.3], [0.4, 0.3], SUNSET)?;
        for (gradient, y) in [
            (linear, 31.0),
            (Gradient::focal(focus, 0.0, [0.0; 2], 0.6, SUNSET)?, 89.0),
        ] {
            (sketch
                .program
                .draw(&slug_gradient::NATIVE, ENTRIES, page, QUAD_VERTICES))
            .data(
                "params",
                &Shape::new(&card, matrix(place([x, y], 0.0, 27.0)), SIZE)?,
            )
            .data("gradients", &gradient.with_spread(spread))
            .slice("curves", paths.curves())
            .slice("bands", paths.bands())
            .bind("clip_mask", no_clip)
            .blend(Blend::Over);
        }
    }
    Ok(page)
}
