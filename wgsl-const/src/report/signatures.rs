//! Listing the overloads of a builtin.

use crate::base::choices::Dialect;
use crate::base::message::Message;
use crate::ir::overloads::{self, OVERLOADS, Overload, Pattern, RayPart, Role};
use crate::ir::scalars::{F32, OF_WGPU, Scalars};
use crate::ir::{Builtin, Dimension, FIXED_TYPES, Lexed, Scalar};
use crate::reflect::type_name::write_type;

/// The texture classes, in the order of their bits.
const CLASSES: &[&str] = &[
    "sampled f32",
    "sampled integer",
    "multisampled",
    "depth",
    "depth multisampled",
    "external",
    "readable storage",
    "writable storage",
    "`atomic` storage of r32uint or r32sint",
    "`atomic` storage of r64uint",
];

/// Appends each row of the builtin's overloads on a line of its own.
#[inline]
pub const fn write_signatures(out: &mut Message, builtin: Builtin, dialect: Dialect) {
    let mut rows = OVERLOADS[builtin as usize];
    while let [row, rest @ ..] = rows {
        out.text("\n      ").text(builtin.name());
        match *row {
            Overload::Of(scalars, parameters, result) => {
                let hidden = match (dialect, parameters) {
                    (Dialect::Standard, [Pattern::Atomic, ..]) => OF_WGPU | F32,
                    (Dialect::Standard, _) => OF_WGPU,
                    (Dialect::Wgpu, _) => 0,
                };
                write_row(out, scalars & !hidden, parameters, result)
            }
            Overload::Tracing(parameters, result) => write_ray_row(out, parameters, result),
            Overload::Over(classes, dimensions, mut roles, _) => {
                out.text("(");
                while let [role, rest @ ..] = roles {
                    out.text(role_text(*role))
                        .text(if rest.is_empty() { "" } else { ", " });
                    roles = rest;
                }
                write_set(
                    out.text(")\n        where the texture is "),
                    classes as u32,
                    CLASSES,
                );
                if dimensions != overloads::ALL {
                    write_set(out.text(", and "), dimensions as u32, Dimension::NAMES);
                }
            }
        }
        rows = rest;
    }
}

#[inline]
const fn write_row(
    out: &mut Message,
    scalars: Scalars,
    mut parameters: &[Pattern],
    result: Pattern,
) {
    let (mut generic, mut either) = (false, false);
    out.text(if matches!(result, Pattern::Template) {
        "<R>("
    } else {
        "("
    });
    while let [parameter, rest @ ..] = parameters {
        write_pattern(out, *parameter);
        out.text(if rest.is_empty() { "" } else { ", " });
        either |= matches!(parameter, Pattern::Either);
        generic |= !matches!(
            parameter,
            Pattern::Exact(_)
                | Pattern::Integer
                | Pattern::RuntimeArray
                | Pattern::Buffer
                | Pattern::Workgroup
        );
        parameters = rest;
    }
    out.text(")");
    if !matches!(
        result,
        Pattern::Exact(crate::ir::TypeId::VOID) | Pattern::Template
    ) {
        write_pattern(out.text(" -> "), result);
    }
    if generic {
        out.text("\n        where ").text(if either {
            "V is T or vecN<T>, and "
        } else {
            ""
        });
        write_set(out.text("T is "), scalars, Scalar::NAMES);
    }
}

#[inline]
const fn write_pattern(out: &mut Message, pattern: Pattern) {
    let text = match pattern {
        Pattern::Exact(ty) => {
            return write_type(out, &Lexed::EMPTY, &FIXED_TYPES, ty);
        }
        Pattern::Either => "V",
        Pattern::Element | Pattern::Loaded => "T",
        Pattern::Vector => "vecN<T>",
        Pattern::Vector3 => "vec3<T>",
        Pattern::Mask => "vecN<bool>",
        Pattern::Exponent => "i32 or vecN<i32>",
        Pattern::Matrix => "matCxR<T>",
        Pattern::Square => "matCxC<T>",
        Pattern::Transposed => "matRxC<T>",
        Pattern::Integer => "i32 or u32",
        Pattern::Atomic => "ptr<storage or workgroup, atomic<T>, read_write>",
        Pattern::RuntimeArray => "ptr<storage, array<E>>",
        Pattern::Buffer => "ptr<storage or uniform or workgroup, buffer>",
        Pattern::Workgroup => "ptr<workgroup, T or atomic<T>>",
        Pattern::Structure => "a structure",
        Pattern::Template => "R",
    };
    out.text(text);
}

#[inline]
const fn role_text(role: Role) -> &'static str {
    match role {
        Role::Texture => "texture",
        Role::Sampler => "sampler",
        Role::Comparison => "sampler_comparison",
        Role::Position => "f32 coordinates",
        Role::Address => "integer coordinates",
        Role::Layer => "integer layer if arrayed",
        Role::Level => "integer level",
        Role::FloatLevel => "f32 level",
        Role::Sample => "integer sample",
        Role::Bias => "f32 bias",
        Role::Reference => "f32 depth",
        Role::GradientX => "f32 ddx",
        Role::GradientY => "f32 ddy",
        Role::Offset => "optional i32 offset if 2d or 3d",
        Role::Component => "integer component",
        Role::Texel => "vec4 texel",
        Role::Operand => "scalar",
    }
}

#[inline]
const fn write_ray_row(out: &mut Message, mut parameters: &[RayPart], result: RayPart) {
    out.text("(");
    while let [parameter, rest @ ..] = parameters {
        write_ray_part(out, *parameter);
        out.text(if rest.is_empty() { ")" } else { ", " });
        parameters = rest;
    }
    if !matches!(result, RayPart::Just(crate::ir::TypeId::VOID)) {
        write_ray_part(out.text(" -> "), result);
    }
}

#[inline]
const fn write_ray_part(out: &mut Message, part: RayPart) {
    out.text(match part {
        RayPart::Just(ty) => return write_pattern(out, Pattern::Exact(ty)),
        RayPart::Query => "ptr<function, ray_query>",
        RayPart::VertexQuery => "ptr<function, ray_query<vertex_return>>",
        RayPart::Scene => "acceleration_structure, with vertex_return if the query has it",
        RayPart::Ray => "RayDesc",
        RayPart::Intersection => "RayIntersection",
        RayPart::Triangle => "array<vec3f, 3>",
    });
}

/// Appends the names whose bits are set, as "a, b or c".
#[inline]
const fn write_set(out: &mut Message, mut set: u32, names: &[&str]) {
    while set != 0 {
        out.text(names[set.trailing_zeros() as usize]);
        set &= set - 1;
        out.text(match set.count_ones() {
            0 => "",
            1 => " or ",
            _ => ", ",
        });
    }
}
