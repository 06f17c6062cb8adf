//! Turbulence (`feTurbulence`). Reads no image; `params` is a storage buffer.

use std::array::from_fn;

use bytemuck::Zeroable;

use crate::ParamError;
use crate::error::{LIMIT, all_within, numbers, within};

family!("turbulence");

/// The most octaves. The next would change a channel by less than a thousandth of an 8-bit step.
pub const MAX_OCTAVES: u32 = 20;
/// The greatest base frequency, in cycles per pixel.
pub const MAX_FREQUENCY: f32 = 256.0;

const LATTICE: usize = 256;

/// How octaves add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The sum of absolute values, which has creases.
    Turbulence,
    /// The signed sum about mid-grey, which is cloudy.
    FractalNoise,
}

params! {
    /// The block to bind as `params`.
    pub struct Params {
        gradients_x: [[f32; 4]; LATTICE],
        gradients_y: [[f32; 4]; LATTICE],
        permutation: [i32; LATTICE],
        frequency: [f32; 2],
        origin: [f32; 2],
        seam: [i32; 2],
        period: [i32; 2],
        octaves: u32,
        fractal: u32,
        _padding: [u32; 2],
    }
}

impl Params {
    /// Noise of a base `frequency` in cycles per pixel along x and y.
    ///
    /// # Errors
    /// If a `frequency` is not from 0 to [`MAX_FREQUENCY`], or `octaves` is above [`MAX_OCTAVES`].
    pub fn new(
        kind: Kind,
        frequency: [f32; 2],
        octaves: u32,
        seed: i32,
    ) -> Result<Self, ParamError> {
        let mut params = Self {
            frequency: all_within("frequency", frequency, 0.0..=MAX_FREQUENCY)?,
            octaves: within("octaves", octaves, 0..=MAX_OCTAVES)?,
            fractal: (kind == Kind::FractalNoise).into(),
            permutation: from_fn(|index| index as i32),
            ..Self::zeroed()
        };
        let mut random = Random::new(seed);
        for channel in 0..4 {
            for point in 0..LATTICE {
                let [x, y] = random.direction();
                params.gradients_x[point][channel] = x;
                params.gradients_y[point][channel] = y;
            }
        }
        for point in (1..LATTICE).rev() {
            params.permutation.swap(point, random.below(LATTICE));
        }
        Ok(params)
    }

    /// Sets the position in the noise, in pixels, of the output's top left pixel.
    ///
    /// # Errors
    /// If `origin` is huge or non-finite.
    pub fn with_origin(self, origin: [f32; 2]) -> Result<Self, ParamError> {
        Ok(Self {
            origin: numbers("origin", origin)?,
            ..self
        })
    }

    /// Makes the noise continuous between opposite edges of the tile at `origin` of `size`, by
    /// moving each frequency to the nearest that fits the tile a whole number of times.
    ///
    /// # Errors
    /// If the tile is less than a pixel across, huge or non-finite.
    pub fn with_stitching(mut self, origin: [f32; 2], size: [f32; 2]) -> Result<Self, ParamError> {
        numbers("origin", origin)?;
        all_within("size", size, 1.0..=LIMIT as f32)?;
        for axis in 0..2 {
            let size = f64::from(size[axis]);
            // In `f32`, so that a frequency that was meant to fit does.
            let cycles = f64::from(size as f32 * self.frequency[axis]);
            let (fewer, more) = (cycles.floor(), cycles.ceil());
            let period = if cycles * cycles < fewer * more {
                fewer
            } else {
                more
            };
            self.frequency[axis] = (period / size) as f32;
            self.period[axis] = period as i32;
            self.seam[axis] = (f64::from(origin[axis]) * period / size + period).floor() as i32;
        }
        Ok(self)
    }
}

/// Park and Miller's minimal standard generator, seeded as the specification says.
struct Random(i64);

impl Random {
    const MODULUS: i64 = (1 << 31) - 1;
    const MULTIPLIER: i64 = 16807;

    fn new(seed: i32) -> Self {
        let seed = i64::from(seed);
        let largest = Self::MODULUS - 1;
        Self(if seed <= 0 {
            -seed % largest + 1
        } else {
            seed.min(largest)
        })
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0 * Self::MULTIPLIER % Self::MODULUS;
        self.0 as usize % bound
    }

    /// A unit vector, or rarely the zero vector.
    fn direction(&mut self) -> [f32; 2] {
        let [x, y] = from_fn(|_| self.below(2 * LATTICE) as f32 - LATTICE as f32);
        let length = x.hypot(y).max(1.0);
        [x / length, y / length]
    }
}
