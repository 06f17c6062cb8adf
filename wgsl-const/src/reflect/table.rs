//! The stored form of reflection: records of `u32` words that refer to each other by index, and one
//! pool of names. It holds no pointers or enums, so rustc copies it whole and never inspects it.
//!
//! The header is the record at index 0. A record with a name starts with the name's start and
//! length in the pool. A list is a count followed by that many record indices. Function
//! declarations come after everything else in both arrays, so freezing keeps only a prefix of each.

/// Stands for an absent number or record.
pub(crate) const NONE: u32 = u32::MAX;

/// Names the words of one kind of record, after the two of its name. `WORDS` is its length.
macro_rules! record {
    ($($kind:ident { $($field:ident)* })*) => {$(
        #[allow(dead_code, reason = "some words belong to a cargo feature")]
        pub(crate) mod $kind {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Word { $($field,)* WORDS }
            $(pub(crate) const $field: usize = 2 + Word::$field as usize;)*
            pub(crate) const WORDS: usize = 2 + Word::WORDS as usize;
        }
    )*};
}

record! {
    header {
        ENTRY_POINTS RESOURCES IMMEDIATES OVERRIDES CONSTANTS STRUCTS EXTENSIONS CAPABILITIES LACKS_MSL
        SHADER_MODEL UNGUARDED
    }
    // `A`, `B` and `C` mean what `TypeTag` says.
    ty { TAG SIZE ALIGN A B C }
    member { TYPE OFFSET SIZE ALIGN }
    resource { GROUP BINDING TYPE SPACE ACCESS MIN_SIZE STAGES NON_UNIFORM }
    immediate { TYPE }
    overridable { ID SCALAR FLAGS BITS HIGH_BITS WGSL_NAME WGSL_NAME_LEN }
    // `COUNT` runs of `scalar_value` follow it.
    constant { COUNT }
    entry {
        MSL_NAME MSL_NAME_LEN STAGE SIZE_X SIZE_Y SIZE_Z MEMORY MEMORY_UNKNOWN SUBGROUP_SIZE
        RESOURCES IMMEDIATE PAIRS INPUTS OUTPUTS HLSL_NAME HLSL_NAME_LEN EARLY_DEPTH_TEST
    }
    // `OWNER` is the struct that it is a member of, if any.
    varying { TYPE OWNER BUILTIN LOCATION BLEND_SOURCE INTERPOLATION SAMPLING INVARIANT }
    function { PARAMETERS RESULT STAGE SOURCE START END NAME_START NAME_END FILE FILE_LEN }
    parameter { TYPE WRITTEN }
}

/// The words of one scalar of a constant.
pub(crate) mod scalar_value {
    /// A `Scalar`, or one of the two abstract types.
    pub(crate) const TYPE: usize = 0;
    pub(crate) const LOW: usize = 1;
    pub(crate) const HIGH: usize = 2;
    pub(crate) const WORDS: usize = 3;

    pub(crate) const ABSTRACT_INT: u32 = u32::MAX;
    pub(crate) const ABSTRACT_FLOAT: u32 = u32::MAX - 1;
}

/// Bits of `overridable::FLAGS`.
pub(crate) mod override_flag {
    pub(crate) const HAS_VALUE: u32 = 1;
    pub(crate) const HAS_DEFAULT: u32 = 2;
    pub(crate) const SET: u32 = 4;
    pub(crate) const SIZES_WORKGROUP: u32 = 8;
}

/// The values of `ty::TAG`, each with the meaning of the words `A`, `B` and `C`.
pub(crate) mod type_tag {
    /// Scalar.
    pub(crate) const SCALAR: u32 = 0;
    /// Scalar.
    pub(crate) const ATOMIC: u32 = 1;
    /// Scalar, components.
    pub(crate) const VECTOR: u32 = 2;
    /// Scalar, rows, columns.
    pub(crate) const MATRIX: u32 = 3;
    /// Element, stride, length: 0 if runtime-sized, `NONE` if an override without a value.
    pub(crate) const ARRAY: u32 = 4;
    /// List of members.
    pub(crate) const STRUCT: u32 = 5;
    /// Whether it compares.
    pub(crate) const SAMPLER: u32 = 6;
    /// Dimension, sample type, whether multisampled.
    pub(crate) const TEXTURE: u32 = 7;
    /// Dimension, format, access.
    pub(crate) const STORAGE_TEXTURE: u32 = 8;
    pub(crate) const EXTERNAL_TEXTURE: u32 = 9;
    /// Pointee, address space, access.
    pub(crate) const POINTER: u32 = 10;
    /// Size, or `NONE` if runtime-sized.
    pub(crate) const BUFFER: u32 = 11;
    /// Element, unused, length as for an array.
    pub(crate) const BINDING_ARRAY: u32 = 12;
    /// Whether it has `vertex_return`.
    pub(crate) const ACCELERATION_STRUCTURE: u32 = 13;
}

/// One record of a table.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub(crate) words: &'a [u32],
    pub(crate) names: &'a str,
    pub(crate) at: usize,
}

impl<'a> Record<'a> {
    #[inline]
    pub(crate) const fn word(self, field: usize) -> u32 {
        self.words[self.at + field]
    }

    #[inline]
    pub(crate) const fn optional(self, field: usize) -> Option<u32> {
        match self.words[self.at + field] {
            NONE => None,
            word => Some(word),
        }
    }

    /// The record whose index is in `field`.
    #[inline]
    pub(crate) const fn follow(self, field: usize) -> Record<'a> {
        let at = self.words[self.at + field] as usize;
        Record { at, ..self }
    }

    /// The text whose start is in `field` and whose length is in the word after.
    #[inline]
    pub(crate) const fn text(self, field: usize) -> &'a str {
        let rest = self.names.split_at(self.word(field) as usize).1;
        rest.split_at(self.word(field + 1) as usize).0
    }

    #[inline]
    pub(crate) const fn name(self) -> &'a str {
        self.text(0)
    }
}

/// Implements `Debug` for a view by calling its accessors.
macro_rules! debug_view {
    ($view:ident: $($accessor:ident)*) => {
        impl core::fmt::Debug for $view<'_> {
            #[inline]
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($view))
                    $(.field(stringify!($accessor), &self.$accessor()))*
                    .finish()
            }
        }
    };
}
pub(crate) use debug_view;
