//! Numbers to and from their digits, sixteen at a time in one integer, since a loop over the digits
//! costs rustc's interpreter several times as much. As in text, the first digit is in the lowest byte.

/// `0` in every byte. Added to digits below ten, it makes them text.
pub const ZEROS: u128 = u128::from_le_bytes([b'0'; 16]);

/// A decimal number, as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    /// Its digits, as if it had no point.
    pub digits: u64,
    /// How many of them follow the point, if it has one.
    pub places: Option<u32>,
}

/// Reads the first `len` bytes of ASCII `text`, from 1 to 15, if they are digits and at most one point.
#[inline]
pub const fn read_decimal(text: u128, len: u32) -> Option<Decimal> {
    // What `.` becomes is 0x1e. Only a byte that is no digit carries into its top bit.
    let mut x = (text ^ ZEROS) << (128 - 8 * len);
    let others = (x + 0x7676_7676_7676_7676_7676_7676_7676_7676) >> 7_u32
        & 0x0101_0101_0101_0101_0101_0101_0101_0101;
    let places = match others {
        0 => None,
        point if point & (point - 1) == 0 && (x / point) as u8 == 0x1e => {
            // The digits before the point move up over it.
            x = x - point * 0x1e + x % point * 255;
            Some(point.leading_zeros() >> 3_u32)
        }
        _ => return None,
    };
    // Each step joins neighbours, into numbers of 2, 4, 8 and 16 digits.
    x = (x * 10 + (x >> 8_u32)) & 0x00ff_00ff_00ff_00ff_00ff_00ff_00ff_00ff;
    x = (x * 100 + (x >> 16_u32)) & 0x0000_ffff_0000_ffff_0000_ffff_0000_ffff;
    x = (x * 10_000 + (x >> 32_u32)) & 0x0000_0000_ffff_ffff_0000_0000_ffff_ffff;
    let digits = (x * 100_000_000 + (x >> 64_u32)) as u64;
    Some(Decimal { digits, places })
}

/// The values of the sixteen decimal digits of `number`, which has no more.
#[inline]
pub const fn decimal(number: u128) -> u128 {
    // Each step halves every group, dividing them all at once by a multiplication and a shift.
    let mut x = (number / 100_000_000) | (number % 100_000_000) << 64_u32;
    let mut first = (x * 109_951_163) >> 40_u32 & 0x0000_0000_0000_3fff_0000_0000_0000_3fff;
    x = first | (x - first * 10_000) << 32_u32;
    first = (x * 10_486) >> 20_u32 & 0x0000_007f_0000_007f_0000_007f_0000_007f;
    x = first | (x - first * 100) << 16_u32;
    first = (x * 103) >> 10_u32 & 0x000f_000f_000f_000f_000f_000f_000f_000f;
    first | (x - first * 10) << 8_u32
}

/// The text of the sixteen hexadecimal digits of `number`.
#[inline]
pub const fn hexadecimal(number: u64) -> u128 {
    let mut x = number.swap_bytes() as u128;
    x = (x | x << 32_u32) & 0x0000_0000_ffff_ffff_0000_0000_ffff_ffff;
    x = (x | x << 16_u32) & 0x0000_ffff_0000_ffff_0000_ffff_0000_ffff;
    x = (x | x << 8_u32) & 0x00ff_00ff_00ff_00ff_00ff_00ff_00ff_00ff;
    x = (x >> 4_u32 | x << 8_u32) & 0x0f0f_0f0f_0f0f_0f0f_0f0f_0f0f_0f0f_0f0f;
    let letters = (x + 0x0606_0606_0606_0606_0606_0606_0606_0606) >> 4_u32
        & 0x0101_0101_0101_0101_0101_0101_0101_0101;
    // `a` comes 39 after what follows `9`.
    x + ZEROS + letters * 39
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::format;

    proptest! {
        #[test]
        fn digits_are_those_of_the_standard_library(wide: u64, shift in 0..64u32) {
            let number = wide >> shift;
            prop_assert_eq!(&hexadecimal(number).to_le_bytes()[..], format!("{number:016x}").into_bytes());
            let number = u128::from(number) % 10_000_000_000_000_000;
            prop_assert_eq!(&(decimal(number) + ZEROS).to_le_bytes()[..], format!("{number:016}").into_bytes());
        }

        #[test]
        fn only_digits_and_one_point_are_read(text in "[0-9]{1,7}[.ex]?[0-9]{0,6}[.fh]?|\\.[0-9]{1,14}|[0-9]{15}") {
            let mut bytes = [b'u'; 16];
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            let expected = text.replacen('.', "", 1).parse().ok().map(|digits| Decimal {
                digits,
                places: text.split_once('.').map(|(_, after)| after.len() as u32),
            });
            prop_assert_eq!(read_decimal(u128::from_le_bytes(bytes), text.len() as u32), expected);
        }
    }
}
