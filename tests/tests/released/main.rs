//! Programs written against the first release. Never edit them to pass: see README.md.
#![allow(deprecated, reason = "what is deprecated must keep working")]

/// Asserts the value of an expression that must be allowed in a constant.
macro_rules! constant {
    ($($expression:expr => $expected:expr;)*) => {$(
        assert_eq!(const { $expression }, $expected, stringify!($expression));
    )*};
}

/// Fails the build unless each type has all the traits.
macro_rules! implement {
    ([$($bound:path),+]: $($implementor:ty),+) => {
        const _: fn() = || {
            fn has_all<T: $($bound +)+>() {}
            $(has_all::<$implementor>();)+
        };
    };
}

mod compiling;
#[cfg(feature = "families")]
mod families;
mod features;
mod gpu;
mod layouts;
mod reflection;
mod runtime;
mod traits;
mod vocabulary;
