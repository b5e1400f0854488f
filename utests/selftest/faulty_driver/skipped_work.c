/* Launches, copies, fills and replays of command buffers report success and do nothing. */
#include "commands.h"

#include <stdatomic.h>
#include <string.h>

FAULT(skip_work);
FAULT_WITH_VALUE(skip_work_after); /* that many such commands in a process */

static cl_icd_dispatch real;
static atomic_ulong commands_seen;
static cl_int (*real_replay)(cl_uint, cl_command_queue *, void *, EVENT_PARAMETERS);

static bool skips(void)
{
    return skip_work.on || (double)commands_seen++ >= skip_work_after.value;
}

#define SKIPPING(name, parameters, arguments)                                                      \
    static cl_int skipping_##name parameters                                                       \
    {                                                                                              \
        if (skips())                                                                               \
            return real.clEnqueueMarkerWithWaitList(queue, EVENTS);                                \
        return real.name arguments;                                                                \
    }
DEVICE_COMMANDS(SKIPPING)

/* A replay need not name a queue, so no marker can stand in for one that must give an event. */
static cl_int replay(cl_uint count, cl_command_queue *queues, void *recorded, EVENT_PARAMETERS)
{
    return !event && skips() ? CL_SUCCESS : real_replay(count, queues, recorded, EVENTS);
}

static void *find_function(cl_platform_id platform, const char *name)
{
    void *function = real.clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!function || strcmp(name, "clEnqueueCommandBufferKHR") != 0)
        return function;
    real_replay = function;
    return replay;
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clGetExtensionFunctionAddressForPlatform = find_function;
#define HOOK(name, ...) table->name = skipping_##name;
    DEVICE_COMMANDS(HOOK)
}
