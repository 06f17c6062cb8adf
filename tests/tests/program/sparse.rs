//! The sparse product on matrices of many tiles, and on matrices that make no sense.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use wgsl_const_program::{Bindings, Options, Program};

use crate::rig::{Rig, on_every_back_end};

on_every_back_end!(
    rows_of_any_length_are_summed,
    a_large_matrix_is_multiplied_in_blocks,
    a_matrix_may_have_nothing_in_it,
    bad_indices_touch_nothing_else
);

/// What lies around the output.
const GUARD: f32 = 777.0;

struct Csr {
    width: u32,
    offsets: Vec<u32>,
    columns: Vec<u32>,
    values: Vec<f32>,
}

fn random() -> impl FnMut(u32) -> u32 {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::XorShift);
    move |bound| random.next_u32() % bound
}

impl Csr {
    fn new(width: u32, lengths: impl IntoIterator<Item = u32>) -> Self {
        let (mut offsets, mut below) = (vec![0], random());
        for length in lengths {
            offsets.push(offsets[offsets.len() - 1] + length);
        }
        let (columns, values) = (0..offsets[offsets.len() - 1])
            .map(|_| (below(width), below(7) as f32 - 3.0))
            .unzip();
        Self {
            width,
            offsets,
            columns,
            values,
        }
    }

    fn source(&self) -> Vec<f32> {
        (0..self.width)
            .map(|column| (column % 11) as f32 - 4.0)
            .collect()
    }

    fn expected(&self) -> Vec<f32> {
        let source = self.source();
        let product = |entry: u32| {
            self.values[entry as usize]
                * source
                    .get(self.columns[entry as usize] as usize)
                    .unwrap_or(&0.0)
        };
        self.offsets
            .windows(2)
            .map(|ends| (ends[0]..ends[1]).map(product).sum())
            .collect()
    }

    fn product<R: Rig>(&self, rig: &mut R) -> Vec<f32> {
        let (mut program, height) = (Program::new(), self.offsets.len() - 1);
        let matrix = program.external_sparse_matrix(
            "matrix",
            [height as u32, self.width],
            self.values.len() as u32,
        );
        let (x, y) = (
            program.external_vector("x", self.width.into()),
            program.external_vector("y", height as u64),
        );
        program.sparse_product(y, matrix, x);
        let output = R::buffer(&vec![GUARD; height + 6]);
        let mut bindings = Bindings::new();
        bindings
            .vector(matrix.offsets, &R::buffer(&self.offsets))
            .vector(matrix.columns, &R::buffer(&self.columns));
        bindings
            .vector(matrix.values, &R::buffer(&self.values))
            .vector(x, &R::buffer(&self.source()));
        rig.run(
            &program,
            bindings.chunks(y, [(&output, 12..12 + 4 * height as u64)]),
        );
        let words = R::read::<f32>(&output);
        assert_eq!([&words[..3], &words[3 + height..]].concat(), [GUARD; 6]);
        words[3..3 + height].to_vec()
    }
}

fn rows_of_any_length_are_summed<R: Rig>(mut rig: R) {
    let mut below = random();
    let matrices = [
        Csr::new(900, [5; 900]),
        // Rows that end just before, at and just after the end of a tile.
        Csr::new(50, [2046, 0, 2047, 2048, 2049, 4095, 4096, 1]),
        // Long runs of carries, at the start, in the middle and at the end.
        Csr::new(700, [70_000, 2, 0, 0, 1, 17_500, 3, 68_000]),
        // Rows that are too long for their lanes: the first of a tile, some within, and the last.
        Csr::new(
            90,
            (0..1200).map(|row| [700, 32, 33].get(row % 400).copied().unwrap_or(1)),
        ),
        Csr::new(60, [27; 200]),
        Csr::new(9, [0; 3000].into_iter().chain([4]).chain([0; 1500])),
        Csr::new(
            300,
            Vec::from_iter((0..300).map(|_| below(1 << 8) >> below(8))),
        ),
        Csr::new(1, [1]),
    ];
    for matrix in matrices {
        assert_eq!(matrix.product(&mut rig), matrix.expected());
    }
}

fn a_large_matrix_is_multiplied_in_blocks<R: Rig>(rig: R) {
    let matrix = Csr::new(
        2100,
        (0..2100).map(|row| if row == 700 { 2500 } else { row % 2 }),
    );
    assert_eq!(
        matrix.product(&mut rig.with(Options::new().largest_binding(8000))),
        matrix.expected()
    );
}

fn a_matrix_may_have_nothing_in_it<R: Rig>(mut rig: R) {
    assert_eq!(Csr::new(4, [0, 0]).product(&mut rig), [0.0, 0.0]);
    assert_eq!(Csr::new(4, []).product(&mut rig), [0_f32; 0]);
    assert_eq!(
        Csr {
            width: 0,
            ..Csr::new(4, [1, 2])
        }
        .product(&mut rig),
        [0.0, 0.0]
    );
}

/// The interpreter stops at an index out of range, a race, or too many steps.
fn bad_indices_touch_nothing_else<R: Rig>(mut rig: R) {
    let good = || Csr::new(40, (0..1500).map(|row| row % 5));
    let mut matrix = good();
    matrix
        .columns
        .iter_mut()
        .step_by(3)
        .zip([40, 41, u32::MAX, 1 << 31].iter().cycle())
        .for_each(|(column, bad)| *column = *bad);
    assert_eq!(matrix.product(&mut rig), matrix.expected());

    let mut below = random();
    let offsets: [&mut dyn FnMut(u32) -> u32; 6] = [
        // More long rows than a tile has room for.
        &mut |row| if row == 1500 { 3000 } else { row % 2 * 100 },
        &mut |_| u32::MAX,
        &mut |row| 3000 - 2 * row,
        &mut |row| (row % 2) * u32::MAX,
        &mut |row| if row == 1500 { 3000 } else { 0 } + if row == 750 { u32::MAX } else { 0 },
        &mut |_| below(3500),
    ];
    for offset in offsets {
        let matrix = Csr {
            offsets: (0..=1500).map(offset).collect(),
            ..good()
        };
        let product = matrix.product(&mut rig);
        // No sum of the entries is a fraction, and each row is written.
        assert!(
            product
                .iter()
                .all(|sum| sum.fract() == 0.0 && *sum != GUARD)
        );
    }
}
