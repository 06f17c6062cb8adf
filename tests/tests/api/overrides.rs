//! Overrides that are set when a pipeline is made.

use crate::support::*;
use wgsl_const::Options;
use wgsl_const_gpu::{Compute, Error, Projection};
use wgsl_const_kit::wesl::compile_modules;
use wgsl_const_tests::device::with_silent_layer;

const TUNED: &str = "
    @id(9) override gain = 2u;
    override doubled = gain * 2;
    override lanes = 1u;
    @group(0) @binding(0) var<storage, read_write> out: array<u32>;
    @compute @workgroup_size(lanes) fn main() { out[0] = doubled; }";

#[test]
fn a_run_time_override_is_applied_or_refused() {
    with_silent_layer(|gpu| {
        let (shader, spirv) = (compiled(TUNED), only(TUNED, Projection::Spirv));
        let build = |shader, name, value: f64| {
            Compute::builder(shader, "main")
                .constant(name, value)
                .build(&gpu.device)
        };
        for (name, value, projection, result) in [
            ("gain", 2.0, Projection::Spirv, 4),
            ("gain", 5.0, Projection::Wgsl, 10),
            ("9", 6.0, Projection::Wgsl, 12),
            ("doubled", 7.0, Projection::Wgsl, 7),
        ] {
            let compute = build(&shader, name, value).unwrap();
            assert_eq!(
                (compute.projection(), run(gpu, &compute, 1)),
                (projection, vec![result])
            );
        }
        assert!(refusal(build(&spirv, "gain", 5.0)).ends_with(
            "only WGSL can take a value for the override `gain` at run time; freeze it with `wgsl`"
        ));
        assert_eq!(
            refusal(build(&shader, "gian", 5.0)),
            "there is no override `gian`; there are `doubled`, `gain`, `lanes`"
        );
        assert_eq!(
            refusal(build(&shader, "gain", 2.5)),
            "the override `gain` cannot be set to 2.5: it is a `u32`"
        );
        let forced = Compute::builder(&shader, "main")
            .constant("gain", 5)
            .projection(Projection::Spirv)
            .build(&gpu.device);
        assert!(matches!(forced, Err(Error::UnusableProjection { .. })));

        let twice = Compute::builder(&shader, "main")
            .constant("gain", 5)
            .constant("9", 2)
            .build(&gpu.device)
            .unwrap();
        assert_eq!(run(gpu, &twice, 1), [4], "the later value counts");
    });
}

#[test]
fn a_run_time_override_sizes_workgroups_and_their_memory() {
    with_silent_layer(|gpu| {
        let shader = compiled(
            "@id(3) override half: u32;
            override cells = 4;
            override lanes = 2 * half;
            var<workgroup> cache: array<u32, cells>;
            @group(0) @binding(0) var<storage, read_write> out: array<atomic<u32>>;
            @compute @workgroup_size(lanes, 3) fn main() { atomicAdd(&out[0], 1 + cache[0]); }",
        );
        let with = |half: u32| Compute::builder(&shader, "main").constant("half", half);
        let compute = with(5).build(&gpu.device).unwrap();
        assert_eq!(compute.workgroup_size(), [10, 3, 1]);
        assert_eq!(compute.workgroups([21, 3, 1]), [3, 1, 1]);
        assert_eq!(run(gpu, &compute, 1), [30]);

        for (builder, expected) in [
            (with(0), "the override `half` cannot be set to 0"),
            (with(5000), "`max_compute_workgroup_size_x` to be 10000"),
            (
                with(1).constant("cells", 40_000),
                "storage_size` to be 160000",
            ),
        ] {
            let message = refusal(builder.build(&gpu.device));
            assert!(message.contains(expected), "{message}");
        }
    });
}

#[test]
fn an_override_that_linking_renames_is_set_by_its_authored_name() {
    let modules = "
        // main.wesl
        @group(0) @binding(0) var<storage, read_write> out: array<u32>;
        @compute @workgroup_size(1) fn main() { let gain = 2u; out[0] = gain * package::lib::gain; }
        // lib.wesl
        override gain = 1u;
    ";
    let shader = compile_modules(modules, Options::new()).unwrap();
    with_silent_layer(|gpu| {
        let compute = Compute::builder(&shader, "main").constant("gain", 5);
        assert_eq!(run(gpu, &compute.build(&gpu.device).unwrap(), 1), [10]);
    });
}
