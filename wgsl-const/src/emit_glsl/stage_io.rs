//! The inputs and outputs of an entry point. GLSL has them as variables, which `main` reads and writes.

use super::Emitter;
use super::admit::beyond;
use super::helpers::Helper;
use crate::base::support::attempt;
use crate::base::wide::{Piece, piece};
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{
    BuiltinValue, Function, Interpolation, Io, List, Port, Sampling, Stage, TokenId, TypeId,
};

/// Locations that GLSL compilers can count.
const MAX_LOCATIONS: u32 = 4095;

/// The expression for an input that GLSL ES has.
#[inline]
const fn input(builtin: BuiltinValue) -> Option<&'static str> {
    use BuiltinValue::*;
    Some(match builtin {
        Position => "gl_FragCoord",
        VertexIndex => "uint(gl_VertexID)",
        InstanceIndex => "uint(gl_InstanceID)",
        FrontFacing => "gl_FrontFacing",
        GlobalInvocationId => "gl_GlobalInvocationID",
        LocalInvocationId => "gl_LocalInvocationID",
        LocalInvocationIndex => "gl_LocalInvocationIndex",
        WorkgroupId => "gl_WorkGroupID",
        NumWorkgroups => "gl_NumWorkGroups",
        GlobalInvocationIndex => {
            "_linear(gl_GlobalInvocationID, gl_NumWorkGroups * gl_WorkGroupSize)"
        }
        WorkgroupIndex => "_linear(gl_WorkGroupID, gl_NumWorkGroups)",
        _ => return None,
    })
}

/// The same in a kernel that is a fragment shader.
#[inline]
const fn kernel_input(builtin: BuiltinValue) -> Option<&'static str> {
    use BuiltinValue::*;
    Some(match builtin {
        GlobalInvocationId => "_id",
        LocalInvocationId => "_id % _size",
        LocalInvocationIndex => "_linear(_id % _size, _size)",
        WorkgroupId => "_id / _size",
        NumWorkgroups => "_workgroups",
        GlobalInvocationIndex => "_linear(_id, _workgroups * _size)",
        WorkgroupIndex => "_linear(_id / _size, _workgroups)",
        _ => return None,
    })
}

/// What to do for each input or output.
#[derive(Clone, Copy)]
enum Visit {
    Admit,
    Declare,
}

impl Emitter<'_> {
    /// Refuses the inputs and outputs that GLSL ES lacks.
    #[inline]
    pub(super) const fn admit_interface(&mut self, entry: &Function) -> Result<(), Diagnostic> {
        self.visit_interface(entry, Visit::Admit)
    }

    /// Declares the variables of those that have a location, or the size of a workgroup.
    #[inline]
    pub(super) const fn declare_interface(&mut self) {
        let entry = self.entry();
        match entry.stage {
            Some(Stage::Compute) if self.state.is_kernel => {}
            Some(Stage::Compute) => {
                let ([x, y, z], text) = (entry.workgroup_size, &mut self.out.text);
                text.put_str("\nlayout(local_size_x = ");
                text.put_number(x);
                text.put_str(", local_size_y = ");
                text.put_number(y);
                text.put_str(", local_size_z = ");
                text.put_pair(Piece::decimal(z), piece!(") in;"));
            }
            _ => assert!(self.visit_interface(entry, Visit::Declare).is_ok()),
        }
    }

    #[inline]
    const fn visit_interface(&mut self, entry: &Function, visit: Visit) -> Result<(), Diagnostic> {
        let List { mut start, end } = entry.params;
        while start < end {
            let param = &self.module.params[start as usize];
            let token = self.values[param.value.0 as usize].token;
            attempt!(self.visit(visit, param.ty, &param.io, token, true));
            start += 1;
        }
        self.visit(visit, entry.result, &entry.result_io, entry.token, false)
    }

    /// Visits a parameter or result, or each of its members.
    #[inline]
    const fn visit(
        &mut self,
        visit: Visit,
        ty: TypeId,
        io: &Io,
        token: TokenId,
        is_input: bool,
    ) -> Result<(), Diagnostic> {
        match (io.port, visit) {
            (Port::None, _) => {
                let List { mut start, end } = self.out.members_of(ty);
                while start < end {
                    let member = &self.module.members[start as usize];
                    attempt!(self.visit(visit, member.ty, &member.io, member.token, is_input));
                    start += 1;
                }
            }
            (_, Visit::Admit) => return self.admit_port(io, token, is_input),
            (Port::Location(location), _) => self.declare_port(ty, io, location, is_input),
            _ if io.invariant && !is_input => self.out.text.put_str("\ninvariant gl_Position;"),
            _ => {}
        }
        Ok(())
    }

    /// Whether an input or output passes between the two stages of a render pipeline.
    #[inline]
    const fn is_varying(&self, is_input: bool) -> bool {
        is_input != matches!(self.entry().stage, Some(Stage::Vertex))
    }

    #[inline]
    const fn admit_port(&self, io: &Io, token: TokenId, is_input: bool) -> Result<(), Diagnostic> {
        let what = match io.port {
            Port::Builtin(BuiltinValue::FragDepth) => return Ok(()),
            Port::Builtin(builtin) if input(builtin).is_some() => return Ok(()),
            Port::Builtin(builtin) => {
                let name = Arg::Text(builtin.name());
                return Err(problem!(
                    BeyondGlsl,
                    token,
                    "GLSL ES has no `@builtin({0})`",
                    name
                ));
            }
            _ if io.blend_source.is_some() => "dual-source blending",
            Port::Location(MAX_LOCATIONS..) if !self.is_varying(is_input) => "location so high",
            _ if !self.is_varying(is_input) => return Ok(()),
            _ if matches!(io.interpolation, Interpolation::Linear) => "`linear` interpolation",
            _ if matches!(io.sampling, Sampling::Sample) => "interpolation for each sample",
            _ => return Ok(()),
        };
        Err(beyond(token, what))
    }

    #[inline]
    const fn declare_port(&mut self, ty: TypeId, io: &Io, location: u32, is_input: bool) {
        self.out.text.put(piece!("\n"));
        if !self.is_varying(is_input) {
            self.out.text.put_str("layout(location = ");
            self.out
                .text
                .put_pair(Piece::decimal(location), piece!(") "));
        } else if let Interpolation::Flat = io.interpolation {
            self.out.text.put(piece!("flat "));
        } else if let Sampling::Centroid = io.sampling {
            self.out.text.put(piece!("centroid "));
        }
        self.out.text.put(if is_input {
            piece!("in ")
        } else {
            piece!("out ")
        });
        self.put_type(ty);
        self.out.text.put(piece!(" "));
        self.put_port_name(location, is_input);
        self.out.text.put(piece!(";"));
    }

    /// Stages are linked by name, so a name says only the location.
    #[inline]
    const fn put_port_name(&mut self, location: u32, is_input: bool) {
        let word = match is_input {
            _ if self.is_varying(is_input) => piece!("_varying"),
            true => piece!("_attribute"),
            false => piece!("_color"),
        };
        self.out.text.put_pair(word, Piece::decimal(location));
    }

    /// Writes the value of an input, which may be a structure of them.
    #[inline]
    pub(super) const fn put_input(&mut self, ty: TypeId, io: &Io) {
        match io.port {
            Port::Location(location) => self.put_port_name(location, true),
            Port::Builtin(builtin) => {
                let text = match self.state.is_kernel {
                    true => kernel_input(builtin),
                    false => input(builtin),
                }
                .expect("the others are refused");
                if let [b'_', b'l', ..] = text.as_bytes() {
                    self.out.helpers |= Helper::Linear.bit();
                }
                self.out.text.put_str(text);
            }
            Port::None => {
                self.put_type(ty);
                let (List { mut start, end }, mut before) = (self.out.members_of(ty), piece!("("));
                while start < end {
                    let member = &self.module.members[start as usize];
                    self.out.text.put(before);
                    self.put_input(member.ty, &member.io);
                    (start, before) = (start + 1, piece!(", "));
                }
                self.out.text.put(piece!(")"));
            }
        }
    }

    /// Writes an assignment to an output, on a new line, up to its value. Gives what ends it.
    #[inline]
    pub(super) const fn begin_output(&mut self, io: &Io) -> Piece {
        self.out.text.put(self.out.newline);
        match io.port {
            Port::Location(location) => {
                self.put_port_name(location, false);
                self.out.text.put(piece!(" = "));
            }
            Port::Builtin(BuiltinValue::Position) => self.out.text.put(piece!("gl_Position = ")),
            _ => {
                self.out.text.put_str("gl_FragDepth = clamp(");
                return piece!(", 0.0, 1.0);");
            }
        }
        piece!(";")
    }
}
