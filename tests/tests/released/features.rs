//! The cargo features, as cargo resolves them.

use std::process::Command;

const FILTERS: &str = "blend blur color-matrix color-space component-transfer composite \
    convolve-matrix diffuse-lighting displacement-map drop-shadow filter-image filter-resolve flood \
    merge morphology offset snapshot-unpremultiply specular-lighting subregion-clip tile turbulence";
const DRAWING: &str = "checkerboard image-blit slug-fill slug-gradient slug-mask";

/// Asserts that asking `package` for `features` alone turns on those named in `expected` of `affected`.
fn turns_on(package: &str, features: &str, affected: &str, expected: &str) {
    let output = Command::new(env!("CARGO"))
        .args([
            "tree",
            "--offline",
            "--edges=normal",
            "--prefix=none",
            "--format={p},{f},",
        ])
        .args([
            "--package",
            package,
            "--no-default-features",
            "--features",
            features,
        ])
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let tree = String::from_utf8(output.stdout).unwrap();
    let line = tree
        .lines()
        .find(|line| line.starts_with(&format!("{affected} v")));
    let line = line.unwrap_or_else(|| panic!("`{features}` does not bring in {affected}"));
    for feature in expected.split_whitespace() {
        assert!(
            line.contains(&format!(",{feature},")),
            "`{features}` leaves `{feature}` off"
        );
    }
}

#[test]
fn the_compiler_and_the_wgpu_layer_keep_their_features() {
    turns_on("wgsl-const", "runtime", "wgsl-const", "runtime");
    turns_on("wgsl-const-gpu", "default", "wgsl-const-gpu", "backends");
    turns_on(
        "wgsl-const-gpu",
        "backends",
        "wgpu",
        "vulkan metal dx12 webgpu",
    );
    turns_on("wgsl-const-gpu", "glam", "glam", "bytemuck");
}

#[test]
fn the_families_keep_their_features() {
    const FAMILIES: &str = "wgsl-const-families";
    let each = format!("{FILTERS} {DRAWING} native wgsl artifact slug-encoder");
    for (features, expected) in [
        (each.as_str(), each.as_str()),
        ("filters", FILTERS),
        ("drawing", DRAWING),
        ("all-families", "filters drawing"),
        ("default", "all-families native slug-encoder"),
    ] {
        turns_on(FAMILIES, features, FAMILIES, expected);
    }
}
