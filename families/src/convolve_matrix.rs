//! Matrix convolution (`feConvolveMatrix`). Reads `source`; `params` is a storage buffer.

use crate::error::{LIMIT, number, within};
use crate::{EdgeMode, ParamError};

family!("convolve_matrix");

/// The most coefficients in a kernel.
pub const MAX_COEFFICIENTS: usize = 25;

params! {
    /// The block to bind as `params`.
    pub struct Params {
        order: [i32; 2],
        anchor: [i32; 2],
        divisor: f32,
        bias: f32,
        edge_mode: u32,
        preserve_alpha: u32,
        kernel: [f32; MAX_COEFFICIENTS],
        _padding: u32,
    }
}

impl Params {
    /// A kernel of `order` columns and rows, given row by row, with SVG's defaults: it is centred,
    /// divided by its sum (or by 1 if that is 0), unbiased, and duplicates the edges.
    ///
    /// # Errors
    /// If `kernel` does not fill `order`, has more than [`MAX_COEFFICIENTS`], or holds a huge or
    /// non-finite number.
    pub fn new(order: [u32; 2], kernel: &[f32]) -> Result<Self, ParamError> {
        let cells = u64::from(order[0]) * u64::from(order[1]);
        if !(1..=MAX_COEFFICIENTS as u64).contains(&cells) {
            let problem = format!("must give 1 to {MAX_COEFFICIENTS} cells, but gives {cells}");
            return Err(ParamError::new("order", problem));
        }
        if kernel.len() as u64 != cells {
            let problem = format!("must have {cells} coefficients, but has {}", kernel.len());
            return Err(ParamError::new("kernel", problem));
        }
        let mut coefficients = [0.0; MAX_COEFFICIENTS];
        for (slot, &coefficient) in coefficients.iter_mut().zip(kernel) {
            *slot = number("kernel", coefficient)?;
        }
        // Decimal fractions that cancel leave their rounding errors, which must count as zero.
        let sum: f64 = kernel.iter().copied().map(f64::from).sum();
        let noise = kernel.iter().map(|value| value.abs()).sum::<f32>() * f32::EPSILON;
        let cancels = sum.abs() <= f64::from(noise.max(f32::MIN_POSITIVE));
        Ok(Self {
            order: order.map(|length| length as i32),
            anchor: order.map(|length| length as i32 / 2),
            divisor: if cancels { 1.0 } else { sum as f32 },
            bias: 0.0,
            edge_mode: EdgeMode::Duplicate as u32,
            preserve_alpha: 0,
            kernel: coefficients,
            _padding: 0,
        })
    }

    /// Sets what the sum is divided by.
    ///
    /// # Errors
    /// If `divisor` is zero or nearly so, huge or non-finite.
    pub fn with_divisor(self, divisor: f32) -> Result<Self, ParamError> {
        if number("divisor", divisor)?.abs() < (LIMIT as f32).recip() {
            return Err(ParamError::new(
                "divisor",
                format!("is too near zero: {divisor:?}"),
            ));
        }
        Ok(Self { divisor, ..self })
    }

    /// Sets what is added to each straight channel after the division.
    ///
    /// # Errors
    /// If `bias` is huge or non-finite.
    pub fn with_bias(self, bias: f32) -> Result<Self, ParamError> {
        Ok(Self {
            bias: number("bias", bias)?,
            ..self
        })
    }

    /// Sets `targetX` and `targetY`.
    ///
    /// # Errors
    /// If `target` is outside the kernel.
    pub fn with_target(mut self, target: [u32; 2]) -> Result<Self, ParamError> {
        for (axis, cell) in target.into_iter().enumerate() {
            let last = (self.order[axis] as u32).saturating_sub(1);
            self.anchor[axis] = within("target", cell, 0..=last)? as i32;
        }
        Ok(self)
    }

    /// Sets what is read outside the source.
    #[must_use]
    pub fn with_edge_mode(self, edge_mode: EdgeMode) -> Self {
        Self {
            edge_mode: edge_mode as u32,
            ..self
        }
    }

    /// Sets whether only the straight colour is convolved, and alpha kept.
    #[must_use]
    pub fn with_preserve_alpha(self, preserve_alpha: bool) -> Self {
        Self {
            preserve_alpha: preserve_alpha.into(),
            ..self
        }
    }
}
