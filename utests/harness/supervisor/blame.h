/* Finding the job that passed, but damaged its worker so that something later failed. */
#ifndef CLAFOUTIS_SUPERVISOR_BLAME_H
#define CLAFOUTIS_SUPERVISOR_BLAME_H

#include "workers.h"

/* What failed after other jobs, and passes in a fresh worker. */
struct victim {
    struct job *job;            /* NULL for the worker's exit */
    const struct checks *alone; /* its checks in the fresh worker */
    const struct check *failure;
    const char *output;
};

/* If one of the suspects brings the failure about every time, records that job as failed and
 * returns true. */
bool blame_earlier_job(struct session *session, const struct job_list *suspects,
                       const struct victim *victim);

/* Lets the worker exit, if it has been started. A failure in that goes into the result of the job
 * that caused it, or else of the last one that it ran. */
void worker_retire(struct worker *worker);

#endif
