//! Takes the place of `reloader` where there is no hot reload. It holds nothing and does nothing.

use crate::Error;
use std::marker::PhantomData;
use wgsl_const::ShaderRef;

/// What the real one holds, so that `Hot` has the same variance and auto traits with either.
type Make<T> = dyn Fn(&T) -> T + Send + Sync;

pub(super) struct Reloader<T>(PhantomData<Box<Make<T>>>);

impl<T> Reloader<T> {
    pub(super) fn new(
        _: &wgpu::Device,
        _: &[ShaderRef<'static>],
        _: impl Fn(&T, &[ShaderRef<'_>]) -> Result<T, Error>,
    ) -> Self {
        Self(PhantomData)
    }

    pub(super) fn poll(&mut self, _: &T) -> Result<Option<T>, Error> {
        Ok(None)
    }
}
