//! `run`: one dispatch on the CPU interpreter. A run that fails writes no file.

mod args;
mod data;
mod picture;

pub use args::Run;

use crate::compile::{self, Request};
use crate::emit::{self, is_same_regular_file};
use crate::project::Unit;
use crate::source::is_stream;
use crate::status::{Failure, Status, refuse};
use crate::terminal::{self, plain, shown};
use data::Bindings;
use std::io::{self, IsTerminal};
use std::path;
use wgsl_const::interpreter::Interpreter;
use wgsl_const::reflect::{Reflection, Stage};
use wgsl_const::runtime::{self, Compiled};

pub fn run(args: &Run) -> Result<Status, Failure> {
    compile::with_one_shader(&args.shader, &[], |unit, request| {
        // With every entry point kept, a binding that this one does not use is known too.
        let request = Request {
            entry: None,
            ..*request
        };
        match request.tell(unit) {
            Ok(compiled) => dispatch(args, unit, &request, &compiled),
            Err(status) => Ok(status),
        }
    })
    .unwrap_or_else(Ok)
}

fn dispatch(
    args: &Run,
    unit: &Unit,
    request: &Request,
    compiled: &Compiled,
) -> Result<Status, Failure> {
    let tell = |found: &runtime::Diagnostic| terminal::tell(&unit.describe(found).painted());
    let entry = entry_name(args, compiled.reflection())?;
    check_outputs(args, compiled)?;
    let mut bindings = Bindings::read(args, compiled.reflection())?;
    let outcome = unit
        .lend(request.options(unit), Interpreter::with)
        .and_then(|shader| {
            let mut run = bindings.bind(shader.run(entry).settings(args.settings()));
            let outcome = run.dispatch(args.workgroups.0);
            run.warnings().iter().for_each(tell);
            outcome.map(|()| run.warnings().is_empty() || !args.shader.deny_warnings)
        });
    if !outcome.inspect_err(tell).unwrap_or(false) {
        return Ok(Status::Refused);
    }
    let contents = args.saves.iter().map(|save| bindings.contents(&save.name));
    for (save, bytes) in args
        .saves
        .iter()
        .zip(contents.collect::<Result<Vec<_>, _>>()?)
    {
        if is_stream(&save.value) {
            terminal::print_bytes(&bytes)?;
        } else {
            emit::write(&save.value, &bytes).map_err(Failure::io("write", &save.value))?;
        }
    }
    Ok(Status::Fine)
}

fn entry_name<'a>(args: &'a Run, shader: Reflection<'a>) -> Result<&'a str, Failure> {
    let entries = shader.entry_points();
    let names: Vec<_> = entries
        .filter(|entry| entry.stage() == Stage::Compute)
        .map(|entry| entry.name())
        .collect();
    match (&args.shader.entry, &names[..]) {
        (Some(name), _) => Ok(name),
        (None, [only]) => Ok(only),
        (None, []) => refuse!("the shader has no compute entry point to run"),
        (None, _) => refuse!(
            "choose an entry point with --entry: {}",
            plain(&names.join(", "))
        ),
    }
}

fn check_outputs(args: &Run, compiled: &Compiled) -> Result<(), Failure> {
    for (index, save) in args.saves.iter().enumerate() {
        let (file, earlier) = (&save.value, &args.saves[..index]);
        let is_same = |other: &path::Path| {
            is_same_regular_file(other, file)
                || path::absolute(other).ok() == path::absolute(file).ok()
        };
        if is_stream(file) && io::stdout().is_terminal() {
            refuse!(
                "`{}` is binary; name a file, or redirect standard output",
                plain(&save.name)
            );
        }
        if compiled
            .source_names()
            .any(|name| is_same_regular_file(name.as_ref(), file))
        {
            refuse!(
                "{} is a part of the shader; name another file with --save",
                shown(file)
            );
        }
        if earlier.iter().any(|other| is_same(&other.value)) {
            refuse!("--save names {} twice", shown(file));
        }
    }
    Ok(())
}
