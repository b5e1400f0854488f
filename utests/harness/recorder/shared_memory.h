/* Follows the host's writes to memory that it shares with a device without any call: fine-grained
 * SVM and USM. While no command may be using such memory, whatever changes in it is the host's
 * doing. The caller holds one lock around all of these. */
#ifndef CLAFOUTIS_RECORDER_SHARED_MEMORY_H
#define CLAFOUTIS_RECORDER_SHARED_MEMORY_H

#include "calls.h"

/* Finds the host's own allocation around an address, for system SVM. It returns a number that no
 * other allocation has, or 0. */
typedef uint64_t block_finder(const void *address, struct bytes *block);
/* Takes a call of HOST_CALLS, with its result. */
typedef void host_call_taker(struct call call, uint64_t result);

/* `find` may be NULL. */
void shared_memory_start(block_finder *find, host_call_taker *take);
/* Before the call is recorded. */
void shared_memory_enter(const struct call *call);
/* After it has returned, with its arguments' data. */
void shared_memory_leave(const struct call *call, uint64_t result, cl_int status);

#endif
