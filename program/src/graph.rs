//! The commands that a program compiles to.

mod command;
mod graphviz;
mod hazards;
mod hoist;
mod reuse;

use std::ops::Range;

use crate::Path;
use crate::path::totals;
use crate::store::{Origin, Span, Store, StoreId};
pub(crate) use command::{Binding, Bound, Command, ShaderKey, Shading, Triangles, can_write};

/// The sort of a [`Node`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeKind {
    /// A dispatch.
    Compute,
    /// A draw or a clear.
    Render,
    /// A copy between buffers or textures.
    Copy,
}

/// One command.
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) command: Command,
    /// For a gated command, its indirect arguments.
    pub(crate) launch: Option<Span>,
    pub(crate) paths: Vec<Path>,
    pub(crate) runs: u64,
    pub(crate) after: Vec<usize>,
    /// Whether all that it writes is its own, follows from what it reads, and may be made in vain.
    pub(crate) prepares: bool,
}

impl Node {
    /// Whether it computes, renders or copies.
    #[must_use]
    pub fn kind(&self) -> NodeKind {
        match self.command {
            Command::Dispatch { .. } => NodeKind::Compute,
            Command::Draw { .. } | Command::Clear { .. } => NodeKind::Render,
            Command::CopyBuffer { .. } | Command::CopyTexture { .. } => NodeKind::Copy,
        }
    }

    /// The operation that it comes from. Several operations on scalars can share a node.
    #[must_use]
    pub fn paths(&self) -> &[Path] {
        &self.paths
    }

    /// The indices of the earlier nodes that it must wait for: those that write what it uses, or
    /// read what it writes. All the ranges of one buffer count as one.
    #[must_use]
    pub fn after(&self) -> &[usize] {
        &self.after
    }

    /// Whether a predicate on the GPU decides if it does anything.
    #[must_use]
    pub fn is_gated(&self) -> bool {
        self.launch.is_some()
    }

    /// How many times it is recorded, for the loops around it.
    #[must_use]
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// The innermost operation or group that holds all its operations.
    pub(crate) fn path(&self) -> Path {
        self.paths
            .iter()
            .cloned()
            .reduce(|all, next| all.shared_with(&next))
            .unwrap_or_default()
    }
}

/// Some nodes that run `count` times. Neither is 0.
#[derive(Clone, Debug)]
pub(crate) struct Loop {
    pub nodes: Range<usize>,
    pub count: u32,
}

/// The nodes of a compiled program, in an order that their hazards allow.
#[derive(Clone, Debug)]
pub struct Graph {
    pub(crate) nodes: Vec<Node>,
    /// By their ends, an inner one before an outer one.
    loops: Vec<Loop>,
    pub(crate) stores: Vec<Store>,
    /// The bytes of each transient, and the operation that first uses it.
    transients: Vec<(Path, u64)>,
}

impl Graph {
    pub(crate) fn new(mut nodes: Vec<Node>, mut loops: Vec<Loop>, mut stores: Vec<Store>) -> Self {
        for binding in nodes
            .iter_mut()
            .flat_map(|node| node.command.bindings_mut())
        {
            if let Bound::Buffer(span) = &mut binding.bound {
                span.size = span
                    .size
                    .min(stores[span.store.0].form.bytes() - span.offset);
            }
        }
        hoist::out_of_loops(&mut nodes, &mut loops);
        let transients = reuse::share_memory(&mut nodes, &loops, &mut stores);
        hazards::link(&mut nodes, stores.len());
        Self {
            nodes,
            loops,
            stores,
            transients,
        }
    }

    /// The nodes. A loop's are there once.
    #[must_use]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The bytes of the buffers and textures that it makes, without a driver's padding.
    #[must_use]
    pub fn memory(&self) -> u64 {
        self.own_stores().map(|(_, store)| store.form.bytes()).sum()
    }

    /// The bytes of the transients that each operation or group is the first to use, a group before
    /// its parts. Transients share memory, so the whole program's can be more than
    /// [`memory`](Self::memory).
    #[must_use]
    pub fn memory_by_operation(&self) -> Vec<(Path, u64)> {
        totals(self.transients.iter().map(|(path, bytes)| (path, *bytes)))
    }

    /// The stores that a back end must make.
    pub(crate) fn own_stores(&self) -> impl Iterator<Item = (StoreId, &Store)> {
        let stores = self.stores.iter().enumerate();
        let own =
            stores.filter(|(_, store)| !matches!(store.origin, Origin::External | Origin::Moved));
        own.map(|(index, store)| (StoreId(index), store))
    }

    /// The nodes' indices as they run, with loops unrolled.
    pub(crate) fn order(&self) -> impl Iterator<Item = usize> {
        let (mut next, mut rounds) = (0, vec![0; self.loops.len()]);
        std::iter::from_fn(move || {
            let now = Some(next).filter(|&now| now < self.nodes.len())?;
            next += 1;
            let first = self.loops.partition_point(|it| it.nodes.end <= now);
            let ending = self.loops[first..]
                .iter()
                .take_while(|it| it.nodes.end == now + 1);
            for (ending, rounds) in ending.zip(&mut rounds[first..]) {
                *rounds = (*rounds + 1) % ending.count;
                if *rounds > 0 {
                    next = ending.nodes.start;
                    break;
                }
            }
            Some(now)
        })
    }
}
