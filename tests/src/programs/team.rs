//! What the invocations of a workgroup do together: atomics, workgroup memory and barriers.
//!
//! Between two barriers, each invocation writes only its own slot, and all update a common atomic
//! with one operation that commutes. So the order in which they run does not show.

use super::scope::{Generator, Space};
use super::statement::indented;
use super::types::{I32, Type, U32};

/// The size of the workgroup.
pub(super) const TEAM: usize = 4;

const COMMUTING: [&str; 7] = ["Add", "Sub", "Max", "Min", "And", "Or", "Xor"];

/// The variables of a team whose slots hold a `slot`.
pub(super) fn declarations(slot: &Type) -> String {
    format!(
        "var<private> me: u32;
var<workgroup> board: array<{slot}, {TEAM}>;
var<workgroup> own: array<atomic<u32>, {TEAM}>;
var<workgroup> tally: atomic<i32>;
"
    )
}

impl Generator {
    /// An operation on an atomic that no other invocation touches, so that its result is fixed.
    pub fn own_atomic(&mut self, depth: usize) -> String {
        // Only `main` may name the output, which it lends to helpers.
        let in_main = self.lenders.is_empty();
        let place = self.pick(&["&own[me]", "&output.own[me]"][..=usize::from(in_main)]);
        let form = match self.below(4) {
            0 => return format!("atomicLoad({place})"),
            1 => format!("atomicExchange({place}, $)"),
            _ => format!("atomic{}({place}, $)", self.pick(&COMMUTING)),
        };
        self.form(&form, &[&U32], depth).text
    }

    /// The statements that every invocation runs. They leave what all observed in `output.all`.
    pub fn teamwork(&mut self, slot: &Type) -> String {
        let everything = self.names.clone();
        self.names
            .retain(|name| name.root().is_none_or(|root| root.space == Space::Private));
        let rounds: String = (0..self.below(3))
            .map(|_| self.scoped(|this| this.round(slot)))
            .collect();
        self.names = everything;
        rounds + "atomicAdd(&output.all, hash * (2u * me + 1u));\n"
    }

    fn round(&mut self, slot: &Type) -> String {
        let repeated = self.one_in(3);
        self.repeats *= 1 + usize::from(repeated);
        let (tally, barrier) =
            self.pick(&[("&tally", ""), ("&output.tally", "storageBarrier();\n")]);
        let barriers = format!("workgroupBarrier();\n{barrier}");
        let alone = self.statement(1);
        let (mine, amount) = (self.value(slot), self.value(&I32));
        let operation = self.pick(&COMMUTING);
        let step = self.below(TEAM);
        let seen = if self.one_in(3) {
            format!("workgroupUniformLoad(&board[{step}])")
        } else {
            format!("board[(me + {step}u) % {TEAM}]")
        };
        let body = format!(
            "{alone}
board[me] = {mine};
atomic{operation}({tally}, {amount});
{barriers}let seen = {seen};
note({} ^ u32(atomicLoad({tally})));
{barriers}",
            slot.digest("seen")
        );
        let header = if repeated {
            "for (var lap = 0; lap < 2; lap++) "
        } else {
            ""
        };
        format!("{header}{{\n{}}}\n", indented(&body))
    }
}
