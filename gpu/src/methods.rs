//! The public methods that compute and render pipelines, and their builders, have in common.

/// The methods that both pipeline builders have.
macro_rules! builder_methods {
    () => {
        /// Sets the pipeline's debug label. The default is the entry point's name.
        pub fn label(mut self, label: &'a str) -> Self {
            self.settings.label = Some(label);
            self
        }

        /// Uses a shared layout for its group, instead of deriving one from the entry points.
        pub fn group(mut self, layout: &crate::GroupLayout) -> Self {
            self.settings.given.insert(
                layout.group(),
                crate::pipeline::Given::Shared(layout.clone()),
            );
            self
        }

        /// Uses a layout that you made for `@group(group)`, whose bind groups you make too. Only
        /// wgpu can hold it against the shader, so the pipeline then runs WGSL.
        pub fn own_layout(mut self, group: u32, layout: &wgpu::BindGroupLayout) -> Self {
            self.settings
                .given
                .insert(group, crate::pipeline::Given::Own(layout.clone()));
            self
        }

        /// Lets a texture have a format that cannot be filtered, such as `Rgba32Float`, and so
        /// makes its samplers non-filtering. It may also name a sampler.
        pub fn unfilterable(mut self, name: &'a str) -> Self {
            self.settings.adjustments.unfilterable.push(name);
            self
        }

        /// Makes a buffer take a dynamic offset in `set_bind_group`.
        pub fn dynamic_offset(mut self, name: &'a str) -> Self {
            self.settings.adjustments.dynamic.push(name);
            self
        }

        /// Gives a `binding_array` that has no length in the shader its length in the layout.
        pub fn array_length(mut self, name: &'a str, length: u32) -> Self {
            self.settings.adjustments.lengths.insert(name, length);
            self
        }

        /// Sets an override, by name or decimal id, at run time. Unless the value is the one that
        /// was compiled in, the pipeline then runs WGSL. It may be one that sizes a workgroup.
        pub fn constant(mut self, name: &'a str, value: impl Into<f64>) -> Self {
            self.settings.constants.push((name, value.into()));
            self.settings.specialise = Some(crate::overrides::specialise);
            self
        }

        /// Insists on one projection, instead of taking the native one where possible.
        pub fn projection(mut self, projection: crate::Projection) -> Self {
            self.settings.projection = Some(projection);
            self
        }

        /// Lets Metal run MSL although the pipeline has immediates. wgpu checks that they were set
        /// only for WGSL, so without this such a pipeline takes WGSL on Metal.
        ///
        /// # Safety
        /// Before every draw or dispatch with this pipeline, `set_immediates` must have been called
        /// with some data in that pass or bundle, and again after any `execute_bundles`.
        pub unsafe fn trust_immediates(mut self) -> Self {
            self.settings.trusts_immediates = true;
            self
        }

        /// Takes shaders that `Options::without` left guards out of, which are refused otherwise.
        /// Where their WGSL runs, wgpu leaves out the same.
        ///
        /// # Safety
        /// In every use of this pipeline, and of any that hot reload makes from it, no guard that is
        /// left out may matter: each index is in range, each loop ends, and workgroup memory is
        /// written before it is read.
        pub unsafe fn trust_unguarded(mut self) -> Self {
            self.settings.trusts_unguarded = true;
            self
        }

        /// Uses a pipeline cache.
        pub fn cache(mut self, cache: &'a wgpu::PipelineCache) -> Self {
            self.settings.cache = Some(cache);
            self
        }
    };
}

/// The methods that both pipelines have.
macro_rules! pipeline_methods {
    () => {
        /// The projection that the pipeline runs.
        #[must_use]
        pub fn projection(&self) -> crate::Projection {
            self.common.projection
        }

        /// Why the pipeline runs WGSL, unless it does not or that was asked for.
        #[must_use]
        pub fn fallback_reason(&self) -> Option<&str> {
            self.common.fallback_reason.as_deref()
        }

        /// wgpu's pipeline layout.
        #[must_use]
        pub fn layout(&self) -> &wgpu::PipelineLayout {
            &self.common.layouts.pipeline
        }

        /// The layout of one bind group, unless the pipeline uses nothing in it or it is your own.
        #[must_use]
        pub fn group_layout(&self, group: u32) -> Option<&crate::GroupLayout> {
            self.common.layouts.groups.get(group as usize)?.as_ref()
        }

        /// Makes a bind group from a struct that [`bind_group!`](crate::bind_group) has checked.
        ///
        /// # Errors
        /// If the pipeline has no such group, or as [`GroupLayout::bind`](crate::GroupLayout::bind).
        pub fn bind<B: crate::Bindings>(
            &self,
            fields: &B,
        ) -> Result<wgpu::BindGroup, crate::Error> {
            let layout = self.group_layout(B::GROUP);
            layout
                .ok_or(crate::Error::UnknownGroup { group: B::GROUP })?
                .bind(fields)
        }

        /// Makes a bind group from one resource for each binding in use, by authored name.
        ///
        /// # Errors
        /// If the pipeline has no such group, or as [`GroupLayout::bind_group`](crate::GroupLayout::bind_group).
        pub fn bind_group(
            &self,
            group: u32,
            resources: &[(&str, wgpu::BindingResource<'_>)],
        ) -> Result<wgpu::BindGroup, crate::Error> {
            let layout = self.group_layout(group);
            layout
                .ok_or(crate::Error::UnknownGroup { group })?
                .bind_group(resources)
        }
    };
}
pub(crate) use {builder_methods, pipeline_methods};
