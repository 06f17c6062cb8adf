//! Renders an SVG file as one program: usvg parses it, and the canvas and the filters draw it.

mod compare;
mod filter;
mod paint;
mod primitive;
mod scene;
#[path = "../../../gpu/examples/support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use kurbo::Affine;
use resvg::usvg;
use support::{Gpu, Picture, Result};
use wgsl_const_program::families::filter_resolve;
use wgsl_const_program::{Bindings, Graph, Program};

const HARBOUR: &str = include_str!("harbour.svg");

/// Renders an SVG file on the GPU, and names what it skips.
#[derive(Parser)]
struct Arguments {
    /// The SVG file. Without one, a built-in picture.
    input: Option<PathBuf>,
    /// The PNG file to write.
    #[arg(short, long, default_value = "svg.png")]
    output: PathBuf,
    /// The width in pixels, in place of the file's own.
    #[arg(long)]
    width: Option<u32>,
    /// Prints how far the picture is from resvg's.
    #[arg(long)]
    compare: bool,
}

fn main() -> ExitCode {
    support::report(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<()> {
    let document = match &arguments.input {
        Some(path) => (|| Document::parse(&std::fs::read_to_string(path)?, arguments.width))()
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?,
        None => Document::parse(HARBOUR, arguments.width)?,
    };
    let Rendering {
        picture,
        graph,
        skipped,
    } = document.render(&Gpu::open()?)?;
    skipped.iter().for_each(|what| eprintln!("skipped: {what}"));
    picture.write(&arguments.output)?;
    println!(
        "Wrote {} with {} commands and {} KiB of images and data",
        arguments.output.display(),
        graph.nodes().len(),
        graph.memory() / 1024
    );
    if arguments.compare {
        println!("{}", compare::Difference::from_resvg(&document, &picture)?);
    }
    Ok(())
}

struct Document {
    tree: usvg::Tree,
    size: [u32; 2],
    scale: f32,
    /// What usvg has dropped.
    dropped: BTreeSet<String>,
}

struct Rendering {
    picture: Picture,
    graph: Graph,
    skipped: BTreeSet<String>,
}

impl Document {
    fn parse(text: &str, width: Option<u32>) -> Result<Self> {
        let with_dtd = usvg::roxmltree::ParsingOptions {
            allow_dtd: true,
            ..Default::default()
        };
        let xml = usvg::roxmltree::Document::parse_with_options(text, with_dtd)?;
        // No file that the picture names is opened.
        let mut resolvers = usvg::Resolvers::default();
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
        let tree = usvg::Tree::from_xmltree(&xml, &Default::default(), &resolvers)?;

        let is_dropped = |node: &usvg::roxmltree::Node| match node.tag_name().name() {
            "text" | "image" | "foreignObject" => true,
            "feImage" => node
                .attributes()
                .any(|link| link.name() == "href" && !link.value().starts_with('#')),
            _ => false,
        };
        let dropped = xml
            .descendants()
            .filter(is_dropped)
            .map(|node| format!("<{}>", node.tag_name().name()));
        let scale = width.map_or(1.0, |width| width as f32 / tree.size().width());
        let size = [tree.size().width(), tree.size().height()]
            .map(|side| (side * scale).round().max(1.0) as u32);
        Ok(Self {
            dropped: dropped.collect(),
            tree,
            size,
            scale,
        })
    }

    fn render(&self, gpu: &Gpu) -> Result<Rendering> {
        let (mut program, mut scene) = (
            Program::new(),
            scene::Scene {
                skipped: self.dropped.clone(),
            },
        );
        let page = program.external_image("page", self.size, scene::FORMAT);
        let view = scene::View {
            size: self.size,
            transform: Affine::scale(self.scale.into()),
        };
        program.canvas(page, |canvas| {
            scene.children(canvas, self.tree.root(), view)
        });

        let (texture, mut encoder) = (gpu.target(self.size)?, gpu.encoder());
        let commands = wgsl_const_program::Gpu::new(&gpu.device)
            .compile(&program, Bindings::new().image(page, &texture))?;
        commands.record(&mut encoder);
        let picture = gpu.download(
            encoder,
            &texture.create_view(&Default::default()),
            &filter_resolve::Params::identity(),
        )?;
        Ok(Rendering {
            picture,
            graph: commands.graph().clone(),
            skipped: scene.skipped,
        })
    }
}
