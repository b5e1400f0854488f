#include "snapshot.h"

#include "extents.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_REGIONS = 500 };

#define ASK(function, object, query, type)                                                         \
    __extension__({                                                                                \
        type answer = 0;                                                                           \
        function(object, query, sizeof(type), &answer, NULL);                                      \
        answer;                                                                                    \
    })
#define ASK_MEMORY(object, query, type) ASK(clGetMemObjectInfo, object, query, type)

static struct region *region_of(const struct snapshot *snapshot, cl_mem object, const char *pointer)
{
    for (size_t i = 0; i < snapshot->count; i++)
        if (snapshot->regions[i].object == object && snapshot->regions[i].pointer == pointer)
            return &snapshot->regions[i];
    return NULL;
}

/* It is named after the first argument that has it. */
static struct region *add_region(struct snapshot *snapshot, struct region added, size_t index)
{
    struct region *known = region_of(snapshot, added.object, added.pointer);
    if (known)
        return known;
    snprintf(added.name, sizeof added.name, index == SIZE_MAX ? "indirect%zu" : "arg%zu",
             index == SIZE_MAX ? snapshot->count : index);
    APPEND(snapshot->regions, snapshot->count, added);
    return &snapshot->regions[snapshot->count - 1];
}

static cl_mem parent_of(cl_mem object)
{
    return ASK_MEMORY(object, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem);
}

static cl_mem root_of(cl_mem object)
{
    while (parent_of(object))
        object = parent_of(object);
    return object;
}

static bool is_buffer(cl_mem object)
{
    return ASK_MEMORY(object, CL_MEM_TYPE, cl_mem_object_type) == CL_MEM_OBJECT_BUFFER;
}

static void add_buffer(struct snapshot *snapshot, cl_mem buffer, size_t index)
{
    const size_t start = ASK_MEMORY(buffer, CL_MEM_OFFSET, size_t);
    size_t end = start + ASK_MEMORY(buffer, CL_MEM_SIZE, size_t);
    struct region *region = add_region(
        snapshot, (struct region){MEMORY_BUFFER, .object = root_of(buffer), .offset = start},
        index);
    end = end > region->offset + region->bytes ? end : region->offset + region->bytes;
    region->offset = start < region->offset ? start : region->offset;
    region->bytes = end - region->offset;
}

static void add_image(struct snapshot *snapshot, cl_mem image, size_t index)
{
    struct region *region =
        add_region(snapshot, (struct region){MEMORY_IMAGE, .object = image}, index);
    const cl_mem_object_type type = ASK_MEMORY(image, CL_MEM_TYPE, cl_mem_object_type);
    const cl_mem_flags flags = ASK_MEMORY(image, CL_MEM_FLAGS, cl_mem_flags);
    const cl_image_info axes[] = {
        CL_IMAGE_WIDTH, type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? CL_IMAGE_ARRAY_SIZE : CL_IMAGE_HEIGHT,
        type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? CL_IMAGE_ARRAY_SIZE : CL_IMAGE_DEPTH};
    cl_image_format format = {0};
    clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    region->bytes = ASK(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE, size_t);
    char *words[] = {saved_word(IMAGE_TYPES, type),
                     saved_word(CHANNEL_ORDERS, format.image_channel_order),
                     saved_word(CHANNEL_TYPES, format.image_channel_data_type)};
    if (!words[0] || !words[1] || !words[2] || region->bytes != extents_format_size(format))
        snapshot->why_not = "an image has a format that a saved case cannot hold";
    for (size_t i = 0; i < COUNT(axes); i++) {
        const size_t size = ASK(clGetImageInfo, image, axes[i], size_t);
        region->bytes *= region->pixels[i] = size ? size : 1;
    }
    if (!snapshot->why_not)
        text_replace(&region->description, text_format("%s %s%s %s %zu %zu %zu", words[0],
                                                       flags & CL_MEM_READ_ONLY    ? "read_only "
                                                       : flags & CL_MEM_WRITE_ONLY ? "write_only "
                                                                                   : "",
                                                       words[1], words[2], region->pixels[0],
                                                       region->pixels[1], region->pixels[2]));
    for (size_t i = 0; i < COUNT(words); i++)
        free(words[i]);
}

static const struct allocation *allocation_at(const struct snapshot *snapshot, uint64_t address)
{
    for (size_t i = 0; i < snapshot->allocation_count; i++)
        if (address - (uintptr_t)snapshot->allocations[i].start < snapshot->allocations[i].size)
            return &snapshot->allocations[i];
    return NULL;
}

static void add_pointer(struct snapshot *snapshot, uint64_t address, size_t index)
{
    const struct allocation *found = allocation_at(snapshot, address);
    if (found)
        add_region(snapshot,
                   (struct region){found->kind, .pointer = found->start, .bytes = found->size},
                   index);
    if (address && !found)
        snapshot->why_not = "it has a pointer to the host's own memory, whose size is not known";
    else if (found && found->has_atomics)
        snapshot->why_not = "it has SVM with atomics, which the host may change while it runs";
}

/* Such as one of OpenGL's. Not every driver can tell. */
static bool is_unseen_object(cl_kernel launched, cl_uint index)
{
    cl_kernel_arg_address_qualifier space = CL_KERNEL_ARG_ADDRESS_PRIVATE;
    clGetKernelArgInfo(launched, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space,
                       NULL);
    return space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
}

static void add_argument(struct snapshot *snapshot, cl_kernel launched,
                         const struct kernel_argument *argument, size_t index)
{
    const bool is_object = argument->holds == HOLDS_MEMORY || argument->holds == HOLDS_SAMPLER;
    if (argument->holds == HOLDS_NOTHING || (argument->holds != HOLDS_POINTER && !is_object &&
                                             !argument->value.length && !argument->word))
        snapshot->why_not = "an argument was not set by a call that the recorder knows";
    else if (argument->holds == HOLDS_OTHER)
        snapshot->why_not = "an argument is a pipe, a queue or a device's address";
    else if (is_object && !objects_is_alive(argument->word))
        snapshot->why_not = "the program has released an argument";
    else if (argument->holds == HOLDS_VALUE && argument->word && is_unseen_object(launched, index))
        snapshot->why_not = "an argument is shared with another API, such as OpenGL";
    else if (argument->holds == HOLDS_POINTER)
        add_pointer(snapshot, argument->word, index);
    else if (argument->holds == HOLDS_MEMORY && is_buffer(pointer_of(argument->word)))
        add_buffer(snapshot, pointer_of(argument->word), index);
    else if (argument->holds == HOLDS_MEMORY)
        add_image(snapshot, pointer_of(argument->word), index);
    /* A structure may hold addresses. */
    for (size_t i = 0;
         argument->holds == HOLDS_VALUE && i < argument->value.length / sizeof(void *); i++)
        if (allocation_at(snapshot, bytes_number(argument->value, sizeof(void *), i)))
            add_pointer(snapshot, bytes_number(argument->value, sizeof(void *), i), SIZE_MAX);
}

static void add_indirect(struct snapshot *snapshot, cl_kernel launched,
                         const struct kernel_record *record)
{
    for (size_t list = 0; list < COUNT(record->indirect); list++)
        for (size_t i = 0; i < record->indirect[list].length / sizeof(void *); i++)
            add_pointer(snapshot, bytes_number(record->indirect[list], sizeof(void *), i),
                        SIZE_MAX);
    cl_context context = ASK(clGetKernelInfo, launched, CL_KERNEL_CONTEXT, cl_context);
    for (size_t i = 0; record->reaches_all && i < snapshot->allocation_count; i++)
        if (snapshot->allocations[i].context == (uintptr_t)context &&
            snapshot->count <= MAX_REGIONS)
            add_pointer(snapshot, (uintptr_t)snapshot->allocations[i].start, SIZE_MAX);
}

static void describe_sampler(struct snapshot *snapshot, cl_sampler sampler)
{
    char *addressing = saved_word(
        ADDRESSING_MODES, ASK(clGetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE, cl_uint));
    char *filter =
        saved_word(FILTER_MODES, ASK(clGetSamplerInfo, sampler, CL_SAMPLER_FILTER_MODE, cl_uint));
    if (addressing && filter)
        text_append(&snapshot->arguments, "arg sampler %s %s%s\n", addressing, filter,
                    ASK(clGetSamplerInfo, sampler, CL_SAMPLER_NORMALIZED_COORDS, cl_bool)
                        ? " normalized"
                        : "");
    else
        snapshot->why_not = "a sampler has a mode that a saved case cannot hold";
    free(addressing);
    free(filter);
}

static void describe_memory(struct snapshot *snapshot, cl_mem object)
{
    const bool is_part = is_buffer(object) && parent_of(object);
    const struct region *region = region_of(snapshot, is_part ? root_of(object) : object, NULL);
    text_append(&snapshot->arguments, "arg %s", region->name);
    if (is_part)
        text_append(&snapshot->arguments, " %zu %zu",
                    ASK_MEMORY(object, CL_MEM_OFFSET, size_t) - region->offset,
                    ASK_MEMORY(object, CL_MEM_SIZE, size_t));
    text_append(&snapshot->arguments, "\n");
}

static void describe_argument(struct snapshot *snapshot, const struct kernel_argument *argument)
{
    const struct allocation *target = allocation_at(snapshot, argument->word);
    if (argument->holds == HOLDS_VALUE) {
        char *hex = saved_hex(argument->value);
        text_append(&snapshot->arguments, "arg bytes %s\n", hex);
        free(hex);
    } else if (argument->holds == HOLDS_LOCAL) {
        text_append(&snapshot->arguments, "arg local %zu\n", (size_t)argument->word);
    } else if (argument->holds == HOLDS_SAMPLER) {
        describe_sampler(snapshot, pointer_of(argument->word));
    } else if (argument->holds == HOLDS_MEMORY) {
        describe_memory(snapshot, pointer_of(argument->word));
    } else if (target) {
        text_append(&snapshot->arguments, "arg %s %zu\n",
                    region_of(snapshot, NULL, target->start)->name,
                    (size_t)argument->word - (uintptr_t)target->start);
    } else {
        text_append(&snapshot->arguments, "arg null\n");
    }
}

static void check_regions(struct snapshot *snapshot)
{
    if (snapshot->count > MAX_REGIONS)
        snapshot->why_not = "it can reach too many allocations";
    for (size_t i = 0; i < snapshot->count && !snapshot->why_not; i++) {
        struct region *region = &snapshot->regions[i];
        if (!region->bytes || region->bytes > MAX_SAVED_MEMORY)
            snapshot->why_not = "a memory is larger than a saved case can hold";
        if (!region->description)
            region->description = text_format("auto %zu", region->bytes);
        for (size_t k = 0; region->object && parent_of(region->object) && k < snapshot->count; k++)
            if (k != i && snapshot->regions[k].object &&
                root_of(snapshot->regions[k].object) == root_of(region->object))
                snapshot->why_not = "an image shares its memory with another argument";
    }
}

struct snapshot snapshot_plan(cl_kernel launched, const struct kernel_record *record)
{
    struct snapshot snapshot = {.arguments = text_copy("")};
    snapshot.allocations = objects_allocations(&snapshot.allocation_count);
    for (size_t i = 0; i < record->count; i++)
        add_argument(&snapshot, launched, &record->arguments[i], i);
    add_indirect(&snapshot, launched, record);
    check_regions(&snapshot);
    for (size_t i = 0; i < record->count && !snapshot.why_not; i++)
        describe_argument(&snapshot, &record->arguments[i]);
    return snapshot;
}

bool snapshot_follow_addresses(struct snapshot *snapshot)
{
    const size_t known = snapshot->count;
    uintptr_t lowest = UINTPTR_MAX, end = 0;
    for (size_t i = 0; i < snapshot->allocation_count; i++) {
        const uintptr_t start = (uintptr_t)snapshot->allocations[i].start;
        lowest = start < lowest ? start : lowest;
        end = start + snapshot->allocations[i].size > end ? start + snapshot->allocations[i].size
                                                          : end;
    }
    for (size_t i = 0; end && i < known; i++) {
        const uintptr_t *words = (const uintptr_t *)snapshot->regions[i].contents[BEFORE];
        for (size_t k = 0; k < snapshot->regions[i].bytes / sizeof *words; k++) {
            if (words[k] >= lowest && words[k] < end && snapshot->count <= MAX_REGIONS &&
                allocation_at(snapshot, words[k]))
                add_pointer(snapshot, words[k], SIZE_MAX);
        }
    }
    if (snapshot->count > known)
        check_regions(snapshot);
    return snapshot->count > known && !snapshot->why_not;
}

void snapshot_free(struct snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->count; i++) {
        free(snapshot->regions[i].description);
        free(snapshot->regions[i].contents[BEFORE]);
        free(snapshot->regions[i].contents[AFTER]);
    }
    free(snapshot->regions);
    free(snapshot->arguments);
    free(snapshot->allocations);
}
