//! Finds data races, whatever the order in which the accesses happened to run.
//!
//! Two accesses are ordered if one invocation makes both, or if one workgroup does with a barrier
//! for that memory between them. Nothing orders two workgroups: WGSL's atomics are relaxed.

use super::Machine;
use crate::interpreter::finding::What;
use crate::interpreter::settings::Fault;

/// The barrier that orders accesses to some memory.
#[derive(Clone, Copy)]
pub enum Scope {
    Workgroup,
    Storage,
    Texture,
}

/// The invocation's number plus one, or 0 for no access; the barriers before; and the instruction.
/// Plain arrays of zeros come from the allocator untouched.
type Access = [u32; 3];

/// The accesses to one scalar or texel that a later one may race with: the last write, and two reads.
/// Those are by different invocations, so that one of them races with a write by any.
pub type Mark = [Access; 3];

impl Machine<'_, '_> {
    #[inline]
    pub(super) const fn synchronise(&mut self, scope: Scope) {
        self.epochs[scope as usize] = self.epochs[scope as usize].wrapping_add(1);
    }

    /// Notes a lane's access to `len` bytes of a resource, if that is watched.
    #[inline]
    pub(super) const fn watch(
        &mut self,
        frame: usize,
        (resource, offset): (usize, usize),
        len: usize,
        writes: bool,
    ) {
        let (grain, marks) = (
            self.resources[resource].grain,
            self.resources[resource].marks.len(),
        );
        if marks == 0 || self.is_helper(frame) {
            return;
        }
        let mut mark = offset >> grain;
        while mark < marks && mark << grain < offset + len {
            self.touch(frame, resource, mark, writes);
            mark += 1;
        }
    }

    #[inline]
    const fn touch(&mut self, frame: usize, resource: usize, mark: usize, writes: bool) {
        let scope = self.resources[resource].scope;
        let access = [
            self.invocation(frame) + 1,
            self.epochs[scope as usize],
            self.at as u32,
        ];
        let [write, read, second_read] = self.resources[resource].marks[mark];
        let (rival, rival_writes) = match writes {
            _ if self.is_unordered(write, access, scope) => (write, true),
            true if self.is_unordered(read, access, scope) => (read, false),
            true => (second_read, false),
            false => ([0; 3], false),
        };
        if self.is_unordered(rival, access, scope) {
            let what = What::Race {
                variable: self.resources[resource].name,
                writes,
                rival: rival[0] - 1,
                rival_at: rival[2],
                rival_writes,
            };
            self.fault(frame, Fault::Race, what);
        }
        let kept = match writes {
            true => 0,
            false if self.is_unordered(read, access, scope) => 2,
            false => 1,
        };
        self.resources[resource].marks[mark][kept] = access;
    }

    #[inline]
    const fn is_unordered(&self, earlier: Access, later: Access, scope: Scope) -> bool {
        if earlier[0] > self.first_invocation {
            earlier[0] != later[0] && earlier[1] == later[1]
        } else {
            // An earlier workgroup had workgroup memory of its own.
            earlier[0] != 0 && !matches!(scope, Scope::Workgroup)
        }
    }
}
