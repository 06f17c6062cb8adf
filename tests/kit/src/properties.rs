//! What holds for every input.

use wgsl_const::runtime::{self, Compiled, Diagnostic};
use wgsl_const::{__ir, Options, Source};

/// Judges a SPIR-V module.
pub type Validator<'a> = &'a mut dyn FnMut(&[u32]) -> Result<(), String>;

/// Compiles `text` whole, then for its last entry point with a value for every override.
/// Gives whether it was accepted, or the property that does not hold.
pub fn hold(text: &str, validate: Validator) -> Result<bool, String> {
    let Some(whole) = hold_with(text, &Options::new(), validate)? else {
        return Ok(false);
    };
    let reflection = whole.reflection();
    if let Some(entry) = reflection.entry_points().last() {
        let mut options = Options::new().entry_point(entry.name());
        for setting in reflection.overrides() {
            options = options.set_number(setting.name(), 2.0);
        }
        if reflection.entry_points().len() > 1 || !reflection.overrides().is_empty() {
            hold_with(text, &options, validate)?;
        }
    }
    Ok(true)
}

fn hold_with(
    text: &str,
    options: &Options,
    validate: Validator,
) -> Result<Option<Compiled>, String> {
    let sources = [Source::new("input.wgsl", text)];
    __ir::validate(&sources, options)?;
    let compiled = match runtime::compile_with(&sources, options) {
        Ok(compiled) => compiled,
        Err(error) => return is_presentable(&error, text).map(|()| None),
    };
    for warning in compiled.warnings() {
        is_presentable(warning, text)?;
    }
    // The compiler makes these strings without checking them.
    for projection in [compiled.wgsl(), compiled.msl()].into_iter().flatten() {
        str::from_utf8(projection.as_bytes()).map_err(|_| "a projection is not UTF-8")?;
    }
    if let Some(words) = compiled.spirv() {
        validate(words).map_err(|why| format!("invalid SPIR-V: {why}"))?;
    }
    let wgsl = compiled.wgsl().ok_or("no WGSL projection")?;
    let again = runtime::compile_with(&[Source::new("input.wgsl", wgsl)], options)
        .map_err(|error| format!("the WGSL projection is refused: {}\n{error}", error.code()))?;
    if again.wgsl() != Some(wgsl) {
        let second = again.wgsl();
        return Err(format!(
            "the WGSL projection is no fixed point\n{wgsl}\n{second:?}"
        ));
    }
    if (again.spirv(), again.msl()) != (compiled.spirv(), compiled.msl()) {
        return Err(format!(
            "the WGSL projection gives other SPIR-V or MSL\n{wgsl}"
        ));
    }
    Ok(Some(compiled))
}

/// A report is text, says something, and points at whole characters of the source.
fn is_presentable(diagnostic: &Diagnostic, text: &str) -> Result<(), String> {
    let report = diagnostic.to_string();
    str::from_utf8(report.as_bytes()).map_err(|_| "a report is not UTF-8")?;
    let in_source = |span: wgsl_const::reflect::Span| text.get(span.start..span.end).is_some();
    if diagnostic.message().is_empty() || !diagnostic.span().is_none_or(in_source) {
        return Err(format!(
            "a report has no message or a false place\n{report}"
        ));
    }
    Ok(())
}
