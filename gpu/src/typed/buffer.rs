//! A buffer that remembers the Rust type of its contents.

use super::Bind;
use bytemuck::NoUninit;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;
use wgsl_const::__private::Sort;
use wgsl_const::host::HostType;

/// A `wgpu::Buffer` that holds a `T`, which may be a slice. [`bind_group!`](crate::bind_group)
/// holds `T` against the shader. It derefs to wgpu's buffer, and a clone is the same buffer.
pub struct TypedBuffer<T: ?Sized> {
    buffer: wgpu::Buffer,
    offset: u64,
    /// Of the contents. wgpu rounds a buffer's size up.
    len: u64,
    /// What is bound, if not all the rest.
    size: Option<wgpu::BufferSize>,
    contents: PhantomData<fn(&T)>,
}

/// What a [`TypedBuffer`] can be filled with: a type without padding, or a slice of such.
pub trait Bytes: sealed::Sealed {
    /// Its memory.
    fn bytes(&self) -> &[u8];
}

mod sealed {
    pub trait Sealed {}
    impl<T: bytemuck::NoUninit> Sealed for T {}
    impl<T: bytemuck::NoUninit> Sealed for [T] {}
}

impl<T: NoUninit> Bytes for T {
    fn bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }
}

impl<T: NoUninit> Bytes for [T] {
    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self)
    }
}

impl<T: Bytes + ?Sized> TypedBuffer<T> {
    /// A new buffer with these contents, which can be written and copied besides its `usage`.
    #[must_use]
    pub fn new(device: &wgpu::Device, usage: BufferUsages, contents: &T) -> Self {
        let buffer = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some(std::any::type_name::<T>()),
            contents: contents.bytes(),
            usage: usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
        });
        Self {
            len: contents.bytes().len() as u64,
            ..Self::wrap(buffer)
        }
    }

    /// A new buffer for a `var<uniform>`.
    #[must_use]
    pub fn uniform(device: &wgpu::Device, contents: &T) -> Self {
        Self::new(device, BufferUsages::UNIFORM, contents)
    }

    /// A new buffer for a `var<storage>`.
    #[must_use]
    pub fn storage(device: &wgpu::Device, contents: &T) -> Self {
        Self::new(device, BufferUsages::STORAGE, contents)
    }

    /// Writes `contents` at the start, as `Queue::write_buffer` does.
    ///
    /// # Panics
    /// If they run past the end of the [`range`](Self::range).
    pub fn write(&self, queue: &wgpu::Queue, contents: &T) {
        let bytes = contents.bytes();
        let fits = self
            .size
            .is_none_or(|size| bytes.len() as u64 <= size.get());
        assert!(fits, "{} bytes do not fit in {self:?}", bytes.len());
        queue.write_buffer(&self.buffer, self.offset, bytes);
    }
}

impl<T: ?Sized> TypedBuffer<T> {
    /// Takes a buffer that you made to hold a `T`.
    #[must_use]
    pub fn wrap(buffer: wgpu::Buffer) -> Self {
        Self {
            len: buffer.size(),
            buffer,
            offset: 0,
            size: None,
            contents: PhantomData,
        }
    }

    /// Binds and writes only `size` bytes from `offset` of wgpu's buffer, as a dynamic offset needs.
    /// wgpu's own methods, such as `slice` and `size`, still see all of the buffer.
    #[must_use]
    pub fn range(self, offset: u64, size: wgpu::BufferSize) -> Self {
        Self {
            offset,
            len: size.get(),
            size: Some(size),
            ..self
        }
    }
}

impl<T> TypedBuffer<[T]> {
    /// The elements that it has room for, as draws and dispatches count them.
    #[must_use]
    pub fn count(&self) -> u32 {
        let count = self.len.checked_div(size_of::<T>() as u64).unwrap_or(0);
        count.try_into().unwrap_or(u32::MAX)
    }
}

impl<T: HostType<Via> + ?Sized, Via> Bind<Via> for TypedBuffer<T> {
    const SORT: Sort = Sort::Buffer(Some(&T::LAYOUT));

    fn resource(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer: &self.buffer,
            offset: self.offset,
            size: self.size,
        })
    }
}

impl<T: ?Sized> Deref for TypedBuffer<T> {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.buffer
    }
}

impl<T: ?Sized> Clone for TypedBuffer<T> {
    fn clone(&self) -> Self {
        Self {
            buffer: self.buffer.clone(),
            ..*self
        }
    }
}

impl<T: ?Sized> fmt::Debug for TypedBuffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(std::any::type_name::<Self>())
            .field("offset", &self.offset)
            .field("len", &self.len)
            .finish_non_exhaustive()
    }
}
