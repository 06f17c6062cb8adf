//! How much of wgpu's dialect the HLSL carries.

use crate::base::support::attempt;
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::scalars::{BITS_32, BITS_64};
use crate::ir::{Builtin, Capability, Inst, List, Module, Op};

/// The capabilities that it has, each with ten times the shader model that it needs at least.
pub const CAPABILITIES: &[(Capability, u32)] = {
    use Capability::*;
    &[
        (EarlyDepthTest, 51),
        (Int64, 60),
        (Subgroups64, 60),
        (Multiview, 61),
        (Barycentrics, 61),
        (Int16, 62),
        (Int64AtomicMinMax, 66),
        (Int64Atomics, 66),
    ]
};

/// Refuses the first thing in `module` that it lacks.
#[inline]
pub const fn admit(module: &Module) -> Result<(), Diagnostic> {
    let (mut others, mut carried) = (module.capabilities, CAPABILITIES);
    while let [(capability, _), rest @ ..] = carried {
        others.set &= !(1 << *capability as u32);
        carried = rest;
    }
    if let Some((capability, token)) = others.beyond(&[]) {
        let text = "the HLSL projection lacks `{0}`, which this needs";
        return Err(problem!(
            BeyondHlsl,
            token,
            text,
            Arg::Text(capability.name())
        ));
    }
    let mut functions = module.functions;
    while let [function, rest @ ..] = functions {
        let List { mut start, end } = function.body;
        while function.live && start < end {
            attempt!(admit_instruction(module, &module.values[start as usize]));
            start += 1;
        }
        functions = rest;
    }
    Ok(())
}

/// The templates that pick bits apart are for 32 of them.
#[inline]
const fn admit_instruction(module: &Module, inst: &Inst) -> Result<(), Diagnostic> {
    use Builtin::*;
    let is_carried = match inst.op {
        Op::Builtin(
            CountLeadingZeros | CountOneBits | CountTrailingZeros | ExtractBits | FirstLeadingBit
            | FirstTrailingBit | InsertBits | ReverseBits | SubgroupAnd | SubgroupOr | SubgroupXor,
            _,
        ) => inst.ty.is_of(BITS_32),
        Op::Bitcast(operand) => {
            inst.ty.is_of(BITS_64) == module.values[operand.0 as usize].ty.is_of(BITS_64)
        }
        _ => true,
    };
    if is_carried {
        return Ok(());
    }
    let text = "the HLSL projection lacks this `{0}`, which gives `{1}`";
    Err(problem!(
        BeyondHlsl,
        inst.token,
        text,
        Arg::Token(inst.token),
        Arg::Type(inst.ty)
    )
    .help("do it with numbers of 32 bits"))
}
