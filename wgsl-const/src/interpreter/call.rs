//! Calls one function with Rust values, in a constant or at run time.

use super::finding::{Finding, GIVEN, SECOND_GIVEN, count};
use super::machine::Machine;
use super::plan::{PLACE_CELLS, Plan};
use super::value::{Argument, Arguments, Data, Mismatch, RustType, Value, Way};
use crate::base::message::Message;
use crate::base::support::attempt;
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{Function, Space, TokenId, TypeId};

/// The Rust types of a call.
#[derive(Clone, Copy)]
pub struct Signature {
    arguments: &'static [Argument],
    result: RustType,
}

impl Signature {
    #[inline]
    pub const fn of<A: Arguments<ViaA>, R: Value<ViaR>, ViaA, ViaR>() -> Self {
        Self {
            arguments: A::LIST.0,
            result: R::TYPE.0,
        }
    }

    /// Holds it against the planned function. An error is worded with that one's name and `rust`.
    #[inline]
    pub const fn compare(&self, plan: &Plan, rust: &mut Message) -> Result<(), Diagnostic> {
        let function = &plan.module.functions[plan.root];
        if function.flags & (Function::COLLECTIVE | Function::DISCARDS) != 0 {
            let text = "`{0}` has a barrier, derivative, subgroup operation or `discard`, so it cannot be called alone";
            return Err(problem!(CannotRun, function.token, text, GIVEN)
                .help("run an entry point that calls it"));
        }
        let (wanted, given) = (function.params.len() as u64, self.arguments.len() as u64);
        if wanted != given {
            let text = if wanted == 1 {
                "`{0}` takes {1} argument, but is given {2}"
            } else {
                "`{0}` takes {1} arguments, but is given {2}"
            };
            return Err(problem!(
                Misfit,
                function.token,
                text,
                GIVEN,
                count(wanted),
                count(given)
            ));
        }
        let mut index = 0;
        while index < self.arguments.len() {
            let param = &plan.module.params[function.params.start as usize + index];
            let inst = &plan.module.values[param.value.0 as usize];
            let ty = self.arguments[index].ty;
            let verdict = match (inst.space, ty.is_pointer) {
                (Space::None, false) | (Space::Function | Space::Private, true) => {
                    ty.data.compare(plan, inst.ty)
                }
                _ => Err(Mismatch::Type),
            };
            let text = "`{0}` takes `{2}` here, but is given `{1}`";
            attempt!(refuse(verdict, text, (inst.token, param.ty), ty, rust));
            index += 1;
        }
        let verdict = match self.result {
            RustType {
                is_pointer: true, ..
            } => Err(Mismatch::Type),
            RustType {
                data: Data::Numbers(layout),
                ..
            } if !layout.is_listed_whole() => Err(Mismatch::Unproven),
            RustType { data, .. } => data.compare(plan, function.result),
        };
        let text = match function.result {
            TypeId::VOID => "`{0}` returns nothing, but its result is taken as `{1}`",
            _ => "`{0}` returns `{2}`, but its result is taken as `{1}`",
        };
        refuse(
            verdict,
            text,
            (function.token, function.result),
            self.result,
            rust,
        )
    }

    /// Runs the function as the invocation of this number.
    ///
    /// # Safety
    /// It must have passed [`compare`](Self::compare) with the machine's plan. `arguments` must point
    /// at the arguments that it is [`of`](Self::of), and `result` at zeros with room for the result.
    /// After `Ok`, those bytes are a result.
    #[inline]
    pub const unsafe fn call(
        &self,
        machine: &mut Machine,
        invocation: u32,
        arguments: *const u8,
        result: *mut u8,
    ) -> Result<(), Finding> {
        let plan = machine.plan;
        machine.reset(invocation, 1);
        // SAFETY: the caller's promise.
        unsafe { self.transfer_arguments(machine, arguments, false) };
        attempt!(machine.run());
        // SAFETY: likewise.
        unsafe {
            self.transfer_arguments(machine, arguments, true);
            let way = &mut Way {
                cells: machine.cells,
                cell: plan.result(plan.root),
                into_rust: true,
            };
            self.result
                .data
                .transfer(plan, plan.module.functions[plan.root].result, result, way);
        }
        Ok(())
    }

    /// Moves the arguments into cells, or else back what pointers point at.
    ///
    /// # Safety
    /// As [`call`](Self::call).
    #[inline]
    const unsafe fn transfer_arguments(
        &self,
        machine: &mut Machine,
        tuple: *const u8,
        into_rust: bool,
    ) {
        let (plan, mut arguments) = (machine.plan, self.arguments);
        let mut parameter = plan.module.functions[plan.root].body.start as usize;
        while let [Argument { ty, offset }, rest @ ..] = arguments {
            if ty.is_pointer || !into_rust {
                let way = &mut Way {
                    cells: machine.cells,
                    cell: plan.slots[parameter].at,
                    into_rust,
                };
                // SAFETY: the argument is at that offset. A pointer is a `&mut`, and only what one
                // points at is written.
                unsafe {
                    let mut bytes = tuple.add(*offset).cast_mut();
                    if ty.is_pointer {
                        bytes = *bytes.cast::<*mut u8>();
                        way.cells[way.cell] = (way.cell + PLACE_CELLS) as u64;
                        way.cell += PLACE_CELLS;
                    }
                    ty.data
                        .transfer(plan, plan.module.values[parameter].ty, bytes, way);
                }
            }
            (parameter, arguments) = (parameter + 1, rest);
        }
    }
}

/// Turns a mismatch of `ty`, declared at `token`, into an error, for which it writes `given` to `rust`.
#[inline]
const fn refuse(
    verdict: Result<(), Mismatch>,
    text: &'static str,
    (token, ty): (TokenId, TypeId),
    given: RustType,
    rust: &mut Message,
) -> Result<(), Diagnostic> {
    let Err(mismatch) = verdict else {
        return Ok(());
    };
    given.write(rust);
    let error = problem!(Misfit, token, text, GIVEN, SECOND_GIVEN, Arg::Type(ty));
    Err(match mismatch {
        Mismatch::Type => error,
        Mismatch::Member(member) => error.note(member, "no field has the name and the type of this member"),
        Mismatch::Field(name) => error.with(Arg::Text(name)).help("the field `{3}` has no member of its name"),
        Mismatch::Unproven => error.help(
            "a type must be made of numbers, arrays and structs that have `host_struct!`, and a result must list fields for all of its bytes, padding too",
        ),
    })
}
