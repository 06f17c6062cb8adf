//! Expressions are trees, in the order of evaluation.
//!
//! Read that way, a body is code for a stack machine: an instruction's operands are the latest
//! results that are still unused, in order, and each statement leaves none behind.

use super::{Body, Fault, Kept, element, elements, is_statement, require};
use crate::ir::{Builtin, Inst, Module, Op, Type, TypeKind, Value};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;

const IN_ORDER: &str = "a result is used once, in the order of evaluation";

/// The operands of an instruction, in the order of their evaluation.
pub(super) fn operands(module: &Module<'_>, op: Op) -> Kept<Vec<Value>> {
    Ok(match op {
        Op::Var {
            init: Value::NONE, ..
        }
        | Op::Return(Value::NONE)
        | Op::Param { .. }
        | Op::Else { .. }
        | Op::Loop { .. }
        | Op::Continuing { .. }
        | Op::End { .. }
        | Op::Break
        | Op::Continue
        | Op::Discard => Vec::new(),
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
        | Op::If {
            condition: only, ..
        }
        | Op::Switch { selector: only, .. }
        | Op::BreakUnless(only)
        | Op::BreakIf(only)
        | Op::Return(only) => vec![only],
        Op::Binary(_, left, right) => vec![left, right],
        Op::Index { base, index, .. } => vec![base, index],
        Op::Logical { start, right } => vec![start, right],
        Op::Store { place, value } => vec![place, value],
        Op::Call(_, list)
        | Op::Builtin(_, list)
        | Op::Construct(list)
        | Op::Case {
            selectors: list, ..
        } => elements(module.operands, list)?.to_vec(),
        Op::Texture(_, call) => {
            let arguments = element(module.texture_calls, call)?.arguments;
            elements(module.operands, arguments)?.to_vec()
        }
        Op::Scalar(_) | Op::Composite(_) | Op::Zero | Op::Global(_) | Op::None => {
            return Err("a body holds only instructions");
        }
    })
}

/// Gives for each instruction the first of its tree.
pub(super) fn validate(body: Body<'_>) -> Result<Vec<Value>, Fault> {
    let stored = |value| match body.inst(value).op {
        Op::Store { place, .. } => Some(place.0),
        Op::Builtin(Builtin::AtomicStore, arguments) => {
            Some(body.module.operands.get(arguments.start as usize)?.0)
        }
        _ => None,
    };
    let targets: BTreeSet<u32> = body.values().filter_map(stored).collect();
    let mut starts = body.table(Value::NONE);
    let (mut unused, mut reread, mut names) = (Vec::new(), Vec::new(), BTreeMap::new());
    body.each(|at, inst| {
        has_usable_type(body, inst)?;
        counts_duplicates(body, at, inst, &mut names)?;
        let mut branches = Vec::new();
        for operand in operands(body.module, inst.op)? {
            if !is_shared(body, operand, at)? {
                branches.push(operand);
            }
        }
        // What an assignment to a swizzle keeps is loaded after what it assigns.
        if let (Op::Builtin(Builtin::Select, _), [kept, _]) = (inst.op, &branches[..])
            && reread.contains(kept)
        {
            branches.sort_by_key(|branch| branch.0);
        }
        match (inst.op, &branches[..]) {
            // A target stays for its store.
            (Op::Load(_), [target]) if targets.contains(&target.0) => {
                require(unused.first() == Some(target), IN_ORDER)?;
                reread.push(at);
            }
            (Op::Builtin(Builtin::AtomicLoad, _), [target]) if targets.contains(&target.0) => {
                require(unused.first() == Some(target), IN_ORDER)?;
            }
            _ => {
                require(unused.ends_with(&branches), IN_ORDER)?;
                unused.truncate(unused.len() - branches.len());
            }
        }
        let firsts = branches.iter().map(|&branch| starts[body.offset(branch)].0);
        starts[body.offset(at)] = Value(firsts.min().unwrap_or(at.0));
        if !is_statement(inst) {
            unused.push(at);
            return Ok(());
        }
        if let Op::Store { value, .. } = inst.op {
            let most = match body.inst(value).op {
                Op::Builtin(Builtin::Select, _) => 2,
                Op::Binary(..) | Op::Swizzle { .. } => 1,
                _ => 0,
            };
            require(
                reread.drain(..).len() <= most,
                "a target is loaded only to combine it with what is assigned",
            )?;
        }
        require(unused.is_empty(), "a statement uses all its results")
    })?;
    require(unused.is_empty(), "a statement uses all its results")
        .map_err(|promise| body.fault(promise))?;
    Ok(starts)
}

/// Whether an operand of the instruction `user` is one that may be used any number of times.
fn is_shared(body: Body<'_>, operand: Value, user: Value) -> Kept<bool> {
    let inst = element(body.module.values, operand.0)?;
    if operand.0 < body.module.first_instruction {
        require(!matches!(inst.op, Op::None), "an operand is a value")?;
        require(
            body.layout(inst.ty).flags & Type::ABSTRACT == 0,
            "no operand is abstract",
        )?;
        return Ok(true);
    }
    require(
        (body.function.body.start..user.0).contains(&operand.0),
        "an operand is an earlier instruction of the same function",
    )?;
    Ok(matches!(
        inst.op,
        Op::Param { .. } | Op::Var { .. } | Op::Let { .. }
    ))
}

fn has_usable_type(body: Body<'_>, inst: &Inst) -> Kept {
    let ty = element(body.module.types, inst.ty.0)?;
    require(
        ty.flags & Type::ABSTRACT == 0 && !matches!(ty.kind, TypeKind::Pointer { .. }),
        "no instruction has an abstract or pointer type",
    )?;
    require(
        (body.function.first_token.0..=body.function.last_token.0).contains(&inst.token.0),
        "an instruction's token lies in its function",
    )
}

/// Constants and dropped code count among the duplicates too, so the numbers may have gaps.
fn counts_duplicates(
    body: Body<'_>,
    at: Value,
    inst: &Inst,
    seen: &mut BTreeMap<u32, u32>,
) -> Kept {
    let (Op::Param { duplicates, .. } | Op::Var { duplicates, .. } | Op::Let { duplicates, .. }) =
        inst.op
    else {
        return Ok(());
    };
    require(
        matches!(inst.op, Op::Param { .. })
            == (body.offset(at) < body.function.params.len() as usize),
        "the parameters are a function's first instructions",
    )?;
    let earlier = seen.insert(body.module.lexed.name_of(inst.token).0, duplicates);
    require(
        earlier.is_none_or(|earlier| earlier < duplicates),
        "declarations of one name count those before them",
    )
}
