/* The operators and built-in functions of a tree: only those whose result OpenCL C fixes to the
 * last bit. */
#include "tree.h"

enum {
    INTEGERS = OCL_INTEGERS,
    UNSIGNED = OCL_INTEGERS & ~OCL_SIGNED_INTEGERS,
    REALS = OCL_FLOATS,
    NUMBERS = INTEGERS | REALS,
};

const struct operation_row ocl_tree_operations[] = {
    [ADD] = {"($0 + $1)", NUMBERS, 8},
    [SUBTRACT] = {"($0 - $1)", NUMBERS, 5},
    [MULTIPLY] = {"($0 * $1)", NUMBERS, 5},
    [DIVIDE] = {"($0 / $1)", INTEGERS | 1 << OCL_DOUBLE, 1},
    [REMAINDER] = {"($0 % $1)", INTEGERS, 1},
    [NEGATE] = {"(-$0)", NUMBERS, 3},
    [AND] = {"($0 & $1)", INTEGERS, 2},
    [OR] = {"($0 | $1)", INTEGERS, 2},
    [XOR] = {"($0 ^ $1)", INTEGERS, 4},
    [INVERT] = {"(~$0)", INTEGERS, 1},
    [SHIFT_LEFT] = {"($0 << $1)", UNSIGNED, 2},
    [SHIFT_RIGHT] = {"($0 >> $1)", INTEGERS, 2},
    [MINIMUM] = {"min($0, $1)", INTEGERS, 1},
    [MAXIMUM] = {"max($0, $1)", INTEGERS, 1},
    [ROTATE] = {"rotate($0, $1)", UNSIGNED, 1},
    [MULTIPLY_HIGH] = {"mul_hi($0, $1)", UNSIGNED, 1},
    [POPCOUNT] = {"popcount($0)", INTEGERS, 1},
    [LEADING_ZEROS] = {"clz($0)", INTEGERS, 1},
    [ADD_SATURATED] = {"add_sat($0, $1)", INTEGERS, 1},
    [BIT_SELECT] = {"bitselect($0, $1, $2)", INTEGERS, 1},
    [FUSED] = {"fma($0, $1, $2)", REALS, 5},
    [ABSOLUTE] = {"fabs($0)", REALS, 1},
    [FLOOR] = {"floor($0)", REALS, 1},
    [REAL_MINIMUM] = {"fmin($0, $1)", REALS, 1},
    [REAL_MAXIMUM] = {"fmax($0, $1)", REALS, 1},
    [COPY_SIGN] = {"copysign($0, $1)", REALS, 1},
    [CHOOSE_BY_LANE] = {"($0 < $1 ? $2 : $0)", NUMBERS, 1},
    [CHOOSE] = {"($2 ? $0 : $1)", NUMBERS, 2},
    [LESS] = {.text = "($0 < $1)"},
    [AT_MOST] = {.text = "($0 <= $1)"},
    [GREATER] = {.text = "($0 > $1)"},
    [EQUAL] = {.text = "($0 == $1)"},
    [UNEQUAL] = {.text = "($0 != $1)"},
    [BOTH] = {.text = "($0 && $1)"},
    [EITHER] = {.text = "($0 || $1)"},
};

/* No product or sum of such numbers is subnormal or infinite, even in a float. */
bool ocl_tree_is_tame(ocl_real number)
{
    return number == 0 || (fabsl(number) >= 0x1p-30 && fabsl(number) <= 0x1p30);
}

static bool holds(enum operation operation, ocl_real x, ocl_real y)
{
    const bool outcomes[] = {
        [LESS] = x < y,     [AT_MOST] = x <= y,        [GREATER] = y < x,          [EQUAL] = x == y,
        [UNEQUAL] = x != y, [BOTH] = x != 0 && y != 0, [EITHER] = x != 0 || y != 0};
    return outcomes[operation];
}

/* A float's sum or product is rounded twice here, which a double has enough bits to bear. */
static double real_result(enum operation operation, bool is_float, double x, double y, double z)
{
    switch (operation) {
    case ADD:
        return x + y;
    case SUBTRACT:
        return x - y;
    case MULTIPLY:
        return x * y;
    case DIVIDE:
        return x / y;
    case NEGATE:
        return -x;
    case FUSED:
        return is_float ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z);
    case ABSOLUTE:
        return fabs(x);
    case FLOOR:
        return floor(x);
    case REAL_MINIMUM:
        return fmin(x, y);
    case REAL_MAXIMUM:
        return fmax(x, y);
    default:
        return copysign(x, y);
    }
}

static bool operate_on_reals(const struct ocl_tree *tree, enum operation operation,
                             struct value_type type, const uint64_t *operands, uint64_t *result)
{
    const bool is_float = type.scalar == &ocl_types[OCL_FLOAT];
    const double x = (double)ocl_from_bits(type.scalar, operands[0]);
    const double y = (double)ocl_from_bits(type.scalar, operands[1]);
    double number =
        real_result(operation, is_float, x, y, (double)ocl_from_bits(type.scalar, operands[2]));
    number = is_float ? (float)number : number;
    /* A compiler may fuse a product with a later sum, which only an exact one does not notice. */
    if (operation == MULTIPLY && !tree->forbids_contraction && fma(x, y, -number) != 0)
        return false;
    if ((operation == REAL_MINIMUM || operation == REAL_MAXIMUM) && x == y &&
        operands[0] != operands[1])
        return false;
    *result = ocl_to_bits(type.scalar, number);
    return ocl_tree_is_tame(number);
}

static uint64_t bits_result(enum operation operation, struct value_type type, uint64_t x,
                            uint64_t y, uint64_t z)
{
    const int bits = 8 * (int)type.scalar->size, count = (int)(y % bits);
    const uint64_t own_bits = x & ocl_bit_mask(type.scalar);
    switch (operation) {
    case AND:
        return x & y;
    case OR:
        return x | y;
    case XOR:
        return x ^ y;
    case INVERT:
        return ~x;
    case SHIFT_LEFT:
        return x << count;
    case SHIFT_RIGHT:
        return is_signed(type) ? (uint64_t)((int64_t)x >> count) : x >> count;
    case ROTATE:
        return count ? x << count | x >> (bits - count) : x;
    case MULTIPLY_HIGH:
        return (uint64_t)((unsigned __int128)x * y >> bits);
    case POPCOUNT:
        return __builtin_popcountll(own_bits);
    case LEADING_ZEROS:
        return own_bits ? __builtin_clzll(own_bits) - (64 - bits) : bits;
    default:
        return (x & ~z) | (y & z);
    }
}

static __int128 whole_result(enum operation operation, __int128 x, __int128 y)
{
    switch (operation) {
    case SUBTRACT:
        return x - y;
    case MULTIPLY:
        return (__int128)((unsigned __int128)x * (unsigned __int128)y);
    case DIVIDE:
        return x / y;
    case REMAINDER:
        return x % y;
    case NEGATE:
        return -x;
    case MINIMUM:
        return x < y ? x : y;
    case MAXIMUM:
        return x < y ? y : x;
    default:
        return x + y;
    }
}

static bool operate_on_integers(enum operation operation, struct value_type type,
                                const uint64_t *operands, uint64_t *result)
{
    /* An int takes longer shifts than the type that was promoted to it. */
    if ((operation == SHIFT_LEFT || operation == SHIFT_RIGHT) && is_promoted(type) &&
        operands[1] >= 8 * type.scalar->size)
        return false;
    if (operation > NEGATE && operation != MINIMUM && operation != MAXIMUM &&
        operation != ADD_SATURATED) {
        *result = bits_result(operation, type, operands[0], operands[1], operands[2]);
        return true;
    }
    const __int128 x = is_signed(type) ? (__int128)(int64_t)operands[0] : operands[0];
    const __int128 y = is_signed(type) ? (__int128)(int64_t)operands[1] : operands[1];
    if ((operation == DIVIDE || operation == REMAINDER) &&
        (y == 0 || (y == -1 && x == (__int128)type.scalar->lowest)))
        return false;
    __int128 number = whole_result(operation, x, y);
    if (operation == ADD_SATURATED)
        number = (__int128)ocl_saturate(type.scalar, (ocl_real)number);
    *result = (uint64_t)number;
    if (is_signed(type))
        return number == (int64_t)ocl_tree_lane(type, *result);
    return !is_promoted(type) || number <= INT32_MAX;
}

bool ocl_tree_operate(const struct ocl_tree *tree, enum operation operation, struct value_type type,
                      const uint64_t operands[MAX_OPERANDS], uint64_t *result)
{
    if (operation >= CHOOSE_BY_LANE) {
        const ocl_real x = ocl_from_bits(type.scalar, operands[0]);
        const ocl_real y = ocl_from_bits(type.scalar, operands[1]);
        *result = operation == CHOOSE_BY_LANE ? operands[x < y ? 2 : 0]
                  : operation == CHOOSE       ? operands[operands[2] ? 0 : 1]
                                              : holds(operation, x, y);
        return true;
    }
    if (is_real(type))
        return operate_on_reals(tree, operation, type, operands, result);
    const bool is_defined = operate_on_integers(operation, type, operands, result);
    *result = ocl_tree_lane(type, *result);
    return is_defined;
}
