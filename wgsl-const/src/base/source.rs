//! A named piece of WGSL.

/// WGSL text, and the name that diagnostics call it by.
///
/// Several sources compile as if they were one file, in the order given. One that is repeated
/// counts once, and each may start with directives such as `enable`.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub(crate) name: &'a str,
    pub(crate) text: &'a str,
    /// If `name` is a path: the folder of the cargo package, and the Rust file that it is relative to.
    #[cfg(feature = "hot-reload")]
    pub(crate) included_in: Option<(&'static str, &'static str)>,
}

impl<'a> Source<'a> {
    /// Names `text`, usually after its file.
    #[must_use]
    #[inline]
    pub const fn new(name: &'a str, text: &'a str) -> Self {
        Self {
            name,
            text,
            #[cfg(feature = "hot-reload")]
            included_in: None,
        }
    }

    /// The name given to [`Source::new`].
    #[must_use]
    #[inline]
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The WGSL.
    #[must_use]
    #[inline]
    pub const fn text(&self) -> &'a str {
        self.text
    }
}

/// The length of the joined text, in which one zero byte follows each source.
#[inline]
pub(crate) const fn joined_len(mut sources: &[Source]) -> usize {
    let mut len = 0_usize;
    while let [source, rest @ ..] = sources {
        len = len.saturating_add(source.text.len() + 1);
        sources = rest;
    }
    len
}

/// Turns an offset in the joined text into the index of a source and an offset in that source.
#[inline]
pub(crate) const fn locate(sources: &[Source], offset: u32) -> (usize, usize) {
    let mut index = 0;
    let mut offset = offset as usize;
    while index + 1 < sources.len() && offset > sources[index].text.len() {
        offset -= sources[index].text.len() + 1;
        index += 1;
    }
    (index, offset)
}

/// The length of the line break that starts `text`, or 0.
#[inline]
pub(crate) const fn line_break(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] | [0xc2, 0x85, ..] => 2,
        [b'\n'..=b'\r', ..] => 1,
        [0xe2, 0x80, 0xa8 | 0xa9, ..] => 3,
        _ => 0,
    }
}
