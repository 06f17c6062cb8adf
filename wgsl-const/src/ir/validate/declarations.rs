//! Globals, overrides, the signatures of functions, filters and folded runs.

use super::{Fault, Kept, constant, each, element, elements, is_place, require, require_name};
use crate::ir::scalars::{BITS_64, BOOL, FLOATS};
use crate::ir::{
    Function, Global, GlobalId, Io, Module, Op, Override, Param, Port, Space, Stage, TokenId,
    TokenKind, Type, TypeId, TypeKind, Value,
};
use alloc::vec::Vec;

pub(super) fn validate(module: &Module<'_>) -> Result<(), Fault> {
    each("global", module.globals, |index, global| {
        variable(module, GlobalId(index), global)
    })?;
    each("override", module.overrides, |_, declared| {
        overridable(module, declared)
    })?;
    let mut free = module.first_instruction;
    each("function", module.functions, |index, function| {
        require(function.body.start >= free, "bodies do not overlap")?;
        free = function.body.end;
        lists(module, index, function)?;
        signature(module, function)
    })?;
    filters(module)?;
    folded_runs(module)
}

fn variable(module: &Module<'_>, id: GlobalId, global: &Global) -> Kept {
    require_name(module, global.token, global.name)?;
    let (value, ty) = (
        element(module.values, global.value.0)?,
        element(module.types, global.ty.0)?,
    );
    require(
        matches!(value.op, Op::Global(named) if named == id) && value.ty == global.ty,
        "a global and its value name each other",
    )?;
    require(
        (value.space, value.root) == (global.space, global.value),
        "a global is its own root, in its own memory",
    )?;
    let needs = match global.space {
        Space::None | Space::Function => return Err("a global is in module-scope memory"),
        Space::Private => Type::CONSTRUCTIBLE,
        Space::Workgroup => Type::PLAIN | Type::HOST_SHAREABLE | Type::OVERRIDE_SIZED,
        Space::StorageReadWrite | Space::StorageRead | Space::Uniform | Space::Immediate => {
            Type::HOST_SHAREABLE
        }
        Space::Handle => Type::HANDLE,
    };
    require(
        ty.flags & needs != 0 && ty.flags & Type::ABSTRACT == 0,
        "a global's type suits its memory",
    )?;
    require(
        global.init == Value::NONE
            || global.space == Space::Private && constant(module, global.init)?.ty == global.ty,
        "only a private variable has an initialiser, of its own type",
    )
}

fn overridable(module: &Module<'_>, declared: &Override) -> Kept {
    require(
        declared.ty.is_scalar() && module.types[declared.ty.0 as usize].flags & Type::ABSTRACT == 0,
        "an override is a concrete scalar",
    )?;
    require(
        match declared.value {
            Value::NONE => !declared.supplied,
            value => constant(module, value)?.ty == declared.ty,
        },
        "an override's value, which it has if it was supplied, is of its type",
    )?;
    let kind = |token: TokenId| element(module.lexed.tokens, token.0).map(|token| token.kind);
    require(
        kind(declared.end)? == TokenKind::Semicolon
            && (declared.equals == declared.end || kind(declared.equals)? == TokenKind::Equal),
        "an override knows its `=` and its `;`",
    )
}

fn lists(module: &Module<'_>, index: u32, function: &Function) -> Kept {
    elements(module.values, function.body)?;
    elements(module.texture_calls, function.texture_calls)?;
    for used in elements(module.global_uses, function.globals)? {
        let global = element(module.globals, used.global.0)?;
        require(
            element(module.lexed.tokens, used.token.0)?.name == global.name,
            "the token of a use names the global",
        )?;
    }
    for callee in elements(module.callees, function.callees)? {
        require(callee.0 < index, "a callee precedes its callers")?;
        require(
            module.functions[callee.0 as usize].stage.is_none(),
            "nothing calls an entry point",
        )?;
    }
    Ok(())
}

fn signature(module: &Module<'_>, function: &Function) -> Kept {
    require_name(module, function.token, function.name)?;
    require(
        element(module.lexed.tokens, function.last_token.0)?.kind == TokenKind::CloseBrace
            && (function.first_token.0..function.last_token.0).contains(&function.token.0),
        "a function's tokens run from before its name to a closing brace",
    )?;
    let result = element(module.types, function.result.0)?;
    require(
        function.result == TypeId::VOID || result.flags & Type::CONSTRUCTIBLE != 0,
        "a result is constructible",
    )?;
    let params = elements(module.params, function.params)?;
    let leading = elements(module.values, function.body)?
        .iter()
        .take_while(|inst| matches!(inst.op, Op::Param { .. }));
    require(
        leading.count() == params.len(),
        "the parameters are a function's first instructions",
    )?;
    for (index, param) in (0..).zip(params) {
        parameter(module, function, index, param)?;
    }
    require(
        function.stage == Some(Stage::Compute)
            || (function.workgroup_size, function.subgroup_size) == ([0; 3], 0),
        "only a compute entry point has sizes",
    )?;
    if function.stage.is_some() {
        for param in params {
            ports(module, param.ty, &param.io)?;
        }
        if function.result != TypeId::VOID {
            ports(module, function.result, &function.result_io)?;
        }
    }
    Ok(())
}

fn parameter(module: &Module<'_>, function: &Function, position: u32, param: &Param) -> Kept {
    let inst = element(module.values, param.value.0)?;
    require(
        param.value.0 == function.body.start + position
            && matches!(inst.op, Op::Param { index, .. } if index == position),
        "the parameters are a function's first instructions",
    )?;
    require_name(module, inst.token, param.name)?;
    let declared = match element(module.types, param.ty.0)?.kind {
        TypeKind::Pointer { space, store } => (store, space, param.value),
        _ => (param.ty, Space::None, Value::NONE),
    };
    require(
        (inst.ty, inst.space, inst.root) == declared,
        "a parameter has its declared type, and is a place if that is a pointer",
    )?;
    require(
        is_place(inst) || !param.read && !param.written && param.viewed == 0,
        "only a pointer is read, written or viewed through",
    )
}

/// An input or output of an entry point has one port, or is a structure whose members each do.
fn ports(module: &Module<'_>, ty: TypeId, io: &Io) -> Kept {
    let is_connected = |io: &Io| io.port != Port::None && !io.ambiguous;
    let connected = match module.types[ty.0 as usize].kind {
        TypeKind::Struct { members, .. } => {
            let members = elements(module.members, members)?;
            io.port == Port::None && members.iter().all(|member| is_connected(&member.io))
        }
        _ => is_connected(io),
    };
    require(connected, "each input and output has one port")
}

fn filters(module: &Module<'_>) -> Result<(), Fault> {
    let (mut latest, mut open) = (0, Vec::new());
    each("filter", module.filters, |_, filter| {
        let (first, last) = (filter.first.0, filter.last.0);
        open.retain(|&end| end >= first);
        require(
            latest <= first && first <= last && open.iter().all(|&end| last <= end),
            "filters are sorted and nest",
        )?;
        latest = first;
        open.push(last);
        Ok(())
    })
}

fn folded_runs(module: &Module<'_>) -> Result<(), Fault> {
    let mut open: Vec<u32> = Vec::new();
    let has_64_bits = module.dialect == crate::base::choices::Dialect::Wgpu;
    each("the run at token", module.folded, |first, run| {
        if run.value == Value::NONE {
            return Ok(());
        }
        let ty = constant(module, run.value)?.ty;
        if run.last == crate::ir::Folded::ZERO_PART {
            return require(
                ty.is_vector(),
                "only a vector is marked as a part of a zero value",
            );
        }
        require(
            ty.is_of(FLOATS | BITS_64 | BOOL)
                || has_64_bits && ty.has_shape()
                || ty.is_vector() && run.last.0 == first + 1,
            "a run folds to floats or to 64 bits, compares or converts those, or is the `()` of a vector",
        )?;
        element(module.lexed.tokens, run.last.0)?;
        while open.pop_if(|end| *end < first).is_some() {}
        require(
            first <= run.last.0 && open.last().is_none_or(|&end| run.last.0 <= end),
            "runs nest",
        )?;
        open.push(run.last.0);
        Ok(())
    })
}
