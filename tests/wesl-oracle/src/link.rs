//! Links each variant from its packages' folders.

use serde_json::Value;
use std::borrow::Cow;
use std::error::Error;
use std::fs;
use std::path::Path;
use wesl::syntax::PathOrigin;
use wesl::{CompileOptions, EscapeMangler, ModulePath, ResolveError, Resolver};

struct Folders<'a>(&'a Value);

impl Resolver for Folders<'_> {
    fn resolve_source<'a>(&'a self, path: &ModulePath) -> Result<Cow<'a, str>, ResolveError> {
        let missing = |why: String| ResolveError::ModuleNotFound(path.clone(), why);
        let file = match &path.origin {
            PathOrigin::Package(name) if name == "constants" => {
                self.0[name].as_str().map(Into::into)
            }
            PathOrigin::Package(name) => self.0["packages"][name]
                .as_str()
                .map(|folder| Path::new(folder).join(path.components.join("/") + ".wesl")),
            _ => None,
        };
        let file = file.ok_or_else(|| missing("no such package".into()))?;
        fs::read_to_string(file)
            .map(Cow::Owned)
            .map_err(|error| missing(error.to_string()))
    }

    /// All packages share one copy of each other.
    fn canonical_path(&self, path: &ModulePath) -> ModulePath {
        let mut path = path.clone();
        if let PathOrigin::Package(name) = &mut path.origin
            && let Some((_, own)) = name.rsplit_once('/')
        {
            *name = own.into();
        }
        path
    }
}

pub fn texts(jobs: &Value) -> Result<Vec<String>, Box<dyn Error>> {
    let mut texts = Vec::new();
    for variant in jobs["variants"].as_array().ok_or("no variants")? {
        let mut options = CompileOptions::default();
        for flag in variant["flags"].as_array().ok_or("no flags")? {
            options
                .features
                .flags
                .insert(flag.as_str().ok_or("no flag")?.into(), true.into());
        }
        let mut names = variant["root"]
            .as_str()
            .ok_or("no root")?
            .split("::")
            .map(String::from);
        let package = PathOrigin::Package(names.next().ok_or("no package")?);
        let root = ModulePath::new(package, names.collect());
        texts.push(wesl::compile(&root, &Folders(jobs), &EscapeMangler, &options)?.to_string());
    }
    Ok(texts)
}
