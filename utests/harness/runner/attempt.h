/* One try at a variant: the request to a worker, and the result of its reply. */
#ifndef CLAFOUTIS_RUNNER_ATTEMPT_H
#define CLAFOUTIS_RUNNER_ATTEMPT_H

#include "process.h"
#include "result.h"

void attempt_start(struct process *worker, const struct choice *choice);
/* Whether the reply ends the attempt; any other is a benchmark's sample. */
bool attempt_has_ended(json_t *reply);
enum status attempt_status(json_t *reply);
/* The result of such a reply, with what the worker printed. */
struct result attempt_result(struct process *worker, const char *name, json_t *reply);
/* Turns a failure into a flake, because a second attempt passed. */
void attempt_mark_flake(struct result *failure);

#endif
