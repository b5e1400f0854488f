#include "collective_model.h"

enum { BALLOT_BITS = 128 };

static bool is_logical(const struct ocl_collective *function)
{
    return function->operation >= OCL_FOLD_ALL;
}

bool ocl_collective_takes(const struct ocl_collective *function, const struct ocl_type *type)
{
    /* A function that has only one form goes with int. */
    if (is_logical(function) || function->model >= OCL_ELECT)
        return type == &ocl_types[OCL_INT];
    return function->operation < OCL_FOLD_AND || !type->digits;
}

struct ocl_collective_call ocl_collective_call(const struct ocl_collective *function,
                                               const struct ocl_type *type, size_t width,
                                               size_t cluster)
{
    const enum ocl_collective_model model = function->model;
    const struct ocl_type *uint_type = &ocl_types[OCL_UINT];
    struct ocl_collective_call call = {function, type, type, width, width, .cluster = cluster};

    if (model >= OCL_OWN_BIT)
        call.operand = uint_type, call.operand_width = 4;
    if (model >= OCL_ALL_EQUAL)
        call.result = uint_type;
    if (model == OCL_BALLOT || model == OCL_LANE_MASK)
        call.result_width = 4;
    call.gives_truth = is_logical(function) || model == OCL_ALL_EQUAL || model == OCL_ELECT ||
                       model == OCL_OWN_BIT || model == OCL_NTH_BIT;
    return call;
}

static uint64_t identity(enum ocl_collective_operation operation, const struct ocl_type *type)
{
    switch (operation) {
    case OCL_FOLD_MUL:
    case OCL_FOLD_ALL:
        return ocl_to_bits(type, 1);
    case OCL_FOLD_MIN:
        return ocl_to_bits(type, type->digits ? INFINITY : type->highest);
    case OCL_FOLD_MAX:
        return ocl_to_bits(type, type->digits ? -INFINITY : type->lowest);
    case OCL_FOLD_AND:
        return UINT64_MAX;
    default:
        return 0;
    }
}

static uint64_t combine(enum ocl_collective_operation operation, const struct ocl_type *type,
                        uint64_t a, uint64_t b)
{
    const ocl_real x = ocl_from_bits(type, a), y = ocl_from_bits(type, b);

    switch (operation) {
    case OCL_FOLD_ADD:
        return type->digits ? ocl_to_bits(type, x + y) : a + b;
    case OCL_FOLD_MUL:
        return type->digits ? ocl_to_bits(type, x * y) : a * b;
    case OCL_FOLD_MIN:
        return y < x ? b : a;
    case OCL_FOLD_MAX:
        return y > x ? b : a;
    case OCL_FOLD_AND:
        return a & b;
    case OCL_FOLD_OR:
        return a | b;
    case OCL_FOLD_ALL:
        return x != 0 && y != 0;
    case OCL_FOLD_ANY:
        return x != 0 || y != 0;
    case OCL_FOLD_PARITY:
        return (x != 0) != (y != 0);
    default:
        return a ^ b;
    }
}

static uint64_t fold(const struct ocl_collective_call *call, const struct ocl_team *team,
                     const struct ocl_lane *lanes, size_t lane)
{
    const struct ocl_collective *function = call->function;
    const size_t span = call->cluster ? call->cluster : team->size, first = lane - lane % span;
    const size_t end = function->model == OCL_REDUCE
                           ? ocl_min(first + span, team->size)
                           : lane + (function->model == OCL_INCLUSIVE_SCAN);
    uint64_t total = identity(function->operation, call->operand);

    for (size_t i = first; i < end; i++)
        if (lanes[i].active)
            total = combine(function->operation, call->operand, total, lanes[i].x[0]);
    return total;
}

static size_t first_active(const struct ocl_lane *lanes)
{
    size_t lane = 0;
    while (!lanes[lane].active)
        lane++;
    return lane;
}

/* The lane that a value comes from. It may lie outside the team. */
static long source_lane(const struct ocl_collective_call *call, const struct ocl_team *team,
                        const struct ocl_lane *lanes, long lane)
{
    const long n = lanes[lane].n, span = call->cluster ? call->cluster : team->max_size;

    switch (call->function->model) {
    case OCL_BROADCAST_FIRST:
        return first_active(lanes);
    case OCL_SHUFFLE_XOR:
        return lane ^ n;
    case OCL_SHUFFLE_UP:
    case OCL_SHUFFLE_UP_INTO_Y:
        return lane - n;
    case OCL_SHUFFLE_DOWN:
    case OCL_SHUFFLE_DOWN_INTO_Y:
        return lane + n;
    case OCL_ROTATE:
        return lane - lane % span + (lane + n) % span;
    default:
        return n;
    }
}

static bool pick(const struct ocl_collective_call *call, const struct ocl_team *team,
                 const struct ocl_lane *lanes, size_t lane, uint64_t *result)
{
    const enum ocl_collective_model model = call->function->model;
    const long most = team->max_size;
    long source = source_lane(call, team, lanes, lane);
    const bool from_y = (model == OCL_SHUFFLE_UP_INTO_Y && source < 0) ||
                        (model == OCL_SHUFFLE_DOWN_INTO_Y && source >= most);

    if (from_y)
        source += source < 0 ? most : -most;
    if (source < 0 || source >= (long)team->size || !lanes[source].active)
        return false;
    memcpy(result, from_y ? lanes[source].y : lanes[source].x, call->result_width * sizeof *result);
    return true;
}

static bool all_equal(const struct ocl_type *type, const struct ocl_team *team,
                      const struct ocl_lane *lanes, size_t lane, uint64_t *result)
{
    const ocl_real own = ocl_from_bits(type, lanes[lane].x[0]);
    size_t active = 0, equal = 0;

    for (size_t i = 0; i < team->size; i++) {
        active += lanes[i].active;
        equal += lanes[i].active && ocl_from_bits(type, lanes[i].x[0]) == own;
    }
    *result = equal == active;
    /* The specification does not say whether a lone NaN is compared with itself. */
    return active > 1 || !isnan(own);
}

static bool has_bit(const uint64_t *words, size_t bit)
{
    return words[bit / 32] >> bit % 32 & 1;
}

static bool of_bits(const struct ocl_collective *function, const struct ocl_team *team,
                    const struct ocl_lane *lanes, size_t lane, uint64_t *result)
{
    const uint64_t *words = lanes[lane].x;
    bool found = false;

    for (size_t bit = 0; bit < team->max_size; bit++) {
        const bool taken = function->lanes & (bit < lane    ? OCL_LANES_BELOW
                                              : bit == lane ? OCL_LANE_ITSELF
                                                            : OCL_LANES_ABOVE);
        const bool votes = bit < team->size && lanes[bit].active && lanes[bit].x[0];
        switch (function->model) {
        case OCL_BALLOT:
        case OCL_LANE_MASK:
            result[bit / 32] |= (uint64_t)(function->lanes ? taken : votes) << bit % 32;
            break;
        case OCL_COUNT_BITS:
            *result += taken && has_bit(words, bit);
            break;
        default:
            if (has_bit(words, bit) && (!found || function->model == OCL_HIGHEST_BIT))
                *result = bit;
            found |= bit < team->size && has_bit(words, bit);
        }
    }
    return found || (function->model != OCL_LOWEST_BIT && function->model != OCL_HIGHEST_BIT);
}

bool ocl_collective_result(const struct ocl_collective_call *call, const struct ocl_team *team,
                           const struct ocl_lane *lanes, size_t lane, uint64_t *result)
{
    const enum ocl_collective_model model = call->function->model;

    memset(result, 0, call->result_width * sizeof *result);
    if (call->cluster > team->max_size || (model >= OCL_BALLOT && team->max_size > BALLOT_BITS))
        return false;
    switch (model) {
    case OCL_REDUCE:
    case OCL_INCLUSIVE_SCAN:
    case OCL_EXCLUSIVE_SCAN:
        *result = fold(call, team, lanes, lane);
        return true;
    case OCL_ALL_EQUAL:
        return all_equal(call->operand, team, lanes, lane, result);
    case OCL_ELECT:
        *result = lane == first_active(lanes);
        return true;
    case OCL_OWN_BIT:
    case OCL_NTH_BIT:
        *result = has_bit(lanes[lane].x, model == OCL_OWN_BIT ? lane : lanes[lane].n);
        return true;
    default:
        return model >= OCL_BALLOT ? of_bits(call->function, team, lanes, lane, result)
                                   : pick(call, team, lanes, lane, result);
    }
}
