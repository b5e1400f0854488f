/* Faults in clFlush that only a build with a sanitizer shows. */
#include "fault.h"

#include <limits.h>
#include <stdlib.h>

FAULT(leak_on_flush);
FAULT(overflow_on_flush);
FAULT(read_past_block_on_flush);

enum { LEAKED_BLOCKS = 8, BLOCK_BYTES = 24 };

static cl_icd_dispatch real;
static char *volatile block;
static volatile int number = INT_MAX;

static cl_int flush(cl_command_queue queue)
{
    /* Several, since a pointer to the last may linger on the stack. */
    for (int i = 0; leak_on_flush.on && i < LEAKED_BLOCKS; i++)
        block = malloc(BLOCK_BYTES);
    if (overflow_on_flush.on)
        number = number + 1;
    if (read_past_block_on_flush.on) {
        block = calloc(1, BLOCK_BYTES);
        number = (unsigned char)block[BLOCK_BYTES];
    }
    return real.clFlush(queue);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clFlush = flush;
}
