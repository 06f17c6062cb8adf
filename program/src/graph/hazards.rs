//! Finds what each node must wait for.

use super::Node;

/// What has used a store since it was last written.
#[derive(Clone, Default)]
struct Users {
    writer: Option<usize>,
    readers: Vec<usize>,
}

pub fn link(nodes: &mut [Node], store_count: usize) {
    let mut users = vec![Users::default(); store_count];
    for (index, node) in nodes.iter_mut().enumerate() {
        let stores = node
            .command
            .stores()
            .into_iter()
            .map(|(store, writes)| (*store, writes));
        for (store, writes) in stores.chain(node.launch.map(|launch| (launch.store, false))) {
            let users = &mut users[store.0];
            node.after.extend(users.writer);
            if writes {
                node.after.append(&mut users.readers);
                users.writer = Some(index);
            } else {
                users.readers.push(index);
            }
        }
        node.after.retain(|&earlier| earlier != index);
        node.after.sort_unstable();
        node.after.dedup();
    }
}
