//! Gives each value its memory when an operation first uses it.

mod layout;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use wgpu::{BufferUsages, TextureUsages};

use crate::bindings::{Externals, Place};
use crate::error::{Result, ensure, error};
use crate::store::{Form, Origin, Span, Store, StoreId, WORD};
use crate::value::{Declaration, Shape, ValueId};
pub use layout::{Layout, ensure_same_length, pieces};

/// Every device can bind at a multiple of this.
pub const SAFE_ALIGNMENT: u64 = 256;
/// Every device can bind at a multiple of so many elements.
pub const ALIGNED_ELEMENTS: u64 = SAFE_ALIGNMENT / WORD;
/// The most chunks of one transient.
const MAX_CHUNKS: u64 = 4096;

#[derive(Debug)]
pub struct Storage {
    pub stores: Vec<Store>,
    pub limits: wgpu::Limits,
    /// The most bytes of a vector in one binding.
    pub largest_binding: u64,
    places: HashMap<ValueId, Place>,
    values: HashMap<ValueId, Declaration>,
    layouts: HashMap<ValueId, Layout>,
    images: HashMap<ValueId, StoreId>,
    data: HashMap<Arc<[u8]>, Span>,
    /// The buffer that takes more data.
    constants: Option<StoreId>,
}

impl Storage {
    pub fn new(externals: &Externals, limits: wgpu::Limits, largest_binding: Option<u64>) -> Self {
        // A shader counts a binding's bytes in 32 bits.
        let largest = limits
            .max_storage_buffer_binding_size
            .min(limits.max_buffer_size)
            .min(i32::MAX as u64);
        Self {
            stores: externals.stores.clone(),
            limits,
            largest_binding: largest_binding
                .map_or(largest, |bytes| bytes.max(2 * SAFE_ALIGNMENT).min(largest)),
            places: externals.places.clone(),
            values: HashMap::new(),
            layouts: HashMap::new(),
            images: HashMap::new(),
            data: HashMap::new(),
            constants: None,
        }
    }

    pub fn declare(&mut self, values: &HashMap<ValueId, Declaration>) {
        self.values
            .extend(values.iter().map(|(id, value)| (*id, value.clone())));
    }

    pub fn declaration(&self, id: ValueId) -> Result<&Declaration> {
        let value = self
            .values
            .get(&id)
            .ok_or_else(|| error!(Argument, "it has a value of another program"))?;
        let name = &value.name;
        ensure!(
            value.is_external || !self.places.contains_key(&id),
            Argument,
            "`{name}` is bound, but is not external"
        );
        Ok(value)
    }

    pub fn add(&mut self, name: &str, origin: Origin, form: Form) -> StoreId {
        self.stores.push(Store {
            name: name.to_owned(),
            origin,
            form,
        });
        StoreId(self.stores.len() - 1)
    }

    /// A transient buffer.
    pub fn scratch(&mut self, name: &str, size: u64) -> Span {
        let store = self.add(
            name,
            Origin::Transient,
            Form::Buffer {
                size,
                usage: BufferUsages::empty(),
            },
        );
        Span {
            store,
            offset: 0,
            size,
        }
    }

    /// A buffer that [`append`](Self::append) fills.
    pub fn filled(&mut self, name: &str) -> StoreId {
        self.add(
            name,
            Origin::Filled(Vec::new()),
            Form::Buffer {
                size: 0,
                usage: BufferUsages::empty(),
            },
        )
    }

    pub fn append(&mut self, store: StoreId, alignment: u64, bytes: &[u8]) -> Span {
        let Store {
            origin: Origin::Filled(contents),
            form: Form::Buffer { size, .. },
            ..
        } = &mut self.stores[store.0]
        else {
            unreachable!("`filled` made it");
        };
        let offset = size.next_multiple_of(alignment);
        contents.resize(offset as usize, 0);
        contents.extend(bytes);
        *size = contents.len() as u64;
        Span {
            store,
            offset,
            size: bytes.len() as u64,
        }
    }

    /// Bytes that never change, where any binding can start.
    pub fn data(&mut self, bytes: &[u8]) -> Span {
        if let Some(span) = self.data.get(bytes) {
            return *span;
        }
        let has_room = |store: &StoreId| {
            self.stores[store.0].form.bytes() + SAFE_ALIGNMENT + bytes.len() as u64
                <= self.limits.max_buffer_size
        };
        let store = self
            .constants
            .filter(has_room)
            .unwrap_or_else(|| self.filled("constants"));
        self.constants = Some(store);
        let span = self.append(store, SAFE_ALIGNMENT, bytes);
        self.data.insert(bytes.into(), span);
        span
    }

    /// A transient vector, cut to fit the device.
    pub fn scratch_vector(&mut self, name: &str, element: u64, len: u64) -> Result<Layout> {
        let most = self.largest_binding / element;
        let most = if most < ALIGNED_ELEMENTS {
            most
        } else {
            most - most % ALIGNED_ELEMENTS
        };
        ensure!(
            len <= most * MAX_CHUNKS,
            Limit,
            "`{name}` has {len} elements, which {MAX_CHUNKS} bindings cannot hold"
        );
        let starts = (0..len).step_by(most.max(1) as usize);
        let spans = starts.map(|start| self.scratch(name, most.min(len - start) * element));
        Ok(Layout::new(name, element, Vec::from_iter(spans)))
    }

    pub fn vector(&mut self, id: ValueId) -> Result<Layout> {
        if let Some(layout) = self.layouts.get(&id) {
            return Ok(layout.clone());
        }
        let Declaration {
            name,
            is_external,
            shape,
        } = self.declaration(id)?.clone();
        let Shape::Vector(element, len) = shape else {
            return Err(error!(Format, "`{name}` is not a vector"));
        };
        let (type_name, bytes) = (element.name, element.bytes);
        ensure!(
            bytes > 0 && bytes % WORD == 0,
            Format,
            "`{name}` holds `{type_name}`, whose {bytes} bytes are not whole words"
        );
        let layout = if is_external {
            self.external(id, bytes, len)?
        } else {
            self.scratch_vector(&name, bytes, len)?
        };
        self.layouts.insert(id, layout.clone());
        Ok(layout)
    }

    /// The memory that is bound to an external vector or scalar, cut further where it fits no binding.
    pub fn external(&mut self, id: ValueId, element: u64, len: u64) -> Result<Layout> {
        let name = self.declaration(id)?.name.clone();
        let Some(Place::Bytes(chunks)) = self.places.get(&id).cloned() else {
            return Err(error!(Unbound, "nothing is bound to `{name}`"));
        };
        let mut joined: Vec<Span> = Vec::new();
        for (index, (store, Range { start, end })) in chunks.into_iter().enumerate() {
            let whole = self.stores[store.0].form.bytes();
            let faults = [
                (
                    start > end || end > whole,
                    format!("is not within its buffer of {whole} bytes"),
                ),
                (
                    start % WORD != 0 && start != end,
                    "does not start at a multiple of 4".to_owned(),
                ),
                (
                    end.saturating_sub(start) % element != 0,
                    format!("does not hold whole elements of {element} bytes"),
                ),
            ];
            if let Some((_, fault)) = faults.iter().find(|fault| fault.0) {
                return Err(error!(
                    Chunking,
                    "chunk {index} of `{name}`, bytes {start}..{end}, {fault}"
                ));
            }
            self.name_store(store, &name);
            match joined.last_mut() {
                _ if start == end => {}
                Some(last) if (last.store, last.end()) == (store, start) => {
                    last.size += end - start
                }
                _ => joined.push(Span {
                    store,
                    offset: start,
                    size: end - start,
                }),
            }
        }
        let bound = joined
            .iter()
            .map(|span| span.size / element)
            .fold(0, u64::saturating_add);
        ensure!(
            bound == len,
            Length,
            "`{name}` has {len} elements, but {bound} are bound to it"
        );

        let mut spans = Vec::new();
        for mut rest in joined {
            while rest.size > 0 {
                let room = self.largest_binding - rest.offset % self.alignment();
                let most = room / element;
                ensure!(
                    most > 0,
                    Limit,
                    "an element of `{name}` does not fit a binding"
                );
                let most = if most < ALIGNED_ELEMENTS {
                    most
                } else {
                    most - most % ALIGNED_ELEMENTS
                };
                let size = if rest.size <= room {
                    rest.size
                } else {
                    most * element
                };
                spans.push(Span { size, ..rest });
                (rest.offset, rest.size) = (rest.offset + size, rest.size - size);
            }
        }
        Ok(Layout::new(&name, element, spans))
    }

    /// A scalar is stored when the program ends, over whatever else was written there.
    pub fn ensure_alone(&self, scalar: ValueId, memory: Span) -> Result<()> {
        let overlaps = |place: &Place| {
            matches!(place, Place::Bytes(chunks) if chunks.iter().any(|(store, bytes)| {
                *store == memory.store && bytes.start.max(memory.offset) < bytes.end.min(memory.end())
            }))
        };
        let others = self
            .places
            .iter()
            .filter(|(id, place)| **id != scalar && overlaps(place));
        match others
            .filter_map(|(id, _)| self.values.get(id))
            .map(|other| &other.name)
            .min()
        {
            Some(other) => Err(error!(
                Chunking,
                "the scalar `{}` is written, but overlaps `{other}`", self.values[&scalar].name
            )),
            None => Ok(()),
        }
    }

    /// An external store is called after the first value in it.
    fn name_store(&mut self, store: StoreId, name: &str) {
        if self.stores[store.0].name.is_empty() {
            self.stores[store.0].name = name.to_owned();
        }
    }

    pub fn alignment(&self) -> u64 {
        self.limits.min_storage_buffer_offset_alignment.into()
    }

    /// A binding that ends with `span`, and the index in it of the span's first element.
    pub fn window_of(&self, span: Span, element: u64) -> Option<(Span, u32)> {
        let before = (0..ALIGNED_ELEMENTS).map(|count| count * element);
        let before = before
            .take_while(|&bytes| bytes <= span.offset)
            .find(|bytes| (span.offset - bytes).is_multiple_of(self.alignment()))?;
        let window = Span {
            offset: span.offset - before,
            size: span.size + before,
            ..span
        };
        (window.size <= self.largest_binding).then_some((window, (before / element) as u32))
    }

    /// The same for some elements of a vector.
    pub fn window(&self, layout: &Layout, elements: Range<u64>) -> Result<(Span, u32)> {
        let window = layout
            .span(elements.clone())
            .and_then(|span| self.window_of(span, layout.element));
        window.ok_or_else(|| {
            error!(
                Chunking,
                "no binding can hold elements {elements:?} of `{}` as an array", layout.name
            )
        })
    }

    pub fn image(&mut self, id: ValueId) -> Result<StoreId> {
        if let Some(store) = self.images.get(&id) {
            return Ok(*store);
        }
        let Declaration {
            name,
            is_external,
            shape,
        } = self.declaration(id)?.clone();
        let Shape::Image(size @ [width, height], format) = shape else {
            return Err(error!(Format, "`{name}` is not an image"));
        };
        let most = self.limits.max_texture_dimension_2d;
        ensure!(
            width.min(height) > 0,
            Length,
            "`{name}` is {width}x{height}, which is empty"
        );
        ensure!(
            width.max(height) <= most,
            Limit,
            "`{name}` is {width}x{height}, but the device takes {most} pixels a side"
        );
        let store = match self.places.get(&id) {
            _ if !is_external => self.add(
                &name,
                Origin::Transient,
                Form::Texture {
                    size,
                    format,
                    usage: TextureUsages::empty(),
                },
            ),
            Some(&Place::Texture(store)) => store,
            _ => return Err(error!(Unbound, "nothing is bound to `{name}`")),
        };
        let Form::Texture {
            size: bound @ [across, down],
            format: found,
            ..
        } = self.stores[store.0].form
        else {
            return Err(error!(
                Format,
                "the texture of `{name}` is not 2D with one layer and one sample, or is a transient attachment"
            ));
        };
        ensure!(
            bound == size,
            Length,
            "`{name}` is {width}x{height}, but its texture is {across}x{down}"
        );
        ensure!(
            found == format,
            Format,
            "`{name}` is {format:?}, but its texture is {found:?}"
        );
        self.name_store(store, &name);
        self.images.insert(id, store);
        Ok(store)
    }
}
