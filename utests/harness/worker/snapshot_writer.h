/* The worker's side of its snapshot. Without one, as under --in-process, these do nothing. */
#ifndef CLAFOUTIS_WORKER_SNAPSHOT_WRITER_H
#define CLAFOUTIS_WORKER_SNAPSHOT_WRITER_H

#include "utests/api/check.h"

#include <signal.h>
#include <ucontext.h>

bool snapshot_open(const char *path);
/* Forgets the line, what was being tried, and any signal that the worker has survived. */
void snapshot_clear(void);
void snapshot_note_site(const struct ocl_site *site);
void snapshot_note_trying(const char *text);

/* These are safe in a signal handler. Of several crashes, the first counts; `info` may be NULL. */
void snapshot_write_crash(int signal, const siginfo_t *info, const ucontext_t *context);
/* False unless the supervisor has asked for the threads. */
bool snapshot_write_hung_thread(const ucontext_t *context);

#endif
