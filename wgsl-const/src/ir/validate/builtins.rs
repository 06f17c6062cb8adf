//! Each call of a builtin fits one of its rows in `overloads`, with no conversion left to make.

use super::types::part_type;
use super::{Body, Kept, constant, is_place, require};
use crate::ir::overloads::{self, Classes, OVERLOADS, Overload, Pattern, RayPart, Role, Yield};
use crate::ir::{
    Access, Builtin, Dimension, Inst, NameId, Scalar, Shape, Space, TextureCall, TextureClass,
    Type, TypeId, TypeKind, Value,
};

pub(super) fn call(body: Body<'_>, builtin: Builtin, arguments: &[&Inst], result: TypeId) -> Kept {
    // The first argument always settles `T` and the shape, in the rows that have them.
    let first = arguments.first().map_or(TypeId::VOID, |first| first.ty);
    let chosen = match body.layout(first).kind {
        TypeKind::Atomic(scalar) => Shape::SCALAR.of(scalar),
        _ => first,
    };
    let fits_row = |row: &Overload| {
        let (scalars, patterns, yields) = match *row {
            Overload::Of(scalars, patterns, yields) => (scalars, patterns, yields),
            Overload::Tracing(parts, yields) => {
                return traces(body, parts, yields, arguments, result);
            }
            Overload::Over(..) => return false,
        };
        let fits = |pattern, ty| is(body, builtin, pattern, chosen, ty);
        let fits_argument = |(&pattern, argument): (&Pattern, &&Inst)| {
            fits(pattern, argument.ty) && lies_in(pattern, argument)
        };
        (!chosen.has_shape() || chosen.is_of(scalars))
            && patterns.len() == arguments.len()
            && patterns.iter().zip(arguments).all(fits_argument)
            && fits(yields, result)
    };
    require(
        builtin != Builtin::Bitcast && OVERLOADS[builtin as usize].iter().any(fits_row),
        "a builtin's call fits one of its overloads",
    )
}

fn traces(
    body: Body<'_>,
    parts: &[RayPart],
    yields: RayPart,
    arguments: &[&Inst],
    result: TypeId,
) -> bool {
    let wants_vertices = |query: &&Inst| {
        matches!(
            body.layout(query.ty).kind,
            TypeKind::RayQuery {
                vertex_return: true
            }
        )
    };
    let is = |part, ty| match (part, body.layout(ty).kind) {
        (RayPart::Query, TypeKind::RayQuery { .. }) => true,
        (RayPart::VertexQuery, TypeKind::RayQuery { vertex_return }) => vertex_return,
        (RayPart::Scene, TypeKind::AccelerationStructure { vertex_return }) => {
            vertex_return || !arguments.iter().any(wants_vertices)
        }
        (RayPart::Ray, TypeKind::Struct { name, .. }) => name == NameId::RAY_DESC,
        (RayPart::Intersection, TypeKind::Struct { name, .. }) => name == NameId::RAY_INTERSECTION,
        (RayPart::Triangle, TypeKind::Array { element, count, .. }) => {
            (element, count) == (TypeId::vector(Scalar::F32, 3), 3)
        }
        (RayPart::Just(exact), _) => ty == exact,
        _ => false,
    };
    let fits = |(&part, argument): (&RayPart, &&Inst)| {
        is(part, argument.ty)
            && is_place(argument) == matches!(part, RayPart::Query | RayPart::VertexQuery)
    };
    parts.len() == arguments.len() && parts.iter().zip(arguments).all(fits) && is(yields, result)
}

fn lies_in(pattern: Pattern, argument: &Inst) -> bool {
    match pattern {
        Pattern::Atomic => matches!(
            argument.space,
            Space::Workgroup | Space::StorageReadWrite | Space::StorageRead
        ),
        Pattern::Workgroup => argument.space == Space::Workgroup,
        Pattern::RuntimeArray | Pattern::Buffer => is_place(argument),
        _ => !is_place(argument),
    }
}

/// Whether `ty` is what `pattern` stands for in a call whose first argument is `chosen`.
fn is(body: Body<'_>, builtin: Builtin, pattern: Pattern, chosen: TypeId, ty: TypeId) -> bool {
    let layout = body.layout(ty);
    match pattern {
        Pattern::Exact(exact) => ty == exact,
        Pattern::Integer => matches!(ty, TypeId::I32 | TypeId::U32),
        Pattern::Atomic => matches!(layout.kind, TypeKind::Atomic(_)),
        Pattern::RuntimeArray => matches!(layout.kind, TypeKind::RuntimeArray { .. }),
        Pattern::Buffer => matches!(layout.kind, TypeKind::Buffer | TypeKind::RuntimeBuffer),
        Pattern::Workgroup => body.layout(chosen).flags & Type::CONSTRUCTIBLE != 0,
        Pattern::Loaded => ty == chosen,
        Pattern::Template => layout.flags & Type::HOST_SHAREABLE != 0,
        _ if !chosen.has_shape() => false,
        Pattern::Either => ty == chosen && ty.is_scalar_or_vector(),
        Pattern::Element => ty == chosen.component(),
        Pattern::Vector => ty == chosen && ty.is_vector(),
        Pattern::Vector3 => ty == chosen && ty.is_vec3(),
        Pattern::Mask => ty == chosen.with_scalar(Scalar::Bool),
        Pattern::Exponent => ty == chosen.with_scalar(Scalar::I32),
        Pattern::Matrix => ty == chosen && ty.is_matrix(),
        Pattern::Square => ty == chosen && ty.is_matrix() && ty.rows() == ty.columns(),
        Pattern::Transposed => {
            ty == TypeId::matrix(chosen.scalar(), chosen.rows(), chosen.columns())
        }
        Pattern::Structure => {
            let second = match builtin {
                Builtin::Frexp => chosen.with_scalar(Scalar::I32),
                Builtin::Modf => chosen,
                _ => TypeId::BOOL,
            };
            layout.flags & Type::BUILTIN_RESULT != 0
                && [0, 1].map(|index| part_type(body.module, ty, index))
                    == [Some(chosen), Some(second)]
        }
    }
}

pub(super) fn texture_call(
    body: Body<'_>,
    builtin: Builtin,
    index: u32,
    arguments: &[Value],
    result: TypeId,
) -> Kept {
    let own = body.function.texture_calls;
    require(
        (own.start..own.end).contains(&index),
        "a texture call is in its function's list",
    )?;
    let call = &body.module.texture_calls[index as usize];
    let texture = arguments
        .contains(&call.texture)
        .then(|| body.inst(call.texture));
    let Some(TypeKind::Texture { dimension, class }) = texture.map(|it| body.layout(it.ty).kind)
    else {
        return Err("a texture call has a texture");
    };
    let texture = Texture::new(dimension, class);
    let fits_row = |row: &Overload| {
        let Overload::Over(classes, dimensions, roles, yields) = *row else {
            return false;
        };
        let mut expected = TextureCall::EMPTY;
        let mut arguments = arguments.iter();
        for &role in roles.iter().filter(|&&role| texture.takes(role, call)) {
            match arguments.next() {
                Some(&value) if texture.suits(role, body, value) => {
                    *field(&mut expected, role) = value
                }
                _ => return false,
            }
        }
        classes & texture.classes != 0
            && dimensions >> dimension as u8 & 1 != 0
            && arguments.next().is_none()
            && by_role(&expected) == by_role(call)
            && result == texture.result(yields)
    };
    require(
        OVERLOADS[builtin as usize].iter().any(fits_row),
        "a texture call has its arguments in the roles of one of its overloads",
    )
}

fn field(call: &mut TextureCall, role: Role) -> &mut Value {
    match role {
        Role::Texture => &mut call.texture,
        Role::Sampler | Role::Comparison => &mut call.sampler,
        Role::Position | Role::Address => &mut call.coordinates,
        Role::Layer => &mut call.layer,
        Role::Level | Role::FloatLevel => &mut call.level,
        Role::Sample => &mut call.sample,
        Role::Bias => &mut call.bias,
        Role::Reference => &mut call.reference,
        Role::GradientX => &mut call.ddx,
        Role::GradientY => &mut call.ddy,
        Role::Offset => &mut call.offset,
        Role::Component => &mut call.component,
        Role::Texel | Role::Operand => &mut call.texel,
    }
}

fn by_role(call: &TextureCall) -> [Value; 13] {
    let TextureCall {
        arguments: _,
        texture,
        sampler,
        coordinates,
        layer,
        level,
        sample,
        bias,
        reference,
        ddx,
        ddy,
        offset,
        component,
        texel,
    } = *call;
    [
        texture,
        sampler,
        coordinates,
        layer,
        level,
        sample,
        bias,
        reference,
        ddx,
        ddy,
        offset,
        component,
        texel,
    ]
}

struct Texture {
    dimension: Dimension,
    classes: Classes,
    channel: Scalar,
}

impl Texture {
    fn new(dimension: Dimension, class: TextureClass) -> Self {
        use overloads::{READ_STORAGE, WRITE_STORAGE};
        let classes = match class {
            TextureClass::Sampled(Scalar::F32) => overloads::FLOAT_SAMPLED,
            TextureClass::Sampled(_) => overloads::INTEGER_SAMPLED,
            TextureClass::Multisampled(_) => overloads::MULTISAMPLED,
            TextureClass::Depth => overloads::DEPTH,
            TextureClass::DepthMultisampled => overloads::DEPTH_MULTISAMPLED,
            TextureClass::External => overloads::EXTERNAL,
            TextureClass::Storage(_, Access::Read) => READ_STORAGE,
            TextureClass::Storage(_, Access::Write) => WRITE_STORAGE,
            TextureClass::Storage(_, Access::ReadWrite) => READ_STORAGE | WRITE_STORAGE,
            TextureClass::Storage(format, Access::Atomic) => overloads::atomic_classes(format),
        };
        let channel = match class {
            TextureClass::Sampled(scalar) | TextureClass::Multisampled(scalar) => scalar,
            TextureClass::Storage(format, _) => format.channel(),
            _ => Scalar::F32,
        };
        Self {
            dimension,
            classes,
            channel,
        }
    }

    /// Whether `call` has an argument for a role that its row lists.
    fn takes(&self, role: Role, call: &TextureCall) -> bool {
        match role {
            Role::Layer => self.dimension.is_arrayed(),
            Role::Offset => {
                call.offset != Value::NONE
                    && !self.dimension.is_cube()
                    && self.dimension != Dimension::D1
            }
            _ => true,
        }
    }

    fn suits(&self, role: Role, body: Body<'_>, value: Value) -> bool {
        let (inst, size) = (body.inst(value), self.dimension.coordinates());
        let is = |scalar, size| inst.ty == TypeId::vector(scalar, size);
        let is_integer = |size| is(Scalar::I32, size) || is(Scalar::U32, size);
        let is_constant = constant(body.module, value).is_ok();
        match role {
            _ if is_place(inst) => false,
            Role::Texture => body.layout(inst.ty).flags & Type::HANDLE != 0,
            Role::Sampler => inst.ty == TypeId::SAMPLER,
            Role::Comparison => inst.ty == TypeId::SAMPLER_COMPARISON,
            Role::Position | Role::GradientX | Role::GradientY => is(Scalar::F32, size),
            Role::Address => is_integer(size),
            Role::Layer | Role::Level | Role::Sample => is_integer(1),
            Role::FloatLevel | Role::Bias | Role::Reference => is(Scalar::F32, 1),
            Role::Offset => is(Scalar::I32, size) && is_constant,
            Role::Component => is_integer(1) && is_constant,
            Role::Texel => is(self.channel, 4),
            Role::Operand => is(self.channel, 1),
        }
    }

    fn result(&self, yields: Yield) -> TypeId {
        const DEPTHS: Classes = overloads::DEPTH | overloads::DEPTH_MULTISAMPLED;
        match yields {
            Yield::Nothing => TypeId::VOID,
            Yield::Texel if self.classes & DEPTHS != 0 => TypeId::F32,
            Yield::Texel | Yield::Gathered => TypeId::vector(self.channel, 4),
            Yield::Size if self.dimension.is_cube() => TypeId::vector(Scalar::U32, 2),
            Yield::Size => TypeId::vector(Scalar::U32, self.dimension.coordinates()),
            Yield::Count => TypeId::U32,
        }
    }
}
