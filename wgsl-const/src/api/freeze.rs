//! Copies the chosen results into memory of exactly their size. A slice borrowed from a larger
//! constant would keep all of that constant in the program.

use crate::driver::output::Contents;
use crate::driver::projection::Wanted;
use crate::driver::stored::{Plan, Stored};
use crate::{Artifact, Shader, ShaderRef};

/// What is to be frozen, or why nothing can be.
#[derive(Clone, Copy)]
pub struct Selection<'a>(Plan<'a>);

impl<'a> Selection<'a> {
    /// The wanted projections of an artifact.
    #[must_use]
    #[inline]
    pub const fn of(artifact: &'a Artifact, wanted: &[Wanted]) -> Self {
        let stored = artifact.stored();
        Self::new(stored, Wanted::union(wanted).settle(stored.reflection()))
    }

    #[inline]
    pub(crate) const fn new(stored: Stored<'a>, kept: Wanted) -> Self {
        let mut plan = stored.plan(kept);
        if kept.is_empty() && plan.error.is_none() {
            plan.error = Some("name at least one projection: `native`, `spirv`, `msl` or `wgsl`");
        }
        Self(plan)
    }

    #[inline]
    pub(super) const fn error(&self) -> Option<&'a str> {
        self.0.error
    }

    /// The size of its [`Frozen`].
    #[must_use]
    #[inline]
    pub const fn words(&self) -> usize {
        self.0.words()
    }

    /// Copies it.
    ///
    /// # Panics
    /// If `WORDS` is less than [`Selection::words`].
    #[must_use]
    #[inline]
    pub const fn freeze<const WORDS: usize>(&self) -> Frozen<[u32; WORDS]> {
        let mut words = [0; WORDS];
        Frozen {
            contents: self.0.copy(&mut words),
            words,
        }
    }

    /// The shader in its frozen copy.
    ///
    /// # Panics
    /// With the compiler's message, if there is no shader.
    #[must_use]
    #[track_caller]
    #[inline]
    pub const fn shader(&self, frozen: &'static Frozen) -> Shader {
        match self.0.error {
            Some(message) => panic!("{}", message),
            None => frozen.shader(),
        }
    }
}

/// The memory of one [`Shader`], in an array of words or, once borrowed, a slice of them.
pub struct Frozen<Words: ?Sized = [u32]> {
    contents: Contents,
    words: Words,
}

impl Frozen {
    #[inline]
    const fn shader(&'static self) -> Shader {
        // SAFETY: only `Selection::freeze` makes a `Frozen`, from one copy.
        let stored = unsafe { Stored::in_copy(&self.words, &self.contents) };
        Shader(ShaderRef::new(&stored))
    }
}
