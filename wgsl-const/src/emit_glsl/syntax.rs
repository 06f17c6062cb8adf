//! GLSL's templates, apart from those of `operators` and `builtins`, and its own holes.

use super::helpers::Helper;
use super::{builtins, operators};
use crate::base::support::spelled;
use crate::emit_text::{Grammar, Rank, Syntax, syntax};

pub const GRAMMAR: Grammar = Grammar {
    syntax: SYNTAX,
    own: Form::ROWS,
    unary: operators::UNARY,
    binary: operators::BINARY,
    conversions: operators::CONVERSIONS,
    builtins: builtins::ROWS,
    lacks_builtins: true,
    holes: Own::NAMES,
    helper_prefix: "",
    helpers: Helper::NAMES,
};

spelled! {
    /// A hole that `answers` fills.
    pub enum Own {
        // The zero of the subject's type, and of the function's result.
        Zero = "zero", NoResult = "noresult",
        // How many parts the first operand has; the length of the subject's first argument.
        Bound = "bound", Size = "size",
        // An operand of the subject, as a vector if the subject is one.
        WideLeft = "wideleft", WideRight = "wideright",
        // Whole expressions or statements, which depend on types, the version or the entry point.
        Store = "store", Bitcast = "bitcast", Versioned = "versioned", Discard = "discard",
        // Notes that the entry point has a barrier for buffers or textures.
        Coherent = "coherent",
        // The function that loads the subject from words, or stores to the first operand.
        Loader = "loader", Storer = "storer",
        // The first operand's offset in words; the terms of that which are not constant; and the
        // words between the subject and the next part of its base.
        Offset = "offset", Terms = "terms", Stride = "stride",
        // The atomic that is the subject's first argument.
        Atomic = "atomic",
        // The value in the place that is its first argument.
        UniformLoad = "uniformload",
        // A whole texture call, and its parts.
        Call = "texturecall", Function = "function", Unit = "unit", Position = "position",
        Detail = "detail", Shift = "shift", Last = "last", Depth = "depth",
        Reference = "reference", Scratch = "scratch", Texel = "texel", Level = "level",
        Limit = "limit",
    }
}

#[rustfmt::skip]
const SYNTAX: &[(Syntax, Rank, &str)] = {
    use {Rank::Postfix, Syntax::*};
    &[
        (Bitcast, Postfix, "$bitcast"),
        (Zero, Postfix, "$zero"),
        (OrderedClamp, Postfix, "clamp($0, $1, $2)"),
        (SelectWhole, Postfix, "@select<T>($0, $1, $B($2))"),
        (Texture, Postfix, "$texturecall"),

        (Unpack, Postfix, "$loader($offset)"),
        (ClampedIndex, Postfix, "$base:postfix[@index($index, $bound)]"),
        (ClampedElement, Postfix, "$base:postfix[@index($index, $bound)]"),
        (SharedAssign, Postfix, "$store"),

        // `const` would ask for a constant expression.
        (Let, Postfix, "$T $name = $operand;"),
        (Temporary, Postfix, "$T $temporary = $operand;$named"),
        (ZeroVar, Postfix, "$T $name = $zero;"),
        (Table, Postfix, "const $T $name = $parts;"),
        (Ignore, Postfix, "$operand;"),
        (CountedLoop, Postfix, "for (uvec2 $name = uvec2(0u); @count_turn($name);$update) {"),
        (CountedWhile, Postfix, "for (uvec2 $name = uvec2(0u); @count_turn($name) && $condition:comparison;$update) {"),
        (UnreachedReturn, Postfix, "return $noresult;"),
        (Discard, Postfix, "$discard;"),
        (MaskedDiscard, Postfix, "$discard;"),
        (MaskedAtomic, Postfix, "$T $temporary = _discarded ? $T(0) : $operand;$named"),
        (MaskedExchange, Postfix, "$T $temporary = $T(0, true);\nif (!_discarded) $again = $operand;$named"),
    ]
};

syntax! {
    /// A template that only this module uses.
    pub enum Form from (Syntax::ROWS.len()) {
        Initialiser = " = $operand;",
        IntToFloat = "intBitsToFloat($operand)",
        UintToFloat = "uintBitsToFloat($operand)",
        FloatToInt = "floatBitsToInt($operand)",
        FloatToUint = "floatBitsToUint($operand)",

        RawStore = "$storer($offset, $source)",
        OutputStore = "$storer(0u, $source)",
        Word = "[$offset]",
        Term = " + uint($index)$stride$terms",
        ClampedTerm = " + @index($index, $bound)$stride$terms",
        ViewOffset = " = @view_offset(uint($operand), ",

        // The builtins that ES 3.10 has, each after what stands in for it in ES 3.00.
        OwnBitCount = "$T(@bit_count<T>($0))",
        BitCount = "$T(bitCount($0))",
        OwnFindMsb = "$T(@find_msb<T>($0))",
        FindMsb = "$T(findMSB($0))",
        OwnFindLsb = "$T(@find_lsb<T>($0))",
        FindLsb = "$T(findLSB($0))",
        OwnLeadingZeros = "@leading_zeros<T>($0)",
        LeadingZeros = "$T(31 - findMSB($U($0)))",
        OwnTrailingZeros = "$T(min($U(@find_lsb<T>($0)), 32u))",
        TrailingZeros = "$T(min($U(findLSB($0)), 32u))",
        OwnReverse = "@reverse_bits<T>($0)",
        Reverse = "bitfieldReverse($0)",
        OwnLdexp = "@ldexp<T>($0, $1)",
        Ldexp = "ldexp($0, $1)",
        OwnPackSnorm = "@pack_bytes(uvec4(ivec4(floor(0.5 + 127.0 * clamp($0, -1.0, 1.0)))))",
        PackSnorm = "packSnorm4x8($0)",
        OwnPackUnorm = "@pack_bytes(uvec4(0.5 + 255.0 * clamp($0, 0.0, 1.0)))",
        PackUnorm = "packUnorm4x8($0)",
        OwnUnpackSnorm = "max(vec4(@signed_bytes($0)) / 127.0, -1.0)",
        UnpackSnorm = "unpackSnorm4x8($0)",
        OwnUnpackUnorm = "(vec4(@bytes($0)) / 255.0)",
        UnpackUnorm = "unpackUnorm4x8($0)",

        Argument = ", $operand",
        Arguments = ", $first, $second",
        IntArgument = ", int($operand)",
        UintArgument = ", uint($operand)",
        FloatArgument = ", float($operand)",
        Bias = ", clamp($operand, -16.0, 15.99)",
        LevelArgument = ", int(@index($operand, $limit))",
        Line = "vec2($operand, 0.5)",
        Join3 = "vec3($first, $second)",
        Join4 = "vec4($first, $second$reference)",
        JoinKept = "vec4($scratch = $first, $second$reference)",
        TexelOfLine = "ivec2($operand, 0)",
        Texel2 = "ivec2($operand)",
        Texel3 = "ivec3($operand)",
        TexelOfLayer = "ivec3($first, $second)",
        Sample = "$function($unit, $position$detail$shift$last)$depth",
        SampleInside = "@sample_inside($unit, $operand)",
        Fetch = "texelFetch($unit, @inside($texel, textureSize($unit, 0)), 0)$depth",
        FetchLevel = "@fetch($unit, $texel$level)$depth",
        FetchSample = "texelFetch($unit, @inside($texel, textureSize($unit))$level)$depth",
        FetchedLevel = ", @index($operand, $limit)",
        Size = "$T(textureSize($unit$level))",
        Layers = "uint(textureSize($unit, 0).z)",
        Count = "$limit",
        ImageLoad = "imageLoad($unit, $texel)",
        ImageStore = "imageStore($unit, $texel, $operand)",
        ImageSize = "$T(imageSize($unit))",
        ImageLayers = "uint(imageSize($unit).z)",
        OutputTexel = "_write($operand)",
        OutputSize = "_output_size",
    }
}
