//! WGSL's fixed sets of words.

use wgsl_const::reflect::*;

/// Asserts how each variant is spelled, by `name` in a constant and by `Display`.
macro_rules! spelled {
    ($($set:ident { $($variant:ident $word:literal)* })*) => {$(
        let names = const { [$($set::$variant.name()),*] };
        assert_eq!(names, [$($word),*]);
        assert_eq!([$($set::$variant),*].map(|it| it.to_string()), names);
    )*};
}

#[test]
fn each_word_has_its_variant() {
    spelled! {
        Access { Read "read" Write "write" ReadWrite "read_write" }
        AddressSpace {
            Function "function" Private "private" Workgroup "workgroup" Uniform "uniform"
            Storage "storage" Immediate "immediate" Handle "handle"
        }
        Builtin {
            Position "position" GlobalInvocationId "global_invocation_id" VertexIndex "vertex_index"
            InstanceIndex "instance_index" LocalInvocationId "local_invocation_id"
            LocalInvocationIndex "local_invocation_index" WorkgroupId "workgroup_id"
            NumWorkgroups "num_workgroups" GlobalInvocationIndex "global_invocation_index"
            WorkgroupIndex "workgroup_index" FrontFacing "front_facing" FragDepth "frag_depth"
            SampleIndex "sample_index" SampleMask "sample_mask" PrimitiveIndex "primitive_index"
            ClipDistances "clip_distances" SubgroupInvocationId "subgroup_invocation_id"
            SubgroupSize "subgroup_size" SubgroupId "subgroup_id" NumSubgroups "num_subgroups"
        }
        Extension {
            F16 "f16" ClipDistances "clip_distances" DualSourceBlending "dual_source_blending"
            Subgroups "subgroups" PrimitiveIndex "primitive_index"
            SubgroupSizeControl "subgroup_size_control"
        }
        Interpolation { Perspective "perspective" Linear "linear" Flat "flat" }
        SampleType { F32 "f32" I32 "i32" U32 "u32" Depth "depth" }
        Sampling {
            Center "center" Centroid "centroid" Sample "sample" First "first" Either "either"
        }
        Scalar { Bool "bool" I32 "i32" U32 "u32" F32 "f32" F16 "f16" }
        Stage { Vertex "vertex" Fragment "fragment" Compute "compute" }
        TexelFormat {
            Rgba8Unorm "rgba8unorm" Rgba8Snorm "rgba8snorm" Rgba8Uint "rgba8uint"
            Rgba8Sint "rgba8sint" Rgba16Uint "rgba16uint" Rgba16Sint "rgba16sint"
            Rgba16Float "rgba16float" R32Uint "r32uint" R32Sint "r32sint" R32Float "r32float"
            Rg32Uint "rg32uint" Rg32Sint "rg32sint" Rg32Float "rg32float" Rgba32Uint "rgba32uint"
            Rgba32Sint "rgba32sint" Rgba32Float "rgba32float" Bgra8Unorm "bgra8unorm"
            Rgba16Unorm "rgba16unorm" Rgba16Snorm "rgba16snorm" Rg8Unorm "rg8unorm"
            Rg8Snorm "rg8snorm" Rg8Uint "rg8uint" Rg8Sint "rg8sint" Rg16Unorm "rg16unorm"
            Rg16Snorm "rg16snorm" Rg16Uint "rg16uint" Rg16Sint "rg16sint" Rg16Float "rg16float"
            R8Unorm "r8unorm" R8Snorm "r8snorm" R8Uint "r8uint" R8Sint "r8sint" R16Unorm "r16unorm"
            R16Snorm "r16snorm" R16Uint "r16uint" R16Sint "r16sint" R16Float "r16float"
            Rgb10a2Unorm "rgb10a2unorm" Rgb10a2Uint "rgb10a2uint" Rg11b10Ufloat "rg11b10ufloat"
        }
        TextureDimension {
            D1 "1d" D2 "2d" D2Array "2d_array" D3 "3d" Cube "cube" CubeArray "cube_array"
        }
    }
}
