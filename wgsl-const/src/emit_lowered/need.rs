//! A quick test that spares most shaders a search for what naga lacks.

use crate::base::choices::Dialect;
use crate::emit_text::specialise::{self, Remove};
use crate::emit_wgsl::naga::{Tight, find_tight};
use crate::ir::{
    Builtin, BuiltinValue, Extension, Io, Module, Op, Port, Space, TypeId, TypeKind, Word,
};

/// Whether the module may have something that naga refuses and lowering mends.
#[inline]
pub const fn may_be_needed(module: &Module, tight: &mut [Option<Tight>]) -> bool {
    super::refusal(module).is_none()
        && (matches!(module.dialect, Dialect::Wgpu)
            || module.extensions.has(Extension::Subgroups)
            || specialise::is_needed(module, Remove::Pointers)
            || has_odd_function(module)
            || has_odd_member(module)
            || names_unfolded_builtin(module)
            || has_tight_uniform(module, tight))
}

#[inline]
const fn has_odd_function(module: &Module) -> bool {
    let mut functions = module.functions;
    while let [function, rest @ ..] = functions {
        let ends_otherwise = !matches!(function.result, TypeId::VOID)
            && !matches!(
                module.values[function.body.end as usize - 1].op,
                Op::Return(_)
            );
        if ends_otherwise || function.swizzle_assignment.is_some() || is_odd(&function.result_io) {
            return true;
        }
        let mut params = function.params;
        while function.stage.is_some() && params.start < params.end {
            if is_odd(&module.params[params.start as usize].io) {
                return true;
            }
            params.start += 1;
        }
        functions = rest;
    }
    false
}

#[inline]
const fn has_odd_member(module: &Module) -> bool {
    let mut types = module.types.split_at(TypeId::FIXED).1;
    while let [ty, rest @ ..] = types {
        if let TypeKind::Struct { mut members, .. } = ty.kind {
            while members.start < members.end {
                if is_odd(&module.members[members.start as usize].io) {
                    return true;
                }
                members.start += 1;
            }
        }
        types = rest;
    }
    false
}

#[inline]
const fn is_odd(io: &Io) -> bool {
    match io.port {
        Port::None => false,
        Port::Builtin(BuiltinValue::GlobalInvocationIndex | BuiltinValue::WorkgroupIndex) => true,
        _ => io.ambiguous || io.depth_mode.is_some(),
    }
}

/// Whether it names a builtin that naga cannot evaluate in a constant or an override.
#[inline]
const fn names_unfolded_builtin(module: &Module) -> bool {
    use Builtin::*;
    let mut names = module.lexed.names;
    while let [name, rest @ ..] = names {
        if let Word::Builtin(builtin) = name.word {
            let packs = Pack2x16Float as u8 <= builtin as u8 && builtin as u8 <= Unpack4xU8 as u8;
            let is_in_override = !module.overrides.is_empty()
                && matches!(
                    builtin,
                    Ldexp | Mix | Smoothstep | Transpose | Determinant | QuantizeToF16
                );
            // The seeds name two of them in every module.
            let is_seed = matches!(builtin, Frexp | Modf) && !has_builtin_result(module);
            if packs || is_in_override || matches!(builtin, Bitcast | Frexp | Modf) && !is_seed {
                return true;
            }
        }
        names = rest;
    }
    false
}

#[inline]
const fn has_builtin_result(module: &Module) -> bool {
    let mut types = module.types.split_at(TypeId::FIXED).1;
    while let [ty, rest @ ..] = types {
        if ty.flags & crate::ir::Type::BUILTIN_RESULT != 0 {
            return true;
        }
        types = rest;
    }
    false
}

#[inline]
const fn has_tight_uniform(module: &Module, tight: &mut [Option<Tight>]) -> bool {
    find_tight(module, tight);
    let mut globals = module.globals;
    while let [global, rest @ ..] = globals {
        if matches!(global.space, Space::Uniform) && tight[global.ty.0 as usize].is_some() {
            return true;
        }
        globals = rest;
    }
    false
}
