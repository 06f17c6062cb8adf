//! The words of a layout mismatch: the path to it, the two layouts around it, and the fix.

use super::mirror::{Mirror, write_type};
use super::{Gap, HostLayout};
use crate::base::message::Message;
use crate::reflect::{Member, Type};

/// Where a comparison has got to.
pub(super) struct Place<'p> {
    pub(super) parent: Option<&'p Place<'p>>,
    /// A member's name, or empty for an array's element.
    pub(super) step: &'p str,
    /// The innermost pair of structs around this place.
    pub(super) structs: Option<(&'p HostLayout, Type<'p>)>,
}

impl Place<'_> {
    #[inline]
    const fn write_path(&self, out: &mut Message) {
        if let Some(parent) = self.parent {
            parent.write_path(out);
            out.text(if self.step.is_empty() { "[_]" } else { "." });
        }
        out.text(self.step);
    }

    /// Starts the line that states the difference.
    #[inline]
    pub(super) const fn report<'m>(&self, out: &'m mut Message) -> &'m mut Message {
        self.write_path(out.text("  `"));
        out.text("` ")
    }

    /// Ends that line, shows both layouts and the right struct, and starts the line with the fix.
    #[inline]
    pub(super) const fn help<'m>(&self, out: &'m mut Message) -> &'m mut Message {
        out.text("\n");
        if let Some((host, wgsl)) = self.structs {
            let (mut layouts, mut right) = (Message::new(), Message::new());
            write_layouts(host, wgsl, &mut layouts);
            write_struct(Mirror::replacing(host, wgsl), &mut right);
            if out.len() + right.len() > ROOM {
                out.text(layouts.as_str());
                out.text("  note: `wgsl-const emit --target rust` prints the whole struct\n");
            } else if out.len() + right.len() + layouts.len() > ROOM {
                out.text("\n").text(right.as_str());
            } else {
                out.text(layouts.as_str()).text(right.as_str());
            }
        }
        out.text("  help: ")
    }
}

/// The bytes of a message that may come before the fix.
const ROOM: usize = 5600;

/// Appends the struct that would match, or else more than `ROOM` bytes of no use.
#[inline]
const fn write_struct(mirror: Mirror<'_>, out: &mut Message) {
    let mut listing = Message::new();
    let (name, mut rows) = (mirror.name(), mirror);
    let mut fields = Message::new();
    while let Some(row) = &rows.next_row() {
        fields.text("    pub ").text(row.name.as_str()).text(": ");
        fields.text(row.ty.as_str()).text(",\n");
        listing.text(if listing.len() == 0 { " " } else { ", " });
        listing.text(row.listing.as_str());
        if fields.len() + listing.len() > ROOM {
            out.text(fields.as_str()).text(listing.as_str());
            return;
        }
    }
    let (before, after) = mirror.surroundings();
    out.text("  This struct matches:\n\n").text(before.as_str());
    out.text("pub struct ").text(name.as_str()).text(" {\n");
    out.text(fields.as_str()).text("}\n").text(after.as_str());
    out.text("\n  List it as `").text(name.as_str()).text(" {");
    out.text(listing.as_str()).text(" }`.\n\n");
}

/// The most rows of each table, which leaves the message room for the fix.
const ROWS: usize = 36;

#[inline]
const fn write_layouts(host: &HostLayout, wgsl: Type<'_>, out: &mut Message) {
    out.text("\n  offset  size  Rust `")
        .text(host.name)
        .text("`, ");
    out.number(host.size as i64).text(" bytes\n");
    let (fields, mut row) = (host.fields(), 0);
    while row < ROWS && row < fields.len() {
        let field = &fields[row];
        write_row(field.offset, field.layout.size, field.name, out);
        field.layout.write(out);
        out.text("\n");
        row += 1;
    }
    write_rest(fields.len() - row, out);

    wgsl.write(out.text("  offset  size  WGSL `"));
    out.text("`, ").number(wgsl.size() as i64).text(" bytes\n");
    let (members, mut row) = (wgsl.members(), 0);
    while row < ROWS
        && let Some(member) = members.get(row)
    {
        write_row(
            member.offset() as usize,
            member.size() as usize,
            member.name(),
            out,
        );
        member.ty().write(out);
        out.text("\n");
        row += 1;
    }
    write_rest(members.len() - row, out);
}

#[inline]
const fn write_rest(rows: usize, out: &mut Message) {
    if rows > 0 {
        out.repeat(" ", 16)
            .text("and ")
            .number(rows as i64)
            .text(" more\n");
    }
    out.text("\n");
}

#[inline]
const fn write_row(offset: usize, size: usize, name: &str, out: &mut Message) {
    write_right_aligned(offset, 8, out);
    write_right_aligned(size, 6, out);
    out.text("  ").text(name).text(": ");
}

#[inline]
const fn write_right_aligned(number: usize, width: u32, out: &mut Message) {
    let mut used = if number == 0 { 1 } else { number.ilog10() + 1 };
    while used < width {
        out.text(" ");
        used += 1;
    }
    out.number(number as i64);
}

#[inline]
pub(super) const fn write_padding(bytes: usize, out: &mut Message) {
    let (element, len) = if bytes.is_multiple_of(4) {
        ("u32", bytes / 4)
    } else {
        ("u8", bytes)
    };
    out.text("add `_pad: [")
        .text(element)
        .text("; ")
        .number(len as i64)
        .text("]`");
}

#[inline]
pub(super) const fn report_gap(gap: Gap, place: &Place<'_>, out: &mut Message) -> bool {
    place.report(out).text("has no listed field at offset ");
    place.help(out.number(gap.start as i64).text(" in Rust"));
    write_padding(
        gap.end - gap.start,
        out.text("list the field that is there, or "),
    );
    out.text(" there");
    false
}

#[inline]
pub(super) const fn report_missing(
    member: Member<'_>,
    place: &Place<'_>,
    out: &mut Message,
) -> bool {
    place
        .report(out)
        .text("is in WGSL, but is not among the listed Rust fields");
    write_type(
        member.ty(),
        false,
        "",
        place.help(out).text("add `").text(member.name()).text(": "),
    );
    out.text("` at offset ").number(member.offset() as i64);
    false
}

#[inline]
pub(super) const fn report_offset(
    field: &str,
    offset: usize,
    member: Member<'_>,
    place: &Place<'_>,
    out: &mut Message,
) -> bool {
    let wanted = member.offset() as usize;
    place
        .report(out)
        .text("is at offset ")
        .number(offset as i64)
        .text(" in Rust, but at ");
    place.help(out.number(wanted as i64).text(" in WGSL"));
    if !is_in_order(place.structs) {
        out.text("declare the fields in WGSL's order, under `#[repr(C)]`");
        return false;
    }
    if offset < wanted {
        write_padding(wanted - offset, out);
    } else {
        out.text("remove ")
            .number((offset - wanted) as i64)
            .text(" bytes");
    }
    out.text(" before `").text(field).text("`");
    false
}

/// Whether the fields lie in memory in the order of their members.
#[inline]
const fn is_in_order(structs: Option<(&HostLayout, Type<'_>)>) -> bool {
    let Some((host, wgsl)) = structs else {
        return true;
    };
    let (mut members, mut last) = (wgsl.members(), 0);
    while let Some(member) = members.pop_first() {
        match host.partner(member.name()) {
            Some(field) if field.offset < last => return false,
            Some(field) => last = field.offset,
            None => {}
        }
    }
    true
}
