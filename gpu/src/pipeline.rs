//! What compute and render pipelines share: the steps from checked stages to wgpu's object.

use crate::binding::{Adjustments, derive};
use crate::choice::{Choice, choose, fall_back};
use crate::error::capture;
use crate::module::{Module, refusal};
use crate::program::Program;
use crate::requirements::{immediate_size, within};
use crate::verify::verify;
use crate::{Error, GroupLayout, Requirements, backend, guards, overrides, sizes, version};
use std::collections::BTreeMap;
use wgsl_const::Projection;
use wgsl_const::reflect::{Capability, ResourceKind};

/// What both pipeline builders can be told.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings<'a> {
    pub(crate) label: Option<&'a str>,
    /// By group.
    pub(crate) given: BTreeMap<u32, Given>,
    /// The layouts of a pipeline that this one replaces.
    pub(crate) kept: Option<Layouts>,
    pub(crate) adjustments: Adjustments<'a>,
    pub(crate) constants: Vec<(&'a str, f64)>,
    pub(crate) specialise: Option<overrides::Specialise>,
    pub(crate) projection: Option<Projection>,
    pub(crate) cache: Option<&'a wgpu::PipelineCache>,
    pub(crate) trusts_immediates: bool,
    pub(crate) trusts_unguarded: bool,
}

/// A group's layout that is not derived.
#[derive(Clone, Debug)]
pub(crate) enum Given {
    Shared(GroupLayout),
    Own(wgpu::BindGroupLayout),
}

/// All that passes and bind groups must agree with.
#[derive(Clone, Debug)]
pub(crate) struct Layouts {
    pub(crate) groups: Vec<Option<GroupLayout>>,
    pub(crate) pipeline: wgpu::PipelineLayout,
    immediate_size: u32,
}

/// What only a render pipeline has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Draw {
    pub(crate) vertex_buffers: usize,
    /// Why MSL would not be safe or right.
    pub(crate) metal_obstacle: Option<&'static str>,
}

/// What a finished pipeline keeps besides wgpu's object.
#[derive(Clone, Debug)]
pub(crate) struct Common {
    pub(crate) layouts: Layouts,
    pub(crate) projection: Projection,
    pub(crate) fallback_reason: Option<String>,
}

impl<'a> Settings<'a> {
    /// Checks the stages against the device and their layouts, and has `create` make the pipeline
    /// from their modules: a second time from WGSL, if precompiled ones are refused.
    pub(crate) fn build<Pipeline>(
        &self,
        device: &wgpu::Device,
        programs: &[Program<'a>],
        draw: Draw,
        create: impl Fn(&wgpu::PipelineLayout, &[Module<'a>]) -> Pipeline,
    ) -> Result<(Pipeline, Common), Error> {
        for program in programs {
            if !self.trusts_unguarded {
                guards::require(program.shader.reflection())?;
            }
            let requirements = Requirements::of_entry(program.shader.reflection(), program.entry);
            requirements.check(device.features(), &device.limits())?;
            requirements.check_downlevel(version::downlevel_flags(device))?;
        }
        let changed = overrides::changed(&self.constants, programs)?;
        let native = backend::native_projection(device).and_then(|native| {
            self.obstacle(native, programs, draw, changed.map(|(name, _)| name))
                .map_or(Ok(native), Err)
        });
        let choice = choose(self.projection, native, programs)?;

        let layouts = self.layouts(device, programs, draw)?;
        let Layouts {
            groups,
            pipeline: layout,
            immediate_size,
        } = &layouts;

        let translated = |reason| {
            // SAFETY: above, the shaders were found to have their guards, or to be trusted.
            let module = |&program| unsafe {
                Module::translated(device, program, &self.constants, self.specialise)
            };
            let modules: Vec<_> = programs.iter().map(module).collect::<Result<_, _>>()?;
            capture(device, || create(layout, &modules))
                .map(|made| (made, Projection::Wgsl, reason))
        };
        let (pipeline, projection, fallback_reason) = match choice {
            Choice::Wgsl(reason) => translated(reason)?,
            Choice::Native(native) => {
                // SAFETY: the checks are above, and `create` is given this layout.
                let module = |&program| unsafe {
                    Module::precompiled(device, program, native, groups, *immediate_size != 0)
                };
                let modules: Result<Vec<_>, _> = programs.iter().map(module).collect();
                let made = match modules.map(|modules| capture(device, || create(layout, &modules)))
                {
                    Ok(Err(error)) if is_internal(&error) => Err(refusal(native, &error)),
                    Ok(made) => Ok(made?),
                    Err(reason) => Err(reason),
                };
                match made {
                    Ok(pipeline) => (pipeline, native, None),
                    Err(reason) => {
                        let reason = fall_back(self.projection, reason, programs)?;
                        let shader = programs[0].shader.reflection().name();
                        log::warn!("`{shader}` runs as WGSL: {reason}");
                        translated(Some(reason))?
                    }
                }
            }
        };
        Ok((
            pipeline,
            Common {
                layouts,
                projection,
                fallback_reason,
            },
        ))
    }

    /// Why `native` would not be safe or right. `changed` is an override with a new value.
    fn obstacle(
        &self,
        native: Projection,
        programs: &[Program<'_>],
        draw: Draw,
        changed: Option<&str>,
    ) -> Option<String> {
        let entries = || programs.iter().map(|program| program.entry);
        let mut resources = entries().flat_map(|entry| entry.resources());
        let reason = if let Some(name) = changed {
            &format!("only WGSL can take a value for the override `{name}` at run time")
        } else if let Some(group) = self.given.keys().find(|&&group| self.own(group).is_some()) {
            &format!("only WGSL can be held against your own layout for group {group}")
        } else if resources.any(|resource| resource.kind() == ResourceKind::ExternalTexture) {
            "wgpu binds a `texture_external` only for WGSL"
        } else if programs
            .iter()
            .any(|program| program.shader.reflection().uses(Capability::Subgroups64))
        {
            "wgpu does not enable what SPIR-V needs for subgroup operations on 64 bits"
        } else if native != Projection::Msl {
            return None;
        } else if entries().any(|entry| entry.immediate().is_some()) && !self.trusts_immediates {
            "Metal binds nothing for immediates that were never set (see `trust_immediates`)"
        } else {
            draw.metal_obstacle?
        };
        Some(reason.to_owned())
    }

    fn own(&self, group: u32) -> Option<&wgpu::BindGroupLayout> {
        match self.given.get(&group)? {
            Given::Own(layout) => Some(layout),
            Given::Shared(_) => None,
        }
    }

    /// The layouts that were kept, or new ones, once the stages are known to fit them.
    fn layouts(
        &self,
        device: &wgpu::Device,
        programs: &[Program<'_>],
        draw: Draw,
    ) -> Result<Layouts, Error> {
        let verify_all = |groups: &[_]| {
            let is_own = |group| self.own(group).is_some();
            (programs.iter())
                .try_for_each(|&program| verify(program, groups, &self.adjustments, is_own))
        };
        let immediates = programs.iter().map(|program| immediate_size(program.entry));
        let immediate_size = immediates.max().unwrap_or(0);
        if let Some(kept) = &self.kept {
            verify_all(&kept.groups)?;
            within(
                "immediate_size",
                immediate_size.into(),
                kept.immediate_size.into(),
            )?;
            return Ok(kept.clone());
        }
        let groups = self.groups(device, programs, draw)?;
        verify_all(&groups)?;
        let of_groups = (0..)
            .zip(&groups)
            .map(|(number, group)| (self.own(number)).or(group.as_ref().map(GroupLayout::layout)));
        let pipeline = capture(device, || {
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: self.label,
                bind_group_layouts: &Vec::from_iter(of_groups),
                immediate_size,
            })
        })?;
        Ok(Layouts {
            groups,
            pipeline,
            immediate_size,
        })
    }

    /// The shared layouts, and a derived one for each other group in use. On Metal those have
    /// tables of sizes in every projection, so that bind groups fit either, unless there is no room.
    fn groups(
        &self,
        device: &wgpu::Device,
        programs: &[Program<'_>],
        draw: Draw,
    ) -> Result<Vec<Option<GroupLayout>>, Error> {
        let entries: Vec<_> = programs.iter().map(|program| program.entry).collect();
        self.adjustments.check_names(&entries)?;
        let used = entries
            .iter()
            .flat_map(|entry| entry.resources())
            .map(|resource| resource.group());
        let last = used.chain(self.given.keys().copied()).max();
        let count = last.map_or(0, |last| u64::from(last) + 1);
        within(
            "max_bind_groups",
            count,
            device.limits().max_bind_groups.into(),
        )?;

        let (mut groups, mut derived, mut all_entries) = (Vec::new(), Vec::new(), Vec::new());
        for group in 0..count as u32 {
            groups.push(match self.given.get(&group) {
                Some(Given::Shared(shared)) => {
                    all_entries.extend(shared.entries());
                    Some(shared.clone())
                }
                Some(Given::Own(_)) => None,
                None => {
                    let users = Vec::from_iter(entries.iter().map(|&entry| (entry, group)));
                    let bindings = derive(&users, &[], &self.adjustments)?;
                    all_entries.extend(sizes::entries(&bindings, true).0);
                    derived.extend((!bindings.is_empty()).then_some((group, bindings)));
                    None
                }
            });
        }
        let with_tables = backend::takes_msl(device)
            && sizes::have_room(&all_entries, draw.vertex_buffers, &device.limits());
        for (group, bindings) in derived {
            let shaders = Vec::from_iter(programs.iter().map(|it| (it.shader.reflection(), group)));
            let layout = GroupLayout::create(device, group, bindings, &shaders, with_tables)?;
            groups[group as usize] = Some(layout);
        }
        Ok(groups)
    }
}

/// Whether the system failed to make a pipeline that wgpu found valid.
fn is_internal(error: &Error) -> bool {
    matches!(error, Error::Wgpu(error) if matches!(**error, wgpu::Error::Internal { .. }))
}
