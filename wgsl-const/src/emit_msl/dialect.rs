//! What wgpu's dialect has and MSL cannot say, or cannot say to wgpu.

use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{Capability, Module, Op, Space, TokenId, TypeId};

const SUPPORTED: &[Capability] = &[
    Capability::Int16,
    Capability::Int64,
    Capability::Int64AtomicMinMax,
    Capability::Float32Atomics,
    Capability::SubgroupBarrier,
    Capability::VertexWritableStorage,
    Capability::AliasedPointers,
    Capability::Multiview,
    Capability::Barycentrics,
    Capability::EarlyDepthTest,
];

/// Why a module of the dialect has no MSL, if it has none.
#[inline]
pub const fn refusal(module: &Module) -> Option<Diagnostic> {
    let Some((capability, token)) = module.capabilities.beyond(SUPPORTED) else {
        return refused_instruction(module);
    };
    Some(match capability {
        Capability::Float64 => refuse(token, "Metal has no `f64`"),
        Capability::Int64Atomics => refuse(
            token,
            "Metal's only atomic operations on 64 bits are `atomicMin` and `atomicMax` of a `u64` in storage, as statements",
        ),
        _ => refuse(token, "this needs `{0}`, which our MSL lacks")
            .with(Arg::Text(capability.name())),
    })
}

#[inline]
const fn refused_instruction(module: &Module) -> Option<Diagnostic> {
    let mut functions = module.functions;
    while let [function, rest @ ..] = functions {
        let mut at = function.body.start as usize;
        while function.live && at < function.body.end as usize {
            let inst = &module.values[at];
            at += 1;
            let Op::Builtin(_, arguments) = inst.op else {
                continue;
            };
            if arguments.len() == 0 {
                continue;
            }
            let first = &module.values[module.operands[arguments.start as usize].0 as usize];
            let text = match (first.ty, first.space) {
                (TypeId::ATOMIC_I64, _) => "Metal has no operations on an `atomic<i64>`",
                (TypeId::ATOMIC_F32, Space::Workgroup) => {
                    "Metal has no `atomic<f32>` in workgroup memory"
                }
                _ => continue,
            };
            return Some(refuse(inst.token, text));
        }
        functions = rest;
    }
    None
}

#[inline]
const fn refuse(token: TokenId, text: &'static str) -> Diagnostic {
    problem!(BeyondMetal, token, text)
        .help("ask for `native` or `wgsl` in place of `msl`; wgpu then compiles the shader where the device can run it")
}
