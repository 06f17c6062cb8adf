//! Ray queries, in wgpu's dialect: their types, names and builtins.

use super::operand::{Form, Operand, value};
use super::table::key;
use super::types::Extent;
use super::{Checked, Checker};
use crate::base::support::{DONE, attempt};
use crate::ir::overloads::RayPart;
use crate::ir::{
    Builtin, Capability, Extension, Generator, Io, List, Member, NameId, Op, Scalar, TokenId, Type,
    TypeId, TypeKind, Value, Word,
};

const VEC3: TypeId = TypeId::vector(Scalar::F32, 3);
const TRANSFORM: TypeId = TypeId::matrix(Scalar::F32, 4, 3);

/// The types of the members of `RayDesc`, whose names are in [`NameId::WGPU_SEEDS`].
const RAY_DESC: &[TypeId] = &[
    TypeId::U32,
    TypeId::U32,
    TypeId::F32,
    TypeId::F32,
    VEC3,
    VEC3,
];

/// Likewise for `RayIntersection`.
#[rustfmt::skip]
const RAY_INTERSECTION: &[TypeId] = &[
    TypeId::U32, TypeId::F32, TypeId::U32, TypeId::U32, TypeId::U32, TypeId::U32, TypeId::U32,
    TypeId::vector(Scalar::F32, 2), TypeId::BOOL, TRANSFORM, TRANSFORM,
];

impl Checker<'_> {
    /// Finishes an identifier that is a structure, constant or enumerant of ray queries.
    #[inline]
    pub(super) const fn ray_name(&mut self, name: usize, token: TokenId) -> Checked {
        attempt!(self.require_wgpu(token));
        let (form, ty, value) = match self.lexed.names[name].word {
            Word::RayConstant(number) => (
                Form::Const,
                TypeId::U32,
                attempt!(self.scalar(TypeId::U32, number as u64)),
            ),
            Word::VertexReturn => {
                attempt!(self.require(Extension::RayQueryVertexReturn, token));
                (Form::Word, TypeId::VOID, Value(name as u32))
            }
            _ => {
                attempt!(self.require(Extension::RayQuery, token));
                (
                    Form::Type,
                    attempt!(self.ray_structure(NameId(name as u32))),
                    Value::NONE,
                )
            }
        };
        self.symbols[name] = Operand {
            form,
            ty,
            value,
            token,
            components: 0,
        };
        self.stack[self.height - 1] = self.symbols[name];
        DONE
    }

    #[inline]
    const fn need_ray_queries(&mut self, token: TokenId) -> Checked {
        attempt!(self.need(Capability::RayQueries, token));
        self.require(Extension::RayQuery, token)
    }

    /// `RayDesc` or `RayIntersection`.
    #[inline]
    const fn ray_structure(&mut self, name: NameId) -> Checked<TypeId> {
        let key = key!(RayType, name.0);
        if let known @ 1.. = *self.table.entry(key) {
            return Ok(TypeId::at(known as usize));
        }
        let mut types = if name.0 == NameId::RAY_DESC.0 {
            RAY_DESC
        } else {
            RAY_INTERSECTION
        };
        let start = self.member_count;
        while let &[ty, ref rest @ ..] = types {
            let Type { size, align, .. } = self.types[ty.0 as usize];
            let name = NameId(name.0 + 1 + self.member_count - start);
            self.members[self.member_count as usize] = Member {
                name,
                token: TokenId(0),
                ty,
                offset: 0,
                size,
                align,
                io: Io::NONE,
            };
            self.member_count += 1;
            types = rest;
        }
        let members = List {
            start,
            end: self.member_count,
        };
        let id = attempt!(self.add_structure(name, members, 0));
        *self.table.entry(key) = id.index();
        Ok(id)
    }

    /// `ray_query` or `acceleration_structure` in `slot`, with a template list above it.
    #[inline]
    pub(super) const fn generate_vertex_return(
        &mut self,
        generator: Generator,
        slot: usize,
    ) -> Checked<TypeId> {
        attempt!(self.count_arguments(slot, 1, 1));
        let Word::VertexReturn = self.word(slot + 1) else {
            return self.wrong_kind(slot + 1, "`vertex_return`");
        };
        self.ray_type(generator, true, self.stack[slot].token)
    }

    /// The type of a ray query or of an acceleration structure.
    #[inline]
    pub(super) const fn ray_type(
        &mut self,
        generator: Generator,
        vertex_return: bool,
        token: TokenId,
    ) -> Checked<TypeId> {
        attempt!(self.need_ray_queries(token));
        let ty = match generator {
            Generator::RayQuery => Type::opaque(TypeKind::RayQuery { vertex_return }, 0),
            _ => Type::opaque(
                TypeKind::AccelerationStructure { vertex_return },
                Type::HANDLE,
            ),
        };
        self.intern_type(key!(RayType, 0, ty.flags, vertex_return), ty)
    }

    /// Calls `builtin`, which is in `slot` and has these `parameters`. `last` is the call's `)`.
    #[inline]
    pub(super) const fn call_ray_query(
        &mut self,
        slot: usize,
        builtin: Builtin,
        (mut parameters, result): (&[RayPart], RayPart),
        last: TokenId,
    ) -> Checked {
        let (token, mut argument) = (self.stack[slot].token, slot + 1);
        attempt!(self.need_ray_queries(token));
        if self.height != argument + parameters.len() {
            return self.no_overload(slot, builtin, last);
        }
        while let &[part, ref rest @ ..] = parameters {
            if !self.is_ray_part(argument, part) {
                return self.no_overload(slot, builtin, last);
            }
            if let RayPart::Just(ty) = part {
                attempt!(self.coerce(argument, ty, "this argument"));
            }
            (parameters, argument) = (rest, argument + 1);
        }
        let ty = match result {
            RayPart::Just(ty) => ty,
            RayPart::Triangle => attempt!(self.array_type(VEC3, Extent::Fixed(3), token)),
            _ => attempt!(self.ray_structure(NameId::RAY_INTERSECTION)),
        };
        let arguments = self.list_from(slot + 1);
        let value = self.emit(Op::Builtin(builtin, arguments), ty, token);
        self.finish_call(slot, value, true)
    }

    /// Whether the argument in `slot` fits. A scene follows its query.
    #[inline]
    const fn is_ray_part(&self, slot: usize, part: RayPart) -> bool {
        let Operand { form, ty, .. } = self.stack[slot];
        match (part, form, self.types[ty.0 as usize].kind) {
            (RayPart::Query, Form::Pointer, TypeKind::RayQuery { .. }) => true,
            (RayPart::VertexQuery, Form::Pointer, TypeKind::RayQuery { vertex_return }) => {
                vertex_return
            }
            (RayPart::Scene, Form::Runtime, TypeKind::AccelerationStructure { vertex_return }) => {
                vertex_return || !self.is_ray_part(slot - 1, RayPart::VertexQuery)
            }
            (RayPart::Ray, value!(), TypeKind::Struct { name, members }) => {
                // One that the shader declares has tokens.
                name.0 == NameId::RAY_DESC.0 && self.members[members.start as usize].token.0 == 0
            }
            (RayPart::Just(wanted), value!(), _) => self.converts(ty, wanted),
            _ => false,
        }
    }
}
