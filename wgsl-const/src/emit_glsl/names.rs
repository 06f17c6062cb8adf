//! The names that a shader cannot keep in GLSL, and those that are made from a shader's.

use super::Emitter;
use crate::base::wide::{Piece, piece};
use crate::emit_text::Reserved;
use crate::ir::diagnostic::{Diagnostic, Place};
use crate::ir::{Global, NameId, TokenId};

/// The bytes of a name that GLSL takes, less what may be added to it.
const MAX_NAME_BYTES: usize = 1000;

/// The keywords and reserved words of GLSL ES and of the extensions that compilers know, less those
/// that WGSL reserves too. Then the builtin functions: a variable of such a name would hide one, and
/// a function may not overload it. Only the first fifteen bytes of a name are compared.
const WORDS: &str = "\
    atomic_uint bool buffer centroid defined double fixed flat float half in inout input int \
    invariant long main packed row_major out output sample short smooth superp uint uniform unsigned void \
    bvec2 bvec3 bvec4 dvec2 dvec3 dvec4 fvec2 fvec3 fvec4 hvec2 hvec3 hvec4 ivec2 ivec3 ivec4 \
    uvec2 uvec3 uvec4 vec2 vec3 vec4 sampler sampler3DRect samplerExternal samplerShadow \
    subpassInput subpassInputMS yuvCscStandardE itu_601 itu_601_full_ra itu_709 \
    abs acos acosh all any asin asinh atan atanh ceil clamp cos cosh cross degrees determinant \
    distance dot equal exp exp2 faceforward floor fma fract frexp greaterThan greaterThanEqua \
    inverse inversesqrt isinf isnan ldexp length lessThan lessThanEqual log log2 matrixCompMult \
    max min mix modf normalize not notEqual outerProduct pow radians reflect refract round \
    roundEven sign sin sinh smoothstep sqrt step tan tanh transpose trunc \
    floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat bitCount bitfieldExtract \
    bitfieldInsert bitfieldReverse findLSB findMSB imulExtended uaddCarry umulExtended usubBorrow \
    packHalf2x16 packSnorm2x16 packSnorm4x8 packUnorm2x16 packUnorm4x8 unpackHalf2x16 \
    unpackSnorm2x16 unpackSnorm4x8 unpackUnorm2x16 unpackUnorm4x8 dFdx dFdy fwidth \
    interpolateAtCe interpolateAtOf interpolateAtSa \
    texelFetch texelFetchOffse texture textureGather textureGatherOf textureGrad textureGradOffs \
    textureLod textureLodOffse textureOffset textureProj textureProjGrad textureProjLod \
    textureProjLodO textureProjOffs textureSize texture2DLod texture2DProj texture2DProjLo \
    textureCubeLod imageLoad imageSize imageStore imageAtomicAdd imageAtomicAnd imageAtomicComp \
    imageAtomicExch imageAtomicMax imageAtomicMin imageAtomicOr imageAtomicXor \
    atomicAdd atomicAnd atomicCompSwap atomicCounter atomicCounterDe atomicCounterIn \
    atomicExchange atomicMax atomicMin atomicOr atomicXor barrier groupMemoryBarr memoryBarrier \
    memoryBarrierAt memoryBarrierBu memoryBarrierIm memoryBarrierSh ";

/// Each word of the first list is reserved with each of the second after it.
const PRODUCTS: [(&str, &str); 2] = [
    ("mat dmat ", "2 3 4 2x2 2x3 2x4 3x2 3x3 3x4 4x2 4x3 4x4 "),
    (
        "sampler isampler usampler image iimage uimage texture itexture utexture ",
        "1D 1DArray 1DShadow 1DArrayShadow 2D 2DArray 2DShadow 2DArrayShadow 2DMS 2DMSArray 2DRect \
        2DRectShadow 3D Buffer Cube CubeArray CubeShadow CubeArrayShadow ",
    ),
];

/// Adds the first word of `words`, which a space ends, to `start`, as far as a piece has room.
#[inline]
const fn join_word(mut start: Piece, mut words: &[u8]) -> (Piece, &[u8]) {
    while let [byte, rest @ ..] = words {
        words = rest;
        match *byte {
            b' ' => break,
            _ if start.len() == Piece::CAPACITY => {}
            byte => start = start.join(Piece::of_byte(byte)),
        }
    }
    (start, words)
}

#[inline]
const fn reserve(reserved: &mut Reserved, start: Piece, words: &str) {
    let mut words = words.as_bytes();
    while let [_, ..] = words {
        let (name, rest) = join_word(start, words);
        reserved.add(name);
        words = rest;
    }
}

pub static RESERVED: Reserved = {
    let mut reserved = Reserved::NONE;
    reserve(&mut reserved, Piece::EMPTY, WORDS);
    let mut products = PRODUCTS.as_slice();
    while let [(starts, ends), later @ ..] = products {
        let mut starts = starts.as_bytes();
        while let [_, ..] = starts {
            let (start, rest) = join_word(Piece::EMPTY, starts);
            reserve(&mut reserved, start, ends);
            starts = rest;
        }
        products = later;
    }
    reserved
};

/// Whether no suffix would make `name` safe. GLSL reserves two underscores in a row and some
/// prefixes, and the names that are made here begin with one.
#[inline]
const fn needs_escape(mut name: &[u8]) -> bool {
    if let [b'_', ..]
    | [.., b'_']
    | [b'g', b'l', b'_', ..]
    | [b'w', b'e', b'b', b'g', b'l', b'_', ..] = name
    {
        return true;
    }
    // Of two in a row, one has an odd index.
    while let [before, byte, rest @ ..] = name {
        if *byte == b'_' && (*before == b'_' || matches!(rest, [b'_', ..])) {
            return true;
        }
        name = rest;
    }
    false
}

/// Whether `piece` has an underscore.
#[inline]
const fn has_underscore(Piece(bytes): Piece) -> bool {
    const ONES: u128 = u128::MAX / 0xff;
    let others = bytes ^ const { ONES * b'_' as u128 };
    (others + const { ONES * 0x7f }) | others | const { ONES * 0x7f } != u128::MAX
}

impl Emitter<'_> {
    /// Has the names escaped that need it, and refuses one that is too long.
    #[inline]
    pub(super) const fn escape_names(&mut self) -> Result<(), Diagnostic> {
        let lexed = &self.module.lexed;
        let (mut names, mut id, mut any) = (lexed.names, 0, false);
        while let [name, rest @ ..] = names {
            // A piece that is not ASCII could overflow the sum, and is escaped anyway.
            let is_ascii = name.piece.0 & const { u128::MAX / 0xff * 0x80 } == 0;
            if name.piece.0 == 0 || is_ascii && has_underscore(name.piece) {
                let spelling = lexed.spelling(NameId(id));
                let escapes = needs_escape(spelling);
                if escapes {
                    self.out.escape(NameId(id));
                    any = true;
                }
                if name.len as usize > MAX_NAME_BYTES / 3
                    && (escapes || !spelling.is_ascii() || name.len as usize > MAX_NAME_BYTES)
                {
                    return Err(self.too_long(NameId(id)));
                }
            }
            (names, id) = (rest, id + 1);
        }
        if any {
            self.out.name_variables_again();
        }
        Ok(())
    }

    #[inline]
    const fn too_long(&self, name: NameId) -> Diagnostic {
        let (tokens, mut at) = (self.module.lexed.tokens, 0);
        while !tokens[at].kind.has_name() || tokens[at].name.0 != name.0 {
            at += 1;
        }
        let token = TokenId(at as u32);
        let what = "bytes in a name of GLSL, where an escaped one takes three for each";
        Diagnostic::over_limit(Place::Tokens(token, token), MAX_NAME_BYTES, what)
            .help("shorten the name")
    }

    /// Writes `prefix` and then the name of `global`.
    #[inline]
    pub(super) const fn put_derived_name(&mut self, prefix: Piece, global: &Global) {
        self.out.text.put(prefix);
        if !self.out.is_escaped(global.name) {
            self.out.text.put(piece!("_"));
        }
        self.out.put_value(global.value.0);
    }

    /// Writes the name of a combined sampler. It depends on nothing but the two variables, so it is
    /// the same in every stage of a program.
    #[inline]
    pub(super) const fn put_pair_name(&mut self, texture: &Global, sampler: &Global) {
        if self.is_simple(texture.name) && self.is_simple(sampler.name) {
            self.out
                .put_value_after(piece!("_sample_"), texture.value.0);
            return self.out.put_value_after(piece!("_with_"), sampler.value.0);
        }
        let text = &mut self.out.text;
        text.put_pair(piece!("_texture"), Piece::decimal(texture.group));
        text.put_pair(piece!("_"), Piece::decimal(texture.binding));
        text.put_pair(piece!("_sampler"), Piece::decimal(sampler.group));
        text.put_pair(piece!("_"), Piece::decimal(sampler.binding));
    }

    /// Whether a name is short and kept as it is, and leaves no doubt where `_with_` stands.
    #[inline]
    const fn is_simple(&self, name: NameId) -> bool {
        let mut rest = self.module.lexed.spelling(name);
        if !self.out.is_kept(name) || rest.len() > MAX_NAME_BYTES / 4 {
            return false;
        }
        while let [_, later @ ..] = rest {
            if let [b'w', b'i', b't', b'h', ..] = rest {
                return false;
            }
            rest = later;
        }
        true
    }
}
