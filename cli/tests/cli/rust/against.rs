// The structs of "scene.wgsl", by `wgsl-const emit --target rust`.
// They need the crates `wgsl-const`, and `bytemuck` with `derive`.

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, ::bytemuck::Pod, ::bytemuck::Zeroable)]
pub struct Light {
    pub position: [f32; 3],
    pub _pad0: [u32; 1],
    pub color: [f32; 3],
    pub _pad1: [u32; 1],
}
::wgsl_const::host_struct!(Light { position, _pad0, color, _pad1 });
::wgsl_const::assert_layout!(super::SCENE, "Light", Light);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(nonstandard_style)]
pub struct Scene {
    pub viewProj: [[f32; 4]; 4],
    pub normal: [[f32; 4]; 3],
    pub _pad1: [u32; 4],
    pub r#box: u32,
    pub größe: f32,
    pub _pad2: [u32; 50],
    pub _pad0: [u32; 2],
    pub _pad3: [u32; 2],
    pub corners: [[f32; 4]; 40],
    pub sun: Light,
}
// SAFETY: it has only numbers, and no bytes between them.
unsafe impl ::bytemuck::Zeroable for Scene {}
// SAFETY: as above.
unsafe impl ::bytemuck::Pod for Scene {}
::wgsl_const::host_struct!(Scene { viewProj, normal, _pad1, r#box, größe, _pad2, _pad0, _pad3, corners, sun });
::wgsl_const::assert_layout!(super::SCENE, "Scene", Scene);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, ::bytemuck::Pod, ::bytemuck::Zeroable)]
pub struct Halves {
    pub a: u16,
    pub _pad0: [u8; 6],
    pub b: [u16; 3],
    pub _pad1: [u8; 2],
    pub count: u32,
}
::wgsl_const::host_struct!(Halves { a, _pad0, b, _pad1, count });
::wgsl_const::assert_layout!(super::SCENE, "Halves", Halves);

// `Values` is one runtime-sized array: use a slice of its elements.

// `Hit` has a `bool`, so no buffer can hold it.

// `Hits` has a `bool`, so no buffer can hold it.
