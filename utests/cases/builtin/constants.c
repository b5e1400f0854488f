/* The specification's "Floating-point Macros and Pragmas" and "Integer Macros", and vec_step. */
#include "engine/types.h"

struct constant {
    const char *expression;
    real value;
};

/* The host's macro of the same name is the reference. */
#define SAME(macro)                                                                                \
    {                                                                                              \
#macro, macro                                                                              \
    }

static const struct constant of_int[] = {
    SAME(CHAR_BIT),
    SAME(SCHAR_MAX),
    SAME(SCHAR_MIN),
    SAME(UCHAR_MAX),
    SAME(SHRT_MAX),
    SAME(SHRT_MIN),
    SAME(USHRT_MAX),
    SAME(INT_MAX),
    SAME(INT_MIN),
    SAME(FLT_DIG),
    SAME(FLT_MANT_DIG),
    SAME(FLT_MAX_10_EXP),
    SAME(FLT_MAX_EXP),
    SAME(FLT_MIN_10_EXP),
    SAME(FLT_MIN_EXP),
    SAME(FLT_RADIX),
    {"CHAR_MAX", SCHAR_MAX},
    {"CHAR_MIN", SCHAR_MIN},
    {"UINT_MAX >> 1", INT_MAX},
    {"isnan(NAN)", 1},
    {"vec_step(char)", 1},
    {"vec_step(short2)", 2},
    {"vec_step(float3)", 4},
    {"vec_step((uint4)0)", 4},
    {"vec_step(int8)", 8},
    {"vec_step(uchar16)", 16},
    {"ilogb((float)zero) == FP_ILOGB0", 1},
    {"ilogb(nan(zero)) == FP_ILOGBNAN", 1},
    {NULL, 0},
};

static const struct constant of_long[] = {
    {"LONG_MAX", INT64_MAX},
    {"LONG_MIN", INT64_MIN},
    {"ULONG_MAX >> 1", INT64_MAX},
    {NULL, 0},
};

static const struct constant of_float[] = {
    SAME(FLT_MAX),
    SAME(FLT_MIN),
    SAME(FLT_EPSILON),
    SAME(HUGE_VALF),
    SAME(INFINITY),
    {"MAXFLOAT", FLT_MAX},
    {"M_E_F", M_El},
    {"M_LOG2E_F", M_LOG2El},
    {"M_LOG10E_F", M_LOG10El},
    {"M_LN2_F", M_LN2l},
    {"M_LN10_F", M_LN10l},
    {"M_PI_F", M_PIl},
    {"M_PI_2_F", M_PI_2l},
    {"M_PI_4_F", M_PI_4l},
    {"M_1_PI_F", M_1_PIl},
    {"M_2_PI_F", M_2_PIl},
    {"M_2_SQRTPI_F", M_2_SQRTPIl},
    {"M_SQRT2_F", M_SQRT2l},
    {"M_SQRT1_2_F", M_SQRT1_2l},
    {NULL, 0},
};

static const struct constant of_double[] = {
    SAME(DBL_DIG),
    SAME(DBL_MANT_DIG),
    SAME(DBL_MAX_10_EXP),
    SAME(DBL_MAX_EXP),
    SAME(DBL_MIN_10_EXP),
    SAME(DBL_MIN_EXP),
    SAME(DBL_MAX),
    SAME(DBL_MIN),
    SAME(DBL_EPSILON),
    SAME(HUGE_VAL),
    SAME(M_E),
    SAME(M_LOG2E),
    SAME(M_LOG10E),
    SAME(M_LN2),
    SAME(M_LN10),
    SAME(M_PI),
    SAME(M_PI_2),
    SAME(M_PI_4),
    SAME(M_1_PI),
    SAME(M_2_PI),
    SAME(M_2_SQRTPI),
    SAME(M_SQRT2),
    SAME(M_SQRT1_2),
    {"ilogb((double)zero) == FP_ILOGB0", 1},
    {"ilogb(nan((ulong)zero)) == FP_ILOGBNAN", 1},
    {NULL, 0},
};

static void builtin_constants(void)
{
    const struct constant *constants = ocl_data();
    const struct builtin_type *type = &builtin_types[ocl_axis(0)];
    const cl_uint zero = 0;
    struct ocl_text source = {0};
    size_t count = 0;

    builtin_require(type);
    ocl_append(&source, "%skernel void constants(global %s *values, uint zero)\n{\n",
               builtin_preamble(), type->name);
    for (; constants[count].expression; count++)
        ocl_append(&source, "    values[%zu] = %s;\n", count, constants[count].expression);
    ocl_append(&source, "}\n");
    ocl_build(source.chars, NULL);
    ocl_kernel("constants");
    buf[0] = ocl_output_buffer(count * type->size);
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, zero);
    globals[0] = 1;
    OCL_NDRANGE(1);

    const void *values = ocl_read(buf[0]);
    for (size_t i = 0; i < count; i++) {
        const real value = builtin_from_bits(type, builtin_get(type, values, i));
        ocl_trying("%s", constants[i].expression);
        OCL_ASSERT_EQUAL(value, builtin_round(type, constants[i].value, BUILTIN_RTE));
    }
}

OCL_CASE(builtin_constants, "The limits and mathematical constants, and vec_step.")
{
    OCL_UTEST("int", .data = of_int, .axes = {BUILTIN_INT});
    OCL_UTEST("long", .data = of_long, .axes = {BUILTIN_LONG});
    OCL_UTEST("float", .data = of_float, .axes = {BUILTIN_FLOAT});
    OCL_UTEST("double", .data = of_double, .axes = {BUILTIN_DOUBLE});
}
