//! The expressions and statements that every target has, with the templates that C gives them. A
//! target must supply those that have none here, and may replace any.

/// Declares an enum of templates, from rows of `Variant(Rank) = "text"`, and their `ROWS`. The rank
/// is `Postfix` unless it is given. The discriminants are template ids, and start at `$start`.
macro_rules! syntax {
    (@rank) => { $crate::emit_text::Rank::Postfix };
    (@rank $rank:ident) => { $crate::emit_text::Rank::$rank };
    (@text) => { None };
    (@text $text:literal) => { Some($text) };
    (
        $(#[$meta:meta])*
        pub enum $enum:ident from ($start:expr) {
            $first:ident = $first_text:literal,
            $($name:ident $(($rank:ident))? $(= $text:literal)?,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        #[repr(usize)]
        pub enum $enum { $first = $start, $($name,)+ }

        impl $enum {
            /// The rank and text of each variant.
            pub const ROWS: &[($crate::emit_text::Rank, Option<&str>)] = &[
                (syntax!(@rank), Some($first_text)),
                $((syntax!(@rank $($rank)?), syntax!(@text $($text)?)),)+
            ];
        }
    };
}
pub(crate) use syntax;

syntax! {
    /// A template that the [`Writer`](super::Writer) uses.
    pub enum Syntax from (0) {
        Nothing = "",
        Operand = "$operand",
        Name = "$name",

        Add(Sum) = "$left:sum + $right:product",
        Subtract(Sum) = "$left:sum - $right:product",
        Multiply(Product) = "$left:product * $right:prefix",
        Divide(Product) = "$left:product / $right:prefix",
        Remainder(Product) = "$left:product % $right:prefix",
        BitAnd(Bits) = "$left:prefix & $right:prefix",
        BitOr(Bits) = "$left:prefix | $right:prefix",
        BitXor(Bits) = "$left:prefix ^ $right:prefix",
        ShiftLeft(Bits) = "$left:prefix << $right:prefix",
        ShiftRight(Bits) = "$left:prefix >> $right:prefix",
        Equal(Comparison) = "$left:sum == $right:sum",
        NotEqual(Comparison) = "$left:sum != $right:sum",
        Less(Comparison) = "$left:sum < $right:sum",
        LessEqual(Comparison) = "$left:sum <= $right:sum",
        Greater(Comparison) = "$left:sum > $right:sum",
        GreaterEqual(Comparison) = "$left:sum >= $right:sum",
        LogicalAnd(And) = "$left:and && $right:comparison",
        LogicalOr(Or) = "$left:comparison || $right:comparison",
        Negate(Prefix) = "-$operand:postfix",
        Not(Prefix) = "!$operand:prefix",
        Complement(Prefix) = "~$operand:prefix",

        Convert = "$T($operand)",
        Splat = "$T($operand)",
        Bitcast,
        // The zero value of an array or structure.
        Zero,
        Make1 = "$T($0)",
        Make2 = "$T($0, $1)",
        Make3 = "$T($0, $1, $2)",
        Make4 = "$T($0, $1, $2, $3)",
        // A matrix from its scalars.
        MakeMatrix = "$T($elements)",
        MakeArray = "$T($elements)",
        MakeStruct = "$T($members)",

        Call = "$callee($arguments)",
        // The common calls, which pass only values.
        Call1 = "$callee($0)",
        Call2 = "$callee($0, $1)",
        Call3 = "$callee($0, $1, $2)",
        Call4 = "$callee($0, $1, $2, $3)",
        // `clamp` with constant bounds, which the checker has found in order.
        OrderedClamp,
        // `select` of vectors by one `bool`.
        SelectWhole,
        // Any texture builtin.
        Texture,

        Member = "$base:postfix.$field",
        // The value in a packed place, and a packed member of a value.
        Unpack = "$T($place)",
        UnpackMember = "$T($base:postfix.$field)",
        Components = "$base:postfix$components",
        // A column, a component, or an element of a runtime-sized array.
        Index = "$base:postfix[$index]",
        ClampedIndex,
        // An element of an array that has a count.
        Element = "$base:postfix[$index]",
        ClampedElement,

        // A store is an expression, so that it can be the update of a `for`.
        Assign = "$place = $source",
        CompoundAssign = "$place $operator= $source",
        // A store to a component of a vector of `bool`, by an index that is not constant. The
        // subject is the component, which is also the first operand.
        BoolComponentAssign = "$place = $source",
        // A store to storage or workgroup memory.
        SharedAssign = "$place = $source",

        Let = "const $T $name = $operand;",
        Var = "$T $name = $operand;",
        ZeroVar,
        Temporary = "const $T $temporary = $operand;$named",
        // An `&&` or `||` whose right side needs statements.
        OpenAnd = "bool $name = $left;\nif ($name) {$indent",
        OpenOr = "bool $name = $left;\nif (!$name) {$indent",
        CloseLogical = "$left = $right;$close",
        // The definition of a constant array or structure. The name of a function ends in `()`.
        Table = "const $T $name = $parts;\n",
        TableFunction = "$T $name { return $parts; }\n",

        Evaluate = "$operand;",
        TextureStatement = "$operand;",
        // Evaluates an operand that is not a call.
        Ignore,
        If = "if ($condition) {",
        ElseIf = "} else if ($condition) {",
        Switch = "switch ($operand) {",
        While = "while ($condition) {",
        For = "for (; $condition;$update) {",
        // A loop that may not end, without and with a condition. It counts its turns in `$name`.
        CountedLoop,
        CountedWhile,
        // Ends the `do` that a `continue` leaves.
        UntilContinued = " while (($name = false));\nif ($name) break;",
        BreakIf = "if ($condition) break;",
        BreakUnless = "if (!$condition:prefix) break;",
        Return = "return $operand;",
        EntryReturn = "return $operand;",
        // The last statement of a function with a result, where control never gets to it.
        UnreachedReturn,
        Discard = "discard;",

        // The same where writes are masked. A masked atomic gives zero, and an exchange succeeds, so
        // that a loop which waits for either ends.
        MaskedDiscard = "_discarded = true;\ndiscard;",
        MaskedStatement = "if (!_discarded) $operand;",
        MaskedTextureStatement = "if (!_discarded) $operand;",
        MaskedAtomic = "const $T $temporary = _discarded ? $T(0) : $operand;$named",
        MaskedExchange,
    }
}
