//! The sparse product, in blocks.
//!
//! Only the GPU knows which rows have their entries in which chunk. So there is a block for every
//! piece of the rows, of the entries and of the source, and each adds its share to the output.

use std::ops::Range;

use bytemuck::bytes_of;

use super::Lowerer;
use crate::SparseMatrix;
use crate::error::{Result, ensure};
use crate::kernels::{SPARSE, SparseParams, constant};
use crate::storage::{Layout, ensure_same_length, pieces};
use crate::store::WORD;
use crate::value::ValueId;

const TILE: u32 = constant(&SPARSE, "TILE");
const LANES: u32 = constant(&SPARSE, "LANES");
const CUT_BYTES: u64 = SPARSE
    .reflection()
    .resource("cuts")
    .runtime_stride()
    .unwrap() as u64;

struct Operands {
    offsets: Layout,
    /// All offsets but the first.
    ends: Layout,
    columns: Layout,
    values: Layout,
    source: Layout,
}

impl Lowerer<'_> {
    pub(super) fn sparse_product(
        &mut self,
        output: ValueId,
        matrix: &SparseMatrix,
        source: ValueId,
    ) -> Result<()> {
        let offsets = self.vector_to_read(matrix.offsets.id)?;
        let operands = Operands {
            ends: offsets.tail(),
            offsets,
            columns: self.vector_to_read(matrix.columns.id)?,
            values: self.vector_to_read(matrix.values.id)?,
            source: self.vector_to_read(source)?,
        };
        let output = self.vector_to_write(output)?;
        let Operands {
            offsets,
            columns,
            values,
            source,
            ..
        } = &operands;
        let [height, width] = matrix.size.map(u64::from);
        for (layout, needed) in [(offsets, height + 1), (&output, height), (source, width)] {
            let (name, len) = (&layout.name, layout.len());
            ensure!(
                len == needed,
                Length,
                "`{name}` has {len} elements, but a {height}x{width} matrix needs {needed}"
            );
        }
        ensure_same_length(&[columns, values])?;
        ensure!(
            u32::try_from(values.len()).is_ok(),
            Limit,
            "the matrix has more entries than a `u32` offset can count"
        );

        if values.len() == 0 || width == 0 {
            self.zero_vector(&output)
        } else if output.spans().any(|span| {
            [offsets, columns, values, source]
                .iter()
                .any(|input| input.uses(span.store))
        }) {
            // No dispatch may read a buffer that it writes, and the output is the least to copy.
            let result = self.storage.scratch_vector(&output.name, WORD, height)?;
            self.blocks(&result, &operands)?;
            self.copy_vector(&output, &result)
        } else {
            self.blocks(&output, &operands)
        }
    }

    fn blocks(&mut self, output: &Layout, operands: &Operands) -> Result<()> {
        // The rows and the entries share the tiles of one dispatch, and are counted in 32 bits.
        let most = (self.max_workgroups() * u64::from(TILE)).min(i32::MAX as u64) / 2;
        let entries = pieces(&[&operands.columns, &operands.values], most)?;
        let columns = pieces(&[&operands.source], u64::MAX)?;
        for rows in pieces(&[&operands.ends, output], most)? {
            for entries in &entries {
                self.block_row(output, operands, &rows, entries, &columns)?;
            }
        }
        Ok(())
    }

    /// The blocks of some rows and entries, which have the same tiles whatever their columns.
    fn block_row(
        &mut self,
        output: &Layout,
        operands: &Operands,
        rows: &Range<u64>,
        entries: &Range<u64>,
        column_pieces: &[Range<u64>],
    ) -> Result<()> {
        let count = |range: &Range<u64>| (range.end - range.start) as u32;
        let tiles = (count(rows) + count(entries)).div_ceil(TILE);
        let cuts = self
            .storage
            .scratch("cuts", (u64::from(tiles) + 1) * CUT_BYTES);
        let carries = self.storage.scratch("carries", u64::from(tiles) * WORD);
        let (start, first_start) = self
            .storage
            .window(&operands.offsets, rows.start..rows.start + 1)?;
        let (ends, first_end) = self.storage.window(&operands.ends, rows.clone())?;
        let (columns, first_column) = self.storage.window(&operands.columns, entries.clone())?;
        let (values, first_value) = self.storage.window(&operands.values, entries.clone())?;
        let (output, first_output) = self.storage.window(output, rows.clone())?;
        for piece in column_pieces {
            let (source, first_source) = self.storage.window(&operands.source, piece.clone())?;
            let params = SparseParams {
                rows: count(rows),
                tiles,
                entry: entries.start as u32,
                entries: count(entries),
                column: piece.start as u32,
                columns: count(piece),
                first_start,
                first_end,
                first_column,
                first_value,
                first_source,
                first_output,
                adds: (entries.start > 0 || piece.start > 0).into(),
                ..Default::default()
            };
            let buffers = [
                ("params", self.storage.data(bytes_of(&params))),
                ("start", start),
                ("ends", ends),
                ("columns", columns),
                ("values", values),
                ("source", source),
                ("output", output),
                ("new_cuts", cuts),
                ("cuts", cuts),
                ("carries", carries),
            ];
            if piece.start == 0 {
                self.kernel(&SPARSE, "divide", &buffers, (tiles + 1).div_ceil(LANES))?;
                self.nodes.last_mut().expect("it was just added").prepares = true;
            }
            self.kernel(&SPARSE, "multiply", &buffers, tiles)?;
            if tiles > 1 {
                self.kernel(&SPARSE, "carry", &buffers, tiles.div_ceil(LANES))?;
            }
        }
        Ok(())
    }
}
