/* Chooses the kind of each random statement. */
#include "grow.h"

enum { TRIES_PER_STATEMENT = 20 };

static const struct {
    statement_maker *make;
    int weights[STYLE_COUNT];
    bool nests;
} shapes[] = {
    {ocl_tree_make_private_store, {6, 20, 2, 6, 6}, false},
    {ocl_tree_make_shared_store, {4, 2, 0, 2, 8}, false},
    {ocl_tree_make_repetition, {3, 8, 1, 1, 3}, false},
    {ocl_tree_make_binding, {2, 0, 1, 1, 0}, false},
    {ocl_tree_make_atomic, {2, 0, 1, 1, 3}, false},
    {ocl_tree_make_barrier, {4, 4, 0, 2, 6}, false},
    {ocl_tree_make_group_collective, {2, 0, 0, 1, 3}, false},
    {ocl_tree_make_sub_group_collective, {2, 0, 0, 1, 3}, false},
    {ocl_tree_make_array_loop, {2, 1, 12, 1, 0}, false},
    {ocl_tree_make_call, {5, 1, 8, 4, 3}, false},
    {ocl_tree_make_jump, {2, 0, 0, 5, 1}, false},
    {ocl_tree_make_branch, {4, 1, 1, 6, 4}, true},
    {ocl_tree_make_counted_loop, {4, 3, 2, 4, 4}, true},
    {ocl_tree_make_open_loop, {3, 0, 7, 3, 1}, true},
    {ocl_tree_make_selection, {1, 0, 0, 3, 1}, true},
    {ocl_tree_make_skippable_block, {1, 0, 0, 2, 0}, true},
    {ocl_tree_make_dead_branch, {1, 0, 0, 3, 1}, true},
};
_Static_assert(OCL_COUNT(shapes) <= MAX_SHAPES, "each has a weight");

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

static struct statement *random_block(const struct scope *scope, int count)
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

/* Every tree has private stores. Any other kind may be absent, so that a fault which one kind often
 * meets does not hide those of the rest. */
void ocl_tree_choose_style(struct grower *grower)
{
    static const int factors[] = {0, 1, 1, 2}, mixed_factors[] = {0, 0, 0, 1, 2, 4};
    grower->style = random_below(grower, STYLE_COUNT);
    grower->grow_block = random_block;
    grower->weights[0] = shapes[0].weights[grower->style];
    for (size_t i = 1; i < OCL_COUNT(shapes); i++)
        grower->weights[i] =
            shapes[i].weights[grower->style] *
            (grower->style == MIXED ? PICK(grower, mixed_factors) : PICK(grower, factors));
}
