//! What a function says of itself: its callees, the memory that it reads and writes, its flags, and
//! whether it is live.

use super::trees::operands;
use super::{Body, Fault, Kept, each, elements, is_place, require};
use crate::ir::{Builtin, FAMILIES, Family, Function, GlobalUse, Inst, Module, Op, Space, Value};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;

/// What an instruction does with a place.
struct Access {
    place: Value,
    read: bool,
    written: bool,
}

fn accesses(body: Body<'_>, inst: &Inst) -> Vec<Access> {
    let module = body.module;
    let access = |place, read, written| Access {
        place,
        read,
        written,
    };
    match inst.op {
        Op::Load(place) => vec![access(place, true, false)],
        Op::Store { place, .. } => vec![access(place, false, true)],
        Op::Call(callee, arguments) => {
            let params =
                &module.params[module.functions[callee.0 as usize].params.start as usize..];
            (module.operands[arguments.start as usize..arguments.end as usize]
                .iter()
                .zip(params))
            .map(|(&place, param)| access(place, param.read, param.written))
            .collect()
        }
        Op::Builtin(builtin, arguments) => {
            let (read, written) = match (builtin, FAMILIES[builtin as usize]) {
                (Builtin::AtomicLoad | Builtin::WorkgroupUniformLoad, _) => (true, false),
                (Builtin::AtomicStore, _) => (false, true),
                (_, Family::Atomic) => (true, true),
                _ => return Vec::new(),
            };
            vec![access(
                module.operands[arguments.start as usize],
                read,
                written,
            )]
        }
        _ => Vec::new(),
    }
}

/// Whether `inst` may write memory that lies in `root`.
pub(super) fn writes(body: Body<'_>, inst: &Inst, root: Value) -> bool {
    (accesses(body, inst).iter())
        .any(|access| access.written && body.inst(access.place).root == root)
}

/// The flags that a function has for holding `inst`, apart from those for its accesses.
fn flags_of(body: Body<'_>, inst: &Inst) -> u16 {
    use Builtin::{TextureSample, TextureSampleBias, TextureSampleCompare, TextureStore};
    match inst.op {
        Op::Discard => Function::DISCARDS | Function::SIDE_EFFECTS,
        Op::Builtin(builtin, _) => match FAMILIES[builtin as usize] {
            Family::Derivative | Family::Subgroup => Function::COLLECTIVE,
            Family::Barrier => Function::COLLECTIVE | Function::SIDE_EFFECTS,
            _ => 0,
        },
        Op::Texture(TextureStore, _) => Function::SIDE_EFFECTS,
        Op::Texture(builtin, _) if builtin.is_texture_atomic() => Function::SIDE_EFFECTS,
        Op::Texture(TextureSample | TextureSampleBias | TextureSampleCompare, _) => {
            Function::SAMPLES | Function::COLLECTIVE
        }
        Op::Texture(_, call) if body.module.texture_calls[call as usize].sampler != Value::NONE => {
            Function::SAMPLES
        }
        Op::Index { base, index, .. }
            if inst.space == Space::None
                && !body.inst(base).ty.is_vector()
                && index.0 >= body.module.first_instruction =>
        {
            Function::INDEXES_VALUE
        }
        _ => 0,
    }
}

/// A function's lists, by the ids in them.
struct Listed<'a> {
    callees: BTreeSet<u32>,
    globals: BTreeMap<u32, &'a GlobalUse>,
}

impl<'a> Listed<'a> {
    fn new(Body { module, function }: Body<'a>) -> Kept<Self> {
        let callees = elements(module.callees, function.callees)?;
        let globals = elements(module.global_uses, function.globals)?;
        let listed = Self {
            callees: callees.iter().map(|callee| callee.0).collect(),
            globals: globals.iter().map(|used| (used.global.0, used)).collect(),
        };
        require(
            (listed.callees.len(), listed.globals.len()) == (callees.len(), globals.len()),
            "each callee and each global is listed once",
        )?;
        for callee in callees.iter().map(|id| &module.functions[id.0 as usize]) {
            require_flags(function, callee.flags & Function::INHERITED)?;
            for used in elements(module.global_uses, callee.globals)? {
                listed.require_use(used.global.0, used.read, used.written)?;
            }
        }
        let params = elements(module.params, function.params)?;
        let has = |flag| function.flags & flag != 0;
        let takes_pointer =
            (params.iter()).any(|param| is_place(&module.values[param.value.0 as usize]));
        require(
            has(Function::TAKES_POINTER) == takes_pointer
                && has(Function::WRITES_POINTER) == params.iter().any(|param| param.written),
            "the flags for pointers agree with the parameters",
        )?;
        Ok(listed)
    }

    fn require_use(&self, global: u32, read: bool, written: bool) -> Kept {
        let used = (self.globals.get(&global)).ok_or("every global in use is listed")?;
        require(
            used.read >= read && used.written >= written,
            "every read and write of a global is listed",
        )
    }

    fn require_access(
        &self,
        body: Body<'_>,
        Access {
            place,
            read,
            written,
        }: Access,
    ) -> Kept {
        let place = body.inst(place);
        match body.inst(place.root).op {
            Op::Global(global) => {
                if written {
                    require_flags(body.function, Function::SIDE_EFFECTS)?;
                }
                let is_writable = matches!(
                    place.space,
                    Space::Private | Space::Workgroup | Space::StorageReadWrite
                );
                self.require_use(global.0, read && is_writable, written)
            }
            Op::Param { index, .. } => {
                let param = &body.module.params[(body.function.params.start + index) as usize];
                require(
                    param.read >= read && param.written >= written,
                    "every read and write through a parameter is noted",
                )
            }
            _ => Ok(()),
        }
    }
}

fn require_flags(function: &Function, flags: u16) -> Kept {
    require(
        function.flags & flags == flags,
        "a function has the flags for what it and its callees do",
    )
}

pub(super) fn validate(body: Body<'_>) -> Result<(), Fault> {
    let listed = Listed::new(body).map_err(|promise| body.fault(promise))?;
    body.each(|_, inst| {
        if let Op::Call(callee, _) = inst.op {
            require(listed.callees.contains(&callee.0), "every callee is listed")?;
        }
        for operand in operands(body.module, inst.op)? {
            if let Op::Global(global) = body.inst(operand).op {
                listed.require_use(global.0, false, false)?;
            }
        }
        for access in accesses(body, inst) {
            listed.require_access(body, access)?;
        }
        require_flags(body.function, flags_of(body, inst))
    })
}

pub(super) fn validate_liveness(module: &Module<'_>) -> Result<(), Fault> {
    let (mut called, mut used) = (BTreeSet::new(), BTreeSet::new());
    let (mut entry_points, mut selected) = (0, 0);
    each("function", module.functions, |_, function| {
        if function.live {
            called.extend(
                elements(module.callees, function.callees)?
                    .iter()
                    .map(|id| id.0),
            );
            let uses = elements(module.global_uses, function.globals)?;
            used.extend(uses.iter().map(|used| used.global.0));
        }
        if function.stage.is_some() {
            entry_points += 1;
            selected += usize::from(function.live);
        }
        Ok(())
    })?;
    each(
        "function",
        module.functions,
        |index, function| match function.stage {
            Some(_) => require(
                selected == 1 || selected == entry_points,
                "one entry point is selected, or all are",
            ),
            None => require(
                function.live == called.contains(&index),
                "a function is live if and only if a live one calls it",
            ),
        },
    )?;
    each("global", module.globals, |index, global| {
        require(
            global.live == used.contains(&index),
            "a global is live if and only if a live function uses it",
        )
    })
}
