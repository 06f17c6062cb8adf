//! Override values as the command line and the build file spell them.

use crate::wesl::{Constant, Flag};
use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize, Serializer};
use std::str::FromStr;

/// A value for an override. The compiler checks that the override's type can hold it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    /// Always finite.
    Number(f64),
}

/// `NAME=VALUE`, where the name may be an `@id` in decimal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub name: String,
    pub value: Value,
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('=') {
            Some((name, value)) if !name.trim().is_empty() => Ok(Self {
                name: name.trim().into(),
                value: value.trim().parse()?,
            }),
            _ => Err("expected NAME=VALUE, such as radius=8".into()),
        }
    }
}

/// `VARIANT:ITEM,ITEM`, or `VARIANT` alone. An item is an override's `NAME=VALUE`, a flag's `+NAME`
/// or `-NAME`, or `constants::NAME=VALUE`.
#[derive(Clone, Debug, Default)]
pub struct NamedValues {
    pub name: String,
    pub settings: Vec<Setting>,
    pub flags: Vec<Flag>,
    pub constants: Vec<Constant>,
}

impl FromStr for NamedValues {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, items) = text.split_once(':').unwrap_or((text, ""));
        let mut values = Self {
            name: name.into(),
            ..Self::default()
        };
        for item in items.split_terminator(',').map(str::trim) {
            if let Some(flag) = item.strip_prefix(['+', '-']) {
                let (name, is_on) = (crate::wesl::identifier(flag)?, item.starts_with('+'));
                values.flags.push(Flag { name, is_on });
            } else if let Some(constant) = item.strip_prefix("constants::") {
                values.constants.push(constant.parse()?);
            } else {
                let hint = |cause| {
                    format!("{cause}; a flag is +NAME, and a constant constants::NAME=VALUE")
                };
                values.settings.push(item.parse().map_err(hint)?);
            }
        }
        Ok(values)
    }
}

impl FromStr for Value {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Ok(truth) = text.parse() {
            return Ok(Self::Bool(truth));
        }
        number(text).map(Self::Number).ok_or_else(|| {
            "a value is `true`, `false` or a finite number, such as 8, -0.5, 1e-3 or 0xff".into()
        })
    }
}

/// A decimal or a hexadecimal integer, perhaps with one of WGSL's suffixes.
fn number(text: &str) -> Option<f64> {
    let (sign, magnitude) = text
        .strip_prefix('-')
        .map_or((1.0, text), |rest| (-1.0, rest));
    let value = match magnitude.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => {
            let digits = digits.strip_suffix(['i', 'u']).unwrap_or(digits);
            sign * u64::from_str_radix(digits, 16).ok()? as f64
        }
        _ => text
            .strip_suffix(['i', 'u', 'f', 'h'])
            .unwrap_or(text)
            .parse()
            .ok()?,
    };
    value.is_finite().then_some(value)
}

impl Serialize for Value {
    /// A whole number is written without a fraction, for readers that tell the two apart.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Bool(truth) => serializer.serialize_bool(truth),
            Self::Number(number) if (number as i64 as f64).to_bits() == number.to_bits() => {
                serializer.serialize_i64(number as i64)
            }
            Self::Number(number) => serializer.serialize_f64(number),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            untagged,
            expecting = "expected `true`, `false` or a number, without quotes"
        )]
        enum Written {
            Bool(bool),
            Number(f64),
        }
        match Written::deserialize(deserializer)? {
            Written::Bool(truth) => Ok(Self::Bool(truth)),
            Written::Number(number) if number.is_finite() => Ok(Self::Number(number)),
            Written::Number(_) => Err(de::Error::custom("expected a finite number")),
        }
    }
}
