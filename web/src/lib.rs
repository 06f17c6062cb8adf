//! The blur and a textured draw on a browser's WebGPU, each compared with what the CPU computes.
//! `scripts/web` builds and serves the page.

#![cfg(target_family = "wasm")]

#[path = "../../gpu/examples/draw/cubes.rs"]
mod cubes;
mod gpu;
mod reference;
#[path = "../../gpu/examples/support/scenes.rs"]
#[expect(dead_code, reason = "the page uses one scene")]
mod scenes;

use wasm_bindgen::prelude::*;
use wgsl_const::{Shader, include_shader};

use gpu::Gpu;

const BLUR_SIZE: [u32; 2] = [512, 512];
const BLUR_SIGMA: f32 = 4.0;
/// How far a channel may be from the reference, in steps of 1/255.
const TOLERANCE: u8 = 1;

static SUBGROUPS: Shader = include_shader!("subgroups.wgsl", native);

/// Opaque sRGB pixels, row by row.
struct Picture {
    size: [u32; 2],
    pixels: Vec<[u8; 4]>,
}

/// A picture from the GPU, and how it compares with the reference.
#[wasm_bindgen(getter_with_clone)]
pub struct Drawn {
    /// The pixels in a row.
    pub width: u32,
    /// RGBA bytes, row by row.
    pub bytes: Vec<u8>,
    /// How many pixels differ from the reference by more than rounding.
    pub wrong: usize,
}

impl Drawn {
    /// `right` gives the colors that the pixel at an index may have.
    fn judge<Colors>(picture: Picture, right: impl Fn(usize) -> Colors) -> Self
    where
        Colors: IntoIterator<Item = [u8; 4]>,
    {
        let is_wrong = |&(index, pixel): &(usize, &[u8; 4])| {
            let is_near = |color: [u8; 4]| {
                std::iter::zip(color, pixel).all(|(a, &b)| a.abs_diff(b) <= TOLERANCE)
            };
            !right(index).into_iter().any(is_near)
        };
        Self {
            width: picture.size[0],
            wrong: picture.pixels.iter().enumerate().filter(is_wrong).count(),
            bytes: picture.pixels.into_flattened(),
        }
    }
}

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// Blurs the built-in picture in linear light.
#[wasm_bindgen]
pub async fn blur() -> Result<Drawn, JsError> {
    let source = scenes::landscape(BLUR_SIZE);
    let blurred = Gpu::open().await?.blur(&source, BLUR_SIGMA).await?;
    let right = reference::blur(&source, BLUR_SIGMA);
    Ok(Drawn::judge(blurred, |index| [right[index]]))
}

/// Draws three textured cubes through a depth buffer.
#[wasm_bindgen]
pub async fn cubes() -> Result<Drawn, JsError> {
    let drawn = Gpu::open().await?.cubes().await?;
    Ok(Drawn::judge(drawn, reference::cubes()))
}

/// The WGSL of a shader that uses subgroups. wgpu cannot ask a browser for that feature, so the
/// page runs it with WebGPU's own API.
#[wasm_bindgen]
pub fn subgroups_wgsl() -> Option<String> {
    SUBGROUPS.wgsl().map(str::to_owned)
}
