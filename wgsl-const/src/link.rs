//! WESL: imports, conditions and constants from the host, to one text of plain WGSL.
//!
//! `scan` makes an index of each module once, whatever the flags. For one shader, `reach` follows
//! those indices from the root to the declarations that it needs, `names` settles what each is
//! called, and `write` copies their text. So a shader costs what it uses, however large its packages
//! are, and no later phase knows of modules. [`Origins`] leads back to the authors' names and places.

#[cfg(feature = "runtime")]
pub mod outline;
pub mod scan;

mod conditions;
mod faults;
mod files;
mod fresh;
mod index;
mod locals;
mod modules;
mod names;
mod reach;
mod resolve;
mod write;

pub use modules::Module;

use crate::base::choices::Choices;
use crate::base::limits::MAX_SETTINGS;
use crate::base::origins::{Origins, Rename, Stretch, Wording};
use crate::base::source::Source;
use crate::base::support::{DONE, Stop, arenas, attempt, slice};
use crate::ir::diagnostic::{Diagnostic, Place};
use reach::{Edit, Progress, Reached};

/// Bytes of linked text that one unit of storage takes.
pub const BYTES_PER_UNIT: usize = 256;

arenas! {
    /// The new names and the words of an error, then the linked text.
    words: u8 = 0; BYTES_PER_UNIT,
    /// The indices of modules that came without one.
    indices: u32 = 0; BYTES_PER_UNIT / 2,
    /// What is known of each module's names, items, conditions and segments.
    marks: u32 = 0; BYTES_PER_UNIT / 2,
    reached: Reached = Reached::UNUSED; 4,
    /// A hash table of the first reached declaration with each name.
    namesakes: u32 = 0; 8,
    edits: Edit = Edit::UNUSED; 24,
    stretches: Stretch = Stretch { at: 0, start: 0, end: 0, verbatim: false }; 24,
    renames: Rename = Rename { linked: Wording::EMPTY, shown: Wording::EMPTY }; 4,
}

/// The linker's storage that refers to the sources, which `arenas!` cannot hold.
pub struct Shelves<'a, 's> {
    pub modules: &'s mut [Module<'a>],
    /// A slot for each module, and for each further source of a root that is given as text.
    pub sources: &'s mut [Source<'a>],
    pub importers: &'s mut [Option<u32>],
}

/// Where [`Linker::advance`] stopped.
#[allow(clippy::large_enum_variant, reason = "a constant cannot box its error")]
pub enum Halt<'a> {
    /// This module has no index. Give its tokens to [`Linker::supply`].
    Needs(Needed<'a>),
    Linked,
    Failed(Diagnostic),
}

/// The sources of one module.
pub enum Needed<'a> {
    Given(&'a [Source<'a>]),
    File(Source<'a>),
}

impl Needed<'_> {
    #[inline]
    pub const fn sources(&self) -> &[Source<'_>] {
        match self {
            Self::Given(sources) => sources,
            Self::File(source) => core::slice::from_ref(source),
        }
    }
}

/// A step that may have recorded an error, or that a module needs its index.
type Linked<T = ()> = Result<T, Stop>;

/// Bytes of one module.
#[derive(Clone, Copy)]
struct Site {
    module: usize,
    start: u32,
    end: u32,
}

/// The lengths of the linker's tables.
#[derive(Clone, Copy)]
struct Counts {
    modules: usize,
    sources: usize,
    words: usize,
    marks: usize,
    reached: usize,
    edits: usize,
    stretches: usize,
    renames: usize,
}

/// Links one shader. Any step can be taken again, so it can stop wherever it lacks an index.
pub struct Linker<'a, 's> {
    /// The root, if it is given as text.
    given: &'a [Source<'a>],
    choices: &'a Choices<'a>,
    tables: Arenas<'a>,
    shelves: Shelves<'a, 's>,
    counts: Counts,
    /// The authored offset of the next module.
    authored: u32,
    progress: Progress,
    /// For each setting that is a constant, its number among the reached.
    constants: [u32; MAX_SETTINGS],
    /// Whether there are so many packages that `files` has tables of them.
    has_many_packages: bool,
    has_unknown_names: bool,
    numbered: Option<fresh::Numbered>,
    /// Where the linked text starts among the words.
    text_start: usize,
    error: Option<Diagnostic>,
}

impl<'a, 's> Linker<'a, 's> {
    #[inline]
    pub const fn new(
        given: &'a [Source<'a>],
        choices: &'a Choices<'a>,
        tables: Arenas<'a>,
        shelves: Shelves<'a, 's>,
    ) -> Self {
        let counts = Counts {
            modules: 0,
            sources: 0,
            words: 0,
            marks: 0,
            reached: 1,
            edits: 0,
            stretches: 0,
            renames: 0,
        };
        Self {
            given,
            choices,
            tables,
            shelves,
            counts,
            authored: 0,
            progress: Progress::START,
            constants: [0; MAX_SETTINGS],
            has_many_packages: false,
            has_unknown_names: false,
            numbered: None,
            text_start: 0,
            error: None,
        }
    }

    /// Keeps only this item of the root, and what it reaches. 0 stands for what a shader keeps.
    #[cfg(feature = "runtime")]
    #[inline]
    pub const fn keep_only(&mut self, item: u32) {
        self.progress.only = item;
    }

    /// Goes on until the text is linked, an error is found, or a module needs its index.
    #[inline]
    pub const fn advance(&mut self) -> Halt<'a> {
        match (self.link(), self.error) {
            (Ok(()), _) => Halt::Linked,
            (Err(Stop), Some(error)) => {
                self.counts.stretches = 0;
                Halt::Failed(error)
            }
            (Err(Stop), None) => {
                Halt::Needs(match self.shelves.modules[self.counts.modules - 1].file {
                    Some(_) => Needed::File(self.shelves.sources[self.counts.sources - 1]),
                    None => Needed::Given(self.given),
                })
            }
        }
    }

    #[inline]
    const fn link(&mut self) -> Linked {
        if self.error.is_some() {
            return Err(Stop);
        }
        if self.choices.too_many_settings {
            let what = "constants and flags that are on";
            return self.fail(Diagnostic::over_limit(Place::Nowhere, MAX_SETTINGS, what));
        }
        if self.counts.modules == 0 {
            attempt!(self.index_files());
            attempt!(self.load_root());
        }
        attempt!(self.reach_all());
        attempt!(self.choose_names());
        attempt!(self.write_text());
        DONE
    }

    /// The linked text, under the root's name. It is empty unless linking has succeeded.
    #[inline]
    pub const fn source(&self) -> Source<'_> {
        if self.error.is_some() || self.counts.stretches == 0 {
            return Source::new(self.root_name(), "");
        }
        let len = self.counts.words - self.text_start;
        let text = slice(self.tables.words, self.text_start as u32, len as u32);
        // SAFETY: `write` puts the text together from ASCII, whole `str`s, and parts of `str`s that
        // are cut between tokens. Validating it would cost a constant three turns a byte.
        Source::new(self.root_name(), unsafe { str::from_utf8_unchecked(text) })
    }

    #[inline]
    pub const fn origins(&self) -> Origins<'_> {
        let Counts {
            sources,
            stretches,
            renames,
            ..
        } = self.counts;
        Origins {
            sources: slice(self.shelves.sources, 0, sources as u32),
            importers: slice(self.shelves.importers, 0, sources as u32),
            stretches: slice(self.tables.stretches, 0, stretches as u32),
            renames: slice(self.tables.renames, 0, renames as u32),
            words: self.tables.words,
            #[cfg(feature = "lints")]
            unread_flags: self.unread_flags(),
        }
    }

    #[inline]
    const fn fail<T>(&mut self, error: Diagnostic) -> Linked<T> {
        self.error = Some(error);
        Err(Stop)
    }
}
