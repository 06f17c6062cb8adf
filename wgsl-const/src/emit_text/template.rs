//! The language of templates, which are compiled into steps when this crate is built.
//!
//! In a template `$name` is a [`Hole`]. `$name:rank` also says how tightly the operand must bind;
//! one that binds less gets parentheses. A line break is followed by the current indentation.
//! Mentioning a helper asks for its definition. `@name` mentions one and is written `_name`; for a
//! generic one, `@name<T>` adds the subject's type, `<L>` the first operand's, and `<0>` or `<1>` that
//! item's. A builtin whose template has `$named` is a statement, which only a pinned one can be.
//!
//! An operand may be an expression that is evaluated where it is written, so no template may name
//! one twice. That is checked here; a helper function is the way to use a value again.

use super::{Grammar, Helpers};
use crate::base::support::{coded, position, spelled};
use crate::base::wide::{Piece, piece_of};

spelled! {
    /// How tightly an expression binds, from the tightest to the loosest. `Bits` stands for
    /// `& | ^ << >>`, which are always parenthesised as operands of other arithmetic.
    pub enum Rank {
        Postfix = "postfix", Prefix = "prefix", Product = "product", Sum = "sum",
        Comparison = "comparison", Bits = "bits", And = "and", Or = "or", Any = "any",
    }
}

coded! {
    /// What follows the text of a step. The *subject* is the value that the plan is about.
    pub struct Hole {
        /// The first operand, also written by its role: see [`ROLES`].
        First = "first",
        /// The second operand, likewise.
        Second = "second",
        /// The first four items of the subject's list.
        Item0 = "0", Item1 = "1", Item2 = "2", Item3 = "3",
        /// The second operand after a space, if there is one.
        Update = "update",
        /// The subject's type, and its shape with other components.
        Type = "T", Unsigned = "U", Half = "H", Boolean = "B",
        /// The subject's name.
        Name = "name",
        /// The member, the swizzle's components or the function that the plan's `second` is.
        Field = "field", Components = "components", Callee = "callee",
        /// The further arguments of the callee: see `arguments`.
        Globals = "globals",
        /// The subject's binary operator.
        Operator = "operator",
        /// How many parts the first operand has.
        Count = "count",
        /// The length of the subject's first argument.
        Length = "length",
        /// The subject, a constant, spelled out although it has a name.
        Parts = "parts",
        /// A new name; the same again; and the point from which that name stands for the subject.
        Temporary = "temporary", Again = "again", Named = "named",
        /// The start of a block, after its brace; and its end, with the brace.
        Indent = "indent", Close = "close",
        /// The subject's whole list. The step is repeated for each item. `Cells` groups a matrix's
        /// scalars by column and leaves the last group open.
        Elements = "elements", Cells = "cells", Members = "members", Arguments = "arguments",
        /// These have no spelling: a line break, a hole of the target's own, the type in the name of
        /// a generic helper, and no hole at all.
        Line, Own, Generic, Nothing,
    }
}

/// Other spellings of [`Hole::First`] and [`Hole::Second`].
#[rustfmt::skip]
const ROLES: [(&str, Hole); 10] = [
    ("operand", Hole::First), ("left", Hole::First), ("right", Hole::Second),
    ("base", Hole::First), ("index", Hole::Second), ("place", Hole::First),
    ("source", Hole::Second), ("condition", Hole::First), ("texture", Hole::First),
    ("coordinates", Hole::Second),
];

/// A prime well above the number of spellings.
const SLOTS: usize = 251;

/// Every spelling of a hole that all targets have, as a piece, at or after the slot of its remainder.
static SPELLINGS: [(u128, Hole); SLOTS] = {
    let mut spellings = [(0, Hole::Own); SLOTS];
    let mut index = 0;
    while index < ROLES.len() + Hole::NAMES.len() {
        let (name, hole) = match index.checked_sub(ROLES.len()) {
            None => ROLES[index],
            Some(code) => (Hole::NAMES[code], Hole(code as u8)),
        };
        let Piece(name) = Piece::new(name);
        spellings[slot_of(&spellings, name)] = (name, hole);
        index += 1;
    }
    spellings
};

/// The slot that has `name`, or else a free one, whose hole is `Own`.
#[inline]
const fn slot_of(spellings: &[(u128, Hole); SLOTS], name: u128) -> usize {
    let mut slot = (name % SLOTS as u128) as usize;
    while spellings[slot].0 != name && spellings[slot].0 != 0 {
        slot = (slot + 1) % SLOTS;
    }
    slot
}

impl Hole {
    #[inline]
    const fn is_list(self) -> bool {
        matches!(
            self,
            Self::Arguments | Self::Members | Self::Elements | Self::Cells
        )
    }
}

/// Some text, and then a hole.
#[derive(Clone, Copy)]
pub struct Step {
    /// The first `len` bytes are the text.
    pub text: u128,
    pub len: usize,
    pub hole: Hole,
    /// For [`Hole::Own`], which of the target's it is; for [`Hole::Generic`], which helper.
    pub own: u8,
    /// For [`Hole::Generic`], the letter or digit between its brackets.
    pub of: u8,
    /// The loosest [`Rank`] of an operand that needs no parentheses in the hole.
    pub loosest: u8,
    /// Whether the template ends with the hole. Even then a step of nothing follows.
    pub last: bool,
}

impl Step {
    #[inline]
    const fn of_text(text: u128, len: usize) -> Self {
        Self {
            text,
            len,
            hole: Hole::Nothing,
            own: 0,
            of: 0,
            loosest: Rank::Any as u8,
            last: false,
        }
    }
}

/// A compiled template.
#[derive(Clone, Copy)]
pub struct Template {
    /// The index of its first step.
    pub start: usize,
    /// Its [`Rank`].
    pub rank: u8,
    /// The helpers that it mentions.
    pub helpers: Helpers,
    /// Whether it gives the subject a name.
    pub declares: bool,
}

/// Room for the steps of one target.
const MAX_STEPS: usize = 1400;

/// The steps of all of a target's templates, end to end.
pub struct Pool {
    pub steps: [Step; MAX_STEPS],
    len: usize,
}

/// Splits off the letters, digits and, if wanted, underscores at the start of `text`.
#[inline]
const fn word(text: &[u8], underscores: bool) -> (&[u8], &[u8]) {
    let (mut rest, mut len) = (text, 0);
    while let [
        byte @ (b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_'),
        later @ ..,
    ] = rest
        && (underscores || *byte != b'_')
    {
        (rest, len) = (later, len + 1);
    }
    text.split_at(len)
}

/// The helper that is named at the start of `text`, if one is.
#[inline]
const fn helper_at(mut text: &[u8], grammar: &Grammar) -> Helpers {
    let mut prefix = grammar.helper_prefix.as_bytes();
    while let [expected, later @ ..] = prefix {
        match text {
            [byte, rest @ ..] if *byte == *expected => (text, prefix) = (rest, later),
            _ => return 0,
        }
    }
    1 << position(grammar.helpers, word(text, true).0).expect("no such helper")
}

/// Gives `step` the hole that is spelled at the start of `text`, and returns what follows that.
#[inline]
const fn read_hole<'a>(step: &mut Step, text: &'a [u8], grammar: &Grammar) -> &'a [u8] {
    let (mut rest, mut name, mut len) = (text, 0, 0);
    while let [byte @ (b'a'..=b'z' | b'0'..=b'9' | b'A'..=b'Z'), later @ ..] = rest {
        name |= (*byte as u128) << (8 * len);
        len += 1;
        rest = later;
    }
    assert!(len <= Piece::CAPACITY, "no such hole");
    step.hole = SPELLINGS[slot_of(&SPELLINGS, piece_of!(name, len).0)].1;
    if let Hole::Own = step.hole {
        step.own = position(grammar.holes, word(text, false).0).expect("no such hole") as u8;
    }
    if let [b':', later @ ..] = rest
        && let [b'a'..=b'z', ..] = later
    {
        let (name, later) = word(later, false);
        step.loosest = Rank::from_name(name).expect("no such rank") as u8;
        return later;
    }
    rest
}

impl Pool {
    pub const EMPTY: Self = Self {
        steps: [Step::of_text(0, 0); MAX_STEPS],
        len: 0,
    };

    #[inline]
    const fn push(&mut self, step: Step) {
        assert!(self.len < MAX_STEPS, "raise `MAX_STEPS`");
        self.steps[self.len] = step;
        self.len += 1;
    }

    /// Compiles a template.
    #[inline]
    pub const fn add(&mut self, rank: Rank, template: &str, grammar: &Grammar) -> Template {
        let (start, mut helpers, mut operands) = (self.len, 0, [false; Hole::COUNT]);
        let mut rest = template.as_bytes();
        // The text since the last step.
        let (mut text, mut len) = (0, 0);
        let prefix_start = match grammar.helper_prefix.as_bytes() {
            [first, ..] => *first,
            [] => 0,
        };
        // The helper whose name is being read after an `@`, and how many bytes then remain.
        let (mut helper, mut after_helper, mut declares) = (0, usize::MAX, false);
        while let [byte, later @ ..] = rest {
            let byte = *byte;
            if byte == prefix_start {
                helpers |= helper_at(rest, grammar);
            }
            let is_generic = matches!(byte, b'<') && rest.len() == after_helper;
            rest = later;
            let written = match byte {
                b'$' | b'\n' => 0,
                b'@' => {
                    let (name, after) = word(rest, true);
                    helper = position(grammar.helpers, name).expect("no such helper");
                    helpers |= 1 << helper;
                    after_helper = after.len();
                    b'_'
                }
                _ if is_generic => b'_',
                _ => byte,
            };
            if written != 0 {
                if let Piece::CAPACITY = len {
                    self.push(Step::of_text(text, len));
                    (text, len) = (0, 0);
                }
                text |= (written as u128) << (8 * len);
                len += 1;
                if !is_generic {
                    continue;
                }
            }
            let mut step = Step::of_text(text, len);
            match byte {
                b'<' => {
                    let [of @ (b'T' | b'L' | b'0' | b'1'), b'>', after @ ..] = rest else {
                        panic!("no such type of a generic helper")
                    };
                    (step.hole, step.own, step.of, rest) =
                        (Hole::Generic, helper as u8, *of, after);
                }
                b'$' => rest = read_hole(&mut step, rest, grammar),
                _ => step.hole = Hole::Line,
            }
            if let Hole::First
            | Hole::Second
            | Hole::Item0
            | Hole::Item1
            | Hole::Item2
            | Hole::Item3 = step.hole
            {
                assert!(!operands[step.hole.0 as usize], "an operand is named twice");
                operands[step.hole.0 as usize] = true;
            }
            declares |= matches!(step.hole, Hole::Named);
            if step.hole.is_list() {
                self.push(Step::of_text(text, len));
                (step.text, step.len) = (0, 0);
            }
            self.push(step);
            (text, len) = (0, 0);
        }
        if len == 0 && self.len > start && !self.steps[self.len - 1].hole.is_list() {
            self.steps[self.len - 1].last = true;
        }
        self.push(Step {
            last: true,
            ..Step::of_text(text, len)
        });
        Template {
            start,
            rank: rank as u8,
            helpers,
            declares,
        }
    }
}
