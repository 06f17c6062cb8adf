//! The values of literals. Each distinct spelling is read once.

use super::operand::{Form, Operand};
use super::{Checked, Checker};
use crate::base::digits::{Decimal, read_decimal};
use crate::base::float::{self, FloatError, Format};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{Extension, NameId, Scalar, TokenId, TypeId, fold};

impl Checker<'_> {
    #[inline]
    pub(super) const fn boolean(&mut self, value: bool, token: TokenId) -> Checked {
        let value = attempt!(self.scalar(TypeId::BOOL, value as u64));
        self.stack[self.height] = Operand {
            form: Form::Const,
            ty: TypeId::BOOL,
            value,
            token,
            components: 0,
        };
        self.height += 1;
        DONE
    }

    /// Gives the number that is spelled `name` its value.
    #[inline]
    pub(super) const fn read_number(&mut self, name: usize, token: TokenId) -> Checked {
        let spelling = &self.lexed.names[name];
        let text = spelling.piece.0;
        let len = spelling.len;
        if let 1 = len {
            // The low bits of a digit are its value.
            return self.define_number(name, TypeId::ABSTRACT_INT, text as u64 & 0xf);
        }
        // Nearly every number fits a piece, and is decimal, with no exponent.
        let ..16 = len else {
            return self.read_digits(name, token);
        };
        let last = (text >> (8 * len - 8)) as u8;
        let Some(Decimal { digits, places }) = read_decimal(text, len - (last > b'9') as u32)
        else {
            return self.read_digits(name, token);
        };
        let Some(places) = places else {
            let ty = match last {
                ..=b'9' => TypeId::ABSTRACT_INT,
                b'u' if digits <= 0xffff_ffff => TypeId::U32,
                b'i' if digits <= 0x7fff_ffff => TypeId::I32,
                _ => return self.read_digits(name, token),
            };
            return self.define_number(name, ty, digits);
        };
        let (ty, format) = match last {
            ..=b'9' => (TypeId::ABSTRACT_FLOAT, Format::Double),
            b'f' => (TypeId::F32, Format::Single),
            _ => return self.read_digits(name, token),
        };
        match float::scaled(format, digits, -(places as i64)) {
            Ok(bits) => self.define_number(name, ty, bits),
            Err(_) => self.read_digits(name, token),
        }
    }

    #[inline]
    const fn read_digits(&mut self, name: usize, token: TokenId) -> Checked {
        let text = self.lexed.spelling(NameId(name as u32));
        let (radix, mut digits) = match text {
            [b'0', b'x' | b'X', digits @ ..] => (16, digits),
            _ => (10, text),
        };
        // Read it as an integer until something shows that it is none.
        let mut number = 0_u128;
        let (ty, most) = loop {
            let digit = match digits {
                [digit @ b'0'..=b'9', ..] => *digit - b'0',
                [] => break (TypeId::ABSTRACT_INT, i64::MAX as u128),
                [b'u'] => break (TypeId::U32, u32::MAX as u128),
                [b'i'] => break (TypeId::I32, i32::MAX as u128),
                [b'l', b'u'] => break (TypeId::U64, u64::MAX as u128),
                [b'l', b'i'] => break (TypeId::I64, i64::MAX as u128),
                [letter @ (b'a'..=b'f' | b'A'..=b'F'), ..] if radix == 16 => (*letter & 7) + 9,
                _ => return self.read_float(name, token),
            };
            if number >> 64 == 0 {
                number = number * radix + digit as u128;
            }
            if let [_, rest @ ..] = digits {
                digits = rest;
            }
        };
        if let TypeId::I64 | TypeId::U64 = ty {
            attempt!(self.admit_scalar(ty.scalar(), token));
        }
        if number > most {
            return self.fail(unrepresentable(token, ty, FloatError::Overflow));
        }
        self.define_number(name, ty, number as u64)
    }

    #[inline]
    const fn read_float(&mut self, name: usize, token: TokenId) -> Checked {
        let text = self.lexed.spelling(NameId(name as u32));
        let (ty, format, digits) = match text {
            [.., b'0'..=b'9' | b'.'] => (TypeId::ABSTRACT_FLOAT, Format::Double, text),
            [digits @ .., b'l', b'f'] => {
                attempt!(self.admit_scalar(Scalar::F64, token));
                (TypeId::F64, Format::Double, digits)
            }
            [digits @ .., b'h'] => {
                attempt!(self.require(Extension::F16, token));
                (TypeId::F16, Format::Half, digits)
            }
            [digits @ .., b'f'] if !ends_in_hex_digit(text) => {
                (TypeId::F32, Format::Single, digits)
            }
            _ => (TypeId::ABSTRACT_FLOAT, Format::Double, text),
        };
        match float::parse(format, digits) {
            Ok(bits) => self.define_number(name, ty, bits),
            Err(why) => self.round_literal(name, token, ty, digits, why),
        }
    }

    /// Takes a float that its type cannot hold, if the dialect lets it round to the largest value.
    #[inline]
    const fn round_literal(
        &mut self,
        name: usize,
        token: TokenId,
        ty: TypeId,
        digits: &[u8],
        why: FloatError,
    ) -> Checked {
        let error = unrepresentable(token, ty, why);
        if let (FloatError::Overflow, Ok(wide)) = (why, float::parse(Format::Double, digits))
            && let Some(bits) = fold::rounded::scalar(Scalar::F64, ty.scalar(), wide)
        {
            attempt!(self.unless_wgpu(error));
            return self.define_number(name, ty, bits);
        }
        self.fail(error)
    }

    #[inline]
    const fn define_number(&mut self, name: usize, ty: TypeId, bits: u64) -> Checked {
        let value = attempt!(self.scalar(ty, bits));
        let known = &mut self.symbols[name];
        known.form = Form::Const;
        known.ty = ty;
        known.value = value;
        DONE
    }
}

#[inline]
const fn unrepresentable(token: TokenId, ty: TypeId, why: FloatError) -> Diagnostic {
    let text = match why {
        FloatError::Inexact => "`{1}` cannot hold `{0}` exactly",
        _ => "`{0}` does not fit in `{1}`",
    };
    problem!(
        Unrepresentable,
        token,
        text,
        Arg::Token(token),
        Arg::Type(ty)
    )
}

/// Whether `text` is a hexadecimal float without an exponent, in which a final `f` is a digit.
#[inline]
const fn ends_in_hex_digit(text: &[u8]) -> bool {
    let [b'0', b'x' | b'X', digits @ ..] = text else {
        return false;
    };
    let mut digits = digits;
    while let [first, rest @ ..] = digits {
        if *first | 0x20 == b'p' {
            return false;
        }
        digits = rest;
    }
    true
}
