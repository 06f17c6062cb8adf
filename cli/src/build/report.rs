//! The build report, a stored format. Within a version, fields are only ever added. It holds no time
//! and, unless a file could not be read or written, no absolute path.

use crate::compile::{Dialect, Target};
use crate::diagnostic::{Diagnostic, Summary, Tool, Verdict};
use crate::glsl::Glsl;
use crate::setting::Setting;
use crate::status::{Failure, refuse};
use crate::terminal::shown;
use crate::wesl::Settings;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

pub const FILE_NAME: &str = "wgsl-const-report.json";
const FORMAT: &str = "wgsl-const-build";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Report {
    format: String,
    version: u32,
    pub tool: Tool,
    pub sources: Vec<SourceRecord>,
    pub artifacts: Vec<Artifact>,
    pub summary: Summary,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SourceRecord {
    /// Relative to the source folder, with `/` between its parts.
    pub path: String,
    #[serde(default, skip_serializing_if = "Dialect::is_standard")]
    pub dialect: Dialect,
    pub status: Verdict,
    pub size: Option<u64>,
    pub sha256: Option<String>,
    /// None unless the shader is valid.
    pub entries: Option<Vec<Entry>>,
    pub overrides: Option<Vec<Override>>,
    /// The other files that any variant of it reads. None for plain WGSL that is compiled alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub imports: Option<BTreeSet<Import>>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Import {
    /// Relative to the source folder, with `/` between its parts.
    pub path: String,
    /// Of its text in UTF-8.
    pub sha256: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub stage: String,
    pub msl_name: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Override {
    pub name: String,
    pub id: Option<u16>,
}

/// What an artifact is made from.
#[derive(Clone, Serialize, Deserialize)]
pub struct Recipe {
    pub source: String,
    pub target: Target,
    pub entry: Option<String>,
    pub variant: Option<String>,
    pub overrides: Vec<Setting>,
    #[serde(flatten)]
    pub settings: Settings,
    #[serde(default, skip_serializing_if = "Dialect::is_standard")]
    pub dialect: Dialect,
    /// Whether it is WGSL without the directives that naga refuses.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub for_naga: bool,
    /// Whether it keeps the authored names and lines.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub debug_info: bool,
    /// Whether it is the source map of the text that the rest describes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub source_map: bool,
    #[serde(flatten)]
    pub glsl: Glsl,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Artifact {
    /// Relative to the output folder, with `/` between its parts.
    pub path: String,
    #[serde(flatten)]
    pub recipe: Recipe,
    pub size: u64,
    pub sha256: String,
    /// A hash of all that decides its bytes: the tool's version, the files that it reads and the recipe.
    pub input: String,
    /// Whether it is left from an earlier build, because its source now fails.
    pub outdated: bool,
}

impl Artifact {
    /// Whether the path is one that a build could have written, and so cannot leave the folder.
    pub fn is_contained(&self) -> bool {
        let is_name = |part: &str| {
            let mut components = Path::new(part).components();
            matches!(
                (components.next(), components.next()),
                (Some(Component::Normal(_)), None)
            )
        };
        self.path.split('/').all(is_name)
    }
}

impl Report {
    pub fn new(sources: Vec<SourceRecord>, mut artifacts: Vec<Artifact>, summary: Summary) -> Self {
        artifacts.sort_by(|a, b| a.path.cmp(&b.path));
        Self {
            format: FORMAT.into(),
            version: VERSION,
            tool: Tool::this(),
            sources,
            artifacts,
            summary,
        }
    }

    /// The report in `folder`, if it has one. A damaged one counts as none if `forgiving`; one of
    /// another version is always an error, since its artifacts could not be accounted for.
    pub fn read(folder: &Path, forgiving: bool) -> Result<Option<Self>, Failure> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u64,
        }
        let path = folder.join(FILE_NAME);
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            result => result.map_err(Failure::io("read", &path))?,
        };
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        if let Ok(Header { format, version }) = serde_json::from_slice(bytes)
            && format == FORMAT
            && version != u64::from(VERSION)
        {
            refuse!(
                "{} is a report of version {version}, and this wgsl-const reads only version {VERSION}; install a later wgsl-const, or use another folder",
                shown(&path)
            );
        }
        match Self::parse(bytes) {
            Ok(report) => Ok(Some(report)),
            Err(_) if forgiving => Ok(None),
            Err(cause) => refuse!(
                "{} is damaged: {cause}; `build --force` replaces it",
                shown(&path)
            ),
        }
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let report: Self = serde_json::from_slice(bytes).map_err(|cause| cause.to_string())?;
        if report.format != FORMAT {
            return Err(format!("its format is not `{FORMAT}`"));
        }
        match report
            .artifacts
            .iter()
            .find(|artifact| !artifact.is_contained())
        {
            Some(stray) => Err(format!(
                "the artifact {} is not inside the folder",
                shown(&stray.path)
            )),
            None => Ok(report),
        }
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// A relative path as the report spells it. None if it is not UTF-8.
pub fn portable(relative: &Path) -> Option<String> {
    let parts: Option<Vec<_>> = relative.iter().map(|part| part.to_str()).collect();
    Some(parts?.join("/"))
}
