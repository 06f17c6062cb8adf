//! WGSL for naga, written from the IR where naga would refuse the author's own.
//!
//! It is for a machine to read. Each instruction is a `let`, and each place is spelled out where it is
//! used. It has no guards, since naga adds its own. What it does without:
//!
//! - Pointer parameters to shared memory, which `specialise` has removed.
//! - Tight layouts in a uniform buffer, which `words` reads as plain words.
//! - Const- and override-expressions and assignments to swizzles, of which the IR has no trace.
//! - The builtins that naga lacks, which are computed from others.

mod calls;
mod declarations;
mod entry;
mod need;
mod statements;
mod values;
mod words;

pub use need::may_be_needed;

use crate::base::support::arenas;
use crate::base::wide::{Piece, Text, Windows, piece};
use crate::emit_wgsl::naga::{Tight, find_tight};
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{
    CONSTANTS_PER_UNIT, Extension, Module, NameId, TYPES_PER_UNIT, TypeId, TypeKind,
    VALUES_PER_UNIT, Value,
};

arenas! {
    /// For each `Let` of a place, the first place behind it that is no `Let`.
    aliases: Value = Value::NONE; VALUES_PER_UNIT,
    /// For each composite constant, its place among `constants`, from 1.
    numbers: u32 = 0; CONSTANTS_PER_UNIT,
    /// The composite constants in the order of their first mention.
    constants: Value = Value::NONE; CONSTANTS_PER_UNIT,
    tight: Option<Tight> = None; TYPES_PER_UNIT,
    /// For each type, whether something names it.
    mentioned: bool = false; TYPES_PER_UNIT,
    /// For each type, the latest buffer of words that has a function to load it, from 1.
    loaded: u32 = 0; TYPES_PER_UNIT,
    /// The types that still need such a function.
    waiting: TypeId = TypeId::VOID; TYPES_PER_UNIT,
}

struct Writer<'a> {
    module: &'a Module<'a>,
    tables: Arenas<'a>,
    text: Text<'a>,
    constant_count: usize,
    /// The underscores in each name that is made up: more than an entry point's name has in a row.
    underscores: usize,
    depth: usize,
}

/// Writes `module` into `out`, and gives the length of the text. The module has no parameter that
/// `specialise` would remove.
#[inline]
pub const fn emit(module: &Module, tables: Arenas, out: &mut [u8]) -> Result<usize, Diagnostic> {
    if let Some(error) = refusal(module) {
        return Err(error);
    }
    find_tight(module, tables.tight);
    let mut writer = Writer {
        module,
        tables: Arenas { ..tables },
        text: Text::new(out),
        constant_count: 0,
        underscores: 1 + longest_underscores(module),
        depth: 0,
    };
    writer.directives();
    writer.globals();
    let mut index = 0;
    while index < module.functions.len() && writer.text.fits() {
        if module.functions[index].live {
            writer.function(index);
        }
        index += 1;
    }
    writer.constants();
    writer.types();
    if writer.text.fits() {
        Ok(writer.text.len)
    } else {
        Err(Diagnostic::output_full("lowered WGSL"))
    }
}

/// What the module has that no WGSL for naga can say.
#[inline]
pub const fn refusal(module: &Module) -> Option<Diagnostic> {
    let mut globals = module.globals;
    while let [global, rest @ ..] = globals {
        if let (true, TypeKind::Buffer | TypeKind::RuntimeBuffer) =
            (global.live, module.types[global.ty.0 as usize].kind)
        {
            let text = "naga lacks the type `buffer`, which `{0}` has, and it cannot be lowered";
            let error = problem!(BeyondNaga, global.token, text, Arg::Name(global.name));
            return Some(error.help("give the variable the type that it is viewed as"));
        }
        globals = rest;
    }
    None
}

#[inline]
const fn longest_underscores(module: &Module) -> usize {
    let (mut functions, mut longest) = (module.functions, 0);
    while let [function, rest @ ..] = functions {
        let (mut name, mut run) = (module.lexed.spelling(function.name), 0);
        while function.stage.is_some()
            && let [byte, later @ ..] = name
        {
            run = if *byte == b'_' { run + 1 } else { 0 };
            if run > longest {
                longest = run;
            }
            name = later;
        }
        functions = rest;
    }
    longest
}

impl Writer<'_> {
    #[inline]
    const fn directives(&mut self) {
        let mut extensions = Extension::ALL;
        while let [extension, rest @ ..] = extensions {
            let is_refused = matches!(
                extension,
                Extension::Subgroups | Extension::SubgroupSizeControl
            );
            if self.module.extensions.has(*extension) && !is_refused {
                self.put("enable ").put(extension.name()).put(";\n");
            }
            extensions = rest;
        }
        self.put("diagnostic(off, derivative_uniformity);");
    }

    #[inline]
    const fn put(&mut self, text: &str) -> &mut Self {
        self.text.put_str(text);
        self
    }

    #[inline]
    const fn number(&mut self, number: u32) -> &mut Self {
        self.text.put_number(number);
        self
    }

    /// Starts a line.
    #[inline]
    const fn line(&mut self, text: &str) -> &mut Self {
        const INDENTS: &str = "\n\t\t\t\t\t\t\t\t";
        let depth = if self.depth < INDENTS.len() {
            self.depth + 1
        } else {
            INDENTS.len()
        };
        self.put(INDENTS.split_at(depth).0).put(text)
    }

    #[inline]
    const fn open(&mut self) {
        self.put(" {").depth += 1;
    }

    #[inline]
    const fn close(&mut self) -> &mut Self {
        self.depth -= 1;
        self.line("}")
    }

    /// Writes a name as the author spelled it.
    #[inline]
    const fn name(&mut self, name: NameId) -> &mut Self {
        let (lexed, name) = (
            &self.module.lexed,
            &self.module.lexed.names[name.0 as usize],
        );
        self.text.copy(
            Windows::new(lexed.text),
            name.start as usize,
            name.len as usize,
        );
        self
    }

    /// Ends a name that is made up, with a letter for its kind and a number that tells it from the others.
    #[inline]
    const fn unique(&mut self, kind: u8, number: u32) -> &mut Self {
        self.text.put(piece!("_"));
        let mut count = 1;
        while count < self.underscores && self.text.fits() {
            self.text.put(piece!("_"));
            count += 1;
        }
        self.text
            .put_pair(Piece::of_byte(kind), Piece::decimal(number));
        self
    }
}
