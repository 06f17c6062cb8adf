//! The buffers and textures that commands use, before a back end has made them.

use wgpu::{BufferUsages, TextureUsages};

/// The bytes of a number.
pub const WORD: u64 = 4;

/// An index among a graph's stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StoreId(pub usize);

#[derive(Clone, Debug)]
pub struct Store {
    pub name: String,
    pub origin: Origin,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// The user's.
    External,
    /// Written before it is read, so it can share memory.
    Transient,
    /// A transient whose commands now use another store.
    Moved,
    /// A buffer that starts with these bytes.
    Filled(Vec<u8>),
}

/// The usages are those that an external store has, or that the commands need of any other.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    Buffer {
        size: u64,
        usage: BufferUsages,
    },
    Texture {
        size: [u32; 2],
        format: wgpu::TextureFormat,
        usage: TextureUsages,
    },
    /// An external texture that cannot hold an image.
    Unusable,
}

impl Form {
    pub fn bytes(&self) -> u64 {
        match *self {
            Self::Buffer { size, .. } => size,
            Self::Texture {
                size: [width, height],
                format,
                ..
            } => {
                let texel = format.block_copy_size(None).unwrap_or(0);
                (u64::from(width) * u64::from(height)).saturating_mul(texel.into())
            }
            Self::Unusable => 0,
        }
    }
}

/// Some bytes of a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub store: StoreId,
    pub offset: u64,
    pub size: u64,
}

impl Span {
    /// All of a buffer that may yet grow. Finishing the graph gives it its size.
    pub fn whole(store: StoreId) -> Self {
        Self {
            store,
            offset: 0,
            size: u64::MAX,
        }
    }

    pub fn end(&self) -> u64 {
        self.offset + self.size
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.store == other.store && self.offset < other.end() && other.offset < self.end()
    }

    /// The least span that holds both.
    pub fn union(self, other: Self) -> Self {
        let offset = self.offset.min(other.offset);
        Self {
            offset,
            size: self.end().max(other.end()) - offset,
            ..self
        }
    }
}
