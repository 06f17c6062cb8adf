//! What a run of attributes says to the linker.

use super::{Scanned, Scanner};
use crate::base::support::position;
use crate::ir::TokenKind as T;
use crate::ir::diagnostic::Code;
use crate::link::index::permit;

/// The diagnostic rules of WESL, and what it permits to make each less than an error.
const RULES: &[&str] = &[
    "unsupported_wildcard",
    "cross_package_wildcard",
    "wildcard_shadow",
    "builtin_shadow",
];
const PERMITS: [u32; RULES.len()] = [
    permit::UNSUPPORTED_WILDCARD,
    permit::CROSS_PACKAGE_WILDCARD,
    0,
    0,
];

/// What the linker makes of one attribute.
#[derive(Clone, Copy)]
pub(super) enum Attribute {
    /// Its arguments are expressions.
    Other,
    /// Its arguments are words that refer to nothing.
    Worded,
    Stage,
    Binding,
    Condition,
    /// The `wesl` crate's spelling of `public` on an import.
    Publish,
    /// It sets the severity of one of WESL's rules.
    Permit(u32),
}

/// The attributes before one node.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The token past them.
    pub end: usize,
    /// The `@` of the condition among them.
    pub condition: Option<usize>,
    pub has_stage: bool,
    pub has_binding: bool,
    pub publishes: bool,
    pub permits: u32,
}

impl Scanner<'_> {
    /// The attribute whose `@` is at `at`, and the token past it.
    #[inline]
    pub(super) const fn attribute(&self, at: usize) -> (Attribute, usize) {
        let name = self.tokens[at + 1];
        match name.kind {
            T::Else => return (Attribute::Condition, at + 2),
            kind if kind.has_name() => {}
            _ => return (Attribute::Other, at + 1),
        }
        let attribute = match self.lexed.spelling(name.name) {
            b"if" | b"elif" => Attribute::Condition,
            b"builtin" | b"interpolate" | b"early_depth_test" => Attribute::Worded,
            b"binding" => Attribute::Binding,
            b"vertex" | b"fragment" | b"compute" => Attribute::Stage,
            b"publish" => Attribute::Publish,
            b"diagnostic" => match self.permit(at + 2) {
                Some(permits) => Attribute::Permit(permits),
                None => Attribute::Worded,
            },
            _ => Attribute::Other,
        };
        match self.tokens[at + 2].kind {
            T::OpenParen => (attribute, self.past(at + 2)),
            _ => (attribute, at + 2),
        }
    }

    /// What `(severity, rule)` permits, if it starts at `open` and the rule is one of WESL's.
    #[inline]
    pub(super) const fn permit(&self, open: usize) -> Option<u32> {
        let (severity, rule) = (open + 1, open + 3);
        if !matches!(self.tokens[open].kind, T::OpenParen)
            || self.partner(open) <= rule
            || !matches!(self.tokens[rule + 1].kind, T::CloseParen | T::Comma)
        {
            return None;
        }
        match position(RULES, self.lexed.spelling(self.tokens[rule].name)) {
            None => None,
            Some(_) if self.spells(severity, "error") => Some(0),
            Some(rule) => Some(PERMITS[rule]),
        }
    }

    /// Looks over the attributes from the next token on, if there are any.
    #[inline]
    pub(super) const fn run(&mut self) -> Scanned<Run> {
        let mut run = Run {
            end: self.at,
            condition: None,
            has_stage: false,
            has_binding: false,
            publishes: false,
            permits: 0,
        };
        while let T::At = self.tokens[run.end].kind {
            if let T::Bang = self.tokens[run.end + 1].kind {
                break;
            }
            let (attribute, next) = self.attribute(run.end);
            match attribute {
                Attribute::Condition if run.condition.is_some() => {
                    let text = "this is the second condition on one thing";
                    let error = self.error_at(Code::Condition, run.end + 1, text);
                    return self.stop(error.help("join the two with `&&`"));
                }
                Attribute::Condition => run.condition = Some(run.end),
                Attribute::Stage => run.has_stage = true,
                Attribute::Binding => run.has_binding = true,
                Attribute::Publish => run.publishes = true,
                Attribute::Permit(permits) => run.permits |= permits,
                Attribute::Other | Attribute::Worded => {}
            }
            run.end = next;
        }
        Ok(run)
    }
}
