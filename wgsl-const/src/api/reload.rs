//! What hot reload in `wgsl-const-gpu` needs: a shader remembers what it was compiled from, and
//! each source its file. Only the feature `hot-reload` has this module.

use super::runtime::{self, Compiled, Diagnostic};
use super::sized::Request;
use crate::base::choices::Choices;
use crate::driver::Job;
use crate::{Package, Source};
use alloc::string::String;
use alloc::vec::Vec;

#[doc(hidden)]
impl Source<'_> {
    /// Notes where `include_source!` stood. Outside cargo there is no `package` folder.
    #[inline]
    #[must_use]
    pub const fn included_from(
        mut self,
        package: Option<&'static str>,
        rust_file: &'static str,
    ) -> Self {
        self.included_in = Some((
            if let Some(folder) = package {
                folder
            } else {
                "."
            },
            rust_file,
        ));
        self
    }

    /// What [`Source::included_from`] noted.
    #[inline]
    #[must_use]
    pub const fn included_in(&self) -> Option<(&'static str, &'static str)> {
        self.included_in
    }
}

impl Request<'static> {
    /// The shader's own sources, and then every module that it could import.
    #[inline]
    pub fn sources(&self) -> impl Iterator<Item = Source<'static>> {
        let modules = (self.0.choices.packages.iter()).flat_map(|package| package.modules());
        (self.0.sources.iter().copied()).chain(modules.map(|(_, source)| source))
    }

    /// Compiles the shader as before, but with one of `texts` for each of its [`sources`](Self::sources).
    ///
    /// # Errors
    /// The shader's first error.
    #[inline]
    pub fn compile_with(&self, texts: &[String]) -> Result<Compiled, Diagnostic> {
        let mut edited = (self.sources().zip(texts)).map(|(old, text)| Source::new(old.name, text));
        let sources = Vec::from_iter(edited.by_ref().take(self.0.sources.len()));
        let old_packages = self.0.choices.packages.iter();
        let modules = Vec::from_iter(old_packages.clone().map(|package| {
            let paths = package.modules().map(|(path, _)| path);
            Vec::from_iter(paths.zip(edited.by_ref()))
        }));
        let packages = Vec::from_iter(
            (old_packages.zip(&modules)).map(|(old, modules)| Package::new(old.name, modules)),
        );
        runtime::run(&Job {
            sources: &sources,
            choices: Choices {
                packages: &Vec::from_iter(&packages),
                ..self.0.choices
            },
            ..self.0
        })
    }
}
