#define OCL_IMPLEMENTING_OWNERSHIP
#include "owned.h"

#include "die.h"
#include "steps.h"
#include "utests/utest_helper.h"

#include <pthread.h>
#include <unistd.h>

struct reference {
    void *object;
    cl_event *slot; /* if set, it holds the object, once a command has filled it */
    cl_int (*release)(void *object);
    cl_context context; /* if set, it is retained, and `free_memory` stands for `release` */
    void (*free_memory)(cl_context context, void *memory);
    uint64_t serial;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct reference *references;
static size_t reference_count;

static void *object_of(struct reference reference)
{
    return reference.slot ? *reference.slot : reference.object;
}

/* One past the index of the latest reference to `object`, or 0. Needs the lock. */
static size_t find(const void *object)
{
    size_t at = object ? reference_count : 0;
    while (at && object_of(references[at - 1]) != object)
        at--;
    return at;
}

static void add(struct reference reference, bool is_new_object)
{
    static uint64_t last_serial;
    steps_note_progress();
    pthread_mutex_lock(&lock);
    const size_t earlier = is_new_object ? 0 : find(reference.object);
    reference.serial = earlier ? references[earlier - 1].serial : ++last_serial;
    APPEND(references, reference_count, reference);
    pthread_mutex_unlock(&lock);
}

static struct reference take_out(const void *object)
{
    pthread_mutex_lock(&lock);
    const size_t at = find(object);
    const struct reference taken = at ? references[at - 1] : (struct reference){0};
    if (at)
        memmove(&references[at - 1], &references[at],
                (reference_count-- - at) * sizeof *references);
    pthread_mutex_unlock(&lock);
    return taken;
}

void ocl_disown(const void *object)
{
    const struct reference taken = take_out(object);
    if (taken.context)
        clReleaseContext(taken.context);
}

uint64_t owned_serial(const void *object)
{
    pthread_mutex_lock(&lock);
    const size_t at = find(object);
    const uint64_t serial = at ? references[at - 1].serial : 0;
    pthread_mutex_unlock(&lock);
    return serial;
}

void *ocl_own(void *object, cl_int (*release)(void *object))
{
    if (object)
        add((struct reference){.object = object, .release = release}, true);
    return object;
}

void *ocl_own_allocation(cl_context context, void *memory,
                         void (*release)(cl_context context, void *memory))
{
    if (memory && (clRetainContext)(context) == CL_SUCCESS)
        add((struct reference){.object = memory, .context = context, .free_memory = release}, true);
    return memory;
}

#define DEFINE_OWNERSHIP(type, Name)                                                               \
    cl_int ocl_release_uncounted_##type(void *object)                                              \
    {                                                                                              \
        return clRelease##Name(object);                                                            \
    }                                                                                              \
    cl_##type ocl_own_##type(cl_##type object)                                                     \
    {                                                                                              \
        return ocl_own(object, ocl_release_uncounted_##type);                                      \
    }                                                                                              \
    cl_int ocl_retain_##type(cl_##type object)                                                     \
    {                                                                                              \
        const cl_int status = (clRetain##Name)(object);                                            \
        if (status == CL_SUCCESS)                                                                  \
            add((struct reference){.object = object, .release = ocl_release_uncounted_##type},     \
                false);                                                                            \
        return status;                                                                             \
    }                                                                                              \
    cl_int ocl_release_##type(cl_##type object)                                                    \
    {                                                                                              \
        ocl_disown(object);                                                                        \
        return ocl_release_uncounted_##type(object);                                               \
    }
OCL_OWNED_TYPES(DEFINE_OWNERSHIP)

cl_event *ocl_event(void)
{
    cl_event *slot = ocl_alloc_zeroed(sizeof *slot);
    add((struct reference){.slot = slot, .release = ocl_release_uncounted_event}, true);
    return slot;
}

static bool is_open_user_event(const struct reference *reference)
{
    if (reference->release != ocl_release_uncounted_event || reference->slot)
        return false;
    cl_event event = reference->object;
    cl_command_type type = 0;
    cl_int status = CL_COMPLETE;
    clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return type == CL_COMMAND_USER && status > CL_COMPLETE;
}

/* The driver is called without the lock, because its callbacks may release objects. */
static bool reference_at(size_t index, struct reference *reference)
{
    pthread_mutex_lock(&lock);
    const bool present = index < reference_count;
    if (present)
        *reference = references[index];
    pthread_mutex_unlock(&lock);
    return present;
}

bool owned_has_open_user_event(void)
{
    struct reference reference;
    for (size_t i = 0; reference_at(i, &reference); i++)
        if (is_open_user_event(&reference))
            return true;
    return false;
}

void owned_finish_work(void)
{
    struct reference reference;
    for (size_t i = 0; reference_at(i, &reference); i++)
        if (is_open_user_event(&reference))
            clSetUserEventStatus(reference.object, CL_COMPLETE);
    /* One queue may wait for another's commands. */
    for (size_t i = 0; reference_at(i, &reference); i++)
        if (reference.release == ocl_release_uncounted_command_queue)
            clFlush(reference.object);
    for (size_t i = 0; reference_at(i, &reference); i++)
        if (reference.release == ocl_release_uncounted_command_queue)
            clFinish(reference.object);
}

static bool owns_device(void)
{
    struct reference reference;
    for (size_t i = 0; reference_at(i, &reference); i++)
        if (reference.release == ocl_release_uncounted_device_id)
            return true;
    return false;
}

/* A driver's thread may still hold a finished queue. If that let the queue outlive its sub-device,
 * the fault that runtime_device/sub_device looks for would crash a later variant. */
static void await_last_hold(cl_command_queue held)
{
    enum { LONGEST_WAIT_MS = 100 };
    for (int waited = 0; waited < LONGEST_WAIT_MS; waited++) {
        cl_uint holds = 0;
        clGetCommandQueueInfo(held, CL_QUEUE_REFERENCE_COUNT, sizeof holds, &holds, NULL);
        if (holds <= 1)
            return;
        usleep(1000);
    }
}

void owned_release_all(void)
{
    for (;;) {
        pthread_mutex_lock(&lock);
        const struct reference latest =
            reference_count ? references[--reference_count] : (struct reference){0};
        pthread_mutex_unlock(&lock);
        if (!latest.serial)
            return;
        if (latest.context) {
            latest.free_memory(latest.context, latest.object);
            clReleaseContext(latest.context);
        } else if (object_of(latest)) {
            if (latest.release == ocl_release_uncounted_command_queue && owns_device())
                await_last_hold(latest.object);
            latest.release(object_of(latest));
        }
    }
}
