//! Identifiers: what each means, and help for one that means nothing.

use super::operand::{Form, Operand};
use super::overrides::Blocker;
use super::{Checked, Checker};
use crate::base::near_miss::NearMiss;
use crate::base::support::{DONE, attempt, position};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{
    Builtin, Dimension, NameId, Scalar, TexelFormat, TextureClass, TokenId, TypeId, Value, Word,
};
use crate::lexer::PREDECLARED;

/// Names from wgpu's dialect and from other shading languages, and what to do about each.
#[rustfmt::skip]
const FOREIGN: &[(&[&str], &str)] = &[
    (&["push_constant"], "WGSL calls this address space `immediate`: write `var<immediate>`"),
    (&["float", "int", "uint", "half", "double"], "WGSL's scalar types are `f32`, `i32`, `u32`, `f16` and `bool`"),
    (&["float2", "float3", "float4", "ivec2", "ivec3", "ivec4", "uvec2", "uvec3", "uvec4"],
        "WGSL spells vectors as `vec4f`, `vec2i` and `vec3u`"),
    (&["mat2", "mat3", "mat4", "float3x3", "float4x4"], "WGSL spells matrices as `mat4x4f`"),
    (&["lerp"], "WGSL calls it `mix`"),
    (&["frac"], "WGSL calls it `fract`"),
    (&["rsqrt", "inversesqrt"], "WGSL calls it `inverseSqrt`"),
    (&["texture2D"], "use `textureSample(texture, sampler, coordinates)`"),
    (&["gl_Position", "gl_FragCoord"], "use a parameter or result with `@builtin(position)`"),
];

impl Checker<'_> {
    /// Finishes the identifier on top of the stack, which is an override or not yet looked up.
    #[inline]
    pub(super) const fn uncommon_symbol(&mut self, name: usize, token: TokenId) -> Checked {
        let known = &mut self.symbols[name];
        if let Form::Override = known.form {
            if !matches!(self.blockers[name], Blocker::None) {
                self.unknown_at = token.0;
            }
            return DONE;
        }
        let names = self.lexed.names;
        match names[name].word {
            Word::Shaped(
                scalar @ (Scalar::F32 | Scalar::U32 | Scalar::I32 | Scalar::Bool),
                shape,
            ) => {
                known.form = Form::Type;
                known.ty = shape.of(scalar);
            }
            Word::Builtin(_)
            | Word::Generator(_)
            | Word::Space(_)
            | Word::Access(_)
            | Word::Format(_) => {
                known.form = Form::Word;
            }
            _ => return self.uncommon_type(name, token),
        }
        known.value.0 = name as u32;
        known.token = token;
        self.stack[self.height - 1] = *known;
        DONE
    }

    /// Finishes an identifier that is a texture or sampler type, needs an extension, or means nothing.
    #[inline]
    const fn uncommon_type(&mut self, name: usize, token: TokenId) -> Checked {
        let ty = attempt!(match self.lexed.names[name].word {
            Word::Shaped(scalar, shape) => {
                attempt!(self.admit_scalar(scalar, token));
                Ok(shape.of(scalar))
            }
            Word::Sampler => Ok(TypeId::SAMPLER),
            Word::ComparisonSampler => Ok(TypeId::SAMPLER_COMPARISON),
            Word::DepthTexture(dimension) => self.texture_type(dimension, TextureClass::Depth),
            Word::DepthMultisampledTexture =>
                self.texture_type(Dimension::D2, TextureClass::DepthMultisampled),
            Word::ExternalTexture => self.texture_type(Dimension::D2, TextureClass::External),
            Word::RayDesc | Word::RayIntersection | Word::RayConstant(_) | Word::VertexReturn =>
                return self.ray_name(name, token),
            _ => return self.unknown_name(token),
        });
        self.symbols[name] = Operand {
            form: Form::Type,
            ty,
            value: Value(name as u32),
            token,
            components: 0,
        };
        self.stack[self.height - 1] = self.symbols[name];
        DONE
    }

    /// Gives the current module-scope declaration's name its meaning.
    #[inline]
    pub(super) const fn define(&mut self, form: Form, ty: TypeId, value: Value) -> Checked {
        self.symbols[self.decl.name.0 as usize] = Operand {
            form,
            ty,
            value,
            token: self.decl.token,
            components: 0,
        };
        DONE
    }

    #[inline]
    const fn unknown_name(&mut self, token: TokenId) -> Checked {
        let (name, text) = (self.lexed.name_of(token), self.lexed.token_text(token));
        let mut foreign = FOREIGN;
        while let [(names, help), rest @ ..] = foreign {
            if position(names, text).is_some() {
                return self.fail(
                    problem!(
                        ForeignSyntax,
                        token,
                        "`{0}` is not part of WGSL",
                        Arg::Name(name)
                    )
                    .help(help),
                );
            }
            foreign = rest;
        }
        let error = problem!(
            UnknownName,
            token,
            "`{0}` is not declared here",
            Arg::Name(name)
        );
        let (mut search, mut meant) = (NearMiss::new(text), Arg::None);
        let mut locals = self.syntax.locals;
        while let [local, rest @ ..] = locals {
            let in_function = local.token.0 > self.decl.first.0 && local.token.0 < self.decl.last.0;
            if in_function && local.name.0 == name.0 {
                return self.fail(error.note(
                    local.token,
                    "this declaration of `{0}` is not in scope there",
                ));
            }
            if local.token.0 < token.0
                && token.0 < local.end.0
                && search.improves(self.lexed.spelling(local.name))
            {
                meant = Arg::Name(local.name);
            }
            locals = rest;
        }
        let mut decls = self.syntax.decls;
        while let [decl, rest @ ..] = decls {
            if !matches!(decl.name, NameId(0)) && search.improves(self.lexed.spelling(decl.name)) {
                meant = Arg::Name(decl.name);
            }
            decls = rest;
        }
        let mut predeclared = PREDECLARED;
        while let [(word, _), rest @ ..] = predeclared {
            if search.improves(word.as_bytes()) {
                meant = Arg::Text(word);
            }
            predeclared = rest;
        }
        if let Some(builtin) = search.among(Builtin::NAMES) {
            meant = Arg::Text(builtin);
        }
        if let Some(format) = search.among(TexelFormat::NAMES) {
            meant = Arg::Text(format);
        }
        self.fail(error.suggest(meant))
    }
}
