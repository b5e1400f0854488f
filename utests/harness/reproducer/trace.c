#include "trace.h"

#include "die.h"
#include "hash.h"
#include "trace_format.h"
#include "updates.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_USES = 10000 };

uint64_t binary_handle(struct bytes binary)
{
    return binary.length ? hash_bytes(HASH_START, binary.start, binary.length) : 0;
}

bool step_has_property(const struct step *step, uint64_t key, uint64_t bits)
{
    const int index = call_find(&step->call, KIND_LIST);
    const struct bytes list = index < 0 ? (struct bytes){0} : step->call.data[index];
    for (size_t i = 0; i < list.length / sizeof(cl_ulong); i += 2)
        if (bytes_number(list, sizeof(cl_ulong), i) == key)
            return bytes_number(list, sizeof(cl_ulong), i + 1) & bits;
    return false;
}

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
    if (made.kind == KIND_SVM && (!trace->highest_address || made.handle < trace->lowest_address))
        trace->lowest_address = made.handle;
    if (made.kind == KIND_SVM && made.handle + made.size > trace->highest_address)
        trace->highest_address = made.handle + made.size;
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

/* Data may hold addresses in SVM, which are others on each run. */
static void add_addresses(struct trace *trace, struct step *step, struct bytes data)
{
    for (size_t i = 0; trace->highest_address && i < data.length / sizeof(void *); i++) {
        const uint64_t word = bytes_number(data, sizeof(void *), i);
        if (word < trace->lowest_address || word >= trace->highest_address)
            continue;
        if (step->use_count >= MAX_USES) {
            trace->has_gap = true;
            return;
        }
        if (!step_object(step, word))
            add_use(trace, step, KIND_BYTES_IN, word);
    }
}

static void add_uses_of_updates(struct trace *trace, struct step *step, struct bytes parts)
{
    struct update_part part;
    for (size_t i = 0; updates_part(parts, i, &part); i++) {
        const struct bytes value = {part.value, part.length};
        add_use(trace, step, KIND_BYTES_IN, part.pointer);
        /* A configuration starts with its command, and a value may be a handle. */
        add_use(trace, step, KIND_VALUE, bytes_number(value, sizeof(void *), 0));
        add_addresses(trace, step, value);
    }
}

static void add_uses(struct trace *trace, struct step *step, int index)
{
    const enum kind kind = call_kind(&step->call, index);
    const enum role role = kinds[kind].role;
    const struct bytes data = step->call.data[index];
    const size_t handle = sizeof(void *), handles = data.length / handle;
    if (role == ROLE_OBJECT || role == ROLE_ADDRESS || role == ROLE_INPUT || role == ROLE_OUTPUT)
        add_use(trace, step, kind, step->call.words[index]);
    for (size_t i = 0; role == ROLE_OBJECTS && i < data.length / kinds[kind].element; i++)
        add_use(trace, step, kind, listed_handle(kind, data, i));
    for (size_t i = 0; kind == KIND_LIST && i < data.length / sizeof(cl_ulong); i += 2)
        if (extents_lists_devices(bytes_number(data, sizeof(cl_ulong), i)))
            add_use(trace, step, KIND_DEVICE, bytes_number(data, sizeof(cl_ulong), i + 1));
    if (role == ROLE_BINARY)
        add_use(trace, step, kind, binary_handle(data));
    if (role == ROLE_UPDATES)
        add_uses_of_updates(trace, step, data);
    for (size_t i = 0; kind == KIND_CONTEXT_LIST && i < handles; i += 2)
        if (bytes_number(data, handle, i) == CL_CONTEXT_PLATFORM)
            add_use(trace, step, KIND_PLATFORM, bytes_number(data, handle, i + 1));
    if (kind == KIND_VALUE && data.length == handle)
        add_use(trace, step, kind, bytes_number(data, handle, 0));
    if (kind == KIND_MAPPING ||
        ((role == ROLE_INPUT || role == ROLE_VALUE) && !step_object(step, step->call.words[index])))
        add_addresses(trace, step, data);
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
    if (!trace->device && entry->function == CALL_clCreateContext)
        trace->device = bytes_number(data[2], sizeof(void *), 0);
}

static struct object *memory_used_by(const struct step *step)
{
    for (size_t i = 0; i < step->use_count; i++)
        if (step->uses[i].object->kind == KIND_MEM || step->uses[i].object->kind == KIND_IMAGE ||
            step->uses[i].object->kind == KIND_SVM)
            return step->uses[i].object->root;
    return NULL;
}

/* The kind of one element of a list. */
static enum kind kind_of_one(enum kind list)
{
    enum kind kind = 0;
    while (kinds[kind].role != ROLE_OBJECT || strcmp(kinds[kind].word, kinds[list].word) != 0)
        kind++;
    return kind;
}

static void add_stored_objects(struct trace *trace, struct step *step, int index,
                               const struct bytes *stored)
{
    const enum kind kind = call_kind(&step->call, index);
    size_t count = stored[index].length / kinds[kind].element;
    if (call_kind(&step->call, index + 1) == KIND_COUNT_OUT && stored[index + 1].length &&
        bytes_number(stored[index + 1], sizeof(cl_uint), 0) < count)
        count = bytes_number(stored[index + 1], sizeof(cl_uint), 0);
    for (size_t i = 0; i < count; i++)
        add_object(trace, (struct object){listed_handle(kind, stored[index], i), kind_of_one(kind),
                                          .creator = step, .argument = index, .element = (int)i});
}

static void add_answer(struct trace *trace, struct step *step, int index,
                       const struct bytes *stored)
{
    const uint64_t size = bytes_number(stored[index + 1], sizeof(size_t), 0);
    if (call_asks_program(&step->call, CL_PROGRAM_BINARIES) && stored[index].length) {
        add_object(trace, (struct object){binary_handle(stored[index]), KIND_BINARIES,
                                          .creator = step, .argument = index});
        return;
    }
    step->answer = stored[index];
    if (size && size < step->answer.length)
        step->answer.length = size;
    const struct object *buffer = step_object(step, step->call.words[0]);
    const uint64_t address = bytes_number(step->answer, sizeof(cl_ulong), 0);
    if (step->call.function == CALL_clGetMemObjectInfo &&
        step->call.words[1] == CL_MEM_DEVICE_ADDRESS_EXT && address && buffer &&
        buffer->root->creator && call_find(&buffer->root->creator->call, KIND_SIZE) >= 0)
        add_object(trace,
                   (struct object){address, KIND_SVM, call_allocated(&buffer->root->creator->call),
                                   step, index, .root = buffer->root});
}

static void add_return(struct trace *trace, const struct entry *entry, const struct bytes *stored)
{
    struct step *step = trace->steps[entry->number];
    const struct call *call = &step->call;
    const enum kind result = functions[call->function].result;
    step->has_returned = true;
    step->calls_at_return = trace->count;
    step->status = entry->status;
    step->mapping = entry->mapping;
    if (entry->result && result != KIND_STATUS)
        add_object(trace, (struct object){entry->result, result,
                                          result == KIND_SVM ? call_allocated(call) : 0, step, -1,
                                          .root = memory_used_by(step)});
    if (step->status != CL_SUCCESS)
        return;
    for (size_t i = 0; call_freed(call, i); i++)
        if (step_object(step, call_freed(call, i)))
            step_object(step, call_freed(call, i))->size = 0;
    for (int i = 0; i < call_arity(call); i++)
        if (call_role(call, i) == ROLE_NEW_OBJECTS)
            add_stored_objects(trace, step, i, stored);
        else if (call_kind(call, i) == KIND_ANSWER)
            add_answer(trace, step, i, stored);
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
    else if (entry.type == ENTRY_GAP)
        trace->has_gap = true;
    else
        return false;
    return true;
}

/* A reproducer has one thread. A user event that another thread set while a call waited must
 * therefore be set before that call. */
static void set_events_before_waits(struct trace *trace)
{
    for (size_t at = 0; at < trace->count; at++) {
        struct step *setting = trace->steps[at];
        if (setting->call.function != CALL_clSetUserEventStatus || !setting->use_count)
            continue;
        size_t earliest = at;
        for (size_t i = at; i-- && trace->steps[i] != setting->uses[0].object->creator;)
            if (trace->steps[i]->calls_at_return > at &&
                step_effect(trace->steps[i]) >= EFFECT_AWAITS)
                earliest = i;
        for (size_t i = at; i > earliest; i--)
            trace->steps[i] = trace->steps[i - 1];
        trace->steps[earliest] = setting;
    }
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
    set_events_before_waits(&trace);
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
