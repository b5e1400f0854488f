/* One run of a runner: its drivers, its plan, and the results as they come in. */
#ifndef CLAFOUTIS_RUNNER_SESSION_H
#define CLAFOUTIS_RUNNER_SESSION_H

#include "driver.h"
#include "expectations.h"
#include "journal.h"
#include "plan.h"
#include "process.h"

enum side { SIDE_TESTED, SIDE_BASELINE, SIDE_COUNT };

struct session {
    struct selection selection;
    struct plan plan;
    struct driver drivers[SIDE_COUNT];
    json_t *devices[SIDE_COUNT];       /* those in use; a job's `device` indexes both */
    struct expectations *expectations; /* for each device */
    struct run run;                    /* its results are gathered from the jobs at the end */
    struct journal *journal;
    size_t finished_jobs;
    bool found_fault;
    double start;
};

/* Dies if the run cannot start. */
void session_open(struct session *session, struct selection selection);
/* Writes the reports and the summary. Returns the exit status. */
int session_close(struct session *session);

struct process *session_start_worker(const struct session *session, enum side side, size_t device);
/* Notes in the journal what worker number `slot` is about to run; NULL for nothing. */
void session_note_running(struct session *session, size_t slot, const struct job *job);
/* The command that runs the job again, to be freed. */
char *session_command_for(const struct session *session, const struct job *job);
/* Takes over the variant's result and its phases'; applies the expectations and prints them.
 * Recording a job again replaces what it had. */
void session_record(struct session *session, struct job *job, struct run results);
void session_record_one(struct session *session, struct job *job, struct result result);
/* Whether a failure should be confirmed in a fresh worker. */
bool session_wants_retry(const struct session *session, const struct job *job,
                         const struct result *failure);
/* After Ctrl-C, or a failure under --fail-fast. */
bool session_should_stop(const struct session *session);
/* The results of jobs [first, end), in a run that shares the session's `about`. To be freed. */
struct run session_results(const struct session *session, size_t first, size_t end);

#endif
