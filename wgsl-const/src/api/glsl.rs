//! What a GLSL text asks of its host, read from the table that `emit_glsl` leaves after it.

use crate::driver::stored::Made;
use crate::emit_glsl::GlslRole;
use crate::reflect::{EntryPoint, Interpolation, Resource, Sampling, Stage};
use crate::{GlslVersion, Projection, Shader, ShaderRef};
use core::fmt;

/// The GLSL of one entry point, and what its host has to know. `docs/glsl.md` describes the conventions.
///
/// ```
/// use wgsl_const::{GlslRole, Shader, shader};
///
/// static COPY: Shader = shader!("
///     @group(0) @binding(0) var image: texture_2d<f32>;
///     @group(0) @binding(1) var smoothly: sampler;
///     @fragment fn copy(@location(0) uv: vec2f) -> @location(0) vec4f {
///         return textureSample(image, smoothly, uv);
///     }
/// ", glsl);
///
/// let copy = COPY.glsl_interface("copy").unwrap();
/// assert!(copy.text().starts_with("#version 300 es"));
/// let unit = copy.bindings().next().unwrap();
/// assert_eq!((unit.role, unit.name), (GlslRole::Sampler, "_sample_image_with_smoothly"));
/// assert_eq!(unit.sampler.unwrap().binding(), 1);
/// ```
#[derive(Clone, Copy)]
pub struct GlslInterface<'a> {
    entry: EntryPoint<'a>,
    text: &'a str,
    table: &'a str,
}

/// A block or uniform of a GLSL text, or a kernel's output.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GlslBinding<'a> {
    /// Its name, for `getUniformBlockIndex` or `getUniformLocation`. The same name means the same
    /// thing in each entry point of a shader.
    pub name: &'a str,
    /// What it is.
    pub role: GlslRole,
    /// The buffer or texture that it is about. An immediate and [`GlslRole::Workgroups`] have none.
    pub resource: Option<Resource<'a>>,
    /// The sampler that it is combined with.
    pub sampler: Option<Resource<'a>>,
    /// The `binding` in the text, for a storage block or an image.
    pub slot: Option<u32>,
    /// For a buffer that is a texture, the words in each texel: 1, 2 or 4, for `R32UI`, `RG32UI` and
    /// `RGBA32UI`.
    pub texel_words: Option<u32>,
}

impl<'a> GlslInterface<'a> {
    /// The source.
    #[inline]
    #[must_use]
    pub const fn text(self) -> &'a str {
        self.text
    }

    /// Its version.
    #[inline]
    #[must_use]
    pub const fn version(self) -> GlslVersion {
        match self.text.as_bytes()["#version 3".len()] {
            b'0' => GlslVersion::Es300,
            _ => GlslVersion::Es310,
        }
    }

    /// The kind of shader to compile it as: that of the entry point, unless a kernel was asked for as
    /// a fragment shader.
    #[inline]
    #[must_use]
    pub const fn stage(self) -> Stage {
        let mut bindings = self.bindings();
        while let Some(binding) = bindings.pop_first() {
            if let GlslRole::Output = binding.role {
                return Stage::Fragment;
            }
        }
        self.entry.stage()
    }

    /// Whether it negates `position.y`, as every vertex shader does. The first row of the target is
    /// then the top one, as in WebGPU, and triangles wind the other way.
    #[inline]
    #[must_use]
    pub const fn flips_y(self) -> bool {
        matches!(self.entry.stage(), Stage::Vertex)
    }

    /// Whether it maps `position.z` from 0 to 1 onto GL's -1 to 1, as every vertex shader does.
    #[inline]
    #[must_use]
    pub const fn remaps_depth(self) -> bool {
        matches!(self.entry.stage(), Stage::Vertex)
    }

    /// Whether it has a flat input that is to come from a primitive's first vertex. GL takes the last,
    /// unless the host sets the provoking vertex. `@interpolate(flat, either)` takes either.
    #[inline]
    #[must_use]
    pub const fn needs_first_vertex(self) -> bool {
        let mut inputs = self.entry.inputs();
        while let (Stage::Fragment, Some(input)) = (self.entry.stage(), inputs.pop_first()) {
            if let Some((Interpolation::Flat, Sampling::First)) = input.interpolation() {
                return true;
            }
        }
        false
    }

    /// What the host has to bind or set.
    #[inline]
    #[must_use]
    pub const fn bindings(self) -> GlslBindings<'a> {
        GlslBindings {
            entry: self.entry,
            rest: self.table,
        }
    }
}

/// An iterator of [`GlslBinding`]s. In a constant, use [`pop_first`](Self::pop_first).
#[derive(Clone)]
pub struct GlslBindings<'a> {
    entry: EntryPoint<'a>,
    rest: &'a str,
}

impl<'a> GlslBindings<'a> {
    /// Takes the next.
    #[inline]
    pub const fn pop_first(&mut self) -> Option<GlslBinding<'a>> {
        let Some(role) = self.number() else {
            return None;
        };
        let role = GlslRole::ALL[role as usize];
        let (resource, sampler, number) = (self.resource(), self.resource(), self.number());
        let has_slot = matches!(role, GlslRole::StorageBlock | GlslRole::Image);
        Some(GlslBinding {
            name: self.field(),
            role,
            resource,
            sampler,
            slot: if has_slot { number } else { None },
            texel_words: if has_slot { None } else { number },
        })
    }

    /// Takes the text up to the next space or line break.
    #[inline]
    const fn field(&mut self) -> &'a str {
        let (bytes, mut len) = (self.rest.as_bytes(), 0);
        while len < bytes.len() {
            if let b' ' | b'\n' = bytes[len] {
                let field = self.rest.split_at(len).0;
                self.rest = self.rest.split_at(len + 1).1;
                return field;
            }
            len += 1;
        }
        ""
    }

    #[inline]
    const fn number(&mut self) -> Option<u32> {
        match u32::from_str_radix(self.field(), 10) {
            Ok(number) => Some(number),
            Err(_) => None,
        }
    }

    #[inline]
    const fn resource(&mut self) -> Option<Resource<'a>> {
        let (Some(group), Some(binding)) = (self.number(), self.number()) else {
            return None;
        };
        let resources = self.entry.resources();
        let (mut low, mut high) = (0, resources.len());
        while low < high
            && let middle = (low + high) / 2
            && let Some(resource) = resources.get(middle)
        {
            let (own_group, own_binding) = (resource.group(), resource.binding());
            if own_group == group && own_binding == binding {
                return Some(resource);
            } else if own_group < group || own_group == group && own_binding < binding {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        None
    }
}

impl<'a> Iterator for GlslBindings<'a> {
    type Item = GlslBinding<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.pop_first()
    }
}

impl fmt::Debug for GlslBindings<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl fmt::Debug for GlslInterface<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GlslInterface")
            .field("version", &self.version())
            .field("stage", &self.stage())
            .field("bindings", &self.bindings())
            .finish()
    }
}

impl<'a> ShaderRef<'a> {
    /// The GLSL of the entry point with this authored name and its interface, if the shader has it.
    #[inline]
    #[must_use]
    pub const fn glsl_interface(&self, entry_point: &str) -> Option<GlslInterface<'a>> {
        let entries = self.reflection().entry_points();
        match (self.made(Projection::Glsl), entries.position(entry_point)) {
            (Made::EntryTexts(texts), Some(index)) => Some(GlslInterface {
                entry: self.reflection().entry_point(entry_point),
                text: Made::nth(texts, 2 * index),
                table: Made::nth(texts, 2 * index + 1),
            }),
            _ => None,
        }
    }
}

impl Shader {
    /// The GLSL of the entry point with this authored name and its interface, if it was frozen.
    #[inline]
    #[must_use]
    pub const fn glsl_interface(&self, entry_point: &str) -> Option<GlslInterface<'static>> {
        self.0.glsl_interface(entry_point)
    }
}

#[cfg(any(test, feature = "runtime"))]
impl crate::runtime::Compiled {
    /// The GLSL of the entry point with this authored name and its interface, if it was made.
    #[inline]
    #[must_use]
    pub fn glsl_interface(&self, entry_point: &str) -> Option<GlslInterface<'_>> {
        ShaderRef::from(self).glsl_interface(entry_point)
    }
}
