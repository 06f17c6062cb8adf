//! Has Khronos's reference compiler judge GLSL.

use std::process::Command;
use wgsl_const::reflect::Stage;

/// Files for one process, which takes a while to start.
const BATCH: usize = 500;

/// The verdict on each text, with the first error of those that fail. Panics without `glslangValidator`.
pub fn check_all(texts: &[(Stage, impl AsRef<str>)]) -> Vec<Result<(), String>> {
    texts.chunks(BATCH).flat_map(check_batch).collect()
}

fn check_batch(texts: &[(Stage, impl AsRef<str>)]) -> Vec<Result<(), String>> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let write = |(index, (stage, text)): (usize, &(Stage, _))| {
        let extension = match stage {
            Stage::Vertex => "vert",
            Stage::Fragment => "frag",
            _ => "comp",
        };
        let name = format!("{index}.{extension}");
        std::fs::write(folder.path().join(&name), AsRef::<str>::as_ref(text)).expect("room");
        name
    };
    let names: Vec<String> = texts.iter().enumerate().map(write).collect();
    let output = Command::new("glslangValidator")
        .args(&names)
        .current_dir(&folder)
        .output()
        .expect("glslangValidator runs; `scripts/install-packages test` installs it");

    // It names each file of which it has something to say.
    let (mut verdicts, mut current) = (vec![Ok(()); texts.len()], 0);
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        if let Some(index) = names.iter().position(|name| name == line) {
            current = index;
        } else if line.contains("ERROR") && verdicts[current].is_ok() {
            verdicts[current] = Err(line.to_owned());
        }
    }
    assert!(
        output.status.code().is_some()
            && output.status.success() == verdicts.iter().all(Result::is_ok),
        "glslangValidator ended with {}: {}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    verdicts
}
