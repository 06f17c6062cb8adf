//! Takes the user's word that indices are in range and that loops end, for every target at once.

use super::{Arenas, Op, TypeKind};
use crate::base::guard::{Guard, Unguarded};

/// Marks the instructions of the first `functions` functions as if they had been proved safe.
#[inline]
pub const fn unguard(arenas: Arenas<'_>, functions: u32, unguarded: Unguarded) {
    let (clamps, caps) = (
        unguarded.keeps(Guard::IndexClamps),
        unguarded.keeps(Guard::LoopCaps),
    );
    let (values, mut function) = (arenas.values, 0);
    while function < functions as usize {
        let body = arenas.functions[function].body;
        let mut at = body.start as usize;
        while at < body.end as usize {
            match values[at].op {
                Op::Index {
                    base,
                    index,
                    in_range: false,
                } if !clamps => {
                    // A target may refuse a literal index that is out of range, even in dead code.
                    let indexed = &arenas.types[values[base.0 as usize].ty.0 as usize].kind;
                    let in_range = !matches!(values[index.0 as usize].op, Op::Scalar(_))
                        || matches!(indexed, TypeKind::RuntimeArray { .. });
                    values[at].op = Op::Index {
                        base,
                        index,
                        in_range,
                    };
                }
                Op::Loop {
                    continuing, end, ..
                } if !caps => {
                    values[at].op = Op::Loop {
                        continuing,
                        end,
                        bounded: true,
                    };
                }
                _ => {}
            }
            at += 1;
        }
        function += 1;
    }
}
