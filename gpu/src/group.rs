//! A bind group layout that remembers its entries and their names, and makes bind groups from them.

use crate::arrays::Elements;
use crate::binding::{Binding, mismatch};
use crate::error::capture;
use crate::requirements::within;
use crate::resource::{check_resource, unmet_need};
use crate::{Bindings, Error, metal, sizes};
use std::sync::Arc;
use wgpu::BindingResource;
use wgpu::util::DeviceExt;
use wgsl_const::reflect::Reflection;

/// The layout of one bind group. Pipelines that are built with the same one can share bind groups.
#[derive(Clone, Debug)]
pub struct GroupLayout {
    group: u32,
    shared: Arc<Shared>,
}

#[derive(Debug)]
struct Shared {
    device: wgpu::Device,
    layout: wgpu::BindGroupLayout,
    bindings: Vec<Binding>,
    /// The names that the shaders declare in this group, used or not.
    declared: Vec<String>,
    /// Those of `bindings` and the table of sizes, by ascending binding.
    entries: Vec<wgpu::BindGroupLayoutEntry>,
    sizes_binding: Option<u32>,
}

impl GroupLayout {
    /// Each of `shaders` comes with its own number for the group.
    /// `with_table` gives the layout a table of sizes, if it has a runtime-sized buffer.
    pub(crate) fn create(
        device: &wgpu::Device,
        group: u32,
        bindings: Vec<Binding>,
        shaders: &[(Reflection<'_>, u32)],
        with_table: bool,
    ) -> Result<Self, Error> {
        within(
            "max_bind_groups",
            u64::from(group) + 1,
            device.limits().max_bind_groups.into(),
        )?;
        let (entries, sizes_binding) = sizes::entries(&bindings, with_table);
        let label = format!("group {group}");
        let layout = capture(device, || {
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some(&label),
                entries: &entries,
            })
        })?;
        let declared = (shaders.iter())
            .flat_map(|&(shader, own)| shader.resources().filter(move |it| it.group() == own))
            .map(|resource| resource.name().to_owned())
            .collect();
        let shared = Arc::new(Shared {
            device: device.clone(),
            layout,
            bindings,
            declared,
            entries,
            sizes_binding,
        });
        Ok(Self { group, shared })
    }

    /// The same layout for `@group(group)`. A bind group of either can be set at both numbers.
    #[must_use]
    pub fn at(&self, group: u32) -> Self {
        let shared = self.shared.clone();
        Self { group, shared }
    }

    /// The number in `@group`.
    #[must_use]
    pub fn group(&self) -> u32 {
        self.group
    }

    /// wgpu's layout, for pipelines made without this crate.
    ///
    /// Make its bind groups with [`bind_group`](Self::bind_group): on Metal, a group with a
    /// runtime-sized buffer has one more entry, which tells the shader the bound sizes. Given
    /// anything else there, the shader takes each such buffer to have its least size.
    #[must_use]
    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.shared.layout
    }

    /// The layout's entries, by ascending binding.
    #[must_use]
    pub fn entries(&self) -> &[wgpu::BindGroupLayoutEntry] {
        &self.shared.entries
    }

    pub(crate) fn bindings(&self) -> &[Binding] {
        &self.shared.bindings
    }

    pub(crate) fn for_metal(&self) -> metal::Group<'_> {
        metal::Group {
            entries: &self.shared.entries,
            sizes_binding: self.shared.sizes_binding,
        }
    }

    /// Makes a bind group from a struct that [`bind_group!`](crate::bind_group) has checked.
    /// A field for which the layout has no binding is ignored.
    ///
    /// # Errors
    /// If the layout is for other shaders than the struct was checked against, and does not fit; if
    /// a buffer is too small; or if wgpu refuses.
    pub fn bind<B: Bindings>(&self, fields: &B) -> Result<wgpu::BindGroup, Error> {
        let mut resources = Vec::new();
        for (&checked, resource) in B::CHECKED.iter().flatten().zip(fields.resources()) {
            let mut bindings = self.bindings().iter();
            let Some(binding) = bindings.find(|binding| binding.is_named(checked.name())) else {
                continue;
            };
            if binding.holds_other_than(checked.ty()) {
                let reason = format!("it was checked as a `{}`, which is not there", checked.ty());
                return Err(mismatch(checked, reason));
            }
            resources.push((checked.name(), resource));
        }
        self.bind_group(&resources)
    }

    /// Makes a bind group from one resource for each binding, by authored name, in any order.
    /// One that the shader declares in this group but does not use is ignored.
    ///
    /// # Errors
    /// If a name is unknown, missing or repeated, a resource is of the wrong sort, a buffer is too
    /// small, or wgpu refuses.
    pub fn bind_group(
        &self,
        resources: &[(&str, BindingResource<'_>)],
    ) -> Result<wgpu::BindGroup, Error> {
        let Shared {
            device,
            layout,
            bindings,
            ..
        } = &*self.shared;
        let group = self.group;
        let mut entries: Vec<wgpu::BindGroupEntry<'_>> = Vec::new();
        let (mut bound, mut arrays) = (Vec::new(), Vec::new());
        for (name, resource) in resources {
            // Shaders may use one name for different bindings: the resource goes to each.
            let mut named = bindings
                .iter()
                .filter(|binding| binding.is_named(name))
                .peekable();
            if named.peek().is_none() && !self.shared.declared.iter().any(|known| known == name) {
                let known = bindings
                    .iter()
                    .flat_map(|binding| binding.names.clone())
                    .collect();
                return Err(Error::UnknownResource {
                    name: (*name).to_owned(),
                    known,
                });
            }
            for Binding { entry, .. } in named {
                if entries.iter().any(|given| given.binding == entry.binding) {
                    return Err(Error::DuplicateResource {
                        name: (*name).to_owned(),
                    });
                }
                if let Some(count) = entry.count {
                    arrays.push((
                        entries.len(),
                        Elements::new(name, entry.ty, count, resource)?,
                    ));
                } else {
                    let size = check_resource(name, entry.ty, resource)?;
                    bound.extend(size.map(|size| (entry.binding, size)));
                }
                entries.push(wgpu::BindGroupEntry {
                    binding: entry.binding,
                    resource: resource.clone(),
                });
            }
        }
        let is_given = |binding: &&Binding| {
            entries
                .iter()
                .any(|given| given.binding == binding.entry.binding)
        };
        let missing = bindings.iter().filter(|binding| !is_given(binding));
        let names = Vec::from_iter(missing.map(|binding| binding.names[0].clone()));
        if let Some(name) = names.first().cloned() {
            return Err(Error::MissingResource { name, names, group });
        }

        for (at, elements) in &arrays {
            entries[*at].resource = elements.resource();
        }
        let table = self.shared.sizes_binding.map(|binding| {
            let descriptor = wgpu::util::BufferInitDescriptor {
                label: Some("buffer sizes"),
                contents: &sizes::table(&self.shared.entries, &bound),
                usage: wgpu::BufferUsages::UNIFORM,
            };
            (binding, device.create_buffer_init(&descriptor))
        });
        if let Some((binding, buffer)) = &table {
            entries.push(wgpu::BindGroupEntry {
                binding: *binding,
                resource: buffer.as_entire_binding(),
            });
        }
        let label = format!("group {group}");
        capture(device, || {
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(&label),
                layout,
                entries: &entries,
            })
        })
        .map_err(|refusal| {
            let mut given = bindings.iter().flat_map(|binding| {
                let named = resources.iter().filter(|(name, _)| binding.is_named(name));
                named.map(|(name, resource)| (*name, binding.entry.ty, resource))
            });
            let explained = given.find_map(|(name, ty, resource)| {
                let expected = unmet_need(ty, resource, device.features())?;
                Some(Error::WrongResource {
                    name: name.to_owned(),
                    expected,
                })
            });
            explained.unwrap_or(refusal)
        })
    }
}
