//! Reflection of one shader that has a little of everything, against layouts worked out from the
//! specification, and of others against naga.

use crate::support::compiled;
use static_assertions::const_assert_eq;
use wgsl_const::reflect::*;
use wgsl_const::{
    Artifact, Options, Projection, Shader, Source, compile_with, freeze, include_source, runtime,
};
use wgsl_const_tests::naga_wgsl;

const SOURCE: Source = include_source!("shaders/scene.wgsl");
const ARTIFACT: Artifact = compile_with(&[SOURCE], &Options::new());
static SHADER: Shader = freeze!(ARTIFACT, wgsl);
const SCENE: Reflection = SHADER.reflection();

const_assert_eq!(SCENE.resource("scene").binding(), 7);
const_assert_eq!(SCENE.struct_named("Scene").member("sun").offset(), 64);
const_assert_eq!(ARTIFACT.function("relay").parameters().len(), 2);

fn names<'a>(resources: List<'a, Resource<'a>>) -> Vec<&'a str> {
    resources.map(Resource::name).collect()
}

#[test]
fn a_reflected_number_can_size_a_rust_array() {
    const SIZE: [u32; 3] = SCENE.entry_point("main").workgroup_size().unwrap();
    assert_eq!(size_of::<[[u8; SIZE[0] as usize]; SIZE[1] as usize]>(), 24);
}

#[test]
fn resources_are_sorted_and_described() {
    let rows: Vec<_> = SCENE
        .resources()
        .map(|it| {
            format!(
                "{} {} {} {:?} {} {} {:?} {:?}",
                it.group(),
                it.binding(),
                it.name(),
                it.kind(),
                it.access(),
                it.ty(),
                it.min_size(),
                it.runtime_stride()
            )
        })
        .collect();
    assert_eq!(
        rows,
        [
            "0 0 camera UniformBuffer read Camera Some(112) None",
            "0 3 albedo Texture read texture_2d_array<f32> None None",
            "0 4 linear_sampler Sampler read sampler None None",
            "0 5 shadow Texture read texture_depth_cube None None",
            "0 6 shadow_sampler Sampler read sampler_comparison None None",
            "1 7 scene StorageBuffer read_write Scene Some(192) Some(64)",
            "2 0 image StorageTexture write texture_storage_3d<rg32float, write> None None",
            "2 1 samples Texture read texture_multisampled_2d<i32> None None",
        ]
    );
    assert!(SCENE.resource("camera").is_used_in(Stage::Vertex));
    assert!(!SCENE.resource("camera").is_used_in(Stage::Fragment));
    assert!(SCENE.find_resource("time").is_none());
    assert_eq!(SCENE.extensions().collect::<Vec<_>>(), [Extension::F16]);
}

#[test]
fn members_have_their_layout() {
    let rows = |name| -> Vec<_> {
        let row = |it: Member| {
            format!(
                "{} {} {} {}: {}",
                it.offset(),
                it.size(),
                it.align(),
                it.name(),
                it.ty()
            )
        };
        SCENE.struct_named(name).members().map(row).collect()
    };
    assert_eq!(
        rows("Light"),
        [
            "0 12 16 position: vec3<f32>",
            "12 4 4 range: f32",
            "32 20 32 cone: vec2<f32>"
        ]
    );
    assert_eq!(
        rows("Scene"),
        [
            "0 48 16 normal: mat3x3<f32>",
            "48 4 4 count: atomic<u32>",
            "64 64 32 sun: Light",
            "128 64 32 lights: array<Light>"
        ]
    );
    assert_eq!(
        rows("Camera"),
        [
            "0 64 16 view: mat4x4<f32>",
            "64 32 16 jitter: array<vec4<f32>, 2>",
            "96 4 4 tone: vec2<f16>"
        ]
    );
    assert_eq!(rows("Unused"), ["0 4 4 flag: u32"]);

    let kind = |owner, name| SCENE.struct_named(owner).member(name).ty().kind();
    assert!(matches!(
        kind("Scene", "normal"),
        TypeKind::Matrix {
            scalar: Scalar::F32,
            columns: 3,
            rows: 3,
            stride: 16,
            ..
        }
    ));
    assert!(matches!(
        kind("Scene", "lights"),
        TypeKind::Array {
            len: ArrayLength::Runtime,
            stride: 64,
            ..
        }
    ));
    assert!(matches!(
        kind("Camera", "jitter"),
        TypeKind::Array {
            len: ArrayLength::Fixed(2),
            stride: 16,
            ..
        }
    ));
}

#[test]
fn entry_points_know_what_their_helpers_use() {
    let [place, shade, main] = SCENE.entry_points().collect::<Vec<_>>()[..] else {
        panic!("there are three")
    };
    assert_eq!((place.name(), place.stage()), ("place", Stage::Vertex));
    assert_eq!(names(place.resources()), ["camera"]);
    assert_eq!(place.immediate().map(Immediate::name), Some("time"));
    assert_eq!(place.workgroup_size(), None);

    assert_eq!(
        names(shade.resources()),
        ["albedo", "linear_sampler", "shadow", "shadow_sampler"]
    );
    let mut pairs: Vec<_> = shade
        .sampled_pairs()
        .map(|pair| (pair.texture().name(), pair.sampler().name()))
        .collect();
    pairs.sort_unstable();
    assert_eq!(
        pairs,
        [("albedo", "linear_sampler"), ("shadow", "shadow_sampler")]
    );

    assert_eq!(names(main.resources()), ["scene", "image"]);
    assert_eq!(main.workgroup_size(), Some([8, 3, 1]));
    assert_eq!(main.workgroup_memory(), 32 + 16);
    assert!(main.immediate().is_none() && main.sampled_pairs().is_empty());
    assert_ne!(main.msl_name(), "main");
}

#[test]
fn inputs_and_outputs_are_flattened() {
    let row = |it: Varying| {
        format!(
            "{}: {} {:?} {:?} {:?} {}",
            it.name(),
            it.ty(),
            it.builtin(),
            it.location(),
            it.interpolation(),
            it.is_invariant()
        )
    };
    let (place, shade) = (SCENE.entry_point("place"), SCENE.entry_point("shade"));
    assert_eq!(
        place.inputs().map(row).collect::<Vec<_>>(),
        [
            "corner: vec3<f32> None Some(4) None false",
            "layer: u32 Some(InstanceIndex) None None false",
        ]
    );
    let between = [
        "position: vec4<f32> Some(Position) None None true",
        "uv: vec2<f32> None Some(2) Some((Linear, Centroid)) false",
        "layer: u32 None Some(0) Some((Flat, First)) false",
    ];
    assert_eq!(place.outputs().map(row).collect::<Vec<_>>(), between);
    assert_eq!(shade.inputs().map(row).collect::<Vec<_>>(), between);
    assert_eq!(
        shade.outputs().map(row).collect::<Vec<_>>(),
        [": vec4<f32> None Some(1) None false"]
    );
}

#[test]
fn overrides_have_their_values() {
    let facts = |name| {
        let it = SCENE.override_named(name);
        (it.id(), it.value(), it.sizes_workgroup(), it.is_set())
    };
    assert_eq!(facts("lanes"), (Some(7), Some(Value::U32(4)), true, false));
    assert_eq!(facts("tile"), (None, Some(Value::U32(8)), true, false));
    assert_eq!(
        facts("exposure"),
        (None, Some(Value::F16(1.5)), false, false)
    );
}

#[test]
fn functions_are_declared_in_source_order() {
    let artifact = &ARTIFACT;
    let all: Vec<_> = artifact.functions().map(Function::name).collect();
    assert_eq!(
        all,
        [
            "place",
            "shade",
            "fetch",
            "fetch_from",
            "occlusion",
            "store",
            "relay",
            "main"
        ]
    );

    let relay = artifact.function("relay");
    let parameters: Vec<_> = relay
        .parameters()
        .map(|it| (it.name(), it.ty().to_string(), it.is_written()))
        .collect();
    let pointer = || "ptr<function, f32>".to_owned();
    assert_eq!(
        parameters,
        [("into", pointer(), true), ("source", pointer(), false)]
    );
    assert!(relay.result().is_none() && relay.stage().is_none());

    let place = artifact.function("place");
    let text = |span: Span| &SOURCE.text()[span.start..span.end];
    assert_eq!(text(place.name_span()), "place");
    assert!(
        text(place.span()).starts_with("@vertex fn place(")
            && text(place.span()).ends_with("layer);\n}")
    );
    assert_eq!(place.result().and_then(Type::name), Some("Varyings"));
}

#[test]
fn spans_are_within_their_own_source() {
    let sources = [
        Source::new("a", "\u{feff}fn first() {}"),
        Source::new("b", " @must_use fn größe() -> u32 { return 1; } "),
    ];
    let shader = runtime::check(&sources, &Options::new()).unwrap();
    let text = |span: Span| &sources[span.source].text()[span.start..span.end];
    let texts: Vec<_> = shader
        .functions()
        .map(|it| (text(it.span()), text(it.name_span())))
        .collect();
    assert_eq!(
        texts,
        [
            ("fn first() {}", "first"),
            (sources[1].text().trim(), "größe")
        ]
    );
}

#[test]
fn every_way_of_compiling_reflects_the_same() {
    let at_run_time = runtime::compile_with(&[SOURCE], &Options::new()).unwrap();
    assert_eq!(
        format!("{:?}", at_run_time.reflection()),
        format!("{SCENE:?}")
    );
    assert_eq!(
        format!("{:?}", at_run_time.functions()),
        format!("{:?}", ARTIFACT.functions())
    );
}

#[test]
fn a_buffer_must_hold_its_largest_view() {
    let shader = compiled("
        @group(0) @binding(0) var<storage, read_write> direct: buffer;
        @group(0) @binding(1) var<storage> passed: buffer;
        @group(0) @binding(2) var<uniform> sized: buffer<64>;
        fn corner(bytes: ptr<storage, buffer>) -> f32 { return (*bufferView<mat4x4f>(bytes, 0))[3][3]; }
        @compute @workgroup_size(1) fn main() { *bufferView<vec2f>(&direct, 0) = vec2(corner(&passed)); }");
    let facts = shader.reflection().resources().map(|it| {
        (
            it.ty().to_string(),
            it.min_size().unwrap(),
            it.is_runtime_sized(),
        )
    });
    let expected = [
        ("buffer", 8, true),
        ("buffer", 64, true),
        ("buffer<64>", 64, false),
    ];
    assert_eq!(
        facts.collect::<Vec<_>>(),
        expected.map(|(ty, size, open)| (ty.to_owned(), size, open))
    );
}

#[test]
fn many_resources_declared_backwards_come_out_in_order() {
    let declarations = (0..500).rev().map(|n| {
        format!(
            "@group({}) @binding({}) var<uniform> a_rather_long_name_{n}: f32;",
            n / 100,
            n % 100
        )
    });
    let shader = compiled(&declarations.collect::<String>());
    let expected: Vec<_> = (0..500)
        .map(|n| format!("a_rather_long_name_{n}"))
        .collect();
    assert_eq!(names(shader.reflection().resources()), expected);
}

#[test]
#[should_panic(expected = "did you mean `albedo`?")]
fn a_misspelt_name_panics_with_the_near_miss() {
    let _ = SCENE.resource("albeod");
}

/// Checks every struct and entry point of `source` against naga's analysis of its projection, and
/// counts the facts.
fn agree_with_naga(source: &str) -> usize {
    let sources = [Source::new("case", source)];
    let shader = runtime::compile_for(&sources, &Options::new(), &[Projection::Wgsl]).unwrap();
    let (module, info) = naga_wgsl::load(shader.wgsl_for_naga().unwrap()).unwrap();
    let (ours, mut facts) = (shader.reflection(), 0);
    for (_, ty) in module.types.iter() {
        if let (Some(name), naga::TypeInner::Struct { members, span }) = (&ty.name, &ty.inner)
            && !name.starts_with("__")
        {
            let found = ours.struct_named(name);
            let offsets: Vec<_> = members.iter().map(|member| member.offset).collect();
            assert_eq!(
                (found.members().map(Member::offset).collect(), found.size()),
                (offsets, *span),
                "{name}"
            );
            facts += 1;
        }
    }
    for (index, entry) in module.entry_points.iter().enumerate() {
        for (handle, global) in module.global_variables.iter() {
            if global.binding.is_some() && !info.get_entry_point(index)[handle].is_empty() {
                let found = ours
                    .entry_point(&entry.name)
                    .resource(global.name.as_ref().unwrap());
                assert_eq!(
                    Some(naga::ResourceBinding {
                        group: found.group(),
                        binding: found.binding()
                    }),
                    global.binding
                );
                facts += 1;
            }
        }
    }
    facts
}

#[test]
fn naga_agrees_on_the_layouts_and_uses_of_the_cases() {
    let cases = wgsl_const_tests::cases::all();
    let valid = cases
        .iter()
        .filter(|case| !case.source.contains("expect: error"));
    let parsed = valid.filter(|case| naga_wgsl::load(case.source).is_ok());
    assert!(
        parsed
            .map(|case| agree_with_naga(case.source))
            .sum::<usize>()
            > 100
    );
}
