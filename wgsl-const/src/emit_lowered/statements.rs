//! The bodies of functions: a statement for each instruction.

use super::Writer;
use crate::ir::{
    Builtin, FAMILIES, Family, Function, Inst, List, LogicalOp, Op, Scalar, Space, Type, TypeId,
    Value,
};

impl Writer<'_> {
    #[inline]
    pub(super) const fn body(&mut self, function: &Function) {
        let (values, mut at) = (
            self.module.values,
            function.body.start + function.params.len(),
        );
        self.open();
        while at < function.body.end {
            self.statement(Value(at), &values[at as usize]);
            at += 1;
        }
        // naga does not see that control never comes out of a loop.
        if !matches!(function.result, TypeId::VOID)
            && !matches!(values[at as usize - 1].op, Op::Return(_))
        {
            self.line("return ").ty(function.result).put("();");
        }
        self.close();
    }

    #[inline]
    const fn statement(&mut self, at: Value, inst: &Inst) {
        match inst.op {
            Op::Var {
                init: Value::NONE, ..
            } => self.line("var ").local(at).put(": ").ty(inst.ty).put(";"),
            Op::Var { init, .. } => self.line("var ").local(at).put(" = ").value(init).put(";"),
            Op::Let { value, .. } if !matches!(inst.space, Space::None) => {
                self.tables.aliases[at.0 as usize] = self.resolve(value);
                self
            }
            _ if !matches!(inst.space, Space::None) => self,
            _ if self.shows_a_constant(inst) => self
                .line("var ")
                .local(at)
                .put(" = ")
                .expression(at, inst)
                .put(";"),
            Op::Call(callee, arguments) => self.call(at, callee, arguments),
            Op::ShortCircuit { op, left } => {
                self.line("var ").local(at).put(" = ").value(left).put(";");
                self.line(if let LogicalOp::And = op {
                    "if "
                } else {
                    "if !"
                })
                .local(at)
                .open();
                self
            }
            Op::Logical { start, right } => {
                self.line("")
                    .local(start)
                    .put(" = ")
                    .value(right)
                    .put(";")
                    .close();
                self.line("let ").local(at).put(" = ").local(start).put(";")
            }
            Op::Builtin(builtin, arguments) if self.has_own_result(inst) => {
                self.unpack(at, builtin, arguments)
            }
            // Metal has some atomic operations only as statements.
            Op::Builtin(builtin, _)
                if matches!(FAMILIES[builtin as usize], Family::Atomic)
                    && !matches!(builtin, Builtin::AtomicLoad)
                    && self.is_ignored(at) =>
            {
                self.line("").expression(at, inst).put(";")
            }
            _ if !matches!(inst.ty, TypeId::VOID) => self
                .line("let ")
                .local(at)
                .put(" = ")
                .expression(at, inst)
                .put(";"),
            Op::Builtin(..) | Op::Texture(..) => self.line("").expression(at, inst).put(";"),
            Op::Store { place, value } => {
                self.line("").value(place).put(" = ").value(value).put(";")
            }
            _ => self.control(at, inst),
        };
    }

    /// naga sees through a `let` and into a vector, and then refuses a zero divisor or a long shift.
    /// It does not see into a `var`.
    #[inline]
    const fn shows_a_constant(&self, inst: &Inst) -> bool {
        match inst.op {
            Op::Let { value, .. } => value.0 < self.module.first_instruction,
            Op::Construct(_) => inst.ty.is_integer(),
            _ => false,
        }
    }

    #[inline]
    const fn is_ignored(&self, at: Value) -> bool {
        matches!(self.module.values[at.0 as usize + 1].op, Op::Ignore(value) if value.0 == at.0)
    }

    #[inline]
    const fn control(&mut self, at: Value, inst: &Inst) -> &mut Self {
        match inst.op {
            Op::If { condition, .. } => self.line("if ").value(condition).open(),
            Op::Else { .. } => self.close().put(" else").open(),
            Op::Switch { selector, .. } => self.line("switch ").value(selector).open(),
            Op::Case {
                selectors, default, ..
            } => {
                if !matches!(self.module.values[at.0 as usize - 1].op, Op::Switch { .. }) {
                    self.close();
                }
                self.line("case ")
                    .operands(selectors)
                    .put(if default { "default" } else { "" })
                    .open();
            }
            Op::Loop { .. } => self.line("loop").open(),
            Op::Continuing { .. } => self.line("continuing").open(),
            Op::End { start, .. } => {
                if let Op::Switch { .. } | Op::Loop { .. } = self.module.values[start.0 as usize].op
                {
                    self.close();
                }
                self.close();
            }
            Op::BreakUnless(condition) => _ = self.line("if !").value(condition).put(" { break; }"),
            Op::BreakIf(condition) => _ = self.line("break if ").value(condition).put(";"),
            Op::Break => _ = self.line("break;"),
            Op::Continue => _ = self.line("continue;"),
            Op::Discard => _ = self.line("discard;"),
            Op::Return(Value::NONE) => _ = self.line("return;"),
            Op::Return(value) => _ = self.line("return ").value(value).put(";"),
            _ => {}
        }
        self
    }

    #[inline]
    const fn expression(&mut self, at: Value, inst: &Inst) -> &mut Self {
        match inst.op {
            Op::Load(place) if self.is_words(place) => self.load_words(place),
            Op::Load(value) | Op::Let { value, .. } => self.value(value),
            Op::Binary(op, left, right) => self
                .value(left)
                .put(" ")
                .put(op.name())
                .put(" ")
                .value(right),
            Op::Unary(op, operand) => self.put(op.name()).value(operand),
            Op::Member { base, .. } | Op::Index { base, .. } => self.value(base).step(at),
            Op::Swizzle { vector, components } => {
                let mut lane = 0;
                self.value(vector).put(".");
                while lane < inst.ty.rows() {
                    self.put(["x", "y", "z", "w"][(components >> (2 * lane) & 3) as usize]);
                    lane += 1;
                }
                self
            }
            Op::Splat(operand) | Op::Convert(operand) => {
                self.ty(inst.ty).put("(").value(operand).put(")")
            }
            Op::Bitcast(operand) => self
                .put("bitcast<")
                .ty(inst.ty)
                .put(">(")
                .value(operand)
                .put(")"),
            Op::Construct(parts) => self.ty(inst.ty).put("(").operands(parts).put(")"),
            Op::Builtin(builtin, arguments) => self.builtin(builtin, arguments),
            Op::Texture(builtin, call) => {
                self.builtin(builtin, self.module.texture_calls[call as usize].arguments)
            }
            _ => panic!("every other instruction is a statement"),
        }
    }

    #[inline]
    const fn builtin(&mut self, builtin: Builtin, arguments: List) -> &mut Self {
        use Builtin::*;
        let (operands, first) = (self.module.operands, arguments.start as usize);
        match builtin {
            SubgroupElect => self.put("subgroupExclusiveAdd(1u) == 0u"),
            QuadBroadcast | SubgroupBroadcast | SubgroupShuffle => {
                self.put(builtin.name()).put("(").value(operands[first]);
                self.put(", u32(").value(operands[first + 1]).put("))")
            }
            Frexp
                if let ty = self.module.values[operands[first].0 as usize].ty
                    && matches!(ty.scalar(), Scalar::F16) =>
            {
                self.put("frexp(")
                    .ty(ty.with_scalar(Scalar::F32))
                    .put("(")
                    .value(operands[first])
                    .put("))")
            }
            _ => self
                .put(builtin.name())
                .put("(")
                .operands(arguments)
                .put(")"),
        }
    }

    #[inline]
    const fn has_own_result(&self, inst: &Inst) -> bool {
        self.module.types[inst.ty.0 as usize].flags & Type::BUILTIN_RESULT != 0
    }

    /// The structure that a builtin returns has no name, so its members go into one of ours.
    #[inline]
    const fn unpack(&mut self, at: Value, builtin: Builtin, arguments: List) -> &mut Self {
        let (ty, number) = (
            self.module.values[at.0 as usize].ty,
            at.0 - self.module.first_instruction,
        );
        let List { mut start, end } = self.members_of(ty);
        self.line("let v")
            .unique(b'r', number)
            .put(" = ")
            .builtin(builtin, arguments)
            .put(";");
        self.line("let ").local(at).put(" = ").ty(ty).put("(");
        while start < end {
            let member = &self.module.members[start as usize];
            self.ty(member.ty)
                .put("(v")
                .unique(b'r', number)
                .put(".")
                .name(member.name)
                .put("), ");
            start += 1;
        }
        self.put(");")
    }
}
