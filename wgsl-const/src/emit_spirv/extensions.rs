//! The capabilities that come with an extension of SPIR-V. Only wgpu's dialect needs any.

use super::Emitter;
use super::spec::op;
use crate::base::support::equal;

/// Declares `Extended` and its table from rows of `Capability = number, "extension";`.
macro_rules! extended {
    ($($name:ident = $number:literal, $extension:literal;)+) => {
        /// A capability, under its name in the specification.
        #[derive(Clone, Copy)]
        pub enum Extended {
            $($name,)+
        }

        /// The number and the extension of each. Those that share an extension stand together.
        static ROWS: &[(u32, &str)] = &[$(($number, $extension),)+];
    };
}

extended! {
    DrawParameters = 4427, "SPV_KHR_shader_draw_parameters";
    MultiView = 4439, "SPV_KHR_multiview";
    RayQuery = 4472, "SPV_KHR_ray_query";
    Int64Image = 5016, "SPV_EXT_shader_image_int64";
    FragmentBarycentric = 5284, "SPV_KHR_fragment_shader_barycentric";
    ShaderNonUniform = 5301, "SPV_EXT_descriptor_indexing";
    RuntimeDescriptorArray = 5302, "SPV_EXT_descriptor_indexing";
    UniformBufferArrayNonUniformIndexing = 5306, "SPV_EXT_descriptor_indexing";
    SampledImageArrayNonUniformIndexing = 5307, "SPV_EXT_descriptor_indexing";
    StorageBufferArrayNonUniformIndexing = 5308, "SPV_EXT_descriptor_indexing";
    StorageImageArrayNonUniformIndexing = 5309, "SPV_EXT_descriptor_indexing";
    RayQueryPositionFetch = 5391, "SPV_KHR_ray_tracing_position_fetch";
    AtomicFloat32Add = 6033, "SPV_EXT_shader_atomic_float_add";
}

impl Emitter<'_> {
    /// Notes that the module uses a capability, and so its extension.
    #[inline]
    pub(super) const fn require_extended(&mut self, capability: Extended) {
        self.extended |= 1 << capability as u32;
    }

    /// Adds those capabilities to the head of the module, which is on the stack, and then their
    /// extensions.
    #[inline]
    pub(super) const fn declare_extended(&mut self) {
        let mut left = self.extended;
        while left != 0 {
            self.stack
                .put1(op::CAPABILITY, ROWS[left.trailing_zeros() as usize].0);
            left &= left - 1;
        }
        let (mut left, mut latest) = (self.extended, "".as_bytes());
        while left != 0 {
            let name = ROWS[left.trailing_zeros() as usize].1.as_bytes();
            if !equal(name, latest) {
                let start = self.stack.len;
                self.stack.put0(op::EXTENSION);
                self.stack.string(name);
                self.stack.close(start);
            }
            (left, latest) = (left & (left - 1), name);
        }
    }
}
