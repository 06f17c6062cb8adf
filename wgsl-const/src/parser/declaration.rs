//! Module-scope declarations.

use super::attribute::sites;
use super::expression::Extent;
use super::{
    Attribute, DeclKind, NodeKind, Parsed, Parser, Parts, Symbol, accept, demand, next, push,
};
use crate::base::limits::{MAX_MEMBERS, MAX_PARAMETERS};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{List, Token, TokenId, TokenKind, Word};

pub(super) const TO_READ_WESL: &str =
    "end the file's name in `.wesl`, or give `packages` or a flag";

impl Parser<'_, '_> {
    /// Parses a declaration, whose first token is next and is a `keyword`.
    #[inline]
    pub(super) const fn declaration(&mut self, mut keyword: TokenKind) -> Parsed {
        let first = self.at as u32;
        let nodes = self.node_count;
        let mentions = self.mention_count;
        self.decl_count += 1;
        let mut filters = List::EMPTY;
        self.attributes.set = 0;
        if let TokenKind::At = keyword {
            filters = attempt!(self.attributes());
            keyword = next!(self);
        }
        let site = match keyword {
            TokenKind::Fn => &sites::FUNCTION,
            TokenKind::Var => &sites::VARIABLE,
            TokenKind::Override => &sites::OVERRIDE,
            TokenKind::Const | TokenKind::Alias | TokenKind::Struct | TokenKind::ConstAssert => {
                &sites::DECLARATION
            }
            _ => return self.no_declaration(),
        };
        if self.attributes.set & !site.1 != 0 {
            return self.allow(site);
        }
        self.at += 1;
        let mut token = self.at;
        let mut kind = DeclKind::Other;
        attempt!(match keyword {
            TokenKind::Fn => {
                kind = DeclKind::Function;
                self.function()
            }
            TokenKind::Struct => self.structure(),
            TokenKind::Alias => self.alias(),
            TokenKind::ConstAssert => {
                token -= 1;
                self.module_assertion()
            }
            _ => self.module_binding(keyword, &mut token),
        });
        if filters.start != filters.end {
            self.close_filters(filters, self.at - 1);
        }
        let name = if let TokenKind::ConstAssert = keyword {
            0
        } else {
            self.tokens[token].name.0
        };
        let decl = &mut self.decls[self.decl_count as usize - 1];
        decl.kind = kind;
        decl.name.0 = name;
        decl.token.0 = token as u32;
        decl.first.0 = first;
        decl.last.0 = self.at as u32 - 1;
        decl.nodes.start = nodes as u32;
        decl.nodes.end = self.node_count as u32;
        decl.mentions.start = mentions as u32;
        decl.mentions.end = self.mention_count as u32;
        match name {
            0 => DONE,
            _ => self.declare(name as usize, token),
        }
    }

    #[inline]
    const fn alias(&mut self) -> Parsed {
        let token = self.at;
        demand!(self, Ident, "a name for the alias");
        demand!(self, Equal, "`=` after the alias's name");
        attempt!(self.type_specifier());
        self.end_declaration(NodeKind::Alias, token)
    }

    #[inline]
    const fn module_assertion(&mut self) -> Parsed {
        let keyword = self.at - 1;
        attempt!(self.expression(Extent::Whole));
        self.end_declaration(NodeKind::Assert, keyword)
    }

    /// Parses the rest of a `var`, `const` or `override`, and sets `name` to the token of its name.
    #[inline]
    const fn module_binding(&mut self, keyword: TokenKind, name: &mut usize) -> Parsed {
        let Binding {
            parts,
            token,
            equals,
        } = attempt!(self.binding(keyword));
        *name = token;
        self.nodes[self.node_count].last = equals;
        let node = match keyword {
            TokenKind::Var => NodeKind::GlobalVar(parts),
            TokenKind::Const => NodeKind::Const(Symbol(self.tokens[token].name.0), parts),
            _ => NodeKind::Override(parts),
        };
        self.end_declaration(node, token)
    }

    #[inline]
    const fn end_declaration(&mut self, node: NodeKind, token: usize) -> Parsed {
        push!(self, node, token);
        demand!(self, Semicolon, "`;` after the declaration");
        DONE
    }

    /// Gives the name at `token` to the current declaration.
    #[inline]
    const fn declare(&mut self, name: usize, token: usize) -> Parsed {
        let known = &mut self.names[name];
        if let earlier @ 1.. = known.decl {
            let earlier = self.decls[earlier as usize - 1].token;
            return self.redeclared(TokenId(token as u32), earlier);
        }
        known.decl = self.decl_count;
        if known.mentioned_in != 0 {
            self.is_in_order = false;
        }
        let spellings = self.lexed.names;
        if let Word::Generator(_) = spellings[name].word {
            self.hides_generator = true;
        }
        DONE
    }

    #[inline]
    const fn no_declaration(&mut self) -> Parsed {
        let here = self.here();
        let error = match (next!(self), self.lexed.token_text(here)) {
            (TokenKind::Enable | TokenKind::Requires | TokenKind::Diagnostic, _) => problem!(
                MisplacedDirective,
                here,
                "`{0}` must come before every declaration",
                Arg::Token(here)
            )
            .help("move it to the top of its file"),
            (TokenKind::Let, _) => {
                problem!(Syntax, here, "`let` is not allowed at module scope").help("use `const`")
            }
            (_, b"import") => {
                problem!(ForeignSyntax, here, "`import` is WESL, not WGSL").help(TO_READ_WESL)
            }
            (_, b"type") => problem!(ForeignSyntax, here, "`type` is not WGSL").help("use `alias`"),
            _ if self.is_file_name() => {
                problem!(Syntax, here, "this is the name of a file, not WGSL")
                    .help("use `include_shader!` or `include_source!` to read the file")
            }
            _ => return self.expected("a declaration"),
        };
        self.fail(error)
    }

    /// Whether the whole source is a path that ends in `.wgsl`.
    #[inline]
    const fn is_file_name(&self) -> bool {
        let count = self.tokens.len();
        self.at == 0
            && matches!(
                self.tokens,
                [
                    ..,
                    Token {
                        kind: TokenKind::Period,
                        ..
                    },
                    _,
                    _
                ]
            )
            && matches!(self.lexed.token_text(TokenId(count as u32 - 2)), b"wgsl")
    }

    /// Parses what follows `var`, `let`, `const` or `override`, up to the `;`.
    #[inline]
    pub(super) const fn binding(&mut self, keyword: TokenKind) -> Parsed<Binding> {
        let mut parts = Parts {
            templates: 0,
            typed: false,
            initialised: false,
        };
        if let TokenKind::Var = keyword
            && (accept!(self, OpenTemplate) || accept!(self, Less))
        {
            parts.templates = attempt!(self.variable_templates());
        }
        let token = self.at;
        demand!(self, Ident, "a name to declare");
        if accept!(self, Colon) {
            parts.typed = true;
            attempt!(self.type_specifier());
        }
        let equals = TokenId(self.at as u32);
        if accept!(self, Equal) {
            parts.initialised = true;
            attempt!(self.expression(Extent::Whole));
        } else if let TokenKind::Let | TokenKind::Const = keyword {
            return self.expected("`=` and a value");
        }
        Ok(Binding {
            parts,
            token,
            equals,
        })
    }

    /// Parses the address space and access mode after a `<`, and counts them.
    #[inline]
    const fn variable_templates(&mut self) -> Parsed<u8> {
        let mut count = 0;
        loop {
            attempt!(self.expression(Extent::Whole));
            count += 1;
            if !accept!(self, Comma)
                || count == 2
                || matches!(next!(self), TokenKind::CloseTemplate)
            {
                break;
            }
        }
        demand!(
            self,
            CloseTemplate,
            "`>` after the address space and access mode"
        );
        Ok(count)
    }

    #[inline]
    const fn structure(&mut self) -> Parsed {
        let token = self.at;
        demand!(self, Ident, "a name for the structure");
        demand!(self, OpenBrace, "`{` after the structure's name");
        let mut members = 0;
        loop {
            let next = next!(self);
            if let TokenKind::CloseBrace = next {
                break;
            }
            if members == MAX_MEMBERS {
                return self.over_limit(MAX_MEMBERS as usize, "members in a structure");
            }
            if let TokenKind::At = next {
                attempt!(self.attributes_of(&sites::MEMBER));
            }
            let member = self.at;
            demand!(self, Ident, "the name of a member");
            demand!(self, Colon, "`:` after the member's name");
            attempt!(self.type_specifier());
            push!(self, NodeKind::StructMember, member);
            members += 1;
            if !accept!(self, Comma) {
                break;
            }
        }
        demand!(self, CloseBrace, "`,` or `}` after the member");
        push!(self, NodeKind::Struct(members), token);
        DONE
    }

    #[inline]
    const fn function(&mut self) -> Parsed {
        const STAGES: u32 =
            Attribute::set(&[Attribute::Vertex, Attribute::Fragment, Attribute::Compute]);
        let is_entry = self.attributes.set & STAGES != 0;
        push!(self, NodeKind::Function, self.at);
        demand!(self, Ident, "a name for the function");
        demand!(self, OpenParen, "`(` after the function's name");
        let first = self.local_count;
        loop {
            let next = next!(self);
            if let TokenKind::CloseParen = next {
                break;
            }
            if self.local_count - first == MAX_PARAMETERS as usize {
                return self.over_limit(MAX_PARAMETERS as usize, "parameters of a function");
            }
            if let TokenKind::At = next {
                attempt!(self.attributes_of(if is_entry {
                    &sites::ENTRY_PARAMETER
                } else {
                    &sites::PARAMETER
                }));
            }
            let token = self.at;
            demand!(self, Ident, "the name of a parameter");
            demand!(self, Colon, "`:` after the parameter's name");
            attempt!(self.type_specifier());
            let symbol = self.add_local(token);
            push!(self, NodeKind::Param(symbol), token);
            if !accept!(self, Comma) {
                break;
            }
        }
        demand!(self, CloseParen, "`,` or `)` after the parameter");
        if accept!(self, Arrow) {
            if let TokenKind::At = next!(self) {
                attempt!(self.attributes_of(if is_entry {
                    &sites::ENTRY_RESULT
                } else {
                    &sites::RESULT
                }));
            }
            let token = self.at;
            attempt!(self.type_specifier());
            push!(self, NodeKind::Result, token);
        }
        push!(self, NodeKind::Body, self.at);
        self.function_body(first)
    }
}

/// A parsed `var`, `let`, `const` or `override`.
pub struct Binding {
    pub parts: Parts,
    /// The name.
    pub token: usize,
    /// The `=`, or what stands in its place.
    pub equals: TokenId,
}
