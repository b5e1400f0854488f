#include "utests/lib/builtin_inputs.h"
#include "utests/lib/builtin_edges.h"

enum { FIXED_FLOATS = 200 * OCL_BUILTIN_BLOCK, FIXED_INTEGERS = 50 * OCL_BUILTIN_BLOCK };
/* A sweep has no `inputs` parameter, as it holds the inputs of all its rows at once. */
enum { SEEDED_IN_SWEEP = 5 * OCL_BUILTIN_BLOCK };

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

static uint64_t next(struct generator *random)
{
    return ocl_random_from(&random->state);
}

static int between(struct generator *random, int lowest, int highest)
{
    return lowest + (int)(next(random) % (highest - lowest + 1));
}

/* In [-1, 1). */
static ocl_real unit(struct generator *random)
{
    return (int64_t)next(random) * 0x1p-63L;
}

static ocl_real scaled(struct generator *random, int lowest, int highest)
{
    const int exponent = between(random, lowest, highest);
    return ldexpl(unit(random), exponent);
}

static ocl_real any_edge(struct generator *random, const struct ocl_type *type, size_t first)
{
    const struct ocl_edges *edges = ocl_edges_of(type);
    return edges->values[next(random) % ocl_min(first, edges->count)];
}

static ocl_real near(struct generator *random, const struct ocl_type *type, ocl_real value)
{
    return isfinite(value) ? value + between(random, -2, 2) * ocl_ulp(type, value) : value;
}

/* Sums of a few powers of two fall on, and just beside, the ties of a narrower type. */
static uint64_t few_bits(struct generator *random, int bits)
{
    uint64_t sum = between(random, -1, 1);

    for (int terms = between(random, 1, 3); terms > 0; terms--)
        sum += 1ULL << between(random, 0, bits - 1);
    return next(random) & 1 ? sum : -sum;
}

static uint64_t random_integer(struct generator *random, const struct ocl_type *type,
                               enum style style)
{
    const int bits = 8 * type->size;
    const int64_t any = next(random);

    switch (style) {
    case ANY_BITS:
        return any;
    case NEAR_EDGE:
    case EDGE:
        return ocl_to_bits(type, any_edge(random, type, SIZE_MAX)) + (any >> 62);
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

static ocl_real random_float(struct generator *random, const struct ocl_type *type,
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
        const ocl_real offset = scaled(random, -type->digits, 0);
        return copysignl(1 + offset, unit(random));
    }
    default:
        return near(random, type, rintl(scaled(random, 1, 24)) * M_PIl / 2);
    }
}

static ocl_real random_value(struct generator *random, const struct ocl_type *type)
{
    const enum style style = random->style == MIXED ? next(random) % MIXED : random->style;

    if (type->digits)
        return ocl_round_to(type, random_float(random, type, style), OCL_RTE);
    return ocl_from_bits(type, random_integer(random, type, style));
}

static void fill_random(const struct ocl_signature *signature, struct ocl_builtin_inputs *inputs,
                        size_t start, size_t end, uint64_t seed)
{
    struct generator random = {.state = seed};

    for (size_t block = start; block < end; block += OCL_BUILTIN_BLOCK)
        for (int operand = 0; operand < signature->arity; operand++) {
            if (operand == 0 || next(&random) & 1) {
                random.style = next(&random) % (MIXED + 1);
                random.scale = next(&random);
            }
            for (size_t i = block; i < block + OCL_BUILTIN_BLOCK; i++)
                inputs->operands[operand][i] =
                    random_value(&random, signature->operands[operand].type);
        }
}

static size_t edges_to_cross(const struct ocl_signature *signature, int operand)
{
    static const size_t by_arity[] = {0, SIZE_MAX, 62, 16};
    return ocl_min(by_arity[signature->arity],
                   ocl_edges_of(signature->operands[operand].type)->count);
}

static void fill_edges(const struct ocl_signature *signature, struct ocl_builtin_inputs *inputs,
                       size_t end)
{
    size_t period = 1;

    for (int operand = 0; operand < signature->arity; operand++) {
        const ocl_real *edges = ocl_edges_of(signature->operands[operand].type)->values;
        const size_t count = edges_to_cross(signature, operand);
        for (size_t i = 0; i < end; i++)
            inputs->operands[operand][i] = edges[i / period % count];
        period *= count;
    }
}

static void steer(const struct ocl_signature *signature, struct ocl_builtin_inputs *inputs)
{
    struct ocl_builtin_call call = {.type = signature->type};
    ocl_real *const operands[] = {&call.x, &call.y, &call.z};

    for (size_t i = 0; i < inputs->count; i++) {
        for (int k = 0; k < signature->arity; k++)
            *operands[k] = inputs->operands[k][i];
        signature->function->steer(&call);
        for (int k = 0; k < signature->arity; k++)
            inputs->operands[k][i] = *operands[k];
    }
}

struct ocl_builtin_inputs ocl_builtin_make_inputs(const struct ocl_signature *signature)
{
    size_t crossed = 1;
    for (int operand = 0; operand < signature->arity; operand++)
        crossed *= edges_to_cross(signature, operand);
    const size_t edges_end = ocl_round_up(crossed, OCL_BUILTIN_BLOCK);
    const struct ocl_type *half = &ocl_types[OCL_HALF];
    const bool every_half =
        signature->type == half && signature->arity == 1 && signature->operands[0].type == half;
    const size_t fixed_end = edges_end + (every_half ? ocl_round_up(1 << 16, OCL_BUILTIN_BLOCK)
                                          : signature->type->digits ? FIXED_FLOATS
                                                                    : FIXED_INTEGERS);
    const size_t seeded = ocl_round_up(signature->in_sweep ? SEEDED_IN_SWEEP : ocl_param("inputs"),
                                       OCL_BUILTIN_BLOCK);
    struct ocl_builtin_inputs inputs = {.count = fixed_end + seeded, .seeded = seeded};

    for (int operand = 0; operand < signature->arity; operand++)
        inputs.operands[operand] = ocl_alloc(inputs.count * sizeof(ocl_real));
    fill_edges(signature, &inputs, edges_end);
    if (every_half)
        for (size_t i = edges_end; i < fixed_end; i++)
            inputs.operands[0][i] = ocl_from_bits(half, (uint16_t)i);
    else
        fill_random(signature, &inputs, edges_end, fixed_end, 0);
    fill_random(signature, &inputs, fixed_end, inputs.count, ocl_random());
    if (signature->function->steer)
        steer(signature, &inputs);
    return inputs;
}
