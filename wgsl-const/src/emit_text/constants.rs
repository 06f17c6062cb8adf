//! Constants. Scalars, vectors and matrices are written where they are used. An array or structure
//! is a *table*: a constant of the module, so that it is written once and indexed without a copy,
//! or a function where the target cannot construct its type outside one.

use super::sections::definition_key;
use super::{Plan, Syntax, Writer, plan};
use crate::base::float::{self, Format};
use crate::base::message::Message;
use crate::base::support::sort;
use crate::base::wide::{Piece, Windows, piece};
use crate::ir::{List, Op, TypeId, fold, has_shape, is_matrix, scalar_index};

impl Writer<'_> {
    /// Writes the scalar constant `value`, and keeps its text for the next use.
    #[inline]
    pub(super) const fn put_literal(&mut self, value: u32) {
        let inst = &self.values[value as usize];
        let Op::Scalar(bits) = inst.op else {
            panic!("only a scalar has a literal")
        };
        let suffix = self.target.suffixes[scalar_index!(inst.ty)];
        let text = match (inst.ty, bits as i32) {
            (TypeId::BOOL, 0) => piece!("false"),
            (TypeId::BOOL, _) => piece!("true"),
            (TypeId::F32, _) => self.float_text(Format::Single, bits, suffix),
            (TypeId::F16, _) => self.float_text(Format::Half, bits, suffix),
            (TypeId::U32, _) => Piece::decimal(bits as u32).join(suffix),
            (TypeId::I32, i32::MIN) => self.target.least_i32,
            (TypeId::I32, number @ ..0) => piece!("-").join(Piece::decimal(-number as u32)),
            (TypeId::I32, number) => Piece::decimal(number as u32),
            (ty, _) => return self.put_other_integer(ty, bits, suffix),
        };
        self.texts[value as usize] = text;
        self.text.put(text);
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

    /// The text of a float. If that is too long for a piece, it is written here and none is given.
    #[inline]
    const fn float_text(&mut self, format: Format, bits: u64, suffix: Piece) -> Piece {
        let digits = float::decimal(format, bits);
        if digits.len < Piece::CAPACITY {
            let text = Piece::of_prefix(&digits.bytes, digits.len).join(suffix);
            if text.0 != 0 {
                return text;
            }
        }
        self.text.copy(Windows::new(&digits.bytes), 0, digits.len);
        self.text.put(suffix);
        Piece::EMPTY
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
