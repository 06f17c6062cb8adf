//! Compiles for `shader!`, into results whose size follows that of the source.
//!
//! rustc copies, hashes and caches every byte of a constant, so the results of a typical shader
//! should be small. The macro therefore has two constants. The first tries as many blocks as
//! such a source usually needs, and the second, which is mostly empty, has as many as it may need.
//! Nothing here panics: an error travels to the user's item.

use crate::api::freeze::Selection;
use crate::base::source::joined_len;
use crate::driver::linking::{self, Goal};
use crate::driver::output::{BLANK_BLOCK, Block, Contents};
use crate::driver::projection::Wanted;
use crate::driver::stored::Stored;
use crate::driver::{Job, fixed};
use crate::{Options, Source};

/// The most bytes of source that the first constant tries.
const SMALL_BYTES: usize = 16 << 10;
/// It has a block for every so many bytes, and gives up after the lexer on more tokens a block than
/// these. Authored shaders have a token in three bytes or more, so they are lexed once.
const SMALL_BYTES_PER_BLOCK: usize = 5 << 10;
const SMALL_TOKENS_PER_BLOCK: usize = 2 << 10;
/// It has these for WESL, whose length is not known before it is linked.
const LINKED_BLOCKS: usize = 8;
/// The second constant has these blocks, and one more for every so many bytes of source.
const LEAST_BLOCKS: usize = 12;
const SOURCE_BYTES_PER_BLOCK: usize = 1536;

/// What one use of `shader!` asks for.
pub struct Request<'a>(pub(super) Job<'a>);

/// What `shader!` compiled, in an array of blocks or, once borrowed, a slice of them.
pub struct Results<Blocks: ?Sized = [Block]> {
    /// The blocks that are needed if these were too few, else 0.
    needs: usize,
    contents: Contents,
    blocks: Blocks,
}

impl<'a> Request<'a> {
    /// The request for the union of `wanted`.
    #[must_use]
    #[inline]
    pub const fn new(
        sources: &'a [Source<'a>],
        options: &'a Options<'a>,
        wanted: &[Wanted],
    ) -> Self {
        Self(Job::new(sources, options.choices(), Wanted::union(wanted)))
    }

    /// The blocks for [`Request::first`]: none if the source is long.
    #[must_use]
    #[inline]
    pub const fn tries(&self) -> usize {
        match joined_len(self.0.sources) {
            _ if self.0.needs_linking() => LINKED_BLOCKS,
            bytes @ ..=SMALL_BYTES => 1 + bytes / SMALL_BYTES_PER_BLOCK,
            _ => 0,
        }
    }

    /// Compiles the shader if it is small.
    #[must_use]
    #[inline]
    pub const fn first<const BLOCKS: usize>(&self) -> Results<[Block; BLOCKS]> {
        let mut results = Results {
            needs: 0,
            contents: Contents::EMPTY,
            blocks: [BLANK_BLOCK; BLOCKS],
        };
        results.needs = self.try_in(&mut results.blocks, &mut results.contents);
        results
    }

    /// Returns 0 if the shader was compiled, and else the blocks that it may need.
    #[inline]
    const fn try_in(&self, blocks: &mut [Block], contents: &mut Contents) -> usize {
        let (tokens, mut unfit) = (blocks.len() * SMALL_TOKENS_PER_BLOCK, None);
        if self.0.needs_linking() {
            linking::link(&self.0, &mut Goal::Try(blocks, contents, &mut unfit));
        } else if tokens == 0 || !fixed::compile_small(&self.0, blocks, contents, tokens) {
            unfit = Some(joined_len(self.0.sources));
        }
        match unfit {
            None => 0,
            Some(bytes @ ..=fixed::MAX_BYTES) => LEAST_BLOCKS + bytes / SOURCE_BYTES_PER_BLOCK,
            // The lexer refuses a longer source than it has storage for.
            Some(_) => LEAST_BLOCKS,
        }
    }

    /// Compiles the shader, unless `BLOCKS` is 0.
    #[must_use]
    #[inline]
    pub const fn second<const BLOCKS: usize>(&self) -> Results<[Block; BLOCKS]> {
        let mut results = Results {
            needs: 0,
            contents: Contents::EMPTY,
            blocks: [BLANK_BLOCK; BLOCKS],
        };
        if BLOCKS > 0 {
            fixed::compile(&self.0, &mut results.blocks, &mut results.contents);
        }
        results
    }
}

impl<const BLOCKS: usize> Results<[Block; BLOCKS]> {
    /// The blocks for [`Request::second`].
    #[must_use]
    #[inline]
    pub const fn needs(&self) -> usize {
        self.needs
    }

    /// All that was compiled: here, or else in `second`.
    #[must_use]
    #[inline]
    pub const fn or<'a>(&'a self, second: &'a Results) -> Selection<'a> {
        let results: &Results = if self.needs == 0 { self } else { second };
        // SAFETY: `first` and `second` give both to one compilation, or leave the contents empty.
        // Those of a first try that gave up are not read, since `needs` is then not 0.
        let stored = unsafe { Stored::in_blocks(&results.blocks, &results.contents) };
        Selection::new(stored, stored.wanted())
    }
}
