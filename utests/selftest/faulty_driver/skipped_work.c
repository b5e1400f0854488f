/* Launches, copies and fills report success and do nothing. */
#include "commands.h"

#include <stdatomic.h>

FAULT(skip_work);
FAULT_WITH_VALUE(skip_work_after); /* that many such commands in a process */

static cl_icd_dispatch real;
static atomic_ulong commands_seen;

#define SKIPPING(name, parameters, arguments)                                                      \
    static cl_int skipping_##name parameters                                                       \
    {                                                                                              \
        if (skip_work.on || (double)commands_seen++ >= skip_work_after.value)                      \
            return real.clEnqueueMarkerWithWaitList(queue, EVENTS);                                \
        return real.name arguments;                                                                \
    }
DEVICE_COMMANDS(SKIPPING)

static void install(cl_icd_dispatch *table)
{
    real = *table;
#define HOOK(name, ...) table->name = skipping_##name;
    DEVICE_COMMANDS(HOOK)
}
