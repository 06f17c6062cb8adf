//! Parts of the gpu crate in a program that makes the rest itself.

use crate::support::{buffer, compiled, device_with, dispatch, only, refusal, run};
use wgsl_const::{Projection, Shader, shader, vertex_layout};
use wgsl_const_gpu::{Compute, Error, GroupLayout, VertexBuffers, shader_module};
use wgsl_const_tests::device::{Gpu, with_silent_layer};

static COPY: Shader = shader!(
    "@group(0) @binding(0) var<storage, read_write> out: array<u32>;
    @group(1) @binding(3) var<uniform> camera: u32;
    override gain = 1u;
    @compute @workgroup_size(1) fn main() { out[0] = camera * gain; }
    @compute @workgroup_size(1) fn fill() { out[0] = 42; }",
    native
);

fn default_device() -> Gpu {
    device_with(wgpu::Features::empty(), wgpu::Limits::default())
}

fn layout(gpu: &Gpu, entries: &[wgpu::BindGroupLayoutEntry]) -> wgpu::BindGroupLayout {
    let descriptor = wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries,
    };
    gpu.device.create_bind_group_layout(&descriptor)
}

fn group(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    binding: u32,
    buffer: &wgpu::Buffer,
) -> wgpu::BindGroup {
    let resource = buffer.as_entire_binding();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &[wgpu::BindGroupEntry { binding, resource }],
    })
}

#[test]
fn a_native_shader_runs_on_a_default_device() {
    with_silent_layer(|_| {
        let gpu = &default_device();
        let fill = Compute::builder(&COPY, "fill").build(&gpu.device).unwrap();
        assert_eq!(
            (fill.projection(), run(gpu, &fill, 1)),
            (Projection::Wgsl, vec![42])
        );
        assert_eq!(
            COPY.wgsl().is_some(),
            cfg!(windows),
            "the fallback is kept aside"
        );
        #[cfg(feature = "families")]
        wgsl_const_gpu::Filter::new(&gpu.device, &wgsl_const_families::blur::NATIVE).unwrap();
    });
}

#[test]
fn a_module_and_entries_make_a_pipeline_of_the_users() {
    with_silent_layer(|_| {
        let gpu = &default_device();
        let entries = |group| GroupLayout::builder(group).shader(&COPY).entries().unwrap();
        let layouts = [0, 1].map(|group| layout(gpu, &entries(group)));
        let pipeline =
            gpu.device
                .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label: None,
                    layout: Some(&gpu.device.create_pipeline_layout(
                        &wgpu::PipelineLayoutDescriptor {
                            bind_group_layouts: &layouts.each_ref().map(Some),
                            ..Default::default()
                        },
                    )),
                    module: &shader_module(&gpu.device, &COPY).unwrap(),
                    entry_point: Some("main"),
                    compilation_options: wgpu::PipelineCompilationOptions {
                        constants: &[("gain", 3.0)],
                        ..Default::default()
                    },
                    cache: None,
                });
        let out = buffer(gpu, &[0_u32]);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group(gpu, &layouts[0], 0, &out), &[]);
        pass.set_bind_group(1, &group(gpu, &layouts[1], 3, &buffer(gpu, &[7_u32])), &[]);
        pass.dispatch_workgroups(1, 1, 1);
        drop(pass);
        assert_eq!(gpu.finish_and_read(encoder, &out), [21]);

        let empty = "@compute @workgroup_size(1) fn main() {}";
        let spirv = only(empty, Projection::Spirv);
        assert!(refusal(shader_module(&gpu.device, &spirv)).ends_with("freeze it with `wgsl`"));
        let half = shader_module(&gpu.device, &compiled(&format!("enable f16; {empty}")));
        assert!(matches!(half, Err(Error::MissingFeatures { .. })));
    });
}

#[test]
fn vertex_buffers_are_given_in_wgpus_terms() {
    static MESH: Shader = shader!(
        "@vertex fn vs(@location(2) position: vec3f, @location(5) tint: vec4f, @location(0) id: u32)
            -> @builtin(position) vec4f { return vec4f(); }",
        wgsl
    );
    #[repr(C)]
    struct Vertex {
        position: [f32; 3],
        tint: [u8; 4],
    }
    #[repr(C)]
    struct Instance {
        id: u32,
    }
    let layout =
        vertex_layout!(MESH, "vs", vertex: Vertex { position, tint }, instance: Instance { id });
    let expected = |array_stride, step_mode, attributes| {
        Some(wgpu::VertexBufferLayout {
            array_stride,
            step_mode,
            attributes,
        })
    };
    assert_eq!(
        VertexBuffers::new(&layout).layouts(),
        [
            expected(
                16,
                wgpu::VertexStepMode::Vertex,
                &wgpu::vertex_attr_array![2 => Float32x3, 5 => Unorm8x4][..]
            ),
            expected(
                4,
                wgpu::VertexStepMode::Instance,
                &wgpu::vertex_attr_array![0 => Uint32]
            ),
        ]
    );
}

#[test]
fn a_layout_of_the_users_stands_beside_ours_and_wgpu_checks_it() {
    with_silent_layer(|gpu| {
        let entry = GroupLayout::builder(1).shader(&COPY).entries().unwrap()[0];
        let own = layout(gpu, &[entry]);
        let with = |layout| Compute::builder(&COPY, "main").own_layout(1, layout);
        let copy = with(&own).build(&gpu.device).unwrap();
        assert!(
            copy.fallback_reason()
                .unwrap()
                .contains("your own layout for group 1")
        );
        let out = buffer(gpu, &[0_u32]);
        let ours = copy
            .bind_group(0, &[("out", out.as_entire_binding())])
            .unwrap();
        let result = dispatch(gpu, &copy, &out, |pass| {
            pass.set_bind_group(0, &ours, &[]);
            pass.set_bind_group(1, &group(gpu, &own, 3, &buffer(gpu, &[7_u32])), &[]);
        });
        assert_eq!(result, [7]);

        let wrong = layout(
            gpu,
            &[wgpu::BindGroupLayoutEntry {
                binding: 4,
                ..entry
            }],
        );
        assert!(matches!(
            with(&wrong).build(&gpu.device),
            Err(Error::Wgpu(_))
        ));
        let forced = with(&own).projection(Projection::Spirv).build(&gpu.device);
        assert!(matches!(forced, Err(Error::UnusableProjection { .. })));
    });
}

#[test]
fn without_its_feature_hot_reload_is_the_pipeline_and_nothing_more() {
    with_silent_layer(|gpu| {
        let mut fill = Compute::builder(&COPY, "fill")
            .build_hot(&gpu.device)
            .unwrap();
        assert_eq!(run(gpu, fill.get(), 1), [42]);
        assert_eq!(size_of_val(&fill), size_of::<Compute>());
    });
}

#[test]
fn one_bind_group_is_set_at_two_numbers() {
    with_silent_layer(|gpu| {
        let other = compiled(
            "@group(2) @binding(3) var<uniform> camera: u32;
            @group(2) @binding(1) var<uniform> light: u32;
            @group(0) @binding(0) var<storage, read_write> out: array<u32>;
            @compute @workgroup_size(1) fn main() { out[0] = camera + light; }",
        );
        let frame = GroupLayout::builder(1).shader(&COPY).shader_at(&other, 2);
        let frame = frame.build(&gpu.device).unwrap();
        let (camera, light) = (buffer(gpu, &[7_u32]), buffer(gpu, &[100_u32]));
        let resources = [
            ("camera", camera.as_entire_binding()),
            ("light", light.as_entire_binding()),
        ];
        let shared = frame.bind_group(&resources).unwrap();
        for (builder, number, expected) in [
            (Compute::builder(&COPY, "main"), 1, 7),
            (Compute::builder(&other, "main"), 2, 107),
        ] {
            let compute = builder.group(&frame.at(number)).build(&gpu.device).unwrap();
            assert_eq!(compute.projection(), Projection::Spirv);
            let out = buffer(gpu, &[0_u32]);
            let own = compute
                .bind_group(0, &[("out", out.as_entire_binding())])
                .unwrap();
            let result = dispatch(gpu, &compute, &out, |pass| {
                pass.set_bind_group(0, &own, &[]);
                pass.set_bind_group(number, &shared, &[]);
            });
            assert_eq!(result, [expected]);
        }
        let far = Compute::builder(&COPY, "main").group(&frame.at(u32::MAX));
        assert!(refusal(far.build(&gpu.device)).contains("max_bind_groups"));
    });
}
