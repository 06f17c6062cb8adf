//! Whether an error may be the fault of a flag that was not given, as far as the text tells.

use crate::project::Unit;
use crate::wesl::Settings;
use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use wgsl_const::runtime::Diagnostic as Error;
use wgsl_const::runtime::outline::{self, Condition, Found, Outline, Role};

const UNKNOWN_NAME: &str = "WC0301";
const UNKNOWN_MEMBER: &str = "WC0305";
/// Errors of a declaration that lacks a part, or has one too many: a member, a `return`, a `break`,
/// a `default`, an attribute's place or a stage's input or output.
const INCOMPLETE: [&str; 5] = ["WC0703", "WC0704", "WC0705", "WC0805", "WC0806"];
/// Errors of two things that cannot both be there.
const RIVALS: [&str; 3] = ["WC0302", "WC0808", "WC1203"];
/// Errors of a call that does not fit its function's parameters or its struct's members.
const MISFITS: [&str; 2] = ["WC0503", "WC0504"];
/// How the codes of errors in types, operators and calls start.
const OF_TYPES: [&str; 3] = [UNKNOWN_MEMBER, "WC04", "WC05"];
const SYNTAX: &str = "WC0201";
const DECLARING: [&str; 3] = ["let", "var", "const"];

pub struct Doubts<'a> {
    given: &'a Settings,
    unit: &'a Unit<'a>,
    everywhere: OnceCell<Varying<'a>>,
}

/// The names, in any module, of what depends on a flag that was not given.
#[derive(Default)]
struct Varying<'a> {
    items: HashSet<&'a str>,
    members: HashSet<&'a str>,
    /// Structs and functions whose members or parameters do.
    signatures: HashSet<&'a str>,
    /// The flags that choose between declarations with one name, or between members or parameters.
    choosers: BTreeSet<&'a str>,
}

impl<'a> Doubts<'a> {
    pub fn new(unit: &'a Unit<'a>, given: &'a Settings) -> Self {
        let everywhere = OnceCell::new();
        Self {
            given,
            unit,
            everywhere,
        }
    }

    /// For an error of types, the flags that could change those and yet leave its place in.
    pub fn flags_to_try(&self, error: &Error) -> Vec<&'a str> {
        let is_of_types = OF_TYPES.iter().any(|start| error.code().starts_with(start));
        let (Some(name), Some(span), true) = (error.source_name(), error.span(), is_of_types)
        else {
            return Vec::new();
        };
        let Some(outline) = outline::of(&self.unit.find(name).text) else {
            return Vec::new();
        };
        let items = outline.items.iter().filter(|it| it.role != Role::Import);
        let items = items.map(|item| (&item.range, &item.flags));
        let parts = outline
            .conditions
            .iter()
            .map(|part| (&part.range, &part.flags));
        let around = items
            .chain(parts)
            .filter(|(range, _)| range.contains(&span.start));
        let guards = outline.union(around.map(|(_, flags)| flags));
        let choosers = self.everywhere().choosers.iter().copied();
        choosers
            .filter(|flag| self.is_open(flag) && !guards.contains(flag))
            .collect()
    }

    fn is_open(&self, flag: &str) -> bool {
        !self.given.flags.contains_key(flag)
    }

    fn everywhere(&self) -> &Varying<'a> {
        self.everywhere.get_or_init(|| {
            let mut varying = Varying::default();
            let modules = self.unit.modules().map(|(_, module)| &module.source);
            for source in modules.chain([&self.unit.source]) {
                let Some(outline) = outline::of(&source.text) else {
                    continue;
                };
                let open = outline.search_flags(|flag| self.is_open(flag));
                let mut seen = HashSet::new();
                let rivals = outline.items.iter().filter(|item| !seen.insert(item.name));
                let mut choosing = Vec::from_iter(rivals.map(|rival| &rival.flags));
                for item in outline.items.iter().filter(|it| it.role != Role::Import) {
                    if open.is_in(&item.flags) {
                        varying.items.insert(item.name);
                    }
                    let mut head = item.range.clone();
                    if item.role != Role::Struct {
                        head.end = head.start + source.text[head.clone()].find('{').unwrap_or(0);
                    }
                    for part in open_parts(&outline, &open, &head) {
                        varying.signatures.insert(item.name);
                        choosing.push(&part.flags);
                        if item.role == Role::Struct {
                            varying
                                .members
                                .extend(declared(&source.text[part.range.clone()]));
                        }
                    }
                }
                varying.choosers.extend(outline.union(choosing));
            }
            varying
        })
    }

    /// Whether some flag or package that was not given might cure an error.
    pub fn excuse(&self, error: &Error) -> bool {
        let (Some(name), Some(span)) = (error.source_name(), error.span()) else {
            return false;
        };
        if self.unit.lacks_installed(error) {
            return true;
        }
        let text = &self.unit.find(name).text;
        let Some(outline) = outline::of(text) else {
            return false;
        };
        let blamed = &text[span.start..span.end];
        let quoted = error.message().split('`').skip(1).step_by(2);
        let names = HashSet::<&str>::from_iter(quoted.chain([blamed]).flat_map(words));
        let any_of = |set: &HashSet<&str>| !names.is_disjoint(set);

        let mut declarations = outline.items.iter().filter(|it| it.role != Role::Import);
        let around = declarations.find(|item| item.range.contains(&span.start));
        let open = outline.search_flags(|flag| self.is_open(flag));
        let parts = around.map_or(Vec::new(), |item| open_parts(&outline, &open, &item.range));
        let locals = parts
            .iter()
            .flat_map(|part| declared(&text[part.range.clone()]));
        let items = outline.items.iter().filter(|it| open.is_in(&it.flags));
        let nearby = HashSet::from_iter(locals.chain(items.map(|item| item.name)));
        let is_imported = around.is_none_or(|item| item.role == Role::Reexport)
            || blamed.contains("::")
            || outline.has_wildcard;
        match error.code() {
            UNKNOWN_NAME => any_of(&nearby) || is_imported && any_of(&self.everywhere().items),
            UNKNOWN_MEMBER => {
                let Varying { members, items, .. } = self.everywhere();
                members.contains(blamed) || any_of(items) || any_of(&nearby)
            }
            SYNTAX => {
                around.is_some_and(|it| it.role == Role::Struct)
                    && blamed == "}"
                    && !parts.is_empty()
            }
            code if INCOMPLETE.contains(&code) => {
                !parts.is_empty() || any_of(&self.everywhere().signatures)
            }
            code if RIVALS.contains(&code) => any_of(&nearby) || any_of(&self.everywhere().items),
            code if MISFITS.contains(&code) => {
                any_of(&nearby) || any_of(&self.everywhere().signatures)
            }
            _ => words(blamed).any(|word| nearby.contains(word)),
        }
    }
}

/// The parts of `within` that depend on an `open` flag: one that was not given.
fn open_parts<'o>(
    outline: &'o Outline<'_>,
    open: &Found,
    within: &Range<usize>,
) -> Vec<&'o Condition> {
    let before = (outline.conditions).partition_point(|part| part.range.start < within.start);
    let later = outline.conditions.iter().skip(before);
    let inside = later.take_while(|part| part.range.start < within.end);
    inside.filter(|part| open.is_in(&part.flags)).collect()
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_in_name(c))
        .filter(|word| !word.is_empty())
}

/// The locals, parameters and members that a text declares.
fn declared(text: &str) -> impl Iterator<Item = &str> {
    let pairs = words(text).zip(words(text).skip(1));
    let locals = pairs.filter_map(|(first, name)| DECLARING.contains(&first).then_some(name));
    let before_colons = text.match_indices(':').filter_map(|(colon, _)| {
        let name = text[..colon].trim_end().rsplit(|c| !is_in_name(c)).next();
        name.filter(|name| !name.is_empty() && !text[colon..].starts_with("::"))
    });
    locals.chain(before_colons)
}
