//! The types, layouts and signatures that naga lacks.

use super::{Survey, Verdict, lack};
use crate::base::support::{attempt, round_up, slice};
use crate::ir::diagnostic::{Arg, Diagnostic};
use crate::ir::{
    BuiltinValue, Extension, Function, Global, Io, List, Member, Module, Port, Scalar, Space,
    TokenId, Type, TypeId, TypeKind,
};

/// What naga wants arrays and structures in a uniform buffer aligned to.
const UNIFORM_ALIGN: u32 = 16;
/// The most that naga takes for one dimension of a workgroup.
const MAX_WORKGROUP_SIZE: u32 = 16_384;

/// A layout that naga refuses in a uniform buffer, or takes and then misreads on Direct3D.
#[derive(Clone, Copy)]
pub enum Tight {
    /// An array with this stride, and the innermost member that holds it.
    Stride(u32, Option<TokenId>),
    /// A member that is an array or a structure, or follows a structure, at this offset.
    Offset(u32, TokenId),
    /// A member that Direct3D would have at this other offset.
    Misplaced(u32, TokenId),
    /// A matrix of `f16`, whose columns Direct3D has 16 bytes apart.
    HalfMatrix,
}

impl Tight {
    #[inline]
    const fn in_variable(self, global: &Global) -> Diagnostic {
        let (error, bytes) = match self {
            Self::Stride(stride, member) => {
                let token = match member {
                    Some(member) => member,
                    None => global.token,
                };
                let text =
                    "naga lacks arrays with a stride of {1} bytes in a uniform buffer, as in `{0}`";
                let help = "make each element a multiple of 16 bytes, as a `vec4f` is, or use a storage buffer";
                (lack(token, text, help), stride)
            }
            Self::Offset(offset, member) => {
                let text = "naga needs `{0}` at a multiple of 16 bytes in a uniform buffer, but it is at {1}";
                let help = "give it `@align(16)`, or use a storage buffer";
                (lack(member, text, help), offset)
            }
            Self::Misplaced(offset, member) => {
                let text =
                    "on Direct3D, naga would misread `{0}` of a uniform buffer from offset {1}";
                let help = "fill the gap before it with a member, or use a storage buffer";
                (lack(member, text, help), offset)
            }
            Self::HalfMatrix => {
                let text = "on Direct3D, naga would misread the matrix of `f16` in `{0}`, as if its columns were {1} bytes apart";
                (
                    lack(global.token, text, "use vectors, or a storage buffer"),
                    UNIFORM_ALIGN,
                )
            }
        };
        error
            .with(Arg::Number(bytes as i64))
            .note(global.token, "this is the buffer")
    }
}

/// The space of a pointer to a runtime-sized type that is not in storage, or `Space::None`.
#[inline]
pub const fn endless_pointer(all: &[Type]) -> Space {
    let mut types = all.split_at(TypeId::FIXED).1;
    while let [ty, rest @ ..] = types {
        if let TypeKind::Pointer { space, store } = ty.kind
            && !matches!(space, Space::StorageRead | Space::StorageReadWrite)
            && all[store.0 as usize].flags & Type::RUNTIME_SIZED != 0
        {
            return space;
        }
        types = rest;
    }
    Space::None
}

/// Finds for each type why naga does not take it in a uniform buffer.
#[inline]
pub const fn find_tight(module: &Module, tight: &mut [Option<Tight>]) {
    let mut columns = if module.extensions.has(Extension::F16) {
        2
    } else {
        5
    };
    while columns <= 4 {
        // naga declares a matrix of two rows as its columns.
        tight[TypeId::matrix(Scalar::F16, columns, 3).0 as usize] = Some(Tight::HalfMatrix);
        tight[TypeId::matrix(Scalar::F16, columns, 4).0 as usize] = Some(Tight::HalfMatrix);
        columns += 1;
    }
    let mut index = TypeId::FIXED;
    while index < module.types.len() {
        tight[index] = match module.types[index].kind {
            TypeKind::Array { stride, .. } if !stride.is_multiple_of(UNIFORM_ALIGN) => {
                Some(Tight::Stride(stride, None))
            }
            TypeKind::Array { element, .. } => tight[element.0 as usize],
            _ => tight_member(module, tight, members_of(module, TypeId::at(index))),
        };
        index += 1;
    }
}

#[inline]
const fn tight_member(
    module: &Module,
    tight: &[Option<Tight>],
    mut members: &[Member],
) -> Option<Tight> {
    // Where the padding after the latest structure ends.
    let mut free = 0;
    let mut end = 0;
    while let [member, rest @ ..] = members {
        match tight[member.ty.0 as usize] {
            Some(Tight::Stride(stride, None)) => {
                return Some(Tight::Stride(stride, Some(member.token)));
            }
            Some(inner) => return Some(inner),
            None => {}
        }
        let is_misaligned = !member.ty.is_fixed() && !member.offset.is_multiple_of(UNIFORM_ALIGN);
        if is_misaligned || (member.offset as u64) < free {
            return Some(Tight::Offset(member.offset, member.token));
        }
        let ty = &module.types[member.ty.0 as usize];
        if member.offset != end && member.ty.has_shape() {
            let offset = direct3d_offset(module, member, end);
            if offset != member.offset {
                return Some(Tight::Misplaced(offset, member.token));
            }
        }
        end = member.offset + ty.size;
        if let TypeKind::Struct { .. } = ty.kind {
            free = member.offset as u64 + round_up(UNIFORM_ALIGN, ty.size as u64);
        }
        members = rest;
    }
    None
}

/// Where a member with a shape lands in naga's HLSL, after one that ends at `end`. naga fills a gap
/// with whole words, but not before an input or output. HLSL then aligns a vector only as its
/// components, unless it would cross into the next row.
#[inline]
const fn direct3d_offset(module: &Module, member: &Member, end: u32) -> u32 {
    const WORD: u32 = 4;
    let padded = match (member.offset - end) / WORD {
        words @ 1.. if matches!(member.io.port, Port::None) => {
            end.next_multiple_of(WORD) + words * WORD
        }
        _ => end,
    };
    let (component, rows) = (
        module.types[member.ty.component().0 as usize].size,
        member.ty.rows(),
    );
    let offset = padded.next_multiple_of(component);
    let starts_row = member.ty.is_matrix() && rows > 2
        || offset % UNIFORM_ALIGN + rows * component > UNIFORM_ALIGN;
    if starts_row {
        offset.next_multiple_of(UNIFORM_ALIGN)
    } else {
        offset
    }
}

#[inline]
const fn members_of<'a>(module: &Module<'a>, ty: TypeId) -> &'a [Member] {
    let members = match module.types[ty.0 as usize].kind {
        TypeKind::Struct { members, .. } => members,
        _ => List::EMPTY,
    };
    slice(module.members, members.start, members.len())
}

impl Survey<'_> {
    /// Looks at the layout of each uniform buffer that the projection keeps.
    #[inline]
    pub(super) const fn uniforms(&mut self, prune: bool) -> Verdict {
        find_tight(self.module, self.tight);
        let mut globals = self.module.globals;
        while let [global, rest @ ..] = globals {
            if let (Space::Uniform, Some(tight)) = (global.space, self.tight[global.ty.0 as usize])
                && (global.live || !prune)
            {
                return Err(tight.in_variable(global));
            }
            globals = rest;
        }
        Ok(())
    }

    /// Looks at the members of all structures, which naga checks even if no entry point has them.
    #[inline]
    pub(super) const fn members(&self) -> Verdict {
        let mut index = TypeId::FIXED;
        while index < self.module.types.len() {
            let mut members = members_of(self.module, TypeId::at(index));
            while let [member, rest @ ..] = members {
                if member.io.ambiguous {
                    return Err(lack(
                        member.token,
                        "naga does not take both `@builtin` and `@location` on `{0}`",
                        "remove one of them",
                    ));
                }
                members = rest;
            }
            index += 1;
        }
        Ok(())
    }

    /// Looks at a function's parameters and workgroup size.
    #[inline]
    pub(super) const fn signature(&self, function: &Function) -> Verdict {
        let [x, y, z] = function.workgroup_size;
        if x > MAX_WORKGROUP_SIZE || y > MAX_WORKGROUP_SIZE || z > MAX_WORKGROUP_SIZE {
            let text = "naga does not take a workgroup size above {1}, which `{0}` has";
            return Err(lack(function.token, text, "make the workgroup smaller")
                .with(Arg::Number(MAX_WORKGROUP_SIZE as i64)));
        }
        let list = function.params;
        let mut params = slice(self.module.params, list.start, list.len());
        while let [param, rest @ ..] = params {
            let token = self.module.values[param.value.0 as usize].token;
            if let TypeKind::Pointer { space, .. } = self.module.types[param.ty.0 as usize].kind
                && !matches!(space, Space::Function | Space::Private)
            {
                return Err(lack(
                    token,
                    "naga lacks parameters that point to `{1}` memory, as `{0}` does",
                    "name the module-scope variable in the function, and pass an index if it needs one",
                )
                .with(Arg::Text(space.name())));
            }
            if y > 1 || z > 1 {
                attempt!(input_of_wide_workgroup(&param.io, token));
                let mut members = members_of(self.module, param.ty);
                while let [member, rest @ ..] = members {
                    attempt!(input_of_wide_workgroup(&member.io, member.token));
                    members = rest;
                }
            }
            params = rest;
        }
        Ok(())
    }
}

#[inline]
const fn input_of_wide_workgroup(io: &Io, token: TokenId) -> Verdict {
    match io.port {
        Port::Builtin(value @ (BuiltinValue::SubgroupId | BuiltinValue::SubgroupInvocationId)) => {
            Err(lack(
                token,
                "naga lacks `@builtin({1})` in a workgroup of several dimensions",
                "give `@workgroup_size` one dimension",
            )
            .with(Arg::Text(value.name())))
        }
        _ => Ok(()),
    }
}
