/* The supervisor's hold on a worker. */
#ifndef CLAFOUTIS_RUNNER_PROCESS_H
#define CLAFOUTIS_RUNNER_PROCESS_H

#include "selection.h"

#include <jansson.h>

struct process;

/* `environment` has "K=V" to set and "K" to unset. Under --in-process, a worker for a device is a
 * thread; one without a device, which only takes the inventory, is always a process. */
struct process *process_start(const struct words *environment, const char *device_index);
/* Takes over the request, and starts the time-out. */
void process_send(struct process *process, json_t *request);
/* Asks the worker to release the driver and exit. The reply says whether that went well. */
void process_send_quit(struct process *process);

/* The next reply from any process that was sent a request; NULL entries are passed over. A crash,
 * a time-out or a flood of output comes as a reply with "status" and "message". NULL if the run
 * was interrupted. */
json_t *process_wait_any(struct process *const *processes, size_t count, size_t *which);
json_t *process_wait(struct process *process);

/* What it has printed since last asked, to be freed, or NULL. */
char *process_take_output(struct process *process);
/* Stops an idle worker until its next request, so that its threads cannot spin. */
void process_pause(struct process *process);
/* Gives back time in which the supervisor was not reading its output. */
void process_extend(struct process *process, double seconds);
/* Kills it and all that it started, and clears the pointer, which may be NULL already. */
void process_end(struct process **process);

#endif
