/* One try at a job in one worker: the request, and the result that its replies add up to. */
#ifndef CLAFOUTIS_SUPERVISOR_ATTEMPT_H
#define CLAFOUTIS_SUPERVISOR_ATTEMPT_H

#include "workers.h"

struct attempt {
    struct worker *worker;
    struct job *job;
    bool ended;
    bool interrupted; /* the run is ending, so `result` says nothing */
    bool cut_short;   /* its worker was lost in a named check, so later ones have not run */
    bool hung;
    struct result result; /* once it has ended */
    struct facts facts;   /* once it has passed */
    struct sample sample; /* a benchmark's latest */
    char *parts, *traits; /* once a generator has told them */
    double start;
    struct words entered; /* the checks, in order; each begins a part of the output */
};

/* `finished` are the checks to pass over, or NULL. */
struct attempt attempt_start(struct worker *worker, struct job *job, const struct checks *finished);
/* Takes over a reply of its worker. True if the attempt has ended, or waits for a batch. */
bool attempt_take(struct attempt *attempt, struct reply *reply);
/* Takes replies until then. */
void attempt_wait(struct attempt *attempt);
bool attempt_passed(const struct attempt *attempt);
void attempt_free(struct attempt *attempt);

#endif
