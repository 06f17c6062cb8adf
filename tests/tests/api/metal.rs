//! The gpu crate's Metal path, from the builders down to running the MSL that they hand over.

mod device;
mod mac;
mod objects;

use crate::support::*;
use device::Fault;
use mac::Mac;
use objects::{Module, Stages};
use wgpu::{BindingResource, Limits};
use wgsl_const::__private::Wanted;
use wgsl_const::runtime::Compiled;
use wgsl_const_gpu::{Compute, Error, GroupLayout, Projection, Render, RenderBuilder};

/// Invocations past the end of `out` store too, so the clamp matters.
const FILL: &str = "
    @group(0) @binding(0) var<storage, read_write> out: array<u32>;
    @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
        out[i] = arrayLength(&out);
    }";

fn native_keeps_wgsl(shader: &Compiled) -> bool {
    Wanted::needs_wgsl(shader.reflection(), true)
}

/// Runs a pipeline whose only resource is `out` in group 0, of three words.
fn fill(mac: &Mac, compute: &Compute, immediates: &[u32]) -> Result<Vec<u32>, String> {
    let out = buffer(&mac.gpu, &[0_u32; 3]);
    let group = compute
        .bind_group(0, &[("out", out.as_entire_binding())])
        .unwrap();
    mac.dispatch(compute, &[(0, &group)], immediates, &out)
}

#[test]
fn the_rewritten_msl_finds_each_buffer_and_its_bound_size() {
    let shader = compiled(
        "
        struct Tail { head: vec2u, rest: array<vec2u> }
        @group(0) @binding(0) var<uniform> only_first: u32;
        @group(0) @binding(3) var<storage> my_sizes0: array<u32>;
        @group(0) @binding(7) var<storage, read_write> out: array<u32>;
        @group(2) @binding(900) var<storage> tail: Tail;
        @group(2) @binding(1) var<uniform> scale: u32;
        @compute @workgroup_size(1) fn first() { out[0] = only_first + my_sizes0[3]; }
        @compute @workgroup_size(1) fn main() {
            out[0] = arrayLength(&my_sizes0);
            out[1] = my_sizes0[99];
            out[2] = arrayLength(&tail.rest) * scale;
            out[3] = tail.rest[99].y;
            out[99] = arrayLength(&out);
        }",
    );
    let mac = Mac::new(None);
    let shared = GroupLayout::builder(0)
        .shader(&shader)
        .build(&mac.device)
        .unwrap();
    let compute = Compute::builder(&shader, "main")
        .group(&shared)
        .build(&mac.device)
        .unwrap();
    assert_eq!(
        (compute.projection(), compute.fallback_reason()),
        (Projection::Msl, None)
    );
    assert!(!native_keeps_wgsl(&shader));

    let counting = |len| buffer(&mac.gpu, &Vec::from_iter(0..len as u32));
    let (whole, tail, out) = (counting(128), counting(8), buffer(&mac.gpu, &[0_u32; 5]));
    let scale = buffer(&mac.gpu, &[100_u32]);
    let part = wgpu::BufferBinding {
        buffer: &whole,
        offset: 256,
        size: wgpu::BufferSize::new(24),
    };
    let low = shared.bind_group(&[
        ("only_first", scale.as_entire_binding()),
        ("my_sizes0", BindingResource::Buffer(part)),
        ("out", out.as_entire_binding()),
    ]);
    let high = compute.bind_group(
        2,
        &[
            ("tail", tail.as_entire_binding()),
            ("scale", scale.as_entire_binding()),
        ],
    );
    let groups = [(0, &low.unwrap()), (2, &high.unwrap())];
    assert_eq!(
        mac.dispatch(&compute, &groups, &[], &out).unwrap(),
        [6, 69, 300, 7, 5]
    );
}

#[test]
fn a_shared_layout_has_the_size_of_a_buffer_that_its_maker_took_as_fixed() {
    let maker = compiled(
        "
        @group(0) @binding(0) var<storage, read_write> out: array<u32, 2>;
        @group(0) @binding(1) var<storage> input: array<u32>;
        @compute @workgroup_size(1) fn main() { out[0] = input[0]; }",
    );
    let mac = Mac::new(None);
    let shared = GroupLayout::builder(0)
        .shader(&maker)
        .build(&mac.device)
        .unwrap();
    let compute = Compute::builder(&compiled(FILL), "main")
        .group(&shared)
        .build(&mac.device)
        .unwrap();
    assert_eq!(compute.projection(), Projection::Msl);
    let (input, out) = (buffer(&mac.gpu, &[0_u32]), buffer(&mac.gpu, &[0_u32; 4]));
    let group = shared.bind_group(&[
        ("input", input.as_entire_binding()),
        ("out", out.as_entire_binding()),
    ]);
    assert_eq!(
        mac.dispatch(&compute, &[(0, &group.unwrap())], &[], &out)
            .unwrap(),
        [4; 4]
    );
}

#[test]
fn a_shared_layout_without_a_table_takes_wgsl() {
    let maker = compiled(
        "
        @group(0) @binding(0) var<storage, read_write> out: u32;
        @compute @workgroup_size(1) fn main() { out = 1; }",
    );
    let mac = Mac::new(None);
    let shared = GroupLayout::builder(0)
        .shader(&maker)
        .build(&mac.device)
        .unwrap();
    let build = |shader| {
        Compute::builder(shader, "main")
            .group(&shared)
            .build(&mac.device)
    };
    let (both, msl) = (compiled(FILL), only(FILL, Projection::Msl));
    let compute = build(&both).unwrap();
    assert_eq!(compute.projection(), Projection::Wgsl);
    assert_eq!(fill(&mac, &compute, &[]).unwrap(), [3; 3]);
    assert!(refusal(build(&msl)).contains("MSL needs the size of `out`, and group 0 has no table"));
}

#[test]
fn a_table_that_we_did_not_write_is_not_believed() {
    let mac = Mac::new(None);
    let compute = Compute::builder(&compiled(FILL), "main")
        .build(&mac.device)
        .unwrap();
    let (out, huge) = (
        buffer(&mac.gpu, &[0_u32; 3]),
        buffer(&mac.gpu, &[4000_u32; 16]),
    );
    let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
    let by_hand = mac.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &compute.pipeline().get_bind_group_layout(0),
        entries: &[
            entry(0, out.as_entire_binding()),
            entry(1, huge.as_entire_binding()),
        ],
    });
    assert_eq!(
        mac.dispatch(&compute, &[(0, &by_hand)], &[], &out).unwrap(),
        [1, 0, 0]
    );

    // No shader's own uniform makes a layout that wgpu takes for ours.
    for words in 1..=8 {
        let members: String = (0..words).map(|index| format!("m{index}: u32,")).collect();
        let other = compiled(&format!(
            "struct Params {{ {members} }}
            @group(0) @binding(0) var<storage, read_write> out: u32;
            @group(0) @binding(1) var<uniform> params: Params;
            @compute @workgroup_size(1) fn main() {{ out = params.m0; }}"
        ));
        let other = GroupLayout::builder(0)
            .shader(&other)
            .build(&mac.device)
            .unwrap();
        let foreign = other.bind_group(&[
            ("out", out.as_entire_binding()),
            ("params", huge.as_entire_binding()),
        ]);
        let objection = mac
            .dispatch(&compute, &[(0, &foreign.unwrap())], &[], &out)
            .unwrap_err();
        assert!(objection.contains("not compatible"), "{objection}");
    }
}

#[test]
fn a_table_serves_every_layout_of_equal_entries() {
    let shader = |first, second| {
        compiled(&format!(
            "@group(0) @binding(0) var<storage, read_write> out: array<u32{first}>;
            @group(0) @binding(1) var<storage> input: array<u32{second}>;
            @compute @workgroup_size(1) fn main() {{ var far = 99; out[far] = input[far]; }}"
        ))
    };
    let mac = Mac::new(None);
    let [ours, other] = [shader("", ", 1"), shader(", 1", "")].map(|shader| {
        Compute::builder(&shader, "main")
            .build(&mac.device)
            .unwrap()
    });
    let (input, out) = (buffer(&mac.gpu, &[7, 8_u32]), buffer(&mac.gpu, &[0_u32; 3]));
    let group = other.bind_group(
        0,
        &[
            ("input", input.as_entire_binding()),
            ("out", out.as_entire_binding()),
        ],
    );
    assert_eq!(
        mac.dispatch(&ours, &[(0, &group.unwrap())], &[], &out)
            .unwrap(),
        [0, 0, 7]
    );
}

#[test]
fn no_shader_is_given_the_table_as_a_uniform_of_its_own() {
    let reader = compiled(
        "
        @group(0) @binding(1) var<uniform> params: vec2u;
        @compute @workgroup_size(1) fn main() { _ = params; }",
    );
    let mac = Mac::new(None);
    let shared = GroupLayout::builder(0)
        .shader(&compiled(FILL))
        .build(&mac.device)
        .unwrap();
    let built = Compute::builder(&reader, "main")
        .group(&shared)
        .build(&mac.device);
    assert!(refusal(built).ends_with("the layout has no such binding"));
}

#[test]
fn immediates_take_wgsl_unless_they_are_trusted() {
    let shader = compiled(
        "
        var<immediate> k: u32;
        @group(0) @binding(0) var<storage, read_write> out: array<u32>;
        @compute @workgroup_size(1) fn main() { out[99] = k; }",
    );
    let mac = Mac::new(None);
    let safe = Compute::builder(&shader, "main")
        .build(&mac.device)
        .unwrap();
    assert!(safe.fallback_reason().unwrap().contains("immediates"));
    assert!(native_keeps_wgsl(&shader));
    assert!(
        fill(&mac, &safe, &[])
            .unwrap_err()
            .contains("set_immediates")
    );

    // SAFETY: the one dispatch sets them.
    let trusting = unsafe { Compute::builder(&shader, "main").trust_immediates() };
    let trusting = trusting.build(&mac.device).unwrap();
    assert_eq!(trusting.projection(), Projection::Msl);
    assert_eq!(fill(&mac, &trusting, &[5]).unwrap(), [0, 0, 5]);
}

/// Sums so many uniform and storage buffers of group 1 into a runtime-sized `out`.
fn summing(uniforms: u32, storages: u32) -> Compiled {
    let (mut source, mut sum) = (String::new(), String::new());
    for index in 0..uniforms + storages {
        let space = if index < uniforms {
            "uniform"
        } else {
            "storage"
        };
        source += &format!("@group(1) @binding({index}) var<{space}> b{index}: u32;");
        sum += &format!("+ b{index}");
    }
    compiled(&format!(
        "{source} @group(0) @binding(0) var<storage, read_write> out: array<u32>;
        @compute @workgroup_size(1) fn main() {{ out[0] = arrayLength(&out) {sum}; }}"
    ))
}

#[test]
fn a_table_that_would_pass_a_limit_is_left_out_for_wgsl() {
    let mac = Mac::with_limits(
        None,
        Limits {
            max_storage_buffers_per_shader_stage: 29,
            ..Limits::default()
        },
    );
    for (uniforms, storages, expected) in [
        (11, 0, Projection::Msl),
        (12, 0, Projection::Wgsl),
        (11, 15, Projection::Msl),
        (11, 16, Projection::Wgsl),
    ] {
        let shader = summing(uniforms, storages);
        let compute = Compute::builder(&shader, "main")
            .build(&mac.device)
            .unwrap();
        assert_eq!(compute.projection(), expected, "{uniforms}, {storages}");
        assert_eq!(native_keeps_wgsl(&shader), expected == Projection::Wgsl);

        let (ten, out) = (buffer(&mac.gpu, &[10_u32]), buffer(&mac.gpu, &[0_u32; 2]));
        let names = Vec::from_iter((0..uniforms + storages).map(|index| format!("b{index}")));
        let inputs = Vec::from_iter(names.iter().map(|name| (&**name, ten.as_entire_binding())));
        let low = compute.bind_group(0, &[("out", out.as_entire_binding())]);
        let groups = [
            (0, &low.unwrap()),
            (1, &compute.bind_group(1, &inputs).unwrap()),
        ];
        assert_eq!(
            mac.dispatch(&compute, &groups, &[], &out).unwrap(),
            [2 + 10 * (uniforms + storages), 0]
        );
    }
}

#[test]
fn what_apple_refuses_runs_as_wgsl_and_says_so() {
    for (fault, detail) in [
        (Fault::OldSystem, "needs Metal Shading Language 2.3"),
        (Fault::NoPipeline, "the compiler service stopped"),
    ] {
        let mac = Mac::new(Some(fault));
        let tells = |text: &str| text.contains("Apple's compiler refused") && text.contains(detail);
        let (both, msl) = (compiled(FILL), only(FILL, Projection::Msl));
        let compute = Compute::builder(&both, "main").build(&mac.device).unwrap();
        assert_eq!(compute.projection(), Projection::Wgsl);
        assert!(tells(compute.fallback_reason().unwrap()), "{compute:?}");
        assert_eq!(fill(&mac, &compute, &[]).unwrap(), [3; 3]);

        let unfrozen = refusal(Compute::builder(&msl, "main").build(&mac.device));
        assert!(
            tells(&unfrozen) && unfrozen.ends_with("freeze it with `wgsl`"),
            "{unfrozen}"
        );
        let insisting = Compute::builder(&both, "main")
            .projection(Projection::Msl)
            .build(&mac.device);
        assert!(
            matches!(insisting, Err(Error::UnusableProjection { reason, .. }) if tells(&reason))
        );
    }
}

const DRAW: &str = "
    @group(0) @binding(0) var<storage> corners: array<vec4f>;
    @group(0) @binding(1) var<storage> colors: array<vec4f>;
    @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return corners[i]; }
    @fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f { return colors[u32(at.x)]; }";

/// The projection of a render pipeline, which the device must have been given for both stages.
fn drawn_with(
    mac: &Mac,
    shader: &Compiled,
    adjust: impl FnOnce(RenderBuilder<'_>) -> RenderBuilder<'_>,
) -> Projection {
    let builder = Render::builder(shader, "vs")
        .fragment(shader, "fs")
        .target(RGBA);
    let render = adjust(builder).build(&mac.device).unwrap();
    let Stages(modules) = render.pipeline().as_custom().unwrap();
    let is_msl = Vec::from_iter(modules.iter().map(|it| matches!(it, Module::Msl { .. })));
    assert_eq!(is_msl, [render.projection() == Projection::Msl; 2]);
    render.projection()
}

fn stepped(builder: RenderBuilder<'_>, step_mode: wgpu::VertexStepMode) -> RenderBuilder<'_> {
    builder.vertex_buffer(wgpu::VertexBufferLayout {
        array_stride: 4,
        step_mode,
        attributes: &wgpu::vertex_attr_array![0 => Uint32],
    })
}

#[test]
fn a_draw_that_msl_cannot_do_safely_takes_wgsl() {
    use Projection::{Msl, Wgsl};
    use wgpu::VertexStepMode::{Instance, Vertex};
    let (mac, plain) = (Mac::new(None), compiled(DRAW));
    assert_eq!(drawn_with(&mac, &plain, |it| it), Msl);
    assert!(!native_keeps_wgsl(&plain));
    assert_eq!(
        drawn_with(&Mac::new(Some(Fault::NoPipeline)), &plain, |it| it),
        Wgsl
    );
    let points = wgpu::PrimitiveState {
        topology: wgpu::PrimitiveTopology::PointList,
        ..Default::default()
    };
    assert_eq!(drawn_with(&mac, &plain, |it| it.primitive(points)), Wgsl);

    let fetching = compiled(&DRAW.replace("@builtin(vertex_index)", "@location(0)"));
    assert_eq!(drawn_with(&mac, &fetching, |it| stepped(it, Instance)), Msl);
    assert_eq!(drawn_with(&mac, &fetching, |it| stepped(it, Vertex)), Wgsl);
    assert!(native_keeps_wgsl(&fetching));
    // SAFETY: nothing is drawn.
    let trusting = drawn_with(&mac, &fetching, |it| unsafe {
        stepped(it, Vertex).trust_indices()
    });
    assert_eq!(trusting, Msl);

    let exact =
        compiled(&DRAW.replace("-> @builtin(position)", "-> @builtin(position) @invariant"));
    assert_eq!(drawn_with(&mac, &exact, |it| it), Wgsl);
    assert!(native_keeps_wgsl(&exact));
}

#[cfg(feature = "families")]
#[test]
fn the_families_with_tables_of_sizes_run_as_msl() {
    use wgsl_const::reflect::Stage;
    use wgsl_const_families::{component_transfer, slug_fill};
    let mac = Mac::new(None);
    let filter = wgsl_const_gpu::Filter::new(&mac.device, &component_transfer::SHADER).unwrap();
    assert_eq!(filter.compute().projection(), Projection::Msl);
    let shader = &slug_fill::SHADER;
    let stage = |stage| {
        let mut entries = shader.reflection().entry_points();
        entries.find(|entry| entry.stage() == stage).unwrap().name()
    };
    let fill =
        Render::builder(shader, stage(Stage::Vertex)).fragment(shader, stage(Stage::Fragment));
    assert_eq!(
        fill.target(RGBA).build(&mac.device).unwrap().projection(),
        Projection::Msl
    );
}
