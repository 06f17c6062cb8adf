//! Looks over what an entry point reaches: refuses what the version cannot express, and decides
//! which variables are declared as words.

use super::texture::image_format;
use super::{Emitter, TARGET};
use crate::base::support::{attempt, sort, tail_mut};
use crate::emit_text::Implicit;
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{
    Access, Builtin, Dimension, Function, Global, Inst, List, Module, Op, Space, Stage,
    TexelFormat, TextureClass, TokenId, Type, TypeId, TypeKind, has_shape,
};

/// The error for what only ES 3.10 has.
#[inline]
const fn needs_es310(token: TokenId, what: &'static str) -> Diagnostic {
    problem!(BeyondGlsl, token, "GLSL ES 3.00 has no {0}", Arg::Text(what)).help(
        "ask for ES 3.10, which WebGL 2 lacks, with `Options::glsl_version` or `--glsl-version 310`",
    )
}

/// The error for what neither version has.
#[inline]
pub const fn beyond(token: TokenId, what: &'static str) -> Diagnostic {
    problem!(BeyondGlsl, token, "GLSL ES has no {0}", Arg::Text(what))
}

/// Refuses whatever of wgpu's dialect a device may lack, wherever it stands.
#[inline]
pub const fn admit_dialect(module: &Module) -> Result<(), Diagnostic> {
    match module.capabilities.beyond(&[]) {
        None => Ok(()),
        Some((capability, token)) => {
            let text = "GLSL ES lacks the capability `{0}` of wgpu's dialect";
            Err(problem!(
                BeyondGlsl,
                token,
                text,
                Arg::Text(capability.name())
            ))
        }
    }
}

impl Emitter<'_> {
    #[inline]
    pub(super) const fn admit(&mut self) -> Result<(), Diagnostic> {
        let entry = self.entry();
        if self.is_es300 && !self.state.is_kernel && matches!(entry.stage, Some(Stage::Compute)) {
            return Err(needs_es310(entry.token, "compute shaders").help(
                "ask for ES 3.10 with `Options::glsl_version` or `--glsl-version 310`; for WebGL 2, \
                ask for a fragment shader with `Options::compute_as_fragment` or `--compute-as-fragment`",
            ));
        }
        self.find_reached();
        attempt!(self.admit_interface(entry));
        let List { mut start, end } = entry.globals;
        self.out.packs = false;
        while start < end {
            let token = self.module.global_uses[start as usize].token;
            attempt!(self.admit_global(self.used_global(start), token));
            start += 1;
        }
        let mut at = self.state.first_reached;
        while at <= self.state.entry {
            let index = self.order[at] as usize;
            attempt!(self.admit_function(&self.module.functions[index]));
            self.state.has_flag |= self.out.implicit[index].has(Implicit::DISCARDED);
            at += 1;
        }
        // An invocation that is killed leaves its neighbours' derivatives undefined.
        let both = Function::DISCARDS | Function::COLLECTIVE;
        self.state.demotes = entry.flags & both == both;
        self.state.has_flag |= self.state.demotes;
        if self.state.is_kernel {
            return self.admit_kernel();
        }
        Ok(())
    }

    /// Fills [`Emitter::reached`] and [`Emitter::order`]. A callee precedes its callers, so the list
    /// has room to grow downwards, and is then nearly sorted.
    #[inline]
    const fn find_reached(&mut self) {
        let entry = self.state.entry;
        self.order[entry] = entry as u128;
        let (mut first, mut visited) = (entry, entry + 1);
        while visited > first {
            visited -= 1;
            let List { start, mut end } =
                self.module.functions[self.order[visited] as usize].callees;
            while start < end {
                end -= 1;
                let callee = self.module.callees[end as usize].0 as usize;
                if !self.reached[callee] {
                    first -= 1;
                    self.reached[callee] = true;
                    self.order[first] = callee as u128;
                }
            }
        }
        self.state.first_reached = first;
        if first + 1 < entry {
            sort(tail_mut(self.order, first), entry - first);
        }
    }

    #[inline]
    const fn admit_global(&mut self, global: &Global, token: TokenId) -> Result<(), Diagnostic> {
        let is_storage = matches!(global.space, Space::StorageRead | Space::StorageReadWrite);
        if let TypeKind::Texture { dimension, class } = self.types[global.ty.0 as usize].kind {
            return self.admit_texture(dimension, class, token);
        }
        if is_storage && self.is_es300 && !self.state.is_kernel {
            return Err(needs_es310(token, "storage buffers"));
        }
        attempt!(self.admit_type(global.ty, token));
        let is_raw =
            is_storage && self.state.is_kernel || !self.keeps_layout(global.ty, global.space);
        self.out.packed[global.value.0 as usize] = is_raw;
        self.out.packs |= is_raw;
        Ok(())
    }

    #[inline]
    const fn admit_texture(
        &self,
        dimension: Dimension,
        class: TextureClass,
        token: TokenId,
    ) -> Result<(), Diagnostic> {
        use {TexelFormat::*, TextureClass::*};
        Err(match (dimension, class) {
            (Dimension::CubeArray, _) => beyond(token, "arrays of cube textures"),
            (Dimension::D2, Multisampled(_) | DepthMultisampled) if self.is_es300 => {
                needs_es310(token, "multisampled textures")
            }
            (Dimension::D2, Multisampled(_) | DepthMultisampled) => return Ok(()),
            (_, Multisampled(_) | DepthMultisampled) => {
                beyond(token, "arrays of multisampled textures")
            }
            (_, Storage(..)) if self.state.is_kernel => return Ok(()),
            (_, Storage(..)) if self.is_es300 => needs_es310(token, "storage textures"),
            (_, Storage(format, _)) if image_format(format).is_none() => problem!(
                BeyondGlsl,
                token,
                "GLSL ES has no storage textures of the format `{0}`",
                Arg::Text(format.name())
            ),
            (_, Storage(R32Float | R32Sint | R32Uint, _))
            | (_, Storage(_, Access::Read | Access::Write))
            | (_, Sampled(_) | Depth | External) => return Ok(()),
            _ => beyond(
                token,
                "`read_write` textures but `r32float`, `r32sint` and `r32uint`",
            ),
        })
    }

    #[inline]
    const fn admit_type(&self, ty: TypeId, token: TokenId) -> Result<(), Diagnostic> {
        match self.lacking(ty) {
            None => Ok(()),
            Some(part) if matches!(self.types[part.0 as usize].kind, TypeKind::Array { .. }) => {
                Err(needs_es310(token, "arrays of arrays")
                    .help("put the inner array in a structure, or ask for ES 3.10"))
            }
            Some(part) => Err(problem!(
                BeyondGlsl,
                token,
                "GLSL ES has no type like `{0}`",
                Arg::Type(part)
            )),
        }
    }

    #[inline]
    const fn admit_function(&mut self, function: &Function) -> Result<(), Diagnostic> {
        attempt!(self.admit_type(function.result, function.token));
        let (values, shapes) = (self.values, TARGET.shapes);
        let first_instruction = self.module.first_instruction;
        let List { mut start, end } = function.body;
        while start < end {
            let inst = &values[start as usize];
            start += 1;
            match inst.op {
                Op::Binary(..) => {}
                Op::Builtin(..) | Op::Texture(..) | Op::Store { .. } => {
                    attempt!(self.admit_instruction(inst))
                }
                // A constant has no instruction of its own.
                Op::Member { base, .. } | Op::Index { base, .. } if base.0 < first_instruction => {
                    let ty = values[base.0 as usize].ty;
                    if !ty.is_fixed() {
                        attempt!(self.admit_type(ty, inst.token));
                    }
                }
                _ if has_shape!(inst.ty) || inst.ty.is_fixed() => {}
                _ => attempt!(self.admit_type(inst.ty, inst.token)),
            }
            if has_shape!(inst.ty) && shapes[inst.ty.0 as usize].0 == 0 {
                return self.admit_type(inst.ty, inst.token);
            }
        }
        let List { mut start, end } = function.texture_calls;
        while start < end {
            self.note_pair(&self.module.texture_calls[start as usize]);
            start += 1;
        }
        Ok(())
    }

    /// Admits a call of a builtin, or a store.
    #[inline]
    const fn admit_instruction(&mut self, inst: &Inst) -> Result<(), Diagnostic> {
        match inst.op {
            Op::Builtin(Builtin::BufferView | Builtin::BufferArrayView, _) => {}
            Op::Builtin(builtin, _) if !TARGET.templates.has_builtin(builtin) => {
                return Err(no_builtin(builtin, inst.token));
            }
            Op::Texture(Builtin::TextureGather | Builtin::TextureGatherCompare, _)
                if self.is_es300 =>
            {
                return Err(needs_es310(inst.token, "gathering of texels"));
            }
            // Assigned whole, a structure or array may have its padding overwritten.
            Op::Store { place, .. } => {
                let place = &self.values[place.0 as usize];
                if let Space::StorageReadWrite = place.space
                    && self.types[place.ty.0 as usize].flags & Type::HAS_PADDING != 0
                {
                    (self.out.packed[place.root.0 as usize], self.out.packs) = (true, true);
                }
            }
            _ => {}
        }
        if inst.ty.is_fixed() {
            return Ok(());
        }
        self.admit_type(inst.ty, inst.token)
    }
}

#[inline]
const fn no_builtin(builtin: Builtin, token: TokenId) -> Diagnostic {
    let name = Arg::Text(builtin.name());
    problem!(BeyondGlsl, token, "GLSL ES has nothing like `{0}`", name)
}
