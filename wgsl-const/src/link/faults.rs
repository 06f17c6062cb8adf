//! The linker's errors. Their places are authored offsets, and their arguments are its own words.

use super::index::{Kind, Visibility};
use super::modules::PACKAGE_MODULE;
use super::resolve::Target;
use super::{Linked, Linker, Site};
use crate::base::choices::Setting;
use crate::base::near_miss::NearMiss;
use crate::base::package::{ENDINGS, split_ending};
use crate::base::support::slice;
use crate::ir::diagnostic::{Arg, Code, Diagnostic, Place};

impl Linker<'_, '_> {
    #[inline]
    const fn place(&self, site: Site) -> Place {
        let base = self.shelves.modules[site.module].base;
        Place::Bytes(base + site.start, base + site.end)
    }

    #[inline]
    const fn error(&self, code: Code, site: Option<Site>, text: &'static str) -> Diagnostic {
        match site {
            Some(site) => Diagnostic::placed(code, self.place(site), text),
            None => Diagnostic::placed(code, Place::Nowhere, text),
        }
    }

    #[inline]
    const fn word(&mut self, bytes: &[u8]) -> Arg {
        let start = self.counts.words;
        self.put(bytes);
        Arg::Wording(self.wording_from(start))
    }

    /// The text at a site.
    #[inline]
    const fn quote(&mut self, site: Site) -> Arg {
        self.word(slice(
            self.shelves.modules[site.module].text,
            site.start,
            site.end - site.start,
        ))
    }

    #[inline]
    const fn module_path(&mut self, module: usize) -> Arg {
        let start = self.counts.words;
        self.put_module(module);
        Arg::Wording(self.wording_from(start))
    }

    #[inline]
    const fn suggestion(&mut self, meant: Option<&[u8]>) -> Arg {
        match meant {
            Some(meant) => self.word(meant),
            None => Arg::None,
        }
    }

    #[inline]
    pub(super) const fn out_of_room<T>(&mut self, what: &'static str) -> Linked<T> {
        self.fail(Diagnostic::out_of_room(Place::Nowhere, what))
    }

    #[inline]
    pub(super) const fn over_limit<T>(
        &mut self,
        site: Site,
        limit: usize,
        what: &'static str,
    ) -> Linked<T> {
        self.fail(Diagnostic::over_limit(self.place(site), limit, what))
    }

    #[inline]
    pub(super) const fn malformed_root<T>(&mut self, path: &str) -> Linked<T> {
        let path = self.word(path.as_bytes());
        let error = self.error(
            Code::InvalidOption,
            None,
            "`{0}` is not the path of a module",
        );
        self.fail(
            error.with(path).help(
                "the file `pbr/mesh.wesl` of the package `game` is the module `game::pbr::mesh`",
            ),
        )
    }

    #[inline]
    pub(super) const fn unknown_package<T>(
        &mut self,
        name: &[u8],
        site: Option<Site>,
    ) -> Linked<T> {
        let (mut search, mut meant, mut rest) = (NearMiss::new(name), None, self.choices.packages);
        while let [package, later @ ..] = rest {
            if search.improves(package.name.as_bytes()) {
                meant = Some(package.name.as_bytes());
            }
            rest = later;
        }
        let (name, meant) = (self.word(name), self.suggestion(meant));
        let error = self.error(Code::UnknownModule, site, "there is no package `{0}`");
        self.fail(error.with(name).suggest(meant).help(
            "add it to `packages`, or give `--package {0}=FOLDER`; a path in a module's own package starts with `package::`",
        ))
    }

    #[inline]
    pub(super) const fn unknown_module<T>(
        &mut self,
        package: usize,
        stem: &[u8],
        site: Option<Site>,
    ) -> Linked<T> {
        let package = self.choices.packages[package];
        let (mut search, mut meant, mut file) = (NearMiss::new(stem), None, 0);
        while file < package.len() {
            if let Some((own, _)) = split_ending(package.path(file))
                && search.improves(own)
            {
                meant = Some(own);
            }
            file += 1;
        }
        let name = self.word(package.name.as_bytes());
        let [path, meant] = [self.path_word(Some(stem)), self.path_word(meant)];
        let start = self.counts.words;
        self.put(stem);
        self.put(ENDINGS[0].as_bytes());
        let file = Arg::Wording(self.wording_from(start));
        let text = match stem {
            PACKAGE_MODULE => "the package `{0}` has no items of its own, only modules",
            _ => "the package `{0}` has no module `{1}`",
        };
        let help = if package.is_listed() {
            "if the file is there, add this line to the list in `package!`:\n      \"{2}\","
        } else {
            "it would be the file `{2}` in the package's folder"
        };
        let error = self.error(Code::UnknownModule, site, text);
        self.fail(
            error
                .with(name)
                .with(path)
                .with(file)
                .suggest(meant)
                .help(help),
        )
    }

    #[inline]
    const fn path_word(&mut self, stem: Option<&[u8]>) -> Arg {
        let (Some(stem), start) = (stem, self.counts.words) else {
            return Arg::None;
        };
        self.put_stem(stem);
        Arg::Wording(self.wording_from(start))
    }

    #[inline]
    pub(super) const fn outside_package<T>(&mut self, site: Site) -> Linked<T> {
        let text = "this source is in no package, so `package::` and `super::` lead nowhere";
        let help = "start the path with a package's name, or put the source in a package";
        self.fail(self.error(Code::UnknownModule, Some(site), text).help(help))
    }

    #[inline]
    pub(super) const fn leaves_package<T>(&mut self, site: Site, package: usize) -> Linked<T> {
        let name = self.word(self.choices.packages[package].name.as_bytes());
        let error = self.error(
            Code::UnknownModule,
            Some(site),
            "this path leaves the package `{0}`",
        );
        self.fail(error.with(name).help(
            "each `super` goes up one module; a path into another package starts with that one's name",
        ))
    }

    #[inline]
    pub(super) const fn package_as_item<T>(&mut self, site: Site) -> Linked<T> {
        let name = self.quote(site);
        let error = self.error(
            Code::WrongKind,
            Some(site),
            "`{0}` is a package, not an item",
        );
        self.fail(error.with(name))
    }

    #[inline]
    pub(super) const fn unknown_constant<T>(&mut self, name: u32, site: Site) -> Linked<T> {
        let wanted = self.spelling(site.module, name);
        let (mut search, mut meant, mut rest) =
            (NearMiss::new(wanted), None, self.choices.settings);
        while let [setting, later @ ..] = rest {
            if let Setting::Constant { name, .. } = setting
                && search.improves(name.as_bytes())
            {
                meant = Some(name.as_bytes());
            }
            rest = later;
        }
        let (name, meant) = (self.word(wanted), self.suggestion(meant));
        let error = self.error(
            Code::UnknownName,
            Some(site),
            "the constant `{0}` has no value",
        );
        self.fail(error.with(name).suggest(meant).help(
            "give it one with `Options::constant_int` or its like, or with `--const {0}=VALUE`",
        ))
    }

    #[inline]
    pub(super) const fn unknown_item<T>(
        &mut self,
        home: usize,
        name: u32,
        site: Site,
    ) -> Linked<T> {
        let (wanted, module) = (self.spelling(site.module, name), self.shelves.modules[home]);
        let hash = self.shelves.modules[site.module].index.names[name as usize].hash;
        let own = module.index.find(module.text, wanted, hash);
        let (name, path) = (self.word(wanted), self.module_path(home));
        let error = self.error(
            Code::UnknownName,
            Some(site),
            "the module `{1}` has no item `{0}`",
        );
        let error = error.with(name).with(path);
        if let item @ 1.. = module.index.names[own as usize].item {
            let place = self.place(self.site_of(home, item));
            return self.fail(error.note_place(place, "a condition leaves this one out"));
        }
        let (mut search, mut meant, mut rest) = (NearMiss::new(wanted), None, module.index.items);
        while let [item, later @ ..] = rest {
            if item.name != 0 && item.path == 0 && search.improves(self.spelling(home, item.name)) {
                meant = Some(self.spelling(home, item.name));
            }
            rest = later;
        }
        let meant = self.suggestion(meant);
        self.fail(error.suggest(meant))
    }

    #[inline]
    pub(super) const fn private_item<T>(
        &mut self,
        home: usize,
        item: u32,
        site: Site,
    ) -> Linked<T> {
        let declared = self.site_of(home, item);
        let (name, path) = (self.quote(declared), self.module_path(home));
        let item = &self.shelves.modules[home].index.items[item as usize];
        let (note, help) = match (item.kind, item.visibility) {
            (Kind::Import, Visibility::Package) => (
                "that module only imports it",
                "import it from where it is declared, or write `public import` there",
            ),
            _ => ("it is declared `private` here", ""),
        };
        let error = self.error(
            Code::Private,
            Some(site),
            "`{0}` is private to the module `{1}`",
        );
        self.fail(
            error
                .with(name)
                .with(path)
                .note_place(self.place(declared), note)
                .help(help),
        )
    }

    /// Two items of a module give one name different meanings.
    #[inline]
    pub(super) const fn bound_twice<T>(
        &mut self,
        module: usize,
        later: u32,
        earlier: u32,
    ) -> Linked<T> {
        let (site, items) = (
            self.site_of(module, later),
            self.shelves.modules[module].index.items,
        );
        let name = self.quote(site);
        let error = match (items[later as usize].path, items[earlier as usize].path) {
            (0, 0) => self.error(Code::Redeclaration, Some(site), "`{0}` is declared twice"),
            _ => self
                .error(
                    Code::Ambiguous,
                    Some(site),
                    "`{0}` has two meanings in this module",
                )
                .help("import one of them under another name, with `as`"),
        };
        let other = self.place(self.site_of(module, earlier));
        self.fail(error.with(name).note_place(other, "the other is here"))
    }

    /// Two wildcards bring different items for the name at `site`.
    #[inline]
    pub(super) const fn ambiguous<T>(&mut self, site: Site, first: u32, second: u32) -> Linked<T> {
        let name = self.quote(site);
        let error = self.error(
            Code::Ambiguous,
            Some(site),
            "`{0}` could mean two different items",
        );
        let error = error
            .with(name)
            .note_place(
                self.place(self.site_of(site.module, first)),
                "this brings one",
            )
            .note_place(
                self.place(self.site_of(site.module, second)),
                "and this another",
            );
        self.fail(error.help("import the one that you mean by its name, or write its path here"))
    }

    #[inline]
    pub(super) const fn cyclic_import<T>(&mut self, site: Site) -> Linked<T> {
        let name = self.quote(site);
        let text = "the imports of `{0}` lead on and on, and never to a declaration";
        let help = "modules may import from each other, but one of them must declare the item";
        self.fail(
            self.error(Code::Cycle, Some(site), text)
                .with(name)
                .help(help),
        )
    }

    #[inline]
    pub(super) const fn unsupported_wildcard<T>(&mut self, home: usize, site: Site) -> Linked<T> {
        let path = self.module_path(home);
        let text = "`{0}` is in another package, and is not marked `@!wildcardable`";
        self.fail(self.error(Code::Wildcard, Some(site), text).with(path).help(
            "import its items by name, or put `@diagnostic(off, unsupported_wildcard)` before the import",
        ))
    }

    #[inline]
    pub(super) const fn wildcard_in_library<T>(&mut self, site: Site) -> Linked<T> {
        let text = "a library imports all the items of another package's module";
        self.fail(self.error(Code::Wildcard, Some(site), text).help(
            "import them by name, or put `@diagnostic(off, cross_package_wildcard)` before the import",
        ))
    }

    /// The name at `site` means nothing there, but `other` has it.
    #[inline]
    pub(super) const fn not_imported<T>(&mut self, site: Site, other: Target) -> Linked<T> {
        let (name, start) = (self.quote(site), self.counts.words);
        self.put_home(other);
        let home = Arg::Wording(self.wording_from(start));
        let help = match other {
            Target::Item(module, _) if self.shelves.modules[module].file.is_none() => {
                "`{1}` has one, but is in no package; move it to a module"
            }
            _ => "for the one in `{1}`, add `import {1}::{0};`",
        };
        let error = self.error(
            Code::UnknownName,
            Some(site),
            "nothing in this module is called `{0}`",
        );
        self.fail(error.with(name).with(home).help(help))
    }

    /// The value of a reached constant is not `what`.
    #[inline]
    pub(super) const fn bad_constant<T>(&mut self, number: usize, what: &'static str) -> Linked<T> {
        let (module, name) = self.tables.reached[number].name;
        let name = self.word(self.spelling(module, name));
        let error = self.error(
            Code::InvalidOption,
            None,
            "the value given for the constant `{0}` is not {1}",
        );
        self.fail(error.with(name).with(Arg::Text(what)))
    }
}
