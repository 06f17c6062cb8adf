//! Entry points. A kernel is an ordinary function, called from one that computes what naga lacks.

use super::Writer;
use crate::ir::{
    BuiltinValue, Function, Interpolation, Io, List, Port, Sampling, Stage, TypeId, TypeKind,
};

/// The builtins that the two linear indices are computed from.
const TAKEN: [BuiltinValue; 3] = [
    BuiltinValue::GlobalInvocationId,
    BuiltinValue::WorkgroupId,
    BuiltinValue::NumWorkgroups,
];

impl Writer<'_> {
    /// Writes the attributes of a vertex or fragment entry point. Returns whether `function` is one.
    #[inline]
    pub(super) const fn stage(&mut self, function: &Function) -> bool {
        let Some(stage @ (Stage::Vertex | Stage::Fragment)) = function.stage else {
            return false;
        };
        self.line("@").put(stage.name());
        if let Some(test) = function.early_depth_test {
            self.put(" @early_depth_test(").put(test.name()).put(")");
        }
        true
    }

    /// Writes the attributes of an input or output. A promise about the depth is only a hint, and goes.
    #[inline]
    pub(super) const fn io(&mut self, io: &Io) {
        match io.port {
            Port::None => return,
            _ if io.ambiguous => return,
            Port::Builtin(BuiltinValue::GlobalInvocationIndex | BuiltinValue::WorkgroupIndex) => {
                return;
            }
            Port::Builtin(builtin) => self.put("@builtin(").put(builtin.name()).put(") "),
            Port::Location(location) => self.put("@location(").number(location).put(") "),
        };
        if let Some(source) = io.blend_source {
            self.put("@blend_src(").number(source as u32).put(") ");
        }
        self.put(if io.invariant { "@invariant " } else { "" });
        match (io.port, io.interpolation, io.sampling) {
            (Port::Builtin(_), ..) | (_, Interpolation::Perspective, Sampling::Center) => self,
            (_, Interpolation::Flat, Sampling::Center) => self.put("@interpolate(flat) "),
            (_, kind, sampling) => self
                .put("@interpolate(")
                .put(kind.name())
                .put(", ")
                .put(sampling.name())
                .put(") "),
        };
    }

    /// Writes the entry point that calls the kernel `function`, which has this index.
    #[inline]
    pub(super) const fn kernel(&mut self, function: &Function, index: u32) {
        let [x, y, z] = function.workgroup_size;
        self.line("@compute @workgroup_size(")
            .number(x)
            .put(", ")
            .number(y)
            .put(", ")
            .number(z)
            .put(")");
        if function.subgroup_size != 0 {
            self.put(" @subgroup_size(")
                .number(function.subgroup_size)
                .put(")");
        }
        self.line("fn ").name(function.name).put("(");
        let (mut builtins, used) = (BuiltinValue::ALL, self.builtins_of(function.params));
        while let [builtin, rest @ ..] = builtins {
            if used >> *builtin as u32 & 1 != 0 {
                let ty = match builtin {
                    BuiltinValue::GlobalInvocationId
                    | BuiltinValue::LocalInvocationId
                    | BuiltinValue::WorkgroupId
                    | BuiltinValue::NumWorkgroups => ": vec3<u32>, ",
                    _ => ": u32, ",
                };
                self.put("@builtin(")
                    .put(builtin.name())
                    .put(") ")
                    .input(*builtin)
                    .put(ty);
            }
            builtins = rest;
        }
        self.put(")").open();
        self.line("").function_name(index).put("(");
        let mut at = function.params.start;
        while at < function.params.end {
            let param = &self.module.params[at as usize];
            let mut members = self.members_of(param.ty);
            if members.len() == 0 {
                self.argument(param.io.port, function);
            } else {
                self.ty(param.ty).put("(");
                while members.start < members.end {
                    self.argument(
                        self.module.members[members.start as usize].io.port,
                        function,
                    );
                    members.start += 1;
                }
                self.put("), ");
            }
            at += 1;
        }
        self.put(");").close();
    }

    #[inline]
    pub(super) const fn members_of(&self, ty: TypeId) -> List {
        match self.module.types[ty.0 as usize].kind {
            TypeKind::Struct { members, .. } => members,
            _ => List::EMPTY,
        }
    }

    /// A bit for each builtin of naga's that these parameters need.
    #[inline]
    const fn builtins_of(&self, List { mut start, end }: List) -> u32 {
        let mut used = 0;
        while start < end {
            let param = &self.module.params[start as usize];
            let mut members = self.members_of(param.ty);
            used |= needs(param.io.port);
            while members.start < members.end {
                used |= needs(self.module.members[members.start as usize].io.port);
                members.start += 1;
            }
            start += 1;
        }
        used
    }

    #[inline]
    const fn input(&mut self, builtin: BuiltinValue) -> &mut Self {
        self.put(builtin.name()).unique(b'b', 0)
    }

    #[inline]
    const fn argument(&mut self, port: Port, function: &Function) {
        let [global, group, groups] = TAKEN;
        let (id, [width, height, _]) = match port {
            Port::Builtin(BuiltinValue::GlobalInvocationIndex) => (global, function.workgroup_size),
            Port::Builtin(BuiltinValue::WorkgroupIndex) => (group, [1; 3]),
            Port::Builtin(builtin) => {
                self.input(builtin).put(", ");
                return;
            }
            _ => panic!("a kernel takes only builtins"),
        };
        self.input(id)
            .put(".x + ")
            .input(groups)
            .put(".x * ")
            .number(width)
            .put("u * (");
        self.input(id)
            .put(".y + ")
            .input(groups)
            .put(".y * ")
            .number(height)
            .put("u * ");
        self.input(id).put(".z), ");
    }
}

#[inline]
const fn needs(port: Port) -> u32 {
    let [global, group, groups] = TAKEN;
    match port {
        Port::Builtin(BuiltinValue::GlobalInvocationIndex) => {
            1 << global as u32 | 1 << groups as u32
        }
        Port::Builtin(BuiltinValue::WorkgroupIndex) => 1 << group as u32 | 1 << groups as u32,
        Port::Builtin(builtin) => 1 << builtin as u32,
        _ => 0,
    }
}
