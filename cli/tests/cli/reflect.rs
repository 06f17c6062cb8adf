use crate::sandbox::{BAD, Sandbox, TUNABLE, column};
use serde_json::{Value, json};

const SCENE: &str = "struct Params { gain: f32, turn: mat3x3f, @size(8) größe: u32 }
struct Points { count: u32, items: array<vec3f> }
@group(0) @binding(0) var<uniform> params: Params;
@group(1) @binding(3) var<storage> points: Points;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;
fn scale(point: ptr<function, vec3f>, by: f32) { *point *= by; }
@fragment fn shade(@location(2) uv: vec2f) -> @location(0) vec4f {
    var point = points.items[0];
    scale(&point, params.gain);
    return textureSample(picture, linear, uv + point.xy);
}";

#[test]
fn the_table_accounts_for_every_byte() {
    let sandbox = Sandbox::with(&[("scene.wgsl", SCENE)]);
    sandbox
        .run("reflect scene.wgsl", 0)
        .prints(
            "
struct Params, size 80, align 16
  offset  size  align  member     type         notes
       0     4      4  gain       f32
       4    12         (padding)
      16    48     16  turn       mat3x3<f32>  column stride 16 (12 + 4 of padding)
      64     4      4  größe      u32
      68    12         (padding)

struct Points, size at least 32, align 16
  offset  size  align  member     type              notes
       0     4      4  count      u32
       4    12         (padding)
      16  16*n     16  items      array<vec3<f32>>  element stride 16 (12 + 4 of padding)
",
        )
        .prints("1        3  points   storage, read  Points")
        .prints("@location(2) @interpolate(perspective, center)")
        .prints("7  fn scale(point: ptr<function, vec3<f32>> /* written */, by: f32)");
}

#[test]
fn json_has_resources_layouts_and_declarations() {
    let sandbox = Sandbox::with(&[]);
    let shader = sandbox.pipe(SCENE, "reflect - --format json", 0).json();
    assert_eq!(
        (&shader["format"], &shader["version"]),
        (&json!("wgsl-const-reflection"), &json!(1))
    );
    assert_eq!(
        shader["resources"][3],
        json!({
            "name": "points", "group": 1, "binding": 3, "kind": "storage_buffer", "access": "read",
            "min_size": 32, "runtime_stride": 16,
            "type": { "kind": "struct", "name": "Points", "size": 32, "align": 16 },
        })
    );
    assert_eq!(
        shader["structs"][0]["members"][2],
        json!({
            "name": "größe", "offset": 64, "size": 8, "align": 4, "padding_after": 12,
            "type": { "kind": "scalar", "name": "u32", "scalar": "u32", "size": 4, "align": 4 },
        })
    );
    let entry = &shader["entry_points"][0];
    assert_eq!(
        entry["sampled_pairs"],
        json!([{ "texture": "picture", "sampler": "linear" }])
    );
    assert_eq!(
        entry["resources"][3],
        json!({ "name": "points", "metal_slot": 1, "metal_sizes_slot": 2 })
    );
    assert_eq!(entry["inputs"][0]["location"], 2);

    let text = |span: &Value| {
        let offset = |end: &str| span[end]["offset"].as_u64().unwrap() as usize;
        &SCENE[offset("start")..offset("end")]
    };
    let (scale, shade) = (&shader["functions"][0], &shader["functions"][1]);
    assert_eq!(text(&scale["span"]), SCENE.lines().nth(6).unwrap());
    assert_eq!(text(&shade["name_span"]), "shade");
    assert_eq!(
        shade["span"]["end"],
        json!({ "offset": SCENE.len(), "line": 12, "column": 2 })
    );
    assert_eq!(
        [0, 1].map(|at| &scale["parameters"][at]["written"]),
        [true, false]
    );
    assert_eq!(
        (&scale["result"], &shade["result"]["name"]),
        (&Value::Null, &json!("vec4<f32>"))
    );
}

#[test]
fn it_takes_the_choices_of_emit() {
    let sandbox = Sandbox::with(&[("t.wgsl", TUNABLE), ("bad.wgsl", BAD)]);
    let open = sandbox.run("reflect t.wgsl --format json", 0).json();
    assert_eq!(open["entry_points"][0]["workgroup_size"], Value::Null);
    let fixed = sandbox
        .run(
            "reflect t.wgsl --format json --entry wide --override lanes=8",
            0,
        )
        .json();
    assert_eq!(column(&fixed["entry_points"], "name"), ["wide"]);
    assert_eq!(fixed["entry_points"][0]["workgroup_size"], json!([8, 1, 1]));
    assert_eq!(
        fixed["overrides"][0],
        json!({ "name": "lanes", "id": null, "type": "u32", "value": 8, "has_default": false, "is_set": true })
    );
    assert!(
        sandbox
            .run("reflect bad.wgsl", 1)
            .complains("WC0301")
            .out
            .is_empty()
    );
}

#[test]
fn deep_types_give_small_documents() {
    let mut text = String::from("struct S0 { a: f32 } alias A0 = f32;");
    text.extend((1..25).map(|n| format!("struct S{n} {{ a: S{0}, b: S{0} }}", n - 1)));
    text.extend((1..250).map(|n| format!("alias A{n} = array<A{}, 1>;", n - 1)));
    text += "@group(0) @binding(0) var<storage> wide: S24; @group(0) @binding(1) var<storage> deep: A249;";
    let sandbox = Sandbox::with(&[("a.wgsl", &text)]);
    for format in ["text", "json"] {
        let ran = sandbox.run(&format!("reflect a.wgsl --format {format}"), 0);
        assert!(ran.prints("67108864").out.len() < 2 << 20);
    }
}

#[test]
fn the_json_says_how_to_compile_and_bind_the_hlsl() {
    let sandbox = Sandbox::with(&[("scene.wgsl", &SCENE.replace("fn shade", "fn sample"))]);
    let entry = |line| sandbox.run(line, 0).json()["entry_points"][0].take();
    assert_eq!(
        entry("reflect scene.wgsl --format json")["hlsl_name"],
        "sample_"
    );
    assert_eq!(
        entry("reflect scene.wgsl --format json --target hlsl")["hlsl"],
        json!({
            "shader_model": "5.1",
            "registers": ["b0, space0", "t1, space0", "s2, space0", "t3, space1"],
            "immediate": null,
            "special_constants": null,
            "inputs": ["LOC2"],
            "outputs": ["SV_Target0"],
        })
    );
}
