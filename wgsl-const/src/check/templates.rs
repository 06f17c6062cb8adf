//! Template lists: the types that generators make.

use super::operand::{Form, Operand};
use super::types::Extent;
use super::{Checked, Checker, fail};
use crate::base::choices::Dialect;
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, Code, Place, problem};
use crate::ir::scalars::{ANY, F32, FLOATS, I32, I64, Scalars, U32, U64};
use crate::ir::{
    Access, Builtin, Capability, Dimension, Extension, Generator, Scalar, Shape, TexelFormat,
    TextureClass, TokenId, Type, TypeId, Value, Word, is_of, is_scalar, of_shape,
};
use crate::parser::NodeKind;

impl Checker<'_> {
    /// Applies the top `count` operands to the one below. `node` is the index of the `Template`.
    #[inline]
    pub(super) const fn template(&mut self, count: usize, node: usize) -> Checked {
        let slot = self.height - count - 1;
        if let Some(error) = &self.swallowed
            && self.lies_in_list(error.place, slot, node)
        {
            // A type needs its arguments evaluated even where the expression around it is not.
            return self.fail(*error);
        }
        let Word::Generator(generator) = self.word(slot) else {
            return self.builtin_template(slot);
        };
        let ty = attempt!(self.generate(generator, slot, node));
        self.replace(slot, Form::Type, ty, Value::NONE);
        DONE
    }

    /// Whether `place` starts between the name in `slot` and the end of its template list.
    #[inline]
    const fn lies_in_list(&self, place: Place, slot: usize, node: usize) -> bool {
        matches!(place, Place::Tokens(first, _) | Place::Expression(first)
            if first.0 > self.stack[slot].token.0 && first.0 < self.syntax.nodes[node].token.0)
    }

    /// Applies a template list to what is no type generator.
    #[inline]
    const fn builtin_template(&mut self, slot: usize) -> Checked {
        if let Word::Builtin(Builtin::Bitcast | Builtin::BufferView | Builtin::BufferArrayView) =
            self.word(slot)
        {
            attempt!(self.count_arguments(slot, 1, 1));
            self.stack[slot].ty = attempt!(self.expect_type(slot + 1));
            self.height = slot + 1;
            return DONE;
        }
        let Operand { form, token, .. } = self.stack[slot];
        let error = problem!(
            TemplateArguments,
            token,
            "`{0}` takes no template arguments",
            Arg::Token(token)
        );
        self.fail(match form {
            Form::Const | Form::Override | Form::Runtime => error.help(
                "`a < b, c > d` reads as a template list; put each comparison in parentheses",
            ),
            _ => error,
        })
    }

    /// The type that `slot`, which is no type, stands for without a template list.
    #[inline]
    pub(super) const fn bare_generator(&mut self, slot: usize) -> Checked<TypeId> {
        let token = self.stack[slot].token;
        match self.word(slot) {
            Word::Generator(Generator::Buffer) => self.buffer_type(Extent::Runtime),
            Word::Generator(
                generator @ (Generator::AccelerationStructure | Generator::RayQuery),
            ) => self.ray_type(generator, false, token),
            Word::Generator(_) => {
                fail!(
                    self,
                    TemplateArguments,
                    token,
                    "`{0}` needs a template list to be a type, as in `{0}<…>`",
                    Arg::Token(token)
                )
            }
            _ => self.wrong_kind(slot, "a type"),
        }
    }

    #[inline]
    pub(super) const fn count_arguments(
        &mut self,
        slot: usize,
        least: usize,
        most: usize,
    ) -> Checked {
        let count = self.height - slot - 1;
        if count >= least && count <= most {
            return DONE;
        }
        self.wrong_count(slot, count, least, most)
    }

    #[inline]
    const fn wrong_count(
        &mut self,
        slot: usize,
        count: usize,
        least: usize,
        most: usize,
    ) -> Checked {
        let token = self.stack[slot].token;
        let (bound, wanted) = if least == most {
            ("", least)
        } else if count < least {
            ("at least ", least)
        } else {
            ("at most ", most)
        };
        let text = if wanted == 1 {
            "`{0}` takes {1}{2} template argument, not {3}"
        } else {
            "`{0}` takes {1}{2} template arguments, not {3}"
        };
        fail!(
            self,
            TemplateArguments,
            token,
            text,
            Arg::Token(token),
            Arg::Text(bound),
            Arg::Number(wanted as i64),
            Arg::Number(count as i64)
        )
    }

    /// The scalar type that is the only argument of the generator in `slot`.
    #[inline]
    const fn scalar_argument(
        &mut self,
        slot: usize,
        allowed: Scalars,
        names: &'static [&'static str],
    ) -> Checked<Scalar> {
        attempt!(self.count_arguments(slot, 1, 1));
        let ty = attempt!(self.expect_type(slot + 1));
        if is_scalar!(ty) && is_of!(ty, allowed) {
            return Ok(ty.scalar());
        }
        self.wrong_scalar(slot, ty, names)
    }

    #[inline]
    const fn wrong_scalar(
        &mut self,
        slot: usize,
        ty: TypeId,
        names: &'static [&'static str],
    ) -> Checked<Scalar> {
        let (generator, token) = (
            Arg::Token(self.stack[slot].token),
            self.stack[slot + 1].token,
        );
        fail!(
            self,
            InvalidType,
            token,
            "`{0}` takes {1}, not `{2}`",
            generator,
            Arg::Choices(names),
            Arg::Type(ty)
        )
    }

    #[inline]
    const fn generate(
        &mut self,
        generator: Generator,
        slot: usize,
        node: usize,
    ) -> Checked<TypeId> {
        match generator {
            Generator::Shape(shape) => {
                let argument = &self.stack[slot + 1];
                if let Shape::VEC2 | Shape::VEC3 | Shape::VEC4 = shape
                    && let Form::Type = argument.form
                    && is_scalar!(argument.ty)
                    && self.height == slot + 2
                {
                    return Ok(of_shape!(argument.ty, shape));
                }
                self.generate_shape(shape, slot)
            }
            Generator::Array => self.generate_array(slot, node),
            Generator::SampledTexture(dimension) => self.generate_sampled(dimension, false, slot),
            Generator::MultisampledTexture => self.generate_sampled(Dimension::D2, true, slot),
            Generator::StorageTexture(dimension) => self.generate_storage(dimension, slot),
            Generator::Atomic => self.generate_atomic(slot),
            Generator::Buffer => self.generate_buffer(slot, node),
            Generator::Pointer => self.generate_pointer(slot),
            Generator::BindingArray => self.generate_binding_array(slot, node),
            Generator::AccelerationStructure | Generator::RayQuery => {
                self.generate_vertex_return(generator, slot)
            }
        }
    }

    #[inline]
    const fn generate_shape(&mut self, shape: Shape, slot: usize) -> Checked<TypeId> {
        let scalar = attempt!(match shape {
            Shape::VEC2 | Shape::VEC3 | Shape::VEC4 =>
                self.scalar_argument(slot, ANY, &["f32", "f16", "i32", "u32", "bool"]),
            _ => self.scalar_argument(slot, FLOATS, &["f32", "f16"]),
        });
        Ok(shape.of(scalar))
    }

    #[inline]
    const fn generate_atomic(&mut self, slot: usize) -> Checked<TypeId> {
        let names: &[&str] = match self.summary.dialect {
            Dialect::Standard => &["i32", "u32"],
            Dialect::Wgpu => &["i32", "u32", "i64", "u64", "f32"],
        };
        let scalar = attempt!(self.scalar_argument(slot, I32 | U32 | I64 | U64 | F32, names));
        if !matches!(scalar, Scalar::I32 | Scalar::U32) {
            attempt!(self.wgpu_atomic(scalar, self.stack[slot + 1].token));
        }
        Ok(TypeId::atomic(scalar).unwrap())
    }

    #[inline]
    const fn generate_sampled(
        &mut self,
        dimension: Dimension,
        multisampled: bool,
        slot: usize,
    ) -> Checked<TypeId> {
        let scalar = attempt!(self.scalar_argument(slot, I32 | U32 | F32, &["f32", "i32", "u32"]));
        let class = if multisampled {
            TextureClass::Multisampled(scalar)
        } else {
            TextureClass::Sampled(scalar)
        };
        self.texture_type(dimension, class)
    }

    #[inline]
    const fn generate_storage(&mut self, dimension: Dimension, slot: usize) -> Checked<TypeId> {
        attempt!(self.count_arguments(slot, 2, 2));
        let Word::Format(format) = self.word(slot + 1) else {
            return self.wrong_kind(slot + 1, "a texel format");
        };
        if let TexelFormat::R64Uint = format {
            attempt!(self.require_wide_texels(self.stack[slot + 1].token));
        }
        let access = match self.word(slot + 2) {
            Word::Access(access) => access,
            Word::Generator(Generator::Atomic) => attempt!(self.atomic_access(slot + 2)),
            _ => return self.wrong_kind(slot + 2, "an access mode"),
        };
        self.texture_type(dimension, TextureClass::Storage(format, access))
    }

    #[inline]
    const fn require_wide_texels(&mut self, token: TokenId) -> Checked {
        attempt!(self.need(Capability::Int64Textures, token));
        self.need(Capability::Int64, token)
    }

    #[inline]
    const fn atomic_access(&mut self, slot: usize) -> Checked<Access> {
        let text = "the access mode `atomic` is an extension of wgpu, not part of WGSL";
        attempt!(self.unless_wgpu(problem!(ForeignSyntax, self.stack[slot].token, text)));
        attempt!(self.need(Capability::TextureAtomics, self.stack[slot].token));
        Ok(Access::Atomic)
    }

    #[inline]
    const fn generate_pointer(&mut self, slot: usize) -> Checked<TypeId> {
        attempt!(self.count_arguments(slot, 2, 3));
        let access = if self.height == slot + 4 {
            Some(slot + 3)
        } else {
            None
        };
        let space = attempt!(self.address_space(slot + 1, access));
        let store = attempt!(self.expect_type(slot + 2));
        attempt!(self.check_store_type(space, store, self.stack[slot + 2].token));
        self.pointer_type(space, store)
    }

    #[inline]
    const fn generate_array(&mut self, slot: usize, node: usize) -> Checked<TypeId> {
        attempt!(self.count_arguments(slot, 1, 2));
        let element = attempt!(self.expect_type(slot + 1));
        attempt!(self.check_part(
            element,
            self.stack[slot + 1].token,
            "an element of an array"
        ));
        let extent = match self.height - slot {
            2 => Extent::Runtime,
            _ => attempt!(self.extent(slot + 2, node, "an array's length")),
        };
        self.array_type(element, extent, self.stack[slot].token)
    }

    #[inline]
    const fn generate_buffer(&mut self, slot: usize, node: usize) -> Checked<TypeId> {
        attempt!(self.count_arguments(slot, 1, 1));
        let extent = attempt!(self.extent(slot + 1, node, "a buffer's size"));
        let unit = if self.summary.extensions.has(Extension::F16) {
            2
        } else {
            4
        };
        if let Extent::Fixed(size) | Extent::Override(size, _) = extent
            && size % unit != 0
        {
            let Operand { form, token, .. } = self.stack[slot + 1];
            let text = "a buffer's size must be a multiple of {0}, but is {1}";
            attempt!(self.fail_needed(
                form,
                problem!(
                    InvalidSize,
                    token,
                    text,
                    Arg::Number(unit as i64),
                    Arg::Number(size as i64)
                )
            ));
        }
        self.buffer_type(extent)
    }

    /// Checks that `ty` has a fixed size and can be `what`.
    #[inline]
    pub(super) const fn check_part(
        &mut self,
        ty: TypeId,
        token: TokenId,
        what: &'static str,
    ) -> Checked {
        let flags = self.types[ty.0 as usize].flags;
        let help = match flags {
            _ if flags & Type::PLAIN == 0 => {
                "only scalars, vectors, matrices, atomics, arrays and structures can"
            }
            _ if flags & Type::RUNTIME_SIZED != 0 => {
                "a runtime-sized array can only be a whole variable, or the last member of a structure that is"
            }
            _ if flags & Type::OVERRIDE_SIZED != 0 => {
                "an array sized by an override can only be a whole workgroup variable"
            }
            _ => return DONE,
        };
        self.fail(
            problem!(
                InvalidType,
                token,
                "`{0}` cannot be {1}",
                Arg::Type(ty),
                Arg::Text(what)
            )
            .help(help),
        )
    }

    /// The size in `slot`, which is the last argument of the `Template` at `node`.
    #[inline]
    pub(super) const fn extent(
        &mut self,
        slot: usize,
        mut node: usize,
        what: &'static str,
    ) -> Checked<Extent> {
        attempt!(self.expect_early(slot, Form::Override, what));
        let size = attempt!(self.positive_integer(slot, Code::InvalidSize, what));
        let Operand {
            form: Form::Override,
            token,
            ..
        } = self.stack[slot]
        else {
            return Ok(Extent::Fixed(size));
        };
        while let NodeKind::Paren = self.syntax.nodes[node - 1].kind {
            node -= 1;
        }
        Ok(Extent::Override(
            size,
            match self.syntax.nodes[node - 1].kind {
                NodeKind::Symbol => {
                    self.symbols[self.syntax.nodes[node - 1].symbol.0 as usize].token
                }
                _ => token,
            },
        ))
    }
}
