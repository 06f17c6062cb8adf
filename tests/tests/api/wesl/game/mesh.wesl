import lights::pbr::brdf::lambert;

@if(SKINNED) @group(0) @binding(0) var<uniform> joint: mat3x3f;

@fragment
fn shade(@location(0) normal: vec3f) -> @location(0) vec4f {
    @if(SKINNED) let turned = joint * normal;
    @else let turned = normal;
    @if(DARK) return vec4f();
    @else return vec4(lambert(turned));
}
