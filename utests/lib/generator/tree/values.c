/* Random expressions. */
#include "grow.h"

uint64_t ocl_tree_random_lane(struct grower *grower, struct value_type type)
{
    if (is_real(type))
        return ocl_tree_lane_of(type, ((int)random_below(grower, 33) - 16) / 4.0L);
    if (is_signed(type))
        return ocl_tree_lane_of(type, (int)random_below(grower, 19) - 6);
    if (chance(grower, 50))
        return random_below(grower, 8);
    return ocl_tree_lane(type, chance(grower, 20) ? UINT64_MAX : ocl_random_from(&grower->random));
}

static struct expression *random_literal(struct grower *grower, struct value_type type)
{
    struct expression *literal = ocl_tree_literal(type, 0);
    for (int lane = 0; lane < type.width; lane++)
        literal->literal.lanes[lane] = ocl_tree_random_lane(grower, type);
    return literal;
}

static struct expression *leaf(const struct scope *scope, struct value_type type, bool is_uniform)
{
    struct grower *grower = scope->grower;
    struct wanted wanted = {.is_uniform = is_uniform};
    if (chance(grower, 12))
        return random_literal(grower, type);
    if (chance(grower, 80))
        wanted.type = type;
    if (chance(grower, 50))
        wanted.spaces = 1 << PRIVATE;
    struct expression *place = chance(grower, 88) ? ocl_tree_place(scope, wanted) : NULL;
    return ocl_tree_adapt(grower, place ? place : ocl_tree_small_number(scope, is_uniform), type);
}

static enum operation random_operation(struct grower *grower, struct value_type type)
{
    enum operation chosen = ADD;
    size_t total = 0;
    for (enum operation each = ADD; each < OPERATION_COUNT; each++) {
        const struct operation_row *row = &ocl_tree_operations[each];
        if (ocl_type_in(type.scalar, row->types) &&
            random_below(grower, total += row->weight) < (size_t)row->weight)
            chosen = each;
    }
    return chosen;
}

static struct expression *comparison(const struct scope *scope, bool is_uniform)
{
    struct grower *grower = scope->grower;
    const enum operation operation = LESS + random_below(grower, UNEQUAL - LESS + 1);
    if (chance(grower, 40)) {
        const struct value_type type = {palette_type(grower).scalar, 1};
        struct expression *first = leaf(scope, type, is_uniform);
        return ocl_tree_operation(operation, first, leaf(scope, type, is_uniform));
    }
    struct expression *number = ocl_tree_small_number(scope, is_uniform);
    const struct value_type type = number->type;
    if (chance(grower, 25))
        number = ocl_tree_operation(REMAINDER, number,
                                    ocl_tree_literal(type, 2 + random_below(grower, 2)));
    return ocl_tree_operation(operation, number,
                              chance(grower, 40) ? ocl_tree_small_number(scope, true)
                                                 : ocl_tree_literal(type, random_below(grower, 4)));
}

struct expression *ocl_tree_condition(const struct scope *scope, bool is_uniform)
{
    struct expression *first = comparison(scope, is_uniform);
    if (chance(scope->grower, 85))
        return first;
    const enum operation operation = chance(scope->grower, 50) ? BOTH : EITHER;
    return ocl_tree_operation(operation, first, comparison(scope, is_uniform));
}

static struct expression *joined_halves(const struct scope *scope, struct value_type type,
                                        int depth, bool is_uniform)
{
    const struct value_type half = {type.scalar, type.width / 2};
    struct expression *low = ocl_tree_value(scope, half, depth, is_uniform);
    struct expression *high = ocl_tree_value(scope, half, depth, is_uniform);
    return NEW(struct expression, JOINING, type, {low, high}, .number = 0);
}

struct expression *ocl_tree_value(const struct scope *scope, struct value_type type, int depth,
                                  bool is_uniform)
{
    struct grower *grower = scope->grower;
    if (depth <= 0)
        return leaf(scope, type, is_uniform);
    if (type.width % 2 == 0 && chance(grower, 10))
        return joined_halves(scope, type, depth - 1, is_uniform);

    const enum operation operation = random_operation(grower, type);
    struct expression *result = NEW(struct expression, OPERATION, type, .number = operation);
    for (int i = 0; strstr(ocl_tree_operations[operation].text, ocl_format("$%d", i)); i++) {
        const int inner_depth = (int)random_below(grower, depth);
        result->operands[i] = operation == CHOOSE && i == 2
                                  ? ocl_tree_condition(scope, is_uniform)
                                  : ocl_tree_value(scope, type, inner_depth, is_uniform);
    }
    if ((operation == DIVIDE || operation == REMAINDER) && !is_real(type))
        result->operands[1] =
            ocl_tree_operation(OR, result->operands[1], ocl_tree_literal(type, 1));
    return result;
}
