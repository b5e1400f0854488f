/* Reads a snapshot's memory on the program's own queue, and never waits without a limit. */
#ifndef CLAFOUTIS_LAYER_READING_H
#define CLAFOUTIS_LAYER_READING_H

#include "snapshot.h"

/* Enqueues the reads that are still lacking behind those events. Returns an event, to be released,
 * that follows all that were enqueued, or NULL. It sets why_not if any could not be. */
cl_event reading_start(struct snapshot *snapshot, enum moment moment, cl_command_queue to,
                       cl_uint waits, const cl_event *wait_list);
/* The event's status once it has ended, or after that many seconds. */
cl_int reading_await(cl_event event, double patience);

#endif
