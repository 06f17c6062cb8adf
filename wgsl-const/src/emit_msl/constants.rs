//! Constants. Scalars, vectors and matrices are written where they are used. An array or structure
//! is a *table*: a `constant` variable, so that it is written once and indexed without a copy.
//! Metal cannot construct a matrix at program scope, so a table with one is a function instead.

use super::Emitter;
use super::expression::{Plan, plan};
use super::names::{decimal, join};
use super::syntax::Syntax;
use crate::float::{self, Format};
use crate::ir::{List, Op, TypeId, Value};
use crate::wide::{Piece, Windows, piece};

impl Emitter<'_> {
    /// Writes the scalar constant `value`, and keeps its text for the next use.
    #[inline]
    pub(super) const fn put_literal(&mut self, value: u32) {
        let inst = &self.values[value as usize];
        let Op::Scalar(bits) = inst.op else {
            panic!("only a scalar has a literal")
        };
        let text = match (inst.ty, bits as i32) {
            (TypeId::BOOL, 0) => piece!("false"),
            (TypeId::BOOL, _) => piece!("true"),
            (TypeId::F32, _) => self.float_text(Format::Single, bits, Piece::EMPTY),
            (TypeId::F16, _) => self.float_text(Format::Half, bits, piece!("h")),
            (TypeId::U32, _) => join(decimal(bits as u32), piece!("u")),
            // `-2147483648` would negate a wider type.
            (_, i32::MIN) => piece!("int(0x80000000)"),
            (_, number @ ..0) => join(piece!("-"), decimal(-number as u32)),
            (_, number) => decimal(number as u32),
        };
        self.texts[value as usize] = text;
        self.text.put(text);
    }

    /// The text of a float. If that is too long for a piece, it is written here and none is given.
    #[inline]
    const fn float_text(&mut self, format: Format, bits: u64, suffix: Piece) -> Piece {
        let digits = float::decimal(format, bits);

        if digits.len < Piece::CAPACITY {
            return join(Piece::of_prefix(&digits.bytes, digits.len), suffix);
        }
        self.text.copy(Windows::new(&digits.bytes), 0, digits.len);
        self.text.put(suffix);
        Piece::EMPTY
    }

    #[inline]
    pub(super) const fn plan_constant(&mut self, value: u32, ty: TypeId, parts: List) -> Plan {
        if !ty.has_shape() {
            self.use_table(Value(value));
            return plan!(Syntax::Name, value, 0, 0);
        }
        let first = self.operands[parts.start as usize].0;
        let mut index = parts.start + 1;
        while index < parts.end && self.operands[index as usize].0 == first {
            index += 1;
        }
        if index == parts.end && ty.columns() == 1 {
            return plan!(Syntax::Convert, value, first, 0);
        }
        self.plan_construct(value, ty, parts)
    }

    #[inline]
    const fn use_table(&mut self, table: Value) {
        self.tables[self.table_count] = table;
        self.table_count += 1;
        let name = join(piece!("_table"), decimal(self.table_count as u32));
        self.texts[table.0 as usize] = if self.has_matrix(self.values[table.0 as usize].ty) {
            join(name, piece!("()"))
        } else {
            name
        };
    }

    /// Defines the tables in use and those they are made of, the shallowest first.
    #[inline]
    pub(super) const fn define_tables(&mut self) {
        let (mut index, mut deepest) = (0, 0);
        while index < self.table_count {
            let table = &self.values[self.tables[index].0 as usize];
            if self.types[table.ty.0 as usize].depth > deepest {
                deepest = self.types[table.ty.0 as usize].depth;
            }
            if let Op::Composite(List { mut start, end }) = table.op {
                while start < end {
                    let part = self.operands[start as usize];
                    let inst = &self.values[part.0 as usize];
                    if let Op::Composite(_) = inst.op
                        && !inst.ty.has_shape()
                        && self.texts[part.0 as usize].0 == 0
                    {
                        self.use_table(part);
                    }
                    start += 1;
                }
            }
            index += 1;
        }

        let mut depth = 1;
        while depth <= deepest {
            index = 0;
            while index < self.table_count {
                let value = self.tables[index].0;
                let table = &self.values[value as usize];
                if let Op::Composite(parts) = table.op
                    && self.types[table.ty.0 as usize].depth == depth
                {
                    let (head, tail) = if self.has_matrix(table.ty) {
                        (Syntax::TableFunction, piece!("; }\n"))
                    } else {
                        (Syntax::Table, piece!(";\n"))
                    };
                    self.line(head, value, 0, 0);
                    let Plan { template, a, b, .. } = self.plan_construct(value, table.ty, parts);
                    self.complete(false, template, value, a, b);
                    self.text.put(tail);
                }
                index += 1;
            }
            depth += 1;
        }
    }
}
