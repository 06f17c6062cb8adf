//! The slots at which an entry point takes its resources. The emitter and reflection both count here.
//!
//! Buffers, textures and samplers each count from 0. The immediate variable comes first. Then come
//! the resources that the entry point uses, by group and binding. A group with a runtime-sized
//! buffer is followed by one more buffer, its table of sizes.

/// The attribute that a slot stands in.
#[derive(Clone, Copy)]
pub enum SlotKind {
    Buffer,
    Texture,
    Sampler,
}

/// Hands out one entry point's slots.
pub struct Slots {
    /// The next free slot of each [`SlotKind`].
    next: [u32; 3],
    needs_sizes: bool,
}

impl Slots {
    /// The buffer slot of the immediate variable.
    pub const IMMEDIATE: u32 = 0;

    #[inline]
    pub const fn new(has_immediate: bool) -> Self {
        Self {
            next: [has_immediate as u32, 0, 0],
            needs_sizes: false,
        }
    }

    /// The slot of the next resource, by group and binding.
    #[inline]
    pub const fn take(&mut self, kind: SlotKind, is_runtime_sized: bool) -> u32 {
        self.needs_sizes |= is_runtime_sized;
        let next = &mut self.next[kind as usize];
        *next += 1;
        *next - 1
    }

    /// After a group's last resource: the buffer slot of its table of sizes, if it has one.
    #[inline]
    pub const fn end_group(&mut self) -> Option<u32> {
        if !self.needs_sizes {
            return None;
        }
        self.needs_sizes = false;
        Some(self.take(SlotKind::Buffer, false))
    }
}
