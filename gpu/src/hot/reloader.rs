//! Compiles shaders again when their files change, and makes a new value from them.

use super::{files, host};
use crate::Error;
use crate::error::capture;
use std::path::PathBuf;
use std::time::Instant;
use wgsl_const::runtime::Compiled;
use wgsl_const::{Projection, ShaderRef, Source};

/// Makes a value from the last one and the shaders.
type Make<T> = dyn Fn(&T, &[ShaderRef<'_>]) -> Result<T, Error> + Send + Sync;

pub(super) struct Reloader<T> {
    device: wgpu::Device,
    shaders: Vec<Watched>,
    make: Box<Make<T>>,
    /// The change after which the files were last read.
    seen: Option<Instant>,
}

struct Watched {
    frozen: ShaderRef<'static>,
    /// The file of each source that has one.
    paths: Vec<Option<PathBuf>>,
    /// The text of each source as it was last read, right or wrong.
    texts: Vec<String>,
    /// What the current value was made from, unless that is the frozen shader.
    in_use: Option<Compiled>,
}

impl<T> Reloader<T> {
    pub(super) fn new(
        device: &wgpu::Device,
        shaders: &[ShaderRef<'static>],
        make: impl Fn(&T, &[ShaderRef<'_>]) -> Result<T, Error> + Send + Sync + 'static,
    ) -> Self {
        Self {
            device: device.clone(),
            shaders: shaders.iter().copied().map(Watched::new).collect(),
            make: Box::new(make),
            seen: None,
        }
    }

    /// A value to replace `current`, if an edit gives one.
    pub(super) fn poll(&mut self, current: &T) -> Result<Option<T>, Error> {
        let change = files::last_settled_change();
        if change.is_none() || change == self.seen {
            return Ok(None);
        }
        self.seen = change;
        self.reload(current).map_err(|reason| Error::Reload {
            shader: self.shaders[0].frozen.reflection().name().to_owned(),
            reason,
        })
    }

    fn reload(&mut self, current: &T) -> Result<Option<T>, String> {
        // All are read before any is taken as seen, so an edit outlasts a file that is away.
        let texts: Vec<_> = self
            .shaders
            .iter()
            .map(Watched::read)
            .collect::<Result<_, _>>()?;
        let mut is_edited = false;
        for (shader, texts) in self.shaders.iter_mut().zip(texts) {
            is_edited |= shader.texts != texts;
            shader.texts = texts;
        }
        if !is_edited {
            return Ok(None);
        }
        let compiled: Vec<_> = self
            .shaders
            .iter()
            .map(Watched::compile)
            .collect::<Result<_, _>>()?;
        let pairs = || self.shaders.iter().zip(&compiled);
        if pairs()
            .all(|(shader, new)| same_code(shader.or_frozen(&shader.in_use), shader.or_frozen(new)))
        {
            return Ok(None);
        }
        let shaders = Vec::from_iter(pairs().map(|(shader, new)| shader.or_frozen(new)));
        let made = capture(&self.device, || (self.make)(current, &shaders));
        let value = made.flatten().map_err(|error| error.to_string())?;
        for (shader, new) in self.shaders.iter_mut().zip(compiled) {
            shader.in_use = new;
        }
        Ok(Some(value))
    }
}

impl Watched {
    fn new(frozen: ShaderRef<'static>) -> Self {
        let sources = Vec::from_iter(frozen.request().into_iter().flat_map(|it| it.sources()));
        let paths: Result<Vec<_>, _> = sources.iter().copied().map(files::watch).collect();
        let paths = paths.and_then(|paths| match paths.iter().any(Option::is_some) {
            true => Ok(paths),
            false => Err("`shader!` did not make it from a file".to_owned()),
        });
        Self {
            frozen,
            paths: paths.unwrap_or_else(|reason| {
                log::warn!("`{}` is not watched: {reason}", frozen.reflection().name());
                vec![None; sources.len()]
            }),
            texts: sources.iter().map(Source::text).map(String::from).collect(),
            in_use: None,
        }
    }

    fn read(&self) -> Result<Vec<String>, String> {
        let read = |(path, text): (&Option<PathBuf>, &String)| match path {
            Some(path) => std::fs::read_to_string(path)
                .map_err(|error| format!("cannot read {}: {error}", path.display())),
            None => Ok(text.clone()),
        };
        self.paths.iter().zip(&self.texts).map(read).collect()
    }

    /// The shader as its files have it now, unless it was frozen from an artifact.
    fn compile(&self) -> Result<Option<Compiled>, String> {
        let Some(request) = self.frozen.request() else {
            return Ok(None);
        };
        let edited = (request.compile_with(&self.texts)).map_err(|error| error.to_string())?;
        match host::change(self.frozen.reflection(), edited.reflection()) {
            Some(change) => Err(format!(
                "{change}; that needs the Rust code to be built again"
            )),
            None => Ok(Some(edited)),
        }
    }

    fn or_frozen<'a>(&self, compiled: &'a Option<Compiled>) -> ShaderRef<'a> {
        compiled.as_ref().map_or(self.frozen, ShaderRef::from)
    }
}

/// Whether the edit was of a comment, or of a module that the shader does not reach.
fn same_code(old: ShaderRef<'_>, new: ShaderRef<'_>) -> bool {
    let projections = [Projection::Wgsl, Projection::Msl, Projection::Spirv];
    let [old, new] = [old, new].map(|shader| projections.map(|it| shader.code(it)));
    old == new && old.iter().any(Option::is_some)
}
