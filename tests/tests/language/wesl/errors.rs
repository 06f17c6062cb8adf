//! Errors name the author's file, line and words, and the imports that led there.

use super::{fails, passes};
use wgsl_const::{Options, Package, Source, runtime};

#[test]
fn an_error_deep_in_the_imports_shows_the_way_there() {
    let error = fails(
        "
// main.wesl
import package::a::first;
struct Params { x: f32 }
fn main() { first(); }
// a.wesl

fn first() { lights::b::second(); }
// lights:b.wesl
struct Params { y: f32 }
fn second() {
    @if(A) let gone = 1;
    let n: u32 = package::b::Params(1);
}",
        &[],
    );
    let expected = "\
error[WC0401]: the initialiser must be `u32`, but this is `lights::b::Params`
 --> lights:b.wesl:4:18
  |
4 |     let n: u32 = package::b::Params(1);
  |                  ^^^^^^^^^^^^^^^^^^^^^
  = note: imported from a.wesl:2:14
  = note: imported from main.wesl:1:20";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn warnings_have_their_places_too() {
    let shader = passes(
        "// main.wesl\nfn f() { package::a::g(); }\n// a.wesl\nfn g() {\nreturn; let x = 1; }",
        &[],
    );
    let warning = &shader.warnings()[0];
    assert_eq!(
        (warning.source_name(), warning.line()),
        (Some("a.wesl"), Some(2))
    );
}

#[test]
fn each_fault_has_its_code_its_words_and_its_file() {
    const OTHERS: &str = "
        // lib.wesl
        import package::far::deep;
        const shade = 1; private const secret = 1; @if(A) const gated = 1;
        const twice = 1; const twice = 2;
        public import package::far::round;
        // far.wesl
        const deep = 1; const shade = 2;
        public import package::lib::round;
        // hash.wesl
        #import x
        // open.wesl
        fn f() {
        // unended.wesl
        const x = 1 const y = 2;
        // entry.wesl
        @fragment private fn x() {}
    ";
    for (root, code, words, file) in [
        (
            "const x = package::lob::shade;",
            "WC1201",
            "did you mean `lib`?",
            "main",
        ),
        (
            "const x = package::a::b::c;",
            "WC1201",
            "the file `a/b.wesl`",
            "main",
        ),
        (
            "const x = gamme::lib::shade;",
            "WC1201",
            "did you mean `game`?",
            "main",
        ),
        (
            "const x = package::y;",
            "WC1201",
            "no items of its own",
            "main",
        ),
        (
            "const x = super::super::lib::shade;",
            "WC1201",
            "leaves the package `game`",
            "main",
        ),
        (
            "const x = package::lib::shape;",
            "WC0301",
            "did you mean `shade`?",
            "main",
        ),
        (
            "const x = package::lib::gated;",
            "WC0301",
            "a condition leaves this one out",
            "main",
        ),
        (
            "const x = package::lib::secret;",
            "WC1202",
            "declared `private` here",
            "main",
        ),
        (
            "import package::lib::*; const x = secret;",
            "WC0301",
            "`secret`",
            "main",
        ),
        (
            "const x = package::lib::deep;",
            "WC1202",
            "only imports it",
            "main",
        ),
        (
            "const x = package::lib::twice;",
            "WC0302",
            "declared twice",
            "lib",
        ),
        (
            "import package::{lib::shade, far::shade}; const x = shade;",
            "WC1203",
            "two meanings",
            "main",
        ),
        (
            "import package::lib::shade; const shade = 1;",
            "WC1203",
            "two meanings",
            "main",
        ),
        (
            "import package::{lib as m, far as m}; const x = m::shade;",
            "WC1203",
            "two meanings",
            "main",
        ),
        (
            "import package::{lib::*, far::*}; const x = shade;",
            "WC1203",
            "two different items",
            "main",
        ),
        (
            "const x = package::lib::round;",
            "WC0303",
            "never to a declaration",
            "far",
        ),
        (
            "const x = package::hash::x;",
            "WC0105",
            "imported from main.wesl:1:11",
            "hash",
        ),
        (
            "const x = package::open::x;",
            "WC0201",
            "never closed",
            "open",
        ),
        (
            "const x = package::unended::x;",
            "WC0201",
            "expected `;`",
            "unended",
        ),
        (
            "const x = package::entry::x;",
            "WC1202",
            "cannot be `private`",
            "entry",
        ),
        ("import package::lib::{};", "WC0201", "the name of", "main"),
        ("import *;", "WC0201", "the name of", "main"),
        ("import lib::super::x;", "WC0201", "keyword of WESL", "main"),
        ("import package: :lib;", "WC0201", "`::`", "main"),
        ("@!inline;", "WC0201", "`wildcardable`", "main"),
    ] {
        let error = fails(&format!("// main.wesl\n{root}{OTHERS}"), &[]);
        assert!(error.to_string().contains(words), "{root}\n{error}");
        assert_eq!(
            (error.code(), error.source_name()),
            (code, Some(&*format!("{file}.wesl"))),
            "{error}"
        );
    }
}

#[test]
fn a_root_must_be_one_module_of_the_packages() {
    let modules = [
        ("a/b.wesl", Source::new("b", "")),
        ("package.wesl", Source::new("p", "")),
    ];
    let packages = [&Package::new("game", &modules)];
    let code = |sources: &[Source], root| {
        let result = runtime::check(sources, &Options::new().packages(&packages).root(root));
        result.err().map(|error| error.code())
    };
    assert_eq!([code(&[], "game::a::b"), code(&[], "game")], [None; 2]);
    assert_eq!(
        [
            code(&[], "game::a"),
            code(&[], "other::a::b"),
            code(&[], "")
        ],
        [Some("WC1201"); 3]
    );
    for root in [
        "game::a/b",
        "game::",
        "game::a::b.wesl",
        "game:a",
        "game::..::a",
    ] {
        assert_eq!(code(&[], root), Some("WC1002"), "{root}");
    }
    assert_eq!(code(&[Source::new("x", "")], "game"), Some("WC1002"));
}
