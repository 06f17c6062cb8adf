//! Operands: names, constants and places.

use super::Writer;
use crate::base::float::{self, Format};
use crate::base::limits::MAX_TYPE_DEPTH;
use crate::base::message::Message;
use crate::base::wide::{Windows, piece};
use crate::ir::{List, Member, Op, Scalar, Space, Value, fold};

/// The steps into a place, from the last to the first, and its root.
pub struct Path {
    pub steps: [Value; MAX_TYPE_DEPTH + 2],
    pub len: usize,
    pub root: Value,
}

impl Writer<'_> {
    /// Writes a value, or the reference to a place.
    #[inline]
    pub(super) const fn value(&mut self, value: Value) -> &mut Self {
        if let Space::None = self.module.values[value.0 as usize].space {
            return self.plain(value);
        }
        let mut path = self.path(value);
        let root = &self.module.values[path.root.0 as usize];
        match (root.op, root.space) {
            (Op::Param { .. }, Space::Function | Space::Private) => {
                self.put("(*").local(path.root).put(")")
            }
            _ => self.plain(path.root),
        };
        while path.len > 0 {
            path.len -= 1;
            self.step(path.steps[path.len]);
        }
        self
    }

    /// Writes a value, or the pointer to a place.
    #[inline]
    pub(super) const fn operand(&mut self, value: Value) -> &mut Self {
        match self.module.values[value.0 as usize].space {
            Space::None | Space::Handle => self.value(value),
            _ => self.put("&").value(value),
        }
    }

    /// Writes operands, each with a comma after it.
    #[inline]
    pub(super) const fn operands(&mut self, List { mut start, end }: List) -> &mut Self {
        while start < end {
            self.operand(self.module.operands[start as usize]).put(", ");
            start += 1;
        }
        self
    }

    #[inline]
    pub(super) const fn resolve(&self, place: Value) -> Value {
        match self.tables.aliases[place.0 as usize] {
            Value::NONE => place,
            behind => behind,
        }
    }

    #[inline]
    pub(super) const fn path(&self, place: Value) -> Path {
        let mut path = Path {
            steps: [Value::NONE; MAX_TYPE_DEPTH + 2],
            len: 0,
            root: self.resolve(place),
        };
        while let Op::Member { base, .. } | Op::Index { base, .. } =
            self.module.values[path.root.0 as usize].op
        {
            path.steps[path.len] = path.root;
            (path.len, path.root) = (path.len + 1, self.resolve(base));
        }
        path
    }

    /// Writes what a `Member` or an `Index` adds to its base.
    #[inline]
    pub(super) const fn step(&mut self, step: Value) -> &mut Self {
        match self.module.values[step.0 as usize].op {
            Op::Member { base, index } => {
                let name = self.member(base, index).name;
                self.put(".").name(name)
            }
            Op::Index { index, .. } => self.put("[").plain(index).put("]"),
            _ => panic!("a step is a member or an index"),
        }
    }

    #[inline]
    pub(super) const fn member(&self, base: Value, index: u32) -> &Member {
        let first = self
            .members_of(self.module.values[base.0 as usize].ty)
            .start;
        &self.module.members[(first + index) as usize]
    }

    /// Writes what has a name or a literal.
    #[inline]
    const fn plain(&mut self, value: Value) -> &mut Self {
        let inst = &self.module.values[value.0 as usize];
        match inst.op {
            Op::Scalar(bits) => self.literal(inst.ty.scalar(), bits),
            Op::Zero => self.ty(inst.ty).put("()"),
            Op::Global(id) => self
                .name(self.module.globals[id.0 as usize].name)
                .unique(b'g', id.0),
            Op::Composite(_) => {
                if self.tables.numbers[value.0 as usize] == 0 {
                    self.tables.constants[self.constant_count] = value;
                    self.constant_count += 1;
                    self.tables.numbers[value.0 as usize] = self.constant_count as u32;
                }
                let number = self.tables.numbers[value.0 as usize];
                self.put("k").unique(b'k', number)
            }
            _ => self.local(value),
        }
    }

    #[inline]
    const fn literal(&mut self, scalar: Scalar, bits: u64) -> &mut Self {
        let (format, suffix) = match scalar {
            Scalar::Bool => return self.put(if bits == 0 { "false" } else { "true" }),
            Scalar::F32 => (Format::Single, piece!("f")),
            Scalar::F64 => (Format::Double, piece!("lf")),
            Scalar::F16 => {
                let digits = float::exact_half(bits);
                self.text.copy(Windows::new(&digits.bytes), 0, digits.len);
                return self.put("h");
            }
            _ => return self.integer(scalar, fold::rank(scalar, bits)),
        };
        float::put_hex(&mut self.text, format, bits, suffix);
        self
    }

    #[inline]
    const fn integer(&mut self, scalar: Scalar, number: i128) -> &mut Self {
        let (before, number, after) = match scalar {
            Scalar::U32 => return self.number(number as u32).put("u"),
            Scalar::I32 if number >= 0 => return self.number(number as u32).put("i"),
            Scalar::U64 => ("", number, "lu"),
            // The magnitude of the least is no literal of its type.
            Scalar::I64 if number == i64::MIN as i128 => ("i64(", number + 1, " - 1)"),
            Scalar::I64 => ("i64(", number, ")"),
            Scalar::I16 => ("i16(", number, ")"),
            Scalar::U16 => ("u16(", number, ")"),
            _ => ("i32(", number, ")"),
        };
        self.put(before)
            .put(Message::new().wide_number(number).as_str())
            .put(after)
    }

    /// Declares the composite constants that were named, and those that these name.
    #[inline]
    pub(super) const fn constants(&mut self) {
        let mut done = 0;
        while done < self.constant_count {
            let constant = self.tables.constants[done];
            let inst = &self.module.values[constant.0 as usize];
            if let Op::Composite(parts) = inst.op {
                self.line("const ")
                    .plain(constant)
                    .put(" = ")
                    .ty(inst.ty)
                    .put("(")
                    .operands(parts)
                    .put(");");
            }
            done += 1;
        }
    }
}
