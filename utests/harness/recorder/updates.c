#include "updates.h"

#include "die.h"
#include "extents.h"

#include <string.h>

struct parts {
    struct update_part *items;
    size_t count;
};

static void add(struct parts *parts, struct update_part part, const void *pointer, bool has_value)
{
    part.pointer = (uintptr_t)pointer;
    if (pointer && has_value) {
        part.length = part.size < MAX_UPDATE_BYTES ? part.size : MAX_UPDATE_BYTES;
        memcpy(part.value, pointer, part.length);
    }
    APPEND(parts->items, parts->count, part);
}

size_t updates_entry_count(const void *list, cl_uint count)
{
    return !list ? 0 : count < MAX_UPDATE_ENTRIES ? count : MAX_UPDATE_ENTRIES;
}

static void add_arguments(struct parts *parts, const cl_mutable_dispatch_arg_khr *list,
                          cl_uint count, bool have_values)
{
    for (size_t i = 0; i < updates_entry_count(list, count); i++)
        add(parts, (struct update_part){list[i].arg_index, .size = list[i].arg_size},
            list[i].arg_value, have_values);
}

static void add_lists(struct parts *parts, const struct ocl_mutable_dispatch_config *config)
{
    add_arguments(parts, config->arg_list, config->num_args, true);
    add_arguments(parts, config->arg_svm_list, config->num_svm_args, false);
    const cl_mutable_dispatch_exec_info_khr *infos = config->exec_info_list;
    for (size_t i = 0; i < updates_entry_count(infos, config->num_exec_infos); i++)
        add(parts, (struct update_part){infos[i].param_name, .size = infos[i].param_value_size},
            infos[i].param_value, true);
    /* A work_dim of 0 stands for the command's own, of which only the first is certain. */
    const size_t dimensions = config->work_dim > 3 ? 3 : config->work_dim ? config->work_dim : 1;
    const struct update_part sizes = {.size = dimensions * sizeof(size_t)};
    add(parts, sizes, config->global_work_offset, true);
    add(parts, sizes, config->global_work_size, true);
    add(parts, sizes, config->local_work_size, true);
}

struct bytes updates_flatten(const struct call *call, int index)
{
    const struct ocl_mutable_dispatch_config *const *configs = pointer_of(call->words[index]);
    struct parts parts = {0};
    for (size_t i = 0; i < updates_entry_count(configs, extents_count(call, index)); i++) {
        add(&parts, (struct update_part){.size = sizeof **configs}, configs[i], true);
        if (configs[i])
            add_lists(&parts, configs[i]);
    }
    return (struct bytes){parts.items, parts.count * sizeof *parts.items};
}

bool updates_part(struct bytes parts, size_t index, struct update_part *part)
{
    *part = (struct update_part){0};
    if (index >= parts.length / sizeof *part)
        return false;
    memcpy(part, (const char *)parts.start + index * sizeof *part, sizeof *part);
    part->length %= MAX_UPDATE_BYTES + 1;
    return true;
}
