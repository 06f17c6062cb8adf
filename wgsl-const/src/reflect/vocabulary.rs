//! WGSL's fixed sets of words, as enums. Each is stored as its position in `ALL`.

use crate::base::support::spelled;

pub use crate::ir::{
    Access, BuiltinValue as Builtin, Capability, Dimension as TextureDimension, EarlyDepthTest,
    Extension, Interpolation, Sampling, Stage, TexelFormat,
};

spelled! {
    /// A scalar type. Those after `f16` belong to wgpu's dialect.
    #[non_exhaustive]
    pub enum Scalar {
        Bool = "bool", I32 = "i32", U32 = "u32", F32 = "f32", F16 = "f16",
        I64 = "i64", U64 = "u64", F64 = "f64", I16 = "i16", U16 = "u16",
    }
}

spelled! {
    /// Where a variable lives.
    #[non_exhaustive]
    pub enum AddressSpace {
        Function = "function", Private = "private", Workgroup = "workgroup", Uniform = "uniform",
        Storage = "storage", Immediate = "immediate", Handle = "handle",
    }
}

spelled! {
    /// What reading a sampled or depth texture gives.
    #[non_exhaustive]
    pub enum SampleType { F32 = "f32", I32 = "i32", U32 = "u32", Depth = "depth", }
}

macro_rules! display_by_name {
    ($($name:ident)*) => {$(
        impl core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }
    )*};
}

display_by_name! {
    Access AddressSpace Builtin Capability EarlyDepthTest Extension Interpolation SampleType Sampling Scalar Stage
    TexelFormat TextureDimension
}
