//! The compiler at run time.

use wgsl_const::runtime::{self, Compiled, Diagnostic, Severity};
use wgsl_const::{Options, Projection, ShaderRef, Source};

const SCALE: &str = include_str!("scale.wgsl");

fn held(shader: &Compiled) -> [bool; 3] {
    let texts = [shader.msl(), shader.wgsl()];
    [
        shader.spirv().is_some(),
        texts[0].is_some(),
        texts[1].is_some(),
    ]
}

#[test]
fn each_function_makes_its_projections() -> Result<(), Diagnostic> {
    let (name, text) = (String::from("borrowed.wgsl"), String::from(SCALE));
    let sources = [Source::new(&name, &text)];
    let options = Options::default().set_u32("lanes", 2);
    let all = runtime::compile(&text)?;
    assert_eq!(held(&all), [true; 3]);
    assert_eq!(ShaderRef::from(&all).spirv(), all.spirv());
    assert_eq!(held(&runtime::compile_with(&sources, &options)?), [true; 3]);
    let msl = runtime::compile_for(&sources, &options, &[Projection::Msl])?;
    assert_eq!(held(&msl), [false, true, false]);
    let checked = runtime::check(&sources, &options)?;
    drop(text);
    assert_eq!(held(&checked), [false; 3]);
    let entry = checked.reflection().entry_point("scale");
    assert_eq!(entry.workgroup_size(), Some([2, 1, 1]));
    assert_eq!(checked.functions().len(), 1);
    Ok(())
}

#[test]
fn a_valid_shader_may_lack_a_projection() {
    let library = "fn helper() {}";
    assert_eq!(
        held(&runtime::compile(library).unwrap()),
        [false, false, true]
    );
    let sources = [Source::new("library.wgsl", library)];
    assert!(runtime::compile_for(&sources, &Options::new(), &[Projection::Spirv]).is_err());
}

#[test]
fn an_error_has_its_code_and_place() {
    let wrong = Source::new("b.wgsl", "\nconst b = colour;");
    let sources = [Source::new("a.wgsl", "const color = 1;"), wrong];
    let error = runtime::check(&sources, &Options::new()).unwrap_err();
    assert_eq!(
        (error.code(), error.severity()),
        ("WC0301", Severity::Error)
    );
    assert_eq!(error.source_name(), Some("b.wgsl"));
    assert_eq!((error.line(), error.column()), (Some(2_u32), Some(11_u32)));
    let span = error.span().unwrap();
    assert_eq!(
        (span.source, &wrong.text()[span.start..span.end]),
        (1, "colour")
    );
    assert!(error.message().contains("colour"));
    assert!(error.help().any(|help: &str| help.contains("color")));
    assert!(error.to_string().contains(error.message()));
}

#[test]
fn warnings_are_kept_unless_denied() {
    for (severity, word) in [(Severity::Warning, "warning"), (Severity::Info, "info")] {
        assert_eq!(severity.to_string(), word);
        let text = format!(
            "diagnostic({word}, derivative_uniformity);
             @fragment fn main(@location(0) x: f32) {{ if x > 0 {{ _ = dpdx(x); }} }}"
        );
        let shader = runtime::compile(&text).unwrap();
        let warnings: &[Diagnostic] = shader.warnings();
        assert_eq!(
            (shader.warning_count(), warnings[0].severity()),
            (1, severity)
        );
        let strict = Options::new().deny_warnings();
        let denied = runtime::check(&[Source::new("a.wgsl", &text)], &strict);
        assert_eq!(denied.is_err(), severity == Severity::Warning);
    }
}
