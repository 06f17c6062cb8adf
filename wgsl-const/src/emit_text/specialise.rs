//! Rids a module of the pointer parameters that a target cannot pass: all but those to function and
//! private memory, which WGSL's rule against aliasing lets a target copy in and out.
//!
//! A function that takes such pointers is copied for each *signature*: for every pointer, the
//! variable that it lies in and the *path* to it. The indices on that path become parameters, and the
//! pointer a `let`:
//!
//! ```text
//! f(&data.rows[i].sum)                 f(i)
//! fn f(p: ptr<storage, u32>) { .. }    fn f(p_1: u32) { let p = &data.rows[p_1].sum; .. }
//! ```
//!
//! The result has only the live functions, whose bodies are in no order, and is for a [`Writer`](super::Writer) with
//! [`no_references`](super::Quirks::no_references). It is not all trees: the place that was an
//! argument is left unused, and a call may use an index of a `let` again, which is kept by then.

mod copy;
mod kept;

use super::hash_of_pair;
use crate::base::limits::TOKENS_PER_UNIT;
use crate::base::support::{arenas, attempt, slice};
use crate::ir::diagnostic::{Diagnostic, Place};
use crate::ir::{
    FUNCTIONS_PER_UNIT, Function, FunctionId, Inst, List, Module, Op, Param, Space, TextureCall,
    Type, TypeKind, VALUES_PER_UNIT, Value,
};

arenas! {
    /// The tables of the result. The writer has room for no more values or functions than these.
    values: Inst = Inst::UNUSED; VALUES_PER_UNIT,
    functions: Function = Function::UNUSED; FUNCTIONS_PER_UNIT,
    /// The module's own operands come first, since its constants refer to them.
    operands: Value = Value::NONE; TOKENS_PER_UNIT * 4,
    params: Param = Param::UNUSED; TOKENS_PER_UNIT / 2,
    texture_calls: TextureCall = TextureCall::EMPTY; TOKENS_PER_UNIT / 5 + 1,
    callees: FunctionId = FunctionId(0); TOKENS_PER_UNIT / 2,
    nodes: Node = Node::ROOT; TOKENS_PER_UNIT,
    /// For each hash of a parent and a key, the latest node that has it.
    latest_nodes: u32 = 0; TOKENS_PER_UNIT,
    /// For each place in memory that cannot be passed, its path.
    paths: u32 = 0; VALUES_PER_UNIT,
    /// For each parameter of the function being copied, its value in the copy.
    moved: Value = Value::NONE; VALUES_PER_UNIT,
    /// For each function, the root of its signatures and the latest complete one.
    signatures: (u32, u32) = (0, 0); FUNCTIONS_PER_UNIT,
    /// For each function that is `kept`, its last call.
    kept: Option<Value> = None; FUNCTIONS_PER_UNIT,
    /// For each name, the copy that last declared it, and how often it did.
    declared: (u32, u32) = (0, 0); TOKENS_PER_UNIT,
}

/// A path, or the start of a signature, as its parent and one more step. Node 0 is none.
#[derive(Clone, Copy)]
pub struct Node {
    parent: u32,
    /// What tells it from its siblings. In a signature, it is a path.
    key: u64,
    /// The node before it that has the same hash.
    next: u32,
    /// In a path, a value of the module that takes this step.
    example: Value,
    /// In a path, how many steps and how many run-time operands it has up to here.
    steps: u32,
    operands: u32,
    /// In a complete signature, the one of the same function that was found before it.
    earlier: Option<u32>,
    /// In a complete signature, its copy.
    copy: FunctionId,
}

impl Node {
    const ROOT: Self = Self {
        parent: 0,
        key: 0,
        next: 0,
        example: Value::NONE,
        steps: 0,
        operands: 0,
        earlier: None,
        copy: FunctionId(0),
    };
}

/// The tables are too small.
struct Full;

/// How much of each table is in use.
struct Used {
    values: u32,
    functions: u32,
    operands: u32,
    params: u32,
    texture_calls: u32,
    callees: u32,
    nodes: u32,
}

struct Pass<'a> {
    module: &'a Module<'a>,
    remove: Remove,
    tables: Arenas<'a>,
    used: Used,
}

/// Which parameters a target cannot have.
#[derive(Clone, Copy)]
pub enum Remove {
    Pointers,
    /// Textures and samplers too. Each use of one is then a `Global`.
    PointersAndHandles,
}

impl Remove {
    /// Whether `inst` is something that cannot be passed.
    #[inline]
    const fn covers(self, module: &Module, inst: &Inst) -> bool {
        match inst.space {
            Space::Function | Space::Private => false,
            Space::None | Space::Handle => {
                matches!(self, Self::PointersAndHandles)
                    && module.types[inst.ty.0 as usize].flags & Type::HANDLE != 0
            }
            _ => true,
        }
    }

    #[inline]
    const fn affects(self, module: &Module, function: &Function) -> bool {
        if matches!(self, Self::Pointers) && function.flags & Function::TAKES_POINTER == 0 {
            return false;
        }
        let List { mut start, end } = function.params;
        while start < end {
            let param = module.params[start as usize].value;
            if self.covers(module, &module.values[param.0 as usize]) {
                return true;
            }
            start += 1;
        }
        false
    }
}

/// Whether a live function has a parameter that [`run`] would remove.
#[inline]
pub const fn is_needed(module: &Module, remove: Remove) -> bool {
    let mut functions = module.functions;
    while let [function, rest @ ..] = functions {
        if function.live && remove.affects(module, function) {
            return true;
        }
        functions = rest;
    }
    false
}

/// The specialised form of `module`.
#[inline]
pub const fn run<'a>(
    module: &'a Module<'a>,
    remove: Remove,
    tables: Arenas<'a>,
) -> Result<Module<'a>, Diagnostic> {
    // The copies go after all that the module has.
    let last = &module.functions[module.functions.len() - 1];
    let used = Used {
        values: last.body.end,
        functions: 0,
        operands: module.operands.len() as u32,
        params: last.params.end,
        texture_calls: last.texture_calls.end,
        callees: 0,
        nodes: 1,
    };
    let mut pass = Pass {
        module,
        remove,
        tables,
        used,
    };
    if pass.find_signatures().is_err() || pass.copy_functions().is_err() {
        let what = "the copies of functions that take pointers";
        return Err(Diagnostic::out_of_room(Place::Nowhere, what));
    }
    let Pass { tables, used, .. } = pass;
    Ok(Module {
        values: tables.values,
        operands: tables.operands,
        functions: slice(tables.functions, 0, used.functions),
        params: tables.params,
        texture_calls: tables.texture_calls,
        callees: tables.callees,
        ..*module
    })
}

/// Takes `count` more slots of a table that has `capacity`, and gives the first.
#[inline]
const fn reserve(used: &mut u32, count: u32, capacity: usize) -> Result<u32, Full> {
    if *used as usize + count as usize > capacity {
        return Err(Full);
    }
    *used += count;
    Ok(*used - count)
}

impl Pass<'_> {
    /// Whether `inst` is something that cannot be passed, and so has a path.
    #[inline]
    const fn is_shared(&self, inst: &Inst) -> bool {
        self.remove.covers(self.module, inst)
    }

    /// Goes through the functions from callers to callees, each once for every signature that it has.
    #[inline]
    const fn find_signatures(&mut self) -> Result<(), Full> {
        let (mut index, mut instructions) = (self.module.functions.len(), 0);
        while index > 0 {
            index -= 1;
            let function = &self.module.functions[index];
            if function.live && !self.remove.affects(self.module, function) {
                attempt!(self.signature(FunctionId(index as u32), List::EMPTY));
                if self.can_keep(function) {
                    self.tables.kept[index] = Some(attempt!(self.find_calls(function)));
                    continue;
                }
            }
            let mut signature = self.tables.signatures[index].1;
            while signature != 0 {
                // Signatures can multiply with each level of calls, so this gives up early.
                let capacity = self.tables.values.len();
                attempt!(reserve(&mut instructions, function.body.len(), capacity));
                attempt!(self.trace(function, signature));
                signature = self.earlier(signature);
            }
        }
        Ok(())
    }

    #[inline]
    const fn earlier(&self, signature: u32) -> u32 {
        self.tables.nodes[signature as usize].earlier.unwrap()
    }

    /// Finds the path of each place of `function` under `signature`. In its place among the paths,
    /// each call gets its own signature.
    #[inline]
    const fn trace(&mut self, function: &Function, mut signature: u32) -> Result<(), Full> {
        let values = self.module.values;
        let mut at = function.body.start + function.params.len();
        let mut param = at;
        while param > function.body.start {
            param -= 1;
            if self.is_shared(&values[param as usize]) {
                let node = &self.tables.nodes[signature as usize];
                (self.tables.paths[param as usize], signature) = (node.key as u32, node.parent);
            }
        }
        while at < function.body.end {
            let inst = &values[at as usize];
            self.tables.paths[at as usize] = match inst.op {
                Op::Call(callee, arguments) => attempt!(self.signature(callee, arguments)),
                _ if self.is_shared(inst) => attempt!(self.step(Value(at))),
                _ => 0,
            };
            at += 1;
        }
        Ok(())
    }

    /// The path of a place that has been traced, or of a variable.
    #[inline]
    const fn path(&mut self, place: Value) -> Result<u32, Full> {
        if self.tables.paths[place.0 as usize] == 0 {
            self.tables.paths[place.0 as usize] = attempt!(self.add(Node {
                example: place,
                ..Node::ROOT
            }));
        }
        Ok(self.tables.paths[place.0 as usize])
    }

    /// The path of the instruction `place`, from that of the place that it lies in.
    #[inline]
    const fn step(&mut self, place: Value) -> Result<u32, Full> {
        let (values, operands) = (self.module.values, self.module.operands);
        let inst = &values[place.0 as usize];
        let (base, key, count) = match inst.op {
            Op::Let { value, .. } => return self.path(value),
            Op::Member { base, index } => (base, index as u64, 0),
            Op::Index {
                base,
                index,
                in_range,
            } => {
                let key = (values[index.0 as usize].ty.index() as u64) << 1 | in_range as u64;
                (base, key, 1)
            }
            // A view, by its type and those of its offset and size.
            Op::Builtin(_, List { start, end }) => {
                let (mut key, mut at) = ((inst.ty.index() as u64) << 32, start + 1);
                while at < end {
                    let ty = values[operands[at as usize].0 as usize].ty;
                    key |= (ty.index() as u64) << (16 * (at - start - 1));
                    at += 1;
                }
                (operands[start as usize], key, end - start - 1)
            }
            _ => panic!("no other instruction is a place in shared memory"),
        };
        let parent = attempt!(self.path(base));
        self.child(parent, key, place, count)
    }

    /// The signature of a call, which is added to those of its callee if it is new.
    #[inline]
    const fn signature(&mut self, callee: FunctionId, arguments: List) -> Result<u32, Full> {
        let (module, index) = (self.module, callee.0 as usize);
        if self.tables.signatures[index].0 == 0 {
            self.tables.signatures[index].0 = attempt!(self.add(Node::ROOT));
        }
        let (mut signature, mut position) = (self.tables.signatures[index].0, 0);
        let count = arguments.len();
        while position < count {
            let param = Value(module.functions[index].body.start + position);
            let inst @ &Inst { ty, .. } = &module.values[param.0 as usize];
            if self.is_shared(inst) {
                let argument = module.operands[(arguments.start + position) as usize];
                let mut path = attempt!(self.path(argument));
                // A parameter that gives a buffer a smaller size is one more step.
                let example = self.tables.nodes[path as usize].example;
                if matches!(module.types[ty.0 as usize].kind, TypeKind::Buffer)
                    && module.values[example.0 as usize].ty.0 != ty.0
                {
                    path = attempt!(self.child(path, (ty.index() as u64) << 32, param, 0));
                }
                signature = attempt!(self.child(signature, path as u64, Value::NONE, 0));
            }
            position += 1;
        }
        let node = &mut self.tables.nodes[signature as usize];
        if node.earlier.is_none() {
            node.earlier = Some(self.tables.signatures[index].1);
            self.tables.signatures[index].1 = signature;
        }
        Ok(signature)
    }

    /// The child of `parent` that has `key`. A new one has so many more run-time `operands`.
    #[inline]
    const fn child(
        &mut self,
        parent: u32,
        key: u64,
        example: Value,
        operands: u32,
    ) -> Result<u32, Full> {
        let hash = hash_of_pair(parent, key, self.tables.latest_nodes.len());
        let next = self.tables.latest_nodes[hash];
        let mut child = next;
        while child != 0
            && let node = &self.tables.nodes[child as usize]
            && (node.key != key || node.parent != parent)
        {
            child = node.next;
        }
        if child == 0 {
            let above = self.tables.nodes[parent as usize];
            child = attempt!(self.add(Node {
                parent,
                key,
                next,
                example,
                steps: above.steps + 1,
                operands: above.operands + operands,
                ..Node::ROOT
            }));
            self.tables.latest_nodes[hash] = child;
        }
        Ok(child)
    }

    #[inline]
    const fn add(&mut self, node: Node) -> Result<u32, Full> {
        let at = attempt!(reserve(&mut self.used.nodes, 1, self.tables.nodes.len()));
        self.tables.nodes[at as usize] = node;
        Ok(at)
    }
}
