//! The names that a shader cannot keep in MSL. Metal's library is only ever named through `metal::`,
//! so its names are not reserved.

use crate::base::wide::{Piece, Text, piece};
use crate::emit_text::{Reserved, write_function_name};
use crate::ir::{FunctionId, Module};

/// C++'s and Metal's words, less those that WGSL reserves too, and the lower-case names that Metal
/// declares outside its namespace. Only the first fifteen bytes of a name are compared.
const WORDS: &[&str] = &[
    "and",
    "and_eq",
    "as_type",
    "assert",
    "bitand",
    "bitor",
    "char16_t",
    "char32_t",
    "char8_t",
    "compl",
    "complex",
    "constant",
    "defined",
    "device",
    "fragment",
    "imaginary",
    "int16_t",
    "int32_t",
    "int64_t",
    "int8_t",
    "intmax_t",
    "intptr_t",
    "kernel",
    "main",
    "metal",
    "not",
    "not_eq",
    "nullptr_t",
    "object_data",
    "offsetof",
    "or",
    "or_eq",
    "private",
    "ptrdiff_t",
    "ray_data",
    "signed",
    "simd",
    "size_t",
    "thread",
    "threadgroup",
    "threadgroup_ima",
    "uint16_t",
    "uint32_t",
    "uint64_t",
    "uint8_t",
    "uintmax_t",
    "uintptr_t",
    "unsigned",
    "vec",
    "vertex",
    "void",
    "wchar_t",
    "xor",
    "xor_eq",
];
/// Each is reserved with every width, also after `packed_` and `vector_`.
const SCALARS: &[&str] = &[
    "bfloat", "bool", "char", "double", "float", "half", "int", "llong", "long", "quad", "short",
    "uchar", "uint", "ullong", "ulong", "ushort",
];
const WIDTHS: &[Piece] = &[
    Piece::EMPTY,
    piece!("2"),
    piece!("3"),
    piece!("4"),
    piece!("8"),
    piece!("16"),
];
/// Functions of Metal's library that WGSL does not have. Like those that it has, they can be found
/// through an argument's type, which would make a call of the user's function ambiguous.
const LIBRARY: &[&str] = &[
    "clz",
    "copysign",
    "ctz",
    "dfdx",
    "dfdy",
    "extract_bits",
    "fabs",
    "faceforward",
    "fmax",
    "fmin",
    "fmod",
    "insert_bits",
    "is_null_texture",
    "isnan",
    "popcount",
    "reverse_bits",
    "rint",
    "rsqrt",
];

pub static RESERVED: Reserved = {
    let mut reserved = Reserved::NONE;
    reserved.add_all(WORDS);
    reserved.add_all(LIBRARY);
    let mut scalars = SCALARS;
    while let [scalar, rest @ ..] = scalars {
        let mut widths = WIDTHS;
        while let [width, later @ ..] = widths {
            let name = Piece::new(scalar).join(*width);
            reserved.add(name);
            reserved.add(piece!("packed_").join(name));
            reserved.add(piece!("vector_").join(name));
            widths = later;
        }
        scalars = rest;
    }
    reserved
};

/// Writes the name that an entry point has in MSL.
#[inline]
pub const fn write_entry_name(module: &Module, entry: FunctionId, text: &mut Text) {
    write_function_name(&RESERVED, module, entry, text);
}
