//! Immediate data of a Rust type that matches the shader's.

use bytemuck::NoUninit;
use std::marker::PhantomData;

/// Makes a constant [`Immediates`], and fails the build unless the shader has a `var<immediate>`
/// of that name, with the layout of that Rust type. A struct needs `host_struct!`.
///
/// ```
/// use wgsl_const::{Shader, shader};
/// use wgsl_const_gpu::{Immediates, immediates};
///
/// static FILL: Shader = shader!("
///     var<immediate> color: vec4f;
///     @fragment fn fill() -> @location(0) vec4f { return color; }
/// ", native);
/// const COLOR: Immediates<[f32; 4]> = immediates!(FILL, "color", [f32; 4]);
///
/// fn paint_red(pass: &mut wgpu::RenderPass) {
///     COLOR.set(pass, &[1.0, 0.0, 0.0, 1.0]);
/// }
/// ```
#[macro_export]
macro_rules! immediates {
    ($shader:expr, $name:expr, $host:ty $(,)?) => {{
        // An item, since `cargo check` does not evaluate an inline `const` in a function.
        const __WGSL_SIZE: ::core::primitive::u32 = $crate::__private::immediate_size(
            $shader.reflection(),
            $name,
            &$crate::__private::HostLayout::of::<$host, _>(),
        );
        $crate::Immediates::<$host>::__of_size(__WGSL_SIZE)
    }};
}

/// A `var<immediate>` that takes a `T`. Made by [`immediates!`](crate::immediates).
#[derive(Clone, Copy, Debug)]
pub struct Immediates<T> {
    /// In the shader, which a padded `vec3` exceeds.
    size: u32,
    contents: PhantomData<fn(&T)>,
}

impl<T: NoUninit> Immediates<T> {
    #[doc(hidden)]
    #[must_use]
    pub const fn __of_size(size: u32) -> Self {
        Self {
            size,
            contents: PhantomData,
        }
    }

    /// Sets all of the data, after `set_pipeline`.
    pub fn set(self, pass: &mut impl SetImmediates, value: &T) {
        let bytes = bytemuck::bytes_of(value);
        let size = self.size.next_multiple_of(wgpu::IMMEDIATE_DATA_ALIGNMENT) as usize;
        match bytes.get(..size) {
            Some(bytes) => pass.set_all_immediates(bytes),
            None => pass.set_all_immediates(&[bytes, &vec![0; size - bytes.len()]].concat()),
        }
    }
}

/// A compute pass, a render pass or the encoder of a render bundle.
pub trait SetImmediates: sealed::Pass {}

mod sealed {
    pub trait Pass {
        fn set_all_immediates(&mut self, bytes: &[u8]);
    }
}

macro_rules! passes {
    ($($pass:ident)*) => {$(
        impl SetImmediates for wgpu::$pass<'_> {}
        impl sealed::Pass for wgpu::$pass<'_> {
            fn set_all_immediates(&mut self, bytes: &[u8]) {
                self.set_immediates(0, bytes);
            }
        }
    )*};
}
passes!(ComputePass RenderPass RenderBundleEncoder);
