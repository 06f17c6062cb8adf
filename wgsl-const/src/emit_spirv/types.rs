//! Types. An array or structure has two forms: a plain one for values and for function, private and
//! workgroup memory, and an explicit one, with offsets and strides, for buffers only.

use super::constants::Key;
use super::spec::{capability, class, decoration, op};
use super::{Emitter, Id};
use crate::base::limits::MAX_TYPE_DEPTH;
use crate::ir::{List, Scalar, Space, TypeId, TypeKind, component, has_shape};

pub const VEC3_U32: TypeId = TypeId::vector(Scalar::U32, 3);
pub const VEC4_U32: TypeId = TypeId::vector(Scalar::U32, 4);
pub const VEC4_I32: TypeId = TypeId::vector(Scalar::I32, 4);

/// The storage class of an address space.
#[inline]
pub const fn storage_class(space: Space) -> u32 {
    match space {
        Space::None | Space::Function => class::FUNCTION,
        Space::Private => class::PRIVATE,
        Space::Workgroup => class::WORKGROUP,
        Space::StorageReadWrite | Space::StorageRead => class::STORAGE_BUFFER,
        Space::Uniform => class::UNIFORM,
        Space::Immediate => class::PUSH_CONSTANT,
        Space::Handle => class::UNIFORM_CONSTANT,
    }
}

/// Whether the host shares the memory, so that its types need an explicit layout.
#[inline]
pub const fn is_buffer(space: Space) -> bool {
    matches!(
        space,
        Space::StorageReadWrite | Space::StorageRead | Space::Uniform | Space::Immediate
    )
}

impl Emitter<'_> {
    /// The id of a type without layout.
    #[inline]
    pub(super) const fn plain_type(&mut self, ty: TypeId) -> Id {
        let id = self.plain_types[ty.0 as usize];
        match id {
            0 if !has_shape!(ty) && self.is_aggregate(ty) => self.aggregate_type(ty, false),
            0 => self.simple_type(ty),
            _ => id,
        }
    }

    /// The id of a type as buffers hold it.
    #[inline]
    pub(super) const fn explicit_type(&mut self, ty: TypeId) -> Id {
        if has_shape!(ty) || !self.is_aggregate(ty) {
            return self.plain_type(ty);
        }
        match self.explicit_types[ty.0 as usize] {
            0 => self.aggregate_type(ty, true),
            id => id,
        }
    }

    #[inline]
    const fn is_aggregate(&self, ty: TypeId) -> bool {
        use TypeKind::{Array, RuntimeArray, Struct};
        matches!(
            self.types[ty.0 as usize].kind,
            Array { .. } | RuntimeArray { .. } | Struct { .. }
        )
    }

    /// Declares a type that has one form. SPIR-V allows each of these only once.
    #[inline]
    const fn simple_type(&mut self, ty: TypeId) -> Id {
        let id = match self.types[ty.0 as usize].kind {
            TypeKind::Atomic(scalar) => self.plain_type(TypeId::vector(scalar, 1)),
            TypeKind::Sampler { comparison: true } => self.plain_type(TypeId::SAMPLER),
            TypeKind::Texture { dimension, class } => self.image_type(dimension, class),
            TypeKind::Vector { size, .. } => {
                let part = self.plain_type(component!(ty));
                let id = self.fresh(1);
                self.declarations
                    .put3(op::TYPE_VECTOR, id, part, size as u32);
                id
            }
            TypeKind::Matrix { columns, .. } => {
                let part = self.plain_type(ty.column());
                let id = self.fresh(1);
                self.declarations
                    .put3(op::TYPE_MATRIX, id, part, columns as u32);
                id
            }
            TypeKind::RayQuery { .. } => self.ray_type(op::TYPE_RAY_QUERY),
            TypeKind::AccelerationStructure { .. } => {
                self.ray_type(op::TYPE_ACCELERATION_STRUCTURE)
            }
            kind => self.partless_type(kind),
        };
        self.plain_types[ty.0 as usize] = id;
        id
    }

    #[inline]
    const fn partless_type(&mut self, kind: TypeKind) -> Id {
        let id = self.fresh(1);
        match kind {
            TypeKind::Scalar(scalar) => match scalar {
                Scalar::Bool => self.declarations.put1(op::TYPE_BOOL, id),
                Scalar::I32 => self.declarations.put3(op::TYPE_INT, id, 32, 1),
                Scalar::U32 => self.declarations.put3(op::TYPE_INT, id, 32, 0),
                Scalar::F32 => self.declarations.put2(op::TYPE_FLOAT, id, 32),
                _ => self.optional_scalar(scalar, id),
            },
            TypeKind::Sampler { .. } => self.declarations.put1(op::TYPE_SAMPLER, id),
            TypeKind::Void => self.declarations.put1(op::TYPE_VOID, id),
            _ => panic!("no instruction has a pointer or buffer type"),
        }
        id
    }

    /// Declares a scalar type that a device may lack.
    #[inline]
    const fn optional_scalar(&mut self, scalar: Scalar, id: Id) {
        self.require(match scalar {
            Scalar::F16 => capability::FLOAT16,
            Scalar::F64 => capability::FLOAT64,
            Scalar::I64 | Scalar::U64 => capability::INT64,
            Scalar::I16 | Scalar::U16 => capability::INT16,
            _ => panic!("no instruction has an abstract type"),
        });
        if let Scalar::F16 | Scalar::F64 = scalar {
            return self.declarations.put2(op::TYPE_FLOAT, id, scalar.bits());
        }
        let is_signed = matches!(scalar, Scalar::I64 | Scalar::I16);
        self.declarations
            .put3(op::TYPE_INT, id, scalar.bits(), is_signed as u32);
    }

    /// Declares one form of an array or structure, after the arrays and structures in it.
    #[inline]
    const fn aggregate_type(&mut self, outermost: TypeId, explicit: bool) -> Id {
        // Each open type, and how many of its parts have been seen.
        let mut open = [(outermost, 0); MAX_TYPE_DEPTH + 1];
        let mut depth = 0;
        loop {
            let (ty, seen) = open[depth];
            let kind = self.types[ty.0 as usize].kind;
            let part = match kind {
                TypeKind::Struct { members, .. } if members.start + seen < members.end => {
                    self.module.members[(members.start + seen) as usize].ty
                }
                TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. }
                    if seen == 0 =>
                {
                    element
                }
                _ => {
                    let id = self.aggregate_of_known_parts(kind, explicit);
                    let table = if explicit {
                        &mut self.explicit_types
                    } else {
                        &mut self.plain_types
                    };
                    table[ty.0 as usize] = id;
                    if depth == 0 {
                        return id;
                    }
                    depth -= 1;
                    continue;
                }
            };
            open[depth].1 = seen + 1;
            let table = if explicit {
                &self.explicit_types
            } else {
                &self.plain_types
            };
            if table[part.0 as usize] == 0 && self.is_aggregate(part) {
                depth += 1;
                open[depth] = (part, 0);
            }
        }
    }

    #[inline]
    const fn aggregate_of_known_parts(&mut self, kind: TypeKind, explicit: bool) -> Id {
        let (element, count, stride) = match kind {
            TypeKind::Struct { members, .. } => return self.struct_type(members, explicit),
            TypeKind::Array {
                element,
                count,
                stride,
            } => (element, count, stride),
            TypeKind::RuntimeArray { element, stride } => (element, 0, stride),
            _ => unreachable!(),
        };
        if explicit {
            let element = self.explicit_type(element);
            self.array_type(element, count, stride)
        } else {
            let element = self.plain_type(element);
            self.array_type(element, count, 0)
        }
    }

    /// Declares an array. A `count` of 0 makes it runtime-sized, and a `stride` of 0 plain.
    #[inline]
    pub(super) const fn array_type(&mut self, element: Id, count: u32, stride: u32) -> Id {
        let id = self.fresh(1);
        if count == 0 {
            self.declarations.put2(op::TYPE_RUNTIME_ARRAY, id, element);
        } else {
            let length = self.uint(count);
            self.declarations.put3(op::TYPE_ARRAY, id, element, length);
        }
        if stride != 0 {
            self.annotations
                .put3(op::DECORATE, id, decoration::ARRAY_STRIDE, stride);
        }
        id
    }

    #[inline]
    const fn struct_type(&mut self, members: List, explicit: bool) -> Id {
        let (id, mark) = (self.fresh(1), self.stack.len);
        let mut at = members.start;
        while at < members.end {
            let member = &self.module.members[at as usize];
            let part = if explicit {
                self.lay_out_member(id, at - members.start, member.ty, member.offset);
                self.explicit_type(member.ty)
            } else {
                self.plain_type(member.ty)
            };
            self.stack.word(part);
            at += 1;
        }
        let start = self.declarations.len;
        self.declarations.put1(op::TYPE_STRUCT, id);
        self.declarations.close_with(start, &mut self.stack, mark);
        id
    }

    /// A matrix is laid out by the member that holds it, also through arrays.
    #[inline]
    const fn lay_out_member(&mut self, owner: Id, index: u32, mut ty: TypeId, offset: u32) {
        self.annotations.put4(
            op::MEMBER_DECORATE,
            owner,
            index,
            decoration::OFFSET,
            offset,
        );
        loop {
            let layout = &self.types[ty.0 as usize];
            match layout.kind {
                TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. } => {
                    ty = element
                }
                TypeKind::Matrix { .. } => return self.lay_out_matrix(owner, index, layout.align),
                _ => return,
            }
        }
    }

    #[inline]
    const fn lay_out_matrix(&mut self, owner: Id, index: u32, stride: u32) {
        self.annotations
            .put3(op::MEMBER_DECORATE, owner, index, decoration::COL_MAJOR);
        self.annotations.put4(
            op::MEMBER_DECORATE,
            owner,
            index,
            decoration::MATRIX_STRIDE,
            stride,
        );
    }

    /// The type of a buffer variable: a structure as a `Block` of its own, or anything else as the
    /// only member of one. No two variables share it: NVIDIA's driver applies the `NonWritable` of
    /// one to all of its type, and then keeps stale values of the others.
    #[inline]
    pub(super) const fn block_type(&mut self, ty: TypeId) -> Id {
        let block = match self.types[ty.0 as usize].kind {
            // Many variables of one wide structure can take far more words than there is room for.
            TypeKind::Struct { members, .. } => match self.annotations.overflowed {
                false => self.struct_type(members, true),
                true => return self.fresh(1),
            },
            _ => {
                let id = self.fresh(1);
                let member = self.explicit_type(ty);
                self.declarations.put2(op::TYPE_STRUCT, id, member);
                self.lay_out_member(id, 0, ty, 0);
                id
            }
        };
        self.annotations
            .put2(op::DECORATE, block, decoration::BLOCK);
        #[cfg(feature = "debug-info")]
        if self.module.lines.is_some() {
            self.name_struct(block, ty);
        }
        block
    }

    /// The type of a pointer to `ty` in `space`.
    #[inline]
    pub(super) const fn pointer_type(&mut self, ty: TypeId, space: Space) -> Id {
        let known = self.pointer_types[ty.0 as usize][space as usize];
        match known {
            // Such a pointer is to the push constants at one time and to their copy at another.
            0 if matches!(space, Space::Immediate) => {
                self.uncached_pointer_type(ty, self.memory_of(space))
            }
            0 => {
                let id = self.uncached_pointer_type(ty, space);
                self.pointer_types[ty.0 as usize][space as usize] = id;
                id
            }
            _ => known,
        }
    }

    #[inline]
    const fn uncached_pointer_type(&mut self, ty: TypeId, space: Space) -> Id {
        let pointee = if is_buffer(space) {
            self.explicit_type(ty)
        } else {
            self.plain_type(ty)
        };
        self.pointer_to(pointee, storage_class(space))
    }

    /// The type of a pointer to the type with the id `pointee`.
    #[inline]
    pub(super) const fn pointer_to(&mut self, pointee: Id, class: u32) -> Id {
        let id = self.intern(Key::Pointer, class, pointee);
        if self.interner.is_new {
            self.declarations.put3(op::TYPE_POINTER, id, class, pointee);
        }
        id
    }

    /// The type of a function whose result and parameter types are on the stack from `mark` on.
    #[inline]
    pub(super) const fn function_type(&mut self, mark: usize) -> Id {
        let mut prefix = 0;
        let mut at = mark;
        while at < self.stack.len {
            prefix = self.intern(Key::FunctionType, prefix, self.stack.get(at));
            at += 1;
        }
        let id = self.intern(Key::FunctionType, prefix, 0);
        if self.interner.is_new {
            let start = self.declarations.len;
            self.declarations.put1(op::TYPE_FUNCTION, id);
            self.declarations.close_with(start, &mut self.stack, mark);
        }
        self.stack.len = mark;
        id
    }
}
