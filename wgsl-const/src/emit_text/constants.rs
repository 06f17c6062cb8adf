//! Constants. Scalars, vectors and matrices are written where they are used. An array or structure
//! is a *table*: a constant of the module, so that it is written once and indexed without a copy,
//! or a function where the target cannot construct its type outside one.

use super::sections::definition_key;
use super::{Plan, Syntax, Writer, plan};
use crate::base::float::{self, Format};
use crate::base::message::Message;
use crate::base::support::sort;
use crate::base::wide::{Piece, Windows, piece};
use crate::ir::{List, Op, TypeId, TypeKind, fold, has_shape, is_matrix, scalar_index};

impl Writer<'_> {
    /// Writes the scalar constant `value`, and keeps its text for the next use.
    #[inline]
    pub(super) const fn put_literal(&mut self, value: u32) {
        let inst = &self.values[value as usize];
        let Op::Scalar(bits) = inst.op else {
            panic!("only a scalar has a literal")
        };
        let suffix = self.target.suffixes[scalar_index!(inst.ty)];
        let (before, after) = match (inst.ty, bits as i32) {
            (TypeId::F32, _) if let Some(text) = float::short_decimal(bits as u32) => {
                (text, suffix)
            }
            (TypeId::U32, _) => (Piece::decimal(bits as u32), suffix),
            (TypeId::I32, number @ 0..) => (Piece::decimal(number as u32), Piece(0)),
            (TypeId::I32, i32::MIN) => (self.target.least_i32, Piece(0)),
            (TypeId::I32, number) => (piece!("-"), Piece::decimal(-number as u32)),
            (TypeId::BOOL, 0) => (piece!("false"), Piece(0)),
            (TypeId::BOOL, _) => (piece!("true"), Piece(0)),
            (TypeId::F32, _) => return self.put_float(value, Format::Single, bits, suffix),
            (TypeId::F16, _) => return self.put_float(value, Format::Half, bits, suffix),
            (ty, _) => return self.put_other_integer(ty, bits, suffix),
        };
        let start = self.text.len;
        self.text.put_pair(before, after);
        self.texts[value as usize] = self.text.since(start);
    }

    /// Writes the elements of a table of scalars, which may be thousands.
    #[inline]
    pub(super) const fn put_scalars(&mut self, List { start, end }: List) {
        let (values, operands, comma) = (self.values, self.operands, piece!(", "));
        let after_float = self.target.suffixes[scalar_index!(TypeId::F32)].join(comma);
        let (mut at, end) = (start as usize, end as usize);
        while at < end {
            let inst = &values[operands[at].0 as usize];
            if let TypeId::F32 = inst.ty
                && let Op::Scalar(bits) = inst.op
                && let Some(text) = float::short_decimal(bits as u32)
            {
                self.text.put_pair(text, after_float);
            } else {
                self.put_literal(operands[at].0);
                self.text.put(comma);
            }
            at += 1;
        }
        self.text.len -= comma.len();
    }

    /// Writes an integer of 16 or 64 bits as a conversion. A negative one is written as a
    /// complement, since the magnitude of the least does not fit its type.
    #[inline]
    const fn put_other_integer(&mut self, ty: TypeId, bits: u64, suffix: Piece) {
        let mut number = fold::rank(ty.scalar(), bits);
        self.text
            .put_pair(self.target.shapes[ty.0 as usize], piece!("("));
        if number < 0 {
            number = !number;
            self.text.put(piece!("~"));
        }
        self.text
            .put_str(Message::new().wide_number(number).as_str());
        self.text.put_pair(suffix, piece!(")"));
    }

    #[inline]
    const fn put_float(&mut self, value: u32, format: Format, bits: u64, suffix: Piece) {
        let (start, digits) = (self.text.len, float::decimal(format, bits));
        self.text.copy(Windows::new(&digits.bytes), 0, digits.len);
        self.text.put(suffix);
        self.texts[value as usize] = self.text.since(start);
    }

    #[inline]
    pub(super) const fn plan_constant(&mut self, value: u32, ty: TypeId, parts: List) -> Plan {
        if !has_shape!(ty) {
            self.use_table(value);
            return plan!(Syntax::Name, value);
        }
        let first = self.operands[parts.start as usize].0;
        let mut index = parts.start + 1;
        while index < parts.end && self.operands[index as usize].0 == first {
            index += 1;
        }
        if index == parts.end && !is_matrix!(ty) {
            return plan!(Syntax::Splat, value, first);
        }
        self.plan_construct(value, ty, parts)
    }

    #[inline]
    const fn is_function(&self, table: u32) -> bool {
        let ty = self.values[table as usize].ty;
        self.types[ty.0 as usize].flags & self.target.function_tables != 0
    }

    #[inline]
    const fn use_table(&mut self, table: u32) {
        let depth = self.types[self.values[table as usize].ty.0 as usize].depth;
        self.tables[self.table_count] = definition_key(depth, self.table_count, table);
        self.table_count += 1;
        let name = piece!("_table").join(Piece::decimal(self.table_count as u32));
        self.texts[table as usize] = if self.is_function(table) {
            name.join(piece!("()"))
        } else {
            name
        };
    }

    /// Counts the tables in use and those they are made of, and sorts them so that each follows
    /// its parts.
    #[inline]
    pub const fn order_tables(&mut self) -> usize {
        if self.table_count != 0 {
            self.use_inner_tables();
            sort(self.tables, self.table_count);
        }
        self.table_count
    }

    #[inline]
    const fn use_inner_tables(&mut self) {
        let mut index = 0;
        while index < self.table_count {
            let List { mut start, end } = self.parts_of(self.tables[index] as u32);
            let ty = self.values[self.tables[index] as u32 as usize].ty;
            if let TypeKind::Array { element, .. } = self.types[ty.0 as usize].kind
                && has_shape!(element)
            {
                start = end;
            }
            while start < end {
                let part = self.operands[start as usize].0;
                let inst = &self.values[part as usize];
                if !has_shape!(inst.ty)
                    && let Op::Composite(_) = inst.op
                    && self.texts[part as usize].0 == 0
                {
                    self.use_table(part);
                }
                start += 1;
            }
            index += 1;
        }
    }

    /// The definition of the table at `index` of that order.
    #[inline]
    pub const fn plan_table(&self, index: usize) -> Plan {
        let table = self.tables[index] as u32;
        if self.is_function(table) {
            plan!(Syntax::TableFunction, table)
        } else {
            plan!(Syntax::Table, table)
        }
    }

    #[inline]
    const fn parts_of(&self, table: u32) -> List {
        match self.values[table as usize].op {
            Op::Composite(parts) => parts,
            _ => panic!("a table has parts"),
        }
    }

    #[inline]
    pub(super) const fn plan_parts(&self, table: u32) -> Plan {
        self.plan_construct(table, self.values[table as usize].ty, self.parts_of(table))
    }
}
