//! The report of `check` as a SARIF 2.1.0 log. A shader's diagnostics are results; a file that
//! cannot be read is a notification of the invocation.

use super::Checked;
use crate::diagnostic::{Diagnostic, LINE_BREAKS, Severity, Span, Summary, Tool};
use crate::explain;
use crate::status::Status;
use crate::terminal::path_text;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};
use std::path::{Component, Path, Prefix};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/// All but the characters that a URI never reserves.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

pub fn log(files: &[Checked], summary: &Summary) -> Value {
    let codes: Vec<&String> = summary.by_code.keys().collect();
    let (mut results, mut notifications) = (Vec::new(), Vec::new());
    for file in files {
        for diagnostic in &file.diagnostics {
            // The file's own name may have bytes that its text spells as escapes.
            let path = |name: &str| match name == path_text(&file.path) {
                true => file.path.clone(),
                false => name.into(),
            };
            let home = diagnostic.path.as_deref().map_or(file.path.clone(), path);
            let mut item = json!({
                "level": level(diagnostic.severity),
                "message": { "text": message(diagnostic) },
                "locations": [location(&home, diagnostic.span)],
            });
            let importers = diagnostic.imported_from.iter().enumerate();
            let importers = Vec::from_iter(importers.map(|(id, import)| {
                let mut related = location(&path(&import.path), None);
                related["physicalLocation"]["region"] =
                    json!({ "startLine": import.line, "startColumn": import.column });
                related["id"] = json!(id);
                related["message"] = json!({ "text": "imported from here" });
                related
            }));
            if diagnostic.code.is_some() && !importers.is_empty() {
                item["relatedLocations"] = json!(importers);
            }
            if let Some(code) = &diagnostic.code {
                item["ruleId"] = json!(code);
                item["ruleIndex"] = json!(codes.partition_point(|&other| other < code));
                results.push(item);
            } else {
                notifications.push(item);
            }
        }
    }
    let Tool { name, version } = Tool::this();
    let rules: Vec<_> = codes.iter().map(|code| rule(code)).collect();
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": name, "version": version, "rules": rules } },
            "columnKind": "unicodeCodePoints",
            "newlineSequences": LINE_BREAKS,
            "invocations": [{
                "executionSuccessful": summary.status != Status::Trouble,
                "exitCode": summary.status as u8,
                "toolExecutionNotifications": notifications,
            }],
            "results": results,
            "properties": { "summary": summary },
        }],
    })
}

fn rule(code: &str) -> Value {
    let Some(entry) = explain::find(code) else {
        return json!({ "id": code });
    };
    json!({
        "id": code,
        "shortDescription": { "text": literal(entry.title) },
        "help": { "text": literal(entry.body), "markdown": literal(entry.body) },
    })
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    }
}

fn message(diagnostic: &Diagnostic) -> String {
    match &diagnostic.help {
        Some(help) => literal(&format!("{}\nhelp: {help}", diagnostic.message)),
        None => literal(&diagnostic.message),
    }
}

/// Even in plain text, SARIF reads `{0}` as a placeholder and `[a](b)` as a link.
fn literal(text: &str) -> String {
    text.replace('{', "{{")
        .replace('}', "}}")
        .replace("](", "] (")
}

fn location(path: &Path, span: Option<Span>) -> Value {
    let mut physical = json!({ "artifactLocation": { "uri": uri(path) } });
    if let Some(Span { start, end }) = span {
        physical["region"] = json!({
            "startLine": start.line,
            "startColumn": start.column,
            "endLine": end.line,
            "endColumn": end.column,
        });
    }
    json!({ "physicalLocation": physical })
}

/// A relative reference for a relative path, and a `file` URI for an absolute one.
fn uri(path: &Path) -> String {
    let escape =
        |name: &std::ffi::OsStr| percent_encode(name.as_encoded_bytes(), ESCAPED).to_string();
    let mut host = String::new();
    let mut segments = Vec::new();
    for component in path.components() {
        match component {
            Component::Prefix(prefix) => match prefix.kind() {
                Prefix::Disk(drive) | Prefix::VerbatimDisk(drive) => {
                    segments.push(format!("{}:", char::from(drive)));
                }
                Prefix::UNC(server, share) | Prefix::VerbatimUNC(server, share) => {
                    host = escape(server);
                    segments.push(escape(share));
                }
                Prefix::Verbatim(name) | Prefix::DeviceNS(name) => segments.push(escape(name)),
            },
            Component::RootDir | Component::CurDir => {}
            Component::ParentDir | Component::Normal(_) => {
                segments.push(escape(component.as_os_str()))
            }
        }
    }
    match segments.join("/") {
        joined if path.has_root() => format!("file://{host}/{joined}"),
        joined if joined.is_empty() => ".".into(),
        joined => joined,
    }
}
