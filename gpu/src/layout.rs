//! Builds a layout that several pipelines share.

use crate::binding::{Adjustments, Binding, derive};
use crate::program::find_entry_point;
use crate::{Error, GroupLayout, backend, sizes};
use wgsl_const::ShaderRef;
use wgsl_const::reflect::Reflection;

/// Collects the users of one bind group. Made by [`GroupLayout::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct GroupLayoutBuilder<'a> {
    group: u32,
    /// A shader, its number for the group, and an entry point or else all of them.
    users: Vec<(Reflection<'a>, u32, Option<&'a str>)>,
    given: Vec<(&'a str, wgpu::BindGroupLayoutEntry)>,
    adjustments: Adjustments<'a>,
}

impl GroupLayout {
    /// Starts a layout for `@group(group)` that several pipelines can share.
    pub fn builder<'a>(group: u32) -> GroupLayoutBuilder<'a> {
        GroupLayoutBuilder {
            group,
            users: Vec::new(),
            given: Vec::new(),
            adjustments: Adjustments::default(),
        }
    }
}

impl<'a> GroupLayoutBuilder<'a> {
    /// Adds what any entry point of `shader` uses in this group.
    pub fn shader(self, shader: impl Into<ShaderRef<'a>>) -> Self {
        let group = self.group;
        self.shader_at(shader, group)
    }

    /// Adds what `shader` uses in its `@group(group)`. Its pipelines take the layout
    /// [`at`](GroupLayout::at) that number.
    pub fn shader_at(mut self, shader: impl Into<ShaderRef<'a>>, group: u32) -> Self {
        self.users.push((shader.into().reflection(), group, None));
        self
    }

    /// Adds what one entry point uses in this group.
    pub fn entry_point(mut self, shader: impl Into<ShaderRef<'a>>, name: &'a str) -> Self {
        self.users
            .push((shader.into().reflection(), self.group, Some(name)));
        self
    }

    /// Adds an entry as wgpu describes it, such as one that a pipeline made elsewhere needs.
    /// A shader's use of the same binding widens its visibility and raises its `min_binding_size`.
    pub fn entry(mut self, name: &'a str, entry: wgpu::BindGroupLayoutEntry) -> Self {
        self.given.push((name, entry));
        self
    }

    /// Lets a texture have a format that cannot be filtered, such as `Rgba32Float`, and so makes
    /// its samplers non-filtering. It may also name a sampler.
    pub fn unfilterable(mut self, name: &'a str) -> Self {
        self.adjustments.unfilterable.push(name);
        self
    }

    /// Makes a buffer take a dynamic offset in `set_bind_group`.
    pub fn dynamic_offset(mut self, name: &'a str) -> Self {
        self.adjustments.dynamic.push(name);
        self
    }

    /// Gives a `binding_array` that has no length in the shader its length in the layout.
    pub fn array_length(mut self, name: &'a str, length: u32) -> Self {
        self.adjustments.lengths.insert(name, length);
        self
    }

    /// The entries by ascending binding, for a `wgpu::BindGroupLayout` of your own. It needs no device.
    ///
    /// # Errors
    /// If a name is unknown, or two users of a binding disagree on its type.
    pub fn entries(&self) -> Result<Vec<wgpu::BindGroupLayoutEntry>, Error> {
        Ok(sizes::entries(&self.bindings()?, false).0)
    }

    /// Creates the layout.
    ///
    /// # Errors
    /// As for [`entries`](Self::entries), or if wgpu refuses.
    pub fn build(&self, device: &wgpu::Device) -> Result<GroupLayout, Error> {
        let bindings = self.bindings()?;
        let shaders: Vec<_> = self.users.iter().map(|user| (user.0, user.1)).collect();
        let with_table = backend::takes_msl(device)
            && sizes::have_room(&sizes::entries(&bindings, true).0, 0, &device.limits());
        GroupLayout::create(device, self.group, bindings, &shaders, with_table)
    }

    fn bindings(&self) -> Result<Vec<Binding>, Error> {
        let mut users = Vec::new();
        for &(reflection, group, name) in &self.users {
            match name {
                Some(name) => users.push((find_entry_point(reflection, name)?, group)),
                None => users.extend(reflection.entry_points().map(|entry| (entry, group))),
            }
        }
        let entries: Vec<_> = users.iter().map(|user| user.0).collect();
        self.adjustments.check_names(&entries)?;
        derive(&users, &self.given, &self.adjustments)
    }
}
