//! The self-checking compute modules under `cases/`, whose format `cases/README.md` describes.

/// Length of binding 1, the output, in words.
pub const OUTPUT_WORDS: usize = 256;
/// Least length of binding 2, the uniform copy of the input, in words.
pub const UNIFORM_WORDS: usize = 64;

const TOLERANCE: f32 = 0.002;
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/cases.rs"));

/// What one output word must hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expected {
    /// These bits.
    Exactly(u32),
    /// An `f32` close to this one.
    Near(f32),
    /// Anything.
    Any,
}

impl Expected {
    fn parse(text: &str) -> Option<Self> {
        match text.strip_prefix('~') {
            Some(number) => number.parse().ok().map(Self::Near),
            None if text == "_" => Some(Self::Any),
            None => parse_word(text).map(Self::Exactly),
        }
    }

    fn admits(self, word: u32) -> bool {
        match self {
            Self::Exactly(bits) => word == bits,
            Self::Near(value) => {
                (f32::from_bits(word) - value).abs() <= TOLERANCE * value.abs().max(1.0)
            }
            Self::Any => true,
        }
    }
}

fn parse_word(text: &str) -> Option<u32> {
    if let Some(digits) = text.strip_prefix("0x") {
        u32::from_str_radix(digits, 16).ok()
    } else if text.contains('.') {
        text.parse().ok().map(f32::to_bits)
    } else if text.starts_with('-') {
        text.parse().ok().map(i32::cast_unsigned)
    } else {
        text.parse().ok()
    }
}

/// One module, with its input and expected output.
#[derive(Clone, Debug)]
pub struct Case<'a> {
    /// The path under `cases/`, without the extension.
    pub name: &'a str,
    /// The WGSL text. Its entry point is `main`.
    pub source: &'a str,
    /// The words of binding 0; never empty.
    pub input: Vec<u32>,
    /// The first words of binding 1, or `None` if the module must be rejected.
    pub expect: Option<Vec<Expected>>,
    /// Why naga gives no second opinion on this case, if it does not.
    pub naga_differs: Option<&'a str>,
    /// The words that wgpu's OpenGL backend does not compute as WGSL says, and why. If none is
    /// named, the whole case is meant.
    pub opengl_differs: Option<(Vec<usize>, &'a str)>,
}

impl<'a> Case<'a> {
    /// Reads the comments of `source`. Panics if they are malformed or expect nothing.
    pub fn parse(name: &'a str, source: &'a str) -> Self {
        let comments = |marker: &'static str| {
            let after = move |line: &'a str| Some(line.split_once(marker)?.1.trim());
            source.lines().filter_map(after)
        };
        let words = |marker| comments(marker).flat_map(str::split_whitespace);
        let malformed = |text: &str| -> ! { panic!("case {name}: `{text}` is not a word") };

        let mut input: Vec<u32> = words("// input:")
            .map(|text| parse_word(text).unwrap_or_else(|| malformed(text)))
            .collect();
        if input.is_empty() {
            input.push(0);
        }
        let expected: Vec<&str> = words("// expect:").collect();
        assert!(
            (1..=OUTPUT_WORDS).contains(&expected.len()),
            "case {name} must expect 1 to {OUTPUT_WORDS} words"
        );
        let parse = |text: &&str| Expected::parse(text).unwrap_or_else(|| malformed(text));
        let indices_and_reason = |text: &'a str| {
            let (indices, reason) = text.split_once(": ").unwrap_or_else(|| malformed(text));
            let index = |text: &str| text.parse().unwrap_or_else(|_| malformed(text));
            let indices = indices.trim_start_matches("at").split_whitespace();
            (indices.map(index).collect(), reason)
        };
        Self {
            name,
            source,
            input,
            expect: (expected != ["error"]).then(|| expected.iter().map(parse).collect()),
            naga_differs: comments("// naga differs:").next(),
            opengl_differs: (comments("// OpenGL differs").next()).map(indices_and_reason),
        }
    }

    /// The subfolder, named after the feature that the case needs; `None` for buffers-only cases.
    pub fn folder(&self) -> Option<&'a str> {
        self.name.split_once('/').map(|(folder, _)| folder)
    }

    /// The words of binding 2.
    pub fn uniform(&self) -> Vec<u32> {
        padded_uniform(&self.input)
    }

    /// Compares the words of binding 1 with what the case expects, and describes every difference.
    pub fn check(&self, output: &[u32]) -> Result<(), String> {
        let Some(expect) = &self.expect else {
            return Err(format!("{}: ran, but must be rejected", self.name));
        };
        if output.len() < expect.len() {
            return Err(format!(
                "{}: only {} words came back",
                self.name,
                output.len()
            ));
        }
        let differences: Vec<String> = (expect.iter().zip(output).enumerate())
            .filter(|&(_, (expected, &word))| !expected.admits(word))
            .map(|(index, (expected, &word))| {
                let float = f32::from_bits(word);
                format!("  word {index}: {word} ({word:#x}, {float:?}), expected {expected:?}")
            })
            .collect();
        if differences.is_empty() {
            return Ok(());
        }
        Err(format!("{}:\n{}", self.name, differences.join("\n")))
    }
}

/// `input`, zero-padded to serve as binding 2.
pub fn padded_uniform(input: &[u32]) -> Vec<u32> {
    let mut words = input.to_vec();
    words.resize(input.len().max(UNIFORM_WORDS).next_multiple_of(4), 0);
    words
}

/// Every case, sorted by name.
pub fn all() -> Vec<Case<'static>> {
    let parse = |&(name, source)| Case::parse(name, source);
    FILES.iter().map(parse).collect()
}
