//! A user's shader, with its reads and writes taken from reflection.

mod fit;

use std::ops::Range;
use std::sync::Arc;

use wgpu::BindingType;
use wgsl_const::ShaderRef;
use wgsl_const::reflect::{EntryPoint, Resource, Stage};

use super::Lowerer;
use super::nodes::{binding, resources, type_of};
use crate::error::{Result, ensure, error};
use crate::graph::{Bound, Shading, Triangles, can_write};
use crate::operation::{Argument, Dispatch, Draw, Invocation};
use crate::storage::{ALIGNED_ELEMENTS, Layout, pieces};
use crate::store::{Span, WORD};
use crate::value::{Shape, Value, ValueId};

/// What one variable stands for.
struct Slot {
    resource: Resource<'static>,
    writes: bool,
    content: Content,
    /// Its elements or pixels.
    extent: Option<[u64; 2]>,
}

enum Content {
    Bound(Bound),
    /// All of it, or a piece at a time.
    Vector(Layout),
}

/// A shader's checked arguments.
struct Slots {
    shader: ShaderRef<'static>,
    slots: Vec<Slot>,
    immediate: Option<Arc<[u8]>>,
    /// A scalar that is written has a buffer of its own. These are to be copied back.
    written_scalars: Vec<(ValueId, Span)>,
    written: Vec<Value>,
    /// Every vector, and whether it is written.
    vectors: Vec<(Layout, bool)>,
}

impl Slots {
    /// A later piece must not read what an earlier one wrote.
    fn ensure_pieces_are_apart(&self) -> Result<()> {
        for (written, _) in self.vectors.iter().filter(|vector| vector.1) {
            if let Some((other, _)) = self
                .vectors
                .iter()
                .find(|(other, _)| written.disturbs(other))
            {
                return Err(error!(
                    Chunking,
                    "`{}` is written in pieces, but overlaps `{}`", written.name, other.name
                ));
            }
        }
        Ok(())
    }

    fn whole_vectors(&self) -> impl Iterator<Item = &Layout> {
        self.slots.iter().filter_map(|slot| match &slot.content {
            Content::Vector(layout) => Some(layout),
            Content::Bound(_) => None,
        })
    }

    /// With these elements of each vector, or all of them.
    fn shading(&self, piece: Option<&Range<u64>>) -> Result<Shading> {
        let bindings = self.slots.iter().map(|Slot { resource, content, .. }| match content {
            Content::Bound(bound) => binding(*resource, *bound),
            Content::Vector(layout) => {
                let elements = piece.cloned().unwrap_or(0..layout.len());
                fit::ensure_size(*resource, (elements.end - elements.start) * layout.element)?;
                let span = layout.span(elements).ok_or_else(|| {
                    let (name, count) = (&layout.name, layout.spans().count());
                    error!(Chunking, "`{name}` is in {count} pieces, but `{}` is one binding; see `Call::piecewise`", resource.name())
                })?;
                binding(*resource, Bound::Buffer(span))
            }
        });
        Ok(Shading {
            shader: self.shader,
            bindings: bindings.collect::<Result<_>>()?,
            immediate: self.immediate.clone(),
        })
    }
}

fn entry_point(
    shader: ShaderRef<'static>,
    name: &str,
    stage: Stage,
) -> Result<EntryPoint<'static>> {
    let entry = shader
        .reflection()
        .find_entry_point(name)
        .filter(|entry| entry.stage() == stage);
    entry.ok_or_else(|| {
        error!(
            Argument,
            "`{}` has no {stage} entry point `{name}`",
            shader.reflection().name()
        )
    })
}

impl Lowerer<'_> {
    pub(super) fn call_compute(&mut self, invocation: &Invocation<Dispatch>) -> Result<()> {
        let Dispatch {
            entry,
            invocations,
            is_piecewise,
        } = &invocation.kind;
        let entry = entry_point(invocation.shader, entry, Stage::Compute)?;
        let size = entry
            .workgroup_size()
            .ok_or_else(|| error!(Argument, "its workgroup size is an override with no value"))?;
        let workgroups = |extent: [u64; 3]| {
            std::array::from_fn(|axis| {
                extent[axis]
                    .div_ceil(size[axis].into())
                    .try_into()
                    .unwrap_or(u32::MAX)
            })
        };
        let slots = self.slots(invocation, &[entry])?;

        if *is_piecewise {
            ensure!(
                invocations.is_none(),
                Argument,
                "a piecewise dispatch has an invocation for each element"
            );
            ensure!(
                size[1..] == [1, 1],
                Argument,
                "a piecewise dispatch needs a workgroup of one row, not {size:?}"
            );
            let vectors = Vec::from_iter(slots.whole_vectors());
            ensure!(
                !vectors.is_empty(),
                Argument,
                "a piecewise dispatch needs a vector"
            );
            slots.ensure_pieces_are_apart()?;
            let most = self.max_workgroups() * u64::from(size[0]);
            for piece in pieces(&vectors, most - most % ALIGNED_ELEMENTS)? {
                self.dispatch(
                    slots.shading(Some(&piece))?,
                    entry.name(),
                    workgroups([piece.end - piece.start, 1, 1]),
                )?;
            }
        } else {
            let written_first = slots
                .slots
                .iter()
                .filter(|slot| slot.writes)
                .chain(&slots.slots);
            let [width, height] = written_first
                .filter_map(|slot| slot.extent)
                .next()
                .unwrap_or([1, 1]);
            let extent = invocations.map_or([width, height, 1], |extent| extent.map(u64::from));
            self.dispatch(slots.shading(None)?, entry.name(), workgroups(extent))?;
        }
        self.conclude(slots)
    }

    pub(super) fn call_render(&mut self, invocation: &Invocation<Draw>) -> Result<()> {
        let Draw {
            entries: [vertex, fragment],
            target,
            vertices,
            instances,
            blend,
        } = &invocation.kind;
        let entries = [
            entry_point(invocation.shader, vertex, Stage::Vertex)?,
            entry_point(invocation.shader, fragment, Stage::Fragment)?,
        ];
        ensure!(
            vertices.start <= vertices.end,
            Argument,
            "the vertices {vertices:?} run backwards"
        );
        self.read(target.id)?;
        let slots = self.slots(invocation, &entries)?;
        let triangles = Triangles {
            entries: entries.map(EntryPoint::name),
            target: self.storage.image(target.id)?,
            blend: *blend,
            vertices: vertices.clone(),
            instances: *instances,
        };
        self.draw(slots.shading(None)?, triangles)?;
        self.conclude(slots)
    }

    fn conclude(&mut self, slots: Slots) -> Result<()> {
        for Value { id, window } in slots.written {
            match window {
                Some(window) => {
                    let len = self.storage.vector(id)?.len();
                    self.write_part(id, window.elements(), len);
                }
                None => self.write(id),
            }
        }
        slots
            .written_scalars
            .into_iter()
            .try_for_each(|(value, copy)| {
                let register = self.scalar_to_write(value)?;
                self.copy_span(register, copy)
            })
    }

    fn slots<K>(
        &mut self,
        invocation: &Invocation<K>,
        entries: &[EntryPoint<'static>],
    ) -> Result<Slots> {
        let Invocation {
            shader, arguments, ..
        } = invocation;
        let (reflection, used) = (
            shader.reflection(),
            resources(
                *shader,
                &Vec::from_iter(entries.iter().map(|entry| entry.name())),
            ),
        );
        let mut immediates = entries.iter().filter_map(|entry| entry.immediate());
        let immediate = immediates.next();
        if let Some((first, second)) = immediate
            .zip(immediates.next())
            .map(|(a, b)| (a.name(), b.name()))
        {
            ensure!(
                first == second,
                Argument,
                "`{first}` and `{second}` are both immediates, and a draw has only one"
            );
        }
        let needed = used
            .iter()
            .map(|resource| resource.name())
            .chain(immediate.map(|it| it.name()));
        let missing =
            Vec::from_iter(needed.filter(|name| arguments.iter().all(|given| given.0 != *name)));

        let mut slots = Slots {
            shader: *shader,
            slots: Vec::new(),
            immediate: None,
            written_scalars: Vec::new(),
            written: Vec::new(),
            vectors: Vec::new(),
        };
        for (index, (name, argument)) in arguments.iter().enumerate() {
            let is_declared = reflection.find_resource(name).is_some()
                || reflection.immediates().any(|it| it.name() == name);
            ensure!(
                is_declared,
                Argument,
                "`{}` has no variable `{name}`",
                reflection.name()
            );
            ensure!(
                arguments[..index].iter().all(|given| given.0 != *name),
                Argument,
                "`{name}` is given twice"
            );
            if let Some(&resource) = used.iter().find(|resource| resource.name() == name) {
                let slot = self.slot(resource, argument, &mut slots)?;
                slots.slots.push(slot);
            } else if let Some(immediate) = immediate.filter(|it| it.name() == name) {
                let Argument::Data(bytes) = argument else {
                    return Err(error!(
                        Format,
                        "`{name}` is an immediate, which takes `data`"
                    ));
                };
                let (size, given) = (immediate.ty().size(), bytes.len());
                ensure!(
                    given == size as usize,
                    Length,
                    "`{name}` has {size} bytes, but is given {given}"
                );
                slots.immediate = Some(bytes.clone());
            }
        }
        ensure!(
            missing.is_empty(),
            Unbound,
            "nothing is given for `{}`",
            missing.join("`, `")
        );
        let is_window = |argument: &Argument| matches!(argument, Argument::Value(value) | Argument::Output(value) if value.window.is_some());
        if arguments.iter().any(|given| is_window(&given.1)) {
            slots.ensure_pieces_are_apart()?;
        }
        slots
            .slots
            .sort_by_key(|slot| (slot.resource.group(), slot.resource.binding()));
        Ok(slots)
    }

    fn slot(
        &mut self,
        resource: Resource<'static>,
        argument: &Argument,
        slots: &mut Slots,
    ) -> Result<Slot> {
        let (name, ty) = (resource.name(), type_of(resource)?);
        let bound = match (argument, ty) {
            (Argument::Value(value), _) => return self.value_slot(resource, *value, true, slots),
            (Argument::Output(value), _) => {
                ensure!(
                    can_write(ty),
                    Argument,
                    "`{name}` is given as an output, but the shader cannot write it"
                );
                return self.value_slot(resource, *value, false, slots);
            }
            (Argument::Data(bytes), BindingType::Buffer { .. }) if !can_write(ty) => {
                fit::ensure_size(resource, bytes.len() as u64)?;
                Bound::Buffer(self.storage.data(bytes))
            }
            (Argument::Sampler(sampler), BindingType::Sampler(kind))
                if kind != wgpu::SamplerBindingType::Comparison =>
            {
                Bound::Sampler(*sampler)
            }
            (Argument::Data(_), _) => {
                return Err(error!(
                    Format,
                    "`{name}` is given data, but is no buffer that is only read"
                ));
            }
            (Argument::Sampler(_), _) => {
                return Err(error!(
                    Format,
                    "`{name}` is given a sampler, but is a `{}`",
                    resource.ty()
                ));
            }
        };
        Ok(Slot {
            resource,
            writes: false,
            content: Content::Bound(bound),
            extent: None,
        })
    }

    fn value_slot(
        &mut self,
        resource: Resource<'static>,
        Value { id, window }: Value,
        reads: bool,
        slots: &mut Slots,
    ) -> Result<Slot> {
        let (ty, value) = (type_of(resource)?, self.storage.declaration(id)?.clone());
        fit::ensure_type(resource, ty, &value)?;
        let writes = can_write(ty);
        if reads {
            let known = match window {
                Some(window) => self.read_part(id, &window.elements()),
                None => self.read(id),
            };
            known.map_err(|error| {
                if writes {
                    error.advise("if the shader writes all of it and reads none, give it with `Call::output`")
                } else {
                    error
                }
            })?;
        }
        slots.written.extend(writes.then_some(Value { id, window }));
        let (content, extent) = match value.shape {
            Shape::Image(size, _) => (
                Content::Bound(Bound::Texture(self.storage.image(id)?)),
                Some(size.map(u64::from)),
            ),
            Shape::Scalar(_) => {
                fit::ensure_size(resource, WORD)?;
                let span = if writes {
                    let copy = self.storage.scratch(&value.name, WORD);
                    if reads {
                        let register = self.scalar_to_read(id)?;
                        self.copy_span(copy, register)?;
                    }
                    slots.written_scalars.push((id, copy));
                    copy
                } else {
                    self.scalar_to_read(id)?
                };
                (Content::Bound(Bound::Buffer(span)), None)
            }
            Shape::Vector(_, len) => {
                let layout = if writes {
                    self.writable(id)?
                } else {
                    self.storage.vector(id)?
                };
                slots.vectors.push((layout.clone(), writes));
                match window {
                    None => (Content::Vector(layout), Some([len, 1])),
                    Some(window) => {
                        let (span, first) = self.storage.window(&layout, window.elements())?;
                        ensure!(
                            first == window.first,
                            Chunking,
                            "the window of `{}` is from another compilation",
                            value.name
                        );
                        fit::ensure_size(resource, span.size)?;
                        (
                            Content::Bound(Bound::Buffer(span)),
                            Some([window.end - window.start, 1]),
                        )
                    }
                }
            }
        };
        Ok(Slot {
            resource,
            writes,
            content,
            extent,
        })
    }
}
