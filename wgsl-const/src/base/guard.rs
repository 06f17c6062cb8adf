//! The guards that a shader can be compiled without.

use super::support::spelled;

spelled! {
    /// Something that compiled code does to be safe whatever it is given, at a cost in speed.
    /// [`Options::without`](crate::Options::without) leaves it out.
    #[non_exhaustive]
    pub enum Guard {
        IndexClamps = "index-clamps", LoopCaps = "loop-caps", WorkgroupZeroing = "workgroup-zeroing",
    }
}

/// The guards that are left out: a bit for each by its discriminant.
#[derive(Clone, Copy, Debug)]
pub struct Unguarded(pub u32);

impl Unguarded {
    /// The set with `guard` in it.
    #[inline]
    pub const fn and(self, guard: Guard) -> Self {
        Self(self.0 | 1 << guard as u32)
    }

    /// Whether the code still has `guard`.
    #[inline]
    pub const fn keeps(self, guard: Guard) -> bool {
        self.0 >> guard as u32 & 1 == 0
    }
}

impl core::fmt::Display for Guard {
    #[inline]
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.pad(self.name())
    }
}
