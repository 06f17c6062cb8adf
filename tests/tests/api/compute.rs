//! Compute pipelines, and their choice of projection.

use crate::support::*;
use wgpu::{Features, Limits};
use wgsl_const_gpu::{Compute, ComputeBuilder, Error, Projection};
use wgsl_const_tests::device::{shared, with_silent_layer};

#[test]
fn the_native_projection_is_preferred_and_wgsl_is_the_fallback() {
    with_silent_layer(|gpu| {
        let plain = device_with(Features::empty(), Limits::default());
        let (all, wgsl) = (compiled(STORE), only(STORE, Projection::Wgsl));
        for (gpu, shader, expected) in [
            (gpu, &all, Projection::Spirv),
            (gpu, &wgsl, Projection::Wgsl),
            (&plain, &all, Projection::Wgsl),
        ] {
            let compute = Compute::builder(shader, "main").build(&gpu.device).unwrap();
            assert_eq!(
                (compute.projection(), run(gpu, &compute, 1)),
                (expected, vec![42])
            );
        }
        let reason = |builder: ComputeBuilder<'_>| {
            builder
                .build(&gpu.device)
                .unwrap()
                .fallback_reason()
                .map(str::to_owned)
        };
        assert_eq!(
            reason(Compute::builder(&wgsl, "main")).unwrap(),
            "`only.wgsl` was frozen without `spirv`"
        );
        assert_eq!(reason(Compute::builder(&all, "main")), None);
        assert_eq!(
            reason(Compute::builder(&all, "main").projection(Projection::Wgsl)),
            None
        );
        assert_eq!(
            refusal(Compute::builder(&only(STORE, Projection::Spirv), "main").build(&plain.device)),
            "`only.wgsl` has no projection that this device can run: the device was requested without `Features::PASSTHROUGH_SHADERS`, which `Requirements::device_descriptor` adds; freeze it with `wgsl`"
        );
        let msl = only(STORE, Projection::Msl);
        assert!(
            refusal(Compute::builder(&msl, "main").build(&gpu.device))
                .ends_with("freeze it with `spirv`")
        );
        let forced = Compute::builder(&all, "main")
            .projection(Projection::Msl)
            .build(&gpu.device);
        assert_eq!(
            refusal(forced),
            "the `msl` projection cannot be used: the device takes `spirv`"
        );
    });
}

#[test]
fn workgroups_cover_an_extent() {
    let compute = Compute::builder(&compiled(STORE), "main")
        .build(&shared().device)
        .unwrap();
    assert_eq!(compute.workgroups([9, 4, 3]), [3, 2, 3]);
    assert_eq!(compute.workgroups([0, u32::MAX, 1]), [0, 1 << 31, 1]);
}

#[test]
fn the_entry_point_must_exist_in_that_stage() {
    let (shader, device) = (compiled(&format!("{STORE}{COVER}")), &shared().device);
    assert_eq!(
        refusal(Compute::builder(&shader, "mian").build(device)),
        "`<shader>` has no entry point `mian`; it has `main`, `cover`"
    );
    assert_eq!(
        refusal(Compute::builder(&shader, "cover").build(device)),
        "`cover` is a vertex entry point, but a compute one is needed"
    );
    let open = compiled("override n: u32; @compute @workgroup_size(n) fn main() {}");
    assert!(matches!(
        Compute::builder(&open, "main").build(device),
        Err(Error::UnknownWorkgroupSize { .. })
    ));
}

#[test]
fn an_error_has_the_reason_why_wgpu_refused_a_module() {
    let shader = compiled(
        "
        @group(0) @binding(0) var<storage, read_write> out: u32;
        fn store(target_word: ptr<storage, u32, read_write>) { *target_word = 1; }
        @compute @workgroup_size(1) fn main() { store(&out); }",
    );
    let built = Compute::builder(&shader, "main")
        .projection(Projection::Wgsl)
        .build(&shared().device);
    assert!(matches!(built, Err(Error::Wgpu(_))));
    let refusal = refusal(built);
    assert!(
        refusal.contains("target_word") && refusal.contains("can't be passed into functions"),
        "{refusal}"
    );
}

#[test]
fn subgroups_run_as_wgsl_too() {
    let shader = compiled(
        "enable subgroups;
        @group(0) @binding(0) var<storage, read_write> out: u32;
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
            let sum = subgroupAdd(i + 1);
            if i == 0 { out = sum; }
        }",
    );
    for projection in [Projection::Spirv, Projection::Wgsl] {
        let compute = Compute::builder(&shader, "main")
            .projection(projection)
            .build(&shared().device);
        assert_eq!(run(shared(), &compute.unwrap(), 1), [10]);
    }
}
