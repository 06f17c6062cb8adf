//! Compute shaders that make one image, chained on the GPU.

use crate::error::capture;
use crate::requirements::within;
use crate::{Compute, Error, Projection, convert};
use bytemuck::NoUninit;
use wgpu::util::DeviceExt;
use wgsl_const::ShaderRef;
use wgsl_const::reflect::{EntryPoint, Stage};

/// A pipeline for a shader that makes one image, whose result can feed the next with no readback.
///
/// The shader has one compute entry point, keeps its resources in group 0, and has one write-only
/// 2D storage texture: the output. Names, bindings, the output's format and the workgroup size
/// all come from reflection.
///
/// ```no_run
/// use wgsl_const_families::{EdgeMode, blur, merge, offset};
/// use wgsl_const_gpu::Filter;
///
/// # fn run(device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder, picture: &wgpu::TextureView, size: [u32; 2]) -> Result<(), Box<dyn std::error::Error>> {
/// let blur = Filter::new(device, &blur::NATIVE)?;
/// let offset = Filter::new(device, &offset::NATIVE)?;
/// let merge = Filter::new(device, &merge::NATIVE)?;
///
/// let mut glow = picture.clone();
/// for pass in blur::passes(size, [4.0, 4.0], EdgeMode::None)? {
///     glow = blur.data("params", &pass.params).image("source", &glow).grid(pass.grid).record(encoder, pass.size)?;
/// }
/// let glow = offset.data("params", &offset::Params::new([6.0, 6.0])?).image("source", &glow).record(encoder, size)?;
/// let result = merge.data("params", &merge::Params::new()).image("source", picture).image("backdrop", &glow).record(encoder, size)?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Filter {
    device: wgpu::Device,
    compute: Compute,
    output: String,
    format: wgpu::TextureFormat,
    /// A binding, and the name of the Rust type that a family has for it.
    host_type: Option<(&'static str, &'static str)>,
}

/// The inputs of one dispatch of a [`Filter`], each under its WGSL name.
#[derive(Clone, Debug)]
#[must_use]
pub struct FilterPass<'a> {
    filter: &'a Filter,
    /// The binding, the name of the Rust type and the bytes.
    data: Vec<(&'a str, &'static str, &'a [u8])>,
    resources: Vec<(&'a str, wgpu::BindingResource<'a>)>,
    grid: Option<[u32; 2]>,
}

impl Filter {
    /// Creates the pipeline from the best projection that the shader and the device share.
    ///
    /// # Errors
    /// [`Error::NotAFilter`], or any error of [`ComputeBuilder::build`](crate::ComputeBuilder::build).
    pub fn new<'a>(device: &wgpu::Device, shader: impl Into<ShaderRef<'a>>) -> Result<Self, Error> {
        Self::create(device, shader.into(), None)
    }

    /// Creates the pipeline from one projection.
    ///
    /// # Errors
    /// As for [`Filter::new`], or if the device cannot run that projection.
    pub fn with_projection<'a>(
        device: &wgpu::Device,
        shader: impl Into<ShaderRef<'a>>,
        projection: Projection,
    ) -> Result<Self, Error> {
        Self::create(device, shader.into(), Some(projection))
    }

    fn create(
        device: &wgpu::Device,
        shader: ShaderRef<'_>,
        projection: Option<Projection>,
    ) -> Result<Self, Error> {
        let reflection = shader.reflection();
        let refuse = |reason| Error::NotAFilter {
            shader: reflection.name().to_owned(),
            reason,
        };
        let entry = only(
            reflection
                .entry_points()
                .filter(|entry| entry.stage() == Stage::Compute),
        )
        .ok_or_else(|| refuse("have exactly one compute entry point"))?;
        let (output, format) = only(outputs(entry))
            .ok_or_else(|| refuse("use exactly one write-only 2D storage texture"))?;
        if entry.immediate().is_some() || entry.resources().any(|resource| resource.group() != 0) {
            return Err(refuse("take all of its inputs from group 0"));
        }
        let mut builder = Compute::builder(shader, entry.name()).label(reflection.name());
        if let Some(projection) = projection {
            builder = builder.projection(projection);
        }
        Ok(Self {
            device: device.clone(),
            compute: builder.build(device)?,
            output: output.to_owned(),
            format,
            host_type: shader.host_type(),
        })
    }

    /// The pipeline, for a caller that keeps its own bind groups.
    #[must_use]
    pub fn compute(&self) -> &Compute {
        &self.compute
    }

    /// The format of the output.
    #[must_use]
    pub fn format(&self) -> wgpu::TextureFormat {
        self.format
    }

    /// Starts a dispatch with no inputs yet.
    pub fn pass(&self) -> FilterPass<'_> {
        FilterPass {
            filter: self,
            data: Vec::new(),
            resources: Vec::new(),
            grid: None,
        }
    }

    /// Short for `self.pass().data(name, value)`.
    pub fn data<'a>(&'a self, name: &'a str, value: &'a impl NoUninit) -> FilterPass<'a> {
        self.pass().data(name, value)
    }

    /// Refuses a type of the families' that is not this family's. The user's own types and plain
    /// numbers may hold the right bytes, so they pass.
    fn check_type(&self, name: &str, given: &'static str) -> Result<(), Error> {
        if let Some((binding, expected)) = self.host_type
            && let Some((families, _)) = expected.split_once("::")
            && name == binding
            && given.contains(&format!("{families}::"))
            && !given.contains(expected)
        {
            let name = name.to_owned();
            return Err(Error::WrongType {
                name,
                expected,
                given,
            });
        }
        Ok(())
    }
}

impl<'a> FilterPass<'a> {
    /// Binds a new buffer that holds `value`. A family's shader refuses another family's `Params`
    /// when the pass is recorded.
    pub fn data(self, name: &'a str, value: &'a impl NoUninit) -> Self {
        self.slice(name, std::slice::from_ref(value))
    }

    /// Binds a new buffer that holds `values`.
    pub fn slice(mut self, name: &'a str, values: &'a [impl NoUninit]) -> Self {
        self.data
            .push((name, element_name(values), bytemuck::cast_slice(values)));
        self
    }

    /// Binds an image.
    pub fn image(self, name: &'a str, image: &'a wgpu::TextureView) -> Self {
        self.resource(name, wgpu::BindingResource::TextureView(image))
    }

    /// Binds anything else, such as a range of an existing buffer.
    pub fn resource(mut self, name: &'a str, resource: wgpu::BindingResource<'a>) -> Self {
        self.resources.push((name, resource));
        self
    }

    /// Sets the invocations to dispatch. Otherwise there is one for each pixel of the output.
    pub fn grid(mut self, grid: [u32; 2]) -> Self {
        self.grid = Some(grid);
        self
    }

    /// Records the dispatch into a new image of `size`, which can be read by shaders and copied.
    ///
    /// # Errors
    /// If `size` is empty or too large for the device, or as for [`FilterPass::record_into`].
    pub fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        size: [u32; 2],
    ) -> Result<wgpu::TextureView, Error> {
        let Filter {
            device,
            format,
            output,
            ..
        } = self.filter;
        let [width, height] = size;
        within(
            "max_texture_dimension_2d",
            width.max(height).into(),
            device.limits().max_texture_dimension_2d.into(),
        )?;
        let texture = capture(device, || {
            device.create_texture(&wgpu::TextureDescriptor {
                label: Some(output),
                size: wgpu::Extent3d {
                    width,
                    height,
                    depth_or_array_layers: 1,
                },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: *format,
                usage: wgpu::TextureUsages::STORAGE_BINDING
                    | wgpu::TextureUsages::TEXTURE_BINDING
                    | wgpu::TextureUsages::COPY_SRC,
                view_formats: &[],
                #[cfg(not(before_wgpu_31))]
                texture_binding_view_dimension: None,
            })
        })?;
        let image = texture.create_view(&Default::default());
        self.record_into(encoder, &image)?;
        Ok(image)
    }

    /// Records the dispatch into an existing image of the filter's [format](Filter::format).
    ///
    /// # Errors
    /// If an input is missing, unknown or of the wrong sort or type, or the grid is too large.
    pub fn record_into(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        output: &wgpu::TextureView,
    ) -> Result<(), Error> {
        let Filter {
            device, compute, ..
        } = self.filter;
        let [width, height] = self
            .grid
            .unwrap_or([output.texture().width(), output.texture().height()]);
        let [x, y, z] = compute.workgroups([width, height, 1]);
        let limits = device.limits();
        within(
            "max_compute_workgroups_per_dimension",
            x.max(y).into(),
            limits.max_compute_workgroups_per_dimension.into(),
        )?;

        let mut buffers = Vec::new();
        for &(name, type_name, contents) in &self.data {
            self.filter.check_type(name, type_name)?;
            within(
                "max_buffer_size",
                contents.len() as u64,
                limits.max_buffer_size,
            )?;
            let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE;
            let descriptor = wgpu::util::BufferInitDescriptor {
                label: Some(name),
                contents,
                usage,
            };
            buffers.push((name, device.create_buffer_init(&descriptor)));
        }
        let mut resources = self.resources.clone();
        resources.extend(
            buffers
                .iter()
                .map(|(name, buffer)| (*name, buffer.as_entire_binding())),
        );
        resources.push((
            &self.filter.output,
            wgpu::BindingResource::TextureView(output),
        ));
        let group = compute.bind_group(0, &resources)?;

        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(compute.pipeline());
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(x, y, z);
        Ok(())
    }
}

/// The name and format of each write-only 2D storage texture.
fn outputs(entry: EntryPoint<'_>) -> impl Iterator<Item = (&str, wgpu::TextureFormat)> {
    entry
        .resources()
        .filter_map(|resource| match convert::binding_type(resource)? {
            wgpu::BindingType::StorageTexture {
                access: wgpu::StorageTextureAccess::WriteOnly,
                view_dimension: wgpu::TextureViewDimension::D2,
                format,
            } => Some((resource.name(), format)),
            _ => None,
        })
}

fn element_name<T>(_: &[T]) -> &'static str {
    std::any::type_name::<T>()
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
