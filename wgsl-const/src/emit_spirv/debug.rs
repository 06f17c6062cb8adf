//! The authors' sources, lines and names, for a debugger.

use super::place::ID_BITS;
use super::spec::op;
use super::{Emitter, GLSL, Id};
use crate::ir::lines::{Line, Lines};
use crate::ir::{Function, Inst, NameId, Op, Space, Type, TypeId, TypeKind};

/// The id of the first source's name. The others follow.
const FIRST_SOURCE: Id = GLSL + 1;
/// SPIR-V has a number for WGSL, but readers from before 2023 refuse it.
const UNKNOWN_LANGUAGE: u32 = 0;
/// The bytes of text that fit any instruction of ours.
const MOST_BYTES: usize = 4 * (0xffff - 5);

impl Emitter<'_> {
    /// Writes each source at the start of the code, from where `join` puts the rest around it.
    #[inline]
    pub(super) const fn write_sources(&mut self, lines: &Lines) {
        let mut sources = lines.sources;
        while let [source, rest @ ..] = sources {
            let (name, mut len) = (first_part(source.name).0.as_bytes(), 0);
            while len < name.len() && name[len] != 0 {
                len += 1;
            }
            let (start, id) = (self.code.len, self.fresh(1));
            self.code.put1(op::STRING, id);
            self.code.string(name.split_at(len).0);
            self.code.close(start);
            sources = rest;
        }
        let mut index = 0;
        while index < lines.sources.len() {
            let (mut start, mut rest) = (self.code.len, lines.sources[index].text);
            self.code
                .put3(op::SOURCE, UNKNOWN_LANGUAGE, 0, FIRST_SOURCE + index as Id);
            loop {
                let (part, later) = first_part(rest);
                self.code.string(part.as_bytes());
                self.code.close(start);
                if later.is_empty() {
                    break;
                }
                (start, rest) = (self.code.len, later);
                self.code.put0(op::SOURCE_CONTINUED);
            }
            index += 1;
        }
        self.sources_end = self.code.len;
    }

    /// Says which line the code for `inst` comes from. A line holds to the end of its block.
    #[inline]
    pub(super) const fn write_line(&mut self, lines: &Lines, inst: &Inst) {
        let (line, block) = (lines.of[inst.token.0 as usize], self.flow.block);
        let only_ends_block = matches!(
            inst.op,
            Op::Param { .. }
                | Op::Else { .. }
                | Op::Case { .. }
                | Op::Continuing { .. }
                | Op::End { .. }
        );
        if block != 0 && !only_ends_block && !(line.is(self.line.0) && block == self.line.1) {
            self.line = (line, block);
            self.code
                .put3(op::LINE, FIRST_SOURCE + line.source, line.number, 0);
        }
    }

    /// Names the function that has just been written, and its parameters and locals.
    #[inline]
    pub(super) const fn name_function(&mut self, function: &Function) {
        self.name(self.function_id, None, function.name);
        self.line.0 = Line::NONE;
        let mut at = function.body.start as usize;
        while at < function.body.end as usize {
            let inst = &self.values[at];
            let is_value = matches!(inst.space, Space::None)
                && self.types[inst.ty.0 as usize].flags & Type::CONSTRUCTIBLE != 0;
            let has_own_id = match inst.op {
                Op::Var { .. } => true,
                Op::Param { .. } => is_value,
                Op::Let { value, .. } => {
                    is_value
                        && value.0 >= self.module.first_instruction
                        && !matches!(
                            self.values[value.0 as usize].op,
                            Op::Let { .. } | Op::Param { .. }
                        )
                }
                _ => false,
            };
            if has_own_id {
                self.name(
                    self.ids[at] & ID_BITS,
                    None,
                    self.module.lexed.name_of(inst.token),
                );
            }
            at += 1;
        }
    }

    /// Names the variables and structures that were declared.
    #[inline]
    pub(super) const fn name_declarations(&mut self) {
        let mut globals = self.module.globals;
        while let [global, rest @ ..] = globals {
            self.name(
                self.ids[global.value.0 as usize] & ID_BITS,
                None,
                global.name,
            );
            globals = rest;
        }
        let mut index = TypeId::FIXED;
        while index < self.types.len() {
            self.name_struct(self.plain_types[index], TypeId::at(index));
            if self.explicit_types[index] != self.plain_types[index] {
                self.name_struct(self.explicit_types[index], TypeId::at(index));
            }
            index += 1;
        }
    }

    /// Names `id` and its members, if `ty` is a structure.
    #[inline]
    pub(super) const fn name_struct(&mut self, id: Id, ty: TypeId) {
        if let TypeKind::Struct { name, members } = self.types[ty.0 as usize].kind {
            self.name(id, None, name);
            let mut index = 0;
            while index < members.len() {
                self.name(
                    id,
                    Some(index),
                    self.module.members[(members.start + index) as usize].name,
                );
                index += 1;
            }
        }
    }

    #[inline]
    const fn name(&mut self, id: Id, member: Option<u32>, name: NameId) {
        let start = self.names.len;
        match member {
            _ if id == 0 => return,
            Some(member) => self.names.put2(op::MEMBER_NAME, id, member),
            None => self.names.put1(op::NAME, id),
        }
        self.names.string(self.module.lexed.shown(name));
        self.names.close(start);
    }
}

/// Splits off as much as one instruction holds.
#[inline]
const fn first_part(text: &str) -> (&str, &str) {
    text.split_at(text.floor_char_boundary(MOST_BYTES))
}
