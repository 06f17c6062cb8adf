//! A struct of the user's as the resources of one group.

use wgpu::BindingResource;
use wgsl_const::__private::{Offer, Sort};
use wgsl_const::reflect::Resource;

/// Makes a struct of yours the resources of one group, and fails the build unless they fit.
///
/// The arguments are a `static` [`Shader`](wgsl_const::Shader), the number in `@group`, and the
/// struct with the fields to bind. It then has [`Bindings`], so pipelines and layouts can `bind` it.
///
/// ```no_run
/// use wgsl_const::{Shader, host_struct, shader};
/// use wgsl_const_gpu::{TypedBuffer, Compute, bind_group};
///
/// static SCALE: Shader = shader!("
///     struct Params { gain: f32 }
///     @group(0) @binding(0) var<uniform> params: Params;
///     @group(0) @binding(1) var<storage, read_write> values: array<f32>;
///     @compute @workgroup_size(1) fn main() { values[0] *= params.gain; }
/// ", native);
///
/// #[repr(C)]
/// #[derive(Clone, Copy, bytemuck::NoUninit)]
/// struct Params { gain: f32 }
/// host_struct!(Params { gain });
///
/// struct Inputs { params: TypedBuffer<Params>, values: TypedBuffer<[f32]> }
/// bind_group!(SCALE, 0, Inputs { params, values });
///
/// # fn run(device: &wgpu::Device) -> Result<(), wgsl_const_gpu::Error> {
/// let inputs = Inputs {
///     params: TypedBuffer::uniform(device, &Params { gain: 2.0 }),
///     values: TypedBuffer::storage(device, &[1.0, 2.0]),
/// };
/// let group = Compute::builder(&SCALE, "main").build(device)?.bind(&inputs)?;
/// # Ok(()) }
/// ```
///
/// - Fields and bindings are paired by name. `shadow_map as "shadowMap"` pairs different names.
/// - Each binding that an entry point uses needs a field. One that none uses may have one.
/// - A field is anything with [`Bind`], or a reference to that: write `Inputs<'_> { .. }` then.
/// - `bind_group!(SORT, "count", 0, ..)` asks only for what that entry point uses.
/// - `bind_group!([MESH, SKY], 0, ..)` is for a group that several shaders share.
#[macro_export]
macro_rules! bind_group {
    ([$($shader:expr),+ $(,)?], $group:expr, $host:path { $($fields:tt)* } $(,)?) => {
        $crate::bind_group!(@of [$(($shader, ::core::option::Option::None))+], $group, $host { $($fields)* });
    };
    (@of [$(($shader:expr, $entry_point:expr))+], $group:expr,
        $host:path { $($field:ident $(as $name:literal)?),* $(,)? }) => {
        const _: () = {
            // An item, since `cargo check` does not evaluate an associated constant.
            const __WGSL_BINDINGS: $crate::__private::Checked = &$crate::__private::bindings(
                &[$(($shader.reflection(), $entry_point)),+],
                $group,
                ::core::stringify!($host),
                [$($crate::__private::offer(
                    &[::core::stringify!($field) $(, $name)?],
                    |host: &$host| &raw const host.$field,
                )),*],
            );
            impl $crate::Bindings for $host {
                const GROUP: ::core::primitive::u32 = $group;
                const CHECKED: $crate::__private::Checked = __WGSL_BINDINGS;

                fn resources(&self) -> impl ::core::iter::IntoIterator<Item = $crate::wgpu::BindingResource<'_>> {
                    [$($crate::Bind::resource(&self.$field)),*]
                }
            }
        };
    };
    ($shader:expr, $group:expr, $host:path { $($fields:tt)* } $(,)?) => {
        $crate::bind_group!([$shader], $group, $host { $($fields)* });
    };
    ($shader:expr, $entry_point:expr, $group:expr, $host:path { $($fields:tt)* } $(,)?) => {
        $crate::bind_group!(
            @of [($shader, ::core::option::Option::Some($entry_point))], $group, $host { $($fields)* }
        );
    };
}

/// The resources of one bind group. [`bind_group!`](crate::bind_group) implements it, and
/// nothing else may.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has not been checked against a shader's group",
    note = "add `wgsl_const_gpu::bind_group!(SHADER, 0, {Self} {{ its, fields }});`"
)]
pub trait Bindings {
    /// The number in `@group`.
    const GROUP: u32;

    /// The binding of each field.
    #[doc(hidden)]
    const CHECKED: &'static [Option<Resource<'static>>];

    /// What each field holds.
    #[doc(hidden)]
    fn resources(&self) -> impl IntoIterator<Item = BindingResource<'_>>;

    /// An entry for each field, for `create_bind_group` with a layout of your own.
    #[must_use]
    fn entries(&self) -> Vec<wgpu::BindGroupEntry<'_>> {
        let entry = |(declared, resource): (&Resource<'_>, _)| wgpu::BindGroupEntry {
            binding: declared.binding(),
            resource,
        };
        (Self::CHECKED.iter().flatten().zip(self.resources()))
            .map(entry)
            .collect()
    }
}

/// A type that a field in [`bind_group!`](crate::bind_group) may have. Only this crate implements it.
///
/// The contents of a [`TypedBuffer`](crate::TypedBuffer) are held against the shader. wgpu's
/// own buffers are plain bytes, and fit any buffer. `Via` is that of the contents' `HostType`.
///
/// A `binding_array` takes a slice, such as `&[&wgpu::TextureView]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be bound",
    note = "a field is a `wgsl_const_gpu::TypedBuffer<T>`, or wgpu's `Buffer`, `BufferBinding`, `TextureView` or `Sampler`"
)]
pub trait Bind<Via = ()> {
    #[doc(hidden)]
    const SORT: Sort;

    /// It as wgpu binds it.
    fn resource(&self) -> BindingResource<'_>;
}

impl<B: Bind<Via> + ?Sized, Via> Bind<Via> for &B {
    const SORT: Sort = B::SORT;

    fn resource(&self) -> BindingResource<'_> {
        B::resource(self)
    }
}

macro_rules! bindable {
    ($($ty:ty: $sort:expr, |$it:ident| $resource:expr;)*) => {$(
        impl Bind for $ty {
            const SORT: Sort = $sort;

            fn resource(&self) -> BindingResource<'_> {
                let $it = self;
                $resource
            }
        }
    )*};
}

bindable! {
    wgpu::Buffer: Sort::Buffer(None), |it| it.as_entire_binding();
    wgpu::BufferBinding<'_>: Sort::Buffer(None), |it| BindingResource::Buffer(it.clone());
    wgpu::TextureView: Sort::TextureView, |it| BindingResource::TextureView(it);
    wgpu::Sampler: Sort::Sampler, |it| BindingResource::Sampler(it);
    wgpu::ExternalTexture: Sort::ExternalTexture, |it| BindingResource::ExternalTexture(it);
    wgpu::Tlas: Sort::AccelerationStructure, |it| it.as_binding();
    [wgpu::BufferBinding<'_>]: Sort::Array(&Sort::Buffer(None)), |it| BindingResource::BufferArray(it);
    [&wgpu::TextureView]: Sort::Array(&Sort::TextureView), |it| BindingResource::TextureViewArray(it);
    [&wgpu::Sampler]: Sort::Array(&Sort::Sampler), |it| BindingResource::SamplerArray(it);
    [&wgpu::Tlas]: Sort::Array(&Sort::AccelerationStructure), |it| BindingResource::AccelerationStructureArray(it);
}

/// `names` is the field's name, then its name in WGSL if that differs. The function is never
/// called: it only carries the field's type.
#[must_use]
pub const fn offer<S, F: Bind<Via>, Via>(names: &[&'static str], _: fn(&S) -> *const F) -> Offer {
    let name = names[names.len() - 1];
    let prefix = if let [b'r', b'#', ..] = name.as_bytes() {
        2
    } else {
        0
    };
    (name.split_at(prefix).1, F::SORT)
}
