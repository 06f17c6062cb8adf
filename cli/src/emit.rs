//! `emit`: one shader to one file. A run that fails leaves the file as it was.

mod rust;

pub use rust::ShaderPath;

use crate::args::{Emit, Emitted};
use crate::compile::{self, Target};
use crate::replace::replace;
use crate::source::is_stream;
use crate::source_map::{self, source_map};
use crate::status::{Failure, Status, refuse};
use crate::terminal::{self, shown};
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{self, Path};

pub fn run(args: &Emit) -> Result<Status, Failure> {
    let Emit {
        shader,
        target,
        out,
        against,
        debug_info,
        glsl,
    } = args;
    let target = match *target {
        Emitted::Code(_) if against.is_some() => refuse!("--against is for --target rust"),
        Emitted::Code(target) => Some(target),
        Emitted::Rust => None,
    };
    if is_stream(out) {
        if target == Some(Target::Spirv) && io::stdout().is_terminal() {
            refuse!("SPIR-V is binary; name a file with -o, or redirect standard output");
        }
    } else if is_same_regular_file(&shader.file, out) {
        refuse!(
            "{} is the shader itself; name another file with -o",
            shown(out)
        );
    }
    let (read, compiled) = match compile::one_shader(shader, target.as_slice(), *glsl, *debug_info)
    {
        Ok(done) => done,
        Err(status) => return Ok(status),
    };
    let entries = compiled.reflection().entry_points();
    if target == Some(Target::Glsl) && entries.len() > 1 {
        let names = Vec::from_iter(entries.map(|entry| format!("`{}`", entry.name())));
        refuse!(
            "GLSL has a text for each entry point; choose one of {} with --entry",
            names.join(", ")
        );
    }
    let bytes = match target {
        Some(target) => target.bytes(&compiled, shader.require_naga),
        None => {
            let (shader, against) = (compiled.reflection(), against.as_ref());
            rust::Structs { shader, against }.to_string().into()
        }
    };
    if is_stream(out) {
        terminal::print_bytes(&bytes)?;
        return Ok(Status::Fine);
    }
    let mut files = Vec::new();
    if let Some(target) =
        target.filter(|&target| *debug_info && target.has_source_map() && !is_device(out))
    {
        let (mut path, name) = (
            out.clone(),
            out.file_name().unwrap_or_default().to_string_lossy(),
        );
        path.as_mut_os_string().push(source_map::ENDING);
        files.push((
            path,
            source_map(&bytes, target, &name, &Vec::from_iter(&read.sources)),
        ));
    }
    files.insert(0, (out.clone(), bytes));
    for (path, _) in &files {
        if (read.sources.iter()).any(|one| is_same_regular_file(one.name.as_ref(), path)) {
            refuse!(
                "{} is a part of the shader; name another file with -o",
                shown(path)
            );
        }
    }
    for (path, bytes) in &files {
        write(path, bytes).map_err(Failure::io("write", path))?;
    }
    Ok(Status::Fine)
}

/// The comparison opens both, which would wait for ever on a pipe.
pub fn is_same_regular_file(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// Whether it is a device, a pipe or an open descriptor.
fn is_device(out: &Path) -> bool {
    let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    descriptors.iter().any(|name| out.starts_with(name))
        || fs::metadata(out).is_ok_and(|found| !found.is_file())
}

/// Replaces the file that `out` is or links to. A device is written in place.
pub fn write(out: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_device(out) {
        return fs::File::options().append(true).open(out)?.write_all(bytes);
    }
    let file = fs::canonicalize(out).or_else(|_| path::absolute(out))?;
    replace(&file, bytes, file.parent().unwrap_or(&file))
}
