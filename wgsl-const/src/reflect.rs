//! What a shader asks of its host, readable in constants and at run time.
//!
//! Start from [`Shader::reflection`](crate::Shader::reflection). Every type here is a small `Copy`
//! view whose accessors are `const fn`. A look-up such as [`Reflection::resource`] panics on an
//! unknown name, which in a constant fails the build; its `find_` twin returns an `Option`.

mod constant;
mod entry_point;
mod function;
#[cfg(feature = "hlsl")]
mod hlsl;
mod list;
mod resource;
pub(crate) mod table;
pub(crate) mod type_name;
mod types;
mod value;
mod vocabulary;
pub(crate) mod write;

pub use constant::Constant;
pub use entry_point::{EntryPoint, MetalSlots, SampledPair, Varying};
pub use function::{Function, Parameter, Span};
#[cfg(feature = "hlsl")]
pub use hlsl::{HlslRegister, HlslSemantic, RegisterClass, ShaderModel};
pub use list::List;
pub use resource::{Immediate, Override, Resource, ResourceKind};
pub use types::{ArrayLength, Member, Texture, Type, TypeKind};
pub use value::Value;
pub use vocabulary::{
    Access, AddressSpace, Builtin, Capability, EarlyDepthTest, Extension, Interpolation,
    SampleType, Sampling, Scalar, Stage, TexelFormat, TextureDimension,
};

use crate::base::guard::{Guard, Unguarded};
use core::fmt;
use table::{Record, header};

/// The interface of one shader: its entry points, resources, overrides, constants and structs.
#[derive(Clone, Copy)]
pub struct Reflection<'a>(pub(crate) Record<'a>);

impl<'a> Reflection<'a> {
    /// The name of the shader's last source, which labels it in messages and GPU debuggers.
    #[inline]
    #[must_use]
    pub const fn name(self) -> &'a str {
        self.0.name()
    }

    /// The entry points, in the order of the source.
    #[inline]
    #[must_use]
    pub const fn entry_points(self) -> List<'a, EntryPoint<'a>> {
        List::at(self.0.follow(header::ENTRY_POINTS))
    }

    /// The variables with `@group` and `@binding`, sorted by those.
    #[inline]
    #[must_use]
    pub const fn resources(self) -> List<'a, Resource<'a>> {
        List::at(self.0.follow(header::RESOURCES))
    }

    /// The `var<immediate>` declarations. An entry point uses at most one.
    #[inline]
    #[must_use]
    pub const fn immediates(self) -> List<'a, Immediate<'a>> {
        List::at(self.0.follow(header::IMMEDIATES))
    }

    /// The `override` declarations.
    #[inline]
    #[must_use]
    pub const fn overrides(self) -> List<'a, Override<'a>> {
        List::at(self.0.follow(header::OVERRIDES))
    }

    /// The module-scope `const` declarations, each after those that it mentions.
    #[inline]
    #[must_use]
    pub const fn constants(self) -> List<'a, Constant<'a>> {
        List::at(self.0.follow(header::CONSTANTS))
    }

    /// Whether the code has `guard`, as it does unless [`Options::without`](crate::Options::without)
    /// left it out.
    #[inline]
    #[must_use]
    pub const fn has_guard(self, guard: Guard) -> bool {
        Unguarded(self.0.word(header::UNGUARDED)).keeps(guard)
    }

    /// The guards that the code lacks.
    #[inline]
    pub fn missing_guards(self) -> impl Iterator<Item = Guard> + use<'a> {
        let all = Guard::ALL.iter().copied();
        all.filter(move |&guard| !self.has_guard(guard))
    }

    /// The declared structs.
    #[inline]
    #[must_use]
    pub const fn structs(self) -> List<'a, Type<'a>> {
        List::at(self.0.follow(header::STRUCTS))
    }

    /// Whether the shader enables `extension`.
    #[inline]
    #[must_use]
    pub const fn enables(self, extension: Extension) -> bool {
        crate::ir::Extensions::from_word(self.0.word(header::EXTENSIONS)).has(extension)
    }

    /// The extensions that the shader enables, each of which the device must support.
    #[inline]
    pub fn extensions(self) -> impl Iterator<Item = Extension> + use<'a> {
        let all = Extension::ALL.iter().copied();
        all.filter(move |&extension| self.enables(extension))
    }

    /// Whether the shader uses a part of wgpu's dialect that MSL lacks.
    #[inline]
    pub(crate) const fn lacks_msl(self) -> bool {
        self.0.word(header::LACKS_MSL) != 0
    }

    /// Whether the shader uses this part of wgpu's dialect.
    #[inline]
    #[must_use]
    pub const fn uses(self, capability: Capability) -> bool {
        self.0.word(header::CAPABILITIES) >> capability as u32 & 1 != 0
    }

    /// The parts of wgpu's dialect that the shader uses, each of which the device must support.
    #[inline]
    pub fn capabilities(self) -> impl Iterator<Item = Capability> + use<'a> {
        let all = Capability::ALL.iter().copied();
        all.filter(move |&capability| self.uses(capability))
    }
}

list::look_up!(Reflection, entry_points: EntryPoint, entry_point, find_entry_point, "entry point");
list::look_up!(Reflection, resources: Resource, resource, find_resource, "resource");
list::look_up!(Reflection, immediates: Immediate, immediate, find_immediate, "immediate");
list::look_up!(Reflection, overrides: Override, override_named, find_override, "override");
list::look_up!(Reflection, constants: Constant, constant, find_constant, "constant");
list::look_up!(Reflection, structs: Type, struct_named, find_struct, "struct");

impl fmt::Debug for Reflection<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reflection")
            .field("name", &self.name())
            .field("entry_points", &self.entry_points())
            .field("resources", &self.resources())
            .field("immediates", &self.immediates())
            .field("overrides", &self.overrides())
            .field("constants", &self.constants())
            .field("structs", &self.structs())
            .finish_non_exhaustive()
    }
}
