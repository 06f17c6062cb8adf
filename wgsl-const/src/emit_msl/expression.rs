//! Fills in templates. An operand is written where it is used, unless it has a name or a literal.
//! The templates that wait for an operand are kept in an arena, so nothing recurses.

use super::Emitter;
use super::operators::binary;
use super::syntax::{Syntax, TEMPLATES};
use super::template::{Hole, Step, Template};
use super::types::{SHAPES, is_vec3};
use crate::ir::{Function, FunctionId, Inst, List, LogicalOp, Op, Space, TypeId, TypeKind, Value};
use crate::wide::{Piece, pen};

/// A template, and what to fill it with.
#[derive(Clone, Copy)]
pub struct Plan {
    pub template: &'static Template,
    /// The value that the template is about.
    pub value: u32,
    /// Its two operands, or the bounds of the rest of its list.
    pub a: u32,
    pub b: u32,
}

/// The [`Plan`] for a [`Syntax`].
macro_rules! plan {
    ($syntax:expr, $value:expr, $a:expr, $b:expr) => {
        $crate::emit_msl::expression::Plan {
            template: &$crate::emit_msl::syntax::TEMPLATES[$syntax.0 as usize],
            value: $value,
            a: $a,
            b: $b,
        }
    };
}
pub(super) use plan;

/// A plan that waits for an operand to be written.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The steps still to take.
    steps: &'static [Step],
    value: u32,
    a: u32,
    b: u32,
    /// Whether a parenthesis was opened before it.
    closes: bool,
}

impl Frame {
    pub const UNUSED: Self = Self {
        steps: &[],
        value: 0,
        a: 0,
        b: 0,
        closes: false,
    };
}

impl Emitter<'_> {
    /// Writes a template on a new line.
    #[inline]
    pub(super) const fn line(&mut self, syntax: Syntax, value: u32, a: u32, b: u32) {
        self.complete(true, &TEMPLATES[syntax.0 as usize], value, a, b);
    }

    /// Writes a template.
    #[inline]
    pub(super) const fn write(&mut self, syntax: Syntax, value: u32, a: u32, b: u32) {
        self.complete(false, &TEMPLATES[syntax.0 as usize], value, a, b);
    }

    /// Takes the steps of a plan, given by its parts, and those of all its operands.
    #[inline]
    pub(super) const fn complete(
        &mut self,
        on_new_line: bool,
        template: &Template,
        mut value: u32,
        mut a: u32,
        mut b: u32,
    ) {
        let values = self.values;
        let operands = self.operands;
        let mut steps = template.steps;
        let mut helpers = template.helpers;
        let mut waiting = 0;
        let mut closes = false;
        pen!(self.text, put, lift, lower);
        if on_new_line {
            put!(self.newline);
        }
        'step: while let [step, rest @ ..] = steps {
            // Leaves this plan for one of an operand, to come back unless nothing is left of it.
            macro_rules! enter {
                ($plan:expr, $is_last:expr, $needs_parentheses:expr) => {{
                    if !$is_last || closes {
                        let frame = &mut self.frames[waiting];
                        frame.steps = steps;
                        frame.value = value;
                        frame.a = a;
                        frame.b = b;
                        frame.closes = closes;
                        waiting += 1;
                    }
                    let template = $plan.template;
                    steps = template.steps;
                    helpers |= template.helpers;
                    value = $plan.value;
                    a = $plan.a;
                    b = $plan.b;
                    closes = $needs_parentheses;
                    if closes {
                        put!(b'(' as u128, 1);
                    }
                    continue 'step;
                }};
            }

            match step.len {
                0 => {}
                len => put!(step.text, len),
            }
            let ends = 'end: {
                'hole: {
                    // Goes on after a method has written the hole.
                    macro_rules! written {
                        ($call:expr) => {{
                            lift!();
                            $call;
                            lower!();
                            break 'hole;
                        }};
                    }
                    let mut operand = match step.hole {
                        Hole::A => a,
                        Hole::End => break 'end true,
                        Hole::B => b,
                        Hole::First => operands[a as usize].0,
                        Hole::Type => match values[value as usize].ty.0 {
                            ty @ ..=112 => {
                                put!(SHAPES[ty as usize]);
                                break 'hole;
                            }
                            ty => written!(self.put_type(TypeId(ty))),
                        },
                        Hole::Second => operands[a as usize + 1].0,
                        Hole::Components => {
                            let len = (values[value as usize].ty.0 & 3) as usize + 2;
                            put!(SWIZZLES[b as usize] as u128, len);
                            break 'hole;
                        }
                        Hole::Name => match self.texts[value as usize] {
                            Piece(0) => written!(self.put_value(value)),
                            name => {
                                put!(name);
                                break 'hole;
                            }
                        },
                        Hole::Field => written!(self.put_field(b as usize)),
                        Hole::Third => operands[a as usize + 2].0,

                        Hole::Nothing => break 'hole,
                        Hole::Callee => {
                            written!(self.put_name(self.module.functions[b as usize].name, 0))
                        }
                        Hole::Shared => written!(self.pass_globals(FunctionId(b), true)),
                        Hole::Fourth => operands[a as usize + 3].0,
                        hole => {
                            let is_item = hole.0 >= Hole::Elements.0 && a < b;
                            lift!();
                            let inner = if is_item {
                                a += 1;
                                self.list_item(hole, value, a - 1)
                            } else {
                                steps = rest;
                                self.fill(hole, value, a)
                            };
                            lower!();
                            if let Some(inner) = inner {
                                enter!(inner, false, false)
                            }
                            continue 'step;
                        }
                    };
                    steps = rest;
                    loop {
                        let text = self.texts[operand as usize].0;
                        let 0 = text else {
                            put!(text, (text >> 120_u32) as usize);
                            break;
                        };
                        if let 0 = operand {
                            break;
                        }
                        let inst = &values[operand as usize];
                        let inner = match inst.op {
                            Op::Load(place) if is_vec3!(inst.ty) && self.is_packed(place) => {
                                plan!(Syntax::Convert, operand, place.0, 0)
                            }
                            Op::Load(place) => {
                                operand = place.0;
                                continue;
                            }
                            Op::Binary(op, left, right) => {
                                plan!(binary!(self, op, inst.ty, right), operand, left.0, right.0)
                            }
                            Op::Member { base, index } => {
                                let member = self.member_of(base, index);
                                let field = &self.fields[member as usize];
                                let named = self.texts[base.0 as usize].0;
                                if field.packed && matches!(inst.space, Space::None) {
                                    plan!(Syntax::PackedMember, operand, base.0, member)
                                } else if named == 0 || field.text.0 == 0 {
                                    plan!(Syntax::Member, operand, base.0, member)
                                } else {
                                    put!(named, (named >> 120_u32) as usize);
                                    put!(b'.' as u128, 1);
                                    put!(field.text);
                                    break;
                                }
                            }
                            Op::Index {
                                base,
                                index,
                                in_range,
                            } => self.plan_index(operand, base, index, in_range),
                            Op::Builtin(builtin, args) => self.plan_builtin(operand, builtin, args),
                            Op::Call(callee, args) => self.plan_call(operand, callee, args),
                            Op::Construct(parts) => self.plan_construct(operand, inst.ty, parts),
                            Op::Scalar(_) => written!(self.put_literal(operand)),
                            _ => self.plan_other(operand, inst),
                        };
                        enter!(inner, step.last, inner.template.rank > step.loosest)
                    }
                }
                step.last
            };
            if !ends {
                steps = rest;
                continue;
            }
            if closes {
                put!(b')' as u128, 1);
            }
            if let 0 = waiting {
                break;
            }
            waiting -= 1;
            let frame = &self.frames[waiting];
            steps = frame.steps;
            value = frame.value;
            a = frame.a;
            b = frame.b;
            closes = frame.closes;
        }
        lift!();
        self.helpers |= helpers;
    }

    #[inline]
    const fn plan_call(&self, value: u32, callee: FunctionId, args: List) -> Plan {
        let function = &self.module.functions[callee.0 as usize];
        let passes_values = function.flags & Function::TAKES_POINTER == 0;
        let syntax = match args.end - args.start {
            1 if passes_values => Syntax::Call1,
            2 if passes_values => Syntax::Call2,
            3 if passes_values => Syntax::Call3,
            4 if passes_values => Syntax::Call4,
            _ => return plan!(Syntax::Call, value, args.start, args.end),
        };
        plan!(syntax, value, args.start, callee.0)
    }

    #[inline]
    const fn plan_index(&self, value: u32, base: Value, index: Value, in_range: bool) -> Plan {
        let ty = self.values[base.0 as usize].ty;
        let syntax = match (&self.types[ty.0 as usize].kind, in_range) {
            (TypeKind::Vector { .. }, true) => {
                if let Op::Scalar(component) = self.values[index.0 as usize].op
                    && !(is_vec3!(ty) && self.is_packed(base))
                {
                    return plan!(Syntax::Components, value, base.0, component as u32);
                }
                Syntax::Index
            }
            (TypeKind::Array { .. }, true) => Syntax::Element,
            (TypeKind::Array { .. }, false) => Syntax::ClampedElement,
            (_, true) => Syntax::Index,
            (_, false) => Syntax::ClampedIndex,
        };
        plan!(syntax, value, base.0, index.0)
    }

    #[inline]
    const fn plan_other(&mut self, value: u32, inst: &Inst) -> Plan {
        let (syntax, a, b) = match inst.op {
            Op::Composite(parts) => return self.plan_constant(value, inst.ty, parts),
            Op::Zero => (Syntax::Zero, 0, 0),
            Op::Swizzle { vector, components } => (Syntax::Components, vector.0, components as u32),
            Op::Splat(scalar) => (Syntax::Convert, scalar.0, 0),

            Op::Convert(from) => (self.conversion(from, inst.ty), from.0, 0),
            Op::Bitcast(from) => (Syntax::Bitcast, from.0, 0),
            Op::Unary(op, operand) => (Self::unary(op, inst.ty), operand.0, 0),
            Op::Logical { start, right } => match self.values[start.0 as usize].op {
                Op::ShortCircuit {
                    op: LogicalOp::And,
                    left,
                } => (Syntax::LogicalAnd, left.0, right.0),
                Op::ShortCircuit { left, .. } => (Syntax::LogicalOr, left.0, right.0),
                _ => panic!("a `Logical` starts at a `ShortCircuit`"),
            },

            Op::Texture(builtin, call) => return self.plan_texture(value, builtin, call),
            // A declaration whose name is too long for a piece.
            _ => (Syntax::Name, 0, 0),
        };
        plan!(syntax, value, a, b)
    }

    #[inline]
    pub(super) const fn plan_construct(&self, value: u32, ty: TypeId, parts: List) -> Plan {
        let syntax = match (&self.types[ty.0 as usize].kind, parts.end - parts.start) {
            (TypeKind::Array { .. }, _) => Syntax::MakeArray,
            (TypeKind::Struct { .. }, _) => Syntax::MakeStruct,
            (&TypeKind::Matrix { columns, .. }, count) if count > columns as u32 => {
                Syntax::MakeMatrix
            }
            (_, 1) => Syntax::Make1,
            (_, 2) => Syntax::Make2,
            (_, 3) => Syntax::Make3,
            _ => Syntax::Make4,
        };
        plan!(syntax, value, parts.start, parts.end)
    }
}

/// A period and four letters for each `components` of a swizzle.
static SWIZZLES: [u64; 256] = {
    let (mut swizzles, letters) = ([b'.' as u64; 256], *b"xyzw");
    let mut index = 0;
    while index < 256 {
        swizzles[index] |= (letters[index & 3] as u64) << 8
            | (letters[index >> 2 & 3] as u64) << 16
            | (letters[index >> 4 & 3] as u64) << 24
            | (letters[index >> 6] as u64) << 32;
        index += 1;
    }
    swizzles
};
