//! The interface as JSON. A struct's members are listed once, under `structs`, and a type refers to
//! them by name, so the document stays small however deeply structs nest.

use super::{Placed, functions};
use crate::compile::Read;
use crate::diagnostic::Tool;
use crate::setting;
use serde_json::{Value as Json, json};
use wgsl_const::reflect::{
    Access, ArrayLength, Builtin, EntryPoint, Extension, Member, Override, Resource, ResourceKind,
    Stage, Type, TypeKind, Value, Varying,
};
use wgsl_const::runtime::Compiled;

const VERSION: u32 = 1;

pub fn describe(read: &Read, shader: &Compiled) -> Json {
    let reflection = shader.reflection();
    json!({
        "format": "wgsl-const-reflection",
        "version": VERSION,
        "tool": Tool::this(),
        "path": read.name,
        "sources": Json::from_iter(read.sources.iter().map(|source| &*source.name)),
        "extensions": Json::from_iter(reflection.extensions().map(Extension::name)),
        "entry_points": Json::from_iter(reflection.entry_points().map(|entry| {
            let mut described = entry_point(entry);
            if let Some(glsl) = shader.glsl_interface(entry.name()) {
                described["glsl"] = super::glsl::json(glsl);
            }
            if shader.hlsl().is_some() {
                described["hlsl"] = hlsl(entry);
            }
            described
        })),
        "resources": Json::from_iter(reflection.resources().map(resource)),
        "immediates": Json::from_iter(reflection.immediates().map(|immediate| {
            json!({ "name": immediate.name(), "type": ty(immediate.ty()) })
        })),
        "overrides": Json::from_iter(reflection.overrides().map(declared_override)),
        "structs": Json::from_iter(reflection.structs().map(structure)),
        "functions": Json::from_iter(functions(read, shader).map(function)),
    })
}

fn entry_point(entry: EntryPoint<'_>) -> Json {
    let resources = entry.resources().map(|resource| {
        let slots = entry.metal_slots(resource.name());
        json!({
            "name": resource.name(),
            "metal_slot": slots.map(|slots| slots.slot),
            "metal_sizes_slot": slots.and_then(|slots| slots.sizes),
        })
    });
    json!({
        "name": entry.name(),
        "msl_name": entry.msl_name(),
        "hlsl_name": entry.hlsl_name(),
        "stage": entry.stage().name(),
        "workgroup_size": entry.workgroup_size(),
        "workgroup_memory": entry.workgroup_memory(),
        "workgroup_memory_is_known": entry.workgroup_memory_is_known(),
        "subgroup_size": entry.subgroup_size(),
        "resources": Json::from_iter(resources),
        "immediate": entry.immediate().map(|immediate| immediate.name()),
        "sampled_pairs": Json::from_iter(entry.sampled_pairs().map(|pair| {
            json!({ "texture": pair.texture().name(), "sampler": pair.sampler().name() })
        })),
        "inputs": Json::from_iter(entry.inputs().map(varying)),
        "outputs": Json::from_iter(entry.outputs().map(varying)),
    })
}

fn hlsl(entry: EntryPoint<'_>) -> Json {
    let semantic = |varying| entry.hlsl_semantic(varying).map(|it| it.to_string());
    json!({
        "shader_model": entry.hlsl_shader_model().to_string(),
        "registers": Json::from_iter(entry.resources().map(|it| it.hlsl_register().to_string())),
        "immediate": entry.immediate().map(|it| it.hlsl_register().to_string()),
        "special_constants": entry.hlsl_special_constants().map(|it| it.to_string()),
        "inputs": Json::from_iter(entry.inputs().map(semantic)),
        "outputs": Json::from_iter(entry.outputs().map(semantic)),
    })
}

fn varying(varying: Varying<'_>) -> Json {
    json!({
        "name": Some(varying.name()).filter(|name| !name.is_empty()),
        "type": ty(varying.ty()),
        "builtin": varying.builtin().map(Builtin::name),
        "location": varying.location(),
        "blend_src": varying.blend_source(),
        "interpolation": varying.interpolation().map(|(kind, _)| kind.name()),
        "sampling": varying.interpolation().map(|(_, sampling)| sampling.name()),
        "invariant": varying.is_invariant(),
    })
}

fn resource(resource: Resource<'_>) -> Json {
    let kind = match resource.kind() {
        ResourceKind::UniformBuffer => "uniform_buffer",
        ResourceKind::StorageBuffer => "storage_buffer",
        ResourceKind::Texture => "texture",
        ResourceKind::StorageTexture => "storage_texture",
        ResourceKind::ExternalTexture => "external_texture",
        ResourceKind::Sampler => "sampler",
        ResourceKind::AccelerationStructure => "acceleration_structure",
        _ => "other",
    };
    json!({
        "name": resource.name(),
        "group": resource.group(),
        "binding": resource.binding(),
        "kind": kind,
        "access": Access::name(resource.access()),
        "type": ty(resource.ty()),
        "min_size": resource.min_size(),
        "runtime_stride": resource.runtime_stride(),
    })
}

fn declared_override(declared: Override<'_>) -> Json {
    let value = declared.value().map(|value| match value {
        Value::Bool(truth) => setting::Value::Bool(truth),
        number => setting::Value::Number(number.to_f64()),
    });
    let mut described = json!({
        "name": declared.name(),
        "id": declared.id(),
        "type": declared.scalar().name(),
        "value": value,
        "has_default": declared.has_default(),
        "is_set": declared.is_set(),
    });
    if declared.wgsl_name() != declared.name() {
        described["wgsl_name"] = json!(declared.wgsl_name());
    }
    described
}

fn structure(structure: Type<'_>) -> Json {
    let members: Vec<Member<'_>> = structure.members().collect();
    let ends = members
        .iter()
        .skip(1)
        .map(|next| next.offset())
        .chain([structure.size()]);
    let members = members.iter().zip(ends).map(|(member, end)| {
        json!({
            "name": member.name(),
            "offset": member.offset(),
            "size": member.size(),
            "align": member.align(),
            "padding_after": (end - member.offset()).saturating_sub(member.ty().size()),
            "type": ty(member.ty()),
        })
    });
    json!({
        "name": structure.name(),
        "size": structure.size(),
        "align": structure.align(),
        "members": Json::from_iter(members),
    })
}

fn function(placed: Placed<'_>) -> Json {
    let function = placed.function;
    let parameters = function.parameters().map(|parameter| {
        json!({ "name": parameter.name(), "type": ty(parameter.ty()), "written": parameter.is_written() })
    });
    json!({
        "name": function.name(),
        "stage": function.stage().map(Stage::name),
        "parameters": Json::from_iter(parameters),
        "result": function.result().map(ty),
        "path": placed.path,
        "span": placed.span,
        "name_span": placed.name_span,
    })
}

/// Recurses through arrays and pointers only, whose depth the compiler limits.
fn ty(described: Type<'_>) -> Json {
    let mut object = match described.kind() {
        TypeKind::Scalar(scalar) => json!({ "kind": "scalar", "scalar": scalar.name() }),
        TypeKind::Atomic(scalar) => json!({ "kind": "atomic", "scalar": scalar.name() }),
        TypeKind::Vector { scalar, len, .. } => {
            json!({ "kind": "vector", "scalar": scalar.name(), "length": len })
        }
        TypeKind::Matrix {
            scalar,
            columns,
            rows,
            stride,
            ..
        } => json!({
            "kind": "matrix", "scalar": scalar.name(), "columns": columns, "rows": rows, "stride": stride,
        }),
        TypeKind::Array {
            element,
            len,
            stride,
            ..
        } => {
            let mut object = array("array", element, len);
            object["stride"] = json!(stride);
            object
        }
        TypeKind::BindingArray { element, len, .. } => array("binding_array", element, len),
        TypeKind::AccelerationStructure { vertex_return, .. } => {
            json!({ "kind": "acceleration_structure", "vertex_return": vertex_return })
        }
        TypeKind::Struct => json!({ "kind": "struct" }),
        TypeKind::Sampler { comparison, .. } => {
            json!({ "kind": "sampler", "comparison": comparison })
        }
        TypeKind::Texture(texture) => json!({
            "kind": "texture",
            "dimension": texture.dimension.name(),
            "sample_type": texture.sample_type.name(),
            "multisampled": texture.multisampled,
        }),
        TypeKind::StorageTexture {
            dimension,
            format,
            access,
            ..
        } => json!({
            "kind": "storage_texture",
            "dimension": dimension.name(),
            "format": format.name(),
            "access": access.name(),
        }),
        TypeKind::ExternalTexture => json!({ "kind": "external_texture" }),
        TypeKind::Pointer {
            space,
            pointee,
            access,
            ..
        } => json!({
            "kind": "pointer", "space": space.name(), "pointee": ty(pointee), "access": access.name(),
        }),
        TypeKind::Buffer { size, .. } => {
            json!({ "kind": "buffer", "runtime_sized": size.is_none() })
        }
        _ => json!({ "kind": "other" }),
    };
    object["name"] = json!(described.to_string());
    if described.size() > 0 {
        object["size"] = json!(described.size());
        object["align"] = json!(described.align());
    }
    object
}

fn array(kind: &str, element: Type<'_>, len: ArrayLength) -> Json {
    json!({
        "kind": kind,
        "element": ty(element),
        "length": if let ArrayLength::Fixed(count) = len { Some(count) } else { None },
        "runtime_sized": len == ArrayLength::Runtime,
    })
}
