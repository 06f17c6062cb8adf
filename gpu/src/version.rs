//! What differs between versions of wgpu.
//!
//! This source is also that of `wgsl-const-gpu-29` and its like, whose build scripts set these:
//!
//! | `cfg` | Means |
//! |---|---|
//! | `before_wgpu_30`, `before_wgpu_31` | The version is older than that. |
//! | `wgsl_only` | No test guards its rules for precompiled code, so it is given none. |

/// An element of `VertexState::buffers`.
#[cfg(not(before_wgpu_30))]
pub(crate) type VertexSlot<'a> = Option<wgpu::VertexBufferLayout<'a>>;
/// An element of `VertexState::buffers`.
#[cfg(before_wgpu_30)]
pub(crate) type VertexSlot<'a> = wgpu::VertexBufferLayout<'a>;

/// The limit on a stage's buffers of all sorts, where it applies. It is not WebGPU's: a browser
/// reports the default and ignores it, and an instance with strict compliance reports 0.
pub(crate) fn buffer_limit(limits: &wgpu::Limits) -> Option<u32> {
    cfg_select! {
        any(before_wgpu_30, target_family = "wasm") => {
            _ = limits;
            None
        }
        _ => Some(limits.max_buffers_and_acceleration_structures_per_shader_stage)
            .filter(|&limit| limit != 0),
    }
}

/// How the device falls short of WebGPU. Where it does not say, only WGSL runs, which wgpu or the
/// browser checks.
pub(crate) fn downlevel_flags(device: &wgpu::Device) -> wgpu::DownlevelFlags {
    cfg_select! {
        any(wgsl_only, target_family = "wasm") => {
            _ = device;
            wgpu::DownlevelFlags::all()
        }
        _ => device.as_core().map_or(wgpu::DownlevelFlags::all(), |core| core.downlevel().flags),
    }
}
