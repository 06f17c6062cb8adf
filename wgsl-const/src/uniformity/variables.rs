//! The value of each variable in function memory at the point being built: a node that stands for
//! every assignment that reaches that point. A pointer parameter into function memory is a variable too.
//!
//! No step looks at all the variables, only at those that a construct assigns.
//! - An `if` saves a variable when its arms first assign it, to restore it for `else` and join after.
//! - A loop or switch has a slot for each variable that it assigns, where the values at its jumps gather.
//! - A jump only notes the time. When a variable's value is replaced, it is gathered for each kind of
//!   jump that happened while it was current.

use super::graph::{Graph, Kind};
use crate::base::support::slice;
use crate::ir::{Function, List, Op, Space};

/// The state of a variable, kept at the number of its `Var` or `Param`.
#[derive(Clone, Copy)]
pub struct Variable {
    pub value: u32,
    /// The time up to which its value has been gathered.
    since: u32,
    /// Its latest entry in the saved values, or 0.
    saved: u32,
    /// Its slot in the innermost loop or switch that has one, or 0.
    slot: u32,
    /// Its values at the `return`s so far.
    returned: u32,
}

impl Variable {
    pub const UNUSED: Self = Self {
        value: 0,
        since: 0,
        saved: 0,
        slot: 0,
        returned: 0,
    };
}

/// An instruction that may assign a variable.
#[derive(Clone, Copy)]
pub struct Write {
    at: u32,
    variable: u32,
}

impl Write {
    pub const UNUSED: Self = Self { at: 0, variable: 0 };
}

/// A variable that an open `if` assigns.
#[derive(Clone, Copy)]
pub struct Saved {
    variable: u32,
    before: u32,
    /// Its value at the end of the first arm.
    accepted: u32,
    /// Its entry for an outer `if`, or 0.
    outer: u32,
}

impl Saved {
    pub const UNUSED: Self = Self {
        variable: 0,
        before: 0,
        accepted: 0,
        outer: 0,
    };
}

/// A variable that an open loop or switch assigns.
#[derive(Clone, Copy)]
pub struct Slot {
    variable: u32,
    /// Its value at the start of each iteration or case.
    entry: u32,
    broken: u32,
    continued: u32,
    /// Its slot in an outer construct, or 0.
    outer: u32,
}

impl Slot {
    pub const UNUSED: Self = Self {
        variable: 0,
        entry: 0,
        broken: 0,
        continued: 0,
        outer: 0,
    };
}

/// What an open construct must put back when it ends.
#[derive(Clone, Copy)]
pub struct Outer {
    /// The innermost `if`, or 0, and its first saved value.
    branch: (u32, u32),
    slot_count: u32,
    last_break: u32,
    last_continue: u32,
}

impl Outer {
    pub const NONE: Self = Self {
        branch: (0, 1),
        slot_count: 1,
        last_break: 0,
        last_continue: 0,
    };
}

/// All variables, and the graph that their values are nodes of.
pub struct Variables<'a> {
    pub graph: Graph<'a>,
    pub states: &'a mut [Variable],
    /// The writes within the outermost open loop or switch, in order, then one at `u32::MAX`.
    writes: &'a mut [Write],
    /// The instruction up to which `writes` goes.
    writes_end: u32,
    /// The first write that is not before the latest loop, switch or case.
    next_write: usize,
    saved: &'a mut [Saved],
    saved_count: u32,
    slots: &'a mut [Slot],
    slot_count: u32,
    /// The entries that `saved` and `slots` each have room for.
    capacity: u32,
    /// The innermost `if`, or 0, and its first saved value.
    branch: (u32, u32),
    /// The number of jumps so far.
    time: u32,
    last_break: u32,
    last_continue: u32,
    last_return: u32,
}

impl<'a> Variables<'a> {
    #[inline]
    pub const fn new(
        graph: Graph<'a>,
        states: &'a mut [Variable],
        writes: &'a mut [Write],
        saved: &'a mut [Saved],
        slots: &'a mut [Slot],
    ) -> Self {
        let Outer {
            branch,
            slot_count,
            last_break,
            last_continue,
        } = Outer::NONE;
        Self {
            graph,
            states,
            writes,
            writes_end: 0,
            next_write: 0,
            capacity: saved.len() as u32,
            saved,
            saved_count: branch.1,
            slots,
            slot_count,
            branch,
            time: 0,
            last_break,
            last_continue,
            last_return: 0,
        }
    }

    #[inline]
    pub const fn start_function(&mut self) {
        self.writes_end = 0;
    }

    /// Starts a variable. One declared directly in a loop's body lives on into its continuing block.
    #[inline]
    pub const fn declare(&mut self, variable: u32, value: u32, in_loop_body: bool) {
        let state = &mut self.states[variable as usize];
        state.value = value;
        state.since = self.time;
        if in_loop_body {
            self.add_slot(variable, value);
        }
    }

    #[inline]
    pub const fn assign(&mut self, variable: u32, value: u32) {
        if self.states[variable as usize].since != self.time {
            self.gather(variable);
        }
        let state = &mut self.states[variable as usize];
        if variable < self.branch.0 && state.saved < self.branch.1 {
            if self.saved_count == self.capacity {
                self.graph.is_full = true;
                return;
            }
            self.saved[self.saved_count as usize] = Saved {
                variable,
                before: state.value,
                accepted: state.value,
                outer: state.saved,
            };
            state.saved = self.saved_count;
            self.saved_count += 1;
        }
        state.value = value;
    }

    /// Hands a variable's value to the jumps that happened while it was current.
    #[inline]
    const fn gather(&mut self, variable: u32) {
        let state = &mut self.states[variable as usize];
        let since = state.since;
        state.since = self.time;
        if state.slot != 0 {
            let slot = &mut self.slots[state.slot as usize];
            if self.last_break > since {
                slot.broken = self.graph.join(slot.broken, state.value);
            }
            if self.last_continue > since {
                slot.continued = self.graph.join(slot.continued, state.value);
            }
        }
        if self.last_return > since
            && matches!(
                self.graph.module.values[variable as usize].op,
                Op::Param { .. }
            )
        {
            state.returned = self.graph.join(state.returned, state.value);
        }
    }

    #[inline]
    pub const fn note_break(&mut self) {
        self.time += 1;
        self.last_break = self.time;
    }

    #[inline]
    pub const fn note_continue(&mut self) {
        self.time += 1;
        self.last_continue = self.time;
    }

    #[inline]
    pub const fn note_return(&mut self) {
        self.time += 1;
        self.last_return = self.time;
    }

    /// What a pointer parameter points to when its function returns.
    #[inline]
    pub const fn returned(&mut self, param: u32) -> u32 {
        self.gather(param);
        self.states[param as usize].returned
    }

    #[inline]
    const fn outer(&self) -> Outer {
        let Self {
            branch,
            slot_count,
            last_break,
            last_continue,
            ..
        } = *self;
        Outer {
            branch,
            slot_count,
            last_break,
            last_continue,
        }
    }

    #[inline]
    pub const fn open_if(&mut self, at: u32) -> Outer {
        let outer = self.outer();
        self.branch = (at, self.saved_count);
        outer
    }

    #[inline]
    pub const fn start_else(&mut self) {
        let mut index = self.branch.1;
        while index < self.saved_count {
            let saved = &mut self.saved[index as usize];
            saved.accepted = self.states[saved.variable as usize].value;
            let (variable, before) = (saved.variable, saved.before);
            self.assign(variable, before);
            index += 1;
        }
    }

    /// Joins the arms that fall through. The second has been started, even if it is not written.
    #[inline]
    pub const fn close_if(&mut self, outer: &Outer, first_falls: bool, second_falls: bool) {
        let (mut index, end) = (self.branch.1, self.saved_count);
        // The outer `if` saves at most one value for each of these, so it overwrites none unread.
        self.saved_count = index;
        self.branch = outer.branch;
        while index < end {
            let Saved {
                variable,
                before,
                accepted,
                outer,
            } = self.saved[index as usize];
            self.gather(variable);
            let state = &mut self.states[variable as usize];
            let value = match (first_falls, second_falls) {
                (true, true) => self.graph.join(accepted, state.value),
                (true, false) => accepted,
                (false, _) => state.value,
            };
            state.value = before;
            state.saved = outer;
            self.assign(variable, value);
            index += 1;
        }
    }

    /// Opens the loop or switch that covers the instructions from `at` to `end`.
    #[inline]
    pub const fn open_breakable(&mut self, at: u32, end: u32, is_loop: bool) -> Outer {
        let outer = self.outer();
        if at >= self.writes_end {
            self.list_writes(List { start: at, end });
        }
        while self.writes[self.next_write].at < at {
            self.next_write += 1;
        }
        let mut index = self.next_write;
        while let Write {
            at: position,
            variable,
        } = self.writes[index]
            && position < end
        {
            let state = &self.states[variable as usize];
            if variable < at && state.slot < outer.slot_count {
                // In a loop, the second edge will lead to the value at the end of an iteration.
                let entry = if is_loop {
                    self.graph.add(Kind::Join, state.value, 0)
                } else {
                    state.value
                };
                self.assign(variable, entry);
                self.add_slot(variable, entry);
            }
            index += 1;
        }
        self.last_break = 0;
        if is_loop {
            self.last_continue = 0;
        }
        outer
    }

    #[inline]
    const fn add_slot(&mut self, variable: u32, entry: u32) {
        if self.slot_count == self.capacity {
            self.graph.is_full = true;
            return;
        }
        let state = &mut self.states[variable as usize];
        self.slots[self.slot_count as usize] = Slot {
            variable,
            entry,
            broken: 0,
            continued: 0,
            outer: state.slot,
        };
        state.slot = self.slot_count;
        self.slot_count += 1;
    }

    /// A write takes two tokens or more, so the list cannot fill up.
    #[inline]
    const fn list_writes(&mut self, range: List) {
        let module = self.graph.module;
        let (mut at, mut count) = (range.start, 0);
        let mut instructions = slice(module.values, at, range.len());
        macro_rules! note {
            ($place:expr) => {
                let place = &module.values[$place.0 as usize];
                if let Space::Function = place.space {
                    self.writes[count] = Write {
                        at,
                        variable: place.root.0,
                    };
                    count += 1;
                }
            };
        }
        while let [instruction, rest @ ..] = instructions {
            match instruction.op {
                Op::Store { place, .. } => {
                    note!(place);
                }
                Op::Call(callee, mut arguments)
                    if module.functions[callee.0 as usize].flags & Function::TAKES_POINTER != 0 =>
                {
                    while arguments.start < arguments.end {
                        note!(module.operands[arguments.start as usize]);
                        arguments.start += 1;
                    }
                }
                _ => {}
            }
            instructions = rest;
            at += 1;
        }
        self.writes[count].at = u32::MAX;
        (self.writes_end, self.next_write) = (range.end, 0);
    }

    /// Undoes what the case before the one at `at` assigned, from `first_write` on. Returns the first
    /// write of the new case.
    #[inline]
    pub const fn start_case(&mut self, switch: u32, at: u32, first_write: usize) -> usize {
        let mut index = first_write;
        while let Write {
            at: position,
            variable,
        } = self.writes[index]
            && position < at
        {
            if variable < switch {
                self.assign(
                    variable,
                    self.slots[self.states[variable as usize].slot as usize].entry,
                );
            }
            index += 1;
        }
        index
    }

    /// The first write in the loop or switch just opened.
    #[inline]
    pub const fn first_write(&self) -> usize {
        self.next_write
    }

    #[inline]
    pub const fn close_switch(&mut self, outer: &Outer) {
        self.close_slots(outer, false);
    }

    /// Returns whether the continuing block is reached.
    #[inline]
    pub const fn start_continuing(&mut self, outer: &Outer) -> bool {
        if self.last_continue == 0 {
            return false;
        }
        let mut index = outer.slot_count;
        while index < self.slot_count {
            let variable = self.slots[index as usize].variable;
            self.gather(variable);
            self.assign(variable, self.slots[index as usize].continued);
            index += 1;
        }
        true
    }

    /// Closes the loop that starts at `start`.
    #[inline]
    pub const fn close_loop(&mut self, outer: &Outer, start: u32, iterates: bool) {
        let mut index = outer.slot_count;
        while iterates && index < self.slot_count {
            let slot = &self.slots[index as usize];
            if slot.variable < start && slot.entry != 0 {
                self.graph.nodes[slot.entry as usize].second =
                    self.states[slot.variable as usize].value;
            }
            index += 1;
        }
        self.close_slots(outer, true);
        self.last_continue = outer.last_continue;
    }

    /// Gives each variable the values that it had at the `break`s. A switch passes those at its
    /// `continue`s on to the construct around it.
    #[inline]
    const fn close_slots(&mut self, outer: &Outer, is_loop: bool) {
        while self.slot_count > outer.slot_count {
            self.slot_count -= 1;
            self.gather(self.slots[self.slot_count as usize].variable);
            let slot = self.slots[self.slot_count as usize];
            if !is_loop && slot.outer != 0 {
                let around = &mut self.slots[slot.outer as usize];
                around.continued = self.graph.join(around.continued, slot.continued);
            }
            // An enclosing `if` saved the variable when the construct opened.
            let state = &mut self.states[slot.variable as usize];
            state.slot = slot.outer;
            state.value = slot.broken;
        }
        self.last_break = outer.last_break;
    }
}
