/* Unwinds and names the stacks in a worker's snapshot, with elfutils' libdw. */
#ifndef CLAFOUTIS_SUPERVISOR_BACKTRACE_H
#define CLAFOUTIS_SUPERVISOR_BACKTRACE_H

#include "snapshot.h"

struct thread_copy {
    struct snapshot_thread state;
    unsigned char stack[SNAPSHOT_STACK_BYTES];
};

struct backtrace {
    char *frames; /* each on an indented line, after a newline */
    /* Whose code it was in, leaving the C library aside. It has no address, and may be NULL. */
    char *place;
};

struct unwinder;
/* `maps` is the text of the process's /proc/self/maps. NULL if no library in it can be read. */
struct unwinder *unwinder_new(const char *maps);
void unwinder_free(struct unwinder *unwinder);

struct backtrace backtrace_of(struct unwinder *unwinder, const struct thread_copy *thread);
void backtrace_free(struct backtrace *backtrace);

#endif
