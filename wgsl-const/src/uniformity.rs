//! Uniformity analysis: does every invocation reach each barrier, derivative and subgroup operation?
//!
//! A function becomes a graph in which an edge says "this is uniform only if that is". A search from
//! each requirement either meets a source of non-uniformity, which is a failure, or meets
//! parameters, and then the requirement passes to the callers.
//!
//! Work is done on demand. Only functions with a collective operation are checked; one whose
//! collective calls all precede any branch gets no graph; and any other function gets one only when
//! a search needs to know about its results. No function's graph is built twice.

mod control;
mod filters;
mod graph;
mod report;
mod requirements;
mod search;
mod sources;
mod tags;
mod variables;

use crate::base::limits::TOKENS_PER_UNIT;
use crate::base::support::{arenas, attempt};
use crate::ir::diagnostic::Diagnostic;
use crate::ir::{
    FUNCTIONS_PER_UNIT, Function, FunctionId, Module, Severity, VALUES_PER_UNIT, Value, Warnings,
};
use control::Frame;
use graph::{Graph, Node};
use requirements::{Requirement, Survey};
use search::Searcher;
use tags::{FunctionTags, Need, ParamTags, Scope};
use variables::{Saved, Slot, Variable, Variables, Write};

arenas! {
    nodes: Node = Node::UNUSED; VALUES_PER_UNIT + TOKENS_PER_UNIT * 4,
    /// For each pointer into function memory that is an argument, the node of what it points to.
    pointees: u32 = 0; TOKENS_PER_UNIT * 2,
    /// The nodes that a search has yet to look at.
    pending: u32 = 0; VALUES_PER_UNIT + TOKENS_PER_UNIT * 4,
    frames: Frame = Frame::UNUSED; TOKENS_PER_UNIT / 2,
    variables: Variable = Variable::UNUSED; VALUES_PER_UNIT,
    writes: Write = Write::UNUSED; TOKENS_PER_UNIT / 2,
    saved: Saved = Saved::UNUSED; TOKENS_PER_UNIT,
    slots: Slot = Slot::UNUSED; TOKENS_PER_UNIT,
    requirements: Requirement = Requirement::UNUSED; TOKENS_PER_UNIT,
    functions: FunctionTags = FunctionTags::NONE; FUNCTIONS_PER_UNIT,
    params: ParamTags = ParamTags::NONE; TOKENS_PER_UNIT / 4,
    /// For each filter, one more than the index of the next that encloses it, or 0.
    enclosing_filters: u32 = 0; TOKENS_PER_UNIT / 7 + 1,
}

/// Whether the module has anything for [`analyse`] to check.
#[inline]
pub const fn is_needed(module: &Module) -> bool {
    let mut functions = module.functions;
    while let [function, rest @ ..] = functions {
        if function.flags & Function::COLLECTIVE != 0 {
            return true;
        }
        functions = rest;
    }
    false
}

/// Checks every function, live or not. A failure that a filter has softened goes to `warnings`.
#[inline]
pub const fn analyse(
    module: &Module,
    scratch: Arenas,
    warnings: &mut Warnings,
) -> Result<(), Diagnostic> {
    let mut survey = Survey::new(module, scratch.enclosing_filters, scratch.requirements);
    let graph = Graph::new(module, scratch.nodes, scratch.pointees);
    let variables = Variables::new(
        graph,
        scratch.variables,
        scratch.writes,
        scratch.saved,
        scratch.slots,
    );
    let mut searcher = Searcher::new(
        module,
        variables,
        scratch.frames,
        scratch.pending,
        scratch.functions,
        scratch.params,
    );
    let (mut functions, mut id) = (module.functions, FunctionId(0));
    // The first error in subgroup scope waits, since one in the wider scope may be its cause.
    let mut subgroup_verdict = Ok(());
    while let [function, rest @ ..] = functions {
        if function.flags & Function::COLLECTIVE != 0 {
            survey.run(function, searcher.functions, searcher.params);
            searcher.functions[id.0 as usize].control = survey.control;
            if survey.needs_graph {
                searcher.build(id);
                attempt!(check(
                    &mut searcher,
                    &survey,
                    id,
                    Scope::Workgroup,
                    warnings
                ));
                if subgroup_verdict.is_ok() {
                    subgroup_verdict = check(&mut searcher, &survey, id, Scope::Subgroup, warnings);
                }
            }
        }
        functions = rest;
        id.0 += 1;
    }
    subgroup_verdict
}

/// Checks a function's requirements in one scope, the most severe first, and tags its parameters.
#[inline]
const fn check(
    searcher: &mut Searcher,
    survey: &Survey,
    id: FunctionId,
    scope: Scope,
    warnings: &mut Warnings,
) -> Result<(), Diagnostic> {
    let mut severities: &[Severity] = &[Severity::Error, Severity::Warning, Severity::Info];
    while let [severity, rest @ ..] = severities {
        severities = rest;
        if !survey.requires(scope, *severity) {
            continue;
        }
        let failure = find_failure(searcher, survey, id, scope, *severity);
        if searcher.variables.graph.is_full {
            return Err(report::out_of_room(searcher.module, id));
        }
        match failure {
            Some(failure) if matches!(severity, Severity::Error) => return Err(failure),
            Some(failure) => {
                warnings.push(failure);
                searcher.forget_needs(id, scope, *severity);
            }
            None => {}
        }
    }
    Ok(())
}

/// Searches from each requirement of this scope and severity, the last first, until one fails.
#[inline]
const fn find_failure(
    searcher: &mut Searcher,
    survey: &Survey,
    id: FunctionId,
    scope: Scope,
    severity: Severity,
) -> Option<Diagnostic> {
    let function = &searcher.module.functions[id.0 as usize];
    // The searches share their marks: what one has passed through leads to no source.
    let visit = searcher.new_visit();
    let mut requirements = survey.requirements();
    while let [rest @ .., requirement] = requirements {
        requirements = rest;
        if requirement.scope as u8 != scope as u8
            || requirement.need.severity as u8 != severity as u8
        {
            continue;
        }
        let root = searcher
            .variables
            .graph
            .required_node(requirement.call, requirement.operand);
        if root == Value::NONE.0 {
            continue;
        }
        let mut reach = searcher.search(function, root, visit, scope.bit());
        if let Some(origin) = reach.origins[scope as usize] {
            return Some(report::failure(
                searcher.module,
                function,
                requirement,
                origin,
            ));
        }
        while let Some(index) = reach.params.pop() {
            let param = &mut searcher.params[(function.params.start + index) as usize];
            let branch = match requirement.need.branch {
                None => requirement.branch(param.reached_through),
                inner => inner,
            };
            param.needs[scope as usize].raise(Need {
                branch,
                ..requirement.need
            });
        }
    }
    None
}
