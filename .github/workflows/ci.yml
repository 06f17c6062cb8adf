# This workflow has not been run yet. `.ci/run` has, on Debian; nothing has been run on macOS.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_TERM_COLOR: always
  # The minimum Rust version.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
        env:
          # The corpus is not in this repository.
          WGSL_CONST_SHARED: none

  metal:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/install-packages test
      - name: Compile every case's MSL with Apple's compiler
        run: |
          cargo run --locked -p wgsl-const-cli -- build tests/cases --exclude '**/err_*' --target msl --out target/msl
          find target/msl -name '*.metal' -print0 |
            xargs -0 -n 1 xcrun -sdk macosx metal -c -o /dev/null
      - name: Run the Metal tests
        run: cargo test --locked -p wgsl-const-tests --test metal
      - name: Blur a picture on Metal
        run: cargo run --locked -p wgsl-const-gpu --example blur
