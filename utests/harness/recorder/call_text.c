#include "call_text.h"

#include "constants.h"
#include "extents.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void append_owned(char **text, const char *separator, char *item)
{
    text_append(text, "%s%s", separator, item);
    free(item);
}

char *string_literal(const char *bytes, size_t length)
{
    char *literal = allocate(4 * length + 3, 1), *end = literal;
    *end++ = '"';
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = bytes[i];
        /* Two question marks may start a trigraph. */
        if (byte == '"' || byte == '\\' || (byte == '?' && i && bytes[i - 1] == '?'))
            end += sprintf(end, "\\%c", byte);
        else if (byte == '\n')
            end += sprintf(end, "\\n");
        else
            end += sprintf(end, byte < ' ' || byte > '~' ? "\\%03o" : "%c", byte);
    }
    *end = '"';
    return literal;
}

static char *number_text(uint64_t number)
{
    return text_format(number >> 32 ? "%#" PRIx64 : "%" PRIu64, number);
}

static char *size_text(struct namer namer, uint64_t number)
{
    char *derived = namer.derive ? namer.derive(namer.context, number) : NULL;
    return derived ? derived : number_text(number);
}

static char *handle_text(struct namer namer, enum kind kind, uint64_t handle)
{
    return handle ? namer.name(namer.context, kind, handle) : text_copy("NULL");
}

static char *property_text(struct bytes list, size_t size, size_t index, struct namer namer)
{
    const uint64_t value = bytes_number(list, size, index);
    const uint64_t key = index % 2 ? bytes_number(list, size, index - 1) : 0;
    char *text = NULL;
    if (key == CL_CONTEXT_PLATFORM)
        append_owned(&text, "(cl_context_properties)", handle_text(namer, KIND_PLATFORM, value));
    else if (extents_lists_devices(key) && value)
        append_owned(&text, "(cl_ulong)", handle_text(namer, KIND_DEVICE, value));
    else if (key == CL_QUEUE_PROPERTIES)
        text = flags_text(value, kinds[KIND_QUEUE_FLAGS].word);
    else
        text = value && key != CL_QUEUE_SIZE ? constant_text((int64_t)value) : number_text(value);
    return text;
}

/* A list that the call says is empty still has to be there. */
char *list_text(enum kind kind, struct bytes list, struct namer namer)
{
    const struct kind_info *info = &kinds[kind];
    const size_t size = info->role == ROLE_SIZES ? sizeof(size_t) : info->element;
    const char *type =
        info->role == ROLE_SIZES ? "size_t *" : text_without_prefix(info->type, "const ");
    char *text = text_format("(%s%.*s[]){", kind == KIND_SVMS_IN ? "const " : "",
                             (int)strlen(type) - (strstr(type, "**") ? 1 : 2), type);
    for (size_t i = 0; i < list.length / size || !i; i++)
        append_owned(&text, i ? ", " : "",
                     info->role == ROLE_SIZES ? size_text(namer, bytes_number(list, size, i))
                     : info->role == ROLE_OBJECTS
                         ? handle_text(namer, kind, listed_handle(kind, list, i))
                         : property_text(list, size, i, namer));
    text_append(&text, "}");
    return text;
}

static char *names_text(struct bytes names)
{
    char *text = text_copy("(const char *[]){");
    const char *start = names.start, *end = start + names.length;
    for (const char *name = start; name < end; name += strnlen(name, end - name) + 1)
        append_owned(&text, name == start ? "" : ", ",
                     string_literal(name, strnlen(name, end - name)));
    text_append(&text, "%s}", names.length ? "" : "NULL");
    return text;
}

static char *format_text(struct bytes format)
{
    char *text = NULL;
    append_owned(&text, "&(cl_image_format){", constant_text((cl_int)bytes_number(format, 4, 0)));
    append_owned(&text, ", ", constant_text((cl_int)bytes_number(format, 4, 1)));
    text_append(&text, "}");
    return text;
}

static char *shape_text(struct bytes bytes, struct namer namer)
{
    cl_image_desc shape = {0};
    if (bytes.length == sizeof shape)
        memcpy(&shape, bytes.start, sizeof shape);
    const struct {
        const char *name;
        size_t value;
    } fields[] = {
        {"image_width", shape.image_width},         {"image_height", shape.image_height},
        {"image_depth", shape.image_depth},         {"image_array_size", shape.image_array_size},
        {"image_row_pitch", shape.image_row_pitch}, {"image_slice_pitch", shape.image_slice_pitch},
        {"num_mip_levels", shape.num_mip_levels},   {"num_samples", shape.num_samples}};
    char *text = NULL;
    append_owned(&text, "&(cl_image_desc){.image_type = ", constant_text(shape.image_type));
    for (size_t i = 0; i < COUNT(fields); i++)
        if (fields[i].value) {
            text_append(&text, ", .%s", fields[i].name);
            append_owned(&text, " = ", size_text(namer, fields[i].value));
        }
    if (shape.buffer)
        append_owned(&text, ", .buffer = ", handle_text(namer, KIND_MEM, (uintptr_t)shape.buffer));
    text_append(&text, "}");
    return text;
}

char *argument_text(const struct call *call, int index, struct namer namer)
{
    static const char *const stages[] = {"CL_COMPLETE", "CL_RUNNING", "CL_SUBMITTED", "CL_QUEUED"};
    const enum kind kind = call_kind(call, index);
    const uint64_t word = call->words[index];
    const struct bytes data = call->data[index];
    const enum role role = kinds[kind].role;
    if (!word && role >= ROLE_OBJECT)
        return text_copy(kind == KIND_DEVICE_ADDRESS ? "0" : "NULL");
    switch (role) {
    case ROLE_NUMBER:
        return size_text(namer, word);
    case ROLE_BOOLEAN:
        return word <= 1 ? text_copy(word ? "CL_TRUE" : "CL_FALSE") : number_text(word);
    case ROLE_CONSTANT:
        return word ? constant_text((int64_t)word) : number_text(word);
    case ROLE_STAGE:
        return word < COUNT(stages) ? text_copy(stages[word]) : text_format("%d", (cl_int)word);
    case ROLE_FLAGS:
        return flags_text(word, kinds[kind].word);
    case ROLE_OBJECT:
    case ROLE_ADDRESS:
        return handle_text(namer, kind, word);
    case ROLE_OBJECTS:
    case ROLE_SIZES:
    case ROLE_PROPERTIES:
        return list_text(kind, data, namer);
    case ROLE_TEXT:
        return string_literal(data.start, data.length);
    case ROLE_NAMES:
        return names_text(data);
    case ROLE_FORMAT:
        return format_text(data);
    case ROLE_SHAPE:
        return shape_text(data, namer);
    default:
        return NULL;
    }
}

static char *name_by_kind(void *context, enum kind kind, uint64_t handle)
{
    (void)context, (void)handle;
    return text_copy(kinds[kind].word);
}

char *call_text(const struct call *call)
{
    char *text = text_format("%s(", functions[call->function].name);
    for (int i = 0; i < call_arity(call); i++) {
        char *argument = argument_text(call, i, (struct namer){.name = name_by_kind});
        text_append(&text, "%s%s", i ? ", " : "",
                    argument ? argument : kinds[call_kind(call, i)].word);
        free(argument);
        if (call_kind(call, i) == KIND_KERNEL && call->data[i].length)
            append_owned(&text, " ", string_literal(call->data[i].start, call->data[i].length));
    }
    text_append(&text, ")");
    return text;
}
