//! What a node does, in terms that both back ends follow.

use std::ops::Range;
use std::sync::Arc;

use wgpu::{BindingType, BufferBindingType, StorageTextureAccess};
use wgsl_const::ShaderRef;

use crate::Blend;
use crate::operation::Sampler;
use crate::store::{Span, StoreId};

#[derive(Clone, Debug)]
pub enum Command {
    Dispatch {
        shading: Shading,
        entry: &'static str,
        workgroups: [u32; 3],
    },
    Draw {
        shading: Shading,
        triangles: Triangles,
    },
    Clear {
        target: StoreId,
        color: [f32; 4],
    },
    CopyBuffer {
        target: Span,
        source: Span,
    },
    CopyTexture {
        target: StoreId,
        source: StoreId,
    },
}

#[derive(Clone, Debug)]
pub struct Triangles {
    pub entries: [&'static str; 2],
    pub target: StoreId,
    pub blend: Blend,
    pub vertices: Range<u32>,
    pub instances: u32,
}

/// A shader with all that it uses.
#[derive(Clone, Debug)]
pub struct Shading {
    pub shader: ShaderRef<'static>,
    pub bindings: Vec<Binding>,
    pub immediate: Option<Arc<[u8]>>,
}

/// Tells shaders apart by where their code is.
pub type ShaderKey = [usize; 3];

impl Shading {
    pub fn key(&self) -> ShaderKey {
        let shader = self.shader.with_fallback();
        [
            shader.spirv().map_or(0, |words| words.as_ptr().addr()),
            shader.msl().map_or(0, |text| text.as_ptr().addr()),
            shader.wgsl().map_or(0, |text| text.as_ptr().addr()),
        ]
    }
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub name: &'static str,
    pub group: u32,
    pub ty: BindingType,
    pub bound: Bound,
}

#[derive(Clone, Copy, Debug)]
pub enum Bound {
    Buffer(Span),
    Texture(StoreId),
    Sampler(Sampler),
}

pub fn can_write(ty: BindingType) -> bool {
    match ty {
        BindingType::Buffer { ty, .. } => ty == BufferBindingType::Storage { read_only: false },
        BindingType::StorageTexture { access, .. } => access != StorageTextureAccess::ReadOnly,
        _ => false,
    }
}

impl Binding {
    pub fn writes(&self) -> bool {
        can_write(self.ty)
    }

    pub fn store(&self) -> Option<StoreId> {
        match self.bound {
            Bound::Buffer(Span { store, .. }) | Bound::Texture(store) => Some(store),
            Bound::Sampler(_) => None,
        }
    }
}

impl Command {
    pub fn bindings_mut(&mut self) -> &mut [Binding] {
        match self {
            Self::Dispatch { shading, .. } | Self::Draw { shading, .. } => &mut shading.bindings,
            _ => &mut [],
        }
    }

    /// Each store that it uses, and whether it writes it.
    pub fn stores(&mut self) -> Vec<(&mut StoreId, bool)> {
        fn bound(shading: &mut Shading) -> impl Iterator<Item = (&mut StoreId, bool)> {
            shading
                .bindings
                .iter_mut()
                .filter_map(|binding| match &mut binding.bound {
                    Bound::Buffer(Span { store, .. }) | Bound::Texture(store) => {
                        Some((store, can_write(binding.ty)))
                    }
                    Bound::Sampler(_) => None,
                })
        }
        match self {
            Self::Dispatch { shading, .. } => bound(shading).collect(),
            Self::Draw { shading, triangles } => bound(shading)
                .chain([(&mut triangles.target, true)])
                .collect(),
            Self::Clear { target, .. } => vec![(target, true)],
            Self::CopyBuffer {
                target: Span { store: target, .. },
                source: Span { store: source, .. },
            }
            | Self::CopyTexture { target, source } => vec![(source, false), (target, true)],
        }
    }
}
