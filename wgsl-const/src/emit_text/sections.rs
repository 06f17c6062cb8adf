//! The order of a module's text. A section is written after those that use it, so that it holds only
//! what they mention, and is then moved before them.

/// A key that sorts definitions so that each follows its parts, and otherwise by first mention. Its
/// low 32 bits are `id`.
#[inline]
pub const fn definition_key(depth: u16, mention: usize, id: u32) -> u128 {
    (depth as u128) << 96_u32 | (mention as u128) << 32_u32 | id as u128
}

/// Reverses the order of the sections of `out` that stop at each of `ends`, by way of the room after
/// the last. Returns whether there was enough.
#[inline]
pub const fn reverse_sections(out: &mut [u8], mut ends: &[usize]) -> bool {
    let &[.., len] = ends else { return true };
    let room = out.len();
    let out = out.as_mut_ptr();
    while let [start, later @ ..] = ends
        && let [end, ..] = later
    {
        let (start, moved) = (*start, *end - *start);
        assert!(start <= *end && *end <= len && len <= room);
        if moved > room - len {
            return false;
        }
        if moved != 0 {
            // SAFETY: `start <= end <= len`, and `len + moved` is within `out`, so every range is too.
            // `copy` allows overlap. `copy_within` is not `const`, and `rotate_right` is a byte loop.
            unsafe {
                core::ptr::copy(out.add(start), out.add(len), moved);
                core::ptr::copy(out, out.add(moved), start);
                core::ptr::copy(out.add(len), out, moved);
            }
        }
        ends = later;
    }
    true
}
