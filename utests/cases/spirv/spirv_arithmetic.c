/* Floating-point instructions and conversions, with the decorations that change their results. */
#include "utests/lib/spirv_function.h"

#define UNARY(opcode) "$r = " opcode " @T $x"
#define BINARY(opcode) "$r = " opcode " @T $x $y"

/* Each has the model of a built-in function or an operator. */
static const struct {
    const char *name, *case_name, *variant, *assembly;
    int narrowest;
} borrowed[] = {
    {"fadd", "builtin_arithmetic", "add_float", BINARY("OpFAdd"), 1},
    {"fsub", "builtin_arithmetic", "subtract_double", BINARY("OpFSub"), 1},
    {"fmul", "builtin_arithmetic", "multiply_float", BINARY("OpFMul"), 1},
    {"fdiv", "builtin_arithmetic", "divide_float", BINARY("OpFDiv"), 1},
    {"dot", "builtin_geometric", "dot_float", BINARY("OpDot"), 2},
};

enum { SATURATES = 4 }; /* added to a rounding, in a row's `option` */

static ocl_real model_convert(struct ocl_builtin_call *call)
{
    call->rounding = call->function->option % SATURATES;
    if (call->result->digits)
        return call->x;
    const ocl_real whole = isnan(call->x) ? 0 : ocl_round_to(call->result, call->x, call->rounding);
    const ocl_real clamped = ocl_saturate(call->result, whole);
    const bool fits = clamped == whole && !isnan(call->x);
    return fits || call->function->option >= SATURATES ? clamped : ocl_allow_anything(call);
}

OCL_FORMULA(model_negate, -x)
OCL_FORMULA(model_multiply, x *y)

#define CONVERT(name, to, from, opcode, decorations, how)                                          \
    {                                                                                              \
        {to " " name "(gentype)", .expression = UNARY(opcode) decorations, .model = model_convert, \
         .option = (how)},                                                                         \
            from                                                                                   \
    }
#define ROUNDED(mode) "; OpDecorate $r FPRoundingMode " mode
#define SATURATED "; OpDecorate $r SaturatedConversion"

static const struct {
    struct ocl_builtin row;
    enum ocl_type_id type;
} own[] = {
    {{"gentype fnegate(gentype)", .expression = UNARY("OpFNegate"), .model = model_negate},
     OCL_FLOAT},
    {{"gentype times_scalar(gentype, sgentype)", .expression = BINARY("OpVectorTimesScalar"),
      .model = model_multiply},
     OCL_FLOAT},
    CONVERT("to_signed", "intn", OCL_FLOAT, "OpConvertFToS", "", OCL_RTZ),
    CONVERT("to_unsigned", "ulongn", OCL_DOUBLE, "OpConvertFToU", "", OCL_RTZ),
    CONVERT("to_signed_rte", "shortn", OCL_FLOAT, "OpConvertFToS", ROUNDED("RTE"), OCL_RTE),
    CONVERT("to_signed_rtn", "intn", OCL_FLOAT, "OpConvertFToS", ROUNDED("RTN"), OCL_RTN),
    CONVERT("to_signed_sat", "charn", OCL_FLOAT, "OpConvertFToS", SATURATED, SATURATES + OCL_RTZ),
    CONVERT("to_unsigned_sat_rtp", "uintn", OCL_FLOAT, "OpConvertFToU", SATURATED ROUNDED("RTP"),
            SATURATES + OCL_RTP),
    CONVERT("from_signed_rte", "floatn", OCL_INT, "OpConvertSToF", ROUNDED("RTE"), OCL_RTE),
    CONVERT("from_signed_rtn", "floatn", OCL_LONG, "OpConvertSToF", ROUNDED("RTN"), OCL_RTN),
    CONVERT("from_unsigned_rtz", "floatn", OCL_UINT, "OpConvertUToF", ROUNDED("RTZ"), OCL_RTZ),
    CONVERT("widen", "doublen", OCL_FLOAT, "OpFConvert", "", OCL_RTE),
    CONVERT("narrow_rtp", "floatn", OCL_DOUBLE, "OpFConvert", ROUNDED("RTP"), OCL_RTP),
    CONVERT("sign_extend", "intn", OCL_CHAR, "OpSConvert", "", OCL_RTZ),
    CONVERT("zero_extend", "ulongn", OCL_USHORT, "OpUConvert", "", OCL_RTZ),
    CONVERT("signed_sat", "shortn", OCL_INT, "OpSConvert", SATURATED, SATURATES),
    CONVERT("unsigned_sat", "ucharn", OCL_UINT, "OpUConvert", SATURATED, SATURATES),
    CONVERT("signed_to_unsigned", "ushortn", OCL_INT, "OpSatConvertSToU", "", SATURATES),
    CONVERT("unsigned_to_signed", "charn", OCL_UINT, "OpSatConvertUToS", "", SATURATES),
};

OCL_NAMED_CASE(
    arithmetic, "spirv_arithmetic", NULL,
    "SPIR-V's floating-point arithmetic, and its conversions with rounding and saturation.")
{
    for (size_t i = 0; i < OCL_COUNT(borrowed); i++) {
        const struct ocl_type *type;
        struct ocl_builtin row =
            ocl_spirv_row_of(borrowed[i].case_name, borrowed[i].variant, &type);
        row.expression = borrowed[i].assembly;
        row.narrowest = borrowed[i].narrowest;
        ocl_spirv_declare_function(borrowed[i].name, row, type);
    }
    for (size_t i = 0; i < OCL_COUNT(own); i++) {
        const char *name = strchr(own[i].row.prototype, ' ') + 1;
        ocl_spirv_declare_function(ocl_format("%.*s", (int)strcspn(name, "("), name), own[i].row,
                                   &ocl_types[own[i].type]);
    }
}

OCL_CLAUSE("OpenCL SPIR-V Environment, OpenCL Numerical Compliance")
OCL_COVERS("SPIR-V_1.0")
