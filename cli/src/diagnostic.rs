//! Diagnostics as the JSON formats hold them, whether they come from the compiler or from a file
//! that never reached it.

use crate::status::{Failure, Status};
use crate::terminal::{paint, plain};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use wgsl_const::runtime;

/// What ends a line in WGSL. The two-character sequence comes first.
pub const LINE_BREAKS: [&str; 8] = [
    "\r\n", "\n", "\r", "\u{b}", "\u{c}", "\u{85}", "\u{2028}", "\u{2029}",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Info,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// None if the fault is not the shader's, as when its file cannot be read.
    pub code: Option<String>,
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    /// The file that the span is in, which may be one that the shader imports.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    pub span: Option<Span>,
    /// The imports that led to that file, from it back to the shader.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub imported_from: Vec<Import>,
    /// The whole report, as the text format shows it.
    pub rendered: String,
}

/// Where a module is imported.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Import {
    pub path: String,
    pub line: u32,
    pub column: u32,
}

impl fmt::Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "imported from {}:{}:{}",
            plain(&self.path),
            self.line,
            self.column
        )
    }
}

/// A range of text. `end` is just past it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: Position,
    pub end: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// Bytes of UTF-8 before it, a byte-order mark included.
    pub offset: usize,
    /// From 1.
    pub line: usize,
    /// In code points, from 1.
    pub column: usize,
}

/// What became of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Ok,
    Invalid,
    IoError,
}

/// The version of the tool, as each JSON document names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tool {
    pub name: String,
    pub version: String,
}

impl Tool {
    pub fn this() -> Self {
        Self {
            name: "wgsl-const".into(),
            version: env!("CARGO_PKG_VERSION").into(),
        }
    }
}

impl Diagnostic {
    /// A diagnostic of the compiler's about `text`, which is called `name`.
    pub fn compiled(found: &runtime::Diagnostic, name: &str, text: &str) -> Self {
        let mut rendered = found.to_string();
        let help = help_of(found);
        if found.span().is_none() {
            let headline = rendered.find('\n').unwrap_or(rendered.len());
            rendered.insert_str(headline, &format!("\n --> {}", plain(name)));
        }
        Self {
            code: Some(found.code().into()),
            severity: match found.severity() {
                runtime::Severity::Error => Severity::Error,
                runtime::Severity::Warning => Severity::Warning,
                _ => Severity::Info,
            },
            message: found.message().into(),
            help,
            path: found.source_name().map(String::from),
            span: found.span().map(|span| Cursor::new(text).span(span)),
            imported_from: imports_of(found),
            rendered,
        }
    }

    /// An error in the file `name` that keeps it from the compiler.
    pub fn refusal(
        code: &str,
        message: &str,
        name: &str,
        at: Option<Position>,
        help: &str,
    ) -> Self {
        let place = at.map_or(String::new(), |at| format!(":{}:{}", at.line, at.column));
        let (path, name) = (Some(name.into()), plain(name));
        Self {
            code: Some(code.into()),
            help: Some(help.into()),
            path,
            span: at.map(|at| Span { start: at, end: at }),
            rendered: format!("error[{code}]: {message}\n --> {name}{place}\n  = help: {help}"),
            ..Self::plain(Severity::Error, message.into())
        }
    }

    /// A remark of the tool's own, with no code and no place.
    pub fn plain(severity: Severity, message: String) -> Self {
        Self {
            code: None,
            severity,
            rendered: format!("{}: {message}", severity.name()),
            message,
            help: None,
            path: None,
            span: None,
            imported_from: Vec::new(),
        }
    }

    /// A remark on the whole of the file `name`.
    pub fn remark(severity: Severity, message: String, name: &str) -> Self {
        let mut remark = Self::plain(severity, message);
        remark.rendered += &format!("\n --> {}", plain(name));
        remark
    }

    /// The fault of a module, with the imports that led the compiler to it.
    pub fn reached_as(mut self, found: &runtime::Diagnostic) -> Self {
        self.imported_from = imports_of(found);
        for import in &self.imported_from {
            self.rendered += &format!("\n  = note: {import}");
        }
        self
    }

    pub fn advise(&mut self, advice: &str) {
        self.rendered += &format!("\n  = help: {advice}");
        let earlier = self.help.iter().map(String::as_str);
        self.help = Some(Vec::from_iter(earlier.chain([advice])).join("\n"));
    }

    /// `FILE:LINE:COLUMN`. One with no place is at the start of the file `shader`.
    pub fn place(&self, shader: &str) -> String {
        let path = plain(self.path.as_deref().unwrap_or(shader));
        let (line, column) = self
            .span
            .map_or((1, 1), |at| (at.start.line, at.start.column));
        format!("{path}:{line}:{column}")
    }

    /// All of it on one line, for an editor.
    pub fn short(&self, shader: &str) -> String {
        let code = self
            .code
            .as_ref()
            .map_or(String::new(), |code| format!("[{code}]"));
        let mut parts = vec![plain(&self.message)];
        let advice = self.help.iter().flat_map(|help| help.lines());
        parts.extend(advice.map(plain));
        parts.extend(self.imported_from.iter().map(Import::to_string));
        let (place, severity) = (self.place(shader), self.severity.name());
        format!("{place}: {severity}{code}: {}\n", parts.join("; "))
    }

    /// Whether both say the same of the same place.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.message, &self.path, self.span) == (&other.message, &other.path, other.span)
    }

    /// Makes a warning an error.
    pub fn deny(&mut self) {
        if self.severity == Severity::Warning {
            self.refuse("warnings are denied");
        }
    }

    /// Makes it an error, for this reason.
    pub fn refuse(&mut self, reason: &str) {
        self.severity = Severity::Error;
        self.rendered = self.rendered.replacen("warning", "error", 1)
            + "\n  = note: this warning is an error because "
            + reason;
    }

    /// The report in colour, and a blank line.
    pub fn painted(&self) -> String {
        paint(&self.rendered) + "\n"
    }

    fn verdict(&self) -> Verdict {
        match (self.severity, &self.code) {
            (Severity::Error, None) => Verdict::IoError,
            (Severity::Error, Some(_)) => Verdict::Invalid,
            _ => Verdict::Ok,
        }
    }
}

impl From<Failure> for Diagnostic {
    fn from(failure: Failure) -> Self {
        Self::plain(Severity::Error, failure.to_string())
    }
}

impl From<Failure> for Box<Diagnostic> {
    fn from(failure: Failure) -> Self {
        Self::new(failure.into())
    }
}

impl Severity {
    fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
        }
    }
}

fn imports_of(report: &runtime::Diagnostic) -> Vec<Import> {
    let import = |import: runtime::Import<'_>| Import {
        path: import.source_name.into(),
        line: import.line,
        column: import.column,
    };
    report.imported_from().map(import).collect()
}

/// The advice of a report, without the indentation that aligns it there.
fn help_of(report: &runtime::Diagnostic) -> Option<String> {
    let advice: Vec<_> = report
        .help()
        .flat_map(str::lines)
        .map(str::trim_start)
        .collect();
    (!advice.is_empty()).then(|| advice.join("\n"))
}

impl Verdict {
    pub fn of(diagnostics: &[Diagnostic]) -> Self {
        let verdicts = diagnostics.iter().map(Diagnostic::verdict);
        verdicts
            .max_by_key(|verdict| verdict.status())
            .unwrap_or(Self::Ok)
    }

    pub fn status(self) -> Status {
        match self {
            Self::Ok => Status::Fine,
            Self::Invalid => Status::Refused,
            Self::IoError => Status::Trouble,
        }
    }
}

/// Counts over the files of a run.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    pub files: usize,
    pub failed: usize,
    pub errors: usize,
    pub warnings: usize,
    pub by_code: BTreeMap<String, usize>,
    #[serde(skip)]
    pub status: Status,
}

impl Summary {
    pub fn of<'a>(files: impl IntoIterator<Item = &'a [Diagnostic]>) -> Self {
        let mut summary = Self::default();
        for diagnostics in files {
            let verdict = Verdict::of(diagnostics);
            summary.files += 1;
            summary.failed += usize::from(verdict != Verdict::Ok);
            summary.status = summary.status.max(verdict.status());
            for diagnostic in diagnostics {
                summary.errors += usize::from(diagnostic.severity == Severity::Error);
                summary.warnings += usize::from(diagnostic.severity == Severity::Warning);
                if let Some(code) = &diagnostic.code {
                    *summary.by_code.entry(code.clone()).or_default() += 1;
                }
            }
        }
        summary
    }
}

/// Finds lines and columns in one pass over a text. Offsets must not decrease.
pub struct Cursor<'a> {
    text: &'a str,
    at: Position,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let offset = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        let at = Position {
            offset,
            line: 1,
            column: 1,
        };
        Self { text, at }
    }

    pub fn advance_to(&mut self, offset: usize) -> Position {
        while self.at.offset < offset
            && let rest = &self.text[self.at.offset..]
            && let Some(character) = rest.chars().next()
        {
            let line_break = match character {
                ' '..='~' => None,
                _ => LINE_BREAKS.into_iter().find(|end| rest.starts_with(end)),
            };
            if let Some(end) = line_break {
                self.at.offset += end.len();
                self.at.line += 1;
                self.at.column = 1;
            } else {
                self.at.offset += character.len_utf8();
                self.at.column += 1;
            }
        }
        self.at
    }

    pub fn span(&mut self, span: wgsl_const::reflect::Span) -> Span {
        Span {
            start: self.advance_to(span.start),
            end: self.advance_to(span.end),
        }
    }
}
