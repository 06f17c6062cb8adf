//! Draws a graph in Graphviz's language.

use super::{Command, Graph, Node, NodeKind};

impl Graph {
    /// The graph in Graphviz's DOT language: a box for each group, an arrow for each hazard, and a
    /// dashed outline for a gated node.
    #[must_use]
    pub fn graphviz(&self) -> String {
        let mut lines = vec!["digraph program {".to_owned()];
        let (mut open, mut boxes) = (Vec::<String>::new(), 0);
        for (index, node) in self.nodes.iter().enumerate() {
            let mut groups = Vec::from_iter(node.path().names().map(str::to_owned));
            if node.paths.len() == 1 {
                groups.pop();
            }
            let kept = open.iter().zip(&groups).take_while(|(a, b)| a == b).count();
            lines.extend(open.drain(kept..).map(|_| "}".to_owned()));
            for name in groups.drain(kept..) {
                lines.push(format!(
                    "subgraph cluster{boxes} {{ label=\"{}\";",
                    escaped(&name)
                ));
                boxes += 1;
                open.push(name);
            }
            let shape = match node.kind() {
                NodeKind::Compute => "box",
                NodeKind::Render => "ellipse",
                NodeKind::Copy => "note",
            };
            let style = if node.is_gated() { "dashed" } else { "solid" };
            lines.push(format!(
                "node{index} [label=\"{}\", shape={shape}, style={style}];",
                label(node)
            ));
        }
        lines.extend(open.iter().map(|_| "}".to_owned()));
        for (index, node) in self.nodes.iter().enumerate() {
            lines.extend(
                node.after
                    .iter()
                    .map(|earlier| format!("node{earlier} -> node{index};")),
            );
        }
        lines.join("\n") + "\n}\n"
    }
}

fn label(node: &Node) -> String {
    let names = node
        .paths
        .iter()
        .filter_map(|path| path.names().next_back());
    let work = match &node.command {
        Command::Dispatch {
            entry,
            workgroups: [x, y, z],
            ..
        } => format!("{entry}: {x}x{y}x{z} workgroups"),
        Command::Draw { triangles, .. } => format!(
            "{}: {} instances",
            triangles.entries[1], triangles.instances
        ),
        Command::Clear { .. } => "clear".to_owned(),
        Command::CopyBuffer { source, .. } => format!("copy: {} bytes", source.size),
        Command::CopyTexture { .. } => "copy".to_owned(),
    };
    let runs = (node.runs > 1).then(|| format!("{} times", node.runs));
    Vec::from_iter(
        names
            .chain([work.as_str()])
            .chain(runs.as_deref())
            .map(escaped),
    )
    .join("\\n")
}

/// Text for a quoted label, in which Graphviz reads backslashes and HTML's entities.
fn escaped(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        '&' => "&amp;".to_owned(),
        _ if character.is_control() => " ".to_owned(),
        _ => character.into(),
    });
    escaped.collect()
}
