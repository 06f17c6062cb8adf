//! Vertex buffer layouts, made from Rust structs and checked against an entry point's inputs.

mod feeds;
mod format;
mod named;

pub(crate) use named::Format;

use super::HostLayout;
use crate::base::message::Message;
use crate::reflect::{EntryPoint, Reflection, Stage};
use feeds::{Input, Pairing};

const MAX_BUFFERS: usize = 16;
const MAX_ATTRIBUTES: usize = 32;

/// The vertex buffers of a pipeline, from [`vertex_layout!`](crate::vertex_layout).
#[derive(Clone, Debug)]
pub struct VertexLayout {
    buffers: [VertexBuffer; MAX_BUFFERS],
    buffer_count: usize,
    attributes: [VertexAttribute; MAX_ATTRIBUTES],
    attribute_count: usize,
}

/// One vertex buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexBuffer {
    /// The size of the Rust struct.
    pub stride: u32,
    /// Whether it advances once for each instance instead of each vertex.
    pub per_instance: bool,
}

/// Where one input of the vertex stage comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexAttribute {
    /// The slot of its vertex buffer.
    pub buffer: u32,
    /// The input's `@location`.
    pub location: u32,
    /// Bytes from the start of the Rust struct.
    pub offset: u32,
    /// How each component is stored.
    pub component: VertexComponent,
    /// The number of components in the field, 1 to 4. The input may have more or fewer.
    pub components: u32,
}

/// How one component of a vertex attribute is stored, named as in WebGPU's vertex formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VertexComponent {
    /// A `u8`, read as a `u32`.
    Uint8,
    /// An `i8`, read as an `i32`.
    Sint8,
    /// A `u8`, read as a float from 0 to 1.
    Unorm8,
    /// An `i8`, read as a float from -1 to 1.
    Snorm8,
    /// A `u16`, read as a `u32`.
    Uint16,
    /// An `i16`, read as an `i32`.
    Sint16,
    /// A `u16`, read as a float from 0 to 1.
    Unorm16,
    /// An `i16`, read as a float from -1 to 1.
    Snorm16,
    /// The bits of an `f16`.
    Float16,
    /// An `f32`.
    Float32,
    /// A `u32`.
    Uint32,
    /// An `i32`.
    Sint32,
    /// One of four `u8`s in the order blue, green, red and alpha, read as a float from 0 to 1.
    Unorm8Bgra,
    /// One of three 10-bit numbers and a 2-bit one in a word, read as a float from 0 to 1.
    Unorm10_10_10_2,
}

/// The words that mark a buffer in `vertex_layout!`.
#[allow(non_camel_case_types, missing_docs)]
#[derive(Clone, Copy)]
pub enum Step {
    vertex,
    instance,
}

impl VertexLayout {
    /// The buffers, by slot.
    #[inline]
    #[must_use]
    pub const fn buffers(&self) -> &[VertexBuffer] {
        self.buffers.split_at(self.buffer_count).0
    }

    /// One attribute for each input with a location, in the order of the inputs.
    #[inline]
    #[must_use]
    pub const fn attributes(&self) -> &[VertexAttribute] {
        self.attributes.split_at(self.attribute_count).0
    }
}

/// The work of `vertex_layout!`.
#[track_caller]
#[inline]
#[must_use]
pub const fn vertex_layout(
    shader: Reflection<'_>,
    entry_point: &str,
    buffers: &[(Step, HostLayout)],
) -> VertexLayout {
    let entry = shader.entry_point(entry_point);
    let mut out = Message::new();
    out.text("the Rust vertex layout does not fit `")
        .text(entry_point)
        .text("` in `")
        .text(shader.name())
        .text("`\n  ");
    match build(entry, buffers, &mut out) {
        Some(layout) => layout,
        None => panic!("{}", out.as_str()),
    }
}

#[inline]
const fn build(
    entry: EntryPoint<'_>,
    buffers: &[(Step, HostLayout)],
    out: &mut Message,
) -> Option<VertexLayout> {
    if !matches!(entry.stage(), Stage::Vertex) {
        out.text("it is a ")
            .text(entry.stage().name())
            .text(" entry point, not a vertex one");
        return None;
    }
    if buffers.len() > MAX_BUFFERS {
        out.text("a vertex layout holds at most ")
            .number(MAX_BUFFERS as i64)
            .text(" buffers");
        return None;
    }
    let unused = VertexAttribute {
        buffer: 0,
        location: 0,
        offset: 0,
        component: VertexComponent::Float32,
        components: 0,
    };
    let mut layout = VertexLayout {
        buffers: [VertexBuffer {
            stride: 0,
            per_instance: false,
        }; MAX_BUFFERS],
        buffer_count: 0,
        attributes: [unused; MAX_ATTRIBUTES],
        attribute_count: 0,
    };
    while layout.buffer_count < buffers.len() {
        let (step, host) = buffers[layout.buffer_count];
        if !host.size.is_multiple_of(4) {
            out.text("`")
                .text(host.name)
                .text("` is ")
                .number(host.size as i64);
            out.text(
                " bytes, but a vertex stride must be a multiple of 4\n  help: add `_pad: [u8; ",
            );
            out.number(4 - host.size as i64 % 4).text("]` at the end");
            return None;
        }
        layout.buffers[layout.buffer_count] = VertexBuffer {
            stride: host.size as u32,
            per_instance: matches!(step, Step::instance),
        };
        layout.buffer_count += 1;
    }
    if feed_inputs(entry, buffers, &mut layout, out) {
        Some(layout)
    } else {
        None
    }
}

/// Gives `layout` an attribute for each input with a location, or appends why there is none.
#[inline]
const fn feed_inputs(
    entry: EntryPoint<'_>,
    buffers: &[(Step, HostLayout)],
    layout: &mut VertexLayout,
    out: &mut Message,
) -> bool {
    let mut varyings = entry.inputs();
    let Some(first) = varyings.get(0) else {
        return true;
    };
    let mut inputs = [Input::new(first, 0); MAX_ATTRIBUTES];
    while let Some(varying) = varyings.pop_first() {
        let Some(location) = varying.location() else {
            continue;
        };
        if layout.attribute_count == MAX_ATTRIBUTES {
            out.text("a vertex layout holds at most ")
                .number(MAX_ATTRIBUTES as i64)
                .text(" attributes");
            return false;
        }
        inputs[layout.attribute_count] = Input::new(varying, location);
        layout.attribute_count += 1;
    }
    let pairing = Pairing::new(inputs.split_at(layout.attribute_count).0, buffers);
    let mut index = 0;
    while index < layout.attribute_count {
        let Some(feed) = pairing.feed_of(index, out) else {
            return false;
        };
        let Some(attribute) = format::attribute(&inputs[index], &feed, out) else {
            return false;
        };
        layout.attributes[index] = attribute;
        index += 1;
    }
    true
}

#[inline]
const fn write_input(input: &Input<'_>, out: &mut Message) {
    out.text("the input `@location(")
        .number(input.location as i64);
    input.ty.write(out.text(") ").text(input.name).text(": "));
    out.text("`");
}
