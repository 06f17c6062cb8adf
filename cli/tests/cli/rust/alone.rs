// The structs of "scene.wgsl", by `wgsl-const emit --target rust`.
// They need the crates `wgsl-const`, and `bytemuck` with `derive`.
// With `--against PATH`, `assert_layout!` holds them against your `Shader`.

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, ::bytemuck::Pod, ::bytemuck::Zeroable)]
pub struct Light {
    pub position: [f32; 3],
    pub _pad0: [u32; 1],
    pub color: [f32; 3],
    pub _pad1: [u32; 1],
}
::wgsl_const::host_struct!(Light { position, _pad0, color, _pad1 });
const _: () = {
    assert!(::core::mem::offset_of!(Light, position) == 0);
    assert!(::core::mem::offset_of!(Light, _pad0) == 12);
    assert!(::core::mem::offset_of!(Light, color) == 16);
    assert!(::core::mem::offset_of!(Light, _pad1) == 28);
    assert!(::core::mem::size_of::<Light>() == 32);
};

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
const _: () = {
    assert!(::core::mem::offset_of!(Scene, viewProj) == 0);
    assert!(::core::mem::offset_of!(Scene, normal) == 64);
    assert!(::core::mem::offset_of!(Scene, _pad1) == 112);
    assert!(::core::mem::offset_of!(Scene, r#box) == 128);
    assert!(::core::mem::offset_of!(Scene, größe) == 132);
    assert!(::core::mem::offset_of!(Scene, _pad2) == 136);
    assert!(::core::mem::offset_of!(Scene, _pad0) == 336);
    assert!(::core::mem::offset_of!(Scene, _pad3) == 344);
    assert!(::core::mem::offset_of!(Scene, corners) == 352);
    assert!(::core::mem::offset_of!(Scene, sun) == 992);
    assert!(::core::mem::size_of::<Scene>() == 1024);
};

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
const _: () = {
    assert!(::core::mem::offset_of!(Halves, a) == 0);
    assert!(::core::mem::offset_of!(Halves, _pad0) == 2);
    assert!(::core::mem::offset_of!(Halves, b) == 8);
    assert!(::core::mem::offset_of!(Halves, _pad1) == 14);
    assert!(::core::mem::offset_of!(Halves, count) == 16);
    assert!(::core::mem::size_of::<Halves>() == 20);
};

// `Values` is one runtime-sized array: use a slice of its elements.

// `Hit` has a `bool`, so no buffer can hold it.

// `Hits` has a `bool`, so no buffer can hold it.
