#include "pair.h"

#include "blame.h"
#include "clock.h"
#include "hash.h"
#include "order.h"

#include <math.h>
#include <stdlib.h>

/* For each side of each pair. It is cut into as many samples as a worker may have, so that most of
 * them see no disturbance; both sides pay the same for clFinish. */
#define LEAST_SAMPLING_SECONDS 0.036
/* A costly set-up is worth longer sampling, and more so once the first pairs have not sufficed. */
#define SAMPLING_PER_SET_UP 0.25
#define NOISY_SAMPLING_PER_SET_UP 0.75
/* The slower side takes fewer samples than the other rather than spend longer than this. */
#define MOST_SAMPLING_SECONDS 0.5
#define LOPSIDED_SAMPLING_SECONDS 0.012
/* Short, so that both sides meet the same state of the machine. Not shorter, because a turn's first
 * samples find the other side's data in the caches. */
#define TURN_SECONDS 0.005

enum { NOISY_FROM_PAIRS = 8 };

static enum side draw_side(struct pair *pair)
{
    return random_next(&pair->random) % SIDE_COUNT;
}

void pair_retire(struct pair *pair)
{
    worker_dismiss(&pair->workers[SIDE_BASELINE]);
    worker_retire(&pair->workers[SIDE_TESTED]);
}

/* A worker that fails to load its driver is replaced, so that the failure shows in an attempt. */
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

/* What an iteration cost in the side's earlier pairs; NaN before the first. */
static double usual_cost(const struct measurement *side)
{
    double *costs = allocate(side->count + 1, sizeof *costs);
    for (size_t i = 0; i < side->count; i++)
        costs[i] = side->items[i].iteration_cost;
    const double cost = median(costs, side->count);
    free(costs);
    return cost;
}

/* Whether earlier pairs showed that nothing in the set-up, first iteration or check is timed. */
static bool may_overlap(const struct comparison *comparison)
{
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const struct measurement *earlier = &comparison->sides[side];
        const double cost = usual_cost(earlier);
        if (!(cost > 0 && cost < SELF_WARMING_SECONDS) || earlier->items->facts.phases.count)
            return false;
    }
    return true;
}

static void await_both(struct sampler samplers[SIDE_COUNT])
{
    const double start = clock_now();
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        struct process *process = samplers[side].attempt.worker->process;
        /* Nobody read its output in the meantime, which may have blocked it. */
        process_extend(process, clock_now() - start);
        sampler_await(&samplers[side]);
        process_pause(process);
    }
}

static void run_both(struct pair *pair, struct sampler samplers[SIDE_COUNT], size_t batch)
{
    const enum side first = draw_side(pair);
    for (size_t i = 0; i < SIDE_COUNT; i++)
        sampler_request(&samplers[first ^ i], batch, false);
    await_both(samplers);
}

static void prepare_together(struct pair *pair, const struct comparison *comparison,
                             struct sampler samplers[SIDE_COUNT])
{
    const enum side first = draw_side(pair);
    bool is_long = false;
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        struct sampler *sampler = &samplers[first ^ i];
        *sampler = sampler_start(&pair->workers[first ^ i], comparison->job, NULL);
        sampler->iteration_cost = usual_cost(&comparison->sides[first ^ i]);
        is_long |= sampler->iteration_cost > LONG_ITERATION_SECONDS;
    }
    await_both(samplers);
    run_both(pair, samplers, 1);
    if (!is_long)
        run_both(pair, samplers, measurement_batch(&comparison->sides[SIDE_TESTED]));
    for (size_t side = 0; side < SIDE_COUNT; side++)
        reading_drop_samples(&samplers[side].reading);
}

static void prepare_in_turn(struct pair *pair, const struct comparison *comparison,
                            struct sampler samplers[SIDE_COUNT])
{
    const enum side first = draw_side(pair);
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        struct sampler *sampler = &samplers[first ^ i];
        *sampler = sampler_begin(&pair->workers[first ^ i], comparison->job, NULL);
        sampler_warm_up(sampler, measurement_batch(&comparison->sides[SIDE_TESTED]),
                        LEAST_SAMPLING_SECONDS / MOST_SAMPLES);
        process_pause(sampler->attempt.worker->process);
    }
}

static double sampling_seconds(const struct comparison *comparison, double set_up_seconds)
{
    const size_t pairs = comparison->sides[SIDE_TESTED].count;
    if (comparison_is_lopsided(comparison))
        return LOPSIDED_SAMPLING_SECONDS;
    /* The first set-up may have compiled. */
    const double share = !pairs                     ? 0
                         : pairs < NOISY_FROM_PAIRS ? SAMPLING_PER_SET_UP
                                                    : NOISY_SAMPLING_PER_SET_UP;
    return fmax(LEAST_SAMPLING_SECONDS, share * set_up_seconds);
}

struct turns {
    size_t count, batch;
    size_t samples[SIDE_COUNT]; /* in all of them */
};

static struct turns plan_turns(const struct sampler samplers[SIDE_COUNT], double seconds)
{
    struct turns turns = {.batch = SIZE_MAX};
    for (const struct sampler *sampler = samplers; sampler < samplers + SIDE_COUNT; sampler++)
        if (!sampler->attempt.ended)
            turns.batch = ocl_min(turns.batch, sampler_batch_in(sampler, seconds / MOST_SAMPLES));
    size_t most = 0;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        turns.samples[side] = sampler_samples_in(&samplers[side], turns.batch, seconds);
        most = ocl_max(most, turns.samples[side]);
    }
    if (!most)
        return turns;
    const size_t per_turn = (size_t)ceil((double)most * TURN_SECONDS / seconds);
    turns.count = ocl_divide_up(most, per_turn);
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const double affordable =
            MOST_SAMPLING_SECONDS / (samplers[side].iteration_cost * (double)turns.batch);
        if (turns.samples[side])
            turns.samples[side] =
                ocl_max(turns.samples[side], (size_t)fmin(affordable, (double)most));
    }
    return turns;
}

/* Outputs are poisoned at the start of the last turn. */
static void take_turns(struct pair *pair, struct sampler samplers[SIDE_COUNT], struct turns turns)
{
    double cost_sums[SIDE_COUNT] = {0};
    for (size_t turn = 0; turn < turns.count; turn++) {
        const enum side first = draw_side(pair);
        for (size_t i = 0; i < SIDE_COUNT; i++) {
            const enum side side = first ^ i;
            const size_t start = turns.samples[side] * turn / turns.count,
                         end = turns.samples[side] * (turn + 1) / turns.count;
            for (size_t sample = start; sample < end; sample++) {
                sampler_sample(&samplers[side], turns.batch,
                               turn == turns.count - 1 && sample == start);
                cost_sums[side] += samplers[side].iteration_cost;
            }
            process_pause(pair->workers[side].process);
        }
    }
    for (size_t side = 0; side < SIDE_COUNT; side++)
        if (!samplers[side].attempt.ended)
            samplers[side].reading.iteration_cost =
                turns.samples[side] ? cost_sums[side] / (double)turns.samples[side]
                                    : samplers[side].iteration_cost;
}

static void check_in_turn(struct pair *pair, struct sampler samplers[SIDE_COUNT])
{
    const enum side first = draw_side(pair);
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        sampler_finish(&samplers[first ^ i]);
        process_pause(pair->workers[first ^ i].process);
    }
}

void pair_sample(struct pair *pair, const struct comparison *comparison,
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
    const bool overlaps = may_overlap(comparison);
    if (overlaps)
        prepare_together(pair, comparison, samplers);
    else
        prepare_in_turn(pair, comparison, samplers);
    take_turns(pair, samplers,
               plan_turns(samplers, sampling_seconds(comparison, clock_now() - start)));
    if (overlaps)
        run_both(pair, samplers, 0);
    else
        check_in_turn(pair, samplers);
    samplers[SIDE_TESTED].reading.duration = clock_now() - start;
}
