//! A compute entry point as a fragment shader. Each fragment is one invocation, and its colour is the
//! one thing that the invocation writes: the element or texel at its own id. Buffers are textures of
//! words.

use super::Emitter;
use super::interface::GlslRole;
use crate::base::support::attempt;
use crate::base::wide::{Piece, piece};
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{
    Builtin, BuiltinValue, Dimension, FAMILIES, Family, Function, Global, Inst, Io, List, Op, Port,
    Scalar, Space, TextureClass, TokenId, TypeId, TypeKind, Value,
};

/// What is known of a value of a kernel, or of the paths to a marker of control flow.
#[derive(Clone, Copy)]
pub enum Mark {
    Other,
    /// A parameter for which no argument has been seen yet.
    Unseen,
    /// `global_invocation_id`, or these of its components.
    Id,
    Xy,
    X,
    Y,
    /// `global_invocation_index`
    Linear,
    /// The entry point's structure of inputs.
    Inputs,
    /// Whether the output may be written before the construct, and at the end of an earlier branch.
    Paths {
        before: bool,
        after: bool,
    },
}

impl Mark {
    #[inline]
    const fn of(io: &Io) -> Self {
        match io.port {
            Port::Builtin(BuiltinValue::GlobalInvocationId) => Self::Id,
            Port::Builtin(BuiltinValue::GlobalInvocationIndex) => Self::Linear,
            Port::None => Self::Inputs,
            _ => Self::Other,
        }
    }

    /// What a parameter is that was `self`, and is also given `argument`.
    #[inline]
    const fn meet(self, argument: Self) -> Self {
        use Mark::*;
        match (self, argument) {
            (Unseen, _) | (Id, Id) | (Xy, Xy) | (X, X) | (Y, Y) => argument,
            (Linear, Linear) | (Inputs, Inputs) => argument,
            _ => Other,
        }
    }
}

/// What a function or instruction does to the output.
#[derive(Clone, Copy)]
pub struct Access {
    reads: bool,
    writes: bool,
}

impl Access {
    pub const NONE: Self = Self {
        reads: false,
        writes: false,
    };
}

#[inline]
const fn refuse(token: TokenId, why: &'static str) -> Diagnostic {
    let text = "the kernel cannot be a fragment shader: {0}";
    problem!(KernelShape, token, text, Arg::Text(why)).help(
        "it may read freely, and write once: a whole element at `global_invocation_id.x`, or the texel \
        at `global_invocation_id.xy`",
    )
}

impl Emitter<'_> {
    /// Finds the output, and refuses any other shape of kernel.
    #[inline]
    pub(super) const fn admit_kernel(&mut self) -> Result<(), Diagnostic> {
        let (entry, functions) = (self.entry(), self.module.functions);
        let mut at = self.state.first_reached;
        while at <= self.state.entry {
            let index = self.order[at] as usize;
            let List { mut start, end } = functions[index].params;
            while start < end {
                let param = &self.module.params[start as usize];
                self.marks[param.value.0 as usize] = match index == self.state.entry {
                    true => Mark::of(&param.io),
                    false => Mark::Unseen,
                };
                start += 1;
            }
            at += 1;
        }
        while at > self.state.first_reached {
            at -= 1;
            attempt!(self.trace_ids(&functions[self.order[at] as usize]));
        }
        let List { mut start, end } = entry.globals;
        while start < end {
            if let Space::Workgroup = self.used_global(start).space {
                let token = self.module.global_uses[start as usize].token;
                return Err(refuse(token, "this uses workgroup memory"));
            }
            start += 1;
        }
        if self.state.output.0 == Value::NONE.0 {
            return Err(refuse(entry.token, "it writes nothing"));
        }
        while at <= self.state.entry {
            let index = self.order[at] as usize;
            self.accesses[index] = attempt!(self.count_writes(&functions[index]));
            at += 1;
        }
        Ok(())
    }

    #[inline]
    const fn mark(&self, value: Value) -> Mark {
        self.marks[value.0 as usize]
    }

    /// Marks the values of `function` that are the invocation's id, and checks where it writes. Its
    /// callers have marked its parameters.
    #[inline]
    const fn trace_ids(&mut self, function: &Function) -> Result<(), Diagnostic> {
        let (mut at, end) = (
            function.body.start + function.params.len(),
            function.body.end,
        );
        while at < end {
            let inst = &self.values[at as usize];
            self.marks[at as usize] = self.trace(inst);
            match inst.op {
                Op::Call(callee, List { mut start, end }) => {
                    let mut param = self.module.functions[callee.0 as usize].body.start as usize;
                    while start < end {
                        let argument = self.mark(self.module.operands[start as usize]);
                        self.marks[param] = self.marks[param].meet(argument);
                        (start, param) = (start + 1, param + 1);
                    }
                }
                Op::Builtin(builtin, _) => match FAMILIES[builtin as usize] {
                    Family::Atomic => {
                        return Err(refuse(inst.token, "this is an atomic operation"));
                    }
                    Family::Barrier => return Err(refuse(inst.token, "this is a barrier")),
                    _ => {}
                },
                Op::Store { place, .. }
                    if matches!(self.values[place.0 as usize].space, Space::StorageReadWrite) =>
                {
                    attempt!(self.admit_element(place, inst.token));
                }
                Op::Texture(Builtin::TextureStore, call) => {
                    let call = &self.module.texture_calls[call as usize];
                    attempt!(self.admit_texel(call.texture, call.coordinates, inst.token));
                }
                _ => {}
            }
            at += 1;
        }
        Ok(())
    }

    #[inline]
    const fn trace(&self, inst: &Inst) -> Mark {
        match inst.op {
            Op::Let { value, .. } => self.mark(value),
            Op::Convert(value) | Op::Bitcast(value) if inst.ty.is_integer() => self.mark(value),
            Op::Member { base, index } if matches!(self.mark(base), Mark::Inputs) => {
                let members = self.out.members_of(self.values[base.0 as usize].ty);
                Mark::of(&self.module.members[(members.start + index) as usize].io)
            }
            Op::Index { base, index, .. } => {
                match (self.mark(base), self.values[index.0 as usize].op) {
                    (Mark::Id | Mark::Xy, Op::Scalar(0)) => Mark::X,
                    (Mark::Id | Mark::Xy, Op::Scalar(1)) => Mark::Y,
                    _ => Mark::Other,
                }
            }
            Op::Swizzle { vector, components } => match (self.mark(vector), inst.ty.rows()) {
                (Mark::Id | Mark::Xy, 2) if components & 0b11_11 == 0b01_00 => Mark::Xy,
                _ => Mark::Other,
            },
            Op::Construct(parts) if inst.ty.is_vector() && inst.ty.rows() == 2 => {
                let first = self.mark(self.module.operands[parts.start as usize]);
                match (
                    first,
                    self.mark(self.module.operands[parts.end as usize - 1]),
                ) {
                    (Mark::X, Mark::Y) | (Mark::Xy, Mark::Xy) => Mark::Xy,
                    _ => Mark::Other,
                }
            }
            _ => Mark::Other,
        }
    }

    #[inline]
    const fn set_output(&mut self, output: Value, token: TokenId) -> Result<(), Diagnostic> {
        if self.state.output.0 != Value::NONE.0 && self.state.output.0 != output.0 {
            return Err(refuse(token, "this writes to a second buffer or texture"));
        }
        self.state.output = output;
        Ok(())
    }

    /// Checks a store to a buffer.
    #[inline]
    const fn admit_element(&mut self, place: Value, token: TokenId) -> Result<(), Diagnostic> {
        let inst = &self.values[self.out.resolve(place).0 as usize];
        let Op::Index { base, index, .. } = inst.op else {
            return Err(refuse(
                token,
                "this does not write a whole element of an array",
            ));
        };
        let mut array = base;
        while let Some((outer, Some(0))) = self.step(array) {
            array = outer;
        }
        let why = if array.0 != inst.root.0 || self.values[base.0 as usize].ty.has_shape() {
            "this does not write a whole element of an array that starts its buffer"
        } else if !matches!(self.mark(index), Mark::X | Mark::Linear) {
            "this index is not the invocation's own"
        } else if !matches!(self.entry().workgroup_size, [_, 1, 1]) {
            "the workgroup has more than one row, so several invocations write this element"
        } else if self.stride_of(base) != self.texel_words(self.global(inst.root)) {
            "this element does not take 4, 8 or 16 bytes, as a texel does"
        } else {
            return self.set_output(inst.root, token);
        };
        Err(refuse(token, why))
    }

    /// Checks a `textureStore`.
    #[inline]
    const fn admit_texel(
        &mut self,
        texture: Value,
        coordinates: Value,
        token: TokenId,
    ) -> Result<(), Diagnostic> {
        let why = if !matches!(self.texture_type(texture).0, Dimension::D2) {
            "this writes a texture that is not 2D"
        } else if !matches!(self.mark(coordinates), Mark::Xy) {
            "these coordinates are not the invocation's own"
        } else if !matches!(self.entry().workgroup_size, [_, _, 1]) {
            "the workgroup has more than one layer, so several invocations write this texel"
        } else {
            return self.set_output(texture, token);
        };
        Err(refuse(token, why))
    }

    #[inline]
    const fn access(&self, inst: &Inst) -> Access {
        let (variable, writes) = match inst.op {
            Op::Call(callee, _) => return self.accesses[callee.0 as usize],
            Op::Load(place) => (self.values[place.0 as usize].root, false),
            Op::Store { place, .. } => (self.values[place.0 as usize].root, true),
            Op::Texture(builtin @ (Builtin::TextureLoad | Builtin::TextureStore), call) => (
                self.module.texture_calls[call as usize].texture,
                matches!(builtin, Builtin::TextureStore),
            ),
            _ => return Access::NONE,
        };
        let is_output = variable.0 == self.state.output.0;
        Access {
            reads: is_output && !writes,
            writes: is_output && writes,
        }
    }

    /// Checks that no path through `function` writes the output twice, or reads it after writing: a
    /// read sees the contents from before the draw.
    #[inline]
    const fn count_writes(&mut self, function: &Function) -> Result<Access, Diagnostic> {
        let (mut all, mut written) = (Access::NONE, false);
        // How many loops, and how many loops and switches, are open.
        let (mut loops, mut breakable) = (0, 0);
        let List { start: mut at, end } = function.body;
        while at < end {
            let inst = &self.values[at as usize];
            let Access { reads, writes } = self.access(inst);
            if writes && loops > 0 {
                return Err(refuse(inst.token, "this writes in a loop"));
            } else if writes && written {
                return Err(refuse(inst.token, "this may be a second write"));
            } else if reads && written {
                return Err(refuse(
                    inst.token,
                    "this may read the output after it is written",
                ));
            }
            (all.reads, all.writes) = (all.reads | reads, all.writes | writes);
            written |= writes;

            let (before, after) = match self.marks[at as usize] {
                Mark::Paths { before, after } => (before, after | written),
                _ => (written, false),
            };
            match inst.op {
                Op::If { next, .. } | Op::Else { end: next } | Op::Case { next, .. } => {
                    self.marks[next.0 as usize] = Mark::Paths { before, after };
                    written = before;
                }
                Op::Loop { .. } => (loops, breakable) = (loops + 1, breakable + 1),
                Op::Switch { .. } => breakable += 1,
                Op::End { start, .. } => {
                    written |= before | after;
                    match self.values[start.0 as usize].op {
                        Op::Loop { .. } => (loops, breakable) = (loops - 1, breakable - 1),
                        Op::Switch { .. } => breakable -= 1,
                        _ => {}
                    }
                }
                // Within those, an earlier `break` may have gone on with the output written.
                Op::Return(_) if breakable == 0 => written = false,
                _ => {}
            }
            at += 1;
        }
        Ok(all)
    }

    /// The words in a texel of the texture that stands for a buffer. That follows the stride of the
    /// array that starts it, so the output of one kernel can be the input of another.
    #[inline]
    pub(super) const fn texel_words(&self, buffer: &Global) -> u32 {
        let mut ty = buffer.ty;
        while let TypeKind::Struct { members, .. } = self.types[ty.0 as usize].kind {
            ty = self.module.members[members.start as usize].ty;
        }
        match self.types[ty.0 as usize].kind {
            TypeKind::Array { stride, .. } | TypeKind::RuntimeArray { stride, .. } => {
                match stride {
                    8 => 2,
                    _ if stride.is_multiple_of(16) => 4,
                    _ => 1,
                }
            }
            _ => 1,
        }
    }

    /// Writes the start of `main`: the fragment's invocation, which the dispatch may not have.
    #[inline]
    pub(super) const fn begin_kernel(&mut self) {
        let output = self.state.output;
        self.row(GlslRole::Output, output, Value::NONE);
        self.row(GlslRole::OutputSize, output, Value::NONE);
        self.row(GlslRole::Workgroups, Value::NONE, Value::NONE);
        let [x, y, _] = self.entry().workgroup_size;
        self.out.put_line("const uvec3 _size = uvec3(");
        self.out.text.put_pair(Piece::decimal(x), piece!("u, "));
        self.out.text.put_pair(Piece::decimal(y), piece!("u, 1u);"));
        self.out.put_line("uvec3 _id = uvec3(gl_FragCoord.xy, 0u);");
        if !self.is_storage_texture(self.global(output)) {
            self.out
                .put_line("_id.xy = uvec2(_id.y * _output_size.x + _id.x, 0u);");
        }
        self.out
            .put_line("if (any(greaterThanEqual(_id / _size, _workgroups))) discard;");
    }

    /// Declares the colour, and what holds it until the kernel ends.
    #[inline]
    pub(super) const fn declare_output(&mut self) {
        let ty = &self.types[self.global(self.state.output).ty.0 as usize];
        let channel = match ty.kind {
            TypeKind::Texture {
                class: TextureClass::Storage(format, _),
                ..
            } => Some(format.channel()),
            _ => None,
        };
        let texel = match channel {
            Some(channel) => TypeId::vector(channel, 4),
            None => TypeId::vector(Scalar::U32, 4),
        };
        self.out.text.put_str("layout(location = 0) out ");
        self.put_type(texel);
        self.out.text.put(piece!(" _output;\n"));
        self.put_type(texel);
        self.out.text.put(piece!(" _texel = "));
        self.put_zero(texel);
        self.out.text.put_str(";\nbool _written = false;");
        if channel.is_some() {
            self.out.text.put(piece!("\nvoid _write("));
            self.put_type(texel);
            self.out
                .text
                .put_str(" texel) {\n\t_texel = texel;\n\t_written = true;\n}");
        }
    }
}
