/* The parts by which a tree is shrunk, and the traits of what is left. */
#include "tree.h"
#include "utests/api/fuzz.h"

/* Later parts are tried first, so the statements come after the operators. */
enum { FIRST_OPERATOR = 10 };
enum launch_part { GROUPS, OFFSETS, NO_OPTIMIZATION, REQUIRED_SHAPE };

static bool is_part(const struct expression *expression)
{
    return expression->kind != LITERAL && expression->kind != PLACE && expression->kind != ADDRESS;
}

static void number_expression(struct expression *expression, void *next)
{
    if (is_part(expression))
        expression->part = (*(size_t *)next)++;
}

/* A statement and the barrier before it are a part each. */
static void number_statement(struct statement *statement, void *next)
{
    *(size_t *)next += statement->fences != 0;
    statement->part = *(size_t *)next;
    *(size_t *)next += statement->kind != NOTHING;
}

static void drop_expression(struct expression *expression, void *context)
{
    (void)context;
    while (is_part(expression) && !ocl_keeps_part(expression->part))
        ocl_tree_simplify(expression);
}

/* The blocks of a statement that goes take its place. */
static void drop_statement(struct statement *statement, void *context)
{
    (void)context;
    if (statement->fences && !ocl_keeps_part(statement->part - 1))
        statement->fences = 0;
    const bool is_stray = statement->target && statement->target->kind == NOTHING;
    if (statement->kind == NOTHING || (!is_stray && ocl_keeps_part(statement->part)))
        return;
    struct statement *body = statement->body, *otherwise = statement->otherwise;
    ocl_tree_remove(statement);
    statement->body = body;
    statement->otherwise = otherwise;
}

static void drop_from_launch(struct ocl_tree *tree)
{
    if (group_count(tree) > 1 && !ocl_keeps_part(GROUPS))
        tree->groups[0] = tree->groups[1] = tree->groups[2] = 1;
    if (tree->offsets[0] + tree->offsets[1] + tree->offsets[2] && !ocl_keeps_part(OFFSETS))
        memset(tree->offsets, 0, sizeof tree->offsets);
    tree->is_unoptimized = tree->is_unoptimized && ocl_keeps_part(NO_OPTIMIZATION);
    tree->requires_shape = tree->requires_shape && ocl_keeps_part(REQUIRED_SHAPE);
}

static void add_trait(struct ocl_text *traits, bool is_present, const char *trait)
{
    if (is_present && trait)
        ocl_append(traits, "%s ", trait);
}

static void note_expression(struct expression *expression, void *traits)
{
    const struct variable *variable = expression->variable;
    if (expression->kind == OPERATION) {
        add_trait(traits, is_real(expression->type), "floating_point");
        add_trait(traits, expression->type.width > 1, "vector");
    } else if (variable && variable->record) {
        add_trait(traits, true, variable->record->is_union ? "union" : "struct");
    } else if (variable) {
        add_trait(traits, variable->space == LOCAL, "local");
        add_trait(traits, variable->space == PRIVATE && variable->length, "array");
    }
}

static void note_statement(struct statement *statement, void *traits)
{
    static const char *const names[] = {[ATOMIC] = "atomic",
                                        [GROUP_COLLECTIVE] = "collective",
                                        [SUB_GROUP_COLLECTIVE] = "sub_group",
                                        [CALL] = "call",
                                        [IF] = "if",
                                        [LOOP] = "loop",
                                        [SWITCH] = "switch",
                                        [PRINT] = "printf",
                                        [SPIN] = "endless_loop"};
    add_trait(traits, statement->fences, "barrier");
    add_trait(traits, true, names[statement->kind]);
    add_trait(traits, statement->kind == JUMP, statement->target ? "jump" : "return");
}

void ocl_tree_drop_parts(struct ocl_tree *tree)
{
    size_t next = FIRST_OPERATOR;
    ocl_tree_visit(tree, &(struct visitor){.expression = number_expression, .context = &next});
    ocl_tree_visit(tree, &(struct visitor){number_statement, .context = &next});
    ocl_tree_visit(tree, &(struct visitor){drop_statement, .expression = drop_expression});
    drop_from_launch(tree);
    if (!ocl_tree_predict(tree, NULL))
        ocl_skip("the parts that are left make no valid kernel");

    struct ocl_text traits = {0};
    ocl_tree_visit(tree, &(struct visitor){note_statement, note_expression, &traits});
    add_trait(&traits, ocl_tree_group_size(tree) == 1, "one_item");
    add_trait(&traits, tree->is_unoptimized, "unoptimized");
    ocl_parts_chosen(traits.chars);
}
