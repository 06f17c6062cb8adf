//! Vertex buffers as wgpu describes them.

use crate::convert;
use crate::version::VertexSlot;
use wgsl_const::host::VertexLayout;

/// What `vertex_layout!` made, in wgpu's terms, for a pipeline of your own.
///
/// ```
/// # use wgsl_const::{Shader, shader, vertex_layout};
/// # use wgsl_const_gpu::VertexBuffers;
/// static MESH: Shader = shader!("
///     @vertex fn vs(@location(0) position: vec3f) -> @builtin(position) vec4f { return vec4(position, 1); }
/// ", native);
///
/// #[repr(C)]
/// struct Vertex { position: [f32; 3] }
///
/// let vertices = VertexBuffers::new(&vertex_layout!(MESH, "vs", vertex: Vertex { position }));
/// assert_eq!(vertices.layout(0).attributes, wgpu::vertex_attr_array![0 => Float32x3]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct VertexBuffers(Vec<VertexBuffer>);

#[derive(Clone, Debug)]
struct VertexBuffer {
    stride: u64,
    step_mode: wgpu::VertexStepMode,
    attributes: Vec<wgpu::VertexAttribute>,
}

impl VertexBuffers {
    /// The buffers of `layout`.
    #[must_use]
    pub fn new(layout: &VertexLayout) -> Self {
        let buffers = (0..).zip(layout.buffers()).map(|(slot, buffer)| {
            let own = layout.attributes().iter().filter(|it| it.buffer == slot);
            let attributes = own.filter_map(|attribute| {
                Some(wgpu::VertexAttribute {
                    format: convert::vertex_format(attribute)?,
                    offset: attribute.offset.into(),
                    shader_location: attribute.location,
                })
            });
            VertexBuffer {
                stride: buffer.stride.into(),
                step_mode: if buffer.per_instance {
                    wgpu::VertexStepMode::Instance
                } else {
                    wgpu::VertexStepMode::Vertex
                },
                attributes: attributes.collect(),
            }
        });
        Self(buffers.collect())
    }

    /// One buffer, with its attributes.
    ///
    /// # Panics
    /// If there is none in that slot.
    #[must_use]
    pub fn layout(&self, slot: usize) -> wgpu::VertexBufferLayout<'_> {
        let buffer = &self.0[slot];
        wgpu::VertexBufferLayout {
            array_stride: buffer.stride,
            step_mode: buffer.step_mode,
            attributes: &buffer.attributes,
        }
    }

    /// All of them, for `VertexState::buffers`.
    #[must_use]
    #[cfg_attr(before_wgpu_30, expect(clippy::useless_conversion))]
    pub fn layouts(&self) -> Vec<VertexSlot<'_>> {
        self.iter().map(VertexSlot::from).collect()
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = wgpu::VertexBufferLayout<'_>> {
        (0..self.0.len()).map(|slot| self.layout(slot))
    }

    pub(crate) fn push(&mut self, layout: &wgpu::VertexBufferLayout<'_>) {
        self.0.push(VertexBuffer {
            stride: layout.array_stride,
            step_mode: layout.step_mode,
            attributes: layout.attributes.to_vec(),
        });
    }
}
