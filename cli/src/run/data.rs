//! What the command line binds to a shader's variables.

use super::Run;
use super::args::Counts;
use super::picture::{MOST_TEXEL_BYTES, Picture};
use crate::source::is_stream;
use crate::status::{Failure, refuse};
use crate::terminal::{self, plain};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use wgsl_const::interpreter::{self, CompareFunction, Sampler, Texture};
use wgsl_const::reflect::{Reflection, SampleType, TexelFormat, TypeKind};

enum Data {
    Buffer(Vec<u8>),
    Texture(Picture),
}

/// What a variable takes.
#[derive(Clone, Copy)]
enum Kind {
    /// With its size, unless that is up to the binding.
    Buffer(Option<u32>),
    Texture(TexelFormat),
    Sampler {
        compares: bool,
    },
}

fn variables(shader: Reflection<'_>) -> BTreeMap<&str, Kind> {
    let resources = shader.resources().map(|resource| {
        let kind = match resource.ty().kind() {
            TypeKind::Sampler { comparison, .. } => Kind::Sampler {
                compares: comparison,
            },
            TypeKind::StorageTexture { format, .. } => Kind::Texture(format),
            TypeKind::ExternalTexture => Kind::Texture(TexelFormat::Rgba16Unorm),
            TypeKind::Texture(texture) => Kind::Texture(match texture.sample_type {
                SampleType::Depth => TexelFormat::R16Unorm,
                SampleType::U32 => TexelFormat::Rgba16Uint,
                SampleType::I32 => TexelFormat::Rgba32Sint,
                _ => TexelFormat::Rgba16Unorm,
            }),
            _ => Kind::Buffer(resource.min_size().filter(|_| !resource.is_runtime_sized())),
        };
        (resource.name(), kind)
    });
    let immediates = shader.immediates();
    resources
        .chain(immediates.map(|one| (one.name(), Kind::Buffer(Some(one.ty().size())))))
        .collect()
}

pub struct Bindings<'a> {
    data: BTreeMap<&'a str, Data>,
    samplers: Vec<(&'a str, Sampler)>,
    /// The bytes that they may still take.
    room: u64,
}

impl<'a> Bindings<'a> {
    pub fn read(args: &'a Run, shader: Reflection<'a>) -> Result<Self, Failure> {
        let variables = variables(shader);
        let kind = |name: &str| {
            variables.get(name).copied().ok_or_else(|| {
                let names = Vec::from_iter(variables.keys().copied()).join(", ");
                Failure::Usage(plain(&format!(
                    "the shader has no binding `{name}`; it has: {names}"
                )))
            })
        };
        let mut bindings = Self {
            data: BTreeMap::new(),
            samplers: Vec::new(),
            room: args.memory_limit,
        };
        for bind in &args.binds {
            let data = bindings.load(&bind.name, kind(&bind.name)?, &bind.value)?;
            bindings.add(&bind.name, data)?;
        }
        for zeros in &args.zeros {
            let data = bindings.zeros(&zeros.name, kind(&zeros.name)?, zeros.value)?;
            bindings.add(&zeros.name, data)?;
        }
        for save in &args.saves {
            if !bindings.data.contains_key(&*save.name) {
                let kind = kind(&save.name)?;
                let data =
                    bindings.zeros(&save.name, kind, bindings.usual_size(&save.name, kind)?)?;
                bindings.add(&save.name, data)?;
            }
        }
        for given in &args.samplers {
            if !matches!(kind(&given.name)?, Kind::Sampler { .. }) {
                refuse!("`{}` is not a sampler", plain(&given.name));
            }
        }
        for (&name, &kind) in &variables {
            if let Kind::Sampler { compares } = kind {
                let given = args.samplers.iter().rfind(|given| given.name == name);
                let sampler = given.map(|given| given.value).unwrap_or_default().0;
                let sampler = if compares {
                    sampler.compare(CompareFunction::LessEqual)
                } else {
                    sampler
                };
                bindings.samplers.push((name, sampler));
            }
        }
        Ok(bindings)
    }

    fn add(&mut self, name: &'a str, data: Data) -> Result<(), Failure> {
        match self.data.insert(name, data) {
            None => Ok(()),
            Some(_) => refuse!("`{}` is bound twice", plain(name)),
        }
    }

    fn reserve(&mut self, bytes: u64) -> Result<(), String> {
        self.room = self
            .room
            .checked_sub(bytes)
            .ok_or("it takes the bindings past --memory-limit")?;
        Ok(())
    }

    fn reserve_texture(&mut self, [width, height]: [u32; 2]) -> Result<(), String> {
        self.reserve((u64::from(width) * u64::from(height)).saturating_mul(MOST_TEXEL_BYTES))
    }

    fn load(&mut self, name: &str, kind: Kind, path: &Path) -> Result<Data, Failure> {
        if let Kind::Sampler { .. } = kind {
            return Err(no_data(name));
        }
        let file =
            read_at_most(path, self.room.saturating_add(1)).map_err(Failure::io("read", path))?;
        self.reserve(file.len() as u64)
            .map_err(|why| Failure::in_file(path, why))?;
        match kind {
            Kind::Texture(format) => {
                Picture::decode(&file, format, |size| self.reserve_texture(size))
                    .map(Data::Texture)
                    .map_err(|why| {
                        Failure::in_file(path, format!("cannot be read as a PNG texture: {why}"))
                    })
            }
            _ => Ok(Data::Buffer(file)),
        }
    }

    fn zeros(&mut self, name: &str, kind: Kind, size: Counts) -> Result<Data, Failure> {
        let too_large = |why| Failure::Usage(format!("`{}`: {why}", plain(name)));
        match (kind, size.0) {
            (Kind::Buffer(_), [bytes, 1, 1]) => {
                self.reserve(bytes.into()).map_err(too_large)?;
                Ok(Data::Buffer(vec![0; bytes as usize]))
            }
            (Kind::Texture(format), [width, height, 1]) if width > 0 && height > 0 => {
                self.reserve_texture([width, height]).map_err(too_large)?;
                Ok(Data::Texture(Picture::zeros(format, [width, height])))
            }
            (Kind::Buffer(_), _) => refuse!(
                "the size of the buffer `{}` is one number, in bytes",
                plain(name)
            ),
            (Kind::Texture(_), _) => refuse!(
                "the size of the texture `{}` is WIDTH,HEIGHT, neither of them 0",
                plain(name)
            ),
            (Kind::Sampler { .. }, _) => Err(no_data(name)),
        }
    }

    fn pictures(&self) -> impl Iterator<Item = &Picture> {
        self.data.values().filter_map(|data| match data {
            Data::Texture(picture) => Some(picture),
            Data::Buffer(_) => None,
        })
    }

    /// The size of what is only saved: that of its type, or that which all other textures have.
    fn usual_size(&self, name: &str, kind: Kind) -> Result<Counts, Failure> {
        let mut sizes = self.pictures().map(|picture| picture.size);
        match (kind, sizes.next()) {
            (Kind::Buffer(Some(bytes)), _) => Ok(Counts([bytes, 1, 1])),
            (Kind::Texture(_), Some(size)) if sizes.all(|other| other == size) => {
                Ok(Counts([size[0], size[1], 1]))
            }
            (Kind::Sampler { .. }, _) => Err(no_data(name)),
            _ => refuse!(
                "`{0}` has no size; give it --bind {0}=FILE or --zeros {0}=SIZE",
                plain(name)
            ),
        }
    }

    pub fn bind<'r>(&'r mut self, mut run: interpreter::Run<'r>) -> interpreter::Run<'r> {
        for (name, data) in &mut self.data {
            run = match data {
                Data::Buffer(bytes) => run.buffer_mut(name, bytes),
                Data::Texture(Picture {
                    format,
                    size,
                    texels,
                    ..
                }) => run.texture(name, Texture::new_mut(*format, *size, texels)),
            };
        }
        self.samplers
            .iter()
            .fold(run, |run, &(name, sampler)| run.sampler(name, sampler))
    }

    /// The file for a binding that is saved.
    pub fn contents(&self, name: &str) -> Result<Vec<u8>, Failure> {
        let picture = match &self.data[name] {
            Data::Buffer(bytes) => return Ok(bytes.clone()),
            Data::Texture(picture) => picture,
        };
        let (file, is_clamped) = picture
            .encode(self.pictures().any(|one| one.is_deep))
            .map_err(|why| {
                Failure::Usage(format!("cannot make a PNG of `{}`: {why}", plain(name)))
            })?;
        if is_clamped {
            terminal::warn(&format!(
                "`{}` has values that a PNG cannot hold, which are clamped",
                plain(name)
            ));
        }
        Ok(file)
    }
}

fn no_data(sampler: &str) -> Failure {
    Failure::Usage(format!(
        "`{}` is a sampler, which has no data; see --sampler",
        plain(sampler)
    ))
}

fn read_at_most(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = if is_stream(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
