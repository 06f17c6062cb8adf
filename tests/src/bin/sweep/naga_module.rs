//! A module as naga's back ends take it, with the values that the sweep gives to overrides.

use naga::back::pipeline_constants::process_overrides;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use std::borrow::Cow;
use wgsl_const::reflect::{Override, Reflection, Scalar, Stage};

pub struct Loaded {
    module: naga::Module,
    info: ModuleInfo,
    values: naga::back::PipelineConstants,
}

impl Loaded {
    pub fn new(source: &str, reflection: Reflection) -> Result<Self, String> {
        let module = naga::front::wgsl::parse_str(source).map_err(|error| error.to_string())?;
        let info = Validator::new(ValidationFlags::all(), Capabilities::all())
            .validate(&module)
            .map_err(|error| error.to_string())?;
        let value = |constant: Override| {
            let key = constant
                .id()
                .map_or(constant.name().into(), |id| id.to_string());
            match constant.scalar() {
                Scalar::Bool => (key, 0.0),
                _ => (key, crate::OVERRIDE_VALUE),
            }
        };
        let unset = reflection
            .overrides()
            .filter(|constant| !constant.has_default());
        let values = unset.map(value).collect();
        Ok(Self {
            module,
            info,
            values,
        })
    }

    /// naga's name for `stage`, and the module with its overrides replaced for one entry point.
    pub fn for_entry_point(
        &self,
        name: &str,
        stage: Stage,
    ) -> Result<
        (
            naga::ShaderStage,
            Cow<'_, naga::Module>,
            Cow<'_, ModuleInfo>,
        ),
        String,
    > {
        let stage = match stage {
            Stage::Vertex => naga::ShaderStage::Vertex,
            Stage::Fragment => naga::ShaderStage::Fragment,
            _ => naga::ShaderStage::Compute,
        };
        let (module, info) =
            process_overrides(&self.module, &self.info, Some((stage, name)), &self.values)
                .map_err(|error| error.to_string())?;
        Ok((stage, module, info))
    }
}
