//! Metal's templates, apart from those of `operators` and `builtins`, and its own holes.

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
    lacks_builtins: false,
    holes: Own::NAMES,
    helper_prefix: "wgsl::",
    helpers: Helper::NAMES,
};

spelled! {
    /// A hole that `answers` fills.
    pub enum Own {
        // A store from the second operand to the first; the subject's address space; the function
        // that turns an entry point's result into its output.
        Store = "store", Space = "space", Finish = "finish",
        // The vector and the index of the subject, a component, as two arguments.
        Component = "component",
        // A whole texture call, and the statement that may have to follow it.
        Call = "texturecall", Fence = "fence",
        // The optional arguments of a texture call, each but the sampler with its leading comma.
        Sampler = "sampler", Layer = "layer", Options = "options", Reference = "reference",
        Offset = "offset", Channel = "channel", TexelLayer = "texellayer",
        TexelLevel = "texellevel", Texel = "texel",
    }
}

#[rustfmt::skip]
const SYNTAX: &[(Syntax, Rank, &str)] = {
    use {Rank::Postfix, Syntax::*};
    &[
        (Bitcast, Postfix, "as_type<$T>($operand)"),
        (Zero, Postfix, "$T{}"),
        // Metal builds a matrix from columns.
        (MakeMatrix, Postfix, "$T($cells))"),
        (MakeArray, Postfix, "$T{{$elements}}"),
        (MakeStruct, Postfix, "$T{$members}"),
        (Call, Postfix, "$callee($arguments$globals)"),
        (Call1, Postfix, "$callee($0$globals)"),
        (Call2, Postfix, "$callee($0, $1$globals)"),
        (Call3, Postfix, "$callee($0, $1, $2$globals)"),
        (Call4, Postfix, "$callee($0, $1, $2, $3$globals)"),
        (OrderedClamp, Postfix, "metal::clamp($0, $1, $2)"),
        (SelectWhole, Postfix, "metal::select($0, $1, $B($2))"),
        (Texture, Postfix, "$texturecall"),

        (ClampedIndex, Postfix, "$base:postfix[wgsl::index($index, $count)]"),
        (Element, Postfix, "$base:postfix.at[$index]"),
        (ClampedElement, Postfix, "$base:postfix.at[wgsl::index($index, $count)]"),
        // Intel Macs get `v[i] = x` wrong for a vector of `bool`.
        (BoolComponentAssign, Postfix, "wgsl::set_component($component, $source)"),
        (SharedAssign, Postfix, "$store"),

        (ZeroVar, Postfix, "$T $name = {};"),
        (Table, Postfix, "constant $T $name = $parts;\n"),
        (TextureStatement, Postfix, "$operand;$fence"),
        (Ignore, Postfix, "static_cast<void>($operand);"),
        (CountedLoop, Postfix, "for (uint2 $name = uint2(0u); wgsl::count_turn($name);$update) {"),
        (CountedWhile, Postfix, "for (uint2 $name = uint2(0u); wgsl::count_turn($name) && $condition:comparison;$update) {"),
        (EntryReturn, Postfix, "return $finish($operand);"),
        (UnreachedReturn, Postfix, "return {};"),
        (Discard, Postfix, "metal::discard_fragment();"),
        (MaskedDiscard, Postfix, "_discarded = true;\nmetal::discard_fragment();"),
        (MaskedTextureStatement, Postfix, "if (!_discarded) $operand;$fence"),
        (MaskedExchange, Postfix, "$T $temporary = {0, true};\nif (!_discarded) $again = $operand;$named"),
    ]
};

syntax! {
    /// A template that only this module uses.
    pub enum Form from (Syntax::ROWS.len()) {
        Initialiser = " = $operand;",
        AsPacked = "reinterpret_cast<$space metal::packed_$T&>($place)",
        AssignAroundPadding = "_store($place, $source)",
        Component = "$base, $index",
        AfterPadding = "{}, $operand",
        ViewOffset = " = wgsl::view_offset(uint($operand), ",

        Argument = ", $operand",
        UnsignedArgument = ", uint($operand)",
        Layer = ", wgsl::layer($second, $operand)",
        Level = ", metal::level($operand)",
        Bias = ", metal::bias(metal::clamp($operand, -16.0, 15.99))",
        Gradient2d = ", metal::gradient2d($first, $second)",
        Gradient3d = ", metal::gradient3d($first, $second)",
        GradientCube = ", metal::gradientcube($first, $second)",
        Sample = "$texture.sample($sampler, $coordinates$layer$options$offset)",
        SampleCompare = "$texture.sample_compare($sampler, $coordinates$layer$reference$offset)",
        SampleCompareBase = "$texture.sample_compare($sampler, $coordinates$layer$reference, metal::level(0)$offset)",
        SampleInside = "wgsl::sample_inside($texture, $sampler, $coordinates)",
        Gather = "$texture.gather($sampler, $coordinates$layer$offset$channel)",
        GatherCompare = "$texture.gather_compare($sampler, $coordinates$layer$reference$offset)",
        Load1d = "wgsl::load_1d<$T>($texture, uint($coordinates))",
        Load2d = "wgsl::load_2d<$T>($texture, uint2($coordinates)$texellevel)",
        Load2dArray = "wgsl::load_2d_array<$T>($texture, uint2($coordinates)$texellayer$texellevel)",
        Load3d = "wgsl::load_3d<$T>($texture, uint3($coordinates)$texellevel)",
        LoadSample = "wgsl::load_sample<$T>($texture, uint2($coordinates)$texellevel)",
        Store1d = "wgsl::store_1d($texture, uint($coordinates)$texel)",
        Store2d = "wgsl::store_2d($texture, uint2($coordinates)$texel)",
        Store2dArray = "wgsl::store_2d_array($texture, uint2($coordinates)$texellayer$texel)",
        Store3d = "wgsl::store_3d($texture, uint3($coordinates)$texel)",
        Size1d = "$texture.get_width()",
        Size2d = "wgsl::size_2d($texture$texellevel)",
        Size3d = "wgsl::size_3d($texture$texellevel)",
        Layers = "$texture.get_array_size()",
        Levels = "$texture.get_num_mip_levels()",
        // Metal gives 0 for the levels of a 1D texture.
        OneLevel = "1u",
        Samples = "$texture.get_num_samples()",
        Fence = "\n$texture.fence();",
    }
}
