//! The names that a shader cannot keep in HLSL.

use crate::base::wide::{Piece, Text, piece};
use crate::emit_text::{Reserved, write_function_name};
use crate::ir::{FunctionId, Module};

/// The words, types and intrinsics of FXC and DXC, less those that WGSL reserves too. Names without
/// a lower-case letter are never kept. Only the first fifteen bytes of a name are compared.
const WORDS: &str = "\
    abort abs acos all and any asdouble asfloat asfloat16 asin asint asint16 asuint asuint16 atan \
    atan2 cbuffer ceil centroid char clamp clip cos cosh countbits cross ddx ddx_coarse ddx_fine \
    ddy ddy_coarse ddy_fine decl defined degrees determinant distance dot dot2add dot4add_i8packe \
    dot4add_u8packe dst dx errorf exp exp2 f16tof32 f32tof16 faceforward firstbithigh firstbitlow \
    floor fma fmod frac frexp fwidth globallycoheren hlsl in indices inout isfinite isinf isnan \
    isnormal ldexp length lerp line lineadj linear lit log log10 log2 long mad matrix max min modf \
    msad4 mul noise normalize or out pack_clamp_s8 pack_clamp_u8 pack_s8 pack_u8 payload \
    pixelfragment pixelshader point pow primitives printf private radians rcp reflect refract \
    reordercoherent reversebits round row_major rsqrt sample sampler sampler1D sampler2D sampler3D \
    samplerCUBE sampler_state saturate select short sign signed sin sincos sinh smoothstep sqrt \
    stateblock stateblock_stat std step string tan tanh tbuffer technique technique10 technique11 \
    tex1D tex1Dbias tex1Dgrad tex1Dlod tex1Dproj tex2D tex2Dbias tex2Dgrad tex2Dlod tex2Dproj \
    tex3D tex3Dbias tex3Dgrad tex3Dlod tex3Dproj texCUBE texCUBEbias texCUBEgrad texCUBElod \
    texCUBEproj texture texture1D texture1DArray texture2D texture2DArray texture2DMS \
    texture2DMSArra texture3D textureCUBE transpose triangle triangleadj trunc uniform unpack_s8s16 \
    unpack_s8s32 unpack_u8u16 unpack_u8u32 unsigned vector vertexfragment vertexshader vertices vk \
    void wchar_t int8_t4_packed uint8_t4_packed \
    Asm Decl Pass Technique AcceptHitAndEnd AddUint64 AllMemoryBarrie AllocateRayQuer \
    AppendStructure Barrier BlendState Buffer BuiltInTriangle ByteAddressBuff CallShader \
    CheckAccessFull CompileShader ComputeShader ConstantBuffer ConsumeStructur D3DCOLORtoUBYTE \
    DepthStencilSta DepthStencilVie DeviceMemoryBar DispatchMesh DispatchRaysDim DispatchRaysInd \
    DomainShader EvaluateAttribu FeedbackTexture GeometryIndex GeometryShader GetAttributeAtV \
    GetRenderTarget GroupMemoryBarr HitKind HullShader Hullshader IgnoreHit InputPatch InstanceID \
    InstanceIndex InterlockedAdd InterlockedAnd InterlockedComp InterlockedExch InterlockedMax \
    InterlockedMin InterlockedOr InterlockedXor IsHelperLane LineStream NonUniformResou \
    ObjectRayDirect ObjectRayOrigin ObjectToWorld OutputPatch PixelFragment PixelShader \
    PointStream PrimitiveIndex QuadAll QuadAny QuadReadAcrossD QuadReadAcrossX QuadReadAcrossY \
    QuadReadLaneAt RWBuffer RWByteAddressBu RWStructuredBuf RWTexture1D RWTexture1DArra \
    RWTexture2D RWTexture2DArra RWTexture2DMS RWTexture2DMSAr RWTexture3D RasterizerOrder \
    RasterizerState RayDesc RayFlags RayQuery RayTCurrent RayTMin RaytracingAccel RenderTargetVie \
    ReportHit ResourceDescrip Sampler SamplerComparis SamplerDescript SamplerState SetMeshOutputCo \
    StateBlock String StructuredBuffe Texture Texture1D Texture1DArray Texture2D Texture2DArray \
    Texture2DMS Texture2DMSArra Texture3D TextureBuffer TextureCube TextureCubeArra TraceRay \
    TriangleStream VertexFragment VertexShader WaveActiveAllEq WaveActiveAllTr WaveActiveAnyTr \
    WaveActiveBallo WaveActiveBitAn WaveActiveBitOr WaveActiveBitXo WaveActiveCount WaveActiveMax \
    WaveActiveMin WaveActiveProdu WaveActiveSum WaveGetLaneCoun WaveGetLaneInde WaveIsFirstLane \
    WaveMatch WaveMultiPrefix WavePrefixCount WavePrefixProdu WavePrefixSum WaveReadLaneAt \
    WaveReadLaneFir WorldRayDirecti WorldRayOrigin WorldToObject ";

/// Each is reserved by itself and in every shape, from `float1` to `float4x4`.
const SCALARS: &[&str] = &[
    "bool",
    "double",
    "dword",
    "float",
    "float16_t",
    "float32_t",
    "float64_t",
    "half",
    "int",
    "int16_t",
    "int32_t",
    "int64_t",
    "min10float",
    "min12int",
    "min16float",
    "min16int",
    "min16uint",
    "uint",
    "uint16_t",
    "uint32_t",
    "uint64_t",
];

pub static RESERVED: Reserved = {
    let mut reserved = Reserved::NONE;
    let (mut rest, mut word) = (WORDS.as_bytes(), Piece::EMPTY);
    while let [byte, later @ ..] = rest {
        if *byte == b' ' {
            reserved.add(word);
            word = Piece::EMPTY;
        } else {
            assert!(word.len() < Piece::CAPACITY, "a word is too long");
            word = word.join(Piece::of_byte(*byte));
        }
        rest = later;
    }
    let mut scalars = SCALARS;
    while let [scalar, rest @ ..] = scalars {
        let (scalar, mut shape) = (Piece::new(scalar), 0);
        reserved.add(scalar);
        while shape < 16 {
            let vector = scalar.join(Piece::decimal(shape / 4 + 1));
            if shape % 4 == 0 {
                reserved.add(vector);
            }
            reserved.add(vector.join(piece!("x")).join(Piece::decimal(shape % 4 + 1)));
            shape += 1;
        }
        scalars = rest;
    }
    reserved
};

/// Writes the name that an entry point has in HLSL.
#[inline]
pub const fn write_entry_name(module: &Module, entry: FunctionId, text: &mut Text) {
    write_function_name(&RESERVED, module, entry, text);
}
