//! Writes all that the compiler gives for some shaders. The benchmark's `outputs` command builds
//! this file with each version that it compares, so it uses only the first release's API.
//!
//! Input and output are fields: a length in decimal, a line break, and that many bytes. The input
//! has a name and a source for each shader. The output has a kind, a name and the bytes.

use std::fmt::Write as _;
use std::io::{self, Write as _};
use wgsl_const::reflect::{Extension, Reflection, Stage, Type, TypeKind};
use wgsl_const::runtime::{self, Compiled, Diagnostic};
use wgsl_const::{Options, Projection, Source};

/// Appends a line with the results of some accessors.
macro_rules! line_of {
    ($text:expr, $view:ident: $($accessor:ident)*) => {{
        $text.push_str(stringify!($view));
        $(write!($text, " {}={:?}", stringify!($accessor), $view.$accessor()).unwrap();)*
        $text.push('\n');
    }};
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut rest = input.as_str();
    let mut field = || {
        let (len, after) = rest.split_once('\n')?;
        let field;
        (field, rest) = after.split_at(len.parse().ok()?);
        Some(field)
    };
    while let (Some(name), Some(source)) = (field(), field()) {
        if std::panic::catch_unwind(|| describe_variants(name, source)).is_err() {
            put("panic", name, "the compiler panicked");
        }
    }
    io::stdout().flush()
}

fn put(kind: &str, name: &str, bytes: impl AsRef<[u8]>) {
    let mut record = Vec::new();
    for field in [kind.as_bytes(), name.as_bytes(), bytes.as_ref()] {
        writeln!(record, "{}", field.len()).unwrap();
        record.extend_from_slice(field);
    }
    io::stdout().write_all(&record).unwrap();
}

/// Describes a shader as it is, with 1 for each override that lacks a value, and cut down to each
/// of its entry points.
fn describe_variants(name: &str, source: &str) {
    let sources = [Source::new("shader.wgsl", source)];
    let Some(compiled) = describe(name, &sources, &Options::new()) else {
        return;
    };
    let reflection = compiled.reflection();
    let unset = || reflection.overrides().filter(|it| it.value().is_none());
    let options = unset().fold(Options::new(), |all, it| all.set_number(it.name(), 1.0));
    if unset().next().is_some() {
        describe(&format!("{name}, overrides set"), &sources, &options);
    }
    if reflection.entry_points().len() > 1 {
        for entry in reflection.entry_points() {
            let name = format!("{name}, only {}", entry.name());
            describe(&name, &sources, &options.entry_point(entry.name()));
        }
    }
}

fn describe(name: &str, sources: &[Source], options: &Options) -> Option<Compiled> {
    let compiled = runtime::compile_with(sources, options)
        .inspect_err(|error| put("error", name, diagnostic(error)))
        .ok()?;
    let text = |text: &str| text.as_bytes().to_vec();
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
    for (kind, projection, bytes) in [
        ("wgsl", Projection::Wgsl, compiled.wgsl().map(text)),
        ("msl", Projection::Msl, compiled.msl().map(text)),
        ("spirv", Projection::Spirv, compiled.spirv().map(words)),
    ] {
        match bytes {
            Some(bytes) => put(kind, name, bytes),
            None => {
                let reason = runtime::compile_for(sources, options, &[projection]).err();
                let reason = reason.as_ref().map(diagnostic).unwrap_or_default();
                put(&format!("{kind}-refusal"), name, reason);
            }
        }
    }
    put("reflection", name, interface(compiled.reflection()));
    put("functions", name, functions(&compiled));
    if compiled.warning_count() > 0 {
        let kept: String = compiled.warnings().iter().map(diagnostic).collect();
        let count = compiled.warning_count();
        put("warnings", name, format!("{count}\n{kept}"));
    }
    Some(compiled)
}

fn diagnostic(diagnostic: &Diagnostic) -> String {
    let help = Vec::from_iter(diagnostic.help());
    let mut text = format!("{diagnostic}\n{help:?}\n");
    line_of!(text, diagnostic: code severity message source_name span line column);
    text
}

fn interface(reflection: Reflection) -> String {
    let extensions = Vec::from_iter(reflection.extensions().map(Extension::name));
    let mut text = format!("{} {extensions:?}\n", reflection.name());
    for entry in reflection.entry_points() {
        line_of!(text, entry: name msl_name stage workgroup_size workgroup_memory subgroup_size);
        let immediate = entry.immediate().map(|immediate| immediate.name());
        writeln!(text, "immediate {immediate:?}").unwrap();
        for resource in entry.resources() {
            let slots = entry.metal_slots(resource.name());
            let slots = slots.map(|slots| (slots.slot, slots.sizes));
            writeln!(text, "uses {} {slots:?}", resource.name()).unwrap();
        }
        for pair in entry.sampled_pairs() {
            let (texture, sampler) = (pair.texture().name(), pair.sampler().name());
            writeln!(text, "samples {texture} with {sampler}").unwrap();
        }
        writeln!(text, "{} inputs", entry.inputs().len()).unwrap();
        for varying in entry.inputs().chain(entry.outputs()) {
            line_of!(text, varying: name ty builtin location blend_source interpolation is_invariant);
        }
    }
    for resource in reflection.resources() {
        line_of!(text, resource: name group binding kind access min_size runtime_stride is_runtime_sized);
        let stages = [Stage::Vertex, Stage::Fragment, Stage::Compute];
        let used = stages.map(|stage| resource.is_used_in(stage));
        writeln!(text, "used {used:?}").unwrap();
        layout(&mut text, resource.ty());
    }
    for immediate in reflection.immediates() {
        line_of!(text, immediate: name);
        layout(&mut text, immediate.ty());
    }
    for constant in reflection.overrides() {
        line_of!(text, constant: name id scalar value has_default is_set sizes_workgroup);
    }
    for declared in reflection.structs() {
        layout(&mut text, declared);
        for member in declared.members() {
            line_of!(text, member: name offset size align);
            layout(&mut text, member.ty());
        }
    }
    text
}

fn functions(compiled: &Compiled) -> String {
    let mut text = String::new();
    for function in compiled.functions() {
        line_of!(text, function: name stage result span name_span);
        for parameter in function.parameters() {
            line_of!(text, parameter: name is_written);
            layout(&mut text, parameter.ty());
        }
    }
    text
}

/// Appends a type, and those that it is an array of or points at.
fn layout(text: &mut String, mut ty: Type) {
    loop {
        line_of!(text, ty: to_string kind name size align scalar);
        ty = match ty.kind() {
            TypeKind::Array { element, .. } => element,
            TypeKind::Pointer { pointee, .. } => pointee,
            _ => return,
        }
    }
}
