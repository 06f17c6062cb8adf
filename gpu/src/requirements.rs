//! The features and limits that shaders need from a device.

mod resources_of_wgpu;

use crate::version::buffer_limit;
use crate::{Error, arrays, convert};
use wgpu::{DownlevelFlags, Features};
use wgsl_const::ShaderRef;
use wgsl_const::reflect::{
    Builtin, Capability, EntryPoint, Extension, Reflection, ResourceKind, Sampling, Stage,
    TextureDimension, TypeKind,
};

macro_rules! needs {
    ($($(#[$known:meta])? $limit:ident)*) => {
        /// The least value of each limit that a shader can exceed.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        struct Needs { $($limit: u64,)* }

        impl Needs {
            fn include(&mut self, other: &Self) {
                $(self.$limit = self.$limit.max(other.$limit);)*
            }

            fn raise(&self, mut limits: wgpu::Limits) -> wgpu::Limits {
                $($(#[$known])? {
                    limits.$limit = limits.$limit.max(self.$limit.try_into().unwrap_or(!0));
                })*
                limits
            }

            fn check(&self, limits: &wgpu::Limits) -> Result<(), Error> {
                $($(#[$known])? within(stringify!($limit), self.$limit, limits.$limit.into())?;)*
                Ok(())
            }
        }
    };
}

// wgpu's other limits are on what a shader does not decide: textures, formats, strides, offsets
// and dispatches, or on extensions that it cannot use.
needs! {
    #[cfg(not(before_wgpu_30))] max_buffers_and_acceleration_structures_per_shader_stage
    #[cfg(not(before_wgpu_30))] max_bind_groups_plus_vertex_buffers
    max_vertex_buffers max_bind_groups max_bindings_per_bind_group max_immediate_size
    max_uniform_buffers_per_shader_stage max_uniform_buffer_binding_size
    max_storage_buffers_per_shader_stage max_storage_buffer_binding_size max_buffer_size
    #[cfg(not(before_wgpu_31))] max_storage_buffers_in_vertex_stage
    #[cfg(not(before_wgpu_31))] max_storage_buffers_in_fragment_stage
    max_sampled_textures_per_shader_stage max_samplers_per_shader_stage
    max_storage_textures_per_shader_stage
    #[cfg(not(before_wgpu_31))] max_storage_textures_in_vertex_stage
    #[cfg(not(before_wgpu_31))] max_storage_textures_in_fragment_stage
    max_vertex_attributes max_inter_stage_shader_variables max_color_attachments
    max_binding_array_elements_per_shader_stage
    max_binding_array_sampler_elements_per_shader_stage
    max_binding_array_acceleration_structure_elements_per_shader_stage
    max_acceleration_structures_per_shader_stage
    max_compute_workgroup_size_x max_compute_workgroup_size_y max_compute_workgroup_size_z
    max_compute_invocations_per_workgroup max_compute_workgroup_storage_size
}

impl Needs {
    /// Those that apply where the limits are like these.
    fn under(&self, limits: &wgpu::Limits) -> Self {
        let mut needs = self.clone();
        if buffer_limit(limits).is_none() {
            needs.max_buffers_and_acceleration_structures_per_shader_stage = 0;
        }
        needs
    }
}

pub(crate) fn within(limit: &'static str, needed: u64, available: u64) -> Result<(), Error> {
    if needed > available {
        return Err(Error::LimitExceeded {
            limit,
            needed,
            available,
        });
    }
    Ok(())
}

/// The features and limits that a device needs to run every entry point of some shaders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirements {
    features: Features,
    downlevel: DownlevelFlags,
    needs: Needs,
}

impl Default for Requirements {
    fn default() -> Self {
        Self {
            features: Features::empty(),
            downlevel: DownlevelFlags::empty(),
            needs: Needs::default(),
        }
    }
}

impl Requirements {
    /// What one shader needs.
    #[must_use]
    pub fn of<'a>(shader: impl Into<ShaderRef<'a>>) -> Self {
        Self::default().and(shader)
    }

    /// Adds what another shader needs.
    #[must_use]
    pub fn and<'a>(mut self, shader: impl Into<ShaderRef<'a>>) -> Self {
        let reflection = shader.into().reflection();
        self.features |= features(reflection);
        self.downlevel |= downlevel(reflection);
        for entry in reflection.entry_points() {
            self.needs.include(&needs(entry));
        }
        self
    }

    /// What a pipeline needs for one entry point. wgpu holds a whole module of WGSL against the
    /// device, so in every projection the features and flags are those of all its entry points.
    pub(crate) fn of_entry(reflection: Reflection<'_>, entry: EntryPoint<'_>) -> Self {
        Self {
            features: features(reflection),
            downlevel: downlevel(reflection),
            needs: needs(entry),
        }
    }

    /// The features needed. `PASSTHROUGH_SHADERS` is not among them, since WGSL runs without it.
    #[must_use]
    pub fn features(&self) -> Features {
        self.features
    }

    /// `base`, raised wherever the shaders need more.
    #[must_use]
    pub fn limits(&self, base: wgpu::Limits) -> wgpu::Limits {
        self.needs.under(&base).raise(base)
    }

    /// Checks what an adapter or device offers.
    ///
    /// # Errors
    /// [`Error::MissingFeatures`] or [`Error::LimitExceeded`].
    pub fn check(&self, features: Features, limits: &wgpu::Limits) -> Result<(), Error> {
        self.check_features(features)?;
        self.needs.under(limits).check(limits)
    }

    pub(crate) fn check_features(&self, offered: Features) -> Result<(), Error> {
        match self.features - offered {
            features if features.is_empty() => Ok(()),
            features => Err(Error::MissingFeatures { features }),
        }
    }

    pub(crate) fn check_downlevel(&self, offered: DownlevelFlags) -> Result<(), Error> {
        match self.downlevel - offered {
            flags if flags.is_empty() => Ok(()),
            flags => Err(Error::MissingDownlevelFlags { flags }),
        }
    }

    /// A descriptor for `request_device` with these features and limits, the adapter's largest
    /// textures, and `PASSTHROUGH_SHADERS` where that lets SPIR-V or MSL run. On Metal it also
    /// leaves all the room there is for the tables of sizes. The same goes for binding arrays,
    /// acceleration structures and views, whose numbers the shader does not decide.
    ///
    /// wgpu counts ray queries as experimental: for those, set `experimental_features` yourself.
    ///
    /// # Errors
    /// As [`check`](Self::check), or [`Error::MissingDownlevelFlags`], if the adapter falls short.
    pub fn device_descriptor(
        &self,
        adapter: &wgpu::Adapter,
    ) -> Result<wgpu::DeviceDescriptor<'static>, Error> {
        let offered = adapter.limits();
        self.check(adapter.features(), &offered)?;
        self.check_downlevel(adapter.get_downlevel_capabilities().flags)?;
        let backend = adapter.get_info().backend;
        // A browser lists the feature, but fails the request for it.
        let passthrough = match backend {
            wgpu::Backend::Vulkan | wgpu::Backend::Metal if !cfg!(wgsl_only) => {
                adapter.features() & Features::PASSTHROUGH_SHADERS
            }
            _ => Features::empty(),
        };
        let mut base = wgpu::Limits::default().or_worse_values_from(&offered);
        if backend == wgpu::Backend::Metal {
            let room_for_tables = Needs {
                max_uniform_buffers_per_shader_stage: (offered
                    .max_uniform_buffers_per_shader_stage)
                    .into(),
                max_buffers_and_acceleration_structures_per_shader_stage: buffer_limit(&offered)
                    .unwrap_or(0)
                    .into(),
                ..Needs::default()
            };
            base = room_for_tables.raise(base);
        }
        base = resources_of_wgpu::with_room(base, self.features, &offered);
        Ok(wgpu::DeviceDescriptor {
            required_features: self.features | passthrough,
            required_limits: self.limits(base.using_resolution(offered)),
            ..Default::default()
        })
    }
}

fn features(reflection: Reflection<'_>) -> Features {
    let mut features = resources_of_wgpu::features(reflection);
    for capability in reflection.capabilities() {
        features |= match capability {
            Capability::Int64 => Features::SHADER_INT64,
            Capability::Int64AtomicMinMax if !reflection.uses(Capability::Int64Atomics) => {
                Features::SHADER_INT64_ATOMIC_MIN_MAX
            }
            Capability::Int64Atomics => Features::SHADER_INT64_ATOMIC_ALL_OPS,
            Capability::Float32Atomics => Features::SHADER_FLOAT32_ATOMIC,
            Capability::SubgroupBarrier => Features::SUBGROUP_BARRIER,
            Capability::VertexSubgroups => Features::SUBGROUP_VERTEX,
            Capability::VertexWritableStorage => Features::VERTEX_WRITABLE_STORAGE,
            Capability::Coherent => Features::MEMORY_DECORATION_COHERENT,
            Capability::Volatile => Features::MEMORY_DECORATION_VOLATILE,
            _ => Features::empty(),
        };
    }
    for extension in reflection.extensions() {
        features |= match extension {
            Extension::F16 => Features::SHADER_F16,
            Extension::ClipDistances => Features::CLIP_DISTANCES,
            Extension::DualSourceBlending => Features::DUAL_SOURCE_BLENDING,
            Extension::Subgroups | Extension::SubgroupSizeControl => Features::SUBGROUP,
            Extension::PrimitiveIndex => Features::PRIMITIVE_INDEX,
            Extension::F64 => Features::SHADER_F64,
            Extension::Int16 => Features::SHADER_I16,
            _ => Features::empty(),
        };
    }
    for entry in reflection.entry_points() {
        if entry.immediate().is_some() {
            features |= Features::IMMEDIATES;
        }
        for ty in entry.resources().filter_map(convert::binding_type) {
            features |= match ty {
                wgpu::BindingType::ExternalTexture => Features::EXTERNAL_TEXTURE,
                wgpu::BindingType::StorageTexture { access, format, .. } => {
                    storage_texture_features(format, access)
                }
                _ => Features::empty(),
            };
        }
    }
    features
}

/// What a shader needs of WebGPU's core that an older device may lack.
fn downlevel(reflection: Reflection<'_>) -> DownlevelFlags {
    let mut flags = DownlevelFlags::empty();
    for entry in reflection.entry_points() {
        for resource in entry.resources() {
            if let TypeKind::Texture(texture) = resource.element().kind()
                && texture.dimension == TextureDimension::CubeArray
            {
                flags |= DownlevelFlags::CUBE_ARRAY_TEXTURES;
            }
        }
        for varying in entry.inputs().chain(entry.outputs()) {
            if varying.builtin() == Some(Builtin::SampleIndex)
                || matches!(varying.interpolation(), Some((_, Sampling::Sample)))
            {
                flags |= DownlevelFlags::MULTISAMPLED_SHADING;
            }
        }
    }
    flags
}

fn storage_texture_features(
    format: wgpu::TextureFormat,
    access: wgpu::StorageTextureAccess,
) -> Features {
    use wgpu::TextureFormatFeatureFlags as Flags;
    let mut features = format.required_features();
    if format == wgpu::TextureFormat::Bgra8Unorm {
        features |= Features::BGRA8UNORM_STORAGE;
    }
    let flag = match access {
        wgpu::StorageTextureAccess::ReadOnly => Flags::STORAGE_READ_ONLY,
        wgpu::StorageTextureAccess::WriteOnly => Flags::STORAGE_WRITE_ONLY,
        wgpu::StorageTextureAccess::ReadWrite => Flags::STORAGE_READ_WRITE,
        wgpu::StorageTextureAccess::Atomic => {
            features |= Features::TEXTURE_ATOMIC;
            Flags::STORAGE_ATOMIC
        }
    };
    if !format
        .guaranteed_format_features(features)
        .flags
        .contains(flag)
    {
        features |= Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
    }
    features
}

fn needs(entry: EntryPoint<'_>) -> Needs {
    let mut needs = resource_needs(entry);
    needs.max_immediate_size = immediate_size(entry).into();
    let past_last = |locations: &mut dyn Iterator<Item = u32>| {
        locations
            .map(|location| u64::from(location) + 1)
            .max()
            .unwrap_or(0)
    };
    let inputs = past_last(&mut entry.inputs().filter_map(|input| input.location()));
    let outputs = past_last(&mut entry.outputs().filter_map(|output| output.location()));
    match entry.stage() {
        Stage::Vertex => {
            needs.max_storage_buffers_in_vertex_stage = needs.max_storage_buffers_per_shader_stage;
            needs.max_storage_textures_in_vertex_stage =
                needs.max_storage_textures_per_shader_stage;
            needs.max_vertex_attributes = inputs;
            needs.max_vertex_buffers = inputs.min(1);
            needs.max_bind_groups_plus_vertex_buffers =
                needs.max_bind_groups + needs.max_vertex_buffers;
            needs.max_inter_stage_shader_variables = outputs + clip_distance_slots(entry);
        }
        Stage::Fragment => {
            needs.max_storage_buffers_in_fragment_stage =
                needs.max_storage_buffers_per_shader_stage;
            needs.max_storage_textures_in_fragment_stage =
                needs.max_storage_textures_per_shader_stage;
            let variables = entry.inputs().map(|input| match input.builtin() {
                Some(Builtin::Position) => 0,
                Some(Builtin::Barycentric | Builtin::BarycentricNoPerspective) => 3,
                _ => 1,
            });
            needs.max_inter_stage_shader_variables = inputs.max(variables.sum());
            needs.max_color_attachments = outputs;
            needs.max_bind_groups_plus_vertex_buffers = needs.max_bind_groups;
        }
        _ => {
            let [x, y, z] = entry.workgroup_size().unwrap_or([1; 3]).map(u64::from);
            needs.max_compute_workgroup_size_x = x;
            needs.max_compute_workgroup_size_y = y;
            needs.max_compute_workgroup_size_z = z;
            needs.max_compute_invocations_per_workgroup = (x * y).saturating_mul(z);
            needs.max_compute_workgroup_storage_size = entry.workgroup_memory().into();
        }
    }
    needs.max_buffers_and_acceleration_structures_per_shader_stage = needs
        .max_uniform_buffers_per_shader_stage
        + needs.max_storage_buffers_per_shader_stage
        + needs.max_acceleration_structures_per_shader_stage
        + needs.max_vertex_buffers;
    needs
}

fn resource_needs(entry: EntryPoint<'_>) -> Needs {
    let mut needs = Needs::default();
    let raise = |need: &mut u64, value: u64| *need = value.max(*need);
    for resource in entry.resources() {
        raise(&mut needs.max_bind_groups, u64::from(resource.group()) + 1);
        raise(
            &mut needs.max_bindings_per_bind_group,
            u64::from(resource.binding()) + 1,
        );
        let size = resource.min_size().unwrap_or(0).into();
        raise(&mut needs.max_buffer_size, size);
        match resource.kind() {
            kind if resource.array_length().is_some() => {
                let length =
                    arrays::declared_length(resource).map_or(1, |length| length.get().into());
                needs.max_binding_array_elements_per_shader_stage += length;
                match kind {
                    ResourceKind::Sampler => {
                        needs.max_binding_array_sampler_elements_per_shader_stage += length
                    }
                    ResourceKind::AccelerationStructure => {
                        needs.max_binding_array_acceleration_structure_elements_per_shader_stage +=
                            length
                    }
                    ResourceKind::StorageBuffer => {
                        raise(&mut needs.max_storage_buffer_binding_size, size)
                    }
                    _ => {}
                }
            }
            ResourceKind::AccelerationStructure => {
                needs.max_acceleration_structures_per_shader_stage += 1
            }
            ResourceKind::UniformBuffer => {
                needs.max_uniform_buffers_per_shader_stage += 1;
                raise(&mut needs.max_uniform_buffer_binding_size, size);
            }
            ResourceKind::StorageBuffer => {
                needs.max_storage_buffers_per_shader_stage += 1;
                raise(&mut needs.max_storage_buffer_binding_size, size);
            }
            ResourceKind::Sampler => needs.max_samplers_per_shader_stage += 1,
            ResourceKind::StorageTexture => needs.max_storage_textures_per_shader_stage += 1,
            ResourceKind::ExternalTexture => {
                needs.max_sampled_textures_per_shader_stage += 4;
                needs.max_samplers_per_shader_stage += 1;
                needs.max_uniform_buffers_per_shader_stage += 1;
            }
            _ => needs.max_sampled_textures_per_shader_stage += 1,
        }
    }
    needs
}

pub(crate) fn immediate_size(entry: EntryPoint<'_>) -> u32 {
    let size = entry
        .immediate()
        .map_or(0, |immediate| immediate.ty().size());
    size.checked_next_multiple_of(wgpu::IMMEDIATE_DATA_ALIGNMENT)
        .unwrap_or(u32::MAX)
}

/// The inter-stage variables that `clip_distances` takes, at four distances to one.
pub(crate) fn clip_distance_slots(entry: EntryPoint<'_>) -> u64 {
    let arrays = entry
        .outputs()
        .filter(|output| matches!(output.ty().kind(), TypeKind::Array { .. }));
    arrays
        .map(|output| u64::from(output.ty().size().div_ceil(16)))
        .sum()
}
