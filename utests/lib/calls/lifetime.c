/* Reference counts, releases in any order, and the callbacks that tell of an object's end. */
#include "utests/lib/calls/model.h"
#include "utests/lib/queueing.h"

/* Its kind, its name in the calls, its function for queries, and the query of its count. */
#define KINDS(X)                                                                                   \
    X(QUEUE, CommandQueue, clGetCommandQueueInfo, CL_QUEUE_REFERENCE_COUNT)                        \
    X(MEMORY, MemObject, clGetMemObjectInfo, CL_MEM_REFERENCE_COUNT)                               \
    X(EVENT, Event, clGetEventInfo, CL_EVENT_REFERENCE_COUNT)                                      \
    X(PROGRAM, Program, clGetProgramInfo, CL_PROGRAM_REFERENCE_COUNT)                              \
    X(KERNEL, Kernel, clGetKernelInfo, CL_KERNEL_REFERENCE_COUNT)

/* The driver may hold references of its own, so the model's count is a lower bound. */
#define CHANGE_COUNT(of_kind, Name, ask, query)                                                    \
    if (object->kind == (of_kind) && change > 0)                                                   \
        OCL_CALL(clRetain##Name, object->handle);                                                  \
    if (object->kind == (of_kind) && change < 0)                                                   \
        OCL_CALL(clRelease##Name, object->handle);                                                 \
    if (object->kind == (of_kind) && object->references)                                           \
        OCL_ASSERT(OCL_QUERY(ask, object->handle, query) >= object->references);

static void change_count(struct object *object, int change)
{
    object->references += change;
    KINDS(CHANGE_COUNT)
}

static bool may_release(const struct object *object, const void *unused)
{
    (void)unused;
    return !object->kept;
}

static void release_once(struct calls *calls, struct object *object)
{
    if (object->references == 1 && object->kind == MEMORY && object->mapping)
        ocl_calls_unmap_for(calls, object, true);
    if (object->references == 1 && object->kind == QUEUE) {
        object->last_marker = ocl_calls_mark(calls, object);
        object->last_marker->kept = true;
    }
    /* A release may wait for the commands that use the object. */
    if (object->kind != EVENT)
        ocl_calls_open_gates(calls);
    change_count(object, -1);
}

void ocl_calls_drop(struct calls *calls, struct object *object)
{
    while (object->references)
        release_once(calls, object);
}

static struct object *pick_any(struct calls *calls)
{
    return ocl_calls_pick(calls, ocl_calls_below(calls, OBJECT_KINDS), may_release, NULL);
}

void ocl_calls_retain(struct calls *calls, const struct step *step)
{
    struct object *object = pick_any(calls);

    (void)step;
    if (object)
        change_count(object, 1);
}

void ocl_calls_release(struct calls *calls, const struct step *step)
{
    struct object *object = pick_any(calls);

    (void)step;
    if (object)
        release_once(calls, object);
}

/* A buffer also outlives its sub-buffers. */
void ocl_calls_assert_alive(struct calls *calls)
{
    EACH_OBJECT(memory, calls, MEMORY) {
        const struct object *parent = memory->memory->format ? NULL : memory->parent;

        if (memory->references && (*memory->callbacks || (parent && *parent->callbacks)))
            ocl_fail("the destructor callback of %s, or of its buffer, came while it was held",
                     memory->memory->text);
    }
}

static const char *missing_callback(const struct object *object)
{
    ocl_give_callback(object->callbacks, 0, 0);
    return ocl_format("the callback had not come for %s",
                      object->kind == MEMORY ? object->memory->text : object->text);
}

void ocl_calls_end(struct calls *calls)
{
    EACH_OBJECT(memory, calls, MEMORY)
        if (memory->references) {
            calls->step = ocl_format("the last read of %s", memory->memory->text);
            ocl_calls_read_all(calls, memory);
        }
    calls->step = "releasing everything";
    ocl_trying("%s", calls->step);
    for (enum object_kind first = ocl_calls_below(calls, OBJECT_KINDS), i = 0; i < OBJECT_KINDS;
         i++)
        for (struct object *object;
             (object = ocl_calls_pick(calls, (first + i) % OBJECT_KINDS, may_release, NULL));)
            ocl_calls_drop(calls, object);
    EACH_OBJECT(kept, calls, MEMORY)
        ocl_calls_unmap_for(calls, kept, true);
    ocl_calls_open_gates(calls);
    EACH_OBJECT(command, calls, EVENT)
        ocl_calls_await(calls, command);
    EACH_OBJECT(kept, calls, MEMORY)
        ocl_calls_drop(calls, kept);
    EACH_OBJECT(command, calls, EVENT)
        ocl_calls_drop(calls, command);

    for (const struct object *object = calls->objects; object < calls->objects + calls->count;
         object++)
        if (object->callbacks) {
            OCL_AWAIT(*object->callbacks, 2 * OCL_NOTICE_MILLISECONDS, missing_callback(object));
            OCL_ASSERT_EQUAL(*object->callbacks, 1);
        }
}
