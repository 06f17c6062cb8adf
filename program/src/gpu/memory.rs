//! The buffers, textures and bind groups of a graph.

use std::collections::{BTreeMap, HashMap};

use wgpu::util::DeviceExt;
use wgsl_const_gpu::__private::capture;

use super::commands::{Arguments, Step};
use super::pipelines::Pipelines;
use super::{Gpu, refused};
use crate::error::{Result, ensure};
use crate::graph::{Bound, Command, Node, Shading};
use crate::store::{Form, Origin, Span, Store, StoreId};
use crate::{Bindings, Graph};

/// Makes each store when a node first needs it, so that a refusal has that node's path.
pub struct Memory<'a> {
    device: &'a wgpu::Device,
    graph: &'a Graph,
    buffers: HashMap<StoreId, wgpu::Buffer>,
    textures: HashMap<StoreId, wgpu::Texture>,
    views: HashMap<StoreId, wgpu::TextureView>,
}

/// What a binding borrows from.
enum Held {
    Buffer(wgpu::Buffer, Span),
    View(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl<'a> Memory<'a> {
    pub fn new(device: &'a wgpu::Device, graph: &'a Graph, bindings: &Bindings<Gpu>) -> Self {
        Self {
            device,
            graph,
            buffers: bindings
                .buffers
                .iter()
                .map(|(buffer, store)| (*store, buffer.clone()))
                .collect(),
            textures: bindings
                .textures
                .iter()
                .map(|(texture, store)| (*store, texture.clone()))
                .collect(),
            views: HashMap::new(),
        }
    }

    pub fn step(&mut self, pipelines: &mut Pipelines, node: &Node) -> Result<Step> {
        let launch = node.launch.map(|span| self.place(span)).transpose()?;
        Ok(match &node.command {
            Command::Dispatch {
                shading,
                entry,
                workgroups,
            } => {
                let compute = pipelines
                    .compute(self.graph, shading, entry)
                    .map_err(refused)?;
                let arguments = self.arguments(pipelines, shading, launch, |group, given| {
                    compute.bind_group(group, given)
                })?;
                Step::Dispatch {
                    pipeline: compute.pipeline().clone(),
                    arguments,
                    workgroups: *workgroups,
                }
            }
            Command::Draw { shading, triangles } => {
                let render = pipelines
                    .render(self.graph, shading, triangles)
                    .map_err(refused)?;
                Step::Draw {
                    pipeline: render.pipeline().clone(),
                    arguments: self.arguments(pipelines, shading, launch, |group, given| {
                        render.bind_group(group, given)
                    })?,
                    target: self.view(triangles.target)?,
                    vertices: triangles.vertices.clone(),
                    instances: triangles.instances,
                    needs_own_pass: shading.bindings.iter().any(|binding| {
                        binding.writes()
                            || matches!(binding.ty, wgpu::BindingType::StorageTexture { .. })
                    }),
                }
            }
            Command::Clear { target, color } => {
                let [r, g, b, a] = color.map(f64::from);
                Step::Clear {
                    target: self.view(*target)?,
                    color: wgpu::Color { r, g, b, a },
                }
            }
            Command::CopyBuffer { target, source } => Step::CopyBuffer {
                target: self.place(*target)?,
                source: self.place(*source)?,
                size: source.size,
            },
            Command::CopyTexture { target, source } => Step::CopyTexture {
                target: self.texture(*target)?,
                source: self.texture(*source)?,
            },
        })
    }

    fn arguments(
        &mut self,
        pipelines: &mut Pipelines,
        shading: &Shading,
        launch: Option<(wgpu::Buffer, u64)>,
        bind_group: impl Fn(
            u32,
            &[(&str, wgpu::BindingResource<'_>)],
        ) -> Result<wgpu::BindGroup, wgsl_const_gpu::Error>,
    ) -> Result<Arguments> {
        let mut groups: BTreeMap<u32, Vec<(&str, Held)>> = BTreeMap::new();
        for binding in &shading.bindings {
            let held = match binding.bound {
                Bound::Buffer(span) => Held::Buffer(self.place(span)?.0, span),
                Bound::Texture(store) => Held::View(self.view(store)?),
                Bound::Sampler(sampler) => {
                    Held::Sampler(pipelines.sampler(sampler).map_err(refused)?)
                }
            };
            groups
                .entry(binding.group)
                .or_default()
                .push((binding.name, held));
        }
        let groups = groups.iter().map(|(&group, held)| {
            let resources = held.iter().map(|(name, held)| {
                let resource = match held {
                    Held::Buffer(buffer, span) => {
                        wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                            buffer,
                            offset: span.offset,
                            size: wgpu::BufferSize::new(span.size),
                        })
                    }
                    Held::View(view) => wgpu::BindingResource::TextureView(view),
                    Held::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
                };
                (*name, resource)
            });
            Ok((
                group,
                bind_group(group, &Vec::from_iter(resources)).map_err(refused)?,
            ))
        });
        Ok(Arguments {
            groups: groups.collect::<Result<_>>()?,
            immediate: shading.immediate.clone(),
            launch,
        })
    }

    /// The buffer and the offset.
    fn place(&mut self, span: Span) -> Result<(wgpu::Buffer, u64)> {
        if !self.buffers.contains_key(&span.store) {
            let Store {
                name,
                origin,
                form: Form::Buffer { size, usage },
            } = &self.graph.stores[span.store.0]
            else {
                unreachable!("a span is of a buffer");
            };
            let (label, usage) = (Some(name.as_str()), *usage);
            let most = self.device.limits().max_buffer_size;
            ensure!(
                *size <= most,
                Limit,
                "`{name}` has {size} bytes, but the device's buffers have {most}"
            );
            let buffer = capture(self.device, || match origin {
                Origin::Filled(contents) => {
                    self.device
                        .create_buffer_init(&wgpu::util::BufferInitDescriptor {
                            label,
                            contents,
                            usage,
                        })
                }
                _ => self.device.create_buffer(&wgpu::BufferDescriptor {
                    label,
                    size: *size,
                    usage,
                    mapped_at_creation: false,
                }),
            });
            self.buffers.insert(span.store, buffer.map_err(refused)?);
        }
        Ok((self.buffers[&span.store].clone(), span.offset))
    }

    fn texture(&mut self, store: StoreId) -> Result<wgpu::Texture> {
        if !self.textures.contains_key(&store) {
            let Store {
                name,
                form:
                    Form::Texture {
                        size: [width, height],
                        format,
                        usage,
                    },
                ..
            } = &self.graph.stores[store.0]
            else {
                unreachable!("an image is a texture");
            };
            let descriptor = wgpu::TextureDescriptor {
                label: Some(name),
                size: wgpu::Extent3d {
                    width: *width,
                    height: *height,
                    depth_or_array_layers: 1,
                },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: *format,
                usage: *usage,
                view_formats: &[],
                texture_binding_view_dimension: None,
            };
            self.textures.insert(
                store,
                capture(self.device, || self.device.create_texture(&descriptor))
                    .map_err(refused)?,
            );
        }
        Ok(self.textures[&store].clone())
    }

    fn view(&mut self, store: StoreId) -> Result<wgpu::TextureView> {
        if !self.views.contains_key(&store) {
            let texture = self.texture(store)?;
            let first_level = wgpu::TextureViewDescriptor {
                mip_level_count: Some(1),
                ..Default::default()
            };
            self.views.insert(
                store,
                capture(self.device, || texture.create_view(&first_level)).map_err(refused)?,
            );
        }
        Ok(self.views[&store].clone())
    }
}
