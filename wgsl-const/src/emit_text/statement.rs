//! Statements. The scan passes over expressions, which are written from the statement that uses
//! them, unless `inlining` keeps them.
//!
//! A template may stop to ask the target, so a statement does all else before it fills its one plan.

use super::inlining::MAX_NESTED;
use super::{Ask, Implicit, Plan, Syntax, Writer, plan};
use crate::base::wide::{Piece, piece};
use crate::ir::{Builtin, Function, Inst, List, Op, Space, TypeId, Value};

/// How far a function's body is written.
#[derive(Clone, Copy)]
pub struct Scan {
    at: u32,
    end: u32,
    /// From here to the end of the statement, each value is kept.
    keep_from: u32,
    /// The outermost open `&&` or `||` that is written inline, or 0. No temporary can be declared
    /// inside one, so the scan then goes back to it.
    short_circuit: u32,
}

impl Scan {
    #[inline]
    pub const fn over(at: u32, end: u32) -> Self {
        Self {
            at,
            end,
            keep_from: at + MAX_NESTED,
            short_circuit: 0,
        }
    }
}

/// In [`Writer::ends`]: the `If` was written as `else if`, so its `End` closes nothing.
const JOINED: u32 = u32::MAX;

/// A line break and the indentation for each depth, up to the fourteen tabs that fit a piece.
static NEWLINES: [Piece; 15] = {
    let (mut newlines, mut depth) = ([Piece::new("\n"); 15], 1);
    while depth < newlines.len() {
        newlines[depth] = newlines[depth - 1].join(piece!("\t"));
        depth += 1;
    }
    newlines
};

macro_rules! newline {
    ($depth:expr) => {
        NEWLINES[if $depth < 14 { $depth as usize } else { 14 }]
    };
}

impl Writer<'_> {
    /// Makes the function at `index` the one that [`statements`](Self::statements) writes.
    #[inline]
    pub const fn begin_function(&mut self, index: usize) {
        let function = &self.module.functions[index];
        let List { start, end } = function.body;
        self.scan = Scan::over(start + function.params.len(), end);
        self.in_entry_point = function.stage.is_some();
        self.masks = self.implicit[index].has(Implicit::DISCARDED);
        self.temporaries = 0;
        self.settled = 0;
        #[cfg(feature = "debug-info")]
        self.mark_head(function.token);
    }

    /// Writes what `function` needs after its statements, before its closing brace.
    #[inline]
    #[must_use]
    pub const fn end_function(&mut self, function: &Function) -> Option<Ask> {
        // A compiler cannot see that a loop with a counter is never left.
        if !matches!(function.result, TypeId::VOID)
            && !matches!(
                self.values[function.body.end as usize - 1].op,
                Op::Return(_)
            )
        {
            return self.fill(self.newline, plan!(Syntax::UnreachedReturn));
        }
        None
    }

    /// Writes on through the function's body, until it ends or the target is needed.
    #[inline]
    #[must_use]
    pub const fn statements(&mut self) -> Option<Ask> {
        let Scan {
            mut at,
            end,
            mut keep_from,
            mut short_circuit,
        } = self.scan;
        let values = self.values;
        'scan: while at < end {
            let inst = &values[at as usize];
            let mut next = at + 1;
            #[cfg(feature = "debug-info")]
            self.mark_statement(inst.token);
            let asked = 'kept: {
                let asked = match inst.op {
                    Op::Load(_) | Op::Binary(..) | Op::Member { .. } | Op::Index { .. }
                        if !inst.pinned && at < keep_from =>
                    {
                        at = next;
                        continue 'scan;
                    }
                    Op::Let { value, duplicates } => {
                        self.name_local(at, duplicates);
                        match inst.space {
                            Space::None => self.fill(self.newline, plan!(Syntax::Let, at, value.0)),
                            _ if self.target.quirks.no_references => {
                                self.scan.at = next;
                                let asked = self.alias(at, value);
                                next = self.scan.at;
                                asked
                            }
                            _ => Some(Ask::Pointer { at, place: value }),
                        }
                    }
                    Op::Var { init, duplicates } => {
                        self.name_local(at, duplicates);
                        self.declare_variable(at, init)
                    }
                    Op::Store { place, .. }
                        if self.texts[place.0 as usize].0 != 0 && !self.masks =>
                    {
                        self.fill(self.newline, plan!(Syntax::Evaluate, at, at))
                    }
                    Op::ShortCircuit { .. } | Op::Logical { .. }
                        if self.target.quirks.eager_logicals && self.must_branch(at) =>
                    {
                        self.scan.at = next;
                        let asked = self.keep(at, inst);
                        next = self.scan.at;
                        break 'kept asked;
                    }
                    Op::ShortCircuit { .. } if !inst.pinned && at < keep_from => {
                        if short_circuit == 0 {
                            short_circuit = at;
                        }
                        at = next;
                        continue 'scan;
                    }
                    Op::Logical { start, .. } if start.0 == short_circuit => {
                        short_circuit = 0;
                        at = next;
                        continue 'scan;
                    }
                    Op::Builtin(Builtin::BufferView | Builtin::BufferArrayView, _)
                        if at < keep_from =>
                    {
                        keep_from = at;
                        continue 'scan;
                    }
                    _ if matches!(inst.ty, TypeId::VOID)
                        && !matches!(inst.op, Op::ShortCircuit { .. }) =>
                    {
                        self.scan.at = next;
                        let asked = self.control(at, inst);
                        next = self.scan.at;
                        asked
                    }
                    _ if !inst.pinned && at < keep_from => {
                        at = next;
                        continue 'scan;
                    }
                    _ if short_circuit != 0 => {
                        (at, keep_from, short_circuit) = (short_circuit, short_circuit, 0);
                        continue 'scan;
                    }
                    _ => {
                        self.scan.at = next;
                        let asked = self.keep(at, inst);
                        next = self.scan.at;
                        break 'kept asked;
                    }
                };
                keep_from = next + MAX_NESTED;
                asked
            };
            at = next;
            if let Some(ask) = asked {
                self.scan = Scan {
                    at,
                    end,
                    keep_from,
                    short_circuit,
                };
                return Some(ask);
            }
        }
        None
    }

    /// Declares the variable `at` on a new line. It starts as `init`, or as zero if that is `NONE`.
    #[inline]
    #[must_use]
    pub const fn declare_variable(&mut self, at: u32, init: Value) -> Option<Ask> {
        match init {
            Value::NONE => self.fill(self.newline, plan!(Syntax::ZeroVar, at)),
            _ => self.fill(self.newline, plan!(Syntax::Var, at, init.0)),
        }
    }

    /// Goes on at `at` after the statement that is being written.
    #[inline]
    pub(super) const fn skip_to(&mut self, at: u32) {
        self.scan.at = at;
    }

    /// Writes a statement that declares nothing.
    #[inline]
    const fn control(&mut self, at: u32, inst: &Inst) -> Option<Ask> {
        match inst.op {
            Op::If { condition, .. } => {
                self.open_continue_scope(at);
                return self.open(plan!(Syntax::If, at, condition.0));
            }
            Op::End { start, .. } => self.end(at, start),
            Op::Store { place, .. } => return self.write_store(at, inst, place),
            Op::Return(Value::NONE) => self.put_short_line(piece!("return;")),
            Op::Return(value) if self.in_entry_point => {
                return self.fill(self.newline, plan!(Syntax::EntryReturn, at, value.0));
            }
            Op::Return(value) => {
                return self.fill(self.newline, plan!(Syntax::Return, at, value.0));
            }
            Op::Else { end } => return self.open_else(at, end),
            Op::Loop {
                continuing,
                end,
                bounded,
            } => return self.open_loop(at, continuing, end, bounded),
            Op::Continuing { .. } => return self.open_continuing(at),
            Op::Break => self.put_short_line(piece!("break;")),
            // At the end of the body it changes nothing, and it may be outside the `do`.
            Op::Continue if matches!(self.values[at as usize + 1].op, Op::Continuing { .. }) => {}
            Op::Continue if self.texts[at as usize].0 != 0 => self.continue_by_flag(at),
            Op::Continue => self.put_short_line(piece!("continue;")),
            _ => return self.rare_control(at, inst),
        }
        None
    }

    #[inline]
    const fn rare_control(&mut self, at: u32, inst: &Inst) -> Option<Ask> {
        let plan = match inst.op {
            Op::Switch { selector, end } => {
                self.open_continue_scope(at);
                if self.target.quirks.simple_switches {
                    return self.open_simple_switch(at, selector, end);
                }
                return self.open(plan!(Syntax::Switch, at, selector.0));
            }
            Op::Case {
                selectors, default, ..
            } => {
                self.open_case(at, selectors, default);
                return None;
            }
            Op::BreakUnless(condition) => plan!(Syntax::BreakUnless, at, condition.0),
            Op::BreakIf(condition) => plan!(Syntax::BreakIf, at, condition.0),
            Op::Discard if self.masks => plan!(Syntax::MaskedDiscard, at),
            Op::Discard => plan!(Syntax::Discard, at),
            Op::Ignore(value) if !self.is_inline(value) => return None,
            Op::Ignore(value) => match self.values[value.0 as usize].op {
                Op::Call(..) => plan!(Syntax::Evaluate, at, value.0),
                _ => plan!(Syntax::Ignore, at, value.0),
            },
            _ if self.masks && self.is_masked(inst) => return self.write_masked(at, inst),
            _ if self.target.quirks.fixed_parts && self.needs_copy(inst) => {
                return Some(Ask::Pointer {
                    at,
                    place: Value::NONE,
                });
            }
            Op::Texture(..) => plan!(Syntax::TextureStatement, at, at),
            _ => plan!(Syntax::Evaluate, at, at),
        };
        self.fill(self.newline, plan)
    }

    /// The `End` of the `If` whose `next` is given.
    #[inline]
    pub(super) const fn end_of_if(&self, next: Value) -> u32 {
        match self.values[next.0 as usize].op {
            Op::Else { end } => end.0,
            _ => next.0,
        }
    }

    #[inline]
    const fn open_else(&mut self, at: u32, end: Value) -> Option<Ask> {
        let first = self.skip_inline(at + 1);
        let outer = newline!(self.depth - 1);
        if let Op::If { condition, next } = self.values[first as usize].op
            && self.end_of_if(next) + 1 == end.0
        {
            self.ends[end.0 as usize - 1] = JOINED;
            self.skip_to(first + 1);
            return self.fill(outer, plan!(Syntax::ElseIf, first, condition.0));
        }
        self.text.put_pair(outer, piece!("} else {"));
        None
    }

    #[inline]
    const fn open_case(&mut self, at: u32, selectors: List, default: bool) {
        self.close_case(at);
        self.text.put(self.newline);
        let mut index = selectors.start;
        while index < selectors.end {
            self.text.put(piece!("case "));
            self.put_literal(self.operands[index as usize].0);
            self.text.put(piece!(": "));
            index += 1;
        }
        self.text.put(if default {
            piece!("default: {")
        } else {
            piece!("{")
        });
        self.indent();
    }

    /// Closes the case, if there is one, that ends before `at`.
    #[inline]
    pub(super) const fn close_case(&mut self, at: u32) {
        match self.values[at as usize - 1].op {
            Op::Switch { .. } => return,
            Op::Break | Op::Continue | Op::Return(_) => {}
            _ => self.put_short_line(piece!("break;")),
        }
        self.close();
    }

    #[inline]
    const fn end(&mut self, at: u32, start: Value) {
        if let Op::Switch { .. } = self.values[start.0 as usize].op {
            if self.target.quirks.simple_switches {
                return self.close_simple_switch(at, start);
            }
            self.close_case(at);
        }
        if self.ends[at as usize] != JOINED {
            self.close();
        }
    }

    /// Writes fixed text on a new line.
    #[inline]
    pub const fn put_line(&mut self, text: &str) {
        self.text.put(self.newline);
        self.text.put_str(text);
    }

    /// Writes a piece on a new line.
    #[inline]
    pub const fn put_short_line(&mut self, text: Piece) {
        self.text.put_pair(self.newline, text);
    }

    /// Writes the head of a block on a new line.
    #[inline]
    pub(super) const fn open(&mut self, head: Plan) -> Option<Ask> {
        let outer = self.newline;
        self.depth += 1;
        self.newline = newline!(self.depth);
        self.fill(outer, head)
    }

    /// Indents the lines that follow by one more tab.
    #[inline]
    pub const fn indent(&mut self) {
        self.depth += 1;
        self.newline = newline!(self.depth);
    }

    /// Ends a block.
    #[inline]
    pub const fn close(&mut self) {
        self.depth -= 1;
        self.newline = newline!(self.depth);
        self.text.put_pair(self.newline, piece!("}"));
    }
}
