//! What would hang, run out of memory or be silently wrong.

use super::*;

#[test]
fn a_canvas_refuses_what_would_hang() {
    let line = Line::new((0.0, 0.0), (100.0, 0.0));
    let not_finite = BezPath::from_iter(
        [(0.0, 0.0), (f64::NAN, 1.0), (5.0, 5.0)]
            .iter()
            .enumerate()
            .map(|(index, &point)| match index {
                0 => kurbo::PathEl::MoveTo(point.into()),
                _ => kurbo::PathEl::LineTo(point.into()),
            }),
    );
    type Draw<'a> = &'a dyn Fn(&mut wgsl_const_program::Canvas);
    let faults: [(ErrorKind, &str, Draw); 7] = [
        (Limit, "canvas/fill", &|canvas| {
            canvas.fill(
                &kurbo::Arc::new((0.0, 0.0), (1e300, 1e300), 0.0, 1.0, 0.0),
                [1.0; 4],
            )
        }),
        (Argument, "canvas/fill", &|canvas| {
            canvas.fill(&[kurbo::PathEl::ClosePath], [1.0; 4])
        }),
        (Argument, "canvas/fill", &|canvas| {
            canvas.fill(&Circle::new((0.0, 0.0), 1e9), [1.0; 4])
        }),
        (Argument, "canvas/clip", &|canvas| canvas.clip(&not_finite)),
        (Argument, "canvas/stroke", &|canvas| {
            canvas.stroke(&not_finite, &Stroke::new(1.0), [1.0; 4])
        }),
        (Argument, "canvas/stroke", &|canvas| {
            canvas.stroke(&line, &Stroke::new(f64::INFINITY), [1.0; 4])
        }),
        (Limit, "canvas/stroke", &|canvas| {
            canvas.stroke(
                &line,
                &Stroke::new(1.0).with_dashes(0.0, [1e-9, 1e-9]),
                [1.0; 4],
            )
        }),
    ];
    for (kind, path, draw) in faults {
        refused(kind, path, "", |program, _, _, _| {
            let page = program.image("page", [4, 4], Rgba8Unorm);
            program.canvas(page, draw);
        });
    }
}

#[test]
fn huge_programs_are_refused_at_once() {
    refused(Limit, "fill", "bindings cannot hold", |program, _, _, _| {
        _ = zeros(program, u64::MAX)
    });
    refused(
        Limit,
        "outer/inner/fill",
        "when its loops are unrolled",
        |program, x, _, _| {
            program.repeat("outer", u32::MAX, |program| {
                program.repeat("inner", u32::MAX, |program| program.fill(x, 0.0))
            });
        },
    );
    refused(Limit, "square", "workgroups", |program, x, _, _| {
        program
            .dispatch(&KERNELS, "square")
            .bind("input", x)
            .bind("output", x)
            .invocations([u32::MAX; 3]);
    });
    refused(Limit, "clear", "pixels a side", |program, _, _, _| {
        let image = program.image("image", [u32::MAX; 2], Rgba8Unorm);
        program.clear(image, [0.0; 4]);
    });
}

#[test]
fn windows_must_cover_a_new_transient_and_keep_apart() {
    /// Squares some pieces of the first vector into the second.
    struct Square([Vector<f32>; 2], &'static [usize]);
    let options = Options::new().lowering(|Square(vectors, chosen), lowering| {
        let pieces = lowering.pieces(vectors.map(Into::into), 64)?;
        for [input, output] in chosen.iter().map(|&index| pieces[index]) {
            lowering
                .program()
                .dispatch(&KERNELS, "square")
                .bind("input", input)
                .output("output", output);
        }
        Ok(())
    });
    let buffer = Buffer::new(&[3_f32; 256]);
    let run = |chosen, is_shifted: bool| {
        let (mut program, mut bindings) = (Program::new(), Bindings::new());
        let [x, shifted] = ["x", "shifted"].map(|name| program.external_vector(name, 192));
        bindings
            .chunks(x, [(&buffer, 0..768)])
            .chunks(shifted, [(&buffer, 256..1024)]);
        let y = if is_shifted {
            shifted
        } else {
            program.vector("y", 192)
        };
        program.custom("own", Square([x, y], chosen));
        program.copy(x, y);
        Cpu::new()
            .with(options.clone())
            .run_times(&program, &bindings, 1)
    };
    assert_error(
        &run(&[0, 2], false).unwrap_err(),
        ReadBeforeWrite,
        "copy",
        "`y`",
    );
    assert_error(
        &run(&[0, 1, 2], true).unwrap_err(),
        Chunking,
        "own/square",
        "`shifted` is written in pieces, but overlaps `x`",
    );
    run(&[2, 0, 1], false).unwrap();
    assert_eq!(buffer.read::<f32>()[..192], [9.0; 192]);
}

#[test]
fn what_would_be_silently_wrong_is_refused() {
    refused(
        Chunking,
        "assign",
        "the scalar `first` is written, but overlaps `x`",
        |program, _, bindings, buffer| {
            let first = program.external_scalar::<f32>("first");
            bindings.scalar(first, buffer, 12);
            program.assign(first, 1.0);
        },
    );
    refused(
        Format,
        "first_key",
        "`sorted` is a `Keys`, but `x` is a vector of f32",
        |program, x, _, _| {
            program.dispatch(&KERNELS, "first_key").bind("sorted", x);
        },
    );
    refused(
        Argument,
        "first_key",
        "a workgroup of one row",
        |program, _, _, _| {
            let keys = program.vector::<u32>("keys", 4);
            program
                .dispatch(&KERNELS, "first_key")
                .output("sorted", keys)
                .piecewise();
        },
    );
    refused(
        ReadBeforeWrite,
        "mirror",
        "`Call::output`",
        |program, _, _, _| {
            let image = program.image("image", [1, 1], Rgba8Unorm);
            program.dispatch(&KERNELS, "mirror").bind("painted", image);
        },
    );
    let cleared = |program: &mut Program| {
        let image = program.image("image", [1, 1], Rgba8Unorm);
        program.clear(image, [0.0; 4]);
        image
    };
    refused(
        Argument,
        "biased",
        "`depth` and `bias` are both immediates",
        |program, _, _, _| {
            let image = cleared(program);
            program
                .draw(&KERNELS, ["deep", "biased"], image, 0..3)
                .data("depth", &0_f32)
                .data("bias", &1_f32);
        },
    );
    refused(
        Argument,
        "both_ways",
        "both as a texture and as storage",
        |program, _, _, _| {
            let image = cleared(program);
            program
                .dispatch(&KERNELS, "both_ways")
                .bind("picture", image)
                .bind("stored", image);
        },
    );
}
