/* Random helper functions, and calls to them. */
#include "grow.h"

enum { MAX_CALL_DEPTH = 2 };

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
    helper->body = takes_array && chance(grower, 70) ? ocl_tree_make_array_loop(&scope) : NULL;
    struct statement *rest = grow_block(&scope, !helper->body + (int)random_below(grower, 3));
    *end_of(&helper->body) = rest;
    struct function **end = &grower->tree->helpers;
    while (*end)
        end = &(*end)->next;
    return *end = helper;
}

struct statement *ocl_tree_make_call(const struct scope *scope)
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
                                          : ocl_tree_argument(scope, each);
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
struct statement *ocl_tree_make_dead_branch(const struct scope *scope)
{
    struct grower *grower = scope->grower;
    struct statement *statement =
        NEW(struct statement, IF, .value = ocl_tree_false_condition(scope));
    const struct scope inner = inside(scope, statement, chance(grower, 30));
    statement->body = chance(grower, 60) ? ocl_tree_make_call(&inner) : grow_block(&inner, 1);
    if (chance(grower, 40))
        *end_of(&statement->body) =
            NEW(struct statement, PRINT, .value = ocl_tree_small_number(scope, false));
    if (chance(grower, 40))
        *end_of(&statement->body) =
            NEW(struct statement, chance(grower, 30) ? SPIN : JUMP, .target = NULL);
    return statement;
}
