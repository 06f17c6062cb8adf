//! The less common holes of templates, and lists.

use super::template::{Hole, Step};
use super::{Ask, Plan, Writer};
use crate::base::wide::{Piece, piece};
use crate::ir::{BinaryOp, Op, Scalar, Space, Type, TypeId, TypeKind, Value};

/// What is left to do for a hole.
#[derive(Clone, Copy)]
pub enum Filling {
    Done,
    Operand(u32),
    Ask(Ask),
    Plan(Plan),
}

impl Writer<'_> {
    /// Fills the hole of `step` in a plan, given by its parts, as far as text alone does that.
    #[inline]
    pub(super) const fn fill_hole(
        &mut self,
        step: &Step,
        subject: u32,
        first: u32,
        second: u32,
    ) -> Filling {
        match step.hole {
            Hole::Field => self.put_field(second as usize),
            Hole::Callee => {
                let callee = second as usize;
                self.put_name(self.module.functions[callee].name, self.copies[callee]);
            }
            Hole::Globals => self.pass_globals(second),
            Hole::Own => {
                return Filling::Ask(Ask::Hole {
                    own: step.own,
                    subject,
                    first,
                    second,
                });
            }
            Hole::Name => self.put_value(subject),
            Hole::Type => {
                let ty = self.values[subject as usize].ty;
                let Type { kind, flags, .. } = &self.types[ty.0 as usize];
                match *kind {
                    TypeKind::Struct { name, .. } if *flags & Type::BUILTIN_RESULT == 0 => {
                        self.put_struct_name(ty, name);
                    }
                    _ => return Filling::Ask(Ask::Type(ty)),
                }
            }
            Hole::Operator => match self.values[subject as usize].op {
                Op::Binary(op, ..) => self.text.put(OPERATORS[op as usize]),
                _ => panic!("this hole is for a binary operator"),
            },
            Hole::Update if second == 0 => {}
            Hole::Update => {
                self.text.put(piece!(" "));
                return Filling::Operand(second);
            }
            Hole::Count => match self.types[self.values[first as usize].ty.0 as usize].kind {
                TypeKind::Array { count, .. } => self.text.put_number(count),
                TypeKind::Vector { size: count, .. } | TypeKind::Matrix { columns: count, .. } => {
                    self.text.put_number(count as u32);
                }
                _ => self.put_length(Value(first)),
            },
            Hole::Length => self.put_length(self.operands[first as usize]),
            Hole::Parts => return Filling::Plan(self.plan_parts(subject)),
            Hole::Generic => self.fill_generic(step, subject, first),
            hole => self.fill_rare_hole(hole, subject),
        }
        Filling::Done
    }

    #[inline]
    const fn fill_generic(&mut self, step: &Step, subject: u32, first: u32) {
        let value = match step.of {
            b'T' => subject,
            b'L' => first,
            item => self.operands[first as usize + (item - b'0') as usize].0,
        };
        self.put_generic(step.own, self.values[value as usize].ty);
    }

    #[inline]
    const fn fill_rare_hole(&mut self, hole: Hole, subject: u32) {
        let ty = self.values[subject as usize].ty;
        match hole {
            Hole::Temporary => {
                let name = self.temporary();
                self.text.put(name);
            }
            Hole::Again => self.text.put(self.last_temporary()),
            Hole::Named => self.texts[subject as usize] = self.last_temporary(),
            Hole::Line => self.text.put(self.newline),
            Hole::Indent => self.indent(),
            Hole::Close => self.close(),
            Hole::Unsigned => self.put_shape(ty.with_scalar(Scalar::U32)),
            Hole::Half => self.put_shape(ty.with_scalar(Scalar::F16)),
            Hole::Boolean => self.put_shape(ty.with_scalar(Scalar::Bool)),
            _ => panic!("`fill` has an arm for every other hole"),
        }
    }

    #[inline]
    const fn put_shape(&mut self, ty: TypeId) {
        self.text.put(self.target.shapes[ty.0 as usize]);
    }

    /// Writes what precedes the item at `at` of the list of `subject`, if there is one. A table
    /// of scalars is written whole.
    #[inline]
    pub(super) const fn list_item(&mut self, hole: Hole, subject: u32, at: u32) -> Option<Filling> {
        let whole = &self.values[subject as usize];
        let (Op::Composite(list) | Op::Construct(list) | Op::Call(_, list)) = &whole.op else {
            panic!("only constructors and calls have a list hole");
        };
        if at == list.end {
            return None;
        }
        let (item, position) = (self.operands[at as usize], at - list.start);
        if let Hole::Elements = hole
            && let Op::Composite(_) = whole.op
            && let Op::Scalar(_) = self.values[item.0 as usize].op
            && let TypeKind::Array { .. } = self.types[whole.ty.0 as usize].kind
        {
            self.put_scalars(*list);
            return None;
        }
        if let Hole::Cells = hole {
            self.separate_cell(whole.ty, position);
        } else if position != 0 {
            self.text.put(piece!(", "));
        }
        if let Hole::Members = hole
            && self.fields[self.member_of(Value(subject), position) as usize].padding != 0
        {
            return Some(Filling::Ask(Ask::AfterPadding(item)));
        }
        if let Hole::Arguments = hole
            && !matches!(
                self.values[item.0 as usize].space,
                Space::None | Space::Handle
            )
            && let Op::Call(callee, _) = whole.op
        {
            return Some(Filling::Ask(Ask::Argument {
                callee,
                position,
                place: item,
            }));
        }
        Some(Filling::Operand(item.0))
    }

    #[inline]
    const fn separate_cell(&mut self, matrix: TypeId, position: u32) {
        if !position.is_multiple_of(matrix.rows()) {
            return self.text.put(piece!(", "));
        }
        if position != 0 {
            self.text.put(piece!("), "));
        }
        self.put_shape(matrix.column());
        self.text.put(piece!("("));
    }
}

/// The spelling of each binary operator.
static OPERATORS: [Piece; BinaryOp::COUNT] = Piece::each(BinaryOp::NAMES);
