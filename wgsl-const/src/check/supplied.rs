//! The values that the options give to overrides and to module-scope `const` declarations. Either
//! keeps the type that it has in the shader.

use super::{Checked, Checker, fail};
use crate::base::choices::{OverrideKey, OverrideValue};
use crate::base::float::{self, Format};
use crate::base::support::{DONE, attempt, equal, slice};
use crate::ir::diagnostic::{Arg, Code, Diagnostic, Place, problem};
use crate::ir::{NameId, Scalar, TokenId, TypeId, Value, fold};

impl Checker<'_> {
    /// The last of the options' values for the declaration with this name and `@id`.
    #[inline]
    pub(super) const fn option_for(&self, name: NameId, id: Option<u16>) -> Option<usize> {
        let mut option = self.options.overrides.len();
        while option > 0 {
            option -= 1;
            if self.is_key_of(option, name, id) {
                return Some(option);
            }
        }
        None
    }

    /// Gives the `const` that was just declared its value from the options, if they have one.
    #[inline]
    pub(super) const fn supply_const(&mut self, token: TokenId) -> Checked {
        let name = self.decl.name;
        let Some(option) = self.option_for(name, None) else {
            return DONE;
        };
        let ty = self.symbols[name.0 as usize].ty;
        if !ty.is_scalar() {
            let text = "the `const` `{0}` is `{1}`, and only a scalar can be given a value";
            fail!(
                self,
                InvalidOption,
                token,
                text,
                Arg::Token(token),
                Arg::Type(ty)
            );
        }
        let value = attempt!(self.supplied_value(option, ty, token, "`const`"));
        self.symbols[name.0 as usize].value = value;
        let declared = &mut self.consts[self.summary.consts as usize - 1];
        (declared.value, declared.supplied) = (value, true);
        DONE
    }

    #[inline]
    const fn is_key_of(&self, option: usize, name: NameId, id: Option<u16>) -> bool {
        match self.options.overrides[option].0 {
            OverrideKey::Name(key) => equal(key.as_bytes(), self.lexed.shown(name)),
            OverrideKey::Id(key) => matches!(id, Some(id) if id == key),
        }
    }

    #[inline]
    pub(super) const fn supplied_value(
        &mut self,
        option: usize,
        ty: TypeId,
        token: TokenId,
        kind: &'static str,
    ) -> Checked<Value> {
        let (scalar, supplied) = (ty.scalar(), self.options.overrides[option].1);
        let (bits, given) = match (supplied, scalar) {
            (OverrideValue::Bool(value), Scalar::Bool) => (Some(value as u64), ""),
            (OverrideValue::I32(value), Scalar::I32) => (Some(value as u32 as u64), ""),
            (OverrideValue::I32(value), Scalar::AbstractInt) => (Some(value as i64 as u64), ""),
            (OverrideValue::U32(value), Scalar::U32 | Scalar::AbstractInt) => {
                (Some(value as u64), "")
            }
            (OverrideValue::I32(value), Scalar::I16 | Scalar::I64) => {
                (convert_number(value as f64, scalar), "out of its range")
            }
            (OverrideValue::U32(value), Scalar::U16 | Scalar::U64) => {
                (convert_number(value as f64, scalar), "out of its range")
            }
            (OverrideValue::F32(value), _) if ty.is_float() => {
                (convert_number(value as f64, scalar), "out of its range")
            }
            (OverrideValue::Number(value), _) => {
                (convert_number(value, scalar), "not one that it can hold")
            }
            (OverrideValue::Bool(_), _) => (None, "a `bool`"),
            (OverrideValue::I32(_), _) => (None, "an `i32`"),
            (OverrideValue::U32(_), _) => (None, "a `u32`"),
            (OverrideValue::F32(_), _) => (None, "an `f32`"),
        };
        let Some(bits) = bits else {
            let text = "the {3} `{0}` is `{1}`, but the value given for it is {2}";
            let error = problem!(
                InvalidOption,
                token,
                text,
                Arg::Token(token),
                Arg::Type(ty),
                Arg::Text(given),
                Arg::Text(kind)
            );
            return self.fail(match (supplied, scalar) {
                (OverrideValue::Number(_), _)
                | (OverrideValue::I32(_), Scalar::I16)
                | (OverrideValue::U32(_), Scalar::U16) => error,
                (OverrideValue::F32(_), _) if ty.is_float() => error,
                _ => error.help("use the setter for that type, or `set_number`, which converts"),
            });
        };
        self.scalar(ty, bits)
    }

    /// Whether the options' value at this index is for some declaration.
    #[inline]
    const fn is_taken(&self, option: usize) -> bool {
        let mut overrides = slice(self.overrides, 0, self.summary.overrides);
        while let [declared, rest @ ..] = overrides {
            if self.is_key_of(option, declared.name, declared.id) {
                return true;
            }
            overrides = rest;
        }
        let mut consts = slice(self.consts, 0, self.summary.consts);
        while let [declared, rest @ ..] = consts {
            if declared.supplied && self.is_key_of(option, declared.name, None) {
                return true;
            }
            consts = rest;
        }
        false
    }

    #[inline]
    pub(super) const fn refuse_unknown_names(&mut self) -> Checked {
        let mut option = 0;
        while option < self.options.overrides.len() {
            if !self.is_taken(option) {
                let help = match self.summary.consts {
                    0 => "its overrides: {1}",
                    _ => "no module-scope `const` has that name either; its overrides: {1}",
                };
                let error = Diagnostic::placed(
                    Code::InvalidOption,
                    Place::Nowhere,
                    "the shader has no override `{0}`",
                );
                return self.fail(
                    error
                        .with(Arg::OverrideKey(option as u32))
                        .with(Arg::Overrides)
                        .help(help),
                );
            }
            option += 1;
        }
        DONE
    }
}

/// The bits of `number` as a `scalar`: rounded for a float, and exact for any other type.
#[inline]
const fn convert_number(number: f64, scalar: Scalar) -> Option<u64> {
    /// Every integer up to this is an `f64`.
    const EXACT: i128 = 1 << f64::MANTISSA_DIGITS;
    let (least, most) = match scalar {
        _ if !number.is_finite() => return None,
        Scalar::AbstractFloat | Scalar::F64 => return Some(number.to_bits()),
        Scalar::F32 | Scalar::F16 => {
            let format = if let Scalar::F32 = scalar {
                Format::Single
            } else {
                Format::Half
            };
            return match float::convert(Format::Double, format, number.to_bits()) {
                Ok(bits) => Some(bits),
                Err(_) => None,
            };
        }
        Scalar::Bool => (0, 1),
        Scalar::AbstractInt | Scalar::I64 => (-EXACT, EXACT),
        Scalar::U64 => (0, EXACT),
        _ => scalar.bounds(),
    };
    let whole = number as i128;
    if whole as f64 != number || whole < least || whole > most {
        return None;
    }
    Some(fold::wrap(scalar, whole))
}
