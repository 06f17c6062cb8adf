//! The words that mean something before any declaration: keywords, reserved words and predeclared
//! names. The table is hashed when this crate is built, and asked once for each distinct spelling.

use super::TokenKind;
use crate::ir::{Access, Builtin, Dimension, Scalar, Space, TexelFormat, TypeId};

/// A predeclared name that makes a type from a template list.
#[derive(Clone, Copy, Debug)]
pub enum Generator {
    /// `vecN` or `matCxR`, by its shape: the low bits of a [`TypeId`].
    Shape(u8),
    /// `array`
    Array,
    /// `atomic`
    Atomic,
    /// `ptr`
    Pointer,
    /// `buffer`, which is a type by itself too.
    Buffer,
    /// `texture_2d` and its like.
    SampledTexture(Dimension),
    /// `texture_multisampled_2d`
    MultisampledTexture,
    /// `texture_storage_2d` and its like.
    StorageTexture(Dimension),
}

/// What a spelling means unless a declaration hides that.
#[derive(Clone, Copy, Debug)]
pub enum Word {
    /// Nothing.
    None,
    /// A builtin function.
    Builtin(Builtin),
    /// A type with a fixed id.
    Type(u8),
    /// `texture_depth_2d` and its like.
    DepthTexture(Dimension),
    /// `texture_depth_multisampled_2d`
    DepthMultisampledTexture,
    /// `texture_external`
    ExternalTexture,
    /// A type generator.
    Generator(Generator),
    /// An address space, with its default access mode.
    Space(Space),
    /// An access mode.
    Access(Access),
    /// A texel format.
    Format(TexelFormat),
}

#[inline]
const fn vector(scalar: Scalar, size: u32) -> Word {
    Word::Type(TypeId::vector(scalar, size).0 as u8)
}

#[inline]
const fn matrix(scalar: Scalar, columns: u32, rows: u32) -> Word {
    Word::Type(TypeId::matrix(scalar, columns, rows).0 as u8)
}

#[inline]
const fn shape(columns: u8, rows: u8) -> Word {
    Word::Generator(Generator::Shape((columns - 1) * 4 + rows - 1))
}

/// The predeclared names other than builtins and texel formats.
#[rustfmt::skip]
pub const PREDECLARED: &[(&str, Word)] = {
    use {Dimension::*, Generator::*, Scalar::*, Word::Generator as Makes};
    &[
        ("bool", vector(Bool, 1)), ("i32", vector(I32, 1)), ("u32", vector(U32, 1)),
        ("f32", vector(F32, 1)), ("f16", vector(F16, 1)),
        ("vec2", shape(1, 2)), ("vec3", shape(1, 3)), ("vec4", shape(1, 4)),
        ("vec2i", vector(I32, 2)), ("vec3i", vector(I32, 3)), ("vec4i", vector(I32, 4)),
        ("vec2u", vector(U32, 2)), ("vec3u", vector(U32, 3)), ("vec4u", vector(U32, 4)),
        ("vec2f", vector(F32, 2)), ("vec3f", vector(F32, 3)), ("vec4f", vector(F32, 4)),
        ("vec2h", vector(F16, 2)), ("vec3h", vector(F16, 3)), ("vec4h", vector(F16, 4)),
        ("mat2x2", shape(2, 2)), ("mat2x2f", matrix(F32, 2, 2)), ("mat2x2h", matrix(F16, 2, 2)),
        ("mat2x3", shape(2, 3)), ("mat2x3f", matrix(F32, 2, 3)), ("mat2x3h", matrix(F16, 2, 3)),
        ("mat2x4", shape(2, 4)), ("mat2x4f", matrix(F32, 2, 4)), ("mat2x4h", matrix(F16, 2, 4)),
        ("mat3x2", shape(3, 2)), ("mat3x2f", matrix(F32, 3, 2)), ("mat3x2h", matrix(F16, 3, 2)),
        ("mat3x3", shape(3, 3)), ("mat3x3f", matrix(F32, 3, 3)), ("mat3x3h", matrix(F16, 3, 3)),
        ("mat3x4", shape(3, 4)), ("mat3x4f", matrix(F32, 3, 4)), ("mat3x4h", matrix(F16, 3, 4)),
        ("mat4x2", shape(4, 2)), ("mat4x2f", matrix(F32, 4, 2)), ("mat4x2h", matrix(F16, 4, 2)),
        ("mat4x3", shape(4, 3)), ("mat4x3f", matrix(F32, 4, 3)), ("mat4x3h", matrix(F16, 4, 3)),
        ("mat4x4", shape(4, 4)), ("mat4x4f", matrix(F32, 4, 4)), ("mat4x4h", matrix(F16, 4, 4)),
        ("array", Makes(Array)), ("atomic", Makes(Atomic)), ("ptr", Makes(Pointer)),
        ("buffer", Makes(Buffer)),
        ("sampler", Word::Type(TypeId::SAMPLER.0 as u8)),
        ("sampler_comparison", Word::Type(TypeId::SAMPLER_COMPARISON.0 as u8)),
        ("texture_1d", Makes(SampledTexture(D1))),
        ("texture_2d", Makes(SampledTexture(D2))),
        ("texture_2d_array", Makes(SampledTexture(D2Array))),
        ("texture_3d", Makes(SampledTexture(D3))),
        ("texture_cube", Makes(SampledTexture(Cube))),
        ("texture_cube_array", Makes(SampledTexture(CubeArray))),
        ("texture_multisampled_2d", Makes(MultisampledTexture)),
        ("texture_storage_1d", Makes(StorageTexture(D1))),
        ("texture_storage_2d", Makes(StorageTexture(D2))),
        ("texture_storage_2d_array", Makes(StorageTexture(D2Array))),
        ("texture_storage_3d", Makes(StorageTexture(D3))),
        ("texture_depth_2d", Word::DepthTexture(D2)),
        ("texture_depth_2d_array", Word::DepthTexture(D2Array)),
        ("texture_depth_cube", Word::DepthTexture(Cube)),
        ("texture_depth_cube_array", Word::DepthTexture(CubeArray)),
        ("texture_depth_multisampled_2d", Word::DepthMultisampledTexture),
        ("texture_external", Word::ExternalTexture),
        ("function", Word::Space(Space::Function)), ("private", Word::Space(Space::Private)),
        ("workgroup", Word::Space(Space::Workgroup)), ("uniform", Word::Space(Space::Uniform)),
        ("storage", Word::Space(Space::StorageRead)), ("immediate", Word::Space(Space::Immediate)),
        ("read", Word::Access(Access::Read)), ("write", Word::Access(Access::Write)),
        ("read_write", Word::Access(Access::ReadWrite)),
    ]
};

#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "NULL", "Self", "abstract", "active", "alignas", "alignof", "as", "asm", "asm_fragment",
    "async", "attribute", "auto", "await", "become", "cast", "catch", "class", "co_await",
    "co_return", "co_yield", "coherent", "column_major", "common", "compile", "compile_fragment",
    "concept", "const_cast", "consteval", "constexpr", "constinit", "crate", "debugger", "decltype",
    "delete", "demote", "demote_to_helper", "do", "dynamic_cast", "enum", "explicit", "export",
    "extends", "extern", "external", "fallthrough", "filter", "final", "finally", "friend", "from",
    "fxgroup", "get", "goto", "groupshared", "highp", "impl", "implements", "import", "inline",
    "instanceof", "interface", "layout", "lowp", "macro", "macro_rules", "match", "mediump", "meta",
    "mod", "module", "move", "mut", "mutable", "namespace", "new", "nil", "noexcept", "noinline",
    "nointerpolation", "non_coherent", "noncoherent", "noperspective", "null", "nullptr", "of",
    "operator", "package", "packoffset", "partition", "pass", "patch", "pixelfragment", "precise",
    "precision", "premerge", "priv", "protected", "pub", "public", "readonly", "ref", "regardless",
    "register", "reinterpret_cast", "require", "resource", "restrict", "self", "set", "shared",
    "sizeof", "smooth", "snorm", "static", "static_assert", "static_cast", "std", "subroutine",
    "super", "target", "template", "this", "thread_local", "throw", "trait", "try", "type",
    "typedef", "typeid", "typename", "typeof", "union", "unless", "unorm", "unsafe", "unsized",
    "use", "using", "varying", "virtual", "volatile", "wgsl", "where", "with", "writeonly", "yield",
];

/// One entry of the hashed table.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The [`key`] of the spelling, or 0 in a free slot.
    pub key: u128,
    /// The key of what follows the first sixteen bytes.
    tail: u128,
    /// The kind of its tokens.
    pub kind: TokenKind,
    /// Its meaning.
    pub word: Word,
}

pub const SLOTS: usize = 2039;

/// The entry of a spelling that means nothing, and of a free slot.
pub static NOTHING: Entry = Entry {
    key: 0,
    tail: 0,
    kind: TokenKind::Ident,
    word: Word::None,
};

/// The entries, each at or after the slot that the remainder of its key gives.
pub static TABLE: [Entry; SLOTS] = {
    let mut table = [NOTHING; SLOTS];
    let mut index = TokenKind::Underscore.0 as usize;
    while index <= TokenKind::While.0 as usize {
        insert(
            &mut table,
            TokenKind::NAMES[index],
            TokenKind(index as u8),
            Word::None,
        );
        index += 1;
    }
    let mut predeclared = PREDECLARED;
    while let [(spelling, word), rest @ ..] = predeclared {
        insert(&mut table, spelling, TokenKind::Ident, *word);
        predeclared = rest;
    }
    let mut builtins = Builtin::ALL;
    while let [builtin, rest @ ..] = builtins {
        insert(
            &mut table,
            builtin.name(),
            TokenKind::Ident,
            Word::Builtin(*builtin),
        );
        builtins = rest;
    }
    let mut formats = TexelFormat::ALL;
    while let [format, rest @ ..] = formats {
        insert(
            &mut table,
            format.name(),
            TokenKind::Ident,
            Word::Format(*format),
        );
        formats = rest;
    }
    let mut reserved = RESERVED;
    while let [spelling, rest @ ..] = reserved {
        insert(&mut table, spelling, TokenKind::Reserved, Word::None);
        reserved = rest;
    }
    table
};

#[inline]
const fn insert(table: &mut [Entry; SLOTS], spelling: &'static str, kind: TokenKind, word: Word) {
    let (key, tail) = match spelling.as_bytes().split_at_checked(16) {
        Some((head, tail)) => (key(head), key(tail)),
        None => (key(spelling.as_bytes()), 0),
    };
    let mut slot = (key % SLOTS as u128) as usize;
    while table[slot].key != 0 {
        slot = (slot + 1) % SLOTS;
    }
    table[slot] = Entry {
        key,
        tail,
        kind,
        word,
    };
}

/// At most sixteen bytes as a number, the first lowest.
#[inline]
const fn key(mut bytes: &[u8]) -> u128 {
    let mut key = 0;
    while let [rest @ .., last] = bytes {
        (key, bytes) = (key << 8 | *last as u128, rest);
    }
    key
}

/// The entry for a spelling, by the keys of its first and second sixteen bytes. No word has 32
/// bytes, so a longer spelling matches none. An entry that means nothing stands for no entry.
#[inline]
pub const fn look_up(key: u128, tail: u128) -> &'static Entry {
    let mut slot = (key % const { SLOTS as u128 }) as usize;
    loop {
        let entry = &TABLE[slot];
        if entry.key == 0 || entry.key == key && entry.tail == tail {
            return entry;
        }
        slot = (slot + 1) % SLOTS;
    }
}
