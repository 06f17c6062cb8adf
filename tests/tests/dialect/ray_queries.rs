//! Ray queries against real acceleration structures.

use crate::rig::{self, check_compute, on_each_path};
use wgpu::{
    AccelerationStructureFlags, AccelerationStructureGeometryFlags,
    AccelerationStructureInstanceFlags, AccelerationStructureUpdateMode, BlasGeometries,
    BlasGeometrySizeDescriptors, BufferUsages,
};
use wgsl_const_gpu::Compute;
use wgsl_const_tests::device;

/// The first is out of the way. The second has its right angle at the origin.
#[rustfmt::skip]
const TRIANGLES: [f32; 18] = [
    8.0, 0.0, 0.0, 9.0, 0.0, 0.0, 8.0, 1.0, 0.0,
    0.0, 0.0, 0.0, 4.0, 0.0, 0.0, 0.0, 4.0, 0.0,
];
const BOX: [f32; 6] = [0.0, 0.0, 0.0, 4.0, 4.0, 2.0];

/// The first `count` of these instances:
///
/// | Index | What | Moved to z | Custom data | Mask |
/// |---|---|---|---|---|
/// | 0 | The triangles, not opaque | 1 | 9 | 2 |
/// | 1 | The triangles | 2 | 7 | 1 |
/// | 2 | The box | 3 | 11 | 4 |
fn scene(count: usize, flags: AccelerationStructureFlags) -> wgpu::Tlas {
    let gpu = device::shared();
    let (label, update_mode) = (None, AccelerationStructureUpdateMode::Build);
    let opaque = AccelerationStructureGeometryFlags::OPAQUE;
    let input =
        |floats: &[f32]| rig::buffer(bytemuck::cast_slice(floats), BufferUsages::BLAS_INPUT);
    let blas = |sizes| {
        gpu.device.create_blas(
            &wgpu::CreateBlasDescriptor {
                label,
                flags,
                update_mode,
            },
            sizes,
        )
    };
    let of_triangles = wgpu::BlasTriangleGeometrySizeDescriptor {
        vertex_format: wgpu::VertexFormat::Float32x3,
        vertex_count: 6,
        index_format: None,
        index_count: None,
        flags: opaque,
    };
    let of_box = wgpu::BlasAABBGeometrySizeDescriptor {
        primitive_count: 1,
        flags: opaque,
    };
    let triangles = blas(BlasGeometrySizeDescriptors::Triangles {
        descriptors: vec![of_triangles.clone()],
    });
    let boxes = blas(BlasGeometrySizeDescriptors::AABBs {
        descriptors: vec![of_box.clone()],
    });

    let mut scene = gpu.device.create_tlas(&wgpu::CreateTlasDescriptor {
        label,
        max_instances: 3,
        flags,
        update_mode,
    });
    let instances = [
        (
            &triangles,
            1.0,
            9,
            2,
            AccelerationStructureInstanceFlags::FORCE_NO_OPAQUE,
        ),
        (
            &triangles,
            2.0,
            7,
            1,
            AccelerationStructureInstanceFlags::empty(),
        ),
        (
            &boxes,
            3.0,
            11,
            4,
            AccelerationStructureInstanceFlags::empty(),
        ),
    ];
    for (index, &(blas, z, custom_data, mask, flags)) in instances[..count].iter().enumerate() {
        let transform = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, z];
        scene[index] = Some(wgpu::TlasInstance::new(
            blas,
            transform,
            custom_data,
            mask,
            0,
            flags,
        ));
    }

    let (vertex_buffer, aabb_buffer) = (&input(&TRIANGLES), &input(&BOX));
    let entries = [
        wgpu::BlasBuildEntry {
            blas: &triangles,
            geometry: BlasGeometries::TriangleGeometries(vec![wgpu::BlasTriangleGeometry {
                size: &of_triangles,
                vertex_buffer,
                first_vertex: 0,
                vertex_stride: 12,
                index_buffer: None,
                first_index: None,
                transform_buffer: None,
                transform_buffer_offset: None,
            }]),
        },
        wgpu::BlasBuildEntry {
            blas: &boxes,
            geometry: BlasGeometries::AabbGeometries(vec![wgpu::BlasAabbGeometry {
                size: &of_box,
                stride: 24,
                aabb_buffer,
                primitive_offset: 0,
            }]),
        },
    ];
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    encoder.build_acceleration_structures(&entries, [&scene]);
    gpu.queue.submit([encoder.finish()]);
    scene
}

fn check_in_the_scene(source: &str) {
    let scene = scene(3, AccelerationStructureFlags::empty());
    on_each_path(source, |shader, projection| {
        check_compute(
            source,
            Compute::builder(shader, "main").projection(projection),
            &[("scene", scene.as_binding())],
        );
    });
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn a_ray_meets_triangles_and_boxes() {
    check_in_the_scene(include_str!("shaders/ray_queries.wgsl"));
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn a_misused_query_does_nothing() {
    check_in_the_scene(include_str!("shaders/ray_query_guards.wgsl"));
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn a_hit_gives_the_corners_of_its_triangle() {
    let source = include_str!("shaders/ray_vertices.wgsl");
    let scenes = [0, 1].map(|count| {
        scene(
            count,
            AccelerationStructureFlags::ALLOW_RAY_HIT_VERTEX_RETURN,
        )
    });
    on_each_path(source, |shader, projection| {
        let scenes = wgpu::BindingResource::AccelerationStructureArray(&scenes.each_ref());
        check_compute(
            source,
            Compute::builder(shader, "main").projection(projection),
            &[("scenes", scenes)],
        );
    });
}

#[test]
fn a_constant_has_the_same_spirv() {
    const SOURCE: &str = include_str!("shaders/ray_vertices.wgsl");
    static FROZEN: wgsl_const::Shader = wgsl_const::shader!(SOURCE, options = rig::WGPU, spirv);
    assert_eq!(FROZEN.spirv(), rig::compile(SOURCE).spirv());
}
