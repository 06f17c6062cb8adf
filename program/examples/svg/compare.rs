//! How far a picture is from resvg's.

use std::fmt;

use resvg::tiny_skia::{ColorU8, Pixmap, Transform};

use crate::Document;
use crate::support::{Picture, Result};

/// Of the premultiplied channel that differs most in each pixel, in steps of 1/255.
pub struct Difference {
    pub mean: f64,
    /// What 99 pixels of 100 stay within.
    pub nearly_all: u8,
    pub greatest: u8,
}

impl Difference {
    pub fn from_resvg(document: &Document, picture: &Picture) -> Result<Self> {
        let mut expected = Pixmap::new(document.size[0], document.size[1])
            .ok_or("the picture is too large for resvg")?;
        resvg::render(
            &document.tree,
            Transform::from_scale(document.scale, document.scale),
            &mut expected.as_mut(),
        );
        let differences = picture.pixels.iter().zip(expected.data().chunks(4)).map(
            |(&[red, green, blue, alpha], expected)| {
                let own = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
                let own = [own.red(), own.green(), own.blue(), own.alpha()];
                own.iter()
                    .zip(expected)
                    .map(|(own, expected)| own.abs_diff(*expected))
                    .fold(0, u8::max)
            },
        );
        let mut differences = Vec::from_iter(differences);
        differences.sort_unstable();
        Ok(Self {
            mean: differences
                .iter()
                .map(|&difference| f64::from(difference))
                .sum::<f64>()
                / differences.len() as f64,
            nearly_all: differences[differences.len() * 99 / 100],
            greatest: differences[differences.len() - 1],
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            mean,
            nearly_all,
            greatest,
        } = self;
        write!(
            formatter,
            "From resvg, in 255ths: mean {mean:.2}, 99% within {nearly_all}, greatest {greatest}"
        )
    }
}
