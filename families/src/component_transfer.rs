//! Component transfer (`feComponentTransfer`), on straight RGBA. Reads `source` and the storage
//! buffer `tables`.

use bytemuck::Zeroable;

use crate::ParamError;
use crate::error::{LIMIT, number, within};

family!("component_transfer");

/// The most values in one function's table.
pub const MAX_TABLE_LENGTH: usize = 1 << 16;

const TABLE: u32 = 1;
const DISCRETE: u32 = 2;
const LINEAR: u32 = 3;
const GAMMA: u32 = 4;

/// The function of one channel `x`. An empty table is the identity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Function<'a> {
    /// `x`.
    #[default]
    Identity,
    /// Interpolates between evenly spaced values.
    Table(&'a [f32]),
    /// Steps through evenly spaced values.
    Discrete(&'a [f32]),
    /// `slope * x + intercept`.
    Linear {
        /// The factor.
        slope: f32,
        /// The value at 0.
        intercept: f32,
    },
    /// `amplitude * pow(x, exponent) + offset`.
    Gamma {
        /// The factor.
        amplitude: f32,
        /// Not negative.
        exponent: f32,
        /// What is added last.
        offset: f32,
    },
}

params! {
    /// The block to bind as `params`.
    pub struct Params {
        kind: [u32; 4],
        first: [u32; 4],
        count: [u32; 4],
        scale: [f32; 4],
        exponent: [f32; 4],
        bias: [f32; 4],
    }
}

impl Params {
    /// The block for the functions of red, green, blue and alpha, and the values to bind as
    /// `tables`. There is always at least one, since a binding cannot be empty.
    ///
    /// # Errors
    /// If a number is huge or non-finite, an exponent is negative, or a table is longer than
    /// [`MAX_TABLE_LENGTH`].
    pub fn new(functions: [Function<'_>; 4]) -> Result<(Self, Vec<f32>), ParamError> {
        let mut params = Self::zeroed();
        let mut tables = Vec::new();
        for (channel, function) in functions.into_iter().enumerate() {
            params.kind[channel] = match function {
                Function::Identity | Function::Table([]) | Function::Discrete([]) => continue,
                Function::Table(values) => {
                    params.append(channel, values, &mut tables)?;
                    TABLE
                }
                Function::Discrete(values) => {
                    params.append(channel, values, &mut tables)?;
                    DISCRETE
                }
                Function::Linear { slope, intercept } => {
                    params.scale[channel] = number("slope", slope)?;
                    params.bias[channel] = number("intercept", intercept)?;
                    LINEAR
                }
                Function::Gamma {
                    amplitude,
                    exponent,
                    offset,
                } => {
                    params.scale[channel] = number("amplitude", amplitude)?;
                    params.exponent[channel] = within("exponent", exponent, 0.0..=LIMIT as f32)?;
                    params.bias[channel] = number("offset", offset)?;
                    GAMMA
                }
            };
        }
        if tables.is_empty() {
            tables.push(0.0);
        }
        Ok((params, tables))
    }

    fn append(
        &mut self,
        channel: usize,
        values: &[f32],
        tables: &mut Vec<f32>,
    ) -> Result<(), ParamError> {
        self.first[channel] = tables.len() as u32;
        self.count[channel] = within("table length", values.len(), 0..=MAX_TABLE_LENGTH)? as u32;
        for &value in values {
            tables.push(number("table", value)?);
        }
        Ok(())
    }
}
