//! Compares a Rust layout with a WGSL type. The first difference is reported with its path, the
//! layouts of the two structs that hold it, and the fix. Recursion follows the Rust type's nesting.

use super::mirror::write_type;
use super::names::{is_filler, is_padding, split_at_dot};
use super::report::{Place, report_gap, report_missing, report_offset, write_padding};
use super::{HostLayout, Shape};
use crate::base::message::Message;
use crate::base::support::equal;
use crate::reflect::{ArrayLength, Reflection, Type, TypeKind};
use core::fmt;

/// How a Rust type differs from a WGSL one. `Display` gives the field, both layouts and the fix.
#[derive(Clone)]
pub struct LayoutMismatch(Message);

impl LayoutMismatch {
    /// The text that `Display` shows.
    #[inline]
    #[must_use]
    pub const fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl fmt::Display for LayoutMismatch {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for LayoutMismatch {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl core::error::Error for LayoutMismatch {}

impl HostLayout {
    /// Makes the check of [`assert_layout!`](crate::assert_layout) without panicking, for a shader
    /// that was compiled at run time.
    ///
    /// # Errors
    /// If the layouts differ, or the shader has nothing called `name`.
    #[inline]
    pub const fn check(&self, shader: Reflection<'_>, name: &str) -> Result<(), LayoutMismatch> {
        let mut out = Message::new();
        let Some(wgsl) = resolve(shader, name, &mut out) else {
            return Err(LayoutMismatch(out));
        };
        self.write(out.text("the Rust type `"));
        out.text("` does not match `")
            .text(name)
            .text("` in `")
            .text(shader.name())
            .text("`\n");
        let place = Place {
            parent: None,
            step: name,
            structs: None,
        };
        let mut as_element = out;
        if compare(self, wgsl, &place, &mut out) {
            return Ok(());
        }
        // One element may stand for a runtime-sized array. The likelier reading words the error.
        if let TypeKind::Array {
            element,
            len: ArrayLength::Runtime,
            stride,
        } = wgsl.kind()
        {
            if compare_elements(self, element, stride, &place, &mut as_element) {
                return Ok(());
            }
            if array_depth(self) <= wgsl_array_depth(element) && self.size > 0 {
                out = as_element;
            }
        }
        Err(LayoutMismatch(out))
    }
}

/// How many arrays deep a Rust type is.
#[inline]
const fn array_depth(host: &HostLayout) -> usize {
    match host.shape {
        Shape::Array { element, .. } => 1 + array_depth(element),
        _ => 0,
    }
}

/// How many arrays deep the Rust counterpart of a WGSL type is.
#[inline]
const fn wgsl_array_depth(mut wgsl: Type<'_>) -> usize {
    let mut depth = 0;
    loop {
        match wgsl.kind() {
            TypeKind::Array { element, .. } => (wgsl, depth) = (element, depth + 1),
            TypeKind::Matrix { .. } => return depth + 2,
            TypeKind::Vector { .. } => return depth + 1,
            _ => return depth,
        }
    }
}

/// The type of a binding, immediate or struct, or of a member reached from one through dots.
#[inline]
const fn resolve<'a>(shader: Reflection<'a>, path: &str, out: &mut Message) -> Option<Type<'a>> {
    let (name, mut rest) = split_at_dot(path);
    let mut ty = if let Some(resource) = shader.find_resource(name) {
        resource.element()
    } else if let Some(immediate) = shader.find_immediate(name) {
        immediate.ty()
    } else if let Some(ty) = shader.find_struct(name) {
        ty
    } else {
        out.text("`")
            .text(shader.name())
            .text("` has no binding, immediate or struct named `");
        out.text(name).text("`");
        if let (Some(near), _, _) | (_, Some(near), _) | (_, _, Some(near)) = (
            shader.resources().near_miss(name),
            shader.immediates().near_miss(name),
            shader.structs().near_miss(name),
        ) {
            out.text("\n  help: did you mean `").text(near).text("`?");
        }
        shader
            .resources()
            .write_names(out.text("\n  note: its bindings are "));
        shader
            .structs()
            .write_names(out.text("\n  note: its structs are "));
        return None;
    };
    while let Some(path) = rest {
        let (name, after) = split_at_dot(path);
        while let TypeKind::Array { element, .. } = ty.kind() {
            ty = element;
        }
        let Some(member) = ty.find_member(name) else {
            let mut owner = Message::new();
            ty.write(&mut owner);
            ty.members()
                .write_unknown(out, owner.as_str(), "member", name);
            return None;
        };
        (ty, rest) = (member.ty(), after);
    }
    Some(ty)
}

#[inline]
const fn compare(host: &HostLayout, wgsl: Type<'_>, place: &Place<'_>, out: &mut Message) -> bool {
    let plain = host.unwrapped();
    let gap = match (wgsl.kind(), plain.shape, host.unlisted_in_wrapper()) {
        (TypeKind::Struct, ..) if matches!(host.shape, Shape::Struct { .. }) => {
            return compare_structs(host, wgsl, place, out);
        }
        (TypeKind::Matrix { .. }, Shape::Array { element, .. }, None) => {
            element.unlisted_in_wrapper()
        }
        (.., gap) => gap,
    };
    if let Some(gap) = gap {
        return report_gap(gap, place, out);
    }
    let matches = match (wgsl.kind(), plain.shape) {
        (
            TypeKind::Array {
                element,
                len,
                stride,
            },
            Shape::Array {
                element: item,
                len: items,
            },
        ) => {
            let same_length = match (len, items) {
                (ArrayLength::Fixed(len), Some(items)) => len as usize == items,
                (len, _) => matches!(len, ArrayLength::Runtime),
            };
            if same_length {
                return compare_elements(item, element, stride, place, out);
            }
            false
        }
        (TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar), _) => plain.is_scalar(scalar),
        (TypeKind::Vector { scalar, len }, _) => plain.is_vector(scalar, len),
        (
            TypeKind::Matrix {
                scalar,
                columns,
                rows,
                stride,
            },
            Shape::Array {
                element,
                len: Some(len),
            },
        ) => {
            let flat = element.is_component(scalar) && len * element.size == wgsl.size() as usize;
            let column = element.is_vector(scalar, rows) && element.size == stride as usize;
            flat || column && len == columns as usize
        }
        _ => false,
    };
    if !matches {
        host.write(place.report(out).text("is `"));
        wgsl.write(out.text("` in Rust, but `"));
        let out = place.help(out.text("` in WGSL"));
        if wgsl.size() == 0 {
            out.text("only typed buffers, immediates and structs have a layout to check");
        } else if plain.is_shuffled() {
            out.text("declare its fields in the order of the vector's components");
        } else {
            write_type(wgsl, false, "", out.text("make it `"));
            out.text("`");
        }
    }
    matches
}

#[inline]
const fn compare_elements(
    host: &HostLayout,
    wgsl: Type<'_>,
    stride: u32,
    array: &Place<'_>,
    out: &mut Message,
) -> bool {
    let place = Place {
        parent: Some(array),
        step: "",
        structs: array.structs,
    };
    if !compare(host, wgsl, &place, out) {
        return false;
    }
    if host.size != stride as usize {
        array
            .report(out)
            .text("has an element every ")
            .number(host.size as i64);
        out.text(" bytes in Rust, but every ")
            .number(stride as i64)
            .text(" in WGSL");
        write_type(wgsl, true, "", array.help(out).text("make each element `"));
        out.text("`");
    }
    host.size == stride as usize
}

#[inline]
const fn compare_structs(
    host: &HostLayout,
    wgsl: Type<'_>,
    outer: &Place<'_>,
    out: &mut Message,
) -> bool {
    let structs = Some((host, wgsl));
    let whole = Place {
        parent: outer.parent,
        step: outer.step,
        structs,
    };
    if !has_only_members(host, wgsl, &whole, out) {
        return false;
    }
    let mut size = wgsl.size() as usize;
    let mut members = wgsl.members();
    while let Some(member) = members.pop_first() {
        let place = Place {
            parent: Some(outer),
            step: member.name(),
            structs,
        };
        let is_tail = matches!(
            member.ty().kind(),
            TypeKind::Array {
                len: ArrayLength::Runtime,
                ..
            }
        );
        if is_tail {
            // The Rust struct ends where the elements that it holds do.
            size = member.offset() as usize;
            if let Some(field) = host.field(member.name()) {
                size += field.layout.size;
            }
        }
        match host.partner(member.name()) {
            None if is_tail || is_padding(member.name()) => {}
            None => return report_missing(member, &place, out),
            Some(field) if field.offset != member.offset() as usize => {
                return report_offset(field.name, field.offset, member, &place, out);
            }
            Some(field) if !compare(&field.layout, member.ty(), &place, out) => return false,
            Some(_) => {}
        }
    }
    if host.size != size {
        whole
            .report(out)
            .text("is ")
            .number(host.size as i64)
            .text(" bytes in Rust, but ");
        out.number(size as i64).text(" in WGSL");
        if wgsl.runtime_tail().is_some() {
            out.text(", up to its runtime-sized array");
        }
        if host.size < size {
            write_padding(size - host.size, whole.help(out));
            out.text(" at the end");
        } else {
            whole
                .help(out)
                .text("remove ")
                .number((host.size - size) as i64)
                .text(" bytes from the end");
        }
    }
    // Every byte must be in a listed field, as `bytemuck::Pod` also demands.
    match host.gap(host.size) {
        Some(gap) if host.size == size => report_gap(gap, &whole, out),
        _ => host.size == size,
    }
}

/// Whether every field but padding has a member, and has it to itself.
#[inline]
const fn has_only_members(
    host: &HostLayout,
    wgsl: Type<'_>,
    whole: &Place<'_>,
    out: &mut Message,
) -> bool {
    let mut fields = host.fields();
    while let [field, rest @ ..] = fields {
        let name = field.wgsl_name;
        let needs_none = if field.is_paired {
            is_filler(name)
        } else {
            is_padding(name)
        };
        if wgsl.find_member(name).is_some() {
            if let Some(first) = host.field(name)
                && !equal(first.name.as_bytes(), field.name.as_bytes())
            {
                whole.report(out).text("has both `").text(first.name);
                out.text("` and `").text(field.name);
                out.text("` in Rust for the member `").text(name);
                whole.help(out.text("` in WGSL"));
                out.text(
                    "pair each member with one field; padding needs a name that starts with `_`",
                );
                return false;
            }
        } else if !needs_none {
            whole
                .report(out)
                .text("has the field `")
                .text(field.name)
                .text("` in Rust, but no member `");
            whole.help(out.text(field.wgsl_name).text("` in WGSL"));
            match wgsl.members().near_miss(field.wgsl_name) {
                Some(near) if host.field(near).is_none() => {
                    out.text("rename it to `")
                        .text(near)
                        .text("`, or list it as `")
                        .text(field.name);
                    out.text(" as \"").text(near).text("\"`")
                }
                _ => out
                    .text("remove it, or if it is padding, call it `_")
                    .text(field.name)
                    .text("`"),
            };
            return false;
        }
        fields = rest;
    }
    true
}
