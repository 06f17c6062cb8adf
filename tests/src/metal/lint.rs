//! Metal's rules that clang cannot be made to check: that address spaces are written out, where
//! variables may live, and which attributes fit which stage and type.

use super::syntax::{Entry, Field, Outline, closing};
use std::collections::HashSet;

const SPACES: [&str; 4] = ["thread", "threadgroup", "device", "constant"];
const SCALARS: [&str; 11] = [
    "bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float",
];

/// Attributes, and the types that each may have. An empty list allows any type.
type Attributes = &'static [(&'static str, &'static [&'static str])];
const COUNT: &[&str] = &["uint", "ushort"];
const GRID: &[&str] = &["uint", "uint2", "uint3", "ushort", "ushort2", "ushort3"];
const KERNEL_INPUTS: Attributes = &[
    ("thread_position_in_grid", GRID),
    ("thread_position_in_threadgroup", GRID),
    ("threadgroup_position_in_grid", GRID),
    ("threadgroups_per_grid", GRID),
    ("threads_per_threadgroup", GRID),
    ("thread_index_in_threadgroup", COUNT),
    ("thread_index_in_simdgroup", COUNT),
    ("threads_per_simdgroup", COUNT),
    ("simdgroup_index_in_threadgroup", COUNT),
    ("simdgroups_per_threadgroup", COUNT),
];
const VERTEX_INPUTS: Attributes = &[
    ("vertex_id", COUNT),
    ("instance_id", COUNT),
    ("amplification_id", COUNT),
];
const VERTEX_STAGE_IN: Attributes = &[("attribute", &[])];
const VERTEX_OUTPUTS: Attributes = &[
    ("position", &["float4"]),
    ("point_size", &["float"]),
    ("clip_distance", &["float"]),
    ("user", &[]),
];
const FRAGMENT_INPUTS: Attributes = &[
    ("position", &["float4"]),
    ("front_facing", &["bool"]),
    ("sample_id", &["uint"]),
    ("sample_mask", &["uint"]),
    ("primitive_id", &["uint"]),
    ("amplification_id", COUNT),
    ("barycentric_coord", &["float3"]),
    ("thread_index_in_simdgroup", COUNT),
    ("threads_per_simdgroup", COUNT),
];
const FRAGMENT_STAGE_IN: Attributes = &[("position", &["float4"]), ("user", &[])];
const FRAGMENT_OUTPUTS: Attributes = &[
    ("color", &[]),
    ("depth", &["float"]),
    ("sample_mask", &["uint"]),
];
/// Attributes that only modify another.
const MODIFIERS: [&str; 9] = [
    "invariant",
    "index",
    "flat",
    "center_perspective",
    "center_no_perspective",
    "centroid_perspective",
    "centroid_no_perspective",
    "sample_perspective",
    "sample_no_perspective",
];
/// Each kind of resource, and how many slots it has.
const SLOTS: [(&str, u32); 3] = [("buffer", 31), ("texture", 128), ("sampler", 16)];

/// A broken rule: its offset in the text, and what is wrong.
type Finding = Result<(), (usize, String)>;

fn ensure(holds: bool, offset: usize, message: impl Into<String>) -> Finding {
    if holds {
        return Ok(());
    }
    Err((offset, message.into()))
}

pub fn lint(outline: &Outline) -> Result<(), String> {
    let all = pointers_name_a_space(outline)
        .and_then(|()| variables_are_in_place(outline))
        .and_then(|()| (outline.entries.iter()).try_for_each(|entry| interface(outline, entry)));
    all.map_err(|(offset, message)| {
        let line = outline.text[..offset].matches('\n').count();
        let text = outline.text.lines().nth(line).unwrap_or_default();
        format!("{}: error: {message}\n{text}", line + 1)
    })
}

fn is_numeric_type(word: &str) -> bool {
    let word = word.trim_start_matches("packed_");
    SCALARS.contains(&word.trim_end_matches(['2', '3', '4', 'x']))
}

fn pointers_name_a_space(outline: &Outline) -> Finding {
    let tokens = &outline.tokens;
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let mut declared: HashSet<&str> = outline.structs.iter().map(|item| item.name).collect();
    declared.extend([
        "atomic_int",
        "atomic_uint",
        "atomic_float",
        "atomic_ulong",
        "void",
    ]);
    for (at, token) in tokens.iter().enumerate() {
        let is_type = is_numeric_type(token.text) || declared.contains(token.text);
        if !is_type || matches!(text(at.wrapping_sub(1)), "." | ">") {
            continue;
        }
        let is_specifier = |word: &&str| {
            SPACES.contains(word) || matches!(*word, "const" | "volatile" | "metal" | "wgsl" | ":")
        };
        let end = match text(at + 1) {
            "<" => closing(tokens, at + 1),
            _ => at,
        };
        let after = || (end + 1..).map(text);
        if matches!(after().find(|word| !is_specifier(word)), Some("*" | "&")) {
            let before = (0..at).rev().map(text).take_while(is_specifier);
            let mut specifiers = before.chain(after().take_while(is_specifier));
            let has_space = specifiers.any(|word| SPACES.contains(&word));
            let message = "a pointer or reference must name its address space";
            ensure(has_space, token.offset, message)?;
        }
    }
    Ok(())
}

fn variables_are_in_place(outline: &Outline) -> Finding {
    for range in &outline.variables {
        let tokens = &outline.tokens[range.clone()];
        let has = |word| tokens.iter().any(|token| token.text == word);
        let message = "a program-scope variable must be `constant`";
        ensure(has("constant"), tokens[0].offset, message)?;
    }
    for range in outline.threadgroup_variables() {
        let holds = |entry: &Entry| entry.stage == "kernel" && entry.body.contains(&range.start);
        let message = "a `threadgroup` variable must be declared in a kernel";
        let offset = outline.tokens[range.start].offset;
        ensure(outline.entries.iter().any(holds), offset, message)?;
    }
    Ok(())
}

/// Checks the attributes of one input or output, and that no other has the same.
fn value<'a>(field: &Field<'a>, allowed: Attributes, seen: &mut HashSet<String>) -> Finding {
    let at = field.offset;
    let mut roles = (field.attributes.iter()).filter(|(name, _)| !MODIFIERS.contains(name));
    let (Some(&(role, argument)), None) = (roles.next(), roles.next()) else {
        return ensure(false, at, "an input or output needs exactly one role");
    };
    let Some((_, types)) = allowed.iter().find(|(name, _)| *name == role) else {
        return ensure(false, at, format!("attribute `{role}` is not valid here"));
    };
    let ty = field.words.iter().find(|word| **word != "const");
    let ty = ty.copied().unwrap_or_default();
    let any_fits = SCALARS[1..].contains(&ty.trim_end_matches(['2', '3', '4']));
    let fits = types.contains(&ty) || (types.is_empty() && any_fits);
    ensure(fits, at, format!("`{ty}` is not valid for `{role}`"))?;
    let index = field.attributes.iter().find(|(name, _)| *name == "index");
    let is_new = seen.insert(format!("{role} {argument} {index:?}"));
    ensure(is_new, at, format!("attribute `{role}` is used twice"))
}

fn interface(outline: &Outline, entry: &Entry) -> Finding {
    let (inputs, stage_in, outputs): (_, Attributes, Attributes) = match entry.stage {
        "kernel" => (KERNEL_INPUTS, &[], &[]),
        "vertex" => (VERTEX_INPUTS, VERTEX_STAGE_IN, VERTEX_OUTPUTS),
        _ => (FRAGMENT_INPUTS, FRAGMENT_STAGE_IN, FRAGMENT_OUTPUTS),
    };
    let members = |name: &str| {
        let found = outline.structs.iter().find(|item| item.name == name);
        found.map_or(&[][..], |item| &item.members)
    };
    let start = outline.tokens[entry.body.start - 1].offset;
    let returns_nothing = entry.stage != "kernel" || entry.result == "void";
    ensure(returns_nothing, start, "a kernel returns `void`")?;
    let mut seen = HashSet::new();
    for member in members(entry.result) {
        value(member, outputs, &mut seen)?;
    }

    let mut seen = HashSet::new();
    for parameter in &entry.parameters {
        let (at, words) = (parameter.offset, &parameter.words);
        let (role, argument) = parameter.attributes.first().copied().unwrap_or_default();
        if let Some(&(kind, limit)) = SLOTS.iter().find(|(kind, _)| *kind == role) {
            let fits = words.iter().any(|word| match kind {
                "buffer" => matches!(*word, "device" | "constant"),
                "texture" => word.starts_with("texture") || word.starts_with("depth"),
                _ => *word == "sampler",
            });
            ensure(fits, at, format!("this type is not valid for `{kind}`"))?;
            let exists = argument.parse().is_ok_and(|slot: u32| slot < limit);
            ensure(exists, at, format!("there are only {limit} {kind} slots"))?;
            let is_new = seen.insert(format!("{kind} {argument}"));
            ensure(is_new, at, format!("{kind} slot {argument} is used twice"))?;
        } else if role == "stage_in" {
            let ty = words.iter().find(|word| **word != "const");
            let members = members(ty.copied().unwrap_or_default());
            let message = "`stage_in` needs a struct with members";
            ensure(!members.is_empty(), at, message)?;
            for member in members {
                value(member, stage_in, &mut seen)?;
            }
        } else if !(entry.stage == "kernel" && words.contains(&"threadgroup")) {
            value(parameter, inputs, &mut seen)?;
        }
    }
    Ok(())
}
