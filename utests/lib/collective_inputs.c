/* The order of a fold's steps is the driver's choice. So sums and products get inputs with which no
 * order rounds, or overflows a signed integer. */
#include "collective_model.h"

static bool takes_predicates(const struct ocl_collective *function)
{
    return function->operation >= OCL_FOLD_ALL || function->model == OCL_BALLOT;
}

bool ocl_collective_has_extremes(const struct ocl_collective *function)
{
    return takes_predicates(function) || function->model == OCL_ALL_EQUAL ||
           function->operation == OCL_FOLD_MIN || function->operation == OCL_FOLD_MAX;
}

static uint64_t any_value(const struct ocl_type *type)
{
    for (;;) {
        const uint64_t bits = ocl_random() & ocl_bit_mask(type);
        const ocl_real size = fabsl(ocl_from_bits(type, bits));
        if (!type->digits || (size >= type->smallest_normal && size <= type->highest))
            return bits;
    }
}

static uint64_t limit_value(const struct ocl_type *type, size_t which)
{
    const ocl_real limits[] = {type->lowest, type->highest, 1, INFINITY, -INFINITY};
    return ocl_to_bits(type, limits[which % (type->digits ? 5 : 3)]);
}

static uint64_t term(const struct ocl_type *type, size_t terms)
{
    if (type->lowest == 0)
        return any_value(type);
    const uint64_t most = (type->digits ? ldexpl(1, type->digits) : type->highest) / terms;
    const ocl_real size = ocl_random() % (most + 1);
    return ocl_to_bits(type, (ocl_random() & 1 ? size : -size) / (type->digits ? 4 : 1));
}

/* Four factors of up to 3 fit in a char. */
static uint64_t factor(const struct ocl_type *type, size_t lane, size_t lanes)
{
    if (type->lowest == 0)
        return any_value(type) | 1;
    const ocl_real size = lane % ocl_divide_up(lanes, 4) ? 1 : 2 + ocl_random_below(2);
    return ocl_to_bits(type, ocl_random() & 1 ? size : -size);
}

/* No lane, every lane, one lane, all but one, or any. */
static bool in_pattern(size_t turn, bool is_chosen_lane)
{
    const bool patterns[] = {false, true, is_chosen_lane, !is_chosen_lane, ocl_random() & 1};
    return patterns[turn % OCL_COUNT(patterns)];
}

/* One of two values, which differ in a single bit unless they are extreme. */
static uint64_t nearly_equal(const struct ocl_type *type, uint64_t shared, size_t turn, bool other,
                             bool extreme)
{
    const ocl_real pairs[][2] = {{0.0, -0.0}, {NAN, NAN}, {INFINITY, -INFINITY}, {1, NAN}};
    const int flipped_bit = turn & 1 ? 0 : 8 * type->size - 1;

    if (!extreme)
        return shared ^ (uint64_t)other << flipped_bit;
    return type->digits ? ocl_to_bits(type, pairs[turn % OCL_COUNT(pairs)][other])
                        : limit_value(type, other);
}

/* What all the lanes of a team draw on. */
struct shared {
    size_t turn, chosen_lane, delta;
    uint64_t value;
    bool extreme;
};

static uint64_t operand(const struct ocl_collective_call *call, const struct ocl_team *team,
                        const struct shared *shared, size_t lane, size_t element)
{
    const struct ocl_collective *function = call->function;
    const struct ocl_type *type = call->operand;
    const bool marked = in_pattern(shared->turn, lane == shared->chosen_lane);
    const uint64_t one_bit = UINT64_C(1) << ocl_random_below(8 * type->size);

    if (takes_predicates(function))
        return marked && shared->extreme ? one_bit : marked;
    if (function->model == OCL_ALL_EQUAL)
        return nearly_equal(type, shared->value, shared->turn, marked, shared->extreme);
    if (function->model == OCL_OWN_BIT) /* the same in all lanes */
        return (uint32_t)(shared->value * (2 * element + 1));
    switch (function->operation) {
    case OCL_FOLD_ADD:
        return term(type, team->size);
    case OCL_FOLD_MUL:
        return factor(type, lane, team->size);
    case OCL_FOLD_AND:
        return ~one_bit;
    case OCL_FOLD_OR:
        return one_bit;
    default:
        return shared->extreme ? limit_value(type, marked ? shared->turn / 5 : shared->delta)
                               : any_value(type);
    }
}

static cl_uint number(enum ocl_collective_model model, const struct ocl_team *team,
                      const struct shared *shared)
{
    switch (model) {
    case OCL_BROADCAST:
        return shared->chosen_lane;
    case OCL_ROTATE:
        return shared->delta;
    case OCL_SHUFFLE_UP_INTO_Y:
    case OCL_SHUFFLE_DOWN_INTO_Y:
        return ocl_random_below(team->max_size + 1);
    default:
        return ocl_random_below(team->size);
    }
}

void ocl_collective_inputs(const struct ocl_collective_call *call, const struct ocl_team *team,
                           size_t turn, bool extreme, struct ocl_lane *lanes)
{
    struct shared shared = {turn, .extreme = extreme};
    shared.chosen_lane = turn % 3 ? ocl_random_below(team->size) : team->size - 1;
    for (size_t tries = 0; tries < team->size && !lanes[shared.chosen_lane].active; tries++)
        shared.chosen_lane = (shared.chosen_lane + 1) % team->size;
    shared.delta = ocl_random_below(2 * team->max_size);
    shared.value = any_value(call->operand);

    for (size_t lane = 0; lane < team->size; lane++) {
        lanes[lane].n = number(call->function->model, team, &shared);
        for (size_t i = 0; i < call->operand_width; i++) {
            lanes[lane].x[i] = operand(call, team, &shared, lane, i);
            lanes[lane].y[i] = any_value(call->operand);
        }
    }
}
