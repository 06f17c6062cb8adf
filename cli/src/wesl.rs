//! Packages, flags and constants as the command line and the build file spell them.

use serde::{Deserialize, Deserializer, Serialize, de};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::str::FromStr;
use wgsl_const::Options;

/// `NAME=FOLDER`
#[derive(Clone, Debug)]
pub struct NamedFolder {
    pub name: String,
    pub folder: PathBuf,
}

/// `NAME`, `NAME=true` or `NAME=false`
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Flag {
    pub name: String,
    pub is_on: bool,
}

/// `NAME=LITERAL`. The compiler checks the literal.
#[derive(Clone, Debug)]
pub struct Constant {
    pub name: String,
    pub literal: String,
}

/// The flags that are said to be on or off, and each constant's literal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub flags: BTreeMap<String, bool>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub constants: BTreeMap<String, String>,
}

impl Settings {
    pub const NONE: &Self = &Self {
        flags: BTreeMap::new(),
        constants: BTreeMap::new(),
    };

    /// These, with more laid over them. Of two with one name, the later counts.
    pub fn with(&self, flags: &[Flag], constants: &[Constant]) -> Self {
        let mut all = self.clone();
        for Flag { name, is_on } in flags {
            all.flags.insert(name.clone(), *is_on);
        }
        for Constant { name, literal } in constants {
            all.constants.insert(name.clone(), literal.clone());
        }
        all
    }

    pub fn is_empty(&self) -> bool {
        self == Self::NONE
    }

    pub fn apply<'a>(&'a self, mut options: Options<'a>) -> Options<'a> {
        for (name, &is_on) in &self.flags {
            options = options.flag(name, is_on);
        }
        for (name, literal) in &self.constants {
            options = options.constant_literal(name, literal);
        }
        options
    }
}

impl Default for &Settings {
    fn default() -> Self {
        Settings::NONE
    }
}

/// Refuses what no shader could spell, which would otherwise be set and never read.
pub fn identifier(text: &str) -> Result<String, String> {
    let name = text.trim();
    let is_stray = |c: char| c.is_whitespace() || c.is_ascii() && !c.is_alphanumeric() && c != '_';
    if name.starts_with(|c: char| !c.is_ascii_digit()) && !name.contains(is_stray) {
        return Ok(name.into());
    }
    let name = crate::terminal::plain(name);
    Err(format!(
        "`{name}` is not a name: use letters, digits and `_`"
    ))
}

fn pair<'a>(text: &'a str, form: &str) -> Result<(String, &'a str), String> {
    match text.split_once('=') {
        Some((name, value)) if !value.trim().is_empty() => Ok((identifier(name)?, value)),
        _ => Err(format!("expected {form}")),
    }
}

impl FromStr for NamedFolder {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, folder) = pair(text, "NAME=FOLDER, such as lights=shaders/lights")?;
        let folder = folder.into();
        Ok(Self { name, folder })
    }
}

impl FromStr for Flag {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, state) = text.split_once('=').unwrap_or((text, "true"));
        let expected = "a flag is NAME, NAME=true or NAME=false; a number is a constant";
        Ok(Self {
            name: identifier(name)?,
            is_on: state.trim().parse().map_err(|_| expected)?,
        })
    }
}

impl TryFrom<String> for Flag {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl FromStr for Constant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, literal) = pair(text, "NAME=VALUE, such as MAX_LIGHTS=8 or GAMMA=2.2f")?;
        let literal = literal.trim().into();
        Ok(Self { name, literal })
    }
}

/// Reads a table of constants. A number is abstract, and a string is a literal as it stands.
pub fn constants<'de, D: Deserializer<'de>>(table: D) -> Result<Vec<Constant>, D::Error> {
    #[derive(Deserialize)]
    #[serde(
        untagged,
        expecting = "expected `true`, `false`, a number, or a literal in quotes such as \"8u\""
    )]
    enum Written {
        Bool(bool),
        Int(i64),
        Float(f64),
        Literal(String),
    }
    let constant = |(name, written): (String, Written)| {
        Ok(Constant {
            name: identifier(&name).map_err(de::Error::custom)?,
            literal: match written {
                Written::Bool(truth) => truth.to_string(),
                Written::Int(number) => number.to_string(),
                Written::Float(number) => format!("{number:?}"),
                Written::Literal(text) => text,
            },
        })
    };
    BTreeMap::deserialize(table)?
        .into_iter()
        .map(constant)
        .collect()
}
