//! The less common holes of templates: lists, calls, counts and derived types.

use super::Emitter;
use super::expression::{Plan, plan};
use super::syntax::Syntax;
use super::template::Hole;
use super::types::is_vec3;
use crate::ir::{BinaryOp, Op, Scalar, Space, TypeId, TypeKind, Value};
use crate::wide::{Piece, piece};

impl Emitter<'_> {
    /// Fills `hole` of the plan for `value` whose first operand is `a`, or gives the plan that does.
    #[inline]
    pub(super) const fn fill(&mut self, hole: Hole, value: u32, a: u32) -> Option<Plan> {
        match hole {
            Hole::Elements | Hole::Cells | Hole::Members | Hole::Arguments => {}
            Hole::Count => self.put_count(Value(a)),
            Hole::Length => self.put_length(self.operands[a as usize]),
            Hole::Space => self.put_space(self.values[value as usize].space),
            Hole::Unsigned => self.put_shape_of(value, Scalar::U32),
            Hole::Half => self.put_shape_of(value, Scalar::F16),
            Hole::Boolean => self.put_shape_of(value, Scalar::Bool),
            Hole::Operator | Hole::Function | Hole::Globals => self.put_part(hole, value),
            _ => return self.texture_argument(hole, value),
        }
        None
    }

    #[inline]
    const fn put_part(&mut self, hole: Hole, value: u32) {
        match (&self.values[value as usize].op, hole) {
            (Op::Binary(op, ..), _) => self.text.put(OPERATORS[*op as usize]),
            (Op::Call(callee, _), Hole::Function) => {
                self.put_name(self.module.functions[callee.0 as usize].name, 0);
            }
            (Op::Call(callee, args), _) => self.pass_globals(*callee, args.start != args.end),
            _ => panic!("this hole is for operators and calls"),
        }
    }

    #[inline]
    const fn put_shape_of(&mut self, value: u32, scalar: Scalar) {
        self.put_type(self.values[value as usize].ty.with_scalar(scalar));
    }

    /// Writes the number of elements, columns or components of `base`.
    #[inline]
    const fn put_count(&mut self, base: Value) {
        let count = match self.types[self.values[base.0 as usize].ty.0 as usize].kind {
            TypeKind::Array { count, .. } => count,
            TypeKind::Vector { size: count, .. } | TypeKind::Matrix { columns: count, .. } => {
                count as u32
            }
            _ => return self.put_length(base),
        };
        self.text.put_number(count);
    }

    /// Writes what precedes the item at `at` of the list of `value`, and the item too if it has a name.
    #[inline]
    pub(super) const fn list_item(&mut self, hole: Hole, value: u32, at: u32) -> Option<Plan> {
        let whole = &self.values[value as usize];
        let (Op::Composite(list) | Op::Construct(list) | Op::Call(_, list)) = &whole.op else {
            panic!("only constructors and calls have a list hole");
        };
        let (item, position) = (self.operands[at as usize], at - list.start);
        if let Hole::Cells = hole {
            self.separate_cell(whole.ty, position);
        } else if position != 0 {
            self.text.put(piece!(", "));
        }
        let inst = &self.values[item.0 as usize];
        if let Hole::Members = hole {
            if self.fields[self.member_of(Value(value), position) as usize].padding != 0 {
                self.text.put(piece!("{}, "));
            }
        } else if !matches!(inst.space, Space::None) {
            if self.carries_length(inst.ty) {
                self.put_length(item);
                self.text.put(piece!(", "));
            } else if is_vec3!(inst.ty) && self.packs_vectors && !self.is_packed(item) {
                return Some(plan!(Syntax::AsPacked, item.0, item.0, 0));
            }
            if let Op::Call(callee, _) = whole.op {
                self.pass_buffer_size(callee, position, inst.ty);
            }
        }
        let text = self.texts[item.0 as usize];
        if text.0 == 0 {
            return Some(plan!(Syntax::Operand, item.0, item.0, 0));
        }
        self.text.put(text);
        None
    }

    /// Metal builds a matrix from columns, so the scalars are grouped.
    #[inline]
    const fn separate_cell(&mut self, matrix: TypeId, position: u32) {
        if !position.is_multiple_of(matrix.rows()) {
            return self.text.put(piece!(", "));
        }
        if position != 0 {
            self.text.put(piece!("), "));
        }
        self.put_type(TypeId(matrix.0 & !12));
        self.text.put(piece!("("));
    }
}

/// The spelling of each binary operator.
static OPERATORS: [Piece; BinaryOp::COUNT] = {
    let names = BinaryOp::NAMES;
    let mut pieces = [Piece::EMPTY; BinaryOp::COUNT];
    let mut index = 0;
    while index < names.len() {
        pieces[index] = Piece::new(names[index]);
        index += 1;
    }
    pieces
};
