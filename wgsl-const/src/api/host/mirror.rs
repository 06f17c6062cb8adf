//! The Rust struct that has a WGSL struct's layout, for an error to show and for the command-line
//! tool to print. It is no part of the API.

mod identifier;

use super::{HostLayout, Shape};
use crate::base::message::Message;
use crate::base::support::equal;
use crate::reflect::{ArrayLength, Member, Reflection, Scalar, Type, TypeKind};
use identifier::Scope;

/// Without its feature `min_const_generics`, bytemuck knows every array only up to this length.
const MAX_DERIVED_LEN: u32 = 32;
const WORD: u32 = 4;

/// Gives the fields of the Rust struct in turn, padding included. A runtime-sized array has none.
#[derive(Clone, Copy)]
pub struct Mirror<'a> {
    wgsl: Type<'a>,
    /// The structs that are declared beside it, whose names must differ in Rust too.
    structs: Scope<'a>,
    /// The user's struct, whose names are kept.
    host: Option<&'a HostLayout>,
    next_member: usize,
    /// Where the last field ended.
    end: u32,
    next_padding: u32,
    is_derivable: bool,
}

/// One field.
pub struct Row {
    /// Its name.
    pub name: Message,
    /// Its name, and its member's after `as` if that differs.
    pub listing: Message,
    /// Its type.
    pub ty: Message,
    /// Its offset.
    pub offset: u32,
}

impl<'a> Mirror<'a> {
    /// For one of the structs of `shader`.
    #[inline]
    #[must_use]
    pub const fn new(wgsl: Type<'a>, shader: Reflection<'a>) -> Self {
        Self::start(wgsl, Scope::Structs(Some(shader)), None)
    }

    /// For a struct that is to replace `host`.
    #[inline]
    pub(super) const fn replacing(host: &'a HostLayout, wgsl: Type<'a>) -> Self {
        Self::start(wgsl, Scope::Structs(None), Some(host))
    }

    #[inline]
    const fn start(wgsl: Type<'a>, structs: Scope<'a>, host: Option<&'a HostLayout>) -> Self {
        Self {
            wgsl,
            structs,
            host,
            next_member: 0,
            end: 0,
            next_padding: 0,
            is_derivable: true,
        }
    }

    /// The struct's name in Rust.
    #[inline]
    #[must_use]
    pub const fn name(&self) -> Message {
        let mut name = Message::new();
        match self.host {
            Some(host) => {
                name.bytes(super::names::type_name(host.name));
            }
            None => self.structs.write(name_of(self.wgsl), &mut name),
        }
        name
    }

    /// Its size, which ends where a runtime-sized array starts.
    #[inline]
    #[must_use]
    pub const fn size(&self) -> u32 {
        match self.wgsl.runtime_tail() {
            Some((offset, _)) => offset,
            None => self.wgsl.size(),
        }
    }

    /// The lines of attributes before the struct, and the lines after it that make it `Pod`.
    #[inline]
    #[must_use]
    pub const fn surroundings(&self) -> (Message, Message) {
        let (mut before, mut after, mut rows) = (Message::new(), Message::new(), *self);
        let name = self.name();
        let mut is_conventional = is_camel_case(name.as_str());
        while let Some(row) = &rows.next_row() {
            is_conventional &= is_snake_case(row.name.as_str());
        }
        let is_cut_short = !self.size().is_multiple_of(self.wgsl.align())
            && !self.size().is_multiple_of(widest_scalar(self.wgsl));
        before.text(if is_cut_short {
            "#[repr(C, packed)]\n"
        } else {
            "#[repr(C)]\n"
        });
        before.text("#[derive(Clone, Copy, Debug, PartialEq");
        if rows.is_derivable {
            before.text(", ::bytemuck::Pod, ::bytemuck::Zeroable");
        } else {
            after.text("// SAFETY: it has only numbers, and no bytes between them.\n");
            after
                .text("unsafe impl ::bytemuck::Zeroable for ")
                .text(name.as_str());
            after.text(" {}\n// SAFETY: as above.\nunsafe impl ::bytemuck::Pod for ");
            after.text(name.as_str()).text(" {}\n");
        }
        before.text(")]\n");
        if !is_conventional {
            before.text("#[allow(nonstandard_style)]\n");
        }
        (before, after)
    }

    /// The next field.
    #[inline]
    pub const fn next_row(&mut self) -> Option<Row> {
        let (name, listing, ty) = (Message::new(), Message::new(), Message::new());
        let mut row = Row {
            name,
            listing,
            ty,
            offset: self.end,
        };
        match self.wgsl.members().get(self.next_member) {
            Some(member) if member.offset() > self.end => self.pad(member.offset(), &mut row),
            Some(member) if self.end < self.size() => self.mirror(member, &mut row),
            _ if self.end < self.size() => self.pad(self.size(), &mut row),
            _ => return None,
        }
        Some(row)
    }

    #[inline]
    const fn pad(&mut self, end: u32, row: &mut Row) {
        loop {
            row.name = Message::new();
            row.name.text("_pad").number(self.next_padding as i64);
            self.next_padding += 1;
            if !self.is_taken(row.name.as_str()) {
                break;
            }
        }
        row.listing = row.name;
        let has_words = (self.end | end | self.size() | self.wgsl.align()).is_multiple_of(WORD);
        let (element, len) = match end - self.end {
            bytes if has_words => ("[u32; ", bytes / WORD),
            bytes => ("[u8; ", bytes),
        };
        row.ty.text(element).number(len as i64).text("]");
        self.is_derivable &= len <= MAX_DERIVED_LEN;
        self.end = end;
    }

    #[inline]
    const fn is_taken(&self, padding: &str) -> bool {
        let mut members = self.wgsl.members();
        while let Some(member) = members.pop_first() {
            let kept = self.kept_name(member);
            if matches!(kept, Some(name) if equal(name.as_bytes(), padding.as_bytes())) {
                return true;
            }
        }
        Scope::Members(self.wgsl).has(padding, "")
    }

    /// The user's name for a member's field, unless a member has that name.
    #[inline]
    const fn kept_name(&self, member: Member<'_>) -> Option<&'static str> {
        let Some(host) = self.host else {
            return None;
        };
        match host.partner(member.name()) {
            Some(field)
                if identifier::is_plain(field.name)
                    && !Scope::Members(self.wgsl).has(field.name, "") =>
            {
                Some(field.name)
            }
            _ => None,
        }
    }

    #[inline]
    const fn mirror(&mut self, member: Member<'a>, row: &mut Row) {
        match self.kept_name(member) {
            Some(name) => {
                row.name.text(name);
            }
            None => Scope::Members(self.wgsl).write(member.name(), &mut row.name),
        }
        row.listing = row.name;
        match row.name.as_str().as_bytes() {
            [b'r', b'#', name @ ..] | name if equal(name, member.name().as_bytes()) => {}
            _ => {
                row.listing.text(" as \"").text(member.name()).text("\"");
            }
        }
        let field = match self.host {
            Some(host) if let Some(field) = host.partner(member.name()) => Some(&field.layout),
            _ => None,
        };
        let mut element = member.ty();
        while let TypeKind::Array {
            element: inner,
            len,
            ..
        } = element.kind()
        {
            self.is_derivable &= matches!(len, ArrayLength::Fixed(..=MAX_DERIVED_LEN));
            element = inner;
        }
        let mut name = Message::new();
        match (element.kind(), innermost(field)) {
            (TypeKind::Struct, Some(own)) => {
                name.text(own.name);
            }
            (TypeKind::Struct, None) => self.structs.write(name_of(element), &mut name),
            _ => {}
        }
        write_type(member.ty(), false, name.as_str(), &mut row.ty);
        (self.end, self.next_member) = (self.end + member.ty().size(), self.next_member + 1);
    }
}

#[inline]
const fn name_of(ty: Type<'_>) -> &str {
    match ty.name() {
        Some(name) => name,
        None => "",
    }
}

/// The Rust struct in a field, through any arrays.
#[inline]
const fn innermost(mut layout: Option<&HostLayout>) -> Option<&HostLayout> {
    while let Some(own) = layout {
        layout = match own.shape {
            Shape::Struct { .. } => break,
            Shape::Array { element, .. } => Some(element),
            Shape::Number(_) => None,
        };
    }
    layout
}

/// The alignment of a type's counterpart in Rust, apart from padding.
#[inline]
const fn widest_scalar(ty: Type<'_>) -> u32 {
    match ty.kind() {
        TypeKind::Scalar(_) | TypeKind::Atomic(_) => ty.size(),
        TypeKind::Vector { len, .. } => ty.size() / len,
        TypeKind::Matrix { rows, stride, .. } => stride / rows.next_power_of_two(),
        TypeKind::Array { element, .. } => widest_scalar(element),
        _ => {
            // Padding may be in words.
            let mut widest = if ty.align() < WORD { 1 } else { WORD };
            let mut members = ty.members();
            while let Some(member) = members.pop_first() {
                let own = widest_scalar(member.ty());
                widest = if own > widest { own } else { widest };
            }
            widest
        }
    }
}

#[inline]
const fn is_snake_case(name: &str) -> bool {
    let mut rest = name.as_bytes();
    while let [first, later @ ..] = rest {
        if matches!(rest, [b'A'..=b'Z', ..] | [b'_', b'_', ..]) || !first.is_ascii() {
            return false;
        }
        rest = later;
    }
    true
}

#[inline]
const fn is_camel_case(name: &str) -> bool {
    let mut rest = name.as_bytes();
    while let [b'A'..=b'Z' | b'a'..=b'z' | b'0'..=b'9', later @ ..] = rest {
        rest = later;
    }
    rest.is_empty() && matches!(name.as_bytes(), [b'A'..=b'Z', ..])
}

/// Appends the plainest Rust type that matches. In an array, a `vec3` needs its fourth element. The
/// struct that the type has, if any, is called `structure` unless that is empty.
#[inline]
pub(super) const fn write_type(wgsl: Type<'_>, in_array: bool, structure: &str, out: &mut Message) {
    let number = match wgsl.scalar() {
        Some(Scalar::F16) => "u16",
        Some(Scalar::Bool) => "u32",
        Some(scalar) => scalar.name(),
        None => structure,
    };
    match wgsl.kind() {
        TypeKind::Vector { len, .. } => {
            let len = if in_array {
                len.next_power_of_two()
            } else {
                len
            };
            out.text("[").text(number).text("; ");
            out.number(len as i64).text("]");
        }
        TypeKind::Matrix { columns, rows, .. } => {
            out.text("[[").text(number).text("; ");
            out.number(rows.next_power_of_two() as i64);
            out.text("]; ").number(columns as i64).text("]");
        }
        TypeKind::Array { element, len, .. } => {
            write_type(element, true, structure, out.text("["));
            match len {
                ArrayLength::Fixed(len) => out.text("; ").number(len as i64).text("]"),
                _ => out.text("; N]"),
            };
        }
        TypeKind::Struct if structure.is_empty() => wgsl.write(out),
        _ => {
            out.text(number);
        }
    }
}
