/* Prints a tree as OpenCL C. */
#include "tree.h"

#include <inttypes.h>

struct printer {
    struct ocl_tree *tree;
    const struct function *function;
    struct ocl_text text;
    int labels;
};

/* Where a statement stands, and what `break` and `continue` mean there. */
struct position {
    int depth;
    const struct statement *reached_by[2];
};

static const char *type_name(struct value_type type)
{
    return ocl_vector_name(type.scalar, type.width);
}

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

static const char *literal_text(struct value_type type, const struct value *value)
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

/* Without the parentheses that an operand needs. */
static const char *bare_text(const struct expression *expression)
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
    return ocl_format("%s[%s]", name, bare_text(place->operands[0]));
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
            ocl_append(&text, "%s", is_call ? bare_text(operand) : operand_text(operand));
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
                      takes_dimension ? bare_text(call->operands[0]) : "");
}

static const char *swizzle_text(const struct expression *swizzle)
{
    const struct expression *vector = swizzle->operands[0];
    struct ocl_text text = {0};
    ocl_append(&text, vector->kind == PLACE ? "%s.s" : "(%s).s", bare_text(vector));
    for (int lane = 0; lane < swizzle->type.width; lane++)
        ocl_append(&text, "%" PRIx64, swizzle->literal.lanes[lane]);
    return text.chars;
}

static const char *operand_text(const struct expression *expression)
{
    const struct expression *first = expression->operands[0], *second = expression->operands[1];
    switch (expression->kind) {
    case LITERAL:
        return literal_text(expression->type, &expression->literal);
    case OPERATION:
        return operation_text(expression);
    case CONVERSION:
        if (expression->type.width == 1 && !expression->is_guarded)
            return ocl_format("(%s)%s", type_name(expression->type), operand_text(first));
        return ocl_format("convert_%s%s(%s)", type_name(expression->type),
                          expression->is_guarded ? "_sat" : "", bare_text(first));
    case SWIZZLE:
        return swizzle_text(expression);
    case JOINING:
        return ocl_format("(%s)(%s%s%s)", type_name(expression->type), bare_text(first),
                          second ? ", " : "", second ? bare_text(second) : "");
    case WORK_ITEM:
        return work_item_text(expression);
    default:
        return place_text(expression);
    }
}

static const char *collective_text(const struct ocl_tree *tree, const struct statement *statement)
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
                      names[statement->number], bare_text(statement->value), 3 * ids, ", 0, 0, 0");
}

static const char *call_text(const struct statement *call)
{
    struct ocl_text text = {0};
    ocl_append(&text, "%s%s%s(", call->place ? place_text(call->place) : "",
               call->place ? " = " : "", call->callee->name);
    for (int i = 0; i < MAX_PARAMETERS && call->arguments[i]; i++)
        ocl_append(&text, "%s%s", i ? ", " : "", bare_text(call->arguments[i]));
    return ocl_format("%s)", text.chars);
}

/* For the kinds without blocks, and without the semicolon. */
static const char *simple_text(const struct ocl_tree *tree, const struct statement *statement)
{
    static const char *const atomics[ATOMIC_COUNT] = {"add", "sub", "inc", "dec",
                                                      "or",  "xor", "max"};
    const int number = statement->number;
    const char *value = statement->value ? bare_text(statement->value) : "";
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
        return collective_text(tree, statement);
    }
}

static void print_line(struct printer *printer, int depth, const char *line)
{
    ocl_append(&printer->text, "%*s%s\n", 4 * depth, "", line);
}

/* A label is named when a goto first needs it. */
static const char *label_of(struct printer *printer, struct statement *target, enum jump jump)
{
    if (!target->labels[jump])
        target->labels[jump] =
            ocl_format("%s%d", jump == LEAVE ? "done" : "next", ++printer->labels);
    return target->labels[jump];
}

static void print_label(struct printer *printer, int depth, struct statement *target,
                        enum jump jump)
{
    if (target->labels[jump])
        print_line(printer, depth - 1, ocl_format("%s:;", target->labels[jump]));
    target->labels[jump] = NULL;
}

static const char *jump_text(struct printer *printer, const struct statement *jump,
                             struct position position)
{
    const struct variable *result = printer->function->result;
    if (!jump->target)
        return result ? ocl_format("return %s;", result->name) : "return;";
    if (position.reached_by[jump->number] == jump->target)
        return jump->number == LEAVE ? "break;" : "continue;";
    return ocl_format("goto %s;", label_of(printer, jump->target, jump->number));
}

static void print_block(struct printer *printer, struct statement *first, struct position position);

static void print_loop(struct printer *printer, struct statement *loop, struct position position)
{
    const enum loop_form form = loop->number;
    const char *condition = bare_text(loop->value);
    const char *again = form == GOTO ? ocl_format("again%d", ++printer->labels) : "";
    const char *const openings[LOOP_FORM_COUNT] = {
        [FOR] = form != FOR ? NULL
                            : ocl_format("for (%s; %s; %s) {", simple_text(NULL, loop->start),
                                         condition, simple_text(NULL, loop->step)),
        [WHILE] = ocl_format("while (%s) {", condition),
        [FOREVER] = "for (;;) {",
        [DO] = "do {",
        [GOTO] = ocl_format("%s: {", again)};
    const char *closing = form == DO     ? ocl_format("} while (%s);", condition)
                          : form == GOTO ? ocl_format("} if (%s) goto %s;", condition, again)
                                         : "}";
    struct position inner = {position.depth + 1, {loop, loop}};
    if (form == GOTO)
        memcpy(inner.reached_by, position.reached_by, sizeof inner.reached_by);
    print_block(printer, form == FOR ? NULL : loop->start, position);
    print_line(printer, position.depth, openings[form]);
    if (form == FOREVER)
        print_line(printer, inner.depth, ocl_format("if (!(%s)) break;", condition));
    print_block(printer, form == FOR ? NULL : loop->step, inner);
    print_block(printer, loop->body, inner);
    print_label(printer, inner.depth, loop, CONTINUE);
    print_line(printer, position.depth, closing);
}

static void print_choice(struct printer *printer, struct statement *statement,
                         struct position position)
{
    struct position inner = position;
    inner.depth++;
    if (statement->kind == SWITCH)
        inner.reached_by[LEAVE] = statement;
    print_line(printer, position.depth,
               ocl_format("%s (%s) {", statement->kind == IF ? "if" : "switch",
                          bare_text(statement->value)));
    print_block(printer, statement->body, inner);
    if (statement->otherwise)
        print_line(printer, position.depth, "} else {");
    print_block(printer, statement->otherwise, inner);
    print_line(printer, position.depth, "}");
}

static void print_block(struct printer *printer, struct statement *first, struct position position)
{
    static const char *const barriers[] = {
        [LOCAL_FENCE] = "barrier(CLK_LOCAL_MEM_FENCE);",
        [GLOBAL_FENCE] = "barrier(CLK_GLOBAL_MEM_FENCE);",
        [LOCAL_FENCE | GLOBAL_FENCE] = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);"};
    const int depth = position.depth;
    for (struct statement *each = first; each; each = each->next) {
        if (each->fences)
            print_line(printer, depth, barriers[each->fences]);
        if (each->kind == NOTHING || each->kind == BLOCK) {
            print_block(printer, each->body, position);
            print_block(printer, each->otherwise, position);
        } else if (each->kind == IF || each->kind == SWITCH) {
            print_choice(printer, each, position);
        } else if (each->kind == LOOP) {
            print_loop(printer, each, position);
        } else if (each->kind == CASE) {
            print_line(printer, depth - 1,
                       each->number == DEFAULT_CASE ? "default:;"
                                                    : ocl_format("case %d:;", each->number));
        } else if (each->kind == JUMP) {
            print_line(printer, depth, jump_text(printer, each, position));
        } else {
            print_line(printer, depth, ocl_format("%s;", simple_text(printer->tree, each)));
        }
        print_label(printer, depth, each, LEAVE);
    }
}

static const char *declarator(const struct variable *variable)
{
    static const char *const spaces[] = {"", "local ", "global ", "constant "};
    const bool is_pointer = variable->is_pointer || variable->space == GLOBAL;
    return ocl_format("%s%s%s %s%s%s", spaces[variable->space],
                      is_pointer && variable->is_read_only ? "const " : "",
                      variable->record ? variable->record->name : type_name(variable->type),
                      is_pointer ? "*" : "", variable->name,
                      variable->length && !is_pointer ? ocl_format("[%zu]", variable->length) : "");
}

static const char *zero_text(const struct variable *variable)
{
    if (variable->record)
        return ocl_format("{%s}", zero_text(variable->record->members));
    return ocl_format(variable->length ? "{%s}" : "%s",
                      literal_text(variable->type, &(struct value){{0}}));
}

static void print_variables(struct printer *printer, const struct function *function)
{
    for (const struct variable *each = function->variables; each; each = each->next) {
        if (!each->is_used || each->is_parameter || (is_buffer(each) && !each->is_sliced))
            continue;
        const char *value = each->initial ? bare_text(each->initial) : zero_text(each);
        print_line(printer, 1,
                   is_buffer(each) ? ocl_format("%s += %zu * group;", each->name, each->length)
                   : each->space == LOCAL && !each->is_pointer
                       ? ocl_format("%s;", declarator(each))
                       : ocl_format("%s = %s;", declarator(each), value));
        if (each == printer->tree->layout)
            print_line(printer, 1,
                       "layout[l] = get_sub_group_id() << 16 | get_sub_group_local_id();");
    }
}

static void print_function(struct printer *printer, const struct function *function,
                           const char *qualifiers)
{
    const struct variable *result = function->result;
    struct ocl_text parameters = {0};
    for (const struct variable *each = function->variables; each; each = each->next)
        if (each->is_parameter || is_buffer(each))
            ocl_append(&parameters, "%s%s", parameters.length ? ", " : "", declarator(each));
    ocl_append(&printer->text, "%s%s %s(%s)\n{\n", qualifiers,
               result ? type_name(result->type) : "void", function->name,
               parameters.length ? parameters.chars : "void");
    printer->function = function;
    print_variables(printer, function);
    print_block(printer, function->body, (struct position){.depth = 1});
    if (result)
        print_line(printer, 1, ocl_format("return %s;", result->name));
    ocl_append(&printer->text, "}\n");
}

static void print_types_and_table(struct printer *printer)
{
    for (const struct record *record = printer->tree->records; record; record = record->next) {
        if (!record->is_used)
            continue;
        ocl_append(&printer->text, "%s {", record->name);
        for (const struct variable *member = record->members; member; member = member->next)
            ocl_append(&printer->text, " %s;", declarator(member));
        ocl_append(&printer->text, " };\n");
    }
    const struct variable *table = printer->tree->table;
    if (!table->is_used)
        return;
    ocl_append(&printer->text, "%s = {", declarator(table));
    for (size_t i = 0; i < table->length; i++) {
        const char *element = (const char *)table->contents + i * element_bytes(table);
        const struct value value = ocl_tree_value_at(table->type, element);
        ocl_append(&printer->text, "%s%s", i ? ", " : "", literal_text(table->type, &value));
    }
    ocl_append(&printer->text, "};\n");
}

const char *ocl_tree_source(struct ocl_tree *tree)
{
    struct printer printer = {.tree = tree};
    ocl_tree_visit(tree, &(struct visitor){0});
    ocl_append(
        &printer.text, "%s%s", tree->forbids_contraction ? "#pragma OPENCL FP_CONTRACT OFF\n" : "",
        tree->layout->is_used ? "#ifdef cl_khr_subgroups\n"
                                "#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n#endif\n"
                              : "");
    print_types_and_table(&printer);
    for (const struct function *helper = tree->helpers; helper; helper = helper->next)
        if (helper->is_used)
            print_function(&printer, helper, helper->qualifiers);
    if (tree->requires_shape)
        ocl_append(&printer.text, "__attribute__((reqd_work_group_size(%zu, %zu, %zu)))\n",
                   tree->shape[0], tree->shape[1], tree->shape[2]);
    print_function(&printer, &tree->kernel, "kernel ");
    return printer.text.chars;
}
