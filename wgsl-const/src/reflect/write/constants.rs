//! Writes the records of module-scope `const` declarations.

use super::{Writer, types};
use crate::base::limits::MAX_TYPE_DEPTH;
use crate::base::support::{DONE, Stop, attempt};
use crate::ir::{Op, TypeId, TypeKind, Value};
use crate::reflect::table::{NONE, constant, header, scalar_value};

/// The most scalars of a constant that is kept unasked. Tables would swell every frozen shader.
const SMALL: u32 = 16;

/// A constant, or with `Value::NONE` the zero of its type, and how many of its parts are written.
#[derive(Clone, Copy)]
struct Visit {
    value: Value,
    ty: TypeId,
    written: u32,
}

impl Writer<'_> {
    #[inline]
    pub(super) const fn constants(&mut self) -> Result<(), Stop> {
        let mut rest = self.module.consts;
        let list = attempt!(self.list(header::CONSTANTS, rest.len()));
        while let [declared, later @ ..] = rest {
            let at = attempt!(self.named(constant::WORDS, declared.name));
            let value = &self.module.values[declared.value.0 as usize];
            self.words[at + constant::COUNT] = match value.op {
                Op::Scalar(bits) => {
                    attempt!(self.scalar_value(value.ty, bits));
                    1
                }
                _ => attempt!(self.composite(declared.value, value.ty)),
            };
            self.push(list, at);
            rest = later;
        }
        DONE
    }

    #[inline]
    const fn scalar_value(&mut self, ty: TypeId, bits: u64) -> Result<(), Stop> {
        let at = attempt!(self.reserve(scalar_value::WORDS));
        self.words[at + scalar_value::TYPE] = match ty {
            TypeId::ABSTRACT_INT => scalar_value::ABSTRACT_INT,
            TypeId::ABSTRACT_FLOAT => scalar_value::ABSTRACT_FLOAT,
            _ => types::scalar(ty.scalar()),
        };
        self.words[at + scalar_value::LOW] = bits as u32;
        self.words[at + scalar_value::HIGH] = (bits >> 32) as u32;
        DONE
    }

    /// Writes the scalars of a composite, and returns their count. If they are too many, it writes
    /// none and returns `NONE`.
    #[inline]
    const fn composite(&mut self, value: Value, ty: TypeId) -> Result<u32, Stop> {
        let mut path = [Visit {
            value,
            ty,
            written: 0,
        }; MAX_TYPE_DEPTH + 1];
        let (start, mut depth, mut count) = (self.len, 1, 0);
        while depth > 0 {
            let Some(part) = self.next_part(&path[depth - 1]) else {
                depth -= 1;
                continue;
            };
            path[depth - 1].written += 1;
            if !part.ty.is_scalar() {
                path[depth] = part;
                depth += 1;
            } else if count < SMALL || self.scope.large_constants {
                let bits = match self.module.values[part.value.0 as usize].op {
                    Op::Scalar(bits) => bits,
                    _ => 0,
                };
                attempt!(self.scalar_value(part.ty, bits));
                count += 1;
            } else {
                while self.len > start {
                    self.len -= 1;
                    self.words[self.len] = 0;
                }
                return Ok(NONE);
            }
        }
        Ok(count)
    }

    #[inline]
    const fn next_part(&self, whole: &Visit) -> Option<Visit> {
        let (module, index) = (self.module, whole.written);
        let ty = match module.types[whole.ty.0 as usize].kind {
            TypeKind::Vector { size, .. } if index < size as u32 => whole.ty.component(),
            TypeKind::Matrix { columns, .. } if index < columns as u32 => whole.ty.column(),
            TypeKind::Array { element, count, .. } if index < count => element,
            TypeKind::Struct { members, .. } if index < members.len() => {
                module.members[(members.start + index) as usize].ty
            }
            _ => return None,
        };
        let value = match module.values[whole.value.0 as usize].op {
            Op::Composite(parts) => module.operands[(parts.start + index) as usize],
            _ => Value::NONE,
        };
        Some(Visit {
            value,
            ty,
            written: 0,
        })
    }
}
