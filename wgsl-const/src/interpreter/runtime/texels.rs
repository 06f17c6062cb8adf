//! Between a texture's bytes and numbers, for making inputs and reading results.

use crate::interpreter::image::Encoding;
use crate::interpreter::number::{Channel, F32};
use crate::interpreter::resource::Bytes;
use crate::ir::TexelFormat;
use alloc::vec::Vec;

/// The bytes that hold these texels in a format, as `textureStore` would write them.
pub fn encode_texels(format: TexelFormat, texels: impl IntoIterator<Item = [f64; 4]>) -> Vec<u8> {
    let (encoding, mut bytes) = (Encoding::of(format), Vec::new());
    for texel in texels {
        let texel = texel.map(|value| match encoding.channel {
            Channel::Uint => value as u64,
            Channel::Sint => (value as i32).cast_unsigned().into(),
            _ => F32.nearest(value),
        });
        let offset = bytes.len();
        bytes.resize(offset + encoding.bytes, 0);
        encoding.write(&mut Bytes::Exclusive(&mut bytes), offset, &texel);
    }
    bytes
}

/// The whole texels in these bytes of a format, as `textureLoad` would read them.
pub fn decode_texels(format: TexelFormat, bytes: &[u8]) -> impl Iterator<Item = [f64; 4]> {
    let encoding = Encoding::of(format);
    bytes.chunks_exact(encoding.bytes).map(move |texel| {
        encoding
            .read(&Bytes::Shared(texel), 0)
            .map(|bits| match encoding.channel {
                Channel::Uint => bits as f64,
                Channel::Sint => (bits as i32).into(),
                _ => F32.real(bits),
            })
    })
}
