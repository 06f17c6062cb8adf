//! A uniform buffer whose layout naga lacks. It is declared as words, and each type in it gets a
//! function that loads it from an offset in bytes.

use super::Writer;
use crate::ir::{Global, List, Op, Scalar, Space, TypeId, TypeKind, Value};

const WORD: u32 = 4;
const ROW: u32 = 16;

impl Writer<'_> {
    #[inline]
    pub(super) const fn is_words(&self, place: Value) -> bool {
        let inst = &self.module.values[place.0 as usize];
        let root = if let Op::Global(_) = inst.op {
            inst
        } else {
            &self.module.values[inst.root.0 as usize]
        };
        matches!(inst.space, Space::Uniform) && self.tables.tight[root.ty.0 as usize].is_some()
    }

    /// Ends the declaration of `global`, which has this index, and adds its functions.
    #[inline]
    pub(super) const fn declare_words(&mut self, global: &Global, index: u32) {
        let size = self.module.types[global.ty.0 as usize].size;
        if size.is_multiple_of(ROW) {
            self.put("array<vec4<u32>, ").number(size / ROW).put(">;");
            self.open_word(index)
                .line("return ")
                .value(global.value)
                .put("[")
                .at()
                .put(" / 16u][")
                .at()
                .put(" / 4u % 4u];");
        } else {
            self.declare_each_word(global, index, size.div_ceil(WORD));
        }
        self.close();
        let mut waiting = self.wait_for(global.ty, index, 0);
        // Each variable has functions of its own, which can be far more than there is room for.
        while waiting > 0 && self.text.fits() {
            waiting = self.define_load(self.tables.waiting[waiting - 1], index, waiting - 1);
        }
    }

    /// Rows of four would make the variable longer than its binding may be.
    #[inline]
    const fn declare_each_word(&mut self, global: &Global, index: u32, count: u32) {
        self.put("Words")
            .unique(b'w', index)
            .put(";")
            .line("struct Words")
            .unique(b'w', index)
            .open();
        let mut word = 0;
        while word < count && self.text.fits() {
            self.line("w").number(word).put(": u32,");
            word += 1;
        }
        self.close()
            .open_word(index)
            .line("switch ")
            .at()
            .put(" / 4u")
            .open();
        while word > 1 {
            word -= 1;
            self.line("case ")
                .number(word)
                .put("u { return ")
                .value(global.value)
                .put(".w")
                .number(word)
                .put("; }");
        }
        self.line("default { return ")
            .value(global.value)
            .put(".w0; }")
            .close();
    }

    /// Writes the name of the offset, in any of the functions.
    #[inline]
    const fn at(&mut self) -> &mut Self {
        self.put("at").unique(b'w', 0)
    }

    #[inline]
    const fn open_word(&mut self, global: u32) -> &mut Self {
        self.line("fn word")
            .unique(b'w', global)
            .put("(")
            .at()
            .put(": u32) -> u32")
            .open();
        self
    }

    /// Writes the start of a call that loads a `ty`, up to its offset.
    #[inline]
    const fn call_load(&mut self, ty: TypeId, global: u32) -> &mut Self {
        self.put("load")
            .number(ty.index())
            .unique(b'w', global)
            .put("(")
    }

    /// Puts `ty` after the `waiting` types unless it has been seen, and gives their new count.
    #[inline]
    const fn wait_for(&mut self, ty: TypeId, global: u32, waiting: usize) -> usize {
        if self.tables.loaded[ty.0 as usize] == global + 1 {
            return waiting;
        }
        (
            self.tables.loaded[ty.0 as usize],
            self.tables.waiting[waiting],
        ) = (global + 1, ty);
        waiting + 1
    }

    /// The type of the elements, columns or components of `ty`, their count and their stride.
    #[inline]
    const fn parts_of(&self, ty: TypeId) -> (TypeId, u32, u32) {
        let types = self.module.types;
        match types[ty.0 as usize].kind {
            TypeKind::Array {
                element,
                count,
                stride,
            } => (element, count, stride),
            TypeKind::Matrix { .. } => (ty.column(), ty.columns(), types[ty.0 as usize].align),
            _ => (ty.component(), ty.rows(), ty.scalar().bits() / 8),
        }
    }

    #[inline]
    const fn define_load(&mut self, ty: TypeId, global: u32, mut waiting: usize) -> usize {
        self.line("fn ")
            .call_load(ty, global)
            .at()
            .put(": u32) -> ")
            .ty(ty)
            .open();
        match self.module.types[ty.0 as usize].kind {
            TypeKind::Scalar(scalar) => self.load_scalar(scalar, global),
            TypeKind::Struct {
                members: List { mut start, end },
                ..
            } => {
                self.line("return ").ty(ty).put("(");
                while start < end {
                    let member = &self.module.members[start as usize];
                    self.call_load(member.ty, global)
                        .at()
                        .put(" + ")
                        .number(member.offset)
                        .put("u), ");
                    waiting = self.wait_for(member.ty, global, waiting);
                    start += 1;
                }
                self.put(");");
            }
            _ => {
                let (part, count, stride) = self.parts_of(ty);
                self.line("var whole: ").ty(ty).put(";");
                self.line("for (var i = 0u; i < ")
                    .number(count)
                    .put("u; i++) { whole[i] = ");
                self.call_load(part, global)
                    .at()
                    .put(" + i * ")
                    .number(stride)
                    .put("u); }")
                    .line("return whole;");
                waiting = self.wait_for(part, global, waiting);
            }
        }
        self.close();
        waiting
    }

    #[inline]
    const fn load_scalar(&mut self, scalar: Scalar, global: u32) {
        self.line("let low = word")
            .unique(b'w', global)
            .put("(")
            .at()
            .put(");");
        match scalar {
            Scalar::F16 => self
                .line("return f16(unpack2x16float(low)[")
                .at()
                .put(" / 2u % 2u]);"),
            Scalar::I16 | Scalar::U16 => self
                .line("return ")
                .put(scalar.name())
                .put("(low >> (")
                .at()
                .put(" % 4u * 8u));"),
            Scalar::I64 | Scalar::U64 | Scalar::F64 => {
                self.line("let high = word")
                    .unique(b'w', global)
                    .put("(")
                    .at()
                    .put(" + 4u);");
                self.line("return bitcast<")
                    .put(scalar.name())
                    .put(">(u64(low) | (u64(high) << 32u));")
            }
            _ => self
                .line("return bitcast<")
                .put(scalar.name())
                .put(">(low);"),
        };
    }

    /// Writes the value in `place`. Each index is clamped, so that it stays in its own array.
    #[inline]
    pub(super) const fn load_words(&mut self, place: Value) -> &mut Self {
        let (values, mut path) = (self.module.values, self.path(place));
        let Op::Global(global) = values[path.root.0 as usize].op else {
            panic!("no parameter points to a uniform buffer")
        };
        self.call_load(values[place.0 as usize].ty, global.0)
            .put("0u");
        while path.len > 0 {
            path.len -= 1;
            match values[path.steps[path.len].0 as usize].op {
                Op::Member { base, index } => {
                    let offset = self.member(base, index).offset;
                    self.put(" + ").number(offset).put("u")
                }
                Op::Index { base, index, .. } => {
                    let (_, count, stride) = self.parts_of(values[base.0 as usize].ty);
                    self.put(" + min(u32(")
                        .value(index)
                        .put("), ")
                        .number(count - 1)
                        .put("u) * ")
                        .number(stride)
                        .put("u")
                }
                _ => panic!("a step is a member or an index"),
            };
        }
        self.put(")")
    }
}
