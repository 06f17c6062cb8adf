//! The soft floats against the host's: hardware arithmetic, `str::parse` and the standard library's
//! elementary functions. binary16 is checked against exact `f64` arithmetic and a search of its values.

use super::print::Digits;
use super::{Format::*, *};
use crate::base::wide::{Piece, Text};
use proptest::prelude::*;
use std::{format, string::String, vec::Vec};

fn value(format: Format, bits: u64) -> f64 {
    match format {
        Double => f64::from_bits(bits),
        Single => f32::from_bits(bits as u32).into(),
        Half => {
            let (biased, fraction) = ((bits >> 10) as i32 & 31, (bits & 1023) as f64);
            let magnitude = match biased {
                0 => fraction / 16_777_216.0,
                _ => (1024.0 + fraction) * (1u64 << biased) as f64 / 33_554_432.0,
            };
            if bits & 0x8000 == 0 {
                magnitude
            } else {
                -magnitude
            }
        }
    }
}

#[test]
fn the_largest_values() {
    assert_eq!(largest(Half), 0x7bff);
    assert_eq!(largest(Single), f32::MAX.to_bits().into());
    assert_eq!(largest(Double), f64::MAX.to_bits());
}

/// The reference rounding of an `f64`.
fn narrow(format: Format, x: f64) -> Result<u64, FloatError> {
    if x.abs() > value(format, largest(format)) {
        return Err(FloatError::Overflow);
    }
    Ok(match format {
        Double => x.to_bits(),
        Single => (x as f32).to_bits().into(),
        Half => {
            let below = (0..15).rev().fold(0, |found, bit| {
                if value(Half, found | 1 << bit) <= x.abs() {
                    found | 1 << bit
                } else {
                    found
                }
            });
            let midpoint = (value(Half, below) + value(Half, below + 1)) / 2.0;
            let up = x.abs() > midpoint || (x.abs() == midpoint && below % 2 == 1);
            (below + u64::from(up)) | u64::from(x.is_sign_negative()) << 15
        }
    })
}

fn hex(format: Format, a: u64) -> String {
    let mut buffer = [0; 64];
    let mut text = Text::new(&mut buffer);
    put_hex(&mut text, format, a, Piece::EMPTY);
    let len = text.len;
    String::from_utf8(buffer[..len].to_vec()).unwrap()
}

fn text(digits: Digits) -> String {
    String::from_utf8(digits.bytes[..digits.len].to_vec()).unwrap()
}

fn parse_signed(format: Format, text: &str) -> Result<u64, FloatError> {
    match text.strip_prefix('-') {
        Some(magnitude) => parse(format, magnitude.as_bytes()).map(|bits| neg(format, bits)),
        None => parse(format, text.as_bytes()),
    }
}

/// Finite values, weighted towards short significands, ordinary sizes and both ends of the range.
fn finite(format: Format) -> impl Strategy<Value = u64> + Clone {
    let (fraction_bits, sign_bit) = fields!(format);
    let top = largest(format) >> fraction_bits;
    let biased = prop_oneof![0..=top, top / 2 - 8..top / 2 + 12, 0..2u64, top - 1..=top];
    (any::<bool>(), biased, any::<u64>(), 0..=fraction_bits, 0..4).prop_map(
        move |(negative, biased, random, cut, style)| {
            let fraction =
                [random, random, random >> cut << cut, !(random >> 12 >> cut)][style as usize];
            u64::from(negative) << sign_bit
                | biased << fraction_bits
                | fraction & ((1 << fraction_bits) - 1)
        },
    )
}

fn operands() -> impl Strategy<Value = (Format, u64, u64)> {
    prop_oneof![Just(Half), Just(Single), Just(Double)]
        .prop_flat_map(|format| (Just(format), finite(format), finite(format)))
}

fn assert_within_one_ulp(format: Format, ours: Result<u64, FloatError>, host: f64, what: &str) {
    match (ours, narrow(format, host)) {
        (Err(FloatError::Domain), _) => assert!(!host.is_finite(), "{what}"),
        (Ok(ours), Ok(expected)) if !host.is_nan() => {
            // In binary64 the host's own error, up to 2 ULP in the hyperbolic functions, shows too.
            let allowed = if format == Double { 2 } else { 1 };
            assert!(
                rank(format, ours).abs_diff(rank(format, expected)) <= allowed,
                "{what}: {ours:x} {expected:x}"
            );
        }
        (Err(FloatError::Overflow), Ok(expected)) => {
            assert_eq!(abs(format, expected), largest(format), "{what}")
        }
        (ours, expected) => assert!(
            ours == expected && !host.is_nan(),
            "{what}: {ours:x?} {expected:x?}"
        ),
    }
}

type HostFunction = fn(f64) -> f64;

const FUNCTIONS: [(Elementary, HostFunction); 19] = [
    (Elementary::Acos, f64::acos),
    (Elementary::Acosh, |x| match x {
        ..1.0 => f64::NAN,
        1e9.. => x.ln() + core::f64::consts::LN_2,
        _ => ((x - 1.0) + ((x - 1.0) * (x + 1.0)).sqrt()).ln_1p(),
    }),
    (Elementary::Asin, f64::asin),
    (Elementary::Asinh, |x| {
        if x.abs() > 1e9 {
            (x.abs().ln() + core::f64::consts::LN_2).copysign(x)
        } else {
            x.asinh()
        }
    }),
    (Elementary::Atan, f64::atan),
    (Elementary::Atanh, |x| x.abs().atanh().copysign(x)),
    (Elementary::Cos, f64::cos),
    (Elementary::Cosh, f64::cosh),
    (Elementary::Degrees, f64::to_degrees),
    (Elementary::Exp, f64::exp),
    (Elementary::Exp2, f64::exp2),
    (Elementary::InverseSqrt, |x| 1.0 / x.sqrt()),
    (Elementary::Log, f64::ln),
    (Elementary::Log2, f64::log2),
    (Elementary::Radians, f64::to_radians),
    (Elementary::Sin, f64::sin),
    (Elementary::Sinh, f64::sinh),
    (Elementary::Tan, f64::tan),
    (Elementary::Tanh, f64::tanh),
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 10_000, failure_persistence: None, ..ProptestConfig::default() })]

    // Rounding to binary64 first is harmless: it has more than twice the digits of the narrower formats.
    #[test]
    fn arithmetic_matches_hardware((format, a, b) in operands()) {
        let (x, y) = (value(format, a), value(format, b));
        let mut results = Vec::from([(add(format, a, b), x + y), (sub(format, a, b), x - y), (mul(format, a, b), x * y)]);
        if y == 0.0 {
            prop_assert_eq!([div(format, a, b), rem(format, a, b)], [Err(FloatError::DivisionByZero); 2]);
        } else {
            results.push((div(format, a, b), x / y));
            let (x32, y32) = (x as f32, y as f32);
            let remainder = if format == Double { x - y * (x / y).trunc() } else { (x32 - y32 * (x32 / y32).trunc()).into() };
            // Near the largest value, the product can overflow here and round back down on the host.
            if format == Half || abs(format, a) < largest(format) - 2 {
                results.push((rem(format, a, b), remainder));
            }
        }
        for (ours, host) in results {
            let rounded_to_largest = host.abs() == value(format, largest(format));
            if !(rounded_to_largest && ours == Err(FloatError::Overflow)) {
                prop_assert_eq!(ours, narrow(format, host));
            }
        }
        prop_assert_eq!(sqrt(format, a), if x < 0.0 { Err(FloatError::Domain) } else { narrow(format, x.sqrt()) });
        prop_assert_eq!(Some(rank(format, a).cmp(&rank(format, b))), x.partial_cmp(&y));
    }

    #[test]
    fn conversions_match_hardware((format, a, _) in operands(), integer: i64, shift in 0..64u32, power in -300..300i32) {
        let x = value(format, a);
        for to in [Half, Single, Double] {
            prop_assert_eq!(convert(format, to, a), narrow(to, x));
        }
        prop_assert_eq!(super::narrow(x.to_bits()), narrow(Single, x));
        prop_assert_eq!(to_i64(format, a), x as i64);
        let integer = integer >> shift;
        prop_assert_eq!(from_i64(Double, integer), Ok((integer as f64).to_bits()));
        prop_assert_eq!(from_i64(Single, integer), Ok((integer as f32).to_bits().into()));
        prop_assert_eq!(from_i64(Half, integer), narrow(Half, integer as f64));
        for (rounding, host) in [(Rounding::Trunc, x.trunc()), (Rounding::Floor, x.floor()), (Rounding::Ceil, x.ceil()), (Rounding::Nearest, x.round_ties_even())] {
            prop_assert_eq!(Ok(to_whole(format, a, rounding)), narrow(format, host));
        }
        prop_assert_eq!(ldexp(format, a, power.into()), narrow(format, x * f64::from(power).exp2()));
        let (fraction, power) = frexp(format, a);
        prop_assert!(x == 0.0 || (0.5..1.0).contains(&value(format, fraction).abs()));
        prop_assert_eq!(ldexp(format, fraction, power.into()), Ok(a));
    }

    #[test]
    fn decimal_literals_match_str_parse(literal in "([0-9]{1,8}\\.[0-9]{0,8}|[0-9]{0,25}\\.[0-9]{1,25}|[0-9]{1,4})([eE][-+]?[0-3]?[0-9]{1,2})?") {
        let (double, single) = (literal.parse::<f64>().unwrap(), literal.parse::<f32>().unwrap());
        prop_assert_eq!(parse(Double, literal.as_bytes()), narrow(Double, double));
        prop_assert_eq!(parse(Single, literal.as_bytes()), narrow(Single, double).map(|_| single.to_bits().into()));
    }

    #[test]
    fn a_distant_digit_breaks_a_tie((format, a, _) in operands()) {
        let a = abs(format, a);
        if format != Double && a != largest(format) {
            let midpoint = format!("{:.900}", (value(format, a) + value(format, a + 1)) / 2.0);
            prop_assert_eq!(parse(format, midpoint.as_bytes()), Ok(a + a % 2));
            prop_assert_eq!(parse(format, format!("{midpoint}1").as_bytes()), Ok(a + 1));
        } else {
            prop_assert_eq!(parse(format, format!("{:.1100}1", value(format, a)).as_bytes()), Ok(a));
        }
    }

    #[test]
    fn printed_text_reads_back((format, a, _) in operands()) {
        prop_assert_eq!(parse_signed(format, &hex(format, a)), Ok(a));
        let printed = text(decimal(format, a));
        prop_assert!(printed.contains(['.', 'e']), "{}", printed);
        prop_assert_eq!(narrow(format, printed.parse().unwrap()), Ok(a), "{}", printed);
        prop_assert_eq!(parse_signed(format, &printed), Ok(a));
    }

    #[test]
    fn elementary_functions_are_within_one_ulp((format, a, b) in operands()) {
        let (x, y) = (value(format, a), value(format, b));
        for (function, host) in FUNCTIONS {
            assert_within_one_ulp(format, elementary(format, function, a), host(x), &format!("{function:?}({x:e})"));
        }
        assert_within_one_ulp(format, atan2(format, a, b), x.atan2(y), "atan2");
        if x != 0.0 {
            assert_within_one_ulp(format, pow(format, abs(format, a), b), x.abs().powf(y), "pow");
        }
    }
}

#[test]
fn every_half_reads_back_from_both_spellings() {
    for a in (0..=0xffff).filter(|&a| is_finite(Half, a)) {
        assert_eq!(parse_signed(Half, &hex(Half, a)), Ok(a));
        let printed = text(decimal(Half, a));
        assert_eq!(
            narrow(Half, printed.parse::<f32>().unwrap().into()),
            Ok(a),
            "{printed}"
        );
    }
}

#[test]
fn the_short_way_to_decimal_gives_the_same_text() {
    let powers_of_two = (114..147u32).map(|biased| biased << 23);
    let edges = powers_of_two.flat_map(|a| [a, a + 1, a + 0x7f_ffff]);
    let short = (1..20_000u16).map(|n| (f32::from(n) / 1000.0).to_bits());
    for a in (114 << 23..147 << 23)
        .step_by(997)
        .chain(edges)
        .chain(short)
    {
        for a in [a, a | 1 << 31] {
            let short = short_decimal(a).unwrap();
            assert!(
                short == Piece::new(&text(decimal(Single, a.into()))),
                "{a:#x}"
            );
        }
    }
}

#[test]
fn printed_text_is_short() {
    for expected in [
        "0.0",
        "-0.0",
        "1.0",
        "0.2126",
        "-255.5",
        "3.1415927",
        "0.001",
        "1e-10",
        "1e+10",
        "1e-45",
        "16777216.0",
        "3.4028234e+38",
    ] {
        assert_eq!(
            text(decimal(Single, parse_signed(Single, expected).unwrap())),
            expected
        );
    }
    for expected in ["0x0p+0", "-0x1.8p+1", "0x1p-149", "0x1.fffffep+127"] {
        assert_eq!(
            hex(Single, parse_signed(Single, expected).unwrap()),
            expected
        );
    }
}

#[test]
fn literals_at_the_edges() {
    use FloatError::{Inexact, Overflow};
    let padded = format!("0.{}1e5001", "0".repeat(5000));
    let long_hex = format!("0x1{}p-400", "0".repeat(100));
    for (format, literal, expected) in [
        (Single, "3.4028234663852886e38", Ok(largest(Single))),
        (Single, "3.4028235e38", Err(Overflow)),
        (Half, "65504", Ok(largest(Half))),
        (Half, "65504.1", Err(Overflow)),
        (Double, "1.7976931348623158e308", Ok(largest(Double))),
        (Double, "1.7976931348623159e308", Err(Overflow)),
        (Double, "2.4703282292062327e-324", Ok(0)),
        (Double, "2.4703282292062328e-324", Ok(1)),
        (Double, "1e99999999999999999999999", Err(Overflow)),
        (Double, "1e-99999999999999999999999", Ok(0)),
        (Double, "0e99999999999999999999999", Ok(0)),
        (Double, &padded, Ok(one(Double))),
        (Single, &long_hex, Ok(one(Single))),
        (Single, "0X.Ap1", Ok(1.25f32.to_bits().into())),
        (Single, "0x0p99999999999999999999", Ok(0)),
        (Single, "0x1p128", Err(Overflow)),
        (Single, "0x1.000001p0", Err(Inexact)),
        (Single, "0x1.8p-149", Err(Inexact)),
        (Single, "0x1p-200", Err(Inexact)),
        (
            Half,
            "0x1.0000000000000000000000000000000000001p0",
            Err(Inexact),
        ),
        (Double, "0x1.00000000000008p0", Ok(one(Double))),
        (
            Double,
            "0x1.000000000000080000000000000000000001p0",
            Ok(one(Double) + 1),
        ),
    ] {
        assert_eq!(parse(format, literal.as_bytes()), expected, "{literal}");
    }
}

#[test]
fn overflow_starts_just_beyond_the_largest_value() {
    for format in [Half, Single, Double] {
        let (top, unit) = (largest(format), one(format));
        assert_eq!(add(format, top, 1), Err(FloatError::Overflow));
        let results = [
            add(format, top, 0),
            sub(format, top, 1),
            mul(format, top, unit),
            div(format, top, unit),
            pow(format, top, unit),
        ];
        assert_eq!(results, [Ok(top); 5]);
    }
}

#[test]
fn integer_conversion_saturates_at_a_value_of_the_float_type() {
    let (min, max) = (i32::MIN.into(), i32::MAX.into());
    let huge = 1e20f32.to_bits().into();
    assert_eq!(to_integer(Single, huge, min, max), 2_147_483_520);
    assert_eq!(to_integer(Single, neg(Single, huge), min, max), min);
    assert_eq!(to_integer(Single, huge, 0, u32::MAX.into()), 4_294_967_040);
    assert_eq!(to_integer(Double, 1e20f64.to_bits(), min, max), max);
    assert_eq!(to_integer(Half, largest(Half), min, max), 65504);
}

#[test]
fn representable_answers_are_exact() {
    use Elementary::*;
    for format in [Half, Single, Double] {
        let bits = |x| narrow(format, x).unwrap();
        for (function, x, expected) in [
            (Exp2, 3.0, 8.0),
            (Exp2, -24.0, value(Half, 1)),
            (Log2, 8.0, 3.0),
            (Log, 1.0, 0.0),
            (Exp, 0.0, 1.0),
            (Cos, 0.0, 1.0),
            (Cosh, 0.0, 1.0),
            (Sin, -0.0, -0.0),
            (Acos, 1.0, 0.0),
            (Acosh, 1.0, 0.0),
            (InverseSqrt, 16.0, 0.25),
        ] {
            assert_eq!(
                elementary(format, function, bits(x)),
                Ok(bits(expected)),
                "{function:?}({x})"
            );
        }
        for (base, power, expected) in [
            (2.0, 3.0, 8.0),
            (10.0, 3.0, 1000.0),
            (81.0, 0.25, 3.0),
            (7.0, 0.0, 1.0),
            (0.0, 2.0, 0.0),
        ] {
            assert_eq!(pow(format, bits(base), bits(power)), Ok(bits(expected)));
        }
        for (base, power) in [(-2.0, 2.0), (0.0, 0.0), (0.0, -1.0)] {
            assert_eq!(
                pow(format, bits(base), bits(power)),
                Err(FloatError::Domain)
            );
        }
    }
}

#[test]
fn the_hardest_angle_is_reduced_exactly() {
    // The binary64 value nearest to a multiple of pi / 2.
    let angle = 6_381_956_970_095_103.0 * 797f64.exp2();
    assert_eq!(
        elementary(Double, Elementary::Cos, angle.to_bits()),
        Ok((-4.687_165_924_254_628e-19f64).to_bits())
    );
}
