//! Dispatches on the pretended Metal device.

use super::device::{Fault, Metal};
use super::objects::{Group, Kernel, Module};
use crate::support::device_with;
use std::collections::BTreeMap;
use wgpu::{BindingType, Features, Limits, ShaderStages};
use wgsl_const_gpu::Compute;
use wgsl_const_tests::device::Gpu;
use wgsl_const_tests::metal::{self, Job};

/// The pretended device, and the real one behind it.
pub struct Mac {
    pub device: wgpu::Device,
    pub gpu: Gpu,
}

impl Mac {
    /// With WebGPU's default limits, and immediates.
    pub fn new(fault: Option<Fault>) -> Self {
        Self::with_limits(
            fault,
            Limits {
                max_immediate_size: 16,
                ..Limits::default()
            },
        )
    }

    pub fn with_limits(fault: Option<Fault>, limits: Limits) -> Self {
        let gpu = device_with(Features::PASSTHROUGH_SHADERS | Features::IMMEDIATES, limits);
        let real = gpu.device.clone();
        Self {
            device: wgpu::Device::from_custom(Metal { real, fault }),
            gpu,
        }
    }

    /// Runs one workgroup, and returns the words that are bound of `output`, or wgpu's objection.
    /// MSL runs under the stand-in, whose sanitizers fail the test if it leaves a bound range.
    pub fn dispatch(
        &self,
        compute: &Compute,
        groups: &[(u32, &wgpu::BindGroup)],
        immediates: &[u32],
        output: &wgpu::Buffer,
    ) -> Result<Vec<u32>, String> {
        let kernel: &Kernel = compute.pipeline().as_custom().unwrap();
        let groups: BTreeMap<u32, &Group> = groups
            .iter()
            .map(|&(index, group)| (index, group.as_custom().unwrap()))
            .collect();

        let scope = self
            .gpu
            .device
            .push_error_scope(wgpu::ErrorFilter::Validation);
        let mut encoder = self.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&kernel.real);
        for (&index, group) in &groups {
            pass.set_bind_group(index, &group.real, &[]);
        }
        if !immediates.is_empty() {
            pass.set_immediates(0, bytemuck::cast_slice(immediates));
        }
        pass.dispatch_workgroups(1, 1, 1);
        drop(pass);
        let commands = encoder.finish();
        if let Some(objection) = pollster::block_on(scope.pop()) {
            return Err(objection.to_string());
        }
        self.gpu.queue.submit([commands]);
        let Module::Msl {
            text,
            function,
            workgroup_size,
        } = &kernel.module
        else {
            return Ok(self.gpu.finish_and_read(self.encoder(), output));
        };

        // wgpu's order of buffer slots: the immediates, then what the stage sees of each group.
        let mut buffers = Vec::from_iter(kernel.layout.has_immediates.then(|| immediates.to_vec()));
        let mut output_slot = None;
        for (index, layout) in (0..).zip(&kernel.layout.groups) {
            for entry in layout.iter().flat_map(|layout| &layout.entries) {
                if entry.visibility.contains(ShaderStages::COMPUTE)
                    && matches!(entry.ty, BindingType::Buffer { .. })
                {
                    let mut bound = groups[&index].buffers.iter();
                    let (_, buffer, bytes) = bound.find(|it| it.0 == entry.binding).unwrap();
                    if buffer == output {
                        output_slot = Some(buffers.len() as u32);
                    }
                    let words = self.gpu.finish_and_read(self.encoder(), buffer);
                    buffers.push(words[bytes.start as usize / 4..bytes.end as usize / 4].to_vec());
                }
            }
        }
        let job = Job {
            msl: text.clone(),
            kernel: function.clone(),
            workgroup_size: *workgroup_size,
            workgroups: [1; 3],
            buffers: (0..).zip(buffers).collect(),
            output: output_slot.expect("the output is bound"),
        };
        Ok(metal::run(&job).unwrap_or_else(|report| panic!("{report}\n{text}")))
    }

    fn encoder(&self) -> wgpu::CommandEncoder {
        self.gpu.device.create_command_encoder(&Default::default())
    }
}
