//! `check --watch`.

use crate::sandbox::Sandbox;
use crate::wesl::GAME;
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, io, thread};

/// Only a tool that has stopped answering takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn each_change_is_checked() {
    let sandbox = Sandbox::with(&GAME);
    let (reader, writer) = io::pipe().unwrap();
    let line = "check game --package lights=lights --const LANES=1 --format short --watch";
    let mut command = sandbox.command(line);
    command.stdout(writer.try_clone().unwrap()).stderr(writer);
    let _running = Running(command.spawn().unwrap());
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(reader)
            .lines()
            .try_for_each(|line| sender.send(line.unwrap()))
    });
    let report = || {
        let all = std::iter::repeat_with(|| lines.recv_timeout(PATIENCE).unwrap());
        let run = all.take_while(|line| line != "wgsl-const: waiting for changes");
        Vec::from_iter(run.skip(1)).join("\n")
    };
    // A save may be seen in two steps, and so checked twice.
    let reaches = |start: &str| (0..3).any(|_| report().starts_with(start));
    assert_eq!(report(), "");

    sandbox.write("saved.tmp", "const PI = nope;");
    fs::rename(
        sandbox.path("saved.tmp"),
        sandbox.path("lights/package.wesl"),
    )
    .unwrap();
    assert!(reaches("lights/package.wesl:1:12: error[WC0301]"));
    sandbox.write("game/a/new.wesl", "const A: u32 = 0.5;");
    assert!(reaches("game/a/new.wesl:1:16: error"));
}

#[test]
fn standard_input_cannot_be_watched() {
    Sandbox::with(&[])
        .run("check - --watch", 2)
        .complains("cannot be watched");
}
