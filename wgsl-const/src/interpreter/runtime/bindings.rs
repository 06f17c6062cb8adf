//! The user's buffers, textures and samplers, held against the variables that they are for.

use super::Target;
use crate::base::near_miss::NearMiss;
use crate::interpreter::finding::{GIVEN, count, misfit, unsupported};
use crate::interpreter::image::{Encoding, FilterMode, Image, Sampler};
use crate::interpreter::machine::{Mark, Scope};
use crate::interpreter::number::Channel;
use crate::interpreter::resource::{Bytes, Resource};
use crate::interpreter::settings::{Fault, Response, Settings};
use crate::ir::diagnostic::{Arg, Diagnostic as Problem, problem};
use crate::ir::{
    Access, Dimension, Extension, Global, Module, Scalar, Space, TexelFormat, TextureClass, Type,
    TypeKind,
};
use crate::runtime::Diagnostic;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::slice;

mod sealed {
    /// Only for types that have no padding, and of which any bytes are a value.
    pub trait Sealed {}
}

/// A number, or an array of such, whose slices can be bound. Cast a slice of structs to bytes, as
/// with `bytemuck::cast_slice`. The shader reads the bytes as little-endian.
pub trait Element: sealed::Sealed {}

macro_rules! elements {
    ($($number:ty)*) => {$(
        impl sealed::Sealed for $number {}
        impl Element for $number {}
    )*};
}
elements!(u8 i8 u16 i16 u32 i32 u64 i64 f32 f64);
impl<T: Element, const N: usize> sealed::Sealed for [T; N] {}
impl<T: Element, const N: usize> Element for [T; N] {}

impl<'a> Bytes<'a> {
    pub(super) fn of<T: Element>(data: &'a [T]) -> Self {
        // SAFETY: it is the same memory for the same lifetime, and an `Element` has no padding.
        Self::Shared(unsafe { slice::from_raw_parts(data.as_ptr().cast(), size_of_val(data)) })
    }

    pub(super) fn of_mut<T: Element>(data: &'a mut [T]) -> Self {
        let len = size_of_val(data);
        // SAFETY: as in `of`, and any bytes are an `Element`.
        Self::Exclusive(unsafe { slice::from_raw_parts_mut(data.as_mut_ptr().cast(), len) })
    }

    fn lend(&mut self) -> Bytes<'_> {
        match self {
            Self::Shared(bytes) => Bytes::Shared(bytes),
            Self::Exclusive(bytes) => Bytes::Exclusive(bytes),
        }
    }
}

/// A texture in the user's memory.
///
/// The data is its mip levels, each its layers or slices, each its rows from the top, each its texels,
/// each its samples, with no gaps. A depth texture is `r32float` or `r16unorm`.
#[derive(Debug)]
#[must_use]
pub struct Texture<'a> {
    format: TexelFormat,
    image: Image,
    bytes: Bytes<'a>,
}

impl<'a> Texture<'a> {
    /// A texture of this width and height, which the shader can only read.
    pub fn new<T: Element>(format: TexelFormat, size: [u32; 2], data: &'a [T]) -> Self {
        Self::over(format, size, Bytes::of(data))
    }

    /// One that it can also write.
    pub fn new_mut<T: Element>(format: TexelFormat, size: [u32; 2], data: &'a mut [T]) -> Self {
        Self::over(format, size, Bytes::of_mut(data))
    }

    fn over(format: TexelFormat, [width, height]: [u32; 2], bytes: Bytes<'a>) -> Self {
        let image = Image {
            encoding: Encoding::of(format),
            size: [width, height, 1],
            is_volume: false,
            levels: 1,
            samples: 1,
        };
        Self {
            format,
            image,
            bytes,
        }
    }

    /// Sets the depth of a 3D texture, or the layers of an array. A cube is six layers.
    pub fn depth_or_layers(mut self, count: u32) -> Self {
        self.image.size[2] = count;
        self
    }

    /// Sets the number of mip levels.
    pub fn levels(mut self, count: u32) -> Self {
        self.image.levels = count;
        self
    }

    /// Sets the number of samples.
    pub fn samples(mut self, count: u32) -> Self {
        self.image.samples = count;
        self
    }

    /// Has the colours of an `rgba8unorm` or `bgra8unorm` texture decoded from sRGB.
    pub fn srgb(mut self) -> Self {
        self.image.encoding.channel = Channel::Srgb;
        self
    }

    /// Why it cannot be a texture of this type, if it cannot.
    fn mismatch(&self, dimension: Dimension, class: TextureClass) -> Option<&'static str> {
        use TexelFormat::{Bgra8Unorm, R16Unorm, R32Float, Rgba8Unorm};
        use TextureClass::*;
        let Image {
            size: [width, height, depth],
            levels,
            samples,
            encoding,
            ..
        } = self.image;
        let is_srgb = matches!(encoding.channel, Channel::Srgb);
        let fits_shape = match dimension {
            Dimension::D1 => height == 1 && depth == 1,
            Dimension::D2 => depth == 1,
            Dimension::D2Array | Dimension::D3 => true,
            Dimension::Cube => width == height && depth == 6,
            Dimension::CubeArray => width == height && depth % 6 == 0,
        };
        let fits_format = match class {
            Sampled(scalar) | Multisampled(scalar) => self.format.channel() == scalar,
            Depth | DepthMultisampled => matches!(self.format, R32Float | R16Unorm),
            Storage(format, _) => format == self.format && !is_srgb,
            External => self.format.channel() == Scalar::F32,
        };
        let longest = width
            .max(height)
            .max(if dimension == Dimension::D3 { depth } else { 1 });
        let is_multisampled = matches!(class, Multisampled(_) | DepthMultisampled);
        let is_written = matches!(class, Storage(_, access) if access != Access::Read);
        [
            (
                [width, height, depth, levels, samples].contains(&0),
                "is empty",
            ),
            (!fits_shape, "has another shape"),
            (!fits_format, "has another format"),
            (
                is_srgb && !matches!(self.format, Rgba8Unorm | Bgra8Unorm),
                "has no sRGB form",
            ),
            (
                levels > u32::BITS - longest.leading_zeros(),
                "has too many mip levels for its size",
            ),
            (samples > 1 && !is_multisampled, "has several samples"),
            (
                is_written && matches!(self.bytes, Bytes::Shared(_)),
                "cannot be written",
            ),
        ]
        .into_iter()
        .find_map(|(holds, why)| holds.then_some(why))
    }
}

pub enum Binding<'a> {
    Buffer(Bytes<'a>),
    Texture(Texture<'a>),
    Sampler(Sampler),
}

impl Binding<'_> {
    /// Checks it against a variable that holds a `ty`.
    fn admit(&mut self, global: &Global, ty: &Type) -> Result<(), Problem> {
        let wrong = |what: &'static str, why: &'static str| {
            let text = "`{0}` is a `{1}`, but the {2} that is bound to it {3}";
            let error = problem!(Misfit, global.token, text, GIVEN, Arg::Type(global.ty));
            Err(error.with(Arg::Text(what)).with(Arg::Text(why)))
        };
        let wrong_size = |text, needed: u64, given: &Bytes| {
            let given = count(given.get().len() as u64);
            Err(problem!(
                Misfit,
                global.token,
                text,
                GIVEN,
                count(needed),
                given
            ))
        };
        match (self, ty.kind) {
            (Self::Texture(texture), TypeKind::Texture { dimension, class }) => {
                if let Some(why) = texture.mismatch(dimension, class) {
                    return wrong("texture", why);
                }
                let image = &mut texture.image;
                image.is_volume = dimension == Dimension::D3;
                let texel = u128::from(image.samples) * image.encoding.bytes as u128;
                let needed = image.texels_before(image.levels).saturating_mul(texel);
                if needed != texture.bytes.get().len() as u128 {
                    let text = "the texture for `{0}` takes {1} bytes, but its data has {2}";
                    return wrong_size(text, needed.try_into().unwrap_or(u64::MAX), &texture.bytes);
                }
                Ok(())
            }
            (Self::Sampler(sampler), TypeKind::Sampler { comparison }) => {
                match (comparison, sampler.compare) {
                    (true, None) => wrong("sampler", "does not compare"),
                    (false, Some(_)) => wrong("sampler", "compares"),
                    _ => Ok(()),
                }
            }
            (Self::Buffer(bytes), _) if global.space != Space::Handle => match bytes {
                Bytes::Shared(_) if global.space == Space::StorageReadWrite => {
                    wrong("buffer", "cannot be written")
                }
                _ if bytes.get().len() < ty.size as usize => {
                    let text = "`{0}` needs at least {1} bytes, but its buffer has {2}";
                    wrong_size(text, ty.size.into(), bytes)
                }
                _ if u32::try_from(bytes.get().len()).is_err() => {
                    let text = "`{0}` can have at most {1} bytes, but its buffer has {2}";
                    wrong_size(text, u32::MAX.into(), bytes)
                }
                _ => Ok(()),
            },
            (Self::Buffer(_), _) => wrong("value", "is a buffer"),
            (Self::Texture(_), _) => wrong("value", "is a texture"),
            (Self::Sampler(_), _) => wrong("value", "is a sampler"),
        }
    }
}

/// What one variable stands for.
struct Part<'m, 'b> {
    global: &'m Global,
    /// Without one, it is in workgroup memory.
    binding: Option<Lent<'b>>,
    len: usize,
    /// See [`Resource::end`].
    end: u64,
    /// For memory in which races are looked for, the logarithm of the bytes of a mark.
    grain: Option<u32>,
    own_bytes: Vec<u8>,
    marks: Vec<Mark>,
}

struct Lent<'b> {
    bytes: Bytes<'b>,
    image: Option<Image>,
    sampler: Option<Sampler>,
}

/// All that a function's variables stand for, outside the frames.
pub struct Memory<'m, 'b> {
    module: &'m Module<'m>,
    parts: Vec<Part<'m, 'b>>,
}

/// What [`Machine::bind`](crate::interpreter::machine::Machine::bind) takes.
type Variable<'m> = (&'m Global, usize, u64);

impl<'m, 'b> Memory<'m, 'b> {
    /// Checks the bindings. It takes no memory yet.
    pub fn new(
        target: &Target<'m>,
        bindings: &'b mut [(&str, Binding<'_>)],
        settings: &Settings,
    ) -> Result<Self, Diagnostic> {
        let (view, module) = (target.view, target.view.module);
        let uses = target.function.globals;
        let uses = &module.global_uses[uses.start as usize..uses.end as usize];
        let used = || uses.iter().map(|used| used.global.0 as usize);
        // For each variable that the function uses, how often it is bound.
        let mut times_bound = vec![None; module.globals.len()];
        used().for_each(|index| times_bound[index] = Some(0));
        let by_name = bindable_by_name(module);
        let mut parts: Vec<Part> = Vec::new();
        for (name, binding) in bindings {
            let refuse = |error| view.word(&error, [name, ""]);
            let Some(&index) = by_name.get(name.as_bytes()) else {
                return Err(refuse(unknown_variable(module, name)));
            };
            let (global, Some(times)) = (&module.globals[index], &mut times_bound[index]) else {
                continue;
            };
            let (ty, most) = elements(module, global);
            if *times == most {
                let text = if most == 1 {
                    "`{0}` is bound twice"
                } else {
                    "`{0}` is bound more than its {1} times"
                };
                return Err(refuse(problem!(
                    Misfit,
                    global.token,
                    text,
                    GIVEN,
                    count(most as u64)
                )));
            }
            *times += 1;
            binding.admit(global, ty).map_err(refuse)?;
            parts.push(Part::new(module, global, Some(binding.lend()), settings));
        }
        for index in used() {
            let global = &module.globals[index];
            match (global.space, elements(module, global).0.kind) {
                (Space::Private, _) => {}
                (Space::Workgroup, _) => parts.push(Part::new(module, global, None, settings)),
                _ if times_bound[index] != Some(0) => {}
                (Space::Handle, TypeKind::Texture { .. } | TypeKind::Sampler { .. })
                | (
                    Space::StorageReadWrite
                    | Space::StorageRead
                    | Space::Uniform
                    | Space::Immediate,
                    _,
                ) => {
                    let text = "`{0}` uses `{1}`, but nothing is bound to it";
                    let error = problem!(Misfit, global.token, text, GIVEN, Arg::Name(global.name));
                    return Err(target.refuse(error));
                }
                _ => return Err(target.refuse(unsupported(global.token))),
            }
        }
        parts.sort_by_key(|part| part.global.value.0);
        Ok(Self { module, parts })
    }

    /// The bytes that [`lend`](Self::lend) takes.
    pub fn size(&self) -> u64 {
        let size = |part: &Part| {
            let own = if part.binding.is_none() { part.len } else { 0 };
            own as u64 + part.mark_count() as u64 * size_of::<Mark>() as u64
        };
        self.parts.iter().map(size).sum()
    }

    pub fn lend(&mut self) -> (Vec<Resource<'_>>, Vec<Variable<'m>>) {
        let (mut variables, mut first) = (Vec::new(), 0);
        for parts in self
            .parts
            .chunk_by(|one, next| one.global.value == next.global.value)
        {
            let Part { global, end, .. } = parts[0];
            let is_array = matches!(
                self.module.types[global.ty.0 as usize].kind,
                TypeKind::BindingArray { .. }
            );
            variables.push((
                global,
                first,
                if is_array { parts.len() as u64 } else { end },
            ));
            first += parts.len();
        }
        (self.parts.iter_mut().map(Part::lend).collect(), variables)
    }
}

/// The type of what is bound to a variable, and how many of them it takes at most.
fn elements<'m>(module: &Module<'m>, global: &Global) -> (&'m Type, usize) {
    let (ty, most) = match module.types[global.ty.0 as usize].kind {
        TypeKind::BindingArray { element, count: 0 } => (element, usize::MAX),
        TypeKind::BindingArray { element, count } => (element, count as usize),
        _ => (global.ty, 1),
    };
    (&module.types[ty.0 as usize], most)
}

fn is_bindable(global: &Global) -> bool {
    !matches!(global.space, Space::Private | Space::Workgroup)
}

/// For each name that a binding may have, the index of the first variable that has it.
fn bindable_by_name<'m>(module: &'m Module<'m>) -> BTreeMap<&'m [u8], usize> {
    let mut by_name = BTreeMap::new();
    for (index, global) in module.globals.iter().enumerate() {
        if is_bindable(global) {
            by_name
                .entry(module.lexed.shown(global.name))
                .or_insert(index);
        }
    }
    by_name
}

/// The error for a binding whose name no variable has.
fn unknown_variable(module: &Module, name: &str) -> Problem {
    let mut error = misfit("the shader has no buffer, texture, sampler or immediate `{0}`");
    let mut near_miss = NearMiss::new(name.as_bytes());
    for global in module.globals {
        if is_bindable(global) && near_miss.improves(module.lexed.shown(global.name)) {
            error = error.suggest(Arg::Name(global.name));
        }
    }
    error
}

impl Binding<'_> {
    fn lend(&mut self) -> Lent<'_> {
        let (bytes, image, sampler) = match self {
            Self::Buffer(bytes) => (bytes.lend(), None, None),
            Self::Texture(texture) => (texture.bytes.lend(), Some(texture.image), None),
            Self::Sampler(sampler) => (Bytes::Shared(&[]), None, Some(*sampler)),
        };
        Lent {
            bytes,
            image,
            sampler,
        }
    }
}

impl<'m, 'b> Part<'m, 'b> {
    fn new(
        module: &Module,
        global: &'m Global,
        binding: Option<Lent<'b>>,
        settings: &Settings,
    ) -> Self {
        let (ty, _) = elements(module, global);
        let has_halves = [Extension::F16, Extension::Int16]
            .iter()
            .any(|&one| module.extensions.has(one));
        let grain = match (global.space, ty.kind) {
            _ if settings.responses[Fault::Race as usize] == Response::Allow => None,
            (Space::Workgroup | Space::StorageReadWrite, _) => Some(if has_halves { 1 } else { 2 }),
            (
                _,
                TypeKind::Texture {
                    class: TextureClass::Storage(format, access),
                    ..
                },
            ) => (access != Access::Read).then(|| Encoding::of(format).bytes.ilog2()),
            _ => None,
        };
        let len = binding
            .as_ref()
            .map_or(ty.size as usize, |lent| lent.bytes.get().len());
        Self {
            global,
            binding,
            len,
            end: if let TypeKind::Buffer = ty.kind {
                ty.size.into()
            } else {
                len as u64
            },
            grain,
            own_bytes: Vec::new(),
            marks: Vec::new(),
        }
    }

    fn mark_count(&self) -> usize {
        self.grain.map_or(0, |grain| self.len >> grain)
    }

    fn lend(&mut self) -> Resource<'_> {
        const NO_IMAGE: Image = Image {
            encoding: Encoding::of(TexelFormat::R8Uint),
            size: [1; 3],
            is_volume: false,
            levels: 1,
            samples: 1,
        };
        self.marks = vec![[[0; 3]; 3]; self.mark_count()];
        let (bytes, image, sampler, scope) = match &mut self.binding {
            Some(Lent {
                bytes,
                image,
                sampler,
            }) => {
                let scope = if image.is_some() {
                    Scope::Texture
                } else {
                    Scope::Storage
                };
                (bytes.lend(), *image, *sampler, scope)
            }
            None => {
                self.own_bytes = vec![0; self.len];
                (
                    Bytes::Exclusive(&mut self.own_bytes),
                    None,
                    None,
                    Scope::Workgroup,
                )
            }
        };
        Resource {
            name: self.global.name,
            bytes,
            end: self.end,
            image: image.unwrap_or(NO_IMAGE),
            sampler: sampler.unwrap_or(Sampler::new(FilterMode::Nearest)),
            marks: &mut self.marks,
            grain: self.grain.unwrap_or(0),
            scope,
        }
    }
}
