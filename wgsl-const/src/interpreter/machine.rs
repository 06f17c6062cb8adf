//! Runs a function for a group of invocations, the *lanes*, in lockstep.
//!
//! Each instruction is decoded once and then done for every active lane, which is what makes the
//! interpreter fast. It also makes barriers, subgroups and derivatives plain instructions: where the
//! specification has invocations meet, they are at the same instruction already.

/// Runs `$body` for each active lane, with `$frame` as the index of its first cell.
macro_rules! each_lane {
    ($machine:ident, |$frame:ident| $body:expr) => {{
        let mut nth = 0;
        while nth < $machine.active_count {
            let $frame = $machine.active[nth];
            nth += 1;
            $body;
        }
    }};
}

mod arithmetic;
mod collective;
mod flow;
mod formula;
mod memory;
mod races;
mod sampling;
mod texture;

#[cfg(feature = "runtime")]
pub use flow::QUAD;
pub use races::{Mark, Scope};

use super::finding::{Finding, What};
use super::number::Number;
use super::plan::{PLACE_CELLS, Plan, Slot, header};
use super::resource::Resource;
use super::settings::{Fault, Response, Settings};
use crate::ir::{Builtin, FAMILIES, Family, Global, Inst, List, Module, Op, Space, Value};

/// Moving this many cells counts as one more step.
const CELLS_PER_STEP: usize = 16;

/// The state of a run.
pub struct Machine<'a, 'r> {
    module: &'a Module<'a>,
    pub plan: &'a Plan<'a>,
    slots: &'a [Slot],
    /// The lanes' frames, one after another.
    pub cells: &'a mut [u64],
    pub resources: &'a mut [Resource<'r>],
    responses: [Response; Fault::COUNT],
    step_limit: u64,
    pub subgroup_size: usize,

    lanes: usize,
    /// The frames of the active lanes, in order.
    active: &'a mut [usize],
    active_count: usize,
    /// The instruction being run, its function, and the end of that.
    at: usize,
    function: usize,
    end: usize,
    /// The first instruction at which a lane waits.
    wake: usize,

    /// The number, in the whole run, of the first lane's invocation.
    first_invocation: u32,
    /// How many barriers of each scope have been passed.
    epochs: [u32; 3],
    error: Option<Finding>,
    /// The first of each fault that is warned of.
    pub warnings: [Option<Finding>; Fault::COUNT],
}

impl<'a, 'r> Machine<'a, 'r> {
    /// A machine with as many lanes as `active` is long. `cells` must be zero, and hold their frames.
    #[inline]
    pub const fn new(
        plan: &'a Plan<'a>,
        (cells, active): (&'a mut [u64], &'a mut [usize]),
        resources: &'a mut [Resource<'r>],
        settings: &Settings,
        default_steps: u64,
    ) -> Self {
        let mut machine = Self {
            module: plan.module,
            plan,
            slots: plan.slots,
            cells,
            resources,
            responses: settings.responses,
            step_limit: settings.steps_or(default_steps),
            subgroup_size: settings.subgroup_size as usize,
            lanes: active.len(),
            active,
            active_count: 0,
            at: 0,
            function: 0,
            end: 0,
            wake: 0,
            first_invocation: 0,
            epochs: [0; 3],
            error: None,
            warnings: [None; Fault::COUNT],
        };
        machine.activate_all();
        machine.write_constants();
        machine
    }

    #[inline]
    const fn activate_all(&mut self) {
        let mut lane = 0;
        while lane < self.lanes {
            let frame = lane * self.plan.frame;
            self.active[lane] = frame;
            self.cells[frame + header::WAITS_AT] = 0;
            self.cells[frame + header::LANE] = lane as u64;
            self.cells[frame + header::IS_HELPER] = 0;
            lane += 1;
        }
        (self.active_count, self.wake) = (lane, usize::MAX);
    }

    #[inline]
    const fn write_constants(&mut self) {
        let mut index = 1;
        while index < self.plan.constants {
            let at = self.slots[index].at;
            match self.module.values[index].op {
                Op::Scalar(bits) => self.fill(at, 1, bits),
                Op::Composite(parts) => self.join(at, parts),
                _ => {}
            }
            index += 1;
        }
    }

    /// Makes `global` stand for a resource that ends at `end`, or for `end` resources of a binding array.
    #[cfg(feature = "runtime")]
    #[inline]
    pub const fn bind(&mut self, global: &Global, resource: usize, end: u64) {
        let at = self.slots[global.value.0 as usize].at;
        self.fill(at, 1, (resource as u64) << 32);
        self.fill(at + 1, 1, end);
    }

    /// Readies some lanes for new invocations, numbered from `first_invocation`. Their arguments come next.
    #[inline]
    pub const fn reset(&mut self, first_invocation: u32, lanes: usize) {
        (self.first_invocation, self.lanes) = (first_invocation, lanes);
        self.activate_all();
        let mut uses = self.module.functions[self.plan.root].globals;
        while uses.start < uses.end {
            let used = self.module.global_uses[uses.start as usize].global;
            if let Global {
                space: Space::Private,
                value,
                init,
                ty,
                ..
            } = self.module.globals[used.0 as usize]
            {
                self.declare(self.slots[value.0 as usize].at, self.plan.cells(ty), init);
            }
            uses.start += 1;
        }
    }

    /// Runs the function to its end.
    #[inline]
    pub const fn run(&mut self) -> Result<(), Finding> {
        let (values, mut steps) = (self.module.values, 0);
        self.at = self.enter(self.plan.root);
        loop {
            if self.active_count == 0 {
                self.at = if self.wake < self.end {
                    self.wake
                } else {
                    self.end
                };
            }
            if self.at == self.wake {
                self.rouse();
            }
            if self.at == self.end {
                if self.function == self.plan.root {
                    return Ok(());
                }
                self.at = self.leave();
                continue;
            }
            let slot = &self.slots[self.at];
            if slot.is_alias {
                self.at += 1;
                continue;
            }
            steps += self.active_count as u64 * (1 + slot.len / CELLS_PER_STEP) as u64;
            if steps > self.step_limit {
                self.stop(What::Steps(self.step_limit));
            }
            let next = self.step(&values[self.at], slot);
            if let Some(error) = self.error {
                return Err(error);
            }
            self.at = next;
        }
    }

    /// Does one instruction, and gives the next.
    #[inline]
    const fn step(&mut self, inst: &Inst, slot: &Slot) -> usize {
        match inst.op {
            Op::Load(place) => self.load(place, slot),
            Op::Binary(op, left, right) => self.binary(op, left, right, slot),
            Op::Member { base, .. } => self.member(base, slot),
            Op::Index { base, index, .. } => self.index(inst, base, index, slot),
            Op::Builtin(builtin, arguments) => self.builtin(inst, builtin, arguments, slot),
            Op::Convert(value) => self.convert(value, inst.ty, slot),
            Op::Store { place, value } => self.store(place, &self.slots[value.0 as usize]),
            Op::Swizzle { vector, components } => {
                let (from, mut index) = (self.cell(vector), 0);
                while index < slot.len {
                    self.copy(
                        slot.at + index,
                        from + (components >> (2 * index) & 3) as usize,
                        1,
                    );
                    index += 1;
                }
            }
            Op::Splat(scalar) => {
                let mut index = 0;
                while index < slot.len {
                    self.copy(slot.at + index, self.cell(scalar), 1);
                    index += 1;
                }
            }
            Op::Construct(parts) => self.join(slot.at, parts),
            Op::Bitcast(value) => self.repack(value, inst.ty, slot),
            Op::Unary(op, value) => self.unary(op, value, slot),
            Op::Logical { right, .. } => self.copy(slot.at, self.cell(right), 1),
            Op::Texture(builtin, call) => {
                self.texture(builtin, &self.module.texture_calls[call as usize], slot);
            }
            Op::Var { init, .. } => self.declare(slot.at, self.plan.cells(inst.ty), init),
            _ => return self.flow(&inst.op, slot),
        }
        self.at + 1
    }

    #[inline]
    const fn builtin(&mut self, inst: &Inst, builtin: Builtin, arguments: List, slot: &Slot) {
        let first = if arguments.start < arguments.end {
            self.module.operands[arguments.start as usize]
        } else {
            Value::NONE
        };
        match FAMILIES[builtin as usize] {
            Family::Pure => self.pure(builtin, first, arguments, slot),
            Family::Memory => self.measure(inst, builtin, first, arguments, slot),
            Family::Atomic => self.atomic(builtin, first, arguments, slot),
            Family::Barrier => self.barrier(builtin, first, slot),
            Family::Derivative => self.derivative(builtin, first, slot),
            Family::Subgroup => self.subgroup(builtin, first, arguments, slot),
            Family::Texture | Family::Ray => self.stop(What::Unsupported),
        }
    }

    /// The first cell of a value.
    #[inline]
    const fn cell(&self, value: Value) -> usize {
        self.slots[value.0 as usize].at
    }

    /// The type of a value's components.
    #[inline]
    const fn number(&self, value: Value) -> &'static Number {
        Number::of(self.module.values[value.0 as usize].ty)
    }

    #[inline]
    const fn copy(&mut self, to: usize, from: usize, len: usize) {
        let mut index = 0;
        while index < len {
            each_lane!(self, |frame| self.cells[frame + to + index] =
                self.cells[frame + from + index]);
            index += 1;
        }
    }

    /// Copies between cells of any frames.
    #[inline]
    const fn copy_cells(&mut self, to: usize, from: usize, len: usize) {
        let mut index = 0;
        while index < len {
            self.cells[to + index] = self.cells[from + index];
            index += 1;
        }
    }

    #[inline]
    const fn fill(&mut self, at: usize, len: usize, bits: u64) {
        let mut cell = at;
        while cell < at + len {
            each_lane!(self, |frame| self.cells[frame + cell] = bits);
            cell += 1;
        }
    }

    /// Puts the values of a list one after another.
    #[inline]
    const fn join(&mut self, mut to: usize, mut parts: List) {
        while parts.start < parts.end {
            let part = self.plan.argument(parts, 0);
            self.copy(to, part.at, part.len);
            (to, parts.start) = (to + part.len, parts.start + 1);
        }
    }

    /// Sets up the variable at `at`, which holds `len` cells.
    #[inline]
    const fn declare(&mut self, at: usize, len: usize, init: Value) {
        let memory = at + PLACE_CELLS;
        self.fill(at, 1, memory as u64);
        match init {
            Value::NONE => self.fill(memory, len, 0),
            _ => self.copy(memory, self.cell(init), len),
        }
    }

    #[inline]
    const fn finding(&self, frame: usize, what: What) -> Option<Finding> {
        Some(Finding {
            what,
            at: self.at as u32,
            invocation: self.invocation(frame),
        })
    }

    #[inline]
    const fn invocation(&self, frame: usize) -> u32 {
        self.first_invocation + self.cells[frame + header::LANE] as u32
    }

    #[inline]
    const fn is_helper(&self, frame: usize) -> bool {
        self.cells[frame + header::IS_HELPER] != 0
    }

    /// Ends the run after this instruction.
    #[cold]
    #[inline]
    const fn stop(&mut self, what: What) {
        self.error = self.finding(self.active[0], what);
    }

    /// Responds to a fault of one lane. What a helper computes is thrown away, so it has none.
    #[cold]
    #[inline]
    const fn fault(&mut self, frame: usize, fault: Fault, what: What) {
        let finding = self.finding(frame, what);
        let kept = match self.responses[fault as usize] {
            _ if self.is_helper(frame) => return,
            Response::Deny => &mut self.error,
            Response::Warn => &mut self.warnings[fault as usize],
            Response::Allow => return,
        };
        if kept.is_none() {
            *kept = finding;
        }
    }
}
