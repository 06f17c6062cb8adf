//! The macros for WESL, and what they call. `macros` gives the reasons for the shapes of their items.

use crate::base::package::Indexed;
use crate::base::support::{copy_to, slice};
use crate::driver::Job;
use crate::driver::linking::{self, Destination, Goal};
use crate::driver::projection::Wanted;
use crate::{Options, Source};

/// Makes a [`Package`](crate::Package) from its name, its folder and the files in that.
///
/// ```text
/// pub static LIGHTS: Package = package!("lights", "shaders", ["package.wesl", "pbr/brdf.wesl"]);
/// ```
///
/// The folder is relative to the Rust file, as for `include_str!`; `"."` is that file's own. The file
/// `pbr/brdf.wesl`, or else `pbr/brdf.wgsl`, is the module `lights::pbr::brdf`, and `package.wesl` is
/// `lights` itself. An error in a file shows only when a shader reaches it.
#[macro_export]
macro_rules! package {
    ($name:expr, $folder:expr, [$($path:expr),* $(,)?] $(,)?) => {{
        static __WGSL_LISTING: $crate::__private::Listing<
            [$crate::__private::File; <[&::core::primitive::str]>::len(&[$($path),*])],
        > = $crate::__private::Listing::new([$(
            $crate::__private::File::new($path, $crate::__indexed!(::core::concat!($folder, "/", $path)))
        ),*]);
        __WGSL_LISTING.package($name)
    }};
}

/// A reference to the `static` of one file with its index.
#[doc(hidden)]
#[macro_export]
macro_rules! __indexed {
    ($path:expr) => {{
        const __WGSL_SOURCE: $crate::Source<'static> = $crate::include_source!($path);
        #[allow(long_running_const_eval)]
        const __WGSL_SCANNED: &$crate::__private::Scanned<
            { $crate::__private::room(__WGSL_SOURCE) },
        > = &$crate::__private::Scanned::new(__WGSL_SOURCE);
        static __WGSL_LEN: ::core::primitive::usize = __WGSL_SCANNED.words();
        static __WGSL_INDEX: $crate::__private::Scanned<{ __WGSL_LEN }> = __WGSL_SCANNED.trimmed();
        static __WGSL_MODULE: $crate::__private::Indexed = __WGSL_INDEX.module();
        &__WGSL_MODULE
    }};
}

/// Links a WESL shader to plain WGSL that a person can read, giving a `&'static str`.
///
/// It takes `root`, `packages` and perhaps `options` as [`shader!`](crate::shader) does. Imports and
/// conditions are checked, but the text is not; `shader!` does that. It can have 256 KiB.
#[macro_export]
macro_rules! link {
    (root = $root:expr, packages = $packages:expr, options = $options:expr $(,)?) => {{
        const __WGSL_PACKAGES: &[&$crate::Package<'static>] = $packages;
        const __WGSL_OPTIONS: &$crate::Options<'static> =
            &$crate::Options::packages($options, __WGSL_PACKAGES).root($root);
        #[allow(long_running_const_eval)]
        const __WGSL_LINKED: &$crate::__private::LinkedText =
            &$crate::__private::LinkedText::new(__WGSL_OPTIONS);
        static __WGSL_LEN: ::core::primitive::usize = __WGSL_LINKED.bytes();
        static __WGSL_TEXT: $crate::__private::LinkedText<{ __WGSL_LEN }> = __WGSL_LINKED.trimmed();
        __WGSL_TEXT.as_str()
    }};
    (root = $root:expr, packages = $packages:expr $(,)?) => {
        $crate::link!(
            root = $root,
            packages = $packages,
            options = $crate::Options::new()
        )
    };
}

/// Words for the index of a module. Only a text of little but tiny items needs more.
#[must_use]
#[inline]
pub const fn room(source: Source<'_>) -> usize {
    const WORDS_PER_BYTE: usize = 3;
    const LEAST_WORDS: usize = 256;
    LEAST_WORDS + WORDS_PER_BYTE * source.text.len()
}

/// A module and its index.
pub struct Scanned<const WORDS: usize> {
    source: Source<'static>,
    len: usize,
    words: [u32; WORDS],
}

impl<const WORDS: usize> Scanned<WORDS> {
    /// Makes the index, if it can be made.
    #[must_use]
    #[inline]
    pub const fn new(source: Source<'static>) -> Self {
        let mut scanned = Self {
            source,
            len: 0,
            words: [0; WORDS],
        };
        linking::index(
            &[source],
            Destination::Words(&mut scanned.words, &mut scanned.len),
        );
        scanned
    }

    /// The size for [`Scanned::trimmed`].
    #[must_use]
    #[inline]
    pub const fn words(&self) -> usize {
        self.len
    }

    /// A copy without the spare room.
    #[must_use]
    #[inline]
    pub const fn trimmed<const LEN: usize>(&self) -> Scanned<LEN> {
        let mut words = [0; LEN];
        let len = copy_to(&mut words, 0, slice(&self.words, 0, self.len as u32));
        Scanned {
            source: self.source,
            len,
            words,
        }
    }

    /// The module as a package lists it, in a type whose size does not follow the text.
    #[must_use]
    #[inline]
    pub const fn module(&'static self) -> Indexed {
        Indexed {
            source: self.source,
            words: slice(&self.words, 0, self.len as u32),
        }
    }
}

/// What `link!` gives. Its first `len` bytes are UTF-8.
pub struct LinkedText<const BYTES: usize = { 256 << 10 }> {
    len: usize,
    bytes: [u8; BYTES],
}

impl LinkedText {
    /// # Panics
    /// With the diagnostic, if the shader cannot be linked.
    #[must_use]
    #[track_caller]
    #[inline]
    pub const fn new(options: &Options<'_>) -> Self {
        let mut text = Self {
            len: 0,
            bytes: [0; _],
        };
        let job = Job::new(&[], options.choices(), Wanted::NONE);
        linking::link(&job, &mut Goal::Copy(&mut text.bytes, &mut text.len));
        text
    }
}

impl<const BYTES: usize> LinkedText<BYTES> {
    /// The size for [`LinkedText::trimmed`].
    #[must_use]
    #[inline]
    pub const fn bytes(&self) -> usize {
        self.len
    }

    /// A copy without the spare room.
    #[must_use]
    #[inline]
    pub const fn trimmed<const LEN: usize>(&self) -> LinkedText<LEN> {
        let mut bytes = [0; LEN];
        let len = copy_to(&mut bytes, 0, self.as_str().as_bytes());
        LinkedText { len, bytes }
    }

    /// The text.
    #[must_use]
    #[inline]
    pub const fn as_str(&self) -> &str {
        // SAFETY: the bytes are a copy of one whole `str`.
        unsafe { str::from_utf8_unchecked(slice(&self.bytes, 0, self.len as u32)) }
    }
}
