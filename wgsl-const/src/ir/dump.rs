//! A module as text, for reading in tests.
//!
//! An instruction is `%N`, counted from the start of its function, and `&space` before a type marks a
//! place. Scalar, vector and matrix constants are written out where they are used; an array or
//! structure is `#N`, and stands once at the top.

use super::{Function, Inst, List, Module, NameId, Op, Scalar, Space, TypeId, TypeKind, Value};
use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

const FLAG_NAMES: [(u16, &str); 9] = [
    (Function::DISCARDS, "discards"),
    (Function::COLLECTIVE, "collective"),
    (Function::SIDE_EFFECTS, "side_effects"),
    (Function::SAMPLES, "samples"),
    (Function::MUST_USE, "must_use"),
    (Function::TAKES_POINTER, "takes_pointer"),
    (Function::WRITES_POINTER, "writes_pointer"),
    (Function::OVERRIDE_SIZED, "override_sized"),
    (Function::INDEXES_VALUE, "indexes_value"),
];

/// Writes the structures, constants, overrides, globals and functions of a module.
pub fn dump(module: &Module<'_>, type_name: &dyn Fn(TypeId) -> String) -> String {
    let is_aggregate = |value: &Value| {
        let inst = &module.values[value.0 as usize];
        matches!(inst.op, Op::Composite(_)) && !inst.ty.has_shape()
    };
    let aggregates = (0..module.first_instruction)
        .map(Value)
        .filter(is_aggregate);
    let mut dump = Dump {
        module,
        type_name,
        aggregates: aggregates.collect(),
        first: 0,
        lines: Vec::new(),
    };
    dump.declarations();
    for function in module.functions {
        dump.function(function);
    }
    dump.lines.join("\n") + "\n"
}

struct Dump<'a> {
    module: &'a Module<'a>,
    type_name: &'a dyn Fn(TypeId) -> String,
    /// The constants that go by a number.
    aggregates: Vec<Value>,
    /// The first instruction of the current function.
    first: u32,
    lines: Vec<String>,
}

/// A space and `word`, if it applies.
fn note(applies: bool, word: &str) -> String {
    if applies {
        format!(" {word}")
    } else {
        String::new()
    }
}

fn run<T>(table: &[T], list: List) -> &[T] {
    &table[list.start as usize..list.end as usize]
}

fn scalar(scalar: Scalar, bits: u64) -> String {
    match scalar {
        Scalar::Bool => (bits != 0).to_string(),
        Scalar::AbstractInt => (bits as i64).to_string(),
        Scalar::AbstractFloat => format!("{:?}", f64::from_bits(bits)),
        Scalar::I32 => format!("{}i", bits as i32),
        Scalar::U32 => format!("{bits}u"),
        Scalar::F32 => format!("{:?}f", f32::from_bits(bits as u32)),
        Scalar::I64 => format!("{}li", bits as i64),
        Scalar::U64 => format!("{bits}lu"),
        Scalar::F64 => format!("{:?}lf", f64::from_bits(bits)),
        Scalar::I16 => format!("i16({})", bits as i16),
        Scalar::U16 => format!("u16({bits})"),
        Scalar::F16 => {
            // As an `f32` these bits are too small by the difference of the exponents' biases.
            let widened = (bits as u32 & 0x8000) << 16 | (bits as u32 & 0x7fff) << 13;
            format!(
                "{:?}h",
                f32::from_bits(widened) * (1u128 << (127 - 15)) as f32
            )
        }
    }
}

impl Dump<'_> {
    fn name(&self, name: NameId) -> String {
        String::from_utf8_lossy(self.module.lexed.spelling(name)).into_owned()
    }

    fn value(&self, value: Value) -> String {
        if value.0 >= self.module.first_instruction {
            return format!("%{}", i64::from(value.0) - i64::from(self.first));
        }
        if let Ok(number) = self
            .aggregates
            .binary_search_by_key(&value.0, |known| known.0)
        {
            return format!("#{number}");
        }
        self.spelled_out(value)
    }

    fn spelled_out(&self, value: Value) -> String {
        let inst = &self.module.values[value.0 as usize];
        match inst.op {
            Op::Scalar(bits) => scalar(inst.ty.scalar(), bits),
            Op::Composite(parts) => format!("{}({})", (self.type_name)(inst.ty), self.list(parts)),
            Op::Zero => format!("{}()", (self.type_name)(inst.ty)),
            Op::Global(global) => self.name(self.module.globals[global.0 as usize].name),
            _ => "none".to_owned(),
        }
    }

    fn list(&self, list: List) -> String {
        let values = run(self.module.operands, list).iter();
        values
            .map(|&value| self.value(value))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn typed(&self, inst: &Inst) -> String {
        let ty = (self.type_name)(inst.ty);
        match inst.space {
            Space::None | Space::Handle => ty,
            Space::StorageReadWrite => format!("&storage read_write {ty}"),
            space => format!("&{} {ty}", space.name()),
        }
    }

    fn declarations(&mut self) {
        let module = self.module;
        for (index, ty) in module.types.iter().enumerate() {
            if let TypeKind::Struct { members, .. } = ty.kind {
                let name = (self.type_name)(TypeId::at(index));
                self.lines
                    .push(format!("struct {name} size {} align {}", ty.size, ty.align));
                for member in run(module.members, members) {
                    let (name, ty) = (self.name(member.name), (self.type_name)(member.ty));
                    self.lines
                        .push(format!("  {name}: {ty} at {}", member.offset));
                }
            }
        }
        for (number, &value) in self.aggregates.iter().enumerate() {
            self.lines
                .push(format!("#{number} = {}", self.spelled_out(value)));
        }
        for declared in module.overrides {
            let (name, value) = (self.name(declared.name), self.value(declared.value));
            self.lines.push(format!(
                "override {name} = {value}{}",
                note(declared.supplied, "supplied")
            ));
        }
        for global in module.globals {
            self.lines.push(format!(
                "var {}: {}{}{}{}",
                self.name(global.name),
                self.typed(&module.values[global.value.0 as usize]),
                note(
                    global.init != Value::NONE,
                    &format!("= {}", self.value(global.init))
                ),
                note(
                    global.is_resource(),
                    &format!("group {} binding {}", global.group, global.binding)
                ),
                note(global.live, "live"),
            ));
        }
    }

    fn function(&mut self, function: &Function) {
        let module = self.module;
        self.first = function.body.start;
        let mut head = format!("fn {}", self.name(function.name));
        head += &note(
            function.result != TypeId::VOID,
            &format!("-> {}", (self.type_name)(function.result)),
        );
        head.extend(function.stage.map(|stage| note(true, stage.name())));
        head += &note(function.live, "live");
        head.extend(FLAG_NAMES.map(|(flag, name)| note(function.flags & flag != 0, name)));
        self.lines.push(head);
        for callee in run(module.callees, function.callees) {
            let name = self.name(module.functions[callee.0 as usize].name);
            self.lines.push(format!("  calls {name}"));
        }
        for used in run(module.global_uses, function.globals) {
            let name = self.name(module.globals[used.global.0 as usize].name);
            let (read, written) = (note(used.read, "read"), note(used.written, "written"));
            self.lines.push(format!("  uses {name}{read}{written}"));
        }
        let mut depth = 0_usize;
        for (number, inst) in run(module.values, function.body).iter().enumerate() {
            let (closes, opens) = match inst.op {
                Op::If { .. } | Op::Switch { .. } | Op::Loop { .. } => (0, 1),
                Op::Else { .. } | Op::Case { .. } | Op::Continuing { .. } => (1, 1),
                Op::End { .. } => (1, 0),
                _ => (0, 0),
            };
            depth = depth.saturating_sub(closes);
            self.lines.push(format!(
                "  {:<5}{}{}{}{}",
                format!("%{number}"),
                "  ".repeat(depth),
                self.instruction(inst),
                note(inst.ty != TypeId::VOID, &format!(": {}", self.typed(inst))),
                note(inst.pinned, "pinned"),
            ));
            depth += opens;
        }
    }

    fn instruction(&self, inst: &Inst) -> String {
        let module = self.module;
        let of = |value| self.value(value);
        let optional =
            |before: &str, value| note(value != Value::NONE, &format!("{before}{}", of(value)));
        let declared = |duplicates| {
            self.name(module.lexed.name_of(inst.token)) + &"'".repeat(duplicates as usize)
        };
        match inst.op {
            Op::Load(place) => format!("load {}", of(place)),
            Op::Binary(op, left, right) => format!("{} {} {}", of(left), op.name(), of(right)),
            Op::Member { base, index } => format!("member {index} of {}", of(base)),
            Op::Index {
                base,
                index,
                in_range,
            } => format!("{}[{}]{}", of(base), of(index), note(!in_range, "clamped")),
            Op::Call(callee, arguments) => {
                let name = self.name(module.functions[callee.0 as usize].name);
                format!("call {name}({})", self.list(arguments))
            }
            Op::Builtin(builtin, arguments) => {
                format!("{}({})", builtin.name(), self.list(arguments))
            }
            Op::Texture(builtin, call) => {
                let arguments = module.texture_calls[call as usize].arguments;
                format!("{}({})", builtin.name(), self.list(arguments))
            }
            Op::Swizzle { vector, components } => {
                let letter = |lane| ['x', 'y', 'z', 'w'][usize::from(components >> (2 * lane) & 3)];
                let letters: String = (0..inst.ty.rows()).map(letter).collect();
                format!("{}.{letters}", of(vector))
            }
            Op::Splat(scalar) => format!("splat {}", of(scalar)),
            Op::Construct(parts) => format!("construct {}", self.list(parts)),
            Op::Convert(from) => format!("convert {}", of(from)),
            Op::Bitcast(from) => format!("bitcast {}", of(from)),
            Op::Unary(op, operand) => format!("{}{}", op.name(), of(operand)),
            Op::ShortCircuit { op, left } => format!("{} {} ..", of(left), op.name()),
            Op::Logical { start, right } => format!("{} .. {}", of(start), of(right)),
            Op::Param { duplicates, .. } => format!("param {}", declared(duplicates)),
            Op::Var { init, duplicates } => {
                format!("var {}{}", declared(duplicates), optional("= ", init))
            }
            Op::Let { value, duplicates } => {
                format!("let {} = {}", declared(duplicates), of(value))
            }
            Op::Store { place, value } => format!("store {}, {}", of(place), of(value)),
            Op::Ignore(value) => format!("ignore {}", of(value)),
            Op::If { condition, .. } => format!("if {}", of(condition)),
            Op::Else { .. } => "else".to_owned(),
            Op::Switch { selector, .. } => format!("switch {}", of(selector)),
            Op::Case {
                selectors, default, ..
            } => {
                format!(
                    "case{}{}",
                    note(selectors.len() > 0, &self.list(selectors)),
                    note(default, "default")
                )
            }
            Op::Loop { bounded, .. } => format!("loop{}", note(bounded, "bounded")),
            Op::BreakUnless(condition) => format!("break unless {}", of(condition)),
            Op::Continuing { continued } => format!("continuing{}", note(continued, "continued")),
            Op::BreakIf(condition) => format!("break if {}", of(condition)),
            Op::End { falls_through, .. } => format!("end{}", note(!falls_through, "unreachable")),
            Op::Break => "break".to_owned(),
            Op::Continue => "continue".to_owned(),
            Op::Return(value) => format!("return{}", optional("", value)),
            Op::Discard => "discard".to_owned(),
            Op::Scalar(_) | Op::Composite(_) | Op::Zero | Op::Global(_) | Op::None => {
                format!("{:?}", inst.op)
            }
        }
    }
}
