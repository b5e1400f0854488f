/* Faults in clEnqueueBarrierWithWaitList that only a build with a sanitizer shows. */
#include "fault.h"

#include <limits.h>
#include <stdlib.h>

FAULT(leak_on_barrier);
FAULT(overflow_on_barrier);
FAULT(read_past_block_on_barrier);

enum { LEAKED_BLOCKS = 8, BLOCK_BYTES = 24 };

static cl_icd_dispatch real;
static char *volatile block;
static volatile int number = INT_MAX;

static cl_int barrier(cl_command_queue queue, EVENT_PARAMETERS)
{
    /* Several, since a pointer to the last may linger on the stack. */
    for (int i = 0; leak_on_barrier.on && i < LEAKED_BLOCKS; i++)
        block = malloc(BLOCK_BYTES);
    if (overflow_on_barrier.on)
        number = number + 1;
    if (read_past_block_on_barrier.on) {
        block = calloc(1, BLOCK_BYTES);
        number = (unsigned char)block[BLOCK_BYTES];
    }
    return real.clEnqueueBarrierWithWaitList(queue, EVENTS);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clEnqueueBarrierWithWaitList = barrier;
}
