//! The directives. Those that only browsers take stand first, so the text for naga is what follows
//! them.

use super::Writer;
use crate::base::support::equal;
use crate::base::wide::piece;
use crate::ir::{Extension, Rule, Severity, TokenId, TokenKind};

/// How the directives start that naga refuses or has no use for.
const BROWSER_ONLY: &[&str] = &[
    "enable subgroups;",
    "enable subgroup_size_control;",
    "requires ",
];

/// Whether wgpu hands WGSL to a browser on the build target, and not to naga.
pub const IN_BROWSER: bool = cfg!(all(target_family = "wasm", not(target_os = "emscripten")));

/// A projection as naga takes it.
#[inline]
pub const fn for_naga(mut text: &str) -> &str {
    let mut starts = match text.as_bytes() {
        [b'e' | b'r', ..] => BROWSER_ONLY,
        _ => return text,
    };
    while let [start, others @ ..] = starts {
        starts = others;
        if let Some((head, _)) = text.as_bytes().split_at_checked(start.len())
            && equal(head, start.as_bytes())
        {
            let mut end = start.len() - 1;
            while text.as_bytes()[end] != b';' {
                end += 1;
            }
            (text, starts) = (text.split_at(end + 1).1, BROWSER_ONLY);
        }
    }
    text
}

/// Whether a directive starts with a token of this kind.
#[inline]
pub const fn starts(kind: TokenKind) -> bool {
    matches!(
        kind,
        TokenKind::Enable | TokenKind::Requires | TokenKind::Diagnostic
    )
}

impl Writer<'_> {
    /// Writes the directives, and returns the token after them. With `hoists_filters`, a directive
    /// for each rule stands in for all filters.
    #[inline]
    pub(super) const fn directives(&mut self, hoists_filters: bool) -> usize {
        let tokens = self.module.lexed.tokens;
        let mut first = 0;
        while starts(tokens[first].kind) {
            let end = self.directive_end(first);
            match tokens[first].kind {
                TokenKind::Enable => self.browser_extensions(first + 1, end),
                TokenKind::Requires => _ = self.tokens(first, end),
                _ => {}
            }
            first = end;
        }
        first = 0;
        while starts(tokens[first].kind) {
            let end = self.directive_end(first);
            match tokens[first].kind {
                TokenKind::Enable => self.common_extensions(first + 1, end),
                TokenKind::Diagnostic if !hoists_filters => _ = self.tokens(first, end),
                _ => {}
            }
            first = end;
        }
        if hoists_filters {
            self.relaxed_rules();
        }
        first
    }

    /// Enables subgroups for browsers, if the module uses them with no directive.
    #[inline]
    pub(super) const fn implied_subgroups(&mut self) {
        let (tokens, mut first) = (self.module.lexed.tokens, 0);
        while starts(tokens[first].kind) {
            let (mut index, end) = (first + 1, self.directive_end(first));
            while matches!(tokens[first].kind, TokenKind::Enable) && index < end {
                if self.is_browser_extension(index) {
                    return;
                }
                index += 1;
            }
            first = end;
        }
        if self.module.extensions.has(Extension::Subgroups) {
            self.text.put_str(BROWSER_ONLY[0]);
        }
    }

    /// The token after the directive that starts at `index`.
    #[inline]
    const fn directive_end(&self, mut index: usize) -> usize {
        while !matches!(self.module.lexed.tokens[index].kind, TokenKind::Semicolon) {
            index += 1;
        }
        index + 1
    }

    #[inline]
    const fn is_browser_extension(&self, index: usize) -> bool {
        matches!(
            Extension::from_name(self.module.lexed.token_text(TokenId(index as u32))),
            Some(Extension::Subgroups | Extension::SubgroupSizeControl)
        )
    }

    /// Of the names from `index` on, enables each that naga refuses in a directive of its own.
    #[inline]
    const fn browser_extensions(&mut self, mut index: usize, end: usize) {
        while index + 1 < end {
            if self.is_browser_extension(index) {
                self.text.put(piece!("enable "));
                self.token(index);
                self.text.put(piece!(";"));
            }
            index += 2;
        }
    }

    /// Enables the other names from `index` on in one directive.
    #[inline]
    const fn common_extensions(&mut self, mut index: usize, end: usize) {
        let (start, mut before) = (self.text.len, piece!("enable "));
        while index + 1 < end {
            if !self.is_browser_extension(index) {
                self.text.put(before);
                self.token(index);
                before = piece!(",");
            }
            index += 2;
        }
        if self.text.len > start {
            self.text.put(piece!(";"));
        }
    }

    /// Turns off each rule that some filter relaxes. The shader has been held to its own filters.
    #[inline]
    const fn relaxed_rules(&mut self) {
        let mut is_off = [false; Rule::COUNT];
        let mut filters = self.module.filters;
        while let [filter, rest @ ..] = filters {
            if !matches!(filter.severity, Severity::Error) && !is_off[filter.rule as usize] {
                is_off[filter.rule as usize] = true;
                self.text.put(piece!("diagnostic(off,"));
                self.text.put_str(filter.rule.name());
                self.text.put(piece!(");"));
            }
            filters = rest;
        }
    }
}
