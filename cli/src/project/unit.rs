//! One shader, with all that it can read.

use super::Project;
use super::manifest::Dependency;
use super::package::{Module, Origin, module_path};
use crate::diagnostic::Diagnostic;
use crate::source::{Source, has_ending};
use crate::status::Failure;
use crate::terminal::{plain, shown};
use std::path::Path;
use wgsl_const::runtime::{self, outline};
use wgsl_const::{Options, Package};

/// The name of a package that nothing names. No path can start with it and mean another.
const NAMELESS: &str = "package";
const UNKNOWN_MODULE: &str = "WC1201";

pub struct Unit<'a> {
    pub source: Source,
    project: &'a Project,
    /// Whether it is linked, and so can import.
    is_wesl: bool,
    /// The name of its package and its path there, if it is a module.
    home: Option<(&'a str, String)>,
    /// The packages that it can name, each with its place in the project.
    packages: Vec<(&'a str, usize)>,
}

impl Project {
    /// Settles how the file at `place` is compiled. WGSL without any of WESL's syntax is compiled
    /// alone, unless `--package` makes it a module.
    pub fn unit(&self, source: Source, place: Option<&Path>) -> Result<Unit<'_>, Failure> {
        let owner = place.and_then(|place| self.owner(place));
        let is_prepended = place.is_some_and(|own| self.prepended_paths.iter().any(|p| p == own));
        let is_named = owner.is_some_and(|owner| self.packages[owner].origin == Origin::Named);
        let has_syntax = |source: &Source| outline::of(&source.text).is_none_or(|it| !it.is_plain);
        let is_wesl = is_named
            || has_ending(Path::new(&source.name), "wesl")
            || (owner.is_some() || self.expects_wesl)
                && self.prepended.iter().chain([&source]).any(has_syntax);
        let mut unit = Unit {
            source,
            project: self,
            is_wesl,
            home: None,
            packages: Vec::new(),
        };
        if is_prepended {
            let name = plain(&unit.source.name);
            return Err(Failure::Usage(format!(
                "{name} cannot be put before itself"
            )));
        }
        if !is_wesl {
            return Ok(unit);
        }
        unit.packages = self.visible(owner)?;
        if let (Some(owner), Some(place), []) = (owner, place, &self.prepended[..]) {
            let named = unit.packages.iter().find(|&&(_, number)| number == owner);
            let name = named.map_or(NAMELESS, |&(name, _)| name);
            if named.is_none() {
                unit.packages.push((NAMELESS, owner));
            }
            let relative = place.strip_prefix(&self.packages[owner].root);
            let mut path = module_path(relative.unwrap_or(place));
            // Its own name would mean the `.wesl` file beside it.
            if let Some(stem) = path.strip_suffix(".wgsl")
                && let twin = format!("{stem}.wesl")
                && self.modules(owner).iter().any(|module| module.path == twin)
            {
                path = format!("{stem}-wgsl.wgsl");
            }
            unit.home = Some((name, path));
        }
        Ok(unit)
    }
}

impl<'a> Unit<'a> {
    pub fn is_wesl(&self) -> bool {
        self.is_wesl
    }

    /// Whether its own text is all that it reads.
    pub fn is_alone(&self) -> bool {
        !self.is_wesl && !self.is_joined()
    }

    pub fn is_joined(&self) -> bool {
        !self.project.prepended.is_empty()
    }

    /// Each module that it could import, with the name of its package.
    pub fn modules(&self) -> impl Iterator<Item = (&'a str, &'a Module)> {
        self.packages.iter().flat_map(|&(name, number)| {
            (self.project.modules(number).iter()).map(move |module| (name, module))
        })
    }

    /// The file that the compiler calls `name`.
    pub fn find(&self, name: &str) -> &Source {
        let modules = self.modules().map(|(_, module)| &module.source);
        let mut all = [&self.source]
            .into_iter()
            .chain(&self.project.prepended)
            .chain(modules);
        all.find(|source| source.name == name)
            .unwrap_or(&self.source)
    }

    /// The package and the path there of the file that the compiler calls `name`.
    pub fn module_of(&self, name: &str) -> Option<(&str, &str)> {
        if name == self.source.name {
            return self
                .home
                .as_ref()
                .map(|(package, path)| (*package, &**path));
        }
        let (package, module) = self.modules().find(|(_, one)| one.source.name == name)?;
        Some((package, &module.path))
    }

    /// Calls `compile` with the sources, and with `options` completed by the packages.
    pub fn lend<T>(
        &self,
        options: Options<'_>,
        compile: impl FnOnce(&[wgsl_const::Source<'_>], &Options<'_>) -> T,
    ) -> T {
        fn lent(source: &Source) -> wgsl_const::Source<'_> {
            wgsl_const::Source::new(&source.name, &source.text)
        }
        let given = self.project.prepended.iter().chain([&self.source]);
        let given = Vec::from_iter(given.map(lent));
        if !self.is_wesl {
            return compile(&given, &options);
        }
        let lists = Vec::from_iter(self.packages.iter().map(|&(name, number)| {
            // Its own text goes first, and so stands for any file at its path.
            let own = self.home.iter().filter(|(home, _)| *home == name);
            let own = own.map(|(_, path)| (&**path, lent(&self.source)));
            let modules = self.project.modules(number).iter();
            let modules = modules.map(|module| (&*module.path, lent(&module.source)));
            (name, Vec::from_iter(own.chain(modules)))
        }));
        let packages = Vec::from_iter(lists.iter().map(|(name, list)| Package::new(name, list)));
        let packages = Vec::from_iter(&packages);
        let options = options.packages(&packages);
        match &self.home {
            Some((package, path)) => {
                let stem = path.rsplit_once('.').map_or(&**path, |(stem, _)| stem);
                let root = format!("{package}::{}", stem.replace('/', "::"));
                compile(&[], &options.root(&root))
            }
            None => compile(&given, &options),
        }
    }

    /// A diagnostic of the compiler's, with what only the tool knows of its cause.
    pub fn describe(&self, found: &runtime::Diagnostic) -> Diagnostic {
        let source = found
            .source_name()
            .map_or(&self.source, |name| self.find(name));
        let mut modules = self.modules().map(|(_, module)| module);
        let module = modules.find(|module| std::ptr::eq(&module.source, source));
        if let Some(fault) = module.and_then(|module| module.fault.clone()) {
            return fault.reached_as(found);
        }
        let mut diagnostic = Diagnostic::compiled(found, &source.name, &source.text);
        if let Some(Dependency::Path(path)) = self.missing_dependency(found) {
            diagnostic.advise(&format!(
                "wesl.toml puts it in {}, which is not inside a folder that was given",
                shown(path)
            ));
        }
        diagnostic
    }

    /// Whether an error is that of a package which a package manager is to supply.
    pub fn lacks_installed(&self, error: &runtime::Diagnostic) -> bool {
        let mut manifests = self.own_packages().filter_map(|one| one.manifest.as_ref());
        match self.missing_dependency(error) {
            Some(dependency) => matches!(dependency, Dependency::Installed(_)),
            None => missing_package(error).is_some() && manifests.any(|one| one.is_open),
        }
    }

    fn own_packages(&self) -> impl Iterator<Item = &'a super::Package> {
        (self.packages.iter()).map(|&(_, number)| &self.project.packages[number])
    }

    fn missing_dependency(&self, error: &runtime::Diagnostic) -> Option<&'a Dependency> {
        let missing = missing_package(error)?;
        let mut dependencies = self.own_packages().flat_map(super::Package::dependencies);
        Some(dependencies.find(|(name, _)| *name == missing)?.1)
    }
}

/// The package that an error says is unknown.
fn missing_package(error: &runtime::Diagnostic) -> Option<&str> {
    let name = error.message().strip_prefix("there is no package `")?;
    name.strip_suffix('`')
        .filter(|_| error.code() == UNKNOWN_MODULE)
}
