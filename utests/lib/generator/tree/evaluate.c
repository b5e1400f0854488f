/* The model's expressions and memory, for one work-item. */
#include "model.h"

static char *slot_of(const struct model *model, const struct variable *variable, size_t item)
{
    return model->frames + item * model->tree->frame_bytes + variable->offset;
}

static struct address address_of(const struct model *model, const struct expression *place,
                                 size_t index, size_t item)
{
    const struct variable *variable = place->variable;
    struct address address = {variable->memory, variable->cells};
    if (variable->is_pointer)
        memcpy(&address, slot_of(model, variable, item), sizeof address);
    else if (variable->space == PRIVATE)
        address.bytes = slot_of(model, variable, item);
    else if (variable->is_sliced)
        address.bytes += model->group * variable->length * element_bytes(variable);
    address.bytes += place->member ? place->member->offset : 0;
    address.bytes += index * element_bytes(named_by(place));
    address.cell = address.cell ? address.cell + index : NULL;
    return address;
}

/* Two work-items may share an element between barriers only if both read or both use atomics. */
static void note_access(struct model *model, struct cell *cell, enum space space, size_t item,
                        enum access access)
{
    if (cell->epoch != model->epochs[space])
        *cell = (struct cell){model->epochs[space], .is_written = cell->is_written};
    for (enum access earlier = READ; earlier < ACCESS_COUNT; earlier++)
        if (cell->touched[earlier] && cell->touched[earlier] != item + 1 &&
            (access == WRITE || access != earlier))
            model->missing_fences |= space == LOCAL ? LOCAL_FENCE : GLOBAL_FENCE;
    const bool is_alone = !cell->touched[access] || cell->touched[access] == item + 1;
    cell->touched[access] = is_alone ? item + 1 : SIZE_MAX;
    model->reads_unwritten |= space == LOCAL && access != WRITE && !cell->is_written;
    cell->is_written |= access == WRITE;
}

static char *touch(struct model *model, struct expression *place, size_t item, enum access access)
{
    const size_t length = named_by(place)->length;
    uint64_t index = length ? ocl_tree_evaluate(model, place->operands[0], item).lanes[0] : 0;
    if (length && index >= length && !place->is_guarded)
        model->is_changed = place->is_guarded = true;
    if (length && place->is_guarded)
        index = (cl_uint)index % length;
    const struct address address = address_of(model, place, index, item);
    if (address.cell)
        note_access(model, address.cell, place->variable->space, item, access);
    return address.bytes;
}

struct value ocl_tree_load(struct model *model, struct expression *place, size_t item,
                           enum access access)
{
    return ocl_tree_value_at(place->type, touch(model, place, item, access));
}

static void put_value(struct value_type type, char *bytes, const struct value *value)
{
    for (int lane = 0; lane < type.width; lane++)
        ocl_put_bits(type.scalar, bytes, lane, value->lanes[lane]);
}

void ocl_tree_store(struct model *model, struct expression *place, size_t item,
                    const struct value *value, int lane, enum access access)
{
    char *bytes = touch(model, place, item, access);
    if (lane == WHOLE_VALUE)
        put_value(place->type, bytes, value);
    else
        ocl_put_bits(place->type.scalar, bytes, lane, value->lanes[0]);
}

void ocl_tree_bind(struct model *model, const struct variable *variable, struct expression *value,
                   size_t item)
{
    char *slot = slot_of(model, variable, item);
    if (!value) {
        memset(slot, 0, element_bytes(variable) * ocl_max(variable->length, 1));
    } else if (variable->is_pointer) {
        const struct address address = address_of(model, value, value->number, item);
        memcpy(slot, &address, sizeof address);
    } else if (variable->record) {
        memmove(slot, address_of(model, value, 0, item).bytes, variable->record->bytes);
    } else {
        const struct value bound = ocl_tree_evaluate(model, value, item);
        put_value(variable->type, slot, &bound);
    }
}

static size_t coordinate(size_t linear, const size_t sides[3], size_t dimension)
{
    for (size_t lower = 0; lower < dimension; lower++)
        linear /= sides[lower];
    return linear % sides[dimension];
}

static size_t work_item_value(const struct model *model, enum work_item_function function,
                              size_t dimension, size_t item)
{
    const struct ocl_tree *tree = model->tree;
    const size_t side = tree->shape[dimension], groups = tree->groups[dimension];
    const size_t local = coordinate(item, tree->shape, dimension);
    const size_t group = coordinate(model->group, tree->groups, dimension);
    if (function == GLOBAL_LINEAR_ID) {
        const size_t higher =
            dimension < 2 ? work_item_value(model, function, dimension + 1, item) : 0;
        return group * side + local + groups * side * higher;
    }
    const size_t values[] = {
        [LOCAL_ID] = local,
        [GLOBAL_ID] = tree->offsets[dimension] + group * side + local,
        [GROUP_ID] = group,
        [LOCAL_SIZE] = side,
        [GLOBAL_SIZE] = groups * side,
        [GROUP_COUNT] = groups,
        [GLOBAL_OFFSET] = tree->offsets[dimension],
        [DIMENSIONS] = tree->dimensions,
        [ENQUEUED_SIZE] = side,
        [LOCAL_LINEAR_ID] = item,
    };
    return values[function];
}

static bool convert(struct model *model, struct expression *conversion, uint64_t *lane)
{
    const struct value_type from = conversion->operands[0]->type, to = conversion->type;
    const ocl_real number = ocl_from_bits(from.scalar, *lane);
    if (is_real(to)) {
        *lane = ocl_tree_lane_of(to, ocl_round_to(to.scalar, number, OCL_RTE));
        return ocl_tree_is_tame(number);
    }
    const bool wraps = !is_real(from) && !is_signed(to);
    const ocl_real whole = truncl(number), saturated = ocl_saturate(to.scalar, whole);
    if (!wraps && whole != saturated && !conversion->is_guarded)
        model->is_changed = conversion->is_guarded = true;
    *lane = wraps ? ocl_tree_lane(to, *lane) : ocl_tree_lane_of(to, saturated);
    return true;
}

/* False if OpenCL C leaves that lane's value open. */
static bool compute_lane(struct model *model, struct expression *expression,
                         const struct value *operands, int lane, size_t item, uint64_t *result)
{
    const struct value_type first = expression->operands[0]->type;
    uint64_t lanes[MAX_OPERANDS] = {0};
    switch (expression->kind) {
    case OPERATION:
        for (int i = 0; i < MAX_OPERANDS && expression->operands[i]; i++)
            lanes[i] = operands[i].lanes[expression->operands[i]->type.width > 1 ? lane : 0];
        return ocl_tree_operate(model->tree, expression->number, first, lanes, result);
    case CONVERSION:
        *result = operands[0].lanes[lane];
        return convert(model, expression, result);
    case SWIZZLE:
        *result = operands[0].lanes[expression->literal.lanes[lane]];
        return true;
    case JOINING:
        *result = expression->operands[1] ? operands[lane / first.width].lanes[lane % first.width]
                                          : operands[0].lanes[0];
        return true;
    default:
        *result = work_item_value(model, expression->number, operands[0].lanes[0] % 3, item);
        return operands[0].lanes[0] < 3;
    }
}

/* Only a union can hand a floating-point type bits that no operation has made. */
static bool is_tame_value(struct value_type type, const struct value *value)
{
    for (int lane = 0; is_real(type) && lane < type.width; lane++)
        if (!ocl_tree_is_tame(ocl_from_bits(type.scalar, value->lanes[lane])))
            return false;
    return true;
}

/* Every operand is evaluated, even where C would not. That only makes the model stricter. */
struct value ocl_tree_evaluate(struct model *model, struct expression *expression, size_t item)
{
    if (expression->kind == LITERAL)
        return expression->literal;
    struct value value, operands[MAX_OPERANDS];
    bool is_defined = true;
    if (expression->kind == PLACE) {
        value = ocl_tree_load(model, expression, item, READ);
        is_defined = !expression->member || is_tame_value(expression->type, &value);
    } else {
        operands[0] = ocl_tree_evaluate(model, expression->operands[0], item);
        for (int i = 1; i < MAX_OPERANDS && expression->operands[i]; i++)
            operands[i] = ocl_tree_evaluate(model, expression->operands[i], item);
        for (int lane = 0; is_defined && lane < expression->type.width; lane++)
            is_defined = compute_lane(model, expression, operands, lane, item, &value.lanes[lane]);
    }
    if (is_defined)
        return value;
    model->is_changed = true;
    ocl_tree_simplify(expression);
    return ocl_tree_evaluate(model, expression, item);
}
