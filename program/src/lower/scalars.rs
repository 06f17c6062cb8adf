//! Scalars and predicates. They live in one buffer of registers. Instructions on them wait until a
//! node needs their results, and then share one dispatch.

use std::collections::HashMap;

use bytemuck::{Zeroable, bytes_of, cast_slice};
use wgpu::BufferUsages;

use super::Lowerer;
use super::nodes::built_in;
use crate::Path;
use crate::error::Result;
use crate::graph::{Bound, Command};
use crate::kernels::{Code, Instruction, Launch, SCALARS, Word};
use crate::storage::{SAFE_ALIGNMENT, Storage};
use crate::store::{Span, StoreId, WORD};
use crate::value::{Input, ValueId};

/// An index in the buffer of registers.
pub type Register = u32;

/// Holds 1.
const TRUE: Register = 0;
/// Few enough for any binding.
const MAX_WAITING: usize = 4096;

/// A predicate, together with those around it, as it was when last decided.
#[derive(Clone, Copy)]
pub struct Gate {
    register: Register,
    /// The indirect arguments of the nodes behind it.
    launches: StoreId,
}

struct External {
    value: ValueId,
    register: Register,
    memory: Span,
    /// None if the first use always writes it.
    first_reader: Option<Path>,
    last_writer: Option<Path>,
}

pub struct Registers {
    pub store: StoreId,
    /// What a dispatch that sets no gate binds.
    no_launches: StoreId,
    of_values: HashMap<ValueId, Register>,
    of_constants: HashMap<u32, Register>,
    /// By ascending register.
    externals: Vec<External>,
    waiting: Vec<(Instruction, Path)>,
    /// The launches that a waiting instruction sets.
    waiting_gate: Option<StoreId>,
}

/// A buffer of launches. Its first is unused, since a binding cannot be empty.
fn launches(storage: &mut Storage) -> StoreId {
    let store = storage.filled("launches");
    storage.append(store, WORD, bytes_of(&Launch::zeroed()));
    store
}

impl Registers {
    pub fn new(storage: &mut Storage) -> Self {
        let store = storage.filled("registers");
        storage.append(store, WORD, bytes_of(&1_u32));
        Self {
            store,
            no_launches: launches(storage),
            of_values: HashMap::new(),
            of_constants: HashMap::from([(1, TRUE)]),
            externals: Vec::new(),
            waiting: Vec::new(),
            waiting_gate: None,
        }
    }

    fn span(&self, register: Register) -> Span {
        Span {
            store: self.store,
            offset: u64::from(register) * WORD,
            size: WORD,
        }
    }
}

impl Lowerer<'_> {
    /// New registers that start with these values.
    pub(super) fn allocate(&mut self, values: &[u32]) -> Register {
        (self
            .storage
            .append(self.registers.store, WORD, cast_slice(values))
            .offset
            / WORD) as Register
    }

    fn register(&mut self, value: ValueId) -> Result<Register> {
        if let Some(&register) = self.registers.of_values.get(&value) {
            return Ok(register);
        }
        // It lies where a binding can start, so that a shader reads it in place.
        let (store, zero) = (self.registers.store, bytes_of(&0_u32));
        let register = (self.storage.append(store, SAFE_ALIGNMENT, zero).offset / WORD) as Register;
        if self.storage.declaration(value)?.is_external {
            let memory = self
                .storage
                .external(value, WORD, 1)?
                .span(0..1)
                .expect("it has one element");
            self.registers.externals.push(External {
                value,
                register,
                memory,
                first_reader: Some(self.path.clone()),
                last_writer: None,
            });
        }
        self.registers.of_values.insert(value, register);
        Ok(register)
    }

    fn input_register(&mut self, input: Input) -> Result<Register> {
        match input {
            Input::Value(value) => self.read(value).and_then(|()| self.register(value)),
            Input::Bits(bits) if let Some(&register) = self.registers.of_constants.get(&bits) => {
                Ok(register)
            }
            Input::Bits(bits) => {
                let register = self.allocate(&[bits]);
                self.registers.of_constants.insert(bits, register);
                Ok(register)
            }
        }
    }

    pub(super) fn result_register(&mut self, value: ValueId) -> Result<Register> {
        let is_replaced = self.gate.is_none() && !self.registers.of_values.contains_key(&value);
        let register = self.register(value)?;
        let externals = &mut self.registers.externals;
        if let Ok(index) = externals.binary_search_by_key(&register, |external| external.register) {
            externals[index].first_reader.take_if(|_| is_replaced);
            externals[index].last_writer = Some(self.path.clone());
        }
        self.write(value);
        Ok(register)
    }

    /// Where the next node can read a scalar.
    pub(super) fn scalar_to_read(&mut self, value: ValueId) -> Result<Span> {
        let register = self.input_register(Input::Value(value))?;
        self.flush()?;
        Ok(self.registers.span(register))
    }

    /// Where the next node can write a scalar.
    pub(super) fn scalar_to_write(&mut self, value: ValueId) -> Result<Span> {
        let register = self.result_register(value)?;
        self.flush()?;
        Ok(self.registers.span(register))
    }

    pub(super) fn arithmetic(
        &mut self,
        code: Code,
        word: Word,
        result: ValueId,
        inputs: &[Input],
    ) -> Result<()> {
        let mut operands = [TRUE; 3];
        for (operand, &input) in operands.iter_mut().zip(inputs) {
            *operand = self.input_register(input)?;
        }
        let result = self.result_register(result)?;
        self.instruct(self.guard(), code, word, result, operands)
    }

    /// The register that says whether the operation at hand runs.
    pub(super) fn guard(&self) -> Register {
        self.gate.map_or(TRUE, |gate| gate.register)
    }

    pub(super) fn instruct(
        &mut self,
        guard: Register,
        code: Code,
        word: Word,
        result: Register,
        [a, b, c]: [u32; 3],
    ) -> Result<()> {
        if self.registers.waiting.len() == MAX_WAITING {
            self.flush()?;
        }
        let instruction = Instruction {
            code: code as u32,
            number: word as u32,
            guard,
            result,
            a,
            b,
            c,
        };
        self.registers
            .waiting
            .push((instruction, self.path.clone()));
        Ok(())
    }

    pub(super) fn new_gate(&mut self) -> Gate {
        Gate {
            register: self.allocate(&[0]),
            launches: launches(&mut self.storage),
        }
    }

    /// Opens `gate` if the operation at hand runs and `predicate` is `wanted`, and closes it if not.
    pub(super) fn decide(&mut self, gate: Gate, predicate: ValueId, wanted: bool) -> Result<()> {
        let mut predicate = self.input_register(Input::Value(predicate))?;
        if !wanted {
            self.instruct(
                TRUE,
                Code::Not,
                Word::U32,
                gate.register,
                [predicate, TRUE, TRUE],
            )?;
            predicate = gate.register;
        }
        self.instruct(
            TRUE,
            Code::And,
            Word::U32,
            gate.register,
            [predicate, self.guard(), TRUE],
        )
    }

    /// Has the nodes behind `gate` follow what was decided.
    pub(super) fn set_launches(&mut self, gate: Gate) -> Result<()> {
        if self
            .registers
            .waiting_gate
            .is_some_and(|waiting| waiting != gate.launches)
        {
            self.flush()?;
        }
        self.instruct(
            TRUE,
            Code::Gate,
            Word::U32,
            TRUE,
            [gate.register, TRUE, TRUE],
        )?;
        self.registers.waiting_gate = Some(gate.launches);
        Ok(())
    }

    /// The indirect arguments for the next node, if it is behind a gate.
    pub(super) fn launch(&mut self, count: u32, others: [u32; 3]) -> Result<Option<Span>> {
        let Some(Gate { launches, .. }) = self.gate else {
            return Ok(None);
        };
        if self.registers.waiting_gate == Some(launches) {
            self.flush()?;
        }
        self.need_buffer(launches, BufferUsages::INDIRECT)?;
        let launch = Launch {
            count: 0,
            others,
            count_if_open: count,
        };
        Ok(Some(self.storage.append(launches, WORD, bytes_of(&launch))))
    }

    /// Dispatches the waiting instructions. Each has its own guard, so the dispatch has no gate.
    pub(super) fn flush(&mut self) -> Result<()> {
        let (instructions, mut paths): (Vec<_>, Vec<_>) = self.registers.waiting.drain(..).unzip();
        if instructions.is_empty() {
            return Ok(());
        }
        let launches = self
            .registers
            .waiting_gate
            .take()
            .unwrap_or(self.registers.no_launches);
        let buffers = [
            ("instructions", self.storage.data(cast_slice(&instructions))),
            ("registers", Span::whole(self.registers.store)),
            ("launches", Span::whole(launches)),
        ];
        let entry = "main";
        let mut shading = built_in(
            (&SCALARS).into(),
            &[entry],
            &buffers.map(|(name, span)| (name, Bound::Buffer(span))),
        )?;
        self.admit(&mut shading, None)?;
        self.push(
            Command::Dispatch {
                shading,
                entry,
                workgroups: [1; 3],
            },
            None,
        )?;
        paths.dedup();
        self.nodes.last_mut().expect("it was just added").paths = paths;
        Ok(())
    }

    pub(super) fn load_scalars(&mut self) -> Result<()> {
        let loads = self.registers.externals.iter();
        let loads = loads.filter_map(|it| {
            Some((
                it.first_reader.clone()?,
                self.registers.span(it.register),
                it.memory,
            ))
        });
        self.copy_each(loads.collect())
    }

    pub(super) fn store_scalars(&mut self) -> Result<()> {
        for External {
            value,
            memory,
            last_writer,
            ..
        } in &self.registers.externals
        {
            if let Some(path) = last_writer {
                self.storage
                    .ensure_alone(*value, *memory)
                    .map_err(|error| error.at(path))?;
            }
        }
        let stores = self.registers.externals.iter();
        let stores = stores.filter_map(|it| {
            Some((
                it.last_writer.clone()?,
                it.memory,
                self.registers.span(it.register),
            ))
        });
        self.copy_each(stores.collect())
    }

    fn copy_each(&mut self, copies: Vec<(Path, Span, Span)>) -> Result<()> {
        copies.into_iter().try_for_each(|(path, target, source)| {
            self.path = path;
            self.copy_span(target, source)
                .map_err(|error| error.at(&self.path))
        })
    }
}
