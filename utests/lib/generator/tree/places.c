/* Declares variables, and picks among those in scope. */
#include "grow.h"
#include "model.h"

struct variable *ocl_tree_declare(struct grower *grower, struct function *function,
                                  const char *prefix, struct variable variable)
{
    if (!variable.name)
        variable.name = ocl_format("%s%d", prefix, ++grower->names);
    variable.offset = grower->tree->frame_bytes;
    if (variable.is_pointer)
        grower->tree->frame_bytes += sizeof(struct address);
    else if (variable.space == PRIVATE)
        grower->tree->frame_bytes += element_bytes(&variable) * ocl_max(variable.length, 1);
    grower->tree->frame_bytes = ocl_round_up(grower->tree->frame_bytes, sizeof(cl_ulong));

    struct variable **end = &function->variables;
    while (*end)
        end = &(*end)->next;
    return *end = memcpy(ocl_alloc(sizeof variable), &variable, sizeof variable);
}

struct expression *ocl_tree_variable(struct variable *variable, struct expression *index)
{
    return NEW(struct expression, PLACE, variable->type, {index}, .variable = variable);
}

struct expression *ocl_tree_operation(enum operation operation, struct expression *first,
                                      struct expression *second)
{
    const struct value_type type = operation >= LESS ? scalar_type(OCL_INT) : first->type;
    return NEW(struct expression, OPERATION, type, {first, second}, .number = operation);
}

static struct expression *work_item(struct value_type type, enum work_item_function function,
                                    cl_uint dimension)
{
    struct expression *operand = ocl_tree_literal(scalar_type(OCL_UINT), dimension);
    return NEW(struct expression, WORK_ITEM, type, {operand}, .number = function);
}

static struct expression *linear_id(const struct grower *grower, enum work_item_function id,
                                    enum work_item_function size, cl_uint dimension)
{
    struct expression *own = work_item(grower->index_type, id, dimension);
    if (dimension + 1 == grower->tree->dimensions)
        return own;
    return ocl_tree_operation(ADD, own,
                              ocl_tree_operation(MULTIPLY,
                                                 work_item(grower->index_type, size, dimension),
                                                 linear_id(grower, id, size, dimension + 1)));
}

void ocl_tree_declare_ids(struct grower *grower, struct function *function)
{
    struct variable id = {"l", grower->index_type, .is_read_only = true, .is_hidden = true,
                          .initial = linear_id(grower, LOCAL_ID, LOCAL_SIZE, 0)};
    function->item = ocl_tree_declare(grower, function, NULL, id);
    if (function != &grower->tree->kernel)
        return;
    id.name = "group";
    id.initial = linear_id(grower, GROUP_ID, GROUP_COUNT, 0);
    grower->tree->group = ocl_tree_declare(grower, function, NULL, id);
}

static bool suits(const struct variable *variable, const struct variable *member,
                  const struct wanted *wanted)
{
    const struct variable *named = member ? member : variable;
    if (variable->is_hidden || named->record != wanted->record || named->length < wanted->length)
        return false;
    if ((wanted->is_writable && variable->is_read_only) ||
        (wanted->is_uniform && !variable->is_uniform) ||
        (wanted->is_varying && variable->is_uniform) ||
        (wanted->spaces && !(wanted->spaces >> variable->space & 1)))
        return false;
    /* Through a pointer, a union's members would break the rule against aliasing. */
    if (wanted->is_addressable && member && variable->record->is_union)
        return false;
    if (wanted->is_integer && is_real(named->type))
        return false;
    return !wanted->type.scalar || is_same_type(named->type, wanted->type);
}

/* Each that suits has an equal chance. */
static void consider(struct grower *grower, struct variable *variable, struct variable *member,
                     const struct wanted *wanted, struct expression *place, size_t *count)
{
    if (suits(variable, member, wanted) && random_below(grower, ++*count) == 0)
        *place = (struct expression){PLACE, (member ? member : variable)->type,
                                     .variable = variable, .member = member};
}

struct expression *ocl_tree_pick(const struct scope *scope, struct wanted wanted)
{
    struct grower *grower = scope->grower;
    struct expression place;
    size_t count = 0;
    consider(grower, grower->tree->table, NULL, &wanted, &place, &count);
    for (struct variable *each = scope->function->variables; each; each = each->next) {
        consider(grower, each, NULL, &wanted, &place, &count);
        for (struct variable *member = each->record ? each->record->members : NULL; member;
             member = member->next)
            consider(grower, each, member, &wanted, &place, &count);
    }
    return count ? memcpy(ocl_alloc(sizeof place), &place, sizeof place) : NULL;
}

struct expression *ocl_tree_address(const struct scope *scope, const struct variable *pointer)
{
    struct expression *address = ocl_tree_pick(
        scope, (struct wanted){pointer->type, pointer->record, 1 << pointer->space, pointer->length,
                               .is_writable = !pointer->is_read_only,
                               .is_varying = !pointer->is_read_only, .is_addressable = true});
    if (!address)
        return NULL;
    const size_t spare = ocl_max(named_by(address)->length, 1) - ocl_max(pointer->length, 1);
    address->kind = ADDRESS;
    address->number = (int)random_below(scope->grower, spare + 1);
    return address;
}

static struct expression *known_input(struct grower *grower, size_t number)
{
    return ocl_tree_variable(grower->in, ocl_tree_literal(grower->index_type, number));
}

static struct expression *random_work_item(const struct scope *scope, bool is_uniform)
{
    struct grower *grower = scope->grower;
    const size_t count = grower->tree->language ? WORK_ITEM_FUNCTION_COUNT : ENQUEUED_SIZE;
    enum work_item_function function;
    do
        function = random_below(grower, count);
    while (is_uniform && (function <= GLOBAL_ID || function >= LOCAL_LINEAR_ID));
    const bool takes_dimension = function != DIMENSIONS && function < LOCAL_LINEAR_ID;
    const size_t dimensions = chance(grower, 80) ? grower->tree->dimensions : 3;
    struct expression *call = work_item(grower->index_type, function,
                                        takes_dimension ? random_below(grower, dimensions) : 0);
    if (takes_dimension && scope->function == &grower->tree->kernel && chance(grower, 10))
        call->operands[0] = known_input(grower, call->operands[0]->literal.lanes[0]);
    return call;
}

struct expression *ocl_tree_small_number(const struct scope *scope, bool is_uniform)
{
    struct grower *grower = scope->grower;
    if (scope->counter && (scope->counter->is_uniform || !is_uniform) && chance(grower, 45))
        return ocl_tree_variable(scope->counter, NULL);
    if (!is_uniform && chance(grower, 50))
        return ocl_tree_variable(scope->function->item, NULL);
    if (scope->function != &grower->tree->kernel || chance(grower, 50))
        return random_work_item(scope, is_uniform);
    if (chance(grower, 40))
        return ocl_tree_variable(grower->tree->group, NULL);
    return ocl_tree_adapt(grower, known_input(grower, random_below(grower, 5)), grower->index_type);
}

struct expression *ocl_tree_false_condition(const struct scope *scope)
{
    enum { BEYOND_ALL = 100000 };
    struct expression *number = ocl_tree_small_number(scope, chance(scope->grower, 50));
    return ocl_tree_operation(GREATER, number, ocl_tree_literal(number->type, BEYOND_ALL));
}

/* Mostly a work-item's own element, or one by a pattern that gives each another. */
static struct expression *shared_index(const struct scope *scope, bool is_store)
{
    static const enum operation patterns[] = {ADD, ADD, ADD, XOR, MULTIPLY, DIVIDE, SUBTRACT};
    struct grower *grower = scope->grower;
    struct expression *item = ocl_tree_variable(scope->function->item, NULL);
    if (chance(grower, is_store ? 70 : 25))
        return item;
    const enum operation pattern = PICK(grower, patterns);
    const size_t last = ocl_tree_group_size(grower->tree) - 1;
    if (pattern == SUBTRACT)
        return ocl_tree_operation(pattern, ocl_tree_literal(item->type, last), item);
    return ocl_tree_operation(pattern, item,
                              chance(grower, 50)
                                  ? ocl_tree_small_number(scope, true)
                                  : ocl_tree_literal(item->type, 1 + random_below(grower, 5)));
}

static struct expression *random_index(const struct scope *scope, const struct expression *place,
                                       const struct wanted *wanted)
{
    struct grower *grower = scope->grower;
    if (place->variable->space != PRIVATE && !wanted->is_uniform && chance(grower, 90))
        return shared_index(scope, wanted->is_writable);
    if (scope->counter && (scope->counter->is_uniform || !wanted->is_uniform) && chance(grower, 65))
        return ocl_tree_variable(scope->counter, NULL);
    if (chance(grower, 60))
        return ocl_tree_literal(grower->index_type, random_below(grower, named_by(place)->length));
    /* An index that is itself loaded, as in a gather. */
    struct expression *loaded = ocl_tree_pick(
        scope, (struct wanted){
                   .spaces = 1 << PRIVATE, .is_uniform = wanted->is_uniform, .is_integer = true});
    if (loaded && !named_by(loaded)->length && loaded->type.width == 1)
        return loaded;
    return ocl_tree_small_number(scope, wanted->is_uniform);
}

struct expression *ocl_tree_place(const struct scope *scope, struct wanted wanted)
{
    struct expression *place = ocl_tree_pick(scope, wanted);
    if (place && named_by(place)->length)
        place->operands[0] = random_index(scope, place, &wanted);
    return place;
}

static struct expression *with_width(struct grower *grower, struct expression *expression,
                                     int width)
{
    const struct value_type type = {expression->type.scalar, width};
    if (expression->type.width == width)
        return expression;
    struct expression *result = NEW(struct expression, JOINING, type, {expression}, .number = 0);
    if (expression->type.width > 1) {
        result->kind = SWIZZLE;
        for (int lane = 0; lane < width; lane++)
            result->literal.lanes[lane] = random_below(grower, expression->type.width);
    }
    return result;
}

struct expression *ocl_tree_adapt(struct grower *grower, struct expression *expression,
                                  struct value_type type)
{
    if (expression->type.scalar != type.scalar) {
        const struct value_type from = expression->type;
        /* Large numbers would soon overflow, or leave no product exact. */
        if (!is_real(from) && (is_real(type) || is_signed(type)) && chance(grower, 85))
            expression = ocl_tree_operation(AND, expression, ocl_tree_literal(from, 31));
        expression = NEW(struct expression, CONVERSION, {type.scalar, from.width}, {expression},
                         .number = 0);
    }
    return with_width(grower, expression, type.width);
}
