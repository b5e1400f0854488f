/* The specification's "Floating-point Macros and Pragmas" and "Integer Macros", and vec_step. */
#include "utests/lib/types.h"

/* A check, of the macro of its name unless it has an expression. */
struct constant {
    int types;
    const char *name;
    ocl_real value;
    const char *expression;
};

enum {
    INT = 1 << OCL_INT,
    LONG = 1 << OCL_LONG,
    FLOAT = 1 << OCL_FLOAT,
    DOUBLE = 1 << OCL_DOUBLE,
    HALF = 1 << OCL_HALF
};

/* The host's macro of the same name is the reference. Kernels call M_PI in float M_PI_F,
 * and in half M_PI_H. */
/* clang-format off */
#define SAME(types, macro) {types, #macro, macro, NULL}
#define MATH(macro) {DOUBLE, #macro, macro, NULL}, {FLOAT, #macro "_F", macro, NULL}, \
                    {HALF, #macro "_H", macro, NULL}

static const struct constant constants[] = {
    SAME(INT, CHAR_BIT), SAME(INT, SCHAR_MAX), SAME(INT, SCHAR_MIN), SAME(INT, UCHAR_MAX),
    SAME(INT, SHRT_MAX), SAME(INT, SHRT_MIN), SAME(INT, USHRT_MAX),
    SAME(INT, INT_MAX), SAME(INT, INT_MIN),
    {INT, "CHAR_MAX", SCHAR_MAX, NULL},
    {INT, "CHAR_MIN", SCHAR_MIN, NULL},
    {INT, "UINT_MAX", INT_MAX, "UINT_MAX >> 1"},
    {LONG, "LONG_MAX", INT64_MAX, NULL},
    {LONG, "LONG_MIN", INT64_MIN, NULL},
    {LONG, "ULONG_MAX", INT64_MAX, "ULONG_MAX >> 1"},

    SAME(INT, FLT_DIG), SAME(INT, FLT_MANT_DIG), SAME(INT, FLT_RADIX),
    SAME(INT, FLT_MAX_10_EXP), SAME(INT, FLT_MAX_EXP),
    SAME(INT, FLT_MIN_10_EXP), SAME(INT, FLT_MIN_EXP),
    SAME(FLOAT, FLT_MAX), SAME(FLOAT, FLT_MIN), SAME(FLOAT, FLT_EPSILON),
    SAME(FLOAT, HUGE_VALF), SAME(FLOAT, INFINITY),
    {FLOAT, "MAXFLOAT", FLT_MAX, NULL},
    {INT, "NAN", 1, "isnan(NAN)"},
    {INT, "FP_ILOGB0", 1, "ilogb((float)zero) == FP_ILOGB0"},
    {INT, "FP_ILOGBNAN", 1, "ilogb(nan(zero)) == FP_ILOGBNAN"},

    SAME(DOUBLE, DBL_DIG), SAME(DOUBLE, DBL_MANT_DIG),
    SAME(DOUBLE, DBL_MAX_10_EXP), SAME(DOUBLE, DBL_MAX_EXP),
    SAME(DOUBLE, DBL_MIN_10_EXP), SAME(DOUBLE, DBL_MIN_EXP),
    SAME(DOUBLE, DBL_MAX), SAME(DOUBLE, DBL_MIN), SAME(DOUBLE, DBL_EPSILON), SAME(DOUBLE, HUGE_VAL),
    {DOUBLE, "FP_ILOGB0", 1, "ilogb((double)zero) == FP_ILOGB0"},
    {DOUBLE, "FP_ILOGBNAN", 1, "ilogb(nan((ulong)zero)) == FP_ILOGBNAN"},

    {HALF, "HALF_DIG", 3, NULL}, {HALF, "HALF_MANT_DIG", 11, NULL}, {HALF, "HALF_RADIX", 2, NULL},
    {HALF, "HALF_MAX_10_EXP", 4, NULL}, {HALF, "HALF_MAX_EXP", 16, NULL},
    {HALF, "HALF_MIN_10_EXP", -4, NULL}, {HALF, "HALF_MIN_EXP", -13, NULL},
    {HALF, "HALF_MAX", 0x1.ffcp15, NULL}, {HALF, "HALF_MIN", 0x1p-14, NULL},
    {HALF, "HALF_EPSILON", 0x1p-10, NULL},
    {HALF, "FP_ILOGB0", 1, "ilogb((half)zero) == FP_ILOGB0"},
    {HALF, "FP_ILOGBNAN", 1, "ilogb(nan((ushort)zero)) == FP_ILOGBNAN"},
    {HALF, "literal", 0x1.554p-2, "0.33333h"},
    {HALF, "literal_size", 2, "sizeof(1.0h)"},
    {HALF, "vec_step_half3", 4, "vec_step(half3)"},

    MATH(M_E), MATH(M_LOG2E), MATH(M_LOG10E), MATH(M_LN2), MATH(M_LN10),
    MATH(M_PI), MATH(M_PI_2), MATH(M_PI_4), MATH(M_1_PI), MATH(M_2_PI), MATH(M_2_SQRTPI),
    MATH(M_SQRT2), MATH(M_SQRT1_2),

    {INT, "vec_step_char", 1, "vec_step(char)"},
    {INT, "vec_step_short2", 2, "vec_step(short2)"},
    {INT, "vec_step_float3", 4, "vec_step(float3)"},
    {INT, "vec_step_uint4_value", 4, "vec_step((uint4)0)"},
    {INT, "vec_step_int8", 8, "vec_step(int8)"},
    {INT, "vec_step_uchar16", 16, "vec_step(uchar16)"},
};
/* clang-format on */

static void builtin_constants(void)
{
    const struct ocl_type *type = ocl_axis_row("type");
    struct ocl_text body = {0};

    ocl_require_type(type);
    for (size_t i = 0; i < OCL_COUNT(constants); i++)
        if (ocl_type_in(type, constants[i].types))
            ocl_append(&body, "    values[%zu] = %s;\n", i,
                       constants[i].expression ? constants[i].expression : constants[i].name);
    ocl_build(ocl_format("%skernel void constants(global %s *values, uint zero)\n{\n%s}\n",
                         ocl_type_pragma(type), type->name, body.chars),
              NULL);
    ocl_kernel("constants");
    buf[0] = ocl_output_buffer(OCL_COUNT(constants) * type->size);
    OCL_ARGS(buf[0], (cl_uint){0});
    globals[0] = locals[0] = 1;
    OCL_NDRANGE(1);

    const void *values = ocl_read(buf[0]);
    for (size_t i = 0; i < OCL_COUNT(constants); i++)
        if (ocl_type_in(type, constants[i].types))
            OCL_CHECK("%s", constants[i].name) {
                OCL_ASSERT_EQUAL(ocl_get_value(type, values, i),
                                 ocl_round_to(type, constants[i].value, OCL_RTE));
            }
}

/* The least that the limits for half rest on. */
static void half_config(void)
{
    ocl_require_type(&ocl_types[OCL_HALF]);
    const cl_device_fp_config config = ocl_device_number(CL_DEVICE_HALF_FP_CONFIG);
    OCL_ASSERT(config & CL_FP_ROUND_TO_ZERO ||
               (config & CL_FP_ROUND_TO_NEAREST && config & CL_FP_INF_NAN));
}

OCL_CASE(builtin_constants, "The limits and mathematical constants, and vec_step.")
{
    OCL_AXIS(type, ocl_types)
        if (ocl_type_in(type, INT | LONG | FLOAT | DOUBLE | HALF))
            OCL_UTEST("{type}", .covers = type->covers);
    OCL_UTEST("half_config", .run = half_config, .covers = "cl_khr_fp16");
}

OCL_CLAUSE("OpenCL C, Floating-point Macros and Pragmas; Integer Macros; Querying Devices")
