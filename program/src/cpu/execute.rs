//! Runs one node.

use std::ops::Range;

use wgsl_const::interpreter::{self, AddressMode, Fault, FilterMode, Response, Run, encode_texels};
use wgsl_const::reflect::Resource;
use wgsl_const::reflect::TexelFormat;

use super::memory::texel_format;
use super::raster::{self, Target};
use super::{Commands, found};
use crate::error::{Result, ensure, error};
use crate::graph::{Binding, Bound, Command, Node, Shading, Triangles};
use crate::kernels::Launch;
use crate::operation::Sampler;
use crate::store::{Form, Span, StoreId};

fn range(span: Span) -> Range<usize> {
    span.offset as usize..span.end() as usize
}

impl Commands {
    pub(super) fn execute(&self, node: &Node) -> Result<()> {
        // What a GPU would read as its indirect count.
        let count = node
            .launch
            .map(|span| bytemuck::pod_read_unaligned::<Launch>(&self.read(span)).count);
        match &node.command {
            _ if count == Some(0) => {}
            Command::Dispatch {
                shading,
                entry,
                workgroups: [x, y, z],
            } => {
                let mut copies = self.copies(shading);
                self.run_of(shading, entry, &mut copies)?
                    .dispatch([count.unwrap_or(*x), *y, *z])
                    .map_err(found)?;
                for (binding, copy) in shading
                    .bindings
                    .iter()
                    .zip(copies)
                    .filter(|pair| pair.0.writes())
                {
                    self.write(self.span(binding).expect("a sampler is not written"), &copy);
                }
            }
            Command::Draw { shading, triangles } => self.draw(shading, triangles)?,
            Command::Clear { target, color } => {
                let texel = encode_texels(self.image(*target)?.1, [color.map(f64::from)]);
                self.memory[target]
                    .bytes()
                    .chunks_exact_mut(texel.len())
                    .for_each(|pixel| pixel.copy_from_slice(&texel));
            }
            Command::CopyBuffer { target, source } => self.write(*target, &self.read(*source)),
            Command::CopyTexture { target, source } => {
                self.write(self.whole(*target), &self.read(self.whole(*source)))
            }
        }
        Ok(())
    }

    fn draw(&self, shading: &Shading, triangles: &Triangles) -> Result<()> {
        ensure!(
            !shading.bindings.iter().any(Binding::writes),
            Backend,
            "on the interpreter a draw can write only its target"
        );
        let [mut for_vertices, mut for_fragments] = [(); 2].map(|()| self.copies(shading));
        let [vertex, fragment] = triangles.entries;
        let stages = [
            self.run_of(shading, vertex, &mut for_vertices)?,
            // The helpers that fill a quad lie outside the triangle, where any index may go.
            self.run_of(shading, fragment, &mut for_fragments)?
                .settings(self.settings.on(Fault::Index, Response::Allow)),
        ];
        let (size, format) = self.image(triangles.target)?;
        let target = Target {
            size,
            format,
            texels: &mut self.memory[&triangles.target].bytes(),
        };
        raster::draw(
            stages,
            shading.shader.reflection().entry_point(fragment),
            triangles,
            target,
        )
    }

    fn read(&self, span: Span) -> Vec<u8> {
        self.memory[&span.store].bytes()[range(span)].to_vec()
    }

    fn write(&self, span: Span, bytes: &[u8]) {
        self.memory[&span.store].bytes()[range(span)].copy_from_slice(bytes);
    }

    fn whole(&self, store: StoreId) -> Span {
        Span {
            store,
            offset: 0,
            size: self.graph.stores[store.0].form.bytes(),
        }
    }

    fn span(&self, binding: &Binding) -> Option<Span> {
        match binding.bound {
            Bound::Buffer(span) => Some(span),
            Bound::Texture(store) => Some(self.whole(store)),
            Bound::Sampler(_) => None,
        }
    }

    fn image(&self, store: StoreId) -> Result<([u32; 2], TexelFormat)> {
        match self.graph.stores[store.0].form {
            Form::Texture { size, format, .. } => Ok((size, texel_format(format)?)),
            _ => unreachable!("an image is a texture"),
        }
    }

    /// Each binding's bytes. Bindings can share a buffer, so a shader works on copies.
    fn copies(&self, shading: &Shading) -> Vec<Vec<u8>> {
        let spans = shading.bindings.iter().map(|binding| self.span(binding));
        spans
            .map(|span| span.map_or_else(Vec::new, |span| self.read(span)))
            .collect()
    }

    fn run_of<'a>(
        &'a self,
        shading: &'a Shading,
        entry: &'a str,
        copies: &'a mut [Vec<u8>],
    ) -> Result<Run<'a>> {
        let shader = &self.shaders[&shading.key()];
        let mut run = shader.run(entry).settings(self.settings);
        // The interpreter reads the projection, in which linking may have changed names.
        let projected = shader.reflection().entry_point(entry);
        for (&Binding { name, bound, .. }, copy) in shading.bindings.iter().zip(copies) {
            let place = |it: Resource<'_>| (it.group(), it.binding());
            let wanted = place(shading.shader.reflection().resource(name));
            let Some(resource) = projected.resources().find(|it| place(*it) == wanted) else {
                continue;
            };
            let name = resource.name();
            run = match bound {
                Bound::Buffer(_) => run.buffer_mut(name, copy),
                Bound::Sampler(given) => run.sampler(name, sampler(given)?),
                Bound::Texture(store) => {
                    let (size, format) = self.image(store)?;
                    run.texture(name, interpreter::Texture::new_mut(format, size, copy))
                }
            };
        }
        if let (Some(declared), Some(bytes)) = (projected.immediate(), &shading.immediate) {
            run = run.buffer(declared.name(), bytes);
        }
        Ok(run)
    }
}

fn sampler((filter, address): Sampler) -> Result<interpreter::Sampler> {
    let filter = match filter {
        wgpu::FilterMode::Nearest => FilterMode::Nearest,
        wgpu::FilterMode::Linear => FilterMode::Linear,
    };
    let address = match address {
        wgpu::AddressMode::ClampToEdge => AddressMode::ClampToEdge,
        wgpu::AddressMode::Repeat => AddressMode::Repeat,
        wgpu::AddressMode::MirrorRepeat => AddressMode::MirrorRepeat,
        other => {
            return Err(error!(
                Backend,
                "the interpreter has no sampler that does {other:?}"
            ));
        }
    };
    Ok(interpreter::Sampler::new(filter).address_modes([address; 3]))
}
