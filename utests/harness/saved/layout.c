#include "layout.h"

#include "text.h"

enum { SPIRV_HEADER_WORDS = 5, MAX_NESTING = 16 };
enum {
    OP_ENTRY_POINT = 15,
    OP_TYPE_INT = 21,
    OP_TYPE_FLOAT = 22,
    OP_TYPE_VECTOR = 23,
    OP_TYPE_ARRAY = 28,
    OP_TYPE_STRUCT = 30,
    OP_TYPE_POINTER = 32,
    OP_TYPE_FUNCTION = 33,
    OP_CONSTANT = 43,
    OP_FUNCTION = 54
};

void layout_add(struct element_layout *layout, const struct ocl_type *type)
{
    APPEND(layout->fields, layout->count, (struct field){layout->stride, type});
    layout->stride += type->size;
}

void layout_free(struct element_layout *layout)
{
    free(layout->fields);
    *layout = (struct element_layout){0};
}

static bool add_named(struct element_layout *layout, const char *name)
{
    if (strcasecmp(name, "pad") == 0)
        return ++layout->stride;
    for (const struct ocl_type *type = ocl_types; type < ocl_types + OCL_TYPE_COUNT; type++)
        for (int i = 0; i < OCL_WIDTH_COUNT; i++) {
            const size_t width = ocl_widths[i];
            char vector[16];
            snprintf(vector, sizeof vector, "%s%.0d", type->name, width > 1 ? (int)width : 0);
            if (strcasecmp(name, vector) != 0)
                continue;
            for (size_t lane = 0; lane < width; lane++)
                layout_add(layout, type);
            layout->stride += (ocl_padded_width(width) - width) * type->size;
            return true;
        }
    return false;
}

bool layout_from_text(const char *text, struct element_layout *layout)
{
    char *copy = text_copy(text), *rest = copy;
    bool known = true;
    layout_free(layout);
    while (rest && known)
        known = add_named(layout, strsep(&rest, ",")) && layout->count <= MAX_FIELDS;
    free(copy);
    if (!known || !layout->count)
        layout_free(layout);
    return layout->count;
}

static uint32_t word_at(struct bytes module, size_t index)
{
    return bytes_number(module, sizeof(uint32_t), index);
}

/* The place of the next instruction; 0 after the last. */
static size_t next_instruction(struct bytes module, size_t at)
{
    const size_t next = at + (word_at(module, at) >> 16);
    return next > at && word_at(module, next) ? next : 0;
}

/* The place of the type, constant or function with that result, or 0. */
static size_t definition_of(struct bytes module, uint32_t id)
{
    for (size_t at = SPIRV_HEADER_WORDS; at; at = next_instruction(module, at)) {
        const uint16_t opcode = word_at(module, at);
        if (opcode >= OP_TYPE_INT && opcode <= OP_TYPE_FUNCTION && word_at(module, at + 1) == id)
            return at;
        if ((opcode == OP_CONSTANT || opcode == OP_FUNCTION) && word_at(module, at + 2) == id)
            return at;
    }
    return 0;
}

static size_t add_scalar(struct element_layout *layout, size_t size, bool is_float)
{
    for (const struct ocl_type *type = ocl_types; type < ocl_types + OCL_TYPE_COUNT; type++)
        if (type->size == size && (type->digits != 0) == is_float) {
            layout_add(layout, type);
            return size;
        }
    return 0;
}

/* Adds the type with OpenCL C's alignment, and returns that; 0 if it cannot. */
static size_t add_spirv_type(struct element_layout *layout, struct bytes module, uint32_t id,
                             int depth)
{
    const size_t at = definition_of(module, id), first = layout->count, start = layout->stride;
    const uint16_t opcode = at && depth < MAX_NESTING ? word_at(module, at) : 0;
    const size_t members = opcode == OP_TYPE_STRUCT   ? (word_at(module, at) >> 16) - 2
                           : opcode == OP_TYPE_VECTOR ? word_at(module, at + 3)
                           : opcode == OP_TYPE_ARRAY
                               ? word_at(module, definition_of(module, word_at(module, at + 3)) + 3)
                               : 0;
    size_t alignment = 0;
    layout->stride = 0;
    if (opcode == OP_TYPE_INT || opcode == OP_TYPE_FLOAT)
        alignment = add_scalar(layout, word_at(module, at + 2) / 8, opcode == OP_TYPE_FLOAT);
    for (size_t i = 0; i < members; i++) {
        const uint32_t member = word_at(module, at + 2 + (opcode == OP_TYPE_STRUCT ? i : 0));
        const size_t own = add_spirv_type(layout, module, member, depth + 1);
        if (!own || layout->count > MAX_FIELDS)
            return 0;
        alignment = ocl_max(alignment, own);
    }
    if (!alignment)
        return 0;
    if (opcode == OP_TYPE_VECTOR)
        alignment *= ocl_padded_width(members);
    for (size_t i = first; i < layout->count; i++)
        layout->fields[i].offset += ocl_round_up(start, alignment);
    layout->stride = ocl_round_up(start, alignment) + ocl_round_up(layout->stride, alignment);
    return alignment;
}

struct element_layout layout_from_spirv(struct bytes module, const char *kernel_name,
                                        size_t argument)
{
    struct element_layout layout = {0};
    const size_t length = strlen(kernel_name) + 1;
    for (size_t at = SPIRV_HEADER_WORDS; at && !layout.count; at = next_instruction(module, at)) {
        const size_t name = (at + 3) * sizeof(uint32_t);
        if ((uint16_t)word_at(module, at) != OP_ENTRY_POINT || name + length > module.length ||
            memcmp((const char *)module.start + name, kernel_name, length) != 0)
            continue;
        const size_t function = definition_of(module, word_at(module, at + 2));
        const size_t signature = definition_of(module, word_at(module, function + 4));
        const size_t pointer = definition_of(module, word_at(module, signature + 3 + argument));
        if (!add_spirv_type(&layout, module, word_at(module, pointer + 3), 0))
            layout_free(&layout);
    }
    return layout;
}
