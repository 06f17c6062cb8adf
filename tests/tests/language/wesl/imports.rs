//! Each form of import leads to the right declaration, and only what is used is kept.

use super::{fails, linked, passes};
use wgsl_const::{Options, Package, Source, runtime};

const LIBRARY: &str = "
    // package.wesl
    const TOP = 1;
    // a.wesl
    const A = 2;
    // a/b.wgsl
    const B = 3; const C = 4;
    // a/b/filter.wesl
    const D = super::B + super::super::A + super::super::super::TOP;
    // both.wgsl
    const E = 0;
    // both.wesl
    const E = 7;
    // lights:package.wesl
    const SUN = package::sky::BLUE + 1;
    // lights:sky.wesl
    @!wildcardable;
    public const BLUE = 8; const UNMARKED = 10; private const SECRET = 11;
    // lights:prelude.wesl
    public import super::sky::BLUE as AZURE;
    @publish import package::SUN;
";

#[test]
fn every_form_of_path_finds_its_item() {
    for (imports, expression, value) in [
        ("import package::TOP;", "TOP", 1),
        ("import package::a::b::{B, C as SEE,};", "B + SEE", 7),
        ("import package::{a::{A, b::{B}}, TOP};", "A + B + TOP", 6),
        ("import {lights::SUN, game::a};", "SUN + a::A", 11),
        ("import package::a;", "a::b::filter::D", 6),
        ("import package::a::b as lights;", "lights::C", 4),
        ("import super::a::A;", "A", 2),
        ("import lights;", "lights::sky::UNMARKED", 10),
        ("", "package::both::E + game::TOP + super::a::A", 10),
        ("import package::a::b::*;", "B + C", 7),
        ("import package::a::{*, b::B};", "A + B", 5),
        ("import package::a::b::*; const B = 20;", "B + C", 24),
        ("import lights::sky::*;", "BLUE + UNMARKED", 18),
        ("import lights::prelude::{AZURE, SUN};", "AZURE + SUN", 17),
        (
            "import lights::{prelude::AZURE as BLUE, sky::BLUE};",
            "BLUE",
            8,
        ),
        (
            "import nowhere::at::all; import package::a::missing;",
            "1",
            1,
        ),
        ("const a = 5;", "a + package::a::A", 7),
    ] {
        let root = format!("// main.wesl\n{imports} const_assert ({expression}) == {value};");
        passes(&(root + LIBRARY), &[]);
    }
}

#[test]
fn a_path_stands_wherever_a_name_does() {
    let shader = passes(
        "
        // main.wesl
        import package::lib;
        struct Own { @align(lib::ALIGN) list: array<lib::Item, lib::COUNT>, other: vec2<lib::Real> }
        @group(lib::GROUP) @binding(0) var<storage, read_write> own: Own;
        @compute @workgroup_size(lib::COUNT) fn main() {
            var item: lib::Item = lib::Item(lib::Real(1));
            for (lib::total = 0; lib::total < lib::COUNT; lib::bump()) {
                switch lib::total { case lib::GROUP: { lib::total++; } default: {} }
            }
            own.list[0] = item;
        }
        // lib.wesl
        const ALIGN = 32; const COUNT = 3; const GROUP = 2;
        alias Real = f32;
        struct Item { weight: Real }
        var<private> total: i32;
        fn bump() { total += 1; }
        ",
        &[],
    );
    let own = shader.reflection().resource("own");
    assert_eq!((own.group(), own.min_size()), (2, Some(32)));
    assert_eq!(
        shader.reflection().entry_point("main").workgroup_size(),
        Some([3, 1, 1])
    );
}

#[test]
fn modules_may_import_from_each_other() {
    let text = "
        // main.wesl
        import package::odd::ONE;
        const ZERO = 0; const_assert ONE + package::odd::TWO == 3;
        // odd.wesl
        import package::main::ZERO;
        const ONE = ZERO + 1; const TWO = ONE + ONE;
    ";
    passes(text, &[]);
    assert_eq!(
        fails(&text.replace("ZERO = 0", "ZERO = ONE"), &[]).code(),
        "WC0303"
    );
}

#[test]
fn what_no_entry_point_uses_is_neither_checked_nor_kept() {
    let text = "
        // main.wesl
        import package::lib::used;
        const VERSION = 3; const NEXT = VERSION + 1; const FOREIGN = package::gone::X;
        @group(0) @binding(0) var<uniform> idle: f32;
        fn wrong() -> f32 { return true; }
        @compute @workgroup_size(1) fn main() { used(); }
        // lib.wesl
        fn used() {}
        fn unused() { nonsense(package::broken::x); }
        // broken.wesl
        #ifdef (
    ";
    assert_eq!(
        linked(text, &[]),
        "const VERSION = 3; const NEXT = VERSION + 1; @compute @workgroup_size(1) fn main() { used(); } fn used() {}"
    );
    assert_eq!(
        fails(&text.replace("@compute @workgroup_size(1)", ""), &[]).code(),
        "WC1201"
    );
}

#[test]
fn a_used_module_brings_its_directives_and_assertions() {
    let text = "
        // main.wesl
        import package::{half, idle};
        diagnostic(off, wildcard_shadow);
        const_assert half::ONE == 1;
        // half.wesl
        enable f16;
        @if(STRICT) const_assert ONE == 2;
        const ONE = 1h;
        // idle.wesl
        enable subgroups;
        const_assert false;
    ";
    assert_eq!(
        linked(text, &[]),
        "enable f16; const_assert ONE == 1; const ONE = 1h;"
    );
    let error = fails(text, &["STRICT"]);
    assert_eq!(
        (error.code(), error.source_name()),
        ("WC0606", Some("half.wesl"))
    );
}

#[test]
fn the_root_can_take_its_entry_points_from_other_modules() {
    let shader = passes(
        "
        // main.wesl
        public import package::passes::{blur as soften, clear};
        // passes.wesl
        @compute @workgroup_size(1) public fn blur() {}
        @compute @workgroup_size(2) public fn clear() {}
        @compute @workgroup_size(3) public fn other() {}
        ",
        &[],
    );
    let names = Vec::from_iter(shader.reflection().entry_points().map(|entry| entry.name()));
    assert_eq!(names, ["soften", "clear"]);
    assert!(shader.wgsl().unwrap().contains("fn soften("));
}

#[test]
fn wildcards_into_other_packages_need_leave() {
    let text = |root: &str, library: &str| {
        format!(
            "// main.wesl\n{root}\n// one:a.wesl\npublic const A = 1;\n// one:open.wesl\n@!wildcardable; public const A = 1;
             // two:b.wesl\n{library} import one::open::*; const B = A;"
        )
    };
    let closed = "import one::a::*; const X = A;";
    assert_eq!(fails(&text(closed, ""), &[]).code(), "WC1204");
    passes(
        &text(
            &format!("@diagnostic(off, unsupported_wildcard) {closed}"),
            "",
        ),
        &[],
    );
    passes(
        &text(
            &format!("{closed} diagnostic(off, unsupported_wildcard);"),
            "",
        ),
        &[],
    );
    assert_eq!(
        fails(&text("const X = two::b::B;", ""), &[]).code(),
        "WC1204"
    );
    passes(
        &text(
            "const X = two::b::B;",
            "@diagnostic(off, cross_package_wildcard)",
        ),
        &[],
    );
}

#[test]
fn sources_are_wesl_by_their_name_or_by_the_options() {
    let modules = [("a.wesl", Source::new("a.wesl", "const A = 2;"))];
    let packages = [&Package::new("lib", &modules)];
    let check = |name, text, options: Options| runtime::check(&[Source::new(name, text)], &options);
    let branches = "@if(X) const B = 1; @else const B = 2; const_assert B == 2;";
    assert!(check("x.wgsl", branches, Options::new()).is_err());
    check("x.wesl", branches, Options::new()).unwrap();
    check("x.wgsl", branches, Options::new().flag("X", false)).unwrap();

    let sources = [
        Source::new(
            "head",
            "import lib::a::A; @group(0) @binding(0) var<uniform> idle: f32; // no line break",
        ),
        Source::new("body", "@compute @workgroup_size(A) fn main() {}"),
    ];
    let shader = runtime::check(&sources, &Options::new().packages(&packages)).unwrap();
    assert_eq!(shader.reflection().resources().len(), 1);
    assert!(shader.source_names().eq(["head", "body", "a.wesl"]));
}

#[test]
fn a_long_chain_of_modules_links() {
    let count = 300;
    let mut text = format!(
        "// main.wesl\nconst_assert package::m0::N == {count};\n// m{count}.wesl\nconst N = 0;\n"
    );
    text.extend(
        (0..count).map(|at| format!("// m{at}.wesl\nconst N = package::m{}::N + 1;\n", at + 1)),
    );
    passes(&text, &[]);
}

#[test]
fn a_long_list_of_files_is_searched_as_a_short_one_is() {
    use wgsl_const::{Package, Source};
    for count in [3, 300] {
        // The `.wesl` file of each odd module comes after its `.wgsl` file, and hides it.
        let files = (0..count).map(|n| (format!("m{n}.wgsl"), format!("const N = {n};")));
        let hiding = (1..count)
            .step_by(2)
            .map(|n| (format!("m{n}.wesl"), format!("const N = -{n};")));
        let files = Vec::from_iter(files.chain(hiding));
        let files = Vec::from_iter(
            files
                .iter()
                .map(|(path, text)| (path.as_str(), Source::new(path, text))),
        );
        let packages = [&Package::new("a", &files[1..]), &Package::new("b", &files)];
        let options = Options::new().packages(&packages);
        let check = |text: &str| runtime::compile_with(&[Source::new("root", text)], &options);
        let claim = |n: i32| {
            format!(
                "const_assert b::m{n}::N == {} && a::m{n}::N == b::m{n}::N;",
                n * (1 - n % 2 * 2)
            )
        };
        check(&String::from_iter((1..count).map(claim))).unwrap();
        let missing = check("const_assert a::m0::N == 0;").unwrap_err();
        assert!(missing.to_string().contains("m0"), "{missing}");
    }
}

/// On both sides of the count at which packages get a table. Every tenth has a table of its files.
#[test]
fn a_package_is_found_among_many_and_the_first_of_a_name_counts() {
    const MANY_FILES: usize = 300;
    let files = (0..2 * MANY_FILES).map(|n| (format!("m{n}.wesl"), format!("const N = {n};")));
    let files = Vec::from_iter(files);
    let files = files
        .iter()
        .map(|(path, text)| (path.as_str(), Source::new(path, text)));
    let files = Vec::from_iter(files);
    let own = [("package.wesl", Source::new("own", "const K = 7;"))];
    for count in [61, 62, 63, 250] {
        let names = Vec::from_iter((0..count).map(|n| format!("lib{n}")));
        let packages = names.iter().enumerate().map(|(n, name)| {
            let len = if n % 10 == 0 { MANY_FILES } else { 1 };
            Package::new(name, &files[n..][..len])
        });
        let last = [Package::new("lib1", &[]), Package::new("constants", &own)];
        let packages = Vec::from_iter(packages.chain(last));
        let packages = Vec::from_iter(&packages);
        let options = Options::new().packages(&packages);
        let check = |text: &str| runtime::check(&[Source::new("root", text)], &options);

        let claims = (0..count).map(|n| format!("const_assert lib{n}::m{n}::N == {n};"));
        check(&String::from_iter(claims)).unwrap();
        check("const_assert constants::K == 7 && lib10::m309::N == 309;").unwrap();
        for (path, words) in [
            ("lib10::m9", "has no module `m9`"),
            ("lib999::m0", "there is no package `lib999`"),
        ] {
            let error = check(&format!("const A = {path}::N;")).unwrap_err();
            assert!(error.message().contains(words), "{error}");
        }
    }
}
