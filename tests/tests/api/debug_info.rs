//! The option that keeps authored names and lines.

use wgsl_const::runtime::{self, Compiled, line_map};
use wgsl_const::{GlslVersion, Options, Package, Projection, Shader, Source, shader};
use wgsl_const_tests::vulkan::{self, Code};
use wgsl_const_tests::{glslang, metal, naga_wgsl, spirv_val};

const DEBUG: Options = Options::new().debug_info().glsl_version(GlslVersion::Es310);
const ALL: [Projection; 5] = [
    Projection::Wgsl,
    Projection::Msl,
    Projection::Spirv,
    Projection::Hlsl,
    Projection::Glsl,
];

const MATH: Source = Source::new(
    "lib\\ma\"th?.wesl",
    "// Numbers.\r\n\r\nfn unused() {}\r\n\r\nfn grow(seed: u32) -> u32 {\r\n    return seed * 7001;\r\n}",
);
const MAIN: Source = Source::new(
    "main.wesl",
    "import math::numbers::grow;
struct Cells { first: u32 }
@group(0) @binding(1) var<storage, read_write> cells: Cells;

@compute @workgroup_size(1) fn main() {
    let grown = grow(cells.first + 7002);

    cells.first = grown + 7003;
}",
);

fn linked() -> Compiled {
    let modules = [("numbers.wesl", MATH)];
    let packages = [&Package::new("math", &modules)];
    runtime::compile_for(&[MAIN], &DEBUG.packages(&packages), &ALL).unwrap()
}

#[test]
fn each_text_leads_back_to_the_authored_lines() {
    let shader = linked();
    let names = Vec::from_iter(shader.source_names());
    for (text, is_wgsl) in [
        (shader.wgsl(), true),
        (shader.msl(), false),
        (shader.hlsl(), false),
        (shader.glsl("main"), false),
    ] {
        let text = text.unwrap();
        let origins = line_map(text, is_wgsl, &names);
        let origin = |number| origins[text.lines().position(|line| line.contains(number)).unwrap()];
        assert_eq!(
            ["7001", "7002", "7003"].map(origin),
            [(1, 6), (0, 6), (0, 8)].map(Some),
            "{text}"
        );
    }
    assert!(
        shader
            .msl()
            .unwrap()
            .contains("\n#line 6 \"lib/ma_th_.wesl\"\n")
    );
    naga_wgsl::load(shader.wgsl_for_naga().unwrap()).unwrap();
    let glsl = (
        wgsl_const::reflect::Stage::Compute,
        shader.glsl("main").unwrap(),
    );
    assert_eq!(glslang::check_all(&[glsl]), [Ok(())]);
    assert_eq!(metal::check_all(&[shader.msl().unwrap()]), [Ok(())]);
}

#[test]
fn spirv_has_the_sources_names_and_lines() {
    const NAME: u32 = 5;
    const MEMBER_NAME: u32 = 6;
    const SOURCE: u32 = 3;
    const LINE: u32 = 8;
    let shader = linked();
    let (mut words, mut texts, mut lines) = (&shader.spirv().unwrap()[5..], Vec::new(), Vec::new());
    spirv_val::validate(shader.spirv().unwrap()).unwrap();
    while let Some(first) = words.first() {
        let (instruction, rest) = words.split_at((first >> 16) as usize);
        let text = |from: usize| {
            str::from_utf8(bytemuck::cast_slice(&instruction[from..]))
                .unwrap()
                .trim_end_matches('\0')
        };
        match first & 0xffff {
            NAME => texts.push(text(2)),
            MEMBER_NAME => texts.push(text(3)),
            SOURCE => texts.push(text(4)),
            LINE => lines.push((instruction[1] - 2, instruction[2])),
            _ => {}
        }
        words = rest;
    }
    texts.sort_unstable();
    assert_eq!(
        texts,
        [
            MATH.text(),
            "Cells",
            "cells",
            "first",
            "grow",
            "grown",
            MAIN.text(),
            "main",
            "seed"
        ]
    );
    assert_eq!(lines, [(0, 6), (0, 8), (1, 6)]);
}

#[test]
fn a_source_longer_than_one_instruction_is_continued() {
    let text = format!(
        "// {}\n@fragment fn a() {{}} @fragment fn b() {{ var x = 1; }}",
        "é".repeat(200_000)
    );
    let sources = [Source::new("long\0name", &text)];
    let shader = runtime::compile_for(&sources, &DEBUG, &[Projection::Spirv]).unwrap();
    spirv_val::validate(shader.spirv().unwrap()).unwrap();
    for name in ["a", "b"] {
        spirv_val::validate(&wgsl_const_gpu::__one_entry(shader.spirv().unwrap(), name)).unwrap();
    }
}

#[test]
fn a_constant_gives_the_same_and_lines_are_all_that_it_adds() {
    const SOURCE: &str = "var<private> x: f32;\n\n@fragment fn main() {\n    x += 1;\n}";
    static FROZEN: Shader = shader!(SOURCE, options = DEBUG, wgsl, msl, spirv, hlsl, glsl);
    let compile =
        |options| runtime::compile_for(&[Source::new("<shader>", SOURCE)], &options, &ALL).unwrap();
    let (shader, plain) = (compile(DEBUG), compile(Options::new()));
    assert_eq!(
        ALL.map(|one| FROZEN.code(one)),
        ALL.map(|one| shader.code(one))
    );
    assert_eq!(shader.wgsl(), Some(SOURCE));
    let lines = shader
        .msl()
        .unwrap()
        .lines()
        .filter(|line| !line.starts_with("#line"));
    assert!(lines.eq(plain.msl().unwrap().lines()));
}

#[test]
fn the_cases_give_the_same_words() {
    vulkan::check_each(
        |case| case.expect.is_some(),
        |case| {
            let shader =
                runtime::compile_with(&[Source::new(case.name, case.source)], &DEBUG).unwrap();
            let again =
                runtime::compile(shader.wgsl().unwrap()).map_err(|error| error.to_string())?;
            assert_eq!(
                again.spirv(),
                runtime::compile(case.source).unwrap().spirv(),
                "{}",
                case.name
            );
            vulkan::check(case, Code::Spirv(shader.spirv().unwrap()))
        },
    );
}
