//! The inputs and outputs of an entry point `f`.
//!
//! Locations arrive in a `stage_in` structure `_f_input` and builtins as parameters; the authored
//! parameters are local variables filled from those. `_f_finish` turns the authored result into the
//! structure `_f_output`.

use super::Emitter;
use crate::base::wide::piece;
use crate::emit_text::{Syntax, plan};
use crate::ir::{
    BuiltinValue, DepthMode, Function, Interpolation, Io, List, Port, Sampling, Stage, TypeId,
    TypeKind, Value,
};

/// What an entry point takes from the pipeline.
#[derive(Clone, Copy)]
pub struct Inputs {
    has_locations: bool,
    /// A bit for each [`BuiltinValue`] that is a parameter.
    builtins: u32,
}

impl Inputs {
    /// Adds a builtin, or those that it is computed from.
    #[inline]
    pub const fn add_builtin(&mut self, builtin: BuiltinValue) {
        use BuiltinValue::*;
        self.builtins |= match builtin {
            GlobalInvocationIndex => 1 << GlobalInvocationId as u32 | 1 << NumWorkgroups as u32,
            WorkgroupIndex => 1 << WorkgroupId as u32 | 1 << NumWorkgroups as u32,
            _ => 1 << builtin as u32,
        };
    }
}

/// The type and attribute of a builtin input.
#[inline]
const fn builtin_input(builtin: BuiltinValue) -> (&'static str, &'static str) {
    use BuiltinValue::*;
    match builtin {
        Position => ("float4", "position"),
        VertexIndex => ("uint", "vertex_id"),
        InstanceIndex => ("uint", "instance_id"),
        FrontFacing => ("bool", "front_facing"),
        SampleIndex => ("uint", "sample_id"),
        SampleMask => ("uint", "sample_mask"),
        PrimitiveIndex => ("uint", "primitive_id"),
        GlobalInvocationId => ("uint3", "thread_position_in_grid"),
        LocalInvocationId => ("uint3", "thread_position_in_threadgroup"),
        LocalInvocationIndex => ("uint", "thread_index_in_threadgroup"),
        WorkgroupId => ("uint3", "threadgroup_position_in_grid"),
        NumWorkgroups => ("uint3", "threadgroups_per_grid"),
        SubgroupInvocationId => ("uint", "thread_index_in_simdgroup"),
        SubgroupSize => ("uint", "threads_per_simdgroup"),
        SubgroupId => ("uint", "simdgroup_index_in_threadgroup"),
        NumSubgroups => ("uint", "simdgroups_per_threadgroup"),
        ViewIndex => ("uint", "amplification_id"),
        Barycentric => ("float3", "barycentric_coord"),
        BarycentricNoPerspective => ("float3", "barycentric_coord, center_no_perspective"),
        GlobalInvocationIndex | WorkgroupIndex | FragDepth | ClipDistances | DrawIndex => {
            panic!("Metal has no such input")
        }
    }
}

#[inline]
const fn interpolation(io: &Io) -> &'static str {
    match (io.interpolation, io.sampling) {
        (Interpolation::Flat, _) => "), flat]];",
        (Interpolation::Perspective, Sampling::Centroid) => "), centroid_perspective]];",
        (Interpolation::Perspective, Sampling::Sample) => "), sample_perspective]];",
        (Interpolation::Perspective, _) => ")]];",
        (Interpolation::Linear, Sampling::Centroid) => "), centroid_no_perspective]];",
        (Interpolation::Linear, Sampling::Sample) => "), sample_no_perspective]];",
        (Interpolation::Linear, _) => "), center_no_perspective]];",
    }
}

impl Emitter<'_> {
    /// Defines `_f_input`, if there are locations.
    #[inline]
    pub(super) const fn define_inputs(&mut self, function: &Function, stage: Stage) -> Inputs {
        let mut inputs = Inputs {
            has_locations: false,
            builtins: 0,
        };
        let mut index = function.params.start;
        while index < function.params.end {
            let param = &self.module.params[index as usize];
            self.add_input(function, stage, param.ty, &param.io, &mut inputs);
            let List { mut start, end } = self.out.members_of(param.ty);
            while start < end {
                let member = &self.module.members[start as usize];
                self.add_input(function, stage, member.ty, &member.io, &mut inputs);
                start += 1;
            }
            index += 1;
        }
        if inputs.has_locations {
            self.out.text.put(piece!("\n};\n"));
        }
        inputs
    }

    #[inline]
    const fn add_input(
        &mut self,
        function: &Function,
        stage: Stage,
        ty: TypeId,
        io: &Io,
        inputs: &mut Inputs,
    ) {
        let location = match io.port {
            Port::None => return,
            Port::Builtin(builtin) => return inputs.add_builtin(builtin),
            Port::Location(location) => location,
        };
        if !inputs.has_locations {
            inputs.has_locations = true;
            self.out.text.put(piece!("\nstruct "));
            self.put_derived_name(function, piece!("_input {"));
        }
        self.begin_port(ty, io);
        let is_vertex = matches!(stage, Stage::Vertex);
        self.out.text.put(if is_vertex {
            piece!(" [[attribute(")
        } else {
            piece!(" [[user(loc")
        });
        self.out.text.put_number(location);
        self.out
            .text
            .put_str(if is_vertex { ")]];" } else { interpolation(io) });
    }

    #[inline]
    const fn begin_port(&mut self, ty: TypeId, io: &Io) {
        self.out.text.put(piece!("\n\t"));
        self.put_type(ty);
        self.out.text.put(piece!(" "));
        self.put_port_name(io);
    }

    #[inline]
    const fn put_port_name(&mut self, io: &Io) {
        match (io.port, io.blend_source) {
            (Port::Builtin(builtin), _) => self.out.text.put_str(builtin.name()),
            (_, Some(1)) => self.out.text.put(piece!("second_source")),
            (Port::Location(location), _) => {
                self.out.text.put(piece!("location"));
                self.out.text.put_number(location);
            }
            (Port::None, _) => {}
        }
    }

    /// Writes the parameters for `inputs`, each followed by a comma.
    #[inline]
    pub(super) const fn put_input_parameters(&mut self, function: &Function, inputs: Inputs) {
        if inputs.has_locations {
            self.out.text.put(piece!("\n\t\t"));
            self.put_derived_name(function, piece!("_input _in"));
            self.out.text.put(piece!(" [[stage_in]],"));
        }
        let mut builtins = inputs.builtins;
        while builtins != 0 {
            let builtin = BuiltinValue::ALL[builtins.trailing_zeros() as usize];
            builtins &= builtins - 1;
            let (ty, attribute) = builtin_input(builtin);
            self.out.text.put(piece!("\n\t\t"));
            self.out.text.put_str(ty);
            self.out.text.put(piece!(" _"));
            self.out.text.put_str(builtin.name());
            self.out.text.put(piece!(" [["));
            self.out.text.put_str(attribute);
            self.out.text.put(piece!("]],"));
        }
    }

    /// Declares the authored parameters.
    #[inline]
    pub(super) const fn read_inputs(&mut self, function: &Function) {
        let mut index = function.params.start;
        while index < function.params.end {
            let param = &self.module.params[index as usize];
            index += 1;
            self.out.name_parameter(param.value.0);
            let List { mut start, end } = self.out.members_of(param.ty);
            if start == end {
                self.out.put_short_line(piece!("const "));
                self.put_declarator(param.value);
                self.assign_input(function, &param.io);
                continue;
            }
            self.line(plan!(Syntax::ZeroVar, param.value.0));
            while start < end {
                self.out.text.put(self.out.newline);
                self.put_member(param.value, start);
                self.assign_input(function, &self.module.members[start as usize].io);
                start += 1;
            }
        }
    }

    #[inline]
    const fn put_member(&mut self, of: Value, member: u32) {
        self.out.put_value(of.0);
        self.out.text.put(piece!("."));
        self.out.put_field(member as usize);
    }

    #[inline]
    const fn assign_input(&mut self, function: &Function, io: &Io) {
        match io.port {
            Port::Builtin(BuiltinValue::WorkgroupIndex) => self.out.text.put_str(
                " = _workgroup_id.x + _num_workgroups.x * \
                 (_workgroup_id.y + _num_workgroups.y * _workgroup_id.z)",
            ),
            Port::Builtin(BuiltinValue::GlobalInvocationIndex) => {
                self.out
                    .text
                    .put_str(" = _global_invocation_id.x + _num_workgroups.x * ");
                self.out.text.put_number(function.workgroup_size[0]);
                self.out
                    .text
                    .put_str("u * (_global_invocation_id.y + _num_workgroups.y * ");
                self.out.text.put_number(function.workgroup_size[1]);
                self.out.text.put_str("u * _global_invocation_id.z)");
            }
            port => {
                let is_builtin = matches!(port, Port::Builtin(_));
                self.out.text.put(if is_builtin {
                    piece!(" = _")
                } else {
                    piece!(" = _in.")
                });
                self.put_port_name(io);
            }
        }
        self.out.text.put(piece!(";"));
    }

    /// Defines `_f_output` and `_f_finish`.
    #[inline]
    pub(super) const fn define_outputs(&mut self, function: &Function, stage: Stage) {
        let members = self.out.members_of(function.result);
        self.out.text.put(piece!("\nstruct "));
        self.put_derived_name(function, piece!("_output {"));
        self.declare_output(stage, function.result, &function.result_io);
        let mut index = members.start;
        while index < members.end {
            let member = &self.module.members[index as usize];
            self.declare_output(stage, member.ty, &member.io);
            index += 1;
        }
        self.out.text.put(piece!("\n};\n\n"));

        self.put_derived_name(function, piece!("_output "));
        self.put_derived_name(function, piece!("_finish("));
        self.put_type(function.result);
        self.out.text.put(piece!(" _result) {\n\t"));
        self.put_derived_name(function, piece!("_output _out;"));
        self.assign_output(function.result, &function.result_io, None);
        index = members.start;
        while index < members.end {
            let member = &self.module.members[index as usize];
            self.assign_output(member.ty, &member.io, Some(index));
            index += 1;
        }
        self.out.text.put_str("\n\treturn _out;\n}\n");
    }

    #[inline]
    const fn declare_output(&mut self, stage: Stage, ty: TypeId, io: &Io) {
        if let TypeKind::Array { count, .. } = self.types[ty.0 as usize].kind {
            self.out
                .text
                .put_str("\n\tfloat clip_distances [[clip_distance]] [");
            self.out.text.put_number(count);
            return self.out.text.put(piece!("];"));
        }
        if let Port::None = io.port {
            return;
        }
        self.begin_port(ty, io);
        if let Port::Location(location) = io.port {
            let is_vertex = matches!(stage, Stage::Vertex);
            self.out.text.put(if is_vertex {
                piece!(" [[user(loc")
            } else {
                piece!(" [[color(")
            });
            self.out.text.put_number(location);
            if let Some(source) = io.blend_source {
                self.out.text.put(piece!("), index("));
                self.out.text.put_number(source as u32);
            }
            return self.out.text.put(piece!(")]];"));
        }
        self.out.text.put_str(match (io.port, io.depth_mode) {
            (Port::Builtin(BuiltinValue::Position), _) if io.invariant => {
                " [[position, invariant]];"
            }
            (Port::Builtin(BuiltinValue::Position), _) => " [[position]];",
            (Port::Builtin(BuiltinValue::SampleMask), _) => " [[sample_mask]];",
            (_, None) => " [[depth(any)]];",
            (_, Some(DepthMode::Less)) => " [[depth(less)]];",
            (_, Some(DepthMode::Greater)) => " [[depth(greater)]];",
        });
    }

    /// Copies the result, or one member of it, to its output.
    #[inline]
    const fn assign_output(&mut self, ty: TypeId, io: &Io, member: Option<u32>) {
        let (between, after) = match (io.port, self.types[ty.0 as usize].kind) {
            (Port::None, _) => return,
            (_, TypeKind::Array { count, .. }) => {
                self.out.text.put_str("\n\tfor (uint i = 0u; i < ");
                self.out.text.put_number(count);
                self.out.text.put(piece!("u; i++) _out."));
                ("[i] = _result", piece!(".at[i];"))
            }
            (port, _) => {
                self.out.text.put(piece!("\n\t_out."));
                match port {
                    Port::Builtin(BuiltinValue::FragDepth) => {
                        (" = metal::saturate(_result", piece!(");"))
                    }
                    _ => (" = _result", piece!(";")),
                }
            }
        };
        self.put_port_name(io);
        self.out.text.put_str(between);
        if let Some(member) = member {
            self.out.text.put(piece!("."));
            self.out.put_field(member as usize);
        }
        self.out.text.put(after);
    }
}
