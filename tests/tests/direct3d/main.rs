//! The HLSL under Microsoft's compilers. These need Wine, so only `scripts/test-hlsl` runs them.

mod execution;
mod stages;
