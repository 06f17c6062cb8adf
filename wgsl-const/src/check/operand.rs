//! What an expression turned out to be, and the errors for one that is the wrong kind of thing.

use super::{Checked, Checker, fail};
use crate::base::choices::Dialect;
use crate::base::support::{DONE, attempt, coded};
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{Extension, List, Op, TokenId, TypeId, Value, Word};

coded! {
    /// The kind of an [`Operand`]. The first three are values.
    pub struct Form {
        /// A const-expression; `value` is a constant.
        Const,
        /// An override-expression; `value` is a constant.
        Override,
        /// Any other value, textures and samplers included.
        Runtime,
        /// A pointer; `value` is a place and `ty` its store type.
        Pointer,
        /// A reference, likewise. It is only ever seen where the parser asked to keep it.
        Reference,
        /// Several `components` of the vector in the place `value`, as a `ty`. It is kept like a
        /// reference.
        View,
        /// A call that returned nothing.
        Void,
        /// The type `ty`.
        Type,
        /// A user's function; `value` holds its index.
        Function,
        /// A builtin, type generator or enumerant; `value` holds its name, and `ty` a builtin's template
        /// argument.
        Word,
        /// A symbol that has not been looked up yet.
        Unresolved,
    }
}

/// A pattern for the forms of values.
macro_rules! value {
    () => {
        Form::Const | Form::Override | Form::Runtime
    };
}
pub(super) use value;

/// Drops the top operand, whose slot can still be read, and gives the type that it names.
macro_rules! pop_type {
    ($checker:ident) => {{
        let slot = $checker.height - 1;
        $checker.height = slot;
        let operand = &$checker.stack[slot];
        match operand.form {
            Form::Type => operand.ty,
            _ => attempt!($checker.expect_type(slot)),
        }
    }};
}
pub(super) use pop_type;

impl Form {
    /// Whether this is a value that is known by the time that values of the form `stage` are.
    #[inline]
    pub const fn is_known_by(self, stage: Self) -> bool {
        match self {
            Self::Const => true,
            Self::Override => matches!(stage, Self::Override | Self::Runtime),
            Self::Runtime => matches!(stage, Self::Runtime),
            _ => false,
        }
    }
}

/// An entry of the checker's stack, or the meaning of a symbol.
#[derive(Clone, Copy)]
pub struct Operand {
    pub form: Form,
    pub ty: TypeId,
    pub value: Value,
    /// The expression's first token, or the name in a symbol's declaration.
    pub token: TokenId,
    /// For a view, as in [`Op::Swizzle`].
    pub components: u8,
}

impl Operand {
    pub const UNRESOLVED: Self = Self {
        form: Form::Unresolved,
        ty: TypeId::VOID,
        value: Value::NONE,
        token: TokenId(0),
        components: 0,
    };
}

impl Checker<'_> {
    /// Replaces the operand in `slot`, keeping its token, and drops those above it.
    #[inline]
    pub(super) const fn replace(&mut self, slot: usize, form: Form, ty: TypeId, value: Value) {
        let operand = &mut self.stack[slot];
        operand.form = form;
        operand.ty = ty;
        operand.value = value;
        self.height = slot + 1;
    }

    /// Makes the operand in `slot` the run-time value of `op`, and drops those above it.
    #[inline]
    pub(super) const fn compute(&mut self, slot: usize, op: Op, ty: TypeId) -> Checked {
        let next = self.next;
        self.next = next + 1;
        let operand = &mut self.stack[slot];
        let inst = &mut self.values[next as usize];
        inst.op = op;
        inst.ty = ty;
        inst.token = operand.token;
        operand.form = Form::Runtime;
        operand.ty = ty;
        operand.value.0 = next;
        self.height = slot + 1;
        DONE
    }

    /// Drops the top operand, and returns its slot, which can still be read.
    #[inline]
    pub(super) const fn pop(&mut self) -> usize {
        self.height -= 1;
        self.height
    }

    /// The values of the operands from `slot` up, as a list.
    #[inline]
    pub(super) const fn list_from(&mut self, mut slot: usize) -> List {
        let start = self.operand_count;
        let height = self.height;
        let stack = &*self.stack;
        let mut end = start;
        while slot < height {
            self.operands[end as usize] = stack[slot].value;
            end += 1;
            slot += 1;
        }
        self.operand_count = end;
        List { start, end }
    }

    /// The latest form among the operands from `slot` up, which must be values or pointers.
    #[inline]
    pub(super) const fn latest_form(&mut self, mut slot: usize) -> Checked<Form> {
        let mut latest = Form::Const;
        while slot < self.height {
            match self.stack[slot].form {
                Form::Const => {}
                Form::Runtime | Form::Pointer => latest = Form::Runtime,
                Form::Override if matches!(latest, Form::Const) => latest = Form::Override,
                Form::Override => {}
                _ => return self.wrong_kind(slot, "a value"),
            }
            slot += 1;
        }
        Ok(latest)
    }

    /// Checks that `slot` is a value or a pointer.
    #[inline]
    pub(super) const fn expect_value(&mut self, slot: usize) -> Checked {
        match self.stack[slot].form {
            Form::Const | Form::Override | Form::Runtime | Form::Pointer => DONE,
            _ => self.wrong_kind(slot, "a value"),
        }
    }

    /// Checks that `slot` is a value known no later than `latest`; `what` is the thing it is for.
    #[inline]
    pub(super) const fn expect_early(
        &mut self,
        slot: usize,
        latest: Form,
        what: &'static str,
    ) -> Checked {
        if self.stack[slot].form.is_known_by(latest) {
            return DONE;
        }
        self.too_late(slot, latest, what)
    }

    #[inline]
    const fn too_late(&mut self, slot: usize, latest: Form, what: &'static str) -> Checked {
        let Operand { form, token, .. } = self.stack[slot];
        attempt!(self.expect_value(slot));
        let wanted = Arg::Text(if let Form::Const = latest {
            "a const-expression"
        } else {
            "a const- or override-expression"
        });
        let known = Arg::Text(if let Form::Override = form {
            "depends on an override"
        } else {
            "is only known at run time"
        });
        self.fail(
            problem!(
                NotConstant,
                token,
                "{0} must be {1}, but this {2}",
                Arg::Text(what),
                wanted,
                known
            )
            .over_expression(),
        )
    }

    /// The predeclared word that `slot` names, if it names one.
    #[inline]
    pub(super) const fn word(&self, slot: usize) -> Word {
        let operand = &self.stack[slot];
        match operand.form {
            Form::Word => self.lexed.names[operand.value.0 as usize].word,
            _ => Word::None,
        }
    }

    /// The type that `slot` names.
    #[inline]
    pub(super) const fn expect_type(&mut self, slot: usize) -> Checked<TypeId> {
        let operand = &self.stack[slot];
        match operand.form {
            Form::Type => Ok(operand.ty),
            _ => self.bare_generator(slot),
        }
    }

    /// Reports that `slot` is not `wanted`.
    #[inline]
    pub(super) const fn wrong_kind<T>(&mut self, slot: usize, wanted: &'static str) -> Checked<T> {
        let Operand {
            form, token, ty, ..
        } = self.stack[slot];
        let (wanted, name) = (Arg::Text(wanted), Arg::Token(token));
        let found = match (form, self.word(slot)) {
            (Form::Void, _) => fail!(
                self,
                WrongKind,
                token,
                "expected {0}, but this call returns nothing",
                wanted
            ),
            (Form::Type, _) => fail!(
                self,
                WrongKind,
                token,
                "expected {0}, found the type `{1}`",
                wanted,
                Arg::Type(ty)
            ),
            (Form::Function, _) => "the function",
            (_, Word::Builtin(_)) => "the builtin function",
            (_, Word::Generator(_)) => "the type generator",
            (_, Word::Space(_)) => "the address space",
            (_, Word::Access(_)) => "the access mode",
            (_, Word::Format(_)) => "the texel format",
            (_, Word::VertexReturn) => "the flag",
            _ => {
                let ty = Arg::Type(self.type_of(slot));
                let error = problem!(
                    WrongKind,
                    token,
                    "expected {0}, found a value of type `{1}`",
                    wanted,
                    ty,
                    name
                );
                let hides = !matches!(
                    self.lexed.names[self.lexed.name_of(token).0 as usize].word,
                    Word::None
                );
                return self.fail(if hides {
                    error.help("a declaration hides the predeclared `{2}` here")
                } else {
                    error
                });
            }
        };
        fail!(
            self,
            WrongKind,
            token,
            "expected {0}, found {1} `{2}`",
            wanted,
            Arg::Text(found),
            name
        )
    }

    /// The type of the value or pointer in `slot`, for a message.
    #[inline]
    pub(super) const fn type_of(&mut self, slot: usize) -> TypeId {
        let Operand {
            form, ty, value, ..
        } = self.stack[slot];
        match form {
            Form::Pointer => match self.pointer_type(self.values[value.0 as usize].space, ty) {
                Ok(pointer) => pointer,
                Err(_) => ty,
            },
            _ => ty,
        }
    }

    /// The types of the operands from `slot` up, for a message.
    #[inline]
    pub(super) const fn types_from(&mut self, slot: usize) -> Arg {
        let (mut types, mut index) = ([TypeId::VOID; 7], 0);
        while index < types.len() && slot + index < self.height {
            types[index] = self.type_of(slot + index);
            index += 1;
        }
        Arg::Types(types, index as u16 + (slot + index < self.height) as u16)
    }

    /// Checks that the module is in wgpu's dialect, which the word at `token` belongs to.
    #[inline]
    pub(super) const fn require_wgpu(&mut self, token: TokenId) -> Checked {
        self.unless_wgpu(Diagnostic::of_wgpu(token))
    }

    /// Fails with `error`, unless the module is in wgpu's dialect, which does not have that rule.
    #[inline]
    pub(super) const fn unless_wgpu(&mut self, error: Diagnostic) -> Checked {
        match self.summary.dialect {
            Dialect::Wgpu => DONE,
            Dialect::Standard => self.fail(error.lifted_by_wgpu()),
        }
    }

    /// Checks that the module enables `extension`, which the word at `token` needs.
    #[inline]
    pub(super) const fn require(&mut self, extension: Extension, token: TokenId) -> Checked {
        if self.summary.extensions.has(extension) {
            return DONE;
        }
        let error: Diagnostic = problem!(
            ExtensionNotEnabled,
            token,
            "`{0}` needs the `{1}` extension",
            Arg::Token(token),
            Arg::Text(extension.name())
        );
        match extension {
            Extension::Subgroups => {
                attempt!(self.unless_wgpu(error.help(
                    "add `enable {1};` at the top of the shader; browsers refuse subgroup operations without it",
                )));
                self.summary.extensions.add(extension);
                DONE
            }
            _ => self.fail(error.help("add `enable {1};` at the top of the shader")),
        }
    }
}
