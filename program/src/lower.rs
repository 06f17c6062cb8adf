//! Walks a program's tree, checks each operation and turns it into nodes.

mod call;
mod dot;
mod elementwise;
mod images;
mod nodes;

mod scalars;
mod sparse;

use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::bindings::Externals;
use crate::error::{Result, ensure, error};
use crate::graph::{Graph, Loop, Node};
use crate::operation::{Operation, Work};
use crate::storage::Storage;
use crate::value::ValueId;
use crate::{Error, ErrorKind, Lowering, Options, Path, Program};
use scalars::{Gate, Registers};

/// The deepest path. It also ends a lowering that expands to itself.
const MAX_DEPTH: usize = 200;

pub fn lower(
    program: &Program,
    externals: &Externals,
    limits: wgpu::Limits,
    options: &Options,
) -> Result<Graph> {
    let mut storage = Storage::new(externals, limits, options.largest_binding);
    storage.declare(&program.values);
    let mut lowerer = Lowerer {
        options,
        registers: Registers::new(&mut storage),
        storage,
        nodes: Vec::new(),
        loops: Vec::new(),
        commands: 0,
        path: Path::default(),
        square: None,
        gate: None,
        runs: 1,
        written: HashSet::new(),
        trail: Vec::new(),
        partly_written: HashMap::new(),
    };
    lowerer.block(&program.operations)?;
    lowerer.finish()
}

struct Lowerer<'a> {
    options: &'a Options,
    storage: Storage,
    registers: Registers,
    nodes: Vec<Node>,
    loops: Vec<Loop>,
    /// How many commands the nodes are when loops are unrolled.
    commands: u64,

    /// The operation at hand.
    path: Path,
    /// If it is a square, the sums that the dot product before it has left for it.
    square: Option<dot::Sums>,
    /// The innermost predicate around it.
    gate: Option<Gate>,
    /// How often the loops around it record it.
    runs: u64,
    /// The transients that are written by now, whatever the predicates.
    written: HashSet<ValueId>,
    /// The same, in order.
    trail: Vec<ValueId>,
    /// Of the other transients, the elements that windows have written, in runs that do not touch.
    partly_written: HashMap<ValueId, Vec<Range<u64>>>,
}

impl Lowerer<'_> {
    fn block(&mut self, operations: &[Operation]) -> Result<()> {
        let mut counts: HashMap<&str, u32> = HashMap::new();
        for (index, Operation { name, work }) in operations.iter().enumerate() {
            let count = *counts
                .entry(name)
                .and_modify(|count| *count += 1)
                .or_insert(1);
            let name = if count == 1 {
                name
            } else {
                &format!("{name}#{count}")
            };
            let next = operations.get(index + 1).map(|next| &next.work);
            self.inside(name, |lowerer| lowerer.work(work, next))?;
        }
        Ok(())
    }

    fn inside<R>(&mut self, name: &str, lower: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        ensure!(
            self.path.names().len() < MAX_DEPTH,
            Limit,
            "operations nest more than {MAX_DEPTH} deep"
        );
        let path = self.path.child(name);
        let outer = std::mem::replace(&mut self.path, path);
        let result = lower(self).map_err(|error| error.at(&self.path));
        self.path = outer;
        result
    }

    fn work(&mut self, work: &Work, next: Option<&Work>) -> Result<()> {
        match work {
            Work::Arithmetic {
                code,
                word,
                result,
                operands,
            } => self.arithmetic(*code, *word, *result, operands),
            Work::Elementwise {
                output,
                product,
                addend,
            } => self.elementwise(*output, *product, *addend),
            Work::Dot { result, vectors } => self.dot(*result, *vectors, next),
            Work::SparseProduct {
                output,
                matrix,
                source,
            } => self.sparse_product(*output, matrix, *source),
            Work::Dispatch(invocation) => self.call_compute(invocation),
            Work::Draw(invocation) => self.call_render(invocation),
            Work::Clear { target, color } => self.clear(*target, *color),
            Work::CopyImage { target, source } => self.copy_image(*target, *source),
            Work::Group(operations) => self.block(operations),
            Work::Branch {
                predicate,
                then,
                otherwise,
            } => self.branch(*predicate, then, otherwise),
            Work::Loop { most: 0, .. } => Ok(()),
            Work::Loop {
                predicate: None,
                most,
                body,
            } => self.repeat(*most, |lowerer| lowerer.block(body)),
            Work::Loop {
                predicate: Some(predicate),
                most,
                body,
            } => self.repeat_while(*predicate, *most, body),
            Work::Custom {
                operation,
                type_name,
            } => self.custom(&**operation, type_name),
            #[cfg(any(feature = "filters", feature = "canvas"))]
            Work::Refused(error) => Err(error.clone()),
        }
    }

    fn branch(
        &mut self,
        predicate: ValueId,
        then: &[Operation],
        otherwise: &[Operation],
    ) -> Result<()> {
        // Both are decided before either arm can change the predicate.
        let [if_true, if_false] = [self.new_gate(), self.new_gate()];
        self.decide(if_true, predicate, true)?;
        if !otherwise.is_empty() {
            self.decide(if_false, predicate, false)?;
        }
        self.set_launches(if_true)?;
        let first = self.gated(if_true, |lowerer| lowerer.block(then))?;
        if !otherwise.is_empty() {
            self.set_launches(if_false)?;
            let second = self.gated(if_false, |lowerer| {
                lowerer.inside("else", |lowerer| lowerer.block(otherwise))
            })?;
            first
                .intersection(&second)
                .for_each(|&value| self.write(value));
        }
        Ok(())
    }

    fn repeat_while(&mut self, predicate: ValueId, most: u32, body: &[Operation]) -> Result<()> {
        let gate = self.new_gate();
        let test = |lowerer: &mut Self| {
            lowerer.decide(gate, predicate, true)?;
            lowerer.set_launches(gate)
        };
        test(self)?;
        // Testing at the end shares a dispatch with the arithmetic that ends most bodies.
        self.repeat(most, |lowerer| {
            lowerer.gated(gate, |lowerer| lowerer.block(body))?;
            test(lowerer)
        })
    }

    fn repeat(&mut self, count: u32, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.flush()?;
        let (start, outer) = (self.nodes.len(), self.runs);
        self.runs = outer.saturating_mul(count.into());
        body(self)?;
        self.flush()?;
        self.runs = outer;
        if start < self.nodes.len() {
            self.loops.push(Loop {
                nodes: start..self.nodes.len(),
                count,
            });
        }
        Ok(())
    }

    /// Gives the transients that `body` is the first to write, which do not count as written after it.
    fn gated(
        &mut self,
        gate: Gate,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<HashSet<ValueId>> {
        let (outer, mark) = (self.gate.replace(gate), self.trail.len());
        let partly_written = self.partly_written.clone();
        body(self)?;
        (self.gate, self.partly_written) = (outer, partly_written);
        Ok(self
            .trail
            .drain(mark..)
            .inspect(|value| _ = self.written.remove(value))
            .collect())
    }

    fn custom(&mut self, operation: &dyn Any, type_name: &str) -> Result<()> {
        let lower = self.options.lowerings.get(&operation.type_id());
        let lower = lower.ok_or_else(|| {
            error!(
                MissingLowering,
                "`{type_name}` has no lowering; give it one with `Options::lowering`"
            )
        })?;
        let mut lowering = Lowering {
            program: Program::new(),
            storage: &mut self.storage,
        };
        lower(operation, &mut lowering).map_err(|failure| match failure.downcast::<Error>() {
            Ok(error) => *error,
            Err(failure) => Error::caused(ErrorKind::Lowering, failure),
        })?;
        let program = lowering.program;
        self.storage.declare(&program.values);
        self.block(&program.operations)
    }

    fn read(&self, value: ValueId) -> Result<()> {
        let declaration = self.storage.declaration(value)?;
        let name = &declaration.name;
        ensure!(
            declaration.is_external || self.written.contains(&value),
            ReadBeforeWrite,
            "`{name}` may be read before it is written"
        );
        Ok(())
    }

    fn write(&mut self, value: ValueId) {
        if self.written.insert(value) {
            self.trail.push(value);
        }
    }

    fn read_part(&self, value: ValueId, elements: &Range<u64>) -> Result<()> {
        let mut runs = self.partly_written.get(&value).into_iter().flatten();
        match runs.any(|run| run.start <= elements.start && elements.end <= run.end) {
            true => Ok(()),
            false => self.read(value),
        }
    }

    /// Notes that some elements of a vector of `len` are written.
    fn write_part(&mut self, value: ValueId, elements: Range<u64>, len: u64) {
        let runs = self.partly_written.entry(value).or_default();
        let touching = runs.extract_if(.., |run| {
            run.start <= elements.end && elements.start <= run.end
        });
        let joined = touching.fold(elements.clone(), |all, run| {
            all.start.min(run.start)..all.end.max(run.end)
        });
        if joined == (0..len) {
            self.partly_written.remove(&value);
            self.write(value);
        } else {
            runs.push(joined);
        }
    }

    /// Puts the loads and stores of external scalars around the nodes.
    fn finish(mut self) -> Result<Graph> {
        self.flush()?;
        self.store_scalars()?;
        let body = std::mem::take(&mut self.nodes);
        self.load_scalars()?;
        let loads = self.nodes.len();
        self.nodes.extend(body);
        for Loop { nodes, .. } in &mut self.loops {
            *nodes = nodes.start + loads..nodes.end + loads;
        }
        Ok(Graph::new(self.nodes, self.loops, self.storage.stores))
    }
}
