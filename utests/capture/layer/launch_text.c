#include "launch_text.h"

#include "hash.h"
#include "replay/origin.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LISTED = 64 };

static void add_sizes(char **text, const char *key, const size_t *sizes, cl_uint dimensions)
{
    text_append(text, "%s", key);
    for (cl_uint i = 0; i < dimensions; i++)
        text_append(text, " %zu", sizes[i]);
    text_append(text, "\n");
}

static size_t count_zeros(const size_t *sizes, cl_uint dimensions)
{
    size_t zeros = 0;
    for (cl_uint i = 0; i < dimensions; i++)
        zeros += !sizes || !sizes[i];
    return zeros;
}

/* As --device takes it, to be freed. */
static char *index_of(cl_device_id used)
{
    cl_platform_id platforms[MAX_LISTED] = {0}, owner = NULL;
    cl_device_id devices[MAX_LISTED] = {0};
    size_t first = 0, second = 0;
    clGetDeviceInfo(used, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &owner, NULL);
    clGetPlatformIDs(MAX_LISTED, platforms, NULL);
    clGetDeviceIDs(owner, CL_DEVICE_TYPE_ALL, MAX_LISTED, devices, NULL);
    for (size_t i = 0; i < MAX_LISTED; i++) {
        first = platforms[i] == owner ? i : first;
        second = devices[i] == used ? i : second;
    }
    return text_format("%zu:%zu", first, second);
}

static void add_extensions(struct launch *launch, cl_device_id used)
{
    size_t length = 0;
    clGetDeviceInfo(used, CL_DEVICE_EXTENSIONS, 0, NULL, &length);
    char *offered = allocate(length + 1, 1);
    clGetDeviceInfo(used, CL_DEVICE_EXTENSIONS, length, offered, NULL);
    for (char *rest = offered; rest;) {
        const char *name = strsep(&rest, " ");
        if (words_contain(&launch->recipe->extensions, name))
            text_append(&launch->text, "uses %s\n", name);
    }
    free(offered);
}

void launch_text_begin(struct launch *launch, cl_command_queue to, const char *kernel_name,
                       cl_uint dimensions, const size_t *offset, const size_t *global,
                       const size_t *local)
{
    cl_device_id used = NULL;
    clGetCommandQueueInfo(to, CL_QUEUE_DEVICE, sizeof(cl_device_id), &used, NULL);
    char *origin = origin_text(used), *index = index_of(used);
    launch->identity.device = ledger_add_device(origin, index);
    launch->text =
        text_format("format %d\nfrom %s\n%s", SAVED_FORMAT, origin, launch->recipe->lines);
    add_extensions(launch, used);
    text_append(&launch->text, "kernel %s\n", kernel_name);
    add_sizes(&launch->text, "global", global, dimensions);
    if (!count_zeros(local, dimensions))
        add_sizes(&launch->text, "local", local, dimensions);
    if (count_zeros(offset, dimensions) < dimensions)
        add_sizes(&launch->text, "offset", offset, dimensions);
    free(origin);
    free(index);
}

static struct bytes contents_of(const struct region *region, enum moment moment)
{
    return (struct bytes){region->contents[moment], region->bytes};
}

bool launch_text_add_input(struct launch *launch)
{
    const struct snapshot *snapshot = &launch->snapshot;
    for (size_t i = 0; i < snapshot->count; i++) {
        const struct region *region = &snapshot->regions[i];
        char *name = saved_data_name(contents_of(region, BEFORE), "bin");
        APPEND(launch->before_names.items, launch->before_names.count, name);
        text_append(&launch->text, "%s %s %s %s\n", memory_kind_words[region->kind], region->name,
                    region->description, name);
    }
    text_append(&launch->text, "%s", snapshot->arguments);
    launch->identity.whole = hash_text(HASH_START, launch->text);
    if (ledger_count_repeat(&launch->identity))
        return false;
    launch->draft = draft_begin(&launch->identity);
    recipe_add_files(launch->recipe, &launch->draft);
    for (size_t i = 0; i < snapshot->count; i++) {
        const struct region *region = &snapshot->regions[i];
        draft_add_data(&launch->draft, launch->before_names.items[i], contents_of(region, BEFORE));
        if (region->pointer)
            text_append(&launch->text, "address %s %p\n", region->name, (void *)region->pointer);
    }
    draft_add_text(&launch->draft, launch->text);
    return true;
}

void launch_text_add_output(struct launch *launch)
{
    text_replace(&launch->text, text_copy(""));
    for (size_t i = 0; i < launch->snapshot.count; i++) {
        const struct region *region = &launch->snapshot.regions[i];
        const bool changed =
            memcmp(region->contents[BEFORE], region->contents[AFTER], region->bytes) != 0;
        char *name = changed ? saved_data_name(contents_of(region, AFTER), "bin") : NULL;
        if (name)
            draft_add_data(&launch->draft, name, contents_of(region, AFTER));
        text_append(&launch->text, "expect %s %s\n", region->name, name ? name : "unchanged");
        free(name);
    }
    draft_add_text(&launch->draft, launch->text);
}

void launch_free(struct launch *launch)
{
    snapshot_free(&launch->snapshot);
    words_free(&launch->before_names);
    free(launch->draft.folder);
    free(launch->text);
    free(launch);
}
