//! The values of the operations on scalars and vectors.

use wgsl_const_program::{Bindings, Gpu, Options, Program, Scalar, ScalarType};

use crate::rig::{Rig, gpu, on_every_back_end};

on_every_back_end!(
    a_square_shares_the_dispatches_of_the_dot_product_before_it,
    neighbouring_dot_products_keep_their_own_sums,
    scalars_compute_as_wgsl_does,
    a_loop_stops_on_its_predicate_or_its_limit,
    a_vector_may_exceed_the_largest_binding,
    copies_keep_every_bit
);

/// Each result goes to a word of one buffer.
struct Results<R: Rig> {
    program: Program,
    bindings: Bindings<R>,
    buffer: R::Buffer,
    expected: Vec<u32>,
}

impl<R: Rig> Results<R> {
    fn expect<T: ScalarType>(
        &mut self,
        compute: impl FnOnce(&mut Program) -> Scalar<T>,
        bits: u32,
    ) {
        let (value, result) = (
            compute(&mut self.program),
            self.program.external_scalar("result"),
        );
        self.program.assign(result, value);
        self.bindings
            .scalar(result, &self.buffer, 4 * self.expected.len() as u64);
        self.expected.push(bits);
    }
}

fn scalars_compute_as_wgsl_does<R: Rig>(mut rig: R) {
    let mut results = Results::<R> {
        program: Program::new(),
        bindings: Bindings::new(),
        buffer: R::buffer(&[99_u32; 64]),
        expected: Vec::new(),
    };
    macro_rules! expect {
        ($($method:ident($($operand:expr),*) = $expected:expr;)*) => {$(
            results.expect(|program| {
                expect!(@call program $method $($operand),*)
            }, bytemuck::cast($expected));
        )*};
        (@call $program:ident $method:ident $first:expr $(, $rest:expr)*) => {{
            let first = $program.literal($first);
            $program.$method(first $(, $rest)*)
        }};
    }
    expect! {
        add(1.5_f32, 2.0) = 3.5_f32; add(i32::MAX, 1) = i32::MIN; add(u32::MAX, 2) = 1_u32;
        subtract(1.5_f32, 2.0) = -0.5_f32; subtract(1_i32, 3) = -2_i32; subtract(1_u32, 2) = u32::MAX;
        multiply(1.5_f32, -2.0) = -3.0_f32; multiply(-3_i32, 4) = -12_i32;
        divide(3.0_f32, 4.0) = 0.75_f32; divide(-7_i32, 2) = -3_i32; divide(u32::MAX, 2) = u32::MAX / 2;
        divide(7_u32, 0) = 7_u32; divide(i32::MIN, -1) = i32::MIN;
        min(1.5_f32, -2.0) = -2.0_f32; min(-1_i32, 1) = -1_i32; min(u32::MAX, 1) = 1_u32;
        max(1.5_f32, -2.0) = 1.5_f32; max(-1_i32, 1) = 1_i32; max(u32::MAX, 1) = u32::MAX;
        negate(1.5_f32) = -1.5_f32; negate(4_i32) = -4_i32; sqrt(16.0_f32) = 4.0_f32;
        less(-2.0_f32, -1.0) = 1_u32; less(1.0_f32, 1.0) = 0_u32; less(-1_i32, 1) = 1_u32; less(u32::MAX, 1) = 0_u32;
        less_or_equal(1.0_f32, 1.0) = 1_u32; less_or_equal(2.0_f32, 1.0) = 0_u32; less_or_equal(-1_i32, -1) = 1_u32; less_or_equal(2_u32, 1) = 0_u32;
        equal(0.0_f32, -0.0) = 1_u32; equal(1_i32, 2) = 0_u32; equal(2_u32, 2) = 1_u32;
        and(true, false) = 0_u32; and(true, true) = 1_u32; or(false, true) = 1_u32; or(false, false) = 0_u32;
        not(true) = 0_u32; not(false) = 1_u32;
        select(true, 1.5_f32, 2.5) = 1.5_f32; select(false, 1_u32, 2) = 2_u32;
    }
    macro_rules! convert {
        ($($from:expr => $type:ty = $to:expr;)*) => {$(
            results.expect(|program| {
                let from = program.literal($from);
                program.convert::<$type>(from)
            }, bytemuck::cast::<$type, u32>($to));
        )*};
    }
    convert! {
        -2.75_f32 => i32 = -2; -2.75_f32 => u32 = 0; 2.75_f32 => f32 = 2.75;
        -3_i32 => f32 = -3.0; 1_u32 << 31 => f32 = 2_147_483_648.0; -1_i32 => u32 = u32::MAX;
    }
    let graph = rig.run(&results.program, &results.bindings);
    assert_eq!(
        R::read::<u32>(&results.buffer)[..results.expected.len()],
        results.expected
    );
    let dispatches = graph
        .nodes()
        .iter()
        .filter(|node| node.kind() == wgsl_const_program::NodeKind::Compute);
    assert_eq!(dispatches.count(), 1);
}

fn a_loop_stops_on_its_predicate_or_its_limit<R: Rig>(mut rig: R) {
    let mut program = Program::new();
    let [count, goal] = ["count", "goal"].map(|name| program.external_scalar::<u32>(name));
    let (go_on, x) = (
        program.external_scalar::<bool>("go on"),
        program.external_vector::<f32>("x", 1),
    );
    program.repeat_while("double", go_on, 10, |program| {
        program.scale(x, 2.0, x);
        let next = program.add(count, 1);
        program.assign(count, next);
        let is_short = program.less(count, goal);
        program.assign(go_on, is_short);
    });
    // Any word but 0 is true.
    for (start, wanted, rounds) in [(2_u32, 3, 3), (1, 50, 10), (0, 3, 0)] {
        let (state, value) = (R::buffer(&[0, wanted, start]), R::buffer(&[1.0_f32]));
        rig.run(
            &program,
            Bindings::new()
                .scalar(count, &state, 0)
                .scalar(goal, &state, 4)
                .scalar(go_on, &state, 8)
                .vector(x, &value),
        );
        assert_eq!(
            R::read::<u32>(&state),
            [rounds, wanted, u32::from(rounds == 10)]
        );
        assert_eq!(R::read::<f32>(&value), [(1 << rounds) as f32]);
    }
}

fn a_vector_may_exceed_the_largest_binding<R: Rig>(rig: R) {
    const LEN: u32 = 1000;
    let mut program = Program::new();
    let (x, sum) = (
        program.external_vector("x", LEN.into()),
        program.external_scalar("sum"),
    );
    let twice = program.vector("twice", LEN.into());
    program.multiply_add(twice, 1.0, x, x);
    program.fill(x, 1.0);
    let dot = program.dot(twice, x);
    program.assign(sum, dot);

    let (values, result) = (
        R::buffer(&Vec::from_iter((0..LEN).map(|index| index as f32))),
        R::buffer(&[0_f32]),
    );
    let mut rig = rig.with(Options::new().largest_binding(1024));
    let graph = rig.run(
        &program,
        Bindings::new().vector(x, &values).scalar(sum, &result, 0),
    );
    assert_eq!(R::read::<f32>(&result), [(LEN * (LEN - 1)) as f32]);
    assert_eq!(
        graph
            .nodes()
            .iter()
            .filter(|node| node.paths()[0].to_string() == "multiply_add")
            .count(),
        4
    );
}

fn neighbouring_dot_products_keep_their_own_sums<R: Rig>(mut rig: R) {
    const LENGTHS: [usize; 5] = [3, 2500, 0, 1, 7];
    let mut program = Program::new();
    let vectors = LENGTHS.map(|len| program.vector::<f32>("x", len as u64));
    let sums = LENGTHS.map(|_| program.external_scalar::<f32>("sum"));
    vectors.into_iter().for_each(|x| program.fill(x, 2.0));
    let dots = vectors.map(|x| program.dot(x, x));

    let (results, mut bindings) = (R::buffer(&[-1_f32; 5]), Bindings::new());
    for ((sum, dot), offset) in sums.into_iter().zip(dots).zip((0..).step_by(4)) {
        program.assign(sum, dot);
        bindings.scalar(sum, &results, offset);
    }
    rig.run(&program, &bindings);
    assert_eq!(
        R::read::<f32>(&results),
        LENGTHS.map(|len| 4.0 * len as f32)
    );
}

fn a_square_shares_the_dispatches_of_the_dot_product_before_it<R: Rig>(mut rig: R) {
    const LEN: u64 = 1500;
    let mut program = Program::new();
    let [x, y] = ["x", "y"].map(|name| program.external_vector::<f32>(name, LEN));
    // The second and the fourth ride along. The fifth follows a rider, and the last another vector.
    let pairs = [[x, y], [x, x], [x, y], [y, y], [y, y], [x, x]];
    let dots = pairs.map(|[left, right]| program.dot(left, right));

    let [twos, threes] = [2_f32, 3.0].map(|value| R::buffer(&[value; LEN as usize]));
    let (results, mut bindings) = (R::buffer(&[-1_f32; 6]), Bindings::new());
    bindings
        .vector(x, &twos)
        .chunks(y, [(&threes, 400..4 * LEN), (&threes, 0..400)]);
    for (dot, offset) in dots.into_iter().zip((0..).step_by(4)) {
        let sum = program.external_scalar::<f32>("sum");
        program.assign(sum, dot);
        bindings.scalar(sum, &results, offset);
    }
    let graph = rig.run(&program, &bindings);
    let expected = [6.0, 4.0, 6.0, 9.0, 9.0, 4.0].map(|term| term * LEN as f32);
    assert_eq!(R::read::<f32>(&results), expected);
    let paths = graph
        .nodes()
        .iter()
        .map(|node| format!("{:?}", node.paths()));
    let [first, second] = [r#"["dot", "dot#2"]"#, r#"["dot#3", "dot#4"]"#];
    let [fifth, last] = [r#"["dot#5"]"#, r#"["dot#6"]"#];
    assert_eq!(
        Vec::from_iter(paths.take(7)),
        [first, first, second, second, fifth, fifth, last]
    );
}

#[test]
fn a_long_dot_product_takes_several_rounds() {
    // Each chunk has more than the most workgroups take at once, and leaves a round of sums.
    let (mut rig, len) = (gpu(wgsl_const::Projection::Spirv), 2_700_001_u32);
    let values = Vec::from_iter((0..len).map(|index| (index % 3) as f32));
    let mut program = Program::new();
    let (x, sum) = (
        program.external_vector("x", len.into()),
        program.external_scalar("sum"),
    );
    let dot = program.dot(x, x);
    program.assign(sum, dot);
    let (buffer, result) = (Gpu::buffer(&values), Gpu::buffer(&[0_f32]));
    let (cut, end) = (4 * 1_200_001, buffer.size());
    rig.run(
        &program,
        Bindings::new()
            .chunks(x, [(&buffer, cut..end), (&buffer, 0..cut)])
            .scalar(sum, &result, 0),
    );
    assert_eq!(
        Gpu::read::<f32>(&result),
        [values.iter().map(|value| value * value).sum::<f32>()]
    );
}

fn copies_keep_every_bit<R: Rig>(mut rig: R) {
    // NaNs, an infinity and subnormals, if they were floats.
    let words = [
        [u32::MAX, 0x7f80_0001, 0x7f80_0000],
        [1, 0x8000_0000, 0x8000_0001],
    ];
    let mut program = Program::new();
    let [from, to] = ["from", "to"].map(|name| program.external_vector::<[u32; 3]>(name, 2));
    program.copy(to, from);
    // In one buffer it cannot be a copy command.
    let buffer = R::buffer(&[words, [[0; 3]; 2]]);
    rig.run(
        &program,
        Bindings::new()
            .chunks(from, [(&buffer, 0..24)])
            .chunks(to, [(&buffer, 36..48), (&buffer, 24..36)]),
    );
    assert_eq!(R::read::<[u32; 3]>(&buffer)[2..], [words[1], words[0]]);
}
