//! Spelling constants exactly.
//!
//! A literal's suffix carries its type, so no scalar type is ever named. A vector or matrix needs
//! the name of a constructor, which the author may have declared as something else.

use super::Writer;
use crate::float::{self, Format};
use crate::ir::{List, Op, Scalar, TypeId, Value};
use crate::lexer::{Generator, TokenKind, Word};
use crate::wide::{Piece, Windows, piece};

/// The predeclared constructors whose names the output declares.
#[derive(Clone, Copy)]
pub struct Hidden {
    /// `vec3` and its like, a bit for each by its shape.
    generators: u16,
    /// `vec3f` and its like, a bit for each by its type.
    aliases: u128,
}

impl Hidden {
    #[inline]
    const fn add(&mut self, word: Word) {
        match word {
            Word::Generator(Generator::Shape(shape)) => self.generators |= 1 << shape,
            Word::Type(ty) if ty & 15 != 0 && TypeId(ty as u32).has_shape() => {
                self.aliases |= 1 << ty
            }
            _ => {}
        }
    }

    /// A name that constructs `ty` from components of its scalar type.
    #[inline]
    const fn constructor(&self, ty: TypeId) -> Option<Piece> {
        let (columns, rows) = (ty.columns() as u128, ty.rows() as u128);
        let generator = match columns {
            1 => piece!("vec0").0 + (rows << 24),
            _ => piece!("mat0x0").0 + (columns << 24) + (rows << 40),
        };
        if self.generators & 1 << (ty.0 & 15) == 0 {
            return Some(Piece(generator));
        }
        let suffix = match ty.scalar() {
            _ if self.aliases & 1 << ty.0 != 0 => return None,
            Scalar::F32 => b'f',
            Scalar::F16 => b'h',
            _ => return None,
        };
        Some(Piece(
            generator + ((suffix as u128) << (generator >> 120 << 3)) + (1 << 120),
        ))
    }
}

impl Writer<'_> {
    /// Writes a float scalar, vector or matrix. Returns false, having written nothing, if every name
    /// that could construct it is hidden.
    #[inline]
    pub(super) const fn constant(&mut self, value: Value) -> bool {
        let constant = &self.module.values[value.0 as usize];
        let ty = constant.ty;
        match constant.op {
            Op::Scalar(bits) => {
                let sign = match ty {
                    TypeId::F32 => bits >> 31,
                    TypeId::F16 => bits >> 15,
                    _ => bits >> 63,
                };
                self.separate(if sign == 0 {
                    TokenKind::Number
                } else {
                    TokenKind::Minus
                });
                self.float(value, ty, bits);
                self.previous = TokenKind::Number;
                true
            }
            Op::Composite(parts) => self.composite(ty, parts),
            _ => false,
        }
    }

    #[inline]
    const fn composite(&mut self, ty: TypeId, parts: List) -> bool {
        let hidden = self.hidden();
        if let Some(name) = hidden.constructor(ty) {
            self.open(name);
            if ty.columns() > 1 {
                self.columns(parts);
            } else if self.is_splat(parts) {
                self.components(List {
                    start: parts.start,
                    end: parts.start + 1,
                });
            } else {
                self.components(parts);
            }
            self.close(piece!(")"));
        } else if ty.columns() == 1
            && let Some(name) = hidden.constructor(TypeId::matrix(ty.scalar(), 2, ty.rows()))
        {
            // A vector can still be had as a column of a matrix.
            self.open(name);
            self.components(parts);
            self.components(parts);
            self.close(piece!(")[0]"));
        } else {
            return false;
        }
        true
    }

    /// Writes `=value;` for an override. The literal has the override's type, so an override that
    /// took its type from its initialiser keeps it.
    #[inline]
    pub(super) const fn initialiser(&mut self, value: Value) {
        let constant = &self.module.values[value.0 as usize];
        let Op::Scalar(bits) = constant.op else {
            panic!("an override is a scalar")
        };
        self.text.put(piece!("="));
        match constant.ty {
            TypeId::BOOL => self.text.put(if bits == 0 {
                piece!("false")
            } else {
                piece!("true")
            }),
            // Its magnitude is no `i32`.
            TypeId::I32 if bits as i32 == i32::MIN => self.text.put(piece!("-2147483647i-1i")),
            TypeId::I32 => {
                if (bits as i32) < 0 {
                    self.text.put(piece!("-"));
                }
                self.text.put_number((bits as i32).unsigned_abs());
                self.text.put(piece!("i"));
            }
            TypeId::U32 => {
                self.text.put_number(bits as u32);
                self.text.put(piece!("u"));
            }
            ty => self.float(value, ty, bits),
        }
        self.text.put(piece!(";"));
        self.previous = TokenKind::Semicolon;
    }

    #[inline]
    const fn float(&mut self, value: Value, ty: TypeId, bits: u64) {
        let known = self.spelled[value.0 as usize];
        if known.0 != 0 {
            return self.text.put(known);
        }
        let (format, suffix) = match ty {
            TypeId::F32 => (Format::Single, Some(b'f')),
            TypeId::F16 => (Format::Half, Some(b'h')),
            _ => (Format::Double, None),
        };
        let mut digits = float::hex(format, bits);
        if let Some(suffix) = suffix {
            digits.bytes[digits.len] = suffix;
            digits.len += 1;
        }

        if digits.len > Piece::CAPACITY {
            return self.text.copy(Windows::new(&digits.bytes), 0, digits.len);
        }
        let text = Piece::of_prefix(&digits.bytes, digits.len);
        self.spelled[value.0 as usize] = text;
        self.text.put(text);
    }

    #[inline]
    const fn open(&mut self, constructor: Piece) {
        self.separate(TokenKind::Ident);
        self.text.put_pair(constructor, piece!("("));
    }

    /// Ends a constructor, taking back the comma after its last component.
    #[inline]
    const fn close(&mut self, ending: Piece) {
        self.text.len -= 1;
        self.text.put(ending);
        self.previous = TokenKind::CloseParen;
    }

    /// Writes the components of each column in turn.
    #[inline]
    const fn columns(&mut self, mut columns: List) {
        while columns.start < columns.end {
            let column = self.module.operands[columns.start as usize];
            if let Op::Composite(components) = self.module.values[column.0 as usize].op {
                self.components(components);
            }
            columns.start += 1;
        }
    }

    /// Writes each scalar with a comma after it.
    #[inline]
    const fn components(&mut self, mut scalars: List) {
        while scalars.start < scalars.end {
            let value = self.module.operands[scalars.start as usize];
            let scalar = &self.module.values[value.0 as usize];
            if let Op::Scalar(bits) = scalar.op {
                self.float(value, scalar.ty, bits);
                self.text.put(piece!(","));
            }
            scalars.start += 1;
        }
    }

    #[inline]
    const fn is_splat(&self, components: List) -> bool {
        let operands = self.module.operands;
        let (first, mut at) = (operands[components.start as usize].0, components.start + 1);
        while at < components.end && operands[at as usize].0 == first {
            at += 1;
        }
        at == components.end
    }

    #[inline]
    const fn hidden(&mut self) -> Hidden {
        if let Some(hidden) = self.hidden {
            return hidden;
        }
        let hidden = if self.module.hides_generator {
            self.hidden_in_output()
        } else {
            Hidden {
                generators: 0,
                aliases: 0,
            }
        };
        self.hidden = Some(hidden);
        hidden
    }

    /// Looks for declarations among the tokens that stay, since one that is left out hides nothing.
    #[inline]
    const fn hidden_in_output(&self) -> Hidden {
        use TokenKind as T;
        let lexed = &self.module.lexed;
        let mut hidden = Hidden {
            generators: 0,
            aliases: 0,
        };
        let (mut index, mut previous, mut in_structure) = (0, T::End, false);
        loop {
            let token = &lexed.tokens[index];
            if self.edits[index].resume != 0 {
                (index, previous) = (self.edits[index].resume as usize, T::Semicolon);
                continue;
            }
            match token.kind {
                T::End => return hidden,
                T::Struct => in_structure = true,
                T::CloseBrace => in_structure = false,
                T::Ident => {
                    let follows_keyword = matches!(
                        previous,
                        T::Alias
                            | T::Const
                            | T::Fn
                            | T::Let
                            | T::Override
                            | T::Struct
                            | T::Var
                            | T::CloseTemplate
                    );
                    let is_parameter = !in_structure
                        && matches!(previous, T::OpenParen | T::Comma | T::CloseParen | T::Ident)
                        && matches!(lexed.tokens[index + 1].kind, T::Colon);
                    if follows_keyword || is_parameter {
                        hidden.add(lexed.names[token.name.0 as usize].word);
                    }
                }
                _ => {}
            }
            previous = token.kind;
            index += 1;
        }
    }
}
