//! Where the HLSL takes each part of the interface.

use super::table::{entry, header};
use super::{Access, EntryPoint, Immediate, Resource, ResourceKind, Stage, Varying};
pub use crate::emit_hlsl::{HlslRegister, HlslSemantic, RegisterClass, ShaderModel};

impl<'a> EntryPoint<'a> {
    /// The name of its function in HLSL, where names such as `sample` are reserved.
    #[inline]
    #[must_use]
    pub const fn hlsl_name(self) -> &'a str {
        self.0.text(entry::HLSL_NAME)
    }

    /// The least shader model that its HLSL compiles for. From 6.2 on, DXC also needs
    /// `-enable-16bit-types`.
    ///
    /// The entry points share one text, so it is the same for all. To keep what one needs from the
    /// others, compile each with [`Options::entry_point`](crate::Options::entry_point).
    #[inline]
    #[must_use]
    pub const fn hlsl_shader_model(self) -> ShaderModel {
        ShaderModel::from_word(self.0.words[header::SHADER_MODEL])
    }

    /// The constant buffer of three words that its HLSL reads, if it needs what Direct3D does not
    /// tell a shader. For a draw they are the first or base vertex, the first instance and 0; for a
    /// dispatch, the counts of workgroups.
    #[inline]
    #[must_use]
    pub const fn hlsl_special_constants(self) -> Option<HlslRegister> {
        let mut inputs = self.inputs();
        while let Some(input) = inputs.pop_first() {
            if matches!(input.builtin(), Some(builtin) if HlslRegister::is_special(builtin)) {
                return Some(HlslRegister::SPECIAL_CONSTANTS);
            }
        }
        None
    }

    /// The semantic in HLSL of one of its inputs or outputs. A builtin that is computed has none.
    #[inline]
    #[must_use]
    pub const fn hlsl_semantic(self, varying: Varying<'_>) -> Option<HlslSemantic> {
        match (varying.builtin(), varying.location()) {
            (Some(builtin), _) => HlslSemantic::of_builtin(builtin),
            (None, Some(location)) => Some(HlslSemantic::of_location(
                location,
                matches!(varying.blend_source(), Some(1)) as u32,
                matches!(self.stage(), Stage::Fragment) && varying.interpolation().is_none(),
            )),
            (None, None) => None,
        }
    }
}

impl Resource<'_> {
    /// Its register in HLSL: the `@binding` is the index, and the `@group` the space.
    #[inline]
    #[must_use]
    pub const fn hlsl_register(self) -> HlslRegister {
        let class = match (self.kind(), self.access()) {
            (ResourceKind::UniformBuffer, _) => RegisterClass::ConstantBuffer,
            (ResourceKind::Sampler, _) => RegisterClass::Sampler,
            (
                ResourceKind::StorageBuffer | ResourceKind::StorageTexture,
                Access::Write | Access::ReadWrite,
            ) => RegisterClass::UnorderedAccess,
            _ => RegisterClass::ShaderResource,
        };
        HlslRegister::of(class, self.group(), self.binding())
    }
}

impl Immediate<'_> {
    /// Its register in HLSL, which suits root constants.
    #[inline]
    #[must_use]
    pub const fn hlsl_register(self) -> HlslRegister {
        HlslRegister::IMMEDIATE
    }
}
