//! The inputs and outputs of entry points.

use crate::interpreter::finding::{GIVEN, count};
use crate::interpreter::number::{F16, F32};
use crate::interpreter::plan::Plan;
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{self, BuiltinValue, Port, Scalar, TokenId, TypeId, TypeKind};
use alloc::vec::Vec;

mod sealed {
    pub trait Sealed: Copy {
        /// Its name in WGSL.
        const NAME: &'static str;
        fn to_cell(self) -> u64;
        fn from_cell(cell: u64) -> Self;
    }
}

/// A scalar in an [`Io`]. An `f16` is given and taken as an `f32`.
pub trait Component: sealed::Sealed {}

macro_rules! components {
    ($($rust:ident: $to_cell:expr, $from_cell:expr;)*) => {$(
        impl Component for $rust {}
        impl sealed::Sealed for $rust {
            const NAME: &'static str = stringify!($rust);
            fn to_cell(self) -> u64 {
                $to_cell(self).into()
            }
            fn from_cell(cell: u64) -> Self {
                $from_cell(cell)
            }
        }
    )*};
}

components! {
    bool: u8::from, |cell| cell != 0;
    u16: u16::from, |cell| cell as u16;
    i16: i16::cast_unsigned, |cell| cell as i16;
    u32: u32::from, |cell| cell as u32;
    i32: i32::cast_unsigned, |cell| cell as i32;
    u64: u64::from, |cell| cell;
    i64: i64::cast_unsigned, |cell| cell as i64;
    f32: f32::to_bits, |cell| f32::from_bits(cell as u32);
    f64: f64::to_bits, f64::from_bits;
}

/// A port, and whether it has `@blend_src(1)`.
type Key = (Port, bool);

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    key: Key,
    scalar: &'static str,
    cells: Vec<u64>,
}

/// The inputs or outputs of one vertex or fragment, by location and builtin. A scalar is an array
/// of one.
///
/// Every location that an entry point takes must be given. A builtin that is not is zero, except
/// that `front_facing` is true and `sample_mask` is 1. What it does not take is ignored, so a
/// vertex's outputs can be a fragment's inputs.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Io(Vec<Entry>);

impl Io {
    /// No values.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the value at a `@location`.
    pub fn with_location<T: Component, const N: usize>(self, location: u32, value: [T; N]) -> Self {
        self.with(Port::Location(location), &value)
    }

    /// Sets a `@builtin`.
    pub fn with_builtin<T: Component, const N: usize>(
        self,
        builtin: BuiltinValue,
        value: [T; N],
    ) -> Self {
        self.with(Port::Builtin(builtin), &value)
    }

    /// The value at a `@location`, if there is one and it has this type.
    #[must_use]
    pub fn location<T: Component, const N: usize>(&self, location: u32) -> Option<[T; N]> {
        self.get((Port::Location(location), false))
    }

    /// A `@builtin`, if it is there and has this type.
    #[must_use]
    pub fn builtin<T: Component, const N: usize>(&self, builtin: BuiltinValue) -> Option<[T; N]> {
        self.get((Port::Builtin(builtin), false))
    }

    /// The output with `@blend_src(1)`, if there is one and it has this type.
    #[must_use]
    pub fn second_blend_source<T: Component, const N: usize>(&self) -> Option<[T; N]> {
        self.get((Port::Location(0), true))
    }

    fn with<T: Component>(mut self, port: Port, value: &[T]) -> Self {
        let (key, cells) = (
            (port, false),
            value.iter().map(|part| part.to_cell()).collect(),
        );
        self.0.retain(|entry| entry.key != key);
        self.0.push(Entry {
            key,
            scalar: T::NAME,
            cells,
        });
        self
    }

    fn find(&self, key: Key) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.key == key)
    }

    fn get<T: Component, const N: usize>(&self, key: Key) -> Option<[T; N]> {
        let entry = self.find(key).filter(|entry| entry.scalar == T::NAME)?;
        Some(
            <[u64; N]>::try_from(&entry.cells[..])
                .ok()?
                .map(T::from_cell),
        )
    }

    pub(super) fn has(&self, builtin: BuiltinValue) -> bool {
        self.find((Port::Builtin(builtin), false)).is_some()
    }

    /// Puts the values into a frame. An error is worded with the entry point's name.
    pub(super) fn write(&self, inputs: &[Socket], frame: &mut [u64]) -> Result<(), Diagnostic> {
        for input in inputs {
            let cells = &mut frame[input.at..][..input.len];
            match (self.find(input.key), input.key.0) {
                (Some(entry), _)
                    if (entry.scalar, entry.cells.len()) != (input.crosses_as(), input.len) =>
                {
                    let text = "this input is a `{0}`, but is given as `[{1}; {2}]`";
                    let (scalar, len) = (Arg::Text(entry.scalar), count(entry.cells.len() as u64));
                    return Err(problem!(
                        Misfit,
                        input.token,
                        text,
                        Arg::Type(input.ty),
                        scalar,
                        len
                    ));
                }
                (Some(entry), _) => cells.copy_from_slice(&entry.cells),
                (None, Port::Location(location)) => {
                    let text = "`{0}` takes `@location({1})`, but no value is given for it";
                    return Err(problem!(
                        Misfit,
                        input.token,
                        text,
                        GIVEN,
                        count(location.into())
                    ));
                }
                (None, Port::Builtin(BuiltinValue::FrontFacing | BuiltinValue::SampleMask)) => {
                    cells.fill(1)
                }
                (None, _) => cells.fill(0),
            }
            if input.scalar == Scalar::F16 {
                cells
                    .iter_mut()
                    .for_each(|cell| *cell = F32.convert(&F16, *cell));
            }
        }
        Ok(())
    }

    pub(super) fn read(outputs: &[Socket], frame: &[u64]) -> Self {
        let entry = |output: &Socket| {
            let widened = |&cell| {
                if output.scalar == Scalar::F16 {
                    F16.convert(&F32, cell)
                } else {
                    cell
                }
            };
            let cells = frame[output.at..][..output.len]
                .iter()
                .map(widened)
                .collect();
            Entry {
                key: output.key,
                scalar: output.crosses_as(),
                cells,
            }
        };
        Self(outputs.iter().map(entry).collect())
    }
}

/// One input or output, and its cells.
pub struct Socket {
    key: Key,
    token: TokenId,
    ty: TypeId,
    scalar: Scalar,
    pub at: usize,
    pub len: usize,
}

impl Socket {
    pub fn port(&self) -> Port {
        self.key.0
    }

    fn crosses_as(&self) -> &'static str {
        if self.scalar == Scalar::F16 {
            Scalar::F32
        } else {
            self.scalar
        }
        .name()
    }

    /// The inputs of the entry point that is planned.
    pub fn inputs(plan: &Plan) -> Vec<Self> {
        let (module, mut sockets) = (plan.module, Vec::new());
        let params = module.functions[plan.root].params;
        for param in &module.params[params.start as usize..params.end as usize] {
            let value = param.value.0 as usize;
            let (token, at) = (module.values[value].token, plan.slots[value].at);
            Self::gather(plan, &mut sockets, (param.io, token, param.ty), at);
        }
        sockets
    }

    pub fn outputs(plan: &Plan) -> Vec<Self> {
        let (function, mut sockets) = (&plan.module.functions[plan.root], Vec::new());
        let result = (function.result_io, function.token, function.result);
        Self::gather(plan, &mut sockets, result, plan.result(plan.root));
        sockets
    }

    /// Structures of inputs or outputs do not nest, so this recurses once.
    fn gather(
        plan: &Plan,
        sockets: &mut Vec<Self>,
        (io, token, ty): (ir::Io, TokenId, TypeId),
        at: usize,
    ) {
        let scalar = match plan.module.types[ty.0 as usize].kind {
            TypeKind::Void => return,
            TypeKind::Struct { members, .. } => {
                for index in members.start as usize..members.end as usize {
                    let member = &plan.module.members[index];
                    let at = at + plan.member_cells[index];
                    Self::gather(plan, sockets, (member.io, member.token, member.ty), at);
                }
                return;
            }
            TypeKind::Array { element, .. } => element.scalar(),
            _ => ty.scalar(),
        };
        let key = (io.port, io.blend_source == Some(1));
        sockets.push(Self {
            key,
            token,
            ty,
            scalar,
            at,
            len: plan.cells(ty),
        });
    }
}
