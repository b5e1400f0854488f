/* SPIR-V's instructions on integers, booleans and composites, and its control flow. An instruction
 * that compilers seldom emit has a variant of its own, since a driver may refuse the module. */
#include "utests/lib/spirv_rows.h"

#define ROW(...) OCL_SPIRV_ROW(table, __VA_ARGS__)
#define BINARY(opcode, operands, model) ROW(#opcode, "$r = " #opcode " %u32 " operands, model)
#define TEST(opcode, operands, model)                                                              \
    ROW(#opcode, "$b = " #opcode " %bool " operands OCL_SPIRV_TRUTH, model)

/* The divisor is even and has bit 1 set, so it is never 0 or -1. */
#define DIVISION(opcode, model)                                                                    \
    ROW(#opcode,                                                                                   \
        "$e = OpBitwiseAnd %u32 %y %u32_0xfffffffe; $d = OpBitwiseOr %u32 $e %u32_2;"              \
        "$r = " #opcode " %u32 %x $d",                                                             \
        model)
#define DIVISOR ((y & ~1U) | 2)
#define SHIFT(opcode, model)                                                                       \
    ROW(#opcode, "$n = OpBitwiseAnd %u32 %y %u32_31; $r = " #opcode " %u32 %x $n", model)

static cl_long with_divisor_sign(cl_long dividend, cl_long divisor)
{
    return (dividend % divisor + divisor) % divisor;
}

static void integers(struct ocl_spirv_rows *table)
{
    BINARY(OpIAdd, "%x %y", x + y);
    BINARY(OpISub, "%x %y", x - y);
    BINARY(OpIMul, "%x %y", x * y);
    BINARY(OpSNegate, "%x", -x);
    BINARY(OpNot, "%x", ~x);
    BINARY(OpBitCount, "%x", __builtin_popcount(x));
    BINARY(OpBitwiseAnd, "%x %y", x & y);
    BINARY(OpBitwiseOr, "%x %y", x | y);
    BINARY(OpBitwiseXor, "%x %y", x ^ y);
    DIVISION(OpUDiv, x / DIVISOR);
    DIVISION(OpUMod, x % DIVISOR);
    DIVISION(OpSDiv, (cl_int)x / (cl_int)DIVISOR);
    DIVISION(OpSRem, (cl_int)x % (cl_int)DIVISOR);
    DIVISION(OpSMod, with_divisor_sign((cl_int)x, (cl_int)DIVISOR));
    SHIFT(OpShiftLeftLogical, x << y % 32);
    SHIFT(OpShiftRightLogical, x >> y % 32);
    SHIFT(OpShiftRightArithmetic, (cl_int)x >> y % 32);
}

static void comparisons(struct ocl_spirv_rows *table)
{
    TEST(OpIEqual, "%x %y", x == y);
    TEST(OpINotEqual, "%x %y", x != y);
    TEST(OpULessThan, "%x %y", x < y);
    TEST(OpULessThanEqual, "%x %y", x <= y);
    TEST(OpUGreaterThan, "%x %y", x > y);
    TEST(OpUGreaterThanEqual, "%x %y", x >= y);
    TEST(OpSLessThan, "%x %y", (cl_int)x < (cl_int)y);
    TEST(OpSLessThanEqual, "%x %y", (cl_int)x <= (cl_int)y);
    TEST(OpSGreaterThan, "%x %y", (cl_int)x > (cl_int)y);
    TEST(OpSGreaterThanEqual, "%x %y", (cl_int)x >= (cl_int)y);
}

static void float_comparisons(struct ocl_spirv_rows *table)
{
    TEST(OpFOrdEqual, "%f %g", f == g);
    TEST(OpFOrdNotEqual, "%f %g", islessgreater(f, g));
    TEST(OpFOrdLessThan, "%f %g", f < g);
    TEST(OpFOrdLessThanEqual, "%f %g", f <= g);
    TEST(OpFOrdGreaterThan, "%f %g", f > g);
    TEST(OpFOrdGreaterThanEqual, "%f %g", f >= g);
    TEST(OpFUnordEqual, "%f %g", !islessgreater(f, g));
    TEST(OpFUnordNotEqual, "%f %g", f != g);
    TEST(OpFUnordLessThan, "%f %g", !(f >= g));
    TEST(OpFUnordLessThanEqual, "%f %g", !(f > g));
    TEST(OpFUnordGreaterThan, "%f %g", !(f <= g));
    TEST(OpFUnordGreaterThanEqual, "%f %g", !(f < g));
    TEST(OpLessOrGreater, "%f %g", islessgreater(f, g));
    TEST(OpOrdered, "%f %g", !isunordered(f, g));
    TEST(OpUnordered, "%f %g", isunordered(f, g));
    TEST(OpIsNan, "%f", !!isnan(f));
    TEST(OpIsInf, "%f", !!isinf(f));
    TEST(OpIsFinite, "%f", !!isfinite(f));
    TEST(OpIsNormal, "%f", !!isnormal(f));
    TEST(OpSignBitSet, "%f", !!signbit(f));
    /* The embedded profile need not have infinities and NaNs. */
    if (!(ocl_device_number(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_INF_NAN))
        ocl_skip("needs infinities and NaNs");
}

/* Of whole numbers, so that the remainder is one too. */
#define FLOAT_REMAINDER(opcode, model)                                                             \
    ROW(#opcode,                                                                                   \
        "$h = OpShiftRightArithmetic %u32 %x %u32_24; $a = OpConvertSToF %f32 $h;"                 \
        "$l = OpShiftRightArithmetic %u32 %y %u32_28; $o = OpBitwiseOr %u32 $l %u32_1;"            \
        "$d = OpConvertSToF %f32 $o; $m = " #opcode " %f32 $a $d; $r = OpConvertFToS %u32 $m",     \
        model)

static void float_remainders(struct ocl_spirv_rows *table)
{
    FLOAT_REMAINDER(OpFRem, ((cl_int)x >> 24) % ((cl_int)y >> 28 | 1));
    FLOAT_REMAINDER(OpFMod, with_divisor_sign((cl_int)x >> 24, (cl_int)y >> 28 | 1));
}

#define LOGIC(opcode, operands, model)                                                             \
    ROW(#opcode,                                                                                   \
        "$p = OpULessThan %bool %x %u32_8; $q = OpULessThan %bool %y %u32_8;"                      \
        "$both = Vector %boolx2 $p $q; $b = " #opcode " %bool " operands OCL_SPIRV_TRUTH,          \
        model)

static void logic(struct ocl_spirv_rows *table)
{
    LOGIC(OpLogicalAnd, "$p $q", x < 8 && y < 8);
    LOGIC(OpLogicalOr, "$p $q", x < 8 || y < 8);
    LOGIC(OpLogicalEqual, "$p $q", (x < 8) == (y < 8));
    LOGIC(OpLogicalNotEqual, "$p $q", (x < 8) != (y < 8));
    LOGIC(OpLogicalNot, "$p", x >= 8);
    LOGIC(OpAll, "$both", x < 8 && y < 8);
    LOGIC(OpAny, "$both", x < 8 || y < 8);
    ROW("OpConstantTrue", "$r = OpSelect %u32 %true %x %y", x);
    ROW("OpConstantFalse", "$r = OpSelect %u32 %false %x %y", y);
}

static void two_results(struct ocl_spirv_rows *table, const char *opcode,
                        cl_ulong (*model)(cl_uint x, cl_uint y))
{
    ocl_spirv_add(&table->module, "%%pair = OpTypeStruct %%u32 %%u32");
    for (int member = 0; member < 2; member++) {
        ROW(member ? "high" : "low",
            ocl_format("$p = %s %%pair %%x %%y; $r = OpCompositeExtract %%u32 $p %d", opcode,
                       member),
            model(x, y) >> 32 * member);
    }
}
#define TWO_RESULTS(name, opcode, model)                                                           \
    static cl_ulong model_##name(cl_uint x, cl_uint y)                                             \
    {                                                                                              \
        return model;                                                                              \
    }                                                                                              \
    static void name(struct ocl_spirv_rows *table)                                                 \
    {                                                                                              \
        two_results(table, #opcode, model_##name);                                                 \
    }
TWO_RESULTS(carry, OpIAddCarry, (cl_ulong)x + y)
TWO_RESULTS(borrow, OpISubBorrow, (cl_ulong)(x < y) << 32 | (x - y))
TWO_RESULTS(unsigned_product, OpUMulExtended, (cl_ulong)x *y)
TWO_RESULTS(signed_product, OpSMulExtended, (cl_long)(cl_int)x *(cl_int)y)

#define VECTOR "$v = Vector %u32x4 %x %y %u32_5 %i; $lane = OpBitwiseAnd %u32 %i %u32_3;"
#define LANES ((const cl_uint[]){x, y, 5, i})

static void composites(struct ocl_spirv_rows *table)
{
    ocl_spirv_add(&table->module, "%s",
                  "%array = OpTypeArray %u32 %u32_2; %nest = OpTypeStruct %u8 %array;"
                  "%pair = OpConstantComposite %array %u32_3 %u32_9;"
                  "%filled = OpConstantComposite %nest %u8_1 %pair; %empty = OpConstantNull %nest");
    ROW("OpVectorExtractDynamic", VECTOR "$r = OpVectorExtractDynamic %u32 $v $lane", LANES[i % 4]);
    ROW("OpVectorInsertDynamic",
        VECTOR "$w = OpVectorInsertDynamic %u32x4 $v %u32_77 $lane;"
               "$r = OpCompositeExtract %u32 $w 1",
        i % 4 == 1 ? 77 : y);
    ROW("OpVectorShuffle",
        VECTOR "$w = OpVectorShuffle %u32x3 %u32x4_1 $v 0 0xffffffff 5;"
               "$r = OpCompositeExtract %u32 $w 2",
        y);
    ROW("OpCompositeInsert",
        "$n = OpCompositeInsert %nest %x %filled 1 0;"
        "$a = OpCompositeExtract %u32 $n 1 0; $c = OpCompositeExtract %u32 $n 1 1; $r = OpIAdd "
        "%u32 $a $c",
        x + 9);
    ROW("OpConstantNull", "$r = OpCompositeExtract %u32 %empty 1 1", 0);
    ROW("OpUndef",
        "$u = OpUndef %u32x2; $w = OpCompositeInsert %u32x2 %x $u 1; $r = OpCompositeExtract %u32 "
        "$w 1",
        x);
    ROW("OpCopyObject", "$r = OpCopyObject %u32 %y", y);
    ROW("OpBitcast",
        "$w = OpBitcast %u16x2 %x; $h = OpCompositeExtract %u16 $w 1; $r = OpUConvert %u32 $h",
        x >> 16);
    ROW("shuffle",
        VECTOR "$m = Vector %u32x2 %y %x; $w = OpExtInst %u32x2 %std shuffle $v $m;"
               "$r = OpCompositeExtract %u32 $w 1",
        LANES[x % 4]);
    ROW("shuffle2",
        VECTOR
        "$m = Vector %u32x2 %y %x;"
        "$w = OpExtInst %u32x2 %std shuffle2 $v %u32x4_1 $m; $r = OpCompositeExtract %u32 $w 0",
        y & 4 ? 1 : LANES[y % 4]);
}

static void constructed(struct ocl_spirv_rows *table)
{
    ocl_spirv_add(&table->module, "%s",
                  "%array = OpTypeArray %u32 %u32_2; %nest = OpTypeStruct %u32 %array");
    ROW("vector", "$v = OpCompositeConstruct %u32x2 %x %y; $r = OpCompositeExtract %u32 $v 1", y);
    ROW("struct",
        "$a = OpCompositeConstruct %array %x %y; $n = OpCompositeConstruct %nest %i $a;"
        "$r = OpCompositeExtract %u32 $n 1 1",
        y);
}

static void joined_vectors(struct ocl_spirv_rows *table)
{
    ROW("vector",
        "$a = OpCompositeConstruct %u32x2 %x %y; $v = OpCompositeConstruct %u32x4 %i $a %i;"
        "$r = OpCompositeExtract %u32 $v 2",
        y);
}

static void control_flow(struct ocl_spirv_rows *table)
{
    ocl_spirv_add(
        &table->module, "%s",
        "%takes_byte = OpTypeFunction %u32 %u8; OpDecorate %byte FuncParamAttr Sext;"
        "%widen = OpFunction %u32 DontInline|Const %takes_byte; %byte = OpFunctionParameter %u8;"
        "%top = OpLabel; %wide = OpSConvert %u32 %byte; OpReturnValue %wide; OpFunctionEnd");
    ROW("OpFunctionCall", "$n = OpUConvert %u8 %x; $r = OpFunctionCall %u32 %widen $n",
        (cl_uint)(cl_char)x);
    ROW("OpSelectionMerge",
        "$b = OpULessThan %bool %x %y; OpSelectionMerge $end DontFlatten;"
        "OpBranchConditional $b $less $end 1 3; $less = OpLabel; OpBranch $end; $end = OpLabel;"
        "$r = OpPhi %u32 %x $less %y $start",
        x < y ? x : y);
    ROW("OpLoopMerge",
        "OpBranch $head; $head = OpLabel; $n = OpPhi %u32 %u32_0 $start $next $body;"
        "$r = OpPhi %u32 %x $start $sum $body; $b = OpULessThan %bool $n %i; OpLoopMerge $end "
        "$body DontUnroll;"
        "OpBranchConditional $b $body $end; $body = OpLabel; $sum = OpIAdd %u32 $r $n;"
        "$next = OpIAdd %u32 $n %u32_1; OpBranch $head; $end = OpLabel",
        x + i * (i - 1) / 2);
    ROW("OpSwitch",
        "OpSwitch %x $other 7 $seven 0xffffffff $last; $seven = OpLabel; OpBranch $end;"
        "$last = OpLabel; OpBranch $end; $other = OpLabel; OpBranch $end; $end = OpLabel;"
        "$r = OpPhi %u32 %u32_1 $seven %u32_2 $last %y $other",
        x == 7     ? 1
        : x == -1U ? 2
                   : y);
    ROW("OpUnreachable",
        "$b = OpULessThan %bool %i %u32_1000; OpBranchConditional $b $end $never;"
        "$never = OpLabel; OpUnreachable; $end = OpLabel; $r = OpCopyObject %u32 %x",
        x);
}

static void debug_information(struct ocl_spirv_rows *table)
{
    ROW("names_and_lines",
        "$file = OpString \"a.cl\"; OpSource OpenCL_C 102000; OpSourceExtension \"cl_x\";"
        "$pair = OpTypeStruct %u32 %u32; OpMemberName $pair 1 \"second\"; OpName $r \"sum\";"
        "OpModuleProcessed \"none\"; OpLine $file 3 1; $r = OpIAdd %u32 %x %y; OpNoLine",
        x + y);
}

static void embedded_source(struct ocl_spirv_rows *table)
{
    ROW("OpSourceContinued",
        "$file = OpString \"a.cl\"; OpSource OpenCL_C 102000 $file \"int\";"
        "OpSourceContinued \"x\"; $r = OpIAdd %u32 %x %y",
        x + y);
}

static void no_operation(struct ocl_spirv_rows *table)
{
    ROW("OpNop", "OpNop; $r = OpISub %u32 %x %y", x - y);
}

/* Neither flag may be taken for the other: the first sum wraps only as unsigned, and the second
 * only as signed. */
static void wrap_flags(struct ocl_spirv_rows *table)
{
    ROW("NoSignedWrap",
        "$h = OpShiftRightArithmetic %u32 %x %u32_1; $s = OpIAdd %u32 $h %u32_9;"
        "OpDecorate $s NoSignedWrap; $b = OpULessThan %bool $s $h" OCL_SPIRV_TRUTH,
        (cl_uint)((cl_int)x >> 1) >= -9U);
    ROW("NoUnsignedWrap",
        "$h = OpShiftRightLogical %u32 %x %u32_1; $s = OpIAdd %u32 $h %u32_9;"
        "OpDecorate $s NoUnsignedWrap; $b = OpSLessThan %bool $s $h" OCL_SPIRV_TRUTH,
        (x >> 1) + 9 > INT32_MAX);
}

/* The operands are small whole numbers, so no flag may change the sum. */
static void fast_math_flags(struct ocl_spirv_rows *table)
{
    ROW("FPFastMathMode",
        "$h = OpShiftRightLogical %u32 %x %u32_20; $a = OpConvertUToF %f32 $h;"
        "$s = OpFAdd %f32 $a %f32_3; OpDecorate $s FPFastMathMode NotNaN|NotInf|NSZ;"
        "$r = OpConvertFToU %u32 $s",
        (x >> 20) + 3);
}

static void logical_copy(struct ocl_spirv_rows *table)
{
    ROW("OpCopyLogical",
        "$one = OpTypeStruct %u32 %u32; $two = OpTypeStruct %u32 %u32; $zero = OpConstantNull $one;"
        "$a = OpCompositeInsert $one %y $zero 1; $c = OpCopyLogical $two $a; $r = "
        "OpCompositeExtract %u32 $c 1",
        y);
}

/* Their range and accuracy are the implementation's choice, so they only have to build and run. */
static void native_functions(struct ocl_spirv_rows *table)
{
    char *names =
        ocl_format("native_cos native_exp native_exp2 native_exp10 native_log native_log2 "
                   "native_log10 native_recip native_rsqrt native_sin native_sqrt native_tan "
                   "native_divide native_powr");
    struct ocl_text calls = {0};
    for (const char *name; (name = strsep(&names, " "));)
        ocl_append(&calls,
                   "$%1$s = OpExtInst %%f32 %%std %1$s %%f %2$s; OpStore $p $%1$s Volatile;", name,
                   strstr(name, "divide") || strstr(name, "powr") ? "%g" : "");
    ROW("kernel_completes",
        ocl_format("$p = OpBitcast %%global_f32 $cell; %s $r = OpCopyObject %%u32 %%x",
                   calls.chars),
        x);
}

static const struct ocl_spirv_family families[] = {OCL_SPIRV_FAMILY(integers, 0),
                                                   OCL_SPIRV_FAMILY(comparisons, 0),
                                                   OCL_SPIRV_FAMILY(float_comparisons, 0),
                                                   OCL_SPIRV_FAMILY(float_remainders, 0),
                                                   OCL_SPIRV_FAMILY(logic, 0),
                                                   OCL_SPIRV_FAMILY(carry, 0),
                                                   OCL_SPIRV_FAMILY(borrow, 0),
                                                   OCL_SPIRV_FAMILY(unsigned_product, 0),
                                                   OCL_SPIRV_FAMILY(signed_product, 0),
                                                   OCL_SPIRV_FAMILY(composites, 0),
                                                   OCL_SPIRV_FAMILY(constructed, 0),
                                                   OCL_SPIRV_FAMILY(joined_vectors, 0),
                                                   OCL_SPIRV_FAMILY(control_flow, 0),
                                                   OCL_SPIRV_FAMILY(debug_information, 1),
                                                   OCL_SPIRV_FAMILY(embedded_source, 0),
                                                   OCL_SPIRV_FAMILY(no_operation, 0),
                                                   OCL_SPIRV_FAMILY(wrap_flags, 4),
                                                   OCL_SPIRV_FAMILY(fast_math_flags, 0),
                                                   OCL_SPIRV_FAMILY(logical_copy, 4),
                                                   OCL_SPIRV_FAMILY(native_functions, 0)};

OCL_NAMED_CASE(instruction, "spirv_instruction", NULL,
               "SPIR-V's instructions on integers, booleans and composites, and its control flow.")
{
    ocl_spirv_declare_families(families, OCL_COUNT(families));
}

OCL_CLAUSE("SPIR-V, Instructions")
OCL_COVERS("SPIR-V_1.0")
