//! What lanes compute together: derivatives, and subgroup and quad operations.
//!
//! Subgroups and quads are runs of lanes. A quad's are its top left, top right, bottom left and
//! bottom right. What is taken from a lane that is inactive or missing is zero.

use super::Machine;
use super::flow::QUAD;
use super::memory::combine;
use crate::interpreter::number::F32;
use crate::interpreter::plan::{Slot, header};
use crate::ir::{Builtin, List, Value};

/// The bit of a lane's number that says where in its quad it is along an axis.
pub(super) const ALONG_X: usize = 1;
pub(super) const ALONG_Y: usize = 2;

impl Machine<'_, '_> {
    #[inline]
    const fn lane(&self, frame: usize) -> usize {
        self.cells[frame + header::LANE] as usize
    }

    #[inline]
    const fn is_active(&self, lane: usize) -> bool {
        lane < self.lanes && self.cells[lane * self.plan.frame + header::WAITS_AT] == 0
    }

    #[inline]
    const fn of_lane(&self, lane: usize, cell: usize) -> u64 {
        if self.is_active(lane) {
            self.cells[lane * self.plan.frame + cell]
        } else {
            0
        }
    }

    /// How the `f32` at `cell` changes along an axis: in the lane's own row or column, or the first.
    #[inline]
    pub(super) const fn slope(&self, frame: usize, cell: usize, axis: usize, is_fine: bool) -> f64 {
        let low = self.lane(frame) & !(if is_fine { axis } else { QUAD - 1 });
        F32.rounded(F32.real(self.of_lane(low | axis, cell)) - F32.real(self.of_lane(low, cell)))
    }

    /// A derivative that may be either is coarse.
    #[inline]
    pub(super) const fn derivative(&mut self, builtin: Builtin, value: Value, slot: &Slot) {
        use Builtin::*;
        let (is_fine, mut index) = (matches!(builtin, DpdxFine | DpdyFine | FwidthFine), 0);
        while index < slot.len {
            let cell = self.cell(value) + index;
            each_lane!(self, |frame| {
                let x = self.slope(frame, cell, ALONG_X, is_fine);
                let y = self.slope(frame, cell, ALONG_Y, is_fine);
                let result = match builtin {
                    Dpdx | DpdxCoarse | DpdxFine => x,
                    Dpdy | DpdyCoarse | DpdyFine => y,
                    _ => x.abs() + y.abs(),
                };
                self.put(frame, slot.at + index, &F32, F32.nearest(result));
            });
            index += 1;
        }
    }

    #[inline]
    pub(super) const fn subgroup(
        &mut self,
        builtin: Builtin,
        value: Value,
        arguments: List,
        slot: &Slot,
    ) {
        let (operand, mut index) = (self.plan.argument(arguments, 1).at, 0);
        while index < slot.len {
            each_lane!(self, |frame| {
                let (lane, operand) = (self.lane(frame), self.cells[frame + operand] as usize);
                let first = lane / self.subgroup_size * self.subgroup_size;
                self.cells[frame + slot.at + index] = match builtin {
                    Builtin::SubgroupElect => (self.first_active(first) == lane) as u64,
                    Builtin::SubgroupBallot => self.ballot(first, index, self.cell(value)),
                    _ => match self.source_lane(builtin, first, lane - first, operand) {
                        Some(id) if id >= self.subgroup_size => 0,
                        Some(id) => self.of_lane(first + id, self.cell(value) + index),
                        None => {
                            let bits = self.reduce(builtin, value, index, first, lane);
                            self.put(frame, slot.at + index, self.number(value), bits);
                            bits
                        }
                    },
                };
            });
            index += 1;
        }
    }

    #[inline]
    const fn first_active(&self, mut lane: usize) -> usize {
        while !self.is_active(lane) {
            lane += 1;
        }
        lane
    }

    /// One word of the ballot of the subgroup that starts at the lane `first`.
    #[inline]
    const fn ballot(&self, first: usize, word: usize, cell: usize) -> u64 {
        let (mut bits, mut id) = (0, 32 * word);
        while id < self.subgroup_size && id / 32 == word {
            bits |= self.of_lane(first + id, cell) << (id % 32);
            id += 1;
        }
        bits
    }

    /// The id in its subgroup from which a builtin takes the result of `id`, if it only moves values.
    #[inline]
    const fn source_lane(
        &self,
        builtin: Builtin,
        first: usize,
        id: usize,
        operand: usize,
    ) -> Option<usize> {
        Some(match builtin {
            Builtin::QuadBroadcast => id / QUAD * QUAD + operand % QUAD,
            Builtin::QuadSwapX => id ^ ALONG_X,
            Builtin::QuadSwapY => id ^ ALONG_Y,
            Builtin::QuadSwapDiagonal => id ^ ALONG_X ^ ALONG_Y,
            Builtin::SubgroupBroadcast | Builtin::SubgroupShuffle => operand,
            Builtin::SubgroupBroadcastFirst => self.first_active(first) - first,
            Builtin::SubgroupShuffleDown => id.saturating_add(operand),
            Builtin::SubgroupShuffleUp if operand > id => usize::MAX,
            Builtin::SubgroupShuffleUp => id - operand,
            Builtin::SubgroupShuffleXor => id ^ operand,
            _ => return None,
        })
    }

    /// One component of a reduction or scan for `lane`, whose subgroup starts at `first`.
    #[inline]
    const fn reduce(
        &self,
        builtin: Builtin,
        value: Value,
        component: usize,
        first: usize,
        lane: usize,
    ) -> u64 {
        use Builtin::*;
        let (number, cell) = (self.number(value), self.cell(value) + component);
        let end = match builtin {
            SubgroupExclusiveAdd | SubgroupExclusiveMul => lane,
            SubgroupInclusiveAdd | SubgroupInclusiveMul => lane + 1,
            _ => first + self.subgroup_size,
        };
        let mut other = self.first_active(first);
        if other == end {
            return if let SubgroupExclusiveMul = builtin {
                number.one()
            } else {
                0
            };
        }
        let mut result = self.of_lane(other, cell);
        while other + 1 < end {
            other += 1;
            if self.is_active(other) {
                result = combine(builtin, number, result, self.of_lane(other, cell));
            }
        }
        result
    }
}
