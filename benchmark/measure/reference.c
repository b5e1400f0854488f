#include "reference.h"

#include "clock.h"
#include "die.h"
#include "hash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REPETITIONS = 15, CHAIN_LENGTH = 1 << 19, COPY_BYTES = 24 << 20 };

/* Each step needs the one before, so the time follows the clock rate. */
static void run_chain(char *memory)
{
    uint64_t bits = (uintptr_t)memory;
    for (int i = 0; i < CHAIN_LENGTH; i++)
        bits = random_mix(bits);
    *(volatile char *)memory = (char)bits;
}

static void run_copy(char *memory)
{
    memcpy(memory, memory + COPY_BYTES, COPY_BYTES);
}

static double least_time(void (*volatile job)(char *), char *memory)
{
    double least = INFINITY;
    for (int i = 0; i < REPETITIONS; i++) {
        const double start = clock_now();
        job(memory);
        least = fmin(least, clock_now() - start);
    }
    return least;
}

struct host_reference reference_measure(void)
{
    char *memory = memset(allocate(2, COPY_BYTES), 1, 2 * (size_t)COPY_BYTES);
    const double compute = least_time(run_chain, memory), copy = least_time(run_copy, memory);
    free(memory);
    return (struct host_reference){.compute = compute, .memory = copy};
}
