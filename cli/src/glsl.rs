//! The choices that only GLSL reads, as flags, in the build file and in the report.

use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use wgsl_const::{GlslVersion, Options};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub enum Version {
    /// GLSL ES 3.00, for WebGL 2
    #[value(name = "300")]
    Es300 = 300,
    /// GLSL ES 3.10, with compute shaders and storage
    #[value(name = "310")]
    Es310 = 310,
}

impl From<Version> for u32 {
    fn from(version: Version) -> Self {
        version as Self
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        Self::from_str(&number.to_string(), false)
            .map_err(|_| format!("the version of GLSL is 300 or 310, not {number}"))
    }
}

#[derive(Args, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Glsl {
    /// The version of GLSL ES [default: 300]
    #[arg(long, value_name = "VERSION")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub glsl_version: Option<Version>,
    /// In GLSL, make each compute entry point a fragment shader, which WebGL 2 can run
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub compute_as_fragment: bool,
}

impl Glsl {
    pub fn apply(self, mut options: Options<'_>) -> Options<'_> {
        if self.glsl_version == Some(Version::Es310) {
            options = options.glsl_version(GlslVersion::Es310);
        }
        if self.compute_as_fragment {
            options = options.compute_as_fragment();
        }
        options
    }
}
