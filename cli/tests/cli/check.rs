use crate::sandbox::{BAD, GOOD, Ran, Sandbox, TUNABLE, WARNED, column};
use serde_json::json;

#[test]
fn exit_status_tells_shader_errors_from_trouble() {
    let sandbox = Sandbox::with(&[
        ("good.wgsl", GOOD),
        ("bad.wgsl", BAD),
        ("empty/note.txt", ""),
    ]);
    sandbox
        .run("check good.wgsl", 0)
        .prints("checked 1 file: 1 passed, 0 failed, 0 warnings");
    sandbox
        .run("check bad.wgsl good.wgsl", 1)
        .prints("error[WC0301]: `nope`")
        .prints(" --> bad.wgsl:2:13\n  |\n2 |     let x = nope;\n  |             ^^^^\n")
        .prints("1  WC0301  unknown name");
    sandbox
        .run("check absent.wgsl bad.wgsl", 2)
        .complains("cannot read absent.wgsl")
        .prints("WC0301");
    sandbox
        .run("check empty", 2)
        .complains("no file in empty matches *.wgsl");
    sandbox
        .run("check . --include [", 2)
        .complains("invalid pattern");
    for usage in [
        "",
        "check",
        "check good.wgsl --format xml",
        "check good.wgsl -j 0",
        "frobnicate",
    ] {
        assert!(sandbox.run(usage, 2).out.is_empty());
    }
}

#[test]
fn order_is_that_of_the_command_and_then_of_names() {
    let sandbox = Sandbox::with(&[("z.wgsl", BAD)]);
    let mut expected = vec!["z.wgsl".to_owned()];
    for index in 0..40 {
        let name = format!("tree/{index:02}.wgsl");
        // Early files take longest.
        let filler: String = (index..40).map(|n| format!("const c{n} = {n};")).collect();
        sandbox.write(&name, filler + if index % 4 == 0 { BAD } else { GOOD });
        expected.push(name);
    }
    let line = "check z.wgsl tree ./z.wgsl tree/05.wgsl --format json -j";
    let serial = sandbox.run(&format!("{line} 1"), 1);
    assert_eq!(column(&serial.json()["files"], "path"), expected);
    assert_eq!(serial.json()["summary"]["by_code"], json!({ "WC0301": 11 }));
    assert_eq!(serial.out, sandbox.run(&format!("{line} 8"), 1).out);
}

#[test]
fn patterns_select_files_in_folders() {
    let names = [
        "a.wgsl",
        "B.WGSL",
        "c.frag",
        ".hidden/d.wgsl",
        "old/e.wgsl",
        "sub/old/f.wgsl",
        "sub/g.wgsl",
    ];
    let sandbox = Sandbox::with(&names.map(|name| (name, GOOD)));
    for (flags, expected) in [
        ("", "B.WGSL a.wgsl old/e.wgsl sub/g.wgsl sub/old/f.wgsl"),
        ("--exclude old/ --exclude B.*", "a.wgsl sub/g.wgsl"),
        (
            "--exclude /old --include *.wgsl",
            "a.wgsl sub/g.wgsl sub/old/f.wgsl",
        ),
        ("--include sub/*.wgsl --include *.frag", "c.frag sub/g.wgsl"),
        ("--include sub", "sub/g.wgsl sub/old/f.wgsl"),
    ] {
        let report = sandbox
            .run(&format!("check . --format json {flags}"), 0)
            .json();
        assert_eq!(
            column(&report["files"], "path").join(" ").replace("./", ""),
            expected
        );
    }
}

#[test]
fn json_has_a_version_places_and_counts() {
    let sandbox = Sandbox::with(&[]);
    let text = "const speed = 1;\r\n/* 𝄞 */ const b = sped;";
    let mut report = sandbox
        .pipe(text, "check - --stdin-name buffer.wgsl --format json", 1)
        .json();
    let diagnostic = &mut report["files"][0]["diagnostics"][0];
    assert!(
        diagnostic["rendered"]
            .take()
            .as_str()
            .unwrap()
            .contains("buffer.wgsl:2:19")
    );
    assert!(
        diagnostic["message"]
            .take()
            .as_str()
            .unwrap()
            .contains("`sped`")
    );
    assert!(
        diagnostic["help"]
            .take()
            .as_str()
            .unwrap()
            .starts_with("did you mean `speed`?")
    );
    let expected = json!({
        "format": "wgsl-const-check",
        "version": 1,
        "tool": { "name": "wgsl-const", "version": env!("CARGO_PKG_VERSION") },
        "files": [{ "path": "buffer.wgsl", "status": "invalid", "diagnostics": [{
            "code": "WC0301", "severity": "error", "message": null, "help": null, "rendered": null,
            "path": "buffer.wgsl",
            "span": {
                "start": { "offset": 39, "line": 2, "column": 19 },
                "end": { "offset": 43, "line": 2, "column": 23 },
            },
        }] }],
        "summary": { "files": 1, "failed": 1, "errors": 1, "warnings": 0, "by_code": { "WC0301": 1 } },
    });
    assert_eq!(report, expected);
}

#[test]
fn sarif_escapes_names_and_counts_code_points() {
    let files = [
        ("a/é 100%#.wgsl", "/* 𝄞 */ const b = nope;"),
        ("a/open.wgsl", "fn f() }"),
        ("a/w.wgsl", WARNED),
    ];
    let sandbox = Sandbox::with(&files);
    let log = sandbox.run("check a absent.wgsl --format sarif", 2).json();
    assert_eq!(log["version"], "2.1.0");
    let run = &log["runs"][0];
    assert_eq!(run["columnKind"], "unicodeCodePoints");
    assert_eq!(
        column(&run["results"], "level"),
        ["error", "warning", "error"]
    );
    for result in run["results"].as_array().unwrap() {
        let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
        assert_eq!(rule["id"], result["ruleId"]);
        assert!(rule["shortDescription"]["text"].is_string());
    }
    assert!(
        run["results"][0]["message"]["text"]
            .as_str()
            .unwrap()
            .contains("`}}`")
    );
    assert_eq!(
        run["results"][2]["locations"][0]["physicalLocation"],
        json!({
            "artifactLocation": { "uri": "a/%C3%A9%20100%25%23.wgsl" },
            "region": { "startLine": 1, "startColumn": 19, "endLine": 1, "endColumn": 23 },
        })
    );
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
    assert_eq!(
        column(
            &run["invocations"][0]["toolExecutionNotifications"],
            "level"
        ),
        ["error"]
    );

    let absolute = sandbox
        .command("check --format sarif")
        .arg(sandbox.path("a/w.wgsl"))
        .output();
    Ran::of(absolute.unwrap(), 0)
        .prints("\"uri\": \"file:///")
        .prints("\"executionSuccessful\": true");
}

#[test]
fn warnings_fail_only_when_denied() {
    let many: String = (0..20)
        .map(|n| format!("fn f{n}() {{ return; let x = 1; }}\n"))
        .collect();
    let sandbox = Sandbox::with(&[("w.wgsl", WARNED), ("many.wgsl", &many)]);
    sandbox
        .run("check w.wgsl", 0)
        .prints("warning[WC0707]")
        .prints("0 failed, 1 warning\n");
    sandbox
        .run("check w.wgsl --deny-warnings", 1)
        .prints("error[WC0707]");
    sandbox
        .run("check many.wgsl", 0)
        .prints("4 more warnings not listed");
}

#[test]
fn a_target_asks_for_more_than_validity() {
    let sandbox = Sandbox::with(&[("t.wgsl", TUNABLE)]);
    sandbox.run("check t.wgsl --target wgsl", 0);
    sandbox
        .run("check t.wgsl --target wgsl,spirv", 1)
        .prints("WC1001");
}

#[test]
fn colour_is_for_terminals_or_on_request() {
    let sandbox = Sandbox::with(&[("bad.wgsl", BAD)]);
    let with = |flags: &str, variables: &[&str]| {
        let mut command = sandbox.command(&format!("check bad.wgsl {flags}"));
        Ran::of(
            command
                .envs(variables.iter().map(|name| (name, "1")))
                .output()
                .unwrap(),
            1,
        )
        .out
    };
    let plain = with("", &[]);
    assert!(!plain.contains('\x1b'));
    let coloured = with("--color always", &["NO_COLOR"]);
    assert!(coloured.contains("\x1b[31merror[WC0301]"));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
    assert_eq!(with("", &["CLICOLOR_FORCE"]), coloured);
    assert_eq!(with("", &["CLICOLOR_FORCE", "NO_COLOR"]), plain);
    assert_eq!(with("--color never", &["CLICOLOR_FORCE"]), plain);
    assert!(!with("--color always --format json", &[]).contains('\x1b'));
}

#[test]
fn progress_stays_out_of_the_report() {
    let sandbox = Sandbox::with(&[("a.wgsl", GOOD), ("b.wgsl", GOOD)]);
    let ran = sandbox.run("check . --format json --progress always", 0);
    assert_eq!(ran.err, "checking 1/2\nchecking 2/2\n");
    assert_eq!(ran.json()["summary"]["files"], 2);
    let quiet = sandbox.run("check . --quiet", 0);
    assert_eq!(quiet.out + &quiet.err, "");
}

#[test]
fn the_tool_and_the_compiler_name_the_same_limit() {
    let sandbox = Sandbox::with(&[]);
    for megabytes in [17, 33] {
        sandbox.write("huge.wgsl", vec![b'a'; megabytes << 20]);
        sandbox
            .run("check huge.wgsl", 1)
            .prints("error[WC1101]")
            .prints("limit of 16777216 bytes");
    }
}
