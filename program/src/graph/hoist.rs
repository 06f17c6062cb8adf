//! Moves what would prepare the same data in every round of a loop to before the loop.

use std::collections::HashSet;

use super::{Loop, Node};
use crate::store::StoreId;

/// An inner loop comes before an outer one in `loops`, so a node leaves as many as it can.
pub fn out_of_loops(nodes: &mut [Node], loops: &mut [Loop]) {
    for index in 0..loops.len() {
        let (earlier, [this, ..]) = loops.split_at_mut(index) else {
            unreachable!("the index is in range")
        };
        let (start, body) = (this.nodes.start, &mut nodes[this.nodes.clone()]);
        let written = HashSet::<_>::from_iter(body.iter_mut().flat_map(|node| stores(node, true)));
        let stays = |node: &mut Node| {
            !node.prepares || stores(node, false).any(|store| written.contains(&store))
        };
        let (mut moved, mut before, mut inside) = (Vec::new(), Vec::new(), Vec::new());
        for (index, node) in (start..).zip(&mut *body) {
            if stays(node) {
                inside.push(node.clone());
            } else {
                (node.launch, node.runs) = (None, node.runs / u64::from(this.count));
                before.push(node.clone());
                moved.push(index);
            }
        }
        body.clone_from_slice(&[before, inside].concat());
        this.nodes.start += moved.len();
        // What stayed in an inner loop has stayed in this one.
        let inner = earlier.iter_mut().rev();
        for Loop { nodes, .. } in inner.take_while(|inner| inner.nodes.start >= start) {
            let passing = moved.len() - moved.partition_point(|&node| node < nodes.start);
            *nodes = nodes.start + passing..nodes.end + passing;
        }
    }
}

/// The stores that a node writes, or those that it only reads.
fn stores(node: &mut Node, written: bool) -> impl Iterator<Item = StoreId> {
    let all = node.command.stores().into_iter();
    all.filter_map(move |(store, writes)| (writes == written).then_some(*store))
}
