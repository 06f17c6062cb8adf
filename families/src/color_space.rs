//! Colour-space conversion (`color-interpolation-filters`) between sRGB and linear light. Reads
//! `source`.

family!("color_space");

params! {
    /// The block to bind as `params`.
    pub struct Params {
        to_linear: u32,
    }
}

impl Params {
    /// From sRGB to linear light.
    pub const TO_LINEAR: Self = Self { to_linear: 1 };
    /// From linear light to sRGB.
    pub const TO_SRGB: Self = Self { to_linear: 0 };
}
