/* SPIR-V's instructions on images. `--via spirv` on the image_ cases tries the other kinds. */
#include "utests/lib/spirv_rows.h"

#define ROW(...) OCL_SPIRV_ROW(table, __VA_ARGS__)
#define SECOND_LANE "; $r = OpCompositeExtract %u32 $v 1"

/* The kernel's %image has a column for each work-item. */
static void add_image(struct ocl_spirv_rows *table, size_t height, const cl_uint4 *pixels)
{
    static const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT32};
    buf[3] = ocl_image_2d(pixels ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY, format, OCL_SPIRV_ITEMS,
                          height, pixels);
    table->parameters = "%picture %image";
    ocl_spirv_add(&table->module,
                  "OpCapability ImageBasic; %%picture = OpTypeImage %%void 2D 0 0 0 0 Unknown %s",
                  pixels ? "ReadOnly" : "WriteOnly");
}

/* Returns the second of its two rows. */
static const cl_uint4 *add_input_image(struct ocl_spirv_rows *table)
{
    const cl_uint4 *pixels = ocl_random_bytes(sizeof *pixels * 2 * OCL_SPIRV_ITEMS);
    add_image(table, 2, pixels);
    ocl_spirv_add(&table->module, "%s",
                  "OpCapability LiteralSampler; %sampler = OpTypeSampler;"
                  "%sampled = OpTypeSampledImage %picture;"
                  "%nearest = OpConstantSampler %sampler ClampToEdge 0 Nearest");
    return pixels + OCL_SPIRV_ITEMS;
}

static void reads(struct ocl_spirv_rows *table)
{
    const cl_uint4 *pixels = add_input_image(table);
    ROW("OpImageRead",
        "$at = Vector %u32x2 %i %u32_1; $v = OpImageRead %u32x4 %image $at" SECOND_LANE,
        pixels[i].s[1]);
    ROW("OpImageSampleExplicitLod",
        "$at = Vector %u32x2 %i %u32_9; $s = OpSampledImage %sampled %image %nearest;"
        "$v = OpImageSampleExplicitLod %u32x4 $s $at Lod %f32_0" SECOND_LANE,
        pixels[i].s[1]);
    ROW("OpImageQuerySizeLod", "$v = OpImageQuerySizeLod %u32x2 %image %u32_0" SECOND_LANE, 2);
    ROW("OpImageQueryOrder", "$r = OpImageQueryOrder %u32 %image", CL_RGBA - CL_R);
    ROW("OpImageQueryFormat", "$r = OpImageQueryFormat %u32 %image",
        CL_UNSIGNED_INT32 - CL_SNORM_INT8);
}

static void size(struct ocl_spirv_rows *table)
{
    add_input_image(table);
    ROW("OpImageQuerySize", "$v = OpImageQuerySize %u32x2 %image" SECOND_LANE, 2);
}

static void extracted(struct ocl_spirv_rows *table)
{
    const cl_uint4 *pixels = add_input_image(table);
    ROW("OpImage",
        "$s = OpSampledImage %sampled %image %nearest; $plain = OpImage %picture $s;"
        "$at = Vector %u32x2 %i %u32_1; $v = OpImageRead %u32x4 $plain $at" SECOND_LANE,
        pixels[i].s[1]);
}

static void writes(void)
{
    struct ocl_spirv_rows *table = ocl_spirv_rows(0);
    add_image(table, 1, NULL);
    ocl_output(buf[3]);
    ROW("OpImageQuerySizeLod",
        "$at = Vector %u32x2 %i %u32_0; $pixel = Vector %u32x4 %x %y %i %u32_7;"
        "OpImageWrite %image $at $pixel;"
        "$v = OpImageQuerySizeLod %u32x2 %image %u32_0; $r = OpCompositeExtract %u32 $v 0",
        OCL_SPIRV_ITEMS);
    ocl_spirv_check_rows(table);

    cl_uint4 expected[OCL_SPIRV_ITEMS];
    for (cl_uint i = 0; i < OCL_SPIRV_ITEMS; i++)
        expected[i] = (cl_uint4){{table->inputs[i].x, table->inputs[i].y, i, 7}};
    const void *written = ocl_read(buf[3]);
    OCL_CHECK("OpImageWrite")
        OCL_ASSERT_BYTES(written, expected, sizeof expected);
}

static const struct ocl_spirv_family families[] = {
    OCL_SPIRV_FAMILY(reads, 0), OCL_SPIRV_FAMILY(size, 0), OCL_SPIRV_FAMILY(extracted, 0)};

OCL_NAMED_CASE(image, "spirv_image", NULL, "SPIR-V's image reads, writes and queries.")
{
    ocl_spirv_declare_families(families, OCL_COUNT(families));
    OCL_UTEST("writes", .run = writes);
}

OCL_CLAUSE("SPIR-V, Image Instructions")
