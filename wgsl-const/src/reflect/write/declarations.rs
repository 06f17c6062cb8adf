//! Writes the records of function declarations.

use super::{Writer, fill};
use crate::base::source::locate;
use crate::base::support::{Stop, attempt};
use crate::ir::{Function, TypeId};
use crate::reflect::table::{NONE, function, parameter};

impl Writer<'_> {
    /// Returns the index of their list, which is empty if they are not wanted.
    #[inline]
    pub(super) const fn declarations(&mut self) -> Result<usize, Stop> {
        let count = if self.scope.declarations {
            self.sort_functions(false)
        } else {
            0
        };
        let list = attempt!(self.reserve(count + 1));
        let mut sorted = 0;
        while sorted < count {
            let declared = &self.module.functions[self.scratch.keys[sorted] as u32 as usize];
            let record = attempt!(self.declaration(declared));
            self.push(list, record);
            sorted += 1;
        }
        Ok(list)
    }

    #[inline]
    const fn declaration(&mut self, declared: &Function) -> Result<usize, Stop> {
        let at = attempt!(self.named(function::WORDS, declared.name));
        self.words[at + function::RESULT] = match declared.result {
            TypeId::VOID => NONE,
            result => attempt!(self.type_record(result)),
        };
        self.words[at + function::STAGE] = if let Some(stage) = declared.stage {
            stage as u32
        } else {
            NONE
        };

        self.locate(at, declared);

        let list = attempt!(self.list(at + function::PARAMETERS, declared.params.len() as usize));
        let mut index = declared.params.start;
        while index < declared.params.end {
            let param = &self.module.params[index as usize];
            let record = attempt!(self.named(parameter::WORDS, param.name));
            self.words[record + parameter::TYPE] = attempt!(self.type_record(param.ty));
            self.words[record + parameter::WRITTEN] = param.written as u32;
            self.push(list, record);
            index += 1;
        }
        Ok(at)
    }

    /// Notes where a declaration stands. One that runs from one source into another is cut to the
    /// one with its name.
    #[inline]
    const fn locate(&mut self, at: usize, declared: &Function) {
        let lexed = &self.module.lexed;
        let mut sources = self.scope.sources;
        let tokens = lexed.tokens;
        let name = tokens[declared.token.0 as usize].start;
        let mut name = (name, name + lexed.names[declared.name.0 as usize].len);
        let mut whole = (
            tokens[declared.first_token.0 as usize].start,
            tokens[declared.last_token.0 as usize].start + 1,
        );
        if let Some(origins) = lexed.origins {
            (name, whole) = (
                origins.authored(name.0, name.1),
                origins.authored(whole.0, whole.1),
            );
            sources = origins.sources;
        }
        let (source, name_start) = locate(sources, name.0);
        let base = name.0 - name_start as u32;
        let len = sources[source].text.len() as u32;
        let end = whole.1 - base;
        fill! { self, at,
            function::SOURCE = source as u32,
            function::START = whole.0.saturating_sub(base),
            function::END = if end < len { end } else { len },
            function::NAME_START = name_start as u32,
            function::NAME_END = name.1 - base,
        }
        if lexed.origins.is_some() {
            self.words[at + function::FILE] = self.names.len as u32;
            self.words[at + function::FILE_LEN] = sources[source].name.len() as u32;
            self.names.put_str(sources[source].name);
        }
    }
}
