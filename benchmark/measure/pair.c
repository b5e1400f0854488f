#include "pair.h"

#include "blame.h"
#include "clock.h"
#include "hash.h"

#include <math.h>

/* Short, so that most samples see no disturbance; both sides pay the same for clFinish. */
#define BATCH_SECONDS 0.002
/* For each side of each pair. More pairs are worth more than longer ones, unless a pair's set-up
 * is costly. */
#define LEAST_SAMPLING_SECONDS 0.036
#define SAMPLING_PER_SET_UP 0.25
/* The slower side takes fewer samples than the other rather than spend longer than this. */
#define MOST_SAMPLING_SECONDS 0.5
#define LOPSIDED_SAMPLING_SECONDS 0.012

enum { SAMPLES_PER_TURN = 6, FEWEST_TURNS = 3 };

static enum side draw_side(struct pair *pair)
{
    return random_next(&pair->random) % SIDE_COUNT;
}

void pair_retire(struct pair *pair)
{
    worker_dismiss(&pair->workers[SIDE_BASELINE]);
    worker_retire(&pair->workers[SIDE_TESTED]);
}

/* Loading the drivers is the only thing that the two sides do at the same time. A worker that
 * fails at it is replaced, so that the failure shows in an attempt. */
static void start_workers(struct pair *pair, size_t device)
{
    const enum side first = draw_side(pair);
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        worker_start(&pair->workers[first ^ i], pair->session, first ^ i, device);
        worker_send_open(&pair->workers[first ^ i]);
    }
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        struct worker *worker = &pair->workers[first ^ i];
        worker_await_open(worker);
        if (worker->failed) {
            worker_dismiss(worker);
            worker_start(worker, pair->session, first ^ i, device);
        }
        process_pause(worker->process);
    }
}

/* Leaves both sides warm, and returns the batch size that they share. */
static size_t warm_up(struct pair *pair, const struct comparison *comparison,
                      struct sampler samplers[SIDE_COUNT])
{
    const size_t earlier_batch = measurement_batch(&comparison->sides[SIDE_TESTED]);
    const enum side first = draw_side(pair);
    size_t batch = SIZE_MAX;
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        struct sampler *sampler = &samplers[first ^ i];
        *sampler = sampler_begin(&pair->workers[first ^ i], comparison->job, NULL);
        const size_t fitting = sampler_warm_up(sampler, earlier_batch, BATCH_SECONDS);
        batch = sampler->attempt.ended ? batch : ocl_min(batch, fitting);
        process_pause(sampler->attempt.worker->process);
    }
    return batch == SIZE_MAX ? 1 : batch;
}

/* A turn holds several samples, because its first ones find the other side's data in the caches. */
static void take_turns(struct pair *pair, struct sampler samplers[SIDE_COUNT], size_t batch,
                       double seconds)
{
    const size_t fitting[SIDE_COUNT] = {sampler_samples_in(&samplers[0], batch, seconds),
                                        sampler_samples_in(&samplers[1], batch, seconds)};
    const size_t most = ocl_max(fitting[0], fitting[1]);
    if (!most)
        return;
    const size_t per_turn = ocl_min(SAMPLES_PER_TURN, ocl_divide_up(most, FEWEST_TURNS));
    const size_t turns = ocl_divide_up(most, per_turn);
    size_t totals[SIDE_COUNT];
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const double affordable =
            MOST_SAMPLING_SECONDS / (samplers[side].iteration_cost * (double)batch);
        totals[side] = fitting[side] ? (size_t)fmin(fmax(affordable, (double)fitting[side]),
                                                    (double)(turns * per_turn))
                                     : 0;
    }

    for (size_t turn = 0; turn < turns; turn++) {
        const enum side first = draw_side(pair);
        for (size_t i = 0; i < SIDE_COUNT; i++) {
            const size_t total = totals[first ^ i], start = total * turn / turns;
            for (size_t sample = start; sample < total * (turn + 1) / turns; sample++)
                sampler_sample(&samplers[first ^ i], batch, turn == turns - 1 && sample == start);
            process_pause(pair->workers[first ^ i].process);
        }
    }
}

void pair_sample(struct pair *pair, const struct comparison *comparison, bool may_compile,
                 struct sampler samplers[SIDE_COUNT])
{
    const struct worker *tested = &pair->workers[SIDE_TESTED],
                        *baseline = &pair->workers[SIDE_BASELINE];
    const double start = clock_now();
    if (!tested->process || tested->failed || baseline->failed ||
        tested->device != comparison->job->device) {
        pair_retire(pair);
        start_workers(pair, comparison->job->device);
    }
    const double opened = clock_now();
    const size_t batch = warm_up(pair, comparison, samplers);
    const double set_up = may_compile ? 0 : clock_now() - opened;
    take_turns(pair, samplers, batch,
               comparison_is_lopsided(comparison)
                   ? LOPSIDED_SAMPLING_SECONDS
                   : fmax(LEAST_SAMPLING_SECONDS, SAMPLING_PER_SET_UP * set_up));
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        sampler_finish(&samplers[side]);
        process_pause(pair->workers[side].process);
    }
    samplers[SIDE_TESTED].reading.duration = clock_now() - start;
}
