//! `bufferView` and `bufferArrayView`: what can be known early about a view's bounds.

use super::operand::Form;
use super::{Checked, Checker};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{Builtin, Op, Type, TypeId, TypeKind};

impl Checker<'_> {
    /// Makes the call in `slot` a pointer to a `ty` in the buffer that its first argument points at.
    #[inline]
    pub(super) const fn view_buffer(
        &mut self,
        slot: usize,
        builtin: Builtin,
        ty: TypeId,
    ) -> Checked {
        let token = self.stack[slot].token;
        let flags = self.types[ty.0 as usize].flags;
        let why = match builtin {
            _ if flags & Type::PLAIN == 0 || flags & Type::HOST_SHAREABLE == 0 => {
                "a view's type must be host-shareable, and no buffer"
            }
            _ if flags & Type::HAS_ATOMIC != 0 => "a view cannot hold atomics",
            Builtin::BufferArrayView if flags & Type::RUNTIME_SIZED == 0 => {
                "for a type of a fixed size, use `bufferView`"
            }
            _ => "",
        };
        if !why.is_empty() {
            let error = problem!(
                BufferView,
                token,
                "`{0}` cannot view a buffer as `{1}`",
                Arg::Token(token),
                Arg::Type(ty)
            );
            return self.fail(error.help(why));
        }
        attempt!(self.check_view(slot, ty, Form::Const));
        attempt!(self.check_view(slot, ty, Form::Override));
        let buffer = self.values[self.stack[slot + 1].value.0 as usize];
        let arguments = self.list_from(slot + 1);
        let value = self.emit(Op::Builtin(builtin, arguments), ty, token);
        let view = &mut self.values[value.0 as usize];
        (view.root, view.space) = (buffer.root, buffer.space);
        self.replace(slot, Form::Pointer, ty, value);
        DONE
    }

    /// The bytes before the runtime-sized array of `ty` and its stride; or the size of `ty` and 0.
    #[inline]
    const fn fixed_part(&self, ty: TypeId) -> (i64, i64) {
        let Type {
            kind, size, flags, ..
        } = self.types[ty.0 as usize];
        match kind {
            _ if flags & Type::RUNTIME_SIZED == 0 => (size as i64, 0),
            TypeKind::Struct { members, .. } => {
                let tail = &self.members[members.end as usize - 1];
                (
                    tail.offset as i64,
                    self.types[tail.ty.0 as usize].size as i64,
                )
            }
            _ => (0, size as i64),
        }
    }

    /// The argument in `slot`, if there is one and it is known by `stage`.
    #[inline]
    const fn known_argument(&self, slot: usize, stage: Form) -> Option<i64> {
        if slot < self.height && self.stack[slot].form.is_known_by(stage) {
            Some(self.integer(self.stack[slot].value))
        } else {
            None
        }
    }

    /// Checks the offset and size of a view with what is known by `stage`.
    #[inline]
    const fn check_view(&mut self, slot: usize, ty: TypeId, stage: Form) -> Checked {
        let ((fixed, stride), align) =
            (self.fixed_part(ty), self.types[ty.0 as usize].align as i64);
        let offset = match self.known_argument(slot + 2, stage) {
            Some(offset) => offset,
            None => 0,
        };
        let size = match self.known_argument(slot + 3, stage) {
            Some(size) => size,
            None => fixed + stride,
        };
        let (culprit, text, given, bound) = if offset < 0 {
            (
                2,
                "a view's offset must not be negative, but is {0}",
                offset,
                0,
            )
        } else if offset % align != 0 {
            (
                2,
                "the offset {0} is not a multiple of {1}, the alignment of `{2}`",
                offset,
                align,
            )
        } else if size < fixed + stride {
            (
                3,
                "the size {0} is less than the {1} bytes that `{2}` needs",
                size,
                fixed + stride,
            )
        } else if stride > 0 && (size - fixed) % stride != 0 {
            (
                3,
                "the size {0} leaves part of an element of `{2}`, whose stride is {1}",
                size,
                stride,
            )
        } else if offset + size > u32::MAX as i64 {
            (
                2,
                "this view would end at byte {0}, past the limit of {1}",
                offset + size,
                u32::MAX as i64,
            )
        } else {
            return self.check_buffer_size(slot + 1, (offset + size) as u32, stage);
        };
        let error = problem!(
            BufferView,
            self.stack[slot + culprit].token,
            text,
            Arg::Number(given),
            Arg::Number(bound),
            Arg::Type(ty)
        );
        self.fail_early(stage, error)
    }

    /// Checks that the buffer in `slot` is large enough for what a callee views in it.
    #[inline]
    pub(super) const fn pass_buffer(&mut self, slot: usize, viewed: u32) -> Checked {
        attempt!(self.check_buffer_size(slot, viewed, Form::Const));
        self.check_buffer_size(slot, viewed, Form::Override)
    }

    /// Checks, if it is known by `stage`, that the buffer in `slot` has `needed` bytes. If it is a
    /// parameter, the callers are held to that too.
    #[inline]
    const fn check_buffer_size(&mut self, slot: usize, needed: u32, stage: Form) -> Checked {
        let pointer = self.stack[slot];
        let root = self.values[self.values[pointer.value.0 as usize].root.0 as usize];
        if let (Op::Param { index, .. }, Form::Const) = (root.op, stage) {
            let parameter =
                &mut self.params[(self.functions[self.function].params.start + index) as usize];
            if needed > parameter.viewed {
                parameter.viewed = needed;
            }
        }
        let Type {
            kind, size, flags, ..
        } = self.types[pointer.ty.0 as usize];
        let is_known = matches!(kind, TypeKind::Buffer)
            && (flags & Type::OVERRIDE_SIZED == 0 || matches!(stage, Form::Override));
        if !is_known || needed <= size {
            return DONE;
        }
        let text = "a view needs {0} bytes of this buffer, which has {1}";
        let error = problem!(
            BufferView,
            pointer.token,
            text,
            Arg::Number(needed as i64),
            Arg::Number(size as i64)
        );
        self.fail_early(stage, error.note(root.token, "the buffer is declared here"))
    }
}
