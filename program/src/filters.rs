//! The filter families as operations.

use bytemuck::NoUninit;
use wgpu::TextureFormat;
use wgsl_const::Shader;
use wgsl_const_families::*;

use crate::operation::{Dispatch, Work};
use crate::{Call, Image, Program};

/// What every filter writes, but for the two that end a chain.
const WORKING: TextureFormat = TextureFormat::Rgba16Float;
const BYTES: TextureFormat = TextureFormat::Rgba8Unorm;

macro_rules! one_pass {
    ($($(#[$doc:meta])* $family:ident($($image:ident),* $(; $size:ident)?) -> $sized:expr, $format:ident;)*) => {$(
        $(#[$doc])*
        pub fn $family(&mut self, $($image: Image,)* $($size: [u32; 2],)? params: &$family::Params) -> Image {
            let output = self.image(stringify!($family), $sized, $format);
            self.filter(stringify!($family), &$family::NATIVE, params, output)$(.bind(stringify!($image), $image))*;
            output
        }
    )*};
}

/// Filters, with the feature `filters`. Each gives a new transient, premultiplied and in
/// `Rgba16Float` unless it says otherwise. It has the size of the backdrop, or else of the source.
/// [`families`](crate::families) describes their parameters.
impl Program {
    /// A Gaussian blur with the standard deviations `sigma` along x and y.
    pub fn blur(&mut self, source: Image, sigma: [f32; 2], edge_mode: EdgeMode) -> Image {
        self.passes(
            "blur",
            &blur::NATIVE,
            source,
            blur::passes(source.size, sigma, edge_mode),
        )
    }

    /// The mean of the pixels within `radius` along x and y.
    pub fn box_blur(&mut self, source: Image, radius: [u32; 2], edge_mode: EdgeMode) -> Image {
        self.passes(
            "box_blur",
            &blur::NATIVE,
            source,
            blur::box_passes(source.size, radius, edge_mode),
        )
    }

    /// The least or greatest of the pixels within `radius` along x and y.
    pub fn morphology(
        &mut self,
        source: Image,
        operator: morphology::Operator,
        radius: [u32; 2],
    ) -> Image {
        self.passes(
            "morphology",
            &morphology::NATIVE,
            source,
            morphology::passes(source.size, operator, radius),
        )
    }

    /// The source over its shadow, which is blurred by `sigma`.
    pub fn drop_shadow(
        &mut self,
        source: Image,
        sigma: [f32; 2],
        params: &drop_shadow::Params,
    ) -> Image {
        self.group("drop_shadow", |program| {
            let blurred = program.blur(source, sigma, EdgeMode::None);
            let output = program.image("drop_shadow", source.size, WORKING);
            program
                .filter("shadow", &drop_shadow::NATIVE, params, output)
                .bind("source", source)
                .bind("blurred", blurred);
            output
        })
    }

    /// Maps red, green, blue and alpha, each by its function.
    pub fn component_transfer(
        &mut self,
        source: Image,
        functions: [component_transfer::Function<'_>; 4],
    ) -> Image {
        const NAME: &str = "component_transfer";
        let output = self.image(NAME, source.size, WORKING);
        match component_transfer::Params::new(functions) {
            Ok((params, tables)) => {
                _ = self
                    .filter(NAME, &component_transfer::NATIVE, &params, output)
                    .bind("source", source)
                    .slice("tables", &tables)
            }
            Err(error) => self.refuse(NAME, error),
        }
        output
    }

    /// Lights the source's alpha as a matte surface.
    pub fn diffuse_lighting(&mut self, source: Image, params: &lighting::Params) -> Image {
        self.lighting(
            "diffuse_lighting",
            &diffuse_lighting::NATIVE,
            source,
            params,
        )
    }

    /// The highlights on the source's alpha as a glossy surface.
    pub fn specular_lighting(&mut self, source: Image, params: &lighting::Params) -> Image {
        self.lighting(
            "specular_lighting",
            &specular_lighting::NATIVE,
            source,
            params,
        )
    }

    one_pass! {
        /// Blends the source with the backdrop.
        blend(source, backdrop) -> backdrop.size, WORKING;
        /// Composites the source with the backdrop.
        composite(source, backdrop) -> backdrop.size, WORKING;
        /// Lays the source over the backdrop.
        merge(source, backdrop) -> backdrop.size, WORKING;
        /// Multiplies each colour by a matrix.
        color_matrix(source) -> source.size, WORKING;
        /// Converts between sRGB and linear light.
        color_space(source) -> source.size, WORKING;
        /// Convolves with a small kernel.
        convolve_matrix(source) -> source.size, WORKING;
        /// Moves each pixel as the map says.
        displacement_map(source, map) -> source.size, WORKING;
        /// Moves the source by whole pixels.
        offset(source) -> source.size, WORKING;
        /// Keeps what is in a rectangle.
        subregion_clip(source) -> source.size, WORKING;
        /// Resamples the source under a transform, into an image of `size`.
        filter_image(source; size) -> size, WORKING;
        /// Repeats a rectangle of the source over an image of `size`.
        tile(source; size) -> size, WORKING;
        /// One colour.
        flood(; size) -> size, WORKING;
        /// Noise.
        turbulence(; size) -> size, WORKING;
        /// Premultiplied `Rgba8Unorm`, through a transfer function.
        filter_resolve(source) -> source.size, BYTES;
        /// Straight `Rgba8Unorm`, as an image file holds it.
        snapshot_unpremultiply(source) -> source.size, BYTES;
    }

    fn refuse(&mut self, name: &str, error: ParamError) {
        self.push(name, Work::Refused(error.into()));
    }

    fn lighting(
        &mut self,
        name: &str,
        shader: &'static Shader,
        source: Image,
        params: &lighting::Params,
    ) -> Image {
        let (output, [x, y]) = (
            self.image(name, source.size, WORKING),
            params.grid(source.size),
        );
        self.filter(name, shader, params, output)
            .bind("source", source)
            .invocations([x, y, 1]);
        output
    }

    fn passes(
        &mut self,
        name: &str,
        shader: &'static Shader,
        source: Image,
        passes: Result<Vec<Pass<impl NoUninit>>, ParamError>,
    ) -> Image {
        let passes = match passes {
            Ok(passes) => passes,
            Err(error) => {
                self.refuse(name, error);
                return source;
            }
        };
        self.group(name, |program| {
            if passes.is_empty() {
                let copy = program.image(name, source.size, WORKING);
                program.copy_image(copy, source);
                return copy;
            }
            passes.iter().fold(
                source,
                |source,
                 Pass {
                     params,
                     size,
                     grid: [x, y],
                     ..
                 }| {
                    let output = program.image(name, *size, WORKING);
                    program
                        .filter("pass", shader, params, output)
                        .bind("source", source)
                        .invocations([*x, *y, 1]);
                    output
                },
            )
        })
    }

    fn filter(
        &mut self,
        name: &str,
        shader: &'static Shader,
        params: &impl NoUninit,
        output: Image,
    ) -> Call<'_, Dispatch> {
        self.dispatch_as(name, shader.into(), "main")
            .data("params", params)
            .output("output", output)
    }
}
