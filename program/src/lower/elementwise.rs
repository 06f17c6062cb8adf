//! Multiply-add, and the fills and copies that share its shader.

use std::ops::Range;

use bytemuck::bytes_of;
use wgpu::BufferUsages;

use super::Lowerer;
use crate::error::{Result, ensure};
use crate::graph::Command;
use crate::kernels::{ELEMENTWISE, ElementwiseParams, Operand, constant};
use crate::storage::{Layout, ensure_same_length, pieces};
use crate::store::{Span, WORD};
use crate::value::{Input, Shape, ValueId};

const PER_WORKGROUP: u32 = constant(&ELEMENTWISE, "PER_WORKGROUP");

#[derive(Clone)]
enum Source {
    Vector(Layout),
    /// One word for every element.
    Scalar(Span),
}

/// The addend, and then any factor and source.
struct Terms(Vec<Source>);

impl Terms {
    fn vectors(&self) -> impl Iterator<Item = &Layout> {
        self.0.iter().filter_map(|source| match source {
            Source::Vector(layout) => Some(layout),
            Source::Scalar(_) => None,
        })
    }
}

impl Lowerer<'_> {
    pub(super) fn vector_to_read(&mut self, value: ValueId) -> Result<Layout> {
        self.read(value)?;
        self.storage.vector(value)
    }

    pub(super) fn vector_to_write(&mut self, value: ValueId) -> Result<Layout> {
        self.write(value);
        self.writable(value)
    }

    pub(super) fn writable(&mut self, value: ValueId) -> Result<Layout> {
        let layout = self.storage.vector(value)?;
        ensure!(
            !layout.overlaps_itself(),
            Chunking,
            "`{}` is written, but its chunks overlap",
            layout.name
        );
        Ok(layout)
    }

    pub(super) fn elementwise(
        &mut self,
        output: ValueId,
        product: Option<[Input; 2]>,
        addend: Input,
    ) -> Result<()> {
        let inputs = [addend].into_iter().chain(product.into_iter().flatten());
        let mut terms = Terms(
            inputs
                .map(|input| self.source(input))
                .collect::<Result<_>>()?,
        );
        let output = self.vector_to_write(output)?;
        ensure_same_length(&Vec::from_iter(
            [&output].into_iter().chain(terms.vectors()),
        ))?;
        for source in &mut terms.0 {
            if let Source::Vector(layout) = source {
                *layout = layout.words();
            }
        }
        self.combine(&output.words(), &terms)
    }

    pub(super) fn copy_vector(&mut self, target: &Layout, source: &Layout) -> Result<()> {
        self.combine(target, &Terms(vec![Source::Vector(source.clone())]))
    }

    pub(super) fn zero_vector(&mut self, target: &Layout) -> Result<()> {
        let zero = self.source(Input::Bits(0))?;
        self.combine(target, &Terms(vec![zero]))
    }

    fn source(&mut self, input: Input) -> Result<Source> {
        Ok(match input {
            Input::Bits(bits) => Source::Scalar(self.storage.data(bytes_of(&bits))),
            Input::Value(value)
                if let Shape::Scalar(_) = self.storage.declaration(value)?.shape =>
            {
                Source::Scalar(self.scalar_to_read(value)?)
            }
            Input::Value(value) => Source::Vector(self.vector_to_read(value)?),
        })
    }

    fn combine(&mut self, output: &Layout, terms: &Terms) -> Result<()> {
        if terms.vectors().any(|input| output.disturbs(input)) {
            let result = self
                .storage
                .scratch_vector(&output.name, WORD, output.len())?;
            self.combine(&result, terms)?;
            return self.copy_vector(output, &result);
        }
        let vectors = Vec::from_iter([output].into_iter().chain(terms.vectors()));
        for elements in pieces(&vectors, self.max_workgroups() * u64::from(PER_WORKGROUP))? {
            let [target, source] = [output, vectors[vectors.len() - 1]]
                .map(|layout| layout.span(elements.clone()).expect("a piece is unbroken"));
            match terms.0[..] {
                [Source::Vector(_)] if target == source => {}
                [Source::Vector(_)] if self.can_copy(target, source) => {
                    self.need_buffer(target.store, BufferUsages::COPY_DST)?;
                    self.need_buffer(source.store, BufferUsages::COPY_SRC)?;
                    self.push(Command::CopyBuffer { target, source }, None)?;
                }
                _ => self.combine_piece(output, terms, elements)?,
            }
        }
        Ok(())
    }

    /// A copy command has no indirect form, and takes two buffers.
    fn can_copy(&self, target: Span, source: Span) -> bool {
        self.gate.is_none()
            && target.store != source.store
            && self.buffer_allows(target.store, BufferUsages::COPY_DST)
            && self.buffer_allows(source.store, BufferUsages::COPY_SRC)
    }

    fn combine_piece(
        &mut self,
        output: &Layout,
        terms: &Terms,
        elements: Range<u64>,
    ) -> Result<()> {
        let unused = self.storage.data(bytes_of(&0_u32));
        let (own, first) = self.storage.window(output, elements.clone())?;
        let mut shared = own;
        let mut windows = [(unused, Operand::default()); 3];
        for (source, (window, operand)) in terms.0.iter().zip(&mut windows) {
            (*window, operand.first) = match source {
                Source::Vector(layout) => self.storage.window(layout, elements.clone())?,
                Source::Scalar(span) => self
                    .storage
                    .window_of(*span, WORD)
                    .expect("a word fits a binding"),
            };
            operand.step = matches!(source, Source::Vector(_)).into();
            if window.store == own.store
                && shared.union(*window).size <= self.storage.largest_binding
            {
                (shared, operand.is_in_output) = (shared.union(*window), 1);
            }
        }
        let in_shared =
            |window: Span, first: u32| first + ((window.offset - shared.offset) / WORD) as u32;
        for (window, operand) in windows
            .iter_mut()
            .filter(|(_, operand)| operand.is_in_output != 0)
        {
            (operand.first, *window) = (in_shared(*window, operand.first), unused);
        }

        let [addend, factor, source] = windows;
        let params = ElementwiseParams {
            factor: factor.1,
            source: source.1,
            addend: addend.1,
            first: in_shared(own, first),
            len: (elements.end - elements.start) as u32,
            multiplies: (terms.0.len() > 1).into(),
            ..Default::default()
        };
        let buffers = [
            ("params", self.storage.data(bytes_of(&params))),
            ("output", shared),
            ("factor", factor.0),
            ("source", source.0),
            ("addend", addend.0),
        ];
        self.kernel(
            &ELEMENTWISE,
            "main",
            &buffers,
            params.len.div_ceil(PER_WORKGROUP),
        )
    }
}
