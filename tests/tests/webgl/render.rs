//! The render stages' conventions, and the texture builtins.

use crate::bits;
use wgsl_const_tests::webgl::{self, Inputs, Texture};

/// A counter-clockwise triangle over the whole target, at a depth of 0.25.
const VERTEX: &str = "
    struct Vertex {
        @builtin(position) @invariant position: vec4f,
        @location(3) clip: vec2f,
        @location(1) @interpolate(flat, either) seven: u32,
    }
    @vertex fn vertex(@builtin(vertex_index) index: u32) -> Vertex {
        let clip = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[index];
        return Vertex(vec4(2 * clip, 0.5, 2), clip, 7);
    }";

/// The pixels of a target of 2 by 2, row by row.
fn draw(fragment: &str, inputs: &Inputs) -> Vec<[f32; 4]> {
    let shader =
        webgl::compile(&format!("{VERTEX}\n{fragment}")).unwrap_or_else(|error| panic!("{error}"));
    let target = Texture::new("RGBA32F", [2, 2], bits([-1.0; 16]));
    let words = webgl::render(&shader, ["vertex", "fragment"], inputs, target, 3).unwrap();
    bytemuck::cast_slice(&words).to_vec()
}

fn shade(body: &str) -> Vec<[f32; 4]> {
    let head = "@fragment fn fragment(v: Vertex, @builtin(front_facing) front: bool) -> @location(0) vec4f";
    draw(&format!("{head} {{ {body} }}"), &Inputs::default())
}

#[test]
fn coordinates_are_webgpus() {
    let positions = [[0.5, 0.5], [1.5, 0.5], [0.5, 1.5], [1.5, 1.5]];
    assert_eq!(
        shade("return v.position;"),
        positions.map(|[x, y]| [x, y, 0.25, 0.5])
    );
    assert_eq!(
        shade("return vec4(v.clip, dpdy(v.clip.y), f32(v.seven) * f32(front));"),
        positions.map(|[x, y]| [x - 1.0, 1.0 - y, -1.0, 7.0])
    );
}

#[test]
fn a_discarded_invocation_still_helps_its_neighbours() {
    let pixels = shade(
        "var x = v.position.x;
        if x < 1 { discard; x = -4; }
        return vec4(dpdx(x));",
    );
    assert_eq!(pixels, [[-1.0; 4], [5.5; 4], [-1.0; 4], [5.5; 4]]);
}

/// A texture of 4 by 4 with three levels. A texel is its x, y, layer and level, and a depth is those
/// digits in base 8.
fn numbered(kind: &'static str, format: &'static str, layers: u32) -> Texture {
    let level = |level: u32| {
        let side = 4 >> level;
        let texels = (0..side * side * layers)
            .map(|at| [at % side, at / side % side, at / side / side, level]);
        match format {
            "RGBA32UI" => texels.flatten().collect(),
            "RGBA16F" => bits(texels.flatten().map(|number| number as f32)),
            _ => bits(texels.map(|[x, y, layer, level]| {
                (x + 8 * y + 64 * layer + 512 * level) as f32 / 4096.0
            })),
        }
    };
    Texture {
        kind,
        size: [4, 4, layers],
        levels: (0..if kind == "TEXTURE_3D" { 1 } else { 3 })
            .map(level)
            .collect(),
        ..Texture::new(format, [0; 2], Vec::new())
    }
}

#[test]
fn each_texture_builtin_reaches_the_right_texel() {
    const DEPTH: &str = "DEPTH_COMPONENT32F";
    let textures = [
        (
            "line",
            "texture_1d<f32>",
            Texture::new("RGBA16F", [4, 1], bits((0..16).map(|n| n as f32))),
        ),
        (
            "plane",
            "texture_2d<f32>",
            numbered("TEXTURE_2D", "RGBA16F", 1),
        ),
        (
            "video",
            "texture_external",
            numbered("TEXTURE_2D", "RGBA16F", 1),
        ),
        (
            "words",
            "texture_2d<u32>",
            numbered("TEXTURE_2D", "RGBA32UI", 1),
        ),
        (
            "stack",
            "texture_2d_array<f32>",
            numbered("TEXTURE_2D_ARRAY", "RGBA16F", 3),
        ),
        (
            "solid",
            "texture_3d<f32>",
            numbered("TEXTURE_3D", "RGBA16F", 2),
        ),
        (
            "cube",
            "texture_cube<f32>",
            numbered("TEXTURE_CUBE_MAP", "RGBA16F", 6),
        ),
        (
            "depth",
            "texture_depth_2d",
            numbered("TEXTURE_2D", DEPTH, 1),
        ),
        (
            "depths",
            "texture_depth_2d_array",
            numbered("TEXTURE_2D_ARRAY", DEPTH, 3),
        ),
        (
            "shadows",
            "texture_depth_cube",
            numbered("TEXTURE_CUBE_MAP", DEPTH, 6),
        ),
    ];
    let mut inputs = Inputs::default();
    let mut module = "@group(1) @binding(0) var s: sampler;
        @group(1) @binding(1) var c: sampler_comparison;
        const AT = vec2f(0.4, 0.6);
        const UP = vec3f(-0.3, 1, 0.3);
        const STEP = 1 / 4096.0;
        fn through(t: texture_2d<f32>, by: sampler) -> vec4f { return textureSample(t, by, AT); }"
        .to_owned();
    for (binding, (name, ty, texture)) in textures.into_iter().enumerate() {
        module += &format!("@group(0) @binding({binding}) var {name}: {ty};");
        inputs.textures.insert(name.into(), texture);
    }
    // The call passes for a reference just below this depth, and fails for one just above.
    let between = |call: &str, depth: u32| {
        let [below, above] =
            ["-", "+"].map(|sign| call.replace('?', &format!("({depth} {sign} 0.5) * STEP")));
        (format!("vec4({below}, {above}, 0, 0)"), [1, 0, 0, 0])
    };
    let calls = [
        ("textureSample(line, s, 0.6)", [8, 9, 10, 11]),
        ("textureLoad(line, 9, 0)", [12, 13, 14, 15]),
        ("through(plane, s)", [1, 2, 0, 0]),
        ("textureSample(plane, s, AT, vec2(2, -1))", [3, 1, 0, 0]),
        (
            "textureSampleBias(plane, s, v.position.xy * 0.25, 1.0)",
            [0, 0, 0, 1],
        ),
        (
            "textureSampleLevel(stack, s, AT, 2u, 1, vec2(1, 0))",
            [1, 1, 2, 1],
        ),
        (
            "textureSampleGrad(stack, s, AT, -3 * one, vec2(1, 0), vec2(0, 1))",
            [0, 0, 0, 2],
        ),
        ("textureSample(solid, s, vec3(AT, 0.7))", [1, 2, 1, 0]),
        ("textureSample(cube, s, UP)", [1, 2, 2, 0]),
        (
            "textureSampleBaseClampToEdge(video, s, vec2(1.2, -0.2))",
            [3, 0, 0, 0],
        ),
        ("textureLoad(words, vec2(-one, 2), 0)", [3, 2, 0, 0]),
        ("textureLoad(words, vec2(0, 9), one)", [0, 1, 0, 1]),
        ("textureLoad(stack, vec2u(5), 7, 9 * one)", [0, 0, 2, 2]),
        ("textureLoad(solid, vec3(1, 2, 3), 0)", [1, 2, 1, 0]),
        (
            "vec4(textureDimensions(solid), textureDimensions(line))",
            [4, 4, 2, 4],
        ),
        (
            "vec4(textureDimensions(stack, one), textureNumLayers(stack), textureNumLevels(cube))",
            [2, 2, 3, 3],
        ),
        (
            "vec4(textureSample(depth, s, AT), textureSampleLevel(depths, s, AT, 1, 1), textureLoad(depth, vec2(2), 0), 0) / STEP",
            [17, 584, 18, 0],
        ),
    ];
    let comparisons = [
        between("textureSampleCompare(depth, c, AT, ?)", 17),
        between("textureSampleCompare(depths, c, AT, 1, ?, vec2(1, 1))", 90),
        between("textureSampleCompare(shadows, c, UP, ?)", 145),
        between(
            "textureSampleCompareLevel(depth, c, AT, ?, vec2(-1, 0))",
            16,
        ),
        between("textureSampleCompareLevel(depths, c, AT, 2, ?)", 145),
        between("textureSampleCompareLevel(shadows, c, UP, ?)", 145),
    ];
    for (call, texel) in calls
        .map(|(call, texel)| (call.to_owned(), texel))
        .into_iter()
        .chain(comparisons)
    {
        let fragment = format!(
            "{module} @fragment fn fragment(v: Vertex) -> @location(0) vec4f {{
                let one = i32(v.seven) - 6;
                return vec4f({call});
            }}"
        );
        assert_eq!(
            draw(&fragment, &inputs)[0],
            texel.map(|number| number as f32),
            "{call}"
        );
    }
}
