//! The self-checking compute cases.

use wgsl_const_tests::cases::Case;
use wgsl_const_tests::vulkan::{self, Code, check_each};

#[test]
fn our_spirv_gives_the_expected_words() {
    check_each(
        |_| true,
        |case| match crate::try_spirv(case.source) {
            Ok(words) => vulkan::check(case, Code::Spirv(&words)),
            Err(_) if case.expect.is_none() => Ok(()),
            Err(error) => Err(format!("{}: {error}", case.name)),
        },
    );
}

/// A second opinion on the expected words.
#[test]
fn naga_gives_the_expected_words() {
    check_each(
        |case| case.expect.is_some() && case.naga_differs.is_none(),
        |case| vulkan::check(case, Code::Wgsl(case.source)),
    );
}

#[test]
fn a_wrong_word_is_noticed() {
    let case = Case::parse("sample", "// expect: 1 -1 0x10\nf(); // expect: 1.5 ~2.0 _");
    let right = [1, u32::MAX, 16, 1.5f32.to_bits(), 2.001f32.to_bits(), 9];
    assert_eq!(case.check(&right), Ok(()));
    assert!(case.check(&right[..5]).is_err());
    for index in 0..5 {
        let mut wrong = right;
        wrong[index] ^= 1 << 20;
        assert!(case.check(&wrong).is_err(), "word {index}");
    }
}
