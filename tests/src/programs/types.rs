//! The types of generated programs.

use std::fmt;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scalar {
    Bool,
    I32,
    U32,
    F32,
    F16,
}

#[derive(Clone, PartialEq)]
pub(super) enum Type {
    /// A scalar if the width is 1, else a vector.
    Lanes(Scalar, usize),
    /// Columns and rows of `f32`.
    Matrix(usize, usize),
    Array(Rc<Type>, usize),
    /// `S<number>`, whose members are `m0`, `m1` and so on.
    Struct(usize, Rc<[Type]>),
}

pub(super) const BOOL: Type = Type::Lanes(Scalar::Bool, 1);
pub(super) const I32: Type = Type::Lanes(Scalar::I32, 1);
pub(super) const U32: Type = Type::Lanes(Scalar::U32, 1);

impl Type {
    /// The types of its components, columns, elements or members, in order.
    pub fn parts(&self) -> Vec<Type> {
        match self {
            Self::Lanes(_, 1) => Vec::new(),
            Self::Lanes(scalar, width) => vec![Self::Lanes(*scalar, 1); *width],
            Self::Matrix(columns, rows) => vec![Self::Lanes(Scalar::F32, *rows); *columns],
            Self::Array(element, length) => vec![Type::clone(element); *length],
            Self::Struct(_, members) => members.to_vec(),
        }
    }

    /// Whether it is `wanted` or has it for a part, at any depth.
    pub fn contains(&self, wanted: &Type) -> bool {
        self == wanted || self.parts().iter().any(|part| part.contains(wanted))
    }

    /// What follows a value to select its part `index`.
    pub fn selector(&self, index: usize) -> String {
        match self {
            Self::Lanes(..) => format!(".{}", &"xyzw"[index..=index]),
            Self::Struct(..) => format!(".m{index}"),
            Self::Matrix(..) | Self::Array(..) => format!("[{index}]"),
        }
    }

    /// The number of scalars in it.
    pub fn scalar_count(&self) -> usize {
        self.parts()
            .iter()
            .map(Self::scalar_count)
            .sum::<usize>()
            .max(1)
    }

    /// A `u32` expression that depends on every scalar of `value`, and not on the sign of a zero.
    pub fn digest(&self, value: &str) -> String {
        let vector = |weights: &[&str]| format!("vec{}({})", weights.len(), weights.join(", "));
        let weights = |width: usize| vector(&["3", "41", "523", "7919"][..width]);
        match *self {
            Self::Lanes(Scalar::F16, width) => {
                let wide = Self::Lanes(Scalar::F32, width);
                wide.digest(&format!("{wide}({value})"))
            }
            Self::Lanes(Scalar::F32, 1) => format!("u32(i32({value}))"),
            Self::Lanes(_, 1) => format!("u32({value})"),
            // These sums stay below 2^24, so they are exact.
            Self::Lanes(Scalar::F32, width) => {
                format!("u32(i32(dot({value}, {})))", weights(width))
            }
            Self::Matrix(columns, rows) => Self::Lanes(Scalar::F32, rows).digest(&format!(
                "{value} * {}",
                vector(&["1", "5", "11", "29"][..columns])
            )),
            Self::Lanes(_, width) => format!("dot(vec{width}u({value}), {})", weights(width)),
            _ => (self.parts().iter().enumerate())
                .map(|(index, part)| part.digest(&format!("{value}{}", self.selector(index))))
                .reduce(|earlier, next| format!("({earlier} * 31u + {next})"))
                .expect("a composite has parts"),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Lanes(Scalar::Bool, 1) => out.write_str("bool"),
            Self::Lanes(Scalar::I32, 1) => out.write_str("i32"),
            Self::Lanes(Scalar::U32, 1) => out.write_str("u32"),
            Self::Lanes(Scalar::F32, 1) => out.write_str("f32"),
            Self::Lanes(Scalar::F16, 1) => out.write_str("f16"),
            Self::Lanes(scalar, width) => write!(out, "vec{width}<{}>", Self::Lanes(*scalar, 1)),
            Self::Matrix(columns, rows) => write!(out, "mat{columns}x{rows}f"),
            Self::Array(element, length) => write!(out, "array<{element}, {length}>"),
            Self::Struct(number, _) => write!(out, "S{number}"),
        }
    }
}
