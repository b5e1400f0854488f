/* Specialization constants, with their defaults and with values that the host sets. */
#include "utests/lib/building.h"
#include "utests/lib/spirv_rows.h"

#define ROW(...) OCL_SPIRV_ROW(table, __VA_ARGS__)
#define SET(id, ...)                                                                               \
    OCL_CALL(clSetProgramSpecializationConstant, program, id, sizeof(__VA_ARGS__), &(__VA_ARGS__))
#define OPERATION(opcode, model)                                                                   \
    ROW(#opcode, "$r = OpSpecConstantOp %u32 " #opcode " %word %u32_5", model)

struct values {
    cl_uchar yes, no, byte;
    cl_ushort small;
    cl_uint word;
    float real;
    cl_ulong wide;
    double precise;
};
static const struct values defaults = {1, 0, 8, 16, 32, 1.5F, 64ULL << 32, 2.5};
static const struct values chosen = {
    0, 200, 0xfe, 0xfedc, 0xfedcba98, -0x1p20F, 0xfedcba9876543210, -0x1p24};

static void add_scalars(struct ocl_spirv_rows *table, const struct values *is)
{
    ROW("OpSpecConstantTrue",
        "$b = OpSpecConstantTrue %bool; OpDecorate $b SpecId 1" OCL_SPIRV_TRUTH, !!is->yes);
    ROW("OpSpecConstantFalse",
        "$b = OpSpecConstantFalse %bool; OpDecorate $b SpecId 2" OCL_SPIRV_TRUTH, !!is->no);
    ROW("uchar", "$c = OpSpecConstant %u8 8; OpDecorate $c SpecId 3; $r = OpUConvert %u32 $c",
        is->byte);
    ROW("ushort", "$c = OpSpecConstant %u16 16; OpDecorate $c SpecId 4; $r = OpUConvert %u32 $c",
        is->small);
    ROW("uint", "$r = OpCopyObject %u32 %word", is->word);
    ROW("float", "$c = OpSpecConstant %f32 1.5; OpDecorate $c SpecId 5; $r = OpConvertFToS %u32 $c",
        (cl_int)is->real);
    if (ocl_has_int64()) {
        ROW("ulong",
            "$c = OpSpecConstant %u64 0x4000000000; OpDecorate $c SpecId 6;"
            "$h = OpShiftRightLogical %u64 $c %u64_24; $r = OpUConvert %u32 $h",
            is->wide >> 24);
    }
    if (ocl_has_fp64()) {
        ROW("double",
            "$c = OpSpecConstant %f64 2.5; OpDecorate $c SpecId 7; $r = OpConvertFToS %u32 $c",
            (cl_int)is->precise);
    }
    ROW("OpSpecConstantComposite",
        "$c = OpSpecConstantComposite %u32x2 %u32_9 %word; $n = OpBitwiseAnd %u32 %i %u32_1;"
        "$r = OpVectorExtractDynamic %u32 $c $n",
        i % 2 ? is->word : 9);
}

static void set_scalars(void)
{
    SET(1, chosen.yes);
    SET(2, chosen.no);
    SET(3, chosen.byte);
    SET(4, chosen.small);
    SET(5, chosen.real);
    if (ocl_has_int64())
        SET(6, chosen.wide);
    if (ocl_has_fp64())
        SET(7, chosen.precise);
}

static void add_operations(struct ocl_spirv_rows *table, const struct values *is)
{
    OPERATION(IAdd, is->word + 5);
    OPERATION(IMul, is->word * 5);
    OPERATION(SDiv, (cl_int)is->word / 5);
    OPERATION(UMod, is->word % 5);
    OPERATION(ShiftRightArithmetic, (cl_int)is->word >> 5);
    OPERATION(BitwiseXor, is->word ^ 5);
    ROW("Select",
        "$b = OpSpecConstantOp %bool SLessThan %word %u32_5; $r = OpSpecConstantOp %u32 Select $b "
        "%u32_1 %u32_2",
        (cl_int)is->word < 5 ? 1 : 2);
}

/* Makes `program`, in which the constant %word has the ID 4000. */
static struct ocl_spirv_rows *load(void (*add)(struct ocl_spirv_rows *, const struct values *),
                                   const struct values *is)
{
    struct ocl_spirv_rows *table = ocl_spirv_rows(0);
    ocl_spirv_add(&table->module, "%s",
                  "%word = OpSpecConstant %u32 32; OpDecorate %word SpecId 4000");
    add(table, is);
    program = ocl_program_from_spirv(ocl_spirv_finish(ocl_spirv_write_rows(table)));
    if (is == &chosen)
        ocl_require_version(2, 2);
    return table;
}

static void spirv_specialization(void)
{
    const bool operations = ocl_axis_value("kind"), is_set = ocl_axis_value("values");
    const struct ocl_spirv_rows *table =
        load(operations ? add_operations : add_scalars, is_set ? &chosen : &defaults);
    if (is_set) {
        /* The last value holds, and the driver has copied it. */
        cl_uint word = 1;
        SET(4000, word);
        word = chosen.word;
        SET(4000, word);
        memset(&word, 0, sizeof word);
    }
    if (is_set && !operations)
        set_scalars();
    ocl_built(program, NULL);
    ocl_kernel("rows");
    ocl_spirv_launch_rows(table);
}

static void errors(void)
{
    static const char clause[] = "Setting SPIR-V Specialization Constants";
    load(add_scalars, &chosen);
    OCL_CHECK("unknown_id")
        OCL_ASSERT_ERROR(clSetProgramSpecializationConstant(program, 99, 4, &chosen.word),
                         CL_INVALID_SPEC_ID, clause);
    OCL_CHECK("wrong_size")
        OCL_ASSERT_ERROR(clSetProgramSpecializationConstant(program, 4000, 2, &chosen.word),
                         CL_INVALID_VALUE, clause);
    OCL_CHECK("no_value")
        OCL_ASSERT_ERROR(clSetProgramSpecializationConstant(program, 4000, 4, NULL),
                         CL_INVALID_VALUE, clause);
}

OCL_CASE(spirv_specialization, "Specialization constants of each type, and operations on them.")
{
    static const char *const kinds[] = {"scalars", "operations"}, *const settings[] = {"default",
                                                                                       "set"};
    OCL_AXIS_NAMES(kind, kinds)
        OCL_AXIS_NAMES(values, settings)
            OCL_UTEST("{kind}_{values}");
    OCL_UTEST("errors", .run = errors);
}

OCL_CLAUSE("Setting SPIR-V Specialization Constants")
OCL_COVERS("OpenCL_2.2 SPIR-V_1.0")
