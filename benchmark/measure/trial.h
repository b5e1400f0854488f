/* One variant in one worker: set-up, warm-up, samples, check. */
#ifndef CLAFOUTIS_MEASURE_TRIAL_H
#define CLAFOUTIS_MEASURE_TRIAL_H

#include "attempt.h"
#include "series.h"

struct trial {
    struct attempt attempt;    /* once it has ended, every call below does nothing */
    struct series_list series; /* seconds an iteration, in this one process */
    double latest;             /* seconds an iteration in the latest batch */
    double latest_cost;        /* the same with untimed blocks */
};

/* Runs the set-up. A case that times itself ends here. */
struct trial trial_begin(struct worker *worker, struct job *job, const struct checks *finished);
/* Returns `batch`, or if that is 0, a batch size that takes about `batch_seconds`. */
size_t trial_warm_up(struct trial *trial, size_t batch, double batch_seconds);
/* How many samples of this batch size fill `seconds`. */
size_t trial_samples_in(const struct trial *trial, size_t batch, double seconds);
/* With `poison`, the check that follows can pass only on work from this sample on. */
void trial_sample(struct trial *trial, size_t batch, bool poison);
/* Runs the check. */
void trial_finish(struct trial *trial);
/* All of the above, for a worker that has the machine to itself. */
struct trial trial_run(struct worker *worker, struct job *job, const struct checks *finished,
                       size_t *batch);
void trial_free(struct trial *trial);

#endif
