//! Address spaces: how they are written, and which types each can hold.

use super::{Checked, Checker, binding_array, fail};
use crate::base::support::DONE;
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{Access, Space, TokenId, Type, TypeId, TypeKind, Word};

impl Checker<'_> {
    /// The address space in `slot`, with the access mode in another slot if one is written.
    #[inline]
    pub(super) const fn address_space(
        &mut self,
        slot: usize,
        access: Option<usize>,
    ) -> Checked<Space> {
        let Word::Space(space) = self.word(slot) else {
            return self.wrong_kind(slot, "an address space");
        };
        let Some(slot) = access else { return Ok(space) };
        match (space, self.word(slot)) {
            (Space::StorageRead, Word::Access(Access::Read)) => Ok(Space::StorageRead),
            (Space::StorageRead, Word::Access(Access::ReadWrite)) => Ok(Space::StorageReadWrite),
            _ => self.wrong_access(space, slot),
        }
    }

    #[inline]
    const fn wrong_access(&mut self, space: Space, slot: usize) -> Checked<Space> {
        let token = self.stack[slot].token;
        match (space, self.word(slot)) {
            (Space::StorageRead, Word::Access(_)) => self.fail(
                problem!(AddressSpace, token, "storage cannot be write-only")
                    .help("use `read_write`"),
            ),
            (_, Word::Access(_)) => {
                fail!(
                    self,
                    AddressSpace,
                    token,
                    "only `storage` takes an access mode; `{0}` does not",
                    Arg::Text(space.name())
                )
            }
            _ => self.wrong_kind(slot, "an access mode"),
        }
    }

    /// Checks that a pointer into `space` can point at `ty`. Variables have further rules.
    #[inline]
    pub(super) const fn check_store_type(
        &mut self,
        space: Space,
        ty: TypeId,
        token: TokenId,
    ) -> Checked {
        let Type { kind, flags, .. } = self.types[ty.0 as usize];
        let is_buffer = matches!(kind, TypeKind::Buffer | TypeKind::RuntimeBuffer);
        let why = match space {
            _ if flags & Type::HANDLE != 0 => {
                "textures and samplers are declared at module scope, with no address space"
            }
            _ if flags & Type::PLAIN == 0 && !is_buffer => match (kind, space) {
                (TypeKind::RayQuery { .. }, Space::Function) => return DONE,
                (TypeKind::RayQuery { .. }, _) => "a ray query is a `var` in a function",
                (TypeKind::BindingArray { .. }, _) => binding_array::BELONGS,
                _ => "a pointer cannot be stored; name it with `let`",
            },
            Space::Workgroup => return DONE,
            _ if flags & Type::OVERRIDE_SIZED != 0 => {
                "only workgroup memory can be sized by an override"
            }
            Space::StorageReadWrite if flags & Type::HOST_SHAREABLE != 0 => return DONE,
            Space::StorageRead
                if flags & Type::HAS_ATOMIC != 0 && flags & Type::HOST_SHAREABLE != 0 =>
            {
                let why = "atomics in storage need the access mode `read_write`";
                let _: Checked = self.cannot_hold(space, ty, token, why);
                return self.forgive();
            }
            Space::Function | Space::Private | Space::Uniform | Space::Immediate
                if flags & Type::HAS_ATOMIC != 0 =>
            {
                "atomics can only be in `workgroup` or `storage` memory"
            }
            Space::Function | Space::Private | Space::Immediate
                if flags & Type::CONSTRUCTIBLE == 0 =>
            {
                "buffers and runtime-sized arrays belong in `storage`"
            }
            Space::Function | Space::Private => return DONE,
            _ if flags & Type::HOST_SHAREABLE == 0 => {
                "`bool` has no layout that the host could share; use `u32`"
            }
            Space::Immediate if flags & Type::HAS_ARRAY != 0 => "immediates cannot hold arrays",
            _ => return DONE,
        };
        self.cannot_hold(space, ty, token, why)
    }

    #[inline]
    pub(super) const fn cannot_hold<T>(
        &mut self,
        space: Space,
        ty: TypeId,
        token: TokenId,
        why: &'static str,
    ) -> Checked<T> {
        let text = "the `{0}` address space cannot hold `{1}`";
        self.fail(
            problem!(
                AddressSpace,
                token,
                text,
                Arg::Text(space.name()),
                Arg::Type(ty)
            )
            .help(why),
        )
    }
}
