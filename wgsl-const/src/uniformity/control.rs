//! Building one function's graph, in one pass over its instructions.
//!
//! Control flow after a construct is what it was before, unless a jump leaves the construct: then
//! the invocations that parted inside it may stay apart.

use super::graph::Kind;
use super::tags::ParamTags;
use super::variables::{Outer, Variables};
use crate::base::support::slice;
use crate::ir::{Function, List, Module, Op, Space, Value};

/// The kinds of jump that leave a statement, apart from falling through.
#[derive(Clone, Copy)]
struct Jumps {
    breaks: bool,
    continues: bool,
    returns: bool,
}

impl Jumps {
    const NONE: Self = Self {
        breaks: false,
        continues: false,
        returns: false,
    };
}

/// An open `if`, `switch` or loop.
#[derive(Clone, Copy)]
pub struct Frame {
    /// Its first instruction, which is also the node of the control flow at the start of its parts.
    start: u32,
    /// The control flow before it.
    before: u32,
    /// The control flow at the ends of its finished arms or cases, or of a loop's body.
    ends: u32,
    /// The jumps out of the statements before it in its block.
    earlier: Jumps,
    /// For an `if` in its `else`, whether the first arm falls through. For a loop in its continuing
    /// block, whether that is reached.
    first_part_falls: Option<bool>,
    /// Whether it is a loop whose body is being built.
    in_loop_body: bool,
    /// For a switch, the first write of the current case.
    first_write: usize,
    variables: Outer,
}

impl Frame {
    pub const UNUSED: Self = Self {
        start: 0,
        before: 0,
        ends: 0,
        earlier: Jumps::NONE,
        first_part_falls: None,
        in_loop_body: false,
        first_write: 0,
        variables: Outer::NONE,
    };
}

struct Builder<'a, 'b> {
    module: &'a Module<'a>,
    variables: &'b mut Variables<'a>,
    /// The open constructs, from index 1 to `depth`.
    frames: &'b mut [Frame],
    depth: usize,
    /// The node of the current control flow.
    control: u32,
    /// Whether control can get here.
    reachable: bool,
    /// The jumps out of the innermost construct so far.
    jumps: Jumps,
}

/// Builds the graph of `function` and gives its pointer parameters their output nodes. Returns the
/// node of its result.
#[inline]
pub const fn build(
    function: &Function,
    variables: &mut Variables,
    frames: &mut [Frame],
    params: &mut [ParamTags],
) -> u32 {
    let module = variables.graph.module;
    variables.start_function();
    let mut builder = Builder {
        module,
        variables,
        frames,
        depth: 0,
        control: 0,
        reachable: true,
        jumps: Jumps::NONE,
    };
    let result = builder.body(function.body);
    if builder.reachable {
        variables.note_return();
    }
    let mut index = function.params.start as usize;
    while function.flags & Function::TAKES_POINTER != 0 && index < function.params.end as usize {
        params[index].pointee.node = variables.returned(module.params[index].value.0);
        index += 1;
    }
    result
}

impl Builder<'_, '_> {
    #[inline]
    const fn body(&mut self, body: List) -> u32 {
        let values = self.module.values;
        let (mut at, mut result) = (body.start, 0);
        let mut instructions = slice(values, at, body.len());
        while let [instruction, rest @ ..] = instructions {
            match instruction.op {
                Op::Load(place) => {
                    let place = &values[place.0 as usize];
                    if let Space::Function = place.space {
                        self.variables.graph.nodes[at as usize].first =
                            self.variables.states[place.root.0 as usize].value;
                    }
                }
                Op::Builtin(..) | Op::Texture(..) => {
                    self.variables.graph.nodes[at as usize].first = self.control
                }
                Op::Call(callee, arguments) => {
                    self.variables.graph.nodes[at as usize].first = self.control;
                    if self.module.functions[callee.0 as usize].flags & Function::TAKES_POINTER != 0
                    {
                        self.pass_pointers(at, arguments);
                    }
                }
                Op::Store { place, .. } => self.store(at, place),
                Op::Var { init, .. } => {
                    let value = self.variables.graph.join(init.0, self.control);
                    self.variables
                        .declare(at, value, self.frames[self.depth].in_loop_body);
                }
                Op::Param { index, .. } if matches!(instruction.space, Space::Function) => {
                    let pointee = self.variables.graph.add(Kind::PointeeOnEntry, index, 0);
                    self.variables.declare(at, pointee, false);
                }
                // A right side with side effects is like an `if`: its assignments may not happen.
                Op::ShortCircuit { left, .. } if instruction.pinned => self.open_if(at, left),
                Op::Logical { start, .. } if instruction.pinned => self.close(start, true),
                Op::ShortCircuit { left, .. } => self.branch(at, left),
                Op::Logical { start, .. } => {
                    self.control = self.variables.graph.nodes[start.0 as usize].first
                }
                Op::If { condition, .. } => self.open_if(at, condition),
                Op::Else { .. } => self.start_else(),
                Op::Switch { selector, end } => self.open_switch(at, selector, end),
                Op::Case { .. } => self.start_case(at),
                Op::Loop { end, .. } => self.open_loop(at, end),
                Op::Continuing { .. } => self.start_continuing(),
                Op::End {
                    start,
                    falls_through,
                } => self.close(start, falls_through),
                Op::BreakUnless(condition) | Op::BreakIf(condition) => {
                    self.branch(at, condition);
                    self.variables.note_break();
                }
                Op::Break => {
                    self.variables.note_break();
                    (self.jumps.breaks, self.reachable) = (true, false);
                }
                Op::Continue => {
                    self.variables.note_continue();
                    (self.jumps.continues, self.reachable) = (true, false);
                }
                Op::Return(value) => {
                    let value = self.variables.graph.join(value.0, self.control);
                    result = self.variables.graph.join(result, value);
                    self.variables.note_return();
                    (self.jumps.returns, self.reachable) = (true, false);
                }
                _ => {}
            }
            instructions = rest;
            at += 1;
        }
        result
    }

    /// A store to part of a variable keeps the old value as well. No part has the type of the whole.
    #[inline]
    const fn store(&mut self, at: u32, place: Value) {
        let place = &self.module.values[place.0 as usize];
        if let Space::Function = place.space {
            let root = place.root.0;
            let node = &mut self.variables.graph.nodes[at as usize];
            node.first = self.control;
            if place.ty.0 != self.module.values[root as usize].ty.0 {
                node.second = self.variables.states[root as usize].value;
            }
            self.variables.assign(root, at);
        }
    }

    /// A call counts as assigning every variable that it gets a pointer to.
    #[inline]
    const fn pass_pointers(&mut self, call: u32, arguments: List) {
        let Module {
            values, operands, ..
        } = *self.module;
        // All the arguments are read before any is assigned, since two may point into one variable.
        let mut operand = arguments.start as usize;
        while operand < arguments.end as usize {
            let place = &values[operands[operand].0 as usize];
            if let Space::Function = place.space {
                let value = self.variables.states[place.root.0 as usize].value;
                self.variables.graph.pointees[operand] =
                    self.variables.graph.join(operands[operand].0, value);
            }
            operand += 1;
        }
        operand = arguments.start as usize;
        while operand < arguments.end as usize {
            let place = &values[operands[operand].0 as usize];
            if let Space::Function = place.space {
                let graph = &mut self.variables.graph;
                let after = graph.add(
                    Kind::PointeeAfterCall,
                    call,
                    operand as u32 - arguments.start,
                );
                let mut value = graph.join(after, self.control);
                if place.ty.0 != values[place.root.0 as usize].ty.0 {
                    value = graph.join(value, graph.pointees[operand]);
                }
                self.variables.assign(place.root.0, value);
            }
            operand += 1;
        }
    }

    #[inline]
    const fn branch(&mut self, at: u32, condition: Value) {
        self.control = self
            .variables
            .graph
            .set(at, Kind::Branch, self.control, condition.0);
    }

    #[inline]
    const fn open(&mut self, start: u32, variables: Outer) -> &mut Frame {
        self.depth += 1;
        let frame = &mut self.frames[self.depth];
        *frame = Frame {
            start,
            before: self.control,
            earlier: self.jumps,
            variables,
            ..Frame::UNUSED
        };
        self.jumps = Jumps::NONE;
        frame
    }

    #[inline]
    const fn open_if(&mut self, at: u32, condition: Value) {
        let outer = self.variables.open_if(at);
        self.open(at, outer);
        self.branch(at, condition);
    }

    #[inline]
    const fn start_else(&mut self) {
        let frame = &mut self.frames[self.depth];
        frame.ends = self.control;
        frame.first_part_falls = Some(self.reachable);
        (self.control, self.reachable) = (frame.start, true);
        self.variables.start_else();
    }

    #[inline]
    const fn open_switch(&mut self, at: u32, selector: Value, end: Value) {
        let outer = self.variables.open_breakable(at, end.0, false);
        self.open(at, outer).first_write = self.variables.first_write();
        self.branch(at, selector);
        self.reachable = false;
    }

    #[inline]
    const fn end_case(&mut self) {
        if self.reachable {
            self.variables.note_break();
        }
        let frame = &mut self.frames[self.depth];
        frame.ends = self.variables.graph.join(frame.ends, self.control);
    }

    #[inline]
    const fn start_case(&mut self, at: u32) {
        self.end_case();
        let frame = &mut self.frames[self.depth];
        frame.first_write = self
            .variables
            .start_case(frame.start, at, frame.first_write);
        (self.control, self.reachable) = (frame.start, true);
    }

    #[inline]
    const fn open_loop(&mut self, at: u32, end: Value) {
        let outer = self.variables.open_breakable(at, end.0, true);
        self.open(at, outer).in_loop_body = true;
        self.control = self.variables.graph.set(at, Kind::Join, self.control, 0);
    }

    #[inline]
    const fn start_continuing(&mut self) {
        if self.reachable {
            self.variables.note_continue();
        }
        let frame = &mut self.frames[self.depth];
        frame.ends = self.control;
        frame.in_loop_body = false;
        self.reachable = self.variables.start_continuing(&frame.variables);
        frame.first_part_falls = Some(self.reachable);
    }

    #[inline]
    const fn close(&mut self, start: Value, falls_through: bool) {
        match self.module.values[start.0 as usize].op {
            Op::If { .. } | Op::ShortCircuit { .. } => self.close_if(),
            Op::Switch { .. } => {
                self.end_case();
                self.variables
                    .close_switch(&self.frames[self.depth].variables);
                self.jumps.breaks = false;
                self.control = self.frames[self.depth].ends;
            }
            _ => self.close_loop(),
        }
        let frame = &self.frames[self.depth];
        if !(self.jumps.breaks | self.jumps.continues | self.jumps.returns) {
            self.control = frame.before;
        }
        self.jumps.breaks |= frame.earlier.breaks;
        self.jumps.continues |= frame.earlier.continues;
        self.jumps.returns |= frame.earlier.returns;
        self.reachable = falls_through;
        self.depth -= 1;
    }

    #[inline]
    const fn close_if(&mut self) {
        if self.frames[self.depth].first_part_falls.is_none() {
            self.start_else();
        }
        let frame = &self.frames[self.depth];
        let first_falls = matches!(frame.first_part_falls, Some(true));
        self.variables
            .close_if(&frame.variables, first_falls, self.reachable);
        if self.jumps.breaks | self.jumps.continues | self.jumps.returns {
            self.control = self.variables.graph.join(frame.ends, self.control);
        }
    }

    #[inline]
    const fn close_loop(&mut self) {
        let frame = &self.frames[self.depth];
        let iterates = matches!(frame.first_part_falls, Some(true));
        self.variables
            .close_loop(&frame.variables, frame.start, iterates);
        if iterates {
            self.variables.graph.nodes[frame.start as usize].second = self.control;
        }
        self.control = if iterates { frame.start } else { frame.ends };
        (self.jumps.breaks, self.jumps.continues) = (false, false);
    }
}
