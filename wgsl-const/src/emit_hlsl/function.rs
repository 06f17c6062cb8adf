//! Functions. A pointer that is left as a parameter leads to function or private memory, which
//! nothing else can write during the call. So it is copied in, and if it is written, out again.

use super::Emitter;
use super::syntax::Form;
use crate::base::wide::piece;
use crate::emit_text::{Plan, Syntax, plan};
use crate::ir::{Builtin, FAMILIES, Family, Function, List, Op};

impl Emitter<'_> {
    #[inline]
    pub(super) const fn functions(&mut self) {
        let mut functions = self.module.functions;
        while let [function, rest @ ..] = functions {
            functions = rest;
            if function.live {
                self.out.begin_function(self.function);
                if let Some(stage) = function.stage {
                    self.open_entry_point(function, stage);
                } else {
                    self.open_function(function);
                }
                while let asked @ Some(_) = self.out.statements() {
                    self.finish(asked);
                }
                if let asked @ Some(_) = self.out.end_function(function) {
                    self.finish(asked);
                }
                self.out.close();
                self.out.text.put(piece!("\n"));
            }
            self.function += 1;
        }
    }

    #[inline]
    const fn open_function(&mut self, function: &Function) {
        self.out.text.put(piece!("\n"));
        self.put_type(function.result);
        self.out.text.put(piece!(" "));
        self.out.put_function_name(self.function);
        self.out.text.put(piece!("("));
        let List { mut start, end } = function.params;
        while start < end {
            let param = &self.module.params[start as usize];
            if param.written {
                self.out.text.put(piece!("inout "));
            }
            self.out.name_parameter(param.value.0);
            self.put_declarator(param.value.0);
            start += 1;
            if start < end {
                self.out.text.put(piece!(", "));
            }
        }
        self.out.text.put(piece!(") {"));
        self.out.indent();
    }

    /// Plans the head of the loop `at`, which is known to end. FXC would try to unroll one that may
    /// take a derivative, and fail if it does not know how often it runs.
    #[inline]
    pub(super) const fn plan_loop(&mut self, at: u32, condition: u32, update: u32) -> Plan {
        if self.module.functions[self.function].flags & Function::COLLECTIVE != 0
            && self.may_take_derivative(at)
        {
            self.out.text.put(piece!("[loop] "));
        }
        match (condition, update) {
            (1.., 0) => plan!(Form::While, at, condition),
            _ => plan!(Form::For, at, condition, update),
        }
    }

    #[inline]
    const fn may_take_derivative(&self, mut at: u32) -> bool {
        use Builtin::{TextureSample, TextureSampleBias, TextureSampleCompare};
        let Op::Loop { end, .. } = self.values[at as usize].op else {
            panic!("this hole is for a loop");
        };
        while !match self.values[at as usize].op {
            _ if at == end.0 => return false,
            Op::Texture(TextureSample | TextureSampleBias | TextureSampleCompare, _) => true,
            Op::Builtin(builtin, _) => matches!(FAMILIES[builtin as usize], Family::Derivative),
            Op::Call(callee, _) => {
                self.module.functions[callee.0 as usize].flags & Function::COLLECTIVE != 0
            }
            _ => false,
        } {
            at += 1;
        }
        true
    }

    /// Writes the name of the function that finishes an entry point's `result`. Without a result it
    /// writes the `return` that control never gets to.
    #[inline]
    pub(super) const fn plan_finish(&mut self, result: u32) -> Plan {
        let function = &self.module.functions[self.function];
        if result != 0 {
            self.put_derived_name(piece!("_finish"));
            return plan!(Syntax::Nothing);
        }
        self.out.text.put(piece!("return ("));
        match function.stage {
            Some(_) => self.put_derived_name(piece!("_output")),
            None => self.put_type(function.result),
        }
        self.out.text.put(piece!(")0;"));
        plan!(Syntax::Nothing)
    }
}
