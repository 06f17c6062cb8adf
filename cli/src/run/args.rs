//! The command line of `run`. The comments on these items are the text of `--help`.

use crate::args::OneShader;
use clap::{Args, ValueEnum};
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use wgsl_const::interpreter::{self, AddressMode, FilterMode, Response, Sampler, Settings};

#[derive(Args)]
#[command(mut_arg("entry", |arg| arg.help("The compute entry point [default: the only one]")))]
pub struct Run {
    #[command(flatten)]
    pub shader: OneShader,
    /// How many workgroups to run along each axis
    #[arg(long, value_name = "X,Y,Z", default_value = "1,1,1")]
    pub workgroups: Counts,
    /// Start a buffer as raw little-endian bytes, or a texture as a PNG; may be repeated
    #[arg(long = "bind", value_name = "NAME=FILE")]
    pub binds: Vec<Named<PathBuf>>,
    /// Start a buffer of SIZE bytes, or a texture of WIDTH,HEIGHT, as zeros; may be repeated
    #[arg(long = "zeros", value_name = "NAME=SIZE")]
    pub zeros: Vec<Named<Counts>>,
    /// Write a buffer or texture to a file afterwards; may be repeated
    #[arg(long = "save", value_name = "NAME=FILE")]
    pub saves: Vec<Named<PathBuf>>,
    /// Make a sampler `linear` or `nearest`, and `clamp`, `repeat` or `mirror` [default: linear,clamp]
    #[arg(long = "sampler", value_name = "NAME=MODES")]
    pub samplers: Vec<Named<Modes>>,
    /// Carry on from these faults without looking for them; may be repeated, or separated by commas
    #[arg(long, value_name = "FAULT", value_delimiter = ',')]
    pub allow: Vec<Fault>,
    /// Carry on from these faults, with a warning for the first of each
    #[arg(long, value_name = "FAULT", value_delimiter = ',')]
    pub warn: Vec<Fault>,
    /// The invocations in a subgroup
    #[arg(long, value_name = "N", default_value_t = 32)]
    pub subgroup_size: u32,
    /// The most steps of one workgroup [default: 100000000]
    #[arg(long, value_name = "N")]
    pub step_limit: Option<u64>,
    /// The most bytes for the bindings, and again for the run
    #[arg(long, value_name = "BYTES", default_value_t = 1 << 30)]
    pub memory_limit: u64,
    /// The most invocations in all [default: 67108864]
    #[arg(long, value_name = "N")]
    pub invocation_limit: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Fault {
    /// An index or a loaded texel that is out of range
    Index,
    /// A data race
    Race,
    /// A NaN or an infinity
    NonFinite,
}

impl Run {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::new()
            .subgroup_size(self.subgroup_size)
            .memory_limit(self.memory_limit);
        settings = self
            .step_limit
            .map_or(settings, |steps| settings.step_limit(steps));
        settings = self
            .invocation_limit
            .map_or(settings, |most| settings.invocation_limit(most));
        for (faults, response) in [(&self.allow, Response::Allow), (&self.warn, Response::Warn)] {
            for fault in faults {
                let fault = match fault {
                    Fault::Index => interpreter::Fault::Index,
                    Fault::Race => interpreter::Fault::Race,
                    Fault::NonFinite => interpreter::Fault::NonFinite,
                };
                settings = settings.on(fault, response);
            }
        }
        settings
    }
}

/// `NAME=VALUE`.
#[derive(Clone)]
pub struct Named<T> {
    pub name: String,
    pub value: T,
}

impl<T: FromStr<Err: Display>> FromStr for Named<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('=') {
            Some((name, value)) if !name.is_empty() && !value.is_empty() => Ok(Self {
                name: name.into(),
                value: value.parse().map_err(|error: T::Err| error.to_string())?,
            }),
            _ => Err("expected a variable's name, `=` and a value".into()),
        }
    }
}

/// `X,Y,Z`. Those left out are 1.
#[derive(Clone, Copy)]
pub struct Counts(pub [u32; 3]);

impl FromStr for Counts {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected one to three whole numbers below 2^32, such as 8,4,1";
        let mut counts = [1; 3];
        for (axis, count) in text.split(',').enumerate() {
            *counts.get_mut(axis).ok_or(EXPECTED)? = count.trim().parse().or(Err(EXPECTED))?;
        }
        Ok(Self(counts))
    }
}

#[derive(Clone, Copy)]
pub struct Modes(pub Sampler);

impl Default for Modes {
    fn default() -> Self {
        Self(Sampler::new(FilterMode::Linear))
    }
}

impl FromStr for Modes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (mut filter, mut address) = (FilterMode::Linear, AddressMode::ClampToEdge);
        for word in text.split(',') {
            match word {
                "linear" => filter = FilterMode::Linear,
                "nearest" => filter = FilterMode::Nearest,
                "clamp" => address = AddressMode::ClampToEdge,
                "repeat" => address = AddressMode::Repeat,
                "mirror" => address = AddressMode::MirrorRepeat,
                _ => return Err("expected `linear`, `nearest`, `clamp`, `repeat` or `mirror`"),
            }
        }
        Ok(Self(Sampler::new(filter).address_modes([address; 3])))
    }
}
