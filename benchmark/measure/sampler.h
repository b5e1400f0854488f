/* Takes an attempt at a benchmark through its steps: set-up, warm-up, samples and check. Once the
 * attempt has ended, each further step does nothing. */
#ifndef CLAFOUTIS_MEASURE_SAMPLER_H
#define CLAFOUTIS_MEASURE_SAMPLER_H

#include "attempt.h"
#include "reading.h"

/* Beyond this, an iteration warms up alone, and a single sample of it is enough for a worker. */
#define LONG_ITERATION_SECONDS 0.1
/* Host code has no compilation to wait out, so a first iteration this long serves as the sample. */
#define SELF_WARMING_SECONDS 1.0
#define WARM_UP_SECONDS 0.008

enum { MOST_SAMPLES = 32 };

struct sampler {
    struct attempt attempt;
    struct reading reading; /* whole once the attempt has passed */
    double iteration_cost;  /* seconds in the latest batch, with the untimed blocks */
};

/* These two start the set-up and a batch, and sampler_await waits for either. A batch of 0 is the
 * check. */
struct sampler sampler_start(struct worker *worker, struct job *job, const struct checks *finished);
void sampler_request(struct sampler *sampler, size_t batch, bool poison);
void sampler_await(struct sampler *sampler);

/* Runs the set-up. A case that times itself ends here. */
struct sampler sampler_begin(struct worker *worker, struct job *job, const struct checks *finished);
/* Returns `batch`, or if that is 0, a batch size that takes about `batch_seconds`. A long iteration
 * leaves its one sample in the reading. */
size_t sampler_warm_up(struct sampler *sampler, size_t batch, double batch_seconds);
/* The batch size that takes about `seconds`. */
size_t sampler_batch_in(const struct sampler *sampler, double seconds);
/* How many samples of this batch size fill `seconds`; 0 if the warm-up left one. */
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
