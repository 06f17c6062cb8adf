//! `reflect`: a shader's interface, for people or for programs.

mod glsl;
mod json;
mod table;
mod text;

use crate::args::{Reflect, ReflectFormat};
use crate::compile::{self, Read};
use crate::diagnostic::{Cursor, Span};
use crate::status::{Failure, Status};
use crate::terminal;
use wgsl_const::reflect::Function;
use wgsl_const::runtime::Compiled;

pub fn run(args: &Reflect) -> Result<Status, Failure> {
    let (read, shader) = match compile::one_shader(&args.shader, &args.targets, args.glsl, false) {
        Ok(compiled) => compiled,
        Err(status) => return Ok(status),
    };
    match args.format {
        ReflectFormat::Text => terminal::print(&text::describe(&read, &shader))?,
        ReflectFormat::Json => terminal::print_json(&json::describe(&read, &shader))?,
    }
    Ok(Status::Fine)
}

/// A function, and where it is declared.
struct Placed<'a> {
    function: Function<'a>,
    path: &'a str,
    span: Span,
    name_span: Span,
}

/// Every function, file by file and in the order written.
fn functions<'a>(read: &'a Read, shader: &'a Compiled) -> impl Iterator<Item = Placed<'a>> {
    let mut cursors = Vec::from_iter(read.sources.iter().map(|source| Cursor::new(&source.text)));
    let mut functions = Vec::from_iter(shader.functions());
    functions.sort_by_key(|function| (function.span().source, function.span().start));
    functions.into_iter().map(move |function| {
        let whole = function.span();
        let cursor = &mut cursors[whole.source];
        let start = cursor.advance_to(whole.start);
        let name_span = cursor.span(function.name_span());
        let end = cursor.advance_to(whole.end);
        Placed {
            function,
            path: &read.sources[whole.source].name,
            span: Span { start, end },
            name_span,
        }
    })
}
