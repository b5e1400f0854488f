/* Starting and killing workers. The worker takes over `socket`. */
#ifndef CLAFOUTIS_RUNNER_SPAWNING_H
#define CLAFOUTIS_RUNNER_SPAWNING_H

#include "selection.h"

#include <pthread.h>
#include <sys/types.h>

/* Executes this program afresh, as the leader of a process group. */
pid_t spawn_process(const struct words *environment, int socket, const char *device_index,
                    int *output_pipe);
/* For --in-process. */
pthread_t spawn_thread(const struct words *environment, int socket, const char *device_index);
/* Kills and reaps the worker's group. */
void spawn_kill(pid_t worker);
/* Call it before the first worker starts. */
void spawn_spare_present_children(void);
/* Kills the children that are left: those that a case or a driver moved out of its group. */
void spawn_kill_strays(void);

#endif
