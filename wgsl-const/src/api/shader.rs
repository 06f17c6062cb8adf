//! A compiled shader as a program holds it. Only the compiler can make one, so its code always
//! matches its reflection.

#[cfg(feature = "hot-reload")]
use super::sized::Request;
use crate::driver::projection::PROJECTION_COUNT;
use crate::driver::stored::{Made, Stored};
use crate::emit_wgsl;
use crate::reflect::Reflection;
use crate::{Code, Projection};
use core::fmt;

/// One projection of a `ShaderRef`. A call here would leave a function of ours in a dev build.
macro_rules! made {
    ($shader:expr, $projection:ident, $form:ident) => {
        match $shader.made[Projection::$projection as usize] {
            Made::$form(code) => Some(code),
            _ => None,
        }
    };
}

/// A compiled shader in exact-sized static memory: its reflection, and the projections that were
/// named in [`shader!`](crate::shader) or [`freeze!`](crate::freeze).
///
/// Keep it in a `static`. Other crates then use it without compiling the shader again.
#[derive(Clone, Copy, Debug)]
pub struct Shader(pub(crate) ShaderRef<'static>);

impl Shader {
    /// The SPIR-V module for Vulkan 1.1, if it was frozen.
    #[inline]
    #[must_use]
    pub const fn spirv(&self) -> Option<&'static [u32]> {
        made!(self.0, Spirv, Words)
    }

    /// The Metal Shading Language source, if it was frozen.
    #[inline]
    #[must_use]
    pub const fn msl(&self) -> Option<&'static str> {
        made!(self.0, Msl, Text)
    }

    /// The HLSL source, if it was frozen.
    #[inline]
    #[must_use]
    pub const fn hlsl(&self) -> Option<&'static str> {
        made!(self.0, Hlsl, Text)
    }

    /// The GLSL ES source of the entry point with this authored name, if it was frozen.
    #[inline]
    #[must_use]
    pub const fn glsl(&self, entry_point: &str) -> Option<&'static str> {
        self.0.glsl(entry_point)
    }

    /// The WGSL source without comments or needless blankspace, if it was frozen.
    #[inline]
    #[must_use]
    pub const fn wgsl(&self) -> Option<&'static str> {
        made!(self.0, Wgsl, Text)
    }

    /// [`wgsl`](Self::wgsl) as wgpu takes it on the build target: whole for the web, and
    /// [for naga](Self::wgsl_for_naga) elsewhere.
    #[inline]
    #[must_use]
    pub const fn wgsl_for_wgpu(&self) -> Option<&'static str> {
        if emit_wgsl::IN_BROWSER {
            made!(self.0, Wgsl, Text)
        } else {
            self.0.naga
        }
    }

    /// [`wgsl`](Self::wgsl) without the leading directives that naga refuses, such as
    /// `enable subgroups;`; or the [lowered WGSL](Projection::LoweredWgsl), if there is one.
    #[inline]
    #[must_use]
    pub const fn wgsl_for_naga(&self) -> Option<&'static str> {
        self.0.naga
    }

    /// A projection that is one piece for all entry points, if the shader has it.
    #[inline]
    #[must_use]
    pub const fn code(&self, projection: Projection) -> Option<Code<'static>> {
        self.0.code(projection)
    }

    /// The piece of a projection that holds the entry point with this authored name. Except in
    /// GLSL, one piece holds them all.
    #[inline]
    #[must_use]
    pub const fn entry_code(&self, projection: Projection, name: &str) -> Option<Code<'static>> {
        self.0.entry_code(projection, name)
    }

    /// The shader's interface.
    #[inline]
    #[must_use]
    pub const fn reflection(&self) -> Reflection<'static> {
        self.0.reflection
    }

    /// Notes that the binding `name` takes the Rust type whose `core::any::type_name` is `path`,
    /// and no other type of that crate. The families tell `wgsl-const-gpu` so.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub const fn with_host_type(mut self, name: &'static str, path: &'static str) -> Self {
        self.0.host_type = Some((name, path));
        self
    }

    /// Notes what it was compiled from, for hot reload.
    #[cfg(feature = "hot-reload")]
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub const fn with_request(mut self, request: &'static Request<'static>) -> Self {
        self.0.request = Some(request);
        self
    }
}

/// A borrowed view of any compiled shader, whether it was frozen or compiled at run time.
///
/// Functions that take `impl Into<ShaderRef>` accept a reference to either.
#[derive(Clone, Copy)]
pub struct ShaderRef<'a> {
    reflection: Reflection<'a>,
    /// By projection.
    made: [Made<'a>; PROJECTION_COUNT],
    /// The lowered WGSL, or else the end of the WGSL that is for naga.
    naga: Option<&'a str>,
    host_type: Option<(&'static str, &'static str)>,
    /// WGSL, plain and lowered, that `native` kept only because of a cargo feature. No accessor gives
    /// it, so another crate's choice of features changes no answer.
    #[cfg(feature = "wgsl-fallback")]
    fallback: [Option<&'a str>; 2],
    #[cfg(feature = "hot-reload")]
    request: Option<&'static Request<'static>>,
}

type AllMade<'a> = [Made<'a>; PROJECTION_COUNT];

#[inline]
const fn for_naga<'a>(made: &AllMade<'a>) -> Option<&'a str> {
    match made[Projection::Wgsl as usize] {
        _ if let Made::Text(lowered) = made[Projection::LoweredWgsl as usize] => Some(lowered),
        Made::Text(wgsl) => Some(emit_wgsl::for_naga(wgsl)),
        _ => None,
    }
}

/// Takes out both forms of WGSL.
#[cfg(feature = "wgsl-fallback")]
#[inline]
const fn set_aside(mut made: AllMade<'_>) -> (AllMade<'_>, [Option<&str>; 2]) {
    let wgsl = core::mem::replace(&mut made[Projection::Wgsl as usize], Made::Nothing);
    let lowered = core::mem::replace(&mut made[Projection::LoweredWgsl as usize], Made::Nothing);
    (made, [wgsl.text(), lowered.text()])
}

impl<'a> ShaderRef<'a> {
    #[inline]
    pub(crate) const fn new(stored: &Stored<'a>) -> Self {
        let made = stored.all_made();
        #[cfg(feature = "wgsl-fallback")]
        let (made, fallback) = if stored.wanted().has_fallback() {
            set_aside(made)
        } else {
            (made, [None; 2])
        };
        Self {
            reflection: stored.reflection(),
            made,
            naga: for_naga(&made),
            host_type: None,
            #[cfg(feature = "wgsl-fallback")]
            fallback,
            #[cfg(feature = "hot-reload")]
            request: None,
        }
    }

    /// The shader with any WGSL that the feature `wgsl-fallback` kept aside.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub const fn with_fallback(self) -> Self {
        #[cfg(feature = "wgsl-fallback")]
        if let [Some(wgsl), lowered] = self.fallback {
            let mut made = self.made;
            made[Projection::Wgsl as usize] = Made::Text(wgsl);
            if let Some(lowered) = lowered {
                made[Projection::LoweredWgsl as usize] = Made::Text(lowered);
            }
            return Self {
                made,
                naga: for_naga(&made),
                ..self
            };
        }
        self
    }

    /// What [`Shader::with_request`] noted.
    #[cfg(feature = "hot-reload")]
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub const fn request(&self) -> Option<&'static Request<'static>> {
        self.request
    }

    #[cfg(feature = "glsl")]
    #[inline]
    pub(crate) const fn made(&self, projection: Projection) -> Made<'a> {
        self.made[projection as usize]
    }

    /// What [`Shader::with_host_type`] noted.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub const fn host_type(&self) -> Option<(&'static str, &'static str)> {
        self.host_type
    }

    /// The SPIR-V module for Vulkan 1.1, if the shader has it.
    #[inline]
    #[must_use]
    pub const fn spirv(&self) -> Option<&'a [u32]> {
        made!(self, Spirv, Words)
    }

    /// The Metal Shading Language source, if the shader has it.
    #[inline]
    #[must_use]
    pub const fn msl(&self) -> Option<&'a str> {
        made!(self, Msl, Text)
    }

    /// The HLSL source, if the shader has it.
    #[inline]
    #[must_use]
    pub const fn hlsl(&self) -> Option<&'a str> {
        made!(self, Hlsl, Text)
    }

    /// The GLSL ES source of the entry point with this authored name, if the shader has it.
    #[inline]
    #[must_use]
    pub const fn glsl(&self, entry_point: &str) -> Option<&'a str> {
        match self.entry_code(Projection::Glsl, entry_point) {
            Some(Code::Text(text)) => Some(text),
            _ => None,
        }
    }

    /// The WGSL source without comments or needless blankspace, if the shader has it.
    #[inline]
    #[must_use]
    pub const fn wgsl(&self) -> Option<&'a str> {
        made!(self, Wgsl, Text)
    }

    /// [`wgsl`](Self::wgsl) as wgpu takes it on the build target: whole for the web, and
    /// [for naga](Self::wgsl_for_naga) elsewhere.
    #[inline]
    #[must_use]
    pub const fn wgsl_for_wgpu(&self) -> Option<&'a str> {
        if emit_wgsl::IN_BROWSER {
            self.wgsl()
        } else {
            self.naga
        }
    }

    /// [`wgsl`](Self::wgsl) without the leading directives that naga refuses, such as
    /// `enable subgroups;`; or the [lowered WGSL](Projection::LoweredWgsl), if there is one.
    #[inline]
    #[must_use]
    pub const fn wgsl_for_naga(&self) -> Option<&'a str> {
        self.naga
    }

    /// A projection that is one piece for all entry points, if the shader has it.
    #[inline]
    #[must_use]
    pub const fn code(&self, projection: Projection) -> Option<Code<'a>> {
        self.made[projection as usize].whole()
    }

    /// The piece of a projection that holds the entry point with this authored name. Except in
    /// GLSL, one piece holds them all.
    #[inline]
    #[must_use]
    pub const fn entry_code(&self, projection: Projection, name: &str) -> Option<Code<'a>> {
        match self.reflection.entry_points().position(name) {
            Some(index) => self.made[projection as usize].of_entry(index),
            None => None,
        }
    }

    /// The shader's interface.
    #[inline]
    #[must_use]
    pub const fn reflection(&self) -> Reflection<'a> {
        self.reflection
    }
}

impl From<&Shader> for ShaderRef<'_> {
    #[inline]
    fn from(shader: &Shader) -> Self {
        shader.0
    }
}

impl fmt::Debug for ShaderRef<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShaderRef")
            .field("reflection", &self.reflection())
            .field("spirv_words", &self.spirv().map(<[u32]>::len))
            .field("msl_bytes", &self.msl().map(str::len))
            .field("wgsl_bytes", &self.wgsl().map(str::len))
            .finish()
    }
}
