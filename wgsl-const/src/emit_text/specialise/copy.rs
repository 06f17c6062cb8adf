//! Writes the copy of a function for one signature: its parameters, then the place and `let` of each
//! pointer that is no longer one, then its statements, which all move by the same distance.

use super::{Full, Node, Pass, Used, reserve};
use crate::base::support::{attempt, copy_to, slice};
use crate::ir::{
    Function, FunctionId, Inst, Io, List, Op, Param, Space, TextureCall, TokenId, TypeId, Value,
};

/// Where the instructions of a function go.
#[derive(Clone, Copy)]
struct Move {
    /// The first instruction after the parameters, and the first of the copy that stands for it.
    from: u32,
    to: u32,
    /// Likewise for its texture calls.
    calls_from: u32,
    calls_to: u32,
}

/// `reserve` in one of the tables of a pass.
macro_rules! take {
    ($pass:ident.$table:ident, $count:expr) => {
        attempt!(reserve(
            &mut $pass.used.$table,
            $count,
            $pass.tables.$table.len()
        ))
    };
}

impl Pass<'_> {
    #[inline]
    pub(super) const fn copy_functions(&mut self) -> Result<(), Full> {
        let module = self.module;
        let Used {
            values,
            params,
            texture_calls,
            ..
        } = self.used;
        copy_to(self.tables.values, 0, slice(module.values, 0, values));
        copy_to(self.tables.operands, 0, module.operands);
        copy_to(self.tables.params, 0, slice(module.params, 0, params));
        copy_to(
            self.tables.texture_calls,
            0,
            slice(module.texture_calls, 0, texture_calls),
        );

        let mut index = 0;
        while index < module.functions.len() {
            let mut signature = self.tables.signatures[index].1;
            while signature != 0 {
                let (function, id) = (&module.functions[index], take!(self.functions, 1));
                self.tables.nodes[signature as usize].copy = FunctionId(id);
                self.tables.functions[id as usize] = attempt!(match self.tables.kept[index] {
                    Some(last_call) => self.keep(function, last_call),
                    None => {
                        attempt!(self.trace(function, signature));
                        self.copy_function(function)
                    }
                });
                signature = self.earlier(signature);
            }
            index += 1;
        }
        Ok(())
    }

    #[inline]
    const fn copy_function(&mut self, function: &Function) -> Result<Function, Full> {
        let mut copy = *function;
        (copy.body.start, copy.params.start) = (self.used.values, self.used.params);
        copy.callees.start = self.used.callees;
        attempt!(self.copy_parameters(function));
        attempt!(self.declare_pointers(function));

        let from = function.body.start + function.params.len();
        let calls = function.texture_calls;
        let by = Move {
            from,
            to: take!(self.values, function.body.end - from),
            calls_from: calls.start,
            calls_to: take!(self.texture_calls, calls.len()),
        };
        let mut at = 0;
        while at < calls.len() {
            let call = &self.module.texture_calls[(calls.start + at) as usize];
            self.tables.texture_calls[(by.calls_to + at) as usize] =
                attempt!(self.copy_texture_call(call, by));
            at += 1;
        }
        at = from;
        while at < function.body.end {
            self.tables.values[(at - from + by.to) as usize] = attempt!(self.copy_inst(at, by));
            at += 1;
        }

        (copy.body.end, copy.params.end) = (self.used.values, self.used.params);
        copy.callees.end = self.used.callees;
        copy.texture_calls = List {
            start: by.calls_to,
            end: self.used.texture_calls,
        };
        Ok(copy)
    }

    /// How many declarations of the name at `token` precede one more in this copy.
    #[inline]
    const fn declare(&mut self, token: TokenId) -> u32 {
        let name = self.module.lexed.name_of(token);
        let (copy, count) = &mut self.tables.declared[name.0 as usize];
        if *copy != self.used.functions {
            (*copy, *count) = (self.used.functions, 0);
        }
        *count += 1;
        *count - 1
    }

    /// Copies the parameters. For a pointer it leaves room for the operands of its path.
    #[inline]
    const fn copy_parameters(&mut self, function: &Function) -> Result<(), Full> {
        let (first, mut at) = (self.used.values, function.params.start);
        while at < function.params.end {
            let mut param = self.module.params[at as usize];
            let (old, mut inst) = (param.value, self.module.values[param.value.0 as usize]);
            self.tables.moved[old.0 as usize] = Value(self.used.values);
            let mut count = 1;
            if self.is_shared(&inst) {
                count = self.tables.nodes[self.tables.paths[old.0 as usize] as usize].operands;
                (inst.space, inst.root) = (Space::None, Value::NONE);
                param = Param {
                    name: param.name,
                    io: Io::NONE,
                    ..Param::UNUSED
                };
            }
            while count > 0 {
                param.value = Value(take!(self.values, 1));
                inst.op = Op::Param {
                    index: param.value.0 - first,
                    duplicates: self.declare(inst.token),
                };
                if inst.root.0 != 0 {
                    inst.root = param.value;
                }
                self.tables.values[param.value.0 as usize] = inst;
                self.tables.params[take!(self.params, 1) as usize] = param;
                count -= 1;
            }
            at += 1;
        }
        Ok(())
    }

    /// Writes the place of each pointer from its path, and unless that is a whole variable, a `let`.
    #[inline]
    const fn declare_pointers(&mut self, function: &Function) -> Result<(), Full> {
        // From the value of a parameter in the copy to its entry in the table of parameters.
        let to_entry = self.used.values - self.used.params;
        let mut param = function.body.start as usize;
        while param < (function.body.start + function.params.len()) as usize {
            let inst = self.module.values[param];
            if self.is_shared(&inst) {
                let mut node = self.tables.nodes[self.tables.paths[param] as usize];
                let (steps, first) = (node.steps, take!(self.values, node.steps));
                let mut root = node;
                while root.parent != 0 {
                    root = self.tables.nodes[root.parent as usize];
                }
                let root = root.example;
                while node.parent != 0 {
                    let parent = self.tables.nodes[node.parent as usize];
                    let at = first + parent.steps;
                    let base = if at == first { root } else { Value(at - 1) };
                    let operand = self.tables.moved[param].0 + parent.operands;
                    self.tables.values[at as usize] = Inst {
                        op: attempt!(self.copy_step(&node, base, operand, to_entry)),
                        token: inst.token,
                        root,
                        ..self.module.values[node.example.0 as usize]
                    };
                    node = parent;
                }
                self.tables.moved[param] = root;
                if steps != 0 {
                    let at = take!(self.values, 1);
                    let op = Op::Let {
                        value: Value(at - 1),
                        duplicates: 0,
                    };
                    self.tables.values[at as usize] = Inst { op, root, ..inst };
                    self.tables.moved[param] = Value(at);
                }
            }
            param += 1;
        }
        Ok(())
    }

    /// The last step of a path, taken from `base` with the parameters from `operand` on.
    #[inline]
    const fn copy_step(
        &mut self,
        node: &Node,
        base: Value,
        operand: u32,
        to_entry: u32,
    ) -> Result<Op, Full> {
        let (values, operands) = (self.module.values, self.module.operands);
        Ok(match values[node.example.0 as usize].op {
            Op::Member { index, .. } => Op::Member { base, index },
            Op::Index {
                index, in_range, ..
            } => Op::Index {
                base,
                index: self.retype(operand, to_entry, values[index.0 as usize].ty),
                in_range,
            },
            Op::Builtin(view, arguments) => {
                let (start, mut position) = (take!(self.operands, arguments.len()), 1);
                self.tables.operands[start as usize] = base;
                while position < arguments.len() {
                    let ty = values[operands[(arguments.start + position) as usize].0 as usize].ty;
                    self.tables.operands[(start + position) as usize] =
                        self.retype(operand + position - 1, to_entry, ty);
                    position += 1;
                }
                let end = self.used.operands;
                Op::Builtin(view, List { start, end })
            }
            // The smaller size of a buffer.
            _ => Op::Let {
                value: base,
                duplicates: 0,
            },
        })
    }

    /// Gives the parameter for an operand of a path its type.
    #[inline]
    const fn retype(&mut self, param: u32, to_entry: u32, ty: TypeId) -> Value {
        self.tables.values[param as usize].ty = ty;
        self.tables.params[(param - to_entry) as usize].ty = ty;
        Value(param)
    }

    /// What stands for `value` in the copy.
    #[inline]
    const fn moved(&self, value: Value, by: Move) -> Value {
        if value.0 < self.module.first_instruction {
            value
        } else if value.0 < by.from {
            self.tables.moved[value.0 as usize]
        } else {
            Value(value.0 - by.from + by.to)
        }
    }

    #[inline]
    const fn copy_list(&mut self, list: List, by: Move) -> Result<List, Full> {
        let (start, mut position) = (take!(self.operands, list.len()), 0);
        while position < list.len() {
            let item = self.module.operands[(list.start + position) as usize];
            self.tables.operands[(start + position) as usize] = self.moved(item, by);
            position += 1;
        }
        let end = self.used.operands;
        Ok(List { start, end })
    }

    #[inline]
    const fn copy_texture_call(
        &mut self,
        call: &TextureCall,
        by: Move,
    ) -> Result<TextureCall, Full> {
        Ok(TextureCall {
            arguments: attempt!(self.copy_list(call.arguments, by)),
            texture: self.moved(call.texture, by),
            sampler: self.moved(call.sampler, by),
            coordinates: self.moved(call.coordinates, by),
            layer: self.moved(call.layer, by),
            level: self.moved(call.level, by),
            sample: self.moved(call.sample, by),
            bias: self.moved(call.bias, by),
            reference: self.moved(call.reference, by),
            ddx: self.moved(call.ddx, by),
            ddy: self.moved(call.ddy, by),
            texel: self.moved(call.texel, by),
            ..*call
        })
    }

    #[inline]
    const fn copy_inst(&mut self, at: u32, by: Move) -> Result<Inst, Full> {
        let mut inst = self.module.values[at as usize];
        inst.root = self.moved(inst.root, by);
        let is_shared = self.is_shared(&inst);
        if is_shared {
            inst.root = self.tables.values[inst.root.0 as usize].root;
        }
        if let Op::Var { duplicates, .. } | Op::Let { duplicates, .. } = &mut inst.op {
            *duplicates = self.declare(inst.token);
        }
        match &mut inst.op {
            Op::Load(only)
            | Op::Member { base: only, .. }
            | Op::Swizzle { vector: only, .. }
            | Op::Splat(only)
            | Op::Convert(only)
            | Op::Bitcast(only)
            | Op::Unary(_, only)
            | Op::ShortCircuit { left: only, .. }
            | Op::Var { init: only, .. }
            | Op::Let { value: only, .. }
            | Op::Ignore(only)
            | Op::Else { end: only }
            | Op::Case { next: only, .. }
            | Op::BreakUnless(only)
            | Op::BreakIf(only)
            | Op::End { start: only, .. }
            | Op::Return(only) => *only = self.moved(*only, by),
            Op::Binary(_, first, second)
            | Op::Index {
                base: first,
                index: second,
                ..
            }
            | Op::Logical {
                start: first,
                right: second,
            }
            | Op::Store {
                place: first,
                value: second,
            }
            | Op::If {
                condition: first,
                next: second,
            }
            | Op::Switch {
                selector: first,
                end: second,
            }
            | Op::Loop {
                continuing: first,
                end: second,
                ..
            } => {
                (*first, *second) = (self.moved(*first, by), self.moved(*second, by));
            }
            Op::Builtin(_, list) | Op::Construct(list) => {
                *list = attempt!(self.copy_list(*list, by));
                if is_shared {
                    self.pin_operands(*list);
                }
            }
            Op::Call(callee, arguments) => {
                *callee = self.tables.nodes[self.tables.paths[at as usize] as usize].copy;
                *arguments = attempt!(self.copy_arguments(*arguments, by));
                self.tables.callees[take!(self.callees, 1) as usize] = *callee;
            }
            Op::Texture(_, call) => *call = *call - by.calls_from + by.calls_to,
            Op::Continuing { .. } | Op::Break | Op::Continue | Op::Discard => {}
            Op::Scalar(_)
            | Op::Composite(_)
            | Op::Zero
            | Op::Global(_)
            | Op::Param { .. }
            | Op::None => {
                panic!("this is no statement or expression")
            }
        }
        Ok(inst)
    }

    /// Has the offset and size of a view kept, since a call may use them again.
    #[inline]
    const fn pin_operands(&mut self, List { mut start, end }: List) {
        while start + 1 < end {
            start += 1;
            let operand = self.tables.operands[start as usize].0;
            let inst = &mut self.tables.values[operand as usize];
            inst.pinned |= operand >= self.module.first_instruction
                && !matches!(inst.op, Op::Let { .. } | Op::Param { .. });
        }
    }

    /// Copies the arguments of a call, with the operands of its path for each pointer.
    #[inline]
    const fn copy_arguments(&mut self, mut arguments: List, by: Move) -> Result<List, Full> {
        let start = self.used.operands;
        while arguments.start < arguments.end {
            let argument = self.module.operands[arguments.start as usize];
            arguments.start += 1;
            let mut value = self.moved(argument, by);
            if !self.is_shared(&self.module.values[argument.0 as usize]) {
                self.tables.operands[take!(self.operands, 1) as usize] = value;
                continue;
            }
            let path = self.tables.paths[argument.0 as usize];
            take!(self.operands, self.tables.nodes[path as usize].operands);
            let (operands, mut at) = (&mut *self.tables.operands, self.used.operands as usize);
            loop {
                value = match self.tables.values[value.0 as usize].op {
                    Op::Let { value: base, .. } | Op::Member { base, .. } => base,
                    Op::Index { base, index, .. } => {
                        at -= 1;
                        operands[at] = index;
                        base
                    }
                    Op::Builtin(_, List { start, mut end }) => {
                        while end > start + 1 {
                            (at, end) = (at - 1, end - 1);
                            operands[at] = operands[end as usize];
                        }
                        operands[start as usize]
                    }
                    _ => break,
                };
            }
        }
        let end = self.used.operands;
        Ok(List { start, end })
    }
}
