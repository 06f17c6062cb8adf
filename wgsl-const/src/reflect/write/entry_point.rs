//! Writes the records of entry points, with what each uses, takes and returns.

use super::{Writer, sort};
use crate::base::support::{DONE, Stop, attempt, round_up};
use crate::emit_msl;
use crate::ir::{
    Function, FunctionId, Io, List, NameId, Port, Space, Stage, Type, TypeId, TypeKind,
};
use crate::reflect::table::{NONE, entry, header, resource, varying};

/// The bytes that a workgroup variable of type `ty` takes, and whether that is known. If its size
/// depends on an override without a value, they are the least that any size gives.
#[inline]
const fn workgroup_bytes(ty: &Type) -> (u64, bool) {
    match ty.kind {
        TypeKind::Array {
            count: 0, stride, ..
        } => (stride as u64, false),
        // The size of an array that overrides make too large is not kept.
        TypeKind::Array { count, stride, .. } => (count as u64 * stride as u64, true),
        TypeKind::Buffer if ty.size == 0 => (1, false),
        _ => (ty.size as u64, true),
    }
}

impl Writer<'_> {
    /// Puts the indices of the wanted functions in the keys, in source order, and counts them.
    #[inline]
    pub(super) const fn sort_functions(&mut self, entry_points_only: bool) -> usize {
        let (mut rest, mut index, mut count) = (self.module.functions, 0, 0);
        while let [function, later @ ..] = rest {
            if (!entry_points_only || function.stage.is_some())
                && (function.live || !self.scope.live_only)
            {
                self.scratch.keys[count] = (function.token.0 as u128) << 32 | index;
                count += 1;
            }
            rest = later;
            index += 1;
        }
        sort(self.scratch.keys, count);
        count
    }

    #[inline]
    pub(super) const fn entry_points(&mut self) -> Result<(), Stop> {
        attempt!(self.find_pairs());
        let count = self.sort_functions(true);
        // The list holds each function's index until its record is written, which frees the keys.
        attempt!(self.list_keys(header::ENTRY_POINTS, count));
        let first = self.words[header::ENTRY_POINTS] as usize + 1;
        let mut slot = first;
        while slot < first + count {
            self.words[slot] = attempt!(self.entry_point(FunctionId(self.words[slot]))) as u32;
            slot += 1;
        }
        DONE
    }

    #[inline]
    const fn entry_point(&mut self, id: FunctionId) -> Result<usize, Stop> {
        let function = &self.module.functions[id.0 as usize];
        let stage = function.stage.unwrap();
        let at = attempt!(self.named(entry::WORDS, function.name));
        let msl_name = self.names.len;
        emit_msl::write_entry_name(self.module, id, &mut self.names);
        self.words[at + entry::MSL_NAME] = msl_name as u32;
        self.words[at + entry::MSL_NAME_LEN] = (self.names.len - msl_name) as u32;
        #[cfg(feature = "hlsl")]
        self.hlsl_entry_point(at, id);
        self.words[at + entry::STAGE] = stage as u32;
        self.words[at + entry::SIZE_X] = function.workgroup_size[0];
        self.words[at + entry::SIZE_Y] = function.workgroup_size[1];
        self.words[at + entry::SIZE_Z] = function.workgroup_size[2];
        self.words[at + entry::SUBGROUP_SIZE] = if function.subgroup_size == 0 {
            NONE
        } else {
            function.subgroup_size
        };
        if let Some(test) = function.early_depth_test {
            self.words[at + entry::EARLY_DEPTH_TEST] = test as u32 + 1;
        }
        if function.flags & Function::OVERRIDE_SIZED != 0 {
            self.mark_workgroup_size(function);
        }
        attempt!(self.uses(at, function.globals, stage));
        attempt!(self.sampled_pairs(at + entry::PAIRS, id));

        let List { start, end } = function.params;
        let (mut index, mut count) = (start, 0);
        while index < end {
            count += self.flattened_len(self.module.params[index as usize].ty);
            index += 1;
        }
        let inputs = attempt!(self.list(at + entry::INPUTS, count));
        index = start;
        while index < end {
            let param = &self.module.params[index as usize];
            attempt!(self.flatten(
                inputs,
                param.name,
                param.ty,
                &param.io,
                matches!(stage, Stage::Fragment)
            ));
            index += 1;
        }
        let outputs = attempt!(self.list(at + entry::OUTPUTS, self.flattened_len(function.result)));
        if function.result.0 != TypeId::VOID.0 {
            attempt!(self.flatten(
                outputs,
                NameId(0),
                function.result,
                &function.result_io,
                matches!(stage, Stage::Vertex)
            ));
        }
        Ok(at)
    }

    #[cfg(feature = "hlsl")]
    #[inline]
    const fn hlsl_entry_point(&mut self, at: usize, id: FunctionId) {
        let name = self.names.len;
        crate::emit_hlsl::write_entry_name(self.module, id, &mut self.names);
        self.words[at + entry::HLSL_NAME] = name as u32;
        self.words[at + entry::HLSL_NAME_LEN] = (self.names.len - name) as u32;
        if self.words[header::SHADER_MODEL] == 0 {
            self.words[header::SHADER_MODEL] = crate::emit_hlsl::least_model(self.module);
        }
    }

    /// Writes the resources, immediate and workgroup memory of the entry point at `at`.
    #[inline]
    const fn uses(&mut self, at: usize, globals: List, stage: Stage) -> Result<(), Stop> {
        let mut index = globals.start;
        let mut count = 0;
        let mut memory = 0;
        let mut immediate = NONE;
        while index < globals.end {
            let id = self.module.global_uses[index as usize].global.0 as usize;
            let global = &self.module.globals[id];
            let record = self.scratch.global_records[id];
            match global.space {
                Space::Private => {}
                Space::Immediate => immediate = record,
                Space::Workgroup => {
                    let (bytes, is_known) =
                        workgroup_bytes(&self.module.types[global.ty.0 as usize]);
                    memory = round_up(16, bytes).saturating_add(memory);
                    self.words[at + entry::MEMORY_UNKNOWN] |= !is_known as u32;
                }
                _ => {
                    self.words[record as usize + resource::STAGES] |= 1 << stage as u32;
                    self.scratch.keys[count] = record as u128;
                    count += 1;
                }
            }
            index += 1;
        }
        self.words[at + entry::IMMEDIATE] = immediate;
        self.words[at + entry::MEMORY] = if memory > u32::MAX as u64 {
            u32::MAX
        } else {
            memory as u32
        };
        sort(self.scratch.keys, count);
        self.list_keys(at + entry::RESOURCES, count)
    }

    #[inline]
    const fn flattened_len(&self, ty: TypeId) -> usize {
        match self.module.types[ty.0 as usize].kind {
            TypeKind::Struct { members, .. } => members.len() as usize,
            TypeKind::Void => 0,
            _ => 1,
        }
    }

    /// Adds a parameter or result to `list`, or its members. Entry points share a struct's records.
    #[inline]
    const fn flatten(
        &mut self,
        list: usize,
        name: NameId,
        ty: TypeId,
        io: &Io,
        interpolated: bool,
    ) -> Result<(), Stop> {
        let TypeKind::Struct { members, .. } = self.module.types[ty.0 as usize].kind else {
            let record = attempt!(self.varying(name, ty, NONE, io, interpolated));
            self.push(list, record);
            return DONE;
        };
        self.flatten_struct(list, ty, members, interpolated)
    }

    #[inline]
    const fn flatten_struct(
        &mut self,
        list: usize,
        ty: TypeId,
        members: List,
        interpolated: bool,
    ) -> Result<(), Stop> {
        let owner = attempt!(self.type_record(ty));
        let latest = &mut self.scratch.varying_lists[ty.0 as usize][interpolated as usize];
        let earlier = *latest as usize;
        *latest = list as u32 + self.words[list] + 1;
        let mut index = 0;
        while index < members.len() as usize {
            let record = if earlier == 0 {
                let member = &self.module.members[members.start as usize + index];
                attempt!(self.varying(member.name, member.ty, owner, &member.io, interpolated))
            } else {
                self.words[earlier + index] as usize
            };
            self.push(list, record);
            index += 1;
        }
        DONE
    }

    #[inline]
    const fn varying(
        &mut self,
        name: NameId,
        ty: TypeId,
        owner: u32,
        io: &Io,
        interpolated: bool,
    ) -> Result<usize, Stop> {
        let at = attempt!(self.named(varying::WORDS, name));
        let (builtin, location, interpolation) = match io.port {
            Port::Builtin(builtin) => (builtin as u32, NONE, NONE),
            Port::Location(location) if interpolated => (NONE, location, io.interpolation as u32),
            Port::Location(location) => (NONE, location, NONE),
            Port::None => (NONE, NONE, NONE),
        };
        self.words[at + varying::TYPE] = attempt!(self.type_record(ty));
        self.words[at + varying::OWNER] = owner;
        self.words[at + varying::BUILTIN] = builtin;
        self.words[at + varying::LOCATION] = location;
        self.words[at + varying::BLEND_SOURCE] = if let Some(source) = io.blend_source {
            source as u32
        } else {
            NONE
        };
        self.words[at + varying::INTERPOLATION] = interpolation;
        self.words[at + varying::SAMPLING] = io.sampling as u32;
        self.words[at + varying::INVARIANT] = io.invariant as u32;
        Ok(at)
    }
}
