/* All the attempts at one job, for utests and benchmarks alike. When a check takes its worker down,
 * a fresh one goes on with the rest. When that has found a failure that is not known, the whole job
 * is done once more, to tell a failure from a flake. Start from {0}. */
#ifndef CLAFOUTIS_SUPERVISOR_RETRY_H
#define CLAFOUTIS_SUPERVISOR_RETRY_H

#include "attempt.h"

struct retry {
    struct result current;    /* its checks are those that the next attempt passes over */
    struct result first;      /* has a name once the job is being done again */
    struct job_list suspects; /* what ran before the first failure, in its worker */
    size_t lost_workers, hangs;
};

/* Takes in an attempt that has ended, and dismisses its worker if that failed. True if the job
 * needs another attempt; otherwise the job's result has been recorded, and `retry` is as new. */
bool retry_after(struct retry *retry, struct attempt *attempt);
/* For a run that ends early: records a failure that was still to be confirmed. */
void retry_abandon(struct retry *retry, struct session *session, struct job *job);
/* Makes the further attempts that follow one that did not pass, each in a worker of its own, and
 * records the job's result. */
void retry_until_recorded(struct attempt *attempt);

#endif
