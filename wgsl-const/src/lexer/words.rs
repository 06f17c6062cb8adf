//! The words that mean something before any declaration: keywords, reserved words and predeclared
//! names. The table is hashed when this crate is built, and asked once for each distinct spelling.

use crate::base::wide::WINDOW;
use crate::ir::{
    Access, Builtin, Dimension, Generator, Scalar, Shape, Space, TexelFormat, TokenKind, Word,
};

#[inline]
const fn vector(scalar: Scalar, size: u32) -> Word {
    Word::Shaped(scalar, Shape::vector(size))
}

#[inline]
const fn matrix(scalar: Scalar, columns: u32, rows: u32) -> Word {
    Word::Shaped(scalar, Shape::matrix(columns, rows))
}

#[inline]
const fn shape(columns: u32, rows: u32) -> Word {
    Word::Generator(Generator::Shape(Shape::matrix(columns, rows)))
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
        ("sampler", Word::Sampler), ("sampler_comparison", Word::ComparisonSampler),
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

/// The scalar types of wgpu's dialect. The checker refuses them in standard WGSL.
const WGPU_SCALARS: &[Scalar] = &[
    Scalar::I64,
    Scalar::U64,
    Scalar::F64,
    Scalar::I16,
    Scalar::U16,
];

/// Those of wgpu's dialect, for binding arrays and ray queries.
#[rustfmt::skip]
const OF_WGPU: &[(&str, Word)] = {
    use {Generator::*, Word::{Generator as Makes, RayConstant}};
    &[
        ("binding_array", Makes(BindingArray)), ("acceleration_structure", Makes(AccelerationStructure)),
        ("ray_query", Makes(RayQuery)), ("vertex_return", Word::VertexReturn),
        ("RayDesc", Word::RayDesc), ("RayIntersection", Word::RayIntersection),
        ("RAY_FLAG_NONE", RayConstant(0)),
        ("RAY_FLAG_FORCE_OPAQUE", RayConstant(0x1)), ("RAY_FLAG_FORCE_NO_OPAQUE", RayConstant(0x2)),
        ("RAY_FLAG_TERMINATE_ON_FIRST_HIT", RayConstant(0x4)),
        ("RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", RayConstant(0x8)),
        ("RAY_FLAG_CULL_BACK_FACING", RayConstant(0x10)), ("RAY_FLAG_CULL_FRONT_FACING", RayConstant(0x20)),
        ("RAY_FLAG_CULL_OPAQUE", RayConstant(0x40)), ("RAY_FLAG_CULL_NO_OPAQUE", RayConstant(0x80)),
        ("RAY_FLAG_SKIP_TRIANGLES", RayConstant(0x100)), ("RAY_FLAG_SKIP_AABBS", RayConstant(0x200)),
        ("RAY_QUERY_INTERSECTION_NONE", RayConstant(0)), ("RAY_QUERY_INTERSECTION_TRIANGLE", RayConstant(1)),
        ("RAY_QUERY_INTERSECTION_GENERATED", RayConstant(2)), ("RAY_QUERY_INTERSECTION_AABB", RayConstant(3)),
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
const NOTHING: Entry = Entry {
    key: 0,
    tail: 0,
    kind: TokenKind::Ident,
    word: Word::None,
};

/// The entries, each at or after the slot that the remainder of its key gives.
pub static TABLE: [Entry; SLOTS] = {
    let mut table = [NOTHING; SLOTS];
    let mut index = 0;
    while index < TokenKind::COUNT {
        let kind = TokenKind(index as u8);
        if kind.is_keyword() {
            insert(&mut table, kind.name(), kind, Word::None);
        }
        index += 1;
    }
    insert_words(&mut table, PREDECLARED);
    insert_words(&mut table, OF_WGPU);
    let mut scalars = WGPU_SCALARS;
    while let [scalar, rest @ ..] = scalars {
        insert(
            &mut table,
            scalar.name(),
            TokenKind::Ident,
            vector(*scalar, 1),
        );
        scalars = rest;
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
    let bytes = spelling.as_bytes();
    let (key, tail) = match bytes.len() {
        ..=WINDOW => (key(bytes), 0),
        _ => {
            let (head, tail) = bytes.split_at(WINDOW);
            (key(head), key(tail))
        }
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

#[inline]
const fn insert_words(table: &mut [Entry; SLOTS], mut words: &[(&'static str, Word)]) {
    while let [(spelling, word), rest @ ..] = words {
        insert(table, spelling, TokenKind::Ident, *word);
        words = rest;
    }
}

/// At most sixteen bytes as a number, the first lowest.
#[inline]
pub const fn key(mut bytes: &[u8]) -> u128 {
    let mut key = 0;
    while let [rest @ .., last] = bytes {
        key = key << 8_u32 | *last as u128;
        bytes = rest;
    }
    key
}

/// The entry of `$table`, which is [`TABLE`], for a spelling, by the keys of its first sixteen bytes
/// and of the next, if it is that long. An entry that means nothing stands for no entry.
macro_rules! find {
    ($table:ident, $key:ident $(, $tail:ident)?) => {{
        let mut slot = ($key % const { $crate::lexer::words::SLOTS as u128 }) as usize;
        loop {
            let entry = &$table[slot];
            match entry.key {
                0 => break entry,
                key if key == $key $(&& entry.tail == $tail)? => break entry,
                _ => slot = (slot + 1) % $crate::lexer::words::SLOTS,
            }
        }
    }};
}
pub(super) use find;

/// `find!` for a spelling of any length.
#[inline]
pub const fn look_up(key: u128, tail: u128) -> &'static Entry {
    find!(TABLE, key, tail)
}
