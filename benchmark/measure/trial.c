#include "trial.h"

#include "clock.h"
#include "text.h"

#include <math.h>

/* For a worker on its own: long enough to hide the cost of clFinish. */
#define BATCH_SECONDS 0.005
#define WARM_UP_SECONDS 0.008
#define SAMPLING_SECONDS 0.04
/* Beyond this, an iteration is sampled once in a process. */
#define LONG_ITERATION_SECONDS 0.1
/* Host code has no compilation to wait out, so a first iteration this long serves as the sample. */
#define SELF_WARMING_SECONDS 1.0

enum { FEWEST_SAMPLES = 3, MOST_SAMPLES = 32, LARGEST_BATCH = 1 << 20, BATCH_GROWTH = 8 };

static void add_sample(struct trial *trial, const char *phase, double value)
{
    struct samples *samples = series_entry(&trial->series, phase);
    if (!samples->count)
        samples_add(samples, &(struct numbers){0});
    /* A clock that did not move would give an infinite rate. */
    APPEND(samples->items->items, samples->items->count, fmax(value, 1e-12));
}

static void add_phases(struct trial *trial, const struct phases *phases)
{
    for (size_t i = 0; i < phases->count; i++)
        add_sample(trial, phases->items[i].name, phases->items[i].seconds);
}

static void receive(struct trial *trial)
{
    struct attempt *attempt = &trial->attempt;
    attempt_wait(attempt);
    if (attempt->ended) {
        add_phases(trial, &attempt->facts.phases);
        if (attempt->facts.work.unit)
            add_sample(trial, "", attempt->facts.work.value);
    } else if (attempt->sample.iterations) {
        trial->latest = attempt->sample.seconds;
        add_sample(trial, "", attempt->sample.seconds);
        add_phases(trial, &attempt->sample.phases);
    }
}

struct trial trial_begin(struct worker *worker, struct job *job, const struct checks *finished)
{
    struct trial trial = {.attempt = attempt_start(worker, job, finished)};
    receive(&trial);
    return trial;
}

void trial_sample(struct trial *trial, size_t batch, bool poison)
{
    if (trial->attempt.ended)
        return;
    const double start = clock_now();
    process_send(trial->attempt.worker->process,
                 &(struct request){REQUEST_BATCH, .batch = {batch, poison}});
    receive(trial);
    trial->latest_cost = (clock_now() - start) / (double)ocl_max(batch, 1);
}

void trial_finish(struct trial *trial)
{
    trial_sample(trial, 0, false);
}

static size_t batch_that_fits(const struct trial *trial, size_t batch, double seconds)
{
    const double fitting = round(seconds / trial->latest_cost);
    return (size_t)fmax(1, fmin(fitting, fmin(BATCH_GROWTH * (double)batch, LARGEST_BATCH)));
}

size_t trial_warm_up(struct trial *trial, size_t batch, double batch_seconds)
{
    /* The first launch compiles, so its time says little. */
    trial_sample(trial, 1, false);
    if (trial->attempt.ended ||
        (trial->attempt.job->variant->declared->host && trial->latest > SELF_WARMING_SECONDS))
        return 1;
    const bool calibrating = !batch;
    const double end = clock_now() + WARM_UP_SECONDS;
    bool growing = calibrating || trial->latest < LONG_ITERATION_SECONDS;
    for (batch = ocl_max(batch, 1); !trial->attempt.ended && growing;) {
        trial_sample(trial, batch, false);
        const size_t fitting = calibrating ? batch_that_fits(trial, batch, batch_seconds) : batch;
        growing = fitting > 2 * batch || clock_now() < end;
        batch = ocl_max(batch, fitting);
    }
    if (!trial->attempt.ended)
        series_list_free(&trial->series);
    return batch;
}

size_t trial_samples_in(const struct trial *trial, size_t batch, double seconds)
{
    if (trial->attempt.ended || trial->series.count)
        return 0;
    if (trial->latest_cost > LONG_ITERATION_SECONDS)
        return 1;
    const double fitting = round(seconds / (trial->latest_cost * (double)batch));
    return (size_t)fmin(fmax(fitting, FEWEST_SAMPLES), MOST_SAMPLES);
}

struct trial trial_run(struct worker *worker, struct job *job, const struct checks *finished,
                       size_t *batch)
{
    struct trial trial = trial_begin(worker, job, finished);
    *batch = trial_warm_up(&trial, *batch, BATCH_SECONDS);
    for (size_t left = trial_samples_in(&trial, *batch, SAMPLING_SECONDS); left; left--)
        trial_sample(&trial, *batch, left == 1);
    trial_finish(&trial);
    return trial;
}

void trial_free(struct trial *trial)
{
    attempt_free(&trial->attempt);
    series_list_free(&trial->series);
}
