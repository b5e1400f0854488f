/* One variant in one worker: set-up, warm-up, samples, check. */
#ifndef CLAFOUTIS_MEASURE_TRIAL_H
#define CLAFOUTIS_MEASURE_TRIAL_H

#include "process.h"
#include "result.h"

struct trial {
    struct process *worker;
    const struct choice *choice;
    bool ended;           /* every call below then does nothing */
    bool interrupted;     /* by Ctrl-C, so `result` says nothing */
    struct result result; /* once it has ended */
    json_t *facts;        /* once it has passed */
    json_t *samples;      /* seconds an iteration: {"": [...], "upload": [...]} */
    double latest;        /* seconds an iteration in the latest batch */
    double latest_cost;   /* the same with untimed blocks */
};

/* Runs the set-up. A case that times itself ends here. */
struct trial trial_begin(struct process *worker, const struct choice *choice);
/* Returns `batch`, or if that is 0, a batch size that takes about `batch_seconds`. */
size_t trial_warm_up(struct trial *trial, size_t batch, double batch_seconds);
/* How many samples of this batch size fill `seconds`. */
size_t trial_samples_in(const struct trial *trial, size_t batch, double seconds);
/* With `poison`, the check that follows can pass only on work from this sample on. */
void trial_sample(struct trial *trial, size_t batch, bool poison);
/* Runs the check. */
void trial_finish(struct trial *trial);
/* All of the above, for a worker that has the machine to itself. */
struct trial trial_run(struct process *worker, const struct choice *choice, size_t *batch);
bool trial_passed(const struct trial *trial);
void trial_free(struct trial *trial);

#endif
