/* Expressions and single statements as OpenCL C. */
#include "tree.h"

#include <inttypes.h>

static const char *lane_text(struct value_type type, uint64_t lane)
{
    const bool is_wide = type.scalar->size == sizeof(cl_long);
    const ocl_real number = ocl_from_bits(type.scalar, lane);
    const char *text = is_real(type)     ? ocl_format("%.2Lf%s", number, is_wide ? "" : "f")
                       : is_signed(type) ? ocl_format("%" PRId64 "%s", lane, is_wide ? "L" : "")
                                         : ocl_format("%" PRIu64 "u%s", lane, is_wide ? "L" : "");
    if (type.scalar->size < sizeof(cl_int))
        return ocl_format("(%s)%s", type.scalar->name, text);
    return *text == '-' ? ocl_format("(%s)", text) : text;
}

const char *ocl_tree_literal_text(struct value_type type, const struct value *value)
{
    if (type.width == 1)
        return lane_text(type, value->lanes[0]);
    struct ocl_text text = {0};
    const bool is_even =
        !memcmp(value->lanes, value->lanes + 1, (type.width - 1) * sizeof(uint64_t));
    for (int lane = 0; lane < (is_even ? 1 : type.width); lane++)
        ocl_append(&text, "%s%s", lane ? ", " : "", lane_text(type, value->lanes[lane]));
    return ocl_format("(%s)(%s)", type_name(type), text.chars);
}

static const char *operand_text(const struct expression *expression);

const char *ocl_tree_expression_text(const struct expression *expression)
{
    const char *text = operand_text(expression);
    const bool is_enclosed =
        expression->kind == OPERATION && !is_promoted(expression->type) && *text == '(';
    return is_enclosed ? ocl_format("%.*s", (int)strlen(text) - 2, text + 1) : text;
}

static const char *place_text(const struct expression *place)
{
    const struct variable *variable = place->variable;
    const size_t length = named_by(place)->length;
    const char *name = variable->name;
    if (place->member)
        name = ocl_format("%s%s%s", name, variable->is_pointer ? "->" : ".", place->member->name);
    else if (variable->is_pointer && !length)
        name = ocl_format("(*%s)", name);
    if (place->kind == ADDRESS)
        return !length         ? ocl_format("&%s", name)
               : place->number ? ocl_format("%s + %d", name, place->number)
                               : name;
    if (!length)
        return name;
    if (place->is_guarded)
        return ocl_format("%s[(uint)%s %% %zu]", name, operand_text(place->operands[0]), length);
    return ocl_format("%s[%s]", name, ocl_tree_expression_text(place->operands[0]));
}

static const char *operation_text(const struct expression *expression)
{
    struct ocl_text text = {0};
    const char *pattern = ocl_tree_operations[expression->number].text;
    const bool is_call = *pattern != '(';
    if (is_promoted(expression->type) && !is_call)
        ocl_append(&text, "(%s)", type_name(expression->type));
    for (; *pattern; pattern++) {
        const struct expression *operand =
            *pattern == '$' ? expression->operands[*++pattern - '0'] : NULL;
        if (operand)
            ocl_append(&text, "%s",
                       is_call ? ocl_tree_expression_text(operand) : operand_text(operand));
        else
            ocl_append(&text, "%c", *pattern);
    }
    return text.chars;
}

static const char *work_item_text(const struct expression *call)
{
    static const char *const names[WORK_ITEM_FUNCTION_COUNT] = {
        "local_id",        "global_id",     "group_id", "local_size",          "global_size",
        "num_groups",      "global_offset", "work_dim", "enqueued_local_size", "local_linear_id",
        "global_linear_id"};
    const bool takes_dimension = call->number != DIMENSIONS && call->number < LOCAL_LINEAR_ID;
    return ocl_format("(%s)get_%s(%s)", type_name(call->type), names[call->number],
                      takes_dimension ? ocl_tree_expression_text(call->operands[0]) : "");
}

static const char *swizzle_text(const struct expression *swizzle)
{
    const struct expression *vector = swizzle->operands[0];
    struct ocl_text text = {0};
    ocl_append(&text, vector->kind == PLACE ? "%s.s" : "(%s).s", ocl_tree_expression_text(vector));
    for (int lane = 0; lane < swizzle->type.width; lane++)
        ocl_append(&text, "%" PRIx64, swizzle->literal.lanes[lane]);
    return text.chars;
}

static const char *operand_text(const struct expression *expression)
{
    const struct expression *first = expression->operands[0], *second = expression->operands[1];
    switch (expression->kind) {
    case LITERAL:
        return ocl_tree_literal_text(expression->type, &expression->literal);
    case OPERATION:
        return operation_text(expression);
    case CONVERSION:
        if (expression->type.width == 1 && !expression->is_guarded)
            return ocl_format("(%s)%s", type_name(expression->type), operand_text(first));
        return ocl_format("convert_%s%s(%s)", type_name(expression->type),
                          expression->is_guarded ? "_sat" : "", ocl_tree_expression_text(first));
    case SWIZZLE:
        return swizzle_text(expression);
    case JOINING:
        return ocl_format("(%s)(%s%s%s)", type_name(expression->type),
                          ocl_tree_expression_text(first), second ? ", " : "",
                          second ? ocl_tree_expression_text(second) : "");
    case WORK_ITEM:
        return work_item_text(expression);
    default:
        return place_text(expression);
    }
}

static const char *collective_text(const struct ocl_tree *tree, const struct statement *statement,
                                   const char *value)
{
    static const char *const names[COLLECTIVE_COUNT] = {
        "reduce_add",         "reduce_min", "reduce_max", "scan_inclusive_add",
        "scan_exclusive_add", "broadcast",  "any",        "all"};
    const bool is_sub_group = statement->kind == SUB_GROUP_COLLECTIVE;
    const int ids = statement->number != BROADCAST ? 0 : is_sub_group ? 1 : (int)tree->dimensions;
    const char *place = place_text(statement->place);
    return ocl_format("%s = %s%s%s_group_%s(%s%.*s)", place,
                      is_sub_group ? ocl_format("3 * %s + ", place) : "",
                      statement->number >= ANY ? "!!" : "", is_sub_group ? "sub" : "work",
                      names[statement->number], value, 3 * ids, ", 0, 0, 0");
}

static const char *call_text(const struct statement *call)
{
    struct ocl_text text = {0};
    ocl_append(&text, "%s%s%s(", call->place ? place_text(call->place) : "",
               call->place ? " = " : "", call->callee->name);
    for (int i = 0; i < MAX_PARAMETERS && call->arguments[i]; i++)
        ocl_append(&text, "%s%s", i ? ", " : "", ocl_tree_expression_text(call->arguments[i]));
    return ocl_format("%s)", text.chars);
}

const char *ocl_tree_statement_text(const struct ocl_tree *tree, const struct statement *statement)
{
    static const char *const atomics[ATOMIC_COUNT] = {"add", "sub", "inc", "dec",
                                                      "or",  "xor", "max"};
    const int number = statement->number;
    const char *value = statement->value ? ocl_tree_expression_text(statement->value) : "";
    switch (statement->kind) {
    case ASSIGN:
        return ocl_format("%s%s = %s", place_text(statement->place),
                          number == WHOLE_VALUE ? "" : ocl_format(".s%x", number), value);
    case BIND:
        return ocl_format("%s = %s", statement->place->variable->name, value);
    case ATOMIC:
        value = number == ATOMIC_INC || number == ATOMIC_DEC ? "" : ocl_format(", %s", value);
        return ocl_format("atomic_%s(&%s%s)", atomics[number], place_text(statement->place), value);
    case CALL:
        return call_text(statement);
    case PRINT:
        return ocl_format("printf(\"unreachable: %%u\\n\", (uint)(%s))", value);
    case SPIN:
        return "for (;;) continue";
    default:
        return collective_text(tree, statement, value);
    }
}
