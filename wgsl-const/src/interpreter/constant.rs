//! The interpreter within one constant. Storage must have a size known to rustc, so it tries a few.

use super::call::Signature;
use super::finding::{self, GIVEN, over_memory_limit};
use super::machine::Machine;
use super::plan::{self, Plan};
use super::settings::Settings;
use super::value::{Arguments, Value};
use crate::api::artifact::UNNAMED;
use crate::base::limits::{units_for_bytes, units_for_tokens};
use crate::base::message::Message;
use crate::base::source::joined_len;
use crate::base::support::attempt;
use crate::driver::fixed::MAX_UNITS;
use crate::driver::linking::{self, MOST_MODULES, USUAL_MODULES, USUAL_UNITS};
use crate::driver::projection::Wanted;
use crate::driver::{Job, analyse, scratch};
use crate::ir::diagnostic::{Arg, Code, Diagnostic, Place, problem};
use crate::ir::{self, Module, Space, Summary};
use crate::report::{Context, render};
use crate::{Options, Source, lexer, uniformity};
use core::mem::{self, MaybeUninit};

/// rustc's own limit for a constant comes soon after, with a message that names no line of WGSL.
const DEFAULT_STEPS: u64 = 25_000;
/// The sizes of a frame that are tried.
const USUAL_CELLS: usize = 1 << 12;
const MOST_CELLS: usize = 1 << 21;

/// A shader whose functions can be called in constants.
///
/// ```
/// use wgsl_const::interpreter::Functions;
///
/// const COLOR: Functions = Functions::new("
///     fn luminance(color: vec3f) -> f32 { return dot(color, vec3(0.25, 0.5, 0.25)); }
///     fn square(index: u32) -> u32 { return index * index; }
/// ");
/// const GREEN: f32 = COLOR.call("luminance", [0.0_f32, 1.0, 0.0]);
/// const SQUARES: [u32; 4] = COLOR.table("square");
/// assert_eq!((GREEN, SQUARES), (0.5, [0, 1, 4, 9]));
/// ```
///
/// Each method compiles the shader once. It needs megabytes of stack, so outside constants use
/// `Interpreter`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Functions<'a> {
    sources: Sources<'a>,
    options: &'a Options<'a>,
    settings: Settings,
}

#[derive(Clone, Copy, Debug)]
enum Sources<'a> {
    One([Source<'a>; 1]),
    Many(&'a [Source<'a>]),
}

impl<'a> Functions<'a> {
    /// Those of one source.
    #[inline]
    pub const fn new(source: &'a str) -> Self {
        Self {
            sources: Sources::One([Source::new(UNNAMED, source)]),
            options: const { &Options::new() },
            settings: Settings::new(),
        }
    }

    /// Those of several named sources. The options give overrides their values.
    #[inline]
    pub const fn with(sources: &'a [Source<'a>], options: &'a Options<'a>) -> Self {
        Self {
            sources: Sources::Many(sources),
            options,
            settings: Settings::new(),
        }
    }

    /// Sets what calls look for, and their limits.
    #[inline]
    pub const fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Calls a function with one [`Value`], or a tuple of them.
    ///
    /// # Panics
    /// With the diagnostic, if the shader has an error, the types are not the function's, or the call
    /// meets a fault or a limit. In a constant, that fails the build.
    #[track_caller]
    #[inline]
    pub const fn call<A: Arguments<ViaA>, R: Value<ViaR>, ViaA, ViaR>(
        &self,
        name: &str,
        arguments: A,
    ) -> R {
        let mut arguments = [arguments];
        let results: [R; 1] = self.call_each(name, &mut arguments);
        // SAFETY: it is read once, and then forgotten. A constant cannot take an array apart.
        let result = unsafe { results.as_ptr().read() };
        mem::forget((arguments, results));
        result
    }

    /// Calls a function once for each element of `arguments`.
    ///
    /// # Panics
    /// As [`call`](Self::call).
    #[track_caller]
    #[inline]
    pub const fn map<A: Arguments<ViaA> + Copy, R: Value<ViaR>, ViaA, ViaR, const N: usize>(
        &self,
        name: &str,
        mut arguments: [A; N],
    ) -> [R; N] {
        self.call_each(name, &mut arguments)
    }

    /// Fills an array by calling a function with each index, as a `u32`.
    ///
    /// # Panics
    /// As [`call`](Self::call).
    #[track_caller]
    #[inline]
    pub const fn table<R: Value<Via>, Via, const N: usize>(&self, name: &str) -> [R; N] {
        let (mut indices, mut index) = ([0_u32; N], 0);
        while index < N {
            indices[index] = index as u32;
            index += 1;
        }
        self.call_each(name, &mut indices)
    }

    #[track_caller]
    #[inline]
    const fn call_each<A: Arguments<ViaA>, R: Value<ViaR>, ViaA, ViaR, const N: usize>(
        &self,
        name: &str,
        arguments: &mut [A; N],
    ) -> [R; N] {
        let mut results = MaybeUninit::<[R; N]>::zeroed();
        let mut calls = Calls {
            name,
            settings: &self.settings,
            signature: Signature::of::<A, R, ViaA, ViaR>(),
            count: N,
            arguments: (arguments.as_mut_ptr().cast(), size_of::<A>()),
            results: (results.as_mut_ptr().cast(), size_of::<R>()),
            given: Message::new(),
            failure: None,
        };
        let sources = match &self.sources {
            Sources::One(one) => one,
            Sources::Many(many) => *many,
        };
        calls.start(&Job::new(sources, self.options.choices(), Wanted::NONE));
        if let Some(message) = &calls.failure {
            panic!("{}", message.as_str());
        }
        // SAFETY: without a failure, each call has left its result.
        unsafe { results.assume_init() }
    }
}

/// Calls that are to be made, whatever their Rust types.
struct Calls<'a> {
    name: &'a str,
    settings: &'a Settings,
    signature: Signature,
    count: usize,
    /// Arrays of `count` elements of the signature's types, and the size of each.
    arguments: (*mut u8, usize),
    results: (*mut u8, usize),
    /// With `name`, what an error is worded with.
    given: Message,
    failure: Option<Message>,
}

/// Those that take a number of units return `false` if more may help.
impl Calls<'_> {
    #[inline]
    const fn start(&mut self, job: &Job) {
        if !job.needs_linking() {
            let _ = self.compile::<32>(job)
                || self.compile::<256>(job)
                || self.compile::<1100>(job)
                || self.compile::<MAX_UNITS>(job);
        } else if !self.link::<USUAL_UNITS, USUAL_MODULES>(job) {
            self.link::<MAX_UNITS, MOST_MODULES>(job);
        }
    }

    #[inline]
    const fn link<const UNITS: usize, const MODULES: usize>(&mut self, job: &Job) -> bool {
        linking::with_linked!(UNITS, MODULES, job, |linked, error| match error {
            Some(error) => _ = self.fail::<MAX_UNITS>(&error, &linked, None, [""; 2]),
            None => self.start(&linked),
        })
    }

    #[inline]
    const fn fail<const UNITS: usize>(
        &mut self,
        error: &Diagnostic,
        job: &Job,
        module: Option<&Module>,
        given: [&str; 2],
    ) -> bool {
        if matches!(error.code, Code::OutOfRoom) && UNITS < MAX_UNITS {
            return false;
        }
        let mut context =
            Context::of_sources(job.sources, &job.choices, job.origins).with_given(given);
        if let Some(module) = module {
            context = context.with_module(module);
        }
        self.failure = Some(render(error, &context).text);
        true
    }

    #[inline]
    const fn compile<const UNITS: usize>(&mut self, job: &Job) -> bool {
        if units_for_bytes(joined_len(job.sources)) > UNITS && UNITS < MAX_UNITS {
            return false;
        }
        let mut place = MaybeUninit::uninit();
        let mut tokens = lexer::Fixed::<UNITS>::lend(&mut place);
        let counts = match lexer::lex(job.sources, job.choices.dialect, tokens.lend()) {
            Ok(counts) if units_for_tokens(counts.tokens) > UNITS => {
                Err(Diagnostic::out_of_room(Place::Nowhere, "tokens"))
            }
            Ok(counts) if let Err(error) = job.admit(counts.tokens) => Err(error),
            counts => counts,
        };
        let lexed = match counts {
            Ok(counts) => counts.view(&tokens, job.origins),
            Err(error) => return self.fail::<UNITS>(&error, job, None, [""; 2]),
        };
        let mut place = MaybeUninit::uninit();
        let mut arenas = ir::Fixed::<UNITS>::lend(&mut place);
        let (mut summary, mut verdict) = analyse!(Fixed UNITS, job, lexed, arenas.lend());
        let module = &Module::new(lexed, &arenas, &summary);
        if let Ok(()) = verdict {
            verdict = self.conclude::<UNITS>(job, module, &mut summary);
        }
        let Err(error) = verdict else { return true };
        let (name, given) = (self.name, self.given);
        match error.code {
            Code::OutOfRange | Code::NonFinite | Code::RunLimit => {
                self.fail::<UNITS>(&error, job, Some(module), [given.as_str(), ""])
            }
            _ => self.fail::<UNITS>(&error, job, Some(module), [name, given.as_str()]),
        }
    }

    /// Finishes checking the module, then makes the calls.
    #[inline]
    const fn conclude<const UNITS: usize>(
        &mut self,
        job: &Job,
        module: &Module,
        summary: &mut Summary,
    ) -> Result<(), Diagnostic> {
        if uniformity::is_needed(module) {
            attempt!(uniformity::analyse(
                module,
                scratch!(Fixed UNITS, uniformity),
                &mut summary.warnings
            ));
        }
        if job.choices.deny_warnings {
            attempt!(Job::deny(&summary.warnings));
        }
        let function = attempt!(finding::admit(module, self.name, self.settings));
        attempt!(refuse_resources(module, function));
        let mut place = MaybeUninit::uninit();
        let plan = Plan::new(module, function, plan::Fixed::<UNITS>::lend(&mut place));
        attempt!(self.signature.compare(&plan, &mut self.given));

        let needed = (plan.frame as u64).saturating_mul(size_of::<u64>() as u64);
        let most = size_of::<[u64; MOST_CELLS]>() as u64;
        let limit = if self.settings.memory < most {
            self.settings.memory
        } else {
            most
        };
        match plan.frame {
            _ if needed > limit => Err(over_memory_limit(needed, limit)),
            ..=USUAL_CELLS => self.run::<USUAL_CELLS>(&plan),
            _ => self.run::<MOST_CELLS>(&plan),
        }
    }

    #[inline]
    const fn run<const CELLS: usize>(&mut self, plan: &Plan) -> Result<(), Diagnostic> {
        let (mut cells, mut active) = ([0; CELLS], [0]);
        let mut machine = Machine::new(
            plan,
            (&mut cells, &mut active),
            &mut [],
            self.settings,
            DEFAULT_STEPS,
        );
        let ((arguments, argument_size), (results, result_size)) = (self.arguments, self.results);
        let mut index = 0;
        while index < self.count {
            // SAFETY: the signature was compared, and both arrays have this element.
            let outcome = unsafe {
                let (arguments, result) = (
                    arguments.add(index * argument_size),
                    results.add(index * result_size),
                );
                self.signature
                    .call(&mut machine, index as u32, arguments, result)
            };
            if let Err(finding) = outcome {
                match self.count {
                    1 => self.given.text("the call"),
                    _ => self
                        .given
                        .text("the call for element ")
                        .number(index as i64),
                };
                return Err(finding.diagnostic(plan.module));
            }
            index += 1;
        }
        Ok(())
    }
}

#[inline]
const fn refuse_resources(module: &Module, function: usize) -> Result<(), Diagnostic> {
    let mut uses = module.functions[function].globals;
    while uses.start < uses.end {
        let used = &module.global_uses[uses.start as usize];
        let global = &module.globals[used.global.0 as usize];
        if !matches!(global.space, Space::Private) {
            let text = "`{0}` uses `{1}`, and a constant has only private variables";
            let error = problem!(CannotRun, used.token, text, GIVEN, Arg::Name(global.name));
            return Err(
                error.help("pass the value as an argument, or call the function at run time")
            );
        }
        uses.start += 1;
    }
    Ok(())
}
