//! The markers of control flow, reachability, and where each declaration may be used.

use super::trees::operands;
use super::uses::writes;
use super::{Body, Fault, Kept, elements, is_statement, require};
use crate::ir::{BinaryOp, Inst, Op, TypeId, Value};
use alloc::collections::BTreeSet;
use alloc::vec::Vec;

const LINKED: &str =
    "markers are linked as `If Else End`, `Switch Case End` or `Loop Continuing End`";

/// An open construct.
struct Construct {
    start: Value,
    /// The marker that opened the current arm.
    arm: Value,
    /// Whether control is known to come out of it.
    is_left: bool,
    /// The first `Continue` that leads to its continuing block.
    first_continue: Option<Value>,
    /// The selectors of its cases so far; `None` is the default.
    selectors: BTreeSet<Option<u32>>,
    /// How many declarations were in scope before it.
    scope: usize,
}

struct Walk<'a> {
    body: Body<'a>,
    open: Vec<Construct>,
    /// The declarations in scope, in order.
    scope: Vec<u32>,
    is_reached: bool,
    /// The latest statement or marker.
    latest: Value,
}

pub(super) fn validate(body: Body<'_>) -> Result<(), Fault> {
    let mut walk = Walk {
        body,
        open: Vec::new(),
        scope: Vec::new(),
        is_reached: true,
        latest: Value::NONE,
    };
    body.each(|at, inst| walk.step(at, inst))?;
    let may_end = !walk.is_reached || body.function.result == TypeId::VOID;
    require(walk.open.is_empty(), LINKED)
        .and(require(may_end, "a function with a result returns it"))
        .map_err(|promise| body.fault(promise))
}

impl Walk<'_> {
    fn op(&self, value: Value) -> Op {
        self.body.inst(value).op
    }

    fn step(&mut self, at: Value, inst: &Inst) -> Kept {
        for operand in operands(self.body.module, inst.op)? {
            if let Op::Param { .. } | Op::Var { .. } | Op::Let { .. } = self.op(operand) {
                require(
                    self.scope.binary_search(&operand.0).is_ok(),
                    "a declaration is used only where every path has passed it",
                )?;
            }
        }
        match inst.op {
            Op::Else { .. } | Op::Case { .. } | Op::Continuing { .. } => {
                self.next_arm(at, inst.op)?
            }
            Op::End {
                start,
                falls_through,
            } => self.end(at, start, falls_through)?,
            op => {
                require(self.is_reached, "unreachable code is dropped")?;
                self.statement(at, op)?
            }
        }
        if is_statement(inst) {
            self.latest = at;
        }
        Ok(())
    }

    /// The innermost open construct whose current arm opens with a marker that `stops`.
    fn innermost(&mut self, stops: fn(Op) -> bool) -> Option<(Op, &mut Construct)> {
        let body = self.body;
        let arms = (self.open.iter_mut().rev()).map(|open| (body.inst(open.arm).op, open));
        arms.into_iter().find(|(arm, _)| stops(*arm))
    }

    fn statement(&mut self, at: Value, op: Op) -> Kept {
        let is_of_loop = |arm| matches!(arm, Op::Loop { .. } | Op::Continuing { .. });
        let latest = self.latest;
        match op {
            Op::Param { .. } | Op::Var { .. } | Op::Let { .. } => self.scope.push(at.0),
            Op::If { .. } | Op::Switch { .. } | Op::Loop { .. } => self.open.push(Construct {
                start: at,
                arm: at,
                is_left: false,
                first_continue: None,
                selectors: BTreeSet::new(),
                scope: self.scope.len(),
            }),
            Op::BreakUnless(_) => match self.innermost(|_| true) {
                Some((Op::Loop { .. }, open)) if open.start == latest => open.is_left = true,
                _ => return Err("`BreakUnless` is the first statement of a loop"),
            },
            Op::BreakIf(_) => {
                let next = self.body.module.values.get(at.0 as usize + 1);
                match (self.innermost(|_| true), next.map(|next| next.op)) {
                    (Some((Op::Continuing { .. }, open)), Some(Op::End { .. })) => {
                        open.is_left = true
                    }
                    _ => return Err("`BreakIf` is the last statement of a continuing block"),
                }
            }
            Op::Break => {
                match self.innermost(|arm| !matches!(arm, Op::If { .. } | Op::Else { .. })) {
                    Some((Op::Loop { .. } | Op::Case { .. }, open)) => open.is_left = true,
                    _ => return Err("`Break` leaves a case or the body of a loop"),
                }
            }
            Op::Continue => match self.innermost(is_of_loop) {
                Some((Op::Loop { .. }, open)) => _ = open.first_continue.get_or_insert(at),
                _ => return Err("`Continue` leaves the body of a loop"),
            },
            Op::Return(_) => require(
                self.innermost(|arm| matches!(arm, Op::Continuing { .. }))
                    .is_none(),
                "`Return` leaves no continuing block",
            )?,
            _ => {}
        }
        // Nothing stands between a `Switch` and its first `Case`.
        self.is_reached = !matches!(
            op,
            Op::Break | Op::Continue | Op::Return(_) | Op::Switch { .. }
        );
        Ok(())
    }

    fn next_arm(&mut self, at: Value, op: Op) -> Kept {
        let body = self.body;
        let open = self.open.last_mut().ok_or(LINKED)?;
        let is_linked = match (body.inst(open.arm).op, op) {
            (Op::Switch { .. }, Op::Case { .. }) => true,
            (Op::If { next, .. }, Op::Else { .. })
            | (Op::Case { next, .. }, Op::Case { .. })
            | (
                Op::Loop {
                    continuing: next, ..
                },
                Op::Continuing { .. },
            ) => next == at,
            _ => false,
        };
        require(is_linked, LINKED)?;
        open.arm = at;
        if let Op::Continuing { continued } = op {
            require(
                continued == open.first_continue.is_some(),
                "`continued` tells whether a `Continue` leads there",
            )?;
            let passed = open.first_continue.unwrap_or(at);
            self.scope.retain(|&declared| declared < passed.0);
            self.is_reached |= continued;
            return Ok(());
        }
        open.is_left |= self.is_reached;
        self.scope.truncate(open.scope);
        self.is_reached = true;
        if let (
            Op::Case {
                selectors, default, ..
            },
            Op::Switch { selector, .. },
        ) = (op, body.inst(open.start).op)
        {
            let (ty, selectors) = (
                body.inst(selector).ty,
                elements(body.module.operands, selectors)?,
            );
            let mut is_new = |selector| open.selectors.insert(selector);
            require(
                (!default || is_new(None))
                    && (selectors.iter())
                        .all(|&one| body.inst(one).ty == ty && is_new(Some(one.0))),
                "the selectors of a switch differ, and have its type",
            )?;
        }
        Ok(())
    }

    fn end(&mut self, at: Value, start: Value, falls_through: bool) -> Kept {
        let open = self.open.pop().ok_or(LINKED)?;
        require(open.start == start, LINKED)?;
        let is_left = match (self.op(start), self.op(open.arm)) {
            (_, Op::If { next, .. }) if next == at => true,
            (_, Op::Else { end }) if end == at => open.is_left || self.is_reached,
            (Op::Switch { end, .. }, Op::Case { next, .. }) if end == at && next == at => {
                require(open.selectors.contains(&None), "a switch has a default")?;
                open.is_left || self.is_reached
            }
            (Op::Loop { end, bounded, .. }, Op::Continuing { .. }) if end == at => {
                require(
                    !bounded || !self.is_reached || self.counts(start, open.arm, at),
                    "a bounded loop never repeats, or steps a counter that nothing else writes",
                )?;
                open.is_left
            }
            _ => return Err(LINKED),
        };
        require(
            falls_through == is_left,
            "`falls_through` tells whether control comes out",
        )?;
        self.scope.truncate(open.scope);
        self.is_reached = is_left;
        Ok(())
    }

    /// Whether a loop compares a variable, and steps it towards the limit by a constant.
    fn counts(&self, start: Value, continuing: Value, end: Value) -> bool {
        use BinaryOp::{Add, Greater, GreaterEqual, Less, LessEqual, Subtract};
        let body = self.body;
        let inside = || (start.0 + 1..continuing.0).map(|at| body.inst(Value(at)));
        let first = inside().find(|inst| is_statement(inst)).map(|inst| inst.op);
        if let (Some(Op::BreakUnless(condition)), Op::Store { place, value }) =
            (first, self.op(Value(end.0 - 1)))
            && let Op::Binary(comparison, tested, _) = self.op(condition)
            && let Op::Binary(direction @ (Add | Subtract), old, step) = self.op(value)
            && let Op::Scalar(bits @ 1..) = self.op(step)
        {
            let is_negative = body.inst(step).ty == TypeId::I32 && (bits as i32) < 0;
            let towards = match (direction == Add) != is_negative {
                true => [Less, LessEqual],
                false => [Greater, GreaterEqual],
            };
            let loads_it = |value| matches!(self.op(value), Op::Load(from) if from == place);
            return matches!(self.op(place), Op::Var { .. })
                && place.0 < start.0
                && old.0 == continuing.0 + 1
                && towards.contains(&comparison)
                && loads_it(tested)
                && loads_it(old)
                && !inside().any(|inst| writes(body, inst, place));
        }
        false
    }
}
