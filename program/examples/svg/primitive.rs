//! The attributes of filter primitives, as the families' parameters.

use kurbo::{Point, Rect};
use resvg::usvg::filtra_types::{self as svg, LightSource};
use wgsl_const_program::families::component_transfer::Function;
use wgsl_const_program::families::lighting::Light;
use wgsl_const_program::families::*;

use crate::scene::View;
use crate::support::Result;

pub fn origin_and_size(rect: Rect) -> ([f32; 2], [f32; 2]) {
    (
        [rect.x0 as f32, rect.y0 as f32],
        [rect.width() as f32, rect.height() as f32],
    )
}

pub fn color_in_space(color: svg::Color, opacity: f32, is_linear: bool) -> [f32; 4] {
    let svg::Color { r, g, b, a } = color.with_opacity(opacity);
    let [r, g, b] = [r, g, b].map(|channel| match channel {
        _ if !is_linear => channel,
        ..=0.04045 => channel / 12.92,
        _ => ((channel + 0.055) / 1.055).powf(2.4).min(1.0),
    });
    [r, g, b, a]
}

pub fn sigma(sigma: [f32; 2]) -> Result<[f32; 2]> {
    blur::passes([1, 1], sigma, EdgeMode::None)?;
    Ok(sigma)
}

pub fn edge_mode(mode: svg::EdgeMode) -> Result<EdgeMode> {
    match mode {
        svg::EdgeMode::None => Ok(EdgeMode::None),
        svg::EdgeMode::Duplicate => Ok(EdgeMode::Duplicate),
        svg::EdgeMode::Wrap => Ok(EdgeMode::Wrap),
        svg::EdgeMode::Mirror => Err("the edge mode `mirror`".into()),
    }
}

pub fn channel(channel: svg::ColorChannel) -> displacement_map::Channel {
    match channel {
        svg::ColorChannel::R => displacement_map::Channel::R,
        svg::ColorChannel::G => displacement_map::Channel::G,
        svg::ColorChannel::B => displacement_map::Channel::B,
        svg::ColorChannel::A => displacement_map::Channel::A,
    }
}

pub fn color_matrix(matrix: &svg::ColorMatrix) -> Result<color_matrix::Params> {
    Ok(match *matrix {
        svg::ColorMatrix::Matrix(numbers) => color_matrix::Params::new(bytemuck::cast(numbers))?,
        svg::ColorMatrix::Saturate(amount) => color_matrix::Params::saturate(amount)?,
        svg::ColorMatrix::HueRotate(degrees) => color_matrix::Params::hue_rotate(degrees)?,
        svg::ColorMatrix::LuminanceToAlpha => color_matrix::Params::luminance_to_alpha(),
    })
}

pub fn function(function: &svg::TransferFunction) -> Function<'_> {
    match *function {
        svg::TransferFunction::Identity => Function::Identity,
        svg::TransferFunction::Table(ref values) => Function::Table(values),
        svg::TransferFunction::Discrete(ref values) => Function::Discrete(values),
        svg::TransferFunction::Linear { slope, intercept } => Function::Linear { slope, intercept },
        svg::TransferFunction::Gamma {
            amplitude,
            exponent,
            offset,
        } => Function::Gamma {
            amplitude,
            exponent,
            offset,
        },
    }
}

pub fn composite_params(operator: svg::CompositeOperator) -> Result<composite::Params> {
    Ok(composite::Params::new(match operator {
        svg::CompositeOperator::Over => composite::Operator::Over,
        svg::CompositeOperator::In => composite::Operator::In,
        svg::CompositeOperator::Out => composite::Operator::Out,
        svg::CompositeOperator::Atop => composite::Operator::Atop,
        svg::CompositeOperator::Xor => composite::Operator::Xor,
        svg::CompositeOperator::Lighter => composite::Operator::Lighter,
        svg::CompositeOperator::Arithmetic { k1, k2, k3, k4 } => {
            return Ok(composite::Params::arithmetic([k1, k2, k3, k4])?);
        }
    }))
}

fn in_pixels(kernel_unit_length: Option<(f32, f32)>) -> Result<()> {
    kernel_unit_length.map_or(Ok(()), |_| Err("`kernelUnitLength`".into()))
}

pub fn convolution(matrix: &svg::ConvolveMatrix) -> Result<convolve_matrix::Params> {
    in_pixels(matrix.kernel_unit_length)?;
    let target = |given: Option<i32>, order: u32| given.map_or(order / 2, i32::cast_unsigned);
    let params = convolve_matrix::Params::new([matrix.order_x, matrix.order_y], &matrix.kernel)?
        .with_bias(matrix.bias)?
        .with_target([
            target(matrix.target_x, matrix.order_x),
            target(matrix.target_y, matrix.order_y),
        ])?
        .with_edge_mode(edge_mode(matrix.edge_mode)?)
        .with_preserve_alpha(matrix.preserve_alpha);
    Ok(matrix
        .divisor
        .map_or(Ok(params), |divisor| params.with_divisor(divisor))?)
}

pub fn light(
    source: LightSource,
    kernel_unit_length: Option<(f32, f32)>,
    view: View,
) -> Result<Light> {
    in_pixels(kernel_unit_length)?;
    let place = |x: f32, y: f32, z: f32| {
        let Point { x, y } = view.transform * Point::new(x.into(), y.into());
        [x as f32, y as f32, z * view.depth_scale()]
    };
    Ok(match source {
        LightSource::Distant(light) => Light::Distant {
            azimuth: light.azimuth,
            elevation: light.elevation,
        },
        LightSource::Point(light) => Light::Point {
            position: place(light.x, light.y, light.z),
        },
        LightSource::Spot(light) => Light::Spot {
            position: place(light.x, light.y, light.z),
            points_at: place(light.points_at_x, light.points_at_y, light.points_at_z),
            exponent: light.specular_exponent,
            cone_angle: light.limiting_cone_angle,
        },
    })
}

/// `tile` is the subregion, in pixels.
pub fn turbulence(noise: &svg::Turbulence, view: View, tile: Rect) -> Result<turbulence::Params> {
    let kind = match noise.kind {
        svg::TurbulenceType::FractalNoise => turbulence::Kind::FractalNoise,
        svg::TurbulenceType::Turbulence => turbulence::Kind::Turbulence,
    };
    let ([across, down], shift) = (view.scale(), view.transform.translation());
    let frequency = [
        noise.base_frequency_x / across,
        noise.base_frequency_y / down,
    ];
    let octaves = (noise.num_octaves.max(0) as u32).min(turbulence::MAX_OCTAVES);
    let params = turbulence::Params::new(kind, frequency, octaves, noise.seed as i32)?
        .with_origin([-shift.x as f32, -shift.y as f32])?;
    let (origin, size) = origin_and_size(tile - shift);
    Ok(if noise.stitch_tiles {
        params.with_stitching(origin, size)?
    } else {
        params
    })
}
