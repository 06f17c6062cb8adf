//! The inputs and outputs of an entry point `f`.
//!
//! Each input is a parameter with a semantic, and the authored parameters are local variables filled
//! from those. `_f_finish` turns the authored result into the structure `_f_output`.
//!
//! Direct3D links two stages by the order of their values, so both have the same: the position, the
//! locations from the lowest, and then the other builtins.

use super::helpers::Helper;
use super::{Emitter, HlslRegister, HlslSemantic};
use crate::base::support::sort;
use crate::base::wide::{Piece, piece};
use crate::emit_text::{Syntax, plan};
use crate::ir::{
    BuiltinValue, Function, Interpolation, Io, List, Port, Sampling, Scalar, Stage, TypeId,
    TypeKind,
};

/// An input or output.
#[derive(Clone, Copy)]
pub struct Varying {
    ty: TypeId,
    io: Io,
    /// The member that it is, if any.
    member: Option<u32>,
}

/// In the low word of a key of [`Emitter::ports`], it is a parameter by this index, not a member.
const PARAMETER: u32 = 1 << 31;
/// Likewise, it is the whole result.
const RESULT: u32 = u32::MAX;

#[inline]
const fn bit(builtin: BuiltinValue) -> u32 {
    1 << builtin as u32
}

/// The builtins that are parameters if an entry point has this input.
#[inline]
const fn sources(builtin: BuiltinValue) -> u32 {
    use BuiltinValue::*;
    match builtin {
        GlobalInvocationIndex => bit(GlobalInvocationId),
        WorkgroupIndex => bit(WorkgroupId),
        SubgroupId | NumSubgroups => bit(LocalInvocationIndex),
        NumWorkgroups | SubgroupInvocationId | SubgroupSize => 0,
        _ => bit(builtin),
    }
}

impl Emitter<'_> {
    /// Adds a parameter or result, by its `index`, to the first `count` ports; or its members.
    #[inline]
    const fn add_ports(&mut self, count: &mut usize, ty: TypeId, io: &Io, index: u32) {
        let List { mut start, end } = self.out.members_of(ty);
        if start == end {
            return self.add_port(count, io, index);
        }
        while start < end {
            self.add_port(count, &self.module.members[start as usize].io, start);
            start += 1;
        }
    }

    #[inline]
    const fn add_port(&mut self, count: &mut usize, io: &Io, index: u32) {
        let rank = match (io.port, io.blend_source) {
            (Port::Builtin(BuiltinValue::Position), _) => 0,
            (Port::Location(location), Some(source)) => 1 + location as u128 + source as u128,
            (Port::Location(location), None) => 1 + location as u128,
            (Port::Builtin(builtin), _) => 1 << 40 | builtin as u128,
            (Port::None, _) => panic!("an input or output has a location or is a builtin"),
        };
        self.ports[*count] = rank << 32 | index as u128;
        *count += 1;
    }

    /// The port at `at` of those of `function`.
    #[inline]
    const fn port(&self, function: &Function, at: usize) -> Varying {
        let (ty, io, member) = match self.ports[at] as u32 {
            RESULT => (function.result, function.result_io, None),
            index @ PARAMETER.. => {
                let param = &self.module.params[(index - PARAMETER) as usize];
                (param.ty, param.io, None)
            }
            index => {
                let member = &self.module.members[index as usize];
                (member.ty, member.io, Some(index))
            }
        };
        Varying { ty, io, member }
    }

    #[inline]
    const fn put_port_name(&mut self, io: &Io) {
        match (io.port, io.blend_source) {
            (Port::Builtin(builtin), _) => {
                self.out.text.put(piece!("_"));
                self.out.text.put_str(builtin.name());
            }
            (_, Some(1)) => self.out.text.put(piece!("_second_source")),
            (Port::Location(location), _) => {
                self.out
                    .text
                    .put_pair(piece!("_location"), Piece::decimal(location));
            }
            (Port::None, _) => {}
        }
    }

    /// Declares a port with its semantic. A location is a `colour`, or `between` stages, or neither.
    #[inline]
    const fn declare_port(&mut self, ty: TypeId, io: &Io, is_colour: bool, is_between: bool) {
        let semantic = match (io.port, io.blend_source) {
            (Port::Builtin(builtin), _) => {
                if let BuiltinValue::BarycentricNoPerspective = builtin {
                    self.out.text.put(piece!("noperspective "));
                }
                HlslSemantic::of_builtin(builtin).unwrap()
            }
            (Port::Location(location), source) => {
                if is_between {
                    self.put_interpolation(io);
                }
                let source = matches!(source, Some(1)) as u32;
                HlslSemantic::of_location(location, source, is_colour)
            }
            (Port::None, _) => panic!("a port has a semantic"),
        };
        if io.invariant {
            self.out.text.put(piece!("precise "));
        }
        self.put_type(ty);
        self.out.text.put(piece!(" "));
        self.put_port_name(io);
        self.out.text.put(piece!(" : "));
        self.out.text.put_str(semantic.name);
        if let Some(index) = semantic.index {
            self.out.text.put_number(index);
        }
    }

    #[inline]
    const fn put_interpolation(&mut self, io: &Io) {
        match io.interpolation {
            Interpolation::Flat => return self.out.text.put_str("nointerpolation "),
            Interpolation::Linear => self.out.text.put(piece!("noperspective ")),
            Interpolation::Perspective => {}
        }
        match io.sampling {
            Sampling::Centroid => self.out.text.put(piece!("centroid ")),
            Sampling::Sample => self.out.text.put(piece!("sample ")),
            _ => {}
        }
    }

    /// Writes the parameters of an entry point, opens its body, and declares the authored parameters.
    #[inline]
    pub(super) const fn open_inputs(&mut self, function: &Function, stage: Stage, clears: bool) {
        let (List { mut start, end }, mut count) = (function.params, 0);
        while start < end {
            let param = &self.module.params[start as usize];
            self.add_ports(&mut count, param.ty, &param.io, PARAMETER + start);
            start += 1;
        }
        sort(self.ports, count);

        self.out.text.put(piece!("("));
        let (is_fragment, mut before) = (matches!(stage, Stage::Fragment), piece!("\n\t\t"));
        let (mut at, mut wanted, mut declared) = (0, 0, 0);
        while at < count {
            let Varying { ty, io, .. } = self.port(function, at);
            at += 1;
            if let Port::Builtin(builtin) = io.port {
                self.needs_constants |= HlslRegister::is_special(builtin);
                wanted |= bit(builtin);
                if sources(builtin) != bit(builtin) {
                    continue;
                }
                declared |= bit(builtin);
            } else if is_fragment && at == 1 {
                self.declare_source(&mut before, BuiltinValue::Position);
            }
            self.out.text.put(before);
            self.declare_port(ty, &io, false, is_fragment);
            before = piece!(",\n\t\t");
        }
        if wanted != declared || clears {
            self.declare_sources(before, wanted, declared, clears);
        }
        self.out.text.put(piece!(") {"));
        self.out.indent();

        if wanted & const { bit(BuiltinValue::SubgroupId) | bit(BuiltinValue::NumSubgroups) } != 0 {
            self.out.helpers |= Helper::CountSubgroups.bit();
            self.out
                .put_line("const uint2 _subgroups = _count_subgroups(_local_invocation_index);");
        }
        if wanted & const { bit(BuiltinValue::Position) } != 0 {
            self.out.put_line("_position.w = 1.0f / _position.w;");
        }
        self.read_inputs(function);
    }

    /// Declares the builtins that are not `declared`, but are needed for those `wanted` or to clear.
    #[inline]
    const fn declare_sources(
        &mut self,
        mut before: Piece,
        mut wanted: u32,
        declared: u32,
        clears: bool,
    ) {
        let mut needed = clears as u32 * bit(BuiltinValue::LocalInvocationIndex);
        while wanted != 0 {
            needed |= sources(BuiltinValue::ALL[wanted.trailing_zeros() as usize]);
            wanted &= wanted - 1;
        }
        needed &= !declared;
        while needed != 0 {
            self.declare_source(
                &mut before,
                BuiltinValue::ALL[needed.trailing_zeros() as usize],
            );
            needed &= needed - 1;
        }
    }

    #[inline]
    const fn declare_source(&mut self, before: &mut Piece, builtin: BuiltinValue) {
        let ty = match builtin {
            BuiltinValue::Position => TypeId::vector(Scalar::F32, 4),
            BuiltinValue::LocalInvocationIndex => TypeId::U32,
            _ => TypeId::vector(Scalar::U32, 3),
        };
        let port = Port::Builtin(builtin);
        self.out.text.put(*before);
        self.declare_port(ty, &Io { port, ..Io::NONE }, false, false);
        *before = piece!(",\n\t\t");
    }

    #[inline]
    const fn read_inputs(&mut self, function: &Function) {
        let mut params = function.params;
        while params.start < params.end {
            let param = &self.module.params[params.start as usize];
            let (value, mut members) = (param.value.0, self.out.members_of(param.ty));
            self.out.name_parameter(value);
            if members.start == members.end {
                self.out.put_short_line(piece!("const "));
                self.put_declarator(value);
                self.put_input(function, &param.io);
            } else {
                self.write(self.out.newline, plan!(Syntax::ZeroVar, value));
            }
            while members.start < members.end {
                let member = members.start as usize;
                self.out.put_value_after(self.out.newline, value);
                self.out.text.put(piece!("."));
                self.out.put_field(member);
                self.put_input(function, &self.module.members[member].io);
                members.start += 1;
            }
            params.start += 1;
        }
    }

    /// Ends the statement that gives an authored parameter or member its input.
    #[inline]
    const fn put_input(&mut self, function: &Function, io: &Io) {
        use BuiltinValue::*;
        let computed = match io.port {
            // Direct3D counts both from 0, whatever the draw's first vertex and instance are.
            Port::Builtin(VertexIndex) => " = _vertex_index + _special.x;",
            Port::Builtin(InstanceIndex) => " = _instance_index + _special.y;",
            Port::Builtin(NumWorkgroups) => " = _special;",
            Port::Builtin(WorkgroupIndex) => {
                " = _workgroup_id.x + _special.x * (_workgroup_id.y + _special.y * _workgroup_id.z);"
            }
            Port::Builtin(GlobalInvocationIndex) => {
                let ([x, y, _], text) = (function.workgroup_size, &mut self.out.text);
                text.put_str(" = _global_invocation_id.x + _special.x * ");
                text.put_number(x);
                text.put_str("u * (_global_invocation_id.y + _special.y * ");
                text.put_number(y);
                "u * _global_invocation_id.z);"
            }
            Port::Builtin(SubgroupInvocationId) => " = WaveGetLaneIndex();",
            Port::Builtin(SubgroupSize) => " = WaveGetLaneCount();",
            Port::Builtin(SubgroupId) => " = _subgroups.x;",
            Port::Builtin(NumSubgroups) => " = _subgroups.y;",
            _ => {
                self.out.text.put(piece!(" = "));
                self.put_port_name(io);
                return self.out.text.put(piece!(";"));
            }
        };
        self.out.text.put_str(computed);
    }

    /// Defines `_f_output` and `_f_finish`.
    #[inline]
    pub(super) const fn define_outputs(&mut self, function: &Function, stage: Stage) {
        let mut count = 0;
        self.add_ports(&mut count, function.result, &function.result_io, RESULT);
        sort(self.ports, count);
        self.out.text.put(piece!("\nstruct "));
        self.put_derived_name(piece!("_output {"));
        let (mut at, is_vertex) = (0, matches!(stage, Stage::Vertex));
        while at < count {
            let Varying { ty, io, .. } = self.port(function, at);
            if let TypeKind::Array { count, .. } = self.types[ty.0 as usize].kind {
                self.declare_clip_distances(count);
            } else {
                self.out.text.put(piece!("\n\t"));
                self.declare_port(ty, &io, !is_vertex, is_vertex);
                self.out.text.put(piece!(";"));
            }
            at += 1;
        }
        self.out.text.put(piece!("\n};\n\n"));

        self.put_derived_name(piece!("_output "));
        self.put_derived_name(piece!("_finish("));
        self.put_type(function.result);
        self.out.text.put_str(" _result) {\n\tconst ");
        self.put_derived_name(piece!("_output _out"));
        // A list in braces fills a structure scalar by scalar, so an array fills the vectors too.
        let mut before = piece!(" = {_result");
        at = 0;
        while at < count {
            self.out.text.put(before);
            if let Some(member) = self.port(function, at).member {
                self.out.text.put(piece!("."));
                self.out.put_field(member as usize);
            }
            (at, before) = (at + 1, piece!(", _result"));
        }
        self.out.text.put_str("};\n\treturn _out;\n}\n");
    }

    /// Declares so many clip distances, four to a semantic.
    #[inline]
    const fn declare_clip_distances(&mut self, count: u32) {
        let mut index = 0;
        while 4 * index < count {
            let left = count - 4 * index;
            self.out.text.put(piece!("\n\t"));
            self.put_type(TypeId::vector(Scalar::F32, if left < 4 { left } else { 4 }));
            let (text, number) = (&mut self.out.text, Piece::decimal(index));
            text.put_pair(piece!(" _clip"), number);
            text.put_str(" : SV_ClipDistance");
            text.put_pair(number, piece!(";"));
            index += 1;
        }
    }
}
