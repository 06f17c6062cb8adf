//! WESL packages written as one text, and what holds for every such text.
//!
//! A line such as `// pbr/brdf.wesl` starts that file of the package `game`, and `// lights:a.wesl`
//! one of the package `lights`. The first file is the root.

use std::collections::{BTreeMap, BTreeSet};
use wgsl_const::runtime::{self, Compiled, Diagnostic};
use wgsl_const::{Options, Package, Source};

/// Each file's name and text. What comes before the first name is `main.wesl`.
fn files(text: &str) -> Vec<(&str, String)> {
    let mut files = vec![("main.wesl", String::new())];
    for line in text.trim().lines() {
        match line.trim().strip_prefix("// ") {
            Some(name) if name.ends_with(".wesl") || name.ends_with(".wgsl") => {
                files.push((name, String::new()));
            }
            _ => files.last_mut().unwrap().1.extend([line, "\n"]),
        }
    }
    if files.len() > 1 && files[0].1.is_empty() {
        files.remove(0);
    }
    files
}

/// Gives `run` these options with the packages and the root of `text`.
pub fn with_modules<T>(text: &str, options: Options<'_>, run: impl FnOnce(&Options<'_>) -> T) -> T {
    let files = files(text);
    let split = |name| str::split_once(name, ':').unwrap_or(("game", name));
    let mut modules = BTreeMap::<_, Vec<_>>::new();
    for (name, text) in &files {
        let (package, path) = split(name);
        modules
            .entry(package)
            .or_default()
            .push((path, Source::new(name, text)));
    }
    let packages: Vec<_> = modules
        .iter()
        .map(|(name, modules)| Package::new(name, modules))
        .collect();
    let packages: Vec<_> = packages.iter().collect();
    let (package, path) = split(files[0].0);
    let (stem, _) = path.rsplit_once('.').unwrap();
    let root = format!("{package}::{}", stem.replace('/', "::"));
    run(&options.packages(&packages).root(&root))
}

/// Compiles the root of `text`.
pub fn compile_modules(text: &str, options: Options<'_>) -> Result<Compiled, Diagnostic> {
    with_modules(text, options, |options| runtime::compile_with(&[], options))
}

/// Links `text` with some flags on and off. Gives whether either shader was accepted, or the
/// property that does not hold.
pub fn hold(text: &str) -> Result<bool, String> {
    let mut accepted = false;
    for on in [false, true] {
        let options = Options::new()
            .flag("A", on)
            .flag("B", !on)
            .constant_int("N", 4);
        let linked = with_modules(text, options, |options| runtime::link(&[], options));
        match (compile_modules(text, options), linked) {
            (Ok(shader), Ok(linked)) => {
                str::from_utf8(linked.as_bytes()).map_err(|_| "the linked text is not UTF-8")?;
                let plain = runtime::compile(&linked)
                    .map_err(|error| format!("the linked text is refused\n{error}"))?;
                if (plain.spirv(), plain.wgsl()) != (shader.spirv(), shader.wgsl()) {
                    return Err(format!("the linked text gives another shader\n{linked}"));
                }
                accepted = true;
            }
            (Ok(_), Err(error)) => return Err(format!("it compiles but does not link\n{error}")),
            (Err(error), _) => {
                let is_there = |(name, text): &(&str, String)| {
                    error.source_name() == Some(name)
                        && error
                            .span()
                            .is_some_and(|span| text.get(span.start..span.end).is_some())
                };
                if error.span().is_some() && !files(text).iter().any(is_there) {
                    return Err(format!("a report has a false place\n{error}"));
                }
            }
        }
    }
    Ok(accepted)
}

/// Checks that the linker leaves valid WGSL as it is, whether that is the root or a library whose
/// every name another module has too.
pub fn is_transparent(text: &str) -> Result<(), String> {
    let sources = [Source::new("input.wgsl", text)];
    let Ok(plain) = runtime::compile_with(&sources, &Options::new()) else {
        return Ok(());
    };
    let as_root = runtime::compile_with(&sources, &Options::new().flag("A", false))
        .map_err(|error| format!("valid WGSL is refused as WESL\n{error}"))?;
    if as_root.spirv() != plain.spirv() {
        return Err("valid WGSL gives other SPIR-V as WESL".into());
    }
    let Some(entry) = plain.reflection().entry_points().next() else {
        return Ok(());
    };
    let alone = runtime::compile_with(&sources, &Options::new().entry_point(entry.name()))
        .map_err(|error| error.to_string())?;
    // The root spells every word of the library, so each of that one's declarations is renamed.
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut words = BTreeSet::from_iter(text.split(|c| !is_word(c)));
    words.retain(|word| {
        *word != entry.name()
            && runtime::check(
                &[Source::new("", &format!("const {word} = 0;"))],
                &Options::new(),
            )
            .is_ok()
    });
    let mut root = format!("public import package::lib::{};", entry.name());
    root.extend(words.iter().map(|word| format!("const {word} = 0;")));
    let modules = [
        ("main.wesl", Source::new("main.wesl", &root)),
        ("lib.wgsl", sources[0]),
    ];
    let packages = [&Package::new("game", &modules)];
    let as_library =
        runtime::compile_with(&[], &Options::new().packages(&packages).root("game::main"))
            .map_err(|error| format!("valid WGSL is refused as a library\n{error}"))?;
    if as_library.spirv().map(opcodes) != alone.spirv().map(opcodes) {
        return Err("valid WGSL gives other instructions as a library".into());
    }
    Ok(())
}

/// How often each opcode occurs with each length, which the order of declarations does not change.
pub fn opcodes(module: &[u32]) -> BTreeMap<u32, usize> {
    const HEADER_WORDS: usize = 5;
    let (mut counts, mut rest) = (BTreeMap::new(), &module[HEADER_WORDS..]);
    while let [first, ..] = *rest {
        *counts.entry(first).or_default() += 1;
        rest = &rest[(first >> 16) as usize..];
    }
    counts
}
