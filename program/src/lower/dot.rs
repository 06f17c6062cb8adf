//! The dot product: a dispatch for each piece, and an instruction that adds up their workgroups.
//! If the next operation is the square of either vector, the same dispatches do that too.

use std::ops::Range;

use bytemuck::bytes_of;

use super::Lowerer;
use super::scalars::Register;
use crate::error::Result;
use crate::kernels::{Code, DOT, DotParams, Word, constant};
use crate::operation::Work;
use crate::storage::pieces;
use crate::store::Span;
use crate::value::ValueId;

const PER_WORKGROUP: u32 = constant(&DOT, "PER_WORKGROUP");
/// Enough to fill a large GPU. Each leaves a sum that one workgroup must then read.
const MAX_WORKGROUPS: u32 = 1024;

/// The sums that some nodes' workgroups leave in a run of registers.
pub struct Sums {
    nodes: Range<usize>,
    first: Register,
    count: u32,
}

impl Lowerer<'_> {
    pub(super) fn dot(
        &mut self,
        result: ValueId,
        vectors: [ValueId; 2],
        next: Option<&Work>,
    ) -> Result<()> {
        let Sums { first, count, .. } = match self.square.take() {
            Some(sums) => {
                for node in &mut self.nodes[sums.nodes.clone()] {
                    node.paths.push(self.path.clone());
                }
                sums
            }
            None => {
                let squared = match next {
                    Some(&Work::Dot {
                        vectors: [x, y], ..
                    }) if x == y => vectors.iter().position(|&vector| vector == x),
                    _ => None,
                };
                self.dispatch_dot(vectors, squared)?
            }
        };
        let result = self.result_register(result)?;
        self.instruct(
            self.guard(),
            Code::Sum,
            Word::F32,
            result,
            [first, count, 0],
        )
    }

    /// Gives the sums of the products. Those of the vector with the index `squared` are kept for the
    /// next operation.
    fn dispatch_dot(
        &mut self,
        [left, right]: [ValueId; 2],
        squared: Option<usize>,
    ) -> Result<Sums> {
        let (left, right) = (self.vector_to_read(left)?, self.vector_to_read(right)?);
        let pieces = pieces(&[&left, &right], u64::MAX)?;
        let (entry, runs, [left, right]) = match squared {
            None => ("main", 1, [left, right]),
            Some(0) => ("with_square", 2, [left, right]),
            Some(_) => ("with_square", 2, [right, left]),
        };
        let count = pieces.iter().map(workgroups_for).sum();
        let first = self.allocate(&vec![0; runs * count as usize]);
        let (dispatches, mut first_register) = (pieces.len(), first);
        for elements in pieces {
            let (len, workgroups) = (elements.end - elements.start, workgroups_for(&elements));
            let (left, first_left) = self.storage.window(&left, elements.clone())?;
            let (right, first_right) = self.storage.window(&right, elements)?;
            let params = DotParams {
                first_left,
                first_right,
                first_register,
                len: len as u32,
                stride: workgroups * PER_WORKGROUP,
                first_square: first_register + count,
                ..Default::default()
            };
            let buffers = [
                ("params", self.storage.data(bytes_of(&params))),
                ("registers", Span::whole(self.registers.store)),
                ("left", left),
                ("right", right),
            ];
            self.kernel(&DOT, entry, &buffers, workgroups)?;
            first_register += workgroups;
        }
        let sums = |first| Sums {
            nodes: self.nodes.len() - dispatches..self.nodes.len(),
            first,
            count,
        };
        self.square = squared.map(|_| sums(first + count));
        Ok(sums(first))
    }
}

fn workgroups_for(elements: &Range<u64>) -> u32 {
    let len = (elements.end - elements.start) as u32;
    len.div_ceil(PER_WORKGROUP).min(MAX_WORKGROUPS)
}
