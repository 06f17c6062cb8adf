//! What the tests share with the benchmark and the fuzzer, neither of which builds wgpu.

pub mod cachegrind;
pub mod mutate;
#[cfg(feature = "naga")]
pub mod naga_spirv;
pub mod properties;
#[cfg(feature = "shapes")]
pub mod shapes;
pub mod wesl;
