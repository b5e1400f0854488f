/* SPIR-V's instructions that a work-group or a sub-group runs together. */
#include "utests/lib/group_shape.h"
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

#define LINEAR_ID(name, model)                                                                     \
    ROW(#name, "$s = OpLoad %size %" #name "; $h = OpUConvert %u16 $s; $r = OpUConvert %u32 $h",   \
        model)

/* OpSource must have no effect, but a driver may choose its built-ins by it. Only one variant
 * leaves it out, so that such a fault does not hide the others' results. */
#define FROM_OPENCL_C_2_0 "OpSource OpenCL_C 200000"

static void without_source(struct ocl_spirv_rows *table)
{
    ocl_require_version(2, 0);
    BUILT_IN(EnqueuedWorkgroupSize, locals[0]);
    LINEAR_ID(GlobalLinearId, i);
    LINEAR_ID(LocalInvocationIndex, i % locals[0]);
}

static void later_built_ins(struct ocl_spirv_rows *table)
{
    ocl_spirv_add(&table->module, FROM_OPENCL_C_2_0);
    without_source(table);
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
    /* Without SPIR-V the skip comes later, once the module has been validated. */
    if (ocl_has_version(3, 0) && ocl_has_spirv())
        ocl_require_feature("__opencl_c_work_group_collective_functions");
    ocl_spirv_add(&table->module, "OpCapability Groups");
    SCAN(OpGroupIAdd, SUM, false);
    SCAN(OpGroupUMin, LEAST, false);
    SCAN(OpGroupUMax, GREATEST, false);
    SCAN(OpGroupSMin, LEAST, true);
    SCAN(OpGroupSMax, GREATEST, true);
    ROW("ExclusiveScan", "$r = OpGroupIAdd %u32 %u32_2 ExclusiveScan %y",
        folded(table, i, SUM, false, 0) - y);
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

/* The driver chooses how a group is divided, so each row makes $got, and also $right from the
 * work-item's place $l in its sub-group of $n. $r is x if they are equal. Scope 3 is the sub-group.
 */
#define SUB_GROUP_ROW(name, assembly)                                                              \
    ROW(name,                                                                                      \
        "$l = OpLoad %u32 %SubgroupLocalInvocationId; $n = OpLoad %u32 %SubgroupSize;"             \
        "$last = OpISub %u32 $n %u32_1; $twice = OpIAdd %u32 $l $l;"                               \
        "$odd = OpIAdd %u32 $twice %u32_1;" assembly                                               \
        "; $error = OpISub %u32 $got $right; $r = OpIAdd %u32 %x $error",                          \
        x)
#define HOLDS "; $got = OpSelect %u32 $b %u32_1 %u32_0; $right = OpCopyObject %u32 %u32_1"

static void require_sub_groups(struct ocl_spirv_rows *table)
{
    if (ocl_has_spirv() && !(ocl_has_version(2, 1) && ocl_has_sub_groups()))
        ocl_skip("needs the sub-groups of OpenCL 2.1");
    ocl_spirv_add(&table->module, "OpCapability Groups;" FROM_OPENCL_C_2_0);
}

static void sub_group_built_ins(struct ocl_spirv_rows *table)
{
    require_sub_groups(table);
    SUB_GROUP_ROW("SubgroupLocalInvocationId", "$b = OpULessThan %bool $l $n" HOLDS);
    SUB_GROUP_ROW("SubgroupMaxSize", "$most = OpLoad %u32 %SubgroupMaxSize;"
                                     "$b = OpULessThanEqual %bool $n $most" HOLDS);
    SUB_GROUP_ROW("SubgroupId",
                  "$own = OpLoad %u32 %SubgroupId; $count = OpLoad %u32 %NumSubgroups;"
                  "$b = OpULessThan %bool $own $count" HOLDS);
    SUB_GROUP_ROW("NumEnqueuedSubgroups",
                  "$got = OpLoad %u32 %NumEnqueuedSubgroups; $right = OpLoad %u32 %NumSubgroups");
}

/* The first k odd numbers add up to k * k. */
static void sub_group_collectives(struct ocl_spirv_rows *table)
{
    require_sub_groups(table);
    SUB_GROUP_ROW("Reduce",
                  "$got = OpGroupIAdd %u32 %u32_3 Reduce $odd; $right = OpIMul %u32 $n $n");
    SUB_GROUP_ROW("ExclusiveScan",
                  "$got = OpGroupIAdd %u32 %u32_3 ExclusiveScan $odd; $right = OpIMul %u32 $l $l");
    SUB_GROUP_ROW("InclusiveScan", "$got = OpGroupIAdd %u32 %u32_3 InclusiveScan $odd;"
                                   "$k = OpIAdd %u32 $l %u32_1; $right = OpIMul %u32 $k $k");
    SUB_GROUP_ROW("OpGroupBroadcast",
                  "$got = OpGroupBroadcast %u32 %u32_3 $odd $last; $right = OpIAdd %u32 $n $last");
    SUB_GROUP_ROW("OpGroupAny",
                  "$p = OpIEqual %bool $l $last; $b = OpGroupAny %bool %u32_3 $p" HOLDS);
    SUB_GROUP_ROW(
        "OpGroupAll",
        "$p = OpULessThan %bool $l $last; $q = OpULessThan %bool $l $n;"
        "$all_p = OpGroupAll %bool %u32_3 $p; $all_q = OpGroupAll %bool %u32_3 $q;"
        "$not_p = OpLogicalNot %bool $all_p; $b = OpLogicalAnd %bool $not_p $all_q" HOLDS);
}

static void sub_group_barrier(struct ocl_spirv_rows *table)
{
    require_sub_groups(table);
    SUB_GROUP_ROW(
        "OpControlBarrier",
        "%array = OpTypeArray %u32 %u32_8; %posted = OpVariable %local_array Workgroup;"
        "$own = OpLoad %u32 %SubgroupId; $p = OpInBoundsAccessChain %local_u32 %posted $own;"
        "$b = OpIEqual %bool $l $last; OpBranchConditional $b $post $wait;"
        "$post = OpLabel; OpStore $p $odd; OpBranch $wait;"
        "$wait = OpLabel; OpControlBarrier %u32_3 %u32_3 %u32_0x108;"
        "$got = OpLoad %u32 $p; $right = OpIAdd %u32 $n $last");
}

/* Each work-item offers 2 * l + 1. No shuffle names a place outside the sub-group. */
static void intel_sub_groups(struct ocl_spirv_rows *table)
{
    require_sub_groups(table);
    ocl_spirv_add(&table->module,
                  "OpCapability SubgroupShuffleINTEL; OpExtension \"SPV_INTEL_subgroups\"");
    SUB_GROUP_ROW("OpSubgroupShuffleINTEL",
                  "$got = OpSubgroupShuffleINTEL %u32 $odd $last; $right = OpIAdd %u32 $n $last");
    SUB_GROUP_ROW(
        "OpSubgroupShuffleDownINTEL",
        "$by = OpISub %u32 $last $l;"
        "$got = OpSubgroupShuffleDownINTEL %u32 $odd $twice $by; $right = OpIAdd %u32 $n $last");
    SUB_GROUP_ROW(
        "OpSubgroupShuffleUpINTEL",
        "$got = OpSubgroupShuffleUpINTEL %u32 $twice $odd $l; $right = OpCopyObject %u32 %u32_1");
    SUB_GROUP_ROW(
        "OpSubgroupShuffleXorINTEL",
        "$mask = OpBitwiseXor %u32 $l $last;"
        "$got = OpSubgroupShuffleXorINTEL %u32 $odd $mask; $right = OpIAdd %u32 $n $last");
}

static const struct ocl_spirv_family families[] = {
    OCL_SPIRV_FAMILY(built_ins, 0),
    OCL_SPIRV_FAMILY(later_built_ins, 0),
    OCL_SPIRV_FAMILY(without_source, 0),
    OCL_SPIRV_FAMILY(exchange, 0),
    OCL_SPIRV_FAMILY(collectives, 0),
    OCL_SPIRV_FAMILY(sub_group_built_ins, 0),
    OCL_SPIRV_FAMILY(sub_group_collectives, 0),
    OCL_SPIRV_FAMILY(sub_group_barrier, 0),
    {"intel_sub_groups", intel_sub_groups, 0, "cl_intel_spirv_subgroups"}};

OCL_NAMED_CASE(group, "spirv_group", NULL, "SPIR-V's built-in variables, barriers and collectives.")
{
    ocl_spirv_declare_families(families, OCL_COUNT(families));
}

OCL_CLAUSE("SPIR-V, Group and Subgroup Instructions; Barrier Instructions")
