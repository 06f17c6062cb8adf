//! The one wgpu device that all tests of a binary share, with the Vulkan validation layer on.
//! `WGPU_BACKEND=gl` asks for OpenGL instead, where only tests of WGSL can run.
//!
//! The layer reports on the thread that made the offending call, so messages are kept per thread
//! and a test answers only for its own.

use std::cell::RefCell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use wgsl_const::Projection;

/// Set this environment variable on a machine that has no Vulkan validation layer.
pub const NO_LAYER_VARIABLE: &str = "WGSL_CONST_NO_VALIDATION_LAYER";

/// A device with every stable feature and every limit that its adapter offers, and ray queries.
pub struct Gpu {
    /// The adapter. `WGPU_ADAPTER_NAME` picks one by a part of its name.
    pub adapter: wgpu::Adapter,
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

thread_local! {
    static MESSAGES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}
static LAYER_MISSING: AtomicBool = AtomicBool::new(false);

/// wgpu forwards the layer's messages to `log`.
struct LayerLog;

impl log::Log for LayerLog {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("wgpu_hal::vulkan::instance")
    }

    fn log(&self, record: &log::Record) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let text = record.args().to_string();
        if text.contains("unable to find layer") {
            LAYER_MISSING.store(true, Ordering::Relaxed);
        }
        let from_layer = text.starts_with("VALIDATION") || text.starts_with("PERFORMANCE");
        // naga's `OpSource` names WGSL, which older layers do not know. Our SPIR-V has no `OpSource`.
        let about_naga = text.contains("Invalid source language operand: 10");
        if from_layer && !about_naga && record.level() <= log::Level::Warn {
            MESSAGES.with_borrow_mut(|messages| messages.push(text));
        }
    }

    fn flush(&self) {}
}

/// Whether the validation layer is required, as it is unless [`NO_LAYER_VARIABLE`] is set.
pub fn layer_required() -> bool {
    std::env::var_os(NO_LAYER_VARIABLE).is_none()
}

fn open() -> Gpu {
    let backends = wgpu::Backends::VULKAN.with_env();
    log::set_logger(&LayerLog).expect("the test device needs to install its own logger");
    // wgpu mentions a missing layer only at this level.
    log::set_max_level(log::LevelFilter::Debug);
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        flags: wgpu::InstanceFlags::DEBUG | wgpu::InstanceFlags::VALIDATION,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    log::set_max_level(log::LevelFilter::Warn);
    assert!(
        !(layer_required() && LAYER_MISSING.load(Ordering::Relaxed)),
        "the Vulkan validation layer is not installed; install it, or set {NO_LAYER_VARIABLE}=1"
    );

    let wanted = std::env::var("WGPU_ADAPTER_NAME")
        .unwrap_or_default()
        .to_lowercase();
    let adapter = pollster::block_on(instance.enumerate_adapters(backends))
        .into_iter()
        .filter(|adapter| adapter.get_info().name.to_lowercase().contains(&wanted))
        .min_by_key(|adapter| adapter.get_info().device_type == wgpu::DeviceType::Cpu)
        .unwrap_or_else(|| {
            panic!("no adapter of {backends:?} has `{wanted}` in its name; install its driver")
        });
    let info = adapter.get_info();
    eprintln!(
        "adapter: {} through {}; driver: {} {}",
        info.name, info.backend, info.driver, info.driver_info
    );

    let ray_queries =
        wgpu::Features::EXPERIMENTAL_RAY_QUERY | wgpu::Features::EXPERIMENTAL_RAY_HIT_VERTEX_RETURN;
    let unwanted = (wgpu::Features::all_experimental_mask() - ray_queries)
        | wgpu::Features::MAPPABLE_PRIMARY_BUFFERS;
    let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
        required_features: (adapter.features() - unwanted) | wgpu::Features::PASSTHROUGH_SHADERS,
        required_limits: adapter.limits(),
        // SAFETY: only the tests of ray queries use them, under the validation layer.
        experimental_features: unsafe { wgpu::ExperimentalFeatures::enabled() },
        ..Default::default()
    }))
    .expect("the adapter refused a device with its own features and limits");
    // What the layer says about wgpu's own start-up is no test's fault.
    take_layer_messages();
    Gpu {
        adapter,
        device,
        queue,
    }
}

/// The shared device, opened on first use. Panics if there is no such adapter or no layer.
pub fn shared() -> &'static Gpu {
    static GPU: OnceLock<Gpu> = OnceLock::new();
    GPU.get_or_init(open)
}

/// Removes and returns the warnings and errors that the layer has raised on this thread.
pub fn take_layer_messages() -> Vec<String> {
    MESSAGES.take()
}

/// Panics if the layer has raised a warning or an error on this thread.
#[track_caller]
pub fn assert_layer_silent() {
    let messages = take_layer_messages();
    assert!(
        messages.is_empty(),
        "the Vulkan validation layer said:\n{}",
        messages.join("\n")
    );
}

/// Runs `test` on the shared device, and panics if the layer objects to anything it did.
#[track_caller]
pub fn with_silent_layer<T>(test: impl FnOnce(&'static Gpu) -> T) -> T {
    let result = test(shared());
    assert_layer_silent();
    result
}

impl Gpu {
    /// The projection that the backend runs best: SPIR-V on Vulkan, and WGSL on any other.
    pub fn projection(&self) -> Projection {
        match self.device.adapter_info().backend {
            wgpu::Backend::Vulkan => Projection::Spirv,
            _ => Projection::Wgsl,
        }
    }

    /// Submits `encoder`, waits for it, and returns the words of `buffer`, which needs `COPY_SRC`.
    pub fn finish_and_read(
        &self,
        mut encoder: wgpu::CommandEncoder,
        buffer: &wgpu::Buffer,
    ) -> Vec<u32> {
        let staging = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size: buffer.size(),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        encoder.copy_buffer_to_buffer(buffer, 0, &staging, 0, buffer.size());
        self.queue.submit([encoder.finish()]);
        // Another thread's poll may be the one that runs the callback.
        let (sender, mapped) = std::sync::mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |result| {
            drop(sender.send(result))
        });
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .expect("the device was lost");
        mapped
            .recv()
            .expect("the callback runs")
            .expect("the staging buffer maps");
        let bytes = staging
            .get_mapped_range(..)
            .expect("the staging buffer is mapped");
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|&word| u32::from_le_bytes(word))
            .collect()
    }
}
