//! What the other tests ask of the driver.

use wgpu::Features;
use wgsl_const_tests::device;

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn the_driver_has_the_extensions() {
    let wanted = Features::TEXTURE_BINDING_ARRAY
        | Features::BUFFER_BINDING_ARRAY
        | Features::PARTIALLY_BOUND_BINDING_ARRAY
        | Features::TEXTURE_ATOMIC
        | Features::TEXTURE_INT64_ATOMIC
        | Features::EXPERIMENTAL_RAY_QUERY
        | Features::EXPERIMENTAL_RAY_HIT_VERTEX_RETURN
        | Features::SHADER_DRAW_INDEX
        | Features::MULTIVIEW
        | Features::SHADER_EARLY_DEPTH_TEST;
    let lacking = wanted - device::shared().device.features();
    assert!(lacking.is_empty(), "the device lacks {lacking}");
}
