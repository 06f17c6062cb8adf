//! Runs compute modules with the interface of the cases: words in at binding 0 (storage) and
//! binding 2 (uniform), words out at binding 1.
//!
//! The layout always has all three entries, so wgpu's renumbering of bindings changes nothing.

use crate::{cases, device, spirv_val};
use wgpu::util::DeviceExt;
use wgsl_const_gpu::Requirements;

/// Set this environment variable to leave out the cases that the device cannot run. Without it
/// they fail.
pub const LEAVE_OUT_VARIABLE: &str = "WGSL_CONST_LEAVE_OUT_UNSUPPORTED";

/// A module, and with it the path that it takes to the driver.
#[derive(Clone, Copy)]
pub enum Code<'a> {
    /// SPIR-V, by passthrough.
    Spirv(&'a [u32]),
    /// WGSL, through wgpu's own compiler, naga.
    Wgsl(&'a str),
}

impl Code<'_> {
    /// Creates the shader module. Panics on SPIR-V that `spirv-val` rejects, which could crash the driver.
    pub fn module(self, entry_points: &[&str]) -> wgpu::ShaderModule {
        let device = &device::shared().device;
        match self {
            Code::Wgsl(source) => device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(source.into()),
            }),
            Code::Spirv(words) => {
                if let Err(message) = self.validate() {
                    panic!("{message}");
                }
                // SAFETY: validated just above; the caller gives it a matching layout.
                unsafe { passthrough(words, entry_points) }
            }
        }
    }

    /// A machine without the validation layer has no `spirv-val` either.
    fn validate(self) -> Result<(), String> {
        match self {
            Code::Spirv(words) if device::layer_required() => spirv_val::validate(words),
            _ => Ok(()),
        }
    }
}

/// # Safety
/// `words` must be valid SPIR-V, used only with layouts that match it.
unsafe fn passthrough(words: &[u32], entry_points: &[&str]) -> wgpu::ShaderModule {
    let entry_points = entry_points
        .iter()
        .map(|&name| wgpu::PassthroughShaderEntryPoint {
            name: name.into(),
            workgroup_size: (1, 1, 1), // Only Metal reads it.
        });
    let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
        entry_points: entry_points.collect(),
        spirv: Some(words.into()),
        ..Default::default()
    };
    // SAFETY: the caller's promise.
    unsafe {
        device::shared()
            .device
            .create_shader_module_passthrough(descriptor)
    }
}

/// Runs one workgroup of `main` and returns `output_words` words of binding 1, which starts zeroed.
///
/// The error holds the message of `spirv-val`, wgpu or the validation layer.
pub fn run(code: Code, input: &[u32], output_words: usize) -> Result<Vec<u32>, String> {
    dispatch(code, input, output_words, 1)
}

/// Like [`run`], with `workgroups` workgroups along x.
pub fn dispatch(
    code: Code,
    input: &[u32],
    output_words: usize,
    workgroups: u32,
) -> Result<Vec<u32>, String> {
    use wgpu::{BufferBindingType as Binding, BufferUsages as Usage};
    code.validate()?;
    let gpu = device::shared();
    let device = &gpu.device;
    let buffers = [
        (Binding::Storage { read_only: true }, Usage::STORAGE, input),
        (
            Binding::Storage { read_only: false },
            Usage::STORAGE | Usage::COPY_SRC,
            &vec![0; output_words],
        ),
        (
            Binding::Uniform,
            Usage::UNIFORM,
            &cases::padded_uniform(&input[..input.len().min(4096)]),
        ),
    ];
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &[0, 1, 2].map(|binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty: buffers[binding as usize].0,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        }),
    });
    let pipeline = compute_pipeline(code, &layout)?;
    let buffers = buffers.map(|(_, usage, words)| {
        let contents = bytemuck::cast_slice(words);
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    });
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &layout,
        entries: &[0, 1, 2].map(|binding| wgpu::BindGroupEntry {
            binding,
            resource: buffers[binding as usize].as_entire_binding(),
        }),
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.dispatch_workgroups(workgroups, 1, 1);
    drop(pass);
    let output = gpu.finish_and_read(encoder, &buffers[1]);
    let messages = device::take_layer_messages();
    if messages.is_empty() {
        Ok(output)
    } else {
        Err(messages.join("\n"))
    }
}

fn compute_pipeline(
    code: Code,
    group: &wgpu::BindGroupLayout,
) -> Result<wgpu::ComputePipeline, String> {
    let device = &device::shared().device;
    let internal = device.push_error_scope(wgpu::ErrorFilter::Internal);
    let validation = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let module = match code {
        // SAFETY: `dispatch` has validated it, and this module's interface is fixed.
        Code::Spirv(words) => unsafe { passthrough(words, &["main"]) },
        Code::Wgsl(_) => code.module(&[]),
    };
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(group)],
        ..Default::default()
    });
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&layout),
        module: &module,
        entry_point: Some("main"),
        compilation_options: Default::default(),
        cache: None,
    });
    let errors = [validation, internal].map(|scope| pollster::block_on(scope.pop()));
    match errors.into_iter().flatten().next() {
        Some(error) => {
            let notes = pollster::block_on(module.get_compilation_info()).messages;
            let notes: String = notes.into_iter().map(|note| note.message).collect();
            Err(format!("{error}{notes}"))
        }
        None => Ok(pipeline),
    }
}

/// Runs `code`, compiled from `case`, and checks its output.
pub fn check(case: &cases::Case, code: Code) -> Result<(), String> {
    let output = run(code, &case.input, cases::OUTPUT_WORDS);
    case.check(&output.map_err(|message| format!("{}: {message}", case.name))?)
}

/// Panics unless `check` passes each wanted case. Prints how many ran, and which were left out.
pub fn check_each(
    wanted: impl Fn(&cases::Case) -> bool,
    check: impl Fn(&cases::Case) -> Result<(), String>,
) {
    let may_leave_out = std::env::var_os(LEAVE_OUT_VARIABLE).is_some();
    let on_opengl = device::shared().device.adapter_info().backend == wgpu::Backend::Gl;
    let (mut passed, mut left_out, mut failures) = (0, 0, Vec::new());
    for mut case in cases::all().into_iter().filter(wanted) {
        let (name, lacking) = (case.name, lacking_features(&case));
        let obstacle = match case.opengl_differs.take().filter(|_| on_opengl) {
            _ if !lacking.is_empty() => Some(format!("the device lacks {lacking}")),
            Some((indices, reason)) if indices.is_empty() => Some(reason.to_owned()),
            Some((indices, reason)) => {
                let expect = case.expect.as_mut().expect("the case has words");
                let (some, all) = (indices.len(), expect.len());
                eprintln!("left out {some} of the {all} words of {name}: {reason}");
                for index in indices {
                    expect[index] = cases::Expected::Any;
                }
                None
            }
            None => None,
        };
        match obstacle {
            Some(reason) if may_leave_out => {
                eprintln!("left out {name}: {reason}");
                left_out += 1;
            }
            Some(reason) => failures.push(format!(
                "{name}: {reason}; {LEAVE_OUT_VARIABLE}=1 leaves such cases out"
            )),
            None => match check(&case) {
                Ok(()) => passed += 1,
                Err(failure) => failures.push(failure),
            },
        }
    }
    eprintln!(
        "cases: {passed} right, {} wrong, {left_out} left out",
        failures.len()
    );
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert_ne!(passed, 0, "no case ran");
}

/// A case that does not compile needs nothing.
fn lacking_features(case: &cases::Case) -> wgpu::Features {
    wgsl_const::runtime::compile(case.source).map_or(wgpu::Features::empty(), |compiled| {
        Requirements::of(&compiled).features() - device::shared().device.features()
    })
}
