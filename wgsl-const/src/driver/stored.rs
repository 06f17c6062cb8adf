//! Reading results, wherever they are kept, and copying the wanted ones into memory of their size.

use super::output::{Block, Contents, Part, Run, arrays};
use super::projection::{Code, Form, PROJECTION_COUNT, PROJECTIONS, Projection, Wanted};
use crate::base::support::{bytes_of, bytes_of_mut, copy_to, slice};
use crate::reflect::table::Record;
use crate::reflect::{Function, List, Reflection};

/// Results being read. `contents` is true of the two arrays, so each run of bytes in it is UTF-8.
#[derive(Clone, Copy)]
pub(crate) struct Stored<'a> {
    words: &'a [u32],
    bytes: &'a [u8],
    contents: &'a Contents,
}

impl<'a> Stored<'a> {
    /// # Safety
    /// One `Output` wrote all three.
    #[inline]
    pub(super) const unsafe fn new(
        words: &'a [u32],
        bytes: &'a [u8],
        contents: &'a Contents,
    ) -> Self {
        Self {
            words,
            bytes,
            contents,
        }
    }

    /// # Safety
    /// One compilation wrote both, or `contents` is empty.
    #[inline]
    pub(crate) const unsafe fn in_blocks(blocks: &'a [Block], contents: &'a Contents) -> Self {
        let (words, bytes) = arrays(blocks as *const [Block] as *mut [Block]);
        Self {
            // SAFETY: the two arrays lie within `blocks`, and are only read.
            words: unsafe { &*words },
            // SAFETY: as above.
            bytes: unsafe { &*bytes },
            contents,
        }
    }

    /// # Safety
    /// One [`Plan::copy`] filled `room` and gave `contents`.
    #[inline]
    pub(crate) const unsafe fn in_copy(room: &'a [u32], contents: &'a Contents) -> Self {
        Self {
            words: room,
            bytes: slice(
                bytes_of(room),
                4 * contents.used.0 as u32,
                contents.used.1 as u32,
            ),
            contents,
        }
    }

    /// # Safety
    /// `run` is one of the runs of bytes in `contents`.
    #[inline]
    const unsafe fn text(&self, run: Run) -> &'a str {
        // SAFETY: such a run is UTF-8. Validating it would cost a constant three turns a byte.
        unsafe { str::from_utf8_unchecked(run.of(self.bytes)) }
    }

    #[inline]
    pub(crate) const fn reflection(&self) -> Reflection<'a> {
        let (words, names) = self.contents.reflection.interface;
        Reflection(Record {
            words: slice(self.words, 0, words as u32),
            // SAFETY: the run is from `contents`.
            names: unsafe { self.text(Run(0, names as u32)) },
            at: 0,
        })
    }

    #[inline]
    pub(crate) const fn functions(&self) -> List<'a, Function<'a>> {
        let (words, names) = self.contents.reflection.total;
        List::at(Record {
            words: slice(self.words, 0, words as u32),
            // SAFETY: the run is from `contents`.
            names: unsafe { self.text(Run(0, names as u32)) },
            at: self.contents.reflection.functions,
        })
    }

    /// The message of the error that voids everything else.
    #[inline]
    pub(crate) const fn failure(&self) -> Option<&'a str> {
        match self.contents.failure {
            // SAFETY: the run is from `contents`.
            Some(message) => Some(unsafe { self.text(message) }),
            None => None,
        }
    }

    /// What the job asked for, with `native` settled.
    #[inline]
    pub(crate) const fn wanted(&self) -> Wanted {
        self.contents.wanted
    }

    #[inline]
    pub(crate) const fn warning_count(&self) -> usize {
        self.contents.warnings
    }

    #[inline]
    pub(crate) const fn made(&self, projection: Projection) -> Made<'a> {
        let Part::Made(run) = self.contents.parts[projection as usize] else {
            return Made::Nothing;
        };
        // SAFETY: the run is from `contents`, and the forms of text are kept in the bytes.
        unsafe {
            match PROJECTIONS[projection as usize].form {
                Form::Words => Made::Words(run.of(self.words)),
                Form::Text => Made::Text(self.text(run)),
                Form::EntryTexts => Made::EntryTexts(self.text(run)),
            }
        }
    }

    /// What was made of each projection, by its discriminant.
    #[inline]
    pub(crate) const fn all_made(&self) -> [Made<'a>; PROJECTION_COUNT] {
        let (mut all, mut index) = ([Made::Nothing; PROJECTION_COUNT], 0);
        let mut left = self.contents.wanted.bits();
        while left != 0 {
            if left & 1 != 0 {
                all[index] = self.made(PROJECTIONS[index].projection);
            }
            (index, left) = (index + 1, left >> 1);
        }
        all
    }

    /// Plans a copy of the interface and the `kept` projections.
    #[inline]
    pub(crate) const fn plan(self, kept: Wanted) -> Plan<'a> {
        let mut error = self.failure();
        let mut contents = Contents::EMPTY;
        contents.reflection.interface = self.contents.reflection.interface;
        contents.used = contents.reflection.interface;
        contents.wanted = kept;
        let (mut index, mut left) = (0, kept.bits());
        while let (1.., None) = (left, error) {
            match self.contents.parts[index] {
                _ if left & 1 == 0 => {}
                Part::Made(Run(_, len)) => {
                    let used = match PROJECTIONS[index].form {
                        Form::Words => &mut contents.used.0,
                        Form::Text | Form::EntryTexts => &mut contents.used.1,
                    };
                    contents.parts[index] = Part::Made(Run(*used as u32, len));
                    *used += len as usize;
                }
                Part::Refused(message) => {
                    // SAFETY: the run is from `contents`.
                    error = Some(unsafe { self.text(message) });
                }
                Part::Absent => {
                    error = Some(
                        "`compile` makes no `hlsl`, `glsl` or `lowered_wgsl`; name them in `shader!`",
                    );
                }
            }
            (index, left) = (index + 1, left >> 1);
        }
        Plan {
            from: self,
            contents,
            error,
        }
    }
}

/// All that was made of one projection, in its [`Form`]. Reading it takes none of the compiler's
/// tables into a program.
#[derive(Clone, Copy)]
pub(crate) enum Made<'a> {
    Nothing,
    Words(&'a [u32]),
    Text(&'a str),
    EntryTexts(&'a str),
}

impl<'a> Made<'a> {
    #[inline]
    pub(crate) const fn words(self) -> Option<&'a [u32]> {
        match self {
            Self::Words(words) => Some(words),
            _ => None,
        }
    }

    #[inline]
    pub(crate) const fn text(self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The one piece that holds all entry points.
    #[inline]
    pub(crate) const fn whole(self) -> Option<Code<'a>> {
        match self {
            Self::Words(words) => Some(Code::Words(words)),
            Self::Text(text) => Some(Code::Text(text)),
            Self::Nothing | Self::EntryTexts(_) => None,
        }
    }

    /// The piece that holds the entry point at `index`, which the shader must have.
    #[inline]
    pub(crate) const fn of_entry(self, index: usize) -> Option<Code<'a>> {
        match self {
            Self::EntryTexts(texts) => Some(Code::Text(Self::nth(texts, 2 * index))),
            _ => self.whole(),
        }
    }

    /// The text that the zero byte at `index` ends.
    #[inline]
    pub(crate) const fn nth(texts: &'a str, mut index: usize) -> &'a str {
        let (bytes, mut start, mut end) = (texts.as_bytes(), 0, 0);
        while bytes[end] != 0 || index > 0 {
            if bytes[end] == 0 {
                (start, index) = (end + 1, index - 1);
            }
            end += 1;
        }
        texts.split_at(end).0.split_at(start).1
    }
}

/// Where some results will stand in one array of words, in which their bytes follow their words.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    from: Stored<'a>,
    contents: Contents,
    /// Why the shader, or one of the projections, was not made.
    pub(crate) error: Option<&'a str>,
}

impl Plan<'_> {
    /// The size of that array.
    #[inline]
    pub(crate) const fn words(&self) -> usize {
        let (words, bytes) = self.contents.used;
        words + ((bytes + 3) >> 2)
    }

    /// Fills `room`, and returns what it then holds.
    #[inline]
    pub(crate) const fn copy(&self, room: &mut [u32]) -> Contents {
        let Self { from, contents, .. } = self;
        let (words, names) = contents.reflection.interface;
        let first_byte = 4 * contents.used.0;
        copy_to(room, 0, slice(from.words, 0, words as u32));
        copy_to(
            bytes_of_mut(room),
            first_byte,
            slice(from.bytes, 0, names as u32),
        );
        let (mut index, mut left) = (0, contents.wanted.bits());
        while left != 0 {
            if let Part::Made(Run(at, _)) = contents.parts[index]
                && let Part::Made(run) = from.contents.parts[index]
            {
                match PROJECTIONS[index].form {
                    Form::Words => copy_to(room, at as usize, run.of(from.words)),
                    Form::Text | Form::EntryTexts => copy_to(
                        bytes_of_mut(room),
                        first_byte + at as usize,
                        run.of(from.bytes),
                    ),
                };
            }
            (index, left) = (index + 1, left >> 1);
        }
        *contents
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_point_gets_its_own_text_or_the_common_one() {
        let texts = Made::EntryTexts("first\0table\0\0\0thïrd\0\0");
        let own = [0, 1, 2].map(|index| texts.of_entry(index).unwrap());
        assert_eq!(own, ["first", "", "thïrd"].map(Code::Text));
        assert_eq!(texts.whole(), None);
        assert_eq!(Made::Text("all").of_entry(2), Some(Code::Text("all")));
    }
}
