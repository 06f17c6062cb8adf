//! The working memory of a compilation at run time: one block, which its phases take in turn.
//!
//! A phase thus finds the memory of the one before it in the cache. And an allocator keeps one large
//! block for the next compilation, where glibc gives many small ones back to the system each time.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::cell::{Cell, UnsafeCell};
use core::mem::{self, MaybeUninit};
use core::ops::Range;
use core::slice;

/// The grain of the pool: a line of the cache. Each table starts at one.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Grain([u8; 64]);

/// Memory that is lent like a stack.
pub struct Pool {
    grains: Box<[UnsafeCell<MaybeUninit<Grain>>]>,
    /// No lease has a grain from this one on.
    top: Cell<usize>,
}

impl Pool {
    /// A pool whose pages are not touched until they are lent.
    #[inline]
    pub fn new(bytes: usize) -> Self {
        let grains = Box::new_uninit_slice(bytes / size_of::<Grain>());
        Self {
            // SAFETY: the elements are `MaybeUninit` themselves.
            grains: unsafe { grains.assume_init() },
            top: Cell::new(0),
        }
    }

    /// So many units of a phase's storage, from here if they fit.
    #[inline]
    pub fn room(&self, units: usize) -> Room<'_> {
        let pool = Some(self);
        Room { pool, units }
    }
}

/// How much storage a phase is to have, and where from. A plain number of units has no pool.
#[derive(Clone, Copy)]
pub struct Room<'p> {
    pool: Option<&'p Pool>,
    pub units: usize,
}

impl From<usize> for Room<'_> {
    #[inline]
    fn from(units: usize) -> Self {
        Self { pool: None, units }
    }
}

impl<'p> Room<'p> {
    /// Takes the [`grains`] of some tables from the pool; or nothing, if it has too few.
    #[inline]
    pub fn lease(self, grains: usize) -> Lease<'p> {
        let Some(pool) = self.pool else {
            return Lease(None);
        };
        let start = pool.top.get();
        if grains > pool.grains.len() - start {
            return Lease(None);
        }
        pool.top.set(start + grains);
        Lease(Some((pool, start..start + grains)))
    }
}

/// What a table of this length takes of a pool.
#[inline]
pub fn grains<T>(len: usize) -> usize {
    len.saturating_mul(size_of::<T>())
        .div_ceil(size_of::<Grain>())
}

/// Grains of a pool that no other lease has.
pub struct Lease<'p>(Option<(&'p Pool, Range<usize>)>);

impl Lease<'_> {
    /// All its memory, to be cut into tables.
    #[inline]
    pub fn uncut(&mut self) -> Uncut<'_> {
        let Some((pool, range)) = &self.0 else {
            return Uncut(&mut []);
        };
        let cells = &pool.grains[range.clone()];
        let first = UnsafeCell::raw_get(cells.as_ptr());
        // SAFETY: a pool lends only grains from `top` on, and `top` is past these while this lease
        // lives. The lease is borrowed exclusively for as long as the result.
        Uncut(unsafe { slice::from_raw_parts_mut(first, cells.len()) })
    }
}

impl Drop for Lease<'_> {
    /// The grains can be lent again only if this is the pool's latest lease.
    #[inline]
    fn drop(&mut self) {
        if let Some((pool, range)) = &self.0
            && pool.top.get() == range.end
        {
            pool.top.set(range.start);
        }
    }
}

/// What is left of a lease.
pub struct Uncut<'a>(&'a mut [MaybeUninit<Grain>]);

impl<'a> Uncut<'a> {
    /// A table of `len` times `initial`. If too little is left, it is made in `spare`, where a large
    /// one of zeros touches no page.
    #[inline]
    pub fn table<T: Copy>(&mut self, initial: T, len: usize, spare: &'a mut Vec<T>) -> &'a mut [T] {
        const { assert!(align_of::<T>() <= align_of::<Grain>()) };
        let Some((taken, rest)) = mem::take(&mut self.0).split_at_mut_checked(grains::<T>(len))
        else {
            *spare = vec![initial; len];
            return spare;
        };
        self.0 = rest;
        // SAFETY: `taken` has the size and the alignment of `len` elements, and is given up here.
        let table = unsafe { slice::from_raw_parts_mut(taken.as_mut_ptr().cast(), len) };
        fill(table, initial);
        // SAFETY: `fill` has written every element.
        unsafe { table.assume_init_mut() }
    }
}

/// Writes a few elements and copies those, which is several times as fast as writing each field of all.
#[inline]
fn fill<T: Copy>(table: &mut [MaybeUninit<T>], initial: T) {
    const WRITTEN_BYTES: usize = 256;
    /// What is copied from stays in the first cache.
    const MOST_COPIED_BYTES: usize = 16 << 10;
    let mut done = table.len().min(WRITTEN_BYTES.div_ceil(size_of::<T>()));
    table[..done].fill(MaybeUninit::new(initial));
    while done < table.len() {
        let most = MOST_COPIED_BYTES.div_ceil(size_of::<T>());
        let more = done.min(most).min(table.len() - done);
        table.copy_within(..more, done);
        done += more;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_are_filled_wherever_they_lie() {
        let pool = Pool::new(64 << 10);
        for len in [0, 1, 21, 22, 23, 1000, 5000, 100_000] {
            let (mut one, mut other) = (Vec::new(), Vec::new());
            let needed = grains::<u8>(len) + grains::<[u32; 3]>(len);
            let mut lease = pool.room(1).lease(needed);
            let mut uncut = lease.uncut();
            let bytes = uncut.table(7_u8, len, &mut one);
            let triples = uncut.table([1, 2, 3_u32], len, &mut other);
            assert_eq!(*bytes, *vec![7; len]);
            assert_eq!(*triples, *vec![[1, 2, 3]; len]);
            assert_eq!(other.is_empty(), len <= 5000);
        }
    }

    #[test]
    fn a_grain_is_never_lent_twice() {
        let pool = Pool::new(10 * size_of::<Grain>());
        let lease = |grains| pool.room(1).lease(grains);
        let range = |lease: &Lease<'_>| lease.0.as_ref().map(|(_, range)| range.clone());
        let (first, second) = (lease(2), lease(3));
        drop(first);
        assert_eq!(range(&lease(5)), Some(5..10));
        assert_eq!(range(&lease(6)), None);
        drop(second);
        assert_eq!(range(&lease(6)), Some(2..8));
    }
}
