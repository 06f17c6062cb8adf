//! Fills in templates. An operand is written where it is used, unless it has a name or a literal.
//! The templates that wait for an operand are kept in an arena, so nothing recurses.

use super::grammar::{GUARDED, KINDS};
use super::holes::Filling;
use super::template::Hole;
use super::{Ask, Syntax, Writer};
use crate::base::wide::{Piece, Room, piece_len, put_in};
use crate::ir::{Op, Space, has_shape, rows};

/// A template, and what to fill it with.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The id of the template.
    pub template: usize,
    /// The value that the template is about.
    pub subject: u32,
    /// The first operand, or where the subject's list starts. An operand of 0 is written as nothing.
    pub first: u32,
    /// The second operand, or the member, components or callee that a hole names.
    pub second: u32,
}

/// The [`Plan`] of a [`Syntax`] or another template, its subject, and up to two operands.
macro_rules! plan {
    ($template:expr) => {
        plan!($template, 0, 0, 0)
    };
    ($template:expr, $subject:expr) => {
        plan!($template, $subject, 0, 0)
    };
    ($template:expr, $subject:expr, $first:expr) => {
        plan!($template, $subject, $first, 0)
    };
    ($template:expr, $subject:expr, $first:expr, $second:expr) => {
        $crate::emit_text::Plan {
            template: $template as usize,
            subject: $subject,
            first: $first,
            second: $second,
        }
    };
}
pub(crate) use plan;

/// A plan that waits for a hole to be filled.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The step to go on with.
    next: usize,
    subject: u32,
    first: u32,
    second: u32,
    /// Whether a parenthesis was opened before it.
    closes: bool,
}

impl Frame {
    pub const UNUSED: Self = Self {
        next: 0,
        subject: 0,
        first: 0,
        second: 0,
        closes: false,
    };
}

impl Writer<'_> {
    /// Writes `before`, then `plan` with all its operands, then the rest of the plans that wait for
    /// it. If it stops to ask, the next call is for the answer, which may be [`Syntax::Nothing`].
    #[inline]
    #[must_use]
    pub const fn fill(&mut self, before: Piece, plan: Plan) -> Option<Ask> {
        let templates = &self.target.templates;
        let steps = &templates.pool.steps;
        let values = self.values;
        let operands = self.operands;
        let Plan {
            template,
            mut subject,
            mut first,
            mut second,
        } = plan;
        let template = &templates.all[template];
        let mut next = template.start;
        let mut helpers = template.helpers;
        let mut waiting = self.waiting;
        let mut closes = false;
        let Room { starts, capacity } = self.text.room();
        let mut at = self.text.len;
        macro_rules! put {
            ($($what:tt)+) => { put_in!(starts, capacity, at, $($what)+) };
        }
        put!(before);
        'step: loop {
            let step = &steps[next];
            next += 1;
            let len = step.len;
            match len {
                0 => {}
                _ => put!(step.text, len),
            }
            'written: {
                let inner = 'planned: {
                    let mut operand = match step.hole {
                        Hole::First => first,
                        Hole::Nothing => break 'written,
                        Hole::Second => second,
                        Hole::Item0 => operands[first as usize].0,
                        Hole::Type
                            if let ty = values[subject as usize].ty
                                && has_shape!(ty) =>
                        {
                            put!(self.target.shapes[ty.0 as usize]);
                            break 'written;
                        }
                        Hole::Item1 => operands[first as usize + 1].0,
                        Hole::Components => {
                            let len = rows!(values[subject as usize].ty) as usize + 1;
                            put!(SWIZZLES[second as usize] as u128, len);
                            break 'written;
                        }
                        Hole::Name if let name @ Piece(1..) = self.texts[subject as usize] => {
                            put!(name);
                            break 'written;
                        }
                        Hole::Item2 => operands[first as usize + 2].0,
                        Hole::Item3 => operands[first as usize + 3].0,
                        hole => {
                            self.text.len = at;
                            let filling = match hole {
                                Hole::Arguments | Hole::Members | Hole::Elements | Hole::Cells => {
                                    let Some(item) = self.list_item(hole, subject, first) else {
                                        at = self.text.len;
                                        break 'written;
                                    };
                                    next -= 1;
                                    first += 1;
                                    item
                                }
                                _ => self.fill_hole(step, subject, first, second),
                            };
                            at = self.text.len;
                            match filling {
                                Filling::Done => break 'written,
                                Filling::Operand(operand) => operand,
                                Filling::Plan(inner) => break 'planned inner,
                                Filling::Ask(ask) => {
                                    self.frames[waiting] = Frame {
                                        next,
                                        subject,
                                        first,
                                        second,
                                        closes,
                                    };
                                    self.waiting = waiting + 1;
                                    self.helpers |= helpers;
                                    return Some(ask);
                                }
                            }
                        }
                    };
                    loop {
                        let text = self.texts[operand as usize].0;
                        if text != 0 {
                            put!(text, piece_len!(text));
                            break 'written;
                        }
                        let inst = &values[operand as usize];
                        break match inst.op {
                            Op::Load(place) if self.packs && self.is_packed(place) => {
                                plan!(Syntax::Unpack, operand, place.0)
                            }
                            Op::Load(place) => {
                                operand = place.0;
                                continue;
                            }
                            Op::Binary(op, left, right) => {
                                let template = match templates.binary[op as usize]
                                    [KINDS[inst.ty.0 as usize]]
                                {
                                    GUARDED => self.binary_template(op, inst.ty, left, right),
                                    template => template,
                                };
                                plan!(template, operand, left.0, right.0)
                            }
                            Op::Member { base, index } => {
                                let member = self.member_of(base, index);
                                let field = &self.fields[member as usize];
                                let named = self.texts[base.0 as usize];
                                if field.packed && matches!(inst.space, Space::None) {
                                    plan!(Syntax::UnpackMember, operand, base.0, member)
                                } else if named.0 == 0 || field.text.0 == 0 {
                                    plan!(Syntax::Member, operand, base.0, member)
                                } else {
                                    put!(named);
                                    put!(byte b'.');
                                    put!(field.text);
                                    break 'written;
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
                            Op::Store { place, value } => self.plan_store(place, value),
                            _ if operand == 0 => break 'written,
                            Op::Scalar(_) => {
                                self.text.len = at;
                                self.put_literal(operand);
                                at = self.text.len;
                                break 'written;
                            }
                            _ => self.plan_other(operand, inst),
                        };
                    }
                };

                // Leaves this plan for the inner one, to come back unless nothing is left of it.
                if !step.last || closes {
                    let frame = &mut self.frames[waiting];
                    frame.next = next;
                    frame.subject = subject;
                    frame.first = first;
                    frame.second = second;
                    frame.closes = closes;
                    waiting += 1;
                }
                let template = &templates.all[inner.template];
                next = template.start;
                helpers |= template.helpers;
                subject = inner.subject;
                first = inner.first;
                second = inner.second;
                closes = template.rank > step.loosest;
                if closes {
                    put!(byte b'(');
                }
                continue 'step;
            }
            if !step.last {
                continue;
            }
            if closes {
                put!(byte b')');
            }
            if waiting == 0 {
                break;
            }
            waiting -= 1;
            let frame = &self.frames[waiting];
            next = frame.next;
            subject = frame.subject;
            first = frame.first;
            second = frame.second;
            closes = frame.closes;
        }
        self.text.len = at;
        self.waiting = 0;
        self.helpers |= helpers;
        None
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
