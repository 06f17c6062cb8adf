//! Where results go: one array of words and one of bytes, each filled from the start.
//!
//! The words hold reflection, then SPIR-V. The bytes hold reflection's names, then WGSL and MSL, or
//! the message of an error. Every run of bytes that [`Contents`] points at is UTF-8.

use super::Job;
use crate::diagnostic::{Code, Context, Diagnostic, Rendered, render};
use crate::ir::Module;
use crate::projection::Wanted;
use crate::reflect::table::Record;
use crate::reflect::{Function, List, Reflection, write};
use crate::support::{attempt, copy_to, slice, tail_mut};
use crate::{Projection, ShaderRef};
use core::ptr;

/// Room for the results of 2,048 tokens, at 8 words and 36 bytes each. Of several blocks, the start
/// is the array of words and the rest that of bytes.
pub type Block = [u32; BLOCK_WORDS];
pub(crate) const BLOCK_WORDS: usize = 34_816;
/// A block's share of the array of words, and of the array of bytes.
const WORD_SHARE: usize = 16_384;
const BYTE_SHARE: usize = 73_728;
const _: () = assert!(4 * BLOCK_WORDS == 4 * WORD_SHARE + BYTE_SHARE);

/// A start and a length in one of the arrays.
#[derive(Clone, Copy)]
pub(crate) struct Run(pub(crate) u32, pub(crate) u32);

impl Run {
    #[inline]
    pub(crate) const fn of<T>(self, items: &[T]) -> &[T] {
        slice(items, self.0, self.1)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Part {
    Absent,
    Made(Run),
    /// The message that says why it cannot be made.
    Refused(Run),
}

/// What the two arrays hold.
#[derive(Clone, Copy)]
pub(crate) struct Contents {
    pub(crate) reflection: write::Lengths,
    /// By projection.
    pub(crate) parts: [Part; 3],
    /// The message of the error that voids everything else.
    pub(crate) failure: Option<Run>,
    /// What the job asked for, with `native` settled.
    pub(crate) wanted: Wanted,
    pub(crate) warnings: usize,
    /// Words and bytes in use.
    pub(crate) used: (usize, usize),
}

impl Contents {
    pub(crate) const EMPTY: Self = Self {
        reflection: write::Lengths {
            interface: (0, 0),
            total: (0, 0),
            functions: 0,
        },
        parts: [Part::Absent; 3],
        failure: None,
        wanted: Wanted::NONE,
        warnings: 0,
        used: (0, 0),
    };
}

/// Text that the compiler wrote.
#[inline]
pub(crate) const fn text(bytes: &[u8]) -> &str {
    // SAFETY: callers pass whole runs of what was put together from ASCII and from whole tokens or
    // `str`s. Validating it would cost a constant about three turns a byte.
    unsafe { str::from_utf8_unchecked(bytes) }
}

/// The array of words and the array of bytes in `blocks`.
#[inline]
const fn arrays(blocks: *mut [Block]) -> (*mut [u32], *mut [u8]) {
    let (start, count) = (blocks as *mut u32, blocks.len());
    let words = count * WORD_SHARE;
    let later = start.wrapping_add(words) as *mut ();
    (
        ptr::slice_from_raw_parts_mut(start as *mut (), words) as *mut [u32],
        ptr::slice_from_raw_parts_mut(later, count * BYTE_SHARE) as *mut [u8],
    )
}

/// Results being written.
pub(crate) struct Output<'a> {
    pub(crate) words: &'a mut [u32],
    pub(crate) bytes: &'a mut [u8],
    pub(crate) contents: &'a mut Contents,
}

/// Words a diagnostic from a phase after the lexer, or without a module, from the lexer.
#[inline]
pub(crate) const fn report(
    diagnostic: &Diagnostic,
    job: &Job,
    module: Option<&Module>,
) -> Rendered {
    let context = match module {
        Some(module) => Context::of_module(job.sources, &job.choices, module),
        None => Context::of_sources(job.sources, &job.choices),
    };
    render(diagnostic, &context)
}

impl<'a> Output<'a> {
    /// Results that go into `blocks`, which must be zero.
    #[inline]
    pub(crate) const fn in_blocks(blocks: &'a mut [Block], contents: &'a mut Contents) -> Self {
        let (words, bytes) = arrays(blocks);
        Self {
            // SAFETY: the two arrays divide `blocks`, which is borrowed exclusively.
            words: unsafe { &mut *words },
            // SAFETY: as above, and any bytes are valid words.
            bytes: unsafe { &mut *bytes },
            contents,
        }
    }

    #[inline]
    pub(crate) const fn free_words(&mut self) -> &mut [u32] {
        tail_mut(self.words, self.contents.used.0)
    }

    #[inline]
    pub(crate) const fn free_bytes(&mut self) -> &mut [u8] {
        tail_mut(self.bytes, self.contents.used.1)
    }

    /// Writes reflection, which must come first.
    #[inline]
    pub(crate) const fn reflect(
        &mut self,
        job: &Job,
        module: &Module,
        scratch: write::Arenas,
    ) -> Result<(), Diagnostic> {
        let live_only = job.choices.entry_point.is_some();
        let scope = write::Scope {
            sources: job.sources,
            live_only,
            declarations: job.declarations,
        };
        let lengths = attempt!(write::write(
            module, &scope, scratch, self.words, self.bytes
        ));
        self.contents.reflection = lengths;
        self.contents.used = lengths.total;
        Ok(())
    }

    #[inline]
    pub(crate) const fn reflection(&self) -> Reflection<'_> {
        Stored {
            words: self.words,
            bytes: self.bytes,
            contents: self.contents,
        }
        .reflection()
    }

    /// Keeps what an emitter wrote to the free words or bytes, or notes why it wrote nothing.
    #[inline]
    pub(crate) const fn keep(
        &mut self,
        projection: Projection,
        emitted: Result<usize, Diagnostic>,
        job: &Job,
        module: &Module,
    ) -> Result<(), Diagnostic> {
        let len = match emitted {
            Ok(len) => len,
            Err(error) => return self.refuse(projection, error, job, module),
        };
        let used = match projection {
            Projection::Spirv => &mut self.contents.used.0,
            _ => &mut self.contents.used.1,
        };
        self.contents.parts[projection as usize] = Part::Made(Run(*used as u32, len as u32));
        *used += len;
        Ok(())
    }

    #[inline]
    const fn refuse(
        &mut self,
        projection: Projection,
        error: Diagnostic,
        job: &Job,
        module: &Module,
    ) -> Result<(), Diagnostic> {
        if !job.lenient || matches!(error.code, Code::OutOfRoom) {
            return Err(error);
        }
        let Some(message) = self.append(&report(&error, job, Some(module))) else {
            return Err(Diagnostic::out_of_room(error.place, "messages"));
        };
        self.contents.parts[projection as usize] = Part::Refused(message);
        Ok(())
    }

    #[inline]
    const fn append(&mut self, report: &Rendered) -> Option<Run> {
        let (message, at) = (report.text.as_str().as_bytes(), self.contents.used.1);
        if message.len() > self.bytes.len() - at {
            return None;
        }
        self.contents.used.1 = copy_to(self.bytes, at, message);
        Some(Run(at as u32, message.len() as u32))
    }

    /// Replaces all results by an error. One block has room for any message.
    #[inline]
    pub(crate) const fn fail(&mut self, report: &Rendered) {
        *self.contents = Contents::EMPTY;
        self.contents.failure = Some(self.append(report).unwrap());
    }
}

/// Results being read.
#[derive(Clone, Copy)]
pub(crate) struct Stored<'a> {
    pub(crate) words: &'a [u32],
    pub(crate) bytes: &'a [u8],
    pub(crate) contents: &'a Contents,
}

impl<'a> Stored<'a> {
    /// The results that [`Output::in_blocks`] left.
    #[inline]
    pub(crate) const fn in_blocks(blocks: &'a [Block], contents: &'a Contents) -> Self {
        let (words, bytes) = arrays(blocks as *const [Block] as *mut [Block]);
        Self {
            // SAFETY: the two arrays lie within `blocks`, and are only read.
            words: unsafe { &*words },
            // SAFETY: as above.
            bytes: unsafe { &*bytes },
            contents,
        }
    }

    #[inline]
    const fn record(self, (words, bytes): (usize, usize), at: usize) -> Record<'a> {
        Record {
            words: slice(self.words, 0, words as u32),
            names: text(slice(self.bytes, 0, bytes as u32)),
            at,
        }
    }

    #[inline]
    pub(crate) const fn reflection(self) -> Reflection<'a> {
        Reflection(self.record(self.contents.reflection.interface, 0))
    }

    #[inline]
    pub(crate) const fn functions(self) -> List<'a, Function<'a>> {
        List::at(self.record(
            self.contents.reflection.total,
            self.contents.reflection.functions,
        ))
    }

    #[inline]
    pub(crate) const fn spirv(self) -> Option<&'a [u32]> {
        match self.contents.parts[Projection::Spirv as usize] {
            Part::Made(run) => Some(run.of(self.words)),
            _ => None,
        }
    }

    /// The WGSL or the MSL.
    #[inline]
    pub(crate) const fn source(self, projection: Projection) -> Option<&'a str> {
        match self.contents.parts[projection as usize] {
            Part::Made(run) => Some(text(run.of(self.bytes))),
            _ => None,
        }
    }

    #[inline]
    pub(crate) const fn shader(self) -> ShaderRef<'a> {
        ShaderRef {
            reflection: self.reflection(),
            spirv: self.spirv(),
            msl: self.source(Projection::Msl),
            wgsl: self.source(Projection::Wgsl),
        }
    }
}
