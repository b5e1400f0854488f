/* Takes an attempt at a benchmark through its steps: set-up, warm-up, samples and check. Once the
 * attempt has ended, each further step does nothing. */
#ifndef CLAFOUTIS_MEASURE_SAMPLER_H
#define CLAFOUTIS_MEASURE_SAMPLER_H

#include "attempt.h"
#include "reading.h"

struct sampler {
    struct attempt attempt;
    struct reading reading; /* whole once the attempt has passed */
    double iteration_cost;  /* seconds in the latest batch, with the untimed blocks */
};

/* Runs the set-up. A case that times itself ends here. */
struct sampler sampler_begin(struct worker *worker, struct job *job, const struct checks *finished);
/* Returns `batch`, or if that is 0, a batch size that takes about `batch_seconds`. */
size_t sampler_warm_up(struct sampler *sampler, size_t batch, double batch_seconds);
/* How many samples of this batch size fill `seconds`. */
size_t sampler_samples_in(const struct sampler *sampler, size_t batch, double seconds);
/* With `poison`, the check that follows can pass only on work from this sample on. */
void sampler_sample(struct sampler *sampler, size_t batch, bool poison);
/* Runs the check. */
void sampler_finish(struct sampler *sampler);
/* All of the above, for a worker that has the machine to itself. */
struct sampler sampler_run(struct worker *worker, struct job *job, const struct checks *finished,
                           size_t batch);
void sampler_free(struct sampler *sampler);

#endif
