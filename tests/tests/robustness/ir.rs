//! The IR of the cases and the families keeps its promises, and can be read as text.

use wgsl_const::{__ir, Options, Source};
use wgsl_const_tests::cases;

fn assert_sound(name: &str, text: &str) {
    let verdict = __ir::validate(&[Source::new(name, text)], &Options::new());
    assert_eq!(verdict, Ok(true), "{name}");
}

#[test]
fn the_ir_of_every_valid_case_is_sound() {
    for case in cases::all().iter().filter(|case| case.expect.is_some()) {
        assert_sound(case.name, case.source);
    }
}

#[cfg(feature = "families")]
#[test]
fn the_ir_of_every_family_is_sound() {
    for family in &wgsl_const_tests::families::ALL {
        assert_sound(family.name, family.source);
    }
}

#[test]
fn a_refused_shader_has_no_ir() {
    let sources = [Source::new("", "fn f() { let x = y; }")];
    assert_eq!(__ir::validate(&sources, &Options::new()), Ok(false));
    assert_eq!(__ir::dump(&sources, &Options::new()), None);
}

#[test]
fn the_dump_reads_as_pinned() {
    let sources = [Source::new("", include_str!("dump.wgsl"))];
    let dump = __ir::dump(&sources, &Options::new()).unwrap();
    assert!(dump == include_str!("dump.txt"), "the dump is now:\n{dump}");
}
