//! The interface as tables. Every byte of a struct is in a row, as a member or as padding.

use super::table::Column::{Numbers, Words};
use super::table::Table;
use crate::compile::Read;
use crate::terminal::{BOLD, plain};
use std::fmt::{Display, Write};
use wgsl_const::reflect::{
    ArrayLength, EntryPoint, Function, Reflection, ResourceKind, Type, TypeKind, Value, Varying,
};
use wgsl_const::runtime::Compiled;

pub fn describe(read: &Read, shader: &Compiled) -> String {
    let reflection = shader.reflection();
    let mut out = format!("{BOLD}{}{BOLD:#}\n", plain(&read.name));
    if reflection.extensions().next().is_some() {
        _ = writeln!(out, "enables {}", list(reflection.extensions()));
    }
    for entry in reflection.entry_points() {
        entry_point(&mut out, entry);
        if let Some(glsl) = shader.glsl_interface(entry.name()) {
            super::glsl::write(&mut out, glsl);
        }
    }
    resources(&mut out, reflection);
    overrides(&mut out, reflection);
    for ty in reflection.structs() {
        layout(&mut out, ty);
    }
    let mut functions = Table::new([Words("file"), Numbers("line"), Words("declaration")]);
    for placed in super::functions(read, shader) {
        let file = or_blank((read.sources.len() > 1).then(|| plain(placed.path)));
        let line = placed.name_span.start.line.to_string();
        functions.row([file, line, declaration(placed.function)]);
    }
    functions.write_if_any(&mut out, "functions");
    out
}

fn list(items: impl IntoIterator<Item: Display>) -> String {
    let words: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    words.join(", ")
}

pub fn or_blank(value: Option<impl Display>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

fn entry_point(out: &mut String, entry: EntryPoint<'_>) {
    let mut title = format!("@{} {}", entry.stage(), entry.name());
    if let Some([x, y, z]) = entry.workgroup_size() {
        _ = write!(title, ", workgroup size {x} x {y} x {z}");
    }
    if let bytes @ 1.. = entry.workgroup_memory() {
        let bound = if entry.workgroup_memory_is_known() {
            ""
        } else {
            "at least "
        };
        _ = write!(title, ", {bound}{bytes} bytes of workgroup memory");
    }
    let mut table = Table::new([Words(""), Words("name"), Words("type"), Words("attributes")]);
    for (direction, varyings) in [("in", entry.inputs()), ("out", entry.outputs())] {
        for varying in varyings {
            table.row([
                direction.into(),
                varying.name().into(),
                varying.ty().to_string(),
                attributes(varying),
            ]);
        }
    }
    let resources = entry
        .resources()
        .map(|resource| (resource.name(), resource.ty()));
    let immediate = entry
        .immediate()
        .map(|immediate| (immediate.name(), immediate.ty()));
    for (name, ty) in resources.chain(immediate) {
        table.row(["uses".into(), name.into(), ty.to_string(), String::new()]);
    }
    table.write(out, &title);
}

fn attributes(varying: Varying<'_>) -> String {
    let attributes = [
        varying
            .builtin()
            .map(|builtin| format!("@builtin({builtin})")),
        varying
            .location()
            .map(|location| format!("@location({location})")),
        varying
            .blend_source()
            .map(|source| format!("@blend_src({source})")),
        varying
            .interpolation()
            .map(|(kind, sampling)| format!("@interpolate({kind}, {sampling})")),
        varying.is_invariant().then(|| "@invariant".into()),
    ];
    attributes
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

fn resources(out: &mut String, reflection: Reflection<'_>) {
    let mut table = Table::new([
        Numbers("group"),
        Numbers("binding"),
        Words("name"),
        Words("kind"),
        Words("type"),
        Numbers("min size"),
        Words("notes"),
    ]);
    for resource in reflection.resources() {
        let kind = match resource.kind() {
            ResourceKind::UniformBuffer => "uniform".into(),
            ResourceKind::StorageBuffer => format!("storage, {}", resource.access()),
            ResourceKind::Sampler => "sampler".into(),
            _ => "texture".into(),
        };
        table.row([
            resource.group().to_string(),
            resource.binding().to_string(),
            resource.name().into(),
            kind,
            resource.ty().to_string(),
            or_blank(resource.min_size()),
            strides(resource.ty()),
        ]);
    }
    for immediate in reflection.immediates() {
        let ty = immediate.ty();
        table.row([
            String::new(),
            String::new(),
            immediate.name().into(),
            "immediate".into(),
            ty.to_string(),
            ty.size().to_string(),
            strides(ty),
        ]);
    }
    table.write_if_any(out, "resources");
}

fn overrides(out: &mut String, reflection: Reflection<'_>) {
    let mut table = Table::new([Numbers("id"), Words("name"), Words("type"), Words("value")]);
    for declared in reflection.overrides() {
        let value = match declared.value() {
            Some(Value::Bool(truth)) => truth.to_string(),
            Some(Value::F32(number) | Value::F16(number)) => format!("{number:?}"),
            Some(integer) => integer.to_f64().to_string(),
            None => "(none)".into(),
        };
        table.row([
            or_blank(declared.id()),
            declared.name().into(),
            declared.scalar().to_string(),
            value,
        ]);
    }
    table.write_if_any(out, "overrides");
}

fn layout(out: &mut String, ty: Type<'_>) {
    let mut table = Table::new([
        Numbers("offset"),
        Numbers("size"),
        Numbers("align"),
        Words("member"),
        Words("type"),
        Words("notes"),
    ]);
    let padding = |table: &mut Table<6>, start: u32, end: u32| {
        if start < end {
            let blank = String::new;
            table.faint_row([
                start.to_string(),
                (end - start).to_string(),
                blank(),
                "(padding)".into(),
                blank(),
                blank(),
            ]);
        }
    };
    let (mut end, mut is_sized) = (0, true);
    for member in ty.members() {
        padding(&mut table, end, member.offset());
        end = member.offset().saturating_add(member.ty().size());
        is_sized = !matches!(
            member.ty().kind(),
            TypeKind::Array {
                len: ArrayLength::Runtime,
                ..
            }
        );
        table.row([
            member.offset().to_string(),
            format!("{}{}", member.ty().size(), if is_sized { "" } else { "*n" }),
            member.align().to_string(),
            member.name().into(),
            member.ty().to_string(),
            strides(member.ty()),
        ]);
    }
    if is_sized {
        padding(&mut table, end, ty.size());
    }
    let bound = if is_sized { "" } else { "at least " };
    table.write(
        out,
        &format!(
            "struct {ty}, size {bound}{}, align {}",
            ty.size(),
            ty.align()
        ),
    );
}

/// The strides of an array or matrix and of those inside it, with the padding that each hides.
fn strides(mut ty: Type<'_>) -> String {
    let note = |part: &str, stride: u32, size: u32| match stride.saturating_sub(size) {
        0 => format!("{part} stride {stride}"),
        padding => format!("{part} stride {stride} ({size} + {padding} of padding)"),
    };
    let mut notes = Vec::new();
    while let TypeKind::Array {
        element, stride, ..
    } = ty.kind()
    {
        notes.push(note("element", stride, element.size()));
        ty = element;
    }
    if let TypeKind::Matrix {
        scalar,
        rows,
        stride,
        ..
    } = ty.kind()
    {
        let width = if scalar == wgsl_const::reflect::Scalar::F16 {
            2
        } else {
            4
        };
        notes.push(note("column", stride, rows * width));
    }
    list(notes)
}

fn declaration(function: Function<'_>) -> String {
    let parameters = function.parameters().map(|parameter| {
        let written = if parameter.is_written() {
            " /* written */"
        } else {
            ""
        };
        format!("{}: {}{written}", parameter.name(), parameter.ty())
    });
    let stage = or_blank(function.stage().map(|stage| format!("@{stage} ")));
    let result = or_blank(function.result().map(|ty| format!(" -> {ty}")));
    format!(
        "{stage}fn {}({}){result}",
        function.name(),
        list(parameters)
    )
}
