//! Compiles for `shader!`, in one constant whose size follows that of the source.
//!
//! rustc copies, hashes and caches every byte of a constant, so the results of a typical shader
//! should be small. A function cannot choose the size of what it returns; the macro does, by a
//! `match` on [`Start`]. Nothing here panics: an error travels to the user's item.

use super::output::{BLOCK_WORDS, Block, Contents, Stored};
use super::{Job, fixed};
use crate::projection::Wanted;
use crate::source::joined_len;
use crate::{Options, Source};

/// The most bytes of source for which one block of results is tried.
const SMALL_BYTES: usize = 16 << 10;
/// The most bytes of source that get [`MEDIUM_BLOCKS`].
const MEDIUM_BYTES: usize = 48 << 10;
const MEDIUM_BLOCKS: usize = 16;
/// Room for 256 KiB of source, whatever its tokens are.
const LARGE_BLOCKS: usize = 136;

/// What `shader!` compiled, in an array of blocks or, once borrowed, a slice of them.
pub struct Results<Blocks: ?Sized = [Block]> {
    contents: Contents,
    blocks: Blocks,
}

impl Results {
    #[inline]
    pub(crate) const fn stored(&self) -> Stored<'_> {
        Stored::in_blocks(&self.blocks, &self.contents)
    }
}

/// The results of a small shader, or else the job and the room that it needs.
#[allow(clippy::large_enum_variant, reason = "a constant cannot box")]
#[allow(missing_docs)]
pub enum Start<'a> {
    Done(Results<[Block; 1]>),
    Medium(Later<'a, MEDIUM_BLOCKS>),
    Large(Later<'a, LARGE_BLOCKS>),
}

/// Starts on what one use of `shader!` asks for.
#[must_use]
#[inline]
pub const fn start<'a>(
    sources: &'a [Source<'a>],
    options: &'a Options<'a>,
    wanted: &[Wanted],
) -> Start<'a> {
    let job = Job::new(sources, options, Wanted::union(wanted));
    match joined_len(sources) {
        ..=SMALL_BYTES => {
            let (mut contents, mut blocks) = (Contents::EMPTY, [[0; BLOCK_WORDS]]);
            if fixed::attempt(&job, &mut blocks, &mut contents, 0) {
                return Start::Done(Results { contents, blocks });
            }
            Start::Medium(Later(job))
        }
        bytes if bytes <= MEDIUM_BYTES => Start::Medium(Later(job)),
        _ => Start::Large(Later(job)),
    }
}

/// A job that needs this many blocks.
pub struct Later<'a, const BLOCKS: usize>(Job<'a>);

impl<const BLOCKS: usize> Later<'_, BLOCKS> {
    /// Compiles it.
    #[must_use]
    #[inline]
    pub const fn run(&self) -> Results<[Block; BLOCKS]> {
        let mut results = Results {
            contents: Contents::EMPTY,
            blocks: [[0; BLOCK_WORDS]; BLOCKS],
        };
        fixed::compile(&self.0, &mut results.blocks, &mut results.contents);
        results
    }
}
