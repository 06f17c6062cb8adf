//! Picks the template of an instruction.

use super::grammar::{KINDS, SHAPELESS};
use super::{Plan, Syntax, Writer, plan};
use crate::ir::scalars::SIGNED_INTEGERS;
use crate::ir::{
    BinaryOp, Builtin, Function, FunctionId, Inst, List, LogicalOp, Op, Space, TypeId, TypeKind,
    Value, has_shape, is_matrix, is_of, is_scalar, same_shape, scalar_index,
};

impl Writer<'_> {
    /// The id of the template for `op`, whose result is a `ty`.
    #[inline]
    pub(super) const fn binary_template(
        &self,
        op: BinaryOp,
        ty: TypeId,
        left: Value,
        right: Value,
    ) -> u16 {
        let templates = &self.target.templates;
        let divides = matches!(op, BinaryOp::Divide | BinaryOp::Remainder);
        let by_kind = match self.values[right.0 as usize].op {
            _ if templates.matrix_product != 0 && self.is_matrix_product(op, left, right) => {
                return templates.matrix_product;
            }
            _ if right.0 >= self.module.first_instruction => &templates.unchecked,
            Op::Scalar(bits) if bits != 0 && bits & (bits - 1) == 0 => &templates.power_of_two,
            Op::Scalar(bits) if bits as i32 != -1 => &templates.checked,
            _ if divides && is_of!(ty, SIGNED_INTEGERS) => &templates.unchecked,
            _ => &templates.checked,
        };
        by_kind[op as usize][KINDS[ty.0 as usize]]
    }

    #[inline]
    const fn is_matrix_product(&self, op: BinaryOp, left: Value, right: Value) -> bool {
        let (left, right) = (
            self.values[left.0 as usize].ty,
            self.values[right.0 as usize].ty,
        );
        (is_matrix!(left) && !is_scalar!(right) || is_matrix!(right) && !is_scalar!(left))
            && matches!(op, BinaryOp::Multiply)
    }

    #[inline]
    pub(super) const fn plan_builtin(&self, at: u32, builtin: Builtin, args: List) -> Plan {
        let first = args.start as usize;
        let mut kind = SHAPELESS;
        if args.start != args.end {
            let ty = self.values[self.operands[first].0 as usize].ty;
            if has_shape!(ty) {
                kind = KINDS[ty.0 as usize];
            } else if let TypeId::ATOMIC_U64 = ty {
                kind = KINDS[TypeId::U64.0 as usize];
            }
        }
        let template = match builtin {
            Builtin::Clamp if self.has_constant_bounds(first) => Syntax::OrderedClamp as u16,
            Builtin::Select if self.selects_whole_vector(at, first) => Syntax::SelectWhole as u16,
            _ => self.target.templates.builtins[builtin as usize][kind],
        };
        plan!(template, at, args.start)
    }

    #[inline]
    const fn has_constant_bounds(&self, args: usize) -> bool {
        let constants = self.module.first_instruction;
        self.operands[args + 1].0 < constants && self.operands[args + 2].0 < constants
    }

    #[inline]
    const fn selects_whole_vector(&self, at: u32, args: usize) -> bool {
        let condition = self.values[self.operands[args + 2].0 as usize].ty;
        !same_shape!(condition, self.values[at as usize].ty)
    }

    #[inline]
    pub(super) const fn plan_call(&self, at: u32, callee: FunctionId, args: List) -> Plan {
        let function = &self.module.functions[callee.0 as usize];
        let passes_values = function.flags & Function::TAKES_POINTER == 0;
        let template = match args.end - args.start {
            1 if passes_values => Syntax::Call1 as usize,
            2 if passes_values => Syntax::Call2 as usize,
            3 if passes_values => Syntax::Call3 as usize,
            4 if passes_values => Syntax::Call4 as usize,
            _ => Syntax::Call as usize,
        };
        plan!(template, at, args.start, callee.0)
    }

    #[inline]
    pub(super) const fn plan_index(
        &self,
        at: u32,
        base: Value,
        index: Value,
        in_range: bool,
    ) -> Plan {
        let ty = self.values[base.0 as usize].ty;
        let syntax = match (&self.types[ty.0 as usize].kind, in_range) {
            (TypeKind::Vector { .. }, true) => {
                if let Op::Scalar(component) = self.values[index.0 as usize].op
                    && !(self.packs && self.is_packed(base))
                {
                    return plan!(Syntax::Components, at, base.0, component as u32);
                }
                Syntax::Index
            }
            (TypeKind::Array { .. }, true) => Syntax::Element,
            (TypeKind::Array { .. }, false) => Syntax::ClampedElement,
            (_, true) => Syntax::Index,
            (_, false) => Syntax::ClampedIndex,
        };
        plan!(syntax, at, base.0, index.0)
    }

    #[inline]
    pub(super) const fn plan_construct(&self, at: u32, ty: TypeId, parts: List) -> Plan {
        let template = match (&self.types[ty.0 as usize].kind, parts.end - parts.start) {
            (TypeKind::Array { .. }, _) => Syntax::MakeArray as usize,
            (TypeKind::Struct { .. }, _) => Syntax::MakeStruct as usize,
            (&TypeKind::Matrix { columns, .. }, count) if count > columns as u32 => {
                Syntax::MakeMatrix as usize
            }
            (_, 1) => Syntax::Make1 as usize,
            (_, 2) => Syntax::Make2 as usize,
            (_, 3) => Syntax::Make3 as usize,
            _ => Syntax::Make4 as usize,
        };
        plan!(template, at, parts.start)
    }

    #[inline]
    pub(super) const fn plan_store(&self, place: Value, value: Value) -> Plan {
        let target = &self.values[place.0 as usize];
        match target.space {
            _ if matches!(target.ty, TypeId::BOOL) && self.is_chosen_component(target) => {
                plan!(Syntax::BoolComponentAssign, place.0, place.0, value.0)
            }
            Space::StorageReadWrite | Space::Workgroup => {
                plan!(Syntax::SharedAssign, 0, place.0, value.0)
            }
            _ if self.target.quirks.fixed_parts && self.is_fixed_part(place) => {
                plan!(Syntax::SharedAssign, 0, place.0, value.0)
            }
            _ => self.plan_assignment(place, value),
        }
    }

    /// Whether `place` is a component of a vector, by an index that is not constant.
    #[inline]
    const fn is_chosen_component(&self, place: &Inst) -> bool {
        matches!(place.op, Op::Index { base, index, .. }
            if self.values[base.0 as usize].ty.is_vector() && index.0 >= self.module.first_instruction)
    }

    /// The plan of a store that needs nothing of the target: a compound assignment if the target's
    /// own does the same, or else a plain one.
    #[inline]
    pub const fn plan_assignment(&self, place: Value, value: Value) -> Plan {
        let inst = &self.values[value.0 as usize];
        if let Op::Binary(op, left, right) = inst.op
            && let Op::Load(loaded) = self.values[left.0 as usize].op
            && loaded.0 == place.0
            && self.texts[left.0 as usize].0 | self.texts[value.0 as usize].0 == 0
            && !is_matrix!(inst.ty)
            && !is_matrix!(self.values[right.0 as usize].ty)
            && !(self.packs && self.is_packed(place))
            && has_compound_form(self.binary_template(op, inst.ty, left, right))
        {
            return plan!(Syntax::CompoundAssign, value.0, place.0, right.0);
        }
        plan!(Syntax::Assign, 0, place.0, value.0)
    }

    #[inline]
    pub(super) const fn plan_other(&mut self, at: u32, inst: &Inst) -> Plan {
        let templates = &self.target.templates;
        match inst.op {
            Op::Swizzle { vector, components } => {
                plan!(Syntax::Components, at, vector.0, components as u32)
            }
            Op::Composite(parts) => self.plan_constant(at, inst.ty, parts),
            Op::Zero => plan!(Syntax::Zero, at),
            Op::Splat(scalar) => plan!(Syntax::Splat, at, scalar.0),
            Op::Convert(operand) => {
                let from = scalar_index!(self.values[operand.0 as usize].ty);
                let template = templates.conversions[from][scalar_index!(inst.ty)];
                plan!(template, at, operand.0)
            }
            Op::Bitcast(operand) => plan!(Syntax::Bitcast, at, operand.0),
            Op::Unary(op, operand) => {
                let template = templates.unary[op as usize][KINDS[inst.ty.0 as usize]];
                plan!(template, at, operand.0)
            }
            Op::Logical { start, right } => match self.values[start.0 as usize].op {
                Op::ShortCircuit {
                    op: LogicalOp::And,
                    left,
                } => plan!(Syntax::LogicalAnd, at, left.0, right.0),
                Op::ShortCircuit { left, .. } => plan!(Syntax::LogicalOr, at, left.0, right.0),
                _ => panic!("a `Logical` starts at a `ShortCircuit`"),
            },
            Op::Texture(..) => plan!(Syntax::Texture, at),
            Op::Let { value, .. }
                if self.target.quirks.no_references && !matches!(inst.space, Space::None) =>
            {
                plan!(Syntax::Operand, at, value.0)
            }
            // A declaration whose name is too long for a piece.
            _ => plan!(Syntax::Name, at),
        }
    }
}

/// Whether a template is one of C's own operators that are also written as `a op= b`.
#[inline]
const fn has_compound_form(template: u16) -> bool {
    use Syntax::*;
    template == Add as u16
        || template == Subtract as u16
        || template == Multiply as u16
        || template == Divide as u16
        || template == BitAnd as u16
        || template == BitOr as u16
        || template == BitXor as u16
}
