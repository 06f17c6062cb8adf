//! Which Rust types a family's filter takes as its parameters.

use crate::support::refusal;
use wgsl_const::ShaderRef;
use wgsl_const_families::*;
use wgsl_const_gpu::{Error, Filter, FilterPass};
use wgsl_const_tests::device::with_silent_layer;

#[test]
fn another_familys_params_are_refused_whatever_their_size() {
    with_silent_layer(|gpu| {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let red = flood::Params::new([1.0, 0.0, 0.0, 1.0]).unwrap();
        let flood = Filter::new(&gpu.device, &flood::NATIVE).unwrap();
        let image = flood
            .data("params", &red)
            .record(&mut encoder, [4, 4])
            .unwrap();
        let mut record =
            |pass: FilterPass<'_>| pass.image("source", &image).record(&mut encoder, [4, 4]);

        for shader in [&offset::NATIVE, &offset::WGSL, &offset::SHADER] {
            let offset = Filter::new(&gpu.device, shader).unwrap();
            assert_eq!(
                refusal(record(offset.data("params", &red))),
                "`params` takes a `wgsl_const_families::offset::Params`, but was given a `wgsl_const_families::flood::Params`"
            );
            record(offset.data("params", &offset::Params::new([1.0; 2]).unwrap())).unwrap();
            record(offset.data("params", &[1_i32, 1, 0, 0])).unwrap();
            record(offset.pass().slice("params", &[0_u8; 8])).unwrap();
        }

        assert_eq!(size_of::<tile::Params>(), size_of::<flood::Params>());
        let (tile, reds) = (Filter::new(&gpu.device, &tile::NATIVE).unwrap(), [red]);
        for pass in [
            tile.data("params", &red),
            tile.data("params", &reds),
            tile.pass().slice("params", &reds),
        ] {
            assert!(matches!(record(pass), Err(Error::WrongType { .. })));
        }
    });
}

#[test]
fn each_filter_knows_its_params_by_the_name_that_rustc_gives_them() {
    macro_rules! check {
        ($($family:ident)*) => {$(
            assert_eq!(
                ShaderRef::from(&$family::NATIVE).host_type(),
                Some(("params", std::any::type_name::<$family::Params>()))
            );
        )*};
    }
    check! {
        blend blur color_matrix color_space component_transfer composite convolve_matrix
        diffuse_lighting displacement_map drop_shadow filter_image filter_resolve flood merge
        morphology offset snapshot_unpremultiply specular_lighting subregion_clip tile turbulence
    }
}
