/* Random legal programs of API calls, against a host model of memory, events and reference counts.
 * docs/fuzzing.md describes them. */
#ifndef CLAFOUTIS_LIB_CALL_SEQUENCE_H
#define CLAFOUTIS_LIB_CALL_SEQUENCE_H

#include "utests/utest_helper.h"

/* What a sequence may hold besides buffers, queues, events and launches. A view is a sub-buffer, or
 * an image over a buffer. Without blocking commands and clFinish, the host waits for events alone.
 */
enum {
    OCL_CALLS_ON_IMAGES = 1,
    OCL_CALLS_ON_VIEWS = 2,
    OCL_CALLS_ON_PROGRAMS = 4,
    OCL_CALLS_THAT_BLOCK = 8
};

/* Makes the calls that the seed stands for, and checks all that they give. Each step is a part
 * that --fuzz may drop. */
void ocl_check_call_sequence(uint64_t seed, unsigned topics);
#define ocl_check_call_sequence(...) OCL_AT(ocl_check_call_sequence(__VA_ARGS__))

#endif
