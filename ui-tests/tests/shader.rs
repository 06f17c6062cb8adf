//! Wrong shaders fail the build, with exactly these messages.

#[test]
fn wrong_shaders_fail_the_build() {
    trybuild::TestCases::new().compile_fail("tests/shader/*.rs");
}

#[test]
fn wrong_imports_fail_the_build() {
    trybuild::TestCases::new().compile_fail("tests/wesl/*.rs");
}
