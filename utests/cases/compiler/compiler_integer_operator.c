/* The model computes in 128 bits, where nothing that is checked overflows. */
#include "operators.h"

typedef __int128 wide;

/* The family, the device's expression and the host's. c is a divisor that suits a. */
#define OPERATIONS(X)                                                                              \
    X(ARITHMETIC, "a + b", a + b)                                                                  \
    X(ARITHMETIC, "a - b", a - b)                                                                  \
    X(ARITHMETIC, "a * b", (wide)((unsigned __int128)a * b))                                       \
    X(ARITHMETIC, "-a", -a)                                                                        \
    X(ARITHMETIC, "(T)5 - a * (T)9", fits(type, a * 9) ? 5 - a * 9 : a * 9)                        \
    X(ARITHMETIC, "t = a & (T)15, t++, ++t", (a & 15) + 2)                                         \
    X(DIVISION, "a / c", a / c)                                                                    \
    X(DIVISION, "a % c", a % c)                                                                    \
    X(DIVISION, "a / (T)7", a / 7)                                                                 \
    X(DIVISION, "a % (T)8", a % 8)                                                                 \
    X(SHIFT, "a << b", (wide)((unsigned __int128)a << (b & shift_mask)))                           \
    X(SHIFT, "a >> b", a >> (b & shift_mask))                                                      \
    X(SHIFT, "t = a, t >>= (T)75", a >> (75 & shift_mask))                                         \
    X(BITWISE, "(a & b) ^ (~a | c)", (a & b) ^ (~a | c))                                           \
    X(BITWISE, "a ? b : c", (vector ? a >> (8 * type->size - 1) : a) ? b : c)                      \
    X(TRUTH, "a < b", a < b)                                                                       \
    X(TRUTH, "a >= b", a >= b)                                                                     \
    X(TRUTH, "a == b", a == b)                                                                     \
    X(TRUTH, "a > (T)7", a > 7)                                                                    \
    X(TRUTH, "a && b", a != 0 && b != 0)                                                           \
    X(TRUTH, "!a || a != c", a == 0 || a != c)

#define AS_OPERATION(family, text, value) {family, text},
static const struct operation operations[] = {OPERATIONS(AS_OPERATION)};

static wide value_of(const struct element_type *type, uint64_t bits)
{
    const int spare = 64 - 8 * type->size;
    return type->is_signed ? (wide)((int64_t)(bits << spare) >> spare) : bits << spare >> spare;
}

/* Unsigned arithmetic wraps around; signed arithmetic must not overflow. */
static bool fits(const struct element_type *type, wide value)
{
    return !type->is_signed || value == value_of(type, value);
}

/* Every pair of edge values, then random ones of every magnitude. */
static void choose(const struct element_type *type, size_t index, uint64_t operands[OPERANDS])
{
    const uint64_t bits = 8 * type->size, top = (uint64_t)1 << (bits - 1);
    const uint64_t edges[] = {0,       1,   2,       7,        -1,   -2,       -7, -8, top - 1,
                              top + 1, top, top / 2, bits - 1, bits, bits + 1, 32, 33};
    const size_t count = OCL_COUNT(edges);
    for (int k = 0; k < 2; k++) {
        const uint64_t random = ocl_random();
        operands[k] = value_of(type, random) >> ocl_random_below(bits);
    }
    if (index < count * count) {
        operands[0] = edges[index / count];
        operands[1] = edges[index % count];
    }
    const wide a = value_of(type, operands[0]), b = value_of(type, operands[1]);
    operands[2] = b != 0 && fits(type, a / b) ? b : 3;
}

static bool model(const struct element_type *type, bool vector, size_t operation,
                  const uint64_t operands[OPERANDS], uint64_t *result)
{
    static const struct element_type promoted = {"int", 4, true, false};
    const wide a = value_of(type, operands[0]), b = value_of(type, operands[1]);
    const wide c = value_of(type, operands[2]);
    if (!vector && type->size < promoted.size)
        type = &promoted;
    const int shift_mask = 8 * type->size - 1;
#define AS_VALUE(family, text, value) value,
    const wide values[] = {OPERATIONS(AS_VALUE)};

    const enum family family = operations[operation].family;
    *result = family == TRUTH && vector ? -values[operation] : values[operation];
    return family != ARITHMETIC || fits(type, values[operation]);
}

static const struct operator_table table = {operations, OCL_COUNT(operations), choose, model};

static void compiler_integer_operator(void)
{
    operators_check(&table);
}

OCL_CASE(compiler_integer_operator, "Operators on integers and integer vectors of every width.")
{
    for (size_t t = 0; t < ELEMENT_TYPES; t++)
        if (!element_types[t].is_float)
            operators_declare(&table, &element_types[t]);
}
