//! The user's choices for lowering, and the lowerings of their own operations.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use crate::error::{Result, ensure};
use crate::storage::{Storage, pieces};
use crate::{Error, Program, Value, Window};

type Failure = Box<dyn std::error::Error + Send + Sync>;
type Lower = dyn Fn(&dyn Any, &mut Lowering<'_>) -> Result<(), Failure> + Send + Sync;

/// How programs are lowered, on either back end.
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) largest_binding: Option<u64>,
    pub(crate) lowerings: HashMap<TypeId, Arc<Lower>>,
}

impl Options {
    /// The device's limits, and only the built-in operations.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cuts vectors as if the device could bind no more bytes than this, or 512 if that is more.
    /// It lets a small test show what a large input will do.
    pub fn largest_binding(mut self, bytes: u64) -> Self {
        self.largest_binding = Some(bytes);
        self
    }

    /// Says what a [custom](Program::custom) operation of type `T` does: `lower` adds the
    /// operations that take its place, which may be custom ones too.
    pub fn lowering<T: Any>(
        mut self,
        lower: impl Fn(&T, &mut Lowering<'_>) -> Result<(), Box<dyn std::error::Error + Send + Sync>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let lower = move |operation: &dyn Any, lowering: &mut Lowering<'_>| {
            lower(
                operation.downcast_ref().expect("it was found by its type"),
                lowering,
            )
        };
        self.lowerings.insert(TypeId::of::<T>(), Arc::new(lower));
        self
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Options")
            .field("largest_binding", &self.largest_binding)
            .finish_non_exhaustive()
    }
}

/// What the lowering of a custom operation works with. Unlike a program, it knows the chunks.
#[derive(Debug)]
pub struct Lowering<'a> {
    pub(crate) program: Program,
    pub(crate) storage: &'a mut Storage,
}

impl Lowering<'_> {
    /// Takes the operations that stand for the custom one, and any transients that they need.
    pub fn program(&mut self) -> &mut Program {
        &mut self.program
    }

    /// Cuts vectors of one length into pieces of at most `most` elements, in which each is
    /// unbroken and fits a binding. Gives each vector's window for each piece.
    ///
    /// # Errors
    /// If one is no vector or is wrongly bound, or their lengths differ.
    pub fn pieces<const N: usize>(
        &mut self,
        vectors: [Value; N],
        most: u64,
    ) -> Result<Vec<[Window; N]>, Error> {
        self.storage.declare(&self.program.values);
        let layouts: Vec<_> = vectors
            .iter()
            .map(|vector| self.storage.vector(vector.id))
            .collect::<Result<_>>()?;
        ensure!(
            vectors.iter().all(|vector| vector.window.is_none()),
            Argument,
            "a window cannot be cut again"
        );
        let windows = |elements: std::ops::Range<u64>| {
            let windows = vectors.iter().zip(&layouts).map(|(vector, layout)| {
                let first = self.storage.window(layout, elements.clone())?.1;
                Ok(Window {
                    vector: vector.id,
                    start: elements.start,
                    end: elements.end,
                    first,
                })
            });
            Ok(windows
                .collect::<Result<Vec<_>>>()?
                .try_into()
                .expect("there is one for each vector"))
        };
        pieces(&Vec::from_iter(&layouts), most)?
            .into_iter()
            .map(windows)
            .collect()
    }
}
