//! The specification's limits are met, in constant evaluation too, and ours are named.

use crate::check;
use wgsl_const::{Options, Shader, Source, runtime, shader};
use wgsl_const_tests::spirv_val;

/// Text that a constant can build.
struct Text {
    bytes: [u8; 24_000],
    len: usize,
}

impl Text {
    /// Each part as many times as it says, with `#` as the count so far and `$` as one more.
    const fn new(mut parts: &[(&str, usize)]) -> Self {
        let mut text = Self {
            bytes: [0; 24_000],
            len: 0,
        };
        while let [(part, times), rest @ ..] = parts {
            let mut time = 0;
            while time < *times {
                let mut bytes = part.as_bytes();
                while let [byte, later @ ..] = bytes {
                    match byte {
                        b'#' => text.number(time),
                        b'$' => text.number(time + 1),
                        _ => text.byte(*byte),
                    }
                    bytes = later;
                }
                time += 1;
            }
            parts = rest;
        }
        text
    }

    const fn byte(&mut self, byte: u8) {
        self.bytes[self.len] = byte;
        self.len += 1;
    }

    const fn number(&mut self, number: usize) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.byte(b'0' + (number % 10) as u8);
    }

    const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => panic!("the parts are UTF-8"),
        }
    }
}

const OUT: (&str, usize) = (
    "@group(0) @binding(0) var<storage, read_write> out: i32;",
    1,
);
const MAIN: (&str, usize) = ("@compute @workgroup_size(1) fn main() {", 1);

/// A test that a shader made of these parts gives the same bytes in a constant as at run time.
macro_rules! in_a_constant {
    ($($name:ident: $parts:expr,)+) => {$(
        #[test]
        fn $name() {
            const SOURCE: &Text = &Text::new(&$parts);
            static FROZEN: Shader = shader!(SOURCE.as_str(), spirv, msl, wgsl);
            let compiled = runtime::compile(SOURCE.as_str()).unwrap();
            assert_eq!((FROZEN.spirv(), FROZEN.msl(), FROZEN.wgsl()), (compiled.spirv(), compiled.msl(), compiled.wgsl()));
            spirv_val::validate(FROZEN.spirv().unwrap()).unwrap();
        }
    )+};
}

in_a_constant! {
    blocks_127_deep: [OUT, MAIN, ("if out > # {", 126), ("out++;", 1), ("}", 127)],
    loops_127_deep_around_a_barrier: [MAIN, ("for (var i = 0; i < 2; i++) {", 126), ("workgroupBarrier();", 1), ("}", 127)],
    members_1023: [OUT, ("struct S {", 1), ("m#: i32,", 1023), ("}", 1), MAIN, ("var s: S; out = s.m1022; }", 1)],
    types_15_deep: [
        OUT, ("alias T0 = i32;", 1), ("struct T$ { m: T# }", 15), ("var<workgroup> w: T15;", 1), MAIN,
        ("var t = w; out = t", 1), (".m", 15), ("; }", 1),
    ],
    parameters_255: [OUT, ("fn f(", 1), ("p#: i32,", 255), (") { out = p254; }", 1), MAIN, ("f(", 1), ("out,", 255), ("); }", 1)],
    selectors_1023: [OUT, MAIN, ("switch out { case ", 1), ("#,", 1022), ("default { out++; } } }", 1)],
    elements_2047: [OUT, MAIN, ("out = array(", 1), ("#,", 2047), (")[out]; }", 1)],
    parentheses_500_deep: [OUT, MAIN, ("out = ", 1), ("(", 500), ("out", 1), (" + 1)", 500), ("; }", 1)],
    calls_200_deep: [OUT, ("fn f0() { out++; }", 1), ("fn f$() { f#(); }", 200), MAIN, ("f200(); }", 1)],
    memory_of_each_space: [
        OUT, ("var<private> p: array<i32, 2048>; var<workgroup> w: array<i32, 4096>; var<immediate> i: mat4x4f;", 1),
        MAIN, ("var f: array<i32, 2048>; out = p[out] + w[out] + f[out] + i32(i[3].w); }", 1),
    ],
}

fn numbered(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

#[test]
fn each_limit_is_reached_and_then_named() {
    type Module = fn(usize) -> String;
    let limits: [(usize, &str, Module); 9] = [
        (255, "nested blocks", |n| {
            format!("fn f() {}{}", "{".repeat(n), "}".repeat(n))
        }),
        (511, "nested constructs", |n| {
            format!("fn f(a: bool) {{ {}{{}} }}", "if a {} else ".repeat(n))
        }),
        (512, "open brackets and operators", |n| {
            format!("const a = {}1{};", "(".repeat(n), ")".repeat(n))
        }),
        (255, "levels of nesting in a type", |n| {
            format!(
                "alias T0 = i32;{}",
                numbered(n, |i| format!("alias T{} = array<T{i}, 1>;", i + 1))
            )
        }),
        (16_383, "members in a structure", |n| {
            format!("struct S {{ {} }}", numbered(n, |i| format!("m{i}: i32,")))
        }),
        (255, "parameters of a function", |n| {
            format!("fn f({}) {{}}", numbered(n, |i| format!("p{i}: i32,")))
        }),
        (16_383, "selectors in a `switch`", |n| {
            format!(
                "fn f() {{ switch 0 {{ case {} default {{}} }} }}",
                numbered(n - 1, |i| format!("{i},"))
            )
        }),
        (32_767, "elements in a constructor", |n| {
            format!("const a = array({});", "1,".repeat(n))
        }),
        (16_383, "bytes in one token", |n| {
            format!("const {} = 1;", "a".repeat(n))
        }),
    ];
    for (limit, what, source) in limits {
        check(&source(limit)).unwrap();
        let error = check(&source(limit + 1)).unwrap_err();
        assert_eq!(error.code(), "WC1101");
        assert!(
            error
                .message()
                .contains(&format!("limit of {limit} {what}")),
            "{error}"
        );
        assert!(error.to_string().contains("to get more room"), "{error}");
    }
}

#[test]
fn entry_points_share_a_limit_on_the_members_that_they_take() {
    let module = |last: &str| {
        format!(
            "struct Wide {{ {} }} struct One {{ @location(0) m: f32 }} {} {last}",
            numbered(1024, |i| format!("@location({i}) m{i}: f32,")),
            numbered(1024, |i| format!("@fragment fn e{i}(s: Wide) {{}}"))
        )
    };
    let compile = |text: &str| {
        let options = Options::new().entry_point("e0");
        runtime::compile_for(&[Source::new("", text)], &options, &[])
    };
    compile(&module("")).unwrap();
    let error = compile(&module("@fragment fn last() -> One { return One(); }")).unwrap_err();
    assert_eq!(error.code(), "WC1101");
    assert!(
        error.message().contains("limit of 1048576 members"),
        "{error}"
    );
}

#[test]
fn storage_grows_for_constants_that_outnumber_the_tokens() {
    // Each line of seven tokens folds to about twenty new constants.
    let chain = |count| {
        let step = |i| format!("const m{} = m{i} * k;", i + 1);
        format!(
            "const k = 1.0000001; const m0 = mat4x4({});{}",
            numbered(16, |i| format!("{i}.5,")),
            numbered(count, step)
        )
    };
    check(&chain(1000)).unwrap();
    let error = check(&chain(30_000)).unwrap_err();
    assert_eq!(
        (error.code(), error.message()),
        ("WC1102", "the compiler's storage for constants is full")
    );
}
