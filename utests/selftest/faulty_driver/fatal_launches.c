/* The first launch never returns. */
#include "commands.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

FAULT(crash_on_launch);
FAULT(exit_on_launch);
FAULT(hang_on_launch);

static cl_icd_dispatch real;

static cl_int launch(LAUNCH_PARAMETERS)
{
    /* The real driver's handler may return from one signal, as it would to retry a bad access. */
    while (crash_on_launch.on)
        raise(SIGSEGV);
    if (exit_on_launch.on)
        exit(EXIT_FAILURE);
    while (hang_on_launch.on)
        pause();
    return real.clEnqueueNDRangeKernel(LAUNCH);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clEnqueueNDRangeKernel = launch;
}
