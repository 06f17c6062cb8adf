//! Places: how pointers are declared, their lengths, packed vectors and buffer views.
//!
//! A place is a C++ reference, except that a runtime-sized array is a pointer to its elements and a
//! buffer a pointer to its bytes. Either is declared with the `_p_length` that `emit_text` expects.

use super::Emitter;
use super::helpers::Helper;
use super::syntax::Form;
use crate::base::wide::piece;
use crate::emit_text::{Plan, Syntax, plan};
use crate::ir::scalars::BOOL;
use crate::ir::scalars::OF_WGPU;
use crate::ir::{FunctionId, Inst, List, Space, Type, TypeId, TypeKind, Value, is_vec3};

/// Whether `ty` is a vector of three numbers, which has a packed form.
#[inline]
const fn is_packable(ty: TypeId) -> bool {
    is_vec3!(ty) && !ty.is_of(BOOL)
}

impl Emitter<'_> {
    /// Writes the length that goes before a pointer argument, if one does, and plans the argument.
    #[inline]
    pub(super) const fn plan_pointer_argument(
        &mut self,
        callee: FunctionId,
        position: u32,
        place: Value,
    ) -> Plan {
        let ty = self.values[place.0 as usize].ty;
        if self.out.carries_length(ty) {
            self.out.put_length(place);
            self.out.text.put(piece!(", "));
        } else if self.packs_parameter(ty) && !self.out.is_packed(place) {
            return plan!(Form::AsPacked, place.0, place.0);
        }
        self.pass_buffer_size(callee, position, ty);
        plan!(Syntax::Operand, place.0, place.0)
    }

    /// Whether a pointer parameter to a `ty` has to allow for a packed vector.
    #[inline]
    pub(super) const fn packs_parameter(&self, ty: TypeId) -> bool {
        self.packs_vectors && is_packable(ty)
    }

    /// Writes the length that a `buffer<N>` needs where it is passed for a runtime-sized buffer.
    #[inline]
    const fn pass_buffer_size(&mut self, callee: FunctionId, position: u32, ty: TypeId) {
        let Type {
            kind: TypeKind::Buffer,
            size,
            ..
        } = self.types[ty.0 as usize]
        else {
            return;
        };
        let parameter = self.module.functions[callee.0 as usize].body.start + position;
        if self.out.carries_length(self.values[parameter as usize].ty) {
            self.out.text.put_number(size);
            self.out.text.put(piece!("u, "));
        }
    }

    #[inline]
    pub(super) const fn put_space(&mut self, space: Space) {
        self.out.text.put(match space {
            Space::Function | Space::Private => piece!("thread"),
            Space::Workgroup => piece!("threadgroup"),
            Space::StorageReadWrite => piece!("device"),
            Space::StorageRead => piece!("const device"),
            Space::Uniform | Space::Immediate => piece!("constant"),
            Space::None | Space::Handle => panic!("only a place has an address space"),
        });
    }

    /// Writes the type of the named place `at` up to its `&` or `*`, and tells whether it is `*`.
    #[inline]
    const fn put_pointee(&mut self, at: u32) -> bool {
        let inst = &self.values[at as usize];
        self.put_space(inst.space);
        self.out.text.put(piece!(" "));
        let (ty, is_pointer) = match self.types[inst.ty.0 as usize].kind {
            TypeKind::Buffer | TypeKind::RuntimeBuffer => {
                self.out.text.put(piece!("uchar"));
                return true;
            }
            TypeKind::RuntimeArray { element, .. } => (element, true),
            _ => (inst.ty, false),
        };
        if self.out.packed[at as usize] {
            if let TypeId::BOOL = ty {
                self.out.text.put(piece!("uint"));
                return false;
            }
            self.out.text.put(piece!("metal::packed_"));
        } else if self.has_views
            && ty.is_scalar()
            && !matches!(ty, TypeId::BOOL)
            && let Space::StorageReadWrite | Space::Workgroup = inst.space
        {
            self.out.helpers |= match ty.is_of(OF_WGPU) {
                true => Helper::OtherAliases.bit(),
                false => Helper::Aliases.bit(),
            };
            self.out.text.put(piece!("wgsl::any_"));
        }
        self.put_type(ty);
        is_pointer
    }

    /// Writes the type and name of the place `at`, and tells whether it is a C++ pointer.
    #[inline]
    pub(super) const fn put_place_declarator(&mut self, at: u32) -> bool {
        let is_pointer = self.put_pointee(at);
        self.out.text.put(if is_pointer {
            piece!("* ")
        } else {
            piece!("& ")
        });
        self.out.put_value(at);
        is_pointer
    }

    /// Writes `const uint _p_length = ` on a new line.
    #[inline]
    pub(super) const fn begin_length(&mut self, place: Value) {
        self.out.put_short_line(piece!("const uint "));
        self.out.put_length(place);
        self.out.text.put(piece!(" = "));
    }

    /// Declares the `let` at `at` as another name for `place`.
    #[inline]
    pub(super) const fn declare_pointer(&mut self, at: u32, place: Value) {
        let ty = self.values[at as usize].ty;
        self.out.packed[at as usize] = self.out.is_packed(place);
        self.out.text.put(self.out.newline);
        self.put_place_declarator(at);
        self.write(plan!(Form::Initialiser, at, place.0));
        if self.out.carries_length(ty) {
            self.begin_length(Value(at));
            self.out.put_length(place);
            self.out.text.put(piece!(";"));
        }
    }

    /// Declares the result of `bufferView` or `bufferArrayView`. A view that would pass the end of
    /// its buffer is moved back, and then shortened, until it lies inside.
    #[inline]
    pub(super) const fn declare_view(&mut self, at: u32, args: List) {
        let ty = self.values[at as usize].ty;
        let (buffer, offset) = (
            self.module.operands[args.start as usize],
            self.module.operands[args.start as usize + 1],
        );
        let Type { size, align, .. } = self.types[ty.0 as usize];
        let (tail, stride) = self.out.tail_of(ty);
        let least = if self.out.carries_length(ty) {
            tail + stride
        } else {
            size
        };

        let start = self.out.temporary();
        self.out.put_short_line(piece!("const uint "));
        self.out.text.put(start);
        self.write(plan!(Form::ViewOffset, at, offset.0));
        self.out.put_length(buffer);
        self.put_numbers(least, align);

        self.out.texts[at as usize] = self.out.temporary();
        self.out.packed[at as usize] = is_packable(ty);
        self.out.text.put(self.out.newline);
        let is_pointer = self.put_place_declarator(at);
        self.out.text.put_str(if is_pointer {
            " = reinterpret_cast<"
        } else {
            " = *reinterpret_cast<"
        });
        self.put_pointee(at);
        self.out.text.put(piece!("*>("));
        self.write(plan!(Syntax::Operand, at, buffer.0));
        self.out.text.put_pair(piece!(" + "), start);
        self.out.text.put(piece!(");"));

        if self.out.carries_length(ty) {
            self.out.helpers |= Helper::ViewLength.bit();
            self.begin_length(Value(at));
            self.out.text.put_str("wgsl::view_length(");
            self.out.put_length(buffer);
            self.out.text.put_pair(piece!(" - "), start);
            if args.len() == 3 {
                let size = self.module.operands[args.start as usize + 2];
                self.write(plan!(Form::UnsignedArgument, at, size.0));
            } else {
                self.out.text.put(piece!(", ~0u"));
            }
            self.put_numbers(tail, stride);
        }
    }

    /// Ends a call, and its statement, with two more arguments.
    #[inline]
    const fn put_numbers(&mut self, first: u32, second: u32) {
        self.out.text.put(piece!(", "));
        self.out.text.put_number(first);
        self.out.text.put(piece!("u, "));
        self.out.text.put_number(second);
        self.out.text.put(piece!("u);"));
    }

    /// The plan of a store to storage or workgroup memory.
    #[inline]
    pub(super) const fn plan_shared_store(&mut self, place: Value, value: Value) -> Plan {
        if !(self.out.packs && self.out.is_packed(place))
            && self.must_spare_padding(&self.values[place.0 as usize])
        {
            return plan!(Form::AssignAroundPadding, 0, place.0, value.0);
        }
        self.out.plan_assignment(place, value)
    }

    /// Whether an assignment to `place`, in storage or workgroup memory, could overwrite bytes
    /// that someone can see. If so, asks for the overloads of `_store` that it needs.
    #[inline]
    const fn must_spare_padding(&mut self, place: &Inst) -> bool {
        let helper = match place.space {
            _ if !self.has_padding(place.ty) => return false,
            Space::Workgroup if !self.has_views => return false,
            Space::Workgroup => Helper::ThreadgroupStore,
            _ => Helper::DeviceStore,
        };
        self.out.helpers |= helper.bit();
        self.facts[place.ty.0 as usize].stores |= helper.bit();
        true
    }

    /// Whether the MSL type has bytes that belong to no scalar.
    #[inline]
    pub(super) const fn has_padding(&self, ty: TypeId) -> bool {
        is_packable(ty) || self.types[ty.0 as usize].flags & Type::HAS_PADDING != 0
    }
}
