//! One stage of a pipeline: a shader and one of its entry points.

use crate::Error;
use wgsl_const::reflect::{EntryPoint, Override, Reflection, Stage};
use wgsl_const::{Projection, ShaderRef};

#[derive(Clone, Copy)]
pub(crate) struct Program<'a> {
    pub(crate) shader: ShaderRef<'a>,
    pub(crate) entry: EntryPoint<'a>,
}

pub(crate) fn find_entry_point<'a>(
    reflection: Reflection<'a>,
    name: &str,
) -> Result<EntryPoint<'a>, Error> {
    reflection
        .find_entry_point(name)
        .ok_or_else(|| Error::UnknownEntryPoint {
            shader: reflection.name().to_owned(),
            name: name.to_owned(),
            known: reflection
                .entry_points()
                .map(|entry| entry.name().to_owned())
                .collect(),
        })
}

impl<'a> Program<'a> {
    pub(crate) fn new(shader: ShaderRef<'a>, name: &str, expected: Stage) -> Result<Self, Error> {
        let shader = shader.with_fallback();
        let entry = find_entry_point(shader.reflection(), name)?;
        if entry.stage() != expected {
            return Err(Error::WrongStage {
                name: name.to_owned(),
                expected,
                found: entry.stage(),
            });
        }
        if entry.subgroup_size().is_some() {
            return Err(Error::Unsupported {
                what: "`@subgroup_size` in wgpu",
            });
        }
        Ok(Self { shader, entry })
    }

    pub(crate) fn has(&self, projection: Projection) -> bool {
        self.shader
            .entry_code(projection, self.entry.name())
            .is_some()
    }

    /// The override with this name or decimal id.
    pub(crate) fn find_override(&self, key: &str) -> Option<Override<'a>> {
        let id = key.parse().ok();
        self.shader
            .reflection()
            .overrides()
            .find(|known| known.name() == key || (id.is_some() && known.id() == id))
    }
}
