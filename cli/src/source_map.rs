//! Source Map v3 files for the text targets. A line leads to the start of its authored line.

use crate::compile::Target;
use crate::diagnostic::LINE_BREAKS;
use crate::source::Source;
use crate::terminal::to_json;
use serde_json::json;
use wgsl_const::runtime::line_map;

/// What follows an artifact's name in that of its map.
pub const ENDING: &str = ".map";

/// The map of `text`, which was compiled from `sources` with its lines kept, and is called `file`.
pub fn source_map(text: &[u8], target: Target, file: &str, sources: &[&Source]) -> Vec<u8> {
    let text = String::from_utf8_lossy(text);
    let names = Vec::from_iter(sources.iter().map(|source| source.name.as_str()));
    let indents = Vec::from_iter(sources.iter().map(|source| indents(&source.text)));
    let (mut mappings, mut previous) = (Vec::new(), [0; 3]);
    for (line, origin) in text
        .split('\n')
        .zip(line_map(&text, target == Target::Wgsl, &names))
    {
        if let Some((source, number)) = origin.filter(|_| !line.is_empty())
            && let Some(&column) = indents[source].get(number as usize - 1)
        {
            let place = [source as i64, i64::from(number) - 1, column];
            let steps = [0, 1, 2].map(|field| place[field] - previous[field]);
            for number in [indent(line)].into_iter().chain(steps) {
                vlq::encode(number, &mut mappings).expect("a vector takes any bytes");
            }
            previous = place;
        }
        mappings.push(b';');
    }
    to_json(&json!({
        "version": 3,
        "file": file,
        "sources": names,
        "sourcesContent": Vec::from_iter(sources.iter().map(|source| &source.text)),
        "names": [],
        "mappings": String::from_utf8_lossy(&mappings),
    }))
}

fn indent(line: &str) -> i64 {
    (line.len() - line.trim_start_matches([' ', '\t']).len()) as i64
}

fn indents(text: &str) -> Vec<i64> {
    let text = LINE_BREAKS
        .iter()
        .fold(text.to_owned(), |text, end| text.replace(end, "\n"));
    text.split('\n').map(indent).collect()
}
