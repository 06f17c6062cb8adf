//! The macros that give a `Shader`.
//!
//! Items in a macro are not hygienic, so those here have names that no user's expression will have.
//! They are few, since rustc goes over each on every build. Their shapes keep an incremental build
//! from compiling a shader again after an unrelated edit:
//!
//! - rustc evaluates a constant again when tokens of the user's in it move. So those stand in one
//!   cheap constant, or in an import. The others are kept if rustc has seen by then that the value is
//!   the same, and it has if the type of an item depends on it.
//! - rustc's cache forgets the value of a constant, but not that of a `static`. So a size that
//!   checking an item again would need is a `static`.
//! - A `static` that owns what it points to is evaluated on every build.

/// Keeps the named projections of an [`Artifact`](crate::Artifact), in a [`Shader`](crate::Shader)
/// of exactly their size.
///
/// ```
/// use wgsl_const::{Artifact, Shader, compile, freeze};
///
/// const EMPTY: Artifact = compile("@compute @workgroup_size(1) fn main() {}");
/// static SHADER: Shader = freeze!(EMPTY, spirv, wgsl);
///
/// assert!(SHADER.spirv().is_some() && SHADER.msl().is_none());
/// ```
///
/// Name at least one of `spirv`, `msl`, `wgsl` and `native`. A name may have `#[cfg]` before it.
/// `native` is what wgpu takes on the build target:
///
/// | Target | Projections |
/// |---|---|
/// | WebAssembly | `wgsl` |
/// | Apple | `msl`, and `wgsl` too for a shader with vertex attributes, immediates, `@invariant`, or so many buffers that Metal has no room for their sizes |
/// | Windows | `spirv` for Vulkan and `wgsl` for Direct3D |
/// | others | `spirv` |
///
/// A shader with a `texture_external` always gets `wgsl` from `native`.
///
/// Give the artifact by its plain name. With any other expression, an incremental build compiles it
/// again whenever the macro moves. Edition 2015 needs parentheses around a name that is not in the
/// crate's root.
#[macro_export]
macro_rules! freeze {
    ($artifact:ident $(, $($projections:tt)*)?) => {{
        use $artifact as __WGSL_NAMED;
        $crate::freeze!((__WGSL_NAMED) $(, $($projections)*)?)
    }};
    ($artifact:expr $(, $($projections:tt)*)?) => {{
        const __WGSL_ARTIFACT: &$crate::Artifact = &$artifact;
        const __WGSL_SELECTION: $crate::__private::Selection<'static> =
            $crate::__private::Selection::of(__WGSL_ARTIFACT, $crate::__wanted!($($($projections)*)?));
        $crate::__frozen!()
    }};
}

/// Compiles a shader to the named projections only, giving a [`Shader`](crate::Shader). A wrong
/// shader fails the build.
///
/// The source is a constant `&str`, or `sources =` a constant slice of [`Source`](crate::Source).
/// For WESL it can also be `root =` the path of a module. Then may come `packages =` a slice of
/// references to each [`Package`](crate::Package), then `options =` constant [`Options`](crate::Options), and last the projections, as
/// for [`freeze!`](crate::freeze). It takes up to 256 KiB of source.
///
/// With the cargo features of those names, it also makes `hlsl`, `glsl` and `lowered_wgsl`.
///
/// ```
/// use wgsl_const::{Options, Shader, Source, shader};
///
/// static PLAIN: Shader = shader!("@compute @workgroup_size(1) fn main() {}", native);
///
/// const COMMON: Source = Source::new("common.wgsl", "override lanes = 64;");
/// const MAIN: Source = Source::new("main.wgsl", "@compute @workgroup_size(lanes) fn main() {}");
/// static NARROW: Shader = shader!(
///     sources = &[COMMON, MAIN],
///     options = Options::new().set_i32("lanes", 8),
///     spirv, wgsl
/// );
/// ```
///
/// A list of options in brackets gives an array, with a shader for each. Plain WGSL is then lexed and
/// parsed only once, which saves about a third of each further shader's cost.
///
/// ```
/// use wgsl_const::{Options, Shader, shader};
///
/// static WIDTHS: [Shader; 2] = shader!(
///     "override lanes: u32; @compute @workgroup_size(lanes) fn main() {}",
///     options = [Options::new().set_u32("lanes", 32), Options::new().set_u32("lanes", 64)],
///     spirv
/// );
/// ```
#[macro_export]
macro_rules! shader {
    (root = $root:expr, packages = $packages:expr, options = [$($options:expr),+ $(,)?] $(, $($projections:tt)*)?) => {
        $crate::__shaders!(&[], [$packages], [$root], [$($options),+], [$($($projections)*)?])
    };
    (sources = $sources:expr, $(packages = $packages:expr,)? options = [$($options:expr),+ $(,)?] $(, $($projections:tt)*)?) => {
        $crate::__shaders!($sources, [$($packages)?], [], [$($options),+], [$($($projections)*)?])
    };
    (root = $root:expr, packages = $packages:expr, options = $options:expr $(, $($projections:tt)*)?) => {
        $crate::shader!(
            sources = &[], packages = $packages, options = $crate::Options::root($options, $root)
            $(, $($projections)*)?
        )
    };
    (root = $root:expr, packages = $packages:expr $(, $($projections:tt)*)?) => {
        $crate::shader!(root = $root, packages = $packages, options = $crate::Options::new() $(, $($projections)*)?)
    };
    (root = $root:expr $(, $($rest:tt)*)?) => {
        ::core::compile_error!("`root =` needs `packages = &[&PACKAGE, ..]` right after it")
    };
    (sources = $sources:expr, packages = $packages:expr, options = $options:expr $(, $($projections:tt)*)?) => {{
        const __WGSL_PACKAGES: &[&$crate::Package<'static>] = $packages;
        $crate::shader!(
            sources = $sources, options = $crate::Options::packages($options, __WGSL_PACKAGES)
            $(, $($projections)*)?
        )
    }};
    (sources = $sources:expr, packages = $packages:expr $(, $($projections:tt)*)?) => {
        $crate::shader!(sources = $sources, packages = $packages, options = $crate::Options::new() $(, $($projections)*)?)
    };
    (sources = $sources:expr, options = $options:expr $(, $($projections:tt)*)?) => {{
        const __WGSL_REQUEST: $crate::__private::Request<'static> = $crate::__private::Request::new(
            $sources,
            &$options,
            $crate::__wanted!($($($projections)*)?),
        );
        $crate::__compiled!(__WGSL_REQUEST)
    }};
    (sources = $sources:expr $(, $($projections:tt)*)?) => {
        $crate::shader!(sources = $sources, options = $crate::__private::NO_OPTIONS $(, $($projections)*)?)
    };
    ($source:expr $(, $($rest:tt)*)?) => {
        $crate::shader!(sources = &[$crate::Source::new($crate::__private::UNNAMED, $source)] $(, $($rest)*)?)
    };
}

/// [`shader!`](crate::shader) for a file, whose name then appears in errors. The path is relative
/// to the Rust file, as for `include_str!`.
///
/// ```text
/// static BLUR: Shader = include_shader!("blur.wgsl", native);
/// static WIDE: Shader = include_shader!("blur.wgsl", options = WIDE_OPTIONS, native);
/// ```
#[macro_export]
macro_rules! include_shader {
    ($path:expr $(, $($rest:tt)*)?) => {
        $crate::shader!(sources = &[$crate::include_source!($path)] $(, $($rest)*)?)
    };
}

/// A file as a [`Source`](crate::Source) named by its path, which is relative to the Rust file, as
/// for `include_str!`.
#[macro_export]
macro_rules! include_source {
    ($path:expr $(,)?) => {
        $crate::__reloadable!(source $crate::Source::new($path, ::core::include_str!($path)))
    };
}

/// Has a shader remember `__WGSL_REQUEST`, or a source the Rust file that included it.
#[cfg(feature = "hot-reload")]
#[doc(hidden)]
#[macro_export]
macro_rules! __reloadable {
    (shader $shader:expr) => {{
        static __WGSL_KEPT: $crate::__private::Request<'static> = __WGSL_REQUEST;
        $crate::Shader::with_request($shader, &__WGSL_KEPT)
    }};
    (source $source:expr) => {
        $crate::Source::included_from(
            $source,
            ::core::option_env!("CARGO_MANIFEST_DIR"),
            ::core::file!(),
        )
    };
}

/// Without hot reload, nothing is remembered.
#[cfg(not(feature = "hot-reload"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __reloadable {
    ($kind:ident $value:expr) => {
        $value
    };
}

/// Compiles `__WGSL_REQUEST` as `$request` has it, and freezes that. An error quotes the `$options`.
#[doc(hidden)]
#[macro_export]
macro_rules! __compiled {
    ($request:expr $(, $options:ident)?) => {{
        #[allow(long_running_const_eval)]
        const __WGSL_FIRST: &$crate::__private::Results<
            [$crate::__private::Block; __WGSL_REQUEST.tries()],
        > = &$request.first();
        static __WGSL_BLOCKS: ::core::primitive::usize = __WGSL_FIRST.needs();
        #[allow(long_running_const_eval)]
        const __WGSL_SELECTION: $crate::__private::Selection<'static> =
            __WGSL_FIRST.or(&$request.second::<{ __WGSL_BLOCKS }>());
        $crate::__reloadable!(shader $crate::__frozen!($($options)?))
    }};
}

/// Freezes `__WGSL_SELECTION`. The `static` spares other crates from evaluating any of it again.
#[doc(hidden)]
#[macro_export]
macro_rules! __frozen {
    ($($options:ident)?) => {{
        static __WGSL_WORDS: ::core::primitive::usize = __WGSL_SELECTION.words();
        static __WGSL_SHADER: $crate::Shader =
            __WGSL_SELECTION$(.made_with($options))?.shader(&__WGSL_SELECTION.freeze::<{ __WGSL_WORDS }>());
        __WGSL_SHADER
    }};
}

/// The projections that a list names.
#[doc(hidden)]
#[macro_export]
macro_rules! __wanted {
    ($($(#[$condition:meta])* $name:ident),* $(,)?) => {
        &[$($(#[$condition])* $crate::__wanted!(@one $name)),*]
    };
    (@one wgsl) => { $crate::__private::Wanted::WGSL };
    (@one msl) => { $crate::__private::Wanted::MSL };
    (@one spirv) => { $crate::__private::Wanted::SPIRV };
    (@one hlsl) => { $crate::__private::Wanted::HLSL };
    (@one glsl) => { $crate::__private::Wanted::GLSL };
    (@one lowered_wgsl) => { $crate::__private::Wanted::LOWERED_WGSL };
    (@one native) => { $crate::__private::Wanted::NATIVE };
    (@one $other:ident) => {
        ::core::compile_error!(::core::concat!(
            "`", ::core::stringify!($other), "` is not a projection; ",
            "name `native`, `spirv`, `msl`, `wgsl`, `hlsl` or `glsl`"
        ))
    };
}
