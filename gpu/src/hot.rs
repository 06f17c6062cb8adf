//! Hot reload: something made from shaders, and made again when their files change.

#[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
mod files;
#[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
mod host;
#[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
mod reloader;

#[cfg(not(all(feature = "hot-reload", not(target_family = "wasm"))))]
#[path = "hot/frozen.rs"]
mod reloader;

use crate::{Compute, ComputeBuilder, Error, Render, RenderBuilder};
use reloader::Reloader;
use std::fmt;
use std::ops::Deref;
use wgpu::WasmNotSendSync;
use wgsl_const::{Shader, ShaderRef};

/// A pipeline, or anything else that is made from a shader, which follows the shader's files.
///
/// With the feature `hot-reload`, an edit of a file that `include_shader!`, `include_source!` or
/// `package!` read is compiled with the shader's options. It is refused if it changes a layout that
/// Rust code was built for. After any error the last good `T` stays. Without the feature, and on
/// the web, this is just the `T`.
///
/// ```no_run
/// # use wgsl_const_gpu::{Error, Render};
/// # fn run(device: &wgpu::Device, pass: &mut wgpu::RenderPass, SKY: &'static wgsl_const::Shader, format: wgpu::TextureFormat) -> Result<(), Error> {
/// let mut sky = Render::builder(SKY, "vs").fragment(SKY, "fs").target(format).build_hot(device)?;
/// // In each frame:
/// pass.set_pipeline(sky.get().pipeline());
/// # Ok(()) }
/// ```
pub struct Hot<T> {
    value: T,
    reloader: Reloader<T>,
}

impl<T> Hot<T> {
    /// Calls `make` with the frozen shader now, and with each good edit of it later.
    ///
    /// An edit may change the layouts that are derived from it, so make bind groups in `make` too.
    ///
    /// # Errors
    /// Those of this first call.
    pub fn new(
        device: &wgpu::Device,
        shader: &Shader,
        make: impl Fn(ShaderRef<'_>) -> Result<T, Error> + WasmNotSendSync + 'static,
    ) -> Result<Self, Error> {
        Ok(Self {
            value: make(shader.into())?,
            reloader: Reloader::new(device, &[shader.into()], move |_, shaders| make(shaders[0])),
        })
    }

    /// Takes up any edit, prints its error to stderr if it has one, and gives the last good `T`.
    pub fn get(&mut self) -> &T {
        if let Err(error) = self.reload() {
            eprintln!("{error}");
        }
        &self.value
    }

    /// Takes up any edit, and says whether there is a new `T`. It is cheap if no file has changed.
    ///
    /// # Errors
    /// [`Error::Reload`], once for each edit that is refused.
    pub fn reload(&mut self) -> Result<bool, Error> {
        let made = self.reloader.poll(&self.value)?;
        Ok(made.map(|value| self.value = value).is_some())
    }
}

/// The last good `T`, without a look at the files.
impl<T> Deref for Hot<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Hot<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Hot").field(&self.value).finish()
    }
}

macro_rules! build_hot {
    ($($builder:ident => $pipeline:ident),*) => {$(
        impl $builder<'static> {
            /// As [`build`](Self::build), for a pipeline that follows its shaders' files. It keeps
            /// its first layouts, so its bind groups stay good.
            ///
            /// # Errors
            /// As for `build`.
            pub fn build_hot(self, device: &wgpu::Device) -> Result<Hot<$pipeline>, Error> {
                let (value, shaders, owned) = (self.build(device)?, self.shaders(), device.clone());
                let reloader = Reloader::new(device, &shaders, move |old: &$pipeline, shaders| {
                    self.clone().in_place_of(old, shaders).build(&owned)
                });
                Ok(Hot { value, reloader })
            }
        }
    )*};
}
build_hot!(ComputeBuilder => Compute, RenderBuilder => Render);
