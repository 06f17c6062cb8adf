//! Module-scope values: constants, and the values of globals.

use super::types::are_parts;
use super::{Fault, Kept, constant, each, element, elements, require};
use crate::ir::{Inst, Module, Op, Scalar, Space, Type, TypeKind, Value};
use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

pub(super) fn validate(module: &Module<'_>) -> Result<(), Fault> {
    let mut seen = BTreeSet::new();
    let values = &module.values[..module.first_instruction as usize];
    each("module-scope value", values, |index, inst| {
        match inst.op {
            Op::None => return Ok(()),
            _ => require(Value(index) != Value::NONE, "`NONE` is no value")?,
        }
        require(!inst.pinned, "only instructions are pinned")?;
        if let Op::Global(id) = inst.op {
            return require(
                element(module.globals, id.0)?.value == Value(index),
                "a global and its value name each other",
            );
        }
        require(
            (inst.space, inst.root) == (Space::None, Value::NONE),
            "a constant is no place",
        )?;
        let contents = contents(module, index, inst)?;
        require(
            seen.insert((inst.ty.index(), contents)),
            "constants are interned",
        )
    })
}

/// What tells a constant from the others of its type.
fn contents(module: &Module<'_>, index: u32, inst: &Inst) -> Kept<Vec<u64>> {
    let ty = element(module.types, inst.ty.0)?;
    match (inst.op, ty.kind) {
        (Op::Scalar(bits), TypeKind::Scalar(scalar)) => {
            require(
                is_value_of(scalar, bits),
                "a scalar's bits are a finite value of its type",
            )?;
            Ok(vec![bits])
        }
        (Op::Composite(parts), _) => {
            let parts = elements(module.operands, parts)?;
            let mut types = Vec::new();
            for &part in parts {
                require(part.0 < index, "a constant follows its parts")?;
                types.push(constant(module, part)?.ty);
            }
            require(
                are_parts(module, inst.ty, &types),
                "a composite has a constant for each of its parts",
            )?;
            Ok(parts.iter().map(|part| part.0.into()).collect())
        }
        (Op::Zero, TypeKind::Array { .. } | TypeKind::Struct { .. })
            if ty.flags & Type::CONSTRUCTIBLE != 0 =>
        {
            Ok(Vec::new())
        }
        _ => Err("a module-scope value is a global, or a constant that suits its type"),
    }
}

fn is_value_of(scalar: Scalar, bits: u64) -> bool {
    const F16_EXPONENT: u16 = 0x7c00;
    match scalar {
        Scalar::Bool => bits <= 1,
        Scalar::AbstractInt | Scalar::I64 | Scalar::U64 => true,
        Scalar::I16 | Scalar::U16 => u16::try_from(bits).is_ok(),
        Scalar::I32 | Scalar::U32 => u32::try_from(bits).is_ok(),
        Scalar::AbstractFloat | Scalar::F64 => f64::from_bits(bits).is_finite(),
        Scalar::F32 => u32::try_from(bits).is_ok_and(|bits| f32::from_bits(bits).is_finite()),
        Scalar::F16 => u16::try_from(bits).is_ok_and(|bits| bits & F16_EXPONENT != F16_EXPONENT),
    }
}
