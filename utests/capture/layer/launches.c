/* A launch's input is read and put on disk, the kernel runs, and its output is read, all before the
 * program's call returns. If the input does not come, because the program holds commands back, the
 * launch is enqueued behind the reads and a callback saves it, without its output. */
#include "launches.h"

#include "clock.h"
#include "hash.h"
#include "launch_text.h"
#include "reading.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Seconds. The input may be held back by what the layer cannot see, such as the callback that is
 * making this call. Once it has come, only the driver can hold up the kernel. */
#define PATIENCE_FOR_INPUT 5.0
#define PATIENCE_WHEN_HELD 0.05
#define PATIENCE_FOR_KERNEL 60.0
#define PATIENCE_AT_EXIT 2.0
/* Launches past the limits are on disk while they run, as long as that takes at most this share of
 * the program's time, after the first seconds. */
#define SHARE_FOR_WATCHING 0.1
#define SECONDS_FOR_WATCHING 0.2

static pid_t process;
static _Thread_local double kernel_seconds; /* of the launch that this thread is making */
static atomic_size_t deferred_count;

static void await_callbacks(void)
{
    const double start = clock_now();
    while (deferred_count && getpid() == process && !objects_has_open_user_event() &&
           clock_now() - start < PATIENCE_AT_EXIT)
        usleep(1000);
}

static struct launch_identity named(const char *kernel_name)
{
    struct launch_identity identity = {0};
    snprintf(identity.name, sizeof identity.name, "%s", *kernel_name ? kernel_name : "kernel");
    for (char *at = identity.name; *(at += strspn(at, NAME_CHARACTERS));)
        *at = '_';
    return identity;
}

void launches_note_others(const struct call *call)
{
    const bool is_native = call->function == CALL_clEnqueueNativeKernel;
    if (!is_native && call->function != CALL_clCommandNDRangeKernelKHR)
        return;
    const struct kernel_record *record =
        is_native ? NULL : objects_kernel(pointer_of(call->words[call_find(call, KIND_KERNEL)]));
    const struct launch_identity identity = named(record ? record->name : "");
    if (ledger_wants(identity.name))
        ledger_omit(&identity, is_native ? "it is a native kernel, which is the host's own code"
                                         : "it is launched from a command buffer");
}

static cl_int enqueue(struct launch_call call)
{
    if (call.is_task)
        return clEnqueueTask(call.queue, call.kernel, call.waits, call.wait_list, call.event);
    return clEnqueueNDRangeKernel(call.queue, call.kernel, call.dimensions, call.offset,
                                  call.global, call.local, call.waits, call.wait_list, call.event);
}

static cl_int enqueue_unsaved(struct launch_call call, const struct launch_identity *identity,
                              const char *reason)
{
    ledger_omit(identity, reason);
    ledger_note_unwatched(identity->name);
    return enqueue(call);
}

/* It may run on the driver's thread, and so makes no call of OpenCL. */
static void CL_CALLBACK save_deferred(cl_event read, cl_int status, void *data)
{
    struct launch *launch = data;
    (void)read;
    if (status == CL_COMPLETE && !launch->snapshot.why_not && launch_text_add_input(launch))
        draft_keep(&launch->draft);
    else if (status != CL_COMPLETE || launch->snapshot.why_not)
        ledger_omit(&launch->identity, launch->snapshot.why_not
                                           ? launch->snapshot.why_not
                                           : "a command that it waited for has failed");
    launch_free(launch);
    ledger->held_back--;
    deferred_count--;
}

static void register_exit_handler(void)
{
    process = getpid();
    atexit(await_callbacks);
}

static cl_int defer(struct launch_call call, struct launch *launch, cl_event read)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_exit_handler);
    cl_event *wait_list = allocate(call.waits + 1, sizeof(cl_event));
    for (cl_uint i = 0; i < call.waits; i++)
        wait_list[i] = call.wait_list[i];
    if (launch->snapshot.count)
        wait_list[call.waits++] = read;
    call.wait_list = call.waits ? wait_list : NULL;
    const cl_int status = enqueue(call);
    free(wait_list);
    if (status != CL_SUCCESS)
        launch->snapshot.why_not = "the driver refused it";
    deferred_count++;
    ledger->held_back++;
    if (clSetEventCallback(read, CL_COMPLETE, save_deferred, launch) != CL_SUCCESS) {
        /* The reads still need their memory. */
        ledger_omit(&launch->identity, "it was held back, and the driver takes no callback");
        ledger->held_back--;
        deferred_count--;
    }
    clReleaseEvent(read);
    return status;
}

/* False if the reads still need their memory. */
static bool read_output(struct launch *launch, cl_command_queue to, cl_event launched)
{
    cl_event read = reading_start(&launch->snapshot, AFTER, to, 1, &launched);
    const cl_int status = read ? reading_await(read, PATIENCE_FOR_KERNEL) : CL_INVALID_EVENT;
    if (status == CL_COMPLETE && !launch->snapshot.why_not)
        launch_text_add_output(launch);
    if (read)
        clReleaseEvent(read);
    return status <= CL_COMPLETE;
}

/* The draft stays if the kernel fails or does not end. */
static cl_int run_draft(struct launch_call call, struct launch *launch, const char *limit)
{
    cl_event own = NULL;
    call.event = call.event ? call.event : &own;
    ledger_note_unwatched(NULL);
    const double start = clock_now();
    const cl_int status = enqueue(call);
    if (status == CL_SUCCESS)
        clFlush(call.queue);
    const bool has_ended =
        status == CL_SUCCESS && reading_await(*call.event, PATIENCE_FOR_KERNEL) == CL_COMPLETE;
    kernel_seconds = clock_now() - start;
    bool is_done = true;
    if (status != CL_SUCCESS) {
        ledger_omit(&launch->identity, "the driver refused it");
        draft_discard(&launch->draft);
    } else if (has_ended) {
        is_done = limit || read_output(launch, call.queue, *call.event);
        draft_keep(&launch->draft);
    }
    if (own)
        clReleaseEvent(own);
    if (is_done)
        launch_free(launch);
    return status;
}

/* The more launches are held back, the less likely is this one to get through. */
static double patience_for_input(void)
{
    const size_t held = deferred_count;
    return held || objects_has_open_user_event() ? PATIENCE_WHEN_HELD / (double)(1 + held)
                                                 : PATIENCE_FOR_INPUT;
}

/* Returns the event of reads that have not ended, or NULL. */
static cl_event read_input(struct launch_call call, struct snapshot *snapshot)
{
    do {
        cl_event read = reading_start(snapshot, BEFORE, call.queue, call.waits, call.wait_list);
        const cl_int status = read ? reading_await(read, patience_for_input()) : CL_COMPLETE;
        if (status > CL_COMPLETE)
            return read;
        if (status < CL_COMPLETE)
            snapshot->why_not = "a command that it waited for has failed";
        if (read)
            clReleaseEvent(read);
    } while (!snapshot->why_not && snapshot_follow_addresses(snapshot));
    return NULL;
}

static bool has_time_to_watch(void)
{
    const double spent = 1e-6 * (double)ledger->watching_microseconds;
    return !deferred_count &&
           (*ledger->kernels ||
            spent < SECONDS_FOR_WATCHING + SHARE_FOR_WATCHING * (clock_now() - ledger->start_time));
}

static uint64_t bytes_of(const struct snapshot *snapshot)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < snapshot->count; i++)
        bytes += snapshot->regions[i].bytes;
    return bytes;
}

static cl_int watch(struct launch_call call, struct launch *launch, const char *limit)
{
    const struct kernel_record *record = objects_kernel(call.kernel);
    struct snapshot *snapshot = &launch->snapshot;
    *snapshot = snapshot_plan(call.kernel, record);
    if (!snapshot->why_not && bytes_of(snapshot) > ledger->max_bytes)
        snapshot->why_not = "its memory alone is past the limit of --max-bytes";
    if (!snapshot->why_not) {
        launch_text_begin(launch, call.queue, record->name, call.dimensions, call.offset,
                          call.global, call.local);
        cl_event unfinished = read_input(call, snapshot);
        if (unfinished)
            return defer(call, launch, unfinished);
    }
    if (!snapshot->why_not && launch_text_add_input(launch))
        return run_draft(call, launch, limit);
    if (snapshot->why_not)
        ledger_omit(&launch->identity, snapshot->why_not);
    launch_free(launch);
    return enqueue(call);
}

cl_int launches_enqueue(struct launch_call call)
{
    const struct kernel_record *record = objects_kernel(call.kernel);
    ledger->launches++;
    if (!record || !ledger_wants(record->name))
        return enqueue(call);
    const struct recipe *recipe = recipe_of(record->program);
    struct launch_identity identity = named(record->name);
    if (recipe->why_not)
        return enqueue_unsaved(call, &identity, recipe->why_not);
    identity.kernel = hash_text(hash_text(HASH_START, recipe->lines), record->name);
    identity.work_items = call.global && call.dimensions >= 1 && call.dimensions <= 3;
    for (cl_uint i = 0; call.global && identity.work_items && i < call.dimensions; i++)
        identity.work_items *= (double)call.global[i];
    if (!identity.work_items)
        return enqueue_unsaved(call, &identity, "it has no work-items");
    const char *limit = deferred_count >= ledger->max_launches ? "past the limit of --max-launches"
                                                               : ledger_limit(&identity);
    if (limit && !has_time_to_watch())
        return enqueue_unsaved(call, &identity, limit);

    struct launch *launch = allocate(1, sizeof *launch);
    *launch = (struct launch){identity, .recipe = recipe};
    const double start = clock_now();
    kernel_seconds = 0;
    const cl_int status = watch(call, launch, limit);
    if (limit)
        ledger->watching_microseconds +=
            (unsigned long long)(1e6 * (clock_now() - start - kernel_seconds));
    return status;
}
