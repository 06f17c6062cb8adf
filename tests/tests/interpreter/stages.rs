//! Vertex and fragment entry points.

use crate::{compile, refused};
use wgsl_const::interpreter::Io;
use wgsl_const::reflect::Builtin;

const DRAW: &str = "enable f16, dual_source_blending;
    struct Between { @builtin(position) position: vec4f, @location(2) shade: f16 }
    @vertex fn vs(@location(0) at: vec2f, @builtin(instance_index) instance: u32) -> Between {
        return Between(vec4(at, f32(instance), 1), f16(at.x) / 4);
    }
    struct Out { @location(0) @blend_src(0) a: f32, @location(0) @blend_src(1) b: f32, @builtin(frag_depth) depth: f32 }
    @fragment fn fs(in: Between, @builtin(front_facing) front: bool) -> Out {
        if !front { discard; }
        return Out(f32(in.shade), 2, in.position.z);
    }";

#[test]
fn a_vertex_feeds_a_fragment() {
    let shader = compile(DRAW);
    let inputs = Io::new()
        .with_location(0, [2.0_f32, 3.0])
        .with_builtin(Builtin::InstanceIndex, [5_u32]);
    let between = shader.run("vs").vertex(&inputs).unwrap();
    assert_eq!(
        between.builtin(Builtin::Position),
        Some([2.0_f32, 3.0, 5.0, 1.0])
    );
    assert_eq!(between.location::<u32, 1>(2), None);

    let out = shader.run("fs").fragment(&between).unwrap().unwrap();
    let values = [
        out.location(0),
        out.second_blend_source(),
        out.builtin(Builtin::FragDepth),
    ];
    assert_eq!(values, [[0.5_f32], [2.0], [5.0]].map(Some));
    assert_eq!(
        shader
            .run("fs")
            .fragment(&between.with_builtin(Builtin::FrontFacing, [false])),
        Ok(None)
    );

    refused(
        shader.run("vs").vertex(&Io::new()),
        "WC1405",
        &["takes `@location(0)`"],
    );
    let whole = Io::new().with_location(0, [2, 3]);
    refused(
        shader.run("vs").vertex(&whole),
        "WC1405",
        &["is a `vec2<f32>`, but is given as `[i32; 2]`"],
    );
    refused(
        shader.run("fs").vertex(&inputs),
        "WC1405",
        &["not a vertex entry point"],
    );
}

#[test]
fn a_quad_has_derivatives_even_after_a_discard() {
    let shader = compile(
        "@fragment fn fs(@location(0) v: f32) -> @location(0) vec4f {
            if v == 1 { discard; }
            return vec4(dpdxFine(v), dpdyFine(v), dpdxCoarse(v), fwidthFine(-v));
        }",
    );
    let inputs = [1.0_f32, 2.0, 4.0, 8.0].map(|v| Io::new().with_location(0, [v]));
    let outputs = shader
        .run("fs")
        .quad(&inputs)
        .unwrap()
        .map(|out| out?.location(0));
    assert_eq!(
        outputs,
        [
            None,
            Some([1.0_f32, 6.0, 1.0, 7.0]),
            Some([4.0, 3.0, 1.0, 7.0]),
            Some([4.0, 6.0, 1.0, 10.0])
        ]
    );
    refused(
        shader.run("fs").fragment(&inputs[0]),
        "WC1405",
        &["run a quad"],
    );
}

#[test]
fn an_image_has_helpers_that_leave_no_trace() {
    let shader = compile(
        "@group(0) @binding(0) var<storage, read_write> marks: array<u32>;
        @group(0) @binding(1) var<storage, read_write> count: atomic<u32>;
        @fragment fn fs(@builtin(position) at: vec4f, @location(0) v: f32) -> @location(0) vec2f {
            let slope = dpdx(v);
            // A quad that has all discarded is done.
            while at.y < 2 { discard; }
            marks[u32(at.y) * 13 + u32(at.x)]++;
            atomicAdd(&count, 1);
            return vec2(at.x + 100 * at.y, slope);
        }",
    );
    let (mut marks, mut count, mut image) = ([0_u32; 13 * 7], [0_u32], [None; 13 * 7]);
    let mut run = shader
        .run("fs")
        .buffer_mut("marks", &mut marks)
        .buffer_mut("count", &mut count);
    let inputs = |[x, _]: [u32; 2]| Io::new().with_location(0, [3.0 * x as f32]);
    run.fragments([13, 7], inputs, |[x, y], out| {
        image[(13 * y + x) as usize] = out.location(0)
    })
    .unwrap();
    run.fragments([0, 7], inputs, |_, _| unreachable!())
        .unwrap();
    refused(
        run.fragments([1, 9], inputs, |_, _| {}),
        "WC1401",
        &["the fragment at (0, 7)"],
    );
    assert_eq!(count, [13 * 5]);
    for (at, (mark, pixel)) in marks.into_iter().zip(image).enumerate() {
        let (x, y) = ((at % 13) as f32, (at / 13) as f32);
        assert_eq!(pixel, (y >= 2.0).then_some([x + 100.0 * y + 50.5, 3.0]));
        assert_eq!(mark, u32::from(y >= 2.0));
    }
}
