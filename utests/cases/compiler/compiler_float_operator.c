/* The model computes in double, which rounds a sum or product of floats as float itself would.
 * No operand or result is subnormal, since a device may flush those. */
#include "utests/lib/operators.h"

#include <fenv.h>

/* The family, the name, the device's expression and the host's. */
#define OPERATORS(X)                                                                               \
    X(arithmetic, add, "a + b", a + b)                                                             \
    X(arithmetic, subtract, "a - b", a - b)                                                        \
    X(arithmetic, multiply, "a * b", product)                                                      \
    X(arithmetic, negate, "-a", -a)                                                                \
    X(arithmetic, multiply_add, "a * b + c", product + c)                                          \
    X(arithmetic, add_subtract, "(a + b) - a", rounded(x.type, a + b) - a)                         \
    X(arithmetic, add_zero, "a + (T)0", a + 0.0)                                                   \
    X(arithmetic, multiply_by_zero, "a * (T)0", a * 0.0)                                           \
    X(arithmetic, conditional, "a < b ? a : c", a < b ? a : c)                                     \
    X(truth, less, "a < b", a < b)                                                                 \
    X(truth, less_or_equal, "a <= b", a <= b)                                                      \
    X(truth, not_greater, "!(a > b)", !(a > b))                                                    \
    X(truth, equal, "a == b", a == b)                                                              \
    X(truth, unequal, "a != b", a != b)                                                            \
    X(truth, unequal_to_itself, "a != a", isnan(a) != 0)                                           \
    X(truth, logical_not, "!a", a == 0)                                                            \
    X(truth, logical_and, "a && b", a != 0 && b != 0)

#define AS_ROW(family, name, text, value) {#family, #name, text},
#define AS_VALUE(family, name, text, value) value,
static const struct ocl_operator operators[] = {OPERATORS(AS_ROW)};

/* What the embedded profile allows a device's floats. */
static bool rounds_to_zero, lacks_inf_and_nan, zero_may_be_positive;

static double rounded(const struct ocl_type *type, double value)
{
    return ocl_from_bits(type, ocl_to_bits(type, value));
}

/* Every pair of edge values, then random ones. c cancels the product unless the two are fused. */
static struct ocl_operands choose(const struct ocl_type *type, size_t index)
{
    static const double edges[] = {0.0,    -0.0,     1,        -1,        0.1, 1 / 3.0, 0x1p24,
                                   0x1p53, -FLT_MAX, INFINITY, -INFINITY, NAN, 0x1p-24};
    const size_t count = OCL_COUNT(edges);
    const bool edge = index < count * count;
    double pair[2];
    for (int k = 0; k < 2; k++) {
        const double random = ldexp((int64_t)ocl_random(), -70);
        pair[k] = rounded(type, edge ? edges[k ? index % count : index / count]
                                     : ldexp(random, ocl_random_below(20)));
    }
    return (struct ocl_operands){type, pair[0], pair[1], rounded(type, -pair[0] * pair[1]), edge};
}

static enum ocl_lane_class class_of(double value)
{
    if (lacks_inf_and_nan && !(fabs(value) < FLT_MAX))
        return OCL_OPEN_LANE;
    if (!isfinite(value))
        return isnan(value) ? OCL_NAN_LANE : OCL_INFINITE_LANE;
    return value == 0 && signbit(value) ? OCL_NEGATIVE_ZERO_LANE : OCL_ORDINARY_LANE;
}

static enum ocl_lane_class model(size_t row, struct ocl_operands x, bool vector, uint64_t *result)
{
    fesetround(rounds_to_zero ? FE_TOWARDZERO : FE_TONEAREST);
    const volatile double a = x.a, b = x.b, c = x.c; /* so that the arithmetic follows that call */
    const double product = rounded(x.type, a * b), values[] = {OPERATORS(AS_VALUE)};
    const double right = rounded(x.type, values[row]), seen = ocl_from_bits(x.type, *result);
    fesetround(FE_TONEAREST);

    const bool also_right = isnan(right) ? isnan(seen) : zero_may_be_positive && !right && !*result;
    if (strcmp(operators[row].family, "truth") == 0)
        *result = (int64_t)right * (vector ? -1 : 1);
    else if (!also_right)
        *result = ocl_to_bits(x.type, right);

    size_t lane = ocl_max(x.edge ? OCL_EDGE_LANE : OCL_ORDINARY_LANE, class_of(right));
    for (const char *letter = operators[row].text; *letter; letter++)
        if (strchr("abc", *letter))
            lane = ocl_max(lane, class_of(*letter == 'a' ? a : *letter == 'b' ? b : c));
    return lane;
}

static const struct ocl_operator_table table = {operators, OCL_COUNT(operators), choose, model};

static void compiler_float_operator(void)
{
    const bool relaxed = ocl_is_embedded() && ocl_axis_row("type") == &ocl_types[OCL_FLOAT];
    const cl_device_fp_config config = ocl_device_number(CL_DEVICE_SINGLE_FP_CONFIG);
    rounds_to_zero = relaxed && !(config & CL_FP_ROUND_TO_NEAREST);
    lacks_inf_and_nan = relaxed && !(config & CL_FP_INF_NAN);
    zero_may_be_positive = relaxed;
    ocl_check_operators(&table);
}

OCL_CASE(compiler_float_operator, "Operators on floating-point numbers and vectors of every width.")
{
    ocl_declare_operators(&table, OCL_FLOATS);
}

OCL_CLAUSE("OpenCL C, Operators")
