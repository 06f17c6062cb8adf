//! A program that ends in one picture.

use wgsl_const_program::families::filter_resolve;
use wgsl_const_program::{Bindings, Image, Program};

use crate::SIZE;
use crate::support::{Gpu, Picture, Result};

pub struct Sketch<'a> {
    gpu: &'a Gpu,
    pub program: Program,
    bindings: Bindings<wgsl_const_program::Gpu>,
}

/// Adds the operations of one picture, and gives its image.
pub type Scene = fn(&mut Sketch<'_>) -> Result<Image>;

impl Sketch<'_> {
    pub fn load(&mut self, picture: &Picture) -> Image {
        self.external(self.gpu.upload(picture).texture())
    }

    /// A transparent image to draw on.
    pub fn page(&mut self) -> Image {
        let page = self
            .program
            .image("page", SIZE, wgpu::TextureFormat::Rgba8Unorm);
        self.program.clear(page, [0.0; 4]);
        page
    }

    fn external(&mut self, texture: &wgpu::Texture) -> Image {
        let image = self.program.external_image(
            "picture",
            [texture.width(), texture.height()],
            texture.format(),
        );
        self.bindings.image(image, texture);
        image
    }
}

pub fn pictures(
    gpu: &Gpu,
    scenes: &[(&'static str, Scene)],
) -> Result<Vec<(&'static str, Picture)>> {
    let mut compiler = wgsl_const_program::Gpu::new(&gpu.device);
    let picture = |&(name, scene): &(_, Scene)| {
        let (mut sketch, texture) = (
            Sketch {
                gpu,
                program: Program::new(),
                bindings: Bindings::new(),
            },
            gpu.target(SIZE)?,
        );
        let (image, target) = (scene(&mut sketch)?, sketch.external(&texture));
        sketch.program.copy_image(target, image);
        let mut encoder = gpu.encoder();
        compiler
            .compile(&sketch.program, &sketch.bindings)?
            .record(&mut encoder);
        Ok((
            name,
            gpu.download(
                encoder,
                &texture.create_view(&Default::default()),
                &filter_resolve::Params::identity(),
            )?,
        ))
    };
    scenes.iter().map(picture).collect()
}
