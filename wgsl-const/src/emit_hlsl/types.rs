//! Types: their names and definitions, and the functions that construct arrays and structures, for
//! which HLSL has no expression.

use super::Emitter;
use super::helpers::Helper;
use super::syntax::Form;
use crate::base::wide::{Piece, piece};
use crate::emit_text::{Plan, Syntax, plan};
use crate::ir::{List, Scalar, Type, TypeId, TypeKind, has_shape};

/// The name of each scalar, vector and matrix type. A column of WGSL's is a row of HLSL's, so that
/// both index and construct a matrix alike.
pub static SHAPES: [Piece; TypeId::SHAPED] = {
    let (mut names, mut index) = ([Piece::EMPTY; TypeId::SHAPED], 0);
    while index < TypeId::SHAPED {
        let ty = TypeId::at(index);
        let mut name = Piece::new(match ty.scalar() {
            Scalar::Bool => "bool",
            Scalar::I32 | Scalar::AbstractInt => "int",
            Scalar::U32 => "uint",
            Scalar::F32 | Scalar::AbstractFloat => "float",
            // Without the compiler's flag for 16 bits, `half` would silently have 32.
            Scalar::F16 => "float16_t",
            Scalar::I64 => "int64_t",
            Scalar::U64 => "uint64_t",
            Scalar::F64 => "double",
            Scalar::I16 => "int16_t",
            Scalar::U16 => "uint16_t",
        });
        if ty.columns() != 1 {
            name = name.join(Piece::decimal(ty.columns())).join(piece!("x"));
        }
        if ty.rows() != 1 {
            name = name.join(Piece::decimal(ty.rows()));
        }
        names[index] = name;
        index += 1;
    }
    names
};

impl Emitter<'_> {
    #[inline]
    pub(super) const fn put_type(&mut self, ty: TypeId) {
        if has_shape!(ty) {
            self.out.text.put(SHAPES[ty.0 as usize]);
        } else {
            self.put_other_type(ty);
        }
    }

    #[inline]
    const fn put_other_type(&mut self, ty: TypeId) {
        let Type { kind, flags, .. } = &self.types[ty.0 as usize];
        match *kind {
            TypeKind::Struct { members, .. } if *flags & Type::BUILTIN_RESULT != 0 => {
                self.put_result_type(members);
            }
            TypeKind::Struct { name, .. } => self.out.put_struct_name(ty, name),
            TypeKind::Void => self.out.text.put(piece!("void")),
            TypeKind::Array { .. } => self.put_array_name(ty, piece!("_t")),
            TypeKind::Atomic(scalar) => self.put_type(TypeId::vector(scalar, 1)),
            TypeKind::Sampler { comparison: false } => self.out.text.put(piece!("SamplerState")),
            TypeKind::Sampler { .. } => self.out.text.put_str("SamplerComparisonState"),
            TypeKind::Texture { dimension, class } => self.put_texture_type(dimension, class),
            _ => panic!("no value has this type"),
        }
    }

    /// Writes a name such as `_array3x2_float` and then `suffix`.
    #[inline]
    const fn put_array_name(&mut self, mut ty: TypeId, suffix: Piece) {
        self.facts[ty.0 as usize].is_named = true;
        let mut before = piece!("_array");
        while let TypeKind::Array { element, count, .. } = self.types[ty.0 as usize].kind {
            self.out.text.put_pair(before, Piece::decimal(count));
            (ty, before) = (element, piece!("x"));
        }
        self.out.text.put(piece!("_"));
        self.put_type(ty);
        self.out.text.put(suffix);
    }

    /// The result of a builtin, which its second member tells apart.
    #[inline]
    const fn put_result_type(&mut self, members: List) {
        let [first, second] = [members.start as usize, members.start as usize + 1];
        let helper = match self.module.members[second].ty {
            TypeId::BOOL => Helper::ExchangeResult,
            exponent if exponent.is_integer() => Helper::FrexpResult,
            _ => Helper::ModfResult,
        };
        self.out.text.put(piece!("_"));
        self.out.text.put_str(helper.name());
        self.out.text.put(piece!("_"));
        self.out
            .put_generic(helper as u8, self.module.members[first].ty);
    }

    /// Writes what a declaration of a `ty` has before the name: its type, less any arrays.
    #[inline]
    pub(super) const fn put_element_type(&mut self, ty: TypeId) {
        self.put_type(if has_shape!(ty) {
            ty
        } else {
            self.out.peel(ty, u32::MAX).0
        });
        self.out.text.put(piece!(" "));
    }

    /// Writes what it has after the name.
    #[inline]
    pub(super) const fn put_counts(&mut self, mut ty: TypeId) {
        while let TypeKind::Array { element, count, .. } = self.types[ty.0 as usize].kind {
            self.out.text.put_pair(piece!("["), Piece::decimal(count));
            self.out.text.put(piece!("]"));
            ty = element;
        }
    }

    /// Declares the parameter or variable `value`, without a semicolon.
    #[inline]
    pub(super) const fn put_declarator(&mut self, value: u32) {
        let ty = self.values[value as usize].ty;
        if has_shape!(ty) {
            self.out.text.put(SHAPES[ty.0 as usize]);
            return self.out.put_value_after(piece!(" "), value);
        }
        self.put_element_type(ty);
        self.out.put_value(value);
        self.put_counts(ty);
    }

    /// Plans the array or structure `value`, whose parts start at `parts` among the operands.
    #[inline]
    pub(super) const fn plan_construct(&mut self, value: u32, parts: u32) -> Plan {
        let ty = self.values[value as usize].ty;
        if value < self.module.first_instruction && !self.has_padding(ty) {
            return plan!(Form::Braces, value, parts);
        }
        self.facts[ty.0 as usize].is_made = true;
        self.put_constructor_name(ty);
        plan!(Form::Arguments, value, parts)
    }

    /// DXC cannot index a cast, so an array or structure comes from a function.
    #[inline]
    pub(super) const fn plan_zero(&mut self, value: u32) -> Plan {
        let ty = self.values[value as usize].ty;
        if ty.has_shape() {
            return plan!(Form::Zero, value);
        }
        self.facts[ty.0 as usize].is_zeroed = true;
        self.put_zero_call(ty);
        plan!(Syntax::Nothing)
    }

    #[inline]
    const fn put_zero_call(&mut self, ty: TypeId) {
        self.out.text.put(piece!("_zero_"));
        self.put_type(ty);
        self.out.text.put(piece!("()"));
    }

    #[inline]
    const fn define_zero(&mut self, ty: TypeId) {
        self.out.text.put(piece!("\n"));
        self.put_type(ty);
        self.out.text.put(piece!(" "));
        self.put_zero_call(ty);
        self.out.text.put(piece!(" { return ("));
        self.put_type(ty);
        self.out.text.put(piece!(")0; }\n"));
    }

    #[inline]
    const fn put_constructor_name(&mut self, ty: TypeId) {
        if let TypeKind::Array { .. } = self.types[ty.0 as usize].kind {
            return self.put_array_name(ty, piece!("_of"));
        }
        self.out.text.put(piece!("_"));
        self.put_type(ty);
        self.out.text.put(piece!("_new"));
    }

    /// The words of padding before a member of `ty`.
    #[inline]
    const fn padding_before(&self, ty: TypeId, member: u32) -> u32 {
        self.facts[ty.0 as usize].is_padded as u32 * self.padding[member as usize]
    }

    #[inline]
    const fn has_padding(&self, ty: TypeId) -> bool {
        let List { mut start, end } = self.out.members_of(ty);
        while start < end && self.padding_before(ty, start) == 0 {
            start += 1;
        }
        start < end
    }

    /// Defines the constant arrays and structures.
    #[inline]
    pub(super) const fn define_tables(&mut self) {
        let (mut index, count) = (0, self.out.order_tables());
        while index < count {
            self.write(piece!("\n"), self.out.plan_table(index));
            index += 1;
        }
        if count != 0 {
            self.out.text.put(piece!("\n"));
        }
    }

    /// Defines the functions that construct a type or measure a texture.
    #[inline]
    pub(super) const fn define_functions_of_types(&mut self) {
        let (mut id, count) = (TypeId::FIXED, self.types.len());
        while id < count {
            if self.facts[id].is_zeroed {
                self.define_zero(TypeId::at(id));
            }
            let facts = &self.facts[id];
            if facts.is_made {
                self.define_constructor(TypeId::at(id));
            } else if facts.measured != 0 {
                self.define_measure(TypeId::at(id));
            }
            id += 1;
        }
    }

    #[inline]
    const fn define_constructor(&mut self, ty: TypeId) {
        let (parts, element) = match self.types[ty.0 as usize].kind {
            TypeKind::Array { element, count, .. } => (
                List {
                    start: 0,
                    end: count,
                },
                Some(element),
            ),
            _ => (self.out.members_of(ty), None),
        };
        self.out.text.put(piece!("\n"));
        self.put_type(ty);
        self.out.text.put(piece!(" "));
        self.put_constructor_name(ty);
        let (mut part, mut before) = (parts.start, piece!("("));
        while part < parts.end {
            self.out.text.put(before);
            self.put_type(match element {
                Some(element) => element,
                None => self.module.members[part as usize].ty,
            });
            self.out
                .text
                .put_pair(piece!(" _"), Piece::decimal(part - parts.start));
            (part, before) = (part + 1, piece!(", "));
        }
        self.out.text.put(piece!(") {\n\tconst "));
        self.put_type(ty);
        (part, before) = (parts.start, piece!(" _value = {"));
        while part < parts.end {
            self.out.text.put(before);
            let mut words = if element.is_some() {
                0
            } else {
                self.padding_before(ty, part)
            };
            while words > 0 {
                self.out.text.put(piece!("0u, "));
                words -= 1;
            }
            self.out
                .text
                .put_pair(piece!("_"), Piece::decimal(part - parts.start));
            (part, before) = (part + 1, piece!(", "));
        }
        self.out.text.put_str("};\n\treturn _value;\n}\n");
    }

    /// Defines the structures, each after those it is made of, and then the names of arrays.
    #[inline]
    pub(super) const fn define_types(&mut self) {
        let (mut index, count) = (0, self.out.order_structs());
        while index < count {
            self.define_struct(self.out.struct_at(index));
            index += 1;
        }
        let (mut id, count, mut before) = (TypeId::FIXED, self.types.len(), piece!("\ntypedef "));
        while id < count {
            if self.facts[id].is_named {
                let ty = TypeId::at(id);
                self.out.text.put(before);
                self.put_element_type(ty);
                self.put_type(ty);
                self.put_counts(ty);
                self.out.text.put(piece!(";\n"));
                before = piece!("typedef ");
            }
            id += 1;
        }
    }

    #[inline]
    const fn define_struct(&mut self, ty: TypeId) {
        self.out.text.put(piece!("\nstruct "));
        self.put_type(ty);
        self.out.text.put(piece!(" {"));
        let (List { mut start, end }, mut pads) = (self.out.members_of(ty), 0);
        while start < end {
            let last_pad = pads + self.padding_before(ty, start);
            while pads < last_pad {
                self.out
                    .text
                    .put_pair(piece!("\n\tuint _pad"), Piece::decimal(pads));
                self.out.text.put(piece!(";"));
                pads += 1;
            }
            let member = self.module.members[start as usize].ty;
            self.out.text.put(piece!("\n\t"));
            self.put_element_type(member);
            self.out.put_field(start as usize);
            self.put_counts(member);
            self.out.text.put(piece!(";"));
            start += 1;
        }
        self.out.text.put(piece!("\n};\n"));
    }
}
