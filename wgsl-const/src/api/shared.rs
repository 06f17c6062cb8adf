//! `shader!` with a list of options. One constant lexes and parses the sources, and each shader of the
//! list starts from that. `macros` gives the reasons for the shapes of the items.

use super::freeze::Selection;
use super::sized::{Request, Results};
use crate::base::message::Message;
use crate::driver::Job;
use crate::driver::front::Front;
use crate::driver::output::Block;
use crate::driver::parsed::{self, Parsed};

/// An array with a shader for each of the options.
#[doc(hidden)]
#[macro_export]
macro_rules! __shaders {
    ($sources:expr, $packages:tt, $root:tt, [$first:expr $(, $options:expr)*], $projections:tt) => {{
        const __WGSL_SOURCES: &[$crate::Source<'static>] = $sources;
        $crate::__shaders!(@packages $packages);
        const __WGSL_COMMON: $crate::__private::Request<'static> = $crate::__private::Request::new(
            __WGSL_SOURCES,
            &$crate::__shaders!(@options $first, $packages, $root),
            &[],
        );
        #[allow(long_running_const_eval)]
        const __WGSL_PARSED: &$crate::__private::Parsed<
            'static,
            { __WGSL_COMMON.parsed_units().0 },
            { __WGSL_COMMON.parsed_units().1 },
        > = &__WGSL_COMMON.parsed();
        [
            $crate::__shaders!(@one $first, $packages, $root, $projections),
            $($crate::__shaders!(@one $options, $packages, $root, $projections)),*
        ]
    }};
    (@one $options:expr, $packages:tt, $root:tt, [$($projections:tt)*]) => {{
        const __WGSL_REQUEST: $crate::__private::Request<'static> = $crate::__private::Request::new(
            __WGSL_SOURCES,
            &$crate::__shaders!(@options $options, $packages, $root),
            $crate::__wanted!($($projections)*),
        );
        const __WGSL_OPTIONS: &::core::primitive::str = ::core::stringify!($options);
        $crate::__compiled!(__WGSL_REQUEST.sharing(__WGSL_PARSED), __WGSL_OPTIONS)
    }};
    (@packages [$($packages:expr)?]) => {
        $(const __WGSL_PACKAGES: &[&$crate::Package<'static>] = $packages;)?
    };
    (@options $options:expr, [], []) => { $options };
    (@options $options:expr, [$packages:expr], [$($root:expr)?]) => {
        $crate::Options::packages($options, __WGSL_PACKAGES)$(.root($root))?
    };
}

impl<'a> Request<'a> {
    /// The sizes for [`Request::parsed`].
    #[must_use]
    #[inline]
    pub const fn parsed_units(&self) -> (usize, usize) {
        parsed::units(&self.0)
    }

    /// Lexes and parses its sources.
    #[must_use]
    #[inline]
    pub const fn parsed<const LEXER: usize, const PARSER: usize>(
        &self,
    ) -> Parsed<'a, LEXER, PARSER> {
        Parsed::of(&self.0)
    }

    /// The same request, which starts from what was `parsed`.
    #[must_use]
    #[inline]
    pub const fn sharing<const LEXER: usize, const PARSER: usize>(
        self,
        parsed: &'a Parsed<'a, LEXER, PARSER>,
    ) -> Sharing<'a, LEXER, PARSER> {
        Sharing(self.0, parsed)
    }
}

/// A [`Request`] with its parsed sources. They are viewed only within a call, since rustc would
/// validate every token and node that the value of a constant, or of a promoted expression, refers to.
pub struct Sharing<'a, const LEXER: usize, const PARSER: usize>(
    Job<'a>,
    &'a Parsed<'a, LEXER, PARSER>,
);

impl<'a, const LEXER: usize, const PARSER: usize> Sharing<'a, LEXER, PARSER> {
    /// As [`Request::first`].
    #[must_use]
    #[inline]
    pub const fn first<const BLOCKS: usize>(self) -> Results<[Block; BLOCKS]> {
        self.request(&self.1.front()).first()
    }

    /// As [`Request::second`].
    #[must_use]
    #[inline]
    pub const fn second<const BLOCKS: usize>(self) -> Results<[Block; BLOCKS]> {
        let front = if BLOCKS > 0 { self.1.front() } else { None };
        self.request(&front).second()
    }

    /// The request, with `front` if its options would read the sources alike.
    #[inline]
    const fn request<'f>(&'f self, front: &'f Option<Front<'f>>) -> Request<'f> {
        let job = self.0;
        Request(match front {
            Some(front)
                if front.dialect as u8 == job.choices.dialect as u8 && !job.needs_linking() =>
            {
                Job {
                    sources: front.sources,
                    front: Some(front),
                    ..job
                }
            }
            _ => job,
        })
    }
}

impl Selection<'_> {
    /// Itself, if there is a shader.
    ///
    /// # Panics
    /// With the compiler's message and the `options` as they were written, if there is none.
    #[must_use]
    #[track_caller]
    #[inline]
    pub const fn made_with(&self, options: &str) -> &Self {
        if let Some(error) = self.error() {
            let mut message = Message::new();
            message
                .text(error)
                .text("\nwith the options `")
                .text(options)
                .text("`");
            panic!("{}", message.as_str());
        }
        self
    }
}
