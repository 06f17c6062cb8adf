//! The shaders of the built-in operations, and the blocks that they read.

use bytemuck::{Pod, Zeroable};
use wgsl_const::{Package, Shader, assert_layout, host_struct, package, shader};

static KERNELS: Package = package!(
    "kernels",
    "../shaders",
    [
        "cover.wesl",
        "dot.wesl",
        "elementwise.wesl",
        "lanes.wesl",
        "scalars.wesl",
        "sparse.wesl"
    ]
);

pub static COVER: Shader = shader!(root = "kernels::cover", packages = &[&KERNELS], native);
pub static DOT: Shader = shader!(root = "kernels::dot", packages = &[&KERNELS], native);
pub static ELEMENTWISE: Shader = shader!(
    root = "kernels::elementwise",
    packages = &[&KERNELS],
    native
);
pub static SCALARS: Shader = shader!(root = "kernels::scalars", packages = &[&KERNELS], native);
pub static SPARSE: Shader = shader!(root = "kernels::sparse", packages = &[&KERNELS], native);

/// A `const` of the shader.
pub const fn constant(shader: &Shader, name: &str) -> u32 {
    shader.reflection().constant(name).value().to_u32()
}

/// Declares an enum whose variants have the values of constants in `scalars.wesl`.
macro_rules! codes {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $constant:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u32)]
        pub enum $name { $($variant = constant(&SCALARS, $constant),)* }
    };
}

codes! {
    /// What an [`Instruction`] does.
    Code {
        Copy = "COPY", Select = "SELECT", Add = "ADD", Subtract = "SUBTRACT", Multiply = "MULTIPLY",
        Divide = "DIVIDE", Min = "MIN", Max = "MAX", Negate = "NEGATE", Less = "LESS",
        LessOrEqual = "LESS_OR_EQUAL", Equal = "EQUAL", ToF32 = "TO_F32", ToI32 = "TO_I32",
        ToU32 = "TO_U32", SquareRoot = "SQUARE_ROOT", And = "AND", Or = "OR", Not = "NOT",
        Sum = "SUM", Gate = "GATE",
    }
}

codes! {
    /// How a word is read.
    Word { F32 = "F32", I32 = "I32", U32 = "U32", }
}

/// Declares a block, and fails the build unless it matches the shader's struct.
macro_rules! block {
    ($name:ident = $shader:ident[$wgsl:literal] { $($field:ident: $type:ty),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
        #[repr(C)]
        pub struct $name { $(pub $field: $type),* }

        host_struct!($name { $($field),* });
        assert_layout!($shader, $wgsl, $name);
    };
}

block!(Instruction = SCALARS["Instruction"] {
    code: u32, number: u32, guard: u32, result: u32, a: u32, b: u32, c: u32,
});
block!(Launch = SCALARS["Launch"] { count: u32, others: [u32; 3], count_if_open: u32 });
block!(Operand = ELEMENTWISE["Operand"] { first: u32, step: u32, is_in_output: u32, _padding: u32 });
block!(ElementwiseParams = ELEMENTWISE["params"] {
    factor: Operand, source: Operand, addend: Operand, first: u32, len: u32, multiplies: u32,
    _padding: u32,
});
block!(DotParams = DOT["params"] {
    first_left: u32, first_right: u32, first_register: u32, len: u32, stride: u32, first_square: u32,
    _padding: [u32; 2],
});
block!(SparseParams = SPARSE["params"] {
    rows: u32, tiles: u32, entry: u32, entries: u32, column: u32, columns: u32, first_start: u32,
    first_end: u32, first_column: u32, first_value: u32, first_source: u32, first_output: u32,
    adds: u32, _padding: [u32; 3],
});
