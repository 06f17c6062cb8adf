//! The components of vectors that some drivers cannot reach through a pointer of their own. The
//! whole vector is loaded instead, and for a store it is written back.
//!
//! | Access | Fault |
//! |---|---|
//! | A load from a uniform | Some Qualcomm drivers get it wrong. |
//! | A computed index, in function or private memory | NVIDIA's driver 580 can crash. |
//! | A store there, unless the vector is a whole local | That driver can lose it, if the vector is a matrix's column. |

use super::place::ID_BITS;
use super::spec::op;
use super::{Emitter, Id};
use crate::ir::{Op, Space, Value};

impl Emitter<'_> {
    /// The value of `place`, a component of `vector`, unless its own pointer will do.
    #[inline]
    pub(super) const fn load_component(&mut self, place: Value, vector: Value) -> Option<Id> {
        let (inst, lane) = (&self.values[place.0 as usize], self.constant_lane(place));
        let (opcode, lane) = match (lane, inst.space) {
            (Some(lane), Space::Uniform) => (op::COMPOSITE_EXTRACT, lane),
            (Some(_), _) => return None,
            (None, _) => (
                op::VECTOR_EXTRACT_DYNAMIC,
                self.ids[place.0 as usize] & ID_BITS,
            ),
        };
        let (_, whole) = self.load_vector(vector);
        Some(self.op2(opcode, inst.ty, whole, lane))
    }

    /// Stores to `place`, a component of `vector`, unless its own pointer will do.
    #[inline]
    pub(super) const fn store_component(&mut self, place: Value, vector: Value, value: Id) -> bool {
        let (inst, lane) = (&self.values[vector.0 as usize], self.constant_lane(place));
        if let (Some(_), Op::Var { .. }) = (lane, inst.op) {
            return false;
        }
        let ty = inst.ty;
        let (pointer, whole) = self.load_vector(vector);
        let changed = match lane {
            Some(lane) => self.op3(op::COMPOSITE_INSERT, ty, value, whole, lane),
            None => {
                let lane = self.ids[place.0 as usize] & ID_BITS;
                self.op3(op::VECTOR_INSERT_DYNAMIC, ty, whole, value, lane)
            }
        };
        self.code.put2(op::STORE, pointer, changed);
        true
    }

    #[inline]
    const fn constant_lane(&self, place: Value) -> Option<u32> {
        if let Op::Index {
            index,
            in_range: true,
            ..
        } = self.values[place.0 as usize].op
            && let Op::Scalar(lane) = self.values[index.0 as usize].op
        {
            Some(lane as u32)
        } else {
            None
        }
    }

    /// A pointer to the place `vector`, and its value.
    #[inline]
    const fn load_vector(&mut self, vector: Value) -> (Id, Id) {
        let step = self.ids[vector.0 as usize];
        let pointer = self.pointer(vector);
        // Another component may yet be reached through this step.
        self.ids[vector.0 as usize] = step;
        let ty = self.values[vector.0 as usize].ty;
        (pointer, self.op1(op::LOAD, ty, pointer))
    }
}
