//! The pipelines and samplers that a device has made so far.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use wgpu::{BindingType, FilterMode, TextureSampleType};
use wgsl_const_gpu::__private::capture;
use wgsl_const_gpu::{Compute, Error, Projection, Render};

use crate::graph::{Bound, ShaderKey, Shading, Triangles};
use crate::operation::Sampler;
use crate::store::{Form, StoreId};
use crate::{Blend, Graph};

/// A shader, and its variables that take nothing that filters.
type Key = (ShaderKey, Vec<&'static str>);

#[derive(Debug)]
pub struct Pipelines {
    pub device: wgpu::Device,
    projection: Option<Projection>,
    computes: HashMap<(Key, &'static str), Compute>,
    renders: HashMap<(Key, [&'static str; 2], wgpu::TextureFormat, Blend), Render>,
    samplers: HashMap<Sampler, wgpu::Sampler>,
}

fn cached<K: Eq + Hash, V: Clone>(
    cache: &mut HashMap<K, V>,
    key: K,
    make: impl FnOnce() -> Result<V, Error>,
) -> Result<V, Error> {
    Ok(match cache.entry(key) {
        Entry::Occupied(known) => known.get().clone(),
        Entry::Vacant(new) => new.insert(make()?).clone(),
    })
}

fn format(graph: &Graph, store: StoreId) -> wgpu::TextureFormat {
    match graph.stores[store.0].form {
        Form::Texture { format, .. } => format,
        _ => unreachable!("an image is a texture"),
    }
}

/// Gives a builder of either sort its label, its projection and its unfilterable variables.
macro_rules! configured {
    ($builder:expr, $shading:expr, $projection:expr, $unfilterable:expr) => {{
        let builder = $builder.label($shading.shader.reflection().name());
        let builder = $unfilterable
            .iter()
            .fold(builder, |builder, name| builder.unfilterable(name));
        $projection
            .into_iter()
            .fold(builder, |builder, projection| {
                builder.projection(projection)
            })
    }};
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, projection: Option<Projection>) -> Self {
        Self {
            device: device.clone(),
            projection,
            computes: HashMap::new(),
            renders: HashMap::new(),
            samplers: HashMap::new(),
        }
    }

    fn key(&self, graph: &Graph, shading: &Shading) -> Key {
        let unfilterable =
            shading
                .bindings
                .iter()
                .filter(|binding| match (binding.bound, binding.ty) {
                    (Bound::Sampler((filter, _)), _) => filter == FilterMode::Nearest,
                    (Bound::Texture(store), BindingType::Texture { .. }) => {
                        format(graph, store).sample_type(None, Some(self.device.features()))
                            == Some(TextureSampleType::Float { filterable: false })
                    }
                    _ => false,
                });
        (
            shading.key(),
            unfilterable.map(|binding| binding.name).collect(),
        )
    }

    pub fn compute(
        &mut self,
        graph: &Graph,
        shading: &Shading,
        entry: &'static str,
    ) -> Result<Compute, Error> {
        let key = self.key(graph, shading);
        cached(&mut self.computes, (key.clone(), entry), || {
            configured!(
                Compute::builder(shading.shader, entry),
                shading,
                self.projection,
                key.1
            )
            .build(&self.device)
        })
    }

    pub fn render(
        &mut self,
        graph: &Graph,
        shading: &Shading,
        triangles: &Triangles,
    ) -> Result<Render, Error> {
        let Triangles {
            entries,
            target,
            blend,
            ..
        } = *triangles;
        let (key, format) = (self.key(graph, shading), format(graph, target));
        cached(
            &mut self.renders,
            (key.clone(), entries, format, blend),
            || {
                let blend = match blend {
                    Blend::Replace => None,
                    Blend::Over => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                };
                let builder = Render::builder(shading.shader, entries[0])
                    .fragment(shading.shader, entries[1]);
                let builder = builder.target(wgpu::ColorTargetState {
                    blend,
                    ..format.into()
                });
                configured!(builder, shading, self.projection, key.1).build(&self.device)
            },
        )
    }

    pub fn sampler(
        &mut self,
        sampler @ (filter, address): Sampler,
    ) -> Result<wgpu::Sampler, Error> {
        let descriptor = wgpu::SamplerDescriptor {
            address_mode_u: address,
            address_mode_v: address,
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        };
        cached(&mut self.samplers, sampler, || {
            capture(&self.device, || self.device.create_sampler(&descriptor))
        })
    }
}
