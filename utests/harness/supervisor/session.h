/* A run in progress: its drivers, its plan, and the results as they come in. */
#ifndef CLAFOUTIS_SUPERVISOR_SESSION_H
#define CLAFOUTIS_SUPERVISOR_SESSION_H

#include "driver.h"
#include "expectations.h"
#include "journal.h"
#include "plan.h"

enum side { SIDE_TESTED, SIDE_BASELINE, SIDE_COUNT };

struct session;
struct worker;

/* How utests, or benchmarks, are run. */
struct runner {
    enum ocl_runner kind;
    void (*run_jobs)(struct session *session);
    /* One attempt from start to end, passing over the `finished` checks, which may be NULL. */
    struct attempt (*run_attempt)(struct worker *worker, struct job *job,
                                  const struct checks *finished);
};

struct session {
    const struct runner *runner;
    const struct options *options;
    struct selection selection;
    struct plan plan;
    struct driver drivers[SIDE_COUNT];
    struct expectations *expectations; /* for each device */
    struct about *about;
    struct journal *journal;
    size_t finished_jobs;
    int status;              /* the exit status so far */
    const char *ended_early; /* why the run cannot go on */
    size_t opening_hangs;    /* workers in a row that hung before they had a context */
    bool exit_always_fails;  /* a worker's, whatever it ran */
    double start;
};

/* Dies if the run cannot start. */
void session_open(struct session *session, const struct runner *runner,
                  const struct options *options, struct selection selection);
/* Writes the outputs and the summary. Returns the exit status. */
int session_close(struct session *session);

/* Those in use; a job's `device` indexes both sides'. */
const struct devices *session_devices(const struct session *session, enum side side);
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

/* No further job is started, and the exit status is at least `status`. `why` is a sentence without
 * its full stop. */
void session_end_early(struct session *session, int status, const char *why);
/* After that, or Ctrl-C. */
bool session_is_ending(const struct session *session);
/* The same, or a failure under --fail-fast. */
bool session_should_stop(const struct session *session);
/* The results of jobs [first, end), as a run to be freed. */
struct run session_results(const struct session *session, size_t first, size_t end);

#endif
