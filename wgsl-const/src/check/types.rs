//! Making types, and the relations between them.

use super::table::key;
use super::{Checked, Checker, fail};
use crate::base::limits::MAX_TYPE_DEPTH;
use crate::base::support::{DONE, attempt, round_up};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::scalars::CONVERTS_TO;
use crate::ir::{
    Builtin, Dimension, Io, List, Member, NameId, Scalar, Space, TextureClass, TokenId, Type,
    TypeId, TypeKind, component, has_shape, is_of, same_shape, scalar_index,
};

/// The flags that a composite has if any of its parts does.
pub const CONTAINED: u16 = Type::ABSTRACT
    | Type::HAS_ATOMIC
    | Type::HAS_ARRAY
    | Type::HAS_F16
    | Type::HAS_PADDING
    | Type::HAS_MATRIX;
/// The flags that a composite has if all its parts do.
pub const SHARED: u16 = Type::CONSTRUCTIBLE | Type::HOST_SHAREABLE | Type::PLAIN;

/// The size of an array or buffer.
#[derive(Clone, Copy)]
pub enum Extent {
    /// A const-expression.
    Fixed(u32),
    /// An override-expression, with a token that is the same only for sizes that count as the same.
    Override(u32, TokenId),
    /// None.
    Runtime,
}

impl Extent {
    /// The number, the identity and the flags that it gives a type.
    #[inline]
    pub const fn parts(self) -> (u32, u32, u16) {
        match self {
            Self::Fixed(count) => (count, 0, 0),
            Self::Override(count, identity) => (count, identity.0, Type::OVERRIDE_SIZED),
            Self::Runtime => (0, 0, Type::RUNTIME_SIZED),
        }
    }
}

impl Checker<'_> {
    /// Whether `ty` has any of `flags`.
    #[inline]
    pub(super) const fn has(&self, ty: TypeId, flags: u16) -> bool {
        self.types[ty.0 as usize].flags & flags != 0
    }

    /// Adds a type that is like no other.
    #[inline]
    pub(super) const fn add_type(&mut self, ty: Type) -> Checked<TypeId> {
        let index = self.summary.types as usize;
        if index == self.types.len() {
            return self.out_of_room("types");
        }
        self.types[index] = ty;
        self.summary.types += 1;
        Ok(TypeId::at(index))
    }

    #[inline]
    pub(super) const fn intern_type(&mut self, key: u128, ty: Type) -> Checked<TypeId> {
        let known = *self.table.entry(key);
        if known != 0 {
            return Ok(TypeId::at(known as usize));
        }
        let id = attempt!(self.add_type(ty));
        *self.table.entry(key) = id.index();
        Ok(id)
    }

    /// Checks the size and depth of a composite that is written at `token`.
    #[inline]
    pub(super) const fn check_composite(
        &mut self,
        size: u64,
        depth: u16,
        token: TokenId,
    ) -> Checked {
        if depth as usize > MAX_TYPE_DEPTH {
            return self.over_limit(token, MAX_TYPE_DEPTH, "levels of nesting in a type");
        }
        if size > u32::MAX as u64 {
            fail!(
                self,
                InvalidSize,
                token,
                "this type would take more than the limit of {0} bytes",
                Arg::Number(u32::MAX as i64)
            );
        }
        DONE
    }

    /// An array of `element`, which can be one.
    #[inline]
    pub(super) const fn array_type(
        &mut self,
        element: TypeId,
        extent: Extent,
        token: TokenId,
    ) -> Checked<TypeId> {
        let inner = self.types[element.0 as usize];
        let (count, identity, sizing) = extent.parts();
        let stride = round_up(inner.align, inner.size as u64);
        let mut size = stride
            * if let Extent::Runtime = extent {
                1
            } else {
                count as u64
            };
        if let (Extent::Override(..), true) = (extent, size > u32::MAX as u64) {
            attempt!(self.defer(problem!(
                InvalidSize,
                token,
                "with these overrides, this array takes 4 GiB or more"
            )));
            size = 0;
        }
        attempt!(self.check_composite(size, inner.depth + 1, token));
        let mut flags = inner.flags & (CONTAINED | SHARED) | Type::HAS_ARRAY | sizing;
        if stride != inner.size as u64 {
            flags |= Type::HAS_PADDING;
        }
        let stride = stride as u32;
        let (kind, lost) = match extent {
            Extent::Fixed(_) => (
                TypeKind::Array {
                    element,
                    count,
                    stride,
                },
                0,
            ),
            Extent::Override(..) => (
                TypeKind::Array {
                    element,
                    count,
                    stride,
                },
                Type::CONSTRUCTIBLE | Type::HOST_SHAREABLE,
            ),
            Extent::Runtime => (
                TypeKind::RuntimeArray { element, stride },
                Type::CONSTRUCTIBLE,
            ),
        };
        let ty = Type {
            kind,
            size: size as u32,
            align: inner.align,
            flags: flags & !lost,
            depth: inner.depth + 1,
        };
        self.intern_type(key!(Array, element.index(), count, identity), ty)
    }

    #[inline]
    pub(super) const fn buffer_type(&mut self, extent: Extent) -> Checked<TypeId> {
        let (size, identity, sizing) = extent.parts();
        let kind = if let Extent::Runtime = extent {
            TypeKind::RuntimeBuffer
        } else {
            TypeKind::Buffer
        };
        let ty = Type {
            kind,
            size,
            align: 4,
            flags: Type::HOST_SHAREABLE | sizing,
            depth: 0,
        };
        self.intern_type(key!(Buffer, size, identity), ty)
    }

    #[inline]
    pub(super) const fn pointer_type(&mut self, space: Space, store: TypeId) -> Checked<TypeId> {
        self.intern_type(
            key!(Pointer, store.index(), space),
            Type::opaque(TypeKind::Pointer { space, store }, 0),
        )
    }

    #[inline]
    pub(super) const fn texture_type(
        &mut self,
        dimension: Dimension,
        class: TextureClass,
    ) -> Checked<TypeId> {
        let (tag, detail) = match class {
            TextureClass::Sampled(scalar) => (0, scalar as u32),
            TextureClass::Multisampled(scalar) => (1, scalar as u32),
            TextureClass::Depth => (2, 0),
            TextureClass::DepthMultisampled => (3, 0),
            TextureClass::External => (4, 0),
            TextureClass::Storage(format, access) => (5 + access as u32, format as u32),
        };
        let ty = Type::opaque(TypeKind::Texture { dimension, class }, Type::HANDLE);
        self.intern_type(key!(Texture, dimension, tag, detail), ty)
    }

    /// The structure that `frexp`, `modf` or `atomicCompareExchangeWeak` returns for `first`.
    #[inline]
    pub(super) const fn result_type(&mut self, builtin: Builtin, first: TypeId) -> Checked<TypeId> {
        let key = key!(BuiltinResult, first.index(), builtin);
        let known = *self.table.entry(key);
        if known != 0 {
            return Ok(TypeId::at(known as usize));
        }
        let (name, names, second) = match builtin {
            Builtin::Frexp => {
                let exponent = if let Scalar::AbstractFloat = first.scalar() {
                    Scalar::AbstractInt
                } else {
                    Scalar::I32
                };
                (
                    NameId::FREXP,
                    [NameId::FRACT, NameId::EXP],
                    first.with_scalar(exponent),
                )
            }
            Builtin::Modf => (NameId::MODF, [NameId::FRACT, NameId::WHOLE], first),
            _ => (
                NameId::COMPARE_EXCHANGE,
                [NameId::OLD_VALUE, NameId::EXCHANGED],
                TypeId::BOOL,
            ),
        };
        let members = List {
            start: self.member_count,
            end: self.member_count + 2,
        };
        let mut index = 0;
        while index < 2 {
            let ty = [first, second][index];
            let Type { size, align, .. } = self.types[ty.0 as usize];
            self.members[self.member_count as usize] = Member {
                name: names[index],
                token: TokenId(0),
                ty,
                offset: 0,
                size,
                align,
                io: Io::NONE,
            };
            self.member_count += 1;
            index += 1;
        }
        let id = attempt!(self.add_structure(name, members, Type::BUILTIN_RESULT));
        *self.table.entry(key) = id.index();
        Ok(id)
    }

    /// The number of parts of a composite type; 0 if it is runtime-sized.
    #[inline]
    pub(super) const fn part_count(&self, ty: TypeId) -> u32 {
        match self.types[ty.0 as usize].kind {
            TypeKind::Vector { size, .. } => size as u32,
            TypeKind::Matrix { columns, .. } => columns as u32,
            TypeKind::Array { count, .. } => count,
            TypeKind::Struct { members, .. } => members.len(),
            _ => 0,
        }
    }

    /// The type of a part of a composite type; `VOID` for any other type.
    #[inline]
    pub(super) const fn part_type(&self, ty: TypeId, index: u32) -> TypeId {
        match self.types[ty.0 as usize].kind {
            TypeKind::Vector { .. } => ty.component(),
            TypeKind::Matrix { .. } => ty.column(),
            TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. } => element,
            TypeKind::Struct { members, .. } => self.members[(members.start + index) as usize].ty,
            _ => TypeId::VOID,
        }
    }

    /// Whether a value of type `from` converts to `to` by itself.
    #[inline]
    pub(super) const fn converts(&self, mut from: TypeId, mut to: TypeId) -> bool {
        while !(has_shape!(from) && has_shape!(to)) {
            if from.0 == to.0 || !self.converts_by_parts(from, to) {
                return from.0 == to.0;
            }
            from = self.part_type(from, 0);
            to = self.part_type(to, 0);
        }
        same_shape!(from, to) && is_of!(to, CONVERTS_TO[scalar_index!(from)])
    }

    /// Whether an array or structure converts to another if its first part does.
    #[inline]
    const fn converts_by_parts(&self, from: TypeId, to: TypeId) -> bool {
        self.has(from, Type::ABSTRACT)
            && self.has(to, Type::CONSTRUCTIBLE)
            && match (
                self.types[from.0 as usize].kind,
                self.types[to.0 as usize].kind,
            ) {
                (TypeKind::Array { count: a, .. }, TypeKind::Array { count: b, .. }) => a == b,
                (TypeKind::Struct { name: a, .. }, TypeKind::Struct { name: b, .. }) => {
                    a.0 == b.0 && self.has(to, Type::BUILTIN_RESULT)
                }
                _ => false,
            }
    }

    /// The concrete type that `ty` becomes when nothing asks for another.
    #[inline]
    pub(super) const fn concrete_type(&mut self, ty: TypeId, token: TokenId) -> Checked<TypeId> {
        match component!(ty) {
            TypeId::ABSTRACT_INT => Ok(ty.with_scalar(Scalar::I32)),
            TypeId::ABSTRACT_FLOAT => Ok(ty.with_scalar(Scalar::F32)),
            _ if !has_shape!(ty) && self.has(ty, Type::ABSTRACT) => {
                self.concrete_aggregate(ty, token)
            }
            _ => Ok(ty),
        }
    }

    #[inline]
    const fn concrete_aggregate(&mut self, mut ty: TypeId, token: TokenId) -> Checked<TypeId> {
        let (mut counts, mut depth) = ([0; MAX_TYPE_DEPTH], 0);
        while let TypeKind::Array { element, count, .. } = self.types[ty.0 as usize].kind {
            counts[depth] = count;
            depth += 1;
            ty = element;
        }
        ty = match self.types[ty.0 as usize].kind {
            TypeKind::Struct { name, .. } => {
                let builtin = if name.0 == NameId::FREXP.0 {
                    Builtin::Frexp
                } else {
                    Builtin::Modf
                };
                attempt!(self.result_type(builtin, self.part_type(ty, 0).with_scalar(Scalar::F32)))
            }
            _ => ty.with_scalar(if let Scalar::AbstractInt = ty.scalar() {
                Scalar::I32
            } else {
                Scalar::F32
            }),
        };
        while depth > 0 {
            depth -= 1;
            ty = attempt!(self.array_type(ty, Extent::Fixed(counts[depth]), token));
        }
        Ok(ty)
    }
}
