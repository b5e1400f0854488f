/* Prints a tree as OpenCL C. */
#include "tree.h"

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
    const char *condition = ocl_tree_expression_text(loop->value);
    const char *again = form == GOTO ? ocl_format("again%d", ++printer->labels) : "";
    const char *const openings[LOOP_FORM_COUNT] = {
        [FOR] = form != FOR
                    ? NULL
                    : ocl_format("for (%s; %s; %s) {", ocl_tree_statement_text(NULL, loop->start),
                                 condition, ocl_tree_statement_text(NULL, loop->step)),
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
                          ocl_tree_expression_text(statement->value)));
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
            print_line(printer, depth,
                       ocl_format("%s;", ocl_tree_statement_text(printer->tree, each)));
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
                      ocl_tree_literal_text(variable->type, &(struct value){{0}}));
}

static void print_variables(struct printer *printer, const struct function *function)
{
    for (const struct variable *each = function->variables; each; each = each->next) {
        if (!each->is_used || each->is_parameter || (is_buffer(each) && !each->is_sliced))
            continue;
        const char *value =
            each->initial ? ocl_tree_expression_text(each->initial) : zero_text(each);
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
        ocl_append(&printer->text, "%s%s", i ? ", " : "",
                   ocl_tree_literal_text(table->type, &value));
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
