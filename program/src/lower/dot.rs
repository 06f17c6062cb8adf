//! The dot product: a dispatch for each piece, and an instruction that adds up their workgroups.

use bytemuck::bytes_of;

use super::Lowerer;
use crate::error::Result;
use crate::kernels::{Code, DOT, DotParams, Word, constant};
use crate::storage::pieces;
use crate::store::Span;
use crate::value::ValueId;

const PER_WORKGROUP: u32 = constant(&DOT, "PER_WORKGROUP");
/// Enough to fill a large GPU. Each leaves a sum that one workgroup must then read.
const MAX_WORKGROUPS: u32 = 1024;

impl Lowerer<'_> {
    pub(super) fn dot(&mut self, result: ValueId, [left, right]: [ValueId; 2]) -> Result<()> {
        let (left, right) = (self.vector_to_read(left)?, self.vector_to_read(right)?);
        // Nothing else takes a register until the last piece has, so theirs are in one run.
        let (first_sum, mut sums) = (self.allocate(&[]), 0);
        for elements in pieces(&[&left, &right], u64::MAX)? {
            let len = (elements.end - elements.start) as u32;
            let workgroups = len.div_ceil(PER_WORKGROUP).min(MAX_WORKGROUPS);
            let (left, first_left) = self.storage.window(&left, elements.clone())?;
            let (right, first_right) = self.storage.window(&right, elements)?;
            let params = DotParams {
                first_left,
                first_right,
                first_register: self.allocate(&vec![0; workgroups as usize]),
                len,
                stride: workgroups * PER_WORKGROUP,
                ..Default::default()
            };
            let buffers = [
                ("params", self.storage.data(bytes_of(&params))),
                ("registers", Span::whole(self.registers.store)),
                ("left", left),
                ("right", right),
            ];
            self.kernel(&DOT, "main", &buffers, workgroups)?;
            sums += workgroups;
        }
        let result = self.result_register(result)?;
        self.instruct(
            self.guard(),
            Code::Sum,
            Word::F32,
            result,
            [first_sum, sums, 0],
        )
    }
}
