//! Functions: their attributes, parameters and results.

use super::attribute::Given;
use super::flow::NEXT;
use super::operand::{Form, pop_type};
use super::{Checked, Checker, binding_array, fail};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{
    Capability, EarlyDepthTest, Function, List, Op, Space, Stage, TokenId, Type, TypeId, TypeKind,
    Value, has_shape,
};
use crate::parser::{Attribute, Symbol};

impl Checker<'_> {
    #[inline]
    pub(super) const fn begin_function(&mut self) -> Checked {
        let function = &mut self.functions[self.function];
        function.name = self.decl.name;
        function.token = self.decl.token;
        function.first_token = self.decl.first;
        function.last_token = self.decl.last;
        function.params = List {
            start: self.param_count,
            end: self.param_count,
        };
        function.body.start = self.next;
        function.texture_calls.start = self.texture_call_count;
        if self.attributes.set == 0 {
            DONE
        } else {
            self.function_attributes()
        }
    }

    #[inline]
    const fn function_attributes(&mut self) -> Checked {
        let mut stage = None;
        let mut index = 0;
        while index < Stage::COUNT {
            if let Some(given) = self
                .attributes
                .take([Attribute::Vertex, Attribute::Fragment, Attribute::Compute][index])
            {
                if stage.is_some() {
                    fail!(
                        self,
                        DuplicateAttribute,
                        given.token,
                        "a function can be the entry point of only one stage"
                    );
                }
                stage = Some(Stage::ALL[index]);
            }
            index += 1;
        }
        if self.attributes.take(Attribute::MustUse).is_some() {
            self.flags |= Function::MUST_USE;
        }
        if self.attributes.set & const { 1 << Attribute::EarlyDepthTest as u32 } != 0 {
            attempt!(self.take_early_depth_test(stage));
        }
        let workgroup = self.attributes.take(Attribute::WorkgroupSize);
        let subgroup = self.attributes.take(Attribute::SubgroupSize);
        let function = &mut self.functions[self.function];
        function.stage = stage;
        match (stage, workgroup, subgroup) {
            (Some(Stage::Compute), Some(_), _) => {
                function.workgroup_size = self.attributes.workgroup_size
            }
            (Some(Stage::Compute), None, _) => return self.missing_size(),
            (_, Some(given), _) | (_, _, Some(given)) => return self.misplaced_size(given.token),
            _ => return DONE,
        }
        if self.attributes.override_sized {
            self.flags |= Function::OVERRIDE_SIZED;
        }
        if let Some(subgroup) = subgroup {
            return self.take_subgroup_size(subgroup);
        }
        DONE
    }

    #[inline]
    const fn take_early_depth_test(&mut self, stage: Option<Stage>) -> Checked {
        let Given { token, .. } = self.attributes.take(Attribute::EarlyDepthTest).unwrap();
        let Some(Stage::Fragment) = stage else {
            fail!(
                self,
                MisplacedAttribute,
                token,
                "`@early_depth_test` is only for fragment shaders"
            );
        };
        attempt!(self.need(Capability::EarlyDepthTest, token));
        let argument = self.lexed.token_text(TokenId(token.0 + 2));
        self.functions[self.function].early_depth_test = EarlyDepthTest::from_name(argument);
        DONE
    }

    #[inline]
    const fn missing_size(&mut self) -> Checked {
        fail!(
            self,
            MissingAttribute,
            self.decl.token,
            "a compute shader needs `@workgroup_size`"
        )
    }

    #[inline]
    const fn misplaced_size(&mut self, token: TokenId) -> Checked {
        fail!(
            self,
            MisplacedAttribute,
            token,
            "`@{0}` is only for compute shaders",
            Arg::Token(token)
        )
    }

    #[inline]
    const fn take_subgroup_size(&mut self, subgroup: Given) -> Checked {
        let function = &mut self.functions[self.function];
        function.subgroup_size = subgroup.value;
        let (width, size) = (function.workgroup_size[0], subgroup.value);
        if size > 0 && width % size != 0 {
            let text = "the workgroup's width, {0}, is not a multiple of the subgroup size {1}";
            return self.defer(problem!(
                AttributeValue,
                subgroup.token,
                text,
                Arg::Number(width as i64),
                Arg::Number(size as i64)
            ));
        }
        DONE
    }

    #[inline]
    pub(super) const fn parameter(&mut self, symbol: Symbol, token: TokenId) -> Checked {
        let declared = pop_type!(self);
        let mut form = Form::Runtime;
        let mut ty = declared;
        let mut space = Space::None;
        if !has_shape!(declared) {
            (form, ty, space) = attempt!(self.parameter_kind(declared));
        }
        let count = self.param_count;
        if self.attributes.set != 0 {
            self.params[count as usize].io = attempt!(self.take_io(declared));
        }
        self.param_count = count + 1;
        let symbol = symbol.0 as usize;
        let local = &self.syntax.locals[symbol - self.first_local];
        let function = &mut self.functions[self.function];
        let index = function.params.end - function.params.start;
        function.params.end += 1;
        let value = self.emit(
            Op::Param {
                index,
                duplicates: local.duplicates,
            },
            ty,
            token,
        );
        if let Form::Pointer = form {
            let inst = &mut self.values[value.0 as usize];
            inst.root = value;
            inst.space = space;
            self.flags |= Function::TAKES_POINTER;
        }
        // Each slot is used once, so its other fields have their initial values.
        let param = &mut self.params[count as usize];
        param.name = local.name;
        param.ty = declared;
        param.value = value;
        let meaning = &mut self.symbols[symbol];
        meaning.form = form;
        meaning.ty = ty;
        meaning.value = value;
        meaning.token = token;
        DONE
    }

    /// How a parameter of type `declared` is seen in its function.
    #[inline]
    const fn parameter_kind(&mut self, declared: TypeId) -> Checked<(Form, TypeId, Space)> {
        const STAYS: &str = "a ray query stays in the function that declares it";
        let help = match self.types[declared.0 as usize].kind {
            TypeKind::Pointer { space, store } => match self.types[store.0 as usize].kind {
                TypeKind::RayQuery { .. } => STAYS,
                _ => return Ok((Form::Pointer, store, space)),
            },
            TypeKind::BindingArray { .. } => binding_array::BELONGS,
            TypeKind::RayQuery { .. } => STAYS,
            _ if self.has(declared, Type::CONSTRUCTIBLE | Type::HANDLE) => {
                return Ok((Form::Runtime, declared, Space::None));
            }
            _ => "take a pointer to it",
        };
        let token = self.stack[self.height].token;
        let error = problem!(
            InvalidType,
            token,
            "a parameter cannot be `{0}`",
            Arg::Type(declared)
        );
        self.fail(error.help(help))
    }

    #[inline]
    pub(super) const fn result(&mut self) -> Checked {
        let ty = pop_type!(self);
        self.result_token = self.stack[self.height].token;
        if !self.has(ty, Type::CONSTRUCTIBLE) {
            fail!(
                self,
                InvalidType,
                self.result_token,
                "a function cannot return `{0}`",
                Arg::Type(ty)
            );
        }
        self.functions[self.function].result = ty;
        if self.attributes.set != 0 {
            self.functions[self.function].result_io = attempt!(self.take_io(ty));
        }
        DONE
    }

    #[inline]
    pub(super) const fn begin_body(&mut self) -> Checked {
        let function = &self.functions[self.function];
        if self.flags & Function::MUST_USE != 0 && matches!(function.result, TypeId::VOID) {
            fail!(
                self,
                MisplacedAttribute,
                function.first_token,
                "`@must_use` is only for a function that returns a value"
            );
        }
        match function.stage {
            Some(stage) => self.check_interface(stage),
            None => DONE,
        }
    }

    #[inline]
    pub(super) const fn end_function(&mut self, brace: TokenId) -> Checked {
        let falls_off = self.end_block() & NEXT != 0;
        self.unproven_count = 0;
        let function = &mut self.functions[self.function];
        if falls_off && !matches!(function.result, TypeId::VOID) {
            return self.missing_return(brace);
        }
        function.body.end = self.next;
        function.texture_calls.end = self.texture_call_count;
        function.flags = self.flags;
        self.summary.functions += 1;
        if let Some(stage) = function.stage {
            attempt!(self.check_stage(stage));
        }
        self.define(Form::Function, TypeId::VOID, Value(self.function as u32))
    }

    #[inline]
    const fn missing_return(&mut self, brace: TokenId) -> Checked {
        let function = &self.functions[self.function];
        let (name, result) = (Arg::Name(function.name), Arg::Type(function.result));
        fail!(
            self,
            MissingReturn,
            brace,
            "`{0}` can get here without returning its `{1}`",
            name,
            result
        );
    }
}
