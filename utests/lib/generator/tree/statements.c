/* Random statements and helper functions. Each maker returns NULL where its kind cannot stand. */
#include "grow.h"

enum { MAX_CALL_DEPTH = 2, TRIES_PER_STATEMENT = 20 };

struct statement *ocl_tree_assignment(struct expression *place, struct expression *value)
{
    return NEW(struct statement, ASSIGN, WHOLE_VALUE, .place = place, .value = value);
}

static struct expression *copy_of(const struct expression *expression)
{
    if (!expression)
        return NULL;
    struct expression *copy = memcpy(ocl_alloc(sizeof *copy), expression, sizeof *copy);
    for (int i = 0; i < MAX_OPERANDS; i++)
        copy->operands[i] = copy_of(expression->operands[i]);
    return copy;
}

/* Most stores build on the old value, so that earlier ones still show in the output. */
static struct statement *store_to(const struct scope *scope, struct expression *place)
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
        value->operands[value->number == FUSED ? 2 : 0] = copy_of(place);
    else if (chance(grower, 50))
        value = ocl_tree_operation(ADD, copy_of(place), value);
    return ocl_tree_assignment(place, value);
}

static struct statement *private_store(const struct scope *scope)
{
    const struct wanted wanted = {
        .spaces = 1 << PRIVATE, .is_writable = true, .is_varying = !scope->is_whole_group};
    return store_to(scope, ocl_tree_place(scope, wanted));
}

static struct statement *shared_store(const struct scope *scope)
{
    const struct wanted wanted = {.spaces = 1 << LOCAL | 1 << GLOBAL, .is_writable = true};
    return store_to(scope, ocl_tree_place(scope, wanted));
}

/* Real kernels repeat their stages, and a compiler then shares values among those. */
static struct statement *repetition(const struct scope *scope)
{
    const struct statement *chosen = NULL;
    size_t count = 0;
    for (const struct statement *earlier = scope->block; earlier; earlier = earlier->next)
        if ((earlier->kind == ASSIGN || earlier->kind == CALL) &&
            random_below(scope->grower, ++count) == 0)
            chosen = earlier;
    if (!chosen)
        return NULL;
    struct statement *copy =
        NEW(struct statement, chosen->kind, chosen->number, .place = copy_of(chosen->place),
            .value = copy_of(chosen->value), .callee = chosen->callee);
    for (int i = 0; i < MAX_PARAMETERS; i++)
        copy->arguments[i] = copy_of(chosen->arguments[i]);
    return copy;
}

static struct expression *argument_for(const struct scope *scope, const struct variable *variable)
{
    if (variable->is_pointer)
        return ocl_tree_address(scope, variable);
    if (variable->record)
        return ocl_tree_pick(scope, (struct wanted){.record = variable->record});
    return ocl_tree_value(scope, variable->type, 0, false);
}

static struct statement *binding(const struct scope *scope)
{
    struct variable *chosen = NULL;
    size_t count = 0;
    for (struct variable *each = scope->function->variables; each; each = each->next)
        if ((each->is_pointer || each->record) && random_below(scope->grower, ++count) == 0)
            chosen = each;
    struct expression *value = chosen ? argument_for(scope, chosen) : NULL;
    if (!value || value->variable == chosen)
        return NULL;
    return NEW(struct statement, BIND, .place = ocl_tree_variable(chosen, NULL), .value = value);
}

static struct statement *atomic(const struct scope *scope)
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

static struct statement *barrier(const struct scope *scope)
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

static struct statement *group_collective(const struct scope *scope)
{
    const struct wanted wanted = {scalar_type(OCL_UINT), .spaces = 1 << PRIVATE,
                                  .is_writable = true, .is_varying = true};
    if (!scope->grower->limits->has_collectives)
        return NULL;
    return collective_into(scope, GROUP_COLLECTIVE, ocl_tree_place(scope, wanted));
}

static struct statement *sub_group_collective(const struct scope *scope)
{
    struct grower *grower = scope->grower;
    if (!grower->limits->has_sub_groups || scope->function != &grower->tree->kernel)
        return NULL;
    struct expression *item = ocl_tree_variable(scope->function->item, NULL);
    return collective_into(scope, SUB_GROUP_COLLECTIVE,
                           ocl_tree_variable(grower->sub_group_sums, item));
}

static struct scope inside(const struct scope *scope, struct statement *construct, bool is_uniform)
{
    struct scope inner = *scope;
    inner.outer = scope;
    inner.construct = construct;
    inner.depth++;
    inner.is_whole_group &= is_uniform;
    if (construct->start)
        inner.counter = construct->start->place->variable;
    return inner;
}

static struct statement *short_block(const struct scope *scope)
{
    return ocl_tree_block(scope, 1 + (int)random_below(scope->grower, 4));
}

static bool choose_uniform(const struct scope *scope, size_t percent)
{
    return scope->is_whole_group && chance(scope->grower, percent);
}

static struct statement *branch(const struct scope *scope)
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

static struct statement *counted_loop(const struct scope *scope)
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

/* It has no counter, and goes on until its data says so. */
static struct statement *open_loop(const struct scope *scope)
{
    static const enum loop_form forms[] = {DO, DO, DO, GOTO, WHILE, FOREVER};
    struct grower *grower = scope->grower;
    const bool is_uniform = choose_uniform(scope, 20);
    struct statement *loop = NEW(struct statement, LOOP, .number = PICK(grower, forms));
    const struct scope inner = inside(scope, loop, is_uniform);
    loop->body = short_block(&inner);
    const struct value_type type = {palette_type(grower).scalar, 1};
    struct expression *watched = ocl_tree_value(scope, type, 0, is_uniform);
    if (loop->body && loop->body->kind == ASSIGN && !is_uniform)
        watched = ocl_tree_adapt(grower, copy_of(loop->body->place), type);
    const enum operation operation = LESS + random_below(grower, UNEQUAL - LESS + 1);
    loop->value =
        ocl_tree_operation(operation, watched, ocl_tree_value(scope, type, 0, is_uniform));
    return loop;
}

static struct statement *array_loop(const struct scope *scope)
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
    loop->body = store_to(&inner, place);
    return loop;
}

static struct statement **end_of(struct statement **block)
{
    while (*block)
        block = &(*block)->next;
    return block;
}

static struct statement *selection(const struct scope *scope)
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
        struct statement *block = ocl_tree_block(&inner, 1 + (int)random_below(grower, 2));
        *end_of(&statement->body) = block;
        if (chance(grower, 70))
            *end_of(&statement->body) = NEW(struct statement, JUMP, LEAVE, .target = statement);
    }
    return statement;
}

static struct statement *jump(const struct scope *scope)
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
static struct statement *skippable_block(const struct scope *scope)
{
    struct statement *block = NEW(struct statement, BLOCK, .number = 0);
    const struct scope inner = inside(scope, block, choose_uniform(scope, 50));
    block->body = jump(&inner);
    block->body->next = short_block(&inner);
    return block;
}

/* Each parameter is modelled on something that the caller has. */
static void declare_parameter(const struct scope *caller, struct function *helper)
{
    struct grower *grower = caller->grower;
    struct wanted wanted = {.is_varying = true, .is_addressable = true};
    if (chance(grower, 50))
        wanted = (struct wanted){.spaces = 1 << PRIVATE, .length = 2, .is_addressable = true};
    const struct expression *sample = ocl_tree_pick(caller, wanted);
    struct variable parameter = {.type = palette_type(grower), .is_parameter = true};
    if (sample && sample->member && chance(grower, 60)) {
        parameter = (struct variable){.record = sample->variable->record, .is_parameter = true};
    } else if (sample) {
        parameter.type = sample->type;
        parameter.space = sample->variable->space;
        parameter.length = named_by(sample)->length;
        parameter.is_read_only = sample->variable->is_read_only;
    }
    parameter.is_pointer = parameter.length || (sample && chance(grower, 50));
    ocl_tree_declare(grower, helper, "p", parameter);
}

static struct function *new_helper(const struct scope *caller)
{
    static const char *const qualifiers[] = {"", "", "static ", "static inline ",
                                             "__attribute__((noinline)) "};
    struct grower *grower = caller->grower;
    struct function *helper = NEW(struct function, .name = ocl_format("f%d", ++grower->names));
    helper->qualifiers = PICK(grower, qualifiers);
    helper->needs_whole_group = choose_uniform(caller, 40);
    for (size_t count = 1 + random_below(grower, MAX_PARAMETERS - 2); count; count--)
        declare_parameter(caller, helper);
    const struct variable *first = helper->variables;
    const bool takes_array = first->length && first->space == PRIVATE;
    if (takes_array && chance(grower, 60))
        helper->count = ocl_tree_declare(
            grower, helper, "n",
            (struct variable){.type = grower->index_type, .is_parameter = true, .is_hidden = true});
    ocl_tree_declare_ids(grower, helper);
    if (chance(grower, 50))
        helper->result =
            ocl_tree_declare(grower, helper, "v", (struct variable){.type = palette_type(grower)});

    const struct scope scope = {grower, helper, .depth = caller->depth, .calls = caller->calls + 1,
                                .is_whole_group = helper->needs_whole_group};
    helper->body = takes_array && chance(grower, 70) ? array_loop(&scope) : NULL;
    struct statement *rest = ocl_tree_block(&scope, !helper->body + (int)random_below(grower, 3));
    *end_of(&helper->body) = rest;
    struct function **end = &grower->tree->helpers;
    while (*end)
        end = &(*end)->next;
    return *end = helper;
}

static struct statement *call(const struct scope *scope)
{
    struct grower *grower = scope->grower;
    struct function *helper = NULL;
    size_t count = 0;
    for (struct function *each = grower->tree->helpers; each; each = each->next)
        if ((scope->is_whole_group || !each->needs_whole_group) &&
            random_below(grower, ++count) == 0)
            helper = each;
    if (scope->calls >= MAX_CALL_DEPTH)
        return NULL;
    if (!helper || chance(grower, 50))
        helper = new_helper(scope);

    struct statement *statement = NEW(struct statement, CALL, .callee = helper);
    struct expression **argument = statement->arguments;
    for (const struct variable *each = helper->variables; each->is_parameter; each = each->next) {
        *argument = each == helper->count ? ocl_tree_literal(each->type, helper->variables->length)
                                          : argument_for(scope, each);
        if (!*argument++)
            return NULL;
    }
    /* The call could change an index, and C leaves open which comes first. */
    if (helper->result)
        statement->place =
            ocl_tree_pick(scope, (struct wanted){helper->result->type, .spaces = 1 << PRIVATE,
                                                 .is_writable = true, .is_varying = true});
    if (statement->place && named_by(statement->place)->length)
        statement->place->operands[0] = ocl_tree_literal(grower->index_type, 0);
    return statement;
}

/* Like a check for an error that does not happen: it may call, print, and never come back. */
static struct statement *dead_branch(const struct scope *scope)
{
    struct grower *grower = scope->grower;
    struct statement *statement =
        NEW(struct statement, IF, .value = ocl_tree_false_condition(scope));
    const struct scope inner = inside(scope, statement, chance(grower, 30));
    statement->body = chance(grower, 60) ? call(&inner) : ocl_tree_block(&inner, 1);
    if (chance(grower, 40))
        *end_of(&statement->body) =
            NEW(struct statement, PRINT, .value = ocl_tree_small_number(scope, false));
    if (chance(grower, 40))
        *end_of(&statement->body) =
            NEW(struct statement, chance(grower, 30) ? SPIN : JUMP, .target = NULL);
    return statement;
}

static const struct {
    struct statement *(*make)(const struct scope *scope);
    int weight;
    bool nests;
} shapes[] = {
    {private_store, 6, false},
    {shared_store, 4, false},
    {repetition, 4, false},
    {binding, 2, false},
    {atomic, 2, false},
    {barrier, 4, false},
    {group_collective, 2, false},
    {sub_group_collective, 2, false},
    {array_loop, 2, false},
    {call, 6, false},
    {jump, 2, false},
    {branch, 4, true},
    {counted_loop, 4, true},
    {open_loop, 3, true},
    {selection, 1, true},
    {skippable_block, 1, true},
    {dead_branch, 1, true},
};
_Static_assert(OCL_COUNT(shapes) <= MAX_SHAPES, "each has a weight");

/* Every tree has private stores. Each other kind is absent from half of them. */
void ocl_tree_choose_weights(struct grower *grower)
{
    static const int factors[] = {0, 0, 0, 1, 2, 4};
    grower->weights[0] = shapes[0].weight;
    for (size_t i = 1; i < OCL_COUNT(shapes); i++)
        grower->weights[i] = shapes[i].weight * PICK(grower, factors);
}

static struct statement *random_statement(const struct scope *scope)
{
    struct grower *grower = scope->grower;
    const bool may_nest = scope->depth < MAX_NESTING && grower->statements_left > 0;
    size_t chosen = 0, total = 0;
    for (size_t i = 0; i < OCL_COUNT(shapes); i++)
        if (grower->weights[i] && (may_nest || !shapes[i].nests) &&
            random_below(grower, total += grower->weights[i]) < (size_t)grower->weights[i])
            chosen = i;
    return shapes[chosen].make(scope);
}

struct statement *ocl_tree_block(const struct scope *scope, int count)
{
    struct scope here = *scope;
    here.block = NULL;
    for (int made = 0; made < count && (!here.block || here.grower->statements_left > 0); made++) {
        struct statement *statement = NULL;
        here.grower->statements_left--;
        for (int tries = 0; !statement && tries < TRIES_PER_STATEMENT; tries++)
            statement = random_statement(&here);
        *end_of(&here.block) = statement;
    }
    return here.block;
}
