//! Adds nodes, under the rules that wgpu has for one command.

use wgpu::{BindingType, BufferBindingType, BufferUsages, TextureUsages};
use wgsl_const::ShaderRef;
use wgsl_const::reflect::Resource;
use wgsl_const_gpu::__private::binding_type;

use super::Lowerer;
use crate::error::{Result, ensure, error};
use crate::graph::{Binding, Bound, Command, Node, Shading, Triangles};
use crate::storage::Layout;
use crate::store::{Form, Origin, Span, StoreId, WORD};

const MAX_NODES: usize = 1 << 20;
/// With loops unrolled.
const MAX_COMMANDS: u64 = 1 << 22;

/// The resources that these entry points use, each once. They are the shader's.
pub fn resources(shader: ShaderRef<'static>, entries: &[&str]) -> Vec<Resource<'static>> {
    let used = |resource: &Resource| {
        let mut used = entries
            .iter()
            .flat_map(|entry| shader.reflection().entry_point(entry).resources());
        used.any(|used| used.name() == resource.name())
    };
    shader.reflection().resources().filter(used).collect()
}

pub fn binding(resource: Resource<'static>, bound: Bound) -> Result<Binding> {
    Ok(Binding {
        name: resource.name(),
        group: resource.group(),
        ty: type_of(resource)?,
        bound,
    })
}

pub fn type_of(resource: Resource<'_>) -> Result<BindingType> {
    let ty = binding_type(resource).filter(|_| resource.array_length().is_none());
    ty.ok_or_else(|| {
        error!(
            Format,
            "`{}` is a `{}`, which a program cannot bind",
            resource.name(),
            resource.ty()
        )
    })
}

/// One of this crate's shaders, with those of `given` that it uses.
pub fn built_in(
    shader: ShaderRef<'static>,
    entries: &[&str],
    given: &[(&str, Bound)],
) -> Result<Shading> {
    let bindings = resources(shader, entries).into_iter().map(|resource| {
        let given = given.iter().find(|given| given.0 == resource.name());
        binding(
            resource,
            given
                .expect("a built-in operation binds all that it uses")
                .1,
        )
    });
    Ok(Shading {
        shader,
        bindings: bindings.collect::<Result<_>>()?,
        immediate: None,
    })
}

impl Lowerer<'_> {
    /// Dispatches one of this crate's shaders.
    pub(super) fn kernel(
        &mut self,
        shader: &'static wgsl_const::Shader,
        entry: &'static str,
        buffers: &[(&str, Span)],
        workgroups: u32,
    ) -> Result<()> {
        let given = Vec::from_iter(
            buffers
                .iter()
                .map(|&(name, span)| (name, Bound::Buffer(span))),
        );
        self.dispatch(
            built_in(shader.into(), &[entry], &given)?,
            entry,
            [workgroups, 1, 1],
        )
    }

    /// The most workgroups along an axis.
    pub(super) fn max_workgroups(&self) -> u64 {
        self.storage
            .limits
            .max_compute_workgroups_per_dimension
            .into()
    }

    pub(super) fn dispatch(
        &mut self,
        mut shading: Shading,
        entry: &'static str,
        workgroups: [u32; 3],
    ) -> Result<()> {
        let most = self.max_workgroups();
        ensure!(
            workgroups.iter().all(|&count| u64::from(count) <= most),
            Limit,
            "it needs {workgroups:?} workgroups, but the device takes {most} along an axis"
        );
        self.admit(&mut shading, None)?;
        let [x, y, z] = workgroups;
        let launch = self.launch(x, [y, z, 0])?;
        self.push(
            Command::Dispatch {
                shading,
                entry,
                workgroups,
            },
            launch,
        )
    }

    pub(super) fn draw(&mut self, mut shading: Shading, triangles: Triangles) -> Result<()> {
        self.admit(&mut shading, Some(triangles.target))?;
        self.need_texture(triangles.target, TextureUsages::RENDER_ATTACHMENT)?;
        let launch = self.launch(
            triangles.vertices.len() as u32,
            [triangles.instances, triangles.vertices.start, 0],
        )?;
        self.push(Command::Draw { shading, triangles }, launch)
    }

    pub(super) fn push(&mut self, command: Command, launch: Option<Span>) -> Result<()> {
        self.commands = self.commands.saturating_add(self.runs);
        ensure!(
            self.commands <= MAX_COMMANDS,
            Limit,
            "the program has more than {MAX_COMMANDS} commands when its loops are unrolled"
        );
        ensure!(
            self.nodes.len() < MAX_NODES,
            Limit,
            "the program has more than {MAX_NODES} nodes"
        );
        self.nodes.push(Node {
            command,
            launch,
            paths: vec![self.path.clone()],
            runs: self.runs,
            after: Vec::new(),
            prepares: false,
        });
        Ok(())
    }

    /// Checks the bindings against the device and each other. wgpu cannot bind one buffer both for
    /// reading and for writing, so such a read is of a copy.
    pub(super) fn admit(&mut self, shading: &mut Shading, target: Option<StoreId>) -> Result<()> {
        for index in 0..shading.bindings.len() {
            let Binding { name, bound, .. } = shading.bindings[index];
            let (store, writes) = (
                shading.bindings[index].store(),
                shading.bindings[index].writes(),
            );
            let others = shading
                .bindings
                .iter()
                .filter(|other| other.name != name && other.store() == store);
            let is_sampled = |binding: &Binding| matches!(binding.ty, BindingType::Texture { .. });
            let has_one_layout = others
                .clone()
                .all(|other| is_sampled(other) == is_sampled(&shading.bindings[index]));
            let writers = Vec::from_iter(others.filter(|other| other.writes()));
            match bound {
                Bound::Texture(store) => {
                    ensure!(
                        writers.is_empty() && Some(store) != target,
                        Argument,
                        "`{name}` is an image that the same command writes"
                    );
                    ensure!(
                        has_one_layout,
                        Argument,
                        "`{name}` is an image that the same command has both as a texture and as storage"
                    );
                }
                Bound::Buffer(span) if writes => {
                    let overlaps = |other: &&&Binding| matches!(other.bound, Bound::Buffer(other) if other.overlaps(&span));
                    if let Some(Binding { name: other, .. }) = writers.iter().find(overlaps) {
                        return Err(error!(
                            Chunking,
                            "`{name}` and `{other}` overlap, and both are written"
                        ));
                    }
                }
                Bound::Buffer(span) if !writers.is_empty() => {
                    let copy = self.storage.scratch(name, span.size);
                    self.copy_span(copy, span)?;
                    shading.bindings[index].bound = Bound::Buffer(copy);
                }
                _ => {}
            }
        }
        shading
            .bindings
            .iter()
            .try_for_each(|binding| self.need_for(binding))
    }

    pub(super) fn copy_span(&mut self, target: Span, source: Span) -> Result<()> {
        let [target, source] = [target, source]
            .map(|span| Layout::new(&self.storage.stores[span.store.0].name, WORD, [span]));
        self.copy_vector(&target, &source)
    }

    fn need_for(&mut self, binding: &Binding) -> Result<()> {
        let limits = &self.storage.limits;
        match (binding.bound, binding.ty) {
            (Bound::Buffer(span), BindingType::Buffer { ty, .. }) => {
                let (usage, most, alignment) = match ty {
                    BufferBindingType::Uniform => (
                        BufferUsages::UNIFORM,
                        limits.max_uniform_buffer_binding_size,
                        limits.min_uniform_buffer_offset_alignment,
                    ),
                    _ => (
                        BufferUsages::STORAGE,
                        limits.max_storage_buffer_binding_size,
                        limits.min_storage_buffer_offset_alignment,
                    ),
                };
                let (name, offset) = (binding.name, span.offset);
                let size = span
                    .size
                    .min(self.storage.stores[span.store.0].form.bytes());
                ensure!(
                    size <= most,
                    Limit,
                    "`{name}` has {size} bytes, but the device binds {most}"
                );
                ensure!(
                    offset % u64::from(alignment) == 0,
                    Chunking,
                    "`{name}` starts at byte {offset} of its buffer, but the device binds at multiples of {alignment}"
                );
                self.need_buffer(span.store, usage)
            }
            (Bound::Texture(store), BindingType::StorageTexture { .. }) => {
                self.need_texture(store, TextureUsages::STORAGE_BINDING)
            }
            (Bound::Texture(store), _) => self.need_texture(store, TextureUsages::TEXTURE_BINDING),
            _ => Ok(()),
        }
    }

    /// Whether a buffer has this usage, or can be given it.
    pub(super) fn buffer_allows(&self, store: StoreId, needed: BufferUsages) -> bool {
        let store = &self.storage.stores[store.0];
        store.origin != Origin::External
            || matches!(store.form, Form::Buffer { usage, .. } if usage.contains(needed))
    }

    pub(super) fn texture_allows(&self, store: StoreId, needed: TextureUsages) -> bool {
        let store = &self.storage.stores[store.0];
        store.origin != Origin::External
            || matches!(store.form, Form::Texture { usage, .. } if usage.contains(needed))
    }

    pub(super) fn need_buffer(&mut self, store: StoreId, needed: BufferUsages) -> Result<()> {
        let name = &self.storage.stores[store.0].name;
        ensure!(
            self.buffer_allows(store, needed),
            Usage,
            "the buffer of `{name}` lacks {needed:?}"
        );
        if let Form::Buffer { usage, .. } = &mut self.storage.stores[store.0].form {
            *usage |= needed;
        }
        Ok(())
    }

    pub(super) fn need_texture(&mut self, store: StoreId, needed: TextureUsages) -> Result<()> {
        let name = &self.storage.stores[store.0].name;
        ensure!(
            self.texture_allows(store, needed),
            Usage,
            "the texture of `{name}` lacks {needed:?}"
        );
        if let Form::Texture { usage, .. } = &mut self.storage.stores[store.0].form {
            *usage |= needed;
        }
        Ok(())
    }
}
