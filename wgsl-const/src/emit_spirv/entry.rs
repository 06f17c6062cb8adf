//! Entry points: their inputs and outputs as variables, and the zeroing of workgroup memory.
//!
//! Nothing can call an entry point, so its body is written straight into the SPIR-V entry point.
//! `f16` crosses the interface as `f32`, which every device allows.

use super::extensions::Extended;
use super::globals::RAW;
use super::spec::{builtin, capability, class, decoration, mode, model, op, semantics};
use super::types::VEC3_U32;
use super::{Emitter, Id};
use crate::base::guard::Guard;
use crate::ir::{
    BuiltinValue, DepthMode, EarlyDepthTest, Function, Global, Interpolation, Io, List, Port,
    Sampling, Scalar, Space, Stage, TypeId, TypeKind, component,
};

/// What is known of the entry point being written.
pub struct Interface {
    /// Its index, or `None` in any other function.
    pub function: Option<u32>,
    stage: Stage,
    /// The value of each built-in input that has been read.
    inputs: [Id; BuiltinValue::COUNT],
    /// The first of its output variables, whose ids are consecutive.
    outputs: Id,
    /// Whether `frag_depth` has a depth mode.
    has_depth_mode: bool,
}

impl Interface {
    /// Before any entry point.
    pub const NONE: Self = Self {
        function: None,
        stage: Stage::Compute,
        inputs: [0; BuiltinValue::COUNT],
        outputs: 0,
        has_depth_mode: false,
    };
}

/// The SPIR-V built-in for a value that is not computed from others, and the capability it needs.
#[inline]
const fn spirv_builtin(value: BuiltinValue, stage: Stage) -> (u32, u32) {
    use BuiltinValue::*;
    use capability::{GROUP_NON_UNIFORM, SHADER};
    match value {
        Position if matches!(stage, Stage::Vertex) => (builtin::POSITION, SHADER),
        Position => (builtin::FRAG_COORD, SHADER),
        VertexIndex => (builtin::VERTEX_INDEX, SHADER),
        InstanceIndex => (builtin::INSTANCE_INDEX, SHADER),
        ClipDistances => (builtin::CLIP_DISTANCE, capability::CLIP_DISTANCE),
        FrontFacing => (builtin::FRONT_FACING, SHADER),
        FragDepth => (builtin::FRAG_DEPTH, SHADER),
        SampleIndex => (builtin::SAMPLE_ID, capability::SAMPLE_RATE_SHADING),
        SampleMask => (builtin::SAMPLE_MASK, SHADER),
        PrimitiveIndex => (builtin::PRIMITIVE_ID, capability::GEOMETRY),
        GlobalInvocationId | GlobalInvocationIndex => (builtin::GLOBAL_INVOCATION_ID, SHADER),
        LocalInvocationId => (builtin::LOCAL_INVOCATION_ID, SHADER),
        LocalInvocationIndex => (builtin::LOCAL_INVOCATION_INDEX, SHADER),
        WorkgroupId | WorkgroupIndex => (builtin::WORKGROUP_ID, SHADER),
        NumWorkgroups => (builtin::NUM_WORKGROUPS, SHADER),
        SubgroupInvocationId => (builtin::SUBGROUP_LOCAL_INVOCATION_ID, GROUP_NON_UNIFORM),
        SubgroupSize => (builtin::SUBGROUP_SIZE, GROUP_NON_UNIFORM),
        SubgroupId => (builtin::SUBGROUP_ID, GROUP_NON_UNIFORM),
        NumSubgroups => (builtin::NUM_SUBGROUPS, GROUP_NON_UNIFORM),
        DrawIndex => (builtin::DRAW_INDEX, SHADER),
        ViewIndex => (builtin::VIEW_INDEX, SHADER),
        Barycentric => (builtin::BARY_COORD, SHADER),
        BarycentricNoPerspective => (builtin::BARY_COORD_NO_PERSP, SHADER),
    }
}

/// The type in which a value crosses the interface, or passes between the lanes of a subgroup:
/// numbers of 16 bits would need a device feature for each.
#[inline]
pub const fn carried(ty: TypeId) -> TypeId {
    match component!(ty) {
        TypeId::F16 => ty.with_scalar(Scalar::F32),
        TypeId::I16 => ty.with_scalar(Scalar::I32),
        TypeId::U16 => ty.with_scalar(Scalar::U32),
        _ => ty,
    }
}

/// What a built-in of wgpu's dialect needs as well.
#[inline]
const fn extension_of(value: BuiltinValue) -> Extended {
    match value {
        BuiltinValue::DrawIndex => Extended::DrawParameters,
        BuiltinValue::ViewIndex => Extended::MultiView,
        _ => Extended::FragmentBarycentric,
    }
}

impl Emitter<'_> {
    /// Declares the entry point and its interface, reads its inputs and zeroes its memory.
    #[inline]
    pub(super) const fn begin_entry_point(&mut self, function: &Function) {
        let Some(stage) = function.stage else {
            unreachable!()
        };
        self.interface = Interface {
            function: self.interface.function,
            stage,
            ..Interface::NONE
        };
        let (id, start) = (self.function_id, self.entry_points.len);
        let model = match stage {
            Stage::Vertex => model::VERTEX,
            Stage::Fragment => {
                self.modes
                    .put2(op::EXECUTION_MODE, id, mode::ORIGIN_UPPER_LEFT);
                model::FRAGMENT
            }
            Stage::Compute => {
                let [x, y, z] = function.workgroup_size;
                self.modes
                    .put5(op::EXECUTION_MODE, id, mode::LOCAL_SIZE, x, y, z);
                model::GL_COMPUTE
            }
        };
        self.entry_points.put2(op::ENTRY_POINT, model, id);
        self.entry_points
            .string(self.module.lexed.spelling(function.name));

        let mut at = function.params.start;
        while at < function.params.end {
            let param = &self.module.params[at as usize];
            self.ids[param.value.0 as usize] = match self.members_of(param.ty) {
                Some(members) => self.read_structure(function, members, param.ty),
                None => self.read_input(function, &param.io, param.ty),
            };
            at += 1;
        }
        self.declare_outputs(function);
        if let Some(true) = self.copies_immediates {
            self.copy_used_immediate(function);
        }
        match stage {
            Stage::Vertex => self.write_point_size(),
            Stage::Compute => self.zero_workgroup_memory(function),
            Stage::Fragment => {
                if let Some(test) = function.early_depth_test {
                    self.declare_early_depth_test(test);
                }
            }
        }
        self.entry_points.close(start);
    }

    #[inline]
    const fn members_of(&self, ty: TypeId) -> Option<List> {
        match self.types[ty.0 as usize].kind {
            TypeKind::Struct { members, .. } => Some(members),
            _ => None,
        }
    }

    #[inline]
    const fn read_structure(&mut self, function: &Function, mut members: List, ty: TypeId) -> Id {
        let mark = self.stack.len;
        while members.start < members.end {
            let member = &self.module.members[members.start as usize];
            let value = self.read_input(function, &member.io, member.ty);
            self.stack.word(value);
            members.start += 1;
        }
        self.op_from_stack(op::COMPOSITE_CONSTRUCT, ty, mark)
    }

    #[inline]
    const fn read_input(&mut self, function: &Function, io: &Io, ty: TypeId) -> Id {
        match io.port {
            Port::Builtin(BuiltinValue::GlobalInvocationIndex) => {
                self.linear_index(BuiltinValue::GlobalInvocationId, function.workgroup_size)
            }
            Port::Builtin(BuiltinValue::WorkgroupIndex) => {
                self.linear_index(BuiltinValue::WorkgroupId, [1; 3])
            }
            Port::Builtin(value) => self.read_builtin(value, ty),
            _ => self.read_variable(io, ty),
        }
    }

    /// Each built-in may be declared only once, though several inputs can need it.
    #[inline]
    const fn read_builtin(&mut self, value: BuiltinValue, ty: TypeId) -> Id {
        if self.interface.inputs[value as usize] == 0 {
            self.interface.inputs[value as usize] = self.read_variable(
                &Io {
                    port: Port::Builtin(value),
                    ..Io::NONE
                },
                ty,
            );
        }
        self.interface.inputs[value as usize]
    }

    #[inline]
    const fn read_variable(&mut self, io: &Io, ty: TypeId) -> Id {
        let variable = self.fresh(1);
        self.declare_port(variable, class::INPUT, io, ty);
        let pointer = self.value_pointer(variable, class::INPUT, io);
        let value = self.op1(op::LOAD, carried(ty), pointer);
        self.convert_id(value, carried(ty), ty)
    }

    /// The position of `id` in a grid with `scale` cells for each workgroup.
    #[inline]
    const fn linear_index(&mut self, id: BuiltinValue, scale: [u32; 3]) -> Id {
        let (id, groups) = (
            self.read_builtin(id, VEC3_U32),
            self.read_builtin(BuiltinValue::NumWorkgroups, VEC3_U32),
        );
        let (mut index, mut axis) = (self.op2(op::COMPOSITE_EXTRACT, TypeId::U32, id, 2), 2);
        while axis > 0 {
            axis -= 1;
            let groups = self.op2(op::COMPOSITE_EXTRACT, TypeId::U32, groups, axis);
            let rows = self.op2(op::I_MUL, TypeId::U32, index, groups);
            let along = self.op2(op::COMPOSITE_EXTRACT, TypeId::U32, id, axis);
            index = self.add_scaled(along, rows, scale[axis as usize]);
        }
        index
    }

    /// The sample mask is the first element of an array. Any other value is its whole variable.
    #[inline]
    const fn value_pointer(&mut self, variable: Id, class: u32, io: &Io) -> Id {
        let Port::Builtin(BuiltinValue::SampleMask) = io.port else {
            return variable;
        };
        let word = self.plain_type(TypeId::U32);
        let (type_id, id, first) = (self.pointer_to(word, class), self.fresh(1), self.uint(0));
        self.code
            .put4(op::ACCESS_CHAIN, type_id, id, variable, first);
        id
    }

    #[inline]
    const fn declare_variable(&mut self, id: Id, class: u32, pointee: Id) {
        let pointer = self.pointer_to(pointee, class);
        self.declarations.put3(op::VARIABLE, pointer, id, class);
        self.entry_points.word(id);
    }

    #[inline]
    const fn declare_port(&mut self, id: Id, class: u32, io: &Io, ty: TypeId) {
        let stage = self.interface.stage;
        let mut pointee = self.plain_type(carried(ty));
        let is_fragment_input = matches!((stage, class), (Stage::Fragment, class::INPUT));
        match io.port {
            Port::Builtin(value) => {
                let (builtin, capability) = spirv_builtin(value, stage);
                self.require(capability);
                self.annotations
                    .put3(op::DECORATE, id, decoration::BUILT_IN, builtin);
                if value as usize >= BuiltinValue::STANDARD {
                    self.require_extended(extension_of(value));
                }
                match value {
                    BuiltinValue::SampleMask => pointee = self.array_type(pointee, 1, 0),
                    BuiltinValue::FragDepth => self.declare_depth_mode(io.depth_mode),
                    _ if io.invariant && !is_fragment_input => {
                        self.decorate(id, decoration::INVARIANT)
                    }
                    _ if is_fragment_input && matches!(ty, TypeId::U32) => {
                        self.decorate(id, decoration::FLAT)
                    }
                    _ => {}
                }
            }
            Port::Location(location) => {
                self.annotations
                    .put3(op::DECORATE, id, decoration::LOCATION, location);
                if let Some(source) = io.blend_source {
                    self.annotations
                        .put3(op::DECORATE, id, decoration::INDEX, source as u32);
                }
                if is_fragment_input || matches!((stage, class), (Stage::Vertex, class::OUTPUT)) {
                    self.declare_interpolation(id, io);
                }
            }
            Port::None => unreachable!(),
        }
        self.declare_variable(id, class, pointee);
    }

    #[inline]
    const fn decorate(&mut self, id: Id, decoration: u32) {
        self.annotations.put2(op::DECORATE, id, decoration);
    }

    #[inline]
    const fn declare_interpolation(&mut self, id: Id, io: &Io) {
        match io.interpolation {
            Interpolation::Perspective => {}
            Interpolation::Linear => self.decorate(id, decoration::NO_PERSPECTIVE),
            Interpolation::Flat => self.decorate(id, decoration::FLAT),
        }
        match io.sampling {
            Sampling::Center | Sampling::First | Sampling::Either => {}
            Sampling::Centroid => self.decorate(id, decoration::CENTROID),
            Sampling::Sample => {
                self.require(capability::SAMPLE_RATE_SHADING);
                self.decorate(id, decoration::SAMPLE);
            }
        }
    }

    #[inline]
    const fn declare_depth_mode(&mut self, promise: Option<DepthMode>) {
        self.modes
            .put2(op::EXECUTION_MODE, self.function_id, mode::DEPTH_REPLACING);
        self.interface.has_depth_mode = promise.is_some();
        match promise {
            Some(DepthMode::Less) => {
                self.modes
                    .put2(op::EXECUTION_MODE, self.function_id, mode::DEPTH_LESS)
            }
            Some(DepthMode::Greater) => {
                self.modes
                    .put2(op::EXECUTION_MODE, self.function_id, mode::DEPTH_GREATER)
            }
            None => {}
        }
    }

    #[inline]
    const fn declare_early_depth_test(&mut self, test: EarlyDepthTest) {
        let mode = match test {
            EarlyDepthTest::Force => mode::EARLY_FRAGMENT_TESTS,
            // An entry point may make only one promise.
            _ if self.interface.has_depth_mode => return,
            EarlyDepthTest::GreaterEqual => mode::DEPTH_GREATER,
            EarlyDepthTest::LessEqual => mode::DEPTH_LESS,
            EarlyDepthTest::Unchanged => mode::DEPTH_UNCHANGED,
        };
        self.modes.put2(op::EXECUTION_MODE, self.function_id, mode);
    }

    #[inline]
    const fn declare_outputs(&mut self, function: &Function) {
        if let Some(members) = self.members_of(function.result) {
            self.interface.outputs = self.fresh(members.len());
            let mut index = 0;
            while index < members.len() {
                let member = &self.module.members[(members.start + index) as usize];
                self.declare_port(
                    self.interface.outputs + index,
                    class::OUTPUT,
                    &member.io,
                    member.ty,
                );
                index += 1;
            }
        } else if !matches!(function.result, TypeId::VOID) {
            self.interface.outputs = self.fresh(1);
            self.declare_port(
                self.interface.outputs,
                class::OUTPUT,
                &function.result_io,
                function.result,
            );
        }
    }

    /// Vulkan draws points only if the vertex stage gives their size.
    #[inline]
    const fn write_point_size(&mut self) {
        let (variable, float, one) = (
            self.fresh(1),
            self.plain_type(TypeId::F32),
            self.small(TypeId::F32, 1),
        );
        self.declare_variable(variable, class::OUTPUT, float);
        self.annotations.put3(
            op::DECORATE,
            variable,
            decoration::BUILT_IN,
            builtin::POINT_SIZE,
        );
        self.code.put2(op::STORE, variable, one);
    }

    /// Writes `result`, unless it is 0, to the outputs, and returns.
    #[inline]
    pub(super) const fn leave_entry_point(&mut self, result: Id) {
        let Some(index) = self.interface.function else {
            unreachable!()
        };
        let function = &self.module.functions[index as usize];
        if self.demotes && function.flags & Function::DISCARDS != 0 {
            let branch = self.begin_if_discarded(true);
            self.code.put0(op::KILL);
            self.flow.block = 0;
            self.end_branch(branch);
        }
        if let Some(members) = self.members_of(function.result) {
            let mut index = 0;
            while index < members.len() {
                let member = &self.module.members[(members.start + index) as usize];
                let value = self.op2(op::COMPOSITE_EXTRACT, member.ty, result, index);
                self.write_output(self.interface.outputs + index, &member.io, member.ty, value);
                index += 1;
            }
        } else if result != 0 {
            self.write_output(
                self.interface.outputs,
                &function.result_io,
                function.result,
                result,
            );
        }
        self.code.put0(op::RETURN);
    }

    /// Vulkan leaves a depth outside 0 to 1 undefined.
    #[inline]
    const fn write_output(&mut self, variable: Id, io: &Io, ty: TypeId, value: Id) {
        let value = match io.port {
            Port::Builtin(BuiltinValue::FragDepth) => self.saturate(value, ty),
            _ => self.convert_id(value, ty, carried(ty)),
        };
        let pointer = self.value_pointer(variable, class::OUTPUT, io);
        self.code.put2(op::STORE, pointer, value);
    }

    #[inline]
    const fn zero_workgroup_memory(&mut self, function: &Function) {
        if !self.module.unguarded.keeps(Guard::WorkgroupZeroing) {
            return;
        }
        let [x, y, z] = function.workgroup_size;
        let (mut at, mut zeroed) = (function.globals.start, false);
        while at < function.globals.end {
            let global =
                &self.module.globals[self.module.global_uses[at as usize].global.0 as usize];
            if let Space::Workgroup = global.space {
                self.zero_variable(global, x.saturating_mul(y).saturating_mul(z));
                zeroed = true;
            }
            at += 1;
        }
        if zeroed {
            self.barrier(semantics::WORKGROUP_MEMORY);
        }
    }

    /// The invocations share out the elements of an array. The first zeroes anything else.
    #[inline]
    const fn zero_variable(&mut self, global: &Global, invocations: u32) {
        let lane = self.read_builtin(BuiltinValue::LocalInvocationIndex, TypeId::U32);
        let variable = self.ids[global.value.0 as usize];
        let (element, count) = match self.types[global.ty.0 as usize].kind {
            _ if self.notes[global.value.0 as usize] == RAW => {
                (TypeId::U32, self.raw_words(global.ty))
            }
            TypeKind::Array { element, count, .. } => (element, count),
            _ => {
                let (first, zero) = (self.uint(0), self.null(global.ty));
                let is_first = self.op2(op::I_EQUAL, TypeId::BOOL, lane, first);
                let branch = self.begin_branch(is_first, true);
                self.code.put2(op::STORE, variable, zero);
                return self.end_branch(branch);
            }
        };
        let (counter, zero) = (self.begin_count(lane, count), self.null(element));
        let pointer = self.element_pointer(variable, counter, element, Space::Workgroup);
        self.code.put2(op::STORE, pointer, zero);
        self.end_count(counter, invocations);
    }
}
