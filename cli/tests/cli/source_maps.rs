//! `--debug-info`, and the source maps that come with it.

use crate::sandbox::Sandbox;
use serde_json::Value;

const FILES: &[(&str, &str)] = &[
    (
        "fx/a.wesl",
        "var<private> x: u32;\n@fragment fn main() {\n  x = package::b::f(x) + 7001;\n}",
    ),
    (
        "fx/b.wesl",
        "\n\nfn f(x: u32) -> u32 {\n      return x * 7002;\n}",
    ),
];

/// The source, line and column, from 0, that the line with `number` leads to.
fn origin(sandbox: &Sandbox, file: &str, number: &str) -> (String, i64, i64) {
    let map: Value = serde_json::from_slice(&sandbox.read(&format!("{file}.map"))).unwrap();
    assert_eq!(
        (&map["version"], map["file"].as_str()),
        (&3.into(), file.rsplit('/').next())
    );
    let text = String::from_utf8(sandbox.read(file)).unwrap();
    let line = text.lines().position(|line| line.contains(number)).unwrap();
    let mut place = [0; 3];
    for segment in map["mappings"]
        .as_str()
        .unwrap()
        .split(';')
        .take(line + 1)
        .filter(|it| !it.is_empty())
    {
        let mut bytes = segment.bytes();
        let [_, source, line, column] = [(); 4].map(|()| vlq::decode(&mut bytes).unwrap());
        place = [place[0] + source, place[1] + line, place[2] + column];
    }
    (
        map["sources"][place[0] as usize].as_str().unwrap().into(),
        place[1],
        place[2],
    )
}

#[test]
fn emit_writes_a_map_beside_each_text() {
    let sandbox = Sandbox::with(FILES);
    for target in ["wgsl", "msl", "hlsl", "glsl"] {
        sandbox.run(
            &format!("emit fx/a.wesl --package fx=fx -g -t {target} -o made"),
            0,
        );
        assert_eq!(
            origin(&sandbox, "made", "7001"),
            ("fx/a.wesl".into(), 2, 2),
            "{target}"
        );
        assert_eq!(
            origin(&sandbox, "made", "7002"),
            ("fx/b.wesl".into(), 3, 6),
            "{target}"
        );
    }
}

#[test]
fn build_lists_verifies_and_retires_its_maps() {
    let sandbox = Sandbox::with(FILES);
    sandbox.run("build fx -t msl,spirv -o out --debug-info", 0);
    assert_eq!(sandbox.files("out"), "a.metal a.metal.map a.spv");
    assert_eq!(
        origin(&sandbox, "out/a.metal", "7002"),
        ("b.wesl".into(), 3, 6)
    );
    sandbox.run("build --verify -o out", 0);
    let map = sandbox.read("out/a.metal.map");
    sandbox.write("out/a.metal.map", "{}");
    sandbox.run("build --verify -o out", 1);
    sandbox.write("out/a.metal.map", map);
    sandbox.run("build fx -t msl,spirv -o out", 0);
    assert_eq!(sandbox.files("out"), "a.metal a.spv");
}
