//! Every accessor of reflection, in constants.

use wgsl_const::reflect::*;
use wgsl_const::{Shader, include_shader, runtime};

static SHADER: Shader = include_shader!("interface.wgsl", wgsl);
const ALL: Reflection<'static> = SHADER.reflection();

#[test]
fn the_shader_lists_and_finds_its_parts() {
    constant! {
        ALL.name() => "interface.wgsl";
        ALL.entry_points().get(1).unwrap().name() => "place";
        ALL.resources().len() => 7;
        ALL.resources().pop_first().unwrap().name() => "scene";
        ALL.immediates().get(0).unwrap().name() => "time";
        ALL.overrides().is_empty() => false;
        ALL.structs().len() => 4;
        ALL.enables(Extension::F16) && !ALL.enables(Extension::Subgroups) => true;
        ALL.immediate("time").ty().scalar() => Some(Scalar::F32);
        ALL.find_entry_point("shade").is_some() && ALL.find_entry_point("no").is_none() => true;
        ALL.find_resource("sun").is_some() && ALL.find_resource("no").is_none() => true;
        ALL.find_immediate("time").is_some() && ALL.find_immediate("no").is_none() => true;
        ALL.find_override("half").is_some() && ALL.find_override("no").is_none() => true;
        ALL.find_struct("Light").is_some() && ALL.find_struct("no").is_none() => true;
    }
    let extensions: Vec<Extension> = ALL.extensions().collect();
    assert_eq!(extensions, [Extension::F16, Extension::DualSourceBlending]);
    let entry_points: List<'static, EntryPoint<'static>> = ALL.entry_points();
    let names: Vec<&str> = entry_points.map(EntryPoint::name).collect();
    assert_eq!(names, ["count", "place", "shade"]);
    assert!(std::panic::catch_unwind(|| ALL.resource("no").name()).is_err());
}

#[test]
fn an_entry_point_says_what_it_uses() {
    const COUNT: EntryPoint = ALL.entry_point("count");
    const PAIR: SampledPair = ALL.entry_point("shade").sampled_pairs().get(0).unwrap();
    const SLOTS: MetalSlots = COUNT.metal_slots("scene").unwrap();
    const TIME: Immediate = COUNT.immediate().unwrap();
    constant! {
        COUNT.stage() => Stage::Compute;
        COUNT.msl_name().is_empty() => false;
        COUNT.workgroup_size() => Some([8, 2, 1]);
        COUNT.workgroup_memory() => 32;
        COUNT.subgroup_size() => None::<u32>;
        COUNT.resources().len() => 2;
        COUNT.resource("sun") => ALL.resource("sun");
        COUNT.find_resource("picture") => None;
        TIME.name() => "time";
        (PAIR.texture().name(), PAIR.sampler().name()) => ("picture", "filtering");
        (SLOTS.slot, SLOTS.sizes) => (1_u32, Some(3_u32));
    }
}

#[test]
fn inputs_and_outputs_have_their_attributes() {
    const PLACE: EntryPoint = ALL.entry_point("place");
    const AT: Varying = PLACE.output("at");
    constant! {
        (PLACE.inputs().len(), PLACE.outputs().len()) => (1, 2);
        PLACE.input("uv").location() => Some(4);
        PLACE.find_input("no").is_none() && PLACE.find_output("uv").is_some() => true;
        (AT.name(), AT.ty().size()) => ("at", 16);
        (AT.builtin(), AT.is_invariant()) => (Some(Builtin::Position), true);
        PLACE.output("uv").interpolation() => Some((Interpolation::Linear, Sampling::Centroid));
        ALL.entry_point("shade").output("factor").blend_source() => Some(1);
    }
}

#[test]
fn a_resource_says_how_to_bind_it() {
    const SCENE: Resource = ALL.resource("scene");
    constant! {
        (SCENE.group(), SCENE.binding()) => (0_u32, 1_u32);
        SCENE.access() => Access::ReadWrite;
        (SCENE.min_size(), SCENE.runtime_stride()) => (Some(64), Some(48));
        SCENE.is_runtime_sized() => true;
        SCENE.is_used_in(Stage::Compute) && !SCENE.is_used_in(Stage::Vertex) => true;
        SCENE.kind() => ResourceKind::StorageBuffer;
        ALL.resource("sun").kind() => ResourceKind::UniformBuffer;
        ALL.resource("picture").kind() => ResourceKind::Texture;
        ALL.resource("filtering").kind() => ResourceKind::Sampler;
        ALL.resource("output").kind() => ResourceKind::StorageTexture;
        ALL.resource("video").kind() => ResourceKind::ExternalTexture;
    }
}

#[test]
fn an_override_has_its_value() {
    const LANES: Override = ALL.override_named("lanes");
    constant! {
        (LANES.name(), LANES.id(), LANES.scalar()) => ("lanes", Some(5_u16), Scalar::U32);
        (LANES.has_default(), LANES.is_set(), LANES.sizes_workgroup()) => (true, false, true);
        LANES.value().unwrap().to_f64() => 8.0;
        ALL.override_named("half").value() => Some(Value::F16(1.5));
        ALL.override_named("unset").value() => None;
    }
}

#[test]
fn a_struct_has_its_layout() {
    const LIGHT: Type = ALL.struct_named("Light");
    const TURN: Member = LIGHT.member("turn");
    constant! {
        (LIGHT.name(), LIGHT.size(), LIGHT.align()) => (Some("Light"), 48_u32, 16_u32);
        (LIGHT.members().len(), LIGHT.find_member("no").is_none()) => (2, true);
        (TURN.name(), TURN.offset(), TURN.size(), TURN.align()) => ("turn", 16, 32, 16);
    }
    assert_eq!(TURN.ty().to_string(), "mat2x3<f32>");
}

#[test]
#[rustfmt::skip]
fn a_type_says_what_it_is_made_of() {
    use TypeKind::*;
    use wgsl_const::reflect::Scalar::{F32, I32, U32};
    const fn member(owner: &str, name: &str) -> TypeKind<'static> {
        ALL.struct_named(owner).member(name).ty().kind()
    }
    let resource = |name| ALL.resource(name).ty().kind();
    assert!(matches!(member("Scene", "count"), Atomic(U32)));
    assert!(matches!(member("Light", "position"), Vector { scalar: F32, len: 3_u32, .. }));
    assert!(matches!(member("Light", "turn"), Matrix { scalar: F32, columns: 2, rows: 3, stride: 16, .. }));
    assert!(matches!(member("Scene", "lights"), Array { len: ArrayLength::Runtime, stride: 48, .. }));
    assert!(matches!(member("Scene", "fixed"),
        Array { element, len: ArrayLength::Fixed(3), .. } if matches!(element.kind(), Scalar(I32))));
    assert!(matches!(resource("sun"), Struct));
    assert!(matches!(resource("filtering"), Sampler { comparison: false, .. }));
    assert!(matches!(resource("video"), ExternalTexture));
    assert!(matches!(resource("bytes"), Buffer { size: Some(64), .. }));
    assert!(matches!(resource("picture"), Texture(wgsl_const::reflect::Texture {
        dimension: TextureDimension::D2, sample_type: SampleType::F32, multisampled: false, ..
    })));
    assert!(matches!(resource("output"), StorageTexture {
        dimension: TextureDimension::D2, format: TexelFormat::Rgba8Unorm, access: Access::Write, ..
    }));

    let shader = runtime::compile("override n: u32; fn f(p: ptr<workgroup, array<f32, n>>) {}").unwrap();
    let function: Function = shader.functions().next().unwrap();
    let parameter: Parameter = function.parameters().next().unwrap();
    assert!(matches!(parameter.ty().kind(),
        Pointer { space: AddressSpace::Workgroup, pointee, access: Access::ReadWrite, .. }
            if matches!(pointee.kind(), Array { len: ArrayLength::Unresolved, .. })));
}
