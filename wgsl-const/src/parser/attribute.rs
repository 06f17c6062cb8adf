//! Attributes: their grammar, and where each may stand. The checker judges their values.

use super::expression::Extent;
use super::{Attribute, NodeKind, Parsed, Parser, accept, demand, next, push};
use crate::base::choices::Dialect;
use crate::base::support::{DONE, attempt};
use crate::base::wide::Piece;
use crate::ir::diagnostic::{Arg, Code, problem};
use crate::ir::{
    BuiltinValue, DepthMode, EarlyDepthTest, Interpolation, List, Sampling, TokenId, TokenKind,
};

impl Attribute {
    /// The set of some attributes, a bit for each by its discriminant.
    #[inline]
    pub const fn set(mut members: &[Self]) -> u32 {
        let mut set = 0;
        while let [member, rest @ ..] = members {
            set |= 1 << *member as u32;
            members = rest;
        }
        set
    }

    /// How many expressions it takes at most.
    #[inline]
    const fn arguments(self) -> u8 {
        match self {
            Self::Compute | Self::Vertex | Self::Fragment | Self::Invariant | Self::MustUse => 0,
            Self::WorkgroupSize => 3,
            Self::Coherent | Self::Volatile => 0,
            _ => 1,
        }
    }

    /// Where it belongs, in words.
    #[inline]
    const fn home(self) -> &'static str {
        match self {
            Self::Location | Self::Builtin | Self::Interpolate | Self::Invariant => {
                "on an entry point's parameter or result, or on a member of a structure"
            }
            Self::Group | Self::Binding => "on a module-scope `var` that is a resource",
            Self::Align | Self::Size | Self::BlendSource => "on a member of a structure",
            Self::Coherent | Self::Volatile => "on a `var<storage>`, in wgpu's dialect",
            Self::Id => "on an `override`",
            Self::Diagnostic => "on a function, a block or a control-flow statement",
            _ => "on a function",
        }
    }
}

/// Something that attributes can stand on: what to call it, and the set that it takes.
#[derive(Clone, Copy)]
pub struct Site(pub &'static str, pub u32);

#[allow(missing_docs, reason = "each says what it is")]
pub mod sites {
    use super::Attribute::{self, *};
    use super::Site;

    const IO: u32 = Attribute::set(&[Location, Builtin, Interpolate, Invariant]);
    const STAGES: u32 = Attribute::set(&[Compute, Vertex, Fragment, WorkgroupSize, SubgroupSize]);

    pub static FUNCTION: Site = Site(
        "a function",
        STAGES | Attribute::set(&[MustUse, Diagnostic, EarlyDepthTest]),
    );
    pub static ENTRY_PARAMETER: Site = Site("a parameter", IO);
    pub static ENTRY_RESULT: Site = Site("a result", IO);
    pub static PARAMETER: Site = Site("a parameter of an ordinary function", 0);
    pub static RESULT: Site = Site("the result of an ordinary function", 0);
    pub static MEMBER: Site = Site("a member", IO | Attribute::set(&[Align, Size, BlendSource]));
    pub static VARIABLE: Site = Site(
        "a module-scope `var`",
        Attribute::set(&[Group, Binding, Coherent, Volatile]),
    );
    pub static OVERRIDE: Site = Site("an `override`", Attribute::set(&[Id]));
    pub static DECLARATION: Site = Site("this kind of declaration", 0);
    pub static BLOCK: Site = Site("a statement or block", Attribute::set(&[Diagnostic]));
    pub static SIMPLE_STATEMENT: Site = Site("this kind of statement", 0);
}

/// The latest list of attributes.
pub struct Written {
    /// Those in it.
    pub set: u32,
    /// The token of each one's name.
    tokens: [u32; Attribute::COUNT],
}

impl Written {
    pub const NONE: Self = Self {
        set: 0,
        tokens: [0; Attribute::COUNT],
    };
}

/// Takes a word that names a variant of `$kind`.
macro_rules! one_of {
    ($parser:ident, $kind:ident, $what:literal) => {
        $kind::ALL[attempt!($parser.choice(Code::UnknownAttribute, $what, $kind::NAMES))]
    };
}

impl Parser<'_, '_> {
    /// Parses the attributes, if any, of a known site. Returns the filters that they open.
    #[inline]
    pub(super) const fn attributes_of(&mut self, site: &Site) -> Parsed<List> {
        let filters = attempt!(self.attributes());
        attempt!(self.allow(site));
        Ok(filters)
    }

    /// Parses any attributes. Returns the filters that they open.
    #[inline]
    pub(super) const fn attributes(&mut self) -> Parsed<List> {
        let first = TokenId(self.at as u32);
        let start = self.filter_count;
        self.attributes.set = 0;
        self.controls.count = 0;
        while accept!(self, At) {
            attempt!(self.attribute(first));
        }
        Ok(List {
            start,
            end: self.filter_count,
        })
    }

    /// Checks the latest attributes against their site.
    #[inline]
    pub(super) const fn allow(&mut self, site: &Site) -> Parsed {
        let misplaced = self.attributes.set & !site.1;

        if misplaced == 0 {
            DONE
        } else {
            self.misplaced(misplaced, site)
        }
    }

    /// Reports the first of a set of attributes.
    #[inline]
    const fn misplaced(&mut self, set: u32, site: &Site) -> Parsed {
        let attribute = Attribute::ALL[set.trailing_zeros() as usize];
        let token = TokenId(self.attributes.tokens[attribute as usize]);
        let (name, home) = (Arg::Token(token), Arg::Text(attribute.home()));
        let error = problem!(
            MisplacedAttribute,
            token,
            "`@{0}` is not allowed on {1}",
            name,
            Arg::Text(site.0),
            home
        );
        self.fail(error.help("it belongs {2}"))
    }

    #[inline]
    const fn no_attribute(&mut self) -> Parsed<Attribute> {
        let here = self.here();
        self.fail(match next!(self) {
            TokenKind::Const => problem!(
                MisplacedAttribute,
                here,
                "only builtin functions can be `@const`"
            ),
            TokenKind::If | TokenKind::Else => problem!(
                ForeignSyntax,
                here,
                "`@{0}` is WESL, not WGSL",
                Arg::Token(here)
            )
            .help(super::declaration::TO_READ_WESL),
            // Its name is too long for a piece.
            TokenKind::Ident if matches!(self.lexed.token_text(here), b"early_depth_test") => {
                attempt!(self.require_wgpu(here));
                self.at += 1;
                return Ok(Attribute::EarlyDepthTest);
            }
            TokenKind::Ident => {
                let known = self.known(Attribute::NAMES, Attribute::Diagnostic as usize + 1);
                self.unknown(Code::UnknownAttribute, here, "attribute", known)
            }
            _ => return self.expected("the name of an attribute"),
        })
    }

    #[inline]
    const fn attribute(&mut self, first: TokenId) -> Parsed {
        let token = self.at;
        let tokens = self.tokens;
        let names = self.lexed.names;
        let piece = names[tokens[token].name.0 as usize].piece.0;
        let known = &SPELLINGS[(piece % SLOTS) as usize];
        let attribute = if known.0 == piece {
            self.at = token + 1;
            known.1
        } else {
            attempt!(self.no_attribute())
        };
        let index = attribute as usize;
        let bit = 1 << index;
        if self.attributes.set & bit != 0 && !matches!(attribute, Attribute::Diagnostic) {
            return self.repeated(attribute, TokenId(token as u32));
        }
        self.attributes.set |= bit;
        self.attributes.tokens[index] = token as u32;
        let kind = match attribute.arguments() {
            0 if matches!(next!(self), TokenKind::OpenParen) => return self.no_arguments(),
            0 => NodeKind::Attribute(attribute, 0),
            most => {
                if let Attribute::Diagnostic = attribute {
                    return self.diagnostic_control(first, false);
                }
                demand!(self, OpenParen, "`(` after the attribute's name");
                let kind = attempt!(match attribute {
                    Attribute::Builtin => self.builtin_arguments(),
                    Attribute::Interpolate => self.interpolate_arguments(),
                    Attribute::EarlyDepthTest => self.early_depth_argument(),
                    _ => self.expression_arguments(attribute, most),
                });
                demand!(self, CloseParen, "`)` after the attribute's arguments");
                kind
            }
        };
        push!(self, kind, token);
        DONE
    }

    #[inline]
    const fn repeated(&mut self, attribute: Attribute, here: TokenId) -> Parsed {
        let earlier = TokenId(self.attributes.tokens[attribute as usize]);
        let error = problem!(
            DuplicateAttribute,
            here,
            "`@{0}` is given twice",
            Arg::Token(here)
        );
        self.fail(error.note(earlier, "it was first given here"))
    }

    #[inline]
    const fn no_arguments(&mut self) -> Parsed {
        let name = Arg::Token(TokenId(self.at as u32 - 1));
        self.fail(problem!(
            Syntax,
            self.here(),
            "`@{0}` takes no arguments",
            name
        ))
    }

    /// Takes the comma after an argument, if there is one. Returns whether another argument follows.
    #[inline]
    const fn more_arguments(&mut self) -> bool {
        accept!(self, Comma) && !matches!(next!(self), TokenKind::CloseParen)
    }

    #[inline]
    const fn builtin_arguments(&mut self) -> Parsed<NodeKind> {
        let here = self.here();
        demand!(self, Ident, "a name");
        let value = match BuiltinValue::from_name(self.lexed.token_text(here)) {
            Some(value) if (value as usize) < BuiltinValue::STANDARD => value,
            other => attempt!(self.uncommon_builtin(other, here)),
        };
        let mode = if self.more_arguments() {
            Some(attempt!(self.depth_mode()))
        } else {
            None
        };
        Ok(NodeKind::BuiltinAttribute(value, mode))
    }

    #[inline]
    const fn uncommon_builtin(
        &mut self,
        value: Option<BuiltinValue>,
        token: TokenId,
    ) -> Parsed<BuiltinValue> {
        let Some(value) = value else {
            let known = self.known(BuiltinValue::NAMES, BuiltinValue::STANDARD);
            return self.fail(self.unknown(Code::UnknownAttribute, token, "builtin value", known));
        };
        attempt!(self.require_wgpu(token));
        Ok(value)
    }

    /// Those of `names` that the dialect has, if the first `standard` are WGSL's.
    #[inline]
    const fn known(
        &self,
        names: &'static [&'static str],
        standard: usize,
    ) -> &'static [&'static str] {
        match self.dialect {
            Dialect::Standard => names.split_at(standard).0,
            Dialect::Wgpu => names,
        }
    }

    /// The checker reads the word from its token.
    #[inline]
    const fn early_depth_argument(&mut self) -> Parsed<NodeKind> {
        attempt!(self.choice(
            Code::UnknownAttribute,
            "kind of early depth test",
            EarlyDepthTest::NAMES
        ));
        let _ = accept!(self, Comma);
        Ok(NodeKind::Attribute(Attribute::EarlyDepthTest, 0))
    }

    #[inline]
    const fn depth_mode(&mut self) -> Parsed<DepthMode> {
        let mode = one_of!(self, DepthMode, "depth mode");
        let _ = accept!(self, Comma);
        Ok(mode)
    }

    #[inline]
    const fn interpolate_arguments(&mut self) -> Parsed<NodeKind> {
        let interpolation = one_of!(self, Interpolation, "interpolation");
        let mut sampling = None;
        if self.more_arguments() {
            sampling = Some(one_of!(self, Sampling, "sampling"));
            let _ = accept!(self, Comma);
        }
        Ok(NodeKind::InterpolateAttribute(interpolation, sampling))
    }

    #[inline]
    const fn expression_arguments(&mut self, attribute: Attribute, most: u8) -> Parsed<NodeKind> {
        // Most have one number.
        let tokens = self.tokens;
        let at = self.at;
        let token = &tokens[at];
        if let TokenKind::Number = token.kind
            && let next = at + 1
            && let TokenKind::CloseParen = tokens[next].kind
        {
            push!(self, NodeKind::Number(token.name), at);
            self.at = next;
            return Ok(NodeKind::Attribute(attribute, 1));
        }
        let mut count = 0;
        loop {
            attempt!(self.expression(Extent::Whole));
            count += 1;
            if !self.more_arguments() || count == most {
                return Ok(NodeKind::Attribute(attribute, count));
            }
        }
    }
}

/// The least number by which the attributes' names, as pieces, all leave different remainders.
const SLOTS: u128 = 81;

/// Each attribute but the last, after its name, in the slot of that remainder.
static SPELLINGS: [(u128, Attribute); SLOTS as usize] = {
    const FREE: u128 = u128::MAX;
    let mut spellings = [(FREE, Attribute::Location); SLOTS as usize];
    let mut index = 0;
    while index < Attribute::EarlyDepthTest as usize {
        let Piece(piece) = Piece::new(Attribute::NAMES[index]);
        let slot = &mut spellings[(piece % SLOTS) as usize];
        assert!(slot.0 == FREE, "choose another number of slots");
        *slot = (piece, Attribute::ALL[index]);
        index += 1;
    }
    spellings
};
