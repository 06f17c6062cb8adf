//! Gives each value its cells in an invocation's frame, before anything runs.
//!
//! A cell is a `u64` that holds one scalar, and a composite is its scalars in order. WGSL has no
//! recursion, so one frame has room for every function. A statement's intermediate results share
//! their cells with those of the function's other statements.
//!
//! A place, texture or sampler is two cells. The first is the index of its cell if it is in function
//! or private memory, which the frame holds. Otherwise it is a resource's index times 2^32 plus an
//! offset in bytes, and the second is the offset at which a runtime-sized part ends.

use crate::base::support::arenas;
use crate::ir::{
    FUNCTIONS_PER_UNIT, Function, Inst, List, MEMBERS_PER_UNIT, Module, Op, Space, TYPES_PER_UNIT,
    TypeId, TypeKind, VALUES_PER_UNIT, Value, has_shape, lanes,
};

/// The cells with which a frame starts. The first four are zero, and stand for `Value::NONE`.
pub mod header {
    /// The instruction at which the invocation waits, or 0 if it is active.
    pub const WAITS_AT: usize = 4;
    /// Its number among those that run together.
    pub const LANE: usize = 5;
    /// Whether it is a helper, which writes no shared memory.
    pub const IS_HELPER: usize = 6;
    pub const LEN: usize = 7;
}

pub const PLACE_CELLS: usize = 2;

/// What is known of a value or instruction.
#[derive(Clone, Copy)]
pub struct Slot {
    /// Its first cell.
    pub at: usize,
    /// Its cells, or for a statement those that it moves.
    pub len: usize,
    /// For `Break`, `Continue`, `BreakUnless`, `BreakIf` and `ShortCircuit`, where it leads. For
    /// `Loop` and `Switch`, the one around it. For a `Member` place, its offset.
    pub link: usize,
    /// Whether it is only another name for cells, so that there is nothing to run.
    pub is_alias: bool,
}

/// What is known of a function.
#[derive(Clone, Copy)]
pub struct Routine {
    pub is_reached: bool,
    /// The cell that says where it was called from. Its result follows.
    pub caller: usize,
}

arenas! {
    slots: Slot = Slot { at: 0, len: 0, link: 0, is_alias: false }; VALUES_PER_UNIT,
    routines: Routine = Routine { is_reached: false, caller: 0 }; FUNCTIONS_PER_UNIT,
    type_cells: usize = 0; TYPES_PER_UNIT,
    member_cells: usize = 0; MEMBERS_PER_UNIT,
}

/// The frame of one function and all that it calls. Counts of cells saturate.
pub struct Plan<'a> {
    pub module: &'a Module<'a>,
    /// The function that is run.
    pub root: usize,
    pub slots: &'a mut [Slot],
    pub routines: &'a mut [Routine],
    type_cells: &'a mut [usize],
    /// For each member, the cells before it in its structure.
    pub member_cells: &'a mut [usize],
    /// The values before this are module-scope ones.
    pub constants: usize,
    /// The cells of a frame.
    pub frame: usize,
    /// The first free cell.
    next: usize,
}

impl<'a> Plan<'a> {
    #[inline]
    pub const fn new(module: &'a Module<'a>, root: usize, arenas: Arenas<'a>) -> Self {
        let mut plan = Self {
            module,
            root,
            slots: arenas.slots,
            routines: arenas.routines,
            type_cells: arenas.type_cells,
            member_cells: arenas.member_cells,
            constants: 1,
            frame: 0,
            next: header::LEN,
        };
        plan.measure_types();
        plan.place_module_scope();
        plan.routines[root].is_reached = true;
        let mut function = root + 1;
        while function > 0 {
            function -= 1;
            if plan.routines[function].is_reached {
                plan.next = plan.frame;
                plan.place_function(function);
            }
        }
        plan
    }

    /// The cells of a value of type `ty`.
    #[inline]
    pub const fn cells(&self, ty: TypeId) -> usize {
        if has_shape!(ty) {
            lanes!(ty) as usize
        } else {
            self.type_cells[ty.0 as usize]
        }
    }

    /// The first cell of a function's result.
    #[inline]
    pub const fn result(&self, function: usize) -> usize {
        self.routines[function].caller + 1
    }

    /// The slot of the value at `index` of a list.
    #[inline]
    pub const fn argument(&self, list: List, index: u32) -> Slot {
        if list.start + index < list.end {
            self.slots[self.module.operands[(list.start + index) as usize].0 as usize]
        } else {
            self.slots[0]
        }
    }

    #[inline]
    const fn measure_types(&mut self) {
        let (types, mut index) = (self.module.types, TypeId::SHAPED);
        while index < types.len() {
            self.type_cells[index] = match types[index].kind {
                TypeKind::Void => 0,
                TypeKind::Atomic(_) => 1,
                TypeKind::Array { element, count, .. } => {
                    self.cells(element).saturating_mul(count as usize)
                }
                TypeKind::Struct { members, .. } => {
                    let (mut member, mut cells) = (members.start as usize, 0_usize);
                    while member < members.end as usize {
                        self.member_cells[member] = cells;
                        cells = cells.saturating_add(self.cells(self.module.members[member].ty));
                        member += 1;
                    }
                    cells
                }
                _ => PLACE_CELLS,
            };
            index += 1;
        }
    }

    #[inline]
    const fn take(&mut self, len: usize) -> Slot {
        let at = self.next;
        self.next = at.saturating_add(len);
        if self.next > self.frame {
            self.frame = self.next;
        }
        Slot {
            at,
            len,
            link: 0,
            is_alias: false,
        }
    }

    /// The cells of a place, then those of the memory that it is.
    #[inline]
    const fn take_variable(&mut self, ty: TypeId) -> Slot {
        self.take(self.cells(ty).saturating_add(PLACE_CELLS))
            .cut(PLACE_CELLS)
    }

    #[inline]
    const fn place_module_scope(&mut self) {
        let module = self.module;
        while self.constants < module.first_instruction as usize {
            let inst = &module.values[self.constants];
            self.slots[self.constants] = match inst.op {
                Op::None => break,
                Op::Global(_) => self.slots[0],
                _ => self.take(self.cells(inst.ty)),
            };
            self.constants += 1;
        }
        let mut uses = module.functions[self.root].globals;
        while uses.start < uses.end {
            let global = &module.globals[module.global_uses[uses.start as usize].global.0 as usize];
            self.slots[global.value.0 as usize] = match global.space {
                Space::Private => self.take_variable(global.ty),
                _ => self.take(PLACE_CELLS),
            };
            uses.start += 1;
        }
        self.take(0);
    }

    #[inline]
    const fn place_function(&mut self, function: usize) {
        let Function { body, result, .. } = self.module.functions[function];
        self.routines[function].caller = self.take(self.cells(result).saturating_add(1)).at;
        // The cells below `kept` belong to declarations. `open` is the innermost loop or switch.
        let (mut at, mut kept, mut open) = (body.start as usize, self.next, 0);
        while at < body.end as usize {
            let inst = &self.module.values[at];
            if let Op::Call(callee, _) = inst.op {
                self.routines[callee.0 as usize].is_reached = true;
            }
            self.slots[at] = match inst.op {
                Op::ShortCircuit { .. } => self.take(1),
                // Rust's memory is copied to the frame and back.
                Op::Param { .. }
                    if function == self.root
                        && matches!(inst.space, Space::Function | Space::Private) =>
                {
                    self.take_variable(inst.ty)
                }
                _ if inst.ty.0 == TypeId::VOID.0 => {
                    self.next = kept;
                    self.statement(at, &mut open)
                }
                _ => self.value(at, inst),
            };
            if let Op::Param { .. } | Op::Var { .. } | Op::Let { .. } = inst.op {
                kept = self.next;
            }
            at += 1;
        }
    }

    #[inline]
    const fn value(&mut self, at: usize, inst: &Inst) -> Slot {
        let is_place = !matches!(inst.space, Space::None);
        let len = if is_place {
            PLACE_CELLS
        } else {
            self.cells(inst.ty)
        };
        match inst.op {
            Op::Var { .. } => self.take_variable(inst.ty),
            Op::Let { value, .. } => self.alias(value, 0, len),
            Op::Bitcast(value) if self.slots[value.0 as usize].len == len => {
                self.alias(value, 0, len)
            }
            Op::Member { base, index } => {
                let TypeKind::Struct { members, .. } = *self.kind_of(base) else {
                    panic!("only a structure has members")
                };
                let member = (members.start + index) as usize;
                let link = match inst.space {
                    Space::None => return self.alias(base, self.member_cells[member], len),
                    Space::Function | Space::Private => self.member_cells[member],
                    _ => self.module.members[member].offset as usize,
                };
                Slot {
                    link,
                    ..self.take(len)
                }
            }
            Op::Index { base, index, .. }
                if !is_place
                    && let Op::Scalar(index) = self.module.values[index.0 as usize].op
                    && index < (self.slots[base.0 as usize].len / len) as u64 =>
            {
                self.alias(base, index as usize * len, len)
            }
            Op::Logical { start, .. } => {
                self.slots[start.0 as usize].link = at + 1;
                self.slots[start.0 as usize]
            }
            _ => self.take(len),
        }
    }

    #[inline]
    pub const fn kind_of(&self, value: Value) -> &'a TypeKind {
        &self.module.types[self.module.values[value.0 as usize].ty.0 as usize].kind
    }

    #[inline]
    const fn alias(&self, whole: Value, skipped: usize, len: usize) -> Slot {
        let at = self.slots[whole.0 as usize].at.saturating_add(skipped);
        Slot {
            at,
            len,
            link: 0,
            is_alias: true,
        }
    }

    #[inline]
    const fn statement(&self, at: usize, open: &mut usize) -> Slot {
        let (mut slot, values) = (self.slots[0], self.module.values);
        match values[at].op {
            Op::Store { value, .. } | Op::Return(value) => {
                slot.len = self.slots[value.0 as usize].len;
            }
            Op::Loop { .. } | Op::Switch { .. } => (slot.link, *open) = (*open, at),
            Op::End { start, .. } if start.0 as usize == *open => *open = self.slots[*open].link,
            Op::Break | Op::BreakUnless(_) | Op::BreakIf(_) => {
                if let Op::Loop { end, .. } | Op::Switch { end, .. } = values[*open].op {
                    slot.link = end.0 as usize + 1;
                }
            }
            Op::Continue => {
                let mut around = *open;
                slot.link = loop {
                    match values[around].op {
                        Op::Loop { continuing, .. } => break continuing.0 as usize,
                        _ => around = self.slots[around].link,
                    }
                };
            }
            _ => {}
        }
        slot
    }
}

impl Slot {
    #[inline]
    const fn cut(self, len: usize) -> Self {
        Self { len, ..self }
    }

    /// The cell of a component. A scalar stands for every component.
    #[inline]
    pub const fn component(&self, index: usize) -> usize {
        if self.len > 1 {
            self.at + index
        } else {
            self.at
        }
    }
}
