//! Reads back the lines that a text projection keeps, for the command-line tool's source maps.

use crate::base::wide::{Text, WINDOW};
use crate::ir::lines::put_quoted;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

/// For each line of `text`, the index among `names` of the source that it comes from, and the line there,
/// from 1. WGSL starts at the top of the first source, and the other texts with no source.
#[must_use]
#[inline]
pub fn line_map(text: &str, is_wgsl: bool, names: &[&str]) -> Vec<Option<(usize, u32)>> {
    let quoted = |name: &str| {
        let mut bytes = vec![0; name.len() + 2 * WINDOW];
        let mut out = Text::new(&mut bytes);
        put_quoted(&mut out, name);
        let len = out.len;
        bytes.truncate(len);
        bytes
    };
    let indices = BTreeMap::from_iter(
        names
            .iter()
            .enumerate()
            .rev()
            .map(|(index, name)| (quoted(name), index)),
    );
    let directive = |line: &str| {
        let (number, source) = line
            .trim_start_matches("//")
            .strip_prefix("#line ")?
            .split_once(' ')?;
        let index = source
            .parse()
            .ok()
            .or_else(|| indices.get(source.as_bytes()).copied());
        Some((index?, number.parse().ok()?))
    };
    let mut next = is_wgsl.then_some((0, 1));
    let origin = |line| match directive(line) {
        None => {
            let own = next;
            next = own.map(|(source, number)| (source, number + 1));
            own
        }
        given => {
            next = given;
            None
        }
    };
    text.split('\n').map(origin).collect()
}
