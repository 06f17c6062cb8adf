//! Finding the module that a path names, and taking it on.

use super::index::{Index, Kind, Reading};
use super::{Linked, Linker, Site, scan};
use crate::base::limits::{MAX_PATH_SEGMENTS, MAX_SOURCE_BYTES};
use crate::base::package::split_ending;
use crate::base::source::{Source, joined_len};
use crate::base::support::{DONE, Stop, attempt, bytes_of, bytes_of_mut, copy_to, slice};
use crate::ir::Lexed;
use crate::ir::diagnostic::{Code, Diagnostic, Place};
use core::mem;

/// The package whose items are the constants in the options.
pub(super) const CONSTANTS: &[u8] = b"constants";
/// The file of a package's own module, without its ending.
pub(super) const PACKAGE_MODULE: &[u8] = b"package";
const MAX_PATH_BYTES: usize = 1024;

/// A module that the shader reads.
#[derive(Clone, Copy)]
pub struct Module<'a> {
    pub(super) index: Index<'a>,
    pub(super) text: &'a [u8],
    /// The numbers of its package and of its file there, unless it is a root given as text.
    pub(super) file: Option<(usize, usize)>,
    /// The authored offset of its first byte.
    pub(super) base: u32,
    pub(super) marks: Marks,
    /// Whether a declaration of it is reached.
    pub(super) used: bool,
    /// What its directives permit, once that is known.
    pub(super) permits: Option<u32>,
    /// The modules are also a hash table of themselves, by file: the first whose hash is this one's
    /// number, and the next with this one's hash.
    pub(super) chain: Option<usize>,
    pub(super) next: Option<usize>,
}

/// Where each of a module's tables of marks starts. A mark of 0 means that nothing is known yet.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    /// For each name, what it resolves to.
    pub names: usize,
    /// For each name, whether the flag is on.
    pub flags: usize,
    /// For each name, 1 more than the item that gives it its meaning in the module, or than 0.
    pub bindings: usize,
    /// The same for the item that a path to the name finds.
    pub members: usize,
    /// The same for the import that a path from the name starts with.
    pub imports: usize,
    /// For each name, 1 if a declaration of it is reached.
    pub declared: usize,
    /// For each item, its number among the reached.
    pub items: usize,
    pub conditions: usize,
    /// For each segment, what the path that ends in it resolves to.
    pub paths: usize,
    /// For each segment, 1 more than the module that it names.
    pub homes: usize,
}

impl Module<'_> {
    pub const UNUSED: Self = Self {
        index: Index::EMPTY,
        text: &[],
        file: None,
        base: 0,
        marks: Marks {
            names: 0,
            flags: 0,
            bindings: 0,
            members: 0,
            imports: 0,
            declared: 0,
            items: 0,
            conditions: 0,
            paths: 0,
            homes: 0,
        },
        used: false,
        permits: None,
        chain: None,
        next: None,
    };
}

/// What a path of modules leads to.
#[derive(Clone, Copy)]
pub(super) enum Home {
    Module(usize),
    Constants,
}

/// A file's path in its package, without its ending.
pub(super) struct Stem {
    bytes: [u8; MAX_PATH_BYTES],
    len: usize,
}

impl Stem {
    const EMPTY: Self = Self {
        bytes: [0; MAX_PATH_BYTES],
        len: 0,
    };

    /// Adds a folder or the file. Returns whether there was room.
    #[inline]
    const fn push(&mut self, name: &[u8]) -> bool {
        let at = self.len + (self.len > 0) as usize;
        if at + name.len() >= MAX_PATH_BYTES {
            return false;
        }
        self.bytes[self.len] = b'/';
        self.len = copy_to(&mut self.bytes, at, name);
        true
    }

    /// Goes up one module. Returns whether there was one above.
    #[inline]
    const fn pop(&mut self) -> bool {
        let had = self.len > 0;
        while self.len > 0 {
            self.len -= 1;
            if self.bytes[self.len] == b'/' {
                break;
            }
        }
        had
    }

    #[inline]
    const fn file(&self) -> &[u8] {
        match self.len {
            0 => PACKAGE_MODULE,
            len => slice(&self.bytes, 0, len as u32),
        }
    }
}

impl<'a> Linker<'a, '_> {
    /// The text of a name of a module's index.
    #[inline]
    pub(super) const fn spelling(&self, module: usize, name: u32) -> &'a [u8] {
        let module = &self.shelves.modules[module];
        let name = &module.index.names[name as usize];
        slice(module.text, name.start, name.len)
    }

    /// A module's path in its package, with `/` between the names. That of the package is empty.
    #[inline]
    pub(super) const fn stem_of(&self, (package, file): (usize, usize)) -> &'a [u8] {
        match split_ending(self.choices.packages[package].path(file)) {
            Some((PACKAGE_MODULE, _)) | None => &[],
            Some((stem, _)) => stem,
        }
    }

    #[inline]
    pub(super) const fn root_name(&self) -> &'a str {
        match (self.given, self.counts.sources) {
            ([.., last], _) => last.name,
            (_, 1..) => self.shelves.sources[0].name,
            _ => "",
        }
    }

    #[inline]
    pub(super) const fn load_root(&mut self) -> Linked {
        match (self.choices.root, self.given) {
            (Some(path), []) => self.load_named_root(path),
            (Some(_), _) => {
                let text = "a shader has either sources or a root module, not both";
                self.fail(Diagnostic::placed(
                    Code::InvalidOption,
                    Place::Nowhere,
                    text,
                ))
            }
            (None, _) => self.load_given_root(),
        }
    }

    #[inline]
    const fn load_named_root(&mut self, path: &str) -> Linked {
        let (mut rest, mut len) = (path.as_bytes(), 0);
        let (mut package, mut stem) = (None, Stem::EMPTY);
        loop {
            let (name, after) = rest.split_at(len);
            if let [] | [b':', b':', ..] = after {
                match package {
                    None => package = Some(attempt!(self.package(name, None))),
                    Some(_) if len > 0 && stem.push(name) => {}
                    Some(_) => return self.malformed_root(path),
                }
                match (after, package) {
                    ([_, _, later @ ..], _) => (rest, len) = (later, 0),
                    (_, Some(package)) => {
                        attempt!(self.load(package, &stem, None));
                        return DONE;
                    }
                    (_, None) => return self.malformed_root(path),
                }
            } else if let [b'/' | b':' | b'.', ..] = after {
                return self.malformed_root(path);
            } else {
                len += 1;
            }
        }
    }

    /// Takes the given sources as one module, whose text has a line break after each.
    #[inline]
    const fn load_given_root(&mut self) -> Linked {
        let (mut rest, len) = (self.given, joined_len(self.given));
        attempt!(self.make_room(len, self.given.len()));
        let words = len.div_ceil(size_of::<u32>());
        if words > self.tables.indices.len() {
            return self.out_of_room("source text");
        }
        let (room, mut at) = (self.take_room(words), 0);
        while let [source, later @ ..] = rest {
            at = copy_to(bytes_of_mut(room), at, source.text.as_bytes());
            at = copy_to(bytes_of_mut(room), at, b"\n");
            self.shelve(*source, None);
            rest = later;
        }
        self.shelves.modules[0].text = slice(bytes_of(room), 0, len as u32);
        self.counts.modules = 1;
        Err(Stop)
    }

    /// Checks that one more module fits, with this many bytes and sources.
    #[inline]
    const fn make_room(&mut self, bytes: usize, sources: usize) -> Linked {
        if bytes > MAX_SOURCE_BYTES - self.authored as usize {
            let what = "bytes in the modules that a shader reads";
            return self.fail(Diagnostic::over_limit(
                Place::Nowhere,
                MAX_SOURCE_BYTES,
                what,
            ));
        }
        if self.counts.sources + sources > self.shelves.sources.len()
            || self.counts.modules == self.shelves.modules.len()
        {
            return self.out_of_room("modules");
        }
        DONE
    }

    #[inline]
    const fn shelve(&mut self, source: Source<'a>, importer: Option<u32>) {
        self.shelves.sources[self.counts.sources] = source;
        self.shelves.importers[self.counts.sources] = importer;
        self.counts.sources += 1;
        self.authored += source.text.len() as u32 + 1;
    }

    /// Splits the first `words` off the room for indices.
    #[inline]
    #[allow(clippy::mem_replace_with_default, reason = "`take` is not `const`")]
    const fn take_room(&mut self, words: usize) -> &'a mut [u32] {
        let (taken, rest) = mem::replace(&mut self.tables.indices, &mut []).split_at_mut(words);
        self.tables.indices = rest;
        taken
    }

    #[inline]
    const fn package(&mut self, name: &[u8], site: Option<Site>) -> Linked<usize> {
        match self.find_package(name) {
            Some(number) => Ok(number),
            None => self.unknown_package(name, site),
        }
    }

    /// The module of a package itself.
    #[inline]
    pub(super) const fn package_module(&mut self, package: usize, site: Site) -> Linked<usize> {
        self.load(package, &Stem::EMPTY, Some(site))
    }

    /// The number of a module, which it gets when `site` first leads to it.
    #[inline]
    const fn load(&mut self, package: usize, stem: &Stem, site: Option<Site>) -> Linked<usize> {
        let Some(file) = self.find_file(package, stem.file()) else {
            return self.unknown_module(package, stem.file(), site);
        };
        let (chain, number) = match self.module_of(package, file) {
            Ok(number) => return Ok(number),
            Err(chain) => (chain, self.counts.modules),
        };
        let (source, words) = self.choices.packages[package].module(file);
        attempt!(self.make_room(source.text.len() + 1, 1));
        self.shelves.modules[number] = Module {
            text: source.text.as_bytes(),
            file: Some((package, file)),
            base: self.authored,
            next: self.shelves.modules[chain].chain,
            ..self.shelves.modules[number]
        };
        self.shelves.modules[chain].chain = Some(number);
        self.counts.modules += 1;
        let importer = match site {
            Some(site) => Some(self.shelves.modules[site.module].base + site.start),
            None => None,
        };
        self.shelve(source, importer);
        if words.is_empty() {
            return Err(Stop);
        }
        // SAFETY: a package's words are what `scan` wrote.
        attempt!(self.take_index(unsafe { Index::unpack(words) }));
        Ok(number)
    }

    /// Makes the index that [`Linker::advance`] asked for.
    #[inline]
    pub const fn supply<'t>(&mut self, lexed: Lexed<'t>, scratch: scan::Arenas<'t>) {
        let _ = match scan::scan(lexed, scratch, self.tables.indices) {
            Ok(0) => self.out_of_room("the indices of modules"),
            Ok(words) => {
                let words = self.take_room(words);
                // SAFETY: `scan` has just written them.
                self.take_index(unsafe { Index::unpack(words) })
            }
            Err(error) => return self.refuse(error),
        };
    }

    /// Ends linking with an error in the module that [`Linker::advance`] asked about.
    #[inline]
    pub const fn refuse(&mut self, error: Diagnostic) {
        self.error = Some(error.shifted(self.shelves.modules[self.counts.modules - 1].base));
    }

    #[inline]
    const fn take_index(&mut self, index: Index<'a>) -> Linked {
        let (names, name_count) = (self.counts.marks, index.names.len());
        let flags = names + name_count;
        let bindings = flags + name_count;
        let members = bindings + name_count;
        let imports = members + name_count;
        let declared = imports + name_count;
        let items = declared + name_count;
        let conditions = items + index.items.len();
        let paths = conditions + index.conditions.len();
        let homes = paths + index.segments.len();
        self.counts.marks = homes + index.segments.len();
        if self.counts.marks > self.tables.marks.len() {
            return self.out_of_room("the names in modules");
        }
        let module = &mut self.shelves.modules[self.counts.modules - 1];
        module.index = index;
        module.marks = Marks {
            names,
            flags,
            bindings,
            members,
            imports,
            declared,
            items,
            conditions,
            paths,
            homes,
        };
        DONE
    }

    /// What the path that ends in `segment` names, as a path of modules. It stands at `site`.
    #[inline]
    pub(super) const fn home(&mut self, segment: u32, site: Site) -> Linked<Home> {
        let mark = self.shelves.modules[site.module].marks.homes + segment as usize;
        if let known @ 1.. = self.tables.marks[mark] {
            return Ok(Home::Module(known as usize - 1));
        }
        let home = attempt!(self.find_home(segment, site));
        if let Home::Module(module) = home {
            self.tables.marks[mark] = module as u32 + 1;
        }
        Ok(home)
    }

    #[inline]
    const fn find_home(&mut self, mut segment: u32, mut site: Site) -> Linked<Home> {
        let (from, segments) = (
            site.module,
            self.shelves.modules[site.module].index.segments,
        );
        // The path backwards, with an imported first name replaced by its own path.
        let (mut path, mut len) = ([segments[0]; MAX_PATH_SEGMENTS], 0);
        while segment != 0 {
            let next = segments[segment as usize];
            if let Reading::Inline = next.reading
                && let import @ 1.. = attempt!(self.import_named(from, next.name))
            {
                site = self.site_of(from, import);
                segment = self.shelves.modules[from].index.items[import as usize].path;
                continue;
            }
            if len == MAX_PATH_SEGMENTS {
                return self.over_limit(site, MAX_PATH_SEGMENTS, "segments in a path");
            }
            (path[len], len, segment) = (next, len + 1, next.parent);
        }
        let (first, mut stem) = (path[len - 1], Stem::EMPTY);
        let package = match (first.reading, self.shelves.modules[from].file) {
            (Reading::Package | Reading::Super, None) => return self.outside_package(site),
            (Reading::Package, Some(file)) => file.0,
            (Reading::Super, Some(file)) => {
                stem.push(self.stem_of(file));
                file.0
            }
            _ => match self.spelling(from, first.name) {
                CONSTANTS if len == 1 => return Ok(Home::Constants),
                name => attempt!(self.package(name, Some(site))),
            },
        };
        len -= !matches!(first.reading, Reading::Super) as usize;
        while len > 0 {
            len -= 1;
            match path[len].reading {
                Reading::Super if stem.pop() => {}
                Reading::Super => return self.leaves_package(site, package),
                _ if stem.push(self.spelling(from, path[len].name)) => {}
                _ => return self.over_limit(site, MAX_PATH_BYTES, "bytes in a path"),
            }
        }
        Ok(Home::Module(attempt!(self.load(
            package,
            &stem,
            Some(site)
        ))))
    }

    /// The import that binds a name, or 0.
    #[inline]
    const fn import_named(&mut self, module: usize, name: u32) -> Linked<u32> {
        let own = &self.shelves.modules[module];
        let (index, mark) = (own.index, own.marks.imports + name as usize);
        if let known @ 1.. = self.tables.marks[mark] {
            return Ok(known - 1);
        }
        let (mut number, mut found) = (index.names[name as usize].item, 0);
        while number != 0 {
            let item = &index.items[number as usize];
            if matches!(item.kind, Kind::Import) && self.is_active(module, item.guard) {
                if found != 0 && !self.same_path(module, found, number) {
                    return self.bound_twice(module, found, number);
                }
                found = number;
            }
            number = item.next;
        }
        self.tables.marks[mark] = found + 1;
        Ok(found)
    }

    /// Whether two imports are written with the same path.
    #[inline]
    pub(super) const fn same_path(&self, module: usize, first: u32, second: u32) -> bool {
        let Index {
            items, segments, ..
        } = self.shelves.modules[module].index;
        let (mut one, mut other) = (items[first as usize].path, items[second as usize].path);
        while one != other && segments[one as usize].name == segments[other as usize].name {
            (one, other) = (
                segments[one as usize].parent,
                segments[other as usize].parent,
            );
        }
        one == other
    }
}
