//! Shaders that are compiled without a guard: what they lose, what they compute, and who may run them.

use crate::support::{COVER, RGBA, compiled, run};
use wgsl_const::runtime::{Compiled, compile_with};
use wgsl_const::{Guard, Options, Projection, Shader, Source, shader};
use wgsl_const_gpu::{Compute, Error, Filter, Hot, Render, shader_module, unguarded_shader_module};
use wgsl_const_tests::device::with_silent_layer;
use wgsl_const_tests::{metal, one_entry, spirv_val};

const GUARDS: [Guard; 3] = [Guard::IndexClamps, Guard::LoopCaps, Guard::WorkgroupZeroing];

/// Every form of index and of loop, none of which the compiler can prove safe.
const SOURCE: &str = "
    @group(0) @binding(1) var<storage, read_write> out: array<u32>;
    var<workgroup> cache: array<u32, 4>;
    var<private> four = 4u;
    fn first_odd(start: u32) -> u32 {
        var n = start;
        loop { if (n & 1) == 1 { return n; } n++; }
        return 0;
    }
    @compute @workgroup_size(1) fn main() {
        var i = 0u;
        while i != four { cache[i] = i * i; i++; }
        for (var j = i32(four) - 1; j != -1; j--) {
            if j == 2 { continue; }
            out[j] = cache[j] + vec4(10u, 20, 30, 40)[j];
        }
        loop {
            if i == 6 { break; }
            if i == 4 { continue; }
            out[i] = array(1u, 2, 3, 4, 5, 6)[i] + (bitcast<u32>(mat2x2f(1, 2, 3, 4)[i - 4].x) >> 30);
            continuing { i++; }
        }
        out[4] = first_odd(four);
    }";
const EXPECTED: [u32; 6] = [10, 21, 0, 49, 5, 7];

fn without(source: &str, guards: &[Guard]) -> Compiled {
    let options = guards
        .iter()
        .copied()
        .fold(Options::new(), Options::without);
    compile_with(&[Source::new("fast.wgsl", source)], &options).unwrap()
}

/// Whether the SPIR-V and the MSL show the guard.
fn shown(shader: &Compiled, guard: Guard) -> [bool; 2] {
    const EXT_INST: u32 = 12;
    const SELECT: u32 = 169;
    const CONTROL_BARRIER: u32 = 224;
    let (opcode, text) = match guard {
        Guard::IndexClamps => (EXT_INST, "wgsl::index("),
        Guard::LoopCaps => (SELECT, "wgsl::count_turn("),
        _ => (CONTROL_BARRIER, "wgsl::clear("),
    };
    let mut instructions = one_entry::instructions(shader.spirv().unwrap());
    [
        instructions.any(|(found, _)| found == opcode),
        shader.msl().unwrap().contains(text),
    ]
}

#[test]
fn each_switch_takes_out_its_own_guard() {
    for left_out in GUARDS {
        let shader = without(SOURCE, &[left_out]);
        assert_eq!(spirv_val::validate(shader.spirv().unwrap()), Ok(()));
        assert!(shader.reflection().missing_guards().eq([left_out]));
        assert_eq!(shader.wgsl(), compiled(SOURCE).wgsl());
        for guard in GUARDS {
            let msl = shader.msl().unwrap();
            assert_eq!(
                shown(&shader, guard),
                [guard != left_out; 2],
                "{guard} in {msl}"
            );
        }
    }
}

#[test]
fn a_constant_gives_the_same_code() {
    const FAST: Options = Options::new()
        .without(GUARDS[0])
        .without(GUARDS[1])
        .without(GUARDS[2]);
    static FROZEN: Shader = shader!(SOURCE, options = FAST, spirv, msl);
    let shader = without(SOURCE, &GUARDS);
    assert_eq!(
        (FROZEN.spirv(), FROZEN.msl()),
        (shader.spirv(), shader.msl())
    );
    assert!(FROZEN.reflection().missing_guards().eq(GUARDS));
}

#[test]
fn the_results_are_the_same_where_no_guard_matters() {
    // The second has the loop that keeps its cap in SPIR-V, and an index that keeps its clamp.
    let last = "out[4] = first_odd(four);";
    let rare = "loop { out[4] += cache[1]; continuing { break if out[4] == 5; } }
        let far = 9; if four == 0 { out[0] = cache[far] + vec2(1u)[far]; }";
    for source in [SOURCE.to_owned(), SOURCE.replace(last, rare)] {
        let shader = without(&source, &GUARDS);
        assert_eq!(spirv_val::validate(shader.spirv().unwrap()), Ok(()));
        let job = metal::Job::new(&shader, &[0], EXPECTED.len());
        assert_eq!(metal::run(&job).unwrap(), EXPECTED);
        with_silent_layer(|gpu| {
            // SAFETY: the shader stays in range, ends, and writes `cache` first.
            let trusted = unsafe { Compute::builder(&shader, "main").trust_unguarded() };
            let compute = trusted.build(&gpu.device).unwrap();
            assert_eq!(run(gpu, &compute, EXPECTED.len()), EXPECTED);
        });
    }
    with_silent_layer(|gpu| {
        let shader = without(SOURCE, &GUARDS);
        // SAFETY: as above, and the module is not used.
        let trusted = unsafe {
            unguarded_shader_module(&gpu.device, &shader).unwrap();
            Compute::builder(&shader, "main").trust_unguarded()
        };
        let compute = trusted
            .projection(Projection::Wgsl)
            .build(&gpu.device)
            .unwrap();
        assert_eq!(run(gpu, &compute, EXPECTED.len()), EXPECTED);
    });
}

#[test]
fn no_safe_call_takes_an_unguarded_shader() {
    static FROZEN: Shader = shader!(
        SOURCE,
        options = Options::new().without(Guard::LoopCaps),
        native
    );
    let source = format!(
        "{COVER} @fragment fn paint() -> @location(0) vec4f {{ return vec4f(); }}
        override lanes = 1;
        @group(0) @binding(0) var output: texture_storage_2d<rgba8unorm, write>;
        @compute @workgroup_size(lanes) fn main() {{ textureStore(output, vec2(0), vec4f()); }}"
    );
    with_silent_layer(|gpu| {
        let (device, guarded) = (&gpu.device, compiled(&source));
        let owned = device.clone();
        let mut results = vec![
            Compute::builder(&FROZEN, "main")
                .build_hot(device)
                .map(drop),
            Hot::new(device, &FROZEN, move |shader| shader_module(&owned, shader)).map(drop),
        ];
        for guard in GUARDS {
            let fast = without(&source, &[guard]);
            let compute = Compute::builder(&fast, "main");
            let draw = |vertex, fragment| {
                let stages = Render::builder(vertex, "cover").fragment(fragment, "paint");
                stages.target(RGBA).build(device).map(drop)
            };
            results.extend([
                compute.build(device).map(drop),
                compute.clone().constant("lanes", 2).build(device).map(drop),
                compute.projection(Projection::Wgsl).build(device).map(drop),
                draw(&fast, &guarded),
                draw(&guarded, &fast),
                Filter::new(device, &fast).map(drop),
                shader_module(device, &fast).map(drop),
            ]);
        }
        for result in results {
            assert!(matches!(result, Err(Error::Unguarded { .. })), "{result:?}");
        }
    });
}
