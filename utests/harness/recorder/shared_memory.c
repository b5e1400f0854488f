#include "shared_memory.h"

#include "die.h"
#include "extents.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE_BYTES = 4096 };

static block_finder *find_block;
static host_call_taker *take_call;

static struct shared {
    char *start;
    size_t size;
    uint64_t serial; /* of a block of the host's own; else 0 */
    char *copy;      /* its contents as they were last seen; NULL at first */
    bool is_exposed; /* to kernels or command buffers */
    bool is_lent;    /* to a memory object, which any command may use */
    bool is_busy;    /* a command that may use it has not been waited for */
} * all;
static size_t count;

/* The queues that have such commands, each with its latest command's event, or 0. */
static struct pending {
    uint64_t queue, event;
} * pending;
static size_t pending_count;

void shared_memory_start(block_finder *find, host_call_taker *take)
{
    find_block = find;
    take_call = take;
}

static struct shared *shared_at(uint64_t address)
{
    for (size_t i = 0; i < count; i++)
        if (address - (uintptr_t)all[i].start < all[i].size)
            return &all[i];
    return NULL;
}

static void forget(struct shared *shared)
{
    free(shared->copy);
    *shared = all[--count];
}

static void remember_contents(struct shared *shared)
{
    if (!shared->copy)
        shared->copy = allocate(shared->size, 1);
    memcpy(shared->copy, shared->start, shared->size);
}

static bool is_in_address(const struct shared *shared, size_t offset)
{
    const struct bytes contents = {shared->start, shared->size};
    return shared_at(bytes_number(contents, sizeof(void *), offset / sizeof(void *))) != NULL;
}

/* New memory counts as written all over: on another driver it would start with other bytes. */
static void record_writes(struct shared *shared)
{
    size_t first = 0, end = shared->size;
    if (shared->copy) {
        if (memcmp(shared->copy, shared->start, end) == 0)
            return;
        while (first + 1 < end && shared->copy[first] == shared->start[first])
            first++;
        while (end > first + 1 && shared->copy[end - 1] == shared->start[end - 1])
            end--;
        /* An address must stay whole, to be found again. */
        if (is_in_address(shared, first))
            first -= first % sizeof(void *);
        if (is_in_address(shared, end - 1))
            end += sizeof(void *) - 1 - (end - 1) % sizeof(void *);
    }
    remember_contents(shared);
    take_call((struct call){CALL_memcpy, .words = {(uintptr_t)shared->start + first,
                                                   (uintptr_t)shared->copy + first, end - first}},
              0);
}

static void forget_freed_blocks(void)
{
    struct bytes block;
    for (size_t i = count; i--;)
        if (all[i].serial && find_block(all[i].start, &block) != all[i].serial) {
            take_call((struct call){CALL_free, .words = {(uintptr_t)all[i].start}}, 0);
            forget(&all[i]);
        }
}

static void adopt_block(uint64_t address)
{
    struct bytes block;
    const uint64_t serial =
        find_block && !shared_at(address) ? find_block(pointer_of(address), &block) : 0;
    if (!serial || !block.length || block.length > MAX_ARGUMENT_BYTES ||
        shared_at((uintptr_t)block.start))
        return;
    APPEND(all, count, (struct shared){(char *)block.start, block.length, .serial = serial});
    take_call((struct call){CALL_aligned_alloc, .words = {PAGE_BYTES, block.length}},
              (uintptr_t)block.start);
}

void shared_memory_enter(const struct call *call)
{
    const enum effect effect = functions[call->function].effect;
    forget_freed_blocks();
    for (int i = 0; effect != EFFECT_COUNTS && i < call_arity(call); i++)
        if (call_kind(call, i) == KIND_SVM || call_kind(call, i) == KIND_SVM_IN)
            adopt_block(call->words[i]);
    /* Commands behind a user event have not begun. */
    const bool opens_gate = call->function == CALL_clSetUserEventStatus;
    for (size_t i = 0; i < count && (effect >= EFFECT_READS || opens_gate); i++)
        if (!all[i].is_busy || opens_gate)
            record_writes(&all[i]);
    for (int i = 0; effect == EFFECT_CREATES && i < call_arity(call); i++) {
        struct shared *source = call_role(call, i) == ROLE_INPUT ? shared_at(call->words[i]) : NULL;
        if (source && !source->is_busy)
            record_writes(source);
    }
    for (size_t i = 0; call_freed(call, i); i++)
        if (shared_at(call_freed(call, i)))
            forget(shared_at(call_freed(call, i)));
}

/* A kernel that has one allocation may find the addresses of the others in it. */
static void note_uses(const struct call *call)
{
    const enum effect effect = functions[call->function].effect;
    bool exposes = call->function == CALL_clSetKernelExecInfo || call_find(call, KIND_UPDATES) >= 0;
    for (int i = 0; i < call_arity(call); i++) {
        struct shared *named = shared_at(call->words[i]);
        if (!named)
            continue;
        named->is_exposed |= effect == EFFECT_SETS;
        named->is_lent |= effect == EFFECT_CREATES;
        named->is_busy |= effect > EFFECT_READS && call_find(call, KIND_MAP_FLAGS) < 0 &&
                          call_role(call, i) != ROLE_INPUT;
    }
    for (size_t i = 0; i < count; i++) {
        all[i].is_exposed |= exposes;
        all[i].is_busy |= (effect == EFFECT_RUNS && all[i].is_exposed) ||
                          (effect > EFFECT_READS && all[i].is_lent);
    }
}

static bool waits_for(const struct call *call, uint64_t event)
{
    const int list = call_find(call, KIND_EVENTS);
    for (size_t i = 0; event && list >= 0 && i < call->data[list].length / sizeof(void *); i++)
        if (bytes_number(call->data[list], sizeof(void *), i) == event)
            return true;
    return false;
}

/* A command buffer on its own queues is noted with a queue of 0, and any queue stands for that. */
static void note_waits(const struct call *call)
{
    const bool is_command = call_is_command(call);
    const uint64_t queue = call_kind(call, 0) == KIND_QUEUE ? call->words[0] : 0;
    for (size_t i = pending_count; i--;)
        if (waits_for(call, pending[i].event) || ((is_command || call->function == CALL_clFinish) &&
                                                  (pending[i].queue == queue || !pending[i].queue)))
            pending[i] = pending[--pending_count];
    const int event = call_find(call, KIND_NEW_EVENT);
    if (is_command && !call_blocks(call))
        APPEND(pending, pending_count,
               (struct pending){
                   queue, event < 0 ? 0 : bytes_number(call->data[event], sizeof(void *), 0)});
}

static bool allocates_shared(const struct call *call)
{
    return call->function == CALL_clHostMemAllocINTEL ||
           call->function == CALL_clSharedMemAllocINTEL ||
           (call->function == CALL_clSVMAlloc && call->words[1] & CL_MEM_SVM_FINE_GRAIN_BUFFER);
}

void shared_memory_leave(const struct call *call, uint64_t result, cl_int status)
{
    if (status != CL_SUCCESS)
        return;
    if (allocates_shared(call) && result && call_allocated(call) <= MAX_ARGUMENT_BYTES)
        APPEND(all, count, (struct shared){pointer_of(result), .size = call_allocated(call)});
    note_uses(call);
    bool any_is_busy = false;
    for (size_t i = 0; i < count; i++)
        any_is_busy |= all[i].is_busy;
    if (!any_is_busy)
        return;
    note_waits(call);
    if (!pending_count)
        forget_freed_blocks();
    for (size_t i = 0; i < count && !pending_count; i++)
        if (all[i].is_busy) {
            remember_contents(&all[i]);
            all[i].is_busy = false;
        }
}
