/* A worker as the supervisor knows it: its process, and what it has run. Start from {0}. */
#ifndef CLAFOUTIS_SUPERVISOR_WORKERS_H
#define CLAFOUTIS_SUPERVISOR_WORKERS_H

#include "process.h"
#include "session.h"

/* A worker retires after this, which bounds leaks and the search for a job that damaged it. A
 * shorter life costs time: a compiler's first build in each process is slow. */
enum { WORKER_LIFE_SECONDS = 30 };

struct job_list {
    struct job **items;
    size_t count;
};

struct worker {
    struct session *session;
    enum side side;
    size_t device;
    struct process *process; /* NULL unless it has been started */
    double started;
    struct job_list history; /* the jobs that it ran without a failure */
    struct job *survived;    /* the last job whose known failure it outlived */
    bool opened;             /* it has made its context */
    bool failed;             /* so it must be replaced */
    bool is_tracing;
};

void worker_start(struct worker *worker, struct session *session, enum side side, size_t device);
/* One that writes every OpenCL call to the file `trace`, until that check fails. */
void worker_start_tracing(struct worker *worker, struct session *session, size_t device,
                          const char *trace, const char *check);
/* Has it make its context now, in two steps so that several can do so at once. */
void worker_send_open(struct worker *worker);
void worker_await_open(struct worker *worker);
/* For the replies that may come before any request's own. */
void worker_note_opened(struct worker *worker);
void worker_note_wrong_driver(struct worker *worker, const struct reply *reply);

/* Lets it release the driver and exit, within a time limit, and returns how that went. A worker
 * that has failed may exit in any way. */
struct result worker_await_exit(struct worker *worker);
/* The same, for a worker whose exit is no part of any result. It need not have been started. */
void worker_dismiss(struct worker *worker);

#endif
