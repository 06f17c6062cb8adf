//! Where a program's external values are.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::Range;

use crate::store::{Form, Origin, Store, StoreId, WORD};
use crate::value::ValueId;
use crate::{Image, Scalar, Vector};

pub trait Memory {
    fn form(&self) -> Form;
}

pub trait Sealed {}

/// What runs programs: [`Gpu`](crate::Gpu), or `Cpu` with the feature `cpu`.
pub trait Backend: Sealed {
    /// Its buffers.
    type Buffer: Memory + Clone + Debug + Eq + Hash;
    /// Its textures.
    type Texture: Memory + Clone + Debug + Eq + Hash;
}

/// Where one value is.
#[derive(Clone, Debug)]
pub enum Place {
    Bytes(Vec<(StoreId, Range<u64>)>),
    Texture(StoreId),
}

/// What lowering knows of the user's memory.
#[derive(Clone, Debug, Default)]
pub struct Externals {
    pub stores: Vec<Store>,
    pub places: HashMap<ValueId, Place>,
}

impl Externals {
    /// The store of `memory`, which is new if `known` lacks it.
    fn store<M: Memory + Clone + Eq + Hash>(
        &mut self,
        known: &mut HashMap<M, StoreId>,
        memory: &M,
    ) -> StoreId {
        *known.entry(memory.clone()).or_insert_with(|| {
            self.stores.push(Store {
                name: String::new(),
                origin: Origin::External,
                form: memory.form(),
            });
            StoreId(self.stores.len() - 1)
        })
    }
}

/// The memory of a program's external values. Compiling checks it.
#[derive(Debug)]
pub struct Bindings<B: Backend> {
    pub(crate) externals: Externals,
    pub(crate) buffers: HashMap<B::Buffer, StoreId>,
    pub(crate) textures: HashMap<B::Texture, StoreId>,
}

impl<B: Backend> Default for Bindings<B> {
    fn default() -> Self {
        Self {
            externals: Externals::default(),
            buffers: HashMap::new(),
            textures: HashMap::new(),
        }
    }
}

impl<B: Backend> Bindings<B> {
    /// Nothing is bound yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts a vector in the whole of `buffer`.
    pub fn vector<T>(&mut self, vector: Vector<T>, buffer: &B::Buffer) -> &mut Self {
        self.chunks(vector, [(buffer, 0..buffer.form().bytes())])
    }

    /// Puts a vector in ranges of bytes, one after another. They may be empty or share buffers,
    /// start at any multiple of four, and hold whole elements.
    pub fn chunks<'a, T>(
        &mut self,
        vector: Vector<T>,
        chunks: impl IntoIterator<Item = (&'a B::Buffer, Range<u64>)>,
    ) -> &mut Self
    where
        B::Buffer: 'a,
    {
        let chunks = chunks
            .into_iter()
            .map(|(buffer, bytes)| (self.externals.store(&mut self.buffers, buffer), bytes));
        let place = Place::Bytes(chunks.collect());
        self.place(vector.id, place)
    }

    /// Puts a scalar in the four bytes at `offset`.
    pub fn scalar<T>(&mut self, scalar: Scalar<T>, buffer: &B::Buffer, offset: u64) -> &mut Self {
        let store = self.externals.store(&mut self.buffers, buffer);
        self.place(
            scalar.id,
            Place::Bytes(vec![(store, offset..offset.saturating_add(WORD))]),
        )
    }

    /// Puts an image in the first level of a texture of its size and format.
    pub fn image(&mut self, image: Image, texture: &B::Texture) -> &mut Self {
        let store = self.externals.store(&mut self.textures, texture);
        self.place(image.id, Place::Texture(store))
    }

    fn place(&mut self, value: ValueId, place: Place) -> &mut Self {
        self.externals.places.insert(value, place);
        self
    }
}
