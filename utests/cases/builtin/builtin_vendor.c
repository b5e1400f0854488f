/* The built-ins and attributes of vendors' extensions link, run, and give a right result on an
 * ordinary value. cl_intel_bfloat16 and cl_intel_sigmoid have no published text: their prototypes
 * are those of Intel's CPU runtime, and a result is that of OpenCL C's function of the same name,
 * to within four ulps of a bfloat16 where it is inexact. */
#include "utests/lib/groups.h"

enum { ITEMS = 16, LANES = 16 };

/* The first three are the kernel's x, y and z, which a bfloat16 holds exactly. */
static const float inputs[] = {2.25F, -1.5F, 0.5F, 257.5F};

struct row {
    const char *name, *expression;
    float expected;
    bool inexact;
};
#define EXACT(name, expression, expected)                                                          \
    {                                                                                              \
#name, #expression, expected, false                                                        \
    }
#define CALL(function, arguments, expected)                                                        \
    {                                                                                              \
#function, #function #arguments, expected, false                                           \
    }
#define NEAR(function, arguments, expected)                                                        \
    {                                                                                              \
#function, #function #arguments, expected, true                                            \
    }
#define TRUTH(function, arguments, expected)                                                       \
    {                                                                                              \
#function, "ONE(" #function #arguments ")", expected, false                                \
    }
#define END                                                                                        \
    {                                                                                              \
        NULL, NULL, 0, false                                                                       \
    }

/* in[3] is 257.5, between the bfloat16 values 256 and 258. */
static const struct row math[] = {
    EXACT(from_float, TO_BFLOAT(, in[0]), 2.25F),
    EXACT(from_float_rte, TO_BFLOAT(_rte, in[3]), 258),
    EXACT(from_float_rtz, TO_BFLOAT(_rtz, -in[3]), -256),
    EXACT(from_float_rtp, TO_BFLOAT(_rtp, in[3] - 1), 258),
    EXACT(from_float_rtn, TO_BFLOAT(_rtn, 1 - in[3]), -258), EXACT(to_float, TO_FLOAT(, y), -1.5F),
    EXACT(to_float_rte, TO_FLOAT(_rte, y), -1.5F), EXACT(to_float_rtz, TO_FLOAT(_rtz, y), -1.5F),
    EXACT(to_float_rtp, TO_FLOAT(_rtp, y), -1.5F), EXACT(to_float_rtn, TO_FLOAT(_rtn, y), -1.5F),
    CALL(ceil, (x), 3), CALL(floor, (y), -2), CALL(rint, (y), -2), CALL(trunc, (y), -1),
    CALL(fabs, (y), 1.5F), CALL(copysign, (x, y), -2.25F), CALL(fmax, (y, x), 2.25F),
    CALL(fmin, (x, y), -1.5F), EXACT(fmax_scalar, fmax(x, scalar_y), 2.25F),
    EXACT(fmin_scalar, fmin(x, scalar_y), -1.5F), CALL(fma, (x, y, z), -2.875F),
    NEAR(mad, (x, y, z), -2.875F), NEAR(sqrt, (x), 1.5F), NEAR(rsqrt, (x), 0.66667F),
    NEAR(exp, (z), 1.64872F), NEAR(exp2, (z), 1.41421F), NEAR(log, (x), 0.81093F),
    NEAR(log2, (x), 1.16993F), NEAR(sin, (z), 0.47943F),
    /* The sine and cosine of one bfloat16 in one kernel crash that runtime's compiler. */
    NEAR(cos, (x), -0.62817F), NEAR(tanh, (z), 0.46212F), EXACT(nan, ONE(isnan(nan(x))), 1),
    TRUTH(isequal, (x, x), 1), TRUTH(isnotequal, (x, y), 1), TRUTH(isgreater, (x, y), 1),
    TRUTH(isgreaterequal, (x, y), 1), TRUTH(isless, (y, x), 1), TRUTH(islessequal, (y, x), 1),
    TRUTH(islessgreater, (x, y), 1), TRUTH(isfinite, (x), 1), TRUTH(isinf, (x), 0),
    TRUTH(isnan, (x), 0), TRUTH(isnormal, (x), 1), TRUTH(isordered, (x, y), 1),
    TRUTH(isunordered, (x, y), 0), TRUTH(signbit, (y), 1),
    CALL(bitselect, (x, y, (T)(TYPE)-0.0F), -2.25F),
    CALL(select, (x, y, (VECTOR(short)) - 1), -1.5F),
    EXACT(select_unsigned, select(x, y, (VECTOR(ushort))0), 2.25F), END};

/* Work-item l of a sub-group of n offers `own`, which is l + 1. A row gives its error. */
#define ERROR_OF(function, arguments, right)                                                       \
    {                                                                                              \
#function, "(float)" #function #arguments " - (" #right ")", 0, false                      \
    }
/* The first work-item of an exclusive scan gets an infinity. */
#define EXCLUSIVE(function, right)                                                                 \
    {                                                                                              \
#function, "fmin(fabs((float)" #function "(own)), 99) - (l ? " #right " : 99)", 0, false   \
    }
static const struct row sub_groups[] = {
    ERROR_OF(sub_group_broadcast, (own, n - 1), n),
    ERROR_OF(sub_group_reduce_add, (own), n *(n + 1) / 2),
    ERROR_OF(sub_group_reduce_min, (own), 1),
    ERROR_OF(sub_group_reduce_max, (own), n),
    ERROR_OF(sub_group_scan_inclusive_add, (own), (l + 1) * (l + 2) / 2),
    ERROR_OF(sub_group_scan_inclusive_min, (own), 1),
    ERROR_OF(sub_group_scan_inclusive_max, (own), l + 1),
    ERROR_OF(sub_group_scan_exclusive_add, (own), l *(l + 1) / 2),
    EXCLUSIVE(sub_group_scan_exclusive_min, 1),
    EXCLUSIVE(sub_group_scan_exclusive_max, l),
    ERROR_OF(sub_group_shuffle, (own, n - 1 - l), n - l),
    ERROR_OF(sub_group_shuffle_xor, (own, l), 1),
    ERROR_OF(sub_group_shuffle_up, (own, l), 1),
    ERROR_OF(sub_group_shuffle_down, (own, n - 1 - l), n),
    ERROR_OF(intel_sub_group_shuffle, (own, n - 1 - l), n - l),
    ERROR_OF(intel_sub_group_shuffle_xor, (own, l), 1),
    ERROR_OF(intel_sub_group_shuffle_up, (x, own, l), 1),
    ERROR_OF(intel_sub_group_shuffle_down, (own, x, n - 1 - l), n),
    END};

/* An atomic function in its three forms. The kernel says how its two results make one number. */
#define FORM(name, call, after, returned, stored)                                                  \
    {                                                                                              \
        name, "ATOMIC((" call after "))", 16 * (returned) + (stored), false                        \
    }
#define FORMS(function, operands, after, returned, stored)                                         \
    FORM(#function, "atomic_" #function "(OBJECT" operands ")", after, returned, stored),          \
        FORM(#function "_order", "atomic_" #function "_explicit(OBJECT" operands ", RELAXED)",     \
             after, returned, stored),                                                             \
        FORM(#function "_scope",                                                                   \
             "atomic_" #function "_explicit(OBJECT" operands ", RELAXED, GROUP)", after, returned, \
             stored)
#define FETCH(function, stored) FORMS(function, ", y", "", 2.25F, stored)

/* The runtime also declares the compare-and-exchange functions, but cannot link them. */
static const struct row load_store[] = {FORMS(load, "", "", 2.25F, 2.25F),
                                        FORMS(store, ", y", ", 0", 0, -1.5F),
                                        FETCH(exchange, -1.5F), END};
static const struct row add[] = {FETCH(fetch_add, 0.75F), FETCH(fetch_sub, 3.75F), END};
static const struct row min_max[] = {FETCH(fetch_min, -1.5F), FETCH(fetch_max, 2.25F), END};

static const struct row sigmoid[] = {NEAR(intel_sigmoid, (z), 0.62246F), END};
/* A failed assertion may end the launch in any way, so this one holds. */
static const struct row assertion[] = {EXACT(holds, CHECKED(x > y, z), 0.5F), END};
static const struct row arithmetic[] = {
    EXACT(by_work_item, x *get_local_id(0) + y - in[0] * get_global_id(0), -1.5F), END};

#define BFLOAT "cl_intel_bfloat16", "intel_bfloat"
#define FEATURE(space, rows) "__opencl_c_intel_bfloat_" #space "_atomic_" #rows " "
#define ATOMICS(space, rows)                                                                       \
    {                                                                                              \
        "bfloat16_" #space "_" #rows, BFLOAT, "-DSPACE=__" #space " -DCELLS=" #space, rows,        \
            FEATURE(space, rows), false                                                            \
    }
#define ALL_ATOMICS(rows)                                                                          \
    ATOMICS(global, rows), ATOMICS(local, rows),                                                   \
    {                                                                                              \
        "bfloat16_generic_" #rows, BFLOAT, "-DSPACE=__generic -DCELLS=global", rows,               \
            FEATURE(global, rows) FEATURE(local, rows) "__opencl_c_generic_address_space ", false  \
    }
#define SIGMOID(name, type)                                                                        \
    {                                                                                              \
        "sigmoid_" name, "cl_intel_sigmoid", type, "-DSIGMOID", sigmoid, "", true                  \
    }
#define HINT(length)                                                                               \
    {                                                                                              \
        "vector_length_hint_" #length, "cl_intel_vec_len_hint", "float", "-DHINT=" #length,        \
            arithmetic, "", false                                                                  \
    }

static const struct family {
    const char *name, *extension, *type, *options;
    const struct row *rows;
    const char *features; /* that it needs, each followed by a space */
    bool has_vectors;
} families[] = {
    {"bfloat16", BFLOAT, "", math, "", true},
    {"bfloat16_sub_groups", BFLOAT, "-DSUB_GROUPS", sub_groups, "__opencl_c_subgroups ", false},
    ALL_ATOMICS(load_store),
    ALL_ATOMICS(add),
    ALL_ATOMICS(min_max),
    SIGMOID("float", "float"),
    SIGMOID("half", "half"),
    SIGMOID("bfloat16", "intel_bfloat"),
    {"assert", "cl_intel_devicelib_assert", "float", "-DASSERT", assertion,
     "__opencl_c_generic_address_space ", false},

    HINT(1),
    HINT(4),
    HINT(8),
    HINT(16),
};

static void require_features(const char *features)
{
    for (const char *end; (end = strchr(features, ' ')); features = end + 1)
        ocl_require_feature(ocl_format("%.*s", (int)(end - features), features));
}

static void check_row(const struct row *row, const float *out, size_t items, size_t width)
{
    const double tolerance = row->inexact ? fabsf(row->expected) / 64 : 0;

    OCL_CHECK("%s", row->name) {
        ocl_trying("%s", row->expression);
        OCL_ASSERT_EACH_NEAR_2D(lane, width, item, items, out[item * LANES + lane], row->expected,
                                tolerance);
    }
}

static void builtin_vendor(void)
{
    const struct family *family = ocl_axis_row("family");
    const size_t width = ocl_has_axis("width") ? ocl_axis_value("width") : 1;
    struct ocl_text rows = {0};
    size_t count = 0;

    ocl_require_extension(family->extension);
    require_features(family->features);
    for (; family->rows[count].name; count++)
        ocl_append(&rows, " ROW(%s)", family->rows[count].expression);
    ocl_build(ocl_format("#define ROWS %s\n%s", rows.chars, ocl_kernel_source("builtin_vendor.cl")),
              ocl_format("%s -DTYPE=%s -DWIDTH=%zu %s", ocl_require_language_2(), family->type,
                         width, family->options));
    ocl_kernel("builtin_vendor");

    const size_t items = globals[0] = locals[0] = ocl_fit_group(ITEMS);
    buf[0] = ocl_output_buffer(count * items * LANES * sizeof(float));
    buf[1] = ocl_input_buffer(inputs, sizeof inputs);
    buf[2] = ocl_output_buffer(items * sizeof(float));
    OCL_ARGS(buf[0], buf[1], buf[2]);
    OCL_SET_ARG(3, items * sizeof(float), NULL);
    OCL_NDRANGE(1);

    const float *out = ocl_read(buf[0]);
    for (size_t i = 0; i < count; i++)
        check_row(&family->rows[i], out + i * items * LANES, items, width);
}

OCL_CASE(builtin_vendor,
         "Calls each built-in of Intel's bfloat16, sigmoid and assertion extensions.")
{
    OCL_AXIS(family, families) {
        const char *covers = ocl_format("%s%s", family->features, family->extension);

        if (!family->has_vectors)
            OCL_UTEST("{family}", .covers = covers);
        else
            OCL_AXIS_NUMBERS(width, 1, 2, 3, 4, 8, 16)
                if (width < 16 || family->rows != math) /* its comparisons crash that compiler */
                    OCL_UTEST("{family}_{width}", .covers = covers,
                              .slow = width != 1 && width != 4);
    }
}

OCL_CLAUSE("OpenCL C, Built-in Functions")
