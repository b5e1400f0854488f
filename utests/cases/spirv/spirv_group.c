/* SPIR-V's instructions that a work-group runs together, and those on images. */
#include "utests/lib/spirv_rows.h"

#define ROW(...) OCL_SPIRV_ROW(table, __VA_ARGS__)
#define LOCAL_ID "$ids = OpLoad %sizex3 %LocalInvocationId; $l = OpCompositeExtract %size $ids 0;"
#define BUILT_IN(name, model)                                                                      \
    ROW(#name,                                                                                     \
        "$v = OpLoad %sizex3 %" #name "; $s = OpCompositeExtract %size $v 0;"                      \
        "$h = OpUConvert %u16 $s; $r = OpUConvert %u32 $h",                                        \
        model)
#define FIRST(i) ((i) - (i) % locals[0])

static void built_ins(struct ocl_spirv_rows *table)
{
    BUILT_IN(LocalInvocationId, i % locals[0]);
    BUILT_IN(WorkgroupId, i / locals[0]);
    BUILT_IN(WorkgroupSize, locals[0]);
    BUILT_IN(NumWorkgroups, OCL_SPIRV_ITEMS / locals[0]);
    BUILT_IN(GlobalSize, OCL_SPIRV_ITEMS);
    BUILT_IN(GlobalOffset, 0);
    ROW("WorkDim", "$r = OpLoad %u32 %WorkDim", 1);
}

/* Scope 2 is the work-group. Semantics 0x110 is sequential consistency for local memory, which
 * OpenCL 1.2 asks for; 0x108 is acquire and release, which all later devices have. */
static void exchange(struct ocl_spirv_rows *table)
{
    const char *order = ocl_has_version(2, 0) ? "%u32_0x108" : "%u32_0x110";
    ocl_spirv_add(
        &table->module, "%s",
        "%array = OpTypeArray %u32 %u32_8; %event = OpTypeEvent; %none = OpConstantNull %event;"
        "%posted = OpVariable %local_array Workgroup; %copied = OpVariable %local_array Workgroup");
    ROW("OpControlBarrier",
        ocl_format("%s OpMemoryBarrier %%u32_2 %s; OpControlBarrier %%u32_2 %%u32_2 %s; %s",
                   LOCAL_ID "$p = OpInBoundsAccessChain %local_u32 %posted $l; OpStore $p %y;",
                   order, order,
                   "$q = OpInBoundsAccessChain %local_u32 %posted %u32_0; $r = OpLoad %u32 $q"),
        table->inputs[FIRST(i)].y);
    ROW("OpGroupAsyncCopy",
        "$list = OpVariable %private_event Function; $from = OpBitcast %global_u32 %in;"
        "$to = OpInBoundsAccessChain %local_u32 %copied %u32_0;"
        "$e = OpGroupAsyncCopy %event %u32_2 $to $from %size_8 %size_5 %none; OpStore $list $e; "
        "OpGroupWaitEvents %u32_2 %u32_1 $list;"
        "$p = OpInBoundsAccessChain %local_u32 %copied %u32_5; $r = OpLoad %u32 $p",
        table->inputs[6].y);
}

enum fold { SUM, LEAST, GREATEST };

/* Over the group's y up to work-item `last`, as signed or unsigned numbers, shifted right. */
static cl_uint folded(const struct ocl_spirv_rows *table, size_t last, enum fold fold,
                      bool is_signed, int shift)
{
    cl_long result = 0;
    for (size_t i = FIRST(last); i <= last; i++) {
        const cl_long y =
            (is_signed ? (cl_long)(cl_int)table->inputs[i].y : table->inputs[i].y) >> shift;
        if (fold == SUM)
            result += y;
        else if (i == FIRST(last) || (y < result) == (fold == LEAST))
            result = y;
    }
    return result;
}

#define SCAN(opcode, fold, is_signed)                                                              \
    ROW(#opcode, "$r = " #opcode " %u32 %u32_2 InclusiveScan %y",                                  \
        folded(table, i, fold, is_signed, 0))
#define REDUCE(opcode, fold)                                                                       \
    ROW(#opcode,                                                                                   \
        "$h = OpShiftRightArithmetic %u32 %y %u32_20; $a = OpConvertSToF %f32 $h;"                 \
        "$s = " #opcode " %f32 %u32_2 Reduce $a; $r = OpConvertFToS %u32 $s",                      \
        folded(table, FIRST(i) + locals[0] - 1, fold, true, 20))

static void collectives(struct ocl_spirv_rows *table)
{
    ocl_require_version(2, 0);
    if (ocl_has_version(3, 0) && ocl_has_spirv())
        ocl_require_feature("__opencl_c_work_group_collective_functions");
    ocl_spirv_add(&table->module, "OpCapability Groups");
    SCAN(OpGroupIAdd, SUM, false);
    SCAN(OpGroupUMin, LEAST, false);
    SCAN(OpGroupUMax, GREATEST, false);
    SCAN(OpGroupSMin, LEAST, true);
    SCAN(OpGroupSMax, GREATEST, true);
    REDUCE(OpGroupFAdd, SUM);
    REDUCE(OpGroupFMin, LEAST);
    REDUCE(OpGroupFMax, GREATEST);
    ROW("OpGroupBroadcast", "$r = OpGroupBroadcast %u32 %u32_2 %y %size_0",
        table->inputs[FIRST(i)].y);
    ROW("OpGroupAny",
        "$p = OpIEqual %bool %i %u32_21; $b = OpGroupAny %bool %u32_2 $p" OCL_SPIRV_TRUTH,
        FIRST(i) == FIRST(21));
    ROW("OpGroupAll",
        "$p = OpINotEqual %bool %i %u32_21; $b = OpGroupAll %bool %u32_2 $p" OCL_SPIRV_TRUTH,
        FIRST(i) != FIRST(21));
}

#define PIXEL "$at = Vector %u32x2 %i %u32_1;"
#define GREEN "; $r = OpCompositeExtract %u32 $v 1"

static void images(struct ocl_spirv_rows *table)
{
    static const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT32};
    const cl_uint4 *pixels = ocl_random_bytes(sizeof *pixels * 2 * OCL_SPIRV_ITEMS);
    buf[3] = ocl_image_2d(CL_MEM_READ_ONLY, format, OCL_SPIRV_ITEMS, 2, pixels);
    table->parameters = "%picture %image";
    ocl_spirv_add(
        &table->module, "%s",
        "OpCapability ImageBasic; OpCapability LiteralSampler;"
        "%picture = OpTypeImage %void 2D 0 0 0 0 Unknown ReadOnly; %sampler = OpTypeSampler;"
        "%sampled = OpTypeSampledImage %picture; %nearest = OpConstantSampler %sampler ClampToEdge "
        "0 Nearest");
    ROW("OpImageRead", PIXEL "$v = OpImageRead %u32x4 %image $at" GREEN,
        pixels[OCL_SPIRV_ITEMS + i].s[1]);
    ROW("OpImageSampleExplicitLod",
        "$at = Vector %u32x2 %i %u32_9; $s = OpSampledImage %sampled %image %nearest;"
        "$v = OpImageSampleExplicitLod %u32x4 $s $at Lod %f32_0" GREEN,
        pixels[OCL_SPIRV_ITEMS + i].s[1]);
    ROW("OpImageQuerySizeLod", "$v = OpImageQuerySizeLod %u32x2 %image %u32_0" GREEN, 2);
    ROW("OpImageQueryOrder", "$r = OpImageQueryOrder %u32 %image", CL_RGBA - CL_R);
    ROW("OpImageQueryFormat", "$r = OpImageQueryFormat %u32 %image",
        CL_UNSIGNED_INT32 - CL_SNORM_INT8);
}

static const struct ocl_spirv_family families[] = {
    OCL_SPIRV_FAMILY(built_ins, 0), OCL_SPIRV_FAMILY(exchange, 0), OCL_SPIRV_FAMILY(collectives, 0),
    OCL_SPIRV_FAMILY(images, 0)};

OCL_NAMED_CASE(group, "spirv_group", NULL,
               "SPIR-V's built-in variables, barriers, collectives and image reads.")
{
    ocl_spirv_declare_families(families, OCL_COUNT(families));
}

OCL_CLAUSE("OpenCL SPIR-V Environment, Required Capabilities")
