//! Random programs under random chunkings agree with plain Rust, in every word of every buffer.
//! `PROPTEST_CASES` sets how many.

mod model;

use std::cell::RefCell;
use std::ops::Range;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};
use wgsl_const_program::{Bindings, Options, Program, Scalar, SparseMatrix, Vector};

use crate::rig::{Rig, on_every_back_end};
use crate::shaders::{AddIndex, with_add_index};
use model::{Factor, Model, Operator, Step};

const BUFFERS: usize = 4;
const VECTORS: usize = 3;
const SCALARS: usize = 3;
const RUNS: u32 = 2;
/// What lies between the chunks.
const GAP: f32 = 12345.0;

/// For each chunk: where it ends, as a share of the length; its buffer; and the words before it.
type Chunking = Vec<(f64, usize, usize)>;

#[derive(Clone, Debug)]
struct Case {
    vectors: Vec<(Vec<i8>, Chunking)>,
    /// A further vector is the first one's memory, rotated by this share of its length.
    rotation: f64,
    scalars: Vec<(i8, usize)>,
    rows: Vec<Vec<(u32, i8)>>,
    matrix_chunkings: [Chunking; 3],
    largest_binding: Option<u64>,
    steps: Vec<Step>,
}

fn chunking() -> impl Strategy<Value = Chunking> {
    let end = prop_oneof![4 => 0.0..1.0, 1 => Just(0.0), 1 => Just(1.0)];
    vec(
        (
            end,
            0..BUFFERS,
            prop_oneof![Just(0), 0..5_usize, 0..90_usize],
        ),
        1..4,
    )
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let (vector, scalar) = (|| 0..60_usize, || 0..SCALARS);
    let factor = move || {
        prop_oneof![
            (-2..3_i8).prop_map(Factor::Literal),
            scalar().prop_map(Factor::Scalar),
            vector().prop_map(Factor::Vector)
        ]
    };
    let operator = proptest::sample::select(&[
        Operator::Add,
        Operator::Subtract,
        Operator::Multiply,
        Operator::Min,
        Operator::Max,
    ]);
    let leaf = prop_oneof![
        1 => (vector(), scalar()).prop_map(|(output, value)| Step::Fill(output, value)),
        2 => (vector(), vector()).prop_map(|(output, x)| Step::Copy(output, x)),
        2 => (vector(), factor(), vector()).prop_map(|(output, a, x)| Step::Scale(output, a, x)),
        4 => (vector(), factor(), vector(), vector()).prop_map(|(output, a, x, y)| Step::MultiplyAdd(output, a, x, y)),
        3 => (scalar(), vector(), vector()).prop_map(|(output, x, y)| Step::Dot(output, x, y)),
        2 => (vector(), vector()).prop_map(|(output, x)| Step::Sparse(output, x)),
        4 => (scalar(), operator, scalar(), scalar()).prop_map(|(output, operator, a, b)| Step::Arithmetic(output, operator, a, b)),
        1 => vector().prop_map(Step::AddIndex),
    ];
    let step = leaf.prop_recursive(3, 12, 3, move |inner| {
        let (body, test) = (
            move || vec(inner.clone(), 0..4),
            move || [scalar(), scalar()],
        );
        prop_oneof![
            (vector(), body()).prop_map(|(source, body)| Step::Transient(source, body)),
            (test(), body(), body())
                .prop_map(|(test, then, otherwise)| Step::If(test, then, otherwise)),
            (test(), 0..4_u32, body()).prop_map(|(test, most, body)| Step::While(test, most, body)),
            (0..3_u32, body()).prop_map(|(count, body)| Step::Repeat(count, body)),
        ]
    });
    vec(step, 1..8)
}

fn case() -> impl Strategy<Value = Case> {
    prop_oneof![1 => 0..3_usize, 6 => 3..40_usize, 2 => 120..160_usize].prop_flat_map(|len| {
        let small = || -2..3_i8;
        let rows = vec(vec((0..len.max(1) as u32, small()), 0..3), len);
        let vectors = vec((vec(small(), len), chunking()), VECTORS);
        let matrix = (rows, [chunking(), chunking(), chunking()]);
        (
            vectors,
            0.0..1.0,
            vec((small(), 0..BUFFERS), SCALARS),
            matrix,
            proptest::option::of(512..700_u64),
            steps(),
        )
            .prop_map(
                |(vectors, rotation, scalars, (rows, matrix_chunkings), largest_binding, steps)| {
                    Case {
                        vectors,
                        rotation,
                        scalars,
                        rows,
                        matrix_chunkings,
                        largest_binding,
                        steps,
                    }
                },
            )
    })
}

/// A buffer, and a range of its words.
type Chunk = (usize, Range<usize>);

/// Adds `words` to the buffers, in chunks.
fn place(buffers: &mut [Vec<u32>], words: &[u32], chunking: &Chunking) -> Vec<Chunk> {
    let mut ends = Vec::from_iter(
        chunking
            .iter()
            .map(|chunk| (chunk.0 * words.len() as f64) as usize),
    );
    ends.sort_unstable();
    *ends.last_mut().unwrap() = words.len();
    let mut start = 0;
    let chunks = chunking.iter().zip(ends).map(|(&(_, index, gap), end)| {
        let buffer = &mut buffers[index];
        buffer.extend(vec![GAP.to_bits(); gap]);
        let first = buffer.len();
        buffer.extend(&words[std::mem::replace(&mut start, end)..end]);
        (index, first..buffer.len())
    });
    chunks.collect()
}

fn words_of(chunks: &[Chunk]) -> Vec<(usize, usize)> {
    chunks
        .iter()
        .flat_map(|(buffer, words)| words.clone().map(|word| (*buffer, word)))
        .collect()
}

struct Builder {
    vectors: Vec<Vector<f32>>,
    scalars: Vec<Scalar<f32>>,
    matrix: SparseMatrix,
}

impl Builder {
    fn build(&self, program: &mut Program, steps: &[Step]) {
        let vector = |number: &usize| self.vectors[number % self.vectors.len()];
        let factor = |factor: &Factor| -> wgsl_const_program::Factor {
            match factor {
                Factor::Literal(value) => f32::from(*value).into(),
                Factor::Scalar(scalar) => self.scalars[*scalar].into(),
                Factor::Vector(number) => vector(number).into(),
            }
        };
        let less = |program: &mut Program, test: &[usize; 2]| {
            program.less(self.scalars[test[0]], self.scalars[test[1]])
        };
        for step in steps {
            match step {
                Step::Fill(output, scalar) => program.fill(vector(output), self.scalars[*scalar]),
                Step::Copy(output, x) => program.copy(vector(output), vector(x)),
                Step::Scale(output, a, x) => program.scale(vector(output), factor(a), vector(x)),
                Step::MultiplyAdd(output, a, x, y) => {
                    program.multiply_add(vector(output), factor(a), vector(x), vector(y))
                }
                Step::Dot(output, x, y) => {
                    let dot = program.dot(vector(x), vector(y));
                    program.assign(self.scalars[*output], dot);
                }
                Step::Sparse(output, x) => {
                    program.sparse_product(vector(output), self.matrix, vector(x))
                }
                Step::Arithmetic(output, operator, a, b) => {
                    let (a, b) = (self.scalars[*a], self.scalars[*b]);
                    let value = match operator {
                        Operator::Add => program.add(a, b),
                        Operator::Subtract => program.subtract(a, b),
                        Operator::Multiply => program.multiply(a, b),
                        Operator::Min => program.min(a, b),
                        Operator::Max => program.max(a, b),
                    };
                    program.assign(self.scalars[*output], value);
                }
                Step::AddIndex(number) => program.custom("add index", AddIndex(vector(number))),
                Step::Transient(source, body) => program.group("scope", |program| {
                    let transient = program.vector("transient", vector(source).len());
                    program.copy(transient, vector(source));
                    let (vectors, scalars) = (
                        [&self.vectors[..], &[transient]].concat(),
                        self.scalars.clone(),
                    );
                    Self {
                        vectors,
                        scalars,
                        matrix: self.matrix,
                    }
                    .build(program, body);
                }),
                Step::If(test, then, otherwise) => {
                    let test = less(program, test);
                    program.when_else(
                        "if",
                        test,
                        |program| self.build(program, then),
                        |program| self.build(program, otherwise),
                    );
                }
                Step::While(test, most, body) => {
                    let go_on = less(program, test);
                    program.repeat_while("while", go_on, *most, |program| {
                        self.build(program, body);
                        let again = less(program, test);
                        program.assign(go_on, again);
                    });
                }
                Step::Repeat(count, body) => {
                    program.repeat("repeat", *count, |program| self.build(program, body))
                }
            }
        }
    }
}

fn check<R: Rig>(rig: &mut R, case: &Case) {
    let bits = |values: &mut dyn Iterator<Item = i8>| {
        Vec::from_iter(values.map(|value| f32::from(value).to_bits()))
    };
    let mut words = vec![vec![GAP.to_bits()]; BUFFERS];
    let mut vectors =
        Vec::from_iter(case.vectors.iter().map(|(values, chunking)| {
            place(&mut words, &bits(&mut values.iter().copied()), chunking)
        }));
    let mut rotated = words_of(&vectors[0]);
    rotated.rotate_left((case.rotation * case.rows.len() as f64) as usize);
    vectors.push(
        rotated
            .into_iter()
            .map(|(buffer, word)| (buffer, word..word + 1))
            .collect(),
    );
    let scalars = Vec::from_iter(case.scalars.iter().flat_map(|&(value, buffer)| {
        place(
            &mut words,
            &bits(&mut [value].into_iter()),
            &vec![(1.0, buffer, 1)],
        )
    }));
    let entries = case.rows.concat();
    let offsets = Vec::from_iter(
        (0..=case.rows.len())
            .map(|row| case.rows[..row].iter().map(Vec::len).sum::<usize>() as u32),
    );
    let arrays = [
        offsets,
        entries.iter().map(|entry| entry.0).collect(),
        bits(&mut entries.iter().map(|entry| entry.1)),
    ];
    let arrays =
        [0, 1, 2].map(|index| place(&mut words, &arrays[index], &case.matrix_chunkings[index]));

    let addresses = |chunks: &[Chunk]| {
        Vec::from_iter(
            words_of(chunks)
                .into_iter()
                .map(|(buffer, word)| words[..buffer].iter().map(Vec::len).sum::<usize>() + word),
        )
    };
    let start = Model {
        memory: words
            .concat()
            .into_iter()
            .map(|word| f32::from_bits(word).into())
            .collect(),
        vectors: vectors.iter().map(|chunks| addresses(chunks)).collect(),
        scalars: addresses(&scalars),
        rows: case.rows.clone(),
    };
    // The longest start of the program that stays exact.
    let exact = (0..=case.steps.len()).rev().find_map(|len| {
        let (steps, mut model) = (&case.steps[..len], start.clone());
        (0..RUNS)
            .all(|_| model.run(steps).is_ok())
            .then_some((steps, model.memory))
    });
    let (steps, expected) = exact.unwrap();

    let (mut program, len) = (Program::new(), case.rows.len() as u32);
    let builder = Builder {
        vectors: vectors
            .iter()
            .map(|_| program.external_vector("vector", len.into()))
            .collect(),
        scalars: scalars
            .iter()
            .map(|_| program.external_scalar("scalar"))
            .collect(),
        matrix: program.external_sparse_matrix("matrix", [len, len], entries.len() as u32),
    };
    builder.build(&mut program, steps);
    let buffers = Vec::from_iter(words.iter().map(|words| R::buffer(words)));
    let bytes = |chunks: &[Chunk]| {
        Vec::from_iter(chunks.iter().map(|(buffer, words)| {
            (
                &buffers[*buffer],
                4 * words.start as u64..4 * words.end as u64,
            )
        }))
    };
    let mut bindings = Bindings::new();
    for (&vector, chunks) in builder.vectors.iter().zip(&vectors) {
        bindings.chunks(vector, bytes(chunks));
    }
    for (&scalar, (buffer, bytes)) in builder.scalars.iter().zip(bytes(&scalars)) {
        bindings.scalar(scalar, buffer, bytes.start);
    }
    let SparseMatrix {
        offsets,
        columns,
        values,
        ..
    } = builder.matrix;
    bindings
        .chunks(offsets, bytes(&arrays[0]))
        .chunks(columns, bytes(&arrays[1]))
        .chunks(values, bytes(&arrays[2]));

    rig.run_times(&program, &bindings, RUNS).unwrap();
    let found = buffers.iter().flat_map(R::read::<f32>).map(f64::from);
    assert_eq!(Vec::from_iter(found), expected);
}

fn agree_with_plain_rust<R: Rig>(rig: R) {
    let cases = std::env::var("PROPTEST_CASES").map_or(200, |cases| cases.parse().unwrap());
    let config = Config {
        cases,
        failure_persistence: None,
        max_shrink_time: 60_000,
        ..Config::default()
    };
    // The rig keeps its pipelines from case to case, but takes its options by value.
    let rig = RefCell::new(Some(rig));
    let result = TestRunner::new(config).run(&case(), |case| {
        let options = case
            .largest_binding
            .into_iter()
            .fold(Options::new(), Options::largest_binding);
        let mut rig = rig.borrow_mut();
        *rig = rig.take().map(|rig| rig.with(with_add_index(options)));
        check(rig.as_mut().unwrap(), &case);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

on_every_back_end!(agree_with_plain_rust);
