#include "inputs.h"
#include "edges.h"
#include "source.h"

enum { FIXED_FLOATS = 200 * BUILTIN_BLOCK, FIXED_INTEGERS = 50 * BUILTIN_BLOCK };

/* A block's values share a style and a scale: vector code often takes its fast path only if every
 * lane can, and sums cancel only between like magnitudes. */
enum style {
    ANY_BITS,
    NEAR_EDGE,
    EDGE,
    ONE_SCALE,
    UNIT,
    MODERATE,
    WIDE,
    NEAR_TIE,
    FEW_BITS,
    NEAR_ONE,
    NEAR_RIGHT_ANGLE,
    MIXED,
};

struct generator {
    uint64_t state;
    enum style style;
    uint64_t scale;
};

/* SplitMix64. */
static uint64_t next(struct generator *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static int between(struct generator *random, int lowest, int highest)
{
    return lowest + (int)(next(random) % (highest - lowest + 1));
}

/* In [-1, 1). */
static real unit(struct generator *random)
{
    return (int64_t)next(random) * 0x1p-63L;
}

static real scaled(struct generator *random, int lowest, int highest)
{
    const int exponent = between(random, lowest, highest);
    return ldexpl(unit(random), exponent);
}

static real any_edge(struct generator *random, const struct builtin_type *type, size_t first)
{
    const struct builtin_edges *edges = builtin_edges_of(type);
    return edges->values[next(random) % ocl_min(first, edges->count)];
}

static real near(struct generator *random, const struct builtin_type *type, real value)
{
    return isfinite(value) ? value + between(random, -2, 2) * builtin_ulp(type, value) : value;
}

/* Sums of a few powers of two fall on, and just beside, the ties of a narrower type. */
static uint64_t few_bits(struct generator *random, int bits)
{
    uint64_t sum = between(random, -1, 1);

    for (int terms = between(random, 1, 3); terms > 0; terms--)
        sum += 1ULL << between(random, 0, bits - 1);
    return next(random) & 1 ? sum : -sum;
}

static uint64_t random_integer(struct generator *random, const struct builtin_type *type,
                               enum style style)
{
    const int bits = 8 * type->size;
    const int64_t any = next(random);

    switch (style) {
    case ANY_BITS:
        return any;
    case NEAR_EDGE:
    case EDGE:
        return builtin_to_bits(type, any_edge(random, type, SIZE_MAX)) + (any >> 62);
    case ONE_SCALE:
        return any >> (63 - random->scale % bits);
    case UNIT:
    case MODERATE:
        return any >> 59;
    case NEAR_TIE:
    case FEW_BITS:
        return few_bits(random, bits);
    default:
        return any >> between(random, 64 - bits, 63);
    }
}

static real random_float(struct generator *random, const struct builtin_type *type,
                         enum style style)
{
    const int lowest = ilogbl(type->smallest_normal) - type->digits;
    const int highest = ilogbl(type->highest) + 1;

    switch (style) {
    case ANY_BITS:
        return scaled(random, lowest, highest);
    case NEAR_EDGE:
        return near(random, type, any_edge(random, type, SIZE_MAX));
    case EDGE:
        return any_edge(random, type, 1 + random->scale % 24);
    case ONE_SCALE:
        return ldexpl(unit(random), highest - (int)(random->scale % (highest - lowest)));
    case UNIT:
        return unit(random);
    case MODERATE:
        return scaled(random, 1, 10);
    case WIDE:
        return scaled(random, -30, 66);
    case NEAR_TIE:
        return near(random, type, rintl(scaled(random, 1, 18)) / 2);
    case FEW_BITS: {
        const int exponent = between(random, -2 * type->digits, 0);
        return ldexpl((int64_t)few_bits(random, type->digits), exponent);
    }
    case NEAR_ONE: {
        const real offset = scaled(random, -type->digits, 0);
        return copysignl(1 + offset, unit(random));
    }
    default:
        return near(random, type, rintl(scaled(random, 1, 24)) * M_PIl / 2);
    }
}

static real random_value(struct generator *random, const struct builtin_type *type)
{
    const enum style style = random->style == MIXED ? next(random) % MIXED : random->style;

    if (type->digits)
        return builtin_round(type, random_float(random, type, style), BUILTIN_RTE);
    return builtin_from_bits(type, random_integer(random, type, style));
}

static void fill_random(const struct builtin_signature *signature, struct builtin_inputs *inputs,
                        size_t start, size_t end, uint64_t seed)
{
    struct generator random = {.state = seed};

    for (size_t block = start; block < end; block += BUILTIN_BLOCK)
        for (int operand = 0; operand < signature->arity; operand++) {
            if (operand == 0 || next(&random) & 1) {
                random.style = next(&random) % (MIXED + 1);
                random.scale = next(&random);
            }
            for (size_t i = block; i < block + BUILTIN_BLOCK; i++)
                inputs->operands[operand][i] =
                    random_value(&random, signature->operands[operand].type);
        }
}

static size_t edges_to_cross(const struct builtin_signature *signature, int operand)
{
    static const size_t by_arity[] = {0, SIZE_MAX, 62, 16};
    return ocl_min(by_arity[signature->arity],
                   builtin_edges_of(signature->operands[operand].type)->count);
}

static void fill_edges(const struct builtin_signature *signature, struct builtin_inputs *inputs,
                       size_t end)
{
    size_t period = 1;

    for (int operand = 0; operand < signature->arity; operand++) {
        const real *edges = builtin_edges_of(signature->operands[operand].type)->values;
        const size_t count = edges_to_cross(signature, operand);
        for (size_t i = 0; i < end; i++)
            inputs->operands[operand][i] = edges[i / period % count];
        period *= count;
    }
}

static void steer(const struct builtin_signature *signature, struct builtin_inputs *inputs)
{
    real *x = inputs->operands[0], *y = inputs->operands[1], *z = inputs->operands[2];

    for (size_t i = 0; i < inputs->count; i++) {
        struct builtin_call call = {.type = signature->type, .x = x[i], .y = y[i], .z = z[i]};
        signature->function->steer(&call);
        x[i] = call.x;
        y[i] = call.y;
        z[i] = call.z;
    }
}

struct builtin_inputs builtin_make_inputs(const struct builtin_signature *signature)
{
    size_t crossed = 1;
    for (int operand = 0; operand < signature->arity; operand++)
        crossed *= edges_to_cross(signature, operand);
    const size_t edges_end = ocl_round_up(crossed, BUILTIN_BLOCK);
    const size_t fixed_end = edges_end + (signature->type->digits ? FIXED_FLOATS : FIXED_INTEGERS);
    struct builtin_inputs inputs = {.count = fixed_end +
                                             ocl_round_up(ocl_param("inputs"), BUILTIN_BLOCK)};

    /* The kernel indexes its outputs with a uint. */
    if (builtin_output_start(inputs.count, BUILTIN_WIDTH_COUNT) > UINT32_MAX)
        ocl_skip("%zu inputs are more than one launch can take", inputs.count);
    for (int operand = 0; operand < BUILTIN_MAX_OPERANDS; operand++)
        inputs.operands[operand] = ocl_alloc_zeroed(inputs.count * sizeof(real));
    fill_edges(signature, &inputs, edges_end);
    fill_random(signature, &inputs, edges_end, fixed_end, 0);
    fill_random(signature, &inputs, fixed_end, inputs.count, ocl_random());
    if (signature->function->steer)
        steer(signature, &inputs);
    return inputs;
}
