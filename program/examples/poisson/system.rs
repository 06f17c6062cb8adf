//! Sparse matrices on the host, and the problem on a grid.

/// A square matrix in compressed rows.
pub struct Csr {
    pub offsets: Vec<u32>,
    pub columns: Vec<u32>,
    pub values: Vec<f32>,
}

impl Csr {
    /// From each row's columns and values.
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = (u32, f32)>>) -> Self {
        let (mut offsets, mut entries) = (vec![0], (Vec::new(), Vec::new()));
        for row in rows {
            entries.extend(row);
            offsets.push(entries.0.len() as u32);
        }
        Self {
            offsets,
            columns: entries.0,
            values: entries.1,
        }
    }

    /// `-div(k grad u)` on a square grid with `u = 0` around it, by five points. `conductivity`
    /// gives `k` at a place from 0 to 1 along each axis.
    pub fn poisson(side: u32, conductivity: impl Fn([f32; 2]) -> f32) -> Self {
        let row = |index: u32| {
            let [x, y] = [index % side, index / side].map(|coordinate| coordinate as i32);
            // Between two points, so that the matrix is symmetric.
            let between = |[dx, dy]: [i32; 2]| {
                conductivity(
                    [2 * x + dx, 2 * y + dy].map(|twice| (twice + 1) as f32 / (2 * side) as f32),
                )
            };
            let steps = [[0, -1], [-1, 0], [0, 0], [1, 0], [0, 1]];
            let total: f32 = steps
                .into_iter()
                .filter(|step| *step != [0, 0])
                .map(between)
                .sum();
            let inside = steps.into_iter().filter(|[dx, dy]| {
                [x + dx, y + dy]
                    .iter()
                    .all(|to| (0..side as i32).contains(to))
            });
            Vec::from_iter(inside.map(|step @ [dx, dy]| {
                (
                    ((y + dy) * side as i32 + x + dx) as u32,
                    if step == [0, 0] {
                        total
                    } else {
                        -between(step)
                    },
                )
            }))
        };
        Self::from_rows((0..side * side).map(row))
    }

    pub fn len(&self) -> u32 {
        self.offsets.len() as u32 - 1
    }

    pub fn row(&self, row: u32) -> impl Iterator<Item = (u32, f32)> {
        let entries = self.offsets[row as usize] as usize..self.offsets[row as usize + 1] as usize;
        entries.map(|entry| (self.columns[entry], self.values[entry]))
    }

    pub fn diagonal(&self) -> impl Iterator<Item = f32> {
        (0..self.len()).map(|row| {
            self.row(row)
                .find(|entry| entry.0 == row)
                .map_or(0.0, |entry| entry.1)
        })
    }
}
