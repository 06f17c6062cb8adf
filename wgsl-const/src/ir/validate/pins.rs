//! Exactly those instructions are pinned whose order a side effect could show.

use super::{Body, Fault, is_statement, require};
use crate::ir::{FAMILIES, Family, Function, Inst, Op, Value};

/// `starts` has the first instruction of each one's tree.
pub(super) fn validate(body: Body<'_>, starts: &[Value]) -> Result<(), Fault> {
    let mut pinned = body.table(false);
    // Nothing before this needs a further pin: it is pinned, or is evaluated with something that is.
    let mut settled = body.function.body.start;
    body.each(|at, inst| {
        if is_statement(inst) {
            settled = at.0;
        } else if has_side_effects(body, inst) {
            // The read of an atomic for a compound assignment pins its place too, which is used again.
            let token = body.module.lexed.tokens[inst.token.0 as usize];
            let arguments = if token.kind.is_update() {
                at
            } else {
                starts[body.offset(at)]
            };
            for earlier in (settled..arguments.0).map(Value) {
                pinned[body.offset(earlier)] |= depends_on_order(body.inst(earlier));
            }
            pinned[body.offset(at)] = true;
            settled = at.0;
        } else if let Op::Logical { start, .. } = inst.op {
            pinned[body.offset(at)] = pinned[body.offset(start)];
        }
        Ok(())
    })?;
    body.each(|at, inst| match pinned[body.offset(at)] {
        true => require(
            inst.pinned,
            "a side effect pins itself and what precedes it",
        ),
        false => require(!inst.pinned, "nothing is pinned without a side effect"),
    })
}

fn has_side_effects(body: Body<'_>, inst: &Inst) -> bool {
    const EFFECTS: u16 = Function::SIDE_EFFECTS | Function::WRITES_POINTER;
    match inst.op {
        Op::Call(callee, _) => body.module.functions[callee.0 as usize].flags & EFFECTS != 0,
        Op::Builtin(builtin, _) => {
            matches!(
                FAMILIES[builtin as usize],
                Family::Atomic | Family::Barrier | Family::Ray
            )
        }
        _ => false,
    }
}

/// Whether it reads memory, calls or short-circuits.
fn depends_on_order(inst: &Inst) -> bool {
    match inst.op {
        _ if is_statement(inst) => false,
        Op::Builtin(builtin, _) => {
            !matches!(FAMILIES[builtin as usize], Family::Pure | Family::Memory)
        }
        Op::Load(_)
        | Op::Call(..)
        | Op::Texture(..)
        | Op::ShortCircuit { .. }
        | Op::Logical { .. } => true,
        _ => false,
    }
}
