//! Typical work for each filter family, on `rgba16float` images.

use std::cell::RefCell;

use bytemuck::Pod;
use wgpu::TextureView;
use wgsl_const::runtime::compile;
use wgsl_const_families::component_transfer::Function;
use wgsl_const_families::displacement_map::Channel;
use wgsl_const_families::filter_image::Cubic;
use wgsl_const_families::lighting::Light;
use wgsl_const_families::turbulence::Kind;
use wgsl_const_families::*;
use wgsl_const_gpu::Filter;

use crate::Workload;
use crate::support::{Gpu, Result};

const COPY: &str = "
    @group(0) @binding(0) var output: texture_storage_2d<rgba16float, write>;
    @group(0) @binding(1) var source: texture_2d<f32>;

    @compute @workgroup_size(16, 8)
    fn main(@builtin(global_invocation_id) id: vec3u) {
        if all(id.xy < textureDimensions(output)) {
            textureStore(output, id.xy, textureLoad(source, id.xy, 0));
        }
    }";

/// One dispatch: its parameter block, its output's size and its grid.
type Step = (Vec<u8>, [u32; 2], [u32; 2]);

fn steps(passes: &[Pass<impl Pod>]) -> Vec<Step> {
    passes
        .iter()
        .map(|pass| {
            (
                bytemuck::bytes_of(&pass.params).to_vec(),
                pass.size,
                pass.grid,
            )
        })
        .collect()
}

struct Bench<'a> {
    gpu: &'a Gpu,
    size: [u32; 2],
    source: TextureView,
    /// Bound as every other image.
    second: TextureView,
    tables: Vec<f32>,
    /// Outputs, shared between workloads so that memory and its placement are the same for all.
    outputs: RefCell<Vec<TextureView>>,
}

impl Bench<'_> {
    fn one(&self, name: &'static str, source: &str, params: impl Pod) -> Result<Workload> {
        self.several(
            name,
            source,
            vec![(bytemuck::bytes_of(&params).to_vec(), self.size, self.size)],
        )
    }

    fn several(&self, name: &'static str, source: &str, steps: Vec<Step>) -> Result<Workload> {
        let shader = compile(source)?;
        let inputs: Vec<String> = shader
            .reflection()
            .resources()
            .map(|resource| resource.name().to_owned())
            .collect();
        Workload::new(name, |projection| {
            let filter = Filter::with_projection(&self.gpu.device, &shader, projection)?;
            let mut images = vec![self.source.clone()];
            for (_, size, _) in &steps {
                images.push(self.output(*size, filter.format(), &images[images.len() - 1]));
            }
            let (steps, inputs, second, tables) = (
                steps.clone(),
                inputs.clone(),
                self.second.clone(),
                self.tables.clone(),
            );
            Ok(Box::new(move |encoder| {
                for ((params, _, grid), ends) in steps.iter().zip(images.windows(2)) {
                    let pass =
                        inputs.iter().fold(filter.pass().grid(*grid), |pass, name| {
                            match name.as_str() {
                                "output" => pass,
                                "params" => pass.slice(name, params),
                                "tables" => pass.slice(name, &tables),
                                "source" => pass.image(name, &ends[0]),
                                _ => pass.image(name, &second),
                            }
                        });
                    pass.record_into(encoder, &ends[1])?;
                }
                Ok(())
            }))
        })
    }

    /// An image of that size and format that is not `input`.
    fn output(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        input: &TextureView,
    ) -> TextureView {
        let size = wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        };
        let mut outputs = self.outputs.borrow_mut();
        let fits = |image: &&TextureView| {
            *image != input && (image.texture().size(), image.texture().format()) == (size, format)
        };
        if let Some(image) = outputs.iter().find(fits) {
            return image.clone();
        }
        let texture = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        outputs
            .push_mut(texture.create_view(&Default::default()))
            .clone()
    }
}

/// A plain copy, and the families.
pub fn workloads(gpu: &Gpu, size: [u32; 2]) -> Result<(Workload, Vec<Workload>)> {
    let clouds = |seed| turbulence::Params::new(Kind::FractalNoise, [0.01; 2], 4, seed);
    let noise = Filter::new(&gpu.device, &turbulence::NATIVE)?;
    let mut encoder = gpu.encoder();
    let source = noise
        .data("params", &clouds(1)?)
        .record(&mut encoder, size)?;
    let second = noise
        .data("params", &clouds(2)?)
        .record(&mut encoder, size)?;
    gpu.queue.submit([encoder.finish()]);

    let (transfer, tables) = component_transfer::Params::new([
        Function::Table(&[0.0, 0.7, 0.2, 1.0]),
        Function::Discrete(&[0.0, 0.5, 1.0]),
        Function::Gamma {
            amplitude: 1.0,
            exponent: 2.2,
            offset: 0.0,
        },
        Function::Linear {
            slope: 0.9,
            intercept: 0.1,
        },
    ])?;
    let bench = Bench {
        gpu,
        size,
        source,
        second,
        tables,
        outputs: RefCell::default(),
    };

    let [width, height] = size.map(|length| length as f32);
    let blur =
        |sigma| blur::passes(size, [sigma; 2], EdgeMode::Duplicate).map(|passes| steps(&passes));
    let dilate = |radius| {
        morphology::passes(size, morphology::Operator::Dilate, [radius; 2])
            .map(|passes| steps(&passes))
    };
    let spot = Light::Spot {
        position: [0.0, 0.0, height],
        points_at: [width / 2.0, height / 2.0, 0.0],
        exponent: 4.0,
        cone_angle: Some(30.0),
    };
    let lit = lighting::Params::new(spot, [1.0; 3], 5.0, 1.0)?.with_specular_exponent(20.0)?;
    let lit = vec![(bytemuck::bytes_of(&lit).to_vec(), size, lit.grid(size))];
    let turned = [1.2, 0.2, -0.2, 1.2, 0.0, -0.2 * width];

    let workloads = vec![
        bench.several("blur, sigma 2", blur::SOURCE, blur(2.0)?)?,
        bench.several("blur, sigma 8", blur::SOURCE, blur(8.0)?)?,
        bench.several("blur, sigma 16", blur::SOURCE, blur(16.0)?)?,
        bench.several("blur, sigma 32 (three boxes)", blur::SOURCE, blur(32.0)?)?,
        bench.one(
            "convolve-matrix, 5x5",
            convolve_matrix::SOURCE,
            convolve_matrix::Params::new([5, 5], &[1.0; 25])?,
        )?,
        bench.one("offset", offset::SOURCE, offset::Params::new([7.0, 5.0])?)?,
        bench.one("flood", flood::SOURCE, flood::Params::new([0.5; 4])?)?,
        bench.one("merge", merge::SOURCE, merge::Params::new())?,
        bench.one("tile", tile::SOURCE, tile::Params::new([9, 9], [100, 70])?)?,
        bench.one(
            "composite",
            composite::SOURCE,
            composite::Params::new(composite::Operator::Atop),
        )?,
        bench.one(
            "blend, hue",
            blend::SOURCE,
            blend::Params::new(BlendMode::Hue),
        )?,
        bench.one(
            "color-matrix",
            color_matrix::SOURCE,
            color_matrix::Params::hue_rotate(40.0)?,
        )?,
        bench.one("component-transfer", component_transfer::SOURCE, transfer)?,
        bench.several("morphology, radius 3", morphology::SOURCE, dilate(3)?)?,
        bench.several("morphology, radius 24", morphology::SOURCE, dilate(24)?)?,
        bench.one(
            "displacement-map",
            displacement_map::SOURCE,
            displacement_map::Params::new([30.0; 2], [Channel::R, Channel::G])?,
        )?,
        bench.one(
            "drop-shadow",
            drop_shadow::SOURCE,
            drop_shadow::Params::new([7.0, 5.0], [0.5; 4])?,
        )?,
        bench.one("turbulence, 4 octaves", turbulence::SOURCE, clouds(3)?)?,
        bench.several(
            "diffuse-lighting, spot",
            diffuse_lighting::SOURCE,
            lit.clone(),
        )?,
        bench.several("specular-lighting, spot", specular_lighting::SOURCE, lit)?,
        bench.one(
            "filter-image",
            filter_image::SOURCE,
            filter_image::Params::new(turned, Cubic::Mitchell)?,
        )?,
        bench.one(
            "subregion-clip",
            subregion_clip::SOURCE,
            subregion_clip::Params::new([0.0; 2], [width / 2.0, height], turned)?,
        )?,
        bench.one(
            "color-space",
            color_space::SOURCE,
            color_space::Params::TO_LINEAR,
        )?,
        bench.one(
            "filter-resolve",
            filter_resolve::SOURCE,
            filter_resolve::Params::linear_to_srgb(),
        )?,
        bench.one(
            "snapshot-unpremultiply",
            snapshot_unpremultiply::SOURCE,
            snapshot_unpremultiply::Params::default(),
        )?,
    ];
    Ok((bench.one("copy", COPY, ())?, workloads))
}
