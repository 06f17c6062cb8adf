//! The phase that writes reflection from a checked module, in the form that `table` describes.
//!
//! A type gets its record when it is first mentioned, and is filled in later from a queue, so
//! nothing recurses. All that a frozen shader keeps is written before the first declaration.

mod constants;
mod declarations;
mod entry_point;
mod pairs;
mod types;

use super::table::{NONE, header, immediate, overridable, override_flag, resource};
use crate::base::choices::Dialect;
use crate::base::limits::TOKENS_PER_UNIT;
use crate::base::source::Source;
use crate::base::support::{DONE, Stop, arenas, attempt, equal, sort};
use crate::base::wide::{Piece, Text, Windows};
use crate::emit_msl;
use crate::ir::diagnostic::{Diagnostic, Place};
use crate::ir::{
    Builtin, FUNCTIONS_PER_UNIT, Function, GLOBALS_PER_UNIT, List, Module, NameId, Op, Space,
    TYPES_PER_UNIT, TokenId, TokenKind, Type, TypeId, TypeKind, Value,
};

arenas! {
    /// For each type, its record, or 0.
    type_records: u32 = 0; TYPES_PER_UNIT,
    /// The types whose records are still empty.
    queue: TypeId = TypeId::VOID; TYPES_PER_UNIT,
    /// For each struct, its list of inputs or outputs without and with interpolation, or 0.
    varying_lists: [u32; 2] = [0; 2]; TYPES_PER_UNIT,
    /// For each global, its record, or 0. Records ascend by group and binding.
    global_records: u32 = 0; GLOBALS_PER_UNIT,
    /// For each global that is a `buffer`, the bytes that its views need.
    viewed: u32 = 0; GLOBALS_PER_UNIT,
    /// Room to sort globals or functions. The low 32 bits of a key are what is being sorted.
    keys: u128 = 0; FUNCTIONS_PER_UNIT,
    /// A texture in the high half and a sampler in the low, each a `Global` or `Param` value.
    pairs: u64 = 0; TOKENS_PER_UNIT / 2,
    /// For each function, the start and end of its run of `pairs`.
    pair_runs: u32 = 0; 2 * FUNCTIONS_PER_UNIT,
    /// For each name, whether a workgroup size depends on it.
    sizing: bool = false; TOKENS_PER_UNIT,
}

/// How much of the two output arrays is reflection.
#[derive(Clone, Copy)]
pub(crate) struct Lengths {
    /// Words and bytes up to the function declarations.
    pub(crate) interface: (usize, usize),
    /// Words and bytes in all.
    pub(crate) total: (usize, usize),
    /// The index of the list of function declarations.
    pub(crate) functions: usize,
}

/// What to reflect.
pub(crate) struct Scope<'a> {
    pub(crate) sources: &'a [Source<'a>],
    /// Whether to leave out what the selected entry point does not reach.
    pub(crate) live_only: bool,
    pub(crate) declarations: bool,
    pub(crate) large_constants: bool,
}

struct Writer<'a> {
    module: &'a Module<'a>,
    scope: &'a Scope<'a>,
    scratch: Arenas<'a>,
    queued: usize,
    words: &'a mut [u32],
    len: usize,
    capacity: usize,
    names: Text<'a>,
}

/// Writes the reflection of `module` to the starts of `words`, which must be zero, and `names`.
#[inline]
pub(crate) const fn write<'a>(
    module: &'a Module<'a>,
    scope: &'a Scope<'a>,
    scratch: Arenas<'a>,
    words: &'a mut [u32],
    names: &'a mut [u8],
) -> Result<Lengths, Diagnostic> {
    let capacity = words.len();
    let mut writer = Writer {
        module,
        scope,
        scratch,
        queued: 0,
        words,
        len: 0,
        capacity,
        names: Text::new(names),
    };
    match writer.all() {
        Ok(lengths) if writer.names.fits() => Ok(lengths),
        _ => Err(Diagnostic::out_of_room(Place::Nowhere, "reflection")),
    }
}

/// Takes the next `$len` words, which are zero, and gives their start; or returns if they are too many.
macro_rules! reserve {
    ($writer:ident, $len:expr) => {{
        let at = $writer.len;
        let end = at + $len;
        if end > $writer.capacity {
            return Err(Stop);
        }
        $writer.len = end;
        at
    }};
}
use reserve;

/// Sets fields of the record at `$at`.
macro_rules! fill {
    ($writer:ident, $at:ident, $($field:path = $value:expr,)+) => {{
        let words = &mut *$writer.words;
        $(words[$at + $field] = $value;)+
    }};
}
use fill;

/// Its steps stop only when the words are full.
impl Writer<'_> {
    #[inline]
    const fn all(&mut self) -> Result<Lengths, Stop> {
        attempt!(self.interface());
        let interface = (self.len, self.names.len);
        let functions = attempt!(self.declarations());
        attempt!(self.fill_types());
        Ok(Lengths {
            interface,
            total: (self.len, self.names.len),
            functions,
        })
    }

    /// `reserve!`, without its code in the caller.
    #[inline]
    const fn reserve(&mut self, len: usize) -> Result<usize, Stop> {
        Ok(reserve!(self, len))
    }

    /// Takes a record of `len` words that starts with `name`.
    #[inline]
    const fn named(&mut self, len: usize, name: NameId) -> Result<usize, Stop> {
        let at = reserve!(self, len);
        self.name(at, name);
        Ok(at)
    }

    #[inline]
    const fn name(&mut self, at: usize, name: NameId) {
        let lexed = &self.module.lexed;
        let start = self.names.len;
        let names = lexed.names;
        match lexed.origins {
            None if let piece @ Piece(1..) = names[name.0 as usize].piece => self.names.put(piece),
            _ => self.put_shown(name),
        }
        let words = &mut *self.words;
        words[at] = start as u32;
        words[at + 1] = (self.names.len - start) as u32;
    }

    /// Appends a name that is long, or that the linker may have changed.
    #[inline]
    const fn put_shown(&mut self, name: NameId) {
        let lexed = &self.module.lexed;
        if let Some(origins) = lexed.origins
            && let Some(shown) = origins.shown(lexed.spelling(name))
            && let Ok(shown) = str::from_utf8(shown)
        {
            return self.names.put_str(shown);
        }
        let name = &lexed.names[name.0 as usize];
        let text = Windows::new(lexed.text);
        self.names
            .copy(text, name.start as usize, name.len as usize);
    }

    /// Takes room for a list of at most `len` records, and notes it in the word at `field`.
    #[inline]
    const fn list(&mut self, field: usize, len: usize) -> Result<usize, Stop> {
        let list = reserve!(self, len + 1);
        self.words[field] = list as u32;
        Ok(list)
    }

    #[inline]
    const fn push(&mut self, list: usize, record: usize) {
        let words = &mut *self.words;
        let len = &mut words[list];
        *len += 1;
        words[list + *len as usize] = record as u32;
    }

    #[inline]
    const fn interface(&mut self) -> Result<(), Stop> {
        attempt!(self.reserve(header::WORDS));
        if let [.., last] = self.scope.sources {
            self.names.put_str(last.name);
            self.words[1] = self.names.len as u32;
        }
        self.words[header::EXTENSIONS] = self.module.extensions.word();
        self.words[header::UNGUARDED] = self.module.unguarded.0;
        if let Dialect::Wgpu = self.module.dialect {
            self.words[header::CAPABILITIES] = self.module.capabilities.set;
            self.words[header::LACKS_MSL] = emit_msl::refusal(self.module).is_some() as u32;
        }
        attempt!(self.globals());
        attempt!(self.entry_points());
        match self.module.overrides {
            [] => _ = attempt!(self.list(header::OVERRIDES, 0)),
            _ => attempt!(self.overrides()),
        }
        match self.module.consts {
            [] => _ = attempt!(self.list(header::CONSTANTS, 0)),
            _ => attempt!(self.constants()),
        }
        attempt!(self.structs());
        self.fill_types()
    }

    /// Writes the immediates, and the resources by group and binding.
    #[inline]
    const fn globals(&mut self) -> Result<(), Stop> {
        let globals = self.module.globals;
        let (mut rest, mut index, mut count, mut immediates, mut has_buffer) =
            (globals, 0, 0, 0, false);
        while let [global, later @ ..] = rest {
            let is_immediate = matches!(global.space, Space::Immediate);
            if (is_immediate || global.is_resource()) && (global.live || !self.scope.live_only) {
                self.scratch.keys[count] =
                    (global.group as u128) << 64 | (global.binding as u128) << 32 | index;
                count += 1;
                immediates += is_immediate as usize;
                has_buffer |= matches!(
                    self.module.types[global.ty.0 as usize].kind,
                    TypeKind::RuntimeBuffer
                );
            }
            rest = later;
            index += 1;
        }
        if has_buffer {
            self.measure_views();
        }
        sort(self.scratch.keys, count);
        let resources = attempt!(self.list(header::RESOURCES, count - immediates));
        let immediates = attempt!(self.list(header::IMMEDIATES, immediates));
        let mut sorted = 0;
        while sorted < count {
            let index = self.scratch.keys[sorted] as u32 as usize;
            let global = &globals[index];
            let ty = attempt!(self.type_record(global.ty));
            let at = if let Space::Immediate = global.space {
                let at = attempt!(self.named(immediate::WORDS, global.name));
                self.words[at + immediate::TYPE] = ty;
                self.push(immediates, at);
                at
            } else {
                let at = attempt!(self.named(resource::WORDS, global.name));
                let (space, access) = types::space(global.space);
                let min_size = self.min_size(index);
                fill! { self, at,
                    resource::GROUP = global.group,
                    resource::BINDING = global.binding,
                    resource::TYPE = ty,
                    resource::SPACE = space,
                    resource::ACCESS = access,
                    resource::MIN_SIZE = min_size,
                }
                if global.is_indexed_non_uniformly {
                    self.words[at + resource::NON_UNIFORM] = 1;
                }
                self.push(resources, at);
                at
            };
            self.scratch.global_records[index] = at as u32;
            sorted += 1;
        }
        DONE
    }

    #[inline]
    const fn min_size(&self, global: usize) -> u32 {
        let ty = &self.module.types[self.module.globals[global].ty.0 as usize];
        match ty.kind {
            _ if ty.flags & Type::HANDLE != 0 => NONE,
            TypeKind::BindingArray { element, .. } => self.module.types[element.0 as usize].size,
            // A storage binding is a whole number of words.
            TypeKind::RuntimeBuffer if self.scratch.viewed[global] < 4 => 4,
            TypeKind::RuntimeBuffer => self.scratch.viewed[global],
            _ => ty.size,
        }
    }

    /// Finds the largest type that each module-scope `buffer` is viewed as.
    #[inline]
    const fn measure_views(&mut self) {
        let Module {
            values,
            operands,
            types,
            params,
            functions,
            ..
        } = *self.module;
        let mut rest = functions;
        while let [function, later @ ..] = rest {
            let List { start: mut at, end } = function.body;
            while at < end && function.live {
                let inst = &values[at as usize];
                match inst.op {
                    Op::Builtin(Builtin::BufferView | Builtin::BufferArrayView, arguments) => {
                        self.view(
                            operands[arguments.start as usize],
                            types[inst.ty.0 as usize].size,
                        );
                    }
                    Op::Call(callee, arguments) => {
                        let (first, mut index) = (functions[callee.0 as usize].params.start, 0);
                        while index < arguments.len() {
                            self.view(
                                operands[(arguments.start + index) as usize],
                                params[(first + index) as usize].viewed,
                            );
                            index += 1;
                        }
                    }
                    _ => {}
                }
                at += 1;
            }
            rest = later;
        }
    }

    #[inline]
    const fn view(&mut self, place: Value, bytes: u32) {
        let inst = &self.module.values[place.0 as usize];
        if let (Op::Global(global), _) | (_, Op::Global(global)) =
            (inst.op, self.module.values[inst.root.0 as usize].op)
            && self.scratch.viewed[global.0 as usize] < bytes
        {
            self.scratch.viewed[global.0 as usize] = bytes;
        }
    }

    /// Marks the names in the `@workgroup_size` of `function` as ones that a size depends on.
    #[inline]
    const fn mark_workgroup_size(&mut self, function: &Function) {
        let lexed = &self.module.lexed;
        let mut first = function.first_token.0 + 1;
        while !(matches!(lexed.tokens[first as usize - 1].kind, TokenKind::At)
            && equal(lexed.token_text(TokenId(first)), b"workgroup_size"))
        {
            first += 1;
        }
        let mut end = first;
        while !matches!(
            lexed.tokens[end as usize].kind,
            TokenKind::At | TokenKind::Fn
        ) {
            end += 1;
        }
        self.mark_sizing(first + 1, end);
    }

    /// Marks the names among the tokens `first..end`, which are expressions at module scope, as ones
    /// that a workgroup size depends on. What follows a `.` is a member and names no declaration.
    #[inline]
    const fn mark_sizing(&mut self, mut first: u32, end: u32) {
        while first < end {
            let token = &self.module.lexed.tokens[first as usize];
            match token.kind {
                TokenKind::Period => first += 1,
                TokenKind::Ident => self.scratch.sizing[token.name.0 as usize] = true,
                _ => {}
            }
            first += 1;
        }
    }

    #[inline]
    const fn overrides(&mut self) -> Result<(), Stop> {
        // An override follows those that its initialiser names, so one pass back finds them all.
        let mut rest = self.module.overrides;
        while let [earlier @ .., declared] = rest {
            if self.scratch.sizing[declared.name.0 as usize] && !declared.supplied {
                self.mark_sizing(declared.equals.0, declared.end.0);
            }
            rest = earlier;
        }
        rest = self.module.overrides;
        let list = attempt!(self.list(header::OVERRIDES, rest.len()));
        while let [declared, later @ ..] = rest {
            let at = attempt!(self.named(overridable::WORDS, declared.name));
            let spelled = &self.module.lexed.names[declared.name.0 as usize];
            self.words[at + overridable::WGSL_NAME] = self.names.len as u32;
            self.words[at + overridable::WGSL_NAME_LEN] = spelled.len;
            let text = Windows::new(self.module.lexed.text);
            self.names
                .copy(text, spelled.start as usize, spelled.len as usize);
            let mut flags = (declared.equals.0 != declared.end.0) as u32
                * override_flag::HAS_DEFAULT
                + declared.supplied as u32 * override_flag::SET
                + self.scratch.sizing[declared.name.0 as usize] as u32
                    * override_flag::SIZES_WORKGROUP;
            if let Op::Scalar(bits) = self.module.values[declared.value.0 as usize].op {
                flags |= override_flag::HAS_VALUE;
                self.words[at + overridable::BITS] = bits as u32;
                self.words[at + overridable::HIGH_BITS] = (bits >> 32) as u32;
            }
            self.words[at + overridable::ID] = if let Some(id) = declared.id {
                id as u32
            } else {
                NONE
            };
            self.words[at + overridable::SCALAR] = types::scalar(declared.ty.scalar());
            self.words[at + overridable::FLAGS] = flags;
            self.push(list, at);
            rest = later;
        }
        DONE
    }

    /// Lists the declared structs; for a single entry point, those in its interface.
    #[inline]
    const fn structs(&mut self) -> Result<(), Stop> {
        attempt!(self.fill_types());
        let (mut id, end, mut count) = (TypeId::FIXED, self.module.types.len(), 0);
        while id < end {
            let ty = &self.module.types[id];
            let is_declared =
                matches!(ty.kind, TypeKind::Struct { .. }) && ty.flags & Type::BUILTIN_RESULT == 0;
            if is_declared && (!self.scope.live_only || self.scratch.type_records[id] != 0) {
                // Each struct has more tokens than a function, so the keys have room.
                self.scratch.keys[count] = attempt!(self.type_record(TypeId::at(id))) as u128;
                count += 1;
            }
            id += 1;
        }
        self.list_keys(header::STRUCTS, count)
    }

    /// Makes a list of the records in the first `count` keys.
    #[inline]
    const fn list_keys(&mut self, field: usize, count: usize) -> Result<(), Stop> {
        let list = attempt!(self.list(field, count));
        self.words[list] = count as u32;
        let mut index = 0;
        while index < count {
            self.words[list + 1 + index] = self.scratch.keys[index] as u32;
            index += 1;
        }
        DONE
    }
}
