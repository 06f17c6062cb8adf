//! Draws with the GLSL projection in Chromium's WebGL 2, by way of `web/webgl.mjs`. Everything is
//! bound as the GLSL's reflection says. `scripts/test-webgl` provides the browser.

use serde::Serialize;
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex};
use wgsl_const::reflect::{Stage, TypeKind};
use wgsl_const::runtime::{self, Compiled};
use wgsl_const::{GlslBinding, GlslRole, Options, Projection, Source};

/// The environment variable that has the path of the script.
const VARIABLE: &str = "WGSL_CONST_WEBGL";
/// Texels in a row of the texture for a buffer. It is odd, so that rows end anywhere.
const BUFFER_WIDTH: usize = 251;

/// A triangle over the whole target, as `docs/glsl.md` gives it.
const COVER: &str = "#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }";

/// Whether `scripts/test-webgl` runs this process.
pub fn is_asked_for() -> bool {
    std::env::var_os(VARIABLE).is_some()
}

/// A texture, which repeats. If it is compared, the test is `reference <= depth`.
#[derive(Clone, Serialize)]
pub struct Texture {
    /// WebGL's name for its target, such as `TEXTURE_2D`.
    pub kind: &'static str,
    /// WebGL's name for its format, such as `RGBA16F`.
    pub format: &'static str,
    /// Width, height and layers.
    pub size: [u32; 3],
    /// The channels of each level, as `u32`s or the bits of `f32`s.
    pub levels: Vec<Vec<u32>>,
    /// Whether it is filtered linearly, rather than by the nearest texel of the nearest level.
    pub linear: bool,
}

impl Texture {
    /// A 2D texture of one level, unfiltered.
    pub fn new(format: &'static str, [width, height]: [u32; 2], words: Vec<u32>) -> Self {
        Self {
            kind: "TEXTURE_2D",
            format,
            size: [width, height, 1],
            levels: vec![words],
            linear: false,
        }
    }

    fn of_buffer(words: &[u32], binding: &GlslBinding) -> Self {
        let texel_words = binding.texel_words.expect("it stands for a buffer") as usize;
        let texels = words.len().div_ceil(texel_words);
        let size = [texels.min(BUFFER_WIDTH), texels.div_ceil(BUFFER_WIDTH)];
        let mut words = words.to_vec();
        words.resize(size[0] * size[1] * texel_words, 0);
        let format = ["R32UI", "RG32UI", "RGBA32UI"][texel_words / 2];
        Self::new(format, size.map(|side| side as u32), words)
    }
}

/// The contents of a shader's resources, by their authored names.
#[derive(Default)]
pub struct Inputs {
    /// The words of uniform and storage buffers.
    pub buffers: BTreeMap<String, Vec<u32>>,
    /// Textures, which carry their sampler's state.
    pub textures: BTreeMap<String, Texture>,
}

#[derive(Serialize)]
struct Named<'a> {
    name: &'a str,
    words: Vec<u32>,
}

#[derive(Serialize)]
struct Unit<'a> {
    name: &'a str,
    texture: Texture,
    compares: bool,
}

#[derive(Serialize)]
struct Draw<'a> {
    vertex: &'a str,
    fragment: &'a str,
    blocks: Vec<Named<'a>>,
    uniforms: Vec<Named<'a>>,
    units: Vec<Unit<'a>>,
    target: Texture,
    /// Whether it blends premultiplied colours over the target.
    blends: bool,
    vertices: u32,
}

#[derive(Serialize)]
enum Request<'a> {
    Draw(Box<Draw<'a>>),
    Compile { stage: &'a str, text: &'a str },
}

/// The script ends, and closes the browser, when this process does.
fn ask(request: &Request) -> Result<Vec<u32>, String> {
    static SCRIPT: LazyLock<Mutex<Child>> = LazyLock::new(|| {
        let arguments = [VARIABLE, "CHROMIUM"].map(std::env::var_os);
        let mut node = Command::new("node");
        node.args(arguments.map(|set| set.expect("run this through scripts/test-webgl")));
        let child = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        Mutex::new(child.expect("node runs"))
    });
    let (mut script, mut reply) = (SCRIPT.lock().unwrap(), String::new());
    let line = serde_json::to_string(request).unwrap();
    writeln!(script.stdin.as_mut().unwrap(), "{line}").expect("the browser runs");
    BufReader::new(script.stdout.as_mut().unwrap())
        .read_line(&mut reply)
        .unwrap();
    serde_json::from_str(&reply).expect("the browser answers")
}

/// Has WebGL compile one text, and gives its complaint.
pub fn check(stage: Stage, text: &str) -> Result<(), String> {
    let stage = stage.name();
    ask(&Request::Compile { stage, text }).map(drop)
}

/// The GLSL ES 3.00 of `source`, with its kernels as fragment shaders.
pub fn compile(source: &str) -> Result<Compiled, runtime::Diagnostic> {
    let options = Options::new().compute_as_fragment();
    runtime::compile_for(
        &[Source::new("webgl", source)],
        &options,
        &[Projection::Glsl],
    )
}

impl<'a> Draw<'a> {
    fn new([vertex, fragment]: [&'a str; 2], target: Texture) -> Self {
        Self {
            vertex,
            fragment,
            blocks: Vec::new(),
            uniforms: Vec::new(),
            units: Vec::new(),
            target,
            blends: false,
            vertices: 3,
        }
    }

    fn bind(&mut self, binding: GlslBinding<'a>, inputs: &Inputs, workgroups: [u32; 3]) {
        let (name, of) = (binding.name, binding.resource.map_or("", |of| of.name()));
        let words = match binding.role {
            GlslRole::UniformBlock => {
                let mut words = inputs.buffers[of].clone();
                words.resize(words.len().next_multiple_of(4), 0);
                return self.blocks.push(Named { name, words });
            }
            GlslRole::Sampler | GlslRole::BufferTexture => {
                let texture = match binding.role {
                    GlslRole::Sampler => inputs.textures[of].clone(),
                    _ => Texture::of_buffer(&inputs.buffers[of], &binding),
                };
                let kind = binding.sampler.map(|sampler| sampler.ty().kind());
                let compares = matches!(
                    kind,
                    Some(TypeKind::Sampler {
                        comparison: true,
                        ..
                    })
                );
                return self.units.push(Unit {
                    name,
                    texture,
                    compares,
                });
            }
            GlslRole::Levels => vec![inputs.textures[of].levels.len() as u32],
            GlslRole::BufferSize => vec![4 * inputs.buffers[of].len() as u32],
            GlslRole::OutputSize => self.target.size[..2].to_vec(),
            GlslRole::Workgroups => workgroups.to_vec(),
            GlslRole::Output => return,
            other => panic!("WebGL 2 has no {other:?}"),
        };
        self.uniforms.push(Named { name, words });
    }
}

/// Draws `vertices` with two entry points over `target`, and gives four words for each pixel.
pub fn render(
    shader: &Compiled,
    entries: [&str; 2],
    inputs: &Inputs,
    target: Texture,
    vertices: u32,
) -> Result<Vec<u32>, String> {
    let stages = entries.map(|name| shader.glsl_interface(name).expect("it has GLSL"));
    let mut draw = Draw {
        blends: target.format.ends_with("16F"),
        vertices,
        ..Draw::new(stages.map(|stage| stage.text()), target)
    };
    for binding in stages.iter().flat_map(|stage| stage.bindings()) {
        draw.bind(binding, inputs, [0; 3]);
    }
    ask(&Request::Draw(draw.into()))
}

/// Runs the kernel `main`, and gives the words of the buffer or texture that it writes.
pub fn dispatch(
    shader: &Compiled,
    inputs: &Inputs,
    workgroups: [u32; 3],
) -> Result<Vec<u32>, String> {
    let kernel = shader.glsl_interface("main").expect("it has GLSL");
    let mut bindings = kernel.bindings();
    let output = bindings
        .find(|binding| binding.role == GlslRole::Output)
        .expect("a kernel");
    let name = output.resource.expect("it is a resource").name();
    let (target, len) = match inputs.buffers.get(name) {
        Some(words) => (Texture::of_buffer(words, &output), words.len()),
        None => (inputs.textures[name].clone(), usize::MAX),
    };
    let mut draw = Draw::new([COVER, kernel.text()], target);
    for binding in kernel.bindings() {
        draw.bind(binding, inputs, workgroups);
    }
    let (pixels, kept) = (
        ask(&Request::Draw(draw.into()))?,
        output.texel_words.unwrap_or(4),
    );
    let words = pixels.chunks(4).flat_map(|pixel| &pixel[..kept as usize]);
    Ok(words.take(len).copied().collect())
}
