//! Where resources, inputs and outputs go. The emitter and reflection both ask here.

use crate::ir::BuiltinValue;
use core::fmt;

/// The letter of an HLSL register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RegisterClass {
    /// `b`: a uniform buffer, immediate data or the special constants.
    ConstantBuffer,
    /// `t`: a storage buffer or texture that is only read.
    ShaderResource,
    /// `u`: a storage buffer or texture that can be written.
    UnorderedAccess,
    /// `s`
    Sampler,
}

impl RegisterClass {
    /// `b`, `t`, `u` or `s`.
    #[inline]
    #[must_use]
    pub const fn letter(self) -> char {
        b"btus"[self as usize] as char
    }
}

/// Where the HLSL takes a resource. `Display` gives what stands in `register(..)`: `t2, space1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct HlslRegister {
    /// Its letter.
    pub class: RegisterClass,
    /// The number after the letter.
    pub index: u32,
    /// The register space.
    pub space: u32,
}

impl HlslRegister {
    /// The space of the two constant buffers that have no `@group`.
    const OWN_SPACE: u32 = 1000;
    pub(crate) const SPECIAL_CONSTANTS: Self =
        Self::of(RegisterClass::ConstantBuffer, Self::OWN_SPACE, 0);
    pub(crate) const IMMEDIATE: Self = Self::of(RegisterClass::ConstantBuffer, Self::OWN_SPACE, 1);

    #[inline]
    pub(crate) const fn of(class: RegisterClass, group: u32, binding: u32) -> Self {
        Self {
            class,
            index: binding,
            space: group,
        }
    }

    /// Whether a resource here would meet the special constants or the immediate data.
    #[inline]
    pub(super) const fn is_taken(self) -> bool {
        self.space == Self::OWN_SPACE
            && matches!(self.class, RegisterClass::ConstantBuffer)
            && self.index <= Self::IMMEDIATE.index
    }

    /// Whether an entry point needs the special constants for this input.
    #[inline]
    pub(crate) const fn is_special(builtin: BuiltinValue) -> bool {
        use BuiltinValue::*;
        matches!(
            builtin,
            VertexIndex | InstanceIndex | NumWorkgroups | GlobalInvocationIndex | WorkgroupIndex
        )
    }
}

impl fmt::Display for HlslRegister {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = self.class.letter();
        write!(f, "{letter}{}, space{}", self.index, self.space)
    }
}

/// The semantic of an input or output in the HLSL. `Display` gives it as it is written: `LOC3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct HlslSemantic {
    /// Such as `LOC`, `SV_Target` or `SV_Position`.
    pub name: &'static str,
    /// The number after the name, if it is written with one.
    pub index: Option<u32>,
}

impl HlslSemantic {
    /// That of a location, which is a colour or else an attribute or a value between stages.
    #[inline]
    pub(crate) const fn of_location(location: u32, blend_source: u32, is_colour: bool) -> Self {
        Self {
            name: if is_colour { "SV_Target" } else { "LOC" },
            index: Some(location + blend_source),
        }
    }

    /// That of a builtin, unless the shader computes it.
    #[inline]
    pub(crate) const fn of_builtin(builtin: BuiltinValue) -> Option<Self> {
        use BuiltinValue::*;
        let name = match builtin {
            Position => "SV_Position",
            GlobalInvocationId => "SV_DispatchThreadID",
            VertexIndex => "SV_VertexID",
            InstanceIndex => "SV_InstanceID",
            LocalInvocationId => "SV_GroupThreadID",
            LocalInvocationIndex => "SV_GroupIndex",
            WorkgroupId => "SV_GroupID",
            FrontFacing => "SV_IsFrontFace",
            FragDepth => "SV_Depth",
            SampleIndex => "SV_SampleIndex",
            SampleMask => "SV_Coverage",
            PrimitiveIndex => "SV_PrimitiveID",
            ClipDistances => "SV_ClipDistance",
            ViewIndex => "SV_ViewID",
            Barycentric | BarycentricNoPerspective => "SV_Barycentrics",
            _ => return None,
        };
        let index = match builtin {
            BarycentricNoPerspective => Some(1),
            _ => None,
        };
        Some(Self { name, index })
    }
}

impl fmt::Display for HlslSemantic {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.index.map_or(Ok(()), |index| write!(f, "{index}"))
    }
}
