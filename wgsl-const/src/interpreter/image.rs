//! How a texture's bytes are arranged, and the state of a sampler.

use super::number::Channel;
use super::resource::Bytes;
use crate::ir::TexelFormat;

/// How the bytes of a texel hold its channels.
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    pub channel: Channel,
    pub channels: usize,
    /// The bits of each, the lowest first.
    widths: [u32; 4],
    /// Whether blue comes first.
    is_reversed: bool,
    /// A power of two.
    pub bytes: usize,
}

/// Four channels, as a shader sees them.
pub type Texel = [u64; 4];

impl Encoding {
    /// Most formats are named as their channels, their width and what they hold.
    #[inline]
    pub const fn of(format: TexelFormat) -> Self {
        let (name, mut channels, mut width) = (format.name().as_bytes(), 0, 0);
        while !name[channels].is_ascii_digit() {
            channels += 1;
        }
        let mut rest = name.split_at(channels).1;
        while let [digit @ b'0'..=b'9', later @ ..] = rest {
            (width, rest) = (10 * width + (*digit - b'0') as u32, later);
        }
        let (channels, widths, bits) = match format {
            TexelFormat::Rgb10a2Unorm | TexelFormat::Rgb10a2Uint => (4, [10, 10, 10, 2], 32),
            TexelFormat::Rg11b10Ufloat => (3, [11, 11, 10, 0], 32),
            _ => (channels, [width; 4], channels * width as usize),
        };
        let channel = match name {
            [.., b'u', b'n', b'o', b'r', b'm'] => Channel::Unorm,
            [.., b's', b'n', b'o', b'r', b'm'] => Channel::Snorm,
            [.., b'u', b'i', b'n', b't'] => Channel::Uint,
            [.., b's', b'i', b'n', b't'] => Channel::Sint,
            _ => Channel::Float,
        };
        Self {
            channel,
            channels,
            widths,
            is_reversed: name[0] == b'b',
            bytes: bits / 8,
        }
    }

    /// The bytes that are read and written at once.
    #[inline]
    const fn word(&self) -> usize {
        if self.bytes < 8 { self.bytes } else { 8 }
    }

    /// The channel that is stored at `index`.
    #[inline]
    const fn channel_at(&self, index: usize) -> usize {
        if self.is_reversed && index < 3 {
            2 - index
        } else {
            index
        }
    }

    #[inline]
    pub const fn read(&self, bytes: &Bytes, offset: usize) -> Texel {
        let mut bits = bytes.read(offset, self.word()) as u128;
        if self.bytes > 8 {
            bits |= (bytes.read(offset + 8, 8) as u128) << 64;
        }
        let opaque = match self.channel {
            Channel::Uint | Channel::Sint => 1,
            _ => 1_f32.to_bits() as u64,
        };
        let (mut texel, mut index) = ([0, 0, 0, opaque], 0);
        while index < self.channels {
            let width = self.widths[index];
            let channel = match (self.channel, index) {
                (Channel::Srgb, 3) => Channel::Unorm,
                (channel, _) => channel,
            };
            let field = bits as u64 & u64::MAX >> (64 - width);
            texel[self.channel_at(index)] = channel.decode(field, width);
            bits >>= width;
            index += 1;
        }
        texel
    }

    #[inline]
    pub const fn write(&self, bytes: &mut Bytes, offset: usize, texel: &Texel) {
        let (mut bits, mut index) = (0_u128, self.channels);
        while index > 0 {
            index -= 1;
            let width = self.widths[index];
            bits =
                bits << width | self.channel.encode(texel[self.channel_at(index)], width) as u128;
        }
        bytes.write(offset, self.word(), bits as u64);
        if self.bytes > 8 {
            bytes.write(offset + 8, 8, (bits >> 64) as u64);
        }
    }
}

/// A texture without its bytes. They are its mip levels, each its layers or slices, each its rows
/// from the top, each its texels, each its samples, with no gaps.
#[derive(Clone, Copy, Debug)]
pub struct Image {
    pub encoding: Encoding,
    /// The width, the height, and the depth or the layers. A cube is six layers.
    pub size: [u32; 3],
    /// Whether the last of those is a depth, which mip levels halve.
    pub is_volume: bool,
    pub levels: u32,
    pub samples: u32,
}

impl Image {
    #[inline]
    pub const fn size_at(&self, level: u32) -> [u32; 3] {
        #[inline]
        const fn halved(size: u32, level: u32) -> u32 {
            if size >> level == 0 { 1 } else { size >> level }
        }
        let [width, height, depth] = self.size;
        let depth = if self.is_volume {
            halved(depth, level)
        } else {
            depth
        };
        [halved(width, level), halved(height, level), depth]
    }

    /// The texels of the levels before `level`.
    #[inline]
    pub const fn texels_before(&self, mut level: u32) -> u128 {
        let mut texels = 0;
        while level > 0 {
            level -= 1;
            let [width, height, depth] = self.size_at(level);
            texels += width as u128 * height as u128 * depth as u128;
        }
        texels
    }

    /// Where a sample of a texel starts. All must be in range.
    #[inline]
    pub const fn offset(&self, level: u32, [x, y, z]: [u32; 3], sample: u32) -> usize {
        let [width, height, _] = self.size_at(level);
        let row = z as usize * height as usize + y as usize;
        let texel = self.texels_before(level) as usize + row * width as usize + x as usize;
        (texel * self.samples as usize + sample as usize) * self.encoding.bytes
    }
}

/// What a sampler takes for coordinates outside a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AddressMode {
    /// The texel at the edge.
    ClampToEdge,
    /// The texture again.
    Repeat,
    /// The texture again, mirrored every other time.
    MirrorRepeat,
}

/// What a sampler takes between texels or mip levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FilterMode {
    /// The nearest.
    Nearest,
    /// A linear blend.
    Linear,
}

/// When a comparison passes: how the reference stands to the texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are named as in WebGPU")]
pub enum CompareFunction {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

/// A sampler, as in WebGPU but without anisotropy.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sampler {
    pub(super) address_modes: [AddressMode; 3],
    pub(super) magnify: FilterMode,
    pub(super) minify: FilterMode,
    pub(super) mipmap: FilterMode,
    pub(super) lod_range: (f32, f32),
    pub(super) compare: Option<CompareFunction>,
}

impl Sampler {
    /// One that filters so in every way, and clamps to the edge.
    #[inline]
    pub const fn new(filter: FilterMode) -> Self {
        Self {
            address_modes: [AddressMode::ClampToEdge; 3],
            magnify: filter,
            minify: filter,
            mipmap: filter,
            lod_range: (0.0, 32.0),
            compare: None,
        }
    }

    /// Sets the address mode of each axis.
    #[inline]
    pub const fn address_modes(self, address_modes: [AddressMode; 3]) -> Self {
        Self {
            address_modes,
            ..self
        }
    }

    /// Sets the filters for a texture that is magnified, for one that is minified, and between levels.
    #[inline]
    pub const fn filters(
        self,
        magnify: FilterMode,
        minify: FilterMode,
        mipmap: FilterMode,
    ) -> Self {
        Self {
            magnify,
            minify,
            mipmap,
            ..self
        }
    }

    /// Sets the least and the greatest level of detail.
    #[inline]
    pub const fn lod_range(self, least: f32, most: f32) -> Self {
        Self {
            lod_range: (least, most),
            ..self
        }
    }

    /// Makes it a `sampler_comparison`.
    #[inline]
    pub const fn compare(self, function: CompareFunction) -> Self {
        Self {
            compare: Some(function),
            ..self
        }
    }
}
