//! What naga lacks by name or by its place in the text. Tokens, unlike instructions, also show
//! unreachable code and constant expressions.

use super::{Survey, Verdict, lack};
use crate::base::support::attempt;
use crate::ir::diagnostic::Arg;
use crate::ir::{Builtin, Generator, TokenId, TokenKind as T, TypeId, Value, Word, scalars};

/// The braces that naga lets stand around a statement.
const MAX_BRACES: u32 = 127;
/// The braces and brackets that naga lets stand around an expression.
const MAX_NESTING: u32 = 198;
/// The arguments that naga takes in a constructor.
const MAX_ARGUMENTS: u32 = 2047;

/// What a name is declared as, anywhere in the module.
#[derive(Clone, Copy)]
pub enum Meaning {
    /// A function or a type, which hides the predeclared one.
    Callable,
    /// A `const` of abstract integers.
    AbstractIntegers,
    Other,
}

/// Whether naga can call `builtin` only at run time.
#[inline]
const fn is_never_constant(builtin: Builtin) -> bool {
    use Builtin::*;
    matches!(
        builtin,
        Bitcast
            | Determinant
            | Frexp
            | Ldexp
            | Mix
            | Modf
            | QuantizeToF16
            | Smoothstep
            | Transpose
            | Pack2x16Float
            | Pack2x16Snorm
            | Pack2x16Unorm
            | Pack4x8Snorm
            | Pack4x8Unorm
            | Pack4xI8
            | Pack4xI8Clamp
            | Pack4xU8
            | Pack4xU8Clamp
            | Unpack2x16Float
            | Unpack2x16Snorm
            | Unpack2x16Unorm
            | Unpack4x8Snorm
            | Unpack4x8Unorm
            | Unpack4xI8
            | Unpack4xU8
    )
}

impl Survey<'_> {
    /// The first token from `index` on that the projection writes as it stands.
    #[inline]
    const fn kept(&self, mut index: usize) -> usize {
        loop {
            let (edit, folded) = (&self.edits[index], &self.module.folded[index]);
            if edit.resume != 0 {
                index = edit.resume as usize;
            } else if folded.value.0 != Value::NONE.0
                && folded.last.0 != crate::ir::Folded::ZERO_PART.0
            {
                index = folded.last.0 as usize + 1;
            } else {
                return index;
            }
        }
    }

    #[inline]
    const fn text(&self, index: usize) -> &[u8] {
        self.module.lexed.token_text(TokenId(index as u32))
    }

    /// What the name at `index` means if it is called or taken as a type.
    #[inline]
    const fn word(&self, index: usize) -> Word {
        let name = self.tokens[index].name.0 as usize;
        match self.meanings[name] {
            Meaning::Callable => Word::None,
            _ => self.module.lexed.names[name].word,
        }
    }

    /// Fills `meanings`.
    #[inline]
    pub(super) const fn learn_names(&mut self) {
        let mut index = self.kept(0);
        while !matches!(self.tokens[index].kind, T::End) {
            let next = self.tokens[index + 1].name.0 as usize;
            match (self.tokens[index].kind, self.meanings[next]) {
                (T::Fn | T::Struct | T::Alias, _) => self.meanings[next] = Meaning::Callable,
                (T::Const, Meaning::Other)
                    if matches!(self.tokens[index + 2].kind, T::Equal)
                        && self.is_abstract_integer(index + 3) =>
                {
                    self.meanings[next] = Meaning::AbstractIntegers;
                }
                _ => {}
            }
            index = self.kept(index + 1);
        }
    }

    /// Whether the constant expression that starts at `index` is made of abstract integers alone.
    #[inline]
    pub(super) const fn is_abstract_integer(&self, mut index: usize) -> bool {
        let end = self.expression_end(index);
        while index < end {
            let token = &self.tokens[index];
            let is_abstract = match token.kind {
                _ if self.folded_type(index).is_float() => false,
                T::Number => !matches!(self.text(index), [.., b'i' | b'u']),
                T::Ident => {
                    matches!(
                        self.meanings[token.name.0 as usize],
                        Meaning::AbstractIntegers
                    ) || self.word(index).generated_shape().is_some()
                }
                kind => !kind.has_name(),
            };
            if !is_abstract {
                return false;
            }
            index += 1;
        }
        true
    }

    /// The `,`, `;` or closing bracket that ends the expression which starts at `index`.
    #[inline]
    pub(super) const fn expression_end(&self, mut index: usize) -> usize {
        let mut depth = 0;
        loop {
            match self.tokens[index].kind {
                T::Comma | T::Semicolon | T::CloseParen if depth == 0 => return index,
                T::OpenParen | T::OpenBracket | T::OpenTemplate => depth += 1,
                T::CloseParen | T::CloseBracket | T::CloseTemplate => depth -= 1,
                _ => {}
            }
            index += 1;
        }
    }

    /// Looks at each token that the projection keeps.
    #[inline]
    pub(super) const fn words(&self) -> Verdict {
        let (mut braces, mut brackets, mut templates) = (0, 0, 0);
        // From `fn` to the closing brace, and from `const`, `const_assert` or `case` to its end.
        let (mut in_function, mut in_constant) = (false, false);
        // For each bracket that is open, its arguments so far.
        let mut arguments = [0; MAX_NESTING as usize + 2];
        let mut index = self.kept(0);
        loop {
            let here = TokenId(index as u32);
            match self.tokens[index].kind {
                T::End => return Ok(()),
                T::Fn => in_function = true,
                T::Const | T::ConstAssert | T::Case => in_constant = true,
                T::Semicolon => in_constant = false,
                T::OpenBrace => (braces, in_constant) = (braces + 1, false),
                T::CloseBrace => {
                    braces -= 1;
                    in_function &= braces > 0;
                }
                T::OpenParen | T::OpenBracket => {
                    brackets += 1;
                    arguments[brackets as usize] = 1;
                }
                T::Comma
                    if brackets > 0
                        && templates == 0
                        && !matches!(self.tokens[index + 1].kind, T::CloseParen) =>
                {
                    arguments[brackets as usize] += 1;
                    if arguments[brackets as usize] > MAX_ARGUMENTS {
                        return Err(lack(
                            here,
                            "naga does not take more than {1} elements in a constructor",
                            "split the array, or pass it in a buffer",
                        )
                        .with(Arg::Number(MAX_ARGUMENTS as i64)));
                    }
                }
                T::CloseParen | T::CloseBracket => brackets -= 1,
                T::OpenTemplate => templates += 1,
                T::CloseTemplate => templates -= 1,
                T::At => attempt!(self.attribute(index + 1, in_function)),
                T::Var if in_function => attempt!(self.local_variable(index)),
                T::Ident => {
                    let is_early = !in_function || braces == 0 || in_constant || templates > 0;
                    attempt!(self.name(index, is_early));
                }
                _ => {}
            }
            if braces > MAX_BRACES || braces + brackets > MAX_NESTING {
                return Err(lack(
                    here,
                    "naga does not take code that is nested this deeply",
                    "move the inner part into a function or a `let`",
                ));
            }
            index = self.kept(index + 1);
        }
    }

    /// The attribute whose name is at `index`.
    #[inline]
    const fn attribute(&self, index: usize, in_function: bool) -> Verdict {
        let here = TokenId(index as u32);
        match self.text(index) {
            b"subgroup_size" => Err(lack(
                here,
                "naga lacks `@{0}`",
                "remove it, and read the size from `@builtin(subgroup_size)`",
            )),
            b"diagnostic" if in_function => Err(lack(
                here,
                "naga lacks `@{0}` on a statement or a block",
                "put the attribute before `fn`",
            )),
            b"builtin" => self.builtin_value(index + 2),
            _ => Ok(()),
        }
    }

    /// The arguments of `@builtin`, from `index` on.
    #[inline]
    const fn builtin_value(&self, index: usize) -> Verdict {
        if let b"workgroup_index" | b"global_invocation_index" = self.text(index) {
            return Err(lack(
                TokenId(index as u32),
                "naga lacks `@builtin({0})`",
                "compute it from the three-dimensional id and `@builtin(num_workgroups)`",
            ));
        }
        if let (T::Comma, T::Ident) = (self.tokens[index + 1].kind, self.tokens[index + 2].kind) {
            return Err(lack(
                TokenId(index as u32 + 2),
                "naga lacks the depth mode `{0}`",
                "remove it: it only lets the device test depth early",
            ));
        }
        Ok(())
    }

    /// The `var` at `index`.
    #[inline]
    const fn local_variable(&self, index: usize) -> Verdict {
        match (self.tokens[index + 1].kind, self.tokens[index + 3].kind) {
            (T::OpenTemplate, T::Comma) => Err(lack(
                TokenId(index as u32 + 3),
                "naga does not take a comma after `var<function`",
                "remove the comma",
            )),
            _ => Ok(()),
        }
    }

    /// The identifier at `index`. `is_early` if an expression there is evaluated before the shader runs.
    #[inline]
    const fn name(&self, index: usize, is_early: bool) -> Verdict {
        let here = TokenId(index as u32);
        let is_called = matches!(self.tokens[index + 1].kind, T::OpenParen | T::OpenTemplate);
        let (text, help) = match self.word(index) {
            Word::Generator(Generator::Buffer) if self.is_type(index) => (
                "naga lacks the type `{0}`",
                "give the buffer a structure or an array as its type",
            ),
            Word::Generator(Generator::Pointer) if is_called => return self.pointer(index),
            _ if !is_called => return Ok(()),
            Word::Builtin(
                Builtin::BufferView | Builtin::BufferArrayView | Builtin::BufferLength,
            ) => (
                "naga lacks `{0}`",
                "give the buffer a structure or an array as its type",
            ),
            Word::Builtin(Builtin::SubgroupElect) => (
                "naga lacks `{0}`",
                "with `id` as `@builtin(subgroup_invocation_id)`, write `id == subgroupMin(id)`",
            ),
            Word::Builtin(builtin) if is_early && is_never_constant(builtin) => (
                "naga lacks `{0}` in a constant or override expression",
                "call it in a function, with `let`, or write its value",
            ),
            Word::Builtin(Builtin::Frexp) if self.folded_type(index + 2).is_of(scalars::F16) => {
                return Err(super::instructions::half_frexp(here));
            }
            _ => return Ok(()),
        };
        Err(lack(here, text, help))
    }

    /// The type of the constant that the tokens from `index` on fold to, or none.
    #[inline]
    pub(super) const fn folded_type(&self, index: usize) -> TypeId {
        self.module.values[self.module.folded[index].value.0 as usize].ty
    }

    /// Whether the identifier at `index` follows `:`, `alias name =` or `ptr<space,`.
    #[inline]
    const fn is_type(&self, index: usize) -> bool {
        match self.tokens[index - 1].kind {
            T::Colon => true,
            T::Equal => matches!(self.tokens[index - 3].kind, T::Alias),
            T::Comma => matches!(
                (self.tokens[index - 3].kind, self.word(index - 2)),
                (T::OpenTemplate, Word::Space(_))
            ),
            _ => false,
        }
    }

    /// The `ptr` at `index`.
    #[inline]
    const fn pointer(&self, index: usize) -> Verdict {
        match self.word(index + 2) {
            Word::Space(space) if space as u8 == self.endless_pointer as u8 => Err(lack(
                TokenId(index as u32),
                "naga lacks pointers to runtime-sized types in `{1}` memory",
                "remove the type: no variable there can have it",
            )
            .with(Arg::Text(space.name()))),
            _ => Ok(()),
        }
    }
}
