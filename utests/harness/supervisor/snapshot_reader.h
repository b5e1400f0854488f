/* The supervisor's side of a worker's snapshot. */
#ifndef CLAFOUTIS_SUPERVISOR_SNAPSHOT_READER_H
#define CLAFOUTIS_SUPERVISOR_SNAPSHOT_READER_H

#include "backtrace.h"

#include <sys/types.h>

struct snapshot {
    int file;
    struct snapshot_header *header;
};

/* `path`, to be freed, is how the worker opens it. */
struct snapshot snapshot_create(char **path);
void snapshot_destroy(struct snapshot *snapshot);

/* Has each thread of a hung worker write itself into the slots after the crash's, and stop for
 * good. Returns how many threads it has; 0 if it cannot be found in its process group. */
int snapshot_ask_threads(const struct snapshot *snapshot, pid_t group);
/* False if that slot is empty. */
bool snapshot_read_thread(const struct snapshot *snapshot, int slot, struct thread_copy *thread);
/* For the libraries that the worker had loaded when it wrote its threads; NULL on failure. */
struct unwinder *snapshot_unwinder(const struct snapshot *snapshot);

#endif
