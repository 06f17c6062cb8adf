//! The families: their forms, their bindings and the constructors of their parameters.

use bytemuck::Pod;
use std::fmt::Debug;
use std::hash::Hash;
use wgsl_const::host::HostType;
use wgsl_const::{Artifact, Shader};
use wgsl_const_families::*;

const IDENTITY: [f32; 6] = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];
const RED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];
const SIZE: [u32; 2] = [8, 8];

implement!([Copy, Debug, Eq, Hash, Send, Sync]:
    Axis, displacement_map::Channel, image_blit::Mask, morphology::Operator, turbulence::Kind);
implement!([Copy, Debug, Default, Eq, Hash, Send, Sync]:
    BlendMode, EdgeMode, composite::Operator, filter_image::Cubic, image_blit::Sampling,
    slug::Coverage, slug::FillRule, slug::Spread);
implement!([Copy, Debug, PartialEq, Send, Sync]:
    Pass<blur::Params>, component_transfer::Function, lighting::Light, slug::Outline);
implement!([Pod, Debug, PartialEq, HostType]:
    slug::Band, slug::Curve, slug::Gradient, slug::Shape, slug_fill::Paint);
implement!([Default]: component_transfer::Function, merge::Params, snapshot_unpremultiply::Params);
implement!([Clone, Debug, Default, Send, Sync]: slug::PathBuffer);
implement!([Copy, Debug, Eq]: EntryPair);
implement!([Clone, Eq, std::error::Error, Send, Sync]: ParamError);

/// Asserts that each value fills the `params` of its family, which has its forms and these bindings.
macro_rules! families {
    ($($family:ident [$($binding:ident)*]: $($params:expr),+;)*) => {$({
        use wgsl_const_families::$family::*;
        implement!([Pod, Debug, PartialEq, Send, Sync]: Params);
        assert!(SOURCE.contains("params"));
        for form in [&NATIVE, &WGSL, &SHADER] as [&'static Shader; 3] {
            for name in ["params" $(, stringify!($binding))*] {
                assert!(form.reflection().find_resource(name).is_some(), "{name}");
            }
        }
        assert!(WGSL.wgsl().is_some() && SHADER.spirv().is_some() && SHADER.msl().is_some());
        // The import names the constant without compiling it again.
        #[expect(unused_imports)]
        use wgsl_const_families::$family::ARTIFACT as _;
        let size = SHADER.reflection().resource("params").min_size();
        for params in [$($params),+] {
            assert_eq!(Some(bytemuck::bytes_of::<Params>(&params).len() as u32), size);
        }
    })*};
}

#[test]
fn each_filter_takes_its_parameters() -> Result<(), ParamError> {
    use component_transfer::Function::{Discrete, Gamma, Identity, Linear, Table};
    use lighting::Light::{Distant, Point, Spot};
    let spot = Spot {
        position: [0.0, 0.0, 4.0],
        points_at: [1.0; 3],
        exponent: 2.0,
        cone_angle: Some(30.0),
    };
    let linear = Linear {
        slope: 2.0,
        intercept: 0.0,
    };
    let gamma = Gamma {
        amplitude: 1.0,
        exponent: 2.0,
        offset: 0.0,
    };
    let (_, table): (_, Vec<f32>) = component_transfer::Params::new([Table(&[0.0, 1.0]); 4])?;
    assert!(!table.is_empty());
    families! {
        blend [output source backdrop]: Params::new(BlendMode::Hue).with_origin([1, -1])?;
        blur [output source]: Params::gaussian(Axis::X, MAX_SIGMA.min(THREE_BOX_SIGMA), EdgeMode::None)?,
            Params::mean(Axis::Y, MAX_BOX_RADIUS, EdgeMode::Duplicate)?;
        color_matrix [output source]: Params::new([[0.5; 5]; 4])?, Params::saturate(0.5)?,
            Params::hue_rotate(90.0)?, Params::luminance_to_alpha(), Params::alpha_only();
        color_space [output source]: Params::TO_LINEAR, Params::TO_SRGB;
        component_transfer [output source tables]:
            Params::new([Identity, Discrete(&[0.5; MAX_TABLE_LENGTH][..2]), linear, gamma])?.0;
        composite [output source backdrop]: Params::arithmetic([0.5; 4])?.with_origin([1, 1])?,
            Params::new(Operator::Over), Params::new(Operator::In), Params::new(Operator::Out),
            Params::new(Operator::Atop), Params::new(Operator::Xor), Params::new(Operator::Lighter);
        convolve_matrix [output source]: Params::new([5, 5], &[1.0; MAX_COEFFICIENTS][..25])?
            .with_divisor(2.0)?.with_bias(0.1)?.with_target([0, 1])?
            .with_edge_mode(EdgeMode::Wrap).with_preserve_alpha(true);
        diffuse_lighting [output source]: Params::new(spot, [1.0; 3], 1.0, 1.0)?,
            lighting::Params::new(Distant { azimuth: 0.0, elevation: 45.0 }, [1.0; 3], 1.0, 1.0)?;
        displacement_map [output source map]: Params::new([2.0; 2], [Channel::R, Channel::G])?,
            Params::new([2.0; 2], [Channel::B, Channel::A])?;
        drop_shadow [output source blurred]: Params::new([1.0, 2.0], RED)?;
        filter_image [output source]:
            Params::new(IDENTITY, Cubic::Mitchell)?, Params::new(IDENTITY, Cubic::CatmullRom)?;
        filter_resolve [output source]:
            Params::new(|value| value * value)?, Params::identity(), Params::linear_to_srgb();
        flood [output]: Params::new(RED)?;
        merge [output source backdrop]: Params::new().with_origin([2, 2])?;
        morphology [output source]: Params::new(Operator::Erode, Axis::X, MAX_RADIUS)?;
        offset [output source]: Params::new([0.5, -1.0])?;
        snapshot_unpremultiply [output source]: Params::new([0, 1])?;
        specular_lighting [output source]:
            Params::new(Point { position: [1.0; 3] }, [1.0; 3], 1.0, 1.0)?
                .with_specular_exponent(lighting::MAX_EXPONENT)?;
        subregion_clip [output source]: Params::new([0.0; 2], [4.0; 2], IDENTITY)?;
        tile [output source]: Params::new([-1, 1], SIZE)?;
        turbulence [output]: Params::new(Kind::Turbulence, [MAX_FREQUENCY; 2], MAX_OCTAVES, -3)?,
            Params::new(Kind::FractalNoise, [0.1; 2], 2, 0)?
                .with_origin([1.0; 2])?.with_stitching([0.0; 2], [8.0; 2])?;
    }
    Ok(())
}

#[test]
fn each_drawing_family_takes_its_parameters() -> Result<(), ParamError> {
    use slug::kurbo::{Rect, Shape as _};
    use slug::{Coverage, FillRule, Gradient, PathBuffer, Shape, Spread};
    let mut paths = PathBuffer::new();
    let outline = paths.add(Rect::new(1.0, 1.0, 5.0, 5.0).path_elements(0.1), 0.1)?;
    assert!((1..PathBuffer::MAX_CURVES_PER_BAND).contains(&paths.curves().len()));
    assert!(!paths.bands().is_empty());
    let shape = Shape::new(&outline, IDENTITY, SIZE)?;
    families! {
        checkerboard []: Params::new(SIZE, RED, RED)?.with_origin([1, 1])?;
        image_blit [image image_sampler mask backdrop]: Params::new(SIZE, IDENTITY, SIZE)?.with_opacity(0.5)?
            .with_sampling(Sampling::Nearest).with_sampling(Sampling::Linear).with_sampling(Sampling::Pixelated)
            .with_mask(Mask::Alpha).with_mask(Mask::Luminance).with_mask(Mask::Red)
            .with_blend_mode(BlendMode::Normal);
        slug_fill [curves bands clip_mask instances gradients pattern pattern_sampler]: Params::new(shape, Paint::solid(RED)?.with_opacity(0.5)?),
            Params::new(shape, Paint::pattern(SIZE, IDENTITY)?), Params::new(shape, Paint::gradient(0));
        slug_gradient [curves bands clip_mask gradients]:
            shape.with_fill_rule(FillRule::NonZero).with_coverage(Coverage::Analytic).with_clip_mask();
        slug_mask [curves bands clip_mask]: shape.with_fill_rule(FillRule::EvenOdd).with_coverage(Coverage::Binary)
            .with_clip_rect([0.0, 0.0, 4.0, 4.0])?;
    }
    let stops = [(0.5, RED); Gradient::MAX_STOPS];
    let gradients = [
        Gradient::linear([0.0; 2], [1.0; 2], &stops)?.with_spread(Spread::Pad),
        Gradient::radial([0.0; 2], 1.0, &stops)?.with_spread(Spread::Repeat),
        Gradient::focal([0.0; 2], 0.0, [1.0; 2], 4.0, &stops)?.with_spread(Spread::Reflect),
    ];
    assert_ne!(gradients[0].with_transform(IDENTITY)?, gradients[1]);

    let reflection = slug_fill::NATIVE.reflection();
    for pair in [EntryPair::plain(reflection), EntryPair::batch(reflection)] {
        let EntryPair {
            vertex, fragment, ..
        } = pair.unwrap();
        let stages = [vertex, fragment].map(|name| reflection.entry_point(name).stage().name());
        assert_eq!(stages, ["vertex", "fragment"]);
    }
    let _: std::ops::Range<u32> = QUAD_VERTICES;
    Ok(())
}

#[test]
fn a_filter_says_which_passes_to_run() -> Result<(), ParamError> {
    let gaussian: Vec<Pass<blur::Params>> = blur::passes(SIZE, [1.0; 2], EdgeMode::None)?;
    for Pass {
        params, size, grid, ..
    } in [
        gaussian[0],
        blur::box_passes(SIZE, [1; 2], EdgeMode::None)?[0],
    ] {
        assert_eq!(params.grid(size), grid);
    }
    let dilate = morphology::passes(SIZE, morphology::Operator::Dilate, [1, 1])?[0];
    assert_eq!(dilate.params.grid(dilate.size), dilate.grid);
    let light = lighting::Params::new(
        lighting::Light::Point { position: [1.0; 3] },
        [1.0; 3],
        1.0,
        1.0,
    )?;
    assert_ne!(light.grid(SIZE), [0_u32; 2]);
    Ok(())
}

#[test]
fn the_helpers_keep_their_results() {
    use BlendMode::*;
    let modes = [
        Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight,
        SoftLight, Difference, Exclusion, Hue, Saturation, Color, Luminosity,
    ];
    assert!(BlendMode::ALL.starts_with(&modes));
    assert_eq!(
        filter_resolve::Params::identity().resolve(RED),
        [255_u8, 0, 0, 255]
    );
    assert_eq!(
        snapshot_unpremultiply::unpremultiply([51, 0, 0, 51]),
        [255, 0, 0, 51]
    );
    let refused = blur::Params::gaussian(Axis::X, f32::NAN, EdgeMode::None).unwrap_err();
    assert_eq!(refused.parameter(), "sigma");
    const FLOOD: &Artifact = &flood::ARTIFACT;
    assert_eq!(FLOOD.spirv(), flood::SHADER.spirv());
}
