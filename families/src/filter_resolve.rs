//! Filter resolve: ends a chain by turning `source` into premultiplied `rgba8unorm`, through a
//! transfer table that the host shares. `params` is a storage buffer.

use std::array::from_fn;

use crate::ParamError;
use crate::error::within;

family!("filter_resolve");

const ENTRIES: usize = 4096;
const LAST: u32 = ENTRIES as u32 - 1;
/// 1.0 in the fixed point that the shader computes in.
const ONE: u32 = 1 << 16;
/// 1.0 in the table.
const FULL: u32 = 65535;

params! {
    /// The block to bind as `params`.
    pub struct Params {
        table: [u32; ENTRIES],
    }
}

impl Params {
    /// Tabulates `transfer`, a function of a straight channel, at 4096 points from 0 to 1.
    ///
    /// # Errors
    /// If it gives a value that is not from 0 to 1.
    pub fn new(transfer: impl Fn(f32) -> f32) -> Result<Self, ParamError> {
        let values = Self::inputs().map(|input| within("transfer", transfer(input), 0.0..=1.0));
        Ok(Self::from_values(&values.collect::<Result<Vec<_>, _>>()?))
    }

    /// For a chain that worked in the colour space of its result.
    pub fn identity() -> Self {
        Self::from_values(&Self::inputs().collect::<Vec<_>>())
    }

    /// For a chain that worked in linear light.
    pub fn linear_to_srgb() -> Self {
        let encode = |x: f32| {
            if x <= 0.003_130_8 {
                x * 12.92
            } else {
                1.055 * x.powf(1.0 / 2.4) - 0.055
            }
        };
        Self::from_values(&Self::inputs().map(encode).collect::<Vec<_>>())
    }

    /// Exactly the bytes that the shader writes for a premultiplied pixel.
    pub fn resolve(&self, pixel: [f32; 4]) -> [u8; 4] {
        let [red, green, blue, alpha] =
            pixel.map(|channel| (channel.clamp(0.0, 1.0) * ONE as f32) as u32);
        let divide_rounding = |a: u32, b: u32| (a + b / 2) / b.max(1);
        let alpha_byte = divide_rounding(alpha * 255, ONE);
        let [red, green, blue] = [red, green, blue].map(|channel| {
            let index = divide_rounding(channel.min(alpha) * LAST, alpha) as usize;
            divide_rounding(self.table[index] * alpha_byte, FULL) as u8
        });
        [red, green, blue, alpha_byte as u8]
    }

    fn inputs() -> impl Iterator<Item = f32> {
        (0..=LAST).map(|index| index as f32 / LAST as f32)
    }

    fn from_values(values: &[f32]) -> Self {
        Self {
            table: from_fn(|index| (values[index] * FULL as f32).round() as u32),
        }
    }
}
