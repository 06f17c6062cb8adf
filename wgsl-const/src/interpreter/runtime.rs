//! The interpreter as ordinary functions, with its storage on the heap.

mod bindings;
mod io;
mod owned;
mod stages;
mod texels;

pub use bindings::{Element, Texture};
pub use io::{Component, Io};
pub use texels::{decode_texels, encode_texels};

use super::call::Signature;
use super::finding::{self, Finding, What, over_memory_limit};
use super::image::Sampler;
use super::machine::Machine;
use super::plan::{self, Plan};
use super::resource::Bytes;
use super::settings::Settings;
use super::value::{Arguments, Value};
use crate::api::artifact::UNNAMED;
use crate::base::limits::MIN_UNITS;
use crate::base::message::Message;
use crate::driver::heap::{self, Results};
use crate::driver::{Job, projection::Wanted};
use crate::ir::{self, Function, Severity, VALUES_PER_UNIT};
use crate::reflect::Reflection;
use crate::runtime::Diagnostic;
use crate::{Options, Source};
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use bindings::{Binding, Memory};
use core::fmt;
use core::mem::MaybeUninit;
use owned::{OwnedModule, View};

const DEFAULT_STEPS: u64 = 100_000_000;

/// A shader that is compiled to run on the CPU.
///
/// ```
/// use wgsl_const::interpreter::Interpreter;
///
/// let shader = Interpreter::new("
///     @group(0) @binding(0) var<storage, read_write> data: array<f32>;
///     @compute @workgroup_size(2) fn square(@builtin(global_invocation_id) id: vec3u) {
///         data[id.x] *= data[id.x];
///     }
/// ")?;
/// let mut data = [1.0_f32, 2.0, 3.0, 4.0];
/// shader.run("square").buffer_mut("data", &mut data).dispatch([2, 1, 1])?;
/// assert_eq!(data, [1.0, 4.0, 9.0, 16.0]);
///
/// let error = shader.run("square").buffer_mut("data", &mut data).dispatch([3, 1, 1]).unwrap_err();
/// assert_eq!((error.code(), error.line()), ("WC1401", Some(4)));
/// # Ok::<(), wgsl_const::runtime::Diagnostic>(())
/// ```
pub struct Interpreter {
    module: OwnedModule,
    results: Results,
}

impl Interpreter {
    /// Compiles a shader.
    ///
    /// # Errors
    /// The shader's first error.
    pub fn new(source: &str) -> Result<Self, Diagnostic> {
        Self::with(&[Source::new(UNNAMED, source)], &Options::new())
    }

    /// Compiles several named sources as one shader. The options give overrides their values.
    ///
    /// # Errors
    /// The shader's first error, or how the options do not fit it.
    pub fn with(sources: &[Source<'_>], options: &Options<'_>) -> Result<Self, Diagnostic> {
        let mut owned = None;
        let outcome = heap::compile(
            &Job::new(sources, options.choices(), Wanted::NONE),
            &mut |module| owned = Some(OwnedModule::new(module, sources)),
        );
        Ok(Self {
            results: outcome.map_err(|error| Diagnostic::new(&error))?.results,
            module: owned.expect("a shader that compiles has a module"),
        })
    }

    /// The shader's interface.
    #[must_use]
    pub fn reflection(&self) -> Reflection<'_> {
        self.results.stored().reflection()
    }

    /// Prepares to run the entry point or function of this name.
    pub fn run<'a>(&'a self, name: &'a str) -> Run<'a> {
        Run {
            module: &self.module,
            name,
            settings: Settings::new(),
            bindings: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

impl fmt::Debug for Interpreter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Interpreter")
            .field(&self.reflection())
            .finish()
    }
}

/// An entry point or function with its bindings. It can run any number of times.
///
/// A binding has the name of its variable. One that the function does not use may be given. For a
/// binding array, bind its name once for each element. Memory is written as the shader runs, so after
/// an error it holds what was written before.
#[must_use]
pub struct Run<'a> {
    module: &'a OwnedModule,
    name: &'a str,
    settings: Settings,
    bindings: Vec<(&'a str, Binding<'a>)>,
    warnings: Vec<Diagnostic>,
}

/// Why a run ends early.
enum Failure {
    Refused(Diagnostic),
    Found(Finding),
}

/// A function that may run, and the means to word its errors.
struct Target<'a> {
    view: &'a View<'a>,
    name: &'a str,
    function: &'a Function,
    index: usize,
}

impl Target<'_> {
    fn refuse(&self, error: ir::diagnostic::Diagnostic) -> Diagnostic {
        self.view.word(&error, [self.name, ""])
    }

    fn word(
        &self,
        finding: &Finding,
        severity: Severity,
        name: &dyn Fn(u32) -> String,
    ) -> Diagnostic {
        let rival = match finding.what {
            What::Race { rival, .. } => name(rival),
            _ => String::new(),
        };
        let diagnostic = finding.diagnostic(self.view.module).graded(severity);
        self.view
            .word(&diagnostic, [&name(finding.invocation), &rival])
    }
}

impl<'a> Run<'a> {
    /// Sets what it looks for, and its limits.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Binds a uniform buffer, a read-only storage buffer or an immediate.
    pub fn buffer<T: Element>(self, name: &'a str, data: &'a [T]) -> Self {
        self.bind(name, Binding::Buffer(Bytes::of(data)))
    }

    /// Binds a buffer that the shader may write.
    pub fn buffer_mut<T: Element>(self, name: &'a str, data: &'a mut [T]) -> Self {
        self.bind(name, Binding::Buffer(Bytes::of_mut(data)))
    }

    /// Binds a texture.
    pub fn texture(self, name: &'a str, texture: Texture<'a>) -> Self {
        self.bind(name, Binding::Texture(texture))
    }

    /// Binds a sampler.
    pub fn sampler(self, name: &'a str, sampler: Sampler) -> Self {
        self.bind(name, Binding::Sampler(sampler))
    }

    fn bind(mut self, name: &'a str, binding: Binding<'a>) -> Self {
        self.bindings.push((name, binding));
        self
    }

    /// Calls the function with one [`Value`], or a tuple of them.
    ///
    /// # Errors
    /// Types that are not the function's, a binding that is missing or does not fit, a fault that
    /// the settings deny, or a limit.
    pub fn call<A: Arguments<ViaA>, R: Value<ViaR>, ViaA, ViaR>(
        &mut self,
        mut arguments: A,
    ) -> Result<R, Diagnostic> {
        let (signature, mut result) = (
            Signature::of::<A, R, ViaA, ViaR>(),
            MaybeUninit::<R>::zeroed(),
        );
        // SAFETY: they are the types of the signature. After `Ok` there is a result.
        unsafe {
            self.call_raw(
                &signature,
                (&raw mut arguments).cast(),
                result.as_mut_ptr().cast(),
            )?;
            Ok(result.assume_init())
        }
    }

    /// # Safety
    /// The pointers must be as [`Signature::call`] needs them.
    unsafe fn call_raw(
        &mut self,
        signature: &Signature,
        arguments: *const u8,
        result: *mut u8,
    ) -> Result<(), Diagnostic> {
        self.with_target(|run, target| {
            run.with_machine(target, 1, &|_| "the call".into(), &mut |machine| {
                let mut rust = Message::new();
                if let Err(error) = signature.compare(machine.plan, &mut rust) {
                    return Err(Failure::Refused(
                        target.view.word(&error, [target.name, rust.as_str()]),
                    ));
                }
                // SAFETY: it was just compared, and the rest is the caller's promise.
                unsafe { signature.call(machine, 0, arguments, result) }.map_err(Failure::Found)
            })
        })
    }

    /// From the last time that it ran, the first of each fault that the settings warn of.
    #[must_use]
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Finds the function, and gives it to `work` with this run.
    fn with_target<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &Target) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        self.warnings.clear();
        let name = self.name;
        self.module.with_view(|view| {
            let index = finding::admit(view.module, name, &self.settings)
                .map_err(|error| view.word(&error, [name, ""]))?;
            let function = &view.module.functions[index];
            work(
                self,
                &Target {
                    view,
                    name,
                    function,
                    index,
                },
            )
        })
    }

    /// Gives `work` a machine of so many lanes, with everything bound. `name` words an invocation.
    fn with_machine(
        &mut self,
        target: &Target,
        lanes: usize,
        name: &dyn Fn(u32) -> String,
        work: &mut dyn FnMut(&mut Machine) -> Result<(), Failure>,
    ) -> Result<(), Diagnostic> {
        let module = target.view.module;
        let units = (module.values.len() / VALUES_PER_UNIT).max(MIN_UNITS);
        let mut tables = plan::Heap::new(units);
        let plan = Plan::new(module, target.index, tables.lend());
        let mut memory = Memory::new(target, &mut self.bindings, &self.settings)?;

        let frames = (plan.frame as u64).saturating_mul(size_of::<u64>() as u64);
        let needed = frames
            .saturating_mul(lanes as u64)
            .saturating_add(memory.size());
        // A place has 32 bits for the index of a cell.
        let limit = self.settings.memory.min(isize::MAX as u64).min(8 << 32);
        if needed > limit {
            return Err(target.refuse(over_memory_limit(needed, limit)));
        }
        let (mut cells, mut active) = (vec![0; plan.frame * lanes], vec![0; lanes]);
        let (mut resources, variables) = memory.lend();
        let storage = (&mut cells[..], &mut active[..]);
        let mut machine = Machine::new(
            &plan,
            storage,
            &mut resources,
            &self.settings,
            DEFAULT_STEPS,
        );
        for (global, resource, end) in variables {
            machine.bind(global, resource, end);
        }

        let outcome = work(&mut machine);
        let warnings = machine.warnings.iter().flatten();
        self.warnings = warnings
            .map(|found| target.word(found, Severity::Warning, name))
            .collect();
        outcome.map_err(|failure| match failure {
            Failure::Refused(error) => error,
            Failure::Found(found) => target.word(&found, Severity::Error, name),
        })
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound: Vec<_> = self.bindings.iter().map(|(name, _)| name).collect();
        f.debug_struct("Run")
            .field("name", &self.name)
            .field("bindings", &bound)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
