//! The few stand-ins for what `const fn` lacks: `?`, `==` on slices, and `Vec`.

mod slices;

pub use slices::{bytes_of, bytes_of_mut, copy_to, slice, tail_mut};

/// `?` for `const fn`.
macro_rules! attempt {
    ($step:expr) => {
        match $step {
            Ok(done) => done,
            Err(why) => return Err(why),
        }
    };
}
pub(crate) use attempt;

/// The error of a phase that keeps its diagnostic aside, since a large `Result` is slow to return.
#[derive(Clone, Copy)]
pub struct Stop;

/// `Ok(())`, which the interpreter loads two turns faster than it builds it.
pub const DONE: Result<(), Stop> = Ok(());

/// Declares the working memory of one phase, as `name: Element = initial; slots per unit,`.
///
/// It defines `Arenas`, the slices that the phase borrows, and the two owners that lend them:
/// `Fixed<UNITS>` for constant evaluation and `Heap` for run time. A phase may rely on the initial
/// values, so an owner serves one run.
macro_rules! arenas {
    ($($(#[doc = $doc:literal])* $(#[cfg($on:meta)])? $name:ident: $element:ty = $initial:expr; $per_unit:expr,)+) => {
        /// Borrowed working memory.
        pub struct Arenas<'a> {
            $($(#[doc = $doc])* $(#[cfg($on)])? pub $name: &'a mut [$element],)+
        }

        impl Arenas<'_> {
            /// Lends the memory on, so that what a phase leaves in it can be read afterwards.
            #[inline]
            #[allow(dead_code, reason = "only some phases leave results in their arenas")]
            pub const fn lend(&mut self) -> Arenas<'_> {
                Arenas { $($(#[cfg($on)])? $name: self.$name,)+ }
            }
        }

        /// Working memory of a size known to rustc.
        pub struct Fixed<const UNITS: usize> {
            $($(#[cfg($on)])? $name: [[$element; $per_unit]; UNITS],)+
        }

        impl<const UNITS: usize> Fixed<UNITS> {
            /// Fills `place` and lends it. A constructor would fill it and then copy it twice.
            #[inline]
            pub const fn lend(place: &mut core::mem::MaybeUninit<Self>) -> Arenas<'_> {
                let this = place as *mut core::mem::MaybeUninit<Self> as *mut Self;
                // SAFETY: `place` is borrowed exclusively for as long as the result, and each field
                // is written before it is borrowed. The elements are `Copy`, so no assignment drops
                // anything. An array of arrays is laid out as one array of all their elements.
                unsafe {
                    $($(#[cfg($on)])? { (*this).$name = [[$initial; $per_unit]; UNITS]; })+
                    Arenas { $($(#[cfg($on)])? $name: &mut *(
                        // Of `()`, so that rustc need not instantiate it for each element type.
                        core::ptr::slice_from_raw_parts_mut(
                            &raw mut (*this).$name as *mut (),
                            UNITS * ($per_unit),
                        ) as *mut [$element]
                    ),)+ }
                }
            }
        }

        /// The slots of each table at run time.
        #[cfg(any(test, feature = "runtime"))]
        #[derive(Clone, Copy)]
        pub struct Capacities {
            $($(#[cfg($on)])? pub $name: usize,)+
        }

        #[cfg(any(test, feature = "runtime"))]
        impl Capacities {
            /// Those of so many units.
            #[inline]
            pub fn of(units: usize) -> Self {
                Self { $($(#[cfg($on)])? $name: ($per_unit) * units,)+ }
            }
        }

        /// Working memory of a size chosen at run time: in a pool, or else each table on its own.
        #[cfg(any(test, feature = "runtime"))]
        pub struct Heap<'p> {
            lease: $crate::base::pool::Lease<'p>,
            capacities: Capacities,
            $($(#[cfg($on)])? $name: alloc::vec::Vec<$element>,)+
        }

        #[cfg(any(test, feature = "runtime"))]
        impl<'p> Heap<'p> {
            /// Unused memory.
            #[inline]
            #[allow(dead_code, reason = "some phases get other capacities")]
            pub fn new(room: impl Into<$crate::base::pool::Room<'p>>) -> Self {
                let room = room.into();
                Self::with_capacities(room, Capacities::of(room.units))
            }

            /// As [`Heap::new`], for a phase that finds out itself if one of these is too short.
            #[inline]
            pub fn with_capacities(room: $crate::base::pool::Room<'p>, capacities: Capacities) -> Self {
                let mut grains = 0;
                $($(#[cfg($on)])? { grains += $crate::base::pool::grains::<$element>(capacities.$name); })+
                Self { lease: room.lease(grains), capacities, $($(#[cfg($on)])? $name: alloc::vec::Vec::new(),)+ }
            }

            /// Fills the memory and lends it to its phase.
            #[inline]
            pub fn lend(&mut self) -> Arenas<'_> {
                let mut uncut = self.lease.uncut();
                Arenas { $($(#[cfg($on)])? $name: uncut.table($initial, self.capacities.$name, &mut self.$name),)+ }
            }
        }
    };
}
pub(crate) use arenas;

/// Declares an enum whose variants have a spelling in WGSL, with look-ups in both directions.
macro_rules! spelled {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident { $($variant:ident = $spelling:literal,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $visibility enum $name {
            $(#[doc = concat!("`", $spelling, "`")] $variant,)+
        }

        #[allow(dead_code, reason = "not every enum needs every look-up")]
        impl $name {
            /// Every variant, in the order of its discriminant.
            pub(crate) const ALL: &'static [Self] = {
                static ALL: &[$name] = &[$($name::$variant,)+];
                ALL
            };
            /// Every spelling, in the same order.
            pub(crate) const NAMES: &'static [&'static str] = {
                static NAMES: &[&str] = &[$($spelling,)+];
                NAMES
            };
            /// How many variants there are.
            pub(crate) const COUNT: usize = {
                enum Order { $($variant,)+ Count }
                Order::Count as usize
            };

            /// Its spelling; for a part of the language, the one in WGSL.
            #[inline]
            #[must_use]
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// The variant that WGSL spells `text`. A linear search: not for hot paths.
            #[inline]
            pub(crate) const fn from_name(text: &[u8]) -> Option<Self> {
                match $crate::base::support::position(Self::NAMES, text) {
                    Some(index) => Some(Self::ALL[index]),
                    None => None,
                }
            }
        }
    };
}
pub(crate) use spelled;

/// Declares a set of named codes that is matched like an enum. The interpreter reads an enum's
/// discriminant by searching its variants, which takes one to three turns; it compares a byte in half.
///
/// After `, enum Name` it also declares the codes as an enum. `Name::Code as u8` is a literal to the
/// interpreter, where it would look a constant up.
macro_rules! coded {
    (@order [] $($code:ident)+) => {};
    (@order [$order:ident] $($code:ident)+) => {
        #[allow(dead_code)]
        pub(crate) enum $order { $($code,)+ PastLast }
    };
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident $(, enum $order:ident)? {
            $($(#[$doc:meta])* $code:ident $(= $spelling:literal)?,)+
        }
    ) => {
        $crate::base::support::coded!(@order [$($order)?] $($code)+);

        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility struct $name(pub u8);

        const _: () = {
            $crate::base::support::coded!(@order [Order] $($code)+);

            #[allow(non_upper_case_globals, dead_code, reason = "they stand for variants")]
            impl $name {
                $($(#[$doc])* pub const $code: Self = Self(Order::$code as u8);)+
                /// How many codes there are.
                pub const COUNT: usize = Order::PastLast as usize;
                /// Their spellings, if they have them.
                pub const NAMES: &'static [&'static str] = &[$($($spelling,)?)+];
            }
        };
    };
}
pub(crate) use coded;

/// Whether two byte strings are the same.
#[inline]
pub const fn equal(mut left: &[u8], mut right: &[u8]) -> bool {
    while let [a, left_rest @ ..] = left {
        match right {
            [b, right_rest @ ..] if *a == *b => right = right_rest,
            _ => return false,
        }
        left = left_rest;
    }
    matches!(right, [])
}

/// Where `text` stands among `names`.
#[inline]
pub const fn position(mut names: &[&str], text: &[u8]) -> Option<usize> {
    let mut index = 0;
    while let [name, rest @ ..] = names {
        if equal(name.as_bytes(), text) {
            return Some(index);
        }
        names = rest;
        index += 1;
    }
    None
}

/// The least multiple of `alignment`, a power of two, that is at least `offset`.
#[inline]
pub const fn round_up(alignment: u32, offset: u64) -> u64 {
    let mask = alignment as u64 - 1;
    (offset + mask) & !mask
}

/// Sorts the first `len` keys by Shell's method, which costs little if they are nearly in order.
#[inline]
pub const fn sort(keys: &mut [u128], len: usize) {
    if len > 1 {
        shell_sort(keys, len);
    }
}

#[inline]
const fn shell_sort(keys: &mut [u128], len: usize) {
    let mut gap = 1;
    while gap < len / 9 {
        gap = 3 * gap + 1;
    }
    while gap > 0 {
        let mut next = gap;
        while next < len {
            let key = keys[next];
            let mut at = next;
            while at >= gap && keys[at - gap] > key {
                keys[at] = keys[at - gap];
                at -= gap;
            }
            keys[at] = key;
            next += 1;
        }
        gap /= 3;
    }
}
