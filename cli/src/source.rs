//! The one place where shaders are read. Bytes become exactly the text they stand for, or an error
//! that names the encoding: nothing is guessed or replaced.

use crate::diagnostic::{Cursor, Diagnostic};
use crate::status::Failure;
use crate::terminal::path_text;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub const STDIN_NAME: &str = "<stdin>";
/// The compiler's limit on a source, in UTF-8.
const MAX_SOURCE_BYTES: usize = 16 << 20;
/// The size of the longest source in UTF-16, with a byte-order mark. No more is ever read.
const MAX_FILE_BYTES: usize = 2 * MAX_SOURCE_BYTES + 2;
const NOT_WGSL_TEXT: &str = "WC0101";
const LIMIT_EXCEEDED: &str = "WC1101";

/// A shader's text, and what diagnostics call it.
#[derive(Clone)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// Whether a path on the command line stands for a standard stream.
pub fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether a file's name ends in `.` and `ending`, in either case.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

impl Source {
    /// Reads the file at `path`, or standard input for `-`.
    pub fn read(path: &Path, stdin_name: &Path) -> Result<Self, Box<Diagnostic>> {
        let name = if is_stream(path) { stdin_name } else { path };
        let bytes = read_bytes(path).map_err(Failure::io("read", name));
        Self::decode(path_text(name), bytes.map_err(Diagnostic::from)?)
    }

    pub fn decode(name: String, bytes: Vec<u8>) -> Result<Self, Box<Diagnostic>> {
        if is_cut_off(&bytes) {
            let message = format!("this goes past the limit of {MAX_SOURCE_BYTES} bytes of source");
            let help = "the limit is fixed; split the shader into smaller ones";
            return Err(Diagnostic::refusal(LIMIT_EXCEEDED, &message, &name, None, help).into());
        }
        match decode(bytes) {
            Ok(text) => Ok(Self { name, text }),
            Err(Undecodable { message, before }) => {
                let at = before.map(|text| Cursor::new(&text).advance_to(text.len()));
                let help = "WGSL is UTF-8 text; save the file in that encoding";
                Err(Diagnostic::refusal(NOT_WGSL_TEXT, &message, &name, at, help).into())
            }
        }
    }
}

/// A file's bytes, cut off once they are too many for [`Source::decode`].
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = if is_stream(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut bytes = Vec::new();
    reader
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text of a file of settings, without any byte-order mark.
pub fn read_settings(path: &Path) -> Result<String, Failure> {
    let bytes = read_bytes(path).map_err(Failure::io("read", path))?;
    let text = decode(bytes).map_err(|fault| Failure::in_file(path, fault.message))?;
    Ok(text.trim_start_matches('\u{feff}').into())
}

pub fn is_cut_off(bytes: &[u8]) -> bool {
    bytes.len() > MAX_FILE_BYTES
}

pub struct Undecodable {
    pub message: String,
    /// The text before the fault, if that has a place.
    before: Option<String>,
}

/// Decodes UTF-8 or UTF-16. A byte-order mark is kept, as U+FEFF.
///
/// WGSL has no zero character and starts with an ASCII one, so the zero bytes at the start of a file
/// tell a wide encoding even without a mark.
pub fn decode(bytes: Vec<u8>) -> Result<String, Undecodable> {
    let foreign = |what: &str| Undecodable {
        message: format!("the file is {what}"),
        before: None,
    };
    match bytes[..] {
        [3, 2, 0x23, 7, ..] | [7, 0x23, 2, 3, ..] => Err(foreign("a SPIR-V module, not WGSL")),
        [0xff, 0xfe, 0, 0, ..]
        | [0, 0, 0xfe, 0xff, ..]
        | [1..=0x7f, 0, 0, 0, ..]
        | [0, 0, 0, 1..=0x7f, ..] => Err(foreign("in UTF-32")),
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).map_err(|error| {
            let (before, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
            let byte = rest[0];
            Undecodable {
                message: format!(
                    "the byte 0x{byte:02X} is not UTF-8; the file may be in Latin-1 \
                     (ISO-8859-1), Windows-1252 or another legacy encoding"
                ),
                before: Some(String::from_utf8_lossy(before).into()),
            }
        }),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Undecodable> {
    let broken = |fault: &str, text| Undecodable {
        message: format!("the file is in UTF-16, but {fault}"),
        before: Some(text),
    };
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match character {
            Ok(character) => text.push(character),
            Err(_) => return Err(broken("has half of a surrogate pair", text)),
        }
    }
    match odd {
        [] => Ok(text),
        _ => Err(broken("ends in the middle of a character", text)),
    }
}
