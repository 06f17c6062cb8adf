//! What is made for one type, since GLSL has no generic code: its zero, and the functions that move it
//! to and from a variable that is declared as words. Each is numbered by its first mention.

use super::Emitter;
use super::types::SHAPES;
use crate::base::wide::{Piece, piece};
use crate::emit_text::hash_of_pair;
use crate::ir::{Scalar, TypeId, TypeKind, Value, has_shape, is_scalar};

/// The zero of a type with more bytes than this is a function, which fills its arrays in a loop.
const MAX_CONSTANT_ZERO: u32 = 256;
/// No call that loads or stores a part is shorter.
const LEAST_CALL_BYTES: usize = "_load1(_at)".len();

#[derive(Clone, Copy)]
pub enum Purpose {
    Load,
    Store,
    Zero,
    ZeroFunction,
    /// A variable that holds the coordinates of one texture call.
    Scratch,
}

/// One function, constant or variable.
#[derive(Clone, Copy)]
pub struct Made {
    purpose: Purpose,
    ty: TypeId,
    /// The variable that is loaded or stored, or the texture call.
    of: Value,
    /// The hash of those two, and 1 more than the one before it that has the same, or 0.
    hash: usize,
    earlier: u32,
}

impl Made {
    pub const UNUSED: Self = Self {
        purpose: Purpose::Zero,
        ty: TypeId::VOID,
        of: Value::NONE,
        hash: 0,
        earlier: 0,
    };
}

/// A column, component, member or element.
#[derive(Clone, Copy)]
struct Part {
    ty: TypeId,
    /// In words. For an array, it is the stride.
    offset: u32,
}

impl Emitter<'_> {
    /// Asks for something to be made, and gives its name.
    #[inline]
    const fn request(&mut self, purpose: Purpose, ty: TypeId, of: Value) -> Piece {
        let hash = hash_of_pair(of.0, ty.index() as u64, self.latest_made.len());
        let earlier = self.latest_made[hash];
        let mut number = earlier;
        while number != 0 {
            let made = &self.made[number as usize - 1];
            if made.ty.0 == ty.0 && made.of.0 == of.0 && made.purpose as u8 == purpose as u8 {
                break;
            }
            number = made.earlier;
        }
        if number == 0 && self.state.made_count == self.made.len() {
            self.is_full = true;
        } else if number == 0 {
            self.made[self.state.made_count] = Made {
                purpose,
                ty,
                of,
                hash,
                earlier,
            };
            self.state.made_count += 1;
            number = self.state.made_count as u32;
            self.latest_made[hash] = number;
        }
        match purpose {
            Purpose::Load => piece!("_load"),
            Purpose::Store => piece!("_store"),
            Purpose::Zero | Purpose::ZeroFunction => piece!("_zero"),
            Purpose::Scratch => piece!("_at"),
        }
        .join(Piece::decimal(number))
    }

    /// Empties the table that finds what is made for the entry point.
    #[inline]
    pub(super) const fn forget_made(&mut self) {
        while self.state.made_count > 0 {
            self.state.made_count -= 1;
            self.latest_made[self.made[self.state.made_count].hash] = 0;
        }
    }

    /// Writes the name of something, which then has to be made.
    #[inline]
    pub(super) const fn put_made(&mut self, purpose: Purpose, ty: TypeId, of: Value) {
        let name = self.request(purpose, ty, of);
        self.out.text.put(name);
    }

    /// Writes the zero of `ty`.
    #[inline]
    pub(super) const fn put_zero(&mut self, mut ty: TypeId) {
        if let TypeKind::Atomic(scalar) = self.types[ty.0 as usize].kind {
            ty = TypeId::vector(scalar, 1);
        }
        if !has_shape!(ty) {
            let purpose = self.zero_purpose(ty);
            self.put_made(purpose, ty, Value::NONE);
            if let Purpose::ZeroFunction = purpose {
                self.out.text.put(piece!("()"));
            }
            return;
        }
        let zero = match ty.scalar() {
            Scalar::F32 => piece!("0.0"),
            Scalar::U32 => piece!("0u"),
            Scalar::I32 => piece!("0"),
            _ => piece!("false"),
        };
        if is_scalar!(ty) {
            return self.out.text.put(zero);
        }
        self.out.text.put_pair(SHAPES[ty.0 as usize], piece!("("));
        self.out.text.put_pair(zero, piece!(")"));
    }

    #[inline]
    const fn zero_purpose(&self, ty: TypeId) -> Purpose {
        if self.state.in_constant || self.has_constant_zero(ty) {
            Purpose::Zero
        } else {
            Purpose::ZeroFunction
        }
    }

    #[inline]
    pub(super) const fn has_constant_zero(&self, ty: TypeId) -> bool {
        self.types[ty.0 as usize].size <= MAX_CONSTANT_ZERO
    }

    /// The count of an array.
    #[inline]
    const fn count(&self, ty: TypeId) -> Option<u32> {
        match self.types[ty.0 as usize].kind {
            TypeKind::Array { count, .. } => Some(count),
            _ => None,
        }
    }

    /// The part of `ty` at `index`. An array has one, which stands for all.
    #[inline]
    const fn part(&self, ty: TypeId, index: u32) -> Option<Part> {
        let (ty, offset) = match self.types[ty.0 as usize].kind {
            TypeKind::Vector { size, .. } if index < size as u32 => (ty.component(), 4 * index),
            TypeKind::Matrix { columns, .. } if index < columns as u32 => {
                (ty.column(), index * self.types[ty.0 as usize].align)
            }
            TypeKind::Array {
                element, stride, ..
            } if index == 0 => (element, stride),
            TypeKind::Struct { members, .. } if index < members.len() => {
                let member = &self.module.members[(members.start + index) as usize];
                (member.ty, member.offset)
            }
            _ => return None,
        };
        Some(Part {
            ty,
            offset: offset / 4,
        })
    }

    /// Defines the loads, stores and scratch variables.
    #[inline]
    pub(super) const fn define_accessors(&mut self) {
        if self.state.made_count != 0 {
            self.define_made(false);
        }
    }

    #[inline]
    pub(super) const fn define_zeros(&mut self) {
        if self.state.made_count != 0 {
            self.define_made(true);
        }
    }

    /// Defines the zeros, or else all the rest, each after those of its parts.
    #[inline]
    const fn define_made(&mut self, zeros: bool) {
        let (mut index, mut deepest) = (0, 0);
        // Each variable has functions of its own, so their calls can be far more than there is room for.
        let (mut calls, most_calls) = (0, self.out.text.buffer().len() / LEAST_CALL_BYTES);
        while index < self.state.made_count && !self.is_full {
            let made = self.made[index];
            if zeros == matches!(made.purpose, Purpose::Zero | Purpose::ZeroFunction) {
                let parts = self.request_parts(made);
                if let Purpose::Load | Purpose::Store = made.purpose {
                    calls += parts as usize;
                    self.is_full |= calls > most_calls;
                }
                let depth = self.types[made.ty.0 as usize].depth;
                deepest = if depth > deepest { depth } else { deepest };
            }
            index += 1;
        }
        let mut depth = 0;
        while depth <= deepest && !self.is_full {
            index = 0;
            while index < self.state.made_count {
                let made = self.made[index];
                if self.types[made.ty.0 as usize].depth == depth {
                    match (made.purpose, zeros) {
                        (Purpose::Load, false) => self.define_load(made),
                        (Purpose::Store, false) => self.define_store(made),
                        (Purpose::Scratch, false) => {
                            self.begin_definition(piece!("\n"), made);
                            self.out.text.put(piece!(";\n"));
                        }
                        (Purpose::Zero | Purpose::ZeroFunction, true) => self.define_zero(made),
                        _ => {}
                    }
                }
                index += 1;
            }
            depth += 1;
        }
    }

    /// Asks for what its parts need, and counts them.
    #[inline]
    const fn request_parts(
        &mut self,
        Made {
            purpose, ty, of, ..
        }: Made,
    ) -> u32 {
        let mut index = 0;
        while let Some(part) = self.part(ty, index) {
            index += 1;
            let purpose = match purpose {
                Purpose::Load | Purpose::Store => purpose,
                _ if part.ty.is_fixed() => continue,
                Purpose::ZeroFunction if !self.has_constant_zero(part.ty) => purpose,
                _ => Purpose::Zero,
            };
            self.request(purpose, part.ty, of);
        }
        index
    }

    /// Writes `before`, the type and the name.
    #[inline]
    const fn begin_definition(
        &mut self,
        before: Piece,
        Made {
            purpose, ty, of, ..
        }: Made,
    ) {
        self.out.text.put(before);
        self.put_type(ty);
        self.out.text.put(piece!(" "));
        self.put_made(purpose, ty, of);
    }

    /// Writes the head of a loop over `count` elements, on a new line.
    #[inline]
    const fn put_loop(&mut self, count: u32) {
        self.out.text.put_str("\n\tfor (uint _i = 0u; _i < ");
        self.out
            .text
            .put_pair(Piece::decimal(count), piece!("u; _i++) "));
    }

    /// Writes the body of a function that fills an array, up to the value of an element.
    #[inline]
    const fn begin_filling(&mut self, ty: TypeId, count: u32) {
        self.out.text.put(piece!("\n\t"));
        self.put_type(ty);
        self.out.text.put(piece!(" _value;"));
        self.put_loop(count);
        self.out.text.put(piece!("_value[_i] = "));
    }

    #[inline]
    const fn define_zero(&mut self, made: Made) {
        self.state.in_constant = matches!(made.purpose, Purpose::Zero);
        let count = self.count(made.ty);
        if self.state.in_constant {
            self.begin_definition(piece!("\nconst "), made);
            self.out.text.put(piece!(" = "));
        } else {
            self.begin_definition(piece!("\n"), made);
            self.out.text.put(piece!("() {"));
            if let Some(count) = count {
                self.begin_filling(made.ty, count);
                self.put_zero(self.out.peel(made.ty, 1).0);
                return self.out.text.put_str(";\n\treturn _value;\n}\n");
            }
            self.out.text.put(piece!("\n\treturn "));
        }
        self.put_type(made.ty);
        let (mut index, mut before) = (0, piece!("("));
        while let Some(part) = match count {
            Some(count) if index < count && self.out.text.fits() => self.part(made.ty, 0),
            Some(_) => None,
            None => self.part(made.ty, index),
        } {
            self.out.text.put(before);
            self.put_zero(part.ty);
            (index, before) = (index + 1, piece!(", "));
        }
        self.out.text.put(match self.state.in_constant {
            true => piece!(");\n"),
            false => piece!(");\n}\n"),
        });
    }

    /// Writes a call that loads or stores `part` of `whole`, up to the end of its offset.
    #[inline]
    const fn begin_part_call(&mut self, whole: Made, part: Part) {
        self.put_made(whole.purpose, part.ty, whole.of);
        self.out.text.put(piece!("(_at"));
        if part.offset != 0 {
            let plus = match self.count(whole.ty) {
                Some(_) => piece!(" + _i * "),
                None => piece!(" + "),
            };
            self.out.text.put_pair(plus, Piece::decimal(part.offset));
            self.out.text.put(piece!("u"));
        }
    }

    #[inline]
    const fn define_load(&mut self, made: Made) {
        self.begin_definition(piece!("\n"), made);
        self.out.text.put(piece!("(uint _at) {"));
        if let (Some(count), Some(element)) = (self.count(made.ty), self.part(made.ty, 0)) {
            self.begin_filling(made.ty, count);
            self.begin_part_call(made, element);
            return self.out.text.put_str(");\n\treturn _value;\n}\n");
        }
        self.out.text.put(piece!("\n\treturn "));
        if is_scalar!(made.ty) {
            self.out.text.put_str(match made.ty {
                TypeId::F32 => "uintBitsToFloat(",
                TypeId::I32 => "int(",
                _ => "",
            });
            self.put_loaded_word(self.global(made.of));
        } else {
            self.put_type(made.ty);
            let (mut index, mut before) = (0, piece!("("));
            while let Some(part) = self.part(made.ty, index) {
                self.out.text.put(before);
                self.begin_part_call(made, part);
                self.out.text.put(piece!(")"));
                (index, before) = (index + 1, piece!(", "));
            }
        }
        self.out.text.put(match made.ty {
            TypeId::U32 => piece!(";\n}\n"),
            _ => piece!(");\n}\n"),
        });
    }

    #[inline]
    const fn define_store(&mut self, made: Made) {
        self.out.text.put(piece!("\nvoid "));
        self.put_made(made.purpose, made.ty, made.of);
        self.out.text.put(piece!("(uint _at, "));
        self.put_type(made.ty);
        self.out.text.put(piece!(" _value) {"));
        if is_scalar!(made.ty) {
            self.begin_stored_word(self.global(made.of));
            self.out.text.put_str(match made.ty {
                TypeId::F32 => "floatBitsToUint(_value);",
                TypeId::I32 => "uint(_value);",
                _ => "_value;",
            });
        }
        let mut index = 0;
        while let Some(part) = self.part(made.ty, index) {
            match self.count(made.ty) {
                Some(count) => self.put_loop(count),
                None => self.out.text.put(piece!("\n\t")),
            }
            self.begin_part_call(made, part);
            match self.types[made.ty.0 as usize].kind {
                TypeKind::Array { .. } => self.out.text.put(piece!(", _value[_i]")),
                TypeKind::Struct { members, .. } => {
                    self.out.text.put(piece!(", _value."));
                    self.out.put_field((members.start + index) as usize);
                }
                _ => {
                    let index = Piece::decimal(index).join(piece!("]"));
                    self.out.text.put_pair(piece!(", _value["), index);
                }
            }
            self.out.text.put(piece!(");"));
            index += 1;
        }
        self.out.text.put(piece!("\n}\n"));
    }
}
