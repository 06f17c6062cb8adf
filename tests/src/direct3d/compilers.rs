//! Microsoft's FXC and DXC, under Wine. `scripts/install-hlsl-compilers` puts them in `target/hlsl`.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use wgsl_const::reflect::{EntryPoint, Stage};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/hlsl");

/// A compiler and its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compiler {
    /// For shader model 5.1, with strictness, as wgpu runs it.
    Fxc,
    /// For this edition of the language.
    Dxc(u16),
}

/// An entry point of some HLSL.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// Its name in the HLSL.
    pub name: &'a str,
    /// Its stage.
    pub stage: Stage,
    /// The major and minor number of its least shader model.
    pub model: (u8, u8),
}

impl<'a> From<EntryPoint<'a>> for Entry<'a> {
    fn from(entry: EntryPoint<'a>) -> Self {
        let model = entry.hlsl_shader_model();
        Self {
            name: entry.hlsl_name(),
            stage: entry.stage(),
            model: (model.major, model.minor),
        }
    }
}

/// The process that holds both compilers. Wine is slow to start, so keep one for many shaders.
#[derive(Default)]
pub struct Compilers(Option<Child>);

impl Compilers {
    /// The code for one entry point of `hlsl`, or the compiler's messages.
    pub fn compile(
        &mut self,
        compiler: Compiler,
        hlsl: &str,
        entry: Entry,
    ) -> Result<Vec<u8>, String> {
        let Entry { name, stage, model } = entry;
        let stage = match stage {
            Stage::Vertex => "vs",
            Stage::Fragment => "ps",
            _ => "cs",
        };
        let arguments = match (compiler, model.max((6, 0))) {
            (Compiler::Fxc, _) => format!("fxc {stage}_5_1 {name}"),
            (Compiler::Dxc(edition), (major, minor)) => {
                let flag = if model >= (6, 2) {
                    "-enable-16bit-types"
                } else {
                    ""
                };
                format!(
                    "dxc -T {stage}_{major}_{minor} -E {name} -HV {edition} -no-warnings {flag}"
                )
            }
        };
        self.request(&arguments, hlsl.as_bytes())
    }

    /// The SPIR-V that Wine's vkd3d makes of FXC's `code`.
    pub fn to_spirv(&mut self, code: &[u8]) -> Result<Vec<u32>, String> {
        let bytes = self
            .request("spirv", code)
            .map_err(|why| format!("vkd3d: {why}"))?;
        Ok(bytemuck::pod_collect_to_vec(&bytes))
    }

    fn request(&mut self, arguments: &str, input: &[u8]) -> Result<Vec<u8>, String> {
        self.ask(arguments, input).unwrap_or_else(|_| {
            let status = self.stop();
            assert_ne!(status, Some(2), "compile.exe cannot work");
            Err(format!(
                "the compiler crashed or took too long ({status:?})"
            ))
        })
    }

    fn ask(&mut self, arguments: &str, input: &[u8]) -> std::io::Result<Result<Vec<u8>, String>> {
        let child = self.0.get_or_insert_with(start);
        let request = [format!("{} {arguments}\n", input.len()).as_bytes(), input].concat();
        (child.stdin.as_mut().expect("it is piped")).write_all(&request)?;
        let mut answer = BufReader::new(child.stdout.as_mut().expect("it is piped"));
        let mut line = String::new();
        answer.read_line(&mut line)?;
        let (status, length) = line.trim().split_once(' ').unwrap_or_default();
        let mut bytes = vec![0; length.parse().map_err(std::io::Error::other)?];
        answer.read_exact(&mut bytes)?;
        Ok(match status {
            "ok" => Ok(bytes),
            _ => Err(String::from_utf8_lossy(&bytes)
                .trim_end_matches(['\0', '\n'])
                .to_owned()),
        })
    }

    /// Closes the process's input, which ends it, and gives its status.
    fn stop(&mut self) -> Option<i32> {
        self.0.take()?.wait().ok()?.code()
    }
}

impl Drop for Compilers {
    fn drop(&mut self) {
        self.stop();
    }
}

fn start() -> Child {
    let folder = std::fs::canonicalize(FOLDER).expect("run scripts/install-hlsl-compilers first");
    Command::new("wine")
        .arg(folder.join("compile.exe"))
        .env("WINEPREFIX", folder.join("wine"))
        .env("WINEDEBUG", "-all")
        .env("WINEDLLOVERRIDES", "d3dcompiler_47=n;mscoree=;mshtml=")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("Wine starts; scripts/install-hlsl-compilers installs it")
}
