/* A process that outlives the supervisor, to clean up when SIGKILL has left that no time to. Before
 * janitor_start, the other calls do nothing. */
#ifndef CLAFOUTIS_SUPERVISOR_JANITOR_H
#define CLAFOUTIS_SUPERVISOR_JANITOR_H

#include <sys/types.h>

/* Call it while this process has one thread. */
void janitor_start(void);
/* It will kill the worker's group, and any process that left the group but still writes to the
 * worker's output. */
void janitor_watch_worker(pid_t worker, int output_pipe);
/* Call it between killing the worker and reaping it, after which its number may be another's. */
void janitor_forget_worker(pid_t worker);
void janitor_watch_folder(const char *path);
/* For a supervisor that has cleaned up by itself. */
void janitor_dismiss(void);

#endif
