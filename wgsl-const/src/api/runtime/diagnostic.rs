//! Diagnostics as the run-time API hands them out: worded, and borrowing nothing.

use crate::driver::heap::Worded;
use crate::ir;
use crate::ir::diagnostic::Code;
use crate::reflect::Span;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The shader is refused.
    Error,
    /// The shader is accepted, unless warnings are denied.
    Warning,
    /// The shader is accepted.
    Info,
}

impl fmt::Display for Severity {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
        })
    }
}

/// An error or warning. `Display` gives the whole report: code, place, source line and caret.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Report>);

#[derive(Clone, PartialEq, Eq)]
struct Report {
    code: Code,
    severity: Severity,
    text: String,
    headline: Range<usize>,
    help: [Range<usize>; 3],
    place: Option<Place>,
    importers: Vec<(String, u32, u32)>,
}

#[derive(Clone, PartialEq, Eq)]
struct Place {
    source_name: String,
    span: Span,
    line: u32,
    column: u32,
}

impl Diagnostic {
    #[inline]
    pub(crate) fn new(
        Worded {
            rendered,
            source_name,
            importers,
        }: &Worded,
    ) -> Self {
        Self(Box::new(Report {
            code: rendered.code,
            severity: match rendered.severity {
                ir::Severity::Error => Severity::Error,
                ir::Severity::Warning => Severity::Warning,
                ir::Severity::Info | ir::Severity::Off => Severity::Info,
            },
            text: rendered.text.as_str().into(),
            headline: rendered.headline.0..rendered.headline.1,
            help: rendered
                .help
                .map(|(start, end)| start..end.min(rendered.text.len())),
            place: rendered.span.map(|at| Place {
                source_name: source_name.clone(),
                span: Span {
                    source: at.source,
                    start: at.start,
                    end: at.end,
                },
                line: at.position.line,
                column: at.position.column,
            }),
            importers: importers.clone(),
        }))
    }

    /// The code, such as `WC0301`. A code keeps its meaning for good.
    #[must_use]
    #[inline]
    pub fn code(&self) -> &'static str {
        self.0.code.id()
    }

    /// The lint that found it, if one did.
    #[cfg(feature = "lints")]
    #[must_use]
    #[inline]
    pub fn lint(&self) -> Option<crate::Lint> {
        crate::lint::with_code(self.0.code)
    }

    /// How much it matters.
    #[must_use]
    #[inline]
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What is wrong, without the code, the place or the advice.
    #[must_use]
    #[inline]
    pub fn message(&self) -> &str {
        &self.0.text[self.0.headline.clone()]
    }

    /// What to do about it: any number of pieces of advice, such as the name that was meant.
    #[inline]
    pub fn help(&self) -> impl Iterator<Item = &str> {
        let help = self.0.help.iter().filter(|range| !range.is_empty());
        help.map(|range| &self.0.text[range.clone()])
    }

    /// The name of the source that it points into. A fault of the options or of the shader as a
    /// whole has no place.
    #[must_use]
    #[inline]
    pub fn source_name(&self) -> Option<&str> {
        Some(&self.0.place.as_ref()?.source_name)
    }

    /// The bytes that it points at.
    #[must_use]
    #[inline]
    pub fn span(&self) -> Option<Span> {
        Some(self.0.place.as_ref()?.span)
    }

    /// The line of the first of those, from 1.
    #[must_use]
    #[inline]
    pub fn line(&self) -> Option<u32> {
        Some(self.0.place.as_ref()?.line)
    }

    /// Its column in characters, from 1.
    #[must_use]
    #[inline]
    pub fn column(&self) -> Option<u32> {
        Some(self.0.place.as_ref()?.column)
    }

    /// The imports that led to its source, from there back to the root.
    #[inline]
    pub fn imported_from(&self) -> impl Iterator<Item = Import<'_>> {
        let importers = self.0.importers.iter();
        importers.map(|(source_name, line, column)| Import {
            source_name,
            line: *line,
            column: *column,
        })
    }
}

/// Where one source imports another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import<'a> {
    /// The name of the source that imports.
    pub source_name: &'a str,
    /// The line there, from 1.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
}

impl fmt::Display for Diagnostic {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text)
    }
}

/// The whole report too, so that `unwrap` and `main` show it readably.
impl fmt::Debug for Diagnostic {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Diagnostic {}
