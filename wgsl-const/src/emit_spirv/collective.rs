//! The builtins that work on memory or across invocations: lengths and views, atomics, barriers and
//! subgroup operations.

use super::builtin::by_type;
use super::entry::carried;
use super::extensions::Extended;
use super::spec::{capability, group, op, scope, semantics};
use super::{Emitter, Id};
use crate::ir::{Builtin, FAMILIES, Family, List, Space, TypeId, TypeKind, Value};

/// What a subgroup instruction takes beside its value.
#[derive(Clone, Copy)]
enum Extra {
    Nothing,
    /// A group operation, before the value.
    Operation(u32),
    /// The second argument, which names an invocation, as a `u32`.
    Invocation,
    /// The same, as a constant.
    FixedInvocation,
    /// A direction in a quad.
    Direction(u32),
}

/// The instruction for a subgroup builtin with a result of type `ty`, and the capability it needs.
#[inline]
const fn subgroup_instruction(builtin: Builtin, ty: TypeId) -> (u32, Extra, u32) {
    use Builtin::*;
    use Extra::*;
    use capability::{
        GROUP_NON_UNIFORM_ARITHMETIC as ARITHMETIC, GROUP_NON_UNIFORM_BALLOT as BALLOT,
        GROUP_NON_UNIFORM_QUAD as QUAD, GROUP_NON_UNIFORM_SHUFFLE as SHUFFLE,
        GROUP_NON_UNIFORM_SHUFFLE_RELATIVE as RELATIVE, GROUP_NON_UNIFORM_VOTE as VOTE,
    };
    let add = by_type(
        ty,
        op::GROUP_NON_UNIFORM_F_ADD,
        op::GROUP_NON_UNIFORM_I_ADD,
        op::GROUP_NON_UNIFORM_I_ADD,
    );
    let mul = by_type(
        ty,
        op::GROUP_NON_UNIFORM_F_MUL,
        op::GROUP_NON_UNIFORM_I_MUL,
        op::GROUP_NON_UNIFORM_I_MUL,
    );
    let min = by_type(
        ty,
        op::GROUP_NON_UNIFORM_F_MIN,
        op::GROUP_NON_UNIFORM_S_MIN,
        op::GROUP_NON_UNIFORM_U_MIN,
    );
    let max = by_type(
        ty,
        op::GROUP_NON_UNIFORM_F_MAX,
        op::GROUP_NON_UNIFORM_S_MAX,
        op::GROUP_NON_UNIFORM_U_MAX,
    );
    let reduce = Operation(group::REDUCE);
    match builtin {
        SubgroupAdd => (add, reduce, ARITHMETIC),
        SubgroupExclusiveAdd => (add, Operation(group::EXCLUSIVE_SCAN), ARITHMETIC),
        SubgroupInclusiveAdd => (add, Operation(group::INCLUSIVE_SCAN), ARITHMETIC),
        SubgroupMul => (mul, reduce, ARITHMETIC),
        SubgroupExclusiveMul => (mul, Operation(group::EXCLUSIVE_SCAN), ARITHMETIC),
        SubgroupInclusiveMul => (mul, Operation(group::INCLUSIVE_SCAN), ARITHMETIC),
        SubgroupMin => (min, reduce, ARITHMETIC),
        SubgroupMax => (max, reduce, ARITHMETIC),
        SubgroupAnd => (op::GROUP_NON_UNIFORM_BITWISE_AND, reduce, ARITHMETIC),
        SubgroupOr => (op::GROUP_NON_UNIFORM_BITWISE_OR, reduce, ARITHMETIC),
        SubgroupXor => (op::GROUP_NON_UNIFORM_BITWISE_XOR, reduce, ARITHMETIC),
        SubgroupAll => (op::GROUP_NON_UNIFORM_ALL, Nothing, VOTE),
        SubgroupAny => (op::GROUP_NON_UNIFORM_ANY, Nothing, VOTE),
        SubgroupBallot => (op::GROUP_NON_UNIFORM_BALLOT, Nothing, BALLOT),
        SubgroupBroadcast => (op::GROUP_NON_UNIFORM_BROADCAST, FixedInvocation, BALLOT),
        SubgroupBroadcastFirst => (op::GROUP_NON_UNIFORM_BROADCAST_FIRST, Nothing, BALLOT),
        SubgroupShuffle => (op::GROUP_NON_UNIFORM_SHUFFLE, Invocation, SHUFFLE),
        SubgroupShuffleXor => (op::GROUP_NON_UNIFORM_SHUFFLE_XOR, Invocation, SHUFFLE),
        SubgroupShuffleUp => (op::GROUP_NON_UNIFORM_SHUFFLE_UP, Invocation, RELATIVE),
        SubgroupShuffleDown => (op::GROUP_NON_UNIFORM_SHUFFLE_DOWN, Invocation, RELATIVE),
        QuadBroadcast => (op::GROUP_NON_UNIFORM_QUAD_BROADCAST, FixedInvocation, QUAD),
        QuadSwapX => (op::GROUP_NON_UNIFORM_QUAD_SWAP, Direction(0), QUAD),
        QuadSwapY => (op::GROUP_NON_UNIFORM_QUAD_SWAP, Direction(1), QUAD),
        QuadSwapDiagonal => (op::GROUP_NON_UNIFORM_QUAD_SWAP, Direction(2), QUAD),
        _ => panic!("every subgroup builtin has an instruction"),
    }
}

impl Emitter<'_> {
    #[inline]
    pub(super) const fn operation(
        &mut self,
        builtin: Builtin,
        arguments: List,
        ty: TypeId,
        call: Value,
    ) -> Id {
        match builtin {
            Builtin::ArrayLength => self.array_length(self.argument(arguments, 0)),
            Builtin::BufferLength => self.buffer_length(self.argument(arguments, 0)),
            Builtin::BufferView | Builtin::BufferArrayView => self.buffer_view(call, arguments),
            Builtin::WorkgroupBarrier => self.barrier(semantics::WORKGROUP_MEMORY),
            Builtin::StorageBarrier => self.barrier(semantics::UNIFORM_MEMORY),
            Builtin::TextureBarrier => self.barrier(semantics::IMAGE_MEMORY),
            Builtin::SubgroupBarrier => self.subgroup_barrier(),
            Builtin::WorkgroupUniformLoad => {
                let place = self.argument(arguments, 0);
                self.barrier(semantics::WORKGROUP_MEMORY);
                let value = match self.type_of(place).kind {
                    TypeKind::Atomic(_) => self.atomic(Builtin::AtomicLoad, arguments, ty),
                    _ => self.load(place),
                };
                self.barrier(semantics::WORKGROUP_MEMORY);
                value
            }
            _ if matches!(FAMILIES[builtin as usize], Family::Atomic) => {
                self.atomic(builtin, arguments, ty)
            }
            _ if matches!(FAMILIES[builtin as usize], Family::Ray) => {
                self.ray_query(builtin, arguments, ty)
            }
            _ => self.subgroup(builtin, arguments, ty),
        }
    }

    /// A barrier for the workgroup. It has no result, so this gives 0.
    #[inline]
    pub(super) const fn barrier(&mut self, memory: u32) -> Id {
        self.barrier_semantics |= memory;
        let (workgroup, order) = (
            self.uint(scope::WORKGROUP),
            self.uint(memory | semantics::ACQUIRE_RELEASE),
        );
        self.code
            .put3(op::CONTROL_BARRIER, workgroup, workgroup, order);
        0
    }

    /// A barrier for the subgroup, over workgroup memory as in wgpu.
    #[inline]
    const fn subgroup_barrier(&mut self) -> Id {
        self.require(capability::GROUP_NON_UNIFORM);
        let subgroup = self.uint(scope::SUBGROUP);
        let order = self.uint(semantics::WORKGROUP_MEMORY | semantics::ACQUIRE_RELEASE);
        self.code
            .put3(op::CONTROL_BARRIER, subgroup, subgroup, order);
        0
    }

    #[inline]
    pub(super) const fn atomic_scope(&mut self, space: Space) -> Id {
        self.uint(if let Space::Workgroup = space {
            scope::WORKGROUP
        } else {
            scope::DEVICE
        })
    }

    #[inline]
    const fn atomic(&mut self, builtin: Builtin, arguments: List, ty: TypeId) -> Id {
        let place = self.argument(arguments, 0);
        let space = self.values[place.0 as usize].space;
        let (pointer, scope, relaxed) =
            (self.pointer(place), self.atomic_scope(space), self.uint(0));
        match self.values[place.0 as usize].ty {
            TypeId::ATOMIC_I64 | TypeId::ATOMIC_U64 => self.require(capability::INT64_ATOMICS),
            TypeId::ATOMIC_F32 if matches!(space, Space::Workgroup) => {
                return self.workgroup_float(arguments, pointer);
            }
            _ => {}
        }
        if let Builtin::AtomicLoad = builtin {
            return self.op3(op::ATOMIC_LOAD, ty, pointer, scope, relaxed);
        }
        let operand = self.argument(arguments, 1);
        let (integer, operand) = (self.values[operand.0 as usize].ty, self.value(operand));
        let mask = self.begin_write(space);
        let result = match builtin {
            Builtin::AtomicStore => {
                self.code
                    .put4(op::ATOMIC_STORE, pointer, scope, relaxed, operand);
                self.end_write(mask);
                return 0;
            }
            Builtin::AtomicCompareExchangeWeak => {
                let new = self.value(self.argument(arguments, 2));
                let operands = [pointer, scope, relaxed, relaxed, new, operand, 0, 0];
                let old = self.op_with(op::ATOMIC_COMPARE_EXCHANGE, integer, operands, 6);
                let exchanged = self.op2(op::I_EQUAL, TypeId::BOOL, old, operand);
                self.op2(op::COMPOSITE_CONSTRUCT, ty, old, exchanged)
            }
            Builtin::AtomicAdd | Builtin::AtomicSub if matches!(ty, TypeId::F32) => {
                self.require_extended(Extended::AtomicFloat32Add);
                let addend = match builtin {
                    Builtin::AtomicSub => self.op1(op::F_NEGATE, ty, operand),
                    _ => operand,
                };
                self.op4(op::ATOMIC_F_ADD, ty, pointer, scope, relaxed, addend)
            }
            _ => {
                let opcode = match builtin {
                    Builtin::AtomicAdd => op::ATOMIC_I_ADD,
                    Builtin::AtomicSub => op::ATOMIC_I_SUB,
                    Builtin::AtomicMin => by_type(ty, 0, op::ATOMIC_S_MIN, op::ATOMIC_U_MIN),
                    Builtin::AtomicMax => by_type(ty, 0, op::ATOMIC_S_MAX, op::ATOMIC_U_MAX),
                    Builtin::AtomicAnd => op::ATOMIC_AND,
                    Builtin::AtomicOr => op::ATOMIC_OR,
                    Builtin::AtomicXor => op::ATOMIC_XOR,
                    _ => op::ATOMIC_EXCHANGE,
                };
                self.op4(opcode, ty, pointer, scope, relaxed, operand)
            }
        };
        let Some(branch) = mask else { return result };
        let mut skipped = self.null(ty);
        if let Builtin::AtomicCompareExchangeWeak = builtin {
            // A loop that retries until the exchange is made must end in a discarded invocation too.
            let (type_id, old, done) = (
                self.plain_type(ty),
                self.null(integer),
                self.scalar(TypeId::BOOL, 1),
            );
            skipped = self.fresh(1);
            self.declarations
                .put4(op::CONSTANT_COMPOSITE, type_id, skipped, old, done);
        }
        self.end_branch_with(branch, ty, result, skipped)
    }

    /// Loads or stores an `atomic<f32>` in workgroup memory. It has no other operation there, and wgpu
    /// does not enable the device feature for atomic ones.
    #[inline]
    const fn workgroup_float(&mut self, arguments: List, pointer: Id) -> Id {
        if arguments.len() == 1 {
            return self.op1(op::LOAD, TypeId::F32, pointer);
        }
        let value = self.value(self.argument(arguments, 1));
        self.code.put2(op::STORE, pointer, value);
        0
    }

    #[inline]
    const fn subgroup(&mut self, builtin: Builtin, arguments: List, ty: TypeId) -> Id {
        let scope = self.uint(scope::SUBGROUP);
        if let Builtin::SubgroupElect = builtin {
            self.require(capability::GROUP_NON_UNIFORM);
            return self.op1(op::GROUP_NON_UNIFORM_ELECT, ty, scope);
        }
        let (opcode, extra, capability) = subgroup_instruction(builtin, ty);
        self.require(capability);
        let wide = carried(ty);
        let value = self.value(self.argument(arguments, 0));
        let value = self.convert_id(value, ty, wide);
        let (first, second) = match extra {
            Extra::Nothing => (value, 0),
            Extra::Operation(operation) => (operation, value),
            Extra::Direction(direction) => (value, self.uint(direction)),
            Extra::Invocation => (
                value,
                self.convert(self.argument(arguments, 1), TypeId::U32),
            ),
            Extra::FixedInvocation => match self.known_components(self.argument(arguments, 1)) {
                Some([invocation, ..]) => (value, self.uint(invocation)),
                None => panic!("the checker wants a constant here"),
            },
        };
        let result = if second == 0 {
            self.op2(opcode, wide, scope, first)
        } else {
            self.op3(opcode, wide, scope, first, second)
        };
        self.convert_id(result, wide, ty)
    }
}
