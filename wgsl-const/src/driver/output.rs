//! Where results go: one array of words and one of bytes, each filled from the start.
//!
//! Each holds its share of reflection and then the projections of its [`Form`], or the bytes hold
//! the message of an error. Every run of bytes that [`Contents`] points at is UTF-8: a phase puts
//! text together only from ASCII and from whole tokens or `str`s.

use super::Job;
use super::projection::{Form, PROJECTION_COUNT, PROJECTIONS, Projection, Wanted};
use super::stored::Stored;
use crate::base::support::{attempt, copy_to, slice, tail_mut};
use crate::ir::Module;
use crate::ir::diagnostic::{Code, Diagnostic};
use crate::reflect::{Reflection, write};
use crate::report::{Context, Rendered, render};
use core::ptr;

/// Room for the results of 2,048 tokens, at 8 words and 36 bytes each. Of several blocks, the start
/// is the array of words and the rest that of bytes.
pub type Block = [u32; BLOCK_WORDS];
const BLOCK_WORDS: usize = 34_816;
/// The interpreter copies this faster than it repeats a zero.
#[allow(clippy::large_const_arrays, reason = "a `static` is copied once more")]
pub(crate) const BLANK_BLOCK: Block = [0; BLOCK_WORDS];
/// A block's share of the array of words, and of the array of bytes.
const WORD_SHARE: usize = 16_384;
const BYTE_SHARE: usize = 73_728;
const _: () = assert!(4 * BLOCK_WORDS == 4 * WORD_SHARE + BYTE_SHARE);

/// A start and a length in one of the arrays.
#[derive(Clone, Copy)]
pub(super) struct Run(pub(super) u32, pub(super) u32);

impl Run {
    #[inline]
    pub(super) const fn of<T>(self, items: &[T]) -> &[T] {
        slice(items, self.0, self.1)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Part {
    Absent,
    Made(Run),
    /// The message that says why it cannot be made.
    Refused(Run),
}

/// What the two arrays hold.
#[derive(Clone, Copy)]
pub(crate) struct Contents {
    pub(super) reflection: write::Lengths,
    /// By projection.
    pub(super) parts: [Part; PROJECTION_COUNT],
    /// The message of the error that voids everything else.
    pub(super) failure: Option<Run>,
    /// What the job asked for, with `native` settled.
    pub(super) wanted: Wanted,
    pub(super) warnings: usize,
    /// Words and bytes in use.
    pub(super) used: (usize, usize),
}

impl Contents {
    pub(crate) const EMPTY: Self = Self {
        reflection: write::Lengths {
            interface: (0, 0),
            total: (0, 0),
            functions: 0,
        },
        parts: [Part::Absent; PROJECTION_COUNT],
        failure: None,
        wanted: Wanted::NONE,
        warnings: 0,
        used: (0, 0),
    };
}

/// The array of words and the array of bytes in `blocks`.
#[inline]
pub(super) const fn arrays(blocks: *mut [Block]) -> (*mut [u32], *mut [u8]) {
    let start = blocks as *mut u32;
    let count = blocks.len();
    let words = count * WORD_SHARE;
    let later = start.wrapping_add(words) as *mut ();
    (
        ptr::slice_from_raw_parts_mut(start as *mut (), words) as *mut [u32],
        ptr::slice_from_raw_parts_mut(later, count * BYTE_SHARE) as *mut [u8],
    )
}

/// Results being written.
pub(super) struct Output<'a> {
    pub(super) words: &'a mut [u32],
    pub(super) bytes: &'a mut [u8],
    pub(super) contents: &'a mut Contents,
    /// Whether the job is run again with larger arrays if these fill up.
    pub(super) can_grow: bool,
}

/// Words a diagnostic from a phase after the lexer, or without a module, from an earlier one.
#[inline]
pub(crate) const fn report(
    diagnostic: &Diagnostic,
    job: &Job,
    module: Option<&Module>,
) -> Rendered {
    let mut context = Context::of_sources(job.sources, &job.choices, job.origins);
    if let Some(module) = module {
        context = context.with_module(module);
    }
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
            can_grow: false,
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
            large_constants: job.choices.reflect_large_constants,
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
        // SAFETY: the methods here keep `contents` true of the two arrays.
        unsafe { Stored::new(self.words, self.bytes, self.contents) }.reflection()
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
        #[cfg(feature = "debug-info")]
        let emitted = match (emitted, module.lines, projection) {
            (Ok(len), Some(lines), Projection::Msl | Projection::Hlsl | Projection::Glsl) => {
                let is_named = !matches!(projection, Projection::Glsl);
                crate::emit_text::resolve_marks(lines, is_named, self.free_bytes(), len)
            }
            _ => emitted,
        };
        let len = match emitted {
            Ok(len) => len,
            Err(error) => return self.refuse(projection, error, job, module),
        };
        let used = match PROJECTIONS[projection as usize].form {
            Form::Words => &mut self.contents.used.0,
            Form::Text | Form::EntryTexts => &mut self.contents.used.1,
        };
        self.contents.parts[projection as usize] = Part::Made(Run(*used as u32, len as u32));
        *used += len;
        Ok(())
    }

    #[inline]
    const fn refuse(
        &mut self,
        projection: Projection,
        mut error: Diagnostic,
        job: &Job,
        module: &Module,
    ) -> Result<(), Diagnostic> {
        let is_hopeless = error.is_output_full && !self.can_grow;
        if is_hopeless && job.lenient {
            error = error
                .help("use `shader!`, whose room grows with the source, or compile it at run time");
        }
        // Every valid shader has its WGSL.
        let may_lack = is_hopeless && PROJECTIONS[projection as usize].needs_pipeline;
        if !job.lenient || matches!(error.code, Code::OutOfRoom) && !may_lack {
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
