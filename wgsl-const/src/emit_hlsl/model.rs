//! The least shader model that a module's HLSL needs.

use super::dialect::CAPABILITIES;
use crate::base::choices::Dialect;
use crate::ir::{
    BuiltinValue, FAMILIES, Family, Function, Io, List, Module, Op, Port, Space, Type, TypeId,
    TypeKind,
};
use core::fmt;

/// A version of Direct3D's shaders. `Display` gives `5.1`. FXC compiles 5.1, and DXC any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct ShaderModel {
    /// The number before the period.
    pub major: u8,
    /// The number after it.
    pub minor: u8,
}

impl fmt::Display for ShaderModel {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

impl ShaderModel {
    /// A model to compare with.
    #[inline]
    #[must_use]
    pub const fn new(major: u8, minor: u8) -> Self {
        Self { major, minor }
    }

    /// The model that [`least_model`] gives this number for.
    #[inline]
    pub(crate) const fn from_word(word: u32) -> Self {
        Self::new((word / 10) as u8, (word % 10) as u8)
    }
}

// Ten times the model that each needs.
const BASE: u32 = 51;
const WAVES: u32 = 60;
const SIXTEEN_BITS: u32 = 62;
const WAVE_SIZE: u32 = 66;

struct Search<'a> {
    module: &'a Module<'a>,
    model: u32,
}

/// Ten times the least model. One text has all the entry points, so it is the same for each.
#[inline]
pub const fn least_model(module: &Module) -> u32 {
    if module.extensions.word() == 0 && matches!(module.dialect, Dialect::Standard) {
        return BASE;
    }
    search(module)
}

#[inline]
const fn search(module: &Module) -> u32 {
    let mut search = Search {
        module,
        model: BASE,
    };
    let (mut functions, mut globals) = (module.functions, module.globals);
    while let [function, rest @ ..] = functions {
        if function.live {
            search.function(function);
        }
        functions = rest;
    }
    while let [global, rest @ ..] = globals {
        if global.live && matches!(global.space, Space::Private | Space::Workgroup) {
            search.ty(global.ty);
        }
        globals = rest;
    }
    let mut capabilities = CAPABILITIES;
    while let &[(capability, model), ref rest @ ..] = capabilities {
        if module.capabilities.first_use(capability).is_some() {
            search.need(model);
        }
        capabilities = rest;
    }
    search.model
}

impl Search<'_> {
    #[inline]
    const fn need(&mut self, model: u32) {
        if model > self.model {
            self.model = model;
        }
    }

    #[inline]
    const fn ty(&mut self, ty: TypeId) {
        if self.module.types[ty.0 as usize].flags & Type::HAS_F16 != 0 {
            self.need(SIXTEEN_BITS);
        }
    }

    #[inline]
    const fn input(&mut self, io: &Io) {
        use BuiltinValue::*;
        if let Port::Builtin(SubgroupInvocationId | SubgroupSize | SubgroupId | NumSubgroups) =
            io.port
        {
            self.need(WAVES);
        }
    }

    #[inline]
    const fn function(&mut self, function: &Function) {
        let module = self.module;
        self.ty(function.result);
        if function.subgroup_size != 0 {
            self.need(WAVE_SIZE);
        }
        let List { mut start, end } = function.params;
        while function.stage.is_some() && start < end {
            let param = &module.params[start as usize];
            self.input(&param.io);
            if let TypeKind::Struct { mut members, .. } = module.types[param.ty.0 as usize].kind {
                while members.start < members.end {
                    self.input(&module.members[members.start as usize].io);
                    members.start += 1;
                }
            }
            start += 1;
        }
        let List { mut start, end } = function.body;
        while start < end {
            let inst = &module.values[start as usize];
            match (inst.op, inst.space) {
                (Op::Store { value, .. } | Op::Bitcast(value), _) => {
                    self.ty(module.values[value.0 as usize].ty);
                }
                (Op::Builtin(builtin, _), _)
                    if matches!(FAMILIES[builtin as usize], Family::Subgroup) =>
                {
                    self.need(WAVES);
                }
                _ => {}
            }
            // The type of a buffer is not written, only that of what is loaded from it.
            if let Space::None | Space::Function | Space::Private = inst.space {
                self.ty(inst.ty);
            }
            start += 1;
        }
    }
}
