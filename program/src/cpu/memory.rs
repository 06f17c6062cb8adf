//! Buffers and textures in the host's memory.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytemuck::{NoUninit, Pod};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};
use wgsl_const::interpreter::{decode_texels, encode_texels};
use wgsl_const::reflect::TexelFormat;
use wgsl_const_gpu::__private::TEXEL_FORMATS;

use crate::Error;
use crate::bindings::Memory;
use crate::error::{ensure, error};
use crate::store::Form;

/// Bytes that programs read and write. Like wgpu's, it is a handle: a clone is the same buffer.
#[derive(Clone)]
pub struct Buffer(Arc<Mutex<Vec<u8>>>);

impl Buffer {
    /// A buffer with a copy of `values`.
    pub fn new(values: &[impl NoUninit]) -> Self {
        Self::holding(bytemuck::cast_slice(values).to_vec())
    }

    pub(super) fn holding(bytes: Vec<u8>) -> Self {
        Self(Arc::new(Mutex::new(bytes)))
    }

    /// A copy of the whole values that it holds.
    #[must_use]
    pub fn read<T: Pod>(&self) -> Vec<T> {
        self.bytes()
            .chunks_exact(size_of::<T>().max(1))
            .map(bytemuck::pod_read_unaligned)
            .collect()
    }

    /// Replaces its first bytes with those of `values`.
    ///
    /// # Errors
    /// If it has fewer.
    pub fn write(&self, values: &[impl NoUninit]) -> Result<(), Error> {
        let (mut own, given) = (self.bytes(), bytemuck::cast_slice(values));
        ensure!(
            given.len() <= own.len(),
            Length,
            "{} bytes do not fit a buffer of {}",
            given.len(),
            own.len()
        );
        own[..given.len()].copy_from_slice(given);
        Ok(())
    }

    pub(super) fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for Buffer {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Buffer {}

impl Hash for Buffer {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl std::fmt::Debug for Buffer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Buffer({} bytes)", self.bytes().len())
    }
}

impl Memory for Buffer {
    fn form(&self) -> Form {
        Form::Buffer {
            size: self.bytes().len() as u64,
            usage: BufferUsages::all(),
        }
    }
}

/// Texels that programs read and write. A clone is the same texture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    pub(super) texels: Buffer,
    size: [u32; 2],
    format: TextureFormat,
}

pub(super) fn texel_format(format: TextureFormat) -> Result<TexelFormat, Error> {
    let pair = TEXEL_FORMATS.iter().find(|pair| pair.1 == format);
    pair.map(|pair| pair.0)
        .ok_or_else(|| error!(Format, "the interpreter has no {format:?} textures"))
}

impl Texture {
    /// A texture of this width and height with these pixels, row by row, rounded to `format`.
    ///
    /// # Errors
    /// If WGSL has no name for the format, or there are too few or too many pixels.
    pub fn new(
        size: [u32; 2],
        format: TextureFormat,
        pixels: impl IntoIterator<Item = [f64; 4]>,
    ) -> Result<Self, Error> {
        let texels = Buffer::holding(encode_texels(texel_format(format)?, pixels));
        let texture = Self {
            texels,
            size,
            format,
        };
        ensure!(
            texture.form().bytes() == texture.texels.form().bytes(),
            Length,
            "the pixels are not those of {size:?}"
        );
        Ok(texture)
    }

    /// Its pixels, row by row.
    #[must_use]
    pub fn read(&self) -> Vec<[f64; 4]> {
        let format = texel_format(self.format).expect("`new` has checked it");
        decode_texels(format, &self.texels.bytes()).collect()
    }
}

impl Memory for Texture {
    fn form(&self) -> Form {
        Form::Texture {
            size: self.size,
            format: self.format,
            usage: TextureUsages::all(),
        }
    }
}
