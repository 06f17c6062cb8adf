//! The drawing families' workloads. Each covers the whole target.

use bytemuck::Pod;
use kurbo::BezPath;
use wgsl_const::runtime::compile;
use wgsl_const_families::image_blit::{Mask, Sampling};
use wgsl_const_families::slug::{Gradient, PathBuffer, Shape, Spread};
use wgsl_const_families::slug_fill::Paint;
use wgsl_const_families::*;
use wgsl_const_program::{Bindings, Blend, Program};

use crate::Workload;
use crate::shapes::{CARD, DISC, HEART, STAR, SUNSET, matrix, outline, place};
use crate::support::{Gpu, Result, scenes};

/// All that the draws read.
struct Bench<'a> {
    gpu: &'a Gpu,
    paths: PathBuffer,
    gradient: Gradient,
    /// Bound as every image.
    picture: wgpu::Texture,
}

impl Bench<'_> {
    /// A draw of one block with the plain entry points, or of several with the batch ones.
    fn workload(&self, name: &'static str, source: &str, blocks: &[impl Pod]) -> Result<Workload> {
        // A program's shaders live for ever, as frozen ones do.
        let shader = &*Box::leak(Box::new(compile(source)?));
        let entries = if blocks.len() == 1 {
            EntryPair::plain
        } else {
            EntryPair::batch
        };
        let entries = entries(shader.reflection()).ok_or("the family has no such entry points")?;
        let (mut program, size) = (
            Program::new(),
            [self.picture.width(), self.picture.height()],
        );
        let [target, picture] = ["target", "picture"]
            .map(|name| program.external_image(name, size, self.picture.format()));
        let mut call = program.draw(
            shader,
            [entries.vertex, entries.fragment],
            target,
            QUAD_VERTICES,
        );
        for name in shader
            .reflection()
            .resources()
            .map(|resource| resource.name())
        {
            call = match name {
                "params" | "instances" => call.slice(name, blocks),
                "curves" => call.slice(name, self.paths.curves()),
                "bands" => call.slice(name, self.paths.bands()),
                "gradients" => call.data(name, &self.gradient),
                "image_sampler" | "pattern_sampler" => {
                    call.sampler(name, wgpu::FilterMode::Linear, wgpu::AddressMode::Repeat)
                }
                _ => call.bind(name, picture),
            };
        }
        call.instances(blocks.len() as u32).blend(Blend::Over);

        let mut bindings = Bindings::new();
        bindings
            .image(target, &self.gpu.target(size)?)
            .image(picture, &self.picture);
        Workload::new(name, |projection| {
            let commands = wgsl_const_program::Gpu::new(&self.gpu.device)
                .projection(projection)
                .compile(&program, &bindings)?;
            Ok(Box::new(move |encoder| {
                commands.record(encoder);
                Ok(())
            }))
        })
    }
}

/// A disc whose rim has 500 scallops.
fn rosette() -> BezPath {
    let point = |step: u32, radius: f64| {
        (kurbo::Vec2::from_angle(f64::from(step) * std::f64::consts::TAU / 1000.0) * radius)
            .to_point()
    };
    let mut path = BezPath::new();
    path.move_to(point(0, 0.9));
    (0..500)
        .for_each(|scallop| path.quad_to(point(2 * scallop + 1, 1.1), point(2 * scallop + 2, 0.9)));
    path
}

pub fn workloads(gpu: &Gpu, size: [u32; 2]) -> Result<Vec<Workload>> {
    let mut paths = PathBuffer::new();
    let [across, down] = size.map(|side| side as f32 / 2.0);
    let large = Shape::new(
        &paths.add(rosette(), 1e-4)?,
        [across, 0.0, 0.0, down, across, down],
        size,
    )?;
    let blue = Paint::solid([0.1, 0.3, 0.8, 1.0])?;
    let mut outlines = Vec::new();
    for data in [CARD, DISC, HEART, STAR] {
        outlines.push(paths.add(outline(data), 0.01)?);
    }
    let mut small = Vec::new();
    let cells = (0..size[1].div_ceil(16))
        .flat_map(|y| (0..size[0].div_ceil(16).max(2)).map(move |x| [x, y]));
    for (cell, outline) in cells.zip(outlines.iter().cycle()) {
        let transform = matrix(place(
            cell.map(|index| f64::from(index) * 16.0 + 8.3),
            0.0,
            7.0,
        ));
        small.push(slug_fill::Params::new(
            Shape::new(outline, transform, size)?,
            blue,
        ));
    }

    let board = checkerboard::Params::new([16, 16], [1.0; 4], [0.8, 0.8, 0.8, 1.0])?;
    let blit = image_blit::Params::new(size, matrix(place([0.0; 2], 0.0, 1.3)), size)?;
    let blended = blit
        .with_sampling(Sampling::Pixelated)
        .with_mask(Mask::Luminance)
        .with_blend_mode(BlendMode::Hue);
    let bench = Bench {
        gpu,
        paths,
        gradient: Gradient::focal([-0.2, -0.1], 0.0, [0.0; 2], 0.6, SUNSET)?
            .with_spread(Spread::Reflect),
        picture: gpu.upload(&scenes::landscape(size)).texture().clone(),
    };
    Ok(vec![
        bench.workload("checkerboard", checkerboard::SOURCE, &[board])?,
        bench.workload("image blit, linear", image_blit::SOURCE, &[blit])?,
        bench.workload(
            "image blit, pixelated, masked, hue",
            image_blit::SOURCE,
            &[blended],
        )?,
        bench.workload(
            "Slug fill, one path of 500 curves",
            slug_fill::SOURCE,
            &[slug_fill::Params::new(large, blue)],
        )?,
        bench.workload(
            "Slug fill, a batch of 14-pixel shapes",
            slug_fill::SOURCE,
            &small,
        )?,
        bench.workload("Slug mask, 500 curves", slug_mask::SOURCE, &[large])?,
        bench.workload(
            "Slug gradient, focal, 500 curves",
            slug_gradient::SOURCE,
            &[large],
        )?,
    ])
}
