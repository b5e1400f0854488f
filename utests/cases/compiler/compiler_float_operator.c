/* The model computes in double, which rounds a sum or product of floats as float itself would.
 * No operand or result is subnormal, since a device may flush those. */
#include "operators.h"

/* The family, the device's expression and the host's. */
#define OPERATIONS(X)                                                                              \
    X(ARITHMETIC, "a + b", a + b)                                                                  \
    X(ARITHMETIC, "a - b", a - b)                                                                  \
    X(ARITHMETIC, "a * b", product)                                                                \
    X(ARITHMETIC, "-a", -a)                                                                        \
    X(ARITHMETIC, "a * b + c", product + c)                                                        \
    X(ARITHMETIC, "(a + b) - a", rounded(type, a + b) - a)                                         \
    X(ARITHMETIC, "a + (T)0", a + 0.0)                                                             \
    X(ARITHMETIC, "a * (T)0", a * 0.0)                                                             \
    X(ARITHMETIC, "a < b ? a : c", a < b ? a : c)                                                  \
    X(TRUTH, "a < b", a < b)                                                                       \
    X(TRUTH, "a <= b", a <= b)                                                                     \
    X(TRUTH, "!(a > b)", !(a > b))                                                                 \
    X(TRUTH, "a == b", a == b)                                                                     \
    X(TRUTH, "a != b", a != b)                                                                     \
    X(TRUTH, "a != a", isnan(a) != 0)                                                              \
    X(TRUTH, "!a", a == 0)                                                                         \
    X(TRUTH, "a && b", a != 0 && b != 0)

#define AS_OPERATION(family, text, value) {family, text},
static const struct operation operations[] = {OPERATIONS(AS_OPERATION)};

union number {
    uint64_t bits;
    double as_double;
    float as_float;
};

static double value_of(const struct element_type *type, uint64_t bits)
{
    const union number number = {bits};
    return type->size == sizeof(float) ? number.as_float : number.as_double;
}

static uint64_t bits_of(const struct element_type *type, double value)
{
    union number number = {0};
    if (type->size == sizeof(float))
        number.as_float = (float)value;
    else
        number.as_double = value;
    return number.bits;
}

/* Volatile keeps the host's compiler from fusing this rounding with the next. */
static double rounded(const struct element_type *type, double value)
{
    const volatile uint64_t bits = bits_of(type, value);
    return value_of(type, bits);
}

/* Every pair of edge values, then random ones. c cancels the product unless the two are fused. */
static void choose(const struct element_type *type, size_t index, uint64_t operands[OPERANDS])
{
    static const double edges[] = {0.0,    -0.0,     1,        -1,        0.1, 1 / 3.0, 0x1p24,
                                   0x1p53, -FLT_MAX, INFINITY, -INFINITY, NAN, 0x1p-24};
    const size_t count = OCL_COUNT(edges);
    for (int k = 0; k < 2; k++) {
        const double random = (double)(int64_t)ocl_random();
        operands[k] = bits_of(type, ldexp(random, (int)ocl_random_below(20) - 70));
    }
    if (index < count * count) {
        operands[0] = bits_of(type, edges[index / count]);
        operands[1] = bits_of(type, edges[index % count]);
    }
    operands[2] = bits_of(type, -value_of(type, operands[0]) * value_of(type, operands[1]));
}

static bool model(const struct element_type *type, bool vector, size_t operation,
                  const uint64_t operands[OPERANDS], uint64_t *result)
{
    const double a = value_of(type, operands[0]), b = value_of(type, operands[1]);
    const double c = value_of(type, operands[2]), product = rounded(type, a * b);
#define AS_VALUE(family, text, value) value,
    const double values[] = {OPERATIONS(AS_VALUE)};

    if (operations[operation].family == TRUTH)
        *result = (int64_t)values[operation] * (vector ? -1 : 1);
    else
        *result = bits_of(type, values[operation]);
    return !isnan(values[operation]); /* whose bits are the device's choice */
}

static const struct operator_table table = {operations, OCL_COUNT(operations), choose, model};

static void compiler_float_operator(void)
{
    const cl_device_fp_config needed = CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
    if ((ocl_device_number(CL_DEVICE_SINGLE_FP_CONFIG) & needed) != needed)
        ocl_skip("the device lacks infinities, NaNs or rounding to nearest");
    operators_check(&table);
}

OCL_CASE(compiler_float_operator, "Operators on floating-point numbers and vectors of every width.")
{
    for (size_t t = 0; t < ELEMENT_TYPES; t++)
        if (element_types[t].is_float)
            operators_declare(&table, &element_types[t]);
}
