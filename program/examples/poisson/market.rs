//! Reads a Matrix Market file.

use std::path::Path;

use nalgebra_sparse::CsrMatrix;
use nalgebra_sparse::io::load_coo_from_matrix_market_file;

use crate::support::Result;
use crate::system::Csr;

pub fn read(path: &Path) -> Result<Csr> {
    checked(path).map_err(|error| format!("cannot solve {}: {error}", path.display()).into())
}

fn checked(path: &Path) -> Result<Csr> {
    let entries = load_coo_from_matrix_market_file::<f64, _>(path)?;
    let (rows, columns, count) = (entries.nrows(), entries.ncols(), entries.nnz());
    if rows != columns || !(1..=count).contains(&rows) {
        return Err(format!(
            "it is {rows}x{columns} with {count} entries, so it is not square with a full diagonal"
        )
        .into());
    }
    let matrix = CsrMatrix::from(&entries);
    if matrix != matrix.transpose() {
        return Err("it is not symmetric".into());
    }
    let rows = matrix.row_iter().map(|row| {
        Vec::from_iter(
            row.col_indices()
                .iter()
                .zip(row.values())
                .map(|(&column, &value)| (column as u32, value as f32)),
        )
    });
    let csr = Csr::from_rows(rows);
    let bad_row = csr
        .diagonal()
        .position(|value| !(value > 0.0 && value.is_normal()));
    bad_row.map_or(Ok(csr), |row| {
        Err(format!("its diagonal in row {} is no positive `f32`", row + 1).into())
    })
}
