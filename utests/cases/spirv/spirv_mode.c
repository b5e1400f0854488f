/* The execution modes of a SPIR-V kernel. */
#include "utests/lib/spirv_rows.h"

#define ROW(...) OCL_SPIRV_ROW(table, __VA_ARGS__)

/* The assembly is a format for the size of the group. A hint must not become a requirement. */
static const struct size_mode {
    const char *name, *assembly;
    int minor;
    bool is_required;
} size_modes[] = {
    {"local_size", "OpExecutionMode %%kernel LocalSize %zu 1 1", 0, true},
    {"local_size_id", "OpExecutionModeId %%kernel LocalSizeId %%u32_%zu %%u32_1 %%u32_1", 2, true},
    {"hints",
     "OpExecutionMode %%kernel LocalSizeHint %zu 2 1;"
     "OpExecutionMode %%kernel VecTypeHint 0x40002",
     0, false},
    {"hint_id", "OpExecutionModeId %%kernel LocalSizeHintId %%u32_%zu %%u32_2 %%u32_1", 2, false},
};

static void group_size(void)
{
    const struct size_mode *mode = ocl_axis_row("mode");
    struct ocl_spirv_rows *table = ocl_spirv_rows(mode->minor);
    ocl_spirv_add(&table->module, mode->assembly, locals[0]);
    ROW("WorkgroupSize",
        "$v = OpLoad %sizex3 %WorkgroupSize; $s = OpCompositeExtract %size $v 0;"
        "$h = OpUConvert %u16 $s; $r = OpUConvert %u32 $h",
        locals[0]);
    ocl_spirv_check_rows(table);

    const size_t required[3] = {locals[0], 1, 1};
    size_t answer[3];
    OCL_CALL(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
             sizeof answer, answer, NULL);
    OCL_CHECK("query")
        OCL_ASSERT_EACH_EQUAL(i, 3, answer[i], mode->is_required ? required[i] : 0);
}

/* The square of an odd number just over 2^12 loses its last bit as a float, when rounded to even
 * or to zero. A fused multiply-add would keep that bit. */
static void contraction_off(struct ocl_spirv_rows *table)
{
    ROW("ContractionOff",
        "OpExecutionMode %kernel ContractionOff;"
        "$low = OpBitwiseAnd %u32 %x %u32_0xff; $n = OpBitwiseOr %u32 $low %u32_0x1001;"
        "$a = OpConvertUToF %f32 $n; $square = OpFMul %f32 $a $a;"
        "$rest = OpFSub %f32 $square %f32_16777216; $r = OpConvertFToU %u32 $rest",
        ((x & 0xff) | 0x1001) * ((x & 0xff) | 0x1001) - 1 - (1 << 24));
}

static const struct ocl_spirv_family families[] = {OCL_SPIRV_FAMILY(contraction_off, 0)};

OCL_NAMED_CASE(modes, "spirv_mode", NULL, "SPIR-V's work-group sizes, hints and ContractionOff.")
{
    OCL_AXIS(mode, size_modes)
        OCL_UTEST("{mode}", .run = group_size);
    ocl_spirv_declare_families(families, OCL_COUNT(families));
}

OCL_CLAUSE("SPIR-V, Execution Mode")
