use generated::sprite;
use harness::{CORNERS, FORMAT, OFFSET, SCALE, TINT};
use wgpu::util::DeviceExt;

#[rustfmt::skip]
mod generated;

fn main() {
    harness::run(|device, pass, picture, filtering| {
        let module = sprite::create_shader_module_embed_source(device);
        let vertex = sprite::place_entry(wgpu::VertexStepMode::Vertex);
        let fragment = sprite::paint_entry([Some(FORMAT.into())]);
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&sprite::create_pipeline_layout(device)),
            vertex: sprite::vertex_state(&module, &vertex),
            fragment: Some(sprite::fragment_state(&module, &fragment)),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let buffer = |contents: &[u8], usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        let params = sprite::Params::new(OFFSET, SCALE, 0.0, TINT);
        let params = buffer(bytemuck::bytes_of(&params), wgpu::BufferUsages::UNIFORM);
        let inputs = sprite::WgpuBindGroup0Entries::new(sprite::WgpuBindGroup0EntriesParams {
            params: params.as_entire_buffer_binding(),
            picture,
            filtering,
        });
        let vertices = CORNERS.map(|(position, uv)| sprite::Vertex { position, uv });
        let vertices = buffer(bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX);
        pass.set_pipeline(&pipeline);
        sprite::WgpuBindGroup0::from_bindings(device, inputs).set(pass);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.draw(0..3, 0..1);
    });
}
