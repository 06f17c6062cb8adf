//! The index of one module: where its items are, and all in them that linking has to look at.
//!
//! It does not depend on flags or on other modules, so `package!` makes it once for all shaders.
//! It is stored as plain words, which rustc copies without inspecting them. Records refer to each
//! other by number, and number 0 of each table is unused and stands for none. Offsets are in bytes
//! of the module's text.

use crate::base::support::{copy_to, equal, slice};
use core::ptr;

/// A spelling that is declared, imported or referred to at module level, or that is a flag. Every
/// spelling that ends in a digit is here too, so that the linker can make up one that is not.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Name {
    pub hash: u32,
    pub start: u32,
    pub len: u32,
    /// The next name in its bucket.
    pub next: u32,
    /// The last item that has it.
    pub item: u32,
    pub meaning: Meaning,
}

/// What a name means to WGSL.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Meaning {
    Nothing,
    /// It is predeclared or reserved.
    Taken,
}

/// What an item is. Those up to `Const` are declarations.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Kind {
    Function,
    EntryPoint,
    Struct,
    Alias,
    /// A `var` with a binding.
    Resource,
    Variable,
    Override,
    Const,
    /// One name that an `import` binds.
    Import,
    Wildcard,
    Assertion,
    /// `enable`, `requires` or `diagnostic`.
    Directive,
    /// A directive that speaks to the linker, by its `permits`.
    Permission,
}

/// Who may use a declaration, or an imported name through the module that imports it.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Visibility {
    Package,
    Public,
    Private,
}

/// Bits of [`Item::permits`].
pub mod permit {
    /// `@!wildcardable`
    pub const WILDCARDABLE: u32 = 1;
    /// The rule `unsupported_wildcard` is not an error.
    pub const UNSUPPORTED_WILDCARD: u32 = 1 << 1;
    /// The rule `cross_package_wildcard` is not an error.
    pub const CROSS_PACKAGE_WILDCARD: u32 = 1 << 2;
}

/// Something at module level.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Item {
    pub kind: Kind,
    pub visibility: Visibility,
    pub permits: u32,
    pub name: u32,
    /// Where its name, or else its keyword, stands.
    pub name_start: u32,
    pub name_end: u32,
    /// Its text, with its attributes.
    pub start: u32,
    pub end: u32,
    /// The innermost condition around it.
    pub guard: u32,
    pub first_event: u32,
    pub end_event: u32,
    /// For an import, its last segment; for a wildcard, that of its module.
    pub path: u32,
    /// The item before it with its name; or, if it has none, the next of its list.
    pub next: u32,
}

/// What the linker must do at a place in an item.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Action {
    /// Resolve the name `target`.
    Name,
    /// Resolve it, unless the local `locals` or one that it hides turns out to be there.
    NameOrLocal,
    /// Resolve the path whose last segment is `target`.
    Path,
    /// Write the item's own name.
    Declare,
    /// Keep or drop what the condition `target` covers.
    Test,
    /// Drop these bytes.
    Cut,
    /// Drop this brace if the block of the condition `target` has to be opened up.
    Brace,
}

/// An action and its place. Those of an item are in the order of the text.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Event {
    pub action: Action,
    pub start: u32,
    pub end: u32,
    pub target: u32,
    /// The innermost local that has the name; for a path or an alias, the name that it ends in.
    pub locals: u32,
}

/// What a condition stands before.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Covers {
    Node,
    /// A plain `{ }`.
    Block,
}

/// An `@if`, `@elif` or `@else`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Condition {
    pub covers: Covers,
    /// The end of what it covers.
    pub end: u32,
    /// The condition around it.
    pub parent: u32,
    /// The branch before it.
    pub previous: u32,
    /// Its expression, in postfix order. `@else` has none.
    pub first_step: u32,
    pub end_step: u32,
    /// The first event past what it covers.
    pub after: u32,
}

/// What a step of a condition's expression does to a stack of truth values.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Operation {
    Flag,
    True,
    False,
    Not,
    And,
    Or,
}

/// An operation, with the name of its flag.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Step {
    pub operation: Operation,
    pub name: u32,
}

/// How a segment of a path is read.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Reading {
    /// A module, an item or, at the start of an import, a package.
    Plain,
    /// The start of a path in code: an imported name, or else a package.
    Inline,
    Package,
    Super,
}

/// One word of a path. Paths with the same start share it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Segment {
    pub reading: Reading,
    pub name: u32,
    /// The segment before it.
    pub parent: u32,
}

/// A parameter, or a declaration in a function.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Local {
    /// The innermost condition around it.
    pub guard: u32,
    /// The end of its scope.
    pub end: u32,
    /// The same, were the conditional blocks around it opened up.
    pub reach: u32,
    /// The local of the same name that it hides.
    pub hidden: u32,
}

/// The starts of the lists of items that have no name.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Lists {
    pub wildcards: u32,
    pub permissions: u32,
    /// Directives and assertions, which come along with any declaration of the module.
    pub companions: u32,
}

macro_rules! tables {
    ($($table:ident: $record:ty,)+) => {
        /// The tables of one module. Each record is whole words with no padding.
        #[derive(Clone, Copy)]
        pub struct Index<'a> {
            $(pub $table: &'a [$record],)+
        }

        impl<'a> Index<'a> {
            pub const EMPTY: Self = Self { $($table: &[],)+ };

            /// Writes each table after its length. Returns the words used, or 0 if they do not fit.
            #[inline]
            pub const fn pack(&self, room: &mut [u32]) -> usize {
                if 0 $(+ 1 + size_of_val(self.$table) / WORD)+ > room.len() {
                    return 0;
                }
                let mut at = 0;
                $(
                    room[at] = self.$table.len() as u32;
                    let start = self.$table as *const [$record] as *const u32;
                    let words = ptr::slice_from_raw_parts(start, size_of_val(self.$table) / WORD);
                    // SAFETY: it is the table's memory, all of which is initialised words.
                    at = copy_to(room, at + 1, unsafe { &*words });
                )+
                at
            }

            /// # Safety
            /// `words` starts with what [`Index::pack`] wrote.
            #[inline]
            pub const unsafe fn unpack(words: &'a [u32]) -> Self {
                let mut end = 0;
                Self { $($table: {
                    let (at, len) = (end, words[end as usize]);
                    end += 1 + len * const { (size_of::<$record>() / WORD) as u32 };
                    let start = slice(words, at, end - at) as *const [u32] as *const u32;
                    // SAFETY: the words after the length are a copy of `len` such records, which
                    // need the alignment of a word.
                    unsafe { &*ptr::slice_from_raw_parts(start.add(1) as *const $record, len as usize) }
                },)+ }
            }
        }
    };
}

const WORD: usize = size_of::<u32>();

tables! {
    lists: Lists,
    buckets: u32,
    names: Name,
    items: Item,
    events: Event,
    conditions: Condition,
    steps: Step,
    segments: Segment,
    locals: Local,
}

impl Index<'_> {
    /// The number of the name with this spelling and hash, or 0. `text` is the module's.
    #[inline]
    pub const fn find(&self, text: &[u8], spelling: &[u8], hash: u32) -> u32 {
        let mut number = self.buckets[hash as usize % self.buckets.len()];
        while number != 0 {
            let name = &self.names[number as usize];
            if name.hash == hash && equal(slice(text, name.start, name.len), spelling) {
                break;
            }
            number = name.next;
        }
        number
    }
}
