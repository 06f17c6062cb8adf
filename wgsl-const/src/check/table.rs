//! One hash table for all that the checker interns or must find by a key.

use crate::lexer::modulus;

/// Enough for every constant, type, member, binding, location and id that a unit can hold.
pub const SLOTS_PER_UNIT: usize = 128;

/// What a key is for. It goes into the key's low byte, so that no key is 0.
#[derive(Clone, Copy)]
pub enum Kind {
    Scalar = 1,
    Composite,
    Zero,
    Array,
    Buffer,
    Pointer,
    Texture,
    BuiltinResult,
    Member,
    Binding,
    Location,
    OverrideId,
    BindingArray,
    RayType,
}

/// A key of up to three words.
macro_rules! key {
    ($kind:ident, $a:expr $(, $b:expr $(, $c:expr)?)?) => {
        $crate::check::table::Kind::$kind as u128 | ($a as u128) << 8_u32
            $(| ($b as u128) << 40_u32 $(| ($c as u128) << 72_u32)?)?
    };
}
pub(super) use key;

/// A map from keys to numbers, in which every key starts at 0.
pub struct Table<'a> {
    keys: &'a mut [u128],
    found: &'a mut [u32],
    modulus: u128,
}

impl<'a> Table<'a> {
    #[inline]
    pub const fn new(keys: &'a mut [u128], found: &'a mut [u32]) -> Self {
        Self {
            modulus: modulus(keys.len()),
            keys,
            found,
        }
    }

    /// The number for `key`. The key takes a slot from now on.
    #[inline]
    pub const fn entry(&mut self, key: u128) -> &mut u32 {
        let mut slot = (key % self.modulus) as usize;
        loop {
            let held = &mut self.keys[slot];
            if *held == 0 {
                *held = key;
            } else if *held != key {
                // Neighbouring keys have neighbouring slots, so the step depends on the key too.
                slot = ((slot as u128 + 1 + key % 1021) % self.modulus) as usize;
                continue;
            }
            return &mut self.found[slot];
        }
    }
}
