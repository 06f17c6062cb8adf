//! HLSL's templates, apart from those of `operators` and `builtins`, and its own holes.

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
    holes: Own::NAMES,
    lacks_builtins: true,
    helper_prefix: "",
    helpers: Helper::NAMES,
};

spelled! {
    /// A hole that `answers` fills.
    pub enum Own {
        // Of the place that is the first operand: its offset in bytes, the terms of that which
        // remain, its value, and a store to it from the second operand.
        Address = "address", Terms = "terms", Load = "load", Store = "store",
        // The start of a call that assigns the first operand, a column or component; and the same
        // where it is the column of such a component.
        Part = "part", Column = "column",
        // The subject, an array that the first operand lies in, which is left out of that operand
        // from `$hide` to `$show`. The latter also writes the type of that operand.
        Array = "array", Hide = "hide", Show = "show",
        // The attribute of the subject, a loop.
        Loop = "loop",
        // The subject, an array, structure or `bitcast`; the first operand as a temporary.
        Construct = "construct", Bitcast = "bitcast", Kept = "kept",
        // The zero of the subject's type.
        Zero = "zero",
        // The function that turns an entry point's result into its output.
        Finish = "finish",
        // An atomic operation, likewise where writes are masked, its place, and its end.
        Atomic = "atomic", MaskedAtomic = "maskedatomic", Target = "target", Done = "done",
        // The intrinsic of an atomic operation, up to its parenthesis.
        Interlocked = "interlocked",
        // The value in the place that is the subject's first argument.
        Pointee = "pointee",
        // A whole texture call, and its arguments. Each optional one has its leading comma.
        Call = "texturecall", Sampler = "sampler", At = "at", Layer = "layer", Level = "level",
        Option = "option", Offset = "offset", Texel = "texel", TexelAt = "texelat",
        // The channel of a gather, and the function that measures a texture.
        Channel = "channel", Size = "size",
    }
}

#[rustfmt::skip]
const SYNTAX: &[(Syntax, Rank, &str)] = {
    use {Rank::{Postfix, Prefix}, Syntax::*};
    &[
        (Splat, Prefix, "($T)$operand:prefix"),
        (Bitcast, Postfix, "$bitcast"),
        (Zero, Prefix, "$zero"),
        (MakeArray, Postfix, "$construct"),
        (MakeStruct, Postfix, "$construct"),
        (OrderedClamp, Postfix, "clamp($0, $1, $2)"),
        (SelectWhole, Postfix, "@select<T>($0, $1, $2)"),
        (Texture, Postfix, "$texturecall"),

        (Unpack, Postfix, "$load"),
        (ClampedIndex, Postfix, "$base:postfix[@index($index, $count)]"),
        (ClampedElement, Postfix, "$base:postfix[@index($index, $count)]"),
        (BoolComponentAssign, Postfix, "$store"),
        (SharedAssign, Postfix, "$store"),

        (ZeroVar, Postfix, "$T $name = ($T)0;"),
        (Table, Postfix, "static const $T $name = $parts;"),
        (Ignore, Postfix, "$kept"),
        (While, Postfix, "$loop"),
        (For, Postfix, "$loop"),
        (CountedLoop, Postfix, "[loop] for (uint2 $name = 0u; @count_turn($name);$update) {"),
        (CountedWhile, Postfix, "[loop] for (uint2 $name = 0u; @count_turn($name) && $condition:comparison;$update) {"),
        (EntryReturn, Postfix, "return $finish($operand);"),
        (UnreachedReturn, Postfix, "$finish"),
        (MaskedAtomic, Postfix, "$maskedatomic$named"),
        (MaskedExchange, Postfix, "$maskedatomic$named"),
    ]
};

syntax! {
    /// A template that only this module uses.
    pub enum Form from (Syntax::ROWS.len()) {
        Arguments = "($elements)",
        Braces = "{$elements}",
        Zero = "($T)0",
        While = "while ($condition) {",
        For = "for (; $condition;$update) {",
        Initialiser = " = $operand;",
        Argument = ", $operand",
        Closed = "$operand)",
        ClosedThrice = "$operand)))",

        Term = "$index:prefix$terms",
        LastTerm = "$index:prefix",
        ClampedTerm = "@index($index, $count)$terms",
        LastClampedTerm = "@index($index, $count)",
        Load = "$address)",
        LoadBits = "$address))",
        Store = "$address, $source)",
        StoreBits = "$address, asuint($source))",
        SetPart = "$part, $source)",
        Part = "@set<L>($base, $index",
        Cell = "$column, $index",
        Column = "@set_cell<L>($base, $index",
        AssignInMember = "@assign_in($T, $array,$place$show$source)",
        Array = "$operand$hide",
        ViewOffset = " = @view_offset($operand, ",

        AtomicLoad = "$interlocked$target, $T(0), $again);$done",
        AtomicUpdate = "$interlocked$target, $1, $again);$done",
        // The type of the operand says whether the comparison is signed.
        AtomicExtreme = "$interlocked$target, $T($1), $again);$done",
        // FXC gets the difference of two literals wrong, but not in a function.
        AtomicSubtract = "$interlocked$target, @sub<T>(0, $1), $again);$done",
        WideSubtract = "$interlocked$target, $T(0ull - uint64_t($1)), $again);$done",
        AtomicExchange = "@scratch<1> = $1;\n$interlocked$target, @scratch<1>, $2, $again.old_value);\n$again.exchanged = $again.old_value == @scratch<1>;$done",

        Layered = "float3($coordinates, $operand)",
        LayeredCube = "float4($coordinates, $operand)",
        Bias = ", clamp($operand, -16.0f, 15.99f)",
        Gradients = ", $first, $second",
        Sample = "$texture.Sample($sampler, $at$offset)",
        SampleBias = "$texture.SampleBias($sampler, $at$option$offset)",
        SampleLevel = "$texture.SampleLevel($sampler, $at$option$offset)",
        SampleGrad = "$texture.SampleGrad($sampler, $at$option$offset)",
        SampleCompare = "$texture.SampleCmp($sampler, $at$option$offset)",
        SampleCompareBase = "$texture.SampleCmpLevelZero($sampler, $at$option$offset)",
        SampleInside = "@sample_inside($texture, $sampler, $coordinates)",
        Gather = "$texture.Gather$channel($sampler, $at$offset)",
        GatherCompare = "$texture.GatherCmp($sampler, $at$option$offset)",
        TexelAt = "($coordinates$layer$level)",
        LoadTexel = "$texture.Load($texelat$option)",
        ReadTexel = "$texture[$texelat]",
        WriteTexel = "$texture[$texelat] = $texel",
        Size1d = "$size($texture$level).x",
        Size2d = "$size($texture$level).xy",
        Size3d = "$size($texture$level).xyz",
        Layers = "$size($texture$level).z",
        Levels = "$size($texture$level).w",
    }
}
