//! The types of each instruction's operands and result, and which instructions are places.

use super::trees::operands;
use super::types::{are_parts, part_count, part_type};
use super::{Body, Kept, builtins, constant, element, elements, is_place, require};
use crate::ir::scalars::{ANY, BOOL, FLOATS, INTEGERS, NUMBERS, SIGNED};
use crate::ir::{
    BinaryOp, Builtin, FunctionId, Inst, Op, Scalar, Space, Type, TypeId, TypeKind, UnaryOp, Value,
};
use alloc::vec::Vec;

pub(super) fn validate(body: Body<'_>, at: Value, inst: &Inst) -> Kept {
    let operands = operands(body.module, inst.op)?;
    let given: Vec<&Inst> = operands.iter().map(|&value| body.inst(value)).collect();
    places(at, inst, &given)?;
    let types: Vec<TypeId> = given.iter().map(|operand| operand.ty).collect();
    let has = |ty, flags| body.layout(ty).flags & flags != 0;
    let (ty, is_void) = (inst.ty, inst.ty == TypeId::VOID);
    require(
        is_void
            || is_place(inst)
            || has(ty, Type::CONSTRUCTIBLE)
            || matches!(inst.op, Op::Param { .. })
            || matches!(inst.op, Op::Index { .. } | Op::Let { .. }) && inst.space == Space::Handle,
        "a value is constructible, so textures and samplers are never loaded or named",
    )?;
    let fits = match (inst.op, &types[..]) {
        (Op::Call(callee, _), _) => return call(body, callee, &given, ty),
        (Op::Builtin(builtin, _), _) => return builtins::call(body, builtin, &given, ty),
        (Op::Texture(builtin, call), _) => {
            return builtins::texture_call(body, builtin, call, &operands, ty);
        }
        (Op::Load(_) | Op::Let { .. }, &[from]) => from == ty,
        (Op::Param { .. }, _) => true,
        (Op::Var { .. }, []) if matches!(body.layout(ty).kind, TypeKind::RayQuery { .. }) => true,
        (Op::Var { .. }, init) => has(ty, Type::CONSTRUCTIBLE) && init.iter().all(|&of| of == ty),
        (Op::Unary(operator, _), &[operand]) => operand == ty && takes(operator, operand),
        (Op::Binary(operator, ..), &[left, right]) => binary(operator, left, right) == Some(ty),
        (Op::Member { index, .. }, &[base]) => {
            matches!(body.layout(base).kind, TypeKind::Struct { .. })
                && part_type(body.module, base, index) == Some(ty)
        }
        (Op::Index { in_range, .. }, &[base, index]) => {
            if let (true, Op::Scalar(index)) = (in_range, given[1].op) {
                // Any array that can be bound has a first element.
                let count = part_count(body.layout(base)).max(1);
                require(index < count.into(), "an index marked in range is so")?;
            }
            !matches!(body.layout(base).kind, TypeKind::Struct { .. })
                && part_type(body.module, base, 0) == Some(ty)
                && matches!(index, TypeId::I32 | TypeId::U32)
        }
        (Op::Swizzle { components, .. }, &[vector]) => {
            ty.is_vector()
                && vector.is_vector()
                && ty.component() == vector.component()
                && (0..ty.rows())
                    .all(|lane| u32::from(components >> (2 * lane) & 3) < vector.rows())
        }
        (Op::Splat(_), &[scalar]) => ty.is_vector() && ty.component() == scalar,
        (Op::Construct(_), parts) => constructs(body, ty, parts),
        (Op::Convert(_), &[from]) => {
            from != ty
                && from.has_shape()
                && ty.has_shape()
                && from.same_shape(ty)
                && (!ty.is_matrix() || ty.is_float())
        }
        (Op::Bitcast(_), &[from]) => {
            let is_numeric = |ty: TypeId| ty.is_scalar_or_vector() && ty.is_of(NUMBERS);
            from != ty
                && is_numeric(from)
                && is_numeric(ty)
                && body.layout(from).size == body.layout(ty).size
        }
        (Op::Logical { .. }, &[_, right]) => {
            matches!(given[0].op, Op::ShortCircuit { .. })
                && (ty, right) == (TypeId::BOOL, TypeId::BOOL)
        }
        (op, _) => is_void && statement(body, op, &operands, &types)?,
    };
    require(
        fits,
        "operands and results have the types of their operation",
    )
}

fn statement(body: Body<'_>, op: Op, operands: &[Value], types: &[TypeId]) -> Kept<bool> {
    Ok(match (op, types) {
        (Op::Store { .. }, &[place, value]) => place == value,
        (Op::Ignore(_), &[ignored]) => ignored != TypeId::VOID,
        (Op::ShortCircuit { .. } | Op::If { .. } | Op::BreakUnless(_) | Op::BreakIf(_), _) => {
            types == [TypeId::BOOL]
        }
        (Op::Switch { .. }, _) => matches!(types, [TypeId::I32 | TypeId::U32]),
        (Op::Case { default, .. }, _) => {
            for &selector in operands {
                constant(body.module, selector)?;
            }
            default || !types.is_empty()
        }
        (Op::Return(_), &[value]) => value == body.function.result && value != TypeId::VOID,
        (Op::Return(_), _) => body.function.result == TypeId::VOID,
        _ => true,
    })
}

/// Checks which operands are places, and where the result lies.
fn places(at: Value, inst: &Inst, given: &[&Inst]) -> Kept {
    let values = match inst.op {
        // Their signatures say what they take.
        Op::Call(..) | Op::Builtin(..) | Op::Texture(..) => &[],
        Op::Member { .. } | Op::Index { .. } | Op::Let { .. } | Op::Ignore(_) => &given[1..],
        Op::Load(_) | Op::Store { .. } => {
            require(is_place(given[0]), "loads and stores take a place")?;
            &given[1..]
        }
        _ => given,
    };
    require(
        values.iter().all(|value| value.space == Space::None),
        "a place is loaded before it is used as a value",
    )?;
    if let Op::Store { .. } = inst.op {
        require(
            matches!(
                given[0].space,
                Space::Function | Space::Private | Space::Workgroup | Space::StorageReadWrite
            ),
            "only writable memory is stored to",
        )?;
    }
    let memory = match inst.op {
        Op::Param { .. } => return Ok(()),
        Op::Var { .. } => (Space::Function, at),
        Op::Member { .. }
        | Op::Index { .. }
        | Op::Let { .. }
        | Op::Builtin(Builtin::BufferView | Builtin::BufferArrayView, _)
            if !given.is_empty() =>
        {
            (given[0].space, given[0].root)
        }
        _ => (Space::None, Value::NONE),
    };
    require(
        (inst.space, inst.root) == memory,
        "a place has the memory and root of what it lies in, and a value has none",
    )
}

fn takes(operator: UnaryOp, operand: TypeId) -> bool {
    let scalars = match operator {
        UnaryOp::Negate => SIGNED,
        UnaryOp::Not => BOOL,
        UnaryOp::Complement => INTEGERS,
    };
    operand.is_scalar_or_vector() && operand.is_of(scalars)
}

/// The result of an operator, if it takes these operands.
fn binary(operator: BinaryOp, left: TypeId, right: TypeId) -> Option<TypeId> {
    use BinaryOp::*;
    if left.is_matrix() || right.is_matrix() {
        let is_alike = left.is_of(FLOATS) && right.has_shape() && left.scalar() == right.scalar();
        return match operator {
            Add | Subtract if left == right => Some(left),
            Multiply if is_alike => matrix_product(left, right),
            _ => None,
        };
    }
    let scalars = match operator {
        Equal | NotEqual => ANY,
        And | Or => INTEGERS | BOOL,
        Xor | ShiftLeft | ShiftRight => INTEGERS,
        _ => NUMBERS,
    };
    match operator {
        _ if !left.is_of(scalars) || !right.has_shape() => None,
        ShiftLeft | ShiftRight => (right == left.with_scalar(Scalar::U32)).then_some(left),
        Add | Subtract | Multiply | Divide | Remainder if left == right.component() => Some(right),
        Add | Subtract | Multiply | Divide | Remainder if right == left.component() => Some(left),
        _ if left != right => None,
        Add | Subtract | Multiply | Divide | Remainder | And | Or | Xor => Some(left),
        Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => {
            Some(left.with_scalar(Scalar::Bool))
        }
    }
}

fn matrix_product(left: TypeId, right: TypeId) -> Option<TypeId> {
    if left.is_scalar() {
        Some(right)
    } else if right.is_scalar() {
        Some(left)
    } else if left.is_vector() {
        (left.rows() == right.rows()).then(|| left.resized(right.columns()))
    } else {
        (left.columns() == right.rows())
            .then(|| TypeId::matrix(left.scalar(), right.columns(), left.rows()))
    }
}

fn constructs(body: Body<'_>, ty: TypeId, parts: &[TypeId]) -> bool {
    if ty.is_vector() {
        let is_smaller = |part: &TypeId| {
            part.is_scalar_or_vector() && part.component() == ty.component() && *part != ty
        };
        return parts.iter().all(is_smaller)
            && parts.iter().map(|part| part.rows()).sum::<u32>() == ty.rows();
    }
    let is_from_scalars = ty.is_matrix()
        && parts.len() == ty.lanes() as usize
        && parts.iter().all(|&part| part == ty.component());
    is_from_scalars || are_parts(body.module, ty, parts)
}

fn call(body: Body<'_>, callee: FunctionId, arguments: &[&Inst], ty: TypeId) -> Kept {
    let callee = element(body.module.functions, callee.0)?;
    let params = elements(body.module.params, callee.params)?;
    let fits = |declared: TypeId, argument: &Inst| match body.layout(declared).kind {
        TypeKind::Pointer { space, store } => {
            let (from, to) = (body.layout(argument.ty), body.layout(store));
            let shrinks = match (from.kind, to.kind) {
                (TypeKind::Buffer, TypeKind::RuntimeBuffer) => true,
                (TypeKind::Buffer, TypeKind::Buffer) => to.size < from.size,
                _ => false,
            };
            argument.space == space && (argument.ty == store || shrinks)
        }
        _ => argument.ty == declared && !is_place(argument),
    };
    require(
        ty == callee.result
            && params.len() == arguments.len()
            && (params.iter().zip(arguments)).all(|(param, argument)| fits(param.ty, argument)),
        "a call fits its callee's signature",
    )
}
