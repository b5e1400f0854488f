/* "slowdown=0.05" makes queue work take 5% longer by the host's clock. A call that waits spins on
 * for that share of the time since the first pending command; a sleep would be too coarse.
 * "stall=2" makes each launch wait 2 s first.
 * "throttle=0.5" is a slowdown that spares only the first process that does any work, which leaves
 * the file "throttled" in the working directory. */
#include "commands.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

FAULT_WITH_VALUE(slowdown);
FAULT_WITH_VALUE(stall);
FAULT_WITH_VALUE(throttle);

static cl_icd_dispatch real;
static _Thread_local double pending_since; /* 0 when nothing is pending */

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void start_work(void)
{
    if (pending_since == 0)
        pending_since = now();
}

static bool is_throttled(void)
{
    static bool known, throttled;
    if (!known) {
        const int file = open("throttled", O_WRONLY | O_CREAT | O_EXCL, 0600);
        known = true;
        throttled = file < 0;
        if (!throttled)
            close(file);
    }
    return throttled;
}

static void prolong_work(void)
{
    if (pending_since == 0)
        return;
    const double share = throttle.on && is_throttled() ? throttle.value : slowdown.value;
    const double finished = now(), until = finished + share * (finished - pending_since);
    while (now() < until)
        continue;
    pending_since = 0;
}

#define SLOW_CALL(type, name, parameters, arguments, blocks)                                       \
    static type slow_##name parameters                                                             \
    {                                                                                              \
        start_work();                                                                              \
        type result = real.name arguments;                                                         \
        if (blocks)                                                                                \
            prolong_work();                                                                        \
        return result;                                                                             \
    }
#define SLOW_COMMAND(...) SLOW_CALL(cl_int, __VA_ARGS__, false)
#define SLOW_TRANSFER(...) SLOW_CALL(cl_int, __VA_ARGS__, blocking)
#define SLOW_MAP(...) SLOW_CALL(void *, __VA_ARGS__, blocking)

DEVICE_COMMANDS(SLOW_COMMAND)
TRANSFER_COMMANDS(SLOW_TRANSFER)
MAP_COMMANDS(SLOW_MAP)
SLOW_COMMAND(clEnqueueUnmapMemObject,
             (cl_command_queue queue, cl_mem object, void *mapped, EVENT_PARAMETERS),
             (queue, object, mapped, EVENTS))
SLOW_CALL(cl_int, clFinish, (cl_command_queue queue), (queue), true)
SLOW_CALL(cl_int, clWaitForEvents, (cl_uint count, const cl_event *events), (count, events), true)

static cl_int stalled_launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                             const size_t *offset, const size_t *global, const size_t *local,
                             EVENT_PARAMETERS)
{
    usleep((useconds_t)(1e6 * stall.value));
    return slow_clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, EVENTS);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
#define HOOK(name, ...) table->name = slow_##name;
    DEVICE_COMMANDS(HOOK)
    TRANSFER_COMMANDS(HOOK)
    MAP_COMMANDS(HOOK)
    HOOK(clEnqueueUnmapMemObject)
    HOOK(clFinish)
    HOOK(clWaitForEvents)
    if (stall.on)
        table->clEnqueueNDRangeKernel = stalled_launch;
}
