//! Copies the chosen results into memory of exactly their size. A slice borrowed from a larger
//! constant would keep all of that constant in the program.

use crate::driver::output::{Part, Run, Stored, text};
use crate::projection::Wanted;
use crate::reflect::Reflection;
use crate::reflect::table::Record;
use crate::support::{bytes_of, bytes_of_mut, copy_to, slice};
use crate::{Artifact, Projection, Shader, ShaderRef};

/// What is to be frozen, or why nothing can be.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    stored: Stored<'a>,
    split: Split,
    error: Option<&'a str>,
}

/// The lengths of a shader's parts. Frozen, they follow each other in this order, words before bytes.
#[derive(Clone, Copy)]
struct Split {
    reflection: u32,
    spirv: u32,
    names: u32,
    msl: u32,
    wgsl: u32,
    kept: Wanted,
}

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
        let (words, names) = stored.contents.reflection.interface;
        let mut selection = Self {
            stored,
            split: Split {
                reflection: words as u32,
                spirv: 0,
                names: names as u32,
                msl: 0,
                wgsl: 0,
                kept,
            },
            error: None,
        };
        if let Some(message) = stored.contents.failure {
            selection.fail(message);
        } else if kept.is_empty() {
            selection.error =
                Some("name at least one projection: `native`, `spirv`, `msl` or `wgsl`");
        }
        selection.split.wgsl = selection.locate(Projection::Wgsl).1;
        selection.split.spirv = selection.locate(Projection::Spirv).1;
        selection.split.msl = selection.locate(Projection::Msl).1;
        selection
    }

    #[inline]
    const fn fail(&mut self, message: Run) {
        if self.error.is_none() {
            self.error = Some(text(message.of(self.stored.bytes)));
        }
    }

    /// Where a projection is, if it is to be kept. Notes why if it cannot be.
    #[inline]
    const fn locate(&mut self, projection: Projection) -> Run {
        if self.split.kept.has(projection) {
            match self.stored.contents.parts[projection as usize] {
                Part::Made(run) => return run,
                Part::Refused(message) => self.fail(message),
                Part::Absent => {}
            }
        }
        Run(0, 0)
    }

    /// The size of its [`Frozen`].
    #[must_use]
    #[inline]
    pub const fn words(&self) -> usize {
        let split = &self.split;
        (split.reflection + split.spirv + ((split.names + split.msl + split.wgsl + 3) >> 2))
            as usize
    }

    /// Copies it.
    ///
    /// # Panics
    /// If `WORDS` is less than [`Selection::words`].
    #[must_use]
    #[inline]
    pub const fn freeze<const WORDS: usize>(mut self) -> Frozen<[u32; WORDS]> {
        let mut words = [0; WORDS];
        self.copy(&mut words);
        Frozen {
            split: self.split,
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
        match self.error {
            Some(message) => panic!("{}", message),
            None => frozen.shader(),
        }
    }

    #[inline]
    const fn copy(&mut self, room: &mut [u32]) {
        let Stored { words, bytes, .. } = self.stored;
        let mut at = copy_to(room, 0, slice(words, 0, self.split.reflection));
        at = copy_to(room, at, self.locate(Projection::Spirv).of(words));
        let room = bytes_of_mut(room);
        at = copy_to(room, 4 * at, slice(bytes, 0, self.split.names));
        at = copy_to(room, at, self.locate(Projection::Msl).of(bytes));
        copy_to(room, at, self.locate(Projection::Wgsl).of(bytes));
    }
}

/// The memory of one [`Shader`], in an array of words or, once borrowed, a slice of them.
pub struct Frozen<Words: ?Sized = [u32]> {
    split: Split,
    words: Words,
}

impl Frozen {
    #[inline]
    const fn shader(&'static self) -> Shader {
        let Self { split, words } = self;
        let (bytes, names) = (bytes_of(words), 4 * (split.reflection + split.spirv));
        let mut shader = ShaderRef {
            reflection: Reflection(Record {
                words: slice(words, 0, split.reflection),
                names: text(slice(bytes, names, split.names)),
                at: 0,
            }),
            spirv: None,
            msl: None,
            wgsl: None,
        };
        if split.kept.has(Projection::Spirv) {
            shader.spirv = Some(slice(words, split.reflection, split.spirv));
        }
        if split.kept.has(Projection::Msl) {
            shader.msl = Some(text(slice(bytes, names + split.names, split.msl)));
        }
        if split.kept.has(Projection::Wgsl) {
            shader.wgsl = Some(text(slice(
                bytes,
                names + split.names + split.msl,
                split.wgsl,
            )));
        }
        Shader(shader)
    }
}
