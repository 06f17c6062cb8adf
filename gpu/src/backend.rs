//! What a device can run, beyond its features and limits.

use wgsl_const::Projection;

/// The projection that the device takes without translating, or why it takes none.
pub(crate) fn native_projection(device: &wgpu::Device) -> Result<Projection, String> {
    if cfg!(wgsl_only) {
        return Err("this version of wgpu is given only WGSL".to_owned());
    }
    let projection = match device.adapter_info().backend {
        wgpu::Backend::Vulkan if is_vulkan_1_0(device) => {
            return Err("the device has Vulkan 1.0, and the SPIR-V needs 1.1".to_owned());
        }
        wgpu::Backend::Vulkan => Projection::Spirv,
        wgpu::Backend::Metal => Projection::Msl,
        backend => return Err(format!("the {backend} backend takes only WGSL")),
    };
    if !device
        .features()
        .contains(wgpu::Features::PASSTHROUGH_SHADERS)
    {
        return Err(
            "the device was requested without `Features::PASSTHROUGH_SHADERS`, which \
                    `Requirements::device_descriptor` adds"
                .to_owned(),
        );
    }
    Ok(projection)
}

pub(crate) fn takes_msl(device: &wgpu::Device) -> bool {
    native_projection(device) == Ok(Projection::Msl)
}

/// Whether the instance or the physical device stops at Vulkan 1.0. The targets are those on which
/// `Cargo.toml` asks for wgpu-hal's Vulkan API. Elsewhere Vulkan is MoltenVK, which has 1.1.
fn is_vulkan_1_0(device: &wgpu::Device) -> bool {
    cfg_select! {
        all(not(wgsl_only), any(windows, target_os = "linux", target_os = "android", target_os = "freebsd")) => {
            const VULKAN_1_1: u32 = 1 << 22 | 1 << 12;
            // SAFETY: nothing is destroyed or changed through the handle.
            let Some(hal) = (unsafe { device.as_hal::<wgpu_hal::api::Vulkan>() }) else {
                return false;
            };
            let (instance, physical) = (hal.shared_instance(), hal.raw_physical_device());
            // SAFETY: the physical device belongs to the instance, which `hal` keeps alive.
            let properties = unsafe { instance.raw_instance().get_physical_device_properties(physical) };
            properties.api_version.min(instance.instance_api_version()) < VULKAN_1_1
        }
        _ => {
            _ = device;
            false
        }
    }
}
