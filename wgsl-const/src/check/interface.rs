//! The inputs and outputs of entry points.

use super::{Checked, Checker, fail};
use crate::base::limits::MAX_INTERFACE_MEMBERS;
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::scalars::{BITS_64, CONCRETE_NUMBERS};
use crate::ir::{
    BuiltinValue, Capability, Extension, Interpolation, Io, List, Port, Scalar, Stage, TokenId,
    Type, TypeId, TypeKind,
};
use crate::parser::Attribute;

/// A set of directions in stages.
type Ends = u8;

const VERTEX_IN: Ends = end(Stage::Vertex, false);
const VERTEX_OUT: Ends = end(Stage::Vertex, true);
const FRAGMENT_IN: Ends = end(Stage::Fragment, false);
const FRAGMENT_OUT: Ends = end(Stage::Fragment, true);
const COMPUTE_IN: Ends = end(Stage::Compute, false);
const COMPUTE_OUT: Ends = end(Stage::Compute, true);

#[inline]
const fn end(stage: Stage, is_output: bool) -> Ends {
    1 << (stage as u8 * 2 + is_output as u8)
}

/// A builtin value's type (`VOID` for an array of `f32`), where it exists, and what it needs.
#[inline]
const fn builtin_value(value: BuiltinValue) -> (TypeId, Ends, Option<Extension>) {
    use BuiltinValue::*;
    match value {
        Position => (
            TypeId::vector(Scalar::F32, 4),
            VERTEX_OUT | FRAGMENT_IN,
            None,
        ),
        VertexIndex | InstanceIndex => (TypeId::U32, VERTEX_IN, None),
        ClipDistances => (TypeId::VOID, VERTEX_OUT, Some(Extension::ClipDistances)),
        FrontFacing => (TypeId::BOOL, FRAGMENT_IN, None),
        FragDepth => (TypeId::F32, FRAGMENT_OUT, None),
        PrimitiveIndex => (TypeId::U32, FRAGMENT_IN, Some(Extension::PrimitiveIndex)),
        SampleIndex => (TypeId::U32, FRAGMENT_IN, None),
        SampleMask => (TypeId::U32, FRAGMENT_IN | FRAGMENT_OUT, None),
        GlobalInvocationId | LocalInvocationId | WorkgroupId | NumWorkgroups => {
            (TypeId::vector(Scalar::U32, 3), COMPUTE_IN, None)
        }
        LocalInvocationIndex | GlobalInvocationIndex | WorkgroupIndex => {
            (TypeId::U32, COMPUTE_IN, None)
        }
        SubgroupInvocationId | SubgroupSize => (
            TypeId::U32,
            COMPUTE_IN | FRAGMENT_IN,
            Some(Extension::Subgroups),
        ),
        SubgroupId | NumSubgroups => (TypeId::U32, COMPUTE_IN, Some(Extension::Subgroups)),
        DrawIndex => (TypeId::U32, VERTEX_IN, Some(Extension::DrawIndex)),
        ViewIndex => (TypeId::U32, VERTEX_IN | FRAGMENT_IN, None),
        Barycentric | BarycentricNoPerspective => {
            (TypeId::vector(Scalar::F32, 3), FRAGMENT_IN, None)
        }
    }
}

/// What a builtin value of wgpu's dialect needs.
#[inline]
const fn capability_of(value: BuiltinValue) -> Capability {
    match value {
        BuiltinValue::DrawIndex => Capability::DrawIndex,
        BuiltinValue::ViewIndex => Capability::Multiview,
        _ => Capability::Barycentrics,
    }
}

/// The inputs, or the outputs, of an entry point so far.
struct Side {
    stage: Stage,
    is_output: bool,
    /// The builtin values, a bit for each by its discriminant.
    builtins: u32,
    /// A token by which its locations are told from those of other sides.
    stamp: u32,
}

impl Side {
    #[inline]
    const fn direction(&self) -> Arg {
        Arg::Text(if self.is_output { "output" } else { "input" })
    }
}

impl Checker<'_> {
    /// Takes the input and output attributes of something of type `ty`, with the checks that hold
    /// wherever it is used.
    #[inline]
    pub(super) const fn take_io(&mut self, ty: TypeId) -> Checked<Io> {
        let mut io = self.attributes.io;
        self.attributes.io = Io::NONE;
        let builtin = self.attributes.take(Attribute::Builtin);
        let location = self.attributes.take(Attribute::Location);
        if let (Some(builtin), Port::Builtin(value)) = (builtin, io.port) {
            attempt!(self.check_builtin_value(value, ty, builtin.token));
        }
        if let Some(location) = location {
            if !(ty.is_scalar_or_vector() && ty.is_of(CONCRETE_NUMBERS & !BITS_64)) {
                let text = match ty.is_of(BITS_64) {
                    true => "`@location` takes no 64-bit numbers, so not `{0}`",
                    false => "`@location` needs a number or a vector of numbers, not `{0}`",
                };
                fail!(self, StageInterface, location.token, text, Arg::Type(ty));
            }
            io.port = Port::Location(location.value);
            io.ambiguous = builtin.is_some();
        }
        if self.attributes.set == 0 {
            return Ok(io);
        }
        self.take_qualifiers(ty, io)
    }

    /// Takes the attributes that say more of a location or a builtin value.
    #[inline]
    const fn take_qualifiers(&mut self, ty: TypeId, mut io: Io) -> Checked<Io> {
        if let Some(interpolate) = self.attributes.take(Attribute::Interpolate) {
            if !matches!(io.port, Port::Location(_)) {
                fail!(
                    self,
                    MisplacedAttribute,
                    interpolate.token,
                    "`@interpolate` needs a `@location`"
                );
            }
            attempt!(self.check_flat(ty, io, interpolate.token));
        }
        if let Some(invariant) = self.attributes.take(Attribute::Invariant) {
            let Port::Builtin(BuiltinValue::Position) = io.port else {
                fail!(
                    self,
                    MisplacedAttribute,
                    invariant.token,
                    "`@invariant` needs `@builtin(position)`"
                );
            };
            io.invariant = true;
        }
        if let Some(source) = self.attributes.take(Attribute::BlendSource) {
            let Port::Location(0) = io.port else {
                fail!(
                    self,
                    MisplacedAttribute,
                    source.token,
                    "`@blend_src` needs `@location(0)`"
                );
            };
            io.blend_source = Some(source.value as u8);
        }
        Ok(io)
    }

    /// `token` is the word `builtin`.
    #[inline]
    const fn check_builtin_value(
        &mut self,
        value: BuiltinValue,
        ty: TypeId,
        token: TokenId,
    ) -> Checked {
        let (wanted, _, extension) = builtin_value(value);
        let name = TokenId(token.0 + 2);
        if let Some(extension) = extension {
            attempt!(self.require(extension, name));
        }
        if value as usize >= BuiltinValue::STANDARD {
            attempt!(self.need(capability_of(value), name));
        }
        if wanted.0 == ty.0 {
            return DONE;
        }
        self.check_builtin_type(wanted, ty, name)
    }

    #[inline]
    const fn check_builtin_type(&mut self, wanted: TypeId, ty: TypeId, name: TokenId) -> Checked {
        let wanted = match (wanted, self.types[ty.0 as usize].kind) {
            (
                TypeId::VOID,
                TypeKind::Array {
                    element: TypeId::F32,
                    count: ..=8,
                    ..
                },
            ) if self.has(ty, Type::CONSTRUCTIBLE) => return DONE,
            (TypeId::VOID, _) => Arg::Text("array<f32, 1 to 8>"),

            _ => Arg::Type(wanted),
        };
        fail!(
            self,
            StageInterface,
            name,
            "`{0}` has the type `{1}`, not `{2}`",
            Arg::Token(name),
            wanted,
            Arg::Type(ty)
        )
    }

    #[inline]
    const fn check_flat(&mut self, ty: TypeId, io: Io, token: TokenId) -> Checked {
        if ty.is_integer() && !matches!(io.interpolation, Interpolation::Flat) {
            let error = problem!(
                StageInterface,
                token,
                "`{0}` cannot be interpolated between stages",
                Arg::Type(ty)
            );
            return self.fail(error.help("integers need `@interpolate(flat)`"));
        }
        DONE
    }

    /// Checks the parameters and the result of the current function, an entry point of `stage`.
    #[inline]
    pub(super) const fn check_interface(&mut self, stage: Stage) -> Checked {
        let function = self.functions[self.function];
        let mut side = Side {
            stage,
            is_output: false,
            builtins: 0,
            stamp: function.token.0,
        };
        let mut index = function.params.start as usize;
        while index < function.params.end as usize {
            let parameter = self.params[index];
            attempt!(self.check_whole(
                &mut side,
                parameter.ty,
                parameter.io,
                self.values[parameter.value.0 as usize].token
            ));
            index += 1;
        }
        side = Side {
            stage,
            is_output: true,
            builtins: 0,
            stamp: function.token.0 + 1,
        };
        if !matches!(function.result, TypeId::VOID) {
            attempt!(self.check_whole(
                &mut side,
                function.result,
                function.result_io,
                self.result_token
            ));
        }
        if matches!(stage, Stage::Vertex) && side.builtins & 1 << BuiltinValue::Position as u32 == 0
        {
            fail!(
                self,
                StageInterface,
                function.token,
                "a vertex shader must return `@builtin(position)`"
            );
        }
        DONE
    }

    /// Checks a parameter or result: one input or output, or a structure of them.
    #[inline]
    const fn check_whole(
        &mut self,
        side: &mut Side,
        ty: TypeId,
        io: Io,
        token: TokenId,
    ) -> Checked {
        let TypeKind::Struct {
            members: List { mut start, end },
            ..
        } = self.types[ty.0 as usize].kind
        else {
            return self.check_port(side, ty, io, token);
        };
        // Without a limit, many entry points that share a wide structure take quadratic time.
        self.interface_members += end - start;
        if self.interface_members > MAX_INTERFACE_MEMBERS {
            let what = "members in the inputs and outputs of all entry points";
            return self.over_limit(token, MAX_INTERFACE_MEMBERS as usize, what);
        }
        while start < end {
            let member = self.members[start as usize];
            if self
                .check_port(side, member.ty, member.io, member.token)
                .is_err()
                && let Some(error) = self.error
            {
                return self.fail(
                    error.note(token, "the entry point takes or returns the structure here"),
                );
            }
            start += 1;
        }
        DONE
    }

    #[inline]
    const fn check_port(&mut self, side: &mut Side, ty: TypeId, io: Io, token: TokenId) -> Checked {
        let here = end(side.stage, side.is_output);
        let text = match io.port {
            _ if here == COMPUTE_OUT => "a compute shader returns nothing",
            _ if io.ambiguous => "an {1} cannot have both `@location` and `@builtin`",
            Port::None => return self.missing_port(side, ty, token),
            Port::Builtin(value) => {
                let bit = 1 << value as u32;
                if builtin_value(value).1 & here == 0 {
                    "`{0}` is not an {1} of a {2} shader"
                } else if side.builtins & bit != 0 {
                    "`{0}` is an {1} twice"
                } else {
                    side.builtins |= bit;
                    return DONE;
                }
            }
            Port::Location(_) if here == COMPUTE_IN => "a compute shader has no `@location` inputs",
            Port::Location(_) if here != FRAGMENT_OUT && io.blend_source.is_some() => {
                "`@blend_src` is only for the outputs of a fragment shader"
            }
            Port::Location(location) => {
                if here & (VERTEX_OUT | FRAGMENT_IN) != 0 {
                    attempt!(self.check_flat(ty, io, token));
                }
                return self.claim_location(location, io, side.stamp, token);
            }
        };
        self.wrong_port(side, io.port, token, text)
    }

    /// Reports `text`, whose arguments are the builtin value, the direction and the stage.
    #[inline]
    const fn wrong_port(
        &mut self,
        side: &Side,
        port: Port,
        token: TokenId,
        text: &'static str,
    ) -> Checked {
        let name = Arg::Text(if let Port::Builtin(value) = port {
            value.name()
        } else {
            ""
        });
        fail!(
            self,
            StageInterface,
            token,
            text,
            name,
            side.direction(),
            Arg::Text(side.stage.name())
        )
    }

    #[inline]
    const fn missing_port(&mut self, side: &Side, ty: TypeId, token: TokenId) -> Checked {
        let text = "each {0} of an entry point needs `@location` or `@builtin`";
        let help = match self.types[ty.0 as usize].kind {
            TypeKind::Struct { .. } => "structures of inputs and outputs cannot be nested",
            _ => "",
        };
        self.fail(problem!(MissingAttribute, token, text, side.direction()).help(help))
    }
}
