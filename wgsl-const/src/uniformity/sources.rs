//! Which builtin results and which inputs are not uniform, as sets of scopes.

use super::requirements::takes_derivatives;
use super::tags::Scope;
use crate::ir::{
    Access, Builtin, BuiltinValue, FAMILIES, Family, Io, List, Module, Op, Port, Stage,
    TextureClass, TypeId, TypeKind,
};

/// The scopes in which a builtin's result is non-uniform whatever its arguments, and those arguments.
#[inline]
pub const fn builtin_call(module: &Module, op: Op) -> (u8, List) {
    use Builtin::*;
    match op {
        // Its argument is required to be uniform, and a failure is reported there.
        Op::Builtin(WorkgroupUniformLoad, _) => (0, List::EMPTY),
        Op::Builtin(builtin, arguments) => {
            let scopes = match builtin {
                SubgroupAdd
                | SubgroupAll
                | SubgroupAnd
                | SubgroupAny
                | SubgroupBallot
                | SubgroupBroadcast
                | SubgroupBroadcastFirst
                | SubgroupMax
                | SubgroupMin
                | SubgroupMul
                | SubgroupOr
                | SubgroupXor => Scope::Workgroup.bit(),
                _ => match FAMILIES[builtin as usize] {
                    Family::Derivative | Family::Atomic | Family::Subgroup | Family::Ray => {
                        Scope::BOTH
                    }
                    _ => 0,
                },
            };
            (scopes, arguments)
        }
        Op::Texture(builtin, index) => {
            let call = &module.texture_calls[index as usize];
            let texture = module.types[module.values[call.texture.0 as usize].ty.0 as usize].kind;
            let writable = matches!(
                texture,
                TypeKind::Texture {
                    class: TextureClass::Storage(_, Access::ReadWrite | Access::Atomic),
                    ..
                }
            );
            let varies = takes_derivatives(builtin) || writable && matches!(builtin, TextureLoad);
            (if varies { Scope::BOTH } else { 0 }, call.arguments)
        }
        _ => (0, List::EMPTY),
    }
}

/// The scopes in which an entry point's parameter is non-uniform. A structure is judged as a whole.
#[inline]
pub const fn input_scopes(module: &Module, stage: Stage, ty: TypeId, io: &Io) -> u8 {
    let TypeKind::Struct { mut members, .. } = module.types[ty.0 as usize].kind else {
        return port_scopes(stage, io.port);
    };
    let mut scopes = 0;
    while members.start < members.end {
        scopes |= port_scopes(stage, module.members[members.start as usize].io.port);
        members.start += 1;
    }
    scopes
}

/// The scopes in which one input is non-uniform.
#[inline]
pub const fn port_scopes(stage: Stage, port: Port) -> u8 {
    use BuiltinValue::*;
    match port {
        Port::Builtin(WorkgroupId | NumWorkgroups | NumSubgroups) => 0,
        Port::Builtin(SubgroupSize) if matches!(stage, Stage::Compute) => 0,
        Port::Builtin(SubgroupId) => Scope::Workgroup.bit(),
        _ => Scope::BOTH,
    }
}
