#include "trace.h"

#include "die.h"
#include "trace_format.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum effect step_effect(const struct step *step)
{
    return functions[step->call.function].effect;
}

bool step_lends_memory(const struct step *step, int argument)
{
    const enum kind kind = call_kind(&step->call, argument);
    return (kind == KIND_CONTENTS || kind == KIND_PIXELS) &&
           step->call.words[call_find(&step->call, KIND_MEM_FLAGS)] & CL_MEM_USE_HOST_PTR;
}

struct object *step_object(const struct step *step, uint64_t handle)
{
    for (size_t i = 0; i < step->use_count; i++)
        if (step->uses[i].handle == handle)
            return step->uses[i].object;
    return NULL;
}

static struct object *find(const struct trace *trace, uint64_t handle, bool only_svm)
{
    for (size_t i = trace->object_count; handle && i--;) {
        struct object *object = trace->objects[i];
        if ((object->kind == KIND_SVM && handle - object->handle < object->size) ||
            (!only_svm && object->handle == handle))
            return object;
    }
    return NULL;
}

struct object *trace_object(const struct trace *trace, uint64_t handle)
{
    return find(trace, handle, false);
}

static struct object *add_object(struct trace *trace, struct object made)
{
    struct object *object = allocate(1, sizeof *object);
    *object = made;
    object->root = made.root ? made.root : object;
    APPEND(trace->objects, trace->object_count, object);
    if (made.creator)
        APPEND(made.creator->made, made.creator->made_count, object);
    return object;
}

/* A platform or device that no call made is the one under test. */
static void add_use(struct trace *trace, struct step *step, enum kind kind, uint64_t handle)
{
    const enum role role = kinds[kind].role;
    struct object *object = find(trace, handle, role == ROLE_INPUT || role == ROLE_OUTPUT);
    if (!object && handle && (kind == KIND_PLATFORM || kind == KIND_DEVICE || kind == KIND_DEVICES))
        object =
            add_object(trace, (struct object){handle, .kind = kind == KIND_PLATFORM ? KIND_PLATFORM
                                                                                    : KIND_DEVICE});
    if (object)
        APPEND(step->uses, step->use_count, (struct use){handle, object});
}

static void add_uses(struct trace *trace, struct step *step, int index)
{
    const enum kind kind = call_kind(&step->call, index);
    const enum role role = kinds[kind].role;
    const struct bytes data = step->call.data[index];
    const size_t handle = sizeof(void *), handles = data.length / handle;
    if (role == ROLE_OBJECT || role == ROLE_ADDRESS || role == ROLE_INPUT || role == ROLE_OUTPUT)
        add_use(trace, step, kind, step->call.words[index]);
    for (size_t i = 0; role == ROLE_OBJECTS && i < handles; i++)
        add_use(trace, step, kind, bytes_number(data, handle, i));
    for (size_t i = 0; kind == KIND_CONTEXT_LIST && i < handles; i += 2)
        if (bytes_number(data, handle, i) == CL_CONTEXT_PLATFORM)
            add_use(trace, step, KIND_PLATFORM, bytes_number(data, handle, i + 1));
    if (kind == KIND_VALUE && data.length == handle)
        add_use(trace, step, kind, bytes_number(data, handle, 0));
    if (kind == KIND_SHAPE)
        add_use(trace, step, KIND_MEM,
                bytes_number(data, handle, offsetof(cl_image_desc, buffer) / handle));
}

static void add_call(struct trace *trace, const struct entry *entry, const struct bytes *data)
{
    struct step *step = allocate(1, sizeof *step);
    step->call.function = entry->function;
    memcpy(step->call.words, entry->words, sizeof entry->words);
    memcpy(step->call.data, data, sizeof step->call.data);
    for (int i = 0; i < call_arity(&step->call); i++)
        add_uses(trace, step, i);
    APPEND(trace->steps, trace->count, step);
    for (size_t i = 0; step_effect(step) == EFFECT_COUNTS && i < step->use_count; i++)
        step->uses[i].object->size = 0;
}

static struct object *memory_used_by(const struct step *step)
{
    for (size_t i = 0; i < step->use_count; i++)
        if (step->uses[i].object->kind == KIND_MEM || step->uses[i].object->kind == KIND_IMAGE ||
            step->uses[i].object->kind == KIND_SVM)
            return step->uses[i].object->root;
    return NULL;
}

static void add_return(struct trace *trace, const struct entry *entry, const struct bytes *stored)
{
    struct step *step = trace->steps[entry->number];
    const struct call *call = &step->call;
    const enum kind result = functions[call->function].result;
    step->has_returned = true;
    step->status = entry->status;
    step->mapping = entry->mapping;
    if (entry->result && result != KIND_STATUS)
        add_object(trace,
                   (struct object){entry->result, result, result == KIND_SVM ? call->words[2] : 0,
                                   step, -1, .root = memory_used_by(step)});
    for (int i = 0; step->status == CL_SUCCESS && i < call_arity(call); i++) {
        const enum kind kind = call_kind(call, i);
        if (kinds[kind].role != ROLE_NEW_OBJECTS)
            continue;
        size_t count = stored[i].length / sizeof(void *);
        if (kind != KIND_NEW_EVENT && stored[i + 1].length &&
            bytes_number(stored[i + 1], sizeof(cl_uint), 0) < count)
            count = bytes_number(stored[i + 1], sizeof(cl_uint), 0);
        for (size_t j = 0; j < count; j++)
            add_object(trace, (struct object){bytes_number(stored[i], sizeof(void *), j),
                                              kind == KIND_NEW_EVENT     ? KIND_EVENT
                                              : kind == KIND_NEW_KERNELS ? KIND_KERNEL
                                                                         : KIND_DEVICE,
                                              .creator = step, .argument = i, .element = (int)j});
    }
}

/* False at the end. */
static bool read_entry(struct trace *trace, size_t *place)
{
    struct entry entry;
    struct bytes data[MAX_PARAMETERS];
    if (trace->file.length - *place < sizeof entry)
        return false;
    memcpy(&entry, (const char *)trace->file.start + *place, sizeof entry);
    *place += sizeof entry;
    for (int i = 0; i < MAX_PARAMETERS; i++) {
        if (entry.lengths[i] > trace->file.length - *place)
            return false;
        data[i] = (struct bytes){(const char *)trace->file.start + *place, entry.lengths[i]};
        *place += entry.lengths[i];
    }
    trace->is_full = entry.type == ENTRY_FULL;
    if (entry.type == ENTRY_NOTE && data[0].length == sizeof trace->evidence)
        memcpy(&trace->evidence, data[0].start, sizeof trace->evidence);
    if (entry.type == ENTRY_CALL && entry.function < FUNCTION_COUNT)
        add_call(trace, &entry, data);
    else if (entry.type == ENTRY_RETURN && entry.number < trace->count)
        add_return(trace, &entry, data);
    else
        return false;
    return true;
}

struct trace trace_read(const char *path)
{
    struct trace trace = {0};
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return trace;
    const size_t length = lseek(file, 0, SEEK_END);
    const void *start = mmap(NULL, length, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (start != MAP_FAILED)
        trace.file = (struct bytes){start, length};
    for (size_t place = 0; read_entry(&trace, &place);)
        continue;
    return trace;
}

void trace_free(struct trace *trace)
{
    for (size_t i = 0; i < trace->count; i++) {
        free(trace->steps[i]->uses);
        free(trace->steps[i]->made);
        free(trace->steps[i]);
    }
    for (size_t i = 0; i < trace->object_count; i++)
        free(trace->objects[i]);
    free(trace->steps);
    free(trace->objects);
    if (trace->file.length)
        munmap((void *)trace->file.start, trace->file.length);
    *trace = (struct trace){0};
}
