//! What the pretended Metal device makes. Each holds the real device's object and what it was told.

use std::ops::Range;
use std::pin::Pin;
use wgpu::custom::*;

#[derive(Clone, Debug)]
pub enum Module {
    Wgsl(wgpu::ShaderModule),
    Msl {
        text: String,
        function: String,
        workgroup_size: [u32; 3],
    },
}

#[derive(Clone, Debug)]
pub struct GroupLayout {
    pub real: wgpu::BindGroupLayout,
    pub entries: Vec<wgpu::BindGroupLayoutEntry>,
}

#[derive(Debug)]
pub struct Group {
    pub real: wgpu::BindGroup,
    /// The binding, the real buffer and the bound bytes of each buffer.
    pub buffers: Vec<(u32, wgpu::Buffer, Range<u64>)>,
}

#[derive(Clone, Debug)]
pub struct PipelineLayout {
    pub real: wgpu::PipelineLayout,
    pub groups: Vec<Option<GroupLayout>>,
    pub has_immediates: bool,
}

#[derive(Debug)]
pub struct Kernel {
    /// For MSL, one that does nothing, with the same layout.
    pub real: wgpu::ComputePipeline,
    pub module: Module,
    pub layout: PipelineLayout,
}

/// A render pipeline, which cannot be run.
#[derive(Debug)]
pub struct Stages(pub Vec<Module>);

#[derive(Debug)]
pub struct Buffer(pub wgpu::Buffer);

#[derive(Debug)]
struct Mapping(wgpu::BufferViewMut);

impl BindGroupLayoutInterface for GroupLayout {}
impl BindGroupInterface for Group {}
impl PipelineLayoutInterface for PipelineLayout {}

impl ShaderModuleInterface for Module {
    fn get_compilation_info(&self) -> Pin<Box<dyn ShaderCompilationInfoFuture>> {
        let messages = match self {
            Self::Wgsl(real) => pollster::block_on(real.get_compilation_info()).messages,
            // wgpu only logs what Apple's compiler says.
            Self::Msl { .. } => Vec::new(),
        };
        Box::pin(async { wgpu::CompilationInfo { messages } })
    }
}

impl ComputePipelineInterface for Kernel {
    fn get_bind_group_layout(&self, index: u32) -> DispatchBindGroupLayout {
        DispatchBindGroupLayout::custom(self.layout.groups[index as usize].clone().unwrap())
    }

    fn get_subgroup_size(&self) -> Option<u32> {
        None
    }
}

impl RenderPipelineInterface for Stages {
    fn get_bind_group_layout(&self, _: u32) -> DispatchBindGroupLayout {
        unimplemented!("nothing is drawn")
    }
}

/// As much as `create_buffer_init` needs.
impl BufferInterface for Buffer {
    fn map_async(&self, _: wgpu::MapMode, _: Range<u64>, _: BufferMapCallback) {
        unimplemented!("it is mapped only at creation")
    }

    fn get_mapped_range(
        &self,
        range: Range<u64>,
    ) -> Result<DispatchBufferMappedRange, wgpu::MapRangeError> {
        let view = self.0.get_mapped_range_mut(range)?;
        Ok(DispatchBufferMappedRange::custom(Mapping(view)))
    }

    fn unmap(&self) {
        self.0.unmap();
    }

    fn destroy(&self) {
        self.0.destroy();
    }

    fn size(&self) -> u64 {
        self.0.size()
    }

    fn usage(&self) -> wgpu::BufferUsages {
        self.0.usage()
    }
}

impl BufferMappedRangeInterface for Mapping {
    unsafe fn read_slice(&self) -> &[u8] {
        unimplemented!("it is only written")
    }

    unsafe fn write_slice(&mut self) -> wgpu::WriteOnly<'_, [u8]> {
        self.0.slice(..)
    }
}
