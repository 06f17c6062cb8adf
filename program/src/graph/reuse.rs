//! Lets transients that are never alive together share a buffer or texture.

use std::ops::Range;

use super::{Loop, Node};
use crate::Path;
use crate::store::{Form, Origin, Store, StoreId};

/// Moves the commands to shared stores. Gives each transient's bytes and first user.
pub fn share_memory(nodes: &mut [Node], loops: &[Loop], stores: &mut [Store]) -> Vec<(Path, u64)> {
    let mut lives = Vec::new();
    for (index, uses) in uses(nodes, stores.len()).into_iter().enumerate() {
        match uses {
            _ if stores[index].origin == Origin::External => {}
            None => stores[index].origin = Origin::Moved,
            Some(uses) if stores[index].origin == Origin::Transient => lives.push((index, uses)),
            Some(_) => {}
        }
    }
    lives.sort_by_key(|(_, uses)| uses.start);
    let costs = lives
        .iter()
        .map(|(index, uses)| (nodes[uses.start].path(), stores[*index].form.bytes()));
    let costs = costs.collect();
    for (_, uses) in &mut lives {
        *uses = life(uses.clone(), loops);
    }
    lives.sort_by_key(|(_, life)| life.start);

    let mut homes = Vec::from_iter((0..stores.len()).map(StoreId));
    // The stores that stay, and the node from which each is free.
    let mut kept: Vec<(usize, usize)> = Vec::new();
    for (index, life) in lives {
        let form = stores[index].form;
        let free = kept
            .iter_mut()
            .filter(|(_, free_from)| *free_from <= life.start);
        let fitting = free.filter_map(|home| Some((joined(stores[home.0].form, form)?, home)));
        // Grow least, and then waste least.
        match fitting
            .min_by_key(|(both, home)| (both.bytes() - stores[home.0].form.bytes(), both.bytes()))
        {
            Some((both, home)) => {
                (stores[home.0].form, home.1) = (both, life.end);
                (stores[index].origin, homes[index]) = (Origin::Moved, StoreId(home.0));
            }
            None => kept.push((index, life.end)),
        }
    }
    for (store, _) in nodes.iter_mut().flat_map(|node| node.command.stores()) {
        *store = homes[store.0];
    }
    costs
}

/// For each store, the nodes from its first use to its last.
fn uses(nodes: &mut [Node], store_count: usize) -> Vec<Option<Range<usize>>> {
    let mut uses = vec![None; store_count];
    for (index, node) in nodes.iter_mut().enumerate() {
        for (store, _) in node.command.stores() {
            uses[store.0].get_or_insert(index..index).end = index + 1;
        }
    }
    uses
}

/// What is used both in a loop and outside it lives through all of it. What is used only inside is
/// written anew in each round, or it would be read before it is written in the first.
fn life(uses: Range<usize>, loops: &[Loop]) -> Range<usize> {
    loops.iter().fold(uses.clone(), |life, Loop { nodes, .. }| {
        if nodes.contains(&uses.start) == nodes.contains(&(uses.end - 1)) {
            life
        } else {
            life.start.min(nodes.start)..life.end.max(nodes.end)
        }
    })
}

/// A form that can stand for both, if there is one.
fn joined(first: Form, second: Form) -> Option<Form> {
    match (first, second) {
        (
            Form::Buffer { size, usage },
            Form::Buffer {
                size: other_size,
                usage: other_usage,
            },
        ) => Some(Form::Buffer {
            size: size.max(other_size),
            usage: usage | other_usage,
        }),
        (
            Form::Texture {
                size,
                format,
                usage,
            },
            Form::Texture {
                size: other_size,
                format: other_format,
                usage: other_usage,
            },
        ) if (size, format) == (other_size, other_format) => Some(Form::Texture {
            size,
            format,
            usage: usage | other_usage,
        }),
        _ => None,
    }
}
