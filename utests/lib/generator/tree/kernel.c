/* A tree as a whole: its launch, its variables, and the statements that fill and output those. */
#include "grow.h"

enum { LARGE_GROUP = 256, MOST_ITEMS = 8192, MOST_LOCAL_ARRAYS = 2, UNION_BYTES = 16 };

static void choose_launch(struct grower *grower)
{
    enum { LARGEST = MOST_ITEMS };
    static const size_t shapes[][3] = {
        {1, 1, 1},  {2, 1, 1},  {4, 1, 1},  {7, 1, 1},  {8, 1, 1},  {16, 1, 1},
        {32, 1, 1}, {45, 1, 1}, {64, 1, 1}, {64, 1, 1}, {64, 1, 1}, {128, 1, 1},
        {3, 5, 1},  {8, 8, 1},  {1, 6, 1},  {4, 3, 2},  {16, 2, 2}, {LARGEST, 1, 1}};
    struct ocl_tree *tree = grower->tree;
    /* Where work-items have little to do with each other, a real program often leaves one to a
     * group. */
    const bool is_serial = grower->style == ARRAY_PASSES || grower->style == BRANCHING;
    const size_t *shape = is_serial && chance(grower, 30) ? shapes[0] : PICK(grower, shapes);
    const cl_uint least = shape[2] > 1 ? 3 : shape[1] > 1 ? 2 : 1;
    const bool has_offsets = chance(grower, 30);
    size_t items = ocl_min(grower->limits->items, MOST_ITEMS);
    tree->dimensions = chance(grower, 15) ? 3 : least;
    for (cl_uint d = 0; d < 3; d++) {
        const bool is_used = d < tree->dimensions;
        tree->shape[d] = ocl_max(ocl_min(ocl_min(shape[d], items), grower->limits->sides[d]), 1);
        items /= tree->shape[d];
        tree->groups[d] = is_used && shape[0] != LARGEST ? 1 + random_below(grower, d ? 2 : 3) : 1;
        tree->offsets[d] = is_used && has_offsets ? random_below(grower, 100) : 0;
    }
    tree->language = chance(grower, 50) ? grower->limits->language : NULL;
    tree->is_unoptimized = chance(grower, 4);
    tree->requires_shape = chance(grower, 15);
    tree->forbids_contraction = chance(grower, 25);
}

static bool is_large(const struct grower *grower)
{
    return ocl_tree_group_size(grower->tree) > LARGE_GROUP;
}

static const struct ocl_type *available(const struct grower *grower, enum ocl_type_id id)
{
    return &ocl_types[grower->limits->types >> id & 1 ? id : OCL_UINT];
}

static void choose_types(struct grower *grower)
{
    static const enum ocl_type_id scalars[] = {
        OCL_CHAR, OCL_UCHAR, OCL_SHORT, OCL_USHORT, OCL_INT,   OCL_INT,   OCL_UINT,   OCL_UINT,
        OCL_LONG, OCL_ULONG, OCL_ULONG, OCL_FLOAT,  OCL_FLOAT, OCL_FLOAT, OCL_DOUBLE, OCL_DOUBLE};
    static const enum ocl_type_id indices[] = {OCL_INT, OCL_UINT, OCL_ULONG};
    static const int widths[] = {2, 2, 3, 4, 4, 8, 16};
    grower->index_type = (struct value_type){available(grower, PICK(grower, indices)), 1};
    grower->palette_size = 1 + (int)random_below(grower, MAX_PALETTE);
    for (int i = 0; i < grower->palette_size; i++) {
        const bool is_numeric = grower->style == ARITHMETIC && chance(grower, 70);
        grower->palette[i].scalar = available(
            grower, is_numeric ? OCL_FLOAT + random_below(grower, 2) : PICK(grower, scalars));
        grower->palette[i].width =
            chance(grower, 25) && !is_large(grower) ? PICK(grower, widths) : 1;
    }
}

static void fill(struct grower *grower, struct variable *array, bool is_random)
{
    const size_t bytes = buffer_bytes(grower->tree, array);
    array->contents = memset(ocl_alloc(bytes), OCL_POISON, bytes);
    for (size_t i = 0; is_random && i < bytes / array->type.scalar->size; i++)
        ocl_put_bits(array->type.scalar, array->contents, i,
                     ocl_tree_random_lane(grower, array->type));
}

static struct variable *declare_buffer(struct grower *grower, struct variable buffer)
{
    buffer.space = GLOBAL;
    fill(grower, &buffer, true);
    return ocl_tree_declare(grower, &grower->tree->kernel, "data", buffer);
}

static void declare_shared_memory(struct grower *grower)
{
    struct ocl_tree *tree = grower->tree;
    const struct value_type word = scalar_type(OCL_UINT);
    const size_t size = ocl_tree_group_size(tree);
    tree->table = NEW(struct variable, "table", palette_type(grower), .space = CONSTANT,
                      .length = 4, .is_read_only = true, .is_uniform = true);
    tree->table->is_hidden = chance(grower, 70);
    fill(grower, tree->table, true);

    grower->in =
        declare_buffer(grower, (struct variable){"in", word, .length = INPUT_LENGTH,
                                                 .is_read_only = true, .is_uniform = true});
    for (cl_uint k = 0; k < KNOWN_INPUTS; k++)
        ((cl_uint *)grower->in->contents)[k] = k;
    grower->totals =
        declare_buffer(grower, (struct variable){"totals", word, .length = 4, .is_hidden = true});
    struct variable own = {"layout", word, .length = size, .is_hidden = true, .is_sliced = true};
    tree->layout = declare_buffer(grower, own);
    own.name = "sums";
    grower->sub_group_sums = declare_buffer(grower, own);
    for (int i = 0; i < grower->palette_size; i++) {
        const bool is_input = chance(grower, 50);
        declare_buffer(grower, (struct variable){.type = grower->palette[i],
                                                 .length = size,
                                                 .is_read_only = is_input,
                                                 .is_sliced = true});
    }

    for (size_t count = random_below(grower, MOST_LOCAL_ARRAYS + 1); count; count--) {
        struct variable array = {.type = chance(grower, 25) ? word : palette_type(grower),
                                 .space = LOCAL,
                                 .length = size};
        /* Half is left for the driver's own use. */
        if (size * element_bytes(&array) <= grower->limits->local_bytes / MOST_LOCAL_ARRAYS / 2)
            ocl_tree_declare(grower, &tree->kernel, "shared", array);
    }
}

static size_t array_length(struct grower *grower)
{
    static const size_t lengths[] = {2, 2, 3, 4, 4, 5, 8, 16, 33};
    return is_large(grower) ? 2 : PICK(grower, lengths);
}

/* A union's members are all of one size, since C99 leaves open what a store does to the rest. */
static struct record *new_record(struct grower *grower, bool is_union)
{
    struct record *record = NEW(struct record, .is_union = is_union, .next = grower->tree->records);
    record->name = ocl_format("%s r%d", is_union ? "union" : "struct", ++grower->names);
    for (size_t count = 2 + random_below(grower, 2); count; count--) {
        struct variable *member = NEW(struct variable, ocl_format("m%zu", count),
                                      palette_type(grower), .next = record->members);
        if (chance(grower, 40))
            member->type = scalar_type(OCL_CHAR + random_below(grower, OCL_LONG));
        if (is_union) {
            member->type.width = member->type.width == 2 ? 2 : 1;
            member->length = UNION_BYTES / element_bytes(member);
        } else {
            member->length = chance(grower, 30) ? 2 + random_below(grower, 3) : 0;
            member->offset = record->bytes;
        }
        record->bytes = ocl_round_up(
            member->offset + element_bytes(member) * ocl_max(member->length, 1), sizeof(cl_ulong));
        record->members = member;
    }
    return grower->tree->records = record;
}

static void declare_records(struct grower *grower, bool is_union)
{
    struct record *record = new_record(grower, is_union);
    for (size_t count = 1 + random_below(grower, 2); count; count--)
        ocl_tree_declare(grower, &grower->tree->kernel, "s", (struct variable){.record = record});
}

static void declare_pointer(const struct scope *scope)
{
    const struct expression *sample = ocl_tree_pick(
        scope, (struct wanted){.is_writable = true, .is_varying = true, .is_addressable = true});
    struct variable pointer = {.type = sample->type,
                               .space = sample->variable->space,
                               .length = named_by(sample)->length,
                               .is_pointer = true};
    if (pointer.space == PRIVATE && pointer.length)
        pointer.length = random_below(scope->grower, pointer.length + 1);
    pointer.initial = ocl_tree_address(scope, &pointer);
    ocl_tree_declare(scope->grower, scope->function, "p", pointer);
}

static void declare_private_memory(const struct scope *scope)
{
    struct grower *grower = scope->grower;
    struct function *kernel_function = scope->function;
    for (size_t count = 2 + random_below(grower, 3); count; count--)
        ocl_tree_declare(grower, kernel_function, "v",
                         (struct variable){.type = palette_type(grower)});
    /* Coefficients, which are set once. */
    for (size_t count = random_below(grower, grower->style == ARITHMETIC ? 5 : 3); count; count--)
        ocl_tree_declare(grower, kernel_function, "c",
                         (struct variable){.type = palette_type(grower), .is_read_only = true});
    if (grower->tree->language || chance(grower, 30))
        ocl_tree_declare(grower, kernel_function, "v",
                         (struct variable){.type = scalar_type(OCL_UINT)});
    if (chance(grower, 40))
        ocl_tree_declare(grower, kernel_function, "u",
                         (struct variable){.type = palette_type(grower), .is_uniform = true});
    struct variable array = {.type = palette_type(grower)};
    array.length = array_length(grower);
    const bool has_arrays = grower->style == ARRAY_PASSES || chance(grower, 45);
    for (size_t count = has_arrays ? 1 + random_below(grower, 2) : 0; count; count--)
        ocl_tree_declare(grower, kernel_function, "a", array);
    if (chance(grower, 25))
        declare_records(grower, false);
    if (chance(grower, 12) && !is_large(grower))
        declare_records(grower, true);
    for (size_t count = chance(grower, 30) ? 1 + random_below(grower, 2) : 0; count; count--)
        declare_pointer(scope);
}

static struct expression *own_element(const struct scope *scope, struct variable *array)
{
    return ocl_tree_variable(array, ocl_tree_variable(scope->function->item, NULL));
}

static struct expression *first_value(const struct scope *scope, const struct expression *place)
{
    const struct wanted wanted = {place->type, .spaces = 1 << GLOBAL,
                                  .is_uniform = place->variable->is_uniform};
    struct expression *input = chance(scope->grower, 75) ? ocl_tree_pick(scope, wanted) : NULL;
    if (input && !wanted.is_uniform && !scope->counter)
        return own_element(scope, input->variable);
    struct expression *number = ocl_tree_small_number(scope, wanted.is_uniform);
    return ocl_tree_adapt(scope->grower, number, place->type);
}

static struct statement *fill_place(const struct scope *scope, struct expression *place)
{
    return ocl_tree_assignment(place, first_value(scope, place));
}

/* Each type has one buffer for its outputs, which grows by a row for each. */
static struct statement *output_place(const struct scope *scope, struct expression *place)
{
    struct grower *grower = scope->grower;
    const char *name = ocl_format("out_%s", ocl_vector_name(place->type.scalar, place->type.width));
    const size_t size = ocl_tree_group_size(grower->tree);
    struct variable *out = scope->function->variables;
    while (out && strcmp(out->name, name) != 0)
        out = out->next;
    if (!out)
        out = ocl_tree_declare(grower, scope->function, NULL,
                               (struct variable){name, place->type, .space = GLOBAL,
                                                 .is_hidden = true, .is_sliced = true});
    struct expression *target = own_element(scope, out), **index = &target->operands[0];
    if (out->length)
        *index = ocl_tree_operation(ADD, *index, ocl_tree_literal(grower->index_type, out->length));
    if (scope->counter)
        *index =
            ocl_tree_operation(ADD, *index,
                               ocl_tree_operation(MULTIPLY, ocl_tree_variable(scope->counter, NULL),
                                                  ocl_tree_literal(grower->index_type, size)));
    out->length += size * (scope->counter ? named_by(place)->length : 1);
    return ocl_tree_assignment(target, place);
}

typedef struct statement *place_action(const struct scope *scope, struct expression *place);

/* For a private array, a loop that acts on each element. */
static struct statement *act_on(const struct scope *scope, struct variable *variable,
                                struct variable *member, place_action *action)
{
    const struct variable *named = member ? member : variable;
    if (variable->space == LOCAL)
        return action(scope, own_element(scope, variable));
    struct expression *place =
        NEW(struct expression, PLACE, named->type, .variable = variable, .member = member);
    if (!named->length)
        return action(scope, place);
    struct statement *loop =
        ocl_tree_counting_loop(scope, ocl_tree_literal(scope->grower->index_type, named->length));
    struct scope inner = *scope;
    inner.counter = loop->start->place->variable;
    place->operands[0] = ocl_tree_variable(inner.counter, NULL);
    loop->body = action(&inner, place);
    return loop;
}

/* Adds statements at `end` for what is in private and local memory. Returns the new end. */
static struct statement **act_on_all(const struct scope *scope, struct statement **end,
                                     place_action *action)
{
    for (struct variable *each = scope->function->variables; each; each = each->next) {
        if (each->is_hidden || each->is_pointer || each->space == GLOBAL ||
            (action == output_place && each->is_read_only))
            continue;
        struct variable *member = each->record ? each->record->members : NULL;
        do {
            *end = act_on(scope, each, member, action);
            end = &(*end)->next;
            member = member && !each->record->is_union ? member->next : NULL;
        } while (member);
    }
    return end;
}

/* False if every work-item returns before it has stored anything. */
static bool has_output(const struct ocl_tree *tree)
{
    for (const struct variable *each = tree->kernel.variables; each; each = each->next)
        if (each->contents && memcmp(each->memory, each->contents, buffer_bytes(tree, each)) != 0)
            return true;
    return false;
}

struct ocl_tree *ocl_tree_generate(uint64_t seed, int statements,
                                   const struct ocl_tree_limits *limits)
{
    struct ocl_tree *tree = NEW(struct ocl_tree, .kernel.name = "generated");
    struct grower grower = {seed, limits, tree, .statements_left = statements};
    const struct scope scope = {&grower, &tree->kernel, .is_whole_group = true};
    ocl_tree_choose_style(&grower);
    choose_launch(&grower);
    choose_types(&grower);
    grower.atomic = random_below(&grower, ATOMIC_COUNT);
    ocl_tree_declare_ids(&grower, &tree->kernel);
    declare_shared_memory(&grower);
    declare_private_memory(&scope);

    struct statement **end = act_on_all(&scope, &tree->kernel.body, fill_place);
    *end = grow_block(&scope, statements);
    act_on_all(&scope, end_of(end), output_place);
    for (struct variable *each = tree->kernel.variables; each; each = each->next)
        if (each->space == GLOBAL && !each->is_pointer && !each->contents)
            fill(&grower, each, false);

    /* Each change makes the tree smaller or safer, so this ends. */
    while (!ocl_tree_predict(tree, NULL))
        continue;
    return has_output(tree) ? tree : ocl_tree_generate(grower.random, statements, limits);
}
