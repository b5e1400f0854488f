/* The supervisor's hold on a worker's process: requests, replies, output and the time-out. */
#ifndef CLAFOUTIS_SUPERVISOR_PROCESS_H
#define CLAFOUTIS_SUPERVISOR_PROCESS_H

#include "capture.h"
#include "messages.h"
#include "options.h"

struct process;

/* `environment` has "K=V" to set and "K" to unset. With `set_up->in_process`, it is a thread. */
struct process *process_start(const struct options *options, const struct words *environment,
                              const struct set_up *set_up);
/* Starts the time-out, which starts again at each check. */
void process_send(struct process *process, const struct request *request);

/* Gets the next reply, to be freed, from any process that was sent a request; NULL entries are
 * passed over. A crash, a time-out or a flood of output comes as an outcome. False if the run was
 * interrupted. */
bool process_wait_any(struct process *const *processes, size_t count, size_t *which,
                      struct reply *reply);
bool process_wait(struct process *process, struct reply *reply);
/* Asks it to release the driver and exit within `seconds`, and gets the outcome of that. False if
 * it is past asking, or the run was interrupted. */
bool process_quit(struct process *process, double seconds, struct reply *reply);

/* What it has printed since last asked. */
struct output process_take_output(struct process *process);
/* If the outcome is its crash or hang, adds to the message where that happened. */
void process_explain_loss(const struct process *process, struct check *outcome);
/* Stops an idle worker until its next request, so that its threads cannot spin. */
void process_pause(struct process *process);
/* Adds to the time-out, as for time in which the supervisor was not reading its output. */
void process_extend(struct process *process, double seconds);
/* Kills it and all that it started, and clears the pointer, which may be NULL already. */
void process_end(struct process **process);

#endif
