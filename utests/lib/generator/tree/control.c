/* Random branches, loops and jumps. */
#include "grow.h"

static struct statement *short_block(const struct scope *scope)
{
    return grow_block(scope, 1 + (int)random_below(scope->grower, 4));
}

struct statement *ocl_tree_make_branch(const struct scope *scope)
{
    const bool is_uniform = choose_uniform(scope, 50);
    struct statement *statement =
        NEW(struct statement, IF, .value = ocl_tree_condition(scope, is_uniform));
    const struct scope inner = inside(scope, statement, is_uniform);
    statement->body = short_block(&inner);
    statement->otherwise = chance(scope->grower, 35) ? short_block(&inner) : NULL;
    return statement;
}

struct statement *ocl_tree_counting_loop(const struct scope *scope, struct expression *bound)
{
    struct variable *counter = ocl_tree_declare(
        scope->grower, scope->function, "i",
        (struct variable){.type = bound->type, .is_hidden = true, .is_uniform = true});
    struct expression *next =
        ocl_tree_operation(ADD, ocl_tree_variable(counter, NULL), ocl_tree_literal(bound->type, 1));
    return NEW(struct statement, LOOP, FOR,
               .value = ocl_tree_operation(LESS, ocl_tree_variable(counter, NULL), bound),
               .start = ocl_tree_assignment(ocl_tree_variable(counter, NULL),
                                            ocl_tree_literal(bound->type, 0)),
               .step = ocl_tree_assignment(ocl_tree_variable(counter, NULL), next));
}

/* Makes it count down, halve, double or take longer steps. */
static void vary_counting(struct grower *grower, struct statement *loop)
{
    static const enum operation steps[] = {ADD, SUBTRACT, DIVIDE, MULTIPLY};
    struct expression *step = loop->step->value, *bound = loop->value->operands[1];
    step->number = PICK(grower, steps);
    step->operands[1] = ocl_tree_literal(step->type, step->number == SUBTRACT ? 1 : 2);
    if (step->number == MULTIPLY) {
        loop->start->value = ocl_tree_literal(step->type, 1);
    } else if (step->number != ADD) {
        loop->start->value = ocl_tree_operation(OR, bound, ocl_tree_literal(step->type, 1));
        loop->value->number = GREATER;
        loop->value->operands[1] = ocl_tree_literal(step->type, 0);
    }
}

struct statement *ocl_tree_make_counted_loop(const struct scope *scope)
{
    struct grower *grower = scope->grower;
    const bool is_uniform = choose_uniform(scope, 70);
    struct expression *bound = ocl_tree_literal(grower->index_type, 2 + random_below(grower, 4));
    if (chance(grower, 70)) {
        struct expression *number = ocl_tree_small_number(scope, is_uniform);
        bound = ocl_tree_operation(ADD, ocl_tree_operation(REMAINDER, number, bound),
                                   ocl_tree_literal(bound->type, 1));
    }
    struct statement *loop = ocl_tree_counting_loop(scope, bound);
    loop->start->place->variable->is_uniform = is_uniform;
    if (chance(grower, 30))
        vary_counting(grower, loop);
    loop->number = chance(grower, 40) ? FOR : (int)random_below(grower, LOOP_FORM_COUNT);
    const struct scope inner = inside(scope, loop, is_uniform);
    loop->body = short_block(&inner);
    return loop;
}

/* A private place that the block stores to or hands to a helper, or NULL. */
static struct expression *changed_by(struct grower *grower, const struct statement *block)
{
    for (; block; block = block->next) {
        const struct expression *place = block->kind == ASSIGN ? block->place : block->arguments[0];
        if (place && (block->kind == ASSIGN || place->kind == ADDRESS) &&
            place->variable->space == PRIVATE && !named_by(place)->record) {
            const bool is_array = named_by(place)->length;
            struct expression *index = is_array ? ocl_tree_literal(grower->index_type, 0) : NULL;
            return NEW(struct expression, PLACE, place->type, {index}, .variable = place->variable,
                       .member = place->member);
        }
        struct expression *inner = changed_by(grower, block->body);
        if (inner)
            return inner;
    }
    return NULL;
}

/* It has no counter, and goes on until its data says so. */
struct statement *ocl_tree_make_open_loop(const struct scope *scope)
{
    static const enum loop_form forms[] = {DO, DO, DO, GOTO, WHILE, FOREVER};
    struct grower *grower = scope->grower;
    const bool is_uniform = choose_uniform(scope, 20);
    struct statement *loop = NEW(struct statement, LOOP, .number = PICK(grower, forms));
    const struct scope inner = inside(scope, loop, is_uniform);
    loop->body = short_block(&inner);
    struct expression *watched = is_uniform ? NULL : changed_by(grower, loop->body);
    watched = watched
                  ? ocl_tree_adapt(grower, watched, (struct value_type){watched->type.scalar, 1})
                  : ocl_tree_value(scope, (struct value_type){palette_type(grower).scalar, 1}, 0,
                                   is_uniform);
    const enum operation operation = LESS + random_below(grower, UNEQUAL - LESS + 1);
    loop->value =
        ocl_tree_operation(operation, watched, ocl_tree_value(scope, watched->type, 0, is_uniform));
    return loop;
}

struct statement *ocl_tree_make_array_loop(const struct scope *scope)
{
    struct expression *place = ocl_tree_pick(
        scope, (struct wanted){.spaces = 1 << PRIVATE, .length = 2, .is_writable = true});
    if (!place)
        return NULL;
    struct variable *count = scope->function->count;
    struct statement *loop = ocl_tree_counting_loop(
        scope, count ? ocl_tree_variable(count, NULL)
                     : ocl_tree_literal(scope->grower->index_type, named_by(place)->length));
    const struct scope inner = inside(scope, loop, true);
    place->operands[0] = ocl_tree_variable(inner.counter, NULL);
    loop->body = ocl_tree_store_to(&inner, place);
    return loop;
}

struct statement *ocl_tree_make_selection(const struct scope *scope)
{
    struct grower *grower = scope->grower;
    const bool is_uniform = choose_uniform(scope, 40);
    const int cases = 2 + (int)random_below(grower, 3);
    struct expression *number = ocl_tree_small_number(scope, is_uniform);
    struct statement *statement = NEW(
        struct statement, SWITCH,
        .value = ocl_tree_operation(REMAINDER, number, ocl_tree_literal(number->type, cases + 1)));
    const struct scope inner = inside(scope, statement, is_uniform);
    const int default_place = (int)random_below(grower, cases + 1);
    for (int i = 0; i < cases; i++) {
        *end_of(&statement->body) =
            NEW(struct statement, CASE, i == default_place ? DEFAULT_CASE : i, .target = statement);
        struct statement *block = grow_block(&inner, 1 + (int)random_below(grower, 2));
        *end_of(&statement->body) = block;
        if (chance(grower, 70))
            *end_of(&statement->body) = NEW(struct statement, JUMP, LEAVE, .target = statement);
    }
    return statement;
}

struct statement *ocl_tree_make_jump(const struct scope *scope)
{
    struct grower *grower = scope->grower;
    struct statement *leap = NEW(struct statement, JUMP, .number = LEAVE);
    for (const struct scope *each = scope; each->outer && !leap->target; each = each->outer)
        if (each->construct->kind != IF && chance(grower, 75))
            leap->target = each->construct;
    if (leap->target && leap->target->kind == LOOP && chance(grower, 50))
        leap->number = CONTINUE;
    /* A kernel that always returns early shows little. */
    const bool ends_kernel = !leap->target && scope->function == &grower->tree->kernel;
    if (chance(grower, ends_kernel ? 60 : 15))
        return NEW(struct statement, IF, .value = ocl_tree_false_condition(scope), .body = leap);
    struct expression *condition = ocl_tree_condition(scope, choose_uniform(scope, 80));
    if (ends_kernel && condition->number < BOTH)
        condition->number = EQUAL;
    return NEW(struct statement, IF, .value = condition, .body = leap);
}

/* Statements that a goto may skip. */
struct statement *ocl_tree_make_skippable_block(const struct scope *scope)
{
    struct statement *block = NEW(struct statement, BLOCK, .number = 0);
    const struct scope inner = inside(scope, block, choose_uniform(scope, 50));
    block->body = ocl_tree_make_jump(&inner);
    block->body->next = short_block(&inner);
    return block;
}
