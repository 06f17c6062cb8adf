//! `run` itself holds each solution to the `f64` reference.

use std::path::Path;

use clap::Parser;

use crate::solver::Solution;
use crate::support::{Picture, Result};
use crate::{Arguments, run};

fn solve(arguments: &[&str], file: &Path) -> Result<Solution> {
    run(&Arguments::parse_from(
        ["poisson"]
            .iter()
            .chain(arguments)
            .chain([&file.to_str().unwrap()]),
    ))
}

fn solve_file(text: &str) -> Result<Solution> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        format!("%%MatrixMarket matrix coordinate real {text}"),
    )
    .unwrap();
    solve(&["--most", "20", "--matrix"], file.path())
}

#[test]
fn the_grid_is_solved_and_painted() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let solution = solve(&["--side", "40", "--most", "400", "-o"], file.path()).unwrap();
    // One fewer is too few, so the loop stopped as soon as it could.
    let fewer = (solution.iterations - 1).to_string();
    let error = solve(&["--side", "40", "--most", &fewer, "-o"], file.path())
        .err()
        .unwrap();
    assert!(error.to_string().contains("raise --most"), "{error}");

    let pixels = Picture::read(file.path(), 40).unwrap().pixels;
    let [warm, cold] = [pixels[12 * 40 + 10], pixels[27 * 40 + 30]];
    assert!(
        warm[0] / 2 > warm[2] && cold[2] / 2 > cold[0],
        "{warm:?} {cold:?}"
    );
}

#[test]
fn a_matrix_market_file_is_solved() {
    let solution =
        solve_file("symmetric\n% the lower half\n3 3 5\n1 1 2\n2 1 -1\n2 2 2\n3 2 -1\n3 3 2\n")
            .unwrap();
    assert!(
        solution
            .x
            .iter()
            .zip([1.5, 2.0, 1.5])
            .all(|(found, expected)| (found - expected).abs() < 1e-5),
        "{:?}",
        solution.x
    );
}

#[test]
fn a_file_that_cannot_be_solved_is_an_error() {
    let files = [
        ("general\n", "cannot solve"),
        ("general\n2 2 2\n1 1 1\n9 9 1\n", "cannot solve"),
        ("general\n2 3 2\n1 1 1\n2 2 1\n", "not square"),
        ("general\n4000000000 4000000000 1\n1 1 1\n", "full diagonal"),
        ("general\n2 2 3\n1 1 1\n2 2 1\n1 2 1\n", "not symmetric"),
        ("general\n2 2 2\n1 1 1\n2 2 -1\n", "row 2"),
    ];
    for (text, words) in files {
        let error = solve_file(text).err().unwrap();
        assert!(error.to_string().contains(words), "{error}");
    }
}
