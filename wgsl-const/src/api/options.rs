//! The builder through which users give their choices.

#[cfg(feature = "lints")]
mod lints;
mod wesl;

use crate::base::choices::{
    Choices, Dialect, GlslChoices, GlslVersion, OverrideKey, OverrideValue, Setting,
};
use crate::base::guard::{Guard, Unguarded};
use crate::base::limits::{MAX_OVERRIDE_VALUES, MAX_SETTINGS};
use crate::base::package::Package;
use crate::base::support::equal;

/// Choices that change what a compilation gives: the dialect, override values, a single entry point,
/// and whether warnings or what naga lacks fail it.
///
/// An override is named as in the shader, or by its `@id` in decimal. A name that the shader lacks,
/// or a value of another type, is a compile error. A later value for a name replaces an earlier one.
///
/// The same methods replace the initialiser of a scalar module-scope `const`, which can then size any
/// array. It keeps its type: an abstract integer takes `set_i32` and `set_u32`, and an abstract float
/// `set_f32`.
///
/// ```
/// use wgsl_const::{Options, Shader, shader};
///
/// const LANES: u32 = 32;
/// const WIDE: Options = Options::new().set_u32("lanes", LANES).entry_point("main");
/// static SHADER: Shader = shader!("
///     override lanes: u32;
///     @compute @workgroup_size(lanes) fn main() {}
/// ", options = WIDE, spirv);
///
/// assert_eq!(SHADER.reflection().entry_point("main").workgroup_size(), Some([32, 1, 1]));
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Options<'a> {
    values: [(OverrideKey<'a>, OverrideValue); MAX_OVERRIDE_VALUES],
    len: usize,
    /// Whether a value was given when `values` was full.
    overflowed: bool,
    entry_point: Option<&'a str>,
    is_wesl: bool,
    root: Option<&'a str>,
    packages: &'a [&'a Package<'a>],
    settings: [Setting<'a>; MAX_SETTINGS],
    setting_count: usize,
    too_many_settings: bool,
    deny_warnings: bool,
    require_naga: bool,
    unguarded: Unguarded,
    glsl: GlslChoices,
    reflect_large_constants: bool,
    dialect: Dialect,
    #[cfg(feature = "debug-info")]
    debug_info: bool,
    #[cfg(feature = "lints")]
    lints: crate::base::lint::LintLevels,
}

impl<'a> Options<'a> {
    /// Standard WGSL, every entry point, no override values, and warnings allowed.
    #[inline]
    pub const fn new() -> Self {
        Self {
            values: [(OverrideKey::Id(0), OverrideValue::Bool(false)); MAX_OVERRIDE_VALUES],
            len: 0,
            overflowed: false,
            entry_point: None,
            is_wesl: false,
            root: None,
            packages: &[],
            settings: [Setting::Unused; MAX_SETTINGS],
            setting_count: 0,
            too_many_settings: false,
            deny_warnings: false,
            require_naga: false,
            unguarded: Unguarded(0),
            glsl: GlslChoices {
                version: GlslVersion::Es300,
                compute_as_fragment: false,
            },
            reflect_large_constants: false,
            dialect: Dialect::Standard,
            #[cfg(feature = "debug-info")]
            debug_info: false,
            #[cfg(feature = "lints")]
            lints: crate::base::lint::LintLevels::ALLOWED,
        }
    }

    /// Says which language the shader is written in. An error that [`Dialect::Wgpu`] would lift
    /// says so.
    #[inline]
    pub const fn dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = dialect;
        self
    }

    /// Keeps only this entry point and what it reaches. The whole shader is still checked.
    #[inline]
    pub const fn entry_point(mut self, name: &'a str) -> Self {
        self.entry_point = Some(name);
        self
    }

    /// Makes the first warning an error. A constant has no other way to show one.
    #[inline]
    pub const fn deny_warnings(mut self) -> Self {
        self.deny_warnings = true;
        self
    }

    /// Makes valid WGSL that naga 31 lacks, such as a parameter that points to storage, an error.
    /// wgpu gives WGSL to naga everywhere but on a browser's WebGPU, so such a shader would fail to load.
    #[inline]
    pub const fn require_naga(mut self) -> Self {
        self.require_naga = true;
        self
    }

    /// Keeps the values of every [`Constant`](crate::reflect::Constant) in reflection, and not only
    /// of those with up to 16 scalars. Each scalar takes 12 bytes of the frozen shader.
    #[inline]
    pub const fn reflect_large_constants(mut self) -> Self {
        self.reflect_large_constants = true;
        self
    }

    /// Keeps the authors' names and lines in every projection, so that a frame debugger shows their
    /// code. SPIR-V then holds the whole of each source.
    #[cfg(feature = "debug-info")]
    #[inline]
    pub const fn debug_info(mut self) -> Self {
        self.debug_info = true;
        self
    }

    /// The version of the `glsl` projection. It is ES 3.00 unless this is called.
    #[inline]
    pub const fn glsl_version(mut self, version: GlslVersion) -> Self {
        self.glsl.version = version;
        self
    }

    /// Makes the `glsl` of each compute entry point a fragment shader, which WebGL 2 can run. The
    /// kernel may read freely, and must write once, at its own id.
    #[inline]
    pub const fn compute_as_fragment(mut self) -> Self {
        self.glsl.compute_as_fragment = true;
        self
    }

    /// Leaves a guard out of the compiled code. Running that is undefined behaviour if the guard
    /// would have mattered, so `wgsl-const-gpu` takes such a shader only from `unsafe` code.
    #[inline]
    pub const fn without(mut self, guard: Guard) -> Self {
        self.unguarded = self.unguarded.and(guard);
        self
    }

    /// Sets an override of type `bool`.
    #[inline]
    pub const fn set_bool(self, name: &'a str, value: bool) -> Self {
        self.set(name, OverrideValue::Bool(value))
    }

    /// Sets an override of type `i32`.
    #[inline]
    pub const fn set_i32(self, name: &'a str, value: i32) -> Self {
        self.set(name, OverrideValue::I32(value))
    }

    /// Sets an override of type `u32`.
    #[inline]
    pub const fn set_u32(self, name: &'a str, value: u32) -> Self {
        self.set(name, OverrideValue::U32(value))
    }

    /// Sets an override of type `f32`, or of type `f16` to the nearest value.
    #[inline]
    pub const fn set_f32(self, name: &'a str, value: f32) -> Self {
        self.set(name, OverrideValue::F32(value))
    }

    /// Sets an override of any type that can hold the number, as WebGPU's pipeline constants do.
    #[inline]
    pub const fn set_number(self, name: &'a str, value: f64) -> Self {
        self.set(name, OverrideValue::Number(value))
    }

    #[inline]
    const fn set(mut self, name: &'a str, value: OverrideValue) -> Self {
        let key = match u16::from_str_radix(name, 10) {
            Ok(id) => OverrideKey::Id(id),
            Err(_) => OverrideKey::Name(name),
        };
        let mut at = 0;
        while at < self.len {
            match (self.values[at].0, key) {
                (OverrideKey::Id(old), OverrideKey::Id(new)) if old == new => break,
                (OverrideKey::Name(old), OverrideKey::Name(new))
                    if equal(old.as_bytes(), new.as_bytes()) =>
                {
                    break;
                }
                _ => at += 1,
            }
        }
        if at == MAX_OVERRIDE_VALUES {
            self.overflowed = true;
        } else {
            self.values[at] = (key, value);
            self.len += (at == self.len) as usize;
        }
        self
    }

    /// The choices as the phases read them.
    #[inline]
    pub(crate) const fn choices(&self) -> Choices<'_> {
        Choices {
            overrides: crate::base::support::slice(&self.values, 0, self.len as u32),
            overflowed: self.overflowed,
            entry_point: self.entry_point,
            is_wesl: self.is_wesl,
            root: self.root,
            packages: self.packages,
            settings: crate::base::support::slice(&self.settings, 0, self.setting_count as u32),
            too_many_settings: self.too_many_settings,
            deny_warnings: self.deny_warnings,
            require_naga: self.require_naga,
            unguarded: self.unguarded,
            glsl: self.glsl,
            reflect_large_constants: self.reflect_large_constants,
            dialect: self.dialect,
            #[cfg(feature = "debug-info")]
            debug_info: self.debug_info,
            #[cfg(feature = "lints")]
            lints: self.lints,
        }
    }
}

impl Default for Options<'_> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl core::fmt::Debug for Options<'_> {
    #[inline]
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.choices().fmt(f)
    }
}
