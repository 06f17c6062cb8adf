//! Writes the records of types.

use super::{Writer, fill, reserve};
use crate::base::support::{DONE, Stop, attempt};
use crate::ir::{self, List, Space, TextureClass, TypeId, TypeKind, index};
use crate::reflect::table::{NONE, member, ty, type_tag};
use crate::reflect::{Access, AddressSpace, SampleType, Scalar};

#[inline]
pub(super) const fn scalar(scalar: ir::Scalar) -> u32 {
    (match scalar {
        ir::Scalar::Bool => Scalar::Bool,
        ir::Scalar::I32 | ir::Scalar::AbstractInt => Scalar::I32,
        ir::Scalar::U32 => Scalar::U32,
        ir::Scalar::F32 | ir::Scalar::AbstractFloat => Scalar::F32,
        ir::Scalar::F16 => Scalar::F16,
        ir::Scalar::I64 => Scalar::I64,
        ir::Scalar::U64 => Scalar::U64,
        ir::Scalar::F64 => Scalar::F64,
        ir::Scalar::I16 => Scalar::I16,
        ir::Scalar::U16 => Scalar::U16,
    }) as u32
}

/// The address space and the access mode.
#[inline]
pub(super) const fn space(space: Space) -> (u32, u32) {
    let (space, access) = match space {
        Space::None | Space::Function => (AddressSpace::Function, Access::ReadWrite),
        Space::Private => (AddressSpace::Private, Access::ReadWrite),
        Space::Workgroup => (AddressSpace::Workgroup, Access::ReadWrite),
        Space::StorageReadWrite => (AddressSpace::Storage, Access::ReadWrite),
        Space::StorageRead => (AddressSpace::Storage, Access::Read),
        Space::Uniform => (AddressSpace::Uniform, Access::Read),
        Space::Immediate => (AddressSpace::Immediate, Access::Read),
        Space::Handle => (AddressSpace::Handle, Access::Read),
    };
    (space as u32, access as u32)
}

#[inline]
const fn texture(dimension: u32, class: TextureClass) -> [u32; 4] {
    let (sample_type, multisampled) = match class {
        TextureClass::External => return [type_tag::EXTERNAL_TEXTURE, 0, 0, 0],
        TextureClass::Storage(format, access) => {
            return [
                type_tag::STORAGE_TEXTURE,
                dimension,
                format as u32,
                access as u32,
            ];
        }
        TextureClass::Depth => (SampleType::Depth, false),
        TextureClass::DepthMultisampled => (SampleType::Depth, true),
        TextureClass::Sampled(scalar) | TextureClass::Multisampled(scalar) => {
            let sample_type = match scalar {
                ir::Scalar::I32 => SampleType::I32,
                ir::Scalar::U32 => SampleType::U32,
                _ => SampleType::F32,
            };
            (sample_type, matches!(class, TextureClass::Multisampled(_)))
        }
    };
    [
        type_tag::TEXTURE,
        dimension,
        sample_type as u32,
        multisampled as u32,
    ]
}

impl Writer<'_> {
    /// The record of a type. A new one stays empty until `fill_types`.
    #[inline]
    pub(super) const fn type_record(&mut self, id: TypeId) -> Result<u32, Stop> {
        let known = &mut self.scratch.type_records[id.0 as usize];
        if *known != 0 {
            return Ok(*known);
        }
        let record = reserve!(self, ty::WORDS) as u32;
        *known = record;
        self.scratch.queue[self.queued] = id;
        self.queued += 1;
        Ok(record)
    }

    #[inline]
    pub(super) const fn fill_types(&mut self) -> Result<(), Stop> {
        while self.queued > 0 {
            self.queued -= 1;
            let id = index!(self.scratch.queue[self.queued]) as usize;
            let at = self.scratch.type_records[id] as usize;
            let described = &self.module.types[id];
            let [tag, a, b, c] = match described.kind {
                TypeKind::Scalar(of) => [type_tag::SCALAR, scalar(of), 0, 0],
                TypeKind::Atomic(of) => [type_tag::ATOMIC, scalar(of), 0, 0],
                TypeKind::Vector { scalar: of, size } => {
                    [type_tag::VECTOR, scalar(of), size as u32, 0]
                }
                TypeKind::Matrix {
                    scalar: of,
                    columns,
                    rows,
                } => [type_tag::MATRIX, scalar(of), rows as u32, columns as u32],
                TypeKind::Array {
                    element,
                    count,
                    stride,
                } => {
                    let count = if count == 0 { NONE } else { count };
                    [
                        type_tag::ARRAY,
                        attempt!(self.type_record(element)),
                        stride,
                        count,
                    ]
                }
                TypeKind::RuntimeArray { element, stride } => [
                    type_tag::ARRAY,
                    attempt!(self.type_record(element)),
                    stride,
                    0,
                ],
                TypeKind::Struct { name, members } => {
                    self.name(at, name);
                    [type_tag::STRUCT, attempt!(self.members(at, members)), 0, 0]
                }
                TypeKind::Buffer => [type_tag::BUFFER, described.size, 0, 0],
                TypeKind::RuntimeBuffer | TypeKind::Void => [type_tag::BUFFER, NONE, 0, 0],
                TypeKind::Pointer { space: of, store } => {
                    let (space, access) = space(of);
                    [
                        type_tag::POINTER,
                        attempt!(self.type_record(store)),
                        space,
                        access,
                    ]
                }
                TypeKind::Sampler { comparison } => [type_tag::SAMPLER, comparison as u32, 0, 0],
                TypeKind::Texture { dimension, class } => texture(dimension as u32, class),
                _ => attempt!(self.words_of_wgpu(described)),
            };
            fill! { self, at,
                ty::TAG = tag,
                ty::SIZE = described.size,
                ty::ALIGN = described.align,
                ty::A = a,
                ty::B = b,
                ty::C = c,
            }
        }
        DONE
    }

    #[inline]
    const fn words_of_wgpu(&mut self, described: &ir::Type) -> Result<[u32; 4], Stop> {
        Ok(match described.kind {
            TypeKind::BindingArray { element, count } => {
                let is_unresolved = count == 0 && described.flags & ir::Type::OVERRIDE_SIZED != 0;
                [
                    type_tag::BINDING_ARRAY,
                    attempt!(self.type_record(element)),
                    0,
                    if is_unresolved { NONE } else { count },
                ]
            }
            TypeKind::AccelerationStructure { vertex_return } => {
                [type_tag::ACCELERATION_STRUCTURE, vertex_return as u32, 0, 0]
            }
            _ => panic!("no interface has a ray query"),
        })
    }

    #[inline]
    const fn members(&mut self, owner: usize, members: List) -> Result<u32, Stop> {
        let list = attempt!(self.list(owner + ty::A, members.len() as usize));
        let mut index = members.start;
        while index < members.end {
            let declared = &self.module.members[index as usize];
            let at = attempt!(self.named(member::WORDS, declared.name));
            let ty = attempt!(self.type_record(declared.ty));
            fill! { self, at,
                member::TYPE = ty,
                member::OFFSET = declared.offset,
                member::SIZE = declared.size,
                member::ALIGN = declared.align,
            }
            self.push(list, at);
            index += 1;
        }
        Ok(list as u32)
    }
}
