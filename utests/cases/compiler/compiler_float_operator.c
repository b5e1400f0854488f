/* The model computes in double, which rounds a sum or product of floats as float itself would.
 * Only halves are ever subnormal here, and those are open on a device that may flush them. */
#include "utests/lib/operators.h"

#include <fenv.h>

/* The family, the name, the device's expression and the host's. */
#define OPERATORS(X)                                                                               \
    X(arithmetic, add, "a + b", a + b)                                                             \
    X(arithmetic, subtract, "a - b", a - b)                                                        \
    X(arithmetic, multiply, "a * b", product)                                                      \
    X(arithmetic, negate, "-a", -a)                                                                \
    X(arithmetic, multiply_add, "a * b + c", product + c)                                          \
    X(arithmetic, add_subtract, "(a + b) - a", rounded(steps, a + b) - a)                          \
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

/* What a device is allowed for its halves, and in the embedded profile for its floats. */
static bool rounds_to_zero, lacks_inf_and_nan, zero_may_be_positive, flushes;

static double rounded(const struct ocl_type *type, double value)
{
    if (type == &ocl_types[OCL_HALF])
        return ocl_round_to(type, value, rounds_to_zero ? OCL_RTZ : OCL_RTE);
    return ocl_from_bits(type, ocl_to_bits(type, value));
}

/* Every pair of edge values, then random ones. c cancels the product unless the two are fused. */
static struct ocl_operands choose(const struct ocl_type *type, size_t index)
{
    const bool is_half = type == &ocl_types[OCL_HALF];
    const double whole = is_half ? 0x1p11 : 0x1p24, huge = is_half ? 0x1p15 : 0x1p53;
    const double lowest = fmax(type->lowest, -FLT_MAX);
    const double edges[] = {0.0,  -0.0,   1,        -1,        0.1, 1 / 3.0,  whole,
                            huge, lowest, INFINITY, -INFINITY, NAN, 1 / whole};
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

static enum ocl_lane_class class_of(const struct ocl_type *type, double value)
{
    if ((lacks_inf_and_nan && !(fabs(value) < type->highest)) ||
        (flushes && value != 0 && fabs(value) < type->smallest_normal))
        return OCL_OPEN_LANE;
    if (!isfinite(value))
        return isnan(value) ? OCL_NAN_LANE : OCL_INFINITE_LANE;
    return value == 0 && signbit(value) ? OCL_NEGATIVE_ZERO_LANE : OCL_ORDINARY_LANE;
}

/* `steps` is the type in which results within the expression are kept. */
static double evaluate(size_t row, struct ocl_operands x, const struct ocl_type *steps)
{
    fesetround(rounds_to_zero ? FE_TOWARDZERO : FE_TONEAREST);
    const volatile double a = x.a, b = x.b, c = x.c; /* so that the arithmetic follows that call */
    const double product = rounded(steps, a * b), values[] = {OPERATORS(AS_VALUE)};
    const double right = rounded(x.type, values[row]);
    fesetround(FE_TONEAREST);
    return right;
}

static bool is_same(const struct ocl_type *type, uint64_t bits, double right)
{
    if (isnan(right))
        return isnan(ocl_from_bits(type, bits));
    return bits == ocl_to_bits(type, right) || (zero_may_be_positive && !right && !bits);
}

static enum ocl_lane_class model(size_t row, struct ocl_operands x, bool vector, uint64_t *result)
{
    const double right = evaluate(row, x, x.type);
    /* A device may compute with halves as floats. */
    const bool also_right = is_same(x.type, *result, right) ||
                            (x.type == &ocl_types[OCL_HALF] &&
                             is_same(x.type, *result, evaluate(row, x, &ocl_types[OCL_FLOAT])));
    if (strcmp(operators[row].family, "truth") == 0)
        *result = (int64_t)right * (vector ? -1 : 1);
    else if (!also_right)
        *result = ocl_to_bits(x.type, right);

    size_t lane = ocl_max(x.edge ? OCL_EDGE_LANE : OCL_ORDINARY_LANE, class_of(x.type, right));
    for (const char *letter = operators[row].text; *letter; letter++)
        if (strchr("abc", *letter))
            lane = ocl_max(lane, class_of(x.type, *letter == 'a'   ? x.a
                                                  : *letter == 'b' ? x.b
                                                                   : x.c));
    /* Within the expression, too, a result may be flushed. */
    if (flushes && (class_of(x.type, x.a * x.b) == OCL_OPEN_LANE ||
                    class_of(x.type, x.a + x.b) == OCL_OPEN_LANE))
        return OCL_OPEN_LANE;
    return lane;
}

static const struct ocl_operator_table table = {operators, OCL_COUNT(operators), choose, model};

static void compiler_float_operator(void)
{
    const struct ocl_type *type = ocl_axis_row("type");
    const bool is_half = type == &ocl_types[OCL_HALF];
    const bool relaxed = is_half || (ocl_is_embedded() && type == &ocl_types[OCL_FLOAT]);

    ocl_require_type(type);
    const cl_device_fp_config config =
        ocl_device_number(is_half ? CL_DEVICE_HALF_FP_CONFIG : CL_DEVICE_SINGLE_FP_CONFIG);
    rounds_to_zero = relaxed && !(config & CL_FP_ROUND_TO_NEAREST);
    lacks_inf_and_nan = relaxed && !(config & CL_FP_INF_NAN);
    zero_may_be_positive = relaxed && ocl_is_embedded();
    flushes = is_half && !(config & CL_FP_DENORM);
    ocl_check_operators(&table);
}

OCL_CASE(compiler_float_operator, "Operators on floating-point numbers and vectors of every width.")
{
    ocl_declare_operators(&table, OCL_ALL_FLOATS);
}

OCL_CLAUSE("OpenCL C, Operators")
