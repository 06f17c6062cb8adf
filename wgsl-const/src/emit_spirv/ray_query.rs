//! Ray queries.
//!
//! Vulkan leaves a query undefined if it is given a bad ray or asked something at the wrong time. So
//! each query has two more variables, with the next two ids: how far it has come, and where its ray
//! ends. A call that would be undefined does nothing, and gives zeros. naga's guards do the same.

use super::constants::Key;
use super::extensions::Extended;
use super::flow::Branch;
use super::spec::{class, intersection, op};
use super::types::VEC3_U32;
use super::{Emitter, Id};
use crate::ir::{Builtin, List, Scalar, Space, TypeId, TypeKind};

/// How far a query has come.
#[derive(Clone, Copy)]
enum Progress {
    /// It has no ray.
    Idle,
    /// It has a ray, and has not proceeded.
    Ready,
    /// It has stopped at a candidate.
    Candidate,
    /// It has found all that it will.
    Finished,
}

/// The variables of one query.
#[derive(Clone, Copy)]
struct Query {
    object: Id,
    progress: Id,
    t_max: Id,
}

impl Query {
    #[inline]
    const fn at(object: Id) -> Self {
        Self {
            object,
            progress: object + 1,
            t_max: object + 2,
        }
    }
}

/// One of a query's two intersections, with SPIR-V's number for it.
#[derive(Clone, Copy)]
enum Which {
    Candidate = 0,
    Committed = 1,
}

/// The values of `RayIntersection::kind`. SPIR-V numbers a committed intersection alike.
mod kind {
    pub const NONE: u32 = 0;
    pub const TRIANGLE: u32 = 1;
    pub const AABB: u32 = 3;
}

/// SPIR-V's type of a candidate that is a triangle.
const CANDIDATE_TRIANGLE: u32 = 0;

/// The flags that have a name.
const RAY_FLAGS: u32 = 0x3ff;

/// Of each of these sets of flags a ray may have one: the four about opacity; skipping triangles and
/// culling either face; and skipping triangles and skipping boxes.
const EXCLUSIVE_FLAGS: [u32; 3] = [0xc3, 0x130, 0x300];

/// The bits of an `f32` that are all set in an infinity or a NaN.
const EXPONENT: u32 = 0x7f80_0000;

/// What reads each member of `RayIntersection` after `kind`.
const MEMBERS: [u32; 10] = {
    use intersection::*;
    [
        T,
        INSTANCE_CUSTOM_INDEX,
        INSTANCE_ID,
        INSTANCE_SHADER_BINDING_TABLE_RECORD_OFFSET,
        GEOMETRY_INDEX,
        PRIMITIVE_INDEX,
        BARYCENTRICS,
        FRONT_FACE,
        OBJECT_TO_WORLD,
        WORLD_TO_OBJECT,
    ]
};

impl Emitter<'_> {
    /// The type of a ray query or acceleration structure, whether or not it has `vertex_return`.
    #[inline]
    pub(super) const fn ray_type(&mut self, opcode: u32) -> Id {
        let id = self.intern(Key::Opaque, 0, opcode);
        if self.interner.is_new {
            self.require_extended(Extended::RayQuery);
            self.declarations.put1(opcode, id);
        }
        id
    }

    /// Declares a query, which is idle each time its `var` is reached.
    #[inline]
    pub(super) const fn ray_query_variable(&mut self, ty: TypeId) -> Id {
        let object = self.pointer_type(ty, Space::Function);
        let word = self.pointer_type(TypeId::U32, Space::Function);
        let float = self.pointer_type(TypeId::F32, Space::Function);
        let query = Query::at(self.fresh(3));
        self.locals
            .put3(op::VARIABLE, object, query.object, class::FUNCTION);
        self.locals
            .put3(op::VARIABLE, word, query.progress, class::FUNCTION);
        self.locals
            .put3(op::VARIABLE, float, query.t_max, class::FUNCTION);
        self.set_progress(query, Progress::Idle);
        query.object
    }

    #[inline]
    pub(super) const fn ray_query(&mut self, builtin: Builtin, arguments: List, ty: TypeId) -> Id {
        let variable = self.values[self.argument(arguments, 0).0 as usize].root;
        let query = Query::at(self.ids[variable.0 as usize]);
        match builtin {
            Builtin::RayQueryProceed => return self.proceed(query),
            Builtin::RayQueryGetCandidateIntersection => {
                return self.intersection(query, Which::Candidate, ty);
            }
            Builtin::RayQueryGetCommittedIntersection => {
                return self.intersection(query, Which::Committed, ty);
            }
            Builtin::GetCandidateHitVertexPositions => {
                return self.corners(query, Which::Candidate, ty);
            }
            Builtin::GetCommittedHitVertexPositions => {
                return self.corners(query, Which::Committed, ty);
            }
            Builtin::RayQueryInitialize => self.initialize(query, arguments),
            Builtin::RayQueryGenerateIntersection => {
                let distance = self.value(self.argument(arguments, 1));
                self.generate_intersection(query, distance);
            }
            Builtin::RayQueryConfirmIntersection => {
                let branch = self.begin_if_kind(query, Which::Candidate, kind::TRIANGLE);
                self.code
                    .put1(op::RAY_QUERY_CONFIRM_INTERSECTION, query.object);
                self.end_branch(branch);
            }
            _ => {
                let branch = self.begin_if_progress(query, Progress::Candidate);
                self.code.put1(op::RAY_QUERY_TERMINATE, query.object);
                self.end_branch(branch);
            }
        }
        0
    }

    #[inline]
    const fn set_progress(&mut self, query: Query, progress: Progress) {
        let progress = self.uint(progress as u32);
        self.code.put2(op::STORE, query.progress, progress);
    }

    /// Compares a `u32` with a number.
    #[inline]
    const fn compare_word(&mut self, opcode: u32, word: Id, number: u32) -> Id {
        let number = self.uint(number);
        self.op2(opcode, TypeId::BOOL, word, number)
    }

    #[inline]
    const fn both(&mut self, first: Id, second: Id) -> Id {
        self.op2(op::LOGICAL_AND, TypeId::BOOL, first, second)
    }

    /// Whether `low <= middle <= high`, and so none is a NaN.
    #[inline]
    const fn ascend(&mut self, low: Id, middle: Id, high: Id) -> Id {
        let first = self.op2(op::F_ORD_LESS_THAN_EQUAL, TypeId::BOOL, low, middle);
        let second = self.op2(op::F_ORD_LESS_THAN_EQUAL, TypeId::BOOL, middle, high);
        self.both(first, second)
    }

    /// Looks at the bits of a `vec3f`, since a driver may assume that floats are finite.
    #[inline]
    const fn is_finite(&mut self, vector: Id) -> Id {
        let (bits, full) = (self.op1(op::BITCAST, VEC3_U32, vector), self.uint(EXPONENT));
        let full = self.splat_constant(VEC3_U32, full);
        let exponents = self.op2(op::BITWISE_AND, VEC3_U32, bits, full);
        let each = self.op2(
            op::I_NOT_EQUAL,
            TypeId::vector(Scalar::Bool, 3),
            exponents,
            full,
        );
        self.op1(op::ALL, TypeId::BOOL, each)
    }

    #[inline]
    const fn initialize(&mut self, query: Query, arguments: List) {
        const VEC3: TypeId = TypeId::vector(Scalar::F32, 3);
        let (scene, ray) = (
            self.argument(arguments, 1),
            self.value(self.argument(arguments, 2)),
        );
        let flags = self.op2(op::COMPOSITE_EXTRACT, TypeId::U32, ray, 0);
        let flags = self.with_number(op::BITWISE_AND, flags, RAY_FLAGS);
        let mask = self.op2(op::COMPOSITE_EXTRACT, TypeId::U32, ray, 1);
        let t_min = self.op2(op::COMPOSITE_EXTRACT, TypeId::F32, ray, 2);
        let t_max = self.op2(op::COMPOSITE_EXTRACT, TypeId::F32, ray, 3);
        let origin = self.op2(op::COMPOSITE_EXTRACT, VEC3, ray, 4);
        let direction = self.op2(op::COMPOSITE_EXTRACT, VEC3, ray, 5);

        let zero = self.small(TypeId::F32, 0);
        let (starts, points) = (self.is_finite(origin), self.is_finite(direction));
        let (is_finite, is_ordered) = (self.both(starts, points), self.ascend(zero, t_min, t_max));
        let mut is_valid = self.both(is_finite, is_ordered);
        let mut sets = EXCLUSIVE_FLAGS.as_slice();
        while let [set, rest @ ..] = sets {
            let chosen = self.with_number(op::BITWISE_AND, flags, *set);
            let count = self.op1(op::BIT_COUNT, TypeId::U32, chosen);
            let is_alone = self.compare_word(op::U_LESS_THAN, count, 2);
            (is_valid, sets) = (self.both(is_valid, is_alone), rest);
        }

        let branch = self.begin_branch(is_valid, true);
        let handle = self.handle(scene);
        let scene = self.load_handle(handle, self.values[scene.0 as usize].ty);
        self.code.put8(
            op::RAY_QUERY_INITIALIZE,
            query.object,
            scene,
            flags,
            mask,
            origin,
            t_min,
            direction,
            t_max,
        );
        self.code.put2(op::STORE, query.t_max, t_max);
        self.set_progress(query, Progress::Ready);
        self.end_branch(branch);
    }

    #[inline]
    const fn proceed(&mut self, query: Query) -> Id {
        let progress = self.op1(op::LOAD, TypeId::U32, query.progress);
        let has_ray = self.compare_word(op::I_NOT_EQUAL, progress, Progress::Idle as u32);
        let has_more = self.compare_word(op::I_NOT_EQUAL, progress, Progress::Finished as u32);
        let is_under_way = self.both(has_ray, has_more);
        let branch = self.begin_branch(is_under_way, true);
        let found = self.op1(op::RAY_QUERY_PROCEED, TypeId::BOOL, query.object);
        let (stopped, finished) = (
            self.uint(Progress::Candidate as u32),
            self.uint(Progress::Finished as u32),
        );
        let progress = self.op3(op::SELECT, TypeId::U32, found, stopped, finished);
        self.code.put2(op::STORE, query.progress, progress);
        self.end_branch_or_zero(branch, TypeId::BOOL, found)
    }

    #[inline]
    const fn end_branch_or_zero(&mut self, branch: Branch, ty: TypeId, taken: Id) -> Id {
        let zero = self.null(ty);
        self.end_branch_with(branch, ty, taken, zero)
    }

    #[inline]
    const fn begin_if_progress(&mut self, query: Query, wanted: Progress) -> Branch {
        let progress = self.op1(op::LOAD, TypeId::U32, query.progress);
        let is_there = self.compare_word(op::I_EQUAL, progress, wanted as u32);
        self.begin_branch(is_there, true)
    }

    /// Reads a property of an intersection.
    #[inline]
    const fn read(&mut self, opcode: u32, ty: TypeId, query: Query, which: Which) -> Id {
        let which = self.uint(which as u32);
        self.op2(opcode, ty, query.object, which)
    }

    /// Reads it only if `condition` holds, and else gives zero.
    #[inline]
    const fn read_if(
        &mut self,
        condition: Id,
        opcode: u32,
        ty: TypeId,
        query: Query,
        which: Which,
    ) -> Id {
        let branch = self.begin_branch(condition, true);
        let value = self.read(opcode, ty, query, which);
        self.end_branch_or_zero(branch, ty, value)
    }

    /// The [`kind`] of an intersection, which is none unless the query has come to it.
    #[inline]
    const fn kind(&mut self, query: Query, which: Which) -> Id {
        let branch = self.begin_if_progress(
            query,
            match which {
                Which::Candidate => Progress::Candidate,
                Which::Committed => Progress::Finished,
            },
        );
        let mut found = self.read(intersection::TYPE, TypeId::U32, query, which);
        if let Which::Candidate = which {
            let is_triangle = self.compare_word(op::I_EQUAL, found, CANDIDATE_TRIANGLE);
            let (triangle, aabb) = (self.uint(kind::TRIANGLE), self.uint(kind::AABB));
            found = self.op3(op::SELECT, TypeId::U32, is_triangle, triangle, aabb);
        }
        self.end_branch_or_zero(branch, TypeId::U32, found)
    }

    #[inline]
    const fn begin_if_kind(&mut self, query: Query, which: Which, wanted: u32) -> Branch {
        let found = self.kind(query, which);
        let is_wanted = self.compare_word(op::I_EQUAL, found, wanted);
        self.begin_branch(is_wanted, true)
    }

    /// A `RayIntersection`, of type `ty`. Only a triangle has sides and barycentrics, and a candidate
    /// that is a box has no distance.
    #[inline]
    const fn intersection(&mut self, query: Query, which: Which, ty: TypeId) -> Id {
        let TypeKind::Struct { members, .. } = self.types[ty.0 as usize].kind else {
            unreachable!()
        };
        let found = self.kind(query, which);
        let exists = self.compare_word(op::I_NOT_EQUAL, found, kind::NONE);
        let branch = self.begin_branch(exists, true);
        let is_triangle = self.compare_word(op::I_EQUAL, found, kind::TRIANGLE);
        let (mark, mut index) = (self.stack.len, 0);
        self.stack.word(found);
        while index < MEMBERS.len() {
            let (opcode, part) = (
                MEMBERS[index],
                self.module.members[members.start as usize + 1 + index].ty,
            );
            let value = match (opcode, which) {
                (intersection::BARYCENTRICS | intersection::FRONT_FACE, _)
                | (intersection::T, Which::Candidate) => {
                    self.read_if(is_triangle, opcode, part, query, which)
                }
                _ => self.read(opcode, part, query, which),
            };
            self.stack.word(value);
            index += 1;
        }
        let whole = self.op_from_stack(op::COMPOSITE_CONSTRUCT, ty, mark);
        self.end_branch_or_zero(branch, ty, whole)
    }

    #[inline]
    const fn corners(&mut self, query: Query, which: Which, ty: TypeId) -> Id {
        self.require_extended(Extended::RayQueryPositionFetch);
        let branch = self.begin_if_kind(query, which, kind::TRIANGLE);
        let corners = self.read(intersection::TRIANGLE_VERTEX_POSITIONS, ty, query, which);
        self.end_branch_or_zero(branch, ty, corners)
    }

    /// The hit must lie between the start of the ray and the nearest hit so far.
    #[inline]
    const fn generate_intersection(&mut self, query: Query, distance: Id) {
        let in_box = self.begin_if_kind(query, Which::Candidate, kind::AABB);
        let t_min = self.op1(op::RAY_QUERY_GET_RAY_T_MIN, TypeId::F32, query.object);
        let t_max = self.op1(op::LOAD, TypeId::F32, query.t_max);
        let committed = self.read(intersection::TYPE, TypeId::U32, query, Which::Committed);
        let has_hit = self.compare_word(op::I_NOT_EQUAL, committed, kind::NONE);
        let nearest = self.read_if(
            has_hit,
            intersection::T,
            TypeId::F32,
            query,
            Which::Committed,
        );
        let limit = self.op3(op::SELECT, TypeId::F32, has_hit, nearest, t_max);
        let is_within = self.ascend(t_min, distance, limit);
        let within = self.begin_branch(is_within, true);
        self.code
            .put2(op::RAY_QUERY_GENERATE_INTERSECTION, query.object, distance);
        self.end_branch(within);
        self.end_branch(in_box);
    }
}
