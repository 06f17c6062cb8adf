//! Each fault has its kind, its operation's path and a message that names its cause.

mod hazards;

use wgpu::TextureFormat::{R32Uint, Rgba8Unorm, Rgba16Float};
use wgsl_const::Projection;
use wgsl_const_program::ErrorKind::{self, *};
use wgsl_const_program::cpu::{Buffer, Cpu};
use wgsl_const_program::families::EdgeMode;
use wgsl_const_program::families::slug::kurbo::{BezPath, Circle, Line, Stroke};
use wgsl_const_program::{Bindings, Error, Gpu, Options, Program, SparseMatrix, Vector};

use crate::rig::{Rig, buffer_for, gpu};
use crate::shaders::{AddIndex, KERNELS, with_add_index};

#[track_caller]
fn assert_error(error: &Error, kind: ErrorKind, path: &str, words: &str) {
    assert_eq!(
        (error.kind(), error.path().to_string().as_str()),
        (kind, path),
        "{error}"
    );
    let message = error.to_string();
    assert!(
        message.starts_with(&format!("in `{path}`: ")) && message.contains(words),
        "{message}"
    );
}

/// `build` gets a program with a bound vector `x` of four floats, and its buffer of 512 bytes.
#[track_caller]
fn refused(
    kind: ErrorKind,
    path: &str,
    words: &str,
    build: impl FnOnce(&mut Program, Vector<f32>, &mut Bindings<Cpu>, &Buffer),
) {
    let (mut program, mut bindings, buffer) =
        (Program::new(), Bindings::new(), Buffer::new(&[0_f32; 128]));
    let x = program.external_vector("x", 4);
    build(
        &mut program,
        x,
        bindings.chunks(x, [(&buffer, 0..16)]),
        &buffer,
    );
    let result = Cpu::new()
        .with(with_add_index(Options::new()))
        .run_times(&program, &bindings, 1);
    assert_error(&result.unwrap_err(), kind, path, words);
}

fn zeros(program: &mut Program, len: u64) -> Vector<f32> {
    let vector = program.vector("zeros", len);
    program.fill(vector, 0.0);
    vector
}

#[test]
fn lengths_must_agree() {
    refused(
        Length,
        "outer/inner/dot#2",
        "`x` has 4 elements, but `zeros` has 5",
        |program, x, _, _| {
            let y = zeros(program, 5);
            program.group("outer", |program| {
                program.repeat("inner", 2, |program| {
                    _ = [program.dot(x, x), program.dot(x, y)]
                })
            });
        },
    );
    refused(Length, "multiply_add", "has 3", |program, x, _, _| {
        let y = zeros(program, 3);
        program.multiply_add(x, y, x, x);
    });
    refused(
        Length,
        "fill",
        "`x` has 4 elements, but 128 are bound",
        |program, x, bindings, buffer| {
            bindings.vector(x, buffer);
            program.fill(x, 1.0);
        },
    );
    refused(
        Length,
        "sparse_product",
        "a 4x3 matrix needs 3",
        |program, x, _, _| {
            let indices = program.vector("indices", 5);
            program.fill(indices, 0);
            let values = zeros(program, 5);
            program.sparse_product(x, SparseMatrix::new([4, 3], indices, indices, values), x);
        },
    );
    refused(
        Length,
        "add_index",
        "`place` has 8 bytes, but is given 4",
        |program, x, _, _| {
            program
                .dispatch(&KERNELS, "add_index")
                .bind("output", x)
                .data("place", &0_u32);
        },
    );
    refused(Length, "clear", "`image` is 0x3", |program, _, _, _| {
        let image = program.image("image", [0, 3], Rgba8Unorm);
        program.clear(image, [0.0; 4]);
    });
    refused(
        Length,
        "clear",
        "its texture is 1x1",
        |program, _, bindings, _| {
            let image = program.external_image("image", [2, 3], Rgba8Unorm);
            bindings.image(image, &Cpu::texture([1, 1], Rgba8Unorm, [[0.0; 4]]));
            program.clear(image, [0.0; 4]);
        },
    );
}

#[test]
fn formats_must_agree() {
    refused(
        Format,
        "square",
        "`output` is a `array<f32>`, but `keys` is a vector of u32",
        |program, x, _, _| {
            let keys = program.vector::<u32>("keys", 4);
            program
                .dispatch(&KERNELS, "square")
                .bind("input", x)
                .output("output", keys);
        },
    );
    refused(
        Format,
        "square",
        "a vector of [f32; 2]",
        |program, x, _, _| {
            let pairs = program.vector::<[f32; 2]>("pairs", 2);
            program
                .dispatch(&KERNELS, "square")
                .bind("input", x)
                .output("output", pairs);
        },
    );
    refused(
        Format,
        "mirror",
        "an image in Rgba16Float",
        |program, _, _, _| {
            let image = program.image("image", [1, 1], Rgba16Float);
            program.dispatch(&KERNELS, "mirror").bind("painted", image);
        },
    );
    refused(
        Format,
        "clear",
        "its texture is Rgba8Unorm",
        |program, _, bindings, _| {
            let image = program.external_image("image", [1, 1], Rgba16Float);
            bindings.image(image, &Cpu::texture([1, 1], Rgba8Unorm, [[0.0; 4]]));
            program.clear(image, [0.0; 4]);
        },
    );
    refused(
        Format,
        "clear",
        "does not hold floats",
        |program, _, _, _| {
            let image = program.image("image", [1, 1], R32Uint);
            program.clear(image, [0.0; 4]);
        },
    );
    refused(
        Format,
        "copy",
        "whose 1 bytes are not whole words",
        |program, _, bindings, buffer| {
            let bytes = program.external_vector::<u8>("bytes", 512);
            bindings.vector(bytes, buffer);
            program.copy(bytes, bytes);
        },
    );
    refused(
        Format,
        "square",
        "`output` is given data",
        |program, x, _, _| {
            program
                .dispatch(&KERNELS, "square")
                .bind("input", x)
                .slice("output", &[0_f32; 4]);
        },
    );
}

#[test]
fn chunks_must_make_sense() {
    #[expect(clippy::reversed_empty_ranges, reason = "it is one of the faults")]
    let faults = [
        (
            [0..8, 508..516],
            "chunk 1 of `x`, bytes 508..516, is not within its buffer of 512 bytes",
        ),
        ([0..16, 40..32], "is not within"),
        ([0..16, u64::MAX..u64::MAX], "is not within"),
        ([2..10, 16..24], "does not start at a multiple of 4"),
        ([0..6, 8..18], "does not hold whole elements"),
        ([0..8, 4..12], "`x` is written, but its chunks overlap"),
    ];
    for (chunks, words) in faults {
        refused(Chunking, "fill", words, |program, x, bindings, buffer| {
            bindings.chunks(x, chunks.map(|bytes| (buffer, bytes)));
            program.fill(x, 1.0);
        });
    }
    for (chunks, words) in [
        ([0..8, 256..264], "`x` is in 2 pieces"),
        ([4..12, 12..20], "starts at byte 4"),
    ] {
        refused(
            Chunking,
            "add_index",
            words,
            |program, x, bindings, buffer| {
                bindings.chunks(x, chunks.map(|bytes| (buffer, bytes)));
                program
                    .dispatch(&KERNELS, "add_index")
                    .bind("output", x)
                    .data("place", &[0_u32; 2]);
            },
        );
    }
    refused(
        Chunking,
        "square",
        "is written in pieces, but overlaps",
        |program, x, bindings, buffer| {
            let y = program.external_vector::<f32>("y", 4);
            bindings.chunks(y, [(buffer, 256..264), (buffer, 0..8)]);
            program
                .dispatch(&KERNELS, "square")
                .bind("input", y)
                .bind("output", x)
                .piecewise();
        },
    );
}

#[test]
fn everything_must_be_bound() {
    refused(
        Unbound,
        "copy",
        "nothing is bound to `y`",
        |program, x, _, _| {
            let y = program.external_vector("y", 4);
            program.copy(x, y);
        },
    );
    refused(
        Unbound,
        "scale",
        "nothing is bound to `gain`",
        |program, x, _, _| {
            let gain = program.external_scalar::<f32>("gain");
            program.scale(x, gain, x);
        },
    );
    refused(
        Unbound,
        "reverse",
        "nothing is given for `input`, `gain`, `count`, `bias`",
        |program, x, _, _| {
            program.dispatch(&KERNELS, "reverse").bind("output", x);
        },
    );
}

#[test]
fn a_transient_must_be_written_first() {
    type Write = fn(&mut Program, Vector<f32>);
    let unsure: [Write; 5] = [
        |_, _| (),
        |program, y| program.repeat("never", 0, |program| program.fill(y, 0.0)),
        |program, y| {
            let test = program.literal(true);
            program.when("maybe", test, |program| program.fill(y, 0.0));
        },
        |program, y| {
            let test = program.literal(true);
            program.when_else("maybe", test, |_| (), |program| program.fill(y, 0.0));
        },
        |program, y| {
            let test = program.literal(true);
            program.repeat_while("maybe", test, 3, |program| program.fill(y, 0.0));
        },
    ];
    for write in unsure {
        refused(
            ReadBeforeWrite,
            "copy",
            "`y` may be read before it is written",
            |program, x, _, _| {
                let y = program.vector("y", 4);
                write(program, y);
                program.copy(x, y);
            },
        );
    }
    refused(ReadBeforeWrite, "loop/add", "`sum`", |program, _, _, _| {
        let sum = program.scalar::<u32>("sum");
        program.repeat("loop", 2, |program| {
            let next = program.add(sum, 1);
            program.assign(sum, next);
        });
    });
    refused(
        ReadBeforeWrite,
        "square",
        "give it with `Call::output`",
        |program, x, _, _| {
            let y = program.vector::<f32>("y", 4);
            program
                .dispatch(&KERNELS, "square")
                .bind("input", x)
                .bind("output", y);
        },
    );
    refused(
        ReadBeforeWrite,
        "canvas/paths",
        "`page`",
        |program, _, _, _| {
            let page = program.image("page", [4, 4], Rgba8Unorm);
            program.canvas(page, |canvas| {
                canvas.fill(&Circle::new((0.0, 0.0), 1.0), [1.0; 4])
            });
        },
    );
}

#[test]
fn a_write_in_both_arms_counts() {
    let mut program = Program::new();
    let (x, y, test) = (
        program.external_vector("x", 1),
        program.vector("y", 1),
        program.literal(false),
    );
    program.when_else(
        "either",
        test,
        |program| program.fill(y, 1.0),
        |program| program.fill(y, 2.0),
    );
    program.copy(x, y);
    let buffer = Buffer::new(&[0_f32]);
    Cpu::new().run(&program, Bindings::new().vector(x, &buffer));
    assert_eq!(buffer.read::<f32>(), [2.0]);
}

#[test]
fn a_custom_operation_needs_a_lowering_that_works() {
    struct Sort;
    refused(
        MissingLowering,
        "either/else/sort",
        "::Sort` has no lowering",
        |program, _, _, _| {
            let test = program.literal(true);
            program.when_else(
                "either",
                test,
                |_| (),
                |program| program.custom("sort", Sort),
            );
        },
    );
    refused(
        ReadBeforeWrite,
        "number/add_index",
        "`y`",
        |program, _, _, _| {
            let y = program.vector("y", 4);
            program.custom("number", AddIndex(y));
        },
    );
    refused(Unbound, "number", "`y`", |program, _, _, _| {
        let y = program.external_vector("y", 4);
        program.custom("number", AddIndex(y));
    });

    let mut program = Program::new();
    program.custom("sort", Sort);
    let compile = |options| {
        Cpu::new()
            .options(options)
            .compile(&program, &Bindings::new())
            .unwrap_err()
    };
    assert_error(
        &compile(Options::new().lowering(|_: &Sort, _| Err("too hard".into()))),
        Lowering,
        "sort",
        "too hard",
    );
    let endless = Options::new().lowering(|_: &Sort, lowering| {
        lowering.program().custom("sort", Sort);
        Ok(())
    });
    assert_eq!(compile(endless).kind(), Limit);
}

#[test]
fn arguments_must_make_sense() {
    refused(
        Argument,
        "copy",
        "a value of another program",
        |program, x, _, _| {
            program.copy(x, Program::new().external_vector("other", 4));
        },
    );
    refused(
        Argument,
        "fill",
        "`zeros` is bound, but is not external",
        |program, _, bindings, buffer| {
            bindings.vector(zeros(program, 128), buffer);
        },
    );
    refused(
        Argument,
        "shade",
        "has no compute entry point `shade`",
        |program, _, _, _| _ = program.dispatch(&KERNELS, "shade"),
    );
    refused(
        Argument,
        "square",
        "has no variable `inptu`",
        |program, x, _, _| _ = program.dispatch(&KERNELS, "square").bind("inptu", x),
    );
    refused(
        Argument,
        "square",
        "`input` is given twice",
        |program, x, _, _| {
            _ = program
                .dispatch(&KERNELS, "square")
                .bind("input", x)
                .bind("input", x)
        },
    );
    refused(Argument, "square", "cannot write it", |program, x, _, _| {
        _ = program.dispatch(&KERNELS, "square").output("input", x)
    });
    refused(
        Argument,
        "blur",
        "`sigma` must be from",
        |program, _, _, _| {
            let image = program.image("image", [1, 1], Rgba8Unorm);
            program.blur(image, [f32::NAN; 2], EdgeMode::None);
        },
    );
    refused(
        Argument,
        "canvas/image",
        "`image` is an image that the same command writes",
        |program, _, _, _| {
            let image = program.image("image", [1, 1], Rgba8Unorm);
            program.clear(image, [0.0; 4]);
            program.canvas(image, |canvas| canvas.image(image, Default::default()));
        },
    );
}

#[test]
fn the_interpreter_names_the_operation_that_makes_a_nan() {
    refused(Backend, "step/divide", "WC1403", |program, x, _, _| {
        let zero = program.dot(x, x);
        program.scale(x, zero, x);
        program.group("step", |program| program.divide(zero, zero));
    });
}

#[test]
fn a_buffer_needs_only_the_usage_that_is_used() {
    let mut program = Program::new();
    let [x, y] = ["x", "y"].map(|name| program.external_vector::<f32>(name, 1));
    program.copy(y, x);
    let (mut gpu, target) = (gpu(Projection::Spirv), Gpu::buffer(&[0_f32]));
    let mut copy_from = |usage| {
        gpu.run_times(
            &program,
            Bindings::new()
                .vector(x, &buffer_for(usage, &[5_f32]))
                .vector(y, &target),
            1,
        )
    };
    assert_error(
        &copy_from(wgpu::BufferUsages::VERTEX).unwrap_err(),
        Usage,
        "copy",
        "the buffer of `x` lacks",
    );
    copy_from(wgpu::BufferUsages::COPY_SRC).unwrap();
    copy_from(wgpu::BufferUsages::STORAGE).unwrap();
    assert_eq!(Gpu::read::<f32>(&target), [5.0]);
}

#[test]
fn what_wgpu_refuses_has_a_path_too() {
    let mut program = Program::new();
    let image = program.image("image", [1, 1], wgpu::TextureFormat::Rgb9e5Ufloat);
    program.clear(image, [0.0; 4]);
    assert_error(
        &gpu(Projection::Spirv)
            .compile(&program, &Bindings::new())
            .unwrap_err(),
        Backend,
        "clear",
        "",
    );
}

#[test]
fn a_scalar_that_is_only_written_can_be_in_a_buffer_for_reading_back() {
    let mut program = Program::new();
    let answer = program.external_scalar::<u32>("answer");
    program.assign(answer, 42);
    let buffer = buffer_for(
        wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        &[0_u32],
    );
    assert_eq!(
        gpu(Projection::Spirv)
            .run(&program, Bindings::new().scalar(answer, &buffer, 0))
            .nodes()
            .len(),
        2
    );
}
