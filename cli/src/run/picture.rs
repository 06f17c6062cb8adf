//! PNG files as textures, and back. Colours are taken as they are stored, with no colour management.

use png::{BitDepth, ColorType, Transformations};
use std::error::Error;
use std::io::Cursor;
use wgsl_const::interpreter::{decode_texels, encode_texels};
use wgsl_const::reflect::TexelFormat;

/// The bytes of the largest texel.
pub const MOST_TEXEL_BYTES: u64 = 16;

pub struct Picture {
    pub format: TexelFormat,
    pub size: [u32; 2],
    pub texels: Vec<u8>,
    /// Whether it came from a file with 16 bits a channel.
    pub is_deep: bool,
}

/// The sample that stands for 1: an integer format takes samples as they are.
fn unit(format: TexelFormat, is_deep: bool) -> f64 {
    match is_deep {
        _ if format.name().ends_with("int") => 1.0,
        true => u16::MAX.into(),
        false => u8::MAX.into(),
    }
}

impl Picture {
    pub fn zeros(format: TexelFormat, size: [u32; 2]) -> Self {
        let texel = encode_texels(format, [[0.0; 4]]);
        let texels = texel.repeat(size[0] as usize * size[1] as usize);
        Self {
            format,
            size,
            texels,
            is_deep: false,
        }
    }

    /// `admit` is shown the size before any pixel is read.
    pub fn decode(
        file: &[u8],
        format: TexelFormat,
        admit: impl FnOnce([u32; 2]) -> Result<(), String>,
    ) -> Result<Self, Box<dyn Error>> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::EXPAND);
        let mut reader = decoder.read_info()?;
        let size = reader.info().size().into();
        admit(size)?;
        let mut bytes = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
        let frame = reader.next_frame(&mut bytes)?;
        if [frame.width, frame.height] != size {
            return Err("its first frame does not cover it".into());
        }
        let is_deep = frame.bit_depth == BitDepth::Sixteen;
        let (width, unit) = (1 + usize::from(is_deep), unit(format, is_deep));
        let opaque = f64::from(if is_deep { u16::MAX } else { u8::MAX.into() });
        let texel = |pixel: &[u8]| {
            let sample = |index: usize| {
                let bytes = pixel[index * width..][..width].iter();
                bytes.fold(0.0, |high, &low| 256.0 * high + f64::from(low))
            };
            let samples = match frame.color_type {
                ColorType::Grayscale => [sample(0), sample(0), sample(0), opaque],
                ColorType::GrayscaleAlpha => [0, 0, 0, 1].map(sample),
                ColorType::Rgb => [sample(0), sample(1), sample(2), opaque],
                _ => [0, 1, 2, 3].map(sample),
            };
            samples.map(|sample| sample / unit)
        };
        let pixels = bytes.chunks_exact(frame.color_type.samples() * width);
        Ok(Self {
            format,
            size,
            texels: encode_texels(format, pixels.map(texel)),
            is_deep,
        })
    }

    /// An RGBA file, and whether a value was out of its range. It has 16 bits a channel if
    /// `is_deep`, or if the format holds integers of more than 8.
    pub fn encode(&self, is_deep: bool) -> Result<(Vec<u8>, bool), png::EncodingError> {
        let name = self.format.name();
        let is_deep = is_deep || name.ends_with("int") && !name.contains('8');
        let most = f64::from(if is_deep { u16::MAX } else { u8::MAX.into() });
        let (unit, mut samples, mut is_clamped) = (unit(self.format, is_deep), Vec::new(), false);
        let has_alpha = ["rgb", "bgr"].iter().any(|start| name.starts_with(start));
        for mut texel in decode_texels(self.format, &self.texels) {
            if !has_alpha {
                texel[3] = most / unit;
            }
            for sample in texel.map(|value| (value * unit).round()) {
                is_clamped |= !(0.0..=most).contains(&sample);
                let bytes = (sample.clamp(0.0, most) as u16).to_be_bytes();
                samples.extend(&bytes[usize::from(!is_deep)..]);
            }
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0], self.size[1]);
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(if is_deep {
            BitDepth::Sixteen
        } else {
            BitDepth::Eight
        });
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&samples)?;
        writer.finish()?;
        Ok((file, is_clamped))
    }
}
