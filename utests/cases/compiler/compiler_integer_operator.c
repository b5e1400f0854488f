/* The model computes in 128 bits, where nothing that is checked overflows. */
#include "utests/lib/operators.h"

typedef __int128 wide;

/* The family, the name, the device's expression and the host's. c is a divisor that suits a. */
#define OPERATORS(X)                                                                               \
    X(arithmetic, add, "a + b", a + b)                                                             \
    X(arithmetic, subtract, "a - b", a - b)                                                        \
    X(arithmetic, multiply, "a * b", (wide)((unsigned __int128)a * b))                             \
    X(arithmetic, negate, "-a", -a)                                                                \
    X(arithmetic, constants, "(T)5 - a * (T)9", fits(type, a * 9) ? 5 - a * 9 : a * 9)             \
    X(arithmetic, increment, "t = a & (T)15, t++, ++t", (a & 15) + 2)                              \
    X(division, divide, "a / c", a / c)                                                            \
    X(division, remainder, "a % c", a % c)                                                         \
    X(division, divide_by_7, "a / (T)7", a / 7)                                                    \
    X(division, remainder_by_8, "a % (T)8", a % 8)                                                 \
    X(shift, left, "a << b", (wide)((unsigned __int128)a << (b & shift_mask)))                     \
    X(shift, right, "a >> b", a >> (b & shift_mask))                                               \
    X(shift, right_by_75, "t = a, t >>= (T)75", a >> (75 & shift_mask))                            \
    X(bitwise, mixture, "(a & b) ^ (~a | c)", (a & b) ^ (~a | c))                                  \
    X(bitwise, conditional, "a ? b : c", (vector ? a >> shift_mask : a) ? b : c)                   \
    X(truth, less, "a < b", a < b)                                                                 \
    X(truth, greater_or_equal, "a >= b", a >= b)                                                   \
    X(truth, equal, "a == b", a == b)                                                              \
    X(truth, greater_than_7, "a > (T)7", a > 7)                                                    \
    X(truth, logical_and, "a && b", a != 0 && b != 0)                                              \
    X(truth, logical_or, "!a || a != c", a == 0 || a != c)

#define AS_ROW(family, name, text, value) {#family, #name, text},
#define AS_VALUE(family, name, text, value) value,
static const struct ocl_operator operators[] = {OPERATORS(AS_ROW)};

/* Unsigned arithmetic wraps around; signed arithmetic must not overflow. */
static bool fits(const struct ocl_type *type, wide value)
{
    return type->lowest == 0 || (value >= (wide)type->lowest && value <= (wide)type->highest);
}

/* Every pair of edge values, then random ones of every magnitude. */
static struct ocl_operands choose(const struct ocl_type *type, size_t index)
{
    const uint64_t bits = 8 * type->size, top = (uint64_t)1 << (bits - 1);
    const uint64_t edges[] = {0,       1,   2,       7,        -1,   -2,       -7, -8, top - 1,
                              top + 1, top, top / 2, bits - 1, bits, bits + 1, 32, 33};
    const size_t count = OCL_COUNT(edges);
    const bool edge = index < count * count;
    wide pair[2];
    for (int k = 0; k < 2; k++) {
        pair[k] =
            ocl_from_bits(type, edge ? edges[k ? index % count : index / count] : ocl_random());
        pair[k] >>= edge ? 0 : ocl_random_below(bits);
    }
    const wide a = pair[0], b = pair[1], c = b != 0 && fits(type, a / b) ? b : 3;
    return (struct ocl_operands){type, a, b, c, edge};
}

static enum ocl_lane_class model(size_t row, struct ocl_operands x, bool vector, uint64_t *result)
{
    const bool promoted = !vector && x.type->size < sizeof(cl_int);
    const struct ocl_type *type = promoted ? &ocl_types[OCL_INT] : x.type;
    const int shift_mask = 8 * type->size - 1;
    const wide a = x.a, b = x.b, c = x.c, values[] = {OPERATORS(AS_VALUE)};
    *result = vector && strcmp(operators[row].family, "truth") == 0 ? -values[row] : values[row];
    if (strcmp(operators[row].family, "arithmetic") == 0 && !fits(type, values[row]))
        return OCL_OPEN_LANE;
    return x.edge ? OCL_EDGE_LANE : OCL_ORDINARY_LANE;
}

static const struct ocl_operator_table table = {operators, OCL_COUNT(operators), choose, model};

static void compiler_integer_operator(void)
{
    ocl_check_operators(&table);
}

OCL_CASE(compiler_integer_operator, "Operators on integers and integer vectors of every width.")
{
    ocl_declare_operators(&table, OCL_INTEGERS);
}

OCL_CLAUSE("OpenCL C, Operators")
