//! Generic helpers, for targets without templates. One is written once for each scalar, vector or
//! matrix type that it is used with, under a name that ends in that type's.
//!
//! | In its definition | Stands for |
//! |---|---|
//! | `$T` | the type |
//! | `$B`, `$I`, `$F`, `$U` | its shape of `bool`, `i32`, `f32`, or unsigned integers as wide as its own |
//! | `$S`, `$C`, `$N` | the type of a component, the type of a part, and how many parts there are |
//! | `$(..$)` | the text between, for each part, with commas between |
//! | `$#`, `$.` | in there, the part's number, and what selects it: `.x`, `[0]`, or for a scalar nothing |
//!
//! The parts of a matrix are its columns. The helpers that it `uses` are taken at the same type.

use super::{Helpers, Writer};
use crate::base::wide::{Piece, piece, piece_of};
use crate::ir::{Scalar, TypeId};

impl Writer<'_> {
    /// Asks for the generic helper with this index at `ty`.
    #[inline]
    pub const fn want_generic(&mut self, helper: u8, ty: TypeId) {
        self.helpers |= 1 << helper;
        self.generics[ty.0 as usize] |= 1 << helper;
    }

    /// Likewise, and writes the end of its name.
    #[inline]
    pub const fn put_generic(&mut self, helper: u8, ty: TypeId) {
        self.want_generic(helper, ty);
        self.text.put(self.target.shapes[ty.0 as usize]);
    }

    /// Writes the definitions of all helpers in use, the plain ones first, and then has none in use.
    #[inline]
    pub const fn put_generic_helpers(&mut self) {
        self.close_helpers();
        let (mut unvisited, mut generic) = (self.helpers, 0);
        while unvisited != 0 {
            let helper = unvisited.trailing_zeros();
            generic |= (self.target.helpers[helper as usize].is_generic as Helpers) << helper;
            unvisited &= unvisited - 1;
        }
        let plain = self.helpers ^ generic;
        self.put_helpers(plain);

        let mut index = 0;
        while generic != 0 && index < TypeId::SHAPED {
            if self.generics[index] != 0 {
                (self.helpers, self.generics[index]) = (self.generics[index], 0);
                self.close_helpers();
                let mut helpers = self.helpers & generic;
                while helpers != 0 {
                    let text = self.target.helpers[helpers.trailing_zeros() as usize].text;
                    self.instantiate(text.as_bytes(), TypeId::at(index));
                    helpers &= helpers - 1;
                }
            }
            index += 1;
        }
        self.helpers = 0;
    }

    /// Writes `text` with its placeholders filled in for `ty`.
    #[inline]
    const fn instantiate(&mut self, mut text: &[u8], ty: TypeId) {
        let (parts, part_type) = match ty.is_matrix() {
            true => (ty.columns(), ty.column()),
            false => (ty.rows(), ty.component()),
        };
        let (mut repeated, mut part) = (text, 0);
        let (mut run, mut len) = (0, 0);
        while let [byte, rest @ ..] = text {
            text = rest;
            if *byte != b'$' {
                run |= (*byte as u128) << (8 * len);
                len += 1;
                if len < Piece::CAPACITY {
                    continue;
                }
            }
            self.text.put(piece_of!(run, len));
            (run, len) = (0, 0);
            let (b'$', [placeholder, rest @ ..]) = (*byte, text) else {
                continue;
            };
            text = rest;
            let shapes = self.target.shapes;
            self.text.put(match *placeholder {
                b'T' => shapes[ty.0 as usize],
                b'B' => shapes[ty.with_scalar(Scalar::Bool).0 as usize],
                b'I' => shapes[ty.with_scalar(Scalar::I32).0 as usize],
                b'U' => shapes[ty.with_scalar(ty.scalar().unsigned()).0 as usize],
                b'F' => shapes[ty.with_scalar(Scalar::F32).0 as usize],
                b'S' => shapes[ty.component().0 as usize],
                b'C' => shapes[part_type.0 as usize],
                b'N' => Piece::decimal(parts),
                b'#' => Piece::decimal(part),
                b'.' if parts == 1 => Piece::EMPTY,
                b'.' if ty.is_matrix() => piece!("[").join(Piece::decimal(part)).join(piece!("]")),
                b'.' => piece!(".").join(Piece::of_byte(b"xyzw"[part as usize])),
                b'(' => {
                    (repeated, part) = (text, 0);
                    Piece::EMPTY
                }
                b')' if part + 1 == parts => Piece::EMPTY,
                b')' => {
                    (text, part) = (repeated, part + 1);
                    piece!(", ")
                }
                _ => panic!("no such placeholder"),
            });
        }
        self.text.put(piece_of!(run, len));
    }
}
