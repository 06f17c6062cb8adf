//! A checked module that outlives its compilation.

use crate::base::origins::{Origins, Rename, Stretch};
use crate::driver::heap::Worded;
use crate::ir::{self, Lexed, Module};
use crate::report::{Context, render};
use crate::runtime::Diagnostic;
use crate::{Options, Source};
use alloc::string::String;
use alloc::vec::Vec;

/// Declares [`OwnedModule`], from the module's tables and its other fields.
macro_rules! owned_module {
    ($($table:ident: $element:ident),*; $($field:ident: $ty:ty),*) => {
        pub struct OwnedModule {
            text: OwnedText,
            $($table: Vec<ir::$element>,)*
            $($field: $ty,)*
        }

        impl OwnedModule {
            pub fn new(module: &Module<'_>, sources: &[Source<'_>]) -> Self {
                Self {
                    text: OwnedText::new(&module.lexed, sources),
                    $($table: module.$table.to_vec(),)*
                    $($field: module.$field,)*
                }
            }

            fn module<'a>(&'a self, lexed: Lexed<'a>) -> Module<'a> {
                Module { lexed, #[cfg(feature = "debug-info")] lines: None, $($table: &self.$table,)* $($field: self.$field,)* }
            }
        }
    };
}

owned_module! {
    values: Inst, operands: Value, types: Type, members: Member, globals: Global,
    overrides: Override, functions: Function, params: Param, texture_calls: TextureCall,
    callees: FunctionId, global_uses: GlobalUse, filters: Filter, folded: Folded,
    consts: Const;
    first_instruction: u32, hides_generator: bool, dialect: crate::Dialect, extensions: ir::Extensions,
    capabilities: ir::Capabilities, unguarded: crate::base::guard::Unguarded
}

struct OwnedText {
    /// The name and text of each, as authored.
    sources: Vec<(String, String)>,
    text: Vec<u8>,
    tokens: Vec<ir::Token>,
    names: Vec<ir::Name>,
    origins: Option<OwnedOrigins>,
}

struct OwnedOrigins {
    importers: Vec<Option<u32>>,
    stretches: Vec<Stretch>,
    renames: Vec<Rename>,
    words: Vec<u8>,
}

impl OwnedText {
    fn new(lexed: &Lexed<'_>, sources: &[Source<'_>]) -> Self {
        let sources = lexed.origins.map_or(sources, |origins| origins.sources);
        Self {
            sources: sources
                .iter()
                .map(|source| (source.name.into(), source.text.into()))
                .collect(),
            text: lexed.text.into(),
            tokens: lexed.tokens.into(),
            names: lexed.names.into(),
            origins: lexed.origins.map(|origins| OwnedOrigins {
                importers: origins.importers.into(),
                stretches: origins.stretches.into(),
                renames: origins.renames.into(),
                words: origins.words.into(),
            }),
        }
    }
}

/// An [`OwnedModule`] as the phases see one.
pub struct View<'a> {
    pub module: &'a Module<'a>,
    sources: &'a [Source<'a>],
}

impl OwnedModule {
    pub fn with_view<T>(&self, read: impl FnOnce(&View<'_>) -> T) -> T {
        let OwnedText {
            sources,
            text,
            tokens,
            names,
            origins,
        } = &self.text;
        let sources: &Vec<_> = &sources
            .iter()
            .map(|(name, text)| Source::new(name, text))
            .collect();
        let origins = origins.as_ref().map(|owned| Origins {
            #[cfg(feature = "lints")]
            unread_flags: 0,
            sources,
            importers: &owned.importers,
            stretches: &owned.stretches,
            renames: &owned.renames,
            words: &owned.words,
        });
        let module = &self.module(Lexed {
            text,
            tokens,
            names,
            origins: origins.as_ref(),
        });
        read(&View { module, sources })
    }
}

impl View<'_> {
    pub fn word(&self, diagnostic: &ir::diagnostic::Diagnostic, given: [&str; 2]) -> Diagnostic {
        let options = Options::new();
        let choices = options.choices();
        let context = Context::of_sources(self.sources, &choices, self.module.lexed.origins);
        let rendered = render(
            diagnostic,
            &context.with_module(self.module).with_given(given),
        );
        Diagnostic::new(&Worded::new(
            rendered,
            self.sources,
            self.module.lexed.origins,
        ))
    }
}
