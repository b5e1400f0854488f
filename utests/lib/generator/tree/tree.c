/* Edits to a tree, and the walk through it. */
#include "tree.h"

uint64_t ocl_tree_lane(struct value_type type, uint64_t bits)
{
    const size_t unused = 64 - 8 * type.scalar->size;
    return is_signed(type) ? (uint64_t)((int64_t)(bits << unused) >> unused)
                           : bits & ocl_bit_mask(type.scalar);
}

uint64_t ocl_tree_lane_of(struct value_type type, ocl_real number)
{
    return ocl_tree_lane(type, ocl_to_bits(type.scalar, number));
}

struct value ocl_tree_value_at(struct value_type type, const char *bytes)
{
    struct value value;
    for (int lane = 0; lane < type.width; lane++)
        value.lanes[lane] = ocl_tree_lane(type, ocl_get_bits(type.scalar, bytes, lane));
    return value;
}

struct expression *ocl_tree_literal(struct value_type type, ocl_real number)
{
    struct expression *literal = NEW(struct expression, LITERAL, .type = type);
    for (int lane = 0; lane < type.width; lane++)
        literal->literal.lanes[lane] = ocl_tree_lane_of(type, number);
    return literal;
}

void ocl_tree_simplify(struct expression *expression)
{
    const struct expression *first = expression->operands[0];
    const bool keeps_first =
        expression->kind == OPERATION && is_same_type(first->type, expression->type);
    *expression = keeps_first ? *first : *ocl_tree_literal(expression->type, 1);
}

void ocl_tree_remove(struct statement *statement)
{
    *statement = (struct statement){NOTHING, .fences = statement->fences, .next = statement->next,
                                    .part = statement->part};
}

size_t ocl_tree_group_size(const struct ocl_tree *tree)
{
    return tree->shape[0] * tree->shape[1] * tree->shape[2];
}

static void visit_expression(struct expression *expression, const struct visitor *visitor);

static void use_variable(struct variable *variable)
{
    if (!variable || variable->is_used)
        return;
    variable->is_used = true;
    if (variable->record)
        variable->record->is_used = true;
    visit_expression(variable->initial, &(struct visitor){0});
}

static void visit_expression(struct expression *expression, const struct visitor *visitor)
{
    if (!expression)
        return;
    if (visitor->expression)
        visitor->expression(expression, visitor->context);
    use_variable(expression->variable);
    for (int i = 0; i < MAX_OPERANDS; i++)
        visit_expression(expression->operands[i], visitor);
}

static void visit_block(struct ocl_tree *tree, struct statement *first,
                        const struct visitor *visitor);

static void visit_helper(struct ocl_tree *tree, struct function *helper,
                         const struct visitor *visitor)
{
    if (!helper || helper->is_used)
        return;
    helper->is_used = true;
    use_variable(helper->result);
    for (struct variable *variable = helper->variables; variable; variable = variable->next)
        if (variable->is_parameter)
            use_variable(variable);
    visit_block(tree, helper->body, visitor);
}

static void visit_block(struct ocl_tree *tree, struct statement *first,
                        const struct visitor *visitor)
{
    for (struct statement *statement = first; statement; statement = statement->next) {
        if (visitor->statement)
            visitor->statement(statement, visitor->context);
        if (statement->kind == SUB_GROUP_COLLECTIVE)
            use_variable(tree->layout);
        /* What is stored to stays a place; only its index can change. */
        if (statement->place) {
            use_variable(statement->place->variable);
            visit_expression(statement->place->operands[0], visitor);
        }
        visit_expression(statement->value, visitor);
        for (int i = 0; i < MAX_PARAMETERS; i++)
            visit_expression(statement->arguments[i], visitor);
        visit_helper(tree, statement->callee, visitor);
        visit_block(tree, statement->start, &(struct visitor){0});
        visit_block(tree, statement->step, &(struct visitor){0});
        visit_block(tree, statement->body, visitor);
        visit_block(tree, statement->otherwise, visitor);
    }
}

static void forget_uses(struct function *function)
{
    function->is_used = false;
    for (struct variable *variable = function->variables; variable; variable = variable->next)
        variable->is_used = false;
}

void ocl_tree_visit(struct ocl_tree *tree, const struct visitor *visitor)
{
    forget_uses(&tree->kernel);
    for (struct function *helper = tree->helpers; helper; helper = helper->next)
        forget_uses(helper);
    for (struct record *record = tree->records; record; record = record->next)
        record->is_used = false;
    tree->table->is_used = false;

    visit_block(tree, tree->kernel.body, visitor);
    use_variable(tree->group);
    use_variable(tree->kernel.item);
}
