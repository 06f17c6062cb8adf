//! `enable`, `requires` and `diagnostic`, and the diagnostic filters that attributes make too.

use super::{Parsed, Parser, accept, demand, next};
use crate::base::choices::Dialect;
use crate::base::near_miss::NearMiss;
use crate::base::support::{DONE, attempt, position};
use crate::ir::diagnostic::{Arg, Code, Diagnostic, problem};
use crate::ir::{Extension, Filter, List, NameId, Rule, Severity, TokenId, TokenKind};

/// The language extensions. All are always on, so `requires` only documents.
const LANGUAGE_EXTENSIONS: &[&str] = &[
    "readonly_and_readwrite_storage_textures",
    "packed_4x8_integer_dot_product",
    "unrestricted_pointer_parameters",
    "pointer_composite_access",
    "uniform_buffer_standard_layout",
    "subgroup_id",
    "subgroup_uniformity",
    "texture_and_sampler_let",
    "texture_formats_tier1",
    "linear_indexing",
    "immediate_address_space",
    "fragment_depth",
    "buffer_view",
    "swizzle_assignment",
];

/// What an extension of wgpu is for, if it is one that the dialect leaves out.
#[inline]
const fn lacking(extension: &[u8]) -> Option<&'static str> {
    Some(match extension {
        b"wgpu_mesh_shader" => "mesh shaders",
        b"wgpu_ray_tracing_pipeline" | b"wgpu_ray_tracing_invocation_reorder" => {
            "ray-tracing pipelines"
        }
        b"wgpu_cooperative_matrix" => "cooperative matrices",
        b"wgpu_per_vertex" => "per-vertex inputs",
        b"wgpu_debug_printf" => "printing",
        _ => return None,
    })
}

/// How many `diagnostic` directives, or attributes in one place, there may be.
const MAX_CONTROLS: usize = 64;

/// The `diagnostic` controls that cover one range, kept to find conflicts among them.
pub struct Controls {
    /// The two parts of each rule's name, its severity, and where it is written.
    seen: [(NameId, NameId, Severity, TokenId); MAX_CONTROLS],
    pub count: usize,
}

impl Controls {
    pub const NONE: Self = Self {
        seen: [(NameId(0), NameId(0), Severity::Off, TokenId(0)); MAX_CONTROLS],
        count: 0,
    };
}

impl Parser<'_, '_> {
    #[inline]
    pub(super) const fn directives(&mut self) -> Parsed {
        loop {
            let keyword = next!(self);
            match keyword {
                TokenKind::Enable | TokenKind::Requires => loop {
                    self.at += 1;
                    attempt!(self.extension(matches!(keyword, TokenKind::Enable)));
                    let TokenKind::Comma = next!(self) else { break };
                    if let TokenKind::Semicolon = self.tokens[self.at + 1].kind {
                        self.at += 1;
                        break;
                    }
                },
                TokenKind::Diagnostic => {
                    self.at += 1;
                    attempt!(self.diagnostic_control(TokenId(0), true));
                }
                _ => break,
            }
            demand!(self, Semicolon, "`;` after the directive");
        }
        self.close_filters(
            List {
                start: 0,
                end: self.filter_count,
            },
            self.tokens.len() - 1,
        );
        DONE
    }

    #[inline]
    const fn extension(&mut self, enable: bool) -> Parsed {
        let here = self.here();
        demand!(self, Ident, "the name of an extension");
        let (text, name) = (self.lexed.token_text(here), Arg::Token(here));
        let is_language = position(LANGUAGE_EXTENSIONS, text).is_some();
        let error = match (enable, Extension::from_name(text)) {
            (true, Some(extension)) => {
                if extension as usize >= Extension::STANDARD {
                    attempt!(self.require_wgpu(here));
                }
                self.extensions.add(extension);
                if let Extension::SubgroupSizeControl = extension {
                    self.extensions.add(Extension::Subgroups);
                }
                return DONE;
            }
            (false, _) if is_language => return DONE,
            (false, Some(_)) => {
                problem!(UnknownExtension, here, "`{0}` is not a language extension", name)
                    .help("turn it on with `enable {0};`")
            }
            _ if is_language => {
                problem!(UnknownExtension, here, "`{0}` is a language extension, and always on", name)
                    .help("delete this, or write `requires {0};`")
            }
            _ => match text {
                _ if let Some(what) = lacking(text) => {
                    problem!(ForeignSyntax, here, "`{0}` is wgpu's extension for {1}, which this compiler lacks in any dialect", name, Arg::Text(what))
                        .help("browsers refuse it too; give a shader that needs it to wgpu as text, with `include_wgsl!`")
                }
                [b'c', b'h', b'r', b'o', b'm', b'i', b'u', b'm', b'_', ..] => {
                    problem!(ForeignSyntax, here, "`{0}` is an experiment of Chrome's, not part of WGSL", name)
                        .help("remove it, and what depends on it")
                }
                _ => {
                    let choices = match self.dialect {
                        _ if !enable => LANGUAGE_EXTENSIONS,
                        Dialect::Standard => Extension::NAMES.split_at(Extension::STANDARD).0,
                        Dialect::Wgpu => Extension::NAMES,
                    };
                    self.unknown(Code::UnknownExtension, here, "extension", choices)
                }
            },
        };
        self.fail(error)
    }

    /// The diagnostic for a word at `token` that is none of `choices`.
    #[inline]
    pub(super) const fn unknown(
        &self,
        code: Code,
        token: TokenId,
        what: &'static str,
        choices: &'static [&'static str],
    ) -> Diagnostic {
        let error = Diagnostic::new(code, token, "unknown {0} `{1}`")
            .with(Arg::Text(what))
            .with(Arg::Token(token));
        match NearMiss::new(self.lexed.token_text(token)).among(choices) {
            Some(meant) => error.suggest(Arg::Text(meant)),
            None => error.with(Arg::Choices(choices)).help("it can be {2}"),
        }
    }

    /// Takes a word that must be one of `choices`, and returns its position among them.
    #[inline]
    pub(super) const fn choice(
        &mut self,
        code: Code,
        what: &'static str,
        choices: &'static [&'static str],
    ) -> Parsed<usize> {
        let here = self.here();
        demand!(self, Ident, "a name");
        match position(choices, self.lexed.token_text(here)) {
            Some(index) => Ok(index),
            None => self.fail(self.unknown(code, here, what, choices)),
        }
    }

    /// Parses `(severity, rule)`, and opens a filter from `first` on if the rule is known.
    #[inline]
    pub(super) const fn diagnostic_control(
        &mut self,
        first: TokenId,
        is_directive: bool,
    ) -> Parsed {
        demand!(self, OpenParen, "`(` after `diagnostic`");
        let severity = Severity::ALL
            [attempt!(self.choice(Code::DiagnosticFilter, "severity", Severity::NAMES))];
        demand!(self, Comma, "`,` after the severity");
        let here = self.here();
        demand!(self, Ident, "the name of a diagnostic rule");
        let (name, mut second) = (self.lexed.name_of(here), NameId(0));
        if accept!(self, Period) {
            second = self.lexed.name_of(self.here());
            demand!(self, Ident, "the name of a diagnostic rule after `.`");
        }
        let last = TokenId(self.at as u32 - 1);
        let _ = accept!(self, Comma);
        demand!(self, CloseParen, "`)` after the diagnostic rule");

        let mut index = 0;
        while index < self.controls.count {
            let (earlier_name, earlier_second, earlier_severity, earlier) =
                self.controls.seen[index];
            if earlier_name.0 == name.0 && earlier_second.0 == second.0 {
                if is_directive && earlier_severity as u8 == severity as u8 {
                    return DONE;
                }
                let error = problem!(
                    DiagnosticFilter,
                    here,
                    "the severity of this rule is set twice"
                );
                return self.fail(error.through(last).note(earlier, "it was first set here"));
            }
            index += 1;
        }
        if index == MAX_CONTROLS {
            return self.over_limit(MAX_CONTROLS, "diagnostic filters in one place");
        }
        self.controls.seen[index] = (name, second, severity, here);
        self.controls.count += 1;

        // A rule with two parts belongs to some other compiler.
        match (second.0, Rule::from_name(self.lexed.spelling(name))) {
            (0, Some(rule)) => {
                self.filters[self.filter_count as usize] = Filter {
                    rule,
                    severity,
                    first,
                    last,
                };
                self.filter_count += 1;
            }
            (0, None) => {
                let warning = self.unknown(Code::UnknownRule, here, "diagnostic rule", Rule::NAMES);
                self.warnings.push(warning.graded(Severity::Warning));
            }
            _ => {}
        }
        DONE
    }

    /// Ends the ranges of `filters` at the token `last`.
    #[inline]
    pub(super) const fn close_filters(&mut self, mut filters: List, last: usize) {
        while filters.start < filters.end {
            self.filters[filters.start as usize].last.0 = last as u32;
            filters.start += 1;
        }
    }
}
