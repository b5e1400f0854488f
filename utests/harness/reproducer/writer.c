#include "writer.h"

#include "text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool object_is_address(const struct object *object)
{
    return kinds[object->kind].role == ROLE_ADDRESS;
}

char *writer_object_text(const struct trace *trace, const struct object *object, uint64_t handle)
{
    if (object->creator && handle != object->handle)
        return text_format("%s + %" PRIu64, object->name, handle - object->handle);
    if (object->creator)
        return text_copy(object->name);
    const bool is_other = object->kind == KIND_DEVICE && trace->device && handle != trace->device;
    return text_copy(is_other ? "devices[devices[0] == device]" : kinds[object->kind].word);
}

/* A case may pass such an argument for the driver to refuse; otherwise the recorder missed it. */
static char *name_stranger(struct replay *replay, enum kind kind, uint64_t handle)
{
    if (kind == KIND_POINTS)
        return text_format("%" PRIu32, (uint32_t)handle);
    if (kinds[kind].role != ROLE_ADDRESS) {
        replay->is_unfaithful = true;
        return text_copy("NULL /* no recorded call made this */");
    }
    replay->is_unfaithful |= finding_needs_contents(replay->finding);
    return text_format("%s&status /* not the driver's memory */",
                       kind == KIND_DEVICE_ADDRESS ? "(size_t)" : "");
}

char *writer_name(void *context, enum kind kind, uint64_t handle)
{
    const struct writer *writer = context;
    const struct object *object = step_object(writer->step, handle);
    if (!object)
        return name_stranger(writer->replay, kind, handle);
    char *name = writer_object_text(writer->replay->trace, object, handle);
    if (kind == KIND_DEVICE_ADDRESS)
        text_replace(&name, text_format("(size_t)(%s)", name));
    else if (!object_is_address(object) && kind != KIND_VALUE &&
             !strstr(kinds[kind].type, kinds[object->kind].type))
        text_replace(&name, text_format("(void *)%s", name));
    return name;
}

char *writer_handle_value(struct writer *writer, struct bytes value)
{
    const uint64_t handle = bytes_number(value, sizeof(void *), 0);
    if (value.length != sizeof(void *) || !step_object(writer->step, handle))
        return NULL;
    char *name = writer_name(writer, KIND_VALUE, handle);
    text_replace(&name, text_format(strchr(name, '+') ? "&(void *){%s}" : "&%s", name));
    return name;
}

const char *writer_add_bytes(struct writer *writer, const char *word, struct bytes contents,
                             size_t size, int skew)
{
    const struct trace *trace = writer->replay->trace;
    const char *name = listing_add_bytes(writer->listing, word, contents, size, skew);
    for (size_t i = 0; trace->highest_address && i < contents.length / sizeof(void *); i++) {
        const uint64_t address = bytes_number(contents, sizeof(void *), i);
        const struct object *object =
            address < trace->lowest_address || address >= trace->highest_address
                ? NULL
                : step_object(writer->step, address);
        if (!object || object->kind != KIND_SVM)
            continue;
        char *text = writer_object_text(trace, object, address);
        listing_add(writer->listing, "memcpy((char *)%s + %zu, &(void *){%s}, sizeof(void *));",
                    name, i * sizeof(void *), text);
        free(text);
    }
    return name;
}
