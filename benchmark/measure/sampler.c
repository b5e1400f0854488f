#include "sampler.h"

#include "clock.h"
#include "text.h"

#include <math.h>

/* For a worker on its own: long enough to hide the cost of clFinish. */
#define BATCH_SECONDS 0.005
#define SAMPLING_SECONDS 0.04
/* For a clock that did not move, which would give an infinite rate. */
#define LEAST_SECONDS 1e-12

enum { FEWEST_SAMPLES = 3, LARGEST_BATCH = 1 << 20, BATCH_GROWTH = 8 };

static void add_phases(struct reading *reading, const struct phases *phases)
{
    for (size_t i = 0; i < phases->count; i++)
        reading_add_sample(reading, phases->items[i].name,
                           fmax(phases->items[i].seconds, LEAST_SECONDS));
}

static void complete_reading(struct reading *reading, const struct attempt *attempt)
{
    if (attempt->facts.work.unit)
        reading_add_sample(reading, OWN_FIGURE, attempt->facts.work.value);
    add_phases(reading, &attempt->facts.phases);
    codec_copy(&facts_shape, &reading->facts, &attempt->facts);
    codec_copy(&checks_shape, &reading->checks, &attempt->result.checks);
    reading->output = text_copy(attempt->result.output);
    reading->duration = attempt->result.duration;
}

struct sampler sampler_start(struct worker *worker, struct job *job, const struct checks *finished)
{
    return (struct sampler){.attempt = attempt_start(worker, job, finished), .reading.batch = 1};
}

void sampler_request(struct sampler *sampler, size_t batch, bool poison)
{
    if (!sampler->attempt.ended)
        process_send(sampler->attempt.worker->process,
                     &(struct request){REQUEST_BATCH, .batch = {batch, poison}});
}

void sampler_await(struct sampler *sampler)
{
    struct attempt *attempt = &sampler->attempt;
    if (attempt->ended)
        return;
    attempt_wait(attempt);
    if (attempt->ended) {
        complete_reading(&sampler->reading, attempt);
    } else if (attempt->sample.iterations) {
        reading_add_sample(&sampler->reading, OWN_FIGURE,
                           fmax(attempt->sample.seconds, LEAST_SECONDS));
        add_phases(&sampler->reading, &attempt->sample.phases);
        sampler->reading.batch = attempt->sample.iterations;
    }
}

struct sampler sampler_begin(struct worker *worker, struct job *job, const struct checks *finished)
{
    struct sampler sampler = sampler_start(worker, job, finished);
    sampler_await(&sampler);
    return sampler;
}

void sampler_sample(struct sampler *sampler, size_t batch, bool poison)
{
    const double start = clock_now();
    sampler_request(sampler, batch, poison);
    sampler_await(sampler);
    sampler->iteration_cost = (clock_now() - start) / (double)ocl_max(batch, 1);
}

void sampler_finish(struct sampler *sampler)
{
    sampler_sample(sampler, 0, false);
}

size_t sampler_batch_in(const struct sampler *sampler, double seconds)
{
    return (size_t)fmax(1, fmin(round(seconds / sampler->iteration_cost), LARGEST_BATCH));
}

/* The first launch compiles, so only a second long iteration shows that all are. */
static bool sample_if_long(struct sampler *sampler)
{
    const struct attempt *attempt = &sampler->attempt;
    sampler_sample(sampler, 1, false);
    if (attempt->ended || attempt->sample.seconds < LONG_ITERATION_SECONDS)
        return false;
    if (attempt->job->variant->declared->host && attempt->sample.seconds > SELF_WARMING_SECONDS)
        return true;
    reading_drop_samples(&sampler->reading);
    sampler_sample(sampler, 1, true);
    return attempt->sample.seconds >= LONG_ITERATION_SECONDS;
}

size_t sampler_warm_up(struct sampler *sampler, size_t batch, double batch_seconds)
{
    if (sample_if_long(sampler))
        return 1;
    const bool calibrating = !batch;
    const double end = clock_now() + WARM_UP_SECONDS;
    batch = ocl_max(batch, 1);
    for (bool growing = true; growing && !sampler->attempt.ended;) {
        sampler_sample(sampler, batch, false);
        const size_t fitting =
            calibrating ? ocl_min(sampler_batch_in(sampler, batch_seconds), BATCH_GROWTH * batch)
                        : batch;
        growing = fitting > 2 * batch || clock_now() < end;
        batch = ocl_max(batch, fitting);
    }
    if (!sampler->attempt.ended)
        reading_drop_samples(&sampler->reading);
    return batch;
}

size_t sampler_samples_in(const struct sampler *sampler, size_t batch, double seconds)
{
    if (sampler->attempt.ended || reading_samples(&sampler->reading, OWN_FIGURE))
        return 0;
    const double fitting = round(seconds / (sampler->iteration_cost * (double)batch));
    const double fewest = sampler->iteration_cost > LONG_ITERATION_SECONDS ? 1 : FEWEST_SAMPLES;
    return (size_t)fmin(fmax(fitting, fewest), MOST_SAMPLES);
}

struct sampler sampler_run(struct worker *worker, struct job *job, const struct checks *finished,
                           size_t batch)
{
    struct sampler sampler = sampler_begin(worker, job, finished);
    batch = sampler_warm_up(&sampler, batch, BATCH_SECONDS);
    for (size_t left = sampler_samples_in(&sampler, batch, SAMPLING_SECONDS); left; left--)
        sampler_sample(&sampler, batch, left == 1);
    sampler_finish(&sampler);
    return sampler;
}

void sampler_free(struct sampler *sampler)
{
    attempt_free(&sampler->attempt);
    reading_free(&sampler->reading);
}
