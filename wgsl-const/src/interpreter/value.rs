//! The Rust values that a function takes and gives, and their way into cells and back.
//!
//! Unlike in a buffer, only the parts must match, not the offsets.

use super::plan::Plan;
use crate::api::host::{HostLayout, HostType, is_padding};
use crate::base::message::Message;
use crate::base::support::{equal, slice};
use crate::ir::{Member, TokenId, TypeId, TypeKind};
use crate::reflect;
use core::marker::PhantomData;
use core::mem::offset_of;

/// A Rust type that stands for a WGSL one in a call. `Via` is inferred.
///
/// | WGSL | Rust |
/// |---|---|
/// | a scalar | the type of its name; for `f16`, its bits in a `u16` |
/// | a vector or array | an array; for `vec3`, it may have a fourth element |
/// | a matrix | an array of columns |
/// | a vector or matrix | also glam's types, with the crate `wgsl-const-math` |
/// | a struct | a struct with [`host_struct!`](crate::host_struct), whose fields have the members' names |
/// | `ptr<function, T>`, `ptr<private, T>` | `&mut T` |
/// | no result, or no arguments | `()` |
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be passed to or from a WGSL function",
    note = "use numbers, `bool` and arrays, and `&mut` for a pointer",
    note = "for a struct of your own, add `wgsl_const::host_struct!({Self} {{ its, fields }});`"
)]
pub trait Value<Via>: Sized {
    #[doc(hidden)]
    const TYPE: Of<Self, RustType>;
}

/// The arguments of a call: one [`Value`], or a tuple of up to twelve.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the arguments of a WGSL function",
    note = "give one value or a tuple, of numbers, `bool` and arrays, with `&mut` for a pointer",
    note = "for a struct of your own, add `wgsl_const::host_struct!(Name {{ its, fields }});`"
)]
pub trait Arguments<Via>: Sized {
    #[doc(hidden)]
    const LIST: Of<Self, &'static [Argument]>;
}

/// A fact about `T`. Only this module can state one, so unsafe code may rely on it.
pub struct Of<T, Fact>(pub(super) Fact, PhantomData<fn(T) -> T>);

#[derive(Clone, Copy)]
pub struct RustType {
    pub(super) data: Data,
    pub(super) is_pointer: bool,
}

#[derive(Clone, Copy)]
pub enum Data {
    Unit,
    /// A `bool`, or an array of so many.
    Bools(Option<usize>),
    /// Numbers at the places that the layout says.
    Numbers(&'static HostLayout),
    /// A type whose layout is only its author's word.
    Unproven(&'static HostLayout),
}

#[derive(Clone, Copy)]
pub struct Argument {
    pub(super) ty: RustType,
    /// Where it is in the tuple.
    pub(super) offset: usize,
}

/// What tells the implementations apart.
pub struct Described<Via>(Via);
pub struct Pointer<Via>(Via);
pub struct Alone<Via>(Via);

#[inline]
const fn held<T>(data: Data) -> Of<T, RustType> {
    Of(
        RustType {
            data,
            is_pointer: false,
        },
        PhantomData,
    )
}

impl Value<()> for () {
    const TYPE: Of<Self, RustType> = held(Data::Unit);
}

impl Value<()> for bool {
    const TYPE: Of<Self, RustType> = held(Data::Bools(None));
}

impl<const N: usize> Value<()> for [bool; N] {
    const TYPE: Of<Self, RustType> = held(Data::Bools(Some(N)));
}

impl<T: HostType<Via>, Via> Value<Described<Via>> for T {
    const TYPE: Of<Self, RustType> = held(if T::__PLAIN.0 {
        Data::Numbers(&T::LAYOUT)
    } else {
        Data::Unproven(&T::LAYOUT)
    });
}

impl<T: Value<Via>, Via> Value<Pointer<Via>> for &mut T {
    const TYPE: Of<Self, RustType> = {
        assert!(!T::TYPE.0.is_pointer, "WGSL has no pointer to a pointer");
        Of(
            RustType {
                is_pointer: true,
                ..T::TYPE.0
            },
            PhantomData,
        )
    };
}

impl<T: Value<Via>, Via> Arguments<Alone<Via>> for T {
    const LIST: Of<Self, &'static [Argument]> = Of(
        match T::TYPE.0 {
            RustType {
                data: Data::Unit,
                is_pointer: false,
            } => &[],
            _ => &[Argument {
                ty: T::TYPE.0,
                offset: 0,
            }],
        },
        PhantomData,
    );
}

/// Implements [`Arguments`] for each tuple from the longest down.
macro_rules! tuples {
    ([$($index:tt $T:ident $Via:ident)*]) => {};
    ([$($index:tt $T:ident $Via:ident)*] $next:tt $NextT:ident $NextVia:ident $($rest:tt)*) => {
        tuples!(@one $($index $T $Via)* $next $NextT $NextVia);
        tuples!([$($index $T $Via)* $next $NextT $NextVia] $($rest)*);
    };
    (@one $($index:tt $T:ident $Via:ident)+) => {
        impl<$($T: Value<$Via>, $Via),+> Arguments<($($Via,)+)> for ($($T,)+) {
            const LIST: Of<Self, &'static [Argument]> = Of(
                &[$(Argument { ty: $T::TYPE.0, offset: offset_of!(Self, $index) }),+],
                PhantomData,
            );
        }
    };
}
tuples!([] 0 A VA 1 B VB 2 C VC 3 D VD 4 E VE 5 F VF 6 G VG 7 H VH 8 I VI 9 J VJ 10 K VK 11 L VL);

impl RustType {
    /// Appends it as Rust spells it.
    #[inline]
    pub(super) const fn write(&self, out: &mut Message) {
        out.text(if self.is_pointer { "&mut " } else { "" });
        match self.data {
            Data::Unit => _ = out.text("()"),
            Data::Bools(None) => _ = out.text("bool"),
            Data::Bools(Some(len)) => _ = out.text("[bool; ").number(len as i64).text("]"),
            Data::Numbers(layout) | Data::Unproven(layout) => layout.write(out),
        }
    }
}

/// Why a Rust type cannot stand for a WGSL one.
#[derive(Clone, Copy)]
pub(super) enum Mismatch {
    Type,
    /// No field has a member's name, or the field has the wrong type.
    Member(TokenId),
    /// No member has this field's name.
    Field(&'static str),
    Unproven,
}

/// The type and the number of the parts of a vector, matrix or array.
#[inline]
const fn parts(plan: &Plan, ty: TypeId) -> Option<(TypeId, usize)> {
    match plan.module.types[ty.0 as usize].kind {
        TypeKind::Vector { size, .. } => Some((ty.component(), size as usize)),
        TypeKind::Matrix { columns, .. } => Some((ty.column(), columns as usize)),
        TypeKind::Array { element, count, .. } => Some((element, count as usize)),
        _ => None,
    }
}

#[inline]
const fn name<'a>(plan: &Plan<'a>, member: &Member) -> &'a str {
    match str::from_utf8(plan.module.lexed.spelling(member.name)) {
        Ok(name) => name,
        Err(_) => panic!("a name is text"),
    }
}

impl Data {
    #[inline]
    pub(super) const fn compare(self, plan: &Plan, ty: TypeId) -> Result<(), Mismatch> {
        let fits = match self {
            Self::Unit => ty.0 == TypeId::VOID.0,
            Self::Bools(None) => ty.0 == TypeId::BOOL.0,
            Self::Bools(Some(len)) => {
                matches!(parts(plan, ty), Some((TypeId::BOOL, count)) if count == len)
            }
            Self::Numbers(layout) => return compare(plan, layout, ty),
            Self::Unproven(_) => return Err(Mismatch::Unproven),
        };
        if fits { Ok(()) } else { Err(Mismatch::Type) }
    }

    /// Moves a value between Rust's memory and its cells, which start at `cell`.
    ///
    /// # Safety
    /// It must have passed [`compare`](Self::compare) with `ty`, and `bytes` must point at a value of
    /// this type. If `into_rust`, that must be writable, and need not be initialised.
    #[inline]
    pub(super) const unsafe fn transfer(
        self,
        plan: &Plan,
        ty: TypeId,
        bytes: *mut u8,
        way: &mut Way,
    ) {
        match self {
            // SAFETY: the caller's promise.
            Self::Numbers(layout) => unsafe { transfer(plan, layout, ty, bytes, way) },
            _ => {
                let mut index = 0;
                while index < plan.cells(ty) {
                    // SAFETY: there is a `bool` for each cell, and such a cell is 0 or 1.
                    unsafe { way.scalar(bytes.add(index), 1) };
                    index += 1;
                }
            }
        }
    }
}

/// Recurses as deep as the Rust type is.
#[inline]
const fn compare(plan: &Plan, layout: &HostLayout, ty: TypeId) -> Result<(), Mismatch> {
    match (
        plan.module.types[ty.0 as usize].kind,
        parts(plan, ty),
        layout.elements(),
    ) {
        (TypeKind::Scalar(scalar), ..) => {
            match reflect::Scalar::from_name(scalar.name().as_bytes()) {
                Some(scalar) if layout.is_scalar(scalar) => Ok(()),
                _ => Err(Mismatch::Type),
            }
        }
        (TypeKind::Struct { members, .. }, ..) if layout.field_names(0).is_some() => {
            compare_members(
                plan,
                layout,
                slice(plan.module.members, members.start, members.len()),
            )
        }
        (_, Some((part, count)), Some((element, len)))
            if len == count || len == 4 && ty.is_vec3() =>
        {
            compare(plan, element, part)
        }
        _ => Err(Mismatch::Type),
    }
}

#[inline]
const fn compare_members(
    plan: &Plan,
    layout: &HostLayout,
    members: &[Member],
) -> Result<(), Mismatch> {
    let mut rest = members;
    while let [member, later @ ..] = rest {
        match layout.for_member(name(plan, member)) {
            Some((_, field)) => match compare(plan, field, member.ty) {
                Ok(()) => {}
                Err(Mismatch::Type) => return Err(Mismatch::Member(member.token)),
                deeper => return deeper,
            },
            None if is_padding(name(plan, member)) => {}
            None => return Err(Mismatch::Member(member.token)),
        }
        rest = later;
    }
    let mut index = 0;
    while let Some((field, wanted)) = layout.field_names(index) {
        rest = members;
        while let [member, later @ ..] = rest
            && !equal(name(plan, member).as_bytes(), wanted.as_bytes())
        {
            rest = later;
        }
        if rest.is_empty() && !is_padding(field) {
            return Err(Mismatch::Field(field));
        }
        index += 1;
    }
    Ok(())
}

/// Cells, the next of them to move, and the direction.
pub(super) struct Way<'c> {
    pub cells: &'c mut [u64],
    pub cell: usize,
    pub into_rust: bool,
}

impl Way<'_> {
    /// Passes over cells that Rust has nothing for, which start as zero.
    #[inline]
    const fn skip(&mut self, count: usize) {
        let end = self.cell + count;
        while self.cell < end {
            self.cells[self.cell] = 0;
            self.cell += 1;
        }
    }

    /// # Safety
    /// `bytes` must point at an integer or float of `size` bytes, as for [`Data::transfer`].
    #[inline]
    const unsafe fn scalar(&mut self, bytes: *mut u8, size: usize) {
        let cell = &mut self.cells[self.cell];
        self.cell += 1;
        // SAFETY: the caller's promise. A field of a packed struct may be unaligned.
        unsafe {
            match (size, self.into_rust) {
                (4, false) => *cell = bytes.cast::<u32>().read_unaligned() as u64,
                (4, true) => bytes.cast::<u32>().write_unaligned(*cell as u32),
                (2, false) => *cell = bytes.cast::<u16>().read_unaligned() as u64,
                (2, true) => bytes.cast::<u16>().write_unaligned(*cell as u16),
                (8, false) => *cell = bytes.cast::<u64>().read_unaligned(),
                (8, true) => bytes.cast::<u64>().write_unaligned(*cell),
                (_, false) => *cell = *bytes as u64,
                (_, true) => *bytes = *cell as u8,
            }
        }
    }
}

/// # Safety
/// As [`Data::transfer`].
#[inline]
const unsafe fn transfer(
    plan: &Plan,
    layout: &HostLayout,
    ty: TypeId,
    bytes: *mut u8,
    way: &mut Way,
) {
    let whole = &plan.module.types[ty.0 as usize];
    match whole.kind {
        // SAFETY: the caller's promise. The Rust type starts with the scalar.
        TypeKind::Scalar(_) => unsafe { way.scalar(bytes, whole.size as usize) },
        TypeKind::Struct { mut members, .. } => {
            while members.start < members.end {
                let member = &plan.module.members[members.start as usize];
                match layout.for_member(name(plan, member)) {
                    // SAFETY: the field is at that offset.
                    Some((offset, field)) => unsafe {
                        transfer(plan, field, member.ty, bytes.add(offset), way)
                    },
                    None => way.skip(plan.cells(member.ty)),
                }
                members.start += 1;
            }
        }
        _ => {
            let ((part, count), (element, _)) =
                (parts(plan, ty).unwrap(), layout.elements().unwrap());
            let mut index = 0;
            while index < count {
                // SAFETY: the Rust type starts with at least `count` elements.
                unsafe { transfer(plan, element, part, bytes.add(index * element.size()), way) };
                index += 1;
            }
        }
    }
}
