//! The solution in `f64`, by the same method on the host.

use crate::system::Csr;

const TOLERANCE: f64 = 1e-11;

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn product(a: &Csr, vector: &[f64]) -> Vec<f64> {
    let sum = |row| {
        a.row(row)
            .map(|(column, value)| f64::from(value) * vector[column as usize])
            .sum()
    };
    (0..a.len()).map(sum).collect()
}

/// There is none if `most` iterations do not reach the tolerance.
pub fn solve(a: &Csr, b: &[f32], most: u32) -> Option<Vec<f64>> {
    let diagonal = Vec::from_iter(a.diagonal().map(f64::from));
    let mut r = Vec::from_iter(b.iter().copied().map(f64::from));
    let (mut x, mut p, mut rz) = (vec![0.0; b.len()], vec![0.0; b.len()], 1.0);
    let goal = dot(&r, &r) * TOLERANCE * TOLERANCE;
    for _ in 0..most {
        let z = Vec::from_iter(r.iter().zip(&diagonal).map(|(r, diagonal)| r / diagonal));
        let before = std::mem::replace(&mut rz, dot(&r, &z));
        p.iter_mut()
            .zip(z)
            .for_each(|(p, z)| *p = z + rz / before * *p);
        let ap = product(a, &p);
        let alpha = rz / dot(&p, &ap);
        x.iter_mut().zip(&p).for_each(|(x, p)| *x += alpha * p);
        r.iter_mut().zip(&ap).for_each(|(r, ap)| *r -= alpha * ap);
        if dot(&r, &r) <= goal {
            return Some(x);
        }
    }
    None
}

/// The length of the difference, as a share of the reference's.
pub fn error(x: &[f32], reference: &[f64]) -> f64 {
    let difference = Vec::from_iter(
        x.iter()
            .zip(reference)
            .map(|(&x, reference)| f64::from(x) - reference),
    );
    (dot(&difference, &difference) / dot(reference, reference)).sqrt()
}
