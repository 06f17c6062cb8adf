//! One picture for each filter family.

use wgsl_const_program::families::component_transfer::Function;
use wgsl_const_program::families::displacement_map::Channel;
use wgsl_const_program::families::filter_image::Cubic;
use wgsl_const_program::families::lighting::Light;
use wgsl_const_program::families::turbulence::Kind;
use wgsl_const_program::families::*;
use wgsl_const_program::{Image, Program};

use crate::SIZE;
use crate::sketch::{Scene, Sketch};
use crate::support::{Result, scenes};

const THUMBNAIL: [u32; 2] = [36, 24];

/// What the filters read.
struct Inputs {
    landscape: Image,
    emblem: Image,
    thumbnail: Image,
}

fn with(
    sketch: &mut Sketch<'_>,
    filter: impl FnOnce(&mut Program, Inputs) -> Result<Image>,
) -> Result<Image> {
    let pictures = [
        scenes::landscape(SIZE),
        scenes::emblem(SIZE),
        scenes::landscape(THUMBNAIL),
    ];
    let [landscape, emblem, thumbnail] = pictures.map(|picture| sketch.load(&picture));
    filter(
        &mut sketch.program,
        Inputs {
            landscape,
            emblem,
            thumbnail,
        },
    )
}

fn softened(program: &mut Program, image: Image) -> Image {
    program.blur(image, [2.5; 2], EdgeMode::None)
}

fn clouds(program: &mut Program) -> Result<Image> {
    Ok(program.turbulence(
        SIZE,
        &turbulence::Params::new(Kind::FractalNoise, [0.03, 0.04], 3, 1)?,
    ))
}

macro_rules! scenes {
    (|$program:ident, $inputs:ident| $($name:literal => $image:expr,)*) => {
        &[$(($name, |sketch| with(sketch, |$program, #[allow(unused_variables)] $inputs| Ok($image)))),*]
    };
}

pub const SCENES: &[(&str, Scene)] = scenes! { |program, the|
    "blur" => program.blur(the.landscape, [3.0; 2], EdgeMode::Duplicate),
    "convolve-matrix" => {
        let emboss = [-3.0, -2.0, 0.0, -2.0, 1.0, 2.0, 0.0, 2.0, 3.0];
        program.convolve_matrix(the.landscape, &convolve_matrix::Params::new([3, 3], &emboss)?)
    },
    "offset" => program.offset(the.landscape, &offset::Params::new([30.0, 20.0])?),
    "flood" => program.flood(SIZE, &flood::Params::new([0.1, 0.6, 0.7, 0.6])?),
    "merge" => program.merge(the.emblem, the.landscape, &merge::Params::new()),
    "tile" => program.tile(the.thumbnail, SIZE, &tile::Params::new([0, 0], THUMBNAIL)?),
    "composite" => program.composite(the.emblem, the.landscape, &composite::Params::new(composite::Operator::Xor)),
    "blend" => program.blend(the.emblem, the.landscape, &blend::Params::new(BlendMode::Difference)),
    "color-matrix" => program.color_matrix(the.landscape, &color_matrix::Params::hue_rotate(150.0)?),
    "component-transfer" => {
        let steps = Function::Discrete(&[0.0, 0.3, 0.7, 1.0]);
        program.component_transfer(the.landscape, [steps, steps, steps, Function::Identity])
    },
    "morphology" => program.morphology(the.emblem, morphology::Operator::Dilate, [4, 4]),
    "displacement-map" => {
        let (map, ripple) = (clouds(program)?, displacement_map::Params::new([30.0; 2], [Channel::R, Channel::G])?);
        program.displacement_map(the.landscape, map, &ripple)
    },
    "drop-shadow" => program.drop_shadow(the.emblem, [2.5; 2], &drop_shadow::Params::new([7.0, 6.0], [0.0, 0.0, 0.1, 0.7])?),
    "turbulence" => clouds(program)?,
    "diffuse-lighting" => {
        let (position, points_at) = ([10.0, 0.0, 110.0], [90.0, 60.0, 0.0]);
        let spot = Light::Spot { position, points_at, exponent: 4.0, cone_angle: Some(27.0) };
        let surface = softened(program, the.emblem);
        program.diffuse_lighting(surface, &lighting::Params::new(spot, [1.0, 0.9, 0.7], 9.0, 1.2)?)
    },
    "specular-lighting" => {
        let lamp = lighting::Params::new(Light::Point { position: [50.0, 20.0, 70.0] }, [0.1, 0.4, 1.0], 9.0, 1.3)?;
        let surface = softened(program, the.emblem);
        program.specular_lighting(surface, &lamp.with_specular_exponent(18.0)?)
    },
    "filter-image" => {
        let enlarged = filter_image::Params::new([3.6, -0.9, 0.9, 3.6, 14.0, 33.0], Cubic::Mitchell)?;
        program.filter_image(the.thumbnail, SIZE, &enlarged)
    },
    "subregion-clip" => {
        let turned = [0.96, 0.28, -0.28, 0.96, 90.0, 60.0];
        program.subregion_clip(the.landscape, &subregion_clip::Params::new([-60.0, -35.0], [120.0, 70.0], turned)?)
    },
    "color-space" => program.color_space(the.landscape, &color_space::Params::TO_LINEAR),
    "filter-resolve" => program.filter_resolve(the.landscape, &filter_resolve::Params::new(|channel| 1.0 - channel)?),
    // Every picture passes through this family on its way to a file.
    "snapshot-unpremultiply" => softened(program, the.emblem),
};
