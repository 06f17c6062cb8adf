//! `compile`, and all that it gives.

use crate::driver::output::{BLANK_BLOCK, Block, Contents};
use crate::driver::projection::Wanted;
use crate::driver::stored::Stored;
use crate::driver::{Job, fixed};
use crate::reflect::{Function, List, Reflection};
use crate::{Code, Options, Projection, ShaderRef, Source};
use core::fmt;

/// Room for the results of 16,384 tokens.
const ARTIFACT_BLOCKS: usize = 8;

/// What diagnostics call a source that was given no name.
pub const UNNAMED: &str = "<shader>";

/// All that compiling a shader gives: WGSL, MSL, SPIR-V, reflection and function declarations.
///
/// It is about a megabyte whatever the shader, so keep it in a `const`, use it only in other
/// constants, and [`freeze!`](crate::freeze) the part that the program needs.
#[derive(Clone)]
pub struct Artifact {
    contents: Contents,
    blocks: [Block; ARTIFACT_BLOCKS],
}

/// An artifact of nothing.
const BLANK: Artifact = Artifact {
    contents: Contents::EMPTY,
    blocks: [BLANK_BLOCK; ARTIFACT_BLOCKS],
};

/// Compiles a shader. In a constant, a wrong shader fails the build.
///
/// ```
/// use wgsl_const::{Artifact, Shader, compile, freeze};
///
/// const CLEAR: Artifact = compile("@fragment fn clear() -> @location(0) vec4f { return vec4f(); }");
/// static SHADER: Shader = freeze!(CLEAR, native);
/// ```
///
/// It takes shaders of up to 16,384 tokens in 96 KiB. [`shader!`](crate::shader) takes larger ones.
/// It needs megabytes of stack, so outside constants use the `runtime` module.
///
/// # Panics
/// With the diagnostic, if the shader has an error.
#[must_use]
#[track_caller]
#[inline]
pub const fn compile(source: &str) -> Artifact {
    let mut artifact = BLANK;
    artifact.fill(&[Source::new(UNNAMED, source)], &Options::new());
    artifact
}

/// Compiles several named sources as one shader, with options. See [`compile`].
///
/// ```
/// use wgsl_const::{Artifact, Options, Source, compile_with};
///
/// const COMMON: Source = Source::new("common.wgsl", "override lanes = 64;");
/// const MAIN: Source = Source::new("main.wgsl", "@compute @workgroup_size(lanes) fn main() {}");
/// const NARROW: Artifact = compile_with(&[COMMON, MAIN], &Options::new().set_i32("lanes", 8));
///
/// const SIZE: [u32; 3] = NARROW.reflection().entry_point("main").workgroup_size().unwrap();
/// assert_eq!(SIZE, [8, 1, 1]);
/// ```
///
/// # Panics
/// With the diagnostic, if the shader has an error or the options do not fit it.
#[must_use]
#[track_caller]
#[inline]
pub const fn compile_with(sources: &[Source<'_>], options: &Options<'_>) -> Artifact {
    let mut artifact = BLANK;
    artifact.fill(sources, options);
    artifact
}

impl Artifact {
    #[track_caller]
    #[inline]
    const fn fill(&mut self, sources: &[Source<'_>], options: &Options<'_>) {
        let job = Job {
            declarations: true,
            lenient: true,
            ..Job::new(sources, options.choices(), Wanted::DEFAULT)
        };
        fixed::compile(&job, &mut self.blocks, &mut self.contents);
        if let Some(message) = self.stored().failure() {
            panic!("{}", message);
        }
    }

    #[inline]
    pub(crate) const fn stored(&self) -> Stored<'_> {
        // SAFETY: only `fill` writes them, both at once.
        unsafe { Stored::in_blocks(&self.blocks, &self.contents) }
    }

    /// The SPIR-V module for Vulkan 1.1. There is none if the shader has no entry point or needs an
    /// override that has no value; freezing it then says why.
    #[inline]
    #[must_use]
    pub const fn spirv(&self) -> Option<&[u32]> {
        self.stored().made(Projection::Spirv).words()
    }

    /// The Metal Shading Language source. It is absent when SPIR-V is.
    #[inline]
    #[must_use]
    pub const fn msl(&self) -> Option<&str> {
        self.stored().made(Projection::Msl).text()
    }

    /// The WGSL source without comments or needless blankspace. Every valid shader has it.
    #[inline]
    #[must_use]
    pub const fn wgsl(&self) -> Option<&str> {
        self.stored().made(Projection::Wgsl).text()
    }

    /// [`wgsl`](Self::wgsl) as wgpu takes it on the build target: whole for the web, and
    /// [for naga](Self::wgsl_for_naga) elsewhere.
    #[inline]
    #[must_use]
    pub const fn wgsl_for_wgpu(&self) -> Option<&str> {
        ShaderRef::new(&self.stored()).wgsl_for_wgpu()
    }

    /// [`wgsl`](Self::wgsl) without the leading directives that naga refuses, such as
    /// `enable subgroups;`.
    #[inline]
    #[must_use]
    pub const fn wgsl_for_naga(&self) -> Option<&str> {
        ShaderRef::new(&self.stored()).wgsl_for_naga()
    }

    /// A projection that is one piece for all entry points, if the shader has it.
    #[inline]
    #[must_use]
    pub const fn code(&self, projection: Projection) -> Option<Code<'_>> {
        self.stored().made(projection).whole()
    }

    /// The shader's interface.
    #[inline]
    #[must_use]
    pub const fn reflection(&self) -> Reflection<'_> {
        self.stored().reflection()
    }

    /// Every function's declaration, in the order of the source.
    #[inline]
    #[must_use]
    pub const fn functions(&self) -> List<'_, Function<'_>> {
        self.stored().functions()
    }

    /// The function with this authored name.
    ///
    /// # Panics
    /// If there is none, with the near miss. In a constant, that fails the build.
    #[track_caller]
    #[inline]
    #[must_use]
    pub const fn function(&self, name: &str) -> Function<'_> {
        Function(
            self.functions()
                .expect(self.reflection().name(), "function", name),
        )
    }

    /// The function with this authored name, if there is one.
    #[inline]
    #[must_use]
    pub const fn find_function(&self, name: &str) -> Option<Function<'_>> {
        match self.functions().record_named(name) {
            Some(record) => Some(Function(record)),
            None => None,
        }
    }

    /// How many warnings the shader has. [`Options::deny_warnings`] shows the first.
    #[inline]
    #[must_use]
    pub const fn warning_count(&self) -> usize {
        self.stored().warning_count()
    }
}

impl<'a> From<&'a Artifact> for ShaderRef<'a> {
    #[inline]
    fn from(artifact: &'a Artifact) -> Self {
        Self::new(&artifact.stored())
    }
}

impl fmt::Debug for Artifact {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Artifact")
            .field(&ShaderRef::from(self))
            .finish()
    }
}
