//! Finding what a function's calls require to be uniform, and whether that is in any doubt.

use super::filters::Filters;
use super::tags::{Branch, FunctionTags, Need, ParamTags, Scope};
use crate::ir::{
    Builtin, FAMILIES, Family, Function, FunctionId, List, Module, Op, Rule, Severity, Value,
};

/// That the control flow at a call, or one of its arguments, must be uniform.
#[derive(Clone, Copy)]
pub struct Requirement {
    /// The call, of a builtin or of a user's function.
    pub call: Value,
    /// The argument, as an index into `Module::operands`, if it is not the control flow that is meant.
    pub operand: Option<u32>,
    /// Among which invocations.
    pub scope: Scope,
    /// Why.
    pub need: Need,
}

impl Requirement {
    pub const UNUSED: Self = Self {
        call: Value::NONE,
        operand: None,
        scope: Scope::Workgroup,
        need: Need::NONE,
    };

    /// Describes the first branch, or `NONE`, that a search from this requirement went through.
    #[inline]
    pub const fn branch(&self, at: Value) -> Option<Branch> {
        match (at, self.operand) {
            (Value::NONE, _) => None,
            (_, None) => Some(Branch {
                at,
                controls: self.call,
            }),
            (_, Some(_)) => Some(Branch {
                at,
                controls: Value::NONE,
            }),
        }
    }
}

/// Whether a texture builtin computes derivatives of its coordinates.
#[inline]
pub const fn takes_derivatives(builtin: Builtin) -> bool {
    matches!(
        builtin,
        Builtin::TextureSample | Builtin::TextureSampleBias | Builtin::TextureSampleCompare
    )
}

/// The requirements of one function at a time, in the order of its calls.
pub struct Survey<'a> {
    module: &'a Module<'a>,
    filters: Filters<'a>,
    list: &'a mut [Requirement],
    count: usize,
    /// Whether any of them can fail or pass to a parameter.
    pub needs_graph: bool,
    /// For each scope, the severities that occur, a bit for each.
    severities: [u8; 2],
    /// For each scope, the first of the most severe needs for control flow.
    pub control: [Need; 2],
}

impl<'a> Survey<'a> {
    #[inline]
    pub const fn new(
        module: &'a Module<'a>,
        enclosing_filters: &'a mut [u32],
        list: &'a mut [Requirement],
    ) -> Self {
        let filters = Filters::new(module, enclosing_filters);
        Self {
            module,
            filters,
            list,
            count: 0,
            needs_graph: false,
            severities: [0; 2],
            control: [Need::NONE; 2],
        }
    }

    #[inline]
    pub const fn requirements(&self) -> &[Requirement] {
        self.list.split_at(self.count).0
    }

    #[inline]
    pub const fn requires(&self, scope: Scope, severity: Severity) -> bool {
        self.severities[scope as usize] & 1 << severity as u8 != 0
    }

    /// Lists the requirements of `function`, whose callees have their tags.
    #[inline]
    pub const fn run(
        &mut self,
        function: &Function,
        functions: &[FunctionTags],
        params: &[ParamTags],
    ) {
        (self.count, self.needs_graph, self.severities) = (0, false, [0; 2]);
        self.control = [Need::NONE; 2];
        let mut at = function.body.start;
        let mut body = crate::base::support::slice(self.module.values, at, function.body.len());
        // Control flow is as it was on entry wherever no construct is open and none has returned.
        let (mut depth, mut returned) = (0, false);
        while let [instruction, rest @ ..] = body {
            match instruction.op {
                Op::If { .. } | Op::Switch { .. } | Op::Loop { .. } | Op::ShortCircuit { .. } => {
                    depth += 1
                }
                Op::End { .. } | Op::Logical { .. } => depth -= 1,
                Op::Return(_) => returned = true,
                Op::Builtin(builtin, _)
                    if matches!(FAMILIES[builtin as usize], Family::Pure | Family::Memory) => {}
                Op::Builtin(..) | Op::Texture(..) | Op::Call(..) => {
                    let before = self.count;
                    match instruction.op {
                        Op::Call(callee, arguments) => {
                            self.call(Value(at), callee, arguments, functions, params)
                        }
                        Op::Builtin(builtin, arguments) => {
                            self.builtin(Value(at), builtin, arguments)
                        }
                        Op::Texture(builtin, _) => self.builtin(Value(at), builtin, List::EMPTY),
                        _ => {}
                    }
                    self.needs_graph |= self.count > before && (depth > 0 || returned);
                }
                _ => {}
            }
            body = rest;
            at += 1;
        }
    }

    #[inline]
    const fn builtin(&mut self, call: Value, builtin: Builtin, arguments: List) {
        let (scope, rule) = match FAMILIES[builtin as usize] {
            Family::Barrier if matches!(builtin, Builtin::SubgroupBarrier) => {
                (Scope::Subgroup, None)
            }
            Family::Barrier => (Scope::Workgroup, None),
            Family::Subgroup => (Scope::Subgroup, Some(Rule::SubgroupUniformity)),
            Family::Derivative => (Scope::Workgroup, Some(Rule::DerivativeUniformity)),
            Family::Texture if takes_derivatives(builtin) => {
                (Scope::Workgroup, Some(Rule::DerivativeUniformity))
            }
            _ => return,
        };
        let severity = match rule {
            Some(rule) => self
                .filters
                .severity(rule, self.module.values[call.0 as usize].token),
            None => Severity::Error,
        };
        let need = Need {
            severity,
            builtin: call,
            argument: None,
            branch: None,
        };
        let argument = match builtin {
            Builtin::WorkgroupUniformLoad => Some(0),
            Builtin::SubgroupShuffleDown
            | Builtin::SubgroupShuffleUp
            | Builtin::SubgroupShuffleXor => Some(1),
            _ => None,
        };
        if let Some(index) = argument {
            self.add(
                call,
                Some(arguments.start + index as u32),
                scope,
                &Need { argument, ..need },
            );
        }
        self.add(call, None, scope, &need);
    }

    #[inline]
    const fn call(
        &mut self,
        call: Value,
        id: FunctionId,
        arguments: List,
        functions: &[FunctionTags],
        params: &[ParamTags],
    ) {
        let callee = &self.module.functions[id.0 as usize];
        if callee.flags & Function::COLLECTIVE == 0 {
            return;
        }
        let (mut operand, mut param) = (arguments.start, callee.params.start as usize);
        while operand < arguments.end {
            let [workgroup, subgroup] = &params[param].needs;
            self.add(call, Some(operand), Scope::Workgroup, workgroup);
            self.add(call, Some(operand), Scope::Subgroup, subgroup);
            operand += 1;
            param += 1;
        }
        let [workgroup, subgroup] = &functions[id.0 as usize].control;
        self.add(call, None, Scope::Workgroup, workgroup);
        self.add(call, None, Scope::Subgroup, subgroup);
    }

    /// A call has more tokens than requirements, so the list cannot fill up.
    #[inline]
    const fn add(&mut self, call: Value, operand: Option<u32>, scope: Scope, need: &Need) {
        if let Severity::Off = need.severity {
            return;
        }
        self.list[self.count] = Requirement {
            call,
            operand,
            scope,
            need: *need,
        };
        self.count += 1;
        self.severities[scope as usize] |= 1 << need.severity as u8;
        match operand {
            Some(_) => self.needs_graph = true,
            None => self.control[scope as usize].raise(*need),
        }
    }
}
