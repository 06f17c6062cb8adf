//! Derives the entries of one bind group layout from entry points. Nothing here needs a device.

use crate::contents::Contents;
use crate::{Error, arrays, convert};
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use wgpu::{BindingType, SamplerBindingType, TextureSampleType};
use wgsl_const::reflect::{EntryPoint, Resource, ResourceKind, SampleType, Type, TypeKind};

/// One binding that the user supplies.
#[derive(Clone, Debug)]
pub(crate) struct Binding {
    /// Shaders that share a layout may each have their own name for it.
    pub(crate) names: Vec<String>,
    pub(crate) entry: wgpu::BindGroupLayoutEntry,
    pub(crate) runtime_sized: bool,
    /// What each of those shaders takes it to hold.
    pub(crate) contents: Vec<Contents>,
}

impl Binding {
    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.names.iter().any(|known| known == name)
    }

    /// Whether every shader that it was made for evidently has something else there than a `ty`.
    pub(crate) fn holds_other_than(&self, ty: Type<'_>) -> bool {
        let contents = Contents::of(ty);
        let differs = |known: &Contents| !known.agrees_with(&contents);
        !self.contents.is_empty() && self.contents.iter().all(differs)
    }
}

/// Changes to the derived entries, by authored name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Adjustments<'a> {
    pub(crate) unfilterable: Vec<&'a str>,
    pub(crate) dynamic: Vec<&'a str>,
    /// Of binding arrays that have none in the shader.
    pub(crate) lengths: BTreeMap<&'a str, u32>,
}

impl Adjustments<'_> {
    /// Refuses a name that would have no effect.
    pub(crate) fn check_names(&self, entries: &[EntryPoint<'_>]) -> Result<(), Error> {
        let used = || entries.iter().flat_map(|entry| entry.resources());
        let check = |names: &[&str], suits: fn(Resource<'_>) -> bool, expected| {
            names.iter().try_for_each(|&name| {
                match used().find(|resource| resource.name() == name) {
                    Some(resource) if suits(resource) => Ok(()),
                    Some(_) => Err(Error::WrongResource {
                        name: name.to_owned(),
                        expected,
                    }),
                    None => {
                        let mut known: Vec<_> =
                            used().map(|resource| resource.name().to_owned()).collect();
                        known.sort();
                        known.dedup();
                        Err(Error::UnknownResource {
                            name: name.to_owned(),
                            known,
                        })
                    }
                }
            })
        };
        check(
            &self.unfilterable,
            |it| matches!(it.kind(), ResourceKind::Texture | ResourceKind::Sampler),
            "a sampled texture or a sampler to be unfilterable",
        )?;
        check(
            &self.dynamic,
            |it| {
                matches!(
                    it.kind(),
                    ResourceKind::UniformBuffer | ResourceKind::StorageBuffer
                )
            },
            "a buffer to have a dynamic offset",
        )?;
        check(
            &Vec::from_iter(self.lengths.keys().copied()),
            |it| it.array_length().is_some() && arrays::declared_length(it).is_none(),
            "a binding array without a length to be given one",
        )
    }

    /// Whether the sampler filters: it does unless something that it samples cannot be filtered.
    fn filters(&self, sampler: Resource<'_>, entries: &[EntryPoint<'_>]) -> bool {
        let pairs = entries.iter().flat_map(|entry| entry.sampled_pairs());
        pairs
            .filter(|pair| slot(pair.sampler()) == slot(sampler))
            .all(|pair| {
                let is_float = match pair.texture().element().kind() {
                    TypeKind::Texture(texture) => texture.sample_type == SampleType::F32,
                    _ => true,
                };
                let names = [pair.texture().name(), pair.sampler().name()];
                is_float && !names.iter().any(|name| self.unfilterable.contains(name))
            })
    }

    fn apply(&self, ty: &mut BindingType, resource: Resource<'_>, entries: &[EntryPoint<'_>]) {
        let mut pairs = entries.iter().flat_map(|entry| entry.sampled_pairs());
        match ty {
            BindingType::Buffer {
                has_dynamic_offset, ..
            } => {
                *has_dynamic_offset = self.dynamic.contains(&resource.name());
            }
            BindingType::Sampler(kind @ SamplerBindingType::NonFiltering)
                if self.filters(resource, entries) =>
            {
                *kind = SamplerBindingType::Filtering;
            }
            BindingType::Texture {
                sample_type: TextureSampleType::Float { filterable },
                ..
            } => {
                *filterable = pairs.any(|pair| {
                    slot(pair.texture()) == slot(resource) && self.filters(pair.sampler(), entries)
                });
            }
            _ => {}
        }
    }
}

pub(crate) fn slot(resource: Resource<'_>) -> (u32, u32) {
    (resource.group(), resource.binding())
}

pub(crate) fn mismatch(resource: Resource<'_>, reason: String) -> Error {
    let (group, binding) = slot(resource);
    Error::LayoutMismatch {
        name: resource.name().to_owned(),
        group,
        binding,
        reason,
    }
}

pub(crate) fn binding_type(resource: Resource<'_>) -> Result<BindingType, Error> {
    convert::binding_type(resource).ok_or(Error::Unsupported {
        what: "a resource of this type",
    })
}

/// The bindings of one group, in ascending order: those given, and exactly those that `users` use.
/// Each of them comes with its own number for the group.
pub(crate) fn derive(
    users: &[(EntryPoint<'_>, u32)],
    given: &[(&str, wgpu::BindGroupLayoutEntry)],
    adjustments: &Adjustments<'_>,
) -> Result<Vec<Binding>, Error> {
    let mut bindings = BTreeMap::new();
    for &(name, entry) in given {
        let runtime_sized = matches!(
            entry.ty,
            BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { .. },
                ..
            }
        );
        if bindings
            .insert(
                entry.binding,
                Binding {
                    names: vec![name.to_owned()],
                    entry,
                    runtime_sized,
                    contents: Vec::new(),
                },
            )
            .is_some()
        {
            return Err(Error::DuplicateResource {
                name: name.to_owned(),
            });
        }
    }
    for &(entry, group) in users {
        let alike = users.iter().filter(|user| user.1 == group);
        let entries = &Vec::from_iter(alike.map(|user| user.0));
        for resource in entry
            .resources()
            .filter(|resource| resource.group() == group)
        {
            let mut ty = binding_type(resource)?;
            adjustments.apply(&mut ty, resource, entries);
            let binding = bindings.entry(resource.binding()).or_insert(Binding {
                names: Vec::new(),
                entry: wgpu::BindGroupLayoutEntry {
                    binding: resource.binding(),
                    visibility: wgpu::ShaderStages::NONE,
                    ty,
                    count: None,
                },
                runtime_sized: false,
                contents: Vec::new(),
            });
            if !same_type(binding.entry.ty, ty) {
                let (other, known) = (&binding.names[0], binding.entry.ty);
                return Err(mismatch(
                    resource,
                    format!(
                        "it is `{}`, but `{other}` there is {known:?}",
                        resource.ty()
                    ),
                ));
            }
            widen(&mut binding.entry.ty, ty);
            binding.entry.visibility |= convert::stage(entry.stage());
            binding.runtime_sized |= resource.is_runtime_sized();
            binding.contents.push(Contents::of(resource.ty()));
            let asked = adjustments
                .lengths
                .get(resource.name())
                .and_then(|&length| NonZeroU32::new(length));
            binding.entry.count = binding
                .entry
                .count
                .max(arrays::declared_length(resource).or(asked));
            if !binding.is_named(resource.name()) {
                binding.names.push(resource.name().to_owned());
            }
        }
    }
    // Any user of a binding array may be the one that gives it its length.
    for &(entry, group) in users {
        for resource in entry
            .resources()
            .filter(|resource| resource.group() == group)
        {
            let count = bindings[&resource.binding()].entry.count;
            if let Some(reason) = arrays::misfit(resource, count) {
                let unsized_array =
                    "the binding array has no length; give it one with `array_length`";
                return Err(mismatch(
                    resource,
                    count.map_or(unsized_array.to_owned(), |_| reason),
                ));
            }
        }
    }
    Ok(bindings.into_values().collect())
}

/// Whether two binding types differ only in what a shader cannot see.
pub(crate) fn same_type(a: BindingType, b: BindingType) -> bool {
    let plain = |mut ty| {
        match &mut ty {
            BindingType::Buffer {
                has_dynamic_offset,
                min_binding_size,
                ..
            } => (*has_dynamic_offset, *min_binding_size) = (false, None),
            BindingType::Sampler(kind @ SamplerBindingType::Filtering) => {
                *kind = SamplerBindingType::NonFiltering
            }
            BindingType::Texture {
                sample_type: TextureSampleType::Float { filterable },
                ..
            } => *filterable = false,
            _ => {}
        }
        ty
    };
    plain(a) == plain(b)
}

fn widen(ty: &mut BindingType, other: BindingType) {
    if let (
        BindingType::Buffer {
            has_dynamic_offset,
            min_binding_size,
            ..
        },
        BindingType::Buffer {
            has_dynamic_offset: other_dynamic,
            min_binding_size: other_size,
            ..
        },
    ) = (ty, other)
    {
        *has_dynamic_offset |= other_dynamic;
        *min_binding_size = other_size.max(*min_binding_size);
    }
}
