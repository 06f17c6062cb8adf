//! Large modules from the one-line patterns in `shapes.txt`, which gives their notation.

use std::collections::BTreeMap;
use wgsl_const::interpreter::{Fault, Interpreter, Response, Settings};
use wgsl_const::runtime::{self, Diagnostic};
use wgsl_const::{Dialect, Options, Package, Projection, Source};

const ABBREVIATIONS: [(&str, &str); 3] = [
    ("MAIN", "COMPUTE fn main()"),
    ("COMPUTE", "@compute @workgroup_size(1)"),
    (
        "OUT",
        "@group(3) @binding(0) var<storage, read_write> o: i32;",
    ),
];

/// A kind of module that comes in any size.
pub struct Shape {
    /// Its name in the table.
    pub name: &'static str,
    /// The size at which it is tested.
    pub size: usize,
    /// Words of the error that it then gets, if it is refused.
    pub refusal: Option<&'static str>,
    language: Language,
    pattern: &'static str,
}

#[derive(Clone, Copy)]
enum Language {
    Wgsl,
    Wesl,
    Wgpu,
    /// WGSL whose compute entry points become fragment shaders in GLSL.
    Kernels,
}

/// What takes a module.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reader {
    /// WGSL, SPIR-V and, but for wgpu's dialect, MSL. A shape's verdict is this one's.
    Usual,
    /// One further projection, which may refuse what it cannot express.
    Named(Projection),
    /// It runs `main`.
    Interpreter,
    /// It lists the items and conditions of each module of WESL, as the command-line tool does.
    Outline,
}

/// Every reader.
pub const READERS: [Reader; 6] = [
    Reader::Usual,
    Reader::Named(Projection::Hlsl),
    Reader::Named(Projection::Glsl),
    Reader::Named(Projection::LoweredWgsl),
    Reader::Interpreter,
    Reader::Outline,
];

/// Every shape in the table.
pub fn all() -> impl Iterator<Item = Shape> {
    let lines = include_str!("shapes.txt").lines();
    let mut language = Language::Wgsl;
    lines
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
        .filter_map(move |line| {
            if let Some(name) = line.strip_prefix('[') {
                language = match name {
                    "wesl]" => Language::Wesl,
                    "kernels]" => Language::Kernels,
                    _ => Language::Wgpu,
                };
                return None;
            }
            let [name, size, verdict, pattern] = line.splitn(4, " | ").collect::<Vec<_>>()[..]
            else {
                panic!("a shape has four columns: {line}");
            };
            let refusal = (verdict != "ok").then_some(verdict);
            Some(Shape {
                name,
                size: size.parse().expect("a size"),
                refusal,
                language,
                pattern,
            })
        })
}

impl Shape {
    /// Gives `reader` a [text](Self::text) of this shape.
    ///
    /// # Errors
    /// Its refusal.
    pub fn feed(&self, text: &str, reader: Reader) -> Result<(), Diagnostic> {
        let mut parts = text.split('§');
        let root = [Source::new(self.name, parts.next().unwrap_or_default())];
        let files = parts.map(|part| part.split_once(' ').expect("a module has a name"));
        let files = Vec::from_iter(files.map(|(path, text)| {
            let (package, name) = path.split_once("::").unwrap_or(("p", path));
            (package, format!("{name}.wesl"), text)
        }));
        let mut modules = BTreeMap::from([("p", Vec::new())]);
        for (package, name, text) in &files {
            let module = (name.as_str(), Source::new(name, text));
            modules.entry(package).or_default().push(module);
        }
        let packages = Vec::from_iter(modules.iter().map(|(name, own)| Package::new(name, own)));
        let packages = Vec::from_iter(&packages);
        let mut usual = &[Projection::Msl, Projection::Wgsl, Projection::Spirv][..];
        let options = Options::new().glsl_version(wgsl_const::GlslVersion::Es310);
        let options = match self.language {
            Language::Wgsl => options,
            Language::Kernels => options.compute_as_fragment(),
            Language::Wesl => options.packages(&packages).flag("T", true),
            Language::Wgpu => {
                usual = &usual[1..];
                options.dialect(Dialect::Wgpu)
            }
        };
        match reader {
            Reader::Usual => runtime::compile_for(&root, &options, usual).map(drop),
            Reader::Named(projection) => {
                runtime::compile_for(&root, &options, &[projection]).map(drop)
            }
            Reader::Outline => {
                if let Language::Wesl = self.language {
                    let texts = files.iter().map(|file| file.2).chain([root[0].text()]);
                    texts.for_each(|text| drop(runtime::outline::of(text)));
                }
                Ok(())
            }
            Reader::Interpreter => {
                let (shader, mut memory) = (Interpreter::with(&root, &options)?, Vec::new());
                let buffers = shader
                    .reflection()
                    .resources()
                    .filter_map(|resource| Some((resource.name(), resource.min_size()?)));
                memory.extend(
                    buffers
                        .filter(|buffer| buffer.1 < 1 << 20)
                        .map(|(name, size)| (name, vec![0_u8; size as usize])),
                );
                let run = shader.run("main").settings(
                    Settings::new()
                        .on(Fault::Index, Response::Allow)
                        .step_limit(1_000_000),
                );
                memory
                    .iter_mut()
                    .fold(run, |run, (name, bytes)| run.buffer_mut(name, bytes))
                    .dispatch([1; 3])
            }
        }
    }

    /// The module of this size.
    pub fn text(&self, size: usize) -> String {
        let spell_out = |text: String, (short, long): &(&str, &str)| text.replace(short, long);
        let pattern = ABBREVIATIONS
            .iter()
            .fold(self.pattern.to_owned(), spell_out);
        let mut text = String::new();
        for (index, part) in pattern
            .replace('?', &size.to_string())
            .split('`')
            .enumerate()
        {
            if index % 2 == 0 {
                text += part;
                continue;
            }
            let counted = part
                .split_once('×')
                .map(|(times, part)| (times.parse().expect("a count"), part));
            let (times, part) = counted.unwrap_or((size, part));
            if part.contains(['#', '$']) {
                text.extend((0..times).map(|i| {
                    part.replace('#', &i.to_string())
                        .replace('$', &(i + 1).to_string())
                }));
            } else {
                text += &part.repeat(times);
            }
        }
        text
    }
}
