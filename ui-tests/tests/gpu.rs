//! Bind groups and immediates that do not fit their shader fail `cargo check`, with these messages.

#[test]
fn wrong_bindings_fail_the_build() {
    trybuild::TestCases::new().compile_fail("tests/gpu/*.rs");
}
