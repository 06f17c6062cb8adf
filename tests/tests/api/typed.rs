//! Bind groups and immediates that rustc has checked, on a device. `ui-tests` has the mistakes.

use crate::support::{compiled, dispatch, refusal, texture};
use wgsl_const::{Shader, host_struct, shader};
use wgsl_const_gpu::{
    Bindings, Compute, GroupLayout, Immediates, TypedBuffer, bind_group, immediates,
};
use wgsl_const_tests::device::{Gpu, with_silent_layer};

static SUM: Shader = shader!(
    "struct Params { gain: u32, bias: u32 }
    @group(1) @binding(7) var<uniform> params: Params;
    @group(1) @binding(2) var<storage, read_write> outValues: array<u32>;
    @group(1) @binding(4) var image: texture_2d<f32>;
    @group(1) @binding(5) var idle: sampler;
    var<immediate> extra: vec3u;
    @compute @workgroup_size(1) fn sum() {
        outValues[0] = outValues[0] * params.gain + params.bias;
        outValues[1] = textureDimensions(image).x;
    }
    @compute @workgroup_size(1) fn push() { outValues[0] = extra.x; outValues[1] = extra.z; }",
    native
);
static TWICE: Shader = shader!(
    "@group(1) @binding(2) var<storage, read_write> outValues: array<u32>;
    @group(1) @binding(9) var<uniform> factor: u32;
    @compute @workgroup_size(1) fn main() { outValues[0] *= factor; }",
    native
);

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit)]
struct Params {
    gain: u32,
    bias: u32,
}
host_struct!(Params { gain, bias });

struct Inputs {
    image: wgpu::TextureView,
    params: TypedBuffer<Params>,
    out: TypedBuffer<[u32]>,
    idle: wgpu::Sampler,
    factor: TypedBuffer<u32>,
}
bind_group!([SUM, TWICE], 1, Inputs { image, params, out as "outValues", idle, factor });

struct Output<'a> {
    out: &'a wgpu::Buffer,
}
bind_group!(SUM, "push", 1, Output<'_> { out as "outValues" });

fn inputs(gpu: &Gpu) -> Inputs {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING;
    Inputs {
        image: texture(gpu, crate::support::RGBA, usage).create_view(&Default::default()),
        params: TypedBuffer::uniform(&gpu.device, &Params { gain: 3, bias: 1 }),
        out: TypedBuffer::storage(&gpu.device, &[10, 0]),
        idle: gpu.device.create_sampler(&Default::default()),
        factor: TypedBuffer::uniform(&gpu.device, &2),
    }
}

fn run(gpu: &Gpu, compute: &Compute, inputs: &Inputs, group: &wgpu::BindGroup) -> Vec<u32> {
    dispatch(gpu, compute, &inputs.out, |pass| {
        pass.set_bind_group(Inputs::GROUP, group, &[]);
    })
}

#[test]
fn one_struct_serves_each_pipeline_of_its_shaders() {
    with_silent_layer(|gpu| {
        let inputs = inputs(gpu);
        let sum = Compute::builder(&SUM, "sum").build(&gpu.device).unwrap();
        let group = sum.bind(&inputs).unwrap();
        assert_eq!(run(gpu, &sum, &inputs, &group), [31, 4]);
        (inputs.params).write(&gpu.queue, &Params { gain: 1, bias: 9 });
        assert_eq!(run(gpu, &sum, &inputs, &group), [40, 4]);

        let twice = Compute::builder(&TWICE, "main").build(&gpu.device).unwrap();
        let group = twice.bind(&inputs).unwrap();
        assert_eq!(run(gpu, &twice, &inputs, &group), [80, 4]);
    });
}

#[test]
fn a_range_is_what_is_written_and_bound() {
    with_silent_layer(|gpu| {
        let wide = TypedBuffer::uniform(&gpu.device, &[7_u32; 128][..]);
        let factor = TypedBuffer::wrap((*wide).clone()).range(256, 4.try_into().unwrap());
        factor.write(&gpu.queue, &5);
        let inputs = Inputs {
            factor,
            ..inputs(gpu)
        };
        let twice = Compute::builder(&TWICE, "main").build(&gpu.device).unwrap();
        assert_eq!(
            run(gpu, &twice, &inputs, &twice.bind(&inputs).unwrap())[0],
            50
        );
    });
}

#[test]
fn a_struct_is_refused_by_a_shader_that_it_does_not_fit() {
    with_silent_layer(|gpu| {
        let bind = |declarations: &str, uses: &str| {
            let source =
                format!("{declarations} @compute @workgroup_size(1) fn main() {{ {uses} }}");
            let compute = Compute::builder(&compiled(&source), "main").build(&gpu.device);
            refusal(compute.unwrap().bind(&inputs(gpu)))
        };
        assert!(
            bind(
                "@group(1) @binding(9) var<uniform> factor: f32;",
                "_ = factor;"
            )
            .ends_with("it was checked as a `u32`, which is not there")
        );
        assert_eq!(
            bind(
                "@group(1) @binding(0) var a: sampler; @group(1) @binding(1) var b: sampler;",
                "_ = a; _ = b;"
            ),
            "nothing was given for `a`, `b` in group 1"
        );
    });
}

#[test]
fn a_struct_gives_the_entries_for_a_layout_of_the_users() {
    with_silent_layer(|gpu| {
        let entries = GroupLayout::builder(1)
            .entry_point(&SUM, "push")
            .entries()
            .unwrap();
        let layout = gpu
            .device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            });
        let out = crate::support::buffer(gpu, &[0_u32; 2]);
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &Output { out: &out }.entries(),
        });

        const EXACT: Immediates<[u32; 3]> = immediates!(SUM, "extra", [u32; 3]);
        const PADDED: Immediates<[u32; 4]> = immediates!(SUM, "extra", [u32; 4]);
        let push = Compute::builder(&SUM, "push").build(&gpu.device).unwrap();
        let pushed = |set: fn(&mut wgpu::ComputePass)| {
            dispatch(gpu, &push, &out, |pass| {
                pass.set_bind_group(1, &group, &[]);
                set(pass);
            })
        };
        assert_eq!(pushed(|pass| EXACT.set(pass, &[1, 2, 3])), [1, 3]);
        assert_eq!(pushed(|pass| PADDED.set(pass, &[4, 5, 6, 7])), [4, 6]);
    });
}
