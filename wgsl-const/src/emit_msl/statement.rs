//! Statements. The scan passes over expressions, which are written from the statement that uses
//! them; one that must be computed where it stands becomes a temporary.

use super::Emitter;
use super::names::join;
use super::operators::binary;
use super::syntax::Syntax;
use super::types::is_vec3;
use crate::ir::{Builtin, Inst, List, LogicalOp, Op, Space, TypeId, Value};
use crate::wide::{Piece, piece};

/// Instructions of one statement that may nest. Each opens at most three parentheses, and clang
/// takes 256. The rest of a longer statement is written as temporaries.
pub const MAX_NESTED: u32 = 80;

/// In [`Emitter::ends`]: the `If` was written as `else if`, so its `End` closes nothing.
const JOINED: u32 = u32::MAX;

/// A line break and the indentation for each depth, up to the fourteen tabs that fit a piece.
static NEWLINES: [Piece; 15] = {
    let (mut newlines, mut depth) = ([Piece::new("\n"); 15], 1);
    while depth < newlines.len() {
        newlines[depth] = join(newlines[depth - 1], piece!("\t"));
        depth += 1;
    }
    newlines
};

macro_rules! newline {
    ($depth:expr) => {
        NEWLINES[if $depth < 14 { $depth as usize } else { 14 }]
    };
}

impl Emitter<'_> {
    /// Writes the instructions from `at` up to `end`.
    #[inline]
    pub(super) const fn statements(&mut self, mut at: u32, end: u32) {
        // From `spill_from` on, each value becomes a temporary. No temporary can be declared inside
        // an inline `&&` or `||`, so the scan then goes back to the outermost open one.
        let mut spill_from = at + MAX_NESTED;
        let mut short_circuit = 0;
        let values = self.values;
        while at < end {
            let inst = &values[at as usize];
            let mut next = at + 1;
            match inst.op {
                Op::Load(_) | Op::Binary(..) | Op::Member { .. } | Op::Index { .. }
                    if !inst.pinned && at < spill_from =>
                {
                    at = next;
                    continue;
                }
                Op::Let { value, duplicates } => self.declare_let(at, value, duplicates),
                Op::Var { init, duplicates } => {
                    self.name_local(at, duplicates);
                    let syntax = if init.0 == 0 {
                        Syntax::ZeroVar
                    } else {
                        Syntax::Var
                    };
                    self.line(syntax, at, init.0, 0);
                }
                Op::Store { place, value } => {
                    self.text.put(self.newline);
                    self.store(place, value);
                }
                Op::ShortCircuit { .. } if !inst.pinned && at < spill_from => {
                    if short_circuit == 0 {
                        short_circuit = at;
                    }
                    at = next;
                    continue;
                }
                Op::Logical { start, .. } if start.0 == short_circuit => {
                    short_circuit = 0;
                    at = next;
                    continue;
                }
                Op::Builtin(Builtin::BufferView | Builtin::BufferArrayView, _)
                    if at < spill_from =>
                {
                    spill_from = at;
                    continue;
                }
                _ if inst.ty.0 == TypeId::VOID.0 && !matches!(inst.op, Op::ShortCircuit { .. }) => {
                    next = self.control(at, inst);
                }
                _ => {
                    if inst.pinned || at >= spill_from {
                        if short_circuit == 0 {
                            self.keep(at, inst);
                        } else {
                            (next, spill_from) = (short_circuit, short_circuit);
                            short_circuit = 0;
                        }
                    }
                    at = next;
                    continue;
                }
            }
            at = next;
            spill_from = at + MAX_NESTED;
        }
    }

    /// The end of the run of expressions from `at` on that need no statement of their own.
    #[inline]
    pub(super) const fn skip_inline(&self, mut at: u32) -> u32 {
        let limit = at + MAX_NESTED;
        while at < limit {
            let inst = &self.values[at as usize];
            match inst.op {
                _ if inst.pinned => break,
                Op::ShortCircuit { .. } => {}
                Op::Let { .. } | Op::Var { .. } => break,
                Op::Builtin(Builtin::BufferView | Builtin::BufferArrayView, _) => break,
                _ if inst.ty.0 == TypeId::VOID.0 => break,
                _ => {}
            }
            at += 1;
        }
        at
    }

    /// Computes the expression `at` here, and names the result.
    #[inline]
    const fn keep(&mut self, at: u32, inst: &Inst) {
        match inst.op {
            Op::ShortCircuit { op, left } => {
                let name = self.temporary();
                self.texts[at as usize] = name;
                self.text.put_pair(self.newline, piece!("bool "));
                self.text.put(name);
                self.write(Syntax::Initialiser, at, left.0, 0);
                let test = if let LogicalOp::And = op {
                    Syntax::If
                } else {
                    Syntax::IfNot
                };
                self.line(test, at, at, 0);
                self.indent();
            }
            Op::Logical { start, right } if self.texts[start.0 as usize].0 != 0 => {
                self.line(Syntax::Assign, at, start.0, right.0);
                self.close();
                self.texts[at as usize] = self.texts[start.0 as usize];
            }
            Op::Builtin(Builtin::BufferView | Builtin::BufferArrayView, args) => {
                self.declare_view(at, args);
            }
            _ if !matches!(inst.space, Space::None) || self.is_last_of_statement(at) => {}
            _ => {
                let name = self.temporary();
                self.text.put_pair(self.newline, piece!("const "));
                self.put_type(inst.ty);
                self.text.put_pair(piece!(" "), name);
                self.write(Syntax::Initialiser, at, at, 0);
                self.texts[at as usize] = name;
            }
        }
    }

    /// Whether the next instruction does nothing but consume `at`, so that no temporary is needed.
    #[inline]
    const fn is_last_of_statement(&self, at: u32) -> bool {
        match self.values[at as usize + 1].op {
            Op::Let { value, .. }
            | Op::Var { init: value, .. }
            | Op::Store { value, .. }
            | Op::If {
                condition: value, ..
            }
            | Op::Ignore(value)
            | Op::Return(value) => value.0 == at,
            _ => false,
        }
    }

    #[inline]
    const fn declare_let(&mut self, at: u32, value: Value, duplicates: u32) {
        self.name_local(at, duplicates);
        if let Space::None = self.values[at as usize].space {
            self.line(Syntax::Let, at, value.0, 0);
        } else {
            self.declare_pointer(at, value);
        }
    }

    /// Writes an assignment, with its semicolon.
    #[inline]
    pub(super) const fn store(&mut self, place: Value, value: Value) {
        let target = &self.values[place.0 as usize];
        let packed = is_vec3!(target.ty) && self.is_packed(place);
        if let Space::StorageReadWrite | Space::Workgroup = target.space
            && !packed
            && self.must_spare_padding(target)
        {
            return self.write(Syntax::AssignAroundPadding, 0, place.0, value.0);
        }
        if let Op::Binary(op, left, right) = self.values[value.0 as usize].op
            && let Op::Load(loaded) = self.values[left.0 as usize].op
            && loaded.0 == place.0
            && !packed
            && self.texts[left.0 as usize].0 | self.texts[value.0 as usize].0 == 0
            && (target.ty.0 | self.values[right.0 as usize].ty.0) & 12 == 0
            && binary!(self, op, target.ty, right).0 <= Syntax::BitXor.0
        {
            return self.write(Syntax::CompoundAssign, value.0, place.0, right.0);
        }
        self.write(Syntax::Assign, 0, place.0, value.0);
    }

    /// Writes a statement that declares and stores nothing, and gives the next instruction.
    #[inline]
    const fn control(&mut self, at: u32, inst: &Inst) -> u32 {
        match inst.op {
            Op::If { condition, .. } => {
                self.open_continue_scope(at);
                self.line(Syntax::If, at, condition.0, 0);
                self.indent();
            }
            Op::Else { end } => return self.open_else(at, end),
            Op::End { start, .. } => self.end(at, start),
            Op::Switch { selector, .. } => {
                self.open_continue_scope(at);
                self.line(Syntax::Switch, at, selector.0, 0);
                self.indent();
            }
            Op::Case {
                selectors, default, ..
            } => self.open_case(at, selectors, default),
            Op::Loop {
                continuing,
                end,
                bounded,
            } => {
                return self.open_loop(at, continuing, end, bounded);
            }
            Op::Continuing { .. } => return self.open_continuing(at),
            Op::BreakUnless(condition) => self.line(Syntax::BreakUnless, at, condition.0, 0),
            Op::BreakIf(condition) => self.line(Syntax::BreakIf, at, condition.0, 0),
            Op::Break => self.put_short_line(piece!("break;")),
            // At the end of the body it changes nothing, and it may be outside the `do`.
            Op::Continue if matches!(self.values[at as usize + 1].op, Op::Continuing { .. }) => {}
            Op::Continue => self.put_short_line(piece!("continue;")),
            Op::Return(Value::NONE) => self.put_short_line(piece!("return;")),
            Op::Return(value) => self.write_return(value),
            Op::Discard => self.put_line("metal::discard_fragment();"),
            Op::Ignore(value) => self.ignore(value),
            Op::Texture(_, call) => {
                self.line(Syntax::Evaluate, at, at, 0);
                self.fence_after_store(call);
            }
            _ => self.line(Syntax::Evaluate, at, at, 0),
        }
        at + 1
    }

    #[inline]
    const fn ignore(&mut self, value: Value) {
        let inst = &self.values[value.0 as usize];
        if self.texts[value.0 as usize].0 != 0 || !matches!(inst.space, Space::None) {
            return;
        }
        match inst.op {
            _ if inst.ty.0 == TypeId::VOID.0 || value.0 < self.module.first_instruction => {}
            Op::Call(..) => self.line(Syntax::Evaluate, 0, value.0, 0),
            _ => self.line(Syntax::Ignore, 0, value.0, 0),
        }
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
    const fn open_else(&mut self, at: u32, end: Value) -> u32 {
        let first = self.skip_inline(at + 1);
        self.outdent();
        if let Op::If { condition, next } = self.values[first as usize].op
            && self.end_of_if(next) + 1 == end.0
        {
            self.ends[end.0 as usize - 1] = JOINED;
            self.line(Syntax::ElseIf, first, condition.0, 0);
            self.indent();
            return first + 1;
        }
        self.put_short_line(piece!("} else {"));
        self.indent();
        at + 1
    }

    #[inline]
    const fn open_case(&mut self, at: u32, selectors: List, default: bool) {
        self.close_case(at);
        self.text.put(self.newline);
        let mut index = selectors.start;
        while index < selectors.end {
            self.write(Syntax::Case, at, self.operands[index as usize].0, 0);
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
    const fn close_case(&mut self, at: u32) {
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
            self.close_case(at);
        }
        if self.ends[at as usize] != JOINED {
            self.close();
        }
    }

    /// Writes fixed text on a new line.
    #[inline]
    pub(super) const fn put_line(&mut self, text: &str) {
        self.text.put(self.newline);
        self.text.put_str(text);
    }

    /// Writes a piece on a new line.
    #[inline]
    pub(super) const fn put_short_line(&mut self, text: Piece) {
        self.text.put_pair(self.newline, text);
    }

    /// Indents the lines that follow by one more tab.
    #[inline]
    pub(super) const fn indent(&mut self) {
        self.depth += 1;
        self.newline = newline!(self.depth);
    }

    #[inline]
    pub(super) const fn outdent(&mut self) {
        self.depth -= 1;
        self.newline = newline!(self.depth);
    }

    /// Ends a block.
    #[inline]
    pub(super) const fn close(&mut self) {
        self.depth -= 1;
        self.newline = newline!(self.depth);
        self.text.put_pair(self.newline, piece!("}"));
    }
}
