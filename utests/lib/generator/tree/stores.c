/* Random statements that hold no others. */
#include "grow.h"

struct statement *ocl_tree_assignment(struct expression *place, struct expression *value)
{
    return NEW(struct statement, ASSIGN, WHOLE_VALUE, .place = place, .value = value);
}

struct expression *ocl_tree_copy(const struct expression *expression)
{
    if (!expression)
        return NULL;
    struct expression *copy = memcpy(ocl_alloc(sizeof *copy), expression, sizeof *copy);
    for (int i = 0; i < MAX_OPERANDS; i++)
        copy->operands[i] = ocl_tree_copy(expression->operands[i]);
    return copy;
}

/* Most stores build on the old value, so that earlier ones still show in the output. */
struct statement *ocl_tree_store_to(const struct scope *scope, struct expression *place)
{
    struct grower *grower = scope->grower;
    if (!place)
        return NULL;
    const int depth = (int)random_below(grower, 3);
    if (place->type.width > 1 && place->variable->space == PRIVATE && chance(grower, 15)) {
        const struct value_type lane = {place->type.scalar, 1};
        struct statement *store = ocl_tree_assignment(
            place, ocl_tree_value(scope, lane, depth, place->variable->is_uniform));
        store->number = (int)random_below(grower, place->type.width);
        return store;
    }
    struct expression *value =
        ocl_tree_value(scope, place->type, depth, place->variable->is_uniform);
    if (value->kind == OPERATION && value->operands[1] && chance(grower, 50))
        value->operands[value->number == FUSED ? 2 : 0] = ocl_tree_copy(place);
    else if (chance(grower, 50))
        value = ocl_tree_operation(ADD, ocl_tree_copy(place), value);
    return ocl_tree_assignment(place, value);
}

struct statement *ocl_tree_make_private_store(const struct scope *scope)
{
    const struct wanted wanted = {
        .spaces = 1 << PRIVATE, .is_writable = true, .is_varying = !scope->is_whole_group};
    return ocl_tree_store_to(scope, ocl_tree_place(scope, wanted));
}

struct statement *ocl_tree_make_shared_store(const struct scope *scope)
{
    const struct wanted wanted = {.spaces = 1 << LOCAL | 1 << GLOBAL, .is_writable = true};
    return ocl_tree_store_to(scope, ocl_tree_place(scope, wanted));
}

static bool is_repeatable(const struct statement *statement)
{
    return statement->kind == ASSIGN || statement->kind == CALL;
}

static struct statement *repeated(const struct statement *statement)
{
    struct statement *copy =
        NEW(struct statement, statement->kind, statement->number,
            .place = ocl_tree_copy(statement->place), .value = ocl_tree_copy(statement->value),
            .callee = statement->callee);
    for (int i = 0; i < MAX_PARAMETERS; i++)
        copy->arguments[i] = ocl_tree_copy(statement->arguments[i]);
    return copy;
}

/* Real kernels repeat a few statements as stages, often with a barrier between. A compiler then
 * shares values among the stages. */
struct statement *ocl_tree_make_repetition(const struct scope *scope)
{
    const struct statement *first = NULL;
    size_t count = 0;
    for (const struct statement *earlier = scope->block; earlier; earlier = earlier->next)
        if (is_repeatable(earlier) && random_below(scope->grower, ++count) == 0)
            first = earlier;
    struct statement *stage = NULL;
    for (count = 1 + random_below(scope->grower, 4); first && count; first = first->next, count--)
        if (is_repeatable(first))
            *end_of(&stage) = repeated(first);
    if (stage && choose_uniform(scope, 50))
        stage->fences = LOCAL_FENCE;
    return stage;
}

struct expression *ocl_tree_argument(const struct scope *scope, const struct variable *variable)
{
    if (variable->is_pointer)
        return ocl_tree_address(scope, variable);
    if (variable->record)
        return ocl_tree_pick(scope, (struct wanted){.record = variable->record});
    return ocl_tree_value(scope, variable->type, 0, false);
}

struct statement *ocl_tree_make_binding(const struct scope *scope)
{
    struct variable *chosen = NULL;
    size_t count = 0;
    for (struct variable *each = scope->function->variables; each; each = each->next)
        if ((each->is_pointer || each->record) && random_below(scope->grower, ++count) == 0)
            chosen = each;
    struct expression *value = chosen ? ocl_tree_argument(scope, chosen) : NULL;
    if (!value || value->variable == chosen)
        return NULL;
    return NEW(struct statement, BIND, .place = ocl_tree_variable(chosen, NULL), .value = value);
}

struct statement *ocl_tree_make_atomic(const struct scope *scope)
{
    struct grower *grower = scope->grower;
    const struct wanted wanted = {scalar_type(OCL_UINT), .spaces = 1 << LOCAL | 1 << GLOBAL,
                                  .is_writable = true};
    struct expression *place = chance(grower, 60) ? ocl_tree_place(scope, wanted) : NULL;
    if (!place && scope->function != &grower->tree->kernel)
        return NULL;
    if (!place)
        place = ocl_tree_variable(grower->totals, ocl_tree_small_number(scope, false));
    const int form =
        grower->atomic < ATOMIC_OR ? (int)random_below(grower, ATOMIC_OR) : (int)grower->atomic;
    struct expression *value = form == ATOMIC_INC || form == ATOMIC_DEC
                                   ? ocl_tree_literal(wanted.type, 1)
                                   : ocl_tree_value(scope, wanted.type, 1, false);
    return NEW(struct statement, ATOMIC, form, .place = place, .value = value);
}

struct statement *ocl_tree_make_barrier(const struct scope *scope)
{
    static const int fences[] = {LOCAL_FENCE, LOCAL_FENCE, GLOBAL_FENCE,
                                 LOCAL_FENCE | GLOBAL_FENCE};
    if (!scope->is_whole_group)
        return NULL;
    return NEW(struct statement, NOTHING, .fences = PICK(scope->grower, fences));
}

static struct statement *collective_into(const struct scope *scope, enum statement_kind kind,
                                         struct expression *place)
{
    if (!place || !scope->is_whole_group || !scope->grower->tree->language)
        return NULL;
    const int form = (int)random_below(scope->grower, COLLECTIVE_COUNT);
    struct expression *value = form >= ANY ? ocl_tree_condition(scope, false)
                                           : ocl_tree_value(scope, place->type, 1, false);
    return NEW(struct statement, kind, form, .place = place, .value = value);
}

struct statement *ocl_tree_make_group_collective(const struct scope *scope)
{
    const struct wanted wanted = {scalar_type(OCL_UINT), .spaces = 1 << PRIVATE,
                                  .is_writable = true, .is_varying = true};
    if (!scope->grower->limits->has_collectives)
        return NULL;
    return collective_into(scope, GROUP_COLLECTIVE, ocl_tree_place(scope, wanted));
}

struct statement *ocl_tree_make_sub_group_collective(const struct scope *scope)
{
    struct grower *grower = scope->grower;
    if (!grower->limits->has_sub_groups || scope->function != &grower->tree->kernel)
        return NULL;
    struct expression *item = ocl_tree_variable(scope->function->item, NULL);
    return collective_into(scope, SUB_GROUP_COLLECTIVE,
                           ocl_tree_variable(grower->sub_group_sums, item));
}
