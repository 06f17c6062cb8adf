//! Choices that change what a compilation gives.

use super::guard::Unguarded;
use super::package::Package;

/// Which language a shader is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// WGSL as it is specified, and as browsers take it.
    #[default]
    Standard,
    /// WGSL as wgpu 31 takes it outside a browser: with its extensions, and without some rules that
    /// its compiler, naga, does not enforce.
    Wgpu,
}

/// Which override a value is for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OverrideKey<'a> {
    Name(&'a str),
    Id(u16),
}

/// A value for an override.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OverrideValue {
    Bool(bool),
    I32(i32),
    U32(u32),
    /// For an `f32` or an `f16`.
    F32(f32),
    /// For any type that holds it, as in WebGPU.
    Number(f64),
}

/// The value of an item of the package `constants`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Constant<'a> {
    Bool(bool),
    Int(i64),
    I32(i32),
    U32(u32),
    Float(f64),
    F32(f32),
    Literal(&'a str),
}

/// A flag that is on, or a constant. Each has the `hash` of its name.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Setting<'a> {
    Unused,
    Flag {
        name: &'a str,
        hash: u32,
    },
    Constant {
        name: &'a str,
        hash: u32,
        value: Constant<'a>,
    },
}

/// A version of GLSL ES.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GlslVersion {
    /// `#version 300 es`, for WebGL 2 and OpenGL ES 3.0.
    #[default]
    Es300,
    /// `#version 310 es`, for OpenGL ES 3.1. It adds compute shaders and storage.
    Es310,
}

/// The choices that only GLSL reads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GlslChoices {
    pub(crate) version: GlslVersion,
    pub(crate) compute_as_fragment: bool,
}

/// The [`Options`](crate::Options) of a compilation, as the phases read them.
#[derive(Clone, Copy, Debug)]
pub struct Choices<'a> {
    pub(crate) overrides: &'a [(OverrideKey<'a>, OverrideValue)],
    /// Whether the options were given more override values than they hold.
    pub(crate) overflowed: bool,
    /// The only entry point to keep.
    pub(crate) entry_point: Option<&'a str>,
    /// Whether they say anything that only WESL has.
    pub(crate) is_wesl: bool,
    pub(crate) root: Option<&'a str>,
    pub(crate) packages: &'a [&'a Package<'a>],
    pub(crate) settings: &'a [Setting<'a>],
    /// Whether they were given more settings than they hold.
    pub(crate) too_many_settings: bool,
    pub(crate) deny_warnings: bool,
    pub(crate) require_naga: bool,
    pub(crate) unguarded: Unguarded,
    #[cfg_attr(
        not(feature = "glsl"),
        expect(dead_code, reason = "only GLSL reads it")
    )]
    pub(crate) glsl: GlslChoices,
    pub(crate) reflect_large_constants: bool,
    pub(crate) dialect: Dialect,
    #[cfg(feature = "debug-info")]
    pub(crate) debug_info: bool,
    #[cfg(feature = "lints")]
    pub(crate) lints: super::lint::LintLevels,
}
