//! A named tree of WESL modules.

use super::source::Source;
use super::support::{equal, sort};
use core::fmt;

/// WESL modules under one name, which shaders can import from.
///
/// [`package!`](crate::package) makes one from files, and reads each of them ahead so that every
/// shader pays only for what it uses. [`Package::new`] makes one from any texts.
#[derive(Clone, Copy)]
pub struct Package<'a> {
    pub(crate) name: &'a str,
    modules: Modules<'a>,
}

#[derive(Clone, Copy)]
enum Modules<'a> {
    Texts(&'a [(&'a str, Source<'a>)]),
    Files(Listed),
}

/// A `&'static Listing`. rustc would follow a reference to validate it, into every file: each shader
/// would pay for the whole package, and be evaluated again after an edit of any of it.
#[derive(Clone, Copy)]
struct Listed(*const Listing);

// SAFETY: it stands for a shared reference to a `Listing`, which is `Sync`.
unsafe impl Sync for Listed {}
// SAFETY: as above.
unsafe impl Send for Listed {}

impl Listed {
    #[inline]
    const fn files(self) -> &'static [File] {
        // SAFETY: `Listing::package` made the pointer from a `&'static`.
        unsafe { &(*self.0).0 }
    }
}

/// The files of a `package!`, in an array or, once borrowed, a slice.
pub struct Listing<Files: ?Sized = [File]>(Files);

/// One file of a `package!`.
#[derive(Clone, Copy)]
pub struct File {
    path: &'static str,
    /// The [`hash`] of the path without its ending. A listing is sorted by it.
    key: u32,
    module: &'static Indexed,
}

/// A module with its index. Each is a `static` of its own, so that an edit is seen only by the
/// shaders that read it.
pub struct Indexed {
    pub(crate) source: Source<'static>,
    /// What `link::scan` wrote; or none, and then the linker scans the module itself.
    pub(crate) words: &'static [u32],
}

/// The endings of a module's file, the preferred one first.
pub(crate) const ENDINGS: [&str; 2] = [".wesl", ".wgsl"];

/// A hash of a name or a path.
#[inline]
pub(crate) const fn hash(mut bytes: &[u8]) -> u32 {
    const PRIME: u64 = 4_294_967_291;
    let mut hash = 0;
    while let [byte, rest @ ..] = bytes {
        (hash, bytes) = ((hash * 131 + *byte as u64) % PRIME, rest);
    }
    hash as u32
}

/// A file's path without its ending, and the place of that in [`ENDINGS`].
#[inline]
pub(crate) const fn split_ending(path: &str) -> Option<(&[u8], usize)> {
    match path.as_bytes() {
        [stem @ .., b'.', b'w', b'e', b's', b'l'] => Some((stem, 0)),
        [stem @ .., b'.', b'w', b'g', b's', b'l'] => Some((stem, 1)),
        _ => None,
    }
}

impl File {
    /// # Panics
    /// If the path cannot be a module's.
    #[must_use]
    #[track_caller]
    #[inline]
    pub const fn new(path: &'static str, module: &'static Indexed) -> Self {
        let Some((stem, _)) = split_ending(path) else {
            panic!("each file of a package ends in `.wesl` or `.wgsl`");
        };
        let (mut rest, mut before) = (stem, b'/');
        while let [byte, later @ ..] = rest {
            assert!(
                !matches!((before, *byte), (b'/', b'.' | b'/') | (_, b'\\')),
                "name a package's file from its folder down, with `/` and without `.` or `..`"
            );
            (before, rest) = (*byte, later);
        }
        let key = hash(stem);
        Self { path, key, module }
    }
}

impl<const COUNT: usize> Listing<[File; COUNT]> {
    /// Sorts the files.
    #[must_use]
    #[inline]
    pub const fn new(files: [File; COUNT]) -> Self {
        let (mut keys, mut sorted, mut index) = ([0; COUNT], files, 0);
        while index < COUNT {
            keys[index] = (files[index].key as u128) << u32::BITS | index as u128;
            index += 1;
        }
        sort(&mut keys, COUNT);
        while index > 0 {
            index -= 1;
            sorted[index] = files[keys[index] as u32 as usize];
        }
        Self(sorted)
    }

    /// The package of these files.
    #[must_use]
    #[inline]
    pub const fn package(&'static self, name: &'static str) -> Package<'static> {
        let modules = Modules::Files(Listed(self as &Listing));
        Package { name, modules }
    }
}

impl<'a> Package<'a> {
    /// A package of these modules, each with its path in the package, such as `pbr/brdf.wesl`.
    ///
    /// A shader reads through each module that it reaches, so in constants prefer
    /// [`package!`](crate::package).
    #[must_use]
    #[inline]
    pub const fn new(name: &'a str, modules: &'a [(&'a str, Source<'a>)]) -> Self {
        let modules = Modules::Texts(modules);
        Self { name, modules }
    }

    /// The name that paths start with.
    #[must_use]
    #[inline]
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Each module with its path, as [`Package::new`] takes them, in no particular order.
    #[inline]
    pub fn modules(&self) -> impl Iterator<Item = (&'a str, Source<'a>)> + use<'a> {
        let package = *self;
        (0..package.len()).map(move |file| (package.path(file), package.module(file).0))
    }

    #[inline]
    pub(crate) const fn len(&self) -> usize {
        match self.modules {
            Modules::Texts(texts) => texts.len(),
            Modules::Files(listing) => listing.files().len(),
        }
    }

    /// Whether `package!` made it.
    #[inline]
    pub(crate) const fn is_listed(&self) -> bool {
        matches!(self.modules, Modules::Files(_))
    }

    #[inline]
    pub(crate) const fn path(&self, file: usize) -> &'a str {
        match self.modules {
            Modules::Texts(texts) => texts[file].0,
            Modules::Files(listing) => listing.files()[file].path,
        }
    }

    /// A module's text, and its index if it has one.
    #[inline]
    pub(crate) const fn module(&self, file: usize) -> (Source<'a>, &'a [u32]) {
        match self.modules {
            Modules::Texts(texts) => (texts[file].1, &[]),
            Modules::Files(listing) => {
                let module = listing.files()[file].module;
                (module.source, module.words)
            }
        }
    }

    /// The file whose path, without its ending, is `stem`.
    #[inline]
    pub(crate) const fn find(&self, stem: &[u8]) -> Option<usize> {
        let (mut file, mut end) = (0, self.len());
        if let Modules::Files(listing) = self.modules {
            let (files, key, count) = (listing.files(), hash(stem), end);
            while file < end {
                let middle = (file + end) / 2;
                if files[middle].key < key {
                    file = middle + 1;
                } else {
                    end = middle;
                }
            }
            while end < count && files[end].key == key {
                end += 1;
            }
        }
        let mut found = None;
        while file < end {
            match split_ending(self.path(file)) {
                Some((own, 0)) if equal(own, stem) => return Some(file),
                Some((own, _)) if found.is_none() && equal(own, stem) => found = Some(file),
                _ => {}
            }
            file += 1;
        }
        found
    }
}

impl fmt::Debug for Package<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Package")
            .field("name", &self.name)
            .field("modules", &self.len())
            .finish()
    }
}
