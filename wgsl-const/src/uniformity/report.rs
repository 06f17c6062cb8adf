//! Wording a failure. It points at the builtin, and its notes lead from there through the calls and
//! the branch to the value that is not uniform.
//!
//! In every text, `{0}` is the builtin, `{1}` the function called to reach it, `{2}` the source and
//! `{3}` the function that the source's value comes out of.

use super::requirements::Requirement;
use super::search::Origin;
use super::sources::port_scopes;
use super::tags::{Branch, Scope};
use crate::ir::diagnostic::{Arg, Code, Diagnostic, Place};
use crate::ir::{
    Builtin, FAMILIES, Family, Function, FunctionId, Module, Op, Port, Severity, Space, Token,
    TokenId, TokenKind, TypeKind, Value,
};

#[inline]
pub const fn out_of_room(module: &Module, id: FunctionId) -> Diagnostic {
    let token = module.functions[id.0 as usize].token;
    Diagnostic::out_of_room(Place::Tokens(token, token), "uniformity analysis")
}

/// The diagnostic for a requirement of `function` that depends on `origin`.
#[inline]
pub const fn failure(
    module: &Module,
    function: &Function,
    requirement: &Requirement,
    origin: Origin,
) -> Diagnostic {
    let need = &requirement.need;
    let call = &module.values[requirement.call.0 as usize];
    let mut diagnostic = headline(module, requirement).graded(need.severity);
    diagnostic.args[1] = Arg::Token(call.token);

    let branch = match need.branch {
        Some(inner) => Some(inner),
        None => requirement.branch(origin.branch),
    };
    match (call.op, requirement.operand) {
        (Op::Call(..), None) => {
            diagnostic = diagnostic.note(call.token, "it is reached through this call of `{1}`");
            diagnostic = note_branch(module, diagnostic, branch);
        }
        (Op::Call(_, arguments), Some(operand)) => {
            let (first, _) =
                argument_tokens(module.lexed.tokens, call.token, operand - arguments.start);
            let text = match module.values[module.operands[operand as usize].0 as usize].space {
                Space::Function => "that depends on what this argument of `{1}` points to",
                _ => "that depends on this argument of `{1}`",
            };
            diagnostic = note_branch(module, diagnostic, need.branch).note(first, text);
            if need.branch.is_none() {
                diagnostic = note_branch(module, diagnostic, branch);
            }
        }
        _ => diagnostic = note_branch(module, diagnostic, branch),
    }

    if origin.call.0 != Value::NONE.0 {
        let token = module.values[origin.call.0 as usize].token;
        diagnostic.args[3] = Arg::Token(token);
        // The last note is kept for the source.
        if diagnostic.notes[1].is_none() {
            diagnostic = diagnostic.note(token, "the value comes out of this call of `{3}`");
        }
    }
    let (name, token, text) = describe_source(module, function, requirement.scope, origin.source);
    diagnostic.args[2] = name;
    diagnostic.note(token, text)
}

/// What is wrong and what to do about it, at the builtin or its argument.
#[inline]
const fn headline(module: &Module, requirement: &Requirement) -> Diagnostic {
    let call = &module.values[requirement.need.builtin.0 as usize];
    let (Op::Builtin(builtin, _) | Op::Texture(builtin, _)) = call.op else {
        panic!("every need is that of a builtin")
    };
    let (first, last) = match requirement.need.argument {
        Some(index) => argument_tokens(module.lexed.tokens, call.token, index as u32),
        None => (call.token, call.token),
    };
    let text = match (requirement.need.argument, requirement.scope) {
        (None, Scope::Workgroup) => {
            "`{0}` needs uniform control flow, but some invocations may not reach it"
        }
        (None, Scope::Subgroup) => {
            "`{0}` needs uniform control flow, but some invocations of a subgroup may not reach it"
        }
        (Some(_), Scope::Workgroup) => {
            "this argument of `{0}` must be uniform, but it may differ between invocations"
        }
        (Some(_), Scope::Subgroup) => {
            "this argument of `{0}` must be uniform, but it may differ within a subgroup"
        }
    };
    let help = match (FAMILIES[builtin as usize], requirement.need.argument) {
        (Family::Barrier, Some(_)) => "point at the same element in every invocation",
        (Family::Barrier, None) => {
            "move the call out of the branch, or branch on a uniform value, such as one read with `workgroupUniformLoad`"
        }
        (Family::Subgroup, Some(_)) => {
            "use `subgroupShuffle`, whose index may differ, or accept indeterminate results with `@diagnostic(off, subgroup_uniformity)`"
        }
        (Family::Subgroup, None) => {
            "move the call out of the branch, or let only the active invocations take part with `@diagnostic(off, subgroup_uniformity)`"
        }
        _ if matches!(builtin, Builtin::TextureSampleCompare) => {
            "sample before the branch, use `textureSampleCompareLevel`, or accept indeterminate results with `@diagnostic(off, derivative_uniformity)`"
        }
        (Family::Texture, _) => {
            "sample before the branch, use `textureSampleLevel` or `textureSampleGrad`, or accept indeterminate results with `@diagnostic(off, derivative_uniformity)`"
        }
        _ => {
            "take the derivative before the branch, or accept indeterminate results with `@diagnostic(off, derivative_uniformity)`"
        }
    };
    let diagnostic = Diagnostic::new(Code::Uniformity, first, text)
        .through(last)
        .with(Arg::Text(builtin.name()))
        .help(help);
    match (FAMILIES[builtin as usize], requirement.need.severity) {
        (Family::Barrier, _) => diagnostic,
        (_, Severity::Error) if !asks_for_errors(module) => diagnostic.lifted_by_wgpu(),
        _ => diagnostic,
    }
}

/// Whether some filter makes a rule an error, which holds in every dialect.
#[inline]
const fn asks_for_errors(module: &Module) -> bool {
    let mut filters = module.filters;
    while let [filter, rest @ ..] = filters {
        if let Severity::Error = filter.severity {
            return true;
        }
        filters = rest;
    }
    false
}

#[inline]
const fn note_branch(
    module: &Module,
    diagnostic: Diagnostic,
    branch: Option<Branch>,
) -> Diagnostic {
    let Some(Branch { at, controls }) = branch else {
        return diagnostic;
    };
    let instruction = &module.values[at.0 as usize];
    let end = match instruction.op {
        Op::If { next, .. } => match module.values[next.0 as usize].op {
            Op::Else { end } => end,
            _ => next,
        },
        Op::Switch { end, .. } => end,
        _ => Value::NONE,
    };
    let text = match instruction.op {
        _ if controls.0 == Value::NONE.0 => {
            "the value depends on this branch, which invocations may take differently"
        }
        Op::ShortCircuit { .. } => {
            "only some invocations may evaluate the right side of this operator"
        }
        Op::BreakIf(_) | Op::BreakUnless(_) => {
            "invocations may leave the loop here in different iterations"
        }
        _ if at.0 < controls.0 && controls.0 < end.0 => {
            "invocations may take this branch differently"
        }
        _ => {
            "invocations may take this branch differently, and a `return`, `break` or `continue` keeps them apart"
        }
    };
    diagnostic.note(instruction.token, text)
}

/// The name of a source of non-uniformity, its place, and why it is one.
#[inline]
const fn describe_source(
    module: &Module,
    function: &Function,
    scope: Scope,
    source: Value,
) -> (Arg, TokenId, &'static str) {
    let instruction = &module.values[source.0 as usize];
    match instruction.op {
        Op::Load(place) => {
            let place = &module.values[place.0 as usize];
            let root = &module.values[place.root.0 as usize];
            let Op::Global(global) = root.op else {
                let text = "`{2}` points to memory that invocations can write, so what is read here may differ";
                return (Arg::Token(root.token), instruction.token, text);
            };
            let text = match place.space {
                Space::Private => {
                    "each invocation has its own `{2}`, so what is read here may differ"
                }
                Space::Workgroup => {
                    "`{2}` is workgroup memory, so what is read here may differ between invocations"
                }
                _ => {
                    "`{2}` is a `read_write` storage buffer, so what is read here may differ between invocations"
                }
            };
            (
                Arg::Name(module.globals[global.0 as usize].name),
                instruction.token,
                text,
            )
        }
        Op::Param { index, .. } => describe_input(module, function, scope, index),
        Op::Texture(Builtin::TextureLoad, _) => {
            let text = "`{2}` from a `read_write` texture may differ between invocations";
            (Arg::Token(instruction.token), instruction.token, text)
        }
        _ => (
            Arg::Token(instruction.token),
            instruction.token,
            "the result of `{2}` may differ between invocations",
        ),
    }
}

#[inline]
const fn describe_input(
    module: &Module,
    function: &Function,
    scope: Scope,
    index: u32,
) -> (Arg, TokenId, &'static str) {
    let param = &module.params[(function.params.start + index) as usize];
    let token = module.values[param.value.0 as usize].token;
    if let (TypeKind::Struct { members, .. }, Some(stage)) =
        (module.types[param.ty.0 as usize].kind, function.stage)
    {
        let mut index = members.start as usize;
        while port_scopes(stage, module.members[index].io.port) & scope.bit() == 0 {
            index += 1;
        }
        let text = "this input is non-uniform as a whole, since its member `{2}` may differ between invocations";
        return (Arg::Name(module.members[index].name), token, text);
    }
    match param.io.port {
        Port::Builtin(builtin) => (
            Arg::Text(builtin.name()),
            token,
            "the builtin value `{2}` may differ between invocations",
        ),
        _ => (
            Arg::Name(param.name),
            token,
            "the input `{2}` may differ between invocations",
        ),
    }
}

/// The first and last tokens of an argument of the call whose callee is named at `callee`.
#[inline]
const fn argument_tokens(tokens: &[Token], callee: TokenId, mut index: u32) -> (TokenId, TokenId) {
    use TokenKind as T;
    let mut first = callee.0 + 2;
    let (mut at, mut depth) = (first, 0);
    loop {
        match tokens[at as usize].kind {
            T::Comma | T::CloseParen if depth == 0 && index == 0 => {
                return (TokenId(first), TokenId(at - 1));
            }
            T::Comma if depth == 0 => (first, index) = (at + 1, index - 1),
            T::OpenParen | T::OpenBracket | T::OpenTemplate => depth += 1,
            T::CloseParen | T::CloseBracket | T::CloseTemplate => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}
