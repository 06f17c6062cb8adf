//! The macros that describe a Rust struct, by `offset_of!` and each field's `HostType`.

/// Fails the build unless a Rust type has the layout of a WGSL one.
///
/// The arguments are a [`Shader`](crate::Shader) or [`Artifact`](crate::Artifact), the name of a
/// binding, immediate or struct in it, and the Rust type. A name such as `"scene.lights"` goes on
/// into members. Give a struct with all of its fields, or any
/// [`HostType`](crate::host::HostType) alone.
///
/// ```
/// # use wgsl_const::{Shader, shader};
/// static BLUR: Shader = shader!("
///     struct Params { radius: u32, direction: vec2f }
///     @group(0) @binding(0) var<uniform> params: Params;
/// ", wgsl);
///
/// #[repr(C)]
/// struct Params { radius: u32, _pad: u32, direction: [f32; 2] }
///
/// wgsl_const::assert_layout!(BLUR, "params", Params { radius, _pad, direction });
/// ```
///
/// - Fields and members are paired by name. `view_proj as "viewProj"` pairs different names.
///   A member has one field.
/// - A field or member whose name starts with `_` needs no partner. If it has one they are compared,
///   unless both have one name that says they are filler, such as `_pad0` or `_unused`.
/// - A vector is an array, or a struct such as `Point { x, y }`, and `vec3` may have a fourth element.
///   A matrix is an array of columns, or one flat array.
/// - An `f16` is a `u16`. A `u32` may be `[u8; 4]` or `[u16; 2]`.
/// - A nested struct needs [`host_struct!`](crate::host_struct).
/// - A runtime-sized last member may be left out, or be an array of any length. A runtime-sized
///   array itself matches its element, or an array or slice of it.
#[macro_export]
macro_rules! assert_layout {
    ($shader:expr, $name:expr, $host:path { $($fields:tt)* } $(,)?) => {
        const _: () = $crate::__private::assert_layout(
            &$crate::__host_layout!($host { $($fields)* }),
            $shader.reflection(),
            $name,
        );
    };
    ($shader:expr, $name:expr, $host:ty $(,)?) => {
        const _: () = $crate::__private::assert_layout(
            &$crate::host::HostLayout::of::<$host, _>(),
            $shader.reflection(),
            $name,
        );
    };
}

/// Implements [`HostType`](crate::host::HostType) for a struct of your own, so that it can be
/// nested in others. List the fields as for [`assert_layout!`](crate::assert_layout).
///
/// ```
/// #[repr(C)]
/// struct Light { position: [f32; 3], _pad: u32, color: [f32; 4] }
///
/// wgsl_const::host_struct!(Light { position, _pad, color });
/// ```
#[macro_export]
macro_rules! host_struct {
    ($host:path { $($fields:tt)* }) => {
        impl $crate::host::HostType for $host {
            const LAYOUT: $crate::host::HostLayout = $crate::__host_layout!($host { $($fields)* });
            // SAFETY: the layout is from `offset_of!` and the fields' own types.
            const __PLAIN: $crate::host::Plain<Self> =
                unsafe { $crate::host::Plain::of_fields(&<Self as $crate::host::HostType>::LAYOUT) };
        }
    };
}

/// Describes another crate's type to the layout checks: by its public fields, or by a type that has
/// the same bytes. Do it once in a program.
///
/// ```
/// # mod egui { #[repr(C)] pub struct Pos2 { pub x: f32, pub y: f32 } pub struct Color32([u8; 4]); }
/// wgsl_const::foreign_type!(egui::Pos2 { x, y });
/// wgsl_const::foreign_type!(egui::Color32 = [u8; 4]);
/// ```
///
/// In the second form only the size is checked, and any bytes after those are padding.
#[macro_export]
macro_rules! foreign_type {
    ($host:path { $($fields:tt)* }) => {
        $crate::foreign_type!(@impl $host, $crate::__host_layout!($host { $($fields)* }));
    };
    ($host:path = $like:ty) => {
        $crate::foreign_type!(
            @impl $host,
            $crate::host::HostLayout::like::<$host, $like>(::core::stringify!($host))
        );
    };
    (@impl $host:path, $layout:expr) => {
        const _: () = {
            #[doc(hidden)]
            pub struct __WgslVia;
            impl $crate::host::HostType<__WgslVia> for $host {
                const LAYOUT: $crate::host::HostLayout = $layout;
            }
        };
    };
}

/// Makes a constant [`VertexLayout`](crate::host::VertexLayout) from Rust structs, and fails the
/// build unless they supply every input of a vertex entry point.
///
/// After the shader and the entry point's name comes one struct for each vertex buffer, in slot
/// order, marked `vertex:` or `instance:`. Fields are listed as for
/// [`assert_layout!`](crate::assert_layout), and may be left out after
/// [`host_struct!`](crate::host_struct).
///
/// ```
/// # use wgsl_const::{Shader, host::VertexLayout, shader, vertex_layout};
/// static DRAW: Shader = shader!("
///     @vertex fn vs(@location(0) position: vec2f, @location(1) tint: vec4f) -> @builtin(position) vec4f {
///         return vec4(position, 0, 1) * tint;
///     }
/// ", wgsl);
///
/// #[repr(C)]
/// struct Vertex { position: [f32; 2], tint: [u8; 4] }
///
/// const LAYOUT: VertexLayout = vertex_layout!(DRAW, "vs", vertex: Vertex { position, tint });
/// assert_eq!(LAYOUT.buffers()[0].stride, 12);
/// ```
///
/// - A field feeds the input of its name. A matrix `model` feeds `model_0`, `model_1` and so on.
/// - A field feeds one input. Where inputs or fields share a name, their structs tell them apart;
///   `field as "Instance.position"` says outright which WGSL struct is meant.
/// - A field may have more or fewer components than its input, as in WebGPU.
/// - 8-bit and 16-bit integers are normalised for a float input, except that a `u16` holds the
///   bits of an `f16` input.
/// - `[u8; 4]` or `[u16; 2]` for a `u32` is one packed word.
/// - `color: Unorm8x4` gives a field a format, named as in wgpu.
/// - The fields of a nested struct feed inputs too. `quad.size as "scale"` lists one of them.
/// - `position + size as "rect"` joins neighbours, and `model as "a" + "b"` divides a field evenly.
/// - A field that no input reads is skipped.
#[macro_export]
macro_rules! vertex_layout {
    ($shader:expr, $entry_point:expr $(, $step:ident: $host:path $({ $($fields:tt)* })?)* $(,)?) => {{
        // An item, since `cargo check` does not evaluate an inline `const` in a function.
        const __WGSL_LAYOUT: $crate::host::VertexLayout = $crate::__private::vertex_layout(
            $shader.reflection(),
            $entry_point,
            &[$(($crate::__private::Step::$step, $crate::__host_layout!($host $({ $($fields)* })?))),*],
        );
        __WGSL_LAYOUT
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __host_layout {
    ($host:path) => {
        $crate::host::HostLayout::of::<$host, _>()
    };
    ($host:path {
        $($($field:tt).+ $(+ $($next:tt).+)* $(as $name:literal $(+ $names:literal)*)? $(: $format:ident)?),* $(,)?
    }) => {
        $crate::host::HostLayout::__struct::<$host>(
            ::core::stringify!($host),
            &const {
                [$(
                    $crate::__host_field!($host, $($field).+)
                        $(.join($crate::__host_field!($host, $($next).+)))*
                        $(.pair(&[$name $(, $names)*]))?
                        $(.format(::core::stringify!($format)))?
                ),*]
            },
        )
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __host_field {
    ($host:path, $($field:tt).+) => {
        $crate::host::Field::new(
            ::core::stringify!($($field).+),
            ::core::mem::offset_of!($host, $($field).+),
            |host: &$host| &raw const host.$($field).+,
        )
    };
}
