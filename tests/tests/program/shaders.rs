//! The user's own shaders and operations.

use wgpu::{AddressMode, FilterMode, TextureFormat};
use wgsl_const::{Package, Shader, Source, shader};
use wgsl_const_program::{Bindings, Blend, Options, Program, Vector};

use crate::rig::{Rig, on_every_back_end};

on_every_back_end!(
    reads_and_writes_come_from_reflection,
    scalars_are_read_without_a_node_of_their_own,
    what_linking_renames_is_bound_by_its_authored_name,
    a_piecewise_shader_takes_any_transient,
    a_custom_operation_takes_any_chunks,
    a_draw_interpolates_and_blends,
    images_follow_their_gates,
    draws_may_read_one_image_in_two_ways,
    a_float_image_is_sampled_without_filtering
);

pub static KERNELS: Shader = shader!("
    struct Place { first: u32, start: u32 }
    @group(0) @binding(0) var<storage> input: array<f32>;
    @group(0) @binding(1) var<storage, read_write> output: array<f32>;
    @group(2) @binding(0) var<uniform> gain: f32;
    @group(2) @binding(1) var<storage, read_write> count: atomic<u32>;
    @group(2) @binding(2) var<uniform> place: Place;
    @group(0) @binding(2) var picture: texture_2d<f32>;
    @group(0) @binding(3) var nearest: sampler;
    @group(0) @binding(4) var painted: texture_storage_2d<rgba8unorm, write>;
    var<immediate> bias: f32;
    var<immediate> depth: f32;
    struct Keys { keys: array<u32> }
    @group(0) @binding(5) var<storage, read_write> sorted: Keys;
    @group(0) @binding(6) var stored: texture_storage_2d<rgba8unorm, read>;

    @compute @workgroup_size(8) fn reverse(@builtin(global_invocation_id) id: vec3u) {
        let len = arrayLength(&output);
        if id.x < len {
            output[id.x] = gain * input[len - 1 - id.x] + bias;
            atomicAdd(&count, 1);
        }
    }
    @compute @workgroup_size(8) fn square(@builtin(global_invocation_id) id: vec3u) {
        if id.x < arrayLength(&output) { output[id.x] = input[id.x] * input[id.x]; }
    }
    @compute @workgroup_size(8) fn add_index(@builtin(global_invocation_id) id: vec3u) {
        if place.first + id.x < arrayLength(&output) { output[place.first + id.x] += f32(place.start + id.x); }
    }
    @compute @workgroup_size(2, 2) fn mirror(@builtin(global_invocation_id) id: vec3u) {
        let size = textureDimensions(painted);
        if all(id.xy < size) {
            textureStore(painted, id.xy, textureSampleLevel(picture, nearest, -(vec2f(id.xy) + 0.5) / vec2f(size), 0));
        }
    }
    @compute @workgroup_size(2, 2) fn first_key() { sorted.keys[0] = 0; }
    @compute @workgroup_size(1) fn both_ways() { _ = textureLoad(picture, vec2(0), 0) + textureLoad(stored, vec2(0)); }
    @vertex fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
        return vec4(f32(index == 1) * 4 - 1, f32(index == 2) * 4 - 1, 0, 1);
    }
    @vertex fn deep() -> @builtin(position) vec4f { return vec4(0, 0, depth, 1); }
    @fragment fn biased() -> @location(0) vec4f { return vec4(bias); }
    @fragment fn sampled(@builtin(position) at: vec4f) -> @location(0) vec4f { return textureLoad(picture, vec2u(at.xy), 0); }
    @fragment fn loaded(@builtin(position) at: vec4f) -> @location(0) vec4f { return textureLoad(stored, vec2u(at.xy)); }

    struct Corner {
        @builtin(position) position: vec4f,
        @location(0) across: f32,
        @location(1) @interpolate(linear) evenly: f32,
        @location(2) @interpolate(flat) instance: u32,
    }
    // A square whose right side is three times as far. The second instance covers the top half.
    @vertex fn corner(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Corner {
        let unit = vec2f((vec2(0x32u, 0x2cu) >> vec2(index)) & vec2(1u));
        let place = vec2(2 * unit.x - 1, 1 - unit.y * (2 - f32(instance)));
        return Corner(vec4(place, 0.5, 1) * (1 + 2 * unit.x), unit.x, unit.x, instance);
    }
    @fragment fn shade(corner: Corner) -> @location(0) vec4f {
        return select(vec4(corner.across, corner.evenly, 0, 0.5), vec4(0, 0, 0.5, 0.5), corner.instance == 1);
    }
", spirv, wgsl);

/// Adds its index to each element.
pub struct AddIndex(pub Vector<f32>);

pub fn with_add_index(options: Options) -> Options {
    options.lowering(|&AddIndex(vector), lowering| {
        for [window] in lowering.pieces([vector.into()], 100)? {
            let place = [window.first(), window.elements().start as u32];
            lowering
                .program()
                .dispatch(&KERNELS, "add_index")
                .data("place", &place)
                .bind("output", window);
        }
        Ok(())
    })
}

fn reads_and_writes_come_from_reflection<R: Rig>(mut rig: R) {
    let mut program = Program::new();
    let (x, count) = (
        program.external_vector::<f32>("x", 3),
        program.external_scalar::<u32>("count"),
    );
    let (y, gain) = (program.vector::<f32>("y", 3), program.add(1.0_f32, 1.0));
    let reverse = |program: &mut Program, input, output| {
        program
            .dispatch(&KERNELS, "reverse")
            .bind("input", input)
            .output("output", output)
            .bind("gain", gain)
            .bind("count", count)
            .data("bias", &0.5_f32)
            .data("place", &[0_u32; 2]);
    };
    reverse(&mut program, x, y);
    // In place, it reads what was there before.
    reverse(&mut program, y, y);
    let never = program.literal(false);
    program.when("never", never, |program| reverse(program, x, y));
    program.copy(x, y);

    let (values, counter) = (R::buffer(&[1.0_f32, 2.0, 3.0]), R::buffer(&[7, 10_u32]));
    rig.run(
        &program,
        Bindings::new()
            .vector(x, &values)
            .scalar(count, &counter, 4),
    );
    assert_eq!(R::read::<f32>(&values), [5.5, 9.5, 13.5]);
    assert_eq!(R::read::<u32>(&counter), [7, 16]);
}

fn scalars_are_read_without_a_node_of_their_own<R: Rig>(mut rig: R) {
    static AFFINE: Shader = shader!(
        "@group(0) @binding(0) var<uniform> gain: f32;
        @group(0) @binding(1) var<storage> bias: f32;
        @group(0) @binding(2) var<storage, read_write> x: array<f32>;
        @compute @workgroup_size(1) fn main() { x[0] = gain * x[0] + bias; }",
        spirv,
        wgsl
    );
    let mut program = Program::new();
    let (x, gain) = (
        program.external_vector::<f32>("x", 1),
        program.literal(1.0_f32),
    );
    program.repeat("rounds", 3, |program| {
        let (next, bias) = (program.add(gain, 1.0), program.multiply(gain, 10.0));
        program.assign(gain, next);
        program
            .dispatch(&AFFINE, "main")
            .bind("gain", gain)
            .bind("bias", bias)
            .bind("x", x);
    });

    let buffer = R::buffer(&[1.0_f32]);
    let graph = rig.run(&program, Bindings::new().vector(x, &buffer));
    let expected = 4.0 * (3.0 * (2.0 + 10.0) + 20.0) + 30.0;
    assert_eq!(R::read::<f32>(&buffer), [expected]);
    // The literal; and in the loop, the scalars and the shader.
    assert_eq!(graph.nodes().len(), 3);
}

fn what_linking_renames_is_bound_by_its_authored_name<R: Rig>(mut rig: R) {
    const LIBRARY: &str =
        "@group(0) @binding(0) var<storage, read_write> sum: f32; var<immediate> bias: f32;";
    const ROOT: &str = "@compute @workgroup_size(1) fn main() {
        let sum = 2.0; let bias = 3.0;
        package::lib::sum += sum * bias * package::lib::bias;
    }";
    const FILES: &[(&str, Source)] = &[
        ("root.wesl", Source::new("root", ROOT)),
        ("lib.wesl", Source::new("lib", LIBRARY)),
    ];
    static LINKED: Shader = shader!(
        root = "p::root",
        packages = &[&Package::new("p", FILES)],
        spirv,
        wgsl
    );
    assert!(LINKED.wgsl().unwrap().contains("sum_"));

    let mut program = Program::new();
    let sum = program.external_scalar::<f32>("sum");
    program
        .dispatch(&LINKED, "main")
        .bind("sum", sum)
        .data("bias", &0.5_f32);
    let buffer = R::buffer(&[1.0_f32]);
    rig.run(&program, Bindings::new().scalar(sum, &buffer, 0));
    assert_eq!(R::read::<f32>(&buffer), [4.0]);
}

fn a_piecewise_shader_takes_any_transient<R: Rig>(rig: R) {
    let mut program = Program::new();
    let (x, y) = (
        program.external_vector::<f32>("x", 300),
        program.vector::<f32>("y", 300),
    );
    program
        .dispatch(&KERNELS, "square")
        .bind("input", x)
        .output("output", y)
        .piecewise();
    program.copy(x, y);
    let values = R::buffer(&Vec::from_iter((0..300_u16).map(f32::from)));
    rig.with(Options::new().largest_binding(600))
        .run(&program, Bindings::new().vector(x, &values));
    assert_eq!(
        R::read::<f32>(&values),
        Vec::from_iter((0..300).map(|index| (index * index) as f32))
    );
}

fn a_custom_operation_takes_any_chunks<R: Rig>(rig: R) {
    let mut program = Program::new();
    let x = program.external_vector("x", 5);
    program.custom("number", AddIndex(x));
    let values = R::buffer(&[10.0_f32; 8]);
    let chunks = [20..32, 0..0, 4..12].map(|bytes| (&values, bytes));
    let graph = rig
        .with(with_add_index(Options::new()))
        .run(&program, Bindings::new().chunks(x, chunks));
    assert_eq!(
        R::read::<f32>(&values),
        [10.0, 13.0, 14.0, 10.0, 10.0, 10.0, 11.0, 12.0]
    );
    assert_eq!(
        Vec::from_iter(graph.nodes().iter().map(|node| node.paths()[0].to_string())),
        ["number/add_index", "number/add_index#2"]
    );
}

fn a_draw_interpolates_and_blends<R: Rig>(mut rig: R) {
    let mut program = Program::new();
    let target = program.external_image("target", [4, 4], TextureFormat::Rgba16Float);
    program
        .draw(&KERNELS, ["corner", "shade"], target, 0..6)
        .instances(2)
        .blend(Blend::Over);
    let texture = R::texture(
        [4, 4],
        TextureFormat::Rgba16Float,
        [[0.0, 0.0, 0.5, 1.0]; 16],
    );
    rig.run(&program, Bindings::new().image(target, &texture));
    // Four centres lie on the diagonal, and one triangle alone must have each.
    for (index, pixel) in R::pixels(&texture).into_iter().enumerate() {
        let evenly = ((index % 4) as f64 + 0.5) / 4.0;
        let first = [evenly / (3.0 - 2.0 * evenly), evenly, 0.25, 1.0];
        let expected = if index < 8 {
            [first[0] / 2.0, first[1] / 2.0, 0.625, 1.0]
        } else {
            first
        };
        assert!(
            pixel
                .iter()
                .zip(expected)
                .all(|(found, expected)| (found - expected).abs() < 2e-3),
            "{index}: {pixel:?}, not {expected:?}"
        );
    }
}

fn images_follow_their_gates<R: Rig>(mut rig: R) {
    const RED: [f64; 4] = [1.0, 0.0, 0.0, 1.0];
    let mut program = Program::new();
    let [cleared, copied] = ["cleared", "copied"]
        .map(|name| program.external_image(name, [3, 1], TextureFormat::Rgba8Unorm));
    let (is_on, green) = (
        program.external_scalar::<bool>("is on"),
        program.image("green", [3, 1], TextureFormat::Rgba8Unorm),
    );
    program.clear(green, [0.0, 1.0, 0.0, 1.0]);
    program.when("maybe", is_on, |program| {
        program.clear(cleared, [0.0, 0.0, 1.0, 0.0]);
        program.copy_image(copied, green);
    });
    for (flag, expected) in [
        (0_u32, [RED, RED]),
        (1, [[0.0, 0.0, 1.0, 0.0], [0.0, 1.0, 0.0, 1.0]]),
    ] {
        let textures = [(); 2].map(|()| R::texture([3, 1], TextureFormat::Rgba8Unorm, [RED; 3]));
        rig.run(
            &program,
            Bindings::new()
                .image(cleared, &textures[0])
                .image(copied, &textures[1])
                .scalar(is_on, &R::buffer(&[flag]), 0),
        );
        assert_eq!(
            textures.each_ref().map(R::pixels),
            expected.map(|pixel| vec![pixel; 3])
        );
    }
}

fn a_float_image_is_sampled_without_filtering<R: Rig>(mut rig: R) {
    let mut program = Program::new();
    let picture = program.external_image("picture", [3, 1], TextureFormat::R32Float);
    let result = program.external_image("result", [3, 1], TextureFormat::Rgba8Unorm);
    let painted = program.image("painted", [3, 1], TextureFormat::Rgba8Unorm);
    program
        .dispatch(&KERNELS, "mirror")
        .bind("picture", picture)
        .output("painted", painted)
        .sampler("nearest", FilterMode::Nearest, AddressMode::Repeat);
    program.copy_image(result, painted);
    let source = R::texture(
        [3, 1],
        TextureFormat::R32Float,
        [1.0, 0.0, 0.0].map(|red| [red; 4]),
    );
    let target = R::texture([3, 1], TextureFormat::Rgba8Unorm, [[0.0; 4]; 3]);
    rig.run(
        &program,
        Bindings::new()
            .image(picture, &source)
            .image(result, &target),
    );
    assert_eq!(
        R::pixels(&target),
        [0.0, 0.0, 1.0].map(|red| [red, 0.0, 0.0, 1.0])
    );
}

fn draws_may_read_one_image_in_two_ways<R: Rig>(mut rig: R) {
    let mut program = Program::new();
    let target = program.external_image("target", [3, 3], TextureFormat::Rgba8Unorm);
    let source = program.image("source", [3, 3], TextureFormat::Rgba8Unorm);
    program.clear(source, [0.2; 4]);
    for (fragment, name) in [("sampled", "picture"), ("loaded", "stored")] {
        program
            .draw(&KERNELS, ["cover", fragment], target, 0..3)
            .bind(name, source)
            .blend(Blend::Over);
    }
    let texture = R::texture([3, 3], TextureFormat::Rgba8Unorm, [[0.0; 4]; 9]);
    rig.run(&program, Bindings::new().image(target, &texture));
    assert!(
        R::pixels(&texture)
            .as_flattened()
            .iter()
            .all(|channel| (channel - 0.36).abs() < 0.005)
    );
}
