//! Compiles for `shader!`, into results whose size follows that of the source.
//!
//! rustc copies, hashes and caches every byte of a constant, so the results of a typical shader
//! should be small. The macro therefore has two constants. The first tries as many blocks as
//! such a source usually needs, and the second, which is mostly empty, has as many as it may need.
//! Nothing here panics: an error travels to the user's item.

use super::output::{BLOCK_WORDS, Block, Contents, Stored};
use super::{Job, fixed};
use crate::freeze::Selection;
use crate::projection::Wanted;
use crate::source::joined_len;
use crate::{Options, Source};

/// The most bytes of source that the first constant tries.
const SMALL_BYTES: usize = 16 << 10;
/// It has a block for every so many bytes, and gives up after the lexer on more tokens a block than
/// these. Authored shaders have a token in three bytes or more, so they are lexed once.
const SMALL_BYTES_PER_BLOCK: usize = 5 << 10;
const SMALL_TOKENS_PER_BLOCK: usize = 2 << 10;
/// The second constant has these blocks, and one more for every so many bytes of source.
const LEAST_BLOCKS: usize = 12;
const SOURCE_BYTES_PER_BLOCK: usize = 1536;

/// What one use of `shader!` asks for.
pub struct Request<'a>(Job<'a>);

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
        Self(Job::new(sources, options, Wanted::union(wanted)))
    }

    /// The blocks for [`Request::first`]: none if the source is long.
    #[must_use]
    #[inline]
    pub const fn tries(&self) -> usize {
        match joined_len(self.0.sources) {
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
            blocks: [[0; BLOCK_WORDS]; BLOCKS],
        };
        if BLOCKS == 0
            || !fixed::compile_small(
                &self.0,
                &mut results.blocks,
                &mut results.contents,
                BLOCKS * SMALL_TOKENS_PER_BLOCK,
            )
        {
            let bytes = joined_len(self.0.sources);
            // The lexer refuses a longer source than it has storage for.
            let lexed = if bytes > fixed::MAX_BYTES { 0 } else { bytes };
            results.needs = LEAST_BLOCKS + lexed / SOURCE_BYTES_PER_BLOCK;
        }
        results
    }

    /// Compiles the shader, unless `BLOCKS` is 0.
    #[must_use]
    #[inline]
    pub const fn second<const BLOCKS: usize>(&self) -> Results<[Block; BLOCKS]> {
        let mut results = Results {
            needs: 0,
            contents: Contents::EMPTY,
            blocks: [[0; BLOCK_WORDS]; BLOCKS],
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
        Selection::new(
            Stored::in_blocks(&results.blocks, &results.contents),
            results.contents.wanted,
        )
    }
}
