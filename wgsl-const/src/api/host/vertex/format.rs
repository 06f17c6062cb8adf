//! The vertex format in which a field feeds an input.

use super::feeds::{Feed, Input};
use super::{Format, VertexAttribute, VertexComponent, write_input};
use crate::api::host::{HostLayout, Number, Shape};
use crate::base::message::Message;
use crate::reflect::{Scalar, Type, TypeKind};

/// The type of each component of a field, and how many there are.
#[inline]
pub(super) const fn components(field: &HostLayout) -> (&HostLayout, usize) {
    match field.components() {
        Some(components) => components,
        None => (field.unwrapped(), 1),
    }
}

/// How many components an input has.
#[inline]
pub(super) const fn width(input: Type<'_>) -> usize {
    match input.kind() {
        TypeKind::Vector { len, .. } => len as usize,
        _ => 1,
    }
}

/// The attribute by which `feed` feeds `input`. If there is none, appends why.
#[inline]
pub(super) const fn attribute(
    input: &Input<'_>,
    feed: &Feed,
    out: &mut Message,
) -> Option<VertexAttribute> {
    let (scalar, wanted) = (input.ty.scalar().unwrap(), width(input.ty));
    let format = match feed.field.format {
        Some(format) => check(format, &feed.layout, scalar),
        None => infer(&feed.layout, scalar, wanted),
    };
    let Format {
        component,
        count,
        size,
    } = match format {
        Ok(format) => format,
        Err(objection) => return refuse(input, feed, objection, out),
    };
    let align = if size < 4 { size } else { 4 };
    if !feed.offset.is_multiple_of(align) {
        write_feed(feed, out);
        out.text(" is at offset ").number(feed.offset as i64);
        write_input(input, out.text(", but "));
        out.text(" needs a multiple of ").number(align as i64);
        out.text("\n  help: add `_pad: [u8; ");
        out.number((align - feed.offset % align) as i64)
            .text("]` before it");
        return None;
    }
    Some(VertexAttribute {
        buffer: feed.buffer as u32,
        location: input.location,
        offset: feed.offset as u32,
        component,
        components: count as u32,
    })
}

/// The format in which a field's type is read by default, or else the objection.
#[inline]
const fn infer(field: &HostLayout, scalar: Scalar, wanted: usize) -> Result<Format, &'static str> {
    let (element, mut count) = components(field);
    let word = if let Scalar::I32 = scalar {
        Number::I32
    } else {
        Number::U32
    };
    let (number, stride) = match element.unwrapped().shape {
        _ if wanted == 1 && field.is_word(scalar) => {
            count = 1;
            (word, word.size())
        }
        Shape::Number(number) => (number, element.size),
        _ if element.is_word(scalar) => (word, element.size),
        _ => return Err(""),
    };
    let (Some(component), 1..=4) = (component(number, scalar), count) else {
        return Err("");
    };
    if count > 1 && stride != number.size() {
        Err(", whose components have padding between them")
    } else if count == 3 && number.size() < 4 {
        Err(", since no vertex format has three 8-bit or 16-bit components")
    } else if count > 1 && field.is_shuffled() {
        Err(", whose fields are not in the order of a vector's components")
    } else if count < wanted && field.unlisted_in_wrapper().is_some() {
        Err(", which has a field that is not listed")
    } else {
        let size = number.size() * count;
        Ok(Format {
            component,
            count,
            size,
        })
    }
}

/// The format that a field is given, or else the objection.
#[inline]
const fn check(format: Format, field: &HostLayout, scalar: Scalar) -> Result<Format, &'static str> {
    let (element, count) = components(field);
    let Some((number, _)) = element.run() else {
        return Err(" in any format, since it is not a run of numbers");
    };
    if format.size != element.size * count {
        Err(" in its format, which has another size")
    } else if number.is(Number::F32) != matches!(format.component, VertexComponent::Float32) {
        Err(" in its format, since only `Float32` formats go with `f32`")
    } else if !format.gives(scalar) {
        Err(" in its format, which gives another type of number")
    } else {
        Ok(format)
    }
}

#[inline]
const fn refuse(
    input: &Input<'_>,
    feed: &Feed,
    objection: &str,
    out: &mut Message,
) -> Option<VertexAttribute> {
    write_input(input, out);
    write_feed(feed, out.text(" cannot be read from "));
    out.text(objection).text("\n  help: ");
    if feed.field.format.is_some() {
        out.text("give it another format, or none and ");
    }
    out.text("make the field `");
    let rust = match input.ty.scalar() {
        Some(Scalar::F16) | None => "f32",
        Some(scalar) => scalar.name(),
    };
    match width(input.ty) {
        1 => out.text(rust).text("`"),
        len => out
            .text("[")
            .text(rust)
            .text("; ")
            .number(len as i64)
            .text("]`"),
    };
    None
}

#[inline]
const fn component(number: Number, scalar: Scalar) -> Option<VertexComponent> {
    Some(match (number, scalar) {
        (Number::U8, Scalar::U32) => VertexComponent::Uint8,
        (Number::I8, Scalar::I32) => VertexComponent::Sint8,
        (Number::U8, Scalar::F32 | Scalar::F16) => VertexComponent::Unorm8,
        (Number::I8, Scalar::F32 | Scalar::F16) => VertexComponent::Snorm8,
        (Number::U16, Scalar::U32) => VertexComponent::Uint16,
        (Number::I16, Scalar::I32) => VertexComponent::Sint16,
        (Number::U16, Scalar::F32) => VertexComponent::Unorm16,
        (Number::I16, Scalar::F32 | Scalar::F16) => VertexComponent::Snorm16,
        (Number::U16, Scalar::F16) => VertexComponent::Float16,
        (Number::F32, Scalar::F32 | Scalar::F16) => VertexComponent::Float32,
        (Number::U32, Scalar::U32) => VertexComponent::Uint32,
        (Number::I32, Scalar::I32) => VertexComponent::Sint32,
        _ => return None,
    })
}

#[inline]
const fn write_feed(feed: &Feed, out: &mut Message) {
    out.text("`").text(feed.owner).text(".");
    feed.field
        .layout
        .write(out.text(feed.field.name).text(": "));
    out.text("`");
}
