//! Spelling constants exactly.
//!
//! A literal's suffix carries its type, so no scalar type is ever named. A vector or matrix needs
//! the name of a constructor, which the author may have declared as something else.

use super::Writer;
use crate::base::float::{self, Format};
use crate::base::message::Message;
use crate::base::wide::{Piece, Windows, piece};
use crate::ir::{List, Op, Scalar, Shape, TokenKind, TypeId, Value, Word, fold};

/// The predeclared constructors whose names the output declares.
#[derive(Clone, Copy)]
pub struct Hidden {
    /// `vec3` and its like, by shape.
    generators: [bool; Shape::COUNT],
    /// `vec3f` and its like, by type.
    aliases: [bool; TypeId::SHAPED],
}

impl Hidden {
    const NONE: Self = Self {
        generators: [false; Shape::COUNT],
        aliases: [false; TypeId::SHAPED],
    };

    #[inline]
    const fn add(&mut self, word: Word) {
        if let Some(shape) = word.generated_shape() {
            self.generators[shape.index()] = true;
        } else if let Some(ty) = word.fixed_type()
            && ty.has_shape()
        {
            self.aliases[ty.0 as usize] = true;
        }
    }

    /// A name that constructs `ty` from components of its scalar type.
    #[inline]
    const fn constructor(&self, ty: TypeId) -> Option<Piece> {
        let rows = Piece::of_byte(b'0' + ty.rows() as u8);
        let generator = match ty.columns() {
            1 => piece!("vec").join(rows),
            columns => piece!("mat")
                .join(Piece::decimal(columns))
                .join(piece!("x"))
                .join(rows),
        };
        if !self.generators[ty.shape().index()] {
            return Some(generator);
        }
        let suffix = match ty.scalar() {
            _ if self.aliases[ty.0 as usize] => return None,
            Scalar::F32 => b'f',
            Scalar::F16 => b'h',
            _ => return None,
        };
        Some(generator.join(Piece::of_byte(suffix)))
    }
}

impl Writer<'_> {
    /// Writes a scalar, vector or matrix that was folded. Returns false, having written nothing, if every name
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
                    TypeId::I32 if bits as i32 != i32::MIN => bits >> 31,
                    TypeId::U64 => 0,
                    TypeId::I64 if bits as i64 == i64::MIN => 0,
                    _ => bits >> 63,
                };
                self.separate(if sign == 0 {
                    TokenKind::Number
                } else {
                    TokenKind::Minus
                });
                self.literal(value);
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
            if ty.is_matrix() {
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
        } else if ty.is_vector()
            && ty.is_float()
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

    /// Writes `=value;` for an override or a `const`. The literal has its type, so one that
    /// took its type from its initialiser keeps it.
    #[inline]
    pub(super) const fn initialiser(&mut self, value: Value) {
        let constant = &self.module.values[value.0 as usize];
        let Op::Scalar(bits) = constant.op else {
            panic!("only a scalar is given a value")
        };
        self.text.put(piece!("="));
        match constant.ty {
            TypeId::I32 if bits as i32 == i32::MIN => self.text.put(piece!("-2147483647i-1i")),
            TypeId::ABSTRACT_INT => {
                let mut digits = Message::new();
                self.text.put_str(digits.number(bits as i64).as_str());
            }
            _ => self.literal(value),
        }
        self.text.put(piece!(";"));
        self.previous = TokenKind::Semicolon;
    }

    #[inline]
    const fn literal(&mut self, value: Value) {
        match self.spelled[value.0 as usize] {
            Piece(0) => self.new_literal(value),
            known => self.text.put(known),
        }
    }

    /// Writes a scalar that is not yet `spelled`.
    #[inline]
    pub(super) const fn new_literal(&mut self, value: Value) {
        let (constant, start) = (&self.module.values[value.0 as usize], self.text.len);
        let Op::Scalar(bits) = constant.op else {
            panic!("only a scalar has a literal")
        };
        match constant.ty {
            TypeId::ABSTRACT_FLOAT => {
                float::put_hex(&mut self.text, Format::Double, bits, Piece(0))
            }
            TypeId::F32 => float::put_hex(&mut self.text, Format::Single, bits, piece!("f")),
            ty => self.other_literal(ty, bits),
        }
        self.spelled[value.0 as usize] = self.text.since(start);
    }

    /// Writes a `bool`, an `f16`, an `f64` or an integer of a concrete type.
    #[inline]
    const fn other_literal(&mut self, ty: TypeId, bits: u64) {
        if let TypeId::F64 = ty {
            return float::put_hex(&mut self.text, Format::Double, bits, piece!("lf"));
        }
        // naga has no hexadecimal `f16`.
        if let TypeId::F16 = ty {
            let digits = float::exact_half(bits);
            self.text.copy(Windows::new(&digits.bytes), 0, digits.len);
            return self.text.put(piece!("h"));
        }
        let (before, number, after) = match (ty, fold::rank(ty.scalar(), bits)) {
            (TypeId::BOOL, 0) => return self.text.put(piece!("false")),
            (TypeId::BOOL, _) => return self.text.put(piece!("true")),
            // The magnitude of the least is no literal of its type.
            (TypeId::I64, least) if least == i64::MIN as i128 => ("i64(", -least, "lu)"),
            (TypeId::I32, least) if least == i32::MIN as i128 => ("(", least + 1, "i-1i)"),
            (TypeId::I32, number) => ("", number, "i"),
            (TypeId::U32, number) => ("", number, "u"),
            (TypeId::I64, number) => ("", number, "li"),
            (TypeId::U64, number) => ("", number, "lu"),
            (TypeId::I16, number) => ("i16(", number, ")"),
            (_, number) => ("u16(", number, ")"),
        };
        let mut text = Message::new();
        self.text
            .put_str(text.text(before).wide_number(number).text(after).as_str());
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
            self.literal(self.module.operands[scalars.start as usize]);
            self.text.put(piece!(","));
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
            Hidden::NONE
        };
        self.hidden = Some(hidden);
        hidden
    }

    /// Looks for declarations among the tokens that stay, since one that is left out hides nothing.
    #[inline]
    const fn hidden_in_output(&self) -> Hidden {
        use TokenKind as T;
        let lexed = &self.module.lexed;
        let mut hidden = Hidden::NONE;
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
