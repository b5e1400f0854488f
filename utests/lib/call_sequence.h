/* Random legal programs of API calls, against a host model of memory, events and reference counts.
 * docs/fuzzing.md describes them. */
#ifndef CLAFOUTIS_LIB_CALL_SEQUENCE_H
#define CLAFOUTIS_LIB_CALL_SEQUENCE_H

#include "utests/utest_helper.h"

/* What a sequence may hold besides buffers, queues, events and launches. */
enum {
    OCL_CALLS_ON_IMAGES = 1,
    OCL_CALLS_ON_VIEWS = 2,    /* sub-buffers, and images over buffers */
    OCL_CALLS_ON_PROGRAMS = 4, /* builds and rebuilds */
    OCL_CALLS_THAT_BLOCK = 8,  /* blocking commands and clFinish; else it waits for events alone */
    OCL_CALLS_RELEASE_QUEUES = 16,     /* while they still have work */
    OCL_CALLS_RELEASE_SUB_BUFFERS = 32 /* while their buffers are still in use */
};

/* Makes the calls that the seed stands for, and checks all that they give. Each step is a part
 * that --fuzz may drop. */
void ocl_check_call_sequence(uint64_t seed, unsigned topics);
#define ocl_check_call_sequence(...) OCL_AT(ocl_check_call_sequence(__VA_ARGS__))

#endif
