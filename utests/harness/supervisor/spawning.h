/* Starting and killing workers. The worker takes over `socket`. */
#ifndef CLAFOUTIS_SUPERVISOR_SPAWNING_H
#define CLAFOUTIS_SUPERVISOR_SPAWNING_H

#include "words.h"

#include <pthread.h>
#include <sys/types.h>

/* Executes this program afresh, as the leader of a process group. */
pid_t spawn_process(const struct words *wrapper, const struct words *environment, int socket,
                    int *output_pipe);
/* For --in-process. */
pthread_t spawn_thread(void (*serve)(int socket), const struct words *environment, int socket);
/* For --in-process: executes this program again, unless it was started with these settings. The
 * dynamic linker, for one, reads its variables only at the start. */
void spawn_restart_with(const struct words *settings, char **argv);
/* Kills and reaps the worker's group. */
void spawn_kill(pid_t worker);
/* Call it before the first worker starts. */
void spawn_spare_present_children(void);
/* Kills the children that are left: those that a case or a driver moved out of its group. */
void spawn_kill_strays(void);

#endif
