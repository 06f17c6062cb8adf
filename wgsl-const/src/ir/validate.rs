//! Holds a module to what `code`, `types` and `declarations` promise. It is ordinary code for tests,
//! and works everything out anew instead of asking the checker.
//!
//! Two things are taken on trust: the proof behind `in_range` where the index is no constant, and
//! that a `bounded` loop's counter does not wrap. Use lists and flags also cover code that was
//! dropped as unreachable, so they are held to be complete, not to be least.

mod builtins;
mod constants;
mod declarations;
mod flow;
mod pins;
#[cfg(test)]
mod tests;
mod trees;
mod types;
mod typing;
mod uses;

use super::{Function, Inst, List, Module, NameId, Op, Space, TokenId, Type, TypeId, Value};
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

/// A promise of the IR, in words.
type Promise = &'static str;
/// The promise that is broken, if one is.
type Kept<T = ()> = Result<T, Promise>;

/// A broken promise, and where.
#[derive(Debug)]
pub struct Fault {
    promise: Promise,
    site: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} breaks the rule that {}", self.site, self.promise)
    }
}

/// Finds the first broken promise. Each step relies on those before it.
pub fn validate(module: &Module<'_>) -> Result<(), Fault> {
    types::validate(module)?;
    constants::validate(module)?;
    declarations::validate(module)?;
    for function in module.functions {
        let body = Body { module, function };
        let starts = trees::validate(body)?;
        body.each(|at, inst| typing::validate(body, at, inst))?;
        flow::validate(body)?;
        pins::validate(body, &starts)?;
        uses::validate(body)?;
    }
    uses::validate_liveness(module)
}

fn require(holds: bool, promise: Promise) -> Kept {
    if holds { Ok(()) } else { Err(promise) }
}

/// Checks each element of a table, and names the first that fails as `noun` and its index.
fn each<'a, T>(
    noun: &str,
    table: &'a [T],
    mut check: impl FnMut(u32, &'a T) -> Kept,
) -> Result<(), Fault> {
    (0..).zip(table).try_for_each(|(index, element)| {
        check(index, element).map_err(|promise| Fault {
            promise,
            site: format!("{noun} {index}"),
        })
    })
}

fn element<T>(table: &[T], index: u32) -> Kept<&T> {
    table.get(index as usize).ok_or("an id lies in its table")
}

fn elements<T>(table: &[T], list: List) -> Kept<&[T]> {
    let run = table.get(list.start as usize..list.end as usize);
    run.ok_or("a list lies in its table")
}

/// Checks that `token` spells `name`.
fn require_name(module: &Module<'_>, token: TokenId, name: NameId) -> Kept {
    let token = element(module.lexed.tokens, token.0)?;
    require(
        token.kind.has_name() && token.name == name,
        "a declaration's token is its name",
    )
}

/// The constant `value`.
fn constant<'a>(module: &Module<'a>, value: Value) -> Kept<&'a Inst> {
    let inst = element(module.values, value.0)?;
    match inst.op {
        Op::Scalar(_) | Op::Composite(_) | Op::Zero => Ok(inst),
        _ => Err("a constant stands where one is promised"),
    }
}

/// Whether `inst` is memory. A texture or sampler is not.
fn is_place(inst: &Inst) -> bool {
    !matches!(inst.space, Space::None | Space::Handle)
}

/// Whether `inst` ends a statement or is a marker of control flow.
fn is_statement(inst: &Inst) -> bool {
    match inst.op {
        Op::Param { .. } | Op::Var { .. } | Op::Let { .. } => true,
        Op::ShortCircuit { .. } => false,
        _ => inst.ty == TypeId::VOID,
    }
}

/// A function, whose lists are known to lie in their tables.
#[derive(Clone, Copy)]
struct Body<'a> {
    module: &'a Module<'a>,
    function: &'a Function,
}

impl<'a> Body<'a> {
    fn values(self) -> impl Iterator<Item = Value> {
        (self.function.body.start..self.function.body.end).map(Value)
    }

    /// A table with an element for each instruction, by [`Self::offset`].
    fn table<T: Clone>(self, element: T) -> Vec<T> {
        vec![element; self.function.body.len() as usize]
    }

    fn offset(self, value: Value) -> usize {
        (value.0 - self.function.body.start) as usize
    }

    fn inst(self, value: Value) -> &'a Inst {
        &self.module.values[value.0 as usize]
    }

    fn layout(self, ty: TypeId) -> &'a Type {
        &self.module.types[ty.0 as usize]
    }

    /// Checks each instruction in order, and names the first that fails as the dump does.
    fn each(self, mut check: impl FnMut(Value, &'a Inst) -> Kept) -> Result<(), Fault> {
        self.values().try_for_each(|value| {
            let inst = self.inst(value);
            check(value, inst).map_err(|promise| {
                let mut fault = self.fault(promise);
                fault.site = format!("%{} ({:?}) of {}", self.offset(value), inst.op, fault.site);
                fault
            })
        })
    }

    fn fault(self, promise: Promise) -> Fault {
        let name = self.module.lexed.spelling(self.function.name);
        Fault {
            promise,
            site: format!("`{}`", String::from_utf8_lossy(name)),
        }
    }
}
